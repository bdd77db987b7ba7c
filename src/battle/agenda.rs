//! The stack of steps that drives a battle, since a schedule cannot pause for a player.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::components::{Change, Fate};
use crate::battle::deed::{self, Deed};
use crate::battle::fantasy::invisibility::{self, Exposure};
use crate::battle::fantasy::placing::{self, Placing};
use crate::battle::fantasy::{self, fear, heroes, pace, paralysis, touch, trees, tribes};
use crate::battle::field::{
    baggage, compulsion, feigned_flight, mercenaries, peasants, prisoners, stakes, weather,
};
use crate::battle::fire::{
    self, archery, cannon, catapult, monster, pass_through, split_move, thrown, wizard,
};
use crate::battle::individual::{self, stages};
use crate::battle::magic::{Casting, Lapse, casting, cloud, counter, effects, ground, illusion, wards};
use crate::battle::melee::{aftermath, join, lap_round, refuse, round};
use crate::battle::morale::day_of_battle::{self, advance, banner, harassing, triggers};
use crate::battle::morale::{
    basic, casualties, charge_check, fall_back, fleeing, post_melee, rally, unnerving,
};
use crate::battle::movement::{MovePlan, Travel, charge, contact, continuation, formation, march};
use crate::battle::simultaneous::{draft, halves};
use crate::battle::skirmish::{self, actions, berserk, blows, engagement, fight};
use crate::battle::war_round::{self, action, attack, command, luck};
use crate::battle::{
    BattleEvent, Decision, Detachment, Exchange, Occasion, Phase, Shot, commander, fatigue, losses, turn,
    victory,
};
use crate::geometry::{Angle, Point, Pose};
use crate::rules::man_to_man::{Mark, Role};
use crate::rules::morale::Verdict;
use crate::scenario::{Side, UnitId};

macro_rules! steps {
    ($($step:ident($input:ty) => $system:path),+ $(,)?) => {
        /// One thing still to happen. Each kind is a system, and its value is that system's input.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Step { $($step($input)),+ }

        impl Step {
            pub fn run(self, world: &mut World) {
                let ran = match self {
                    $(Self::$step(input) => world.run_system_cached_with($system, input).is_ok()),+
                };
                assert!(ran, "every resource of a battle exists from its start");
            }
        }
    };
}

/// A unit, and the other unit that the step concerns.
pub type Pair = (UnitId, UnitId);

