//! The browser's file picker, and its downloads.

use bevy_egui::egui::Context;

use super::host;
use crate::ui::prelude::*;

/// Asks for a file to open. There is no task to wait for: the file arrives through `take_opened`.
pub fn open(_: &Context, _folder: &Path) -> Option<Task<Option<PathBuf>>> {
    host::pick_file();
    None
}

/// A file that has been picked, or dropped on the page.
pub fn take_opened() -> Option<PathBuf> {
    host::take_file().map(PathBuf::from)
}

pub fn save(name: String, bytes: Vec<u8>, tell: impl FnOnce(String)) {
    host::download(&name, &bytes);
    tell(format!("Sent to your downloads as {name}"));
}
