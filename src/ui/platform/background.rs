//! Short work that need not hold up the frame. A browser has no threads, and does it between frames or at once.
//! Long work is a `Job`.

#[cfg(not(target_family = "wasm"))]
pub use std::thread::{JoinHandle, spawn as spawn_thread};

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};

#[cfg(target_family = "wasm")]
pub use super::browser::thread::{JoinHandle, spawn as spawn_thread};

pub fn spawn<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work)
}
