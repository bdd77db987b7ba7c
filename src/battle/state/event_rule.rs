//! The rule that explains each event, and the units that act in it.

use super::prelude::*;
use crate::rules::fantasy::Line;

impl BattleEvent {
    pub fn rule(&self) -> Rule {
        match self {
            Self::TurnBegan(_) | Self::PhaseBegan(_) | Self::FirstMover { .. } => Rule::Turn,
            Self::Initiative { .. } => Rule::Initiative,
            Self::Moved { gait: Gait::GoodOrder | Gait::Flight(_), .. } | Self::Broke { .. } => Rule::Retreat,
            Self::Moved { .. } => Rule::Movement,
            Self::ChangeBegun { .. } | Self::ChangeAbandoned { .. } | Self::Reformed { .. } => {
                Rule::Formation
            }
            Self::Charged { .. } => Rule::Charge,
            Self::CounterCharged { .. } => Rule::CounterCharge,
            Self::RanOn { .. } => Rule::ChargeContinuation,
            Self::Engaged { .. } | Self::Locked { .. } => Rule::ZoneOfControl,
            Self::OpposedRoll { .. } => Rule::RateOfFire,
            Self::Volley { occasion: FireTiming::MissilePhase, roll, .. } if roll.volley.behind.is_some() => {
                Rule::Cover
            }
            Self::Volley { occasion: FireTiming::MissilePhase, roll, .. } if roll.volley.guns => {
                Rule::Arquebus
            }
            Self::Volley { occasion, .. } | Self::Shot { occasion, .. } => match occasion {
                FireTiming::MissilePhase => Rule::MissileFire,
                FireTiming::SplitMove => Rule::SplitMoveFire,
                FireTiming::PassThrough => Rule::PassThroughFire,
                FireTiming::ThrownAtCharge => Rule::ThrownWeapons,
            },
            Self::Blast(blast) => match blast.kind {
                BlastKind::Stone if blast.scatter.is_some() => Rule::CatapultScatter,
                BlastKind::Stone => Rule::CatapultFire,
                BlastKind::Fireball => Rule::Fireball,
                BlastKind::Lightning => Rule::LightningBolt,
                BlastKind::Ball => Rule::Cannon,
                BlastKind::Rock => Rule::GiantRock,
                BlastKind::Breath => Rule::DragonBreath,
                BlastKind::Cloud => Rule::Spell,
            },
            Self::Removed { fate: Fate::Left, .. } => Rule::Goals,
            Self::Removed { fate: Fate::Withdrew, .. } => Rule::Withdrawal,
            Self::Fell { .. } | Self::Removed { .. } => Rule::Casualties,
            Self::Refused { .. } => Rule::RefuseMelee,
            Self::ChargeCheck { threat: Threat::Horse, .. } => Rule::CavalryChargeCheck,
            Self::ChargeCheck { threat: Threat::Pikes, .. } => Rule::PikeCharge,
            Self::ChargeCheck { threat: Threat::Any, .. } => Rule::Peasants,
            Self::Joined { .. } => Rule::JoinMelee,
            Self::Lapped { .. } => Rule::LappingRound,
            Self::Flanked { .. } => Rule::FlankAttack,
            Self::Round { .. } | Self::Blow { .. } => Rule::Melee,
            Self::Duel { line: Line::EnchantedArrow, .. } | Self::Bane { bane: DeathCause::Arrow, .. } => {
                Rule::EnchantedArrow
            }
            Self::Duel { line: Line::DragonShot, .. } => Rule::DragonShot,
            Self::Duel { line: Line::Venom, .. } | Self::Bane { .. } => Rule::DeadlyTouch,
            Self::Duel { .. } => Rule::FantasyCombat,
            Self::PostMelee { .. } => Rule::PostMeleeMorale,
            Self::Stalemate { .. } => Rule::Stalemate,
            Self::CasualtyCheck { .. } | Self::BandCheck { .. } => Rule::ExcessCasualties,
            Self::RallyRoll { .. } | Self::RallyUnderAttack { .. } | Self::Rallied { .. } => Rule::Rally,
            Self::Tired { .. } | Self::Rested { .. } => Rule::Fatigue,
            Self::CommanderJoined { .. } | Self::CommanderLeft { .. } => Rule::Commander,
            Self::ObjectiveTaken { .. } | Self::Ended(_) => Rule::Victory,
            Self::MovedTogether { .. } => Rule::SimultaneousMovement,
            Self::Berserk { .. } => Rule::Berserker,
            Self::Acted { action: Action::OpenDoor, .. } | Self::Battered(_) => Rule::Door,
            Self::TooDark { .. } => Rule::Night,
            Self::Acted { .. } => Rule::Mounting,
            Self::Parries { .. } => Rule::Parry,
            Self::FirstBlow(_) => Rule::FirstBlow,
            Self::WeaponBroke { .. } => Rule::BrokenWeapon,
            Self::Thrown { .. } | Self::Recovered { .. } => Rule::Unhorsing,
            Self::Detached { why: Detachment::Paralyzed, .. } => Rule::Paralysis,
            Self::Wounds(event) => event.rule(),
            Self::Module(event) => event.rule(),
            Self::Detached { why: Detachment::Stragglers, .. } => Rule::DayOfBattle,
            Self::Detached { .. } => Rule::Prisoners,
            Self::Did { special_move: SpecialMove::ChargeIfCharged(_), .. } => Rule::ChargeIfCharged,

            Self::Did { special_move: SpecialMove::FeignFlight, .. } => Rule::FeignedFlight,
            Self::Did { special_move: SpecialMove::PlantStakes, .. } => Rule::Stakes,
            Self::Did { special_move: SpecialMove::RouseTree, .. } => Rule::WalkingTrees,
            Self::Did { .. } | Self::Placed { why: Placing::Landing, .. } => Rule::Flight,
            Self::Company { .. } | Self::Placed { why: Placing::Company(_), .. } => Rule::Heroes,
            Self::Hits { .. } => Rule::Hits,
            Self::Revealed { why: Exposure::Double(_), .. } => Rule::Spell,
            Self::Revealed { .. } | Self::Vanished { .. } | Self::Thwarted { confused: false, .. } => {
                Rule::Invisibility
            }
            Self::Summoned { .. } | Self::Placed { .. } | Self::Thwarted { .. } => Rule::Spell,
        }
    }

