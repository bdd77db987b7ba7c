//! Rules tested in real battles, set up in a few lines with scripted dice. Expected values are the rulebook's.

mod bestiary;
mod book;
mod characters;
mod charge_if_charged;
mod charges;
mod contact;
mod cover;
mod creatures;
mod crowded;
mod doors;
mod duels;
mod fantasy_examples;
mod field;
mod fire;
mod goals;
mod individual;
mod invariants;
mod layers;
mod limits;
mod melee;
mod mixed_units;
mod morale;
mod movement;
mod night;
mod odds;
mod other_morale;
mod playback;
mod reinforcements;
mod scrum;
pub mod secrets;
mod seeding;
mod siege;
mod simultaneous;
mod skirmish;
mod soak;
mod spells;
mod splitting;
mod templates;
mod unit_list;
mod victory;
mod wagons;
mod war;
mod withdrawal;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub use seeding::{each_seed, seeds};

use crate::ai::PlayerKind;
use crate::battle::core::fire::missile;
use crate::battle::core::referee::Roller;
use crate::battle::scale::man_to_man;
use crate::battle::*;
use crate::geometry::{Angle, Vector};
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::{Duel, MissileWeapon};
use crate::rules::melee::Aspect;
use crate::rules::{Dice, Formation, Inches, Options, Rule, Rulebook, TerrainKind};
use crate::scenario::source::Source;
use crate::scenario::{
    FeatureFile, FigureFile, Layout, ObjectiveFile, Scenario, ScenarioFile, ShapeFile, Side, TableFile,
    UnitFile, UnitId,
};
use crate::scene::narration::{Entry, narrate};

pub const NORTH: f64 = 0.0;
pub const EAST: f64 = 90.0;
pub const SOUTH: f64 = 180.0;
pub const WEST: f64 = 270.0;

/// The scenario with each option, at this chance, set at random to any value that the others allow.
fn under_random_options(file: ScenarioFile, chance: f64, dice: &mut Xoshiro256PlusPlus) -> Arc<Scenario> {
    let scenario = Scenario::new(file, Rulebook::stock()).unwrap();
    let mut options = scenario.options.clone();
    for (name, values) in Options::all() {
        let mut other = options.clone();
        other.set(name, values.choose(dice).unwrap()).unwrap();
        if dice.random_bool(chance) && scenario.refuses(&other).is_none() {
            options = other;
        }
    }
    Arc::new(scenario.under(&options).unwrap())
}

pub fn stock(name: &str) -> Arc<Scenario> {
    Arc::new(Scenario::load(&crate::scenario::stock::find(name).unwrap()).unwrap())
}

#[track_caller]
pub fn assert_near(actual: Vector, (x, y): (f64, f64)) {
    assert!(actual.distance(Vector::new(x, y)) < 0.01, "{actual} is not ({x}, {y})");
}

/// A table 100" square. Units are numbered in the order given, and Red's must come first.
#[derive(Clone)]
pub struct Field(pub ScenarioFile);

impl Field {
    pub fn new() -> Self {
        Self(ScenarioFile::blank("", Vector::splat(100.0), 20))
    }

    fn unit(troops: &str, (figures, files): (u32, u32), front: (f64, f64), facing: f64) -> UnitFile {
        let troop = Rulebook::stock().troop_or_character(troops).unwrap();
        let center = Vector::from(front)
            - Angle::new(facing).forward() * Layout::new(&troop, figures, files).depth() / 2.0;
        let files = troop.has_ranks().then_some(files);
        UnitFile {
            troops: troops.to_owned(),
            figures: Some(figures),
            files,
            at: Some(center.into()),
            facing: Some(facing),
            ..UnitFile::default()
        }
    }

    /// `ranks` is the figures and the files; `front` is the center of the front edge.
    pub fn red(mut self, troops: &str, ranks: (u32, u32), front: (f64, f64), facing: f64) -> Self {
        self.0.red.units.push(Self::unit(troops, ranks, front, facing));
        self
    }