steps! {
    BeginTurn(()) => turn::begin_turn,
    RollInitiative(()) => turn::roll_initiative,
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
    Engage(Pair) => contact::engage,
    Close((UnitId, contact::Contact)) => contact::close,
    Meet((UnitId, contact::Contact)) => contact::meet,
    CloseUp(Pair) => contact::close_up,
    FaceAttacker(UnitId) => contact::face_attacker,
    MeetCharge(UnitId) => charge::meet_charge,
    OfferCounterCharge(Pair) => charge::offer_counter_charge,
    CounterCharge(Pair) => charge::counter_charge,
    OfferRunOn(UnitId) => continuation::offer_run_on,
    ContinueCharge((UnitId, Option<UnitId>)) => continuation::continue_charge,
    AfterRunOn(UnitId) => continuation::after_run_on,
    JoinUnit(Pair) => commander::join_unit,
    LeaveUnit((UnitId, Pose)) => commander::leave_unit,

    OfferPassThrough(UnitId) => pass_through::offer_pass_through,
    PassThroughFire(Pair) => pass_through::pass_through_fire,
    SplitMoveFire(Pair) => split_move::split_move_fire,
    ThrowWeapons(Pair) => thrown::throw_weapons,
    DeclareFire(fire::Declaring) => fire::declare_fire,
    MissileFire(Pair) => archery::missile_fire,
    Volley((Vec<UnitId>, UnitId, Occasion)) => archery::volley,
    ScatterShot((UnitId, Point)) => catapult::scatter_shot,
    Fireball((UnitId, Point)) => wizard::fireball,
    LightningBolt((UnitId, Point)) => wizard::lightning_bolt,
    Reload(()) => archery::reload,

    TakeLosses(()) => losses::take_losses,
    Remove((UnitId, Fate)) => losses::remove_unit,
    CheckCasualties(UnitId) => casualties::check_casualties,
    CheckWithoutCommander(UnitId) => casualties::check_without_commander,
    OfferRefusal(UnitId) => refuse::offer_refusal,
    Refuse(Pair) => refuse::refuse_melee,
    CheckCharges(Option<UnitId>) => charge_check::check_charges,
    OfferJoin(UnitId) => join::offer_join,
    Join(Pair) => join::join_melee,
    NextMelee(()) => round::next_melee,
    BeginRound(round::Round) => round::begin_round,
    OfferLap(UnitId) => lap_round::offer_lap,
    LapRound(UnitId) => lap_round::lap_round,
    OfferAssignment(UnitId) => round::offer_assignment,
    Assign(Pair) => round::assign,
    Fight(round::Round) => round::fight,
    PostMelee(round::Report) => post_melee::post_melee_morale,
    AfterRound(round::Report) => aftermath::after_round,
    OfferWithdrawal(Pair) => aftermath::offer_withdrawal,

    FallBack((UnitId, Angle, f64)) => fall_back::fall_back,
    Break(fleeing::Break) => fleeing::break_unit,
    FleeOn(UnitId) => fleeing::flee_on,
    Flee(fleeing::Flee) => fleeing::flee,
    RollRally(UnitId) => rally::roll_rally,
    RallyUnderAttack(UnitId) => rally::rally_under_attack,
    SetRallyFacing((UnitId, Angle)) => rally::set_rally_facing,
    Rally((UnitId, bool)) => rally::rally,

    WriteForBerserkers(Side) => draft::write_for_berserkers,
    AskForOrdersAgain(Side) => draft::ask_again,
    ReadOrders(()) => halves::read_orders,
    SetOut(MovePlan) => halves::set_out,
    MoveTogether(usize) => halves::move_together,
    TurnOnSpot((UnitId, Angle)) => halves::turn_on_spot,
    JoinIfNear(Pair) => halves::join_if_near,
    FireAtHalfMove(Shot) => pass_through::fire_at_half_move,

    Lock(engagement::Locking) => engagement::lock,
    GoBerserk(UnitId) => berserk::go_berserk,
    Act((UnitId, actions::Action)) => actions::act,
    OfferLastShot(Pair) => pass_through::offer_last_shot,
    OfferStepBack(UnitId) => skirmish::refuse::offer_step_back,
    DrawBack(Pair) => skirmish::refuse::refuse_melee,
    ShootHorse(Pair) => archery::shoot_horse,
    ShootEnchanted(Pair) => archery::shoot_enchanted,
    NextFight(()) => fight::next_fight,
    SquareUp(Vec<UnitId>) => fight::square_up,
    AskTarget((UnitId, Vec<UnitId>)) => fight::ask_target,
    NameTarget((UnitId, UnitId, Mark)) => fight::name_target,
    OfferParry((UnitId, Role)) => fight::offer_parry,
    Parry(Pair) => fight::parry,
    OrderBlows(Vec<UnitId>) => fight::order_blows,
    Exchange(Exchange) => blows::exchange,
    Strike(blows::Strike) => blows::strike,
    BreakWeapon(UnitId) => blows::break_weapon,
    Throw((UnitId, Option<UnitId>, bool)) => blows::throw,
    EndRound(Vec<UnitId>) => fight::end_round,
    RunOn(UnitId) => skirmish::charge::continue_charge,
    FightOn(UnitId) => skirmish::charge::fight_on,
    CheckBand(Side) => skirmish::morale::check_band,
    Recover(()) => blows::recover,
    CreatureRound(Vec<UnitId>) => skirmish::creatures::round,

    RollWeather(()) => weather::roll,
    Soak(()) => weather::soak,
    TakePrisoners((Pair, Verdict)) => prisoners::take,
    Detach((UnitId, u32, Detachment)) => losses::detach,
    AskForBaggage(Side) => baggage::ask,
    PlaceBaggage((Side, [Point; 2])) => baggage::place,
    Loot(()) => baggage::loot,
    Compel(UnitId) => compulsion::compel,
    Rush((UnitId, UnitId)) => compulsion::rush,
    Depart(UnitId) => compulsion::depart,
    Persuade(MovePlan) => peasants::persuade,
    PersuadeWritten(()) => peasants::persuade_written,
    PayMercenaries(UnitId) => mercenaries::roll,
    Lure(UnitId) => feigned_flight::lure,
    Do((UnitId, Deed)) => deed::carry_out,
    PlantStakes(UnitId) => stakes::plant,
    KeepPlanting(UnitId) => stakes::keep_planting,
    FinishStakes(UnitId) => stakes::finish,
    Impale(UnitId) => stakes::impale,

    Reckon(()) => pace::reckon,
    Reveal((UnitId, Exposure)) => invisibility::reveal,
    Vanish(()) => invisibility::vanish,
    Stumble(UnitId) => invisibility::stumble,
    TakeOff(UnitId) => fantasy::flying::take_off,
    Alight((UnitId, bool)) => fantasy::flying::alight,
    ComeDown(UnitId) => fantasy::flying::come_down,
    TireWings(()) => fantasy::flying::tire,
    Place((UnitId, Pose, Placing)) => placing::place,
    Summon(placing::Summons) => placing::summon,
    KeepCompany(UnitId) => heroes::keep_company,
    PartCompany(UnitId) => heroes::part_company,
    Frighten(()) => fear::frighten,
    Quarrel(Pair) => tribes::quarrel,
    MakePeace(UnitId) => tribes::make_peace,
    Touch(Vec<UnitId>) => touch::touch,
    Gaze(UnitId) => touch::gaze,
    Numb(Vec<UnitId>) => paralysis::numb,
    Paralyze(UnitId) => paralysis::paralyze,
    ParalyzeInPassing((UnitId, Vec<Pose>)) => paralysis::paralyze_in_passing,
    Free(()) => paralysis::free,
    RouseTree(UnitId) => trees::rouse,
    RootTrees(()) => trees::root,
    FireCannon(cannon::CannonShot) => cannon::fire,
    HurlRock((UnitId, Point)) => monster::hurl_rock,
    Breathe((UnitId, Point)) => monster::breathe,
    CatchBreath(()) => monster::catch_breath,

    RankCasters(()) => counter::rank_casters,
    OfferMagic(UnitId) => casting::offer,
    Cast((UnitId, Casting)) => casting::begin,
    OfferCounter(Pair) => counter::offer,
    Counter((UnitId, UnitId, Option<u32>)) => counter::counter,
    RollComplexity(()) => casting::roll_complexity,
    Work((UnitId, Casting)) => effects::work,
    Maintain((UnitId, Option<Point>)) => effects::maintain,
    EndSpell((u32, Lapse)) => effects::end,
    ExpireSpells(()) => effects::expire,
    RollCloud(u32) => cloud::roll,
    ShiftGround((u32, Point)) => ground::shift,
    Repel(UnitId) => wards::repel,
    Baffle(UnitId) => illusion::confuse,

    Surprise(()) => individual::surprise,
    RollOrder(Option<Side>) => individual::roll_order,
    BeginStage(individual::Stage) => stages::begin,
    Go(Vec<UnitId>) => stages::go,
    AskIfAnyCanMove(Side) => stages::ask_if_any_can_move,
    FightInOrder(()) => stages::fight_in_order,
    StrikeInTurn(UnitId) => stages::strike_in_turn,
    OfferHealing(UnitId) => skirmish::healing::offer,
    Heal((UnitId, UnitId, u32)) => skirmish::healing::heal,

    CheckScore(UnitId) => basic::check_unit,
    CheckSide(Side) => basic::check_side,
    Shirk(()) => basic::shirk,
    Shock((Side, unnerving::Shock)) => unnerving::shock,
    Unnerve(()) => unnerving::check,
    Notice(Vec<(UnitId, triggers::Trigger)>) => triggers::notice,
    Grade((UnitId, day_of_battle::Cause)) => day_of_battle::check,
    Disorder(Pair) => day_of_battle::disorder,
    Steady(()) => day_of_battle::steady,
    FightAtOnce(UnitId) => advance::fight_at_once,
    OfferHarassing(Side) => harassing::offer,
    Harass((Side, UnitId, harassing::Ground)) => harassing::harass,
    SettleCall((Side, bool)) => harassing::settle,
    Resume(Decision) => super::resume::resume,
    TakeBanner(banner::Taking) => banner::take,

    BeginWarRound(()) => war_round::begin_round,
    RollCountdown(()) => war_round::roll_countdown,
    OpenCommand(Side) => command::open,
    Lead(Side) => command::lead,
    Dispatch((Side, Vec<(UnitId, war_round::Directive)>)) => command::dispatch,
    Deliver(()) => command::deliver,
    SpendLuck((Side, Vec<(UnitId, luck::Boon)>)) => luck::spend,
    PickTargets((UnitId, Vec<UnitId>)) => war_round::targets::pick,
    CheckWarMorale(UnitId) => action::check_morale,
    Obey((UnitId, bool)) => action::obey,
    WarAttack((UnitId, attack::Effort)) => attack::resolve,
}

