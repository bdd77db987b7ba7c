//! Stands in for `std::thread`. The work is done at once.

pub struct JoinHandle<T>(T);

pub fn spawn<T>(work: impl FnOnce() -> T) -> JoinHandle<T> {
    JoinHandle(work())
}

impl<T> JoinHandle<T> {
    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn join(self) -> std::thread::Result<T> {
        Ok(self.0)
    }
}
