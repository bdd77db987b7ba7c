//! Validates a siege's castle and gear, and adds the castle to the ground.

use super::{Gear, GearFile, STAIR, Structure, StructureFile};
use crate::rules::siege::{PieceKind, StructureKind, WALL_DEPTH};
use crate::scenario::prelude::*;

const MOST_STRUCTURES: usize = 100;
const MOST_GEAR: usize = 60;
/// The limit on causeways, shafts, mines, counter-mines and cauldrons, and on a structure's rocks.
const MOST_OF_EACH: u32 = 20;
const DEFENSE: RangeInclusive<u32> = 1..=200;
const BOMBARDMENT: RangeInclusive<u32> = 0..=60;

pub fn build(scenario: &mut Scenario, problems: &mut Vec<Problem>) {
    let Some(file) = scenario.file.siege.clone() else { return };
    let mut note = |place: Place, result: Result<(), String>| problems.extend(place.blame(result).err());
    let attacker = names::find("side", &file.attacker, Side::NAMES).map_err(String::from);
    note(Place::Siege, attacker.clone().and(check_numbers(&file)));
    let count = |number: u32| number.min(MOST_OF_EACH) as usize;
    let mut siege = Siege {
        attacker: attacker.unwrap_or_default(),
        castle: Vec::new(),
        gear: Vec::new(),
        bombardment: file.bombardment,
        causeways: count(file.causeways),
        shafts: count(file.shafts),
        mines: count(file.mines),
        counter_mines: count(file.counter_mines),
        cauldrons: count(file.cauldrons),
    };
    let (size, mut features) = (scenario.ground.size, scenario.ground.features.clone());
    for (at, raw) in file.castle.iter().enumerate().take(MOST_STRUCTURES) {
        let built = structure(raw, size, &mut features);
        note(Place::Structure(at), built.map(|built| siege.castle.push(built)));
    }
    scenario.ground = Ground::new(size, features);
    for (at, raw) in file.gear.iter().enumerate().take(MOST_GEAR) {
        note(Place::Gear(at), gear(raw, scenario, siege.attacker).map(|gear| siege.gear.push(gear)));
    }
    number(siege.castle.iter_mut().map(|structure| &mut structure.name).collect());
    number(siege.gear.iter_mut().map(|gear| &mut gear.name).collect());
    scenario.siege = Some(siege);
}

fn check_numbers(file: &SiegeFile) -> Result<(), String> {
    bounded("the number of structures in a `castle`", file.castle.len(), 1..=MOST_STRUCTURES)?;
    bounded("the number of pieces of `gear`", file.gear.len(), 0..=MOST_GEAR)?;
    bounded("`bombardment`", file.bombardment, BOMBARDMENT)?;
    bounded("`causeways`", file.causeways, 0..=MOST_OF_EACH)?;
    bounded("`shafts`", file.shafts, 0..=MOST_OF_EACH)?;
    bounded("`counter_mines`", file.counter_mines, 0..=MOST_OF_EACH)?;
    bounded("`cauldrons`", file.cauldrons, 0..=MOST_OF_EACH)?;
    let (mines, shafts) = (file.mines, file.shafts);
    require!(mines <= shafts, "each mine needs a shaft, but there are {mines} `mines` and {shafts} `shafts`");
    Ok(())
}

impl StructureFile {
    pub fn structure_kind(&self) -> Result<StructureKind, String> {
        Ok(names::find("structure", &self.kind, StructureKind::NAMES)?)
    }

    /// The ground that it covers. Its front is its outer face.
    pub fn body(&self) -> Result<Rect, String> {
        let kind = self.structure_kind()?;
        let what = format!("a {}'s `length`", kind.name());
        let length = bounded(&what, self.length.unwrap_or(kind.usual_length()), kind.lengths())?;
        let half = Vector::new(length, if kind.is_tower() { length } else { WALL_DEPTH }) / 2.0;
        let body = Rect::facing(self.at.into(), angle("facing", self.facing)?.forward(), half);
        Ok(Rect { round: kind == StructureKind::RoundTower, ..body })
    }
}

impl GearFile {
    pub fn piece_kind(&self) -> Result<PieceKind, String> {
        Ok(names::find("gear", &self.kind, PieceKind::NAMES)?)
    }

    pub fn body(&self) -> Result<Rect, String> {
        let half = Vector::from(self.piece_kind()?.size()) / 2.0;
        Ok(Rect::facing(self.at.into(), angle("facing", self.facing)?.forward(), half))
    }
}

fn structure(raw: &StructureFile, table: Vector, features: &mut Vec<Feature>) -> Result<Structure, String> {
    on_table(raw.at, table)?;
    let (kind, body) = (raw.structure_kind()?, raw.body()?);
    let defense = bounded("`defense`", raw.defense.unwrap_or(kind.usual_defense()), DEFENSE)?;
    let rocks = bounded("`rocks`", raw.rocks.unwrap_or(u32::from(!kind.is_gate())), 0..=MOST_OF_EACH)?;
    require!(!raw.stair || kind.is_section(), "only a section of wall has a `stair`, not a {}", kind.name());
    require!(rocks == 0 || !kind.is_gate(), "a gate has no walkway, so it has no `rocks`");
    let mut add = |kind, region| {
        features.push(Feature { kind, region, bar: None });
        features.len() as u32 - 1
    };
    // A top is a hair longer than its structure, so that there is no crack between two that touch.
    let top = Rect { half: body.half + Vector::X * if kind.is_gate() { 0.0 } else { 0.002 }, ..body };
    let region = match body.round {
        true => Region::oval(body.center, body.half * 2.0, Angle::default()),
        false => Region::polygon(top.corners().to_vec()),
    };
    let feature = add(kind.terrain(), region);
    let stair = raw.stair.then(|| {
        let ends = [STAIR.0, -0.01].map(|behind| body.world(Vector::NEG_Y * (body.half.y + behind)));
        add(TerrainKind::Stair, Region::strip(&ends, STAIR.1))
    });
    let name = if kind == StructureKind::Building { kind.name() } else { kind.terrain().name() };
    Ok(Structure { kind, name: name.to_owned(), body, defense, rocks, feature, stair })
}

fn gear(raw: &GearFile, scenario: &Scenario, attacker: Side) -> Result<Gear, String> {
    let (kind, center) = (raw.piece_kind()?, on_table(raw.at, scenario.ground.size)?);
    let side = named("side", raw.side.as_ref(), &Side::NAMES)?.unwrap_or(attacker);
    require!(side == attacker || !kind.is_for_assault(), "only the attacker has a {}", kind.name());
    let engine = kind.is_engine().then(|| scenario.rulebook.troop(kind.name()).cloned()).transpose()?;
    let pose = Pose::centered(center, angle("facing", raw.facing)?, kind.size().1);
    Ok(Gear { kind, name: kind.name().to_owned(), side, pose, engine })
}

/// Numbers the names that are shared, and puts "the" before each of the others.
fn number(mut names: Vec<&mut String>) {
    let plain: Vec<_> = names.iter().map(|name| name.to_string()).collect();
    for (at, name) in names.iter_mut().enumerate() {
        let count = |names: &[String]| names.iter().filter(|other| **other == plain[at]).count();
        **name = match count(&plain) {
            1 => format!("the {name}"),
            _ => format!("{name} {}", count(&plain[..=at])),
        };
    }
}
