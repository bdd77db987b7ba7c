//! Showing what else might have happened: in a new part, or with new orders.

use super::LessonEditor;
use crate::ui::prelude::*;

impl LessonEditor {
    pub(super) fn what_if_buttons(&mut self, ui: &mut Ui) -> Option<Go> {
        forms::section(ui, "What if…");
        let tip = "A copy from this beat on, shown after the rest, with dice and orders of its own";
        let button =
            Button::new("Add a what-if part").key(Key::N).tip(tip).disabled(self.file.value.why_full());
        if button.size(ui.available_width(), 30.0).show(ui) {
            let (part, beat) = self.place();
            self.file.value.branch(part, beat);
            self.replay();
            self.select((self.file.value.parts.len() - 1, 0));
            let words = "This part is a copy. Set a die in it, or give new orders.";
            self.outcome = Some((vec![words.to_owned()], false));
        }
        let (recording, end) = (&self.screen.viewer.part().recording, self.screen.viewer.beat().frames.end);
        let over = recording.view(end).progress.outcome.map(|_| "The battle is over");
        let tip = "Play both sides from the end of this beat, in place of the rest of this part";
        let button = Button::new("Give new orders from here").key(Key::O).tip(tip).disabled(over);
        let is_asked = button.size(ui.available_width(), 30.0).show(ui);
        is_asked.then(|| Go::NewOrders(Box::new(recording.game(end, new_seed()))))
    }

    /// Takes the first `events` of `game` in place of the selected part's play.
    pub fn use_play(&mut self, game: &Game, events: usize) -> Result<(), String> {
        let (part, played, _) = self.selected();
        let sentences = part.use_play(played, game, events)?.sentences();
        self.change_beats(|_, _, beat| Ok(beat + 1));
        let heading = "The new orders are in the lesson.".to_owned();
        self.outcome = Some(([heading].into_iter().chain(sentences).collect(), false));
        Ok(())
    }
}
