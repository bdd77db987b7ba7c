//! Bringing a save of an older format up to the present one. Each format has a file, which converts it to the next.

mod format_1;

use super::Contents;

/// `contents` are as they were parsed, with a default in each field that their format did not have.
pub(super) fn upgrade(contents: &mut Contents, format: u32) {
    if format <= 1 {
        format_1::upgrade(contents);
    }
}