    /// The units whose position or actions the event would reveal if they were hidden.
    pub fn acting_units(&self) -> [Option<UnitId>; 2] {
        const NOBODY: [Option<UnitId>; 2] = [None; 2];
        match *self {
            Self::Moved { unit, .. }
            | Self::ChangeBegun { unit, .. }
            | Self::ChangeAbandoned { unit }
            | Self::Reformed { unit, .. }
            | Self::Charged { unit, .. }
            | Self::RanOn { unit, .. }
            | Self::CasualtyCheck { unit, .. }
            | Self::Broke { unit, .. }
            | Self::RallyRoll { unit, .. }
            | Self::Rallied { unit, .. }
            | Self::Tired { unit }
            | Self::Rested { unit }
            | Self::Berserk { unit, .. }
            | Self::Acted { unit, .. }
            | Self::Did { unit, .. }
            | Self::Placed { unit, .. }
            | Self::Thwarted { unit, .. } => [Some(unit), None],
            Self::CommanderJoined { commander: one, unit }
            | Self::CommanderLeft { commander: one, unit }
            | Self::Company { hero: one, unit, .. } => [Some(one), Some(unit)],
            Self::Battered(battering) => [Some(battering.unit), None],
            Self::TooDark { unit, enemy } => [Some(unit), Some(enemy)],
            Self::Module(ref event) => event.acting_units(),
            Self::Wounds(WoundEvent::Healed { unit, patient, .. }) => [Some(unit), Some(patient)],
            // These are never withheld whole for a hidden unit. `EventFilter::sees` edits some of them.
            Self::TurnBegan(_) | Self::PhaseBegan(_) | Self::Initiative { .. } | Self::FirstMover { .. } => {
                NOBODY
            }
            Self::ObjectiveTaken { .. } | Self::Ended(_) | Self::MovedTogether { .. } => NOBODY,
            Self::OpposedRoll { .. } | Self::Volley { .. } | Self::Shot { .. } | Self::Blast(_) => NOBODY,
            Self::CounterCharged { .. } | Self::Engaged { .. } | Self::Refused { .. } => NOBODY,
            Self::Joined { .. } | Self::Lapped { .. } | Self::Flanked { .. } | Self::Round { .. } => NOBODY,
            Self::Duel { .. } | Self::PostMelee { .. } | Self::Stalemate { .. } | Self::Bane { .. } => NOBODY,
            Self::Locked { .. } | Self::Parries { .. } | Self::FirstBlow(_) | Self::Blow { .. } => NOBODY,
            Self::WeaponBroke { .. } | Self::Thrown { .. } | Self::Recovered { .. } => NOBODY,
            Self::ChargeCheck { .. } | Self::RallyUnderAttack { .. } | Self::BandCheck { .. } => NOBODY,
            Self::Fell { .. } | Self::Removed { .. } | Self::Detached { .. } | Self::Hits { .. } => NOBODY,
            Self::Revealed { .. } | Self::Vanished { .. } | Self::Summoned { .. } => NOBODY,
            Self::Wounds(WoundEvent::Attacked { .. }) => NOBODY,
        }
    }
}
