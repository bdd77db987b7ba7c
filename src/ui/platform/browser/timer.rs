//! Wakes an idle page: after a delay, or when a script has something for it.

use std::cell::OnceCell;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static WAKE: OnceCell<Box<dyn Fn() -> bool>> = const { OnceCell::new() };
}

#[wasm_bindgen]
pub fn wake() {
    WAKE.with(|wake| wake.get().map(|wake| wake()));
}

#[derive(Clone)]
pub struct Timer;

impl Timer {
    pub fn new(wake: impl Fn() -> bool + 'static) -> Self {
        WAKE.with(|slot| _ = slot.set(Box::new(wake)));
        Self
    }

    /// A request with no delay can only come from a frame, which then asks for the next itself.
    pub fn wake_after(&self, delay: Duration) {
        if !delay.is_zero() {
            super::host::wake_after(delay.as_secs_f64() * 1000.0);
        }
    }
}
