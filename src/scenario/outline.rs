//! Tells what kind of file a RON text is, even if it does not parse.

/// The name before a file's first bracket, and the fields that are directly within that bracket.
#[derive(Debug, Default, PartialEq)]
pub struct Outline<'a> {
    name: Option<&'a str>,
    fields: Vec<&'a str>,
}

/// The text after the end of the block comment that `text` starts inside. Block comments nest.
fn past_comment(mut text: &str) -> &str {
    let mut depth = 1;
    while let Some(at) = text.find(['/', '*']).filter(|_| depth > 0) {
        let change = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => 1,
            [b'*', b'/', ..] => -1,
            _ => 0,
        };
        (depth, text) = (depth + change, &text[at + if change == 0 { 1 } else { 2 }..]);
    }
    if depth > 0 { "" } else { text }
}

/// The text after the comment, attribute or string that `text` begins with, or `None` if it begins with none.
pub(super) fn skip_comment_or_string(text: &str) -> Option<&str> {
    let after = |text, end: &str| str::split_once(text, end).map_or("", |(_, rest)| rest);
    if text.starts_with("//") {
        Some(after(text, "\n"))
    } else if let Some(rest) = text.strip_prefix("/*") {
        Some(past_comment(rest))
    } else if let Some(rest) = text.strip_prefix("#![") {
        Some(after(rest, "]"))
    } else if let Some(rest) = text.strip_prefix('"') {
        let mut escaped = false;
        let end = rest.find(|letter| {
            !std::mem::replace(&mut escaped, false) && {
                escaped = letter == '\\';
                letter == '"'
            }
        });
        Some(end.map_or("", |end| &rest[end + 1..]))
    } else {
        let raw = text.strip_prefix('r')?;
        let rest = raw.trim_start_matches('#');
        Some(after(rest.strip_prefix('"')?, &format!("\"{}", &raw[..raw.len() - rest.len()])))
    }
}

impl<'a> Outline<'a> {
    pub fn of(mut text: &'a str) -> Self {
        let (mut outline, mut depth, mut word) = (Self::default(), 0, None);
        while let Some(letter) = text.chars().next() {
            if let Some(rest) = skip_comment_or_string(text) {
                text = rest;
                continue;
            }
            let length =
                text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
            match letter {
                _ if length > 0 => word = Some(&text[..length]),
                '(' | '[' | '{' => {
                    outline.name = outline.name.or(word.take().filter(|_| depth == 0));
                    depth += 1;
                }
                ')' | ']' | '}' => depth -= 1,
                ':' if depth == 1 => outline.fields.extend(word.take()),
                _ => {}
            }
            text = &text[length.max(letter.len_utf8())..];
        }
        outline
    }

    /// Whether the file is of the kind `name`: it says so, or else has one of `fields` and no `red` or `blue`.
    pub fn is(&self, name: &str, fields: &[&str]) -> bool {
        let has = |fields: &[&str]| fields.iter().any(|field| self.fields.contains(field));
        match self.name {
            Some(own @ ("Scenario" | "Army" | "Lesson" | "Campaign")) => own == name,
            _ => has(fields) && !has(&["red", "blue"]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_name_or_its_own_fields_and_not_by_any_deeper_in_or_in_its_text() {
        let is_lesson = |text| Outline::of(text).is("Lesson", &["parts", "summary"]);
        let lessons = [
            "Lesson(",
            "/* (a) */ #![enable(implicit_some)] Lesson (",
            "(name: \"é\", parts : [",
            "Leson(parts:",
            "/* a /* b */ \" */ Lesson(",
            "(summary: \"\", prts: [",
        ];
        assert_eq!(lessons.map(is_lesson), [true; 6]);
        let others = [
            "(battle: (\nparts: []))",
            "(briefing: \"a \\\" b\nparts: 3\")",
            "(briefing: r#\"a \" b\nparts: 3\"#)",
            "// Lesson(\n(\n// parts: 1\n)",
            "Scenario(parts: [])",
            "/* /* */ Lesson( */ Army(",
            "(red: (), summary: 1)",
            "\"",
        ];
        assert_eq!(others.map(is_lesson), [false; 8]);
    }
}
