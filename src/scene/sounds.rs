//! The sounds that each event makes, and when.

use super::calls;
use super::event_signs::FLIGHT;
use super::prelude::*;
use crate::battle::modules::war_round;
use crate::battle::{Fate, FleeingKind, ModuleEvent};
use crate::rules::MissileKind;
use crate::rules::fantasy::Line;
use crate::rules::man_to_man::Effect;

/// How far through an event its dice are thrown, if a missile or a blow must land first.
const DICE_AFTER_LANDING: f64 = FLIGHT + 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Dice,
    Bow,
    Volley,
    ArrowsLand,
    Gun,
    Guns,
    Cannon,
    Hooves,
    March,
    Clash,
    Swing,
    Parry,
    Hit,
    Catapult,
    Stone,
    Bolt,
    Fire,
    Horn,
}

/// A sound, and the event's progress, from 0 to 1, at which it starts.
pub type Cue = (Sound, f64);

/// The sounds of `event`. Both it and `view`, the table before it, must be as the viewer may see them.
pub fn of_event(view: &View, event: &BattleEvent) -> Vec<Cue> {
    let mut cues = of_action(view, event);
    if !calls::of_event(&view.scenario, event).is_empty() {
        cues.push((Sound::Dice, if cues.is_empty() { 0.0 } else { DICE_AFTER_LANDING }));
    }
    cues
}

fn of_action(view: &View, event: &BattleEvent) -> Vec<Cue> {
    use BattleEvent as E;
    match *event {
        E::Moved { unit, gait, .. } => movement(view, &view[unit], gait),
        E::MovedTogether { ref tracks, .. } => {
            let all: Vec<_> =
                tracks.iter().flat_map(|track| movement(view, &view[track.unit], track.gait)).collect();
            [Sound::Hooves, Sound::March]
                .into_iter()
                .map(|sound| (sound, 0.0))
                .filter(|cue| all.contains(cue))
                .collect()
        }
        E::CounterCharged { unit, .. } => movement(view, &view[unit], Gait::Charge),
        E::Volley { unit, .. } => volley(&view[unit]),
        E::Shot { unit, ref roll, .. } => shot(&view[unit], roll.kills()),
        E::Blast(ref blast) => self::blast(blast.kind),
        E::Round { .. } => vec![(Sound::Clash, 0.0)],
        E::Duel { line: Line::EnchantedArrow | Line::DragonShot, .. } => vec![(Sound::Bow, 0.0)],
        E::Duel { .. } => blow(Some(Sound::Parry)),
        E::Blow { ref roll, .. } => blow(match roll.effect() {
            Effect::Misses => None,
            Effect::Parried | Effect::BreaksWeapon => Some(Sound::Parry),
            Effect::Kills | Effect::Unhorses | Effect::KillsHorse => Some(Sound::Hit),
        }),
        E::Wounds(WoundEvent::Attacked { unit, occasion, ref roll, .. }) => {
            let hurts = roll.damage_taken().wound > 0;
            if occasion.is_some() { shot(&view[unit], hurts) } else { blow(hurts.then_some(Sound::Hit)) }
        }
        E::Battered(battering) => blow(battering.hits().then_some(Sound::Hit)),
        E::Thrown { .. } => vec![(Sound::Hit, 0.0)],
        E::Broke { kind: FleeingKind::Rout, .. }
        | E::Removed { fate: Fate::Surrendered | Fate::FailedCheck | Fate::RuinousLosses, .. } => {
            vec![(Sound::Horn, 0.0)]
        }
        E::Module(ModuleEvent::WarRound(war_round::Event::Attack(ref attack))) => {
            if attack.shoots {
                volley(&view[attack.unit])
            } else {
                vec![(Sound::Clash, 0.0)]
            }
        }
        _ => Vec::new(),
    }
}

