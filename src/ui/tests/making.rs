//! Quick battles, setting up, the army builder and the table editor.

use bevy_egui::egui::accesskit::Role;

use super::*;
use crate::rules::TerrainKind;
use crate::scenario::ShapeFile;
use crate::scenario::source::Source;
use crate::setup::{Goal, Recipe, lists};
use crate::ui::screens::builder::Builder;
use crate::ui::screens::editor::Editor;
use crate::ui::screens::setting_up::{Deployment, SettingUp};

impl Window {
    fn editor(&self) -> &Editor {
        self.get()
    }

    pub(super) fn file(&self) -> &ScenarioFile {
        &self.editor().file.value
    }

    fn command(&mut self, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle()
    }

    /// In place of what is in the field.
    fn type_in(&mut self, label: &str, words: &str) -> &mut Self {
        self.harness.get_by_role_and_label(Role::TextInput, label).click();
        self.settle();
        self.command(Key::A);
        self.harness.event(Event::Text(words.to_owned()));
        self.key(Key::Enter)
    }

    fn pick(&mut self, label: &str, choice: &str) -> &mut Self {
        self.harness.get_by_role_and_label(Role::ComboBox, label).click();
        self.settle().press(choice)
    }

    fn only_scenario(&self) -> Scenario {
        let mut own = self.folder().own_scenarios();
        assert_eq!(own.len(), 1);
        own.remove(0).1.unwrap()
    }
}

#[test]
fn an_army_is_built_and_put_on_a_new_table_which_is_saved_and_played() {
    let mut window = Window::open();
    window.press("Army builder").type_in("Army's name", "The Bold");
    window.press("Add Heavy Foot").press("Figures: +");
    window.press("Kind: Leaders").press("Add Hero").press("Magic sword (10)");
    assert!(window.shows("64 of 300 points"));
    assert!(window.press("Add Anti-hero").shows("mixes Law (Hero) and Chaos (Anti-hero)"));
    window.press("Remove").press("Save").press("Back").press("Table editor");
    assert!(window.shows("Red has no troops"));

    window.type_in("Name", "The Copse").press("Tab: Terrain");
    window.press("Draw: Woods").drag((10.0, 18.0), (22.0, 26.0));
    window.press("Tab: Armies").pick("Replace with", "The Bold");
    window.press("Blue: 0 points").press("Kind: Shot").press("Add Archers");
    window.drag((36.0, 4.0), (16.0, 22.0));
    assert!(window.shows("cannot stand in the woods"));
    assert!(window.press("Formation: Loose").shows("Ready to play"));
    window.press("Tab: Flags").press("Add an objective").drag((36.0, 22.0), (50.0, 20.0)).press("Save");

    let saved = window.only_scenario();
    assert_eq!(
        saved.file.terrain[0].shape,
        ShapeFile::Oval { at: (16.0, 22.0), size: (12.0, 8.0), angle: 0.0 }
    );
    assert_eq!((saved.points(Side::Red), saved.objectives[0].1), (64.0, Vector::new(50.0, 20.0)));
    window.press("Back").press("New battle").press("Your own").press("The Copse: Play");
    assert_eq!([0, 1, 2].map(|id| window.unit(id).strength()), [17, 1, 10]);
    assert_near(window.unit(2).body.center, (16.0, 22.0));
}

#[test]
fn every_stock_battle_is_the_same_after_each_tab_of_the_editor_has_been_looked_at_and_it_is_saved() {
    let mut window = Window::open();
    for name in crate::scenario::stock::names() {
        let original = stock(name);
        window.go(Go::edit(original.file.clone()));
        for tab in ["Terrain", "Armies", "Flags", "Story", "Siege", "Test"] {
            window.press(&format!("Tab: {tab}"));
        }
        let units = original.units.iter().take(3).map(|unit| unit.body().center);
        let places = units.chain(original.ground.features.iter().take(2).map(|it| it.region.middle()));
        places
            .filter(|at| at.cmpgt(Vector::ONE).all() && at.cmplt(original.ground.size - 4.0).all())
            .for_each(|at| _ = window.click(at.into()));
        let path = window.press("Save").editor().file.path.clone().unwrap();
        assert!(Scenario::load(&Source::read(&path).unwrap()).unwrap() == *original, "{name}");
    }
}

