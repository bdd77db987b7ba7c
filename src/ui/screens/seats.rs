//! Who plays each side, and under what house rules. The picker and the quick battle share them.

use crate::ai::Temperament;
use crate::ui::house_rules::HouseRules;
use crate::ui::prelude::*;

pub struct Seats {
    pub players: [PlayerKind; 2],
    /// The level of the computer player, for either side.
    level: PlayerKind,
    /// Whether the user has chosen the level. Until he does, a tutorial is played against the recruit.
    is_level_chosen: bool,
    temperament: Temperament,
    pub rules: HouseRules,
}

impl Seats {
    pub fn under(rules: HouseRules) -> Self {
        Self {
            players: PlayerKind::SOLO,
            level: PlayerKind::Captain,
            is_level_chosen: false,
            temperament: Temperament::Steady,
            rules,
        }
    }

    fn level_for(&self, scenario: Option<&Scenario>) -> PlayerKind {
        let is_tutorial = scenario.is_some_and(|scenario| scenario.file.hints);
        if is_tutorial && !self.is_level_chosen { PlayerKind::Recruit } else { self.level }
    }

    fn players_at(&self, level: PlayerKind) -> [PlayerKind; 2] {
        self.players.map(|player| if player == PlayerKind::Human { player } else { level })
    }

    /// The players, at the level and with the temperament that are chosen.
    pub fn chosen(&self) -> [PlayerKind; 2] {
        self.players_at(self.level.with_temperament(self.temperament))
    }

    pub fn players_for(&self, scenario: &Scenario) -> [PlayerKind; 2] {
        self.players_at(self.level_for(Some(scenario)).with_temperament(self.temperament))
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
        const LEVELS: [(&str, PlayerKind, &str); 4] = [
            ("Recruit", PlayerKind::Recruit, "Makes a beginner's mistakes"),
            ("Captain", PlayerKind::Captain, "Has a plan, and knows the odds"),
            ("General", PlayerKind::General, "Plays each choice out before making it"),
            ("Marshal", PlayerKind::Marshal, "Tries more moves than the general, and judges position too"),
        ];
        if self.players == [PlayerKind::Human; 2] {
            return;
        }
        let current = self.level_for(scenario);
        self.temperament_button(ui, current);
        let next = LEVELS.iter().position(|level| level.1 == current).map_or(0, |at| (at + 1) % LEVELS.len());
        for (at, (label, level, tip)) in LEVELS.into_iter().enumerate().rev() {
            let button = Button::new(label).selected(level == current).tip(tip).width(84.0).tight();
            if button.key((at == next).then_some(Key::L)).show(ui) {
                (self.level, self.players, self.is_level_chosen) = (level, self.players_at(level), true);
            }
        }
        if ui.available_width() > 100.0 {
            ui.title("Computer", 17.0);
        }
    }

    /// One button, which cycles through the temperaments.
    fn temperament_button(&mut self, ui: &mut Ui, level: PlayerKind) {
        let (label, tip) = match self.temperament {
            Temperament::Steady => ("Steady", "Weighs risk and gain evenly. Click for another temperament."),
            Temperament::Cautious => {
                ("Cautious", "Takes few risks, keeps to good ground, and shoots for longer")
            }
            Temperament::Rash => ("Rash", "Closes quickly, and attacks at poorer odds"),
            Temperament::Horseman => {
                ("Horseman", "Pins you with his foot, and sends his horse round your flank")
            }
        };

        let button = Button::new(label).tip(tip).key(Key::P).width(112.0);
        if button.disabled_if(level == PlayerKind::Recruit, "The recruit has no temperament").show(ui) {
            self.temperament = Temperament::ALL[(self.temperament as usize + 1) % Temperament::ALL.len()];
        }
    }
}
