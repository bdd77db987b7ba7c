//! The screens, worked with a simulated pointer and no display.

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::client::{Client, Screen};
use super::saves::Folder;
use super::screens::battle::BattleScreen;
use crate::ai::PlayerKind;
use crate::battle::tests::{Field, NORTH, SOUTH, assert_near, stock};
use crate::battle::{BattleEvent, Order, Question, Unit};
use crate::geometry::Vector;
use crate::record::Game;
use crate::rules::{Formation, Rule};
use crate::scenario::{Side, UnitId};

struct Window {
    harness: Harness<'static, Client>,
    saves: tempfile::TempDir,
}

impl Window {
    fn open(battle: Option<(Game, [PlayerKind; 2])>) -> Self {
        let saves = tempfile::tempdir().unwrap();
        let client = Client::new(Folder(saves.path().to_owned()), battle);
        let builder = Harness::builder().with_size(vec2(1600.0, 900.0)).with_step_dt(0.1);
        let mut window = Self {
            harness: builder.build_ui_state(|ui, client: &mut Client| client.show(ui), client),
            saves,
        };
        window.settle();
        window
    }

    /// Hotseat, at Red's move.
    fn on(field: Field) -> Self {
        let mut game = Game::new(field.scenario(), 1);
        game.advance().unwrap();
        game.order(Order::MoveFirst(game.view().decision.as_ref().unwrap().side == Side::Red)).unwrap();
        Self::open(Some((game, [PlayerKind::Human; 2])))
    }

    fn battle(&self) -> &BattleScreen {
        let Screen::Battle(battle) = &self.harness.state().screen else { panic!("no battle is open") };
        battle
    }

    fn unit(&self, id: u32) -> &Unit {
        &self.battle().session.shown()[UnitId(id)]
    }

    fn times(&self, rule: Rule) -> usize {
        self.battle().session.game.events().iter().filter(|event| event.rule() == rule).count()
    }

    /// Until a person is asked for something.
    fn settle(&mut self) {
        self.harness.run_steps(2);
        while let Screen::Battle(battle) = &mut self.harness.state_mut().screen
            && battle.session.decision().is_none()
            && !battle.session.is_over()
        {
            battle.session.tick(1000.0);
        }
        self.harness.run_steps(2);
    }

    fn press(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click();
        self.settle();
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.settle();
        self
    }

    fn pixel(&self, at: (f64, f64)) -> Pos2 {
        self.battle().table.camera.point(at.into())
    }

    fn point_at(&mut self, pos: Pos2) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.step();
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.point_at(pos);
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.step();
    }

    fn hold(&mut self, from: (f64, f64), to: (f64, f64)) -> &mut Self {
        self.button(self.pixel(from), true);
        self.point_at(self.pixel(to));
        self.harness.run_steps(2);
        self
    }

    fn release(&mut self, at: (f64, f64)) -> &mut Self {
        self.button(self.pixel(at), false);
        self.settle();
        self
    }

    fn drag(&mut self, from: (f64, f64), to: (f64, f64)) -> &mut Self {
        self.hold(from, to).release(to)
    }

    fn click(&mut self, at: (f64, f64)) -> &mut Self {
        self.button(self.pixel(at), true);
        self.release(at)
    }

    fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }
}

fn horse_and_foot() -> Field {
    Field::new()
        .red("heavy-horse", (6, 6), (50.0, 60.0), NORTH)
        .blue("heavy-foot", (16, 8), (50.0, 45.0), SOUTH)
        .blue_reserve()
}

#[test]
fn a_battle_is_two_clicks_from_launch() {
    let mut window = Window::open(None);
    window.press("New battle").press("Play The Ford");
    assert_eq!(window.battle().session.players, PlayerKind::SOLO);
    assert!(window.shows("Turn 1 of 12"));
}

#[test]
fn a_drag_moves_a_unit_stops_at_its_limit_and_can_be_undone() {
    let mut window = Window::on(horse_and_foot());
    window.drag((51.0, 61.0), (51.0, 56.0));
    assert_near(window.unit(0).pose.at(), (50.0, 55.0));
    window.press("Undo");
    assert_near(window.unit(0).pose.at(), (50.0, 60.0));
    assert!(!window.shows("move 5″"), "the log forgets it too");
    window.drag((51.0, 61.0), (51.0, 20.0));
    assert_near(window.unit(0).pose.at(), (50.0, 48.0));
}

#[test]
fn escape_or_letting_go_over_a_panel_cancels_a_drag() {
    let mut window = Window::on(horse_and_foot());
    window.hold((50.0, 61.0), (50.0, 55.0)).key(Key::Escape).release((50.0, 55.0));
    window.hold((50.0, 61.0), (50.0, 55.0)).button(pos2(1500.0, 700.0), false);
    window.settle();
    assert_near(window.unit(0).pose.at(), (50.0, 60.0));
}

#[test]
fn a_drag_onto_an_enemy_shows_the_odds_and_then_charges() {
    let mut window = Window::on(horse_and_foot());
    window.hold((50.0, 61.0), (50.0, 44.0));
    // 9 or more on 2d6 is 10 throws in 36, and 24 dice that kill on 5 average 8.
    for words in
        ["Heavy Horse charge", "They must stand: 9+ on 2d6", "28%", "You roll 24 dice, kill on 5+", "8.0"]
    {
        assert!(window.shows(words), "{words}");
    }
    window.release((50.0, 44.0)).press("Stand");
    assert_eq!((window.times(Rule::Charge), window.unit(0).in_melee()), (1, true));
}

