//! Files on a disk.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use atomic_write_file::AtomicWriteFile;

/// More symbolic links in a row than this are a loop.
const MOST_LINKS: usize = 40;
/// The waits, in milliseconds, between attempts to replace a file that another program holds.
const WAITS: [u64; 7] = [5, 10, 25, 50, 100, 250, 500];

/// The file, and its length in bytes.
pub fn open(path: &Path) -> io::Result<(File, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

/// When the file was last written, or `None` if there is no such file.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// The copy has the same permissions.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::copy(from, to).map(drop)
}

pub fn remove(path: &Path) -> io::Result<()> {
    std::fs::remove_file(path)
}

/// While this exists, no other window can take a lock on the same path.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// `None` if another window has it.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
        let file = File::create(path)?;
        Ok(file.try_lock().is_ok().then_some(Self { _file: file }))
    }
}

/// Whether the file is read-only. The system would allow replacing it, which needs only write access to its folder.
pub fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.permissions().readonly())
}

/// A failure, or a killed process, leaves the file as it was. A symbolic link is written through, and the file keeps its
/// permissions.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is a folder or a device, not a file"));
    }
    let path = behind_links(path)?;
    path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
    retry_while(is_held, || {
        let mut file = AtomicWriteFile::open(&path)?;
        file.write_all(bytes)?;
        file.commit()
    })
}

/// Whether Windows may have refused because a virus scanner or an indexer has the file open.
fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

fn retry_while(
    may_pass: fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for wait in WAITS {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(wait)),
            result => return result,
        }
    }
    attempt()
}

/// Unlike `Path::canonicalize`, this follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a loop"))
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{ResourceBusy, StorageFull};

    use super::*;

    #[test]
    fn a_file_that_is_held_is_tried_again_for_a_while_and_no_other_failure_is() {
        let outcome = |failures, kind| {
            let mut attempts = 0;
            let attempt = || {
                attempts += 1;
                if attempts <= failures { Err(io::Error::from(kind)) } else { Ok(()) }
            };
            (retry_while(|error| error.kind() == ResourceBusy, attempt).is_ok(), attempts)
        };
        assert_eq!(outcome(2, ResourceBusy), (true, 3));
        assert_eq!(outcome(2, StorageFull), (false, 1));
        assert_eq!(outcome(usize::MAX, ResourceBusy), (false, WAITS.len() + 1));
    }
}
