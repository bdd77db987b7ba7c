//! Reads RON files and reports errors with their location.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::outline::Outline;
use super::slips;
use crate::rules::names::UnknownName;

/// File size limits, in megabytes.
pub const LARGEST: u64 = 2;
const LARGEST_SAVE: u64 = 256;
/// The start of every save file, in all format versions.
pub const SAVE_HEADING: &str = "// A Sand Table save.";

/// The nesting limit. RON's own limit is set to twice this, since it counts some brackets as two levels.
const DEEPEST: usize = 64;
const MOST_NAMES: usize = 200;

/// A file's faults are listed up to this many.
const MOST_FAULTS: usize = 30;

/// One thing that is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: Option<usize>,
    pub cause: String,
    /// The cause with the file's name and the line quoted, ready to print.
    shown: String,
}

/// A file that cannot be used, with each of its faults.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(|fault| fault.shown.as_str()).collect::<Vec<_>>().join("\nerror: "))]
pub struct FileError(Vec<Fault>);

impl FileError {
    fn without_line(name: impl std::fmt::Display, cause: String) -> Self {
        Self(vec![Fault { line: None, shown: format!("{name}: {cause}"), cause }])
    }

    /// All the faults of these errors, in the order of their lines. `None` if there are none.
    pub fn of_all(errors: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut faults: Vec<_> = errors.into_iter().flat_map(|error| error.0).take(MOST_FAULTS).collect();
        faults.sort_by_key(|fault| fault.line);
        faults.dedup_by(|a, b| (a.line, &a.cause) == (b.line, &b.cause));
        (!faults.is_empty()).then_some(Self(faults))
    }

    pub fn faults(&self) -> &[Fault] {
        &self.0
    }

    /// Puts `words` on a line before the error message.
    pub fn introduced(mut self, words: &str) -> Self {
        self.0[0].shown = format!("{words}\n{}", self.0[0].shown);
        self
    }

    pub fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::without_line(path.display(), cause.to_string())
    }

    pub fn too_large(path: &Path, megabytes: u64, kind: &str) -> Self {
        Self::new(path, format!("is over {megabytes} MB, too large for {kind}"))
    }
}

/// What could be read of a file, and the faults that were passed over to read it.
pub struct Partial<T> {
    pub value: T,
    pub faults: Vec<FileError>,
    /// The text that `value` was read from. Everything in it is at the same place as in the file.
    pub text: String,
    /// Whether an entry was left out because of its fault.
    pub has_gaps: bool,
}

/// The text of a file, and the name to show in its errors.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // Text pasted from a web page may contain no-break spaces, which look like ordinary ones.
        let text = text.replace('\u{a0}', " ");
        Self { name: name.to_owned(), text }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let unreadable = |error| FileError::new(path, format!("cannot be read: {error}"));
        let ((file, length), mut bytes) = (crate::storage::open(path).map_err(unreadable)?, Vec::new());
        if length <= LARGEST_SAVE << 20 {
            file.take((LARGEST_SAVE << 20) + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        }
        if length.max(bytes.len() as u64) > LARGEST_SAVE << 20 {
            return Err(FileError::too_large(path, LARGEST_SAVE, "a save or any other file"));
        }
        Self::decode(path, &bytes)
    }

    /// Checks the bytes of a file, or of a scenario in a link. `path` names it in errors.
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let fault = |cause: &str| FileError::new(path, cause);
        let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if bytes.len() as u64 > LARGEST << 20
            && !text.lines().take(8).any(|line| line.contains("save_format"))
        {
            return Err(FileError::too_large(path, LARGEST, "a scenario, an army or a lesson"));
        }
        if is_damaged {
            let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
            return Err(fault(&format!(
                "line {line} is not {} text; save the file as UTF-8",
                encoding.name()
            )));
        }
        if text.contains('\0') {
            let cause = "has NUL characters, as UTF-16 with no byte-order mark does; save the file as UTF-8";
            return Err(fault(cause));
        }
        if text.trim().is_empty() {
            return Err(fault("is empty"));
        }
        Ok(Self::new(&path.display().to_string(), &text))
    }

    /// The path, if the text was read from a file.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the top-level struct is called `name` or, if it is unnamed, has any of `fields`.
    pub fn is_a(&self, name: &str, fields: &[&str]) -> bool {
        Outline::of(&self.text).is(name, fields)
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, FileError> {
        dialect().from_str(&self.text).map_err(|error| {
            let slip = first_fault(&self.text, &error);
            self.error(slip.0, &slip.1)
        })
    }

    /// Like `parse`, but it goes on past a slip that it can mend, and past an entry that it cannot read.
    pub fn parse_past_faults<T: DeserializeOwned>(&self) -> Result<Partial<T>, FileError> {
        let (mut text, mut faults, mut has_gaps) = (self.text.clone(), Vec::new(), false);
        loop {
            let error = match dialect().from_str(&text) {
                Ok(value) => return Ok(Partial { value, faults, text, has_gaps }),
                Err(error) => error,
            };
            let (span, cause) = first_fault(&text, &error);
            faults.push(self.error(span.clone(), &cause));
            let change = match slips::first(&text).filter(|slip| slip.span == span) {
                Some(slip) => slip.mended.map(|mended| (span, mended)),
                None => slips::entry_at(&text, span.start).map(|entry| {
                    has_gaps = true;
                    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
                    (entry.clone(), text[entry].bytes().map(blank).collect())
                }),
            };
            match change.filter(|_| faults.len() < MOST_FAULTS) {
                Some((span, new)) => text.replace_range(span, &new),
                None => return Err(FileError(faults.into_iter().flat_map(|error| error.0).collect())),
            }
        }
    }

    /// The byte range of a value that was borrowed from this text.
    pub fn span(&self, value: &RawValue) -> Range<usize> {
        span_in(&self.text, value)
    }

    /// An error that quotes `value`, or the start of the file if there is none.
    pub fn error_at(&self, value: Option<&RawValue>, cause: &str) -> FileError {
        self.error(value.map_or(0..0, |value| self.span(value)), cause)
    }

    /// An error with the file name but no line.
    pub fn fault(&self, cause: &str) -> FileError {
        FileError::without_line(&self.name, cause.to_owned())
    }

    /// An error that quotes the first line of `span` below the cause.
    pub fn error(&self, span: Range<usize>, cause: &str) -> FileError {
        // The span may come from a mended copy of the text.
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let end = self.text[span.clone()].find('\n').map_or(span.end, |newline| span.start + newline);
        let snippet = Snippet::source(&self.text).path(&self.name);
        let snippet = snippet.annotation(AnnotationKind::Primary.span(span.start..end));
        let report =
            Renderer::plain().render(&[Level::ERROR.no_name().primary_title(cause).element(snippet)]);
        let line = Some(self.text[..span.start].matches('\n').count() + 1);
        FileError(vec![Fault { line, cause: cause.to_owned(), shown: report.trim_end().to_owned() }])
    }
}