#[test]
fn a_hamlet_is_set_up_with_typed_troops_a_house_a_goal_and_a_relief() {
    let mut window = Window::at(Go::Editor(None));
    window
        .press("Men to a figure: 1:5")
        .press("Tab: Terrain")
        .press("Draw: Building")
        .drag((30.0, 20.0), (38.0, 26.0));
    window.press("Tab: Flags").press("Add an objective").press("Tab: Armies");
    window.type_in("Type troops", "30 villagers").type_in("Type troops", "Aldric, fighter 4");
    window.press("Blue: 0 points").type_in("Type troops", "100 orcs");
    window.press("Tab: Story").pick("Add a condition", "Hold a place");
    window.press("Add reinforcements").type_in("Type troops", "40 goblins");
    let saved = window.press("Save").only_scenario();
    let units: Vec<_> =
        saved.starting_units().map(|it| (it.troop.name.as_str(), it.figures, it.arrives)).collect();
    assert_eq!(
        units,
        [("peasants", 6, None), ("fighter-4", 1, None), ("orcs", 20, None), ("goblins", 8, Some(0))]
    );
    assert_eq!((saved.goals[Side::Blue].len(), saved.ground.of_kind(TerrainKind::Building).count()), (1, 1));
    assert!(window.press("Play-test").shows("0 of 3"));
}

#[test]
fn terrain_is_drawn_and_reshaped_and_each_drag_is_undone_whole() {
    let mut window = Window::at(Go::Editor(None));
    window.press("Tab: Terrain").press("Draw: River").hold((30.0, 0.5), (30.0, 10.0)).release((30.0, 43.5));
    let points = |window: &Window| window.file().terrain[0].shape.clone().points_mut().to_vec();
    assert_eq!(points(&window), [(30.0, -2.0), (30.0, 46.0)]);
    window.hold((30.0, 22.0), (34.0, 22.0)).release((38.0, 20.0));
    assert_eq!(points(&window), [(30.0, -2.0), (38.0, 20.0), (30.0, 46.0)]);
    assert_eq!(points(window.command(Key::Z)).len(), 2);
    assert!(window.command(Key::Z).file().terrain.is_empty());
    assert_eq!(points(window.command(Key::Y).command(Key::Y)).len(), 3);
}

#[test]
fn a_dialog_takes_no_keys_while_the_rules_or_the_list_of_keys_are_open_over_it() {
    let mut window = Window::at(Go::edit(stock("first-battle").file.clone()));
    window.press("Turns: +").press("Back");
    for overlay in [Key::F1, Key::F3] {
        assert!(window.keys(&[overlay, Key::D, Key::Escape]).shows("changes that are not saved"));
    }
    assert_eq!(window.key(Key::Escape).file().turns, stock("first-battle").file.turns + 1);
    assert!(!window.shows("changes that are not saved"));
}

#[test]
fn changes_are_asked_about_and_are_kept_if_the_window_is_closed() {
    let mut window = Window::at(Go::edit(stock("first-battle").file.clone()));
    assert!(window.press("Turns: +").press("Back").shows("changes that are not saved"));
    window.press("Stay").press("Play-test").press("Menu").press("Back to the editor");
    let turns = window.file().turns;
    assert_eq!(turns, stock("first-battle").file.turns + 1);
    assert_eq!(window.reopened().only_scenario().file.turns, turns);
}

impl Window {
    /// Ended with no chance to keep anything, and started again.
    fn killed(self) -> Self {
        drop(self.harness);
        Self::in_folder(self.saves, Go::Title)
    }
}

#[test]
fn work_in_the_editor_is_recovered_after_a_kill_and_saved_to_its_own_file() {
    let mut window = Window::at(Go::edit(stock("first-battle").file.clone()));
    let turns =
        window.press("Turns: +").press("Save").press("Turns: +").press("Turns: +").press("Undo").file().turns;
    assert_eq!(turns, stock("first-battle").file.turns + 2);
    let mut other = Window::open();
    *other.harness.state_mut() = app(window.folder(), Go::Title);
    other.settle();
    assert!(!other.shows("Unsaved work"), "it is still open in the first window");

    let mut window = window.killed();
    assert_eq!(window.press("Recover").file().turns, turns);
    // A second kill, before anything more is done, loses nothing either.
    let mut window = window.killed();
    assert_eq!(window.press("Recover").press("Save").only_scenario().file.turns, turns);
    assert!(!window.killed().shows("Unsaved work"));
}

#[test]
fn an_army_is_recovered_after_a_kill_until_it_is_discarded() {
    let changed = || {
        let mut window = Window::at(Go::Builder);
        let builder = window.get_mut::<Builder>();
        builder.army.value.troops.name = "The Lost Legion".to_owned();
        window.settle();
        window.killed()
    };
    let mut window = changed();
    assert!(window.shows("The Lost Legion") && window.press("Recover").shows("The Lost Legion (not saved)"));
    assert!(!window.press("Back").press("Discard the changes").shows("Unsaved work"));
    assert!(!window.killed().shows("Unsaved work"));

    let mut window = changed();
    window.press("Discard").press("For good?");
    assert!(!window.killed().shows("Unsaved work"));
}

