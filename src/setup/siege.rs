//! Makes sieges: a quick one from a recipe, the crew of a new engine, and the castle of a battle in progress.

use super::prelude::*;
use super::{Goal, Recipe, names};
use crate::battle::View;
use crate::battle::modules::siege::{Floor, Site, places};
use crate::geometry::{Angle, Rect};
use crate::rules::siege::{ATTACKERS_DISTANCE, PieceKind, SECTION, StructureKind, WALL_DEPTH};
use crate::scenario::siege::{GearFile, StructureFile};

/// The most points that a quick siege's garrison may have.
pub const MOST_POINTS: f64 = 100.0;
/// The line of the wall's middle, and of the attacker's front.
const WALL: f64 = 13.5;
const FRONT: f64 = WALL + WALL_DEPTH / 2.0 + ATTACKERS_DISTANCE;
const DITCH: f64 = 19.5;
const ENGINES: f64 = 37.5;
const DEPTH: f64 = 48.0;
/// The garrison's points for each two sections of wall.
const POINTS_A_BAY: f64 = 16.0;

/// How the attacker means to get in, besides his ladders.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    Ram,
    Engines,
    Mines,
}

pub fn generate(recipe: &Recipe) -> Result<ScenarioFile, String> {
    if recipe.scale != Scale::Skirmish || recipe.points > MOST_POINTS {
        return Err(format!("a siege is a skirmish, with up to {MOST_POINTS} points for the garrison"));
    }
    let mut random = Random::new(recipe.seed, Purpose::Castle);
    let attacker = recipe.attacker.unwrap_or(Side::BOTH[random.below(2)]);
    let method = [Method::Ram, Method::Engines, Method::Mines][random.below(3)];
    let bays = ((recipe.points / POINTS_A_BAY).round() as usize).clamp(2, 5);
    let (castle, width) = castle(method, bays, &mut random);
    let place = names::of_a_battle(Goal::Pitched, recipe.seed);
    let mut file = ScenarioFile::blank(
        &format!("The Siege of {}", place.split(' ').next().unwrap_or_default()),
        Vector::new(width, DEPTH),
        if method == Method::Mines { 15 } else { 12 },
    );
    let shares = Side::BOTH.map(|side| match method {
        _ if side != attacker => 1.0,
        Method::Ram => 2.5,
        _ => 2.0,
    });
    recipe.raise_armies(&mut file, shares, None, &mut random)?;
    let middle = width / 2.0;
    let strip = |kind, through: [(f64, f64); 2], width| {
        FeatureFile::new(kind, ShapeFile::Strip { through: through.into(), width })
    };
    file.terrain = vec![strip(TerrainKind::Road, [(middle, DEPTH + 2.0), (middle, 4.0)], 2.0)];
    if method == Method::Engines {
        file.terrain.push(strip(TerrainKind::Ditch, [(-2.0, DITCH), (width + 2.0, DITCH)], 3.0));
        file.terrain.push(strip(TerrainKind::Bridge, [(middle, DITCH - 1.9), (middle, DITCH + 1.9)], 3.0));
    }
    let held = Some(attacker.other().name().to_owned());
    file.objectives =
        vec![ObjectiveFile { name: "the keep's door".to_owned(), at: (middle, 4.0), held, look: None }];
    let [engines, mines] = [Method::Engines, Method::Mines].map(|it| u32::from(it == method));
    let siege = SiegeFile {
        attacker: attacker.name().to_owned(),
        bombardment: 18 * engines,
        causeways: engines,
        shafts: 3 * mines,
        mines: 2 * mines,
        counter_mines: mines,
        cauldrons: bays as u32 - 1,
        gear: gear(method, bays, width),
        castle,
    };
    deploy(&mut file, &siege, attacker)?;
    siege.gear.iter().for_each(|gear| add_crew(&mut file, gear, attacker));
    let how = match method {
        Method::Ram => "a ram",
        Method::Engines => "catapults and a siege tower",
        Method::Mines => "mines",
    };
    let [red, blue] = [attacker, attacker.other()].map(Side::title);
    file.briefing = format!(
        "{blue} holds the walls. {red} has ladders and {how}, and {} turns to hold the keep's door for two turns running.",
        file.turns
    );
    file.siege = Some(siege);
    super::give_torches(&mut file);
    Ok(file)
}

