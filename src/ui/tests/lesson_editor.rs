//! Making a lesson of a battle, in the window.

use super::*;
use crate::lesson::Lesson;
use crate::lesson::draft::tests::duel;
use crate::scenario::source::Source;
use crate::ui::lesson::editor::LessonEditor;
use crate::ui::platform::file_dialog;
use crate::ui::saves;

impl Window {
    fn making_a_lesson() -> Self {
        let mut window = Self::playing(duel(), HOTSEAT);
        window.press("Menu").press("Make a lesson");
        window
    }

    fn captions(&self) -> Vec<String> {
        let part = self.get::<LessonEditor>().screen.viewer.part();
        part.beats.iter().map(|beat| beat.caption.clone()).collect()
    }

    fn choose_beat(&mut self, words: &str) -> &mut Self {
        let (at, caption) = (1..).zip(self.captions()).find(|beat| beat.1.contains(words)).unwrap();
        self.press(&format!("Beat {at}: {caption}"))
    }

    /// Types over the selected beat's caption and those after it.
    fn caption(&mut self, captions: &[&str]) -> &mut Self {
        for caption in captions {
            self.key(Key::Enter).harness.event(Event::Text((*caption).to_owned()));
            self.settle();
        }
        self.key(Key::Escape)
    }

    fn own_lessons(&self) -> Vec<Lesson> {
        let all = saves::read_all(self.folder().lessons(), |source| Lesson::load(source, &[]));
        all.into_iter().map(|file| file.1.unwrap()).collect()
    }
}

#[test]
fn a_battle_is_captioned_saved_listed_and_edited_again() {
    let mut window = Window::making_a_lesson();
    window.caption(&["Two men meet.", "Red wins, {red} to {blue}."]).press("Save");
    assert_eq!(window.captions()[..2], ["Two men meet.", "Red wins, 6 to 2."]);
    assert_eq!(window.press("Back to the battle").session().game.events(), duel().events());
    window.press("Leave").press("Lessons").press("Two Men: Watch");
    assert!(window.shows("Two men meet.") && window.press("Next").shows("Red wins, 6 to 2."));
    window.press("Lessons").press("Two Men: Edit").caption(&["They meet."]).press("Lessons").press("Save it");
    let [lesson] = &window.own_lessons()[..] else { panic!("it is saved over the same file") };
    assert_eq!(lesson.parts[0].beats[0].caption, "They meet.");
    assert!(window.press("Delete").press("For good?").own_lessons().is_empty());
}

#[test]
fn a_die_is_set_with_two_clicks_and_undone() {
    let mut window = Window::making_a_lesson();
    window.choose_beat("Needs 8, rolls 3").caption(&["Hugh replies."]);
    let before = window.captions();
    window.choose_beat("Needs 10, rolls 7").press("Die 1").press("Make it 6");
    assert!(window.shows("Hugh is killed") && window.shows("1 caption is kept as a spare."));
    assert!(
        window.press("Spare caption 1: Use for this beat").captions().contains(&"Hugh replies.".to_owned())
    );
    assert_eq!(window.press("Undo").press("Undo").captions(), before);
}

#[test]
fn a_what_if_part_gives_the_initiative_to_the_other_side_and_is_previewed() {
    let mut window = Window::making_a_lesson();
    window
        .choose_beat("Red wins the initiative, 6 to 2")
        .press("Add a what-if part")
        .press("Give Blue the initiative");
    assert!(window.captions()[0].contains("Blue wins the initiative, 6 to 2"));
    assert!(window.press("Preview").shows("Turn 1: Hugh against Ned.") && window.shows("As played"));
    window.press("Back to the editor").press("Tab: The lesson").press("Remove this part");
    assert!(window.captions()[1].contains("Red wins the initiative, 6 to 2"));
}

#[test]
fn the_timeline_marks_the_stretch() {
    let mut window = Window::playing(duel(), HOTSEAT);
    window.press("Timeline");
    let step_back_before = |window: &mut Window, words: &str| {
        while window.shows(words) {
            window.key(Key::ArrowLeft);
        }
    };
    step_back_before(&mut window, "Turn 2");
    window.press("To here");
    step_back_before(&mut window, "strikes first");
    let captions = window.press("From here").press("Make a lesson").captions();
    assert!(captions[1].contains("Ned strikes first"), "{captions:?}");
    assert!(captions.last().unwrap().contains("Needs 8, rolls 4"), "{captions:?}");
}

