//! The 3" zone of control, which locks two men in melee.

use super::walls;
use crate::battle::core::prelude::*;
use crate::geometry::chord;

/// What has just happened that may have brought men within reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Locking {
    Move(UnitId),
    /// A continued charge, which also locks men who refused melee. Its point of entry decides the side attacked.
    RunOn(UnitId, Point),
    /// Any pair may be in reach, as after simultaneous movement or a death that leaves a line open.
    Any,
    /// The turn has ended, so men who refused melee can be locked again.
    TurnEnd,
}

impl Locking {
    fn mover(self) -> Option<UnitId> {
        if let Self::Move(unit) | Self::RunOn(unit, _) = self { Some(unit) } else { None }
    }

    /// The men whose locks may have changed, by id. A move affects only those near it, and the mover's old foes.
    fn concerns(self, view: &View) -> Vec<&Unit> {
        let Some(mover) = self.mover().map(|mover| &view[mover]) else { return view.on_table().collect() };
        let gone = mover.pace().charge.max(mover.activity.spent).get();
        let near = view.units_near(&mover.body, gone + 2.0 * mover.zone.0.get());
        let mut men: Vec<_> = near.chain(view.foes_of(mover).filter(|foe| foe.is_on_table())).collect();
        men.sort_by_key(|man| man.id);
        men.dedup_by_key(|man| man.id);
        men
    }
}

/// The figures, other than `ends`, whose bases lie on the line between two centers.
pub fn in_the_way(view: &View, from: Vector, to: Vector, ends: [UnitId; 2]) -> impl Iterator<Item = &Unit> {
    let line = Rect::along(from, to, 0.0);
    let aloft = view[ends[1]].is_aloft();
    view.units_near(&line, 0.0).filter(move |other| {
        !ends.contains(&other.id) && other.is_aloft() == aloft && other.body.overlaps(&line)
    })
}

/// Whether `unit`, standing on `body`, is in melee range of `enemy` with nothing between them.
pub fn in_reach(view: &View, unit: &Unit, body: &Rect, enemy: &Unit) -> bool {
    let (from, to) = (body.center, enemy.body.center);
    unit.is_aloft() == enemy.is_aloft()
        && body.is_within(&enemy.body, enemy.zone.0.get())
        && in_the_way(view, from, to, [unit.id, enemy.id]).next().is_none()
        && (unit.is_aloft()
            || (walls::between(view, from, to).is_none() && !Modules::are_parted(view, [body, &enemy.body])))
}

/// The enemies who would engage `unit` if he stopped on `body`, the nearest first.
pub fn met_at<'a>(view: &'a View, unit: &Unit, body: &Rect) -> Vec<&'a Unit> {
    let near = view.opponents_near(unit, *body, unit.zone.0.get());
    let mut met: Vec<_> = near.filter(|enemy| in_reach(view, unit, body, enemy)).collect();
    met.sort_by_key(|enemy| Inches::new(enemy.body.distance(body)));
    met
}

/// How far `unit` can go along `way` before he is in reach of `enemy`. One who starts in reach may still move away.
pub fn zone_ahead(view: &View, unit: &Unit, body: &Rect, way: (Vector, f64), enemy: &Unit) -> Option<f64> {
    let (direction, length) = way;
    let radius = body.half.x + enemy.body.half.x + enemy.zone.0.get();
    let (enter, leave) = chord(body.center, direction, enemy.body.center, radius)?;
    let (enter, leave) = (enter.max(0.0), leave.min(length));
    let reaches = |gone: f64| in_reach(view, unit, &body.shifted(direction * gone), enemy);
    if !within(enter, leave) {
        return None;
    } else if reaches(enter) {
        let closing = direction.dot(enemy.body.center - body.center) > 0.0;
        return (enter > 0.0 || closing).then_some(enter.min(length));
    }
    // Something is between them at the zone's edge, so search for the first point where the line is clear.
    let steps = ((leave - enter) / 0.1).ceil() as u32;
    let mut open =
        (1..=steps).map(|step| (enter + f64::from(step) * 0.1).min(leave)).find(|&gone| reaches(gone))?;
    let mut screened = (open - 0.1).max(enter);
    for _ in 0..4 {
        let middle = open.midpoint(screened);
        *(if reaches(middle) { &mut open } else { &mut screened }) = middle;
    }
    Some((open + TOLERANCE).min(length))
}

/// The side of `defender` that is attacked from `from`: front up to 45°, flank up to 135°, and rear beyond that.
pub fn side_attacked(defender: &Unit, from: Vector) -> Aspect {
    let bearing = defender.pose.facing.turn_to(Angle::of(from - defender.body.center));
    match bearing.abs() {
        ..=45.05 => Aspect::Front,
        135.05.. => Aspect::Rear,
        _ if bearing < 0.0 => Aspect::Left,
        _ => Aspect::Right,
    }
}