#[test]
fn a_read_only_scenario_is_left_alone_and_the_changes_are_saved_beside_it() {
    let mut window = Window::open();
    let (path, text) =
        (window.folder().scenarios().join("mine.ron"), include_str!("../../../scenarios/even-field.ron"));
    crate::record::replace_file(&path, text.as_bytes()).unwrap();
    super::keeping::make_read_only(&path);
    window.go(Go::EditFile(path.clone()));
    assert!(window.press("Turns: +").press("Save").shows("mine.ron is read-only, so this is saved as"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    assert_eq!(window.folder().own_scenarios().len(), 2);
}

#[test]
fn a_file_written_by_hand_is_mended_in_the_editor_and_its_comments_are_kept_beside_it() {
    let mut window = Window::open();
    let path = window.folder().scenarios().join("mine.ron");
    let text = include_str!("../../../scenarios/even-field.ron").replace("turns: 12", "turns: 0");
    crate::record::replace_file(&path, text.as_bytes()).unwrap();
    assert!(window.press("New battle").press("Your own").shows("turns must be from 1"));
    window.press("Open it in the editor").press("Turns: +").press("Save");
    assert_eq!(window.only_scenario().file.turns, 1);
    assert_eq!(std::fs::read_to_string(path.with_extension("ron.1.bak")).unwrap(), text);
}

#[test]
fn the_balance_check_finds_a_lopsided_battle() {
    let field = armies(&[("armored-foot", (30, 10), (50.0, 55.0))], &[("peasants", (4, 4), (50.0, 50.0))]);
    let mut window = Window::at(Go::edit(ScenarioFile { turns: 5, ..field.objective((50.0, 55.0)).0 }));
    window.press("Tab: Test").press("Check the balance").until(|window| window.shows("Of 40 games"));
    assert!(window.shows("Red is much the stronger"));
}

#[test]
fn a_position_opens_in_the_editor_as_it_stands() {
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0)).press("Menu").press("Edit this position");
    assert_eq!(window.file().red.units[0].at, Some((50.0, 56.0)));
}

#[test]
fn a_quick_battle_is_two_clicks_away() {
    let mut window = Window::open();
    window.press("Quick battle").pick("Period", "The Crusades").pick("Red's army", "The Saracens");
    window.pick("Objective", "Hold the hill").press("Play");
    let scenario = &window.session().shown().scenario;
    assert_eq!(Side::BOTH.map(|side| scenario.army_name(side)), ["The Saracens", "The Franks"]);
    assert!(scenario.ground.is(TerrainKind::Hill, scenario.objectives[0].1));
}

fn setting_up(
    lay_cards: bool,
    how: Deployment,
    players: [PlayerKind; 2],
    wanted: impl Fn(&crate::setup::Quick) -> bool,
) -> Window {
    let recipe = |seed| Recipe {
        points: 100.0,
        goal: Some(Goal::Pitched),
        period: lists::period("dark-ages").ok(),
        ..Recipe::new(Scale::Mass, seed)
    };
    let quick = (1..).map(|seed| recipe(seed).prepare().unwrap()).find(wanted).unwrap();
    Window::at(Go::SetUp(Box::new(SettingUp::of(quick, lay_cards, how, players))))
}

#[test]
fn a_player_lays_his_cards_and_the_other_picks_an_edge() {
    let opens_with_woods =
        |quick: &crate::setup::Quick| quick.draw.in_hand() == Some((Side::Red, Some(TerrainKind::Woods)));
    let mut window = setting_up(true, Deployment::ForUs, HOTSEAT, opens_with_woods);
    assert!(window.shows("Red lays the woods"));
    window.click((30.0, 40.0));
    (1..8).for_each(|_| _ = window.key(Key::Enter));
    assert!(window.shows("Blue picks an edge"));
    let scenario = window.press("The near edge").session().shown().scenario.clone();
    // The middle of the second cell of the near row, on a table 72 by 44.
    assert!(scenario.ground.is(TerrainKind::Woods, Vector::new(27.0, 33.0)));
    assert!(scenario.army(Side::Blue).all(|unit| unit.pose.at().y >= 36.0));
}