impl<T> Partial<T> {
    /// The value, if the file had no faults.
    pub fn whole(self) -> Result<T, FileError> {
        FileError::of_all(self.faults).map_or(Ok(self.value), Err)
    }
}

/// The byte range of a value that was borrowed from `text`.
pub fn span_in(text: &str, value: &RawValue) -> Range<usize> {
    let own = value.trim().get_ron();
    let start = (own.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
    start..(start + own.len()).min(text.len())
}

/// Converts RON's 1-based line and column to a byte offset.
fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let letter = text[start..].char_indices().nth(column.saturating_sub(1));
    letter.map_or(text.len(), |(at, _)| start + at)
}

/// The place and the cause of a parser's error. A slip with quotation marks that comes no later is the real cause.
fn first_fault(text: &str, error: &ron::error::SpannedError) -> (Range<usize>, String) {
    let [start, end] = [error.span.start, error.span.end].map(|at| offset(text, at.line, at.col));
    let start = end - text[start.min(end)..end].trim_start().len();
    let is_a_point = |at: usize| {
        let (before, after) = text.split_at(at);
        before.ends_with(|letter: char| letter.is_ascii_digit()) && after.starts_with('.')
    };
    match (slips::first(text).filter(|slip| slip.span.start <= end), &error.code) {
        (Some(slip), _) => (slip.span, slip.cause.to_owned()),
        (_, ron::Error::ExpectedComma) if is_a_point(start) || is_a_point(end) => {
            (start..end, "this must be a whole number, with no point".to_owned())
        }
        (_, other) => (start..end, in_words(other)),
    }
}

/// Describes a RON error. For an unknown name, suggests the closest valid one.
fn in_words(error: &ron::Error) -> String {
    let unknown = |what: &str, outer: &Option<String>, found: &str, expected: &[&str]| {
        let what = outer.as_ref().map_or(what.to_owned(), |outer| format!("{what} of {outer}"));
        UnknownName::new(&what, found, expected).to_string()
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, outer } => unknown("field", outer, found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, outer } => unknown("kind", outer, found, expected),
        ron::Error::ExpectedDifferentStructName { expected, found } => {
            format!("this is called `{found:.40}`, and `{expected}` is wanted here")
        }
        ron::Error::IntegerOutOfBounds => "this number is too large, or is below 0 and may not be".to_owned(),
        ron::Error::ExceededRecursionLimit => format!("brackets may be nested up to {DEEPEST} deep"),
        other => other.to_string().chars().take(300).collect(),
    }
}

/// Deserializes a map and rejects duplicate keys. By default RON would silently keep the last.
pub fn each_once<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    struct Names;

    impl<'de> Visitor<'de> for Names {
        type Value = BTreeMap<String, String>;

        fn expecting(&self, words: &mut std::fmt::Formatter) -> std::fmt::Result {
            words.write_str("names and their values")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut all = BTreeMap::new();
            while let Some(name) = entries.next_key::<String>()? {
                let fault =
                    |cause: &str| Err(A::Error::custom(format!("\"{}\" {cause}", name.escape_debug())));
                if all.contains_key(&name) {
                    return fault("is given twice");
                } else if all.len() >= MOST_NAMES {
                    return fault(&format!("is one too many: there may be {MOST_NAMES}"));
                }
                all.insert(name, entries.next_value()?);
            }
            Ok(all)
        }
    }

    from.deserialize_map(Names)
}

/// RON in which an optional value needs no `Some`.
pub fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(2 * DEEPEST)
}