    pub fn blue(mut self, troops: &str, ranks: (u32, u32), front: (f64, f64), facing: f64) -> Self {
        self.0.blue.units.push(Self::unit(troops, ranks, front, facing));
        self
    }

    /// Such as "sword/chain-shield", "longbow/leather" or "lance/plate/horse/leader", centered on `at`.
    fn man(&self, arms: &str, at: (f64, f64), facing: f64) -> FigureFile {
        let words: Vec<_> = arms.split('/').collect();
        let shoots = MissileWeapon::all().any(|weapon| weapon.name() == words[0]);
        FigureFile {
            name: format!("{arms} {}", self.0.red.figures.len() + self.0.blue.figures.len()),
            weapon: (!shoots).then(|| words[0].to_owned()),
            missile: shoots.then(|| words[0].to_owned()),
            armor: Some(words[1].to_owned()),
            mount: words.contains(&"horse").then(|| "horse".to_owned()),
            leader: words.contains(&"leader"),
            berserker: words.contains(&"berserker"),
            at: Some(at),
            facing: Some(facing),
            ..FigureFile::default()
        }
    }

    pub fn red_man(mut self, arms: &str, at: (f64, f64), facing: f64) -> Self {
        self.0.red.figures.push(self.man(arms, at, facing));
        self
    }

    pub fn blue_man(mut self, arms: &str, at: (f64, f64), facing: f64) -> Self {
        self.0.blue.figures.push(self.man(arms, at, facing));
        self
    }

    /// A large body of Red's, far away, so that losses elsewhere do not end the battle.
    pub fn red_reserve(self) -> Self {
        self.red("armored-foot", (100, 10), (6.0, 88.0), NORTH)
    }

    pub fn blue_reserve(self) -> Self {
        self.blue("armored-foot", (100, 10), (94.0, 12.0), SOUTH)
    }

    /// Of the unit last added.
    pub fn formation(mut self, name: &str) -> Self {
        self.0.blue.units.last_mut().or(self.0.red.units.last_mut()).unwrap().formation =
            Some(name.to_owned());
        self
    }

    /// Changes the unit last added.
    pub fn last(mut self, change: impl FnOnce(&mut UnitFile)) -> Self {
        change(self.0.blue.units.last_mut().or(self.0.red.units.last_mut()).unwrap());
        self
    }

    /// Of the unit last added.
    pub fn named(self, name: &str) -> Self {
        self.last(|unit| unit.name = Some(name.to_owned()))
    }

    /// Of the unit or the figure last added.
    pub fn with(mut self, gear: &[&str], spells: &[&str]) -> Self {
        let [gear, spells] = [gear, spells].map(|names| names.iter().map(|&name| name.to_owned()).collect());
        let army = if self.0.blue.units.is_empty() && self.0.blue.figures.is_empty() {
            &mut self.0.red
        } else {
            &mut self.0.blue
        };
        match (army.units.last_mut(), army.figures.last_mut()) {
            (Some(unit), _) => (unit.with, unit.spells) = (gear, spells),
            (_, Some(figure)) => (figure.with, figure.spells) = (gear, spells),
            _ => panic!("there is nobody to give it to"),
        }
        self
    }

    /// One figure of a troop type, at 1:1.
    pub fn single(mut self, side: Side, troops: &str, at: (f64, f64), facing: f64) -> Self {
        let name = format!("{troops} {}", self.0.red.figures.len() + self.0.blue.figures.len());
        let troop = Rulebook::stock().troop_or_character(troops).unwrap();
        let mount = (troop.is_horse() && troop.is_mundane()).then(|| "horse".to_owned());
        [&mut self.0.red, &mut self.0.blue][side].figures.push(FigureFile {
            name,
            troops: Some(troops.to_owned()),
            mount,
            at: Some(at),
            facing: Some(facing),
            ..FigureFile::default()
        });
        self
    }