/// A wall across the table with a gate in the middle and `bays` structures on each side, and the table's width.
fn castle(method: Method, bays: usize, random: &mut Random) -> (Vec<StructureFile>, f64) {
    let (section, gate) = match method {
        Method::Ram => (StructureKind::Palisade, StructureKind::PalisadeGate),
        _ => (StructureKind::Curtain, StructureKind::Gate),
    };
    let has_towers = method != Method::Ram && random.below(3) > 0;
    let tower = [StructureKind::SquareTower, StructureKind::RoundTower][random.below(2)];
    let width = 2.0 * SECTION * (bays + usize::from(has_towers)) as f64 + WALL_DEPTH;
    let at = |kind: StructureKind, x: f64| StructureFile {
        kind: kind.name().to_owned(),
        at: (x, WALL),
        facing: 180.0,
        stair: kind.is_section(),
        ..Default::default()
    };
    let left: Vec<_> = (0..bays)
        .map(|_| section)
        .chain(has_towers.then_some(tower))
        .zip((0..).map(|bay| SECTION * (f64::from(bay) + 0.5)))
        .collect();
    let right = left.iter().rev().map(|&(kind, x)| at(kind, width - x));
    let mut castle: Vec<_> =
        left.iter().map(|&(kind, x)| at(kind, x)).chain([at(gate, width / 2.0)]).chain(right).collect();
    // A round tower meets a wall at one point only, so it is made wider to overlap it.
    for tower in castle.iter_mut().filter(|it| it.kind == StructureKind::RoundTower.name()) {
        (tower.length, tower.at.0) =
            (Some(SECTION + 1.0), tower.at.0 + (tower.at.0 - width / 2.0).signum() * 0.5);
    }
    (castle, width)
}

fn gear(method: Method, bays: usize, width: f64) -> Vec<GearFile> {
    let at = |kind: PieceKind, x: f64, front: f64| GearFile {
        kind: kind.name().to_owned(),
        at: (x, front + kind.size().1 / 2.0),
        ..Default::default()
    };
    let mut gear = match method {
        Method::Ram => vec![at(PieceKind::Ram, width / 2.0, FRONT)],
        Method::Engines => [3.0, 7.0, 11.0]
            .map(|x| at(PieceKind::LightCatapult, x, ENGINES))
            .into_iter()
            .chain([at(PieceKind::SiegeTower, width - 3.0, FRONT)])
            .collect(),
        Method::Mines => Vec::new(),
    };
    let bays = (0..bays).map(|bay| SECTION * (bay as f64 + 0.5)).flat_map(|x| [x, width - x]);
    let ladders: Vec<_> = bays
        .filter(|&x| method != Method::Engines || x < width - SECTION)
        .map(|x| at(PieceKind::Ladder, x, FRONT))
        .collect();
    gear.extend(ladders);
    gear.extend(
        [SECTION, width - SECTION - 1.0]
            .map(|x| at(PieceKind::Mantlet, x, FRONT))
            .into_iter()
            .filter(|it| method != Method::Engines || it.at.0 == SECTION),
    );
    gear
}

/// The centers of a piece's places on the ground.
fn ground_places(gear: &GearFile) -> Vec<Vector> {
    let (Ok(kind), Ok(body)) = (gear.piece_kind(), gear.body()) else { return Vec::new() };
    let places = places::floors(kind).iter().flat_map(|floor| floor.iter());
    places.filter(|place| place.floor == Floor::Ground).map(|place| body.world(place.offset)).collect()
}

/// Adds an engine's four unarmored crewmen to `side`'s army. Other pieces have no crew of their own.
pub fn add_crew(file: &mut ScenarioFile, gear: &GearFile, side: Side) {
    for at in ground_places(gear).into_iter().filter(|_| gear.piece_kind().is_ok_and(PieceKind::is_engine)) {
        let (weapon, armor) = (Some("dagger".to_owned()), Some("none".to_owned()));
        let man = FigureFile {
            name: "crewman".to_owned(),
            weapon,
            armor,
            at: Some((at.x, at.y)),
            facing: Some(gear.facing),
            ..Default::default()
        };
        let man = names::named(Recruit::Figure(man), &[&file.red, &file.blue]);
        file.army_mut(side).push(man);
    }
}

