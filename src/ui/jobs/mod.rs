//! Long work that is done off the frame thread: on another thread on the desktop, and in a worker in a browser.

pub mod games;
pub mod ground;
pub mod map;
#[cfg(any(test, target_family = "wasm"))]
pub mod remote;
#[cfg(test)]
mod tests;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use super::platform::job::Running;
use super::prelude::*;
use crate::ai::Computer;
use crate::battle::Snapshot;
use crate::scenario::source::dialect;
use crate::scene::narration::reasons;

/// How often the window looks at a job that shows its progress.
pub const PROGRESS_INTERVAL: std::time::Duration = std::time::Duration::from_millis(250);

/// Takes the amount done so far, in the job's own units. Returns false if the result is no longer wanted.
pub type Progress<'a> = &'a (dyn Fn(u32) -> bool + Sync);

/// A job is serialized only in a browser. List a new one in `remote::Worker::serve`.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    type Output: Message + Send + 'static;

    /// Whether it waits for other threads, and so must not take one of the pool's.
    const BLOCKS: bool = false;

    fn run(self, progress: Progress) -> Result<Self::Output, String>;
}

/// A value that can be sent to a worker, or from one.
#[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code, reason = "threads share values"))]
pub trait Message: Sized {
    fn encode(self) -> Result<Vec<u8>, String>;
    fn decode(bytes: Vec<u8>) -> Result<Self, String>;
}

impl<T: Serialize + DeserializeOwned> Message for T {
    fn encode(self) -> Result<Vec<u8>, String> {
        dialect().to_string(&self).map(String::into_bytes).map_err(|error| error.to_string())
    }

    fn decode(bytes: Vec<u8>) -> Result<Self, String> {
        dialect().from_bytes(&bytes).map_err(|error| error.to_string())
    }
}

/// A file that a job has made. It is sent as it is.
pub struct FileBytes(pub Vec<u8>);

impl Message for FileBytes {
    fn encode(self) -> Result<Vec<u8>, String> {
        Ok(self.0)
    }

    fn decode(bytes: Vec<u8>) -> Result<Self, String> {
        Ok(Self(bytes))
    }
}

/// A scenario in a job. It is sent as its file and its tables, and built again by the worker.
pub struct SentScenario(pub Arc<Scenario>);

impl Serialize for SentScenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let file = ScenarioFile { rules: self.0.options.named(), ..self.0.file.clone() };
        (file, &self.0.rulebook).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SentScenario {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (file, rulebook) = Deserialize::deserialize(deserializer)?;
        Scenario::new(file, rulebook).map(|scenario| Self(Arc::new(scenario))).map_err(D::Error::custom)
    }
}

/// What a computer player has decided, and why.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub order: Option<Order>,
    pub remarks: Vec<reasons::Remark>,
}

impl Answer {
    pub fn of(computer: &mut Computer, view: &View, known: &dyn Fn() -> Snapshot) -> Self {
        let order = computer.decide(view, known);
        Self { order, remarks: reasons::remarks(&view.scenario, computer.reasons()) }
    }
}