#[test]
fn a_split_move_is_a_ride_a_target_and_a_second_ride() {
    let field = Field::new().red("horse-archers", (6, 6), (50.0, 70.0), NORTH).blue(
        "heavy-foot",
        (16, 8),
        (50.0, 45.0),
        SOUTH,
    );
    let mut window = Window::on(field);
    window
        .click((50.0, 71.0))
        .press("Split-move")
        .click((50.0, 61.0))
        .click((50.0, 44.0))
        .drag((50.0, 61.0), (50.0, 72.0));
    assert_eq!((window.times(Rule::SplitMoveFire), window.unit(1).lost()), (1, 2));
    assert_near(window.unit(0).body.center, (50.0, 72.0));
}

#[test]
fn formation_and_facing_are_changed_with_their_tools() {
    let mut window = Window::on(horse_and_foot());
    window
        .click((50.0, 61.0))
        .press("Formation")
        .press("Column")
        .press("Change formation")
        .press("Face")
        .click((70.0, 63.0));
    assert_eq!(
        (window.unit(0).ranks.formation, window.unit(0).pose.facing.degrees()),
        (Formation::Column, 90.0)
    );
}

#[test]
fn a_wizard_throws_where_the_table_is_clicked() {
    let field = Field::new().red("wizard-lightning", (1, 1), (50.0, 60.0), NORTH).blue(
        "heavy-foot",
        (16, 8),
        (50.0, 45.0),
        SOUTH,
    );
    let mut window = Window::on(field);
    window.key(Key::Enter).key(Key::Enter).click((52.0, 40.0)).press("Fire 1 shot");
    let mut events = window.battle().session.game.events().iter();
    assert_near(
        events
            .find_map(
                |event| if let BattleEvent::Blast(blast) = event { Some(blast.aim.vector()) } else { None },
            )
            .unwrap(),
        (52.0, 40.0),
    );
}

#[test]
fn an_always_answer_is_not_asked_again() {
    let field =
        Field::new().red("knights", (6, 6), (46.0, 58.0), NORTH).red("knights", (6, 6), (54.0, 58.0), NORTH);
    let field =
        field.blue("archers", (8, 4), (46.0, 45.0), SOUTH).blue("archers", (8, 4), (68.0, 42.0), SOUTH);
    let mut window = Window::on(field);
    window
        .drag((46.0, 59.0), (46.0, 57.0))
        .press("Always")
        .press("Hold fire")
        .drag((54.0, 59.0), (54.0, 57.0));
    assert_eq!(window.battle().session.decision().map(|decision| &decision.question), Some(&Question::Move));
    assert_near(window.unit(1).pose.at(), (54.0, 56.0));
}

#[test]
fn a_saved_battle_opens_from_the_title_screen_and_a_bad_one_says_why() {
    let mut window = Window::on(horse_and_foot());
    window
        .drag((50.0, 61.0), (50.0, 56.0))
        .press("Menu")
        .press("Save and leave")
        .press("Load a battle")
        .press("Open");
    assert_near(window.unit(0).pose.at(), (50.0, 55.0));
    assert_eq!(window.battle().session.players, [PlayerKind::Human; 2]);

    std::fs::write(
        window.saves.path().join("battle-turn-1.ron"),
        "(\nsave_format: 1,\nchecksum: 5,\nbattle: (",
    )
    .unwrap();
    window.press("Menu").press("Leave without saving").press("Load a battle").press("Open");
    assert!(window.shows("battle-turn-1.ron:4:"));
}

#[test]
fn closing_the_window_saves_a_battle_in_progress() {
    let mut window = Window::on(horse_and_foot());
    window.drag((50.0, 61.0), (50.0, 56.0)).harness.state_mut().keep_unsaved_battle();
    assert_eq!(Folder(window.saves.path().to_owned()).list().len(), 1);
}

#[test]
fn a_solo_battle_ends_on_the_result_screen() {
    let mut window = Window::open(Some((Game::new(stock("first-battle"), 5), PlayerKind::SOLO)));
    while !window.battle().session.is_over() {
        window.key(Key::Enter);
    }
    assert!(window.shows("Lost ") && window.shows("The Baron of the Vale"));
    window.press("Another battle");
    assert!(window.shows("Choose a battle"));
}

#[test]
fn random_drags_clicks_and_keys_leave_a_battle_that_verifies() {
    use Key::*;
    for (seed, name) in (0..).zip(["the-ford", "wizards-field"]) {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut window = Window::open(Some((Game::new(stock(name), seed), [PlayerKind::Human; 2])));
        for _ in 0..300 {
            let units: Vec<_> =
                window.battle().session.shown().standing().map(|unit| unit.body.center).collect();
            let [from, to] = [1.0, 4.0].map(|stray| {
                *units.choose(&mut dice).unwrap() + Vector::new(dice.random(), dice.random()) * stray
            });
            match dice.random_range(0..10) {
                _ if window.battle().session.is_over() => break,
                0..4 => window.drag(from.into(), to.into()),
                4..6 => window.click(from.into()),
                _ => window.key(
                    *[Enter, Enter, N, M, C, F, G, S, K, Q, O, L, H, B, R, Comma, Period]
                        .choose(&mut dice)
                        .unwrap(),
                ),
            };
        }
        assert!(window.times(Rule::Movement) > 5);
        assert_eq!(window.battle().session.game.verify(), Ok(()));
    }
}