/// Which of `pair` is the attacker: the one who moved in, or else the one who charged. `None` for a tie.
fn attacker_of(pair: [&Unit; 2], locking: Locking) -> Option<usize> {
    let claims = [0, 1].map(|at| {
        let (unit, foe) = (pair[at], pair[1 - at]);
        let able = !unit.is_fleeing()
            && !unit.is_stunned()
            && !unit.is_helpless()
            && unit.activity.refused.is_none();
        // One who was overtaken while walking away has not moved in.
        let came = unit.activity.marched && unit.pose.has_in_arc(foe.body.center, 90.0, 90.0);
        (able, locking.mover() == Some(unit.id), came && unit.activity.charge.is_some(), came)
    });
    (claims[0] != claims[1]).then(|| usize::from(claims[1] > claims[0]))
}

pub fn lock(
    In(locking): In<Locking>,
    view: Res<View>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let men = locking.concerns(&view);
    for &unit in men.iter().filter(|unit| unit.in_melee()) {
        let parted = |foe: &Unit| {
            let left = |man: &Unit| man.activity.marched || man.is_fleeing();
            unit.is_aloft() != foe.is_aloft()
                || ((left(unit) || left(foe)) && !unit.body.is_within(&foe.body, unit.zone.0.get()))
        };
        for foe in unit.foes().filter(|&foe| parted(&view[foe])) {
            engagements.of(unit.id).locks.retain(|lock| lock.foe != foe);
            engagements.of(foe).locks.retain(|lock| lock.foe != unit.id);
        }
    }
    let first = view.progress.first_mover.unwrap_or_default();
    let pairs = men.iter().filter(|unit| unit.side() == first).flat_map(|&unit| {
        view.enemies_near(unit, unit.body, unit.zone.0.get()).map(move |enemy| [unit, enemy])
    });
    let quarrels = men.iter().filter_map(|&unit| {
        let rival = &view[unit.allegiance.quarrel?];
        let is_first = rival.allegiance.quarrel.is_none_or(|other| other > rival.id);
        (rival.is_on_table() && is_first).then_some([unit, rival])
    });
    for pair in pairs.chain(quarrels).filter(|[a, b]| a.body.is_within(&b.body, b.zone.0.get())) {
        let excused = |man: &Unit, by: &Unit| {
            let run_down = matches!(locking, Locking::RunOn(charger, _) if charger == by.id);
            man.activity.refused.is_some() && locking != Locking::TurnEnd && !run_down
        };
        let [a, b] = pair;
        // Two who are left facing each other by a death wait for the next turn's round.
        let bystanders = view.progress.phase == Phase::Melee
            && locking.mover().is_some_and(|mover| mover != a.id && mover != b.id);
        if bystanders
            || a.lock_with(b.id).is_some()
            || excused(a, b)
            || excused(b, a)
            || !in_reach(&view, a, &a.body, b)
        {
            continue;
        }
        let mut roll_off = Vec::new();
        let ahead = attacker_of(pair, locking).unwrap_or_else(|| {
            roll_off = referee.dice.contest();
            usize::from(roll_off.last().is_some_and(|[a, b]| b > a))
        });
        let (attacker, defender) = (pair[ahead], pair[1 - ahead]);
        roll_off.iter_mut().for_each(|dice| dice.rotate_left(ahead));
        let charged = attacker.charging().is_some_and(|charge| charge.target == defender.id);
        let from = match locking {
            Locking::RunOn(_, entered) if charged => side_attacked(defender, entered.vector()),
            _ => side_attacked(defender, attacker.body.center),
        };
        // Catching a man who fled from this charge counts as the second round of their melee.
        let charge = attacker.activity.charge.as_ref();
        let rounds = u32::from(charge.is_some_and(|charge| charge.met.contains(&defender.id)));
        for (role, man, foe) in [(Role::Attacker, attacker, defender), (Role::Defender, defender, attacker)] {
            let lock = Lock { foe: foe.id, role, from, charged, rounds, quiet: 0, had_first: Role::Attacker };
            let locks = &mut engagements.of(man.id).locks;
            locks.push(lock);
            locks.sort_by_key(|lock| lock.foe);
        }
        referee.report(BattleEvent::Locked { unit: attacker.id, enemy: defender.id, aspect: from, roll_off });
    }
}

/// The nearest of those who have engaged him.
pub fn nearest_foe<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    view.foes_of(unit).min_by_key(|foe| foe.gap_to(unit))
}
