//! Turns a panic into an error that can be reported.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, and returns the message of any panic as an error. What `work` was changing may then be inconsistent.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        words.unwrap_or("no reason was given").to_owned()
    })
}
