//! Turning a fault in the program into something that can be reported.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Gives the words of any panic in `work`. Whatever it was changing is then not to be trusted.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        words.unwrap_or("no reason was given").to_owned()
    })
}
