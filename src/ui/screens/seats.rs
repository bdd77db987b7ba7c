//! Who plays each side, and under what house rules. The picker and the quick battle share them.

use crate::ui::house_rules::HouseRules;
use crate::ui::prelude::*;

pub struct Seats {
    pub players: [PlayerKind; 2],
    /// The level of the computer player, for either side.
    level: PlayerKind,
    /// Whether the user has chosen the level. Until he does, a tutorial is played against the recruit.
    is_level_chosen: bool,
    pub rules: HouseRules,
}

impl Seats {
    pub fn under(rules: HouseRules) -> Self {
        Self { players: PlayerKind::SOLO, level: PlayerKind::Captain, is_level_chosen: false, rules }
    }

    fn level_for(&self, scenario: Option<&Scenario>) -> PlayerKind {
        let is_tutorial = scenario.is_some_and(|scenario| scenario.file.hints);
        if is_tutorial && !self.is_level_chosen { PlayerKind::Recruit } else { self.level }
    }

    fn players_at(&self, level: PlayerKind) -> [PlayerKind; 2] {
        self.players.map(|player| if player == PlayerKind::Human { player } else { level })
    }

    pub fn players_for(&self, scenario: &Scenario) -> [PlayerKind; 2] {
        self.players_at(self.level_for(Some(scenario)))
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
        self.levels_for(ui, None);
    }

    /// The level buttons, showing the level at which `scenario` would be played.
    pub fn levels_for(&mut self, ui: &mut Ui, scenario: Option<&Scenario>) {
        const LEVELS: [(&str, PlayerKind, &str); 3] = [
            ("Recruit", PlayerKind::Recruit, "Makes a beginner's mistakes"),
            ("Captain", PlayerKind::Captain, "Has a plan, and knows the odds"),
            ("General", PlayerKind::General, "Plays each choice out before making it"),
        ];
        if self.players == [PlayerKind::Human; 2] {
            return;
        }
        let current = self.level_for(scenario);
        let next = LEVELS.iter().position(|level| level.1 == current).map_or(0, |at| (at + 1) % LEVELS.len());
        for (at, (label, level, tip)) in LEVELS.into_iter().enumerate().rev() {
            let button = Button::new(label).selected(level == current).tip(tip).width(98.0);
            if button.key((at == next).then_some(Key::L)).show(ui) {
                (self.level, self.players, self.is_level_chosen) = (level, self.players_at(level), true);
            }
        }
        ui.title("Computer", 17.0);
    }
}
