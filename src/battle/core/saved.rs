//! The layout of these types in a save.

use super::agenda::{ModuleStep, Pair, Step};
use super::fatigue::Effort;
use super::fire::Declaring;
use super::fire::cannon::CannonShot;
use super::morale::fleeing::{Break, Flee};
use super::movement::march::Travel;
use super::placing::Summons;
use super::prelude::*;
use crate::rules::gunpowder::Color;
use crate::saved::saved;

saved! {
    enum Effort { Move { uphill: bool }, Charge, Round }
    struct CannonShot(UnitId, Point, Option<Color>);
    struct Declaring { side: Option<Side>, artillery: bool, declared: Vec<Shot> }
    struct Break {
        unit: UnitId, kind: FleeingKind, heading: Angle, moves: Option<f64>, caught_by: Vec<UnitId>,
    }
    struct Flee { unit: UnitId, distance: Inches, swept: Vec<UnitId> }
    struct Travel { unit: UnitId, gait: Gait, path: Vec<Pose>, stop: Option<Stop> }
    struct Summons { unit: UnitId, by: UnitId, pose: Pose, copy: Option<UnitId>, exchanged: bool }
    enum Step {
        BeginTurn(()), RollInitiative(()), SetFirstMover((Side, Option<Side>)), BeginPhase(Phase),
        AskForMoves(Side), Rest(()), JudgeBattle(()), Move(MovePlan), Travel(Travel),
        Exert((UnitId, Effort)), OrderChange((UnitId, Change)), PayForChange(UnitId),
        FaceAttacker(UnitId), MeetCharge(UnitId), OfferCounterCharge(Pair), CounterCharge(Pair),
        JoinUnit(Pair), LeaveUnit((UnitId, Pose)), OfferPassThrough(UnitId), PassThroughFire(Pair),
        SplitMoveFire(Pair), ThrowWeapons(Pair), DeclareFire(Declaring), MissileFire(Pair),
        Volley((Vec<UnitId>, UnitId, FireTiming)), ScatterShot((UnitId, Point)), Reload(()), TakeLosses(()),
        Remove((UnitId, Fate)), CheckCasualties(UnitId), CheckWithoutCommander(UnitId),
        CheckCharges(Option<UnitId>), OfferWithdrawal(Pair), FallBack((UnitId, Angle, f64)),
        Break(Break), FleeOn(UnitId), Flee(Flee), RollRally(UnitId),
        RallyUnderAttack(UnitId), SetRallyFacing((UnitId, Angle)), Rally((UnitId, bool)),
        FireAtHalfMove(Shot), OfferLastShot(Pair), ShootHorse(Pair), ShootEnchanted(Pair),
        Detach((UnitId, u32, Detachment)), Rush((UnitId, UnitId)), Do((UnitId, SpecialMove)), UpdatePace(()),
        Reveal((UnitId, Exposure)), Stumble(UnitId), TakeOff(UnitId), Alight((UnitId, bool)),
        ComeDown(UnitId), TireWings(()), Place((UnitId, Pose, Placing)), Summon(Summons),
        FireCannon(CannonShot), Confuse(UnitId), Module(ModuleStep),
    }
}
