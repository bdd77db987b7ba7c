//! The stack of steps that drives a battle, since a schedule cannot pause for a player.

use super::fire::{self, archery, cannon, catapult, pass_through, split_move, thrown};
use super::morale::{casualties, charge_check, fall_back, fleeing, rally};
use super::movement::{charge, flying, forced, formation, march};
use super::prelude::*;
use super::{commander, fatigue, losses, melee, pace, placing, secrets, special_move, turn, victory};

/// Declares an enum of steps. Each line gives a variant, its input, and the system that is run with that input.
///
/// A step that may roll adds `; rolls(kind, |input| subject)`. The general's search gives the same dice to rolls of the
/// same kind and subject, so that it compares its choices under equal luck. A new kind is any number not yet in use.
macro_rules! steps {
    ($name:ident: $($step:ident($input:ty) => $system:expr $(; rolls($kind:literal, $subject:expr))?,)+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $($step($input)),+ }

        impl $name {
            pub fn run(self, world: &mut World) {
                let ran = match self {
                    $(Self::$step(input) => world.run_system_cached_with($system, input).is_ok()),+
                };
                assert!(ran, "every resource of a battle exists from its start");
            }

            /// A key that identifies the step's roll, if it may roll.
            pub fn roll_key(&self) -> Option<u64> {
                match self {
                    $(Self::$step(_input) => None $(.or($crate::battle::core::agenda::roll_key($kind, _input, $subject)))?),+
                }
            }
        }
    };
}
pub(crate) use steps;

pub fn roll_key<T, S: Into<Option<u32>>>(kind: u64, input: &T, subject: impl Fn(&T) -> S) -> Option<u64> {
    Some(kind << 32 | u64::from(subject(input).into()?))
}

/// The subject of a roll that several units make together.
pub fn lowest_id(units: &[UnitId]) -> u32 {
    units.iter().min().map_or(0, |unit| unit.0)
}

/// A unit, and the other unit that the step concerns.
pub type Pair = (UnitId, UnitId);

/// A step of a scale or of a module.
pub type ModuleStep = <Installed as ModuleRules>::Step;

steps! {
    Step:
    BeginTurn(()) => turn::begin_turn,
    RollInitiative(()) => turn::roll_initiative; rolls(1, |_| 0),
    SetFirstMover((Side, Option<Side>)) => turn::set_first_mover,
    BeginPhase(Phase) => turn::begin_phase,
    AskForMoves(Side) => turn::ask_for_moves,
    Rest(()) => fatigue::rest,
    JudgeBattle(()) => victory::judge_battle,

    Move(MovePlan) => march::begin_move,
    Travel(Travel) => march::travel,
    Exert((UnitId, fatigue::Effort)) => fatigue::exert,
    OrderChange((UnitId, Change)) => formation::order_change,
    PayForChange(UnitId) => formation::pay_for_change,
    FaceAttacker(UnitId) => melee::face_attacker,
    MeetCharge(UnitId) => charge::meet_charge,
    OfferCounterCharge(Pair) => charge::offer_counter_charge,
    CounterCharge(Pair) => charge::counter_charge,
    JoinUnit(Pair) => commander::join_unit,
    LeaveUnit((UnitId, Pose)) => commander::leave_unit,

    OfferPassThrough(UnitId) => pass_through::offer_pass_through,
    PassThroughFire(Pair) => pass_through::pass_through_fire; rolls(2, |input| input.0.0),
    SplitMoveFire(Pair) => split_move::split_move_fire; rolls(2, |input| input.0.0),
    ThrowWeapons(Pair) => thrown::throw_weapons; rolls(2, |input| input.0.0),
    DeclareFire(fire::Declaring) => fire::declare_fire,
    MissileFire(Pair) => archery::missile_fire; rolls(2, |input| input.0.0),
    Volley((Vec<UnitId>, UnitId, FireTiming)) => archery::volley; rolls(2, |volley| volley.0.first().map_or(0, |unit| unit.0)),
    ScatterShot((UnitId, Point)) => catapult::scatter_shot; rolls(2, |input| input.0.0),
    Reload(()) => archery::reload,

    TakeLosses(()) => losses::take_losses,
    Remove((UnitId, Fate)) => losses::remove_unit,
    CheckCasualties(UnitId) => casualties::check_casualties; rolls(3, |unit| unit.0),
    CheckWithoutCommander(UnitId) => casualties::check_without_commander; rolls(3, |unit| unit.0),
    CheckCharges(Option<UnitId>) => charge_check::check_charges; rolls(4, |_| 0),
    OfferWithdrawal(Pair) => melee::offer_withdrawal,

    FallBack((UnitId, Angle, f64)) => fall_back::fall_back,
    Break(fleeing::Break) => fleeing::break_unit,
    FleeOn(UnitId) => fleeing::flee_on,
    Flee(fleeing::Flee) => fleeing::flee,
    RollRally(UnitId) => rally::roll_rally; rolls(7, |unit| unit.0),
    RallyUnderAttack(UnitId) => rally::rally_under_attack; rolls(7, |unit| unit.0),
    SetRallyFacing((UnitId, Angle)) => rally::set_rally_facing,
    Rally((UnitId, bool)) => rally::rally,

    FireAtHalfMove(Shot) => pass_through::fire_at_half_move; rolls(2, |shot| shot.unit().0),

    OfferLastShot(Pair) => pass_through::offer_last_shot,
    ShootHorse(Pair) => archery::shoot_horse; rolls(2, |input| input.0.0),
    ShootEnchanted(Pair) => archery::shoot_enchanted; rolls(2, |input| input.0.0),

    Detach((UnitId, u32, Detachment)) => losses::detach,
    Rush((UnitId, UnitId)) => forced::rush,
    Do((UnitId, SpecialMove)) => special_move::carry_out,

    UpdatePace(()) => pace::update,
    Reveal((UnitId, Exposure)) => secrets::reveal,
    Stumble(UnitId) => secrets::fail_order,
    TakeOff(UnitId) => flying::take_off,
    Alight((UnitId, bool)) => flying::land,
    ComeDown(UnitId) => flying::come_down,
    TireWings(()) => flying::limit_turns_aloft,
    Place((UnitId, Pose, Placing)) => placing::place,
    Summon(placing::Summons) => placing::summon,
    FireCannon(cannon::CannonShot) => cannon::fire; rolls(2, |input| input.0.0),

    Confuse(UnitId) => secrets::confuse,

    Module(ModuleStep) => run_module_step,
}

fn run_module_step(In(step): In<ModuleStep>, world: &mut World) {
    step.run(world);
}

pub fn to_steps(steps: impl IntoIterator<Item: Into<Step>>) -> Vec<Step> {
    steps.into_iter().map(Into::into).collect()
}

#[derive(Resource, Default)]
pub struct Agenda {
    /// The last element runs next.
    pub stack: Vec<Step>,
    /// The steps queued by the running step, in the order that they will run.
    pub queued: Vec<Step>,
    pub decision: Option<Decision>,
    pub events: Vec<BattleEvent>,
}

impl Agenda {
    pub fn stack_queued(&mut self) {
        self.stack.extend(self.queued.drain(..).rev());
    }
}
