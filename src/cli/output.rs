//! A command's output file, and whether it may be overwritten.

use std::io::Read;

use super::prelude::*;
use crate::picture::PAGE_HEADING;
use crate::storage::is_read_only;

#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Replace the output file if there is one already
    #[arg(long)]
    force: bool,
}

impl Force {
    /// Fails if `output` exists, unless `--force` is given. Call it before any slow work.
    pub fn allows(self, output: &Path) -> Result<()> {
        ensure!(
            self.force || !output.exists(),
            "{} already exists: choose another name, or give --force to replace it",
            output.display()
        );
        Ok(())
    }

    /// Like `allows`, but a writable picture of the same `kind` may be overwritten without `--force`.
    pub fn allows_picture(self, output: &Path, kind: &str) -> Result<()> {
        let writable = output.is_file() && !is_read_only(output);
        if writable && picture_kind(output) == Some(kind) { Ok(()) } else { self.allows(output) }
    }
}

/// Detects the picture format from the file's first bytes. Only a page that was exported counts as `html`,
/// and only sheets as `pdf`.
fn picture_kind(path: &Path) -> Option<&'static str> {
    let mut head = Vec::new();
    std::fs::File::open(path).ok()?.take(64).read_to_end(&mut head).ok()?;
    let kinds: [(&[u8], _); 5] = [
        (b"\x89PNG", "png"),
        (b"GIF8", "gif"),
        (b"<svg", "svg"),
        (PAGE_HEADING.as_bytes(), "html"),
        (crate::sheets::HEADING, "pdf"),
    ];
    kinds.into_iter().find(|kind| head.starts_with(kind.0)).map(|kind| kind.1)
}

/// Fails if `output` and `input` are the same file, even with `--force`.
pub fn ensure_different_files(output: &Path, input: &Path) -> Result<()> {
    let is_same =
        output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is being read, and would be lost: write to another file", input.display());
    Ok(())
}

/// Writes a picture or a page, and reports its size.
pub fn write(output: &Path, bytes: &[u8]) -> Result<Report> {
    record::overwrite_file(output, bytes)?;
    let text = format!("{}: {} KB", output.display(), bytes.len().div_ceil(1000));
    Ok(Report { text, json: json!({ "file": output.to_string_lossy(), "bytes": bytes.len() }) })
}
