//! How the computer deploys an army: foot in the center, then missile troops, and horse on the wings, each on ground
//! that suits it.

use super::prelude::*;
use crate::geometry::{Angle, Rect, Region};

const STEP: f64 = 0.5;
/// The share of the zone's width that the first line may take.
const FIRST_LINE_SHARE: f64 = 0.88;
/// How many inches missile troops and engines will go out of their way to stand on a hill. All placement costs are in
/// such inches.
const HILL_BONUS: f64 = 3.0;
/// The cost of having a river between a unit and the middle of its zone.
const CUT_OFF_COST: f64 = 30.0;
/// The cost of each inch by which a commander is within reach of the enemy's first move.
const EXPOSURE_COST: f64 = 100.0;
/// How many inches beyond its move a unit can make contact, allowing for a zone of control and the swing of a corner.
const CONTACT_MARGIN: f64 = 2.0;

/// A unit's role, in order from the center of the line outward.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Commander,
    Caster,
    Champion,
    Foot,
    Engine,
    Missile,
    Horse,
}

impl Role {
    fn of(unit: &UnitSpec) -> Self {
        match &*unit.troop {
            troop if troop.is_commander() => Self::Commander,
            troop if troop.caster().is_some() || unit.is_wagon => Self::Caster,
            troop if troop.engine().is_some() => Self::Engine,
            troop if troop.is_horse() || troop.wings().is_some() => Self::Horse,
            troop if troop.is_lone_creature() => Self::Champion,
            troop if troop.is_missile_troop() => Self::Missile,
            _ => Self::Foot,
        }
    }
}

/// Where the enemy stands along our front, as averages weighted by points. `horse` and `pikes` are relative to
/// `middle`.
#[derive(Default)]
struct EnemyPositions {
    middle: f64,
    horse: f64,
    pikes: f64,
}

/// Places every unit of a side in its zone, taking account of the visible enemies already on the table.
pub fn deploy(file: &mut ScenarioFile, side: Side) -> Result<(), String> {
    let validator = Validator::off_the_table(file.clone(), Rulebook::stock(), file.scale());
    let zones = validator.scenario.zones.ok_or("the armies have no zones to be set up in")?;
    let mut placer = Placer::new(&validator.scenario, zones, side);
    let front = placer.front;
    let is_posted = |at| file.army(side).get(at).is_some_and(|recruit| recruit.is_posted());
    let hidden = validator.units().filter(|((owner, _), unit)| unit.in_ambush && *owner == side);
    placer.taken.extend(hidden.filter_map(|((_, at), unit)| {
        let (center, facing) = file.army(side).get(at)?.stand()?;
        Some(Rect { center, forward: Angle::new(facing).forward(), ..unit.body() })
    }));
    let units: Vec<_> = validator
        .units()
        .filter(|unit| unit.0.0 == side && !is_posted(unit.0.1))
        .map(|((_, at), unit)| (at, unit))
        .collect();

    let planned = plan(units, &front, &enemy_positions(&validator, side.other(), &front), placer.gap);
    let shift = placer.best_shift(&planned);
    for (at, unit, wanted) in planned {
        let center = placer
            .put(unit, wanted + Vector::X * shift)
            .ok_or_else(|| format!("there is no room in {}'s zone for {}", side.title(), unit.name))?;
        file.army_mut(side).place(at, center, Angle::of(front.forward).degrees());
    }
    Ok(())
}

/// The farthest from its zone that any of a side's units can make contact in its first move, by land or by air.
pub(super) fn first_move_reach(scenario: &Scenario, side: Side) -> f64 {
    let troops = scenario.army(side).map(|unit| &unit.troop);
    let paces = troops.filter(|troop| troop.fights() && !troop.is_commander()).flat_map(|troop| {
        [troop.pace.march, troop.pace.charge].into_iter().chain(troop.wings().map(|wings| wings.pace))
    });
    paces.max().map_or(0.0, |pace| pace.get() + CONTACT_MARGIN)
}

/// The nearest place to `near` at which a unit can stand, among the others that are on the table.
pub fn find_room(validator: &Validator, unit: &UnitSpec, (near, facing): (Vector, f64)) -> Option<Vector> {
    let (scenario, forward) = (&validator.scenario, Angle::new(facing).forward());
    let others: Vec<_> = validator.units().map(|(_, other)| other.body()).collect();
    let mut places: Vec<_> = (-80..=80).flat_map(|aside| (-40..=40).map(move |back| (aside, back))).collect();
    // Moving sideways is preferred to moving forward or back.
    places.sort_by_key(|&(aside, back): &(i32, i32)| aside.abs() + 4 * back.abs() + i32::from(back < 0));
    places
        .into_iter()
        .map(|(aside, back)| near + (forward.perp() * f64::from(aside) - forward * f64::from(back)) * STEP)
        .find(|&center| {
            let body = Rect { center, forward, ..unit.body() };
            body.is_on(scenario.ground.size)
                && others.iter().all(|other| !body.is_within(other, STEP / 2.0))
                && unit.barred_by(&scenario.ground, &body).is_none()
        })
}

