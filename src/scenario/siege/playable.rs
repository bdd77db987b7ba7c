//! Refuses a siege that cannot be played, such as one whose walkway has no stair.

use pathfinding::prelude::{bfs, bfs_reach};

use super::{Gear, JOINED, Structure};

use crate::rules::siege::{self, PieceKind};
use crate::scenario::prelude::*;

/// How far one structure may run into another, in inches, so that walls can meet at an angle.
const DEEPEST_JOINT: f64 = 1.6;

/// `written` has each unit's side, and its index in that army as written.
pub fn check_playable(scenario: &Scenario, written: &[(Side, usize)], problems: &mut Vec<Problem>) {
    let (Some(siege), Some(file)) = (&scenario.siege, &scenario.file.siege) else { return };
    // Indices match the file only if every part was built.
    if siege.castle.len() != file.castle.len() || siege.gear.len() != file.gear.len() {
        return;
    }
    let mut note = |place: Place, result: Result<(), String>| problems.extend(place.blame(result).err());
    note(Place::Siege, check_rules(scenario));
    for at in 0..siege.castle.len() {
        note(Place::Structure(at), check_structure(scenario, &siege.castle, at));
    }
    for at in 0..siege.gear.len() {
        note(Place::Gear(at), check_gear(scenario, siege, at));
    }
    for (unit, &(side, at)) in scenario.units.iter().zip(written) {
        note(Place::Unit(side, at), check_figure(scenario, siege, unit));
    }
    if let [(name, at)] = &scenario.objectives[..] {
        note(Place::Objective(0), check_reach(scenario, siege, name, *at));
    }
}

fn check_rules(scenario: &Scenario) -> Result<(), String> {
    let objectives = scenario.file.objectives.len();
    require!(scenario.is_skirmish(), "a siege is fought man to man, with `figures` and no `units`");

    require!(scenario.zones.is_none(), "a siege has its own deployment, so its armies have no `zone`");
    require!(objectives == 1, "a siege has one objective, not {objectives}");
    Ok(())
}

fn check_structure(scenario: &Scenario, castle: &[Structure], at: usize) -> Result<(), String> {
    let (Structure { kind, body, stair, .. }, ground) = (&castle[at], &scenario.ground);
    let (name, inner) = (kind.name(), Rect { half: body.half - JOINED, ..*body });
    let is_wet = |kind: TerrainKind| kind == TerrainKind::Moat || kind.is_wet();
    if let Some(water) = ground.features.iter().find(|it| is_wet(it.kind) && it.region.overlaps(&inner)) {
        return Err(format!("this {name} stands in the {}", water.kind.name()));
    }
    let core = Rect { half: (body.half - DEEPEST_JOINT).max(Vector::splat(JOINED)), ..*body };
    let collides = |other: &&Structure| {
        other.body.overlaps(if kind.is_gate() || other.kind.is_gate() { &inner } else { &core })
    };
    if let Some(other) = castle[..at].iter().find(collides) {
        return Err(format!("this {name} overlaps {}", other.name));
    }
    if stair.is_some() {
        let foot = Rect::disc(body.world(Vector::NEG_Y * (body.half.y + super::STAIR.0 + 0.5)), 0.5);
        let is_clear =
            ground.height(foot.center) == 0.0 && ground.closed_under(&foot, Walker::Single).is_none();
        require!(foot.is_on(ground.size) && is_clear, "there is no room at the foot of this {name}'s stair");
    }
    let joined = |&from: &usize| {
        let touches = move |&to: &usize| castle[from].body.is_within(&castle[to].body, JOINED);
        (0..castle.len()).filter(touches).filter(|&to| !castle[to].kind.is_gate())
    };
    let has_stair = |at: usize| {
        let reaches = |stair: &Region| stair.spine().and_then(|spine| spine.0.last().copied());
        let mut heads = ground.of_kind(TerrainKind::Stair).filter_map(reaches);
        castle[at].kind.is_section() && heads.any(|head| castle[at].body.distance_to(head) <= JOINED)
    };
    require!(
        !kind.is_section() || bfs_reach(at, joined).any(has_stair),
        "no stair leads to this {name}'s walkway: give it, or a section that it joins, `stair: true`"
    );
    Ok(())
}

