//! The names by which a recorded beat refers to an event.

use std::collections::HashMap;

use super::file::EventName;
use super::prelude::*;
use crate::rules::Rule;

/// The name of each event of a recording.
pub struct EventNames {
    names: Vec<EventName>,
    /// It is never iterated, so its order does not matter.
    indices: HashMap<EventName, usize>,
}

impl EventNames {
    pub fn of(recording: &Recording) -> Self {
        let mut counts = HashMap::new();
        let name = |frame: &Frame| {
            let (turn, rule) = (frame.before.turn(), frame.event.rule().name());
            let nth = *counts.entry((turn, rule)).and_modify(|count| *count += 1).or_insert(1);
            EventName { turn, rule: rule.to_owned(), nth }
        };
        let names: Vec<_> = recording.frames.iter().map(name).collect();
        Self { indices: names.iter().cloned().zip(0..).collect(), names }
    }

    pub fn name(&self, event: usize) -> EventName {
        self.names[event].clone()
    }

    pub fn find(&self, name: &EventName) -> Result<usize, String> {
        if let Some(&event) = self.indices.get(name) {
            return Ok(event);
        }
        let rules = Rule::ALL.iter().map(|rule| (rule.name(), rule.name()));
        let rule = names::find("rule", &name.rule, rules).map_err(|unknown| unknown.to_string())?;
        let EventName { turn, nth, .. } = *name;
        let found = self.indices.get(&EventName { turn, rule: rule.to_owned(), nth }).copied();
        found.ok_or_else(|| match self.names.iter().filter(|it| it.turn == turn && it.rule == rule).count() {
            0 => format!("turn {turn} has no \"{rule}\" event"),
            count => format!("the \"{rule}\" events of turn {turn} are numbered 1 to {count}, and not {nth}"),
        })
    }
}
