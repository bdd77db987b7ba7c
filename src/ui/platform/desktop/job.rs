//! Runs a job on another thread.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::background;
use crate::record::catch_panic;
use crate::ui::jobs::Job;

struct Shared<T> {
    progress: AtomicU32,
    result: Mutex<Option<Result<T, String>>>,
}

/// Dropping this tells the job to stop.
pub struct Running<J: Job>(Arc<Shared<J::Output>>);

impl<J: Job> Running<J> {
    pub fn start(job: J) -> Self {
        let shared = Arc::new(Shared { progress: AtomicU32::new(0), result: Mutex::new(None) });
        let owner = Arc::downgrade(&shared);
        let work = move || {
            let progress =
                |done| owner.upgrade().map(|it| it.progress.fetch_max(done, Ordering::Relaxed)).is_some();
            let result = progress(0).then(|| catch_panic(|| job.run(&progress)).flatten());
            if let Some(shared) = owner.upgrade()
                && let Ok(mut slot) = shared.result.lock()
            {
                *slot = result;
            }
        };
        if J::BLOCKS {
            background::spawn_thread(work);
        } else {
            background::spawn(async move { work() }).detach();
        }
        Self(shared)
    }

    pub fn progress(&self) -> u32 {
        self.0.progress.load(Ordering::Relaxed)
    }

    /// Returns the result once, when the job has finished.
    pub fn poll(&mut self) -> Option<Result<J::Output, String>> {
        self.0.result.lock().ok()?.take()
    }
}