fn check_gear(scenario: &Scenario, siege: &Siege, at: usize) -> Result<(), String> {
    let (gear, ground) = (&siege.gear[at], &scenario.ground);
    let (name, body) = (gear.kind.name(), gear.body_at(gear.pose));
    require!(body.is_on(ground.size), "part of this {name} is off the table");
    if let Some(other) = siege.gear[..at].iter().find(|other| other.body_at(other.pose).overlaps(&body)) {
        return Err(format!("this {name} overlaps {}", other.name));
    }
    let points = || body.corners().into_iter().chain([body.center]);
    let in_a_ditch = gear.kind != PieceKind::Ladder
        && points().any(|at| ground.is(TerrainKind::Ditch, at) && !ground.has(at, TerrainKind::is_crossing));
    if let Some(kind) =
        ground.closed_under(&body, Walker::Engine).or(in_a_ditch.then_some(TerrainKind::Ditch))
    {
        return Err(format!("this {name} cannot stand in the {}", kind.name()));
    }
    let level = ground.height(body.center);
    require!(points().all(|at| ground.height(at) == level), "this {name} must stand on one level");
    require!(level == 0.0 || gear.kind.is_catapult(), "only a catapult may stand on a wall or a tower");
    Ok(())
}

fn check_figure(scenario: &Scenario, siege: &Siege, unit: &UnitSpec) -> Result<(), String> {
    let (name, body) = (&unit.name, unit.body());
    let is_raised = scenario.ground.height(body.center) > 0.0;
    require!(
        !is_raised || !unit.troop.is_horse(),
        "\"{name}\" is mounted, and cannot stand on a wall or a stair"
    );
    let blocks = |gear: &&Gear| !gear.kind.is_for_assault() && gear.body_at(gear.pose).overlaps(&body);
    siege.gear.iter().find(blocks).map_or(Ok(()), |gear| Err(format!("\"{name}\" overlaps {}", gear.name)))
}

/// Searches an inch at a time from the attackers to the objective. A structure can be passed if they have any means.
fn check_reach(scenario: &Scenario, siege: &Siege, name: &str, objective: Vector) -> Result<(), String> {
    let (ground, attackers) = (&scenario.ground, || scenario.army(siege.attacker));
    let Some(start) = attackers().next().map(|unit| unit.body().center) else { return Ok(()) };
    if attackers().any(|unit| unit.troop.wings().is_some()) {
        return Ok(());
    }
    let batters = |troop: &Troop| {
        siege::creature_damage(troop).is_some() || troop.caster().is_some() || troop.has(Ability::Torches)
    };
    let has_means = siege.mines > 0
        || siege.gear.iter().any(|gear| gear.side == siege.attacker && gear.kind != PieceKind::Mantlet)
        || attackers().any(|unit| batters(&unit.troop));
    let reaches = |walls_open: bool| {
        let point = |(x, y): (i32, i32)| start + Vector::new(f64::from(x), f64::from(y));
        let is_open = |&cell: &(i32, i32)| {
            let at = point(cell);
            let bars = |kind: TerrainKind| match kind {
                TerrainKind::Moat => siege.causeways == 0 && !ground.has(at, TerrainKind::is_crossing),
                _ if kind.is_built() => !walls_open,
                _ => kind.is_closed(Walker::Single) && !kind.is_low() && kind != TerrainKind::Door,
            };
            Rect::disc(at, 0.0).is_on(ground.size) && !ground.has(at, bars)
        };
        let steps = |&(x, y): &(i32, i32)| {
            [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(is_open)
        };
        bfs(&(0, 0), steps, |&cell| point(cell).distance(objective) <= 1.5).is_some()
    };
    require!(
        reaches(true),
        "the attacker cannot reach {name}: it needs a bridge or a causeway, or clear ground"
    );
    require!(
        has_means || reaches(false),
        "the attacker cannot reach {name}: give him a ladder, a ram, a siege tower, an engine or a mine"
    );
    Ok(())
}
