//! Even Field, several times over on one long table.

use std::sync::Arc;

use crate::ai::{Computer, PlayerKind};
use crate::geometry::Vector;
use crate::record::Game;
use crate::rules::Rulebook;
use crate::scenario::{Scenario, Side, stock};

/// A little under its depth, so that ten fit on the largest table.
const PITCH: f64 = 39.8;

pub struct Field {
    scenario: Arc<Scenario>,
    players: PlayerKind,
    seed: u64,
}

pub struct Battle(Game, [Computer; 2]);

impl Field {
    pub fn new(players: &str, times: u32) -> Self {
        let mut one =
            Scenario::load(&stock::find("even-field").expect("it is stock")).expect("it loads").file;
        // An army has only one.
        for army in [&mut one.red, &mut one.blue] {
            army.units.retain(|unit| unit.troops != "commander");
        }
        one.terrain.retain(|feature| feature.kind != "woods");
        let mut file = one.clone();
        for down in (1..times).map(|copy| f64::from(copy) * PITCH) {
            let mut copy = one.clone();
            for unit in copy.red.units.iter_mut().chain(&mut copy.blue.units) {
                unit.at = unit.at.map(|(x, y)| (x, y + down));
            }
            for objective in &mut copy.objectives {
                objective.name = format!("{} at {down}", objective.name);
                objective.at.1 += down;
            }
            copy.terrain.iter_mut().for_each(|feature| feature.shape.shift(Vector::Y * down));
            file.table.depth += PITCH;
            file.terrain.extend(copy.terrain);
            file.objectives.extend(copy.objectives);
            file.red.units.extend(copy.red.units);
            file.blue.units.extend(copy.blue.units);
        }
        let scenario =
            Scenario::new(file, Rulebook::stock()).unwrap_or_else(|problem| panic!("{problem}")).into();
        Self { scenario, players: players.parse().expect("it is a player"), seed: 0 }
    }

    /// With a new seed each time.
    pub fn battle(&mut self) -> Battle {
        self.seed += 1;
        let players =
            Side::BOTH.map(|side| self.players.computer(side, self.seed).expect("it is a computer"));
        Battle(Game::new(self.scenario.clone(), self.seed), players)
    }
}

impl Battle {
    pub fn after_a_turn(mut self) -> Self {
        let Self(game, players) = &mut self;
        let turn = game.table().turn().max(1);
        while game.table().turn() <= turn {
            if !game.step() {
                let Some(side) = game.view().decision.as_ref().map(|decision| decision.side) else { break };
                let order =
                    players[side].decide(game.view(), &|| game.as_known()).expect("there is a decision");
                game.order(order).expect("it is legal");
            }
        }
        self
    }
}
