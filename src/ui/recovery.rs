//! Recovery copies of unsaved work in the editor and the army builder, in case of a crash or power failure.

use super::document::Editable;
use super::platform::clock::SystemTime;
use super::prelude::*;
use super::saves;
use crate::record::replace_file;
use crate::scenario::source::Source;
use crate::storage::{self, Lock};

/// A copy is an ordinary scenario or army file. If the work had a file of its own, the first line names it.
const ORIGIN: &str = "// Unsaved changes to ";

/// An open document's recovery copy. Dropping it leaves the file, which the title screen then offers.
pub struct Recovery {
    path: PathBuf,
    /// Locked for as long as the document is open, so that another window does not offer the copy.
    _lock: Lock,
}

/// A copy that no window has open.
#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    pub title: String,
    pub time: SystemTime,
}

fn folder_for<T: Editable>(folder: &Folder) -> PathBuf {
    folder.recovery().join(T::folder(folder).file_name().unwrap_or_default())
}

impl Recovery {
    pub fn begin<T: Editable>(folder: &Folder) -> Result<Self, FileError> {
        let folder = folder_for::<T>(folder);
        Self::claim(&saves::unused_name(&folder, &format!("{:08x}", rand::random::<u32>())))
    }

    /// Locks a recovery copy. Fails if another window has it open.
    pub fn claim(path: &Path) -> Result<Self, FileError> {
        let lock = Lock::take(&path.with_extension("lock")).map_err(|error| FileError::new(path, error))?;
        let lock = lock.ok_or_else(|| FileError::new(path, "is open in another window"))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn write(&self, text: &str, origin: Option<&Path>) -> Result<(), FileError> {
        let origin = origin.and_then(|path| ron::to_string(path).ok());
        let heading = origin.map(|path| format!("{ORIGIN}{path}\n")).unwrap_or_default();
        replace_file(&self.path, (heading + text).as_bytes())
    }

    /// The work, and the file that it was opened from or last saved to.
    pub fn read<T: Editable>(&self) -> Result<(T, Option<PathBuf>), FileError> {
        let source = Source::read(&self.path)?;
        let origin = source.text().lines().next().and_then(|line| line.strip_prefix(ORIGIN));
        Ok((T::parse(&source)?, origin.and_then(|path| ron::from_str(path).ok())))
    }

    /// Deletes the copy. Errors are ignored: at worst it is offered again.
    pub fn delete(self) {
        for path in [&self.path, &self.path.with_extension("lock")] {
            let _ = storage::remove(path);
        }
    }
}

/// The recovery copies that no window has open, newest first.
pub fn found<T: Editable>(folder: &Folder) -> impl Iterator<Item = Found> + use<T> {
    saves::files_in(&[folder_for::<T>(folder)]).into_iter().filter_map(|(path, time)| {
        let read = Recovery::claim(&path).ok()?.read::<T>();
        let title = read.map_or("A file that cannot be read".to_owned(), |work| work.0.title().to_owned());
        Some(Found { path, title, time })
    })
}
