//! Files from anywhere, the screen reader, and ending the program.

use egui_kittest::kittest::NodeT;

use super::*;
use crate::ui::platform::file_dialog;
use crate::ui::saves;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    fn drop_file(&mut self, path: &Path) -> &mut Self {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle()
    }

    fn type_path(&mut self, path: &str) -> &mut Self {
        self.harness.get_by_role_and_label(egui::accesskit::Role::TextInput, "Path").focus();
        self.settle().harness.event(Event::Text(path.to_owned()));
        self.settle().key(Key::Enter)
    }

    fn battle_name(&self) -> &str {
        &self.session().shown().scenario.file.name
    }
}

fn clearing() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/clearing.ron")
}

#[test]
fn a_file_is_opened_by_the_dialog_or_where_there_is_none_by_its_path() {
    let mut window = Window::at(Go::Load);
    window.press("Browse…").until(|window| window.shows("If no dialog appeared"));
    assert!(window.type_path("no-such.ron").shows("cannot be read"));
    window.go(Go::Load).type_path(&format!("\"{}\"", clearing().display()));
    assert_eq!(window.battle_name(), "The Clearing");
    file_dialog::ANSWER.set(Some(clearing()));
    window.go(Go::Load).press("Browse…").until(|window| window.screen() == Screen::Battle);
    assert_eq!(window.battle_name(), "The Clearing");
}

#[test]
fn a_dropped_file_opens_and_the_battle_that_it_replaces_is_kept() {
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0));
    assert!(window.drop_file(Path::new("no-such.ron")).shows("cannot be read"));
    assert_near(window.unit(0).pose.at(), (50.0, 55.0));
    assert_eq!(window.drop_file(&clearing()).battle_name(), "The Clearing");
    let kept = window.folder().list().into_iter().find(|file| !file.0.to_string_lossy().contains("clearing"));
    assert_near(window.drop_file(&kept.unwrap().0).unit(0).pose.at(), (50.0, 55.0));
}

#[test]
fn the_editor_opens_a_dropped_file_only_in_its_open_dialog_and_exports_a_copy() {
    let mut window = Window::at(Go::Editor(None));
    assert!(window.drop_file(&clearing()).shows("Choose Open first"));
    window.press("Open").drop_file(&clearing());
    let copy = window.saves.path().join("elsewhere/copy.ron");
    file_dialog::ANSWER.set(Some(copy.clone()));
    window.press("Export…").until(|window| window.shows("Exported as"));
    let Ok(Go::Battle(game, _)) = saves::load(&copy) else { panic!("it is a scenario") };
    assert_eq!(game.table().scenario.file.name, "The Clearing");
}

#[test]
fn a_battle_is_exported_to_the_place_chosen() {
    let mut window = Window::on(horse_and_foot());
    let copy = window.saves.path().join("for-a-friend.ron");
    file_dialog::ANSWER.set(Some(copy.clone()));
    window.drag((50.0, 61.0), (50.0, 56.0)).press("Menu").press("Export…");
    window.until(|window| window.shows("Exported as"));
    assert_near(Window::at(saves::load(&copy).unwrap()).unit(0).pose.at(), (50.0, 55.0));
}

#[test]
fn a_lesson_and_a_finished_battle_are_exported_as_pages() {
    let source = crate::lesson::stock::find("clearing").unwrap();
    let lesson = Go::Lesson(Box::new(crate::lesson::Lesson::load(&source, &[]).unwrap()));
    for go in [lesson, Go::battle(crate::ai::tests::thrown_away(), PlayerKind::SOLO)] {
        let mut window = Window::at(go);
        let page = window.saves.path().join("blog.html");
        file_dialog::ANSWER.set(Some(page.clone()));
        window.press("Export a page…").until(|window| window.shows("Exported as"));
        assert!(std::fs::read_to_string(page).unwrap().starts_with(crate::picture::PAGE_HEADING));
    }
}

#[test]
fn a_setting_that_another_window_has_changed_is_not_undone_by_this_one() {
    let mut window = Window::open();
    let (path, mut other) = (window.folder().settings(), Settings::default());
    other.color_blind = true;
    other.write(&path).unwrap();
    window.key(Key::F8);
    let stored = Settings::read(&path).unwrap();
    assert!(stored.color_blind && stored.muted);
}

#[test]
fn unsaved_work_is_kept_when_the_program_ends_with_no_further_frame() {
    let mut window = Window::at(Go::Editor(None));
    let (folder, editor) = (window.folder(), window.get_mut::<crate::ui::screens::editor::Editor>());
    (editor.file.value.name, editor.keeps_work_when_dropped) = ("Mine".to_owned(), true);
    drop(window.harness);
    assert!(folder.scenarios().join("mine-unsaved.ron").exists());
}

#[test]
fn a_screen_reader_is_told_the_units_and_each_buttons_key_and_can_press_it() {
    let mut window = Window::on(horse_and_foot());
    let table = window.harness.get_by_label("The battlefield").accesskit_node().description().unwrap();
    assert!(table.contains("Red Heavy Horse: 6 figures, 50 across and 61 down."), "{table}");
    let timeline = window.harness.get_by_label("Timeline");
    assert_eq!(timeline.accesskit_node().data().keyboard_shortcut(), Some("F2"));
    timeline.click_accesskit();
    let step = window.settle().harness.get_by_label("Step ›").accesskit_node().description();
    assert_eq!(step.as_deref(), Some("This is the present"));
}

#[test]
fn shortcuts_say_cmd_on_a_mac() {
    let mut window = Window::open();
    for (system, key) in
        [(egui::os::OperatingSystem::Mac, "Cmd"), (egui::os::OperatingSystem::Windows, "Ctrl")]
    {
        window.harness.ctx.set_os(system);
        let quit = window.settle().harness.get_by_label("Quit");
        assert_eq!(quit.accesskit_node().data().keyboard_shortcut(), Some(&*format!("{key}+Q")));
        assert!(window.key(Key::F3).shows(&format!("{key}+Z")));
        window.key(Key::Escape);
    }
}
