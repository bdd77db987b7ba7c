//! The jousts: a form that sets up a contest, and then its rides.

mod chooser;
mod form;
mod hint;
mod layout;
mod outcome;
mod play;
mod scores;
mod stage;
mod steps;
mod tourney;

use std::mem::{Discriminant, discriminant};

use form::Form;
use layout::{Areas, button_row, main_button, panels, side_button};
use play::{Play, Step};
pub use tourney::Tourney;

use crate::scene::joust as words;
use crate::scene::reference;
use crate::scene::sounds::Sound;
use crate::ui::prelude::*;

/// It is kept while other screens are open, so that a contest can be resumed.
#[derive(Default, Resource)]
pub struct Jousts {
    form: Form,
    play: Option<Play>,
    /// Whether `play` is shown in place of the form.
    is_playing: bool,
    hides_hint: bool,
    /// Each step is numbered, so that its controls begin scrolled to the top.
    steps_shown: usize,
    last_step: Option<Discriminant<Step>>,
    art: stage::Art,
    /// The sounds that start in this frame.
    pub sounds: Vec<Sound>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Jousts>();
    app.add_screen(Screen::Jousts, |screen: &mut Jousts, page, client| {
        let is_running = screen.is_playing && client.overlay.is_none();
        let seconds = page.ui.input(|input| input.unstable_dt.min(0.2)) * client.settings.speed;
        screen.sounds =
            screen.play.as_mut().filter(|_| is_running).map_or(Vec::new(), |play| play.tick(seconds));
        page.go = screen.show(&mut page.ui);
        page.is_busy = screen.is_riding();
    });
}

impl Jousts {
    pub fn is_riding(&self) -> bool {
        self.is_playing && self.play.as_ref().is_some_and(|play| matches!(play.step, Step::Riding { .. }))
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let (areas, mut go) = (Areas::of(ui), None);
        let play = self.play.as_ref().filter(|_| self.is_playing);
        let back = widgets::header(ui, areas.header, |ui| {
            let title = play.map_or("Jousts", |play| words::format_title(play.contest.format()));
            let title = theme::heading(title, if widgets::is_on_a_phone(ui) { 18.0 } else { 26.0 });
            ui.right_to_left(|ui| {
                if Button::new("Rules").key(Key::F1).show(ui) {
                    go = Some(Go::Rules(reference::search("joust").first().copied()));
                }
                ui.left_to_right(|ui| ui.truncated(title));
            });
        });
        stage::draw(ui, areas.stage, &mut self.art, play.and_then(Play::shown));
        play.into_iter().for_each(|play| scores::over_the_stage(ui, areas.stage, play));
        let was_playing = self.is_playing;
        if !was_playing {
            self.show_form(ui, &areas);
        } else if self.show_play(ui, &areas) {
            self.begin();
        }
        self.is_playing &= !back;
        go.or((back && !was_playing).then_some(Go::Title))
    }

    fn begin(&mut self) {
        (self.play, self.is_playing) = (Some(self.form.begin()), true);
    }

    fn show_form(&mut self, ui: &mut Ui, areas: &Areas) {
        self.last_step = None;
        panels(ui, (areas, "form"), &mut self.form, |ui, form| form.show(ui), |ui, _| form::how_to_play(ui));
        button_row(ui, areas, |ui| {
            let Some(play) = self.play.as_mut().filter(|play| !play.contest.is_over()) else {
                if main_button(ui, "Begin").show(ui) {
                    self.begin();
                }
                return;
            };
            if main_button(ui, "Resume").tip("Go back to the contest that you left").show(ui) {
                // In hotseat, the other player may be the one who resumes.
                if let Step::Choosing(side) = play.step {
                    play.ask(side);
                }
                self.is_playing = true;
            }
            let finish = side_button(ui, "Finish it", Key::F);
            if finish.tip("The captain rides for you in the rest of the contest that you left").show(ui) {
                play.finish();
                self.is_playing = true;
            }
            if side_button(ui, "Begin anew", Key::N).show(ui) {
                self.begin();
            }
        });
    }

    /// Returns whether the player has done with a finished contest.
    fn show_play(&mut self, ui: &mut Ui, areas: &Areas) -> bool {
        let (Some(play), shows_hint) = (&mut self.play, !self.hides_hint) else { return false };
        let step = Some(discriminant(&play.step));
        self.steps_shown += usize::from(std::mem::replace(&mut self.last_step, step) != step);
        let name = format!("step {}", self.steps_shown);
        panels(ui, (areas, &name), play, |ui, play| steps::controls(ui, play, shows_hint), scores::show);
        button_row(ui, areas, |ui| steps::buttons(ui, play, &mut self.hides_hint))
    }
}
