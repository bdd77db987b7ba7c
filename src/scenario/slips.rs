//! Finds the slips of typing that stop a RON text from parsing, and the entries that they are in.

use std::ops::Range;

use super::outline::skip_comment_or_string;

const CURLY: [char; 5] = ['“', '”', '„', '‘', '’'];

/// A slip, and the text of the same length that mends it, if that is plain.
#[derive(Debug, PartialEq)]
pub struct Slip {
    pub span: Range<usize>,
    pub cause: &'static str,
    pub mended: Option<String>,
}

/// The first misplaced quotation mark in a text.
pub fn first(text: &str) -> Option<Slip> {
    let mut at = 0;
    while let Some(letter) = text[at..].chars().next() {
        let end = at + letter.len_utf8();
        if matches!(letter, '"' | '″' | '”' | '\'') && ends_with_a_number(&text[..at]) {
            let cause = "this is an inch mark; every distance is in inches, so write only the number";
            return Some(Slip { span: at..end, cause, mended: Some(" ".repeat(end - at)) });
        } else if CURLY.contains(&letter) || letter == '\'' {
            return Some(wrong_quotes(text, at..end));
        }
        let next = skip_comment_or_string(&text[at..]).map_or(end, |rest| text.len() - rest.len());
        if let Some(slip) = (letter == '"').then(|| in_string(text, at..next)).flatten() {
            return Some(slip);
        }
        at = next;
    }
    None
}

fn ends_with_a_number(text: &str) -> bool {
    text.ends_with(|letter: char| letter.is_ascii_digit())
}

/// Text that opens with a curly or a single quote.
fn wrong_quotes(text: &str, opening: Range<usize>) -> Slip {
    let cause = match &text[opening.clone()] {
        "'" => "these are single quotes; write text between straight double ones: \"",
        _ => "these are curly quotes, as a word processor types them; write straight ones: \"",
    };
    let line = text[opening.end..].lines().next().unwrap_or_default();
    let closes = |&(at, letter): &(usize, char)| {
        (CURLY.contains(&letter) || "\"'".contains(letter))
            && may_follow_a_value(&line[at + letter.len_utf8()..])
    };
    let Some((length, closing)) = line.char_indices().find(closes) else {
        return Slip { span: opening, cause, mended: None };
    };
    let span = opening.start..opening.end + length + closing.len_utf8();
    let padding = " ".repeat(span.len() - length - 2);
    Slip { span, cause, mended: Some(format!("\"{}\"{padding}", line[..length].replace('"', "'"))) }
}

fn may_follow_a_value(rest: &str) -> bool {
    rest.trim_start().chars().next().is_none_or(|next| ",:)]}/".contains(next))
}

/// Whether the text after a comma begins as the next field or item would, and not as prose.
fn begins_a_field(rest: &str) -> bool {
    let rest = rest.trim_start();
    let after_word = rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    after_word.len() == rest.len() || after_word.trim_start().starts_with(':')
}

/// A slip that makes the string at `span` end too early or too late.
fn in_string(text: &str, span: Range<usize>) -> Option<Slip> {
    let (string, rest) = (&text[span.clone()], &text[span.end..]);
    let is_closed = string.len() > 1 && string.ends_with('"');
    let goes_on =
        !may_follow_a_value(rest) || rest.strip_prefix(',').is_some_and(|rest| !begins_a_field(rest));
    let closing = span.end - 1..span.end;
    let first_line = string.lines().next().unwrap_or_default();
    let closes = |at: &usize| first_line[at + '”'.len_utf8()..].starts_with([',', ')', ']']);
    if is_closed && !goes_on {
        None
    } else if is_closed && ends_with_a_number(&text[..closing.start]) {
        let cause = "this inch mark ends the text; write ″ or \\\" in its place";
        Some(Slip { span: closing, cause, mended: Some("'".to_owned()) })
    } else if let Some(at) = first_line.find('”').filter(closes) {
        let (at, cause) = (span.start + at, "this is a curly quote; close the text with a straight one: \"");
        Some(Slip { span: at..at + '”'.len_utf8(), cause, mended: Some("\"  ".to_owned()) })
    } else if !is_closed || text[..closing.start].trim_end().ends_with([':', '[', '{', ',', '(']) {
        Some(Slip { span, cause: "this text has no closing quote", mended: None })
    } else {
        None
    }
}

/// The innermost entry of a list that `offset` is in, with the comma after it. It is an entry in brackets, such as a unit.
pub fn entry_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let (mut at, mut open) = (0, Vec::<(char, usize)>::new());
    while let Some(letter) = text[at..].chars().next() {
        match letter {
            '(' | '[' | '{' => open.push((letter, at)),
            ')' | ']' | '}' => {
                let (bracket, start) = open.pop()?;
                let before = text[..start].trim_end_matches(|letter: char| letter.is_alphabetic());
                let is_entry = bracket == '(' && open.last().is_some_and(|outer| outer.0 == '[');
                // A pair of numbers is a point, and not an entry.
                if is_entry && (start..=at + 1).contains(&offset) && text[start..at].contains(':') {
                    let rest = &text[at + 1..];
                    let rest = rest.trim_start().strip_prefix(',').unwrap_or(rest);
                    return Some(before.len()..text.len() - rest.len());
                }
            }
            _ => {}
        }
        at = skip_comment_or_string(&text[at..])
            .map_or(at + letter.len_utf8(), |rest| text.len() - rest.len());
    }
    None
}
