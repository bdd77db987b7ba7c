//! Log entries for the variant systems.

pub mod wounds;

/// Formats a number with a plus sign or a Unicode minus sign.
pub fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.abs())
}
