//! Both ends of a worker: the page's handle to it, and the functions that it runs.

use std::any::type_name;
use std::cell::RefCell;
use std::sync::Arc;

use wasm_bindgen::prelude::wasm_bindgen;

use super::host;
use crate::ai::PlayerKind;
use crate::analysis::Match;
use crate::scenario::{Scenario, stock};
use crate::ui::jobs::{Message, remote};

/// Dropping this stops whatever the worker is doing.
pub struct Worker {
    id: u32,
    /// Why the last message could not be sent.
    failure: Option<String>,
}

impl Worker {
    pub fn take() -> Self {
        Self { id: host::take(), failure: None }
    }

    pub fn send<M: Message>(&mut self, message: M) {
        self.failure = message.encode().map(|bytes| host::send(self.id, type_name::<M>(), bytes)).err();
    }

    pub fn progress(&self) -> u32 {
        host::progress(self.id)
    }

    /// Returns the reply once, when there is one.
    pub fn receive<M: Message>(&mut self) -> Option<Result<M, String>> {
        let reply = || host::receive(self.id).map_err(|why| why.as_string().unwrap_or_default()).transpose();
        Some(self.failure.take().map(Err).or_else(reply)?.and_then(M::decode))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        host::release(self.id);
    }
}

thread_local! {
    static STATE: RefCell<remote::Worker> = RefCell::default();
}

#[wasm_bindgen]
pub fn serve(name: &str, message: Vec<u8>) -> Result<Vec<u8>, String> {
    let progress = |done| {
        host::report_progress(done);
        true
    };
    STATE.with_borrow_mut(|worker| worker.serve(name, message, &progress))
}

/// Plays a stock battle as `sandtable simulate` does, and returns the same digest.
#[wasm_bindgen]
pub fn simulate(battle: &str, red: &str, blue: &str, seed: u32, games: u32) -> Result<String, String> {
    let play = || -> anyhow::Result<u64> {
        let scenario = Arc::new(Scenario::load(&stock::find(battle)?)?);
        let players: [PlayerKind; 2] = [red.parse()?, blue.parse()?];
        Ok(Match { scenario, players }.play_many(seed.into(), games.into(), || {})?.digest)
    };
    play().map(|digest| format!("{digest:016x}")).map_err(|error| error.to_string())
}
