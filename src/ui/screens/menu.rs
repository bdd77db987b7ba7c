//! The in-battle menu: the briefing, and links to the other screens.

use super::battle::Choice;
use crate::ui::lesson::from_battle;
use crate::ui::prelude::*;
use crate::ui::{files, sheets};

const NOT_KEPT: &str = "The battle cannot be kept.";

pub fn show(ui: &Ui, session: &mut Session) -> Option<Choice> {
    let dialog = widgets::dialog(ui, "menu", 800.0, |ui| {
        let scenario = session.shown().scenario.clone();
        ui.title(&scenario.file.name, 26.0);
        let named = Side::BOTH.into_iter().filter(|&side| scenario.army_name(side) != side.title());
        ui.note(list(named.map(|side| format!("{}: {}", side.title(), scenario.army_name(side))), " · "));
        ui.add_space(6.0);
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| ui.label(&scenario.file.briefing));
        ui.separator();
        let mut choice = None;
        ui.horizontal_wrapped(|ui| {
            let pages = [
                ("Rules", Key::F1, Go::Rules(None)),
                ("Keys", Key::F3, Go::Keys),
                ("Settings", Key::O, Go::Settings),
            ];
            for (label, key, go) in pages {
                if Button::new(label).key(key).width(100.0).show(ui) {
                    choice = Some(Choice::Go(go));
                }
            }
            let edit = Button::new("Edit this position")
                .key(Key::E)
                .tip("Opens a copy in the table editor. The timeline can bring up any earlier one.");
            if edit.width(170.0).show(ui) {
                choice = Some(Choice::Edit);
            }
            if from_battle::button(from_battle::why_not(session)).width(156.0).show(ui) {
                choice = Some(from_battle::record(session, None).map_or(Choice::Close, Choice::Go));
            }
            let ask = Button::new("Ask us again").key(Key::A).tip("Forget this battle's standing answers");
            if session.auto_answers.any() && ask.show(ui) {
                session.auto_answers = Default::default();
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            if Button::new("Back to the battle").primary().width(210.0).show(ui) {
                choice = Some(Choice::Close);
            }
            if Button::new("Save a copy").command(Key::S).width(180.0).show(ui) {
                session.save();
                choice = Some(Choice::Close);
            }
            if files::export_button().width(130.0).show(ui) {
                files::export(ui.ctx(), &scenario.file.name, "ron", session.contents().text());
            }
            if sheets::button().show(ui) {
                choice = Some(Choice::Go(sheets::of_battle(session)));
            }
            // After a warning that saving failed, the player may leave anyway.
            let warned = session.notice.as_ref().is_some_and(|notice| notice.0.starts_with(NOT_KEPT));
            let label = match (warned, session.is_a_play_test) {
                (true, _) => "Leave anyway",
                (false, true) => "Back to the editor",
                (false, false) => "Leave",
            };
            if Button::new(label).key(Key::Q).width(130.0).show(ui) {
                match session.keep() {
                    Err(error) if !warned => session.tell(format!("{NOT_KEPT} {error}")),
                    _ => choice = Some(Choice::Go(Go::Title)),
                }
            }
        });
        ui.note("The battle is saved as you play. Continue, on the title screen, takes it up again.");
        choice
    });
    let dismissed = dialog.should_close();
    dialog.inner.or(dismissed.then_some(Choice::Close))
}
