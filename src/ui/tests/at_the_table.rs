//! Sheets, the survivors of a battle, and a picture as the ground.

use bevy_egui::egui::accesskit::Role;

use super::*;
use crate::scenario::map::tests::quarters;
use crate::ui::platform::file_dialog;

impl Window {
    #[track_caller]
    fn print_sheets(&mut self) {
        let file = self.saves.path().join("sheets.pdf");
        file_dialog::ANSWER.set(Some(file.clone()));
        self.press("Sheets…").until(|_| file.exists());
        assert!(std::fs::read(&file).unwrap().starts_with(crate::sheets::HEADING));
    }

    fn choose_picture(&mut self, bytes: &[u8]) -> &mut Self {
        let file = self.saves.path().join("map.png");
        std::fs::write(&file, bytes).unwrap();
        file_dialog::ANSWER.set(Some(file));
        self.press("Tab: Map").press("Choose a picture…")
    }
}

fn finished() -> Window {
    Window::playing(crate::ai::tests::thrown_away(), PlayerKind::SOLO)
}

#[test]
fn the_picker_the_result_the_builder_and_the_editor_make_sheets() {
    Window::at(Go::Picker).print_sheets();
    finished().print_sheets();
    Window::at(Go::Builder).press("Add Heavy Foot").print_sheets();
    Window::at(Go::edit(stock("clearing").file.clone())).print_sheets();
}

#[test]
fn the_survivors_are_saved_among_the_players_armies() {
    let mut window = finished();
    assert!(window.press("Survivors…").press("Blue: Save as an army").shows("as blue.ron"));
    let army = window.folder().own_armies().remove(0).1.unwrap();
    assert_eq!((&*army.troops.units[0].troops, army.troops.units[0].at), ("halberdiers", None));
    assert!(window.press("Close").shows("Fight it again"));
}

#[test]
fn a_picture_is_chosen_scaled_by_two_points_moved_and_undone() {
    let mut window = Window::at(Go::edit(ScenarioFile::blank("Mapped", Vector::new(60.0, 40.0), 10)));
    window.choose_picture(&quarters(80, 40)).until(|window| window.file().map.is_some()).settle();
    window.press("Scale by two points").click((10.0, 10.0)).click((30.0, 10.0));
    assert!(window.harness.get_by_role_and_label(Role::TextInput, "Inches apart").is_focused());
    window.harness.event(Event::Text("10".to_owned()));
    window.settle().key(Key::Enter);
    let placed = |window: &Window| window.file().map.as_ref().map(|map| (map.at, map.width));
    assert_eq!(placed(&window), Some(((5.0, 7.5), 30.0)));
    assert_eq!(placed(window.drag((20.0, 15.0), (24.0, 13.0))), Some(((9.0, 5.5), 30.0)));
    assert_eq!(placed(window.press("Fit the table to it")), Some(((0.0, 0.0), 30.0)));
    assert_eq!(window.file().size(), Vector::new(30.0, 15.0));
    assert_eq!(placed(window.press("Remove the picture")), None);
    assert_eq!(placed(window.press("Undo")), Some(((0.0, 0.0), 30.0)));
}

#[test]
fn a_file_that_is_no_picture_is_refused_by_name() {
    let mut window = Window::at(Go::Editor(None));
    window
        .choose_picture(b"Scenario(name: \"no picture\")")
        .until(|window| window.shows("map.png: is not a PNG or JPEG"));
    assert_eq!(window.file().map, None);
}
