//! Reading RON files, and saying where they are wrong.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;

const LARGEST_FILE: u64 = 64 << 20;

/// A file that cannot be used: its name, the line and the cause, ready to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

impl FileError {
    pub fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

/// The text of a file, and the name that its errors give.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // Text pasted from a web page has no-break spaces, which look like any others.
        let text = text.replace('\u{a0}', " ");
        Self { name: name.to_owned(), text }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|error| FileError::new(path, format!("cannot be read: {error}")))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(FileError::new(path, "is over 64 MB, too large for a scenario or a save"));
        }
        let text = decode(bytes).map_err(|cause| FileError::new(path, cause))?;
        if text.trim().is_empty() {
            return Err(FileError::new(path, "is empty"));
        }
        Ok(Self::new(&path.display().to_string(), &text))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with("//"))
    }

    /// Whether this is the name before its first bracket.
    pub fn opens_with(&self, name: &str) -> bool {
        self.lines().next().is_some_and(|line| line.starts_with(name))
    }

    /// Whether a line begins with this field. It tells what a file is if the name before the first bracket is left out.
    pub fn has_field(&self, name: &str) -> bool {
        self.lines()
            .any(|line| line.strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with(':')))
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, FileError> {
        dialect().from_str(&self.text).map_err(|error| {
            let [start, end] = [error.span.start, error.span.end].map(|at| self.offset(at.line, at.col));
            let start = end - self.text[start.min(end)..end].trim_start().len();
            self.error(start..end, &error.code.to_string())
        })
    }

    /// Where a value that was borrowed from this text stands in it.
    pub fn span(&self, value: &RawValue) -> Range<usize> {
        let text = value.trim().get_ron();
        let start = (text.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize).min(self.text.len());
        start..(start + text.len()).min(self.text.len())
    }

    /// Shows the first line of `span` under the cause.
    pub fn error(&self, span: Range<usize>, cause: &str) -> FileError {
        let end = self.text[span.clone()].find('\n').map_or(span.end, |newline| span.start + newline);
        let snippet = Snippet::source(&self.text).path(&self.name);
        let snippet = snippet.annotation(AnnotationKind::Primary.span(span.start..end));
        let report =
            Renderer::plain().render(&[Level::ERROR.no_name().primary_title(cause).element(snippet)]);
        FileError(report.trim_end().to_owned())
    }

    /// RON counts lines and characters from 1.
    fn offset(&self, line: usize, column: usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.text[start..]
            .char_indices()
            .nth(column.saturating_sub(1))
            .map_or(self.text.len(), |(at, _)| start + at)
    }
}

/// RON in which an optional value needs no `Some`.
pub fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let word: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let line =
                    error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
                format!("line {line} is not UTF-8 text; save the file as UTF-8")
            });
        }
    };
    let words: Vec<u16> = bytes.as_chunks().0.iter().copied().map(word).collect();
    String::from_utf16(&words).map_err(|_| "is damaged UTF-16 text; save the file as UTF-8".to_owned())
}
