//! Saves, autosaves and settings.

use super::*;
use crate::ui::auto_answers::Reaction;
use crate::ui::saves;

impl Window {
    /// What is read and written off the frame thread takes its own time.
    pub(super) fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        let started = std::time::Instant::now();
        while !done(self) {
            assert!(started.elapsed().as_secs() < 90, "it never came to pass");
            std::thread::yield_now();
            self.harness.step();
        }
        self
    }
}

#[test]
fn each_move_and_phase_is_autosaved_over_the_last_with_no_help_from_closing() {
    let mut window = Window::on(horse_and_foot());
    assert!(window.folder().list().is_empty(), "nothing has been done yet");
    for order in 0..5 {
        (if order == 0 { window.drag((50.0, 61.0), (50.0, 56.0)) } else { window.key(Key::Enter) })
            .until(|window| !window.battle().is_busy());
        let [(path, _)] = &window.folder().list()[..] else { panic!("one battle has one autosave") };
        let Ok(Go::Saved { save, .. }) = saves::load(path) else { panic!("it is a save") };
        let stage = |game: &Game| game.events().len();
        assert_eq!(stage(&save.game), stage(&window.session().game));
    }
}

#[test]
fn continue_takes_up_a_battle_where_it_was_closed_or_left() {
    assert!(!Window::open().shows("Continue"));
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0));
    let mut window = window.reopened();
    assert_near(window.press("Continue").unit(0).pose.at(), (50.0, 55.0));
    assert_eq!(window.session().players, HOTSEAT);
    assert!(window.key(Key::Enter).leave().press("Continue").shows("Now: Blue moves"));
    assert_eq!(window.folder().list().len(), 1);
}

#[test]
fn the_list_says_what_each_save_is_and_why_a_bad_one_does_not_open() {
    let mut window = Window::on(horse_and_foot());
    window.press("Save").leave().press("Load a battle");
    window.until(|window| window.shows("Turn 1 of 20, Red moves · hotseat")).press("Open");
    assert!(window.shows("Now: Red moves"));
    let cut_short = "(\nsave_format: 1,\nchecksum: 5,\nbattle: (";
    std::fs::write(window.folder().saves().join("battle-turn-1.ron"), cut_short).unwrap();
    assert!(!window.leave().shows("Continue"));
    assert!(window.press("Load a battle").press("Open").shows("battle-turn-1.ron:4:"));
}

#[test]
fn deleting_a_save_takes_two_clicks() {
    let mut window = Window::on(horse_and_foot());
    window.press("Save").leave().press("Load a battle").until(|window| window.shows("Delete"));
    assert_eq!(window.press("Delete").folder().list().len(), 1);
    assert!(window.press("For good?").folder().list().is_empty() && window.shows("Nothing has been saved"));
}

#[test]
fn a_battle_that_cannot_be_kept_is_not_left_without_a_warning() {
    let mut window = Window::on(horse_and_foot());
    std::fs::write(window.saves.path().join("autosaves"), "in the way").unwrap();
    window.drag((50.0, 61.0), (50.0, 56.0)).leave();
    assert!(window.session().notice.as_ref().is_some_and(|notice| notice.0.contains("cannot be written")));
    assert!(window.press("Leave anyway").shows("New battle"));
}

#[test]
fn settings_are_remembered_and_a_standing_answer_is_given() {
    let mut window = Window::open();
    window.press("Settings");
    window.press("Size of lettering: 125%").press("Animation speed: 4×");
    window.press("Color-blind palette: On").press("Counter-charge: Always");
    let chosen = window.settings().clone();
    let mut window = window.reopened();
    assert_eq!(*window.settings(), chosen);
    assert_eq!((chosen.scale, chosen.speed, chosen.color_blind), (125, 4.0, true));

    let game = Game::with_dice(horse_and_foot().scenario(), vec![6, 1], 1);
    window.go(Go::battle(game, HOTSEAT));
    window.press("Move first").drag((50.0, 61.0), (50.0, 44.0));
    assert_eq!(window.times(Rule::CounterCharge), 1);
}

/// Never change this text: it stands for the settings that players already have.
#[test]
fn format_1_settings_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let text = "(format: 1, scale: 150, speed: 2.0, color_blind: true, real_dice: true, hints: false, \
        answers: {PassThrough: true, Parry: false}, leave_it_to_the_men: true)";
    std::fs::write(folder.path().join("settings.ron"), text).unwrap();
    let read = Settings::read(&folder.path().join("settings.ron")).unwrap();
    assert_eq!((read.scale, read.speed), (150, 2.0));
    assert_eq!(
        [read.color_blind, read.real_dice, read.hints, read.leave_it_to_the_men],
        [true, true, false, true]
    );
    assert_eq!(read.answers, [(Reaction::PassThrough, true), (Reaction::Parry, false)].into());
}

