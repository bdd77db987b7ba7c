//! A campaign's tourney, on the jousting screen.

use super::layout::Areas;
use super::play::{Play, Step};
use super::{Jousts, scores, stage};
use crate::joust::{Contest, Joust, Level, Ride};
use crate::ui::prelude::*;

pub struct Tourney {
    pub jousts: Jousts,
}

/// What the player did in one frame.
pub struct Shown {
    /// A ride that has just been chosen.
    pub ride: Option<Ride>,
    pub is_finished: bool,
    pub is_left: bool,
}

impl Tourney {
    pub fn resume((contest, joust): (Contest, Joust), champion: String, seed: u64) -> Self {
        let mut play = Play::resume(contest, joust, [None, Some(Level::Captain)], seed);
        play.champion = Some(champion);
        Self { jousts: Jousts { play: Some(play), is_playing: true, ..Jousts::default() } }
    }

    pub fn show(&mut self, ui: &mut Ui, title: &str, seconds: f32) -> Shown {
        let (jousts, areas) = (&mut self.jousts, Areas::of(ui));
        jousts.sounds.extend(jousts.play.iter_mut().flat_map(|play| play.tick(seconds)));
        let was_riding = jousts.is_riding();
        let is_left = widgets::header(ui, areas.header, |ui| _ = ui.truncated(theme::heading(title, 26.0)));
        stage::draw(ui, areas.stage, &mut jousts.art, jousts.play.as_ref().and_then(Play::shown));
        jousts.play.iter().for_each(|play| scores::over_the_stage(ui, areas.stage, play));
        let is_finished = jousts.show_play(ui, &areas);
        let ride = match jousts.play.as_ref().map(|play| play.step) {
            Some(Step::Riding { after, .. }) if !was_riding => after.last_ride(),
            _ => None,
        };
        Shown { ride, is_finished, is_left }
    }
}
