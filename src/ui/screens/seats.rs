//! Who plays each side, and under what house rules. The picker and the quick battle share them.

use crate::ui::house_rules::HouseRules;
use crate::ui::prelude::*;

pub struct Seats {
    pub players: [PlayerKind; 2],
    /// The level of the computer player, for either side.
    level: PlayerKind,
    pub rules: HouseRules,
}

impl Seats {
    pub fn under(rules: HouseRules) -> Self {
        Self { players: PlayerKind::SOLO, level: PlayerKind::Captain, rules }
    }

    /// The Human and Computer buttons for each side, laid out from right to left.
    pub fn sides(&mut self, ui: &mut Ui) {
        for (side, key) in [(Side::Blue, Key::B), (Side::Red, Key::R)] {
            let playing = self.players[side];
            for (label, kind) in [("Computer", self.level), ("Human", PlayerKind::Human)] {
                let button = Button::new(label).fill((playing == kind).then(|| theme::side(side)));
                if button.key((playing != kind).then_some(key)).width(104.0).tight().show(ui) {
                    self.players[side] = kind;
                }
            }
            ui.title(side.title(), 17.0);
            ui.add_space(12.0);
        }
    }

    /// The level buttons, laid out from right to left. The shortcut key cycles through the levels.
    pub fn levels(&mut self, ui: &mut Ui) {
        const LEVELS: [(&str, PlayerKind, &str); 3] = [
            ("Recruit", PlayerKind::Recruit, "Makes a beginner's mistakes"),
            ("Captain", PlayerKind::Captain, "Has a plan, and knows the odds"),
            ("General", PlayerKind::General, "Plays each choice out before making it"),
        ];
        if self.players == [PlayerKind::Human; 2] {
            return;
        }
        let next =
            LEVELS.iter().position(|level| level.1 == self.level).map_or(0, |at| (at + 1) % LEVELS.len());
        for (at, (label, level, tip)) in LEVELS.into_iter().enumerate().rev() {
            let button = Button::new(label).selected(level == self.level).tip(tip).width(98.0);
            if button.key((at == next).then_some(Key::L)).show(ui) {
                self.level = level;
                self.players =
                    self.players.map(|player| if player == PlayerKind::Human { player } else { level });
            }
        }
        ui.title("Computer", 17.0);
    }
}