fn enemy_positions(validator: &Validator, enemy: Side, front: &Rect) -> EnemyPositions {
    let seen = validator.units().filter(|(place, unit)| {
        place.0 == enemy && unit.troop.invisibility().is_none() && !unit.in_ambush && unit.arrives.is_none()
    });
    let placed = seen.filter_map(|((_, at), unit)| {
        Some((unit, front.local(validator.scenario.file.army(enemy).get(at)?.stand()?.0).x))
    });
    let placed: Vec<_> = placed.collect();
    let middle_of = |test: fn(&UnitSpec) -> bool| {
        let chosen = placed.iter().filter(|unit| test(unit.0));
        let weighed = chosen.map(|&(unit, along)| Vector::new(along, 1.0) * unit.worth(unit.figures));
        Some(weighed.sum::<Vector>()).filter(|sum| sum.y > 0.0).map(|sum| sum.x / sum.y)
    };
    middle_of(|_| true).map_or(EnemyPositions::default(), |middle| {
        let off_middle = |test| middle_of(test).map_or(0.0, |along| along - middle);
        EnemyPositions {
            middle,
            horse: off_middle(|unit| unit.troop.is_horse()),
            pikes: off_middle(|unit| unit.troop.pole_arm().is_some()),
        }
    })
}

/// Where each unit would stand on a bare table, as inches right of the zone's middle and inches back from its front.
fn plan<'a>(
    mut units: Vec<(usize, &'a UnitSpec)>,
    front: &Rect,
    enemy: &EnemyPositions,
    gap: f64,
) -> Vec<(usize, &'a UnitSpec, Vector)> {
    let (width, worth) =
        (|unit: &UnitSpec| unit.layout().width() + gap, |unit: &UnitSpec| unit.worth(unit.figures));
    units.sort_by(|a, b| Role::of(a.1).cmp(&Role::of(b.1)).then(worth(b.1).total_cmp(&worth(a.1))));
    let (mut second, mut first): (Vec<_>, Vec<_>) =
        units.into_iter().partition(|unit| Role::of(unit.1) <= Role::Caster);
    // While the first line is too wide, the cheapest unit of the most numerous role moves to the second. Missile
    // troops count for less, because they cannot shoot from there.
    while first.iter().map(|unit| width(unit.1)).sum::<f64>() > FIRST_LINE_SHARE * front.width()
        && first.len() > 1
    {
        let numbers = |role| {
            first.iter().filter(|unit| Role::of(unit.1) == role).count()
                * if role == Role::Missile { 1 } else { 3 }
        };
        let role = [Role::Engine, Role::Champion, Role::Missile, Role::Horse, Role::Foot]
            .into_iter()
            .max_by_key(|&role| numbers(role));
        second.push(first.remove(first.iter().rposition(|unit| Some(Role::of(unit.1)) == role).unwrap_or(0)));
    }
    second.sort_by_key(|unit| Role::of(unit.1));
    let behind = first.iter().map(|unit| unit.1.layout().depth()).fold(0.0, f64::max) + gap;
    let mut planned = Vec::new();
    for (line, back) in [(first, 0.0), (second, behind)] {
        let (mut wings, start) = ([0.0; 2], planned.len());
        for (at, unit) in line {
            // Pikes go opposite the enemy's horse, and horse away from the enemy's pikes.
            let lean = match &unit.troop {
                troop if troop.pole_arm().is_some() => enemy.horse,
                troop if troop.is_horse() => -enemy.pikes,
                _ => 0.0,
            };
            let pull = if lean.abs() > 2.0 { lean.signum() * 2.0 * width(unit) } else { 0.0 };
            let right = wings[1] <= wings[0] + pull;
            let out = wings[usize::from(right)] + width(unit) / 2.0;
            wings[usize::from(right)] += width(unit);
            planned.push((at, unit, Vector::new(if right { out } else { -out }, back)));
        }
        let slack = (front.half.x - (wings[0] + wings[1]) / 2.0).max(0.0);
        let shift = (wings[0] - wings[1]) / 2.0 + (enemy.middle * 0.6).clamp(-slack, slack);
        planned[start..].iter_mut().for_each(|wanted| wanted.2.x += shift);
    }
    planned
}

struct Placer<'a> {
    ground: &'a Ground,
    zone: Zone,
    front: Rect,
    gap: f64,
    taken: Vec<Rect>,
    /// The enemy's zone, and how far from it the enemy can make contact in the first move.
    threat: (Zone, f64),
}

