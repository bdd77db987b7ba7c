//! How long each event takes to watch, and where the figures are part-way through it.

use super::modules;
use super::prelude::*;
use crate::battle::Fate;
use crate::rules::man_to_man::Effect;

pub fn seconds(scenario: &Scenario, event: &BattleEvent) -> f32 {
    use BattleEvent as E;
    let style = scenario.scale.style();
    match event {
        E::Moved { gait: Gait::Slide, .. } => style.slide_seconds,
        E::Moved { gait, distance, .. } => {
            0.2 + distance.get() as f32 / if *gait == Gait::Charge { 26.0 } else { 22.0 }
        }
        E::MovedTogether { tracks, .. } => {
            0.7 + tracks.iter().map(|track| track.distance.get() as f32).fold(0.0, f32::max) / 12.0
        }
        E::Removed { fate, .. } if let Some(seconds) = style.removal_seconds => {
            seconds[usize::from(*fate != Fate::Destroyed)]
        }
        E::Blow { roll, .. } if roll.effect() == Effect::Misses => 0.8,
        E::Volley { occasion: FireTiming::MissilePhase, .. } | E::Shot { .. } | E::FirstBlow(_) => 1.1,
        E::Blast(blast) if blast.kind == BlastKind::Lightning => 1.4,
        E::Volley { .. } | E::Round { .. } | E::PostMelee { .. } | E::BandCheck { .. } => 1.5,
        E::Blast(_) => 2.0,
        E::Fell { .. } => 0.25,
        E::Charged { .. } | E::CounterCharged { .. } | E::Lapped { .. } | E::OpposedRoll { .. } => 0.6,
        E::Parries { .. } | E::Berserk { .. } | E::Acted { .. } | E::Recovered { .. } => 0.7,
        E::RanOn { .. } | E::Refused { .. } | E::Removed { .. } | E::Stalemate { .. } | E::Ended(_) => 1.0,
        E::ChargeCheck { .. } | E::CasualtyCheck { .. } | E::Duel { .. } | E::RallyUnderAttack { .. } => 1.2,
        E::Blow { .. } | E::WeaponBroke { .. } | E::Thrown { .. } | E::Battered(_) | E::Thwarted { .. } => {
            1.2
        }
        E::RallyRoll { die: Some(_), .. } | E::ObjectiveTaken { .. } => 1.0,
        E::Vanished { .. } | E::Summoned { .. } | E::Detached { .. } => 0.7,
        E::Placed { .. } => 0.35,
        E::Wounds(WoundEvent::Attacked { roll, .. }) if roll.die.is_none() => 0.8,
        E::Wounds(_) | E::Bane { .. } => 1.4,
        E::Did { .. } | E::Company { .. } | E::Hits { .. } => 0.6,
        E::Module(event) => modules::words(event).seconds(),
        _ => 0.0,
    }
}

/// The pose at fraction `share` of the way along `path`. The unit turns about its center.
fn along(unit: &Unit, path: &[Pose], share: f64) -> Pose {
    if path.is_empty() {
        unit.pose
    } else {
        along_path(path, unit.layout.depth(), unit.style().degrees_to_the_inch, share)
    }
}

/// The same for anything that is `depth` deep, and turns so many degrees in the time that it moves an inch.
pub fn along_path(path: &[Pose], depth: f64, degrees_to_the_inch: f64, share: f64) -> Pose {
    let center = |pose| Rect::new(pose, 0.0, depth).center;
    let effort = |pair: &[Pose]| {
        center(pair[0]).distance(center(pair[1]))
            + pair[0].facing.turn_to(pair[1].facing).abs() / degrees_to_the_inch
    };
    let mut left = path.windows(2).map(effort).sum::<f64>() * share;
    for pair in path.windows(2) {
        if left < effort(pair) {
            let part = left / effort(pair);
            let facing = pair[0].facing.turned(pair[0].facing.turn_to(pair[1].facing) * part);
            return Pose::centered(center(pair[0]).lerp(center(pair[1]), part), facing, depth);
        }
        left -= effort(pair);
    }
    path.last().copied().unwrap_or_default()
}

/// Progress that starts and ends slowly.
pub fn eased(progress: f64) -> f64 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// How far a unit moves as it is taken off the table. Prisoners are led aside, and the rest run.
pub fn departure(unit: &Unit, fate: Fate) -> Vector {
    let away = unit.morale.fleeing.map_or(-unit.body.forward, |fleeing| fleeing.heading.forward());
    match fate {
        Fate::Destroyed | Fate::Digging | Fate::Dismissed | Fate::Abandoned | Fate::LostWithUnit => {
            Vector::ZERO
        }
        Fate::Surrendered | Fate::CutOff | Fate::Taken | Fate::Disarmed => unit.body.right() * 3.0,
        Fate::Looting | Fate::Left | Fate::Withdrew => unit.body.forward * 6.0,
        Fate::FledTable
        | Fate::NeverRallied
        | Fate::FailedCheck
        | Fate::RuinousLosses
        | Fate::Deserted
        | Fate::SavingBaggage
        | Fate::Broken => away * 8.0,
    }
}

/// A unit's pose when `event` is at `progress`, from 0 to 1.
pub fn pose(unit: &Unit, event: &BattleEvent, progress: f64) -> Pose {
    let eased = eased(progress);
    match event {
        BattleEvent::Moved { unit: mover, path, .. } if *mover == unit.id => along(unit, path, eased),
        BattleEvent::MovedTogether { tracks, .. } => {
            tracks.iter().find(|track| track.unit == unit.id).map_or(unit.pose, |track| {
                along(unit, &track.path, eased * 100.0 / f64::from(track.until.max(1)))
            })
        }
        BattleEvent::Placed { unit: placed, pose, .. } if *placed == unit.id => {
            along(unit, &[unit.pose, *pose], eased)
        }
        BattleEvent::Module(event) => {
            modules::words(event).path_of(unit).map_or(unit.pose, |path| along(unit, &path, eased))
        }
        BattleEvent::Removed { unit: gone, fate } if *gone == unit.id => {
            let way = departure(unit, *fate);
            let runs = way.dot(unit.body.forward) < -0.1;
            let facing = if runs { unit.pose.facing.turned(180.0) } else { unit.pose.facing };
            Pose::centered(unit.body.center + way * progress, facing, unit.layout.depth())
        }
        // The striker lunges forward and is back in place before the result is shown.
        BattleEvent::Blow { unit: striker, .. }
        | BattleEvent::Wounds(WoundEvent::Attacked { unit: striker, occasion: None, .. })
            if *striker == unit.id =>
        {
            unit.pose
                .shifted(unit.body.forward * 0.3 * (std::f64::consts::PI * (progress * 2.5).min(1.0)).sin())
        }
        _ => unit.pose,
    }
}
