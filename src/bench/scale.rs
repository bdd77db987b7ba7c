//! Battles that differ only in size.

use std::sync::Arc;

use crate::ai::{Computer, PlayerKind};
use crate::geometry::Vector;
use crate::record::Game;
use crate::rules::Rulebook;
use crate::scenario::{Scenario, ScenarioFile, Side, stock};

/// A little under its depth, so that ten fit on the largest table.
const PITCH: f64 = 39.8;
/// A band's depth in men, and the inches between its files.
const RANKS: u32 = 5;
const FILE: f64 = 1.95;

fn stock_file(name: &str) -> ScenarioFile {
    Scenario::load(&stock::find(name).expect("it is stock")).expect("it loads").file
}

pub struct Field {
    scenario: Arc<Scenario>,
    players: PlayerKind,
    seed: u64,
}

pub struct Battle(Game, [Computer; 2]);

impl Field {
    /// Two bands of `men`, five deep and a bowshot apart, armed as those of Even Skirmish are.
    pub fn skirmish(players: &str, men: u32) -> Self {
        let mut file = stock_file("even-skirmish");
        (file.table.width, file.table.depth) = (48.0, 4.0 + FILE * f64::from(men / RANKS));
        file.terrain.clear();
        file.objectives.clear();
        for (army, front, back) in [(&mut file.red, 14.0, -2.5), (&mut file.blue, 34.0, 2.5)] {
            let models = std::mem::take(&mut army.figures);
            for at in 0..men {
                // The shooters, who are last in the list, stand in the rear ranks.
                let (rank, column) = (at % RANKS, at / RANKS);
                let mut man = models[(2 * rank + column % 2) as usize].clone();
                man.name = format!("{} {at}", man.name);
                man.at = Some((front + back * f64::from(rank), 3.0 + FILE * f64::from(column)));
                man.leader &= at == 0;
                army.figures.push(man);
            }
        }
        Self::of(file, players)
    }

    /// Even Field, so many times over on one long table.
    pub fn mass(players: &str, times: u32) -> Self {
        let mut one = stock_file("even-field");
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
        Self::of(file, players)
    }

    pub fn siege(players: &str) -> Self {
        Self::of(stock_file("bodenburg"), players)
    }

    fn of(file: ScenarioFile, players: &str) -> Self {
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
