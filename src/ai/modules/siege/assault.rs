//! What each of the attacker's men does.

use super::prelude::*;

/// The men who are worth having at one ladder, and at one barricade.
const LADDER_PARTY: usize = 5;
const BREACH_PARTY: usize = 8;
/// How far from the wall a shooter stands, in inches.
const SHOOTING_DISTANCE: f64 = 8.0;
/// A man with no task who is within this many inches of a raised ladder's foot is waiting to climb it.
const QUEUE: f64 = 3.5;
/// A man this near an enemy who has sallied out goes to fight him.
const ALARM: f64 = 9.0;

/// `None` leaves the man to the captain.
pub fn order_for(site: Site, unit: &Unit, skill: Skill) -> Option<Choice> {
    let (at, is_open) = (unit.body.center, ways_in(site).next().is_some());
    if let Some((piece, _)) = site.post_of(unit).filter(|_| site.is_climbing(unit)) {
        let is_stranded = piece.state.against.is_none() && is_open && !unit.is_shooter();
        return Some(give(
            unit,
            Some(if is_stranded { Task::Leave } else { Task::Use(piece.id) }),
            "go on over the wall",
        ));
    } else if !site.is_outside(at) {
        return open_gate(site, unit).filter(|_| !is_open && !skill.is_beginner);
    } else if rules::creature_damage(unit.troop()).is_some() && !is_open {
        let things = site.targets().filter(|it| !matches!(it.0, Target::Piece(_)));
        let work = |target| if skill.is_beginner { 0.0 } else { f64::from(site.soundness(target).defense) };
        let (target, _) = best(things, |(target, body)| -work(*target) - 0.1 * body.distance_to(at))?;
        return Some(give(unit, Some(Task::Batter(target)), "batter the weakest part of the wall"));
    } else if unit.is_shooter() {
        return shelter(site, unit).filter(|_| keeps_shooting(site, unit));
    } else if let Some(target) = to_burn(site, unit).filter(|_| !is_open) {
        return Some(give(unit, Some(Task::SetFire(target)), "set fire to the gate"));
    }
    let mut near = site.view.enemies_near(unit, unit.body, ALARM);
    if near.any(|enemy| site.is_outside(enemy.body.center))
        || (is_open && unit.used(site.view.options()) > Inches::ZERO)
    {
        return None;
    }
    match job(site, unit, is_open)? {
        Task::Use(id)
            if site.piece(id).is_raised() && !skill.is_beginner && must_wait(site, site.piece(id), unit) =>
        {
            Some(give(
                unit,
                None,
                "wait at the ladder's foot, since a rock or a fall would kill a second climber",
            ))
        }
        Task::Use(id) => Some(give(
            unit,
            Some(Task::Use(id)),
            match site.piece(id).kind {
                PieceKind::Ladder => "take a ladder to the wall, and climb it",
                PieceKind::Ram => "work the ram",
                _ => "push the siege tower, and go over the wall from its deck",
            },
        )),
        task => Some(give(unit, Some(task), "clear the barricade from the breach")),
    }
}

/// Of those who are inside, the man nearest to a gate opens it for those who are not.
fn open_gate(site: Site, unit: &Unit) -> Option<Choice> {
    let gates = site.standing().filter(|it| it.kind.is_gate() && it.state.soundness.lit.is_none());
    let gate = best(gates, |gate| -gate.body.distance_to(unit.body.center))?;
    let (outside, inside): (Vec<_>, Vec<_>) =
        site.view.army(unit.side()).partition(|man| site.is_outside(man.body.center));
    let is_sent = |man: &Unit| man.modules.siege.task == Some(Task::OpenGate(gate.id));
    let nearest = best(inside.into_iter().filter(|man| is_free(man)), |man| {
        f64::from(u8::from(is_sent(man))) * 9.0 - gate.body.distance(&man.body)
    })?;
    (nearest.id == unit.id && outside.len() >= 3)
        .then(|| give(unit, Some(Task::OpenGate(gate.id)), "open the gate for the rest"))
}

fn to_burn(site: Site, unit: &Unit) -> Option<Target> {
    let gates = site.standing().filter(|it| it.kind.is_gate()).map(|gate| Target::Structure(gate.id));
    let has_enough = |task| {
        site.view
            .army(unit.side())
            .filter(|man| man.id != unit.id && man.modules.siege.task == Some(task))
            .count()
            >= 2
    };
    let mut gates = gates.filter(|_| site.post_of(unit).is_none());
    gates.find(|&gate| site.may_take(unit, Task::SetFire(gate)).is_ok() && !has_enough(Task::SetFire(gate)))
}

/// Whether a shooter outside the walls has anyone on them to shoot at.
pub fn keeps_shooting(site: Site, unit: &Unit) -> bool {
    let mut defenders = site.view.enemies_of(unit);
    unit.is_shooter()
        && site.is_outside(unit.body.center)
        && (ways_in(site).next().is_none() || defenders.any(|man| site.top_at(man.body.center).is_some()))
}

