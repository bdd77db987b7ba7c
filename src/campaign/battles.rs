//! The scenario for a job.

use std::sync::Arc;

use super::man::Rank;
use super::prelude::*;
use crate::rules::man_to_man::{BodyArmor, MissileWeapon};
use crate::scenario::{Army, Edge, UnitFile};
use crate::setup::names::give_name;
use crate::setup::{Choice, FAIR_PRICES, Recipe, deploy, give_torches, lists};

/// The enemy's figures in a skirmish.
const FEWEST_ENEMIES: usize = 4;
const MOST_ENEMIES: usize = 24;
/// No figure but the leader costs more than this share of the enemy's points.
const DEAREST: f64 = 0.5;
/// The tables that are tried, if one has no room for the armies.
const TABLES: u64 = 8;

impl Campaign {
    /// The enemy's men for a skirmish. The first leads.
    fn enemies(&self, job: &Job) -> Result<Army, String> {
        let (enemy, mut dice) = (self.file.enemy(&job.enemy)?, Random::new(job.seed, Purpose::BlueArmy));
        let kinds = self.file.validator(enemy.figures.iter().map(|kind| kind.1.clone()).collect()).scenario;
        let prices: Vec<_> = kinds.army(Side::Red).map(|unit| FAIR_PRICES.of(&kinds, unit, 1)).collect();
        let pool = dice.shuffled(enemy.names.split_whitespace().collect());
        let mut troops = ArmyFile { name: names::capital(&enemy.name), ..ArmyFile::default() };
        let (mut next, mut left) = (Some(0), job.points);
        while let Some(kind) = next.filter(|_| troops.len() < MOST_ENEMIES) {
            let figure = FigureFile { leader: troops.is_empty(), ..enemy.figures[kind].1.clone() };
            troops.figures.push(give_name(figure, &pool, &[&troops]));
            left -= prices[kind];
            let affordable =
                (0..prices.len()).filter(|&at| prices[at] <= (left + 0.5).min(DEAREST * job.points));
            let lots: Vec<_> =
                affordable.flat_map(|at| std::iter::repeat_n(at, enemy.figures[at].0 as usize)).collect();
            let cheapest = (0..prices.len()).min_by(|&a, &b| prices[a].total_cmp(&prices[b]));
            next = lots
                .get(dice.below(lots.len()))
                .copied()
                .or(cheapest.filter(|_| troops.len() < FEWEST_ENEMIES));
        }
        Ok(Army { budget: job.points, troops, own_troops: Vec::new() })
    }

    fn skirmish(&self, side: Side, job: &Job, seed: u64) -> Result<ScenarioFile, String> {
        let is_last = job.kind == JobKind::LastBattle;
        let mut armies = [
            self.bands[side].army(),
            if is_last { self.bands[side.other()].army() } else { self.enemies(job)? },
        ];
        // Names are made unique in the enemy's army, so that the band keeps its own.
        let [own, enemy] = &mut armies;
        crate::setup::names::tell_apart(&mut enemy.troops, &own.troops);
        if job.kind == JobKind::Siege {
            armies.iter_mut().flat_map(|army| &mut army.troops.figures).for_each(dismount);
        }
        armies.rotate_left(side as usize);
        let (goal, attacks) = job.kind.goal();
        let attacker = if attacks { side } else { side.other() };
        let recipe = Recipe {
            period: lists::LISTS.periods.first(),
            armies: armies.map(|army| Choice::Own(Box::new(army))),
            points: job
                .points
                .clamp(*Scale::Skirmish.setup().points_allowed.start(), crate::setup::siege::MOST_POINTS),
            goal: Some(goal),
            attacker: Some(attacker),
            siege: job.kind == JobKind::Siege,
            ..Recipe::new(Scale::Skirmish, seed)
        };
        let mut file = recipe.generate()?;
        if !recipe.siege {
            file.briefing = goal.briefing(attacker, file.turns);
        }
        let edge = if side == Side::Red || recipe.siege { Edge::South } else { Edge::North };
        file.army_mut(side).withdraws = (!is_last).then(|| edge.name().to_owned());
        Ok(file)
    }

