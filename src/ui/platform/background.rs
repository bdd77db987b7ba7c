//! Work that is done off the frame thread.

use std::sync::atomic::{AtomicU64, Ordering};
pub use std::thread::JoinHandle;

use bevy::tasks::{AsyncComputeTaskPool, TaskPool};

use crate::ui::prelude::*;

/// How often a progress bar is drawn again.
pub const PROGRESS_INTERVAL: std::time::Duration = std::time::Duration::from_millis(250);

pub fn spawn<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Task<T> {
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work)
}

/// For work that blocks, or that would hold a thread of the pool for long.
pub fn spawn_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    std::thread::spawn(work)
}

/// Computer games, with a progress bar. Dropping it cancels the remaining games.
pub struct Batch<T> {
    work: Option<JoinHandle<T>>,
    begun: Arc<AtomicU64>,
    games: u64,
}

impl<T: Send + 'static> Batch<T> {
    /// Runs `play` on its own thread, so terrain can still render. Before each game, `play` asks whether to continue.
    pub fn begin(games: u64, play: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static) -> Self {
        let begun = Arc::new(AtomicU64::new(0));
        let reader = Arc::downgrade(&begun);
        let go_on = move || reader.upgrade().map(|begun| begun.fetch_add(1, Ordering::Relaxed)).is_some();
        Self { work: Some(spawn_thread(move || play(&go_on))), begun, games }
    }

    /// Returns the result once, when the games have finished.
    pub fn finished(&mut self) -> Option<Result<T, String>> {
        let work = self.work.take_if(|work| work.is_finished())?;
        Some(work.join().map_err(|_| "One of the games failed, which is a fault in Sand Table.".to_owned()))
    }

    pub fn show(&self, ui: &mut Ui) {
        let begun = self.begun.load(Ordering::Relaxed);
        ui.label(format!("Playing game {begun} of {}", self.games));
        let (track, _) = ui.allocate_row(22.0);
        let share = begun as f32 / self.games as f32;
        widgets::paint_bar(ui.painter(), track, 5.0, share, [theme::CARD, theme::GOLD]);
    }
}