#[test]
fn in_secret_each_sets_up_behind_a_screen_and_cannot_leave_his_zone() {
    for (how, sees_him) in [(Deployment::Secretly, false), (Deployment::InTurn, true)] {
        let is_bare = |quick: &crate::setup::Quick| {
            quick.draw.chooser() == Side::Blue
                && quick.clone().dealt().terrain.iter().all(|feature| feature.kind == "hill")
        };
        let mut window = setting_up(false, how, HOTSEAT, is_bare);
        for side in ["Blue", "Red"] {
            assert_eq!(window.shows("eyes only"), !sees_him);
            assert!(window.key(Key::Space).shows(&format!("{side} sets up")));
            if side == "Blue" {
                window.press("Ready");
            }
        }
        let setting_up = window.get::<SettingUp>();
        let view = setting_up.shown().unwrap().1;
        assert_eq!(view.army(Side::Blue).count() > 0, sees_him);
        let first = view.army(Side::Red).next().unwrap().body.center;
        window.drag(first.into(), (71.5, 20.0)).press("Ready");
        assert_near(window.unit(0).body.corners()[1], (72.0, 36.0));
    }
}

#[test]
fn a_door_that_is_drawn_on_a_wall_makes_its_own_gap() {
    let mut window = Window::at(Go::Editor(None));
    window.press("Scale: Skirmish, 1:1").press("Tab: Terrain");
    window.press("Draw: High wall").drag((10.0, 14.0), (30.0, 14.0));
    window.press("Draw: Door").drag((22.0, 14.25), (19.0, 13.75));
    let ends: Vec<Vec<_>> =
        window.file().terrain.iter().map(|piece| piece.shape.clone().points_mut().to_vec()).collect();
    assert_eq!(
        ends,
        [[(10.0, 14.0), (19.0, 14.0)], [(22.0, 14.0), (30.0, 14.0)], [(19.0, 14.0), (22.0, 14.0)]]
    );
}

#[test]
fn a_number_is_saved_as_it_has_been_typed_so_far() {
    let mut window = Window::at(Go::Builder);
    window.press("Add Pikemen").harness.get_by_role_and_label(Role::SpinButton, "Figures").click();
    window.settle();
    window.harness.event(Event::Text("24".to_owned()));
    window.settle();
    let saved = window.command(Key::S).folder().own_armies();
    assert_eq!(saved[0].1.as_ref().unwrap().troops.units[0].figures, Some(24));
}

#[test]
fn thirty_villagers_are_lined_up_selected_by_a_box_moved_and_removed_together() {
    let mut window = Window::at(Go::Editor(None));
    window.press("Scale: Skirmish, 1:1").press("Tab: Armies").type_in("Type troops", "30 villagers");
    let stands =
        |window: &Window| -> Vec<_> { window.file().red.recruits().filter_map(|it| it.stand()).collect() };
    // Bases are 1" wide and 0.3" apart, so ten stand on a front of 13". They face the middle of the table.
    let lined_up = stands(window.press("Line them up").drag((5.0, 24.0), (18.0, 24.0)));
    assert_eq!(lined_up.iter().filter(|it| (it.0.y - 24.5).abs() < 0.1).count(), 10);
    assert!(lined_up.iter().all(|it| (24.0..28.0).contains(&it.0.y) && it.1 == 0.0), "{lined_up:?}");

    assert!(window.click((30.0, 15.0)).drag((4.0, 23.0), (20.0, 25.2)).shows("10 selected"));
    let moved = stands(window.drag((5.5, 24.5), (8.5, 18.5)));
    for (at, (was, now)) in lined_up.iter().zip(&moved).enumerate() {
        assert_near(now.0 - was.0, if at < 10 { (3.0, -6.0) } else { (0.0, 0.0) });
    }
    assert_eq!(window.press("Remove them").file().red.len(), 20);
    assert_eq!(stands(window.press("Undo")), moved);
}

#[test]
fn reinforcements_stand_apart_at_their_edge_and_slips_are_explained() {
    let mut window = Window::at(Go::Editor(None));
    window.press("Scale: Skirmish, 1:1").press("Tab: Terrain").press("Draw: Building");
    assert!(
        !window.drag((10.0, 10.0), (16.0, 15.0)).drag((16.0, 10.0), (22.0, 15.0)).shows("overlaps another")
    );
    assert!(window.drag((13.0, 13.0), (19.0, 18.0)).shows("overlaps another"));
    window.press("Tab: Story").press("Add reinforcements").type_in("Type troops", "8 knights");
    let scenario = Validator::of(window.file().clone(), Rulebook::stock(), Scale::Skirmish).scenario;
    let bodies: Vec<_> = scenario.army(Side::Red).map(|unit| unit.body()).collect();
    assert_eq!(bodies.len(), 8);
    assert!((0..8).all(|at| bodies[..at].iter().all(|other| other.is_clear_of(&bodies[at]))));
    assert!(window.type_in("Type troops", "a magic-user").shows("Give a level too"));
}