    /// The band is the last unit but one of its army, and its captain the last.
    fn mass_battle(&self, side: Side, job: &Job, seed: u64) -> Result<ScenarioFile, String> {
        let (own, enemy) = self.file.armies.as_ref().ok_or("this campaign has no `armies`")?;
        let mut armies = [lists::list(own)?, lists::list(enemy)?].map(Choice::List);
        armies.rotate_left(side as usize);
        let (goal, band) = (job.kind.goal().0, &self.bands[side]);
        let mut quick =
            Recipe { armies, points: job.points, goal: Some(goal), ..Recipe::new(Scale::Mass, seed) }
                .prepare()?;
        let captain = band.fit().next().ok_or("the band has no fit man")?;
        let is_a_hero = captain.rank == Rank::Hero;
        let figures = band.fit().count() as u32 - 1;
        quick.file.army_mut(side).units.extend([
            UnitFile {
                troops: troop_type(band).to_owned(),
                name: Some(band.name.clone()),
                figures: Some(figures),
                files: Some(figures.div_ceil(2)),
                under: (!is_a_hero).then(|| captain.name.clone()),
                ..UnitFile::default()
            },
            UnitFile {
                troops: if is_a_hero { "hero" } else { "commander" }.to_owned(),
                name: Some(captain.name.clone()),
                ..UnitFile::default()
            },
        ]);
        let order = quick.order_of_deployment();
        let mut file = quick.dealt();
        order.into_iter().try_for_each(|side| deploy(&mut file, side))?;
        file.army_mut(side).withdraws = Some([Edge::South, Edge::North][side].name().to_owned());
        let whom = "The band has a figure for each of its men, and one man falls for every two figures lost.";
        file.briefing = format!("{whom} {}", goal.briefing(side, file.turns));
        Ok(file)
    }

    /// A band's battle for a job, with the men that are fit now.
    pub fn scenario(&self, side: Side, job: &Job) -> Result<Scenario, String> {
        let make = |table: u64| {
            let seed = job.seed.wrapping_add(table);
            let mut file = match job.kind {
                JobKind::Battle => self.mass_battle(side, job, seed)?,
                // Both bands see the same table.
                JobKind::LastBattle => self.skirmish(Side::Red, job, seed)?,
                _ => self.skirmish(side, job, seed)?,
            };
            file.name = job.title();
            if job.kind != JobKind::LastBattle {
                file.briefing = format!("{} {}", job.task(), file.briefing);
            }
            self.file.rules.iter().for_each(|(name, value)| file.set_rule(name, value));
            give_torches(&mut file);
            Scenario::new(file, Rulebook::stock()).map_err(|problem| problem.to_string())
        };
        (1..TABLES).fold(make(0), |made, table| made.or_else(|_| make(table)))
    }

    /// The battle for the job that has been taken, from its beginning.
    pub fn game(&self) -> Result<Game, String> {
        let engagement = self.engagement.as_ref().ok_or("no job has been taken")?;
        let seed = self.dice(engagement.side, ("battle", engagement.replays)).bits();
        Ok(Game::new(Arc::new(self.scenario(engagement.side, &engagement.job)?), seed))
    }

    /// The players of a band's battle. The rival's player also leads the band's enemies. The rival's own enemies have a
    /// captain, and so has a computer rival himself, since a general would keep the player waiting.
    pub fn players_of(&self, side: Side, job: &Job) -> [PlayerKind; 2] {
        let [band, rival] = self.players();
        match side {
            _ if job.kind == JobKind::LastBattle => [band, rival],
            Side::Red => [band, if rival == PlayerKind::Human { PlayerKind::Captain } else { rival }],
            Side::Blue => [PlayerKind::Captain, if rival.searches() { PlayerKind::Captain } else { rival }],
        }
    }
}

/// Horses are left behind at a siege. A lancer draws his sword.
fn dismount(figure: &mut FigureFile) {
    if figure.mount.take().is_some() {
        figure.barded = false;
        figure.troops.take_if(|name| Rulebook::stock().troop(name).is_ok_and(|troop| troop.is_horse()));
        if figure.weapon.as_deref().is_some_and(|weapon| names::same(weapon, "lance")) {
            figure.weapon = figure.spares.pop();
        }
    }
}

/// What most of a band's men would be in a mass battle.
fn troop_type(band: &Band) -> &'static str {
    type Test = fn(&Man) -> bool;
    let most = |test: Test| 2 * band.fit().filter(|man| test(man)).count() > band.fit().count();
    let kinds: [(Test, _); 6] = [
        (|man| man.gear.is_mounted, "medium-horse"),
        (|man| man.gear.missile == Some(MissileWeapon::Longbow), "longbowmen"),
        (|man| man.gear.missile.is_some(), "archers"),
        (|man| man.gear.armor >= BodyArmor::Plate, "armored-foot"),
        (|man| man.gear.armor < BodyArmor::LeatherShield, "light-foot"),
        (|man| man.rank >= Rank::Veteran, "elite-foot"),
    ];
    kinds.into_iter().find(|kind| most(kind.0)).map_or("heavy-foot", |kind| kind.1)
}
