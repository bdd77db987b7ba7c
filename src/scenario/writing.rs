//! RON as a person would lay it out: a line for each unit or piece of terrain, and no needless decimals.

use std::iter::Peekable;
use std::str::Chars;

use ron::ser::PrettyConfig;

use super::prelude::*;
use super::source::dialect;

enum Piece {
    Text(String),
    /// An opening bracket, and what stands between its commas.
    Group(char, Vec<Vec<Piece>>),
}

impl ScenarioFile {
    pub fn text(&self) -> Result<String, ron::Error> {
        readable("Scenario", self)
    }
}

pub(super) fn readable(name: &str, value: &impl Serialize) -> Result<String, ron::Error> {
    let line = dialect().to_string_pretty(value, PrettyConfig::new().depth_limit(0))?;
    let mut text = name.to_owned();
    items(&mut line.chars().peekable()).iter().flatten().for_each(|piece| piece.write(&mut text, 0));
    Ok(text + "\n")
}

/// Parses comma-separated items, up to the bracket that closes them.
fn items(letters: &mut Peekable<Chars>) -> Vec<Vec<Piece>> {
    let mut all = vec![Vec::new()];
    while let Some(letter) = letters.next() {
        let piece = match letter {
            ')' | ']' | '}' => break,
            ' ' | '\n' | '\r' => continue,
            ',' => {
                all.push(Vec::new());
                continue;
            }
            '(' | '[' | '{' => Piece::Group(letter, items(letters)),
            ':' => Piece::Text(": ".to_owned()),
            '"' => Piece::Text(quoted(letters)),
            _ => {
                let rest = std::iter::from_fn(|| letters.next_if(|next| !"()[]{},: ".contains(*next)));
                let word: String = [letter].into_iter().chain(rest).collect();
                Piece::Text(word.strip_suffix(".0").unwrap_or(&word).to_owned())
            }
        };
        if let Some(item) = all.last_mut() {
            item.push(piece);
        }
    }
    all.retain(|item| !item.is_empty());
    all
}

fn quoted(letters: &mut Peekable<Chars>) -> String {
    let mut text = String::from('"');
    while let Some(letter) = letters.next_if(|&next| next != '"') {
        match (letter == '\\').then(|| letters.next()).flatten() {
            Some('\'') => text.push('\''),
            escaped => text.extend([letter].into_iter().chain(escaped)),
        }
    }
    text.extend(letters.next());
    text
}

impl Piece {
    fn has_fields(&self) -> bool {
        matches!(self, Self::Group('(', items) if items.iter().flatten().any(|piece| matches!(piece, Self::Text(text) if text == ": ")))
    }

    /// Whether this is written one item to a line: it is a list of structs, or contains one.
    fn is_multiline(&self) -> bool {
        let Self::Group(open, items) = self else { return false };
        items.iter().any(|item| (*open == '[' && item[0].has_fields()) || item.iter().any(Self::is_multiline))
    }

    fn write(&self, text: &mut String, depth: usize) {
        let (open, items) = match self {
            Self::Text(words) => return text.push_str(words),
            Self::Group(open, items) => (*open, items),
        };
        let (tall, margin) =
            (depth == 0 || self.is_multiline(), |depth: usize| format!("\n{}", "    ".repeat(depth)));
        text.push(open);
        for (at, item) in items.iter().enumerate() {
            if tall {
                text.push_str(&margin(depth + 1));
            } else if at > 0 {
                text.push_str(", ");
            }
            item.iter().for_each(|piece| piece.write(text, depth + 1));
            text.extend(tall.then_some(','));
        }
        text.extend(tall.then(|| margin(depth)));
        text.push(match open {
            '(' => ')',
            '[' => ']',
            _ => '}',
        });
    }
}
