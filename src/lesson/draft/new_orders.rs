//! Replaces a part's play with a battle that its author has played on from one of its beats.

use super::reroll::Rerolled;
use super::{DraftPart, file_of, realign, record};
use crate::lesson::Part;
use crate::lesson::file::Play;
use crate::record::Game;

impl DraftPart {
    /// Takes the first `events` of `game` as this part's play, and fits the beats to it. On failure nothing has changed.
    pub fn use_play(&mut self, played: &Part, game: &Game, events: usize) -> Result<Rerolled, String> {
        let scenario = &played.recording.opening.scenario;
        if file_of(scenario) != file_of(&game.table().scenario) {
            return Err("it is not the lesson's battle".to_owned());
        }
        let (Play { dice, orders }, recording, end) = record::copy_play(scenario.clone(), game, events)?;
        // What was dropped from the end would hide the new play.
        let last = self.index_of(played.beats.len() - 1);
        let mut part = self.clone();
        let later = part.beats.split_off(last + 1);
        part.keep_as_spares(later);
        let old_end = played.beats[played.beats.len() - 1].frames.end;
        let beats = realign::refit(&mut part, (&played.recording, old_end), (&recording, end))?;
        *self = Self { dice, orders, as_played: None, ..part };
        Ok(Rerolled { beats, ..Rerolled::default() })
    }
}
