//! Runs a job in a worker.

use std::marker::PhantomData;

use super::worker::Worker;
use crate::ui::jobs::Job;

/// Dropping this stops the job.
pub struct Running<J: Job>(Worker, PhantomData<fn() -> J>);

impl<J: Job> Running<J> {
    pub fn start(job: J) -> Self {
        let mut worker = Worker::take();
        worker.send(job);
        Self(worker, PhantomData)
    }

    pub fn progress(&self) -> u32 {
        self.0.progress()
    }

    /// Returns the result once, when the job has finished.
    pub fn poll(&mut self) -> Option<Result<J::Output, String>> {
        self.0.receive()
    }
}
