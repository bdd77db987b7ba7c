//! What a command may write over.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;

use crate::record::is_read_only;

#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Replace the output file if there is one already
    #[arg(long)]
    force: bool,
}

impl Force {
    /// Call it before the work is done, so that a refusal comes at once.
    pub fn allows(self, output: &Path) -> Result<()> {
        ensure!(
            self.force || !output.exists(),
            "{} already exists: choose another name, or give --force to replace it",
            output.display()
        );
        Ok(())
    }

    /// A picture may replace one of its own `kind`, unless that is read-only.
    pub fn allows_picture(self, output: &Path, kind: &str) -> Result<()> {
        let writable = output.is_file() && !is_read_only(output);
        if writable && picture_kind(output) == Some(kind) { Ok(()) } else { self.allows(output) }
    }
}

/// By what is in the file, whatever its name.
fn picture_kind(path: &Path) -> Option<&'static str> {
    let mut head = Vec::new();
    std::fs::File::open(path).ok()?.take(8).read_to_end(&mut head).ok()?;
    let kinds: [(&[u8], _); 3] = [(b"\x89PNG", "png"), (b"GIF8", "gif"), (b"<svg", "svg")];
    kinds.into_iter().find(|kind| head.starts_with(kind.0)).map(|kind| kind.1)
}

/// Even with `--force`, what is written may not take the place of the file that it was made from.
pub fn keep_apart(output: &Path, input: &Path) -> Result<()> {
    let is_same =
        output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is being read, and would be lost: write to another file", input.display());
    Ok(())
}
