//! The player's files: on a disk, or in the browser's storage.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod backend;

use std::io::{self, Read};
use std::path::Path;

pub use backend::{Lock, copy, exists, is_read_only, list, modified, open, remove, write};

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.0.read_to_end(&mut bytes)?;
    Ok(bytes)
}