    /// Red's first unit faces north with its front at (50, 50), and Blue's, which is unit 2, faces it from `gap` inches.
    pub fn facing(red: (&str, u32, u32), blue: (&str, u32, u32), gap: f64) -> Self {
        let field = Self::new().red(red.0, (red.1, red.2), (50.0, 50.0), NORTH).red_reserve();
        field.blue(blue.0, (blue.1, blue.2), (50.0, 50.0 - gap), SOUTH).blue_reserve()
    }

    /// Gives Red's first unit this gear and these spells.
    pub fn first_with(mut self, gear: &[&str], spells: &[&str]) -> Self {
        let unit = &mut self.0.red.units[0];
        [unit.with, unit.spells] =
            [gear, spells].map(|names| names.iter().map(|&name| name.to_owned()).collect());
        self
    }

    /// A rectangle, from its top left corner to its bottom right.
    pub fn terrain(mut self, kind: &str, (left, top): (f64, f64), (right, bottom): (f64, f64)) -> Self {
        let shape = ShapeFile::Polygon(vec![(left, top), (right, top), (right, bottom), (left, bottom)]);
        self.0.terrain.push(FeatureFile { kind: kind.to_owned(), shape, barred: None, defense: None });
        self
    }

    pub fn strip(mut self, kind: &str, through: &[(f64, f64)], width: f64) -> Self {
        let shape = ShapeFile::Strip { through: through.to_vec(), width };
        self.0.terrain.push(FeatureFile { kind: kind.to_owned(), shape, barred: None, defense: None });
        self
    }

    pub fn objective(mut self, at: (f64, f64)) -> Self {
        let name = format!("flag {}", self.0.objectives.len());
        self.0.objectives.push(ObjectiveFile { name, at, ..ObjectiveFile::default() });
        self
    }

    pub fn rule(mut self, name: &str, value: &str) -> Self {
        self.0.rules.insert(name.to_owned(), value.to_owned());
        self
    }

    pub fn scenario(self) -> Arc<Scenario> {
        let field = if self.0.blue.units.is_empty() && self.0.blue.figures.is_empty() {
            self.blue_reserve()
        } else {
            self
        };
        Arc::new(Scenario::new(field.0, Rulebook::stock()).unwrap())
    }

    pub fn turns(mut self, turns: u32) -> Self {
        self.0.turns = turns;
        self
    }

    /// At Red's move in turn 1, Red moving first.
    pub fn start(self) -> Play {
        self.start_rolling(&[])
    }

    /// These dice fall after the initiative's.
    pub fn start_rolling(self, dice: &[u8]) -> Play {
        self.open(&[&[6, 1], dice].concat())
    }

    /// These dice fall first.
    pub fn open(self, dice: &[u8]) -> Play {
        let mut play = self.until_first_decision(dice);
        if play.question() == Question::FirstOrLast {
            play.order(Order::MoveFirst(true));
        }
        play
    }

    fn until_first_decision(self, dice: &[u8]) -> Play {
        let mut play =
            Play { battle: Battle::new(self.scenario(), Dice::scripted(dice)), events: Vec::new() };
        play.run();
        play
    }
}

pub struct Play {
    pub battle: Battle,
    pub events: Vec<BattleEvent>,
}

impl Play {
    pub fn view(&self) -> &View {
        self.battle.view()
    }

    pub fn unit(&self, id: u32) -> &Unit {
        &self.view()[UnitId(id)]
    }

    /// Whether or not the side that must decide can see it.
    pub fn truth(&self, id: u32) -> &Unit {
        &self.battle.table()[UnitId(id)]
    }

    /// The figures of a unit that have been killed.
    pub fn dead(&self, id: u32) -> usize {
        let fell = |event: &BattleEvent| match event {
            BattleEvent::Fell { unit, figures } if unit.0 == id => figures.len(),
            _ => 0,
        };
        self.events.iter().map(fell).sum()
    }

