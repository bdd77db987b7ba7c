//! Files in the browser. `web/storage.js` holds them in memory, and writes them to IndexedDB in the background.
//!
//! A path with a folder is a stored file, which is kept deflated. A bare name is a file that the player has picked or
//! dropped on the page, which cannot be written.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use web_time::SystemTime;

/// The quickest level of compression, since an autosave is written between two frames.
const LEVEL: u8 = 1;

mod files {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(js_namespace = files)]
    extern "C" {
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn size(path: &str) -> f64;
        /// In milliseconds since 1970.
        pub fn modified(path: &str) -> Option<f64>;
        pub fn list(folder: &str) -> Vec<String>;
        pub fn write(path: &str, bytes: Vec<u8>);
        pub fn remove(path: &str);
        pub fn lock(path: &str) -> bool;
        pub fn unlock(path: &str);
    }
}

fn key(path: &Path) -> &str {
    path.to_str().unwrap_or_default()
}

/// The file, and its length in bytes.
pub fn open(path: &Path) -> io::Result<(Cursor<Vec<u8>>, u64)> {
    let bytes =
        files::read(key(path)).ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))?;
    if is_read_only(path) {
        return Ok((Cursor::new(bytes), files::size(key(path)) as u64));
    }
    let bytes = decompress_to_vec(&bytes).map_err(|_| io::Error::other("the browser's copy is damaged"))?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}

/// When the file was last written, or `None` if there is no such file.
pub fn modified(path: &Path) -> Option<SystemTime> {
    files::modified(key(path)).map(|millis| SystemTime::UNIX_EPOCH + Duration::from_millis(millis as u64))
}

pub fn exists(path: &Path) -> bool {
    modified(path).is_some()
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    files::list(key(folder)).into_iter().map(PathBuf::from).collect()
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &super::read(from)?)
}

pub fn remove(path: &Path) -> io::Result<()> {
    files::remove(key(path));
    Ok(())
}

pub fn is_read_only(path: &Path) -> bool {
    !key(path).contains('/')
}

/// If IndexedDB refuses the file, the page says so and offers it as a download.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_read_only(path) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    files::write(key(path), compress_to_vec(bytes, LEVEL));
    Ok(())
}

/// While this exists, no other tab can take a lock on the same path.
pub struct Lock(PathBuf);

impl Lock {
    /// `None` if another tab has it.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        Ok(files::lock(key(path)).then(|| Self(path.to_owned())))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        files::unlock(key(&self.0));
    }
}