pub fn shooting_place(site: Site, unit: &Unit) -> Vector {
    let face = site.nearest_structure(unit.body.center).map(|wall| wall.face_near(unit.body.center, 0.0));
    face.map_or(unit.body.center, |face| face.at() - face.facing.forward() * SHOOTING_DISTANCE)
}

/// A shooter keeps his place at a mantlet or a siege tower, or takes one that no other shooter has.
fn shelter(site: Site, unit: &Unit) -> Option<Choice> {
    let shelters =
        site.pieces().filter(|it| it.side == unit.side() && site.may_take(unit, Task::Use(it.id)).is_ok());
    let has_room = |piece: &Piece| {
        let users =
            party(site, Task::Use(piece.id)).filter(|man| man.id != unit.id && man.is_shooter()).count();
        users
            < if piece.kind == PieceKind::SiegeTower {
                2
            } else {
                usize::from(piece.kind == PieceKind::Mantlet)
            }
    };
    let is_near = |piece: &Piece| piece.body().distance(&unit.body) < unit.march().get();
    let piece = best(shelters.filter(has_room).filter(is_near), |piece| -piece.body().distance(&unit.body))?;
    Some(give(unit, Some(Task::Use(piece.id)), "shoot from cover"))
}

/// Whether a man is doing a task, or is at the piece that it names.
fn is_of_party(site: Site, man: &Unit, task: Task) -> bool {
    match (man.modules.siege.task, task) {
        (None, Task::Use(id)) => {
            let piece = site.piece(id);
            piece.place_at(man.body.center).is_some()
                || (piece.is_raised()
                    && man.body.distance_to(piece.foot()) < QUEUE
                    && site.is_outside(man.body.center))
        }
        (own, _) => own == Some(task),
    }
}

fn party<'a>(site: Site<'a>, task: Task) -> impl Iterator<Item = &'a Unit> {
    site.view.army(site.siege.attacker).filter(move |man| is_of_party(site, man, task))
}

/// The task that most needs this man. When a way in is open, only a few stay at each ladder or siege tower.
fn job(site: Site, unit: &Unit, is_open: bool) -> Option<Task> {
    let pieces = site.pieces().filter(|piece| piece.side == unit.side()).filter_map(|piece| {
        let is_up = piece.is_raised() || piece.state.against.is_some();
        let (least, most) = match piece.kind {
            PieceKind::Ladder if is_open => (0, if is_up { 2 } else { 0 }),
            PieceKind::Ladder => (2, LADDER_PARTY),
            PieceKind::SiegeTower if is_open && !is_up => (0, 0),
            PieceKind::SiegeTower => (8, 13),
            PieceKind::Ram if !is_open && !piece.state.disabled => (8, 8),
            _ => (0, 0),
        };
        (most > 0).then(|| (Task::Use(piece.id), piece.foot(), least, most))
    });
    let barricaded = site.structures().filter(|it| it.state.barricade.is_some() && !is_open);
    let breaches = barricaded.map(|breach| (Task::Barricade(breach.id), breach.body.center, 3, BREACH_PARTY));
    let jobs = pieces.chain(breaches).filter(|job| site.may_take(unit, job.0).is_ok());
    let scores = jobs.filter_map(|(task, at, least, most)| {
        let (is_his, others) = (
            is_of_party(site, unit, task),
            party(site, task).filter(|man| man.id != unit.id && !man.is_shooter()).count(),
        );
        let need = match others {
            _ if is_open && (others >= most || !is_his) => return None,
            _ if others < least => 20.0,
            _ if others < most => 10.0 * (1.0 - others as f64 / most as f64),
            _ => -3.0 * (others - most) as f64,
        };
        Some((need + if is_his { 15.0 } else { 0.0 } - 0.5 * at.distance(unit.body.center), task))
    });
    highest(scores).map(|(_, task)| task)
}

/// Only the top climber fights the guard, so one man at a time goes up a guarded ladder, and never the leader.
fn must_wait<'a>(site: Site<'a>, ladder: Piece<'a>, unit: &Unit) -> bool {
    let is_near = |man: &Unit| man.body.distance_to(ladder.foot()) <= escalade::CLIMBING_RANGE;
    let is_next = |man: &Unit| {
        man.id != unit.id
            && is_near(man)
            && is_free(man)
            && man.modules.siege.task == Some(Task::Use(ladder.id))
            && !man.activity.marched
    };
    is_near(unit)
        && site.guard(ladder).is_some()
        && (unit.man().is_some_and(|man| man.leader)
            || !site.climbers(ladder).is_empty()
            || site.view.army(unit.side()).any(is_next))
}
