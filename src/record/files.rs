//! Writes a file whole or not at all, with errors that name it.

use std::path::Path;

use crate::scenario::source::FileError;
use crate::storage::{self, is_read_only};

/// Replaces the file whole, or leaves it as it was. A read-only file is refused.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if is_read_only(path) {
        return Err(FileError::new(path, "cannot be written: it is read-only"));
    }
    overwrite_file(path, bytes)
}

/// Like [`replace_file`], but also replaces a read-only file. For callers who have been told to overwrite it.
pub fn overwrite_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    storage::write(path, bytes).map_err(|error| FileError::new(path, format!("cannot be written: {error}")))
}
