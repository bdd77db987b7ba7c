//! The screens, worked with a simulated pointer and no display.

mod answer_odds;
mod at_the_table;
mod banners;
mod battle;
mod campaign;
mod computer;
mod desktop;
mod fantasy;
mod first_battle;
mod groups;
mod handling;
mod hotseat;
mod jousts;
mod keeping;
mod lesson_editor;
mod lessons;
mod log;
mod making;
mod monkey;
mod move_notes;
mod reference;
mod rendering;
mod secret_orders;
mod sieges;
mod skirmish;
mod sound;
mod timeline;
mod touch;
mod variants;

use bevy::ecs::component::Mutable;
use bevy::prelude::World;
use bevy_egui::egui::{self, Event, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::prelude::*;
use super::screens::battle::BattleScreen;
use super::table::render::DrawnTables;
use super::{client, navigation};
use crate::battle::BattleEvent;
use crate::battle::tests::{Field, NORTH, SOUTH, assert_near, stock};
use crate::rules::{Formation, Rule};
use crate::scene::display::DisplayList;

/// Fails whichever test first shows two buttons with the same key.
pub fn claim(ui: &egui::Ui, key: egui::KeyboardShortcut, label: &str) {
    let (id, mine) = (egui::Id::new(("key", key)), (ui.ctx().cumulative_pass_nr(), label.to_owned()));
    let before = ui.data(|data| data.get_temp::<(u64, String)>(id));
    let other = before.filter(|before| before.0 == mine.0 && before.1 != mine.1);
    assert_eq!(other, None, "{label:?} also has {key:?}");
    ui.data_mut(|data| data.insert_temp(id, mine));
}

/// Troops, figures, files, and the middle of the front rank.
type Placed<'a> = (&'a str, (u32, u32), (f64, f64));

/// Red's units face north, and Blue's south.
fn armies(red: &[Placed], blue: &[Placed]) -> Field {
    let field =
        red.iter().fold(Field::new(), |field, &(troops, ranks, at)| field.red(troops, ranks, at, NORTH));
    blue.iter().fold(field, |field, &(troops, ranks, at)| field.blue(troops, ranks, at, SOUTH))
}

const FOOT: Placed = ("heavy-foot", (16, 8), (50.0, 45.0));
const HOTSEAT: [PlayerKind; 2] = [PlayerKind::Human; 2];

fn horse_and_foot() -> Field {
    armies(&[("heavy-horse", (6, 6), (50.0, 60.0))], &[FOOT]).blue_reserve()
}

/// A game in which these dice fall first, just after the last of `orders` has been given.
fn game_after(field: Field, dice: &[u8], orders: impl IntoIterator<Item = Order>) -> Game {
    let mut game = Game::with_dice(field.scenario(), dice.to_vec(), 1);
    for order in orders {
        game.advance().unwrap();
        game.order(order).unwrap();
    }
    game
}

/// The screens, with no window and no renderer.
fn app(folder: Folder, first: Go) -> App {
    let mut app = App::new();
    app.add_plugins(bevy::state::app::StatesPlugin);
    client::install(&mut app, folder, first);
    app
}

struct Window {
    harness: Harness<'static, App>,
    saves: tempfile::TempDir,
}

impl Window {
    fn open() -> Self {
        Self::at(Go::Title)
    }

    fn playing(game: Game, players: [PlayerKind; 2]) -> Self {
        Self::at(Go::battle(game, players))
    }

    fn go(&mut self, go: Go) -> &mut Self {
        navigation::go(self.world(), go);
        self.settle()
    }

    fn at(first: Go) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), first)
    }

    /// Closed, and opened again on the title screen.
    fn reopened(mut self) -> Self {
        assert!(navigation::keep_work(self.world()).is_empty());
        Self::in_folder(self.saves, Go::Title)
    }

    fn folder(&self) -> Folder {
        Folder(self.saves.path().to_owned())
    }

    fn settings(&mut self) -> &mut Settings {
        &mut self.get_mut::<Client>().settings
    }

    fn world(&mut self) -> &mut World {
        self.harness.state_mut().world_mut()
    }

    fn screen(&self) -> Screen {
        navigation::screen(self.harness.state().world())
    }

    #[track_caller]
    fn get<R: Resource>(&self) -> &R {
        self.harness.state().world().resource()
    }

    #[track_caller]
    fn get_mut<R: Resource<Mutability = Mutable>>(&mut self) -> &mut R {
        self.world().resource_mut::<R>().into_inner()
    }

    /// The display list of the first table on the screen.
    fn table(&self) -> &DisplayList {
        &self.get::<DrawnTables>().0[0].list
    }

    fn in_folder(saves: tempfile::TempDir, first: Go) -> Self {
        let app = app(Folder(saves.path().to_owned()), first);
        let builder = Harness::builder().with_size(vec2(1600.0, 900.0)).with_step_dt(0.1);
        let harness = builder.build_ui_state(|ui, app: &mut App| client::show(app.world_mut(), ui), app);
        let mut window = Self { harness, saves };
        window.settle();
        window
    }

    /// Hotseat, at Red's move.
    fn on(field: Field) -> Self {
        Self::rolling(field, &[])
    }

    /// These dice fall first, beginning with the initiative's.
    fn rolling(field: Field, dice: &[u8]) -> Self {
        let mut game = Game::with_dice(field.scenario(), dice.to_vec(), 1);
        game.advance().unwrap();
        game.order(Order::MoveFirst(game.view().decision.as_ref().unwrap().side == Side::Red)).unwrap();
        Self::playing(game, HOTSEAT)
    }

    fn battle(&self) -> &BattleScreen {
        self.get()
    }

    fn session(&self) -> &Session {
        &self.battle().session
    }

    fn unit(&self, id: u32) -> &Unit {
        &self.session().shown()[UnitId(id)]
    }

    fn times(&self, rule: Rule) -> usize {
        self.session().game.events().iter().filter(|event| event.rule() == rule).count()
    }

    /// Until a person is asked for something.
    fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(2);
        let settings = self.settings().clone();
        while let Some(mut battle) = self.world().get_resource_mut::<BattleScreen>()
            && !battle.session.is_waiting()
        {
            battle.session.tick(1000.0, &settings);
            assert_eq!(battle.session.failure, None);
        }
        self.harness.run_steps(2);
        self.has_not_failed();
        self
    }

    #[track_caller]
    fn has_not_failed(&self) {
        if let Some(failure) = self.harness.state().world().get_resource::<super::screens::failure::Failure>()
        {
            panic!("{}", failure.cause);
        }
    }

    fn press(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click();
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.settle()
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |window, &key| window.key(key))
    }

    fn leave(&mut self) -> &mut Self {
        self.press("Menu").press("Leave")
    }

    fn pixel(&self, at: (f64, f64)) -> Pos2 {
        let table = match self.screen() {
            Screen::Editor => &self.get::<super::screens::editor::Editor>().table,
            Screen::SettingUp => self.get::<super::screens::setting_up::SettingUp>().shown().unwrap().0,
            _ => &self.battle().table,
        };
        table.camera.point(at.into())
    }

    fn point_at(&mut self, pos: Pos2) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.step();
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.point_at(pos);
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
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
        self.settle()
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