impl Step {
    /// For a step that may roll: a number for what it rolls for, the same in any line of play where that comes up.
    pub fn occasion(&self) -> Option<u64> {
        let (kind, subject) = match self {
            Self::RollInitiative(()) => (1, 0),
            Self::PassThroughFire(units)
            | Self::SplitMoveFire(units)
            | Self::ThrowWeapons(units)
            | Self::MissileFire(units)
            | Self::ShootHorse(units)
            | Self::ShootEnchanted(units) => (2, units.0.0),
            Self::FireAtHalfMove(shot) => (2, shot.unit().0),
            Self::ScatterShot((unit, _)) | Self::Fireball((unit, _)) | Self::LightningBolt((unit, _)) => {
                (2, unit.0)
            }
            Self::CheckCasualties(unit) | Self::CheckWithoutCommander(unit) => (3, unit.0),
            Self::CheckCharges(_) => (4, 0),
            Self::Fight(round) => (5, round.units.iter().min().map_or(0, |unit| unit.0)),
            Self::PostMelee(report) => (6, report.parts.iter().map(|part| part.unit.0).min().unwrap_or(0)),
            Self::RollRally(unit) | Self::RallyUnderAttack(unit) => (7, unit.0),
            Self::Lock(_) => (8, 0),
            Self::Strike(strike) => (9, strike.unit.0),
            Self::Throw((unit, ..)) => (10, unit.0),
            Self::Act((unit, actions::Action::BatterDoor)) => (40, unit.0),
            Self::CheckBand(side) => (11, *side as u32),
            Self::FireCannon(cannon::CannonShot(unit, ..))
            | Self::HurlRock((unit, _))
            | Self::Breathe((unit, _))
            | Self::Gaze(unit) => (2, unit.0),
            Self::CreatureRound(units) => (5, units.iter().min().map_or(0, |unit| unit.0)),
            Self::Touch(units) => (12, units.iter().min().map_or(0, |unit| unit.0)),
            Self::RollWeather(()) => (13, 0),
            Self::TakePrisoners(((unit, _), _)) => (14, unit.0),
            Self::Compel(unit) | Self::PayMercenaries(unit) | Self::Lure(unit) | Self::Quarrel((unit, _)) => {
                (15, unit.0)
            }
            Self::Persuade(plan) => (15, plan.unit.0),
            Self::PersuadeWritten(()) => (15, 0),
            Self::Frighten(()) => (16, 0),
            Self::RankCasters(()) | Self::RollComplexity(()) => (17, 0),
            Self::Counter((unit, ..)) => (18, unit.0),
            Self::RollCloud(_) => (19, 0),
            Self::Surprise(()) | Self::RollOrder(_) | Self::RollCountdown(()) => (1, 0),
            Self::CheckScore(unit) | Self::Grade((unit, _)) | Self::CheckWarMorale(unit) => (3, unit.0),
            Self::CheckSide(side) => (11, *side as u32),
            Self::Unnerve(()) => (20, 0),
            Self::Impale(unit) => (30, unit.0),
            Self::Volley((units, ..)) => (2, units.first().map_or(0, |unit| unit.0)),
            Self::Lead(side) => (21, *side as u32),
            Self::WarAttack((unit, _)) => (5, unit.0),
            _ => return None,
        };
        Some(kind << 32 | u64::from(subject))
    }
}

#[derive(Resource, Default)]
pub struct Agenda {
    /// The last is the next to run.
    pub stack: Vec<Step>,
    /// What the running step has asked to follow it, in order.
    pub queued: Vec<Step>,
    pub decision: Option<Decision>,
    pub events: Vec<BattleEvent>,
}

impl Agenda {
    pub fn stack_queued(&mut self) {
        self.stack.extend(self.queued.drain(..).rev());
    }
}