#[test]
fn settings_that_cannot_be_read_are_named_and_set_aside() {
    for (text, cause) in
        [("(scale: big)", "settings.ron:1:"), ("(speed: NaN)", "`speed`"), ("(format: 2)", "newer")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        std::fs::write(&path, text).unwrap();
        assert!(Settings::read(&path).is_err_and(|error| error.to_string().contains(cause)), "{text}");
        let mut window = Window::in_folder(folder, Go::Title);
        window.press("Settings").press("Tips: Off");
        assert!(!Settings::read(&path).unwrap().hints);
        assert_eq!(std::fs::read_to_string(path.with_extension("old.ron")).unwrap(), text);
    }
}

/// Red has moved, and the battle has been left.
fn left_after_two_autosaves() -> Window {
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0)).until(|window| !window.battle().is_busy());
    window.key(Key::Enter).leave();
    window
}

#[test]
fn an_empty_cut_off_or_edited_autosave_is_named_and_the_one_before_is_offered() {
    type Spoil = fn(&str) -> String;
    let spoil: [(Spoil, &str); 3] = [
        (|_| String::new(), "is empty"),
        (|text| text[..text.len() / 2].to_owned(), "cut short"),
        (|text| text.replacen("turns: 20", "turns: 21", 1), "changed or damaged"),
    ];
    for (spoil, words) in spoil {
        let window = left_after_two_autosaves();
        let path = window.folder().list().remove(0).0;
        std::fs::write(&path, spoil(&std::fs::read_to_string(&path).unwrap())).unwrap();
        let mut window = window.reopened();
        assert!(window.shows("The last save is damaged"));
        assert!(window.press("Load a battle").press("Open").shows(words));
        assert_near(window.press("Open the previous autosave, from turn 1").unit(0).pose.at(), (50.0, 55.0));
    }
}

#[test]
fn two_windows_that_continue_one_battle_each_keep_their_own() {
    let mut first = left_after_two_autosaves();
    let mut second = Window::open();
    *second.harness.state_mut() = app(first.folder(), Go::Title);
    second.settle();
    for (window, x) in [(first.press("Continue"), 53.0), (second.press("Continue"), 47.0)] {
        window.drag((50.0, 44.0), (x, 44.0)).leave();
    }
    let went_right = |(path, _): &(std::path::PathBuf, _)| {
        let Ok(Go::Saved { save, .. }) = saves::load(path) else { panic!("it is a save") };
        save.game.table()[UnitId(1)].body.center.x > 50.0
    };
    let mut kept: Vec<_> = first.folder().list().iter().map(went_right).collect();
    kept.sort();
    assert_eq!(kept, [false, true]);
}

#[test]
fn if_the_engine_fails_the_battle_before_the_last_order_is_kept_and_the_player_is_told_where() {
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0)).key(Key::Enter);
    let battle = window.get_mut::<BattleScreen>();
    battle.session.game.sabotage();
    battle.session.playback.unsettle();
    window.harness.run_steps(4);
    let path = window.folder().saves().join("battle-turn-1.ron");
    assert!(window.shows("Something has gone wrong") && window.shows(&path.display().to_string()));
    assert!(std::fs::read_to_string(path.with_extension("txt")).unwrap().contains("EndMove"));
    assert!(window.press("Go on").press("Continue").shows("Now: Red moves"));
    assert_near(window.unit(0).pose.at(), (50.0, 55.0));
}

#[test]
fn settings_that_are_read_only_are_left_alone_and_the_player_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.ron");
    std::fs::write(&path, "(hints: true)").unwrap();
    make_read_only(&path);
    let mut window = Window::in_folder(folder, Go::Title);
    window.press("Settings").press("Tips: Off");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "(hints: true)");
    assert!(window.get::<Client>().error.as_ref().is_some_and(|words| words.contains("it is read-only")));
}

pub(super) fn make_read_only(path: &std::path::Path) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_move_is_undone_after_the_battle_has_been_closed_and_continued() {
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0));
    assert_near(window.reopened().press("Continue").press("Undo").unit(0).pose.at(), (50.0, 60.0));
}

#[test]
fn loading_a_save_from_before_a_roll_is_marked_in_the_log_and_continuing_is_not() {
    let mut window = Window::rolling(horse_and_foot(), &[6, 1, 6, 1]);
    window.press("Save").key(Key::Enter).key(Key::Enter);
    let mut window = window.reopened();
    assert!(window.press("Continue").session().game.rewinds().is_empty());
    window.leave();
    let earlier = saves::load(&window.folder().saves().join("battle-turn-1.ron")).unwrap();
    window.go(earlier);
    assert!(window.shows("From turn 2, past 2 dice already seen"));
    window.drag((50.0, 61.0), (50.0, 56.0));
    assert_eq!(window.reopened().press("Continue").session().game.rewinds().len(), 1);
}

#[test]
fn any_title_makes_a_plain_file_name() {
    for (title, stem) in [
        ("../Red's  Ford?", "reds-ford"),
        ("CON", "battle-con"),
        ("lpt1", "battle-lpt1"),
        ("", "battle"),
        ("1066", "1066"),
        ("戦い", "戦い"),
    ] {
        assert_eq!(saves::stem(title), stem);
    }
}
