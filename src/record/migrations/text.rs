//! Taking a save's RON apart and putting it together again, with no knowledge of the program's types.

use std::fmt;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use crate::scenario::source::dialect;

pub type Converted<T = String> = Result<T, ron::error::SpannedError>;

/// A struct: each field's name, and the text of its value.
#[derive(Default)]
pub struct Fields(Vec<(String, String)>);

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Name {
    Any(String),
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, words: &mut fmt::Formatter) -> fmt::Result {
        words.write_str("a struct")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((Name::Any(name), value)) = fields.next_entry::<_, &RawValue>()? {
            self.0.push((name, value.trim().get_ron().to_owned()));
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("", &[], Self::default())
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("(")?;
        self.0.iter().try_for_each(|(name, value)| write!(f, "{name}:{value},"))?;
        f.write_str(")")
    }
}

impl Fields {
    pub fn parse(text: &str) -> Converted<Self> {
        dialect().from_str(text)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        Some(self.0.remove(self.0.iter().position(|field| field.0 == name)?).1)
    }

    /// Takes a field out of the struct that is in the field `outer`, if both are there.
    pub fn take_within(&mut self, outer: &str, name: &str) -> Converted<Option<String>> {
        let Some(text) = self.take(outer) else { return Ok(None) };
        let mut fields = Self::parse(&text)?;
        let value = fields.take(name);
        self.set(outer, fields);
        Ok(value)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.0.push((name.to_owned(), value.to_string()));
    }

    /// Adds a field, unless it is there.
    pub fn supply(&mut self, name: &str, value: &str) {
        let value = self.take(name).unwrap_or_else(|| value.to_owned());
        self.set(name, value);
    }

    /// Moves a field of `other` into this struct under a new name, if it is there.
    pub fn take_from(&mut self, other: &mut Self, old: &str, new: &str) {
        if let Some(value) = other.take(old) {
            self.set(new, value);
        }
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(value) = self.take(old) {
            self.set(new, value);
        }
    }

    /// Converts a field, if it is there.
    pub fn convert(&mut self, name: &str, convert: impl Fn(&str) -> Converted) -> Converted<()> {
        if let Some(value) = self.take(name) {
            self.set(name, convert(&value)?);
        }
        Ok(())
    }
}

/// Edits the struct that is written in `text`.
pub fn edit(text: &str, change: impl Fn(&mut Fields) -> Converted<()>) -> Converted {
    let mut fields = Fields::parse(text)?;
    change(&mut fields)?;
    Ok(fields.to_string())
}

/// Converts each item of a list.
pub fn each(list: &str, convert: impl Fn(&str) -> Converted) -> Converted {
    let items: Vec<&RawValue> = dialect().from_str(list)?;
    let items: Converted<Vec<_>> = items.iter().map(|item| convert(item.trim().get_ron())).collect();
    Ok(format!("[{}]", items?.join(",")))
}

/// An enum's variant, and what is between its brackets.
pub fn variant(text: &str) -> (&str, &str) {
    let Some((name, rest)) = text.split_once('(') else { return (text, "") };
    (name, rest.strip_suffix(')').unwrap_or(rest).trim())
}

/// Fields to add to every struct that has a certain field: that field, and each new field with its value.
pub type Additions<'a> = &'a [(&'a str, &'a [(&'a str, &'a str)])];

/// Renames fields and then adds the missing ones, in each struct however deep it is.
pub fn edit_everywhere(text: &str, renames: &[(&str, &str)], additions: Additions) -> String {
    // For each bracket that is open, the names of the fields so far.
    let (mut converted, mut open) = (String::new(), Vec::<Vec<&str>>::new());
    let (mut word, mut in_string, mut escaped) = (0, false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if in_string => (in_string, escaped) = (escaped || letter != '"', !escaped && letter == '\\'),
            '"' => in_string = true,
            '(' | '{' => open.push(Vec::new()),
            ':' => {
                let old = &text[word..at];
                let new = renames.iter().find(|rename| rename.0 == old).map_or(old, |rename| rename.1);
                converted.replace_range(converted.len() - old.len().., new);
                open.last_mut().into_iter().for_each(|fields| fields.push(new));
            }
            ')' | '}' => {
                let fields = open.pop().unwrap_or_default();
                let added = additions.iter().filter(|it| fields.contains(&it.0)).flat_map(|it| it.1);
                for (name, value) in added.filter(|added| !fields.contains(&added.0)) {
                    let comma = if converted.trim_end().ends_with(',') { "" } else { "," };
                    converted += &format!("{comma}{name}:{value}");
                }
            }
            _ => {}
        }
        if !letter.is_alphanumeric() && letter != '_' {
            word = at + letter.len_utf8();
        }
        converted.push(letter);
    }
    converted
}

#[test]
fn fields_are_renamed_and_supplied_at_any_depth_but_not_in_strings() {
    let text = r#"(a: [(x: 1), (x: 1, y: 3), (x: "(x: \"1)",)], b: (z: 1))"#;
    let expected = r#"(a: [(x: 1,y:2), (x: 1, y: 3), (x: "(x: \"1)",y:2)], b: (w: 1))"#;
    assert_eq!(edit_everywhere(text, &[("z", "w")], &[("x", &[("y", "2")])]), expected);
}