    /// On to Blue's move.
    pub fn blue_to_move(&mut self) -> &mut Self {
        self.pass_until(|decision| decision.side == Side::Blue && decision.question == Question::Move)
    }

    /// On to the next caster's choice in this turn, if there is one.
    pub fn await_magic(&mut self) -> &mut Self {
        self.pass_until(|decision| {
            matches!(decision.question, Question::Magic { .. } | Question::FirstOrLast)
        })
    }

    pub fn front(&self, id: u32) -> Vector {
        self.unit(id).pose.at()
    }

    pub fn center(&self, id: u32) -> Vector {
        self.unit(id).body.center
    }

    pub fn question(&self) -> Question {
        self.view().decision.clone().expect("the battle is over").question
    }

    pub fn ask(&self, computer: &mut crate::ai::Computer) -> Order {
        computer.decide(self.view(), &|| self.battle.as_known()).expect("the battle is over")
    }

    /// The next dice to fall.
    pub fn dice(&mut self, faces: &[u8]) -> &mut Self {
        self.battle.world_mut().insert_resource(Roller(Dice::scripted(faces)));
        self
    }

    fn run(&mut self) {
        while let Some(events) = self.battle.step() {
            self.events.extend(events);
            invariants::hold(self.battle.table(), &self.events);
        }
    }

    #[track_caller]
    pub fn order(&mut self, order: Order) -> &mut Self {
        self.battle.order(&order).unwrap_or_else(|refusal| panic!("{order:?} was refused: {refusal}"));
        self.run();
        self
    }

    pub fn refusal(&self, order: Order) -> Option<Refusal> {
        check(self.view(), &order).err()
    }

    #[track_caller]
    pub fn plan(&self, order: Order) -> super::MovePlan {
        match check(self.view(), &order) {
            Ok(Plan::Move(plan)) => plan,
            other => panic!("{other:?}"),
        }
    }

    /// The order to go straight ahead.
    pub fn ahead(&self, id: u32, inches: f64) -> Order {
        let body = self.unit(id).body;
        Order::Move { unit: UnitId(id), route: Route::to(body.center + body.forward * inches) }
    }

    #[track_caller]
    pub fn advance(&mut self, id: u32, inches: f64) -> &mut Self {
        self.order(self.ahead(id, inches))
    }

    #[track_caller]
    pub fn charge(&mut self, unit: u32, target: u32) -> &mut Self {
        self.order(charge(unit, target))
    }

    /// Declines everything, until this comes up or the battle ends.
    pub fn pass_until(&mut self, stop: impl Fn(&Decision) -> bool) -> &mut Self {
        while let Some(decision) = self.view().decision.clone().filter(|decision| !stop(decision)) {
            self.order(match decision.question {
                Question::FirstOrLast => Order::MoveFirst(decision.side == Side::Red),
                question => question.declined(),
            });
        }
        self
    }

    pub fn end_turn(&mut self) -> &mut Self {
        self.pass_until(|decision| decision.question == Question::FirstOrLast)
    }

    /// On to the next turn's first move, Red moving first.
    pub fn next_turn(&mut self) -> &mut Self {
        let side = self.end_turn().view().decision.as_ref().expect("the battle is over").side;
        self.order(Order::MoveFirst(side == Side::Red))
    }

    /// On to the next chance to shoot in this turn, if there is one.
    pub fn await_fire(&mut self) -> &mut Self {
        self.pass_until(|decision| matches!(decision.question, Question::Fire { .. } | Question::FirstOrLast))
    }

    /// On to the next offer in this turn, if there is one.
    pub fn await_offer(&mut self) -> &mut Self {
        self.pass_until(|decision| matches!(decision.question, Question::Offer(_) | Question::FirstOrLast))
    }

