//! Wakes an idle window after a delay.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::background;

#[derive(Clone)]
pub struct Timer(Sender<Instant>);

impl Timer {
    pub fn new(wake: impl Fn() -> bool + Send + 'static) -> Self {
        let (timer, deadlines) = mpsc::channel();
        background::spawn_thread(move || run_timer(&deadlines, wake));
        Self(timer)
    }

    pub fn wake_after(&self, delay: Duration) {
        if let Some(deadline) = Instant::now().checked_add(delay) {
            let _ = self.0.send(deadline);
        }
    }
}

/// Calls `wake` at the earliest deadline. Later ones are dropped, since egui asks again in every frame.
fn run_timer(deadlines: &Receiver<Instant>, wake: impl Fn() -> bool) {
    while let Ok(mut earliest) = deadlines.recv() {
        loop {
            match deadlines.recv_timeout(earliest.saturating_duration_since(Instant::now())) {
                Ok(deadline) => earliest = earliest.min(deadline),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        wake();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timer_wakes_once_at_the_earliest_deadline_and_not_before() {
        let ((timer, deadlines), (woke, wakes), start) = (mpsc::channel(), mpsc::channel(), Instant::now());
        for millis in [60_000, 50, 30_000] {
            timer.send(start + Duration::from_millis(millis)).unwrap();
        }
        let thread =
            background::spawn_thread(move || run_timer(&deadlines, || woke.send(Instant::now()).is_ok()));
        assert!(wakes.recv_timeout(Duration::from_secs(20)).unwrap() >= start + Duration::from_millis(50));
        drop(timer);
        thread.join().unwrap();
        assert_eq!(wakes.iter().count(), 0);
    }
}
