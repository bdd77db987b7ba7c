//! Random clicks, drags and keys, through every screen. `SANDTABLE_SEEDS` makes it a soak test.

use std::collections::HashSet;

use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::{By, NodeT};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::battle::tests::each_seed;
use crate::setup::Recipe;
use crate::ui::screens::setting_up::{Deployment, SettingUp};

const TYPED: [&str; 9] = ["0", "-5", "1e99", "NaN", "7,5", "300", "戦い <b>\"\\", "../..", " "];

fn start(seed: u64) -> Go {
    let battle = |name| Game::new(stock(name), seed);
    let scale = if seed.is_multiple_of(3) { Scale::Skirmish } else { Scale::Mass };
    match seed % 16 {
        0 => Go::Title,
        1 => Go::Picker,
        2 => Go::Quick(None),
        3 | 4 => Go::SetUp(Box::new(SettingUp::of(
            Recipe::new(scale, seed).prepare().unwrap(),
            seed % 16 == 3,
            Deployment::Secretly,
            PlayerKind::SOLO,
        ))),
        5 => Go::Builder,
        6 => Go::Editor(None),
        7 => Go::edit(stock(if scale == Scale::Mass { "five-hosts" } else { "tower-stair" }).file.clone()),
        8 => Go::Lab,
        9 => Go::Load,
        10 => Go::Lessons,
        11 => super::lessons::lesson("clearing"),
        12 => Go::battle(battle("wizards-field"), PlayerKind::SOLO),
        13 => Go::battle(battle("dungeon-door"), HOTSEAT),
        14 => Go::battle(battle("bodenburg"), HOTSEAT),
        _ => Go::edit(stock("stockade").file.clone()),
    }
}

impl Window {
    pub(super) fn fidget(&mut self, dice: &mut Xoshiro256PlusPlus) {
        let anywhere = |dice: &mut Xoshiro256PlusPlus| {
            pos2(dice.random_range(0.0..1600.0), dice.random_range(0.0..900.0))
        };
        let is_control = |role| {
            matches!(
                role,
                Role::Button | Role::ComboBox | Role::TextInput | Role::MultilineTextInput | Role::SpinButton
            )
        };
        let controls = self.harness.query_all(By::new().predicate(move |node| is_control(node.role())));
        // The ways out are taken less often, or no screen would be seen for long.
        let is_way_out = |label: Option<String>| {
            label.is_some_and(|label| ["Back", "Quit", "Leave"].contains(&label.as_str()))
        };
        let control = controls
            .filter(|node| !is_way_out(node.accesskit_node().label()))
            .map(|node| node.rect().center())
            .choose(dice);
        match (dice.random_range(0..20), control) {
            (0..10, Some(at)) => [true, false].into_iter().for_each(|pressed| self.button(at, pressed)),
            (..14, _) => {
                let from = anywhere(dice);
                self.button(from, true);
                self.point_at(anywhere(dice));
                self.button(if dice.random() { from } else { anywhere(dice) }, false);
            }
            (14, _) => self.harness.event(Event::Text((*TYPED.choose(dice).unwrap()).to_owned())),
            (15, _) => self.harness.key_press_modifiers(
                Modifiers::COMMAND,
                *[Key::Z, Key::Y, Key::S, Key::D, Key::A, Key::Enter, Key::O].choose(dice).unwrap(),
            ),
            (16, _) => self.harness.key_press(Key::Enter),
            _ => self.harness.key_press(*Key::ALL.choose(dice).unwrap()),
        }
        self.harness.step();
    }
}

#[test]
fn no_screen_fails_whatever_is_clicked_or_typed() {
    let seen = each_seed(16, |seed| {
        let (mut window, mut dice, mut seen) =
            (Window::at(start(seed)), Xoshiro256PlusPlus::seed_from_u64(seed), HashSet::new());
        for _ in 0..120 {
            seen.insert(window.screen());
            window.fidget(&mut dice);
            window.has_not_failed();
        }
        seen
    });
    // All but the screen for a failure, and the closed window.
    assert!(seen.into_iter().flatten().collect::<HashSet<_>>().len() >= 11);
}