/// Puts the attackers at their pieces and in rows behind them, and the garrison on its walls and by the objective.
fn deploy(file: &mut ScenarioFile, siege: &SiegeFile, attacker: Side) -> Result<(), String> {
    let validator = Validator::off_the_table(file.clone(), Rulebook::stock(), Scale::Skirmish);
    let (width, middle) = (file.table.width, file.table.width / 2.0);
    let of_kind =
        |test: fn(PieceKind) -> bool| siege.gear.iter().filter(move |gear| gear.piece_kind().is_ok_and(test));
    let mut bearers = of_kind(PieceKind::is_for_assault).flat_map(ground_places);
    let mut loopholes = of_kind(|kind| kind == PieceKind::Mantlet).map(|mantlet| ground_places(mantlet)[0]);
    let sections: Vec<_> = siege.castle.iter().filter(|it| it.stair).map(|it| it.at.0).collect();
    let along = |asides: [f64; 2], y: f64| {
        asides
            .into_iter()
            .flat_map(|aside| sections.iter().map(move |x| Vector::new(x + aside, y)))
            .collect::<Vec<_>>()
            .into_iter()
    };
    let (mut parapet, mut walkway) = (along([2.0, -2.0], WALL + 0.9), along([0.0, 1.2], WALL - 0.2));
    let mut taken: Vec<Rect> = siege
        .gear
        .iter()
        .filter_map(|gear| gear.body().ok())
        .map(|body| Rect { half: body.half + Vector::new(1.1, 1.0), ..body })
        .collect();
    let reserve = validator.scenario.army(attacker.other()).count().div_ceil(4);
    for ((side, at), man) in validator.units() {
        let is_small = !man.troop.is_horse() && man.troop.base().0 <= 1.0;
        let place = match (side == attacker, man.troop.is_missile_troop()) {
            _ if !is_small || man.single.as_ref().is_some_and(|it| it.man.leader) => None,
            (true, true) => loopholes.next(),
            (true, false) => bearers.next(),
            (false, true) => parapet.next(),
            (false, false) => (at >= reserve).then(|| walkway.next()).flatten(),
        };
        let radius = man.troop.base().0 / 2.0 + 0.1;
        let (center, rows) =
            if side == attacker { (FRONT + 5.5, FRONT + 1.0..DEPTH) } else { (4.0, 0.0..WALL - 6.0) };
        let grid = (0..(2.0 * width) as u32).flat_map(|x| {
            (0..(2.0 * DEPTH) as u32).map(move |y| Vector::new(f64::from(x), f64::from(y)) / 2.0)
        });
        let is_free = |at: &Vector| {
            let base = Rect::disc(*at, radius);
            rows.contains(&at.y)
                && base.is_on(Vector::new(width, DEPTH))
                && taken.iter().all(|other| !other.overlaps(&base))
        };
        let spread = if side == attacker { 0.15 } else { 1.0 };
        let far = |at: &Vector| {
            crate::rules::Inches::new(
                ((*at - Vector::new(middle, center)) * Vector::new(spread, 1.0)).length(),
            )
        };
        let place = place
            .or_else(|| grid.filter(is_free).min_by_key(far))
            .ok_or(format!("there is no room for {}", man.name))?;
        taken.push(Rect::disc(place, radius));
        file.army_mut(side).place(at, place, if side == attacker { 0.0 } else { 180.0 });
    }
    Ok(())
}

/// The siege of a battle in progress, to be written as a scenario. The work before the first turn is done.
pub(super) fn as_it_stands(view: &View) -> Option<SiegeFile> {
    let (written_as, site) = (view.scenario.file.siege.as_ref()?, Site::of(view).filter(|_| view.turn() > 0));
    let Some(site) = site else { return Some(written_as.clone()) };
    let castle = site.standing().map(|it| StructureFile {
        defense: Some(it.state.soundness.defense.max(1)),
        rocks: Some(it.state.rocks),
        ..written_as.castle[it.id.0].clone()
    });
    let gear = site.pieces().map(|piece| GearFile {
        at: piece.body().center.into(),
        facing: Angle::of(piece.body().forward).degrees(),
        ..written_as.gear[piece.id.0].clone()
    });
    let cauldrons = site.structures().map(|it| it.state.cauldrons).sum();
    Some(SiegeFile {
        attacker: written_as.attacker.clone(),
        cauldrons,
        castle: castle.collect(),
        gear: gear.collect(),
        ..SiegeFile::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_siege_can_be_played_and_its_attacker_has_about_twice_the_points_or_more() {
        for (seed, points) in (0..24).zip([12.0, 26.0, 36.0, 100.0].into_iter().cycle()) {
            let recipe = Recipe {
                siege: true,
                points,
                attacker: Some(Side::Blue),
                ..Recipe::new(Scale::Skirmish, seed)
            };
            let scenario = Scenario::new(recipe.generate().unwrap(), Rulebook::stock())
                .unwrap_or_else(|problem| panic!("{seed}: {problem}"));
            let ratio = scenario.points(Side::Blue) / scenario.points(Side::Red);
            assert!((1.7..3.6).contains(&ratio), "{seed}: {ratio}");
            assert_eq!(scenario.siege.map(|siege| siege.attacker), Some(Side::Blue));
        }
    }
}
