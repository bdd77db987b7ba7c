//! The events of other games' systems, in words.

pub mod wounds;

/// With a true minus sign.
pub fn signed(number: i32) -> String {
    format!("{}{}", if number < 0 { '−' } else { '+' }, number.abs())
}