    /// The events from `order` on, so many times with other dice, as far as the next turn or until `enough` has happened. All
    /// who can shoot at a move do, unless they `hold_fire`, and all else is declined.
    pub fn trials(
        &mut self,
        times: u64,
        order: &Order,
        hold_fire: bool,
        enough: fn(&BattleEvent) -> bool,
    ) -> Vec<Vec<BattleEvent>> {
        let (before, battle) = (self.battle.snapshot(), &mut self.battle);
        let trial = |seed| {
            battle.restore(&before);
            battle.load_dice(Dice::seeded(seed));
            battle.order(order).unwrap();
            let mut events = Vec::new();
            while !events.iter().any(|event| enough(event) || matches!(event, BattleEvent::TurnBegan(_))) {
                match (battle.step(), battle.view().decision.clone().map(|decision| decision.question)) {
                    (Some(new), _) => events.extend(new),
                    (None, Some(Question::PassThrough { shooters, .. })) if !hold_fire => {
                        battle.order(&Order::PassThrough(shooters)).unwrap()
                    }
                    (None, Some(question)) => battle.order(&question.declined()).unwrap(),
                    (None, None) => break,
                }
            }
            events
        };
        (0..times).map(trial).collect()
    }

    /// What `pick` takes from each event so far.
    fn pick<'a, T>(&'a self, pick: impl FnMut(&'a BattleEvent) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(pick).collect()
    }

    /// The log's entries, with no secrets removed.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.events.iter().filter_map(|event| narrate(&self.view().scenario, event))
    }

    pub fn whole_log(&self) -> String {
        self.entries().map(|entry| format!("{entry}\n")).collect()
    }

    /// The coming round between two men who are locked.
    fn duel(&self, unit: u32, foe: u32) -> Duel<'_> {
        man_to_man::duels::duel(self.view(), self.unit(unit), UnitId(foe)).unwrap().0
    }

    fn move_left(&self, id: u32) -> Inches {
        self.unit(id).move_left(self.view().options())
    }

    pub fn times(&self, rule: Rule) -> usize {
        self.events.iter().filter(|event| event.rule() == rule).count()
    }

    /// Of each round fought: each pool's unit, dice, and the face that kills.
    pub fn rounds(&self) -> Vec<Vec<(u32, u32, i32)>> {
        let pools = |blows: &[Blows]| {
            blows.iter().map(|blow| (blow.unit.0, blow.roll.pool.dice, blow.roll.pool.kills_on())).collect()
        };
        self.pick(
            |event| if let BattleEvent::Round { blows, .. } = event { Some(pools(blows)) } else { None },
        )
    }

    pub fn morale_totals(&self) -> Vec<[u32; 2]> {
        self.pick(
            |event| if let BattleEvent::PostMelee { test, .. } = event { Some(test.totals) } else { None },
        )
    }
}

pub fn charge(unit: u32, target: u32) -> Order {
    Order::Charge { unit: UnitId(unit), target: UnitId(target), aim: None }
}

fn go(unit: u32, to: (f64, f64)) -> Order {
    Order::Move { unit: UnitId(unit), route: Route::to(to.into()) }
}

pub fn volleys(shots: &[(u32, u32)]) -> Order {
    let volley = |&(unit, target): &(u32, u32)| Shot::Volley { unit: UnitId(unit), target: UnitId(target) };
    Order::Fire(shots.iter().map(volley).collect())
}

pub fn aimed(unit: u32, at: impl Into<Vector>) -> Order {
    Order::Fire(vec![Shot::Aimed { unit: UnitId(unit), at: at.into().into(), color: None }])
}

/// `count` dice, of which `sixes` are sixes and the rest ones.
pub fn throw(count: usize, sixes: usize) -> Vec<u8> {
    (0..count).map(|at| if at < sixes { 6 } else { 1 }).collect()
}

pub fn special_move(unit: u32, special_move: SpecialMove) -> Order {
    Order::Do { unit: UnitId(unit), special_move }
}

pub fn cast(spell: Spell, aim: SpellAim) -> Order {
    Order::Magic(Magic::Cast(Casting { spell, variety: Variety::Plain, aim }))
}
