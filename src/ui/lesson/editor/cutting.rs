//! The buttons that add, merge, split and drop beats.

use super::LessonEditor;
use crate::lesson::draft::DraftPart;
use crate::ui::prelude::*;

const BUTTONS: f32 = 6.0;
const GAP: f32 = 5.0;

impl LessonEditor {
    pub(super) fn cutting_buttons(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = GAP;
        let width = ((ui.available_width() + GAP) / BUTTONS - GAP).floor().min(150.0);
        let mut press = |label, key, tip, why_not: Option<&str>| {
            Button::new(label).key(key).tip(tip).disabled(why_not).tight().size(width, 30.0).show(ui)
        };
        let (part, played, beat) = self.selected();
        let beats = played.beats.len();
        let pause = press("Add a pause", Key::A, "A beat after this one, with a caption and no event", None);
        let merge = press("Merge", Key::J, "Joins this beat and the next", part.why_not_merge(beat));
        let is_single =
            (!DraftPart::can_split(played, beat)).then_some("Only one thing happens in this beat");
        let split = press("Split", Key::S, "A beat for each thing that happens in this one", is_single);
        let only = (beats == 1).then_some("This is the only beat");
        let drop = press("Drop", Key::Delete, "It still happens, but is not shown", only);
        let first = (beat == 0).then_some("This is the first beat");
        let start = press("Start here", Key::B, "Drops the beats before this one", first);
        let last = (beat + 1 == beats).then_some("This is the last beat");
        let end = press("End here", Key::E, "Drops the beats after this one", last);

        if pause {
            self.change_beats(|part, _, beat| part.add_pause(beat).map(|()| beat + 1));
            self.wants_caption = true;
        } else if merge {
            self.change_beats(|part, played, beat| {
                part.merge(played, beat);
                Ok(beat)
            });
        } else if split {
            self.change_beats(|part, played, beat| part.split(played, beat).map(|()| beat));
        } else if start {
            self.change_beats(|part, _, beat| Ok(part.start_at(beat)));
        } else if drop || end {
            self.change_beats(|part, _, beat| {
                part.drop_beats(if drop { beat..beat + 1 } else { beat + 1..beats });
                Ok(beat)
            });
        }
    }
}