#[test]
fn a_gif_and_a_page_are_exported_from_the_editor() {
    let mut window = Window::making_a_lesson();
    window.choose_beat("Red wins the initiative, 6 to 2").press("End here");
    for (button, name, start) in
        [("Export a GIF…", "a.gif", "GIF89a"), ("Export a page…", "a.html", "<!doctype")]
    {
        let path = window.saves.path().join(name);
        file_dialog::ANSWER.set(Some(path.clone()));
        window.press(button).until(|window| window.shows(name));
        assert!(std::fs::read(path).unwrap().starts_with(start.as_bytes()));
    }
}

#[test]
fn unsaved_captions_outlast_a_killed_program_and_a_closed_window() {
    let mut window = Window::making_a_lesson();
    window.caption(&["Two men meet."]);
    let Window { harness, saves } = window;
    drop(harness);
    let mut window = Window::in_folder(saves, Go::Title);
    assert!(window.shows("Lesson editor") && window.press("Recover").captions()[0] == "Two men meet.");
    let window = window.reopened();
    assert!(!window.shows("Unsaved work"));
    assert_eq!(window.own_lessons()[0].parts[0].beats[0].caption, "Two men meet.");
}

#[test]
fn a_play_test_makes_a_lesson_and_leads_back_to_its_table() {
    let mut window = Window::at(Go::edit(duel().table().scenario.file.clone()));
    window.go(Go::PlayTest(Box::new(duel()), HOTSEAT)).press("Menu").press("Make a lesson");
    window.press("Back to the battle").press("Back to the editor");
    assert!(window.screen() == Screen::Editor && window.shows("Two Men"));
}

#[test]
fn new_orders_are_given_at_the_table_and_used_or_not() {
    let mut window = Window::at(Go::edit(duel().table().scenario.file.clone()));
    window.go(Go::PlayTest(Box::new(duel()), HOTSEAT)).press("Menu").press("Make a lesson");
    let before = window.choose_beat("Red wins the initiative, 6 to 2").caption(&["Red wins."]).captions();
    window.press("Give new orders from here").drag((8.0, 7.0), (8.0, 4.0)).press("New orders: Cancel");
    assert_eq!(window.captions(), before);
    window.press("Give new orders from here").drag((8.0, 7.0), (8.0, 4.0)).press("Use this play");
    assert_eq!(window.captions()[1..3], ["Red wins.", "Hugh moves 3″."]);
    window.press("Back to the battle").press("Discard the changes").press("Back to the editor");
    assert_eq!(window.screen(), Screen::Editor);
}

#[test]
fn a_solo_battle_with_secrets_makes_no_lesson_from_its_menu_or_its_timeline() {
    let mut window = Window::playing(Game::new(stock("night-raid"), 1), PlayerKind::SOLO);
    assert_eq!(window.press("Menu").press("Make a lesson").key(Key::L).screen(), Screen::Battle);
    window.press("Back to the battle").press("Timeline");
    assert_eq!(window.press("Make a lesson").key(Key::L).screen(), Screen::Battle);
}

#[test]
fn a_copy_of_a_stock_lesson_is_edited_and_a_broken_file_says_why() {
    let mut window = Window::at(super::lessons::lesson("clearing"));
    window.press("Edit a copy").caption(&["Mine."]).press("Save").press("Lessons");
    let broken = window.folder().lessons().join("broken.ron");
    std::fs::write(&broken, "Lesson(name: \"x\",\nprats: [])").unwrap();
    assert!(window.go(Go::Lessons).press("broken.ron: Watch").shows("broken.ron:2"));
    let copy = Source::read(&window.folder().lessons().join("the-clearing.ron")).unwrap();
    assert_eq!(Lesson::load(&copy, &[]).unwrap().parts.len(), 2);
}

#[test]
fn the_editor_does_not_fail_whatever_is_clicked_or_typed() {
    use rand::SeedableRng;
    crate::battle::tests::each_seed(2, |seed| {
        let mut window = Window::making_a_lesson();
        let mut dice = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..100 {
            if window.screen() != Screen::LessonEditor {
                window = Window::making_a_lesson();
            }
            window.fidget(&mut dice);
            window.has_not_failed();
        }
    });
}
