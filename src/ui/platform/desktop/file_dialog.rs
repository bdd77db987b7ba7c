//! The system's dialogs for opening and saving. The window goes on drawing while one is open.

use bevy_egui::egui::Context;

use crate::record::replace_file;
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
enum Purpose {
    Open,
    OpenPicture,
    Save,
}

/// Asks for a file to open. The task's result is `None` if the player cancels, or if this desktop has no file dialog.
pub fn open(context: &Context, folder: &Path) -> Option<Task<Option<PathBuf>>> {
    open_for(Purpose::Open, context, folder.to_owned())
}

/// Like `open`, for a PNG or JPEG file.
pub fn open_picture(context: &Context) -> Option<Task<Option<PathBuf>>> {
    open_for(Purpose::OpenPicture, context, PathBuf::new())
}

fn open_for(purpose: Purpose, context: &Context, folder: PathBuf) -> Option<Task<Option<PathBuf>>> {
    let (context, answer) = (context.clone(), ask(purpose, folder, String::new()));
    Some(background::spawn(async move {
        let path = answer.await;
        context.request_repaint();
        path
    }))
}

/// A file that has been picked or dropped, if egui is not told of it. On the desktop it always is.
pub fn take_opened() -> Option<PathBuf> {
    None
}

/// Asks where to save `bytes`, suggesting `name`, and then calls `tell` with how that went. The dialog itself asks
/// before a file is replaced. On a desktop with no dialog, the file goes into the data folder's `exports`.
pub fn save(name: String, bytes: Vec<u8>, tell: impl FnOnce(String) + Send + 'static) {
    let folders = directories::UserDirs::new();
    let folder = folders.as_ref().map(|folders| folders.document_dir().unwrap_or(folders.home_dir()));
    let answer = ask(Purpose::Save, folder.map(Path::to_owned).unwrap_or_default(), name);
    let write = async move {
        tell(match answer.await.map(|path| replace_file(&path, &bytes).map(|()| path)) {
            Some(Ok(path)) => format!("Exported as {}", path.display()),
            Some(Err(error)) => format!("It is not exported. {error}"),
            None => "Nothing was exported.".to_owned(),
        })
    };
    background::spawn(write).detach();
}

#[cfg(not(test))]
const QUICKEST_CANCEL: std::time::Duration = std::time::Duration::from_millis(700);

#[cfg(not(test))]
async fn ask(purpose: Purpose, folder: PathBuf, name: String) -> Option<PathBuf> {
    let (kind, extensions): (_, &[_]) = match purpose {
        Purpose::OpenPicture => ("Pictures", &["png", "jpg", "jpeg", "PNG", "JPG", "JPEG"]),
        _ if name.ends_with(".html") => ("Web pages", &["html"]),
        _ if name.ends_with(".gif") => ("GIF pictures", &["gif"]),
        _ if name.ends_with(".pdf") => ("PDF files", &["pdf"]),
        _ => ("Sand Table files", &["ron"]),
    };
    let dialog = rfd::AsyncFileDialog::new().add_filter(kind, extensions);
    let dialog = if folder.is_dir() { dialog.set_directory(folder) } else { dialog };
    let file = match purpose {
        Purpose::Open | Purpose::OpenPicture => dialog.set_title("Open a file").pick_file().await,
        Purpose::Save => {
            // A desktop with no file dialog answers as if the player had canceled, but at once.
            let asked = std::time::Instant::now();
            let file = dialog.set_title("Export a copy").set_file_name(&name).save_file().await;
            if file.is_none() && asked.elapsed() < QUICKEST_CANCEL {
                let exports = super::data_folder().join("exports");
                let names = (1..).map(|copy| if copy == 1 { name.clone() } else { format!("{copy}-{name}") });
                return names.map(|name| exports.join(name)).find(|path| !path.exists());
            }
            file
        }
    };
    Some(file?.path().to_owned())
}

#[cfg(test)]
thread_local! {
    /// What the next dialog answers. Tests open no real one.
    pub static ANSWER: std::cell::Cell<Option<PathBuf>> = const { std::cell::Cell::new(None) };
}

#[cfg(test)]
fn ask(_: Purpose, _: PathBuf, _: String) -> std::future::Ready<Option<PathBuf>> {
    std::future::ready(ANSWER.take())
}
