//! Reading a save of an older format. Each format has a file, which converts its text to the layout of the next.

mod format_1;
mod text;

use super::Contents;
use crate::scenario::source::dialect;

/// Reads the `battle` of a save in format 1.
pub(super) fn read_format_1(battle: &str) -> text::Converted<Contents> {
    let mut contents = dialect().from_str(&format_1::convert(battle)?)?;
    format_1::complete(&mut contents);
    Ok(contents)
}
