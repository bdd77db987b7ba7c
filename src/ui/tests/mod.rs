//! The screens, worked with a simulated pointer and no display.

mod battle;
mod computer;
mod fantasy;
mod handling;
mod keeping;
mod lessons;
mod making;
mod monkey;
mod reference;
mod secret_orders;
mod skirmish;
mod timeline;
mod variants;

use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::client::{Client, Screen};
use super::saves::Folder;
use super::screens::Go;
use super::screens::battle::BattleScreen;
use super::settings::Settings;
use crate::ai::PlayerKind;
use crate::battle::tests::{Field, NORTH, SOUTH, assert_near, stock};
use crate::battle::{BattleEvent, Order, Question, Unit};
use crate::geometry::Vector;
use crate::record::Game;
use crate::rules::{Formation, Rule};
use crate::scenario::{Side, UnitId};

/// Fails whichever test first shows two buttons with the same key.
pub fn claim(ui: &egui::Ui, key: egui::KeyboardShortcut, label: &str) {
    let (id, mine) = (egui::Id::new(("key", key)), (ui.ctx().cumulative_pass_nr(), label.to_owned()));
    let before = ui.data(|data| data.get_temp::<(u64, String)>(id));
    let other = before.filter(|before| before.0 == mine.0 && before.1 != mine.1);
    assert_eq!(other, None, "{label:?} also has {key:?}");
    ui.data_mut(|data| data.insert_temp(id, mine));
}

struct Window {
    harness: Harness<'static, Client>,
    saves: tempfile::TempDir,
}

impl Window {
    fn open(battle: Option<(Game, [PlayerKind; 2])>) -> Self {
        Self::at(battle.map_or(Go::Title, |(game, players)| Go::Battle(Box::new(game), players)))
    }

    fn at(first: Go) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), first)
    }

    /// Closed, and opened again on the title screen.
    fn reopened(mut self) -> Self {
        self.harness.state_mut().keep_work();
        Self::in_folder(self.saves, Go::Title)
    }

    fn folder(&self) -> Folder {
        Folder(self.saves.path().to_owned())
    }

    fn settings(&mut self) -> &mut Settings {
        &mut self.harness.state_mut().settings
    }

    fn in_folder(saves: tempfile::TempDir, first: Go) -> Self {
        let client = Client::new(Folder(saves.path().to_owned()), first);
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
        Self::rolling(field, &[])
    }

    /// These dice fall first, beginning with the initiative's.
    fn rolling(field: Field, dice: &[u8]) -> Self {
        let mut game = Game::with_dice(field.scenario(), dice.to_vec(), 1);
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
        let settings = self.settings().clone();
        while let Screen::Battle(battle) = &mut self.harness.state_mut().screen
            && !battle.session.is_waiting()
        {
            battle.session.tick(1000.0, &settings);
            assert_eq!(battle.session.failure, None);
        }
        self.harness.run_steps(2);
        self.has_not_failed();
    }

    #[track_caller]
    fn has_not_failed(&self) {
        if let Screen::Failed(failure) = &self.harness.state().screen {
            panic!("{}", failure.cause);
        }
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
        let table = match &self.harness.state().screen {
            Screen::Editor(editor) => &editor.table,
            Screen::SettingUp(setting_up) => setting_up.shown().unwrap().0,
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