impl<'a> Placer<'a> {
    fn new(scenario: &'a Scenario, zones: [Zone; 2], side: Side) -> Self {
        let (zone, theirs) = (zones[side], zones[side.other()]);
        let taken = scenario.props.iter().map(|prop| Rect::upright(prop.1, Vector::new(2.0, 0.5))).collect();
        let threat = (theirs, first_move_reach(scenario, side.other()));
        let gap = scenario.scale.setup().between_units;
        Self { ground: &scenario.ground, zone, front: zone.facing(theirs), gap, taken, threat }
    }

    /// How far to shift the whole army to the right, to give it the best ground ahead.
    fn best_shift(&self, planned: &[(usize, &UnitSpec, Vector)]) -> f64 {
        let cost = |shift: f64| {
            let each = planned.iter().map(|&(_, unit, wanted)| {
                let local = Vector::new(wanted.x + shift, self.front.half.y - unit.body().half.y - wanted.y);
                let body =
                    Rect { center: self.front.world(local), forward: self.front.forward, ..unit.body() };
                if self.zone.holds(&body) { self.terrain_cost(unit, &body) } else { CUT_OFF_COST }
            });
            each.sum::<f64>() + 0.4 * shift.abs()
        };
        let shifts = (-16..=16).map(f64::from).map(|shift| (shift, cost(shift)));
        shifts.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |best| best.0)
    }

    /// Places a unit near `wanted`. If there is no room with a gap round it, the unit may touch its neighbors.
    fn put(&mut self, unit: &UnitSpec, wanted: Vector) -> Option<Vector> {
        let body =
            [self.gap - STEP - 0.1, 0.0].into_iter().find_map(|gap| self.best_place(unit, wanted, gap))?;
        self.taken.push(body);
        Some(body.center)
    }

    fn best_place(&self, unit: &UnitSpec, wanted: Vector, gap: f64) -> Option<Rect> {
        let shape = Rect { forward: self.front.forward, ..unit.body() };
        let steps = |inches: f64| (0..=(inches / STEP) as u32).map(|step| STEP * f64::from(step));
        let foremost = self.front.half.y - shape.half.y;
        let mut best: Option<(f64, Rect)> = None;
        for aside in steps(self.front.width() + wanted.x.abs()).flat_map(|aside| [aside, -aside]) {
            if best.is_some_and(|best| aside.abs() - HILL_BONUS > best.0) {
                break;
            }
            for back in steps(2.0 * foremost) {
                let local = Vector::new((wanted.x / STEP).round() * STEP + aside, foremost - back);
                let body = Rect { center: self.front.world(local), ..shape };
                let strayed = aside.abs() + 4.0 * (back - wanted.y).abs();
                let clear = |other: &Rect| {
                    if gap > 0.0 { !body.is_within(other, gap) } else { body.is_clear_of(other) }
                };
                if best.is_none_or(|best| strayed - HILL_BONUS < best.0)
                    && self.zone.holds(&body)
                    && self.taken.iter().all(clear)
                    && unit.barred_by(self.ground, &body).is_none()
                {
                    let cost = strayed + self.terrain_cost(unit, &body) + self.exposure_cost(unit, &body);
                    best = best.filter(|best| best.0 <= cost).or(Some((cost, body)));
                }
            }
        }
        best.map(|best| best.1)
    }

    /// The cost of putting a commander where the enemy can reach him before he moves.
    fn exposure_cost(&self, unit: &UnitSpec, body: &Rect) -> f64 {
        let (zone, reach) = self.threat;
        if unit.troop.is_commander() {
            EXPOSURE_COST * (reach - zone.rect().distance(body)).max(0.0)
        } else {
            0.0
        }
    }

    /// The cost of the terrain under and ahead of a unit placed at `body`.
    fn terrain_cost(&self, unit: &UnitSpec, body: &Rect) -> f64 {
        let role = Role::of(unit);
        let ahead = (0..5).flat_map(|step| {
            [-1.0, 0.0, 1.0]
                .map(|across| body.world(Vector::new(across * body.half.x, 3.0 * f64::from(step))))
        });
        let cost = |kind: TerrainKind| match kind {
            _ if kind.is_closed(unit.walker()) => 4.0,
            TerrainKind::Woods if role == Role::Missile => 1.0,
            TerrainKind::Hill => 0.0,
            _ if kind.is_water() || kind.halves_speed() => 0.6,
            _ => 0.3 * f64::from(u8::from(role == Role::Horse && kind.stops_charge())),
        };
        let cuts_off =
            |river: &Region| river.overlaps(body) || !river.spans(body.center, self.front.center).is_empty();
        let high =
            matches!(role, Role::Missile | Role::Engine) && self.ground.is(TerrainKind::Hill, body.front());
        ahead.flat_map(|at| self.ground.at(at)).map(cost).sum::<f64>()
            + if self.ground.of_kind(TerrainKind::River).any(cuts_off) { CUT_OFF_COST } else { 0.0 }
            - if high { HILL_BONUS } else { 0.0 }
    }
}