fn movement(view: &View, unit: &Unit, gait: Gait) -> Vec<Cue> {
    let is_mounted = if unit.man().is_some() { unit.is_mounted() } else { unit.troop().is_horse() };
    let feet = match gait {
        Gait::Slide => None,
        _ if unit.is_aloft() => None,
        _ if is_mounted => Some(Sound::Hooves),
        _ => unit.troop().has_ranks().then_some(Sound::March),
    };
    // In its own side's move, a routing unit only goes on with an earlier rout.
    let routs = gait == Gait::Flight(FleeingKind::Rout) && view.progress.phase.mover() != Some(unit.side());
    feet.into_iter().chain(routs.then_some(Sound::Horn)).map(|sound| (sound, 0.0)).collect()
}

fn volley(unit: &Unit) -> Vec<Cue> {
    match unit.troop().missile().map(|missile| missile.kind) {
        Some(MissileKind::Arquebus) => vec![(Sound::Guns, 0.0)],
        Some(MissileKind::Thrown) => vec![(Sound::Swing, 0.0), (Sound::ArrowsLand, FLIGHT)],
        _ => vec![(Sound::Volley, 0.0), (Sound::ArrowsLand, FLIGHT)],
    }
}

fn shot(unit: &Unit, hits: bool) -> Vec<Cue> {
    let loosed = match unit.troop().missile().map(|missile| missile.kind) {
        Some(MissileKind::Arquebus) => Sound::Gun,
        Some(MissileKind::Thrown) => Sound::Swing,
        _ => Sound::Bow,
    };
    [(loosed, 0.0)].into_iter().chain(hits.then_some((Sound::Hit, FLIGHT))).collect()
}

fn blow(lands: Option<Sound>) -> Vec<Cue> {
    [(Sound::Swing, FLIGHT / 2.0)].into_iter().chain(lands.map(|sound| (sound, FLIGHT))).collect()
}

fn blast(kind: BlastKind) -> Vec<Cue> {
    match kind {
        BlastKind::Stone => vec![(Sound::Catapult, 0.0), (Sound::Stone, FLIGHT)],
        BlastKind::Rock => vec![(Sound::Swing, 0.0), (Sound::Stone, FLIGHT)],
        BlastKind::Ball => vec![(Sound::Cannon, 0.0), (Sound::Stone, FLIGHT)],
        BlastKind::Fireball => vec![(Sound::Fire, 0.0), (Sound::Cannon, FLIGHT)],
        BlastKind::Breath => vec![(Sound::Fire, 0.0)],
        BlastKind::Lightning => vec![(Sound::Bolt, 0.0)],
        BlastKind::Cloud => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::{Field, NORTH, SOUTH};

    fn moved(unit: u32, gait: Gait) -> BattleEvent {
        BattleEvent::Moved {
            unit: UnitId(unit),
            gait,
            path: Vec::new(),
            distance: Default::default(),
            stop: None,
        }
    }

    #[test]
    fn horse_and_foot_are_told_apart_and_a_horn_marks_only_the_start_of_a_rout() {
        let field = Field::new().red("heavy-horse", (6, 6), (50.0, 60.0), NORTH);
        let play = field.blue("heavy-foot", (16, 8), (50.0, 45.0), SOUTH).start();
        let heard = |event| of_event(play.view(), &event).into_iter().map(|cue| cue.0).collect::<Vec<_>>();
        assert_eq!(heard(moved(0, Gait::Charge)), [Sound::Hooves]);
        assert_eq!(heard(moved(1, Gait::March)), [Sound::March]);
        assert_eq!(heard(moved(0, Gait::Slide)), []);
        // It is Red's move.
        assert_eq!(heard(moved(1, Gait::Flight(FleeingKind::Rout))), [Sound::March, Sound::Horn]);
        assert_eq!(heard(moved(0, Gait::Flight(FleeingKind::Rout))), [Sound::Hooves]);
        assert_eq!(heard(moved(1, Gait::Flight(FleeingKind::Retreat))), [Sound::March]);
        assert_eq!(heard(BattleEvent::OpposedRoll { unit: UnitId(0), dice: [1, 2] }), [Sound::Dice]);
        assert_eq!(heard(BattleEvent::Tired { unit: UnitId(0) }), []);
    }
}
