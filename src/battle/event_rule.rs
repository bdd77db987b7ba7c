//! The rule behind each event, and who does it.

use crate::battle::deed::Deed;
use crate::battle::fantasy::invisibility::Exposure;
use crate::battle::fantasy::placing::Placing;
use crate::battle::fantasy::touch::Bane;
use crate::battle::field::compulsion::Compulsion;
use crate::battle::skirmish::actions::Action;
use crate::battle::skirmish::wounds;
use crate::battle::{BattleEvent, BlastKind, Detachment, Gait, Occasion, Threat};
use crate::rules::Rule;
use crate::rules::fantasy::Line;
use crate::scenario::UnitId;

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
            Self::Volley { occasion: Occasion::MissilePhase, roll, .. } if roll.volley.guns => Rule::Arquebus,
            Self::Volley { occasion, .. } | Self::Shot { occasion, .. } => match occasion {
                Occasion::MissilePhase => Rule::MissileFire,
                Occasion::SplitMove => Rule::SplitMoveFire,
                Occasion::PassThrough => Rule::PassThroughFire,
                Occasion::ThrownAtCharge => Rule::ThrownWeapons,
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
            Self::Fell { .. } | Self::Removed { .. } => Rule::Casualties,
            Self::Refused { .. } => Rule::RefuseMelee,
            Self::ChargeCheck { threat: Threat::Horse, .. } => Rule::CavalryChargeCheck,
            Self::ChargeCheck { threat: Threat::Pikes, .. } => Rule::PikeCharge,
            Self::ChargeCheck { threat: Threat::Any, .. } | Self::Peasants { .. } => Rule::Peasants,
            Self::Joined { .. } => Rule::JoinMelee,
            Self::Lapped { .. } => Rule::LappingRound,
            Self::Flanked { .. } => Rule::FlankAttack,
            Self::Round { .. } | Self::Blow { .. } => Rule::Melee,
            Self::Duel { line: Line::EnchantedArrow, .. } | Self::Bane { bane: Bane::Arrow, .. } => {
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
            Self::Night | Self::TooDark { .. } => Rule::Night,
            Self::Acted { .. } => Rule::Mounting,
            Self::Parries { .. } => Rule::Parry,
            Self::FirstBlow(_) => Rule::FirstBlow,
            Self::WeaponBroke { .. } => Rule::BrokenWeapon,
            Self::Thrown { .. } | Self::Recovered { .. } => Rule::Unhorsing,
            Self::Weather { .. } => Rule::Weather,
            Self::Detached { why: Detachment::Paralyzed, .. }
            | Self::Paralyzed { .. }
            | Self::Freed { .. } => Rule::Paralysis,
            Self::Individual(event) => event.rule(),
            Self::Wounds(event) => event.rule(),
            Self::Morale(event) => event.rule(),
            Self::War(event) => event.rule(),
            Self::Detached { why: Detachment::Stragglers, .. } => Rule::DayOfBattle,
            Self::Prisoners { .. } | Self::Detached { .. } => Rule::Prisoners,
            Self::Looted { .. } => Rule::Baggage,
            Self::Compelled { why, .. } => match why {
                Compulsion::Knights | Compulsion::Example => Rule::Knights,
                Compulsion::Desert => Rule::Mercenaries,
                Compulsion::Baggage => Rule::Baggage,
                Compulsion::Chase => Rule::FeignedFlight,
                Compulsion::Rival => Rule::DragonRivalry,
                Compulsion::Loose => Rule::Spell,
            },
            Self::Mercenaries { .. } => Rule::Mercenaries,
            Self::Lured { .. } | Self::Did { deed: Deed::FeignFlight, .. } => Rule::FeignedFlight,
            Self::Did { deed: Deed::PlantStakes, .. } | Self::Planted { .. } | Self::Impaled { .. } => {
                Rule::Stakes
            }
            Self::Did { deed: Deed::RouseTree, .. } => Rule::WalkingTrees,
            Self::Did { .. } | Self::Placed { why: Placing::Landing, .. } => Rule::Flight,
            Self::Company { .. } | Self::Placed { why: Placing::Company(_), .. } => Rule::Heroes,
            Self::Hits { .. } => Rule::Hits,
            Self::Fear { .. } => Rule::Fear,
            Self::Tribes { .. } => Rule::TribalQuarrel,
            Self::Revealed { why: Exposure::Double(_), .. } => Rule::Spell,
            Self::Revealed { .. } | Self::Vanished { .. } | Self::Thwarted { confused: false, .. } => {
                Rule::Invisibility
            }
            Self::Spell { .. } | Self::Summoned { .. } | Self::Placed { .. } | Self::Thwarted { .. } => {
                Rule::Spell
            }
            Self::Counter { .. } | Self::RollOff { .. } => Rule::CounterSpell,
        }
    }

    /// Those whose place or doings it would give away, if they were hidden.
    pub(super) fn doers(&self) -> [Option<UnitId>; 2] {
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
            | Self::Compelled { unit, .. }
            | Self::Peasants { unit, .. }
            | Self::Mercenaries { unit, .. }
            | Self::Lured { unit, .. }
            | Self::Did { unit, .. }
            | Self::Placed { unit, .. }
            | Self::Fear { unit, .. }
            | Self::Freed { unit, .. }
            | Self::Thwarted { unit, .. } => [Some(unit), None],
            Self::CommanderJoined { commander: one, unit }
            | Self::CommanderLeft { commander: one, unit }
            | Self::Company { hero: one, unit, .. }
            | Self::Tribes { rival: one, unit, .. } => [Some(one), Some(unit)],
            Self::Battered(battering) => [Some(battering.unit), None],
            Self::TooDark { unit, enemy } => [Some(unit), Some(enemy)],
            Self::Morale(ref event) => [event.unit(), None],
            Self::Wounds(wounds::Event::Healed { unit, patient, .. }) => [Some(unit), Some(patient)],
            _ => [None; 2],
        }
    }
}
