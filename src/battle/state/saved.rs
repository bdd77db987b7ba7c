//! The layout of these types in a save.

use super::prelude::*;
use crate::rules::Pace;
use crate::rules::ability::{Element, Wings};
use crate::rules::fantasy::{Line, SpellSet};
use crate::rules::gunpowder::Color;
use crate::rules::man_to_man::{
    BlowRoll, FirstBlowReason, Man, Mount, Parry, SingleShotRoll, Stroke, Weapon,
};
use crate::rules::melee::PoolRoll;
use crate::rules::missile::VolleyRoll;
use crate::rules::morale::PostMelee;
use crate::rules::variants::armor::{AttackRoll, Health};
use crate::saved::{is_default, saved};
use crate::scenario::TerrainChanges;

saved! {
    enum Magic { Rest, Cast(Casting), Maintain(Option<Point>), Dispel(u32) }
    struct Casting { spell: Spell, variety: Variety, aim: SpellAim }
    enum Variety {
        Plain, Copy(UnitId), Exchange(UnitId), Element(Element), Shape(u32), Feature(u32),
        Ground(TerrainKind),
    }
    enum SpellAim { Nothing, Unit(UnitId), Place(Point) }

    enum Detachment { Captured, Guards, Paralyzed, Stragglers }
    enum Threat { Horse, Pikes, Any }
    enum Placing { Landing, Company(UnitId), Repelled }
    enum DeathCause { Immolation, Petrifaction, Gaze, Arrow, Scalding }
    enum Exposure { Met, Attacked, Struck, Detected(UnitId), InTheOpen, Double(UnitId) }

    struct ZoneOfControl(Inches);
    struct Ranks { formation: Formation, files: u32, changing: Option<(Change, Inches)> }
    enum Change { Formation { formation: Formation, files: u32 }, Facing(Angle) }
    struct Activity {
        spent: Inches, drilled: Inches, turned: f64, allowance: Option<Inches>, marched: bool,
        split_move: bool, exerted: bool, shots: u32, pass_through: bool, charge: Option<Charge>,
        attacked: bool, refused: Option<UnitId>, fought: bool, thrown: bool, guard: Guard, idle: bool,
        disturbed: bool, blown: Option<(Angle, bool)>,
        #[serde(default, skip_serializing_if = "is_default")] healed: bool,
        #[serde(default, skip_serializing_if = "is_default")] halted: bool,
    }
    struct Guard { target: Option<(UnitId, Mark)>, parries: bool, spent: bool }
    struct Charge {
        target: UnitId, left: Inches, fresh: bool, met: Vec<UnitId>,
        #[serde(default, skip_serializing_if = "is_default")] start: Option<Pose>,
    }
    struct History {
        moved: Option<u32>, charged: Option<u32>, fired: Option<u32>, unloaded: bool, target: Option<UnitId>,
        advanced: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")] rallied: Option<u32>,
    }
    struct MoraleState { checked: bool, fleeing: Option<Fleeing>, fate: Option<Fate> }
    struct Fleeing {
        kind: FleeingKind, heading: Angle, distance: Inches, count: u32, turn: u32, rallying: bool,
        rally_facing: Option<Angle>,
    }
    enum FleeingKind { Retreat, Rout }
    enum Fate {
        Destroyed, Surrendered, CutOff, FledTable, NeverRallied, FailedCheck, RuinousLosses, Abandoned, Taken,
        LostWithUnit, Disarmed, Dismissed, Deserted, Digging, Looting, SavingBaggage, Broken, Left, Withdrew,
    }
    struct Engagement {
        contacts: Vec<(UnitId, Aspect)>,
        #[serde(default, skip_serializing_if = "is_default")] as_front: Vec<UnitId>,
        rounds: u32, quiet: u32, prefers: Option<UnitId>, laps: bool, locks: Vec<Lock>,
    }
    struct Lock {
        foe: UnitId, role: Role, from: Aspect, charged: bool, rounds: u32, quiet: u32, had_first: Role,
    }
    struct Person { man: Man, loose_horse: Option<(Mount, Pose)>, horse_struck: bool }
    struct Injuries { wounds: u32, paralyzed: u32, numbed: (u32, u32) }
    #[derive(Default)]
    #[serde(default)]
    struct Presence {
        aloft: bool, flown: u32, grounded: u32, laden: bool, hidden: bool, revealed: u32, ambush: bool,
        illusory: bool,
        #[serde(skip_serializing_if = "is_default")] feigned_harm: u32,
        #[serde(skip_serializing_if = "is_default")] doubled: bool,
        #[serde(skip_serializing_if = "is_default")] exchanged: bool,
        #[serde(skip_serializing_if = "is_default")] spells_unknown: bool,
        unknown: Option<u32>,
    }
    struct PaceEffects {
        hasted: bool, slowed: bool, confused: bool, levitated: bool, mired: bool, benighted: bool,
        swimming: bool, shape: Option<Shape>,
    }
    struct Shape { pace: Pace, wings: Option<Wings> }
    struct Allegiance {
        turned: bool, quarrel: Option<UnitId>, impulse: Option<Impulse>, detached: u32,
        company: Option<UnitId>, faced: Vec<UnitId>,
    }
    enum Impulse { Unpaid(u32), Desert, SaveBaggage, Chase(UnitId), Avenge(UnitId) }
    #[derive(Default)]
    #[serde(default)]
    struct UsedUp {
        #[serde(skip_serializing_if = "is_default")] spells: SpellSet,
        breaths: u32, arrows: u32,
    }

    struct Decision { side: Side, question: Question }
    enum Question {
        FirstOrLast, Move, PassThrough { mover: UnitId, shooters: Vec<UnitId> },
        Fire { artillery: bool, declared: Vec<Shot> }, Offer(Offer), NextMelee { melees: Vec<Vec<UnitId>> },
        Assign { unit: UnitId, enemies: Vec<UnitId> }, Target { unit: UnitId, choices: Vec<(UnitId, Mark)> },
        Magic { unit: UnitId }, Baggage { places: Vec<[Point; 2]> },
        Heal { unit: UnitId, patients: Vec<(UnitId, u32)> }, Harass, Command, Module(ModuleQuestion),
    }
    enum Offer {
        CounterCharge { unit: UnitId, other: UnitId }, Refuse { unit: UnitId, other: UnitId },
        Join { unit: UnitId, other: UnitId }, LapRound { unit: UnitId, other: UnitId },
        RunOn { unit: UnitId, other: UnitId }, Withdraw { unit: UnitId, other: UnitId },
        Parry { unit: UnitId, other: UnitId }, Counter { unit: UnitId, other: UnitId },
    }

    enum BattleEvent {
        TurnBegan(u32), PhaseBegan(Phase), Initiative { rolls: Vec<[u8; 2]> },
        FirstMover { side: Side, chosen_by: Option<Side> },
        Moved { unit: UnitId, gait: Gait, path: Vec<Pose>, distance: Inches, stop: Option<Stop> },
        ChangeBegun { unit: UnitId, change: Change, owed: Inches }, ChangeAbandoned { unit: UnitId },
        Reformed { unit: UnitId, formation: Formation, files: u32, pose: Pose },
        Charged { unit: UnitId, target: UnitId, distance: Inches, reach: Inches },
        CounterCharged { unit: UnitId, charger: UnitId }, RanOn { unit: UnitId, left: Inches },
        Engaged { unit: UnitId, enemy: UnitId, aspect: Aspect }, OpposedRoll { unit: UnitId, dice: [u8; 2] },
        Volley {
            unit: UnitId, target: UnitId, occasion: FireTiming, roll: VolleyRoll, struck: Vec<FigureId>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")] with: Vec<UnitId>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")] beyond: Vec<(UnitId, u32)>,
        },
        Blast(Blast), Fell { unit: UnitId, figures: Vec<(FigureId, Pose)> },
        Removed { unit: UnitId, fate: Fate }, Refused { unit: UnitId, attacker: UnitId, foot: UnitId },
        ChargeCheck { unit: UnitId, charger: UnitId, roll: CheckRoll, threat: Threat },
        Joined { unit: UnitId, enemy: UnitId }, Lapped { unit: UnitId, figures: Vec<(FigureId, Pose)> },
        Flanked { unit: UnitId, enemy: UnitId, aspect: Aspect },
        Round { number: u32, blows: Vec<Blows>, losses: Vec<(UnitId, u32)> },
        Duel { unit: UnitId, enemy: UnitId, roll: CheckRoll, line: Line },
        PostMelee { units: [Vec<UnitId>; 2], test: PostMelee }, Stalemate { units: Vec<UnitId> },
        CasualtyCheck { unit: UnitId, lost: u32, commander_lost: bool, roll: CheckRoll },
        Broke { unit: UnitId, kind: FleeingKind, caught_by: Option<UnitId> },
        RallyRoll { unit: UnitId, count: u32, needs: u8, die: Option<u8> },
        RallyUnderAttack { unit: UnitId, die: u8, rallied: bool },
        Rallied { unit: UnitId, by_commander: bool }, Tired { unit: UnitId }, Rested { unit: UnitId },
        CommanderJoined { commander: UnitId, unit: UnitId },
        CommanderLeft { commander: UnitId, unit: UnitId }, ObjectiveTaken { objective: u32, side: Side },
        Ended(Outcome), MovedTogether { half: bool, tracks: Vec<Track> },
        Locked { unit: UnitId, enemy: UnitId, aspect: Aspect, roll_off: Vec<[u8; 2]> },
        Berserk { unit: UnitId, enemy: UnitId }, Acted { unit: UnitId, action: Action }, Battered(Battering),
        TooDark { unit: UnitId, enemy: UnitId },
        Shot { unit: UnitId, target: UnitId, occasion: FireTiming, roll: SingleShotRoll },
        Parries { unit: UnitId, enemy: UnitId, parry: Parry, blows: u32 }, FirstBlow(Exchange),
        Blow { unit: UnitId, enemy: UnitId, stroke: Stroke, opening: Opening, roll: BlowRoll },
        WeaponBroke { unit: UnitId, weapon: Weapon, draws: Option<Weapon> },
        Thrown { unit: UnitId, dead_horse: Option<Pose>, die: u8, turns: u32 }, Recovered { unit: UnitId },
        BandCheck { men: Vec<UnitId>, dead: u32, of: u32, roll: CheckRoll },
        Detached { unit: UnitId, figures: u32, why: Detachment },
        Did { unit: UnitId, special_move: SpecialMove }, Placed { unit: UnitId, pose: Pose, why: Placing },
        Hits { unit: UnitId, hits: u32, wounds: u32, killed: u32 },
        Company { hero: UnitId, unit: UnitId, joined: bool }, Revealed { unit: UnitId, why: Exposure },
        Vanished { unit: UnitId }, Thwarted { unit: UnitId, confused: bool },
        Bane {
            unit: UnitId, bane: DeathCause, struck: Vec<(UnitId, FigureId)>, saves: Vec<(UnitId, CheckRoll)>,
        },
        Summoned {
            unit: UnitId, by: UnitId, pose: Pose, illusory: bool,
            #[serde(default, skip_serializing_if = "Option::is_none")] original: Option<UnitId>,
            #[serde(default, skip_serializing_if = "std::ops::Not::not")] exchanged: bool,
        },
        Wounds(WoundEvent), Module(ModuleEvent),
    }
    struct Track {
        unit: UnitId, gait: Gait, path: Vec<Pose>, distance: Inches, stop: Option<Stop>, until: u8,
    }
    enum Gait { March, Road, Charge, RunOn, Join, Slide, Refuse, GoodOrder, Flight(FleeingKind) }
    enum FireTiming { MissilePhase, SplitMove, PassThrough, ThrownAtCharge }
    enum BlastKind { Stone, Fireball, Lightning, Ball, Rock, Breath, Cloud }
    struct Blast {
        unit: UnitId, kind: BlastKind, from: Point, aim: Point, scatter: Option<[u8; 2]>, template: Template,
        struck: Vec<(UnitId, FigureId)>, saves: Vec<(UnitId, CheckRoll)>, expected: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")] die: Option<u8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] blown: Vec<(UnitId, bool)>,
    }
    struct Blows {
        unit: UnitId,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] with: Vec<UnitId>,
        enemy: UnitId, lapping: bool, roll: PoolRoll,
    }

    enum Action { OpenDoor, Mount, Dismount, BatterDoor }
    struct Exchange { men: [UnitId; 2], round: u32, opening: Opening, strokes: Vec<Stroke> }
    struct Opening { first: Role, why: FirstBlowReason, arms: [(Weapon, i32); 2] }
    enum Tool { Shoulder, Axe, Strength }
    struct Battering { unit: UnitId, door: u32, tool: Tool, die: u8, left: u32 }
    enum WoundEvent {
        Attacked {
            unit: UnitId, enemy: UnitId, occasion: Option<FireTiming>, roll: AttackRoll, health: Health,
        },
        Healed { unit: UnitId, patient: UnitId, points: u32, health: Health },
    }

    enum Purpose { March, Road, Charge { target: UnitId }, SplitMove { target: UnitId }, Feint }
    struct MovePlan {
        unit: UnitId, purpose: Purpose, path: Vec<Pose>, distance: Inches, spent: Inches, turned: f64,
        turn_cost: Inches, allowance: Inches, uphill: bool, stop: Option<Stop>, contact: Option<Contact>,
        joins: Option<UnitId>, takes_off: bool, lands: bool,
    }

    enum Stop {
        Spent, Friend(UnitId), Zone(UnitId), Enemy(UnitId), Closed(TerrainKind), NoCharge(TerrainKind),
        Bank(TerrainKind), Edge, NoRoomToTurn, Ledge(TerrainKind), Warded, Obstacle,
    }
    struct Contact {
        enemy: UnitId, edge: Aspect, pose: Pose, began: Point,
        #[serde(default, skip_serializing_if = "is_default")] as_front: bool,
    }

    enum Order {
        MoveFirst(bool), Move { unit: UnitId, route: Route },
        Charge { unit: UnitId, target: UnitId, aim: Option<Point> },
        SplitMove { unit: UnitId, route: Route, target: UnitId },
        Reform { unit: UnitId, formation: Formation, files: u32 }, Flee { unit: UnitId }, EndMove,
        PassThrough(Vec<UnitId>), Fire(Vec<Shot>), Answer(bool), Pick(UnitId), Strike(UnitId, Mark),
        Act { unit: UnitId, action: Action }, Do { unit: UnitId, special_move: SpecialMove }, Magic(Magic),
        Choose(u32), Heal(UnitId, u32), Harass(UnitId), Dispatch(Vec<(UnitId, Directive)>),
        Luck(Vec<(UnitId, Boon)>), Targets(UnitId, Vec<UnitId>), Done, Module(ModuleOrder),
    }
    struct Route { waypoints: Vec<Waypoint>, face: Option<Angle> }
    struct Waypoint { to: Point, sidestep: bool }
    enum Shot {
        Volley { unit: UnitId, target: UnitId },
        Aimed {
            unit: UnitId, at: Point,
            #[serde(default, skip_serializing_if = "Option::is_none")] color: Option<Color>,
        },
        AtHorse { unit: UnitId, target: UnitId }, Enchanted { unit: UnitId, target: UnitId },
    }
    enum SpecialMove { TakeOff, Land, PlantStakes, FeignFlight, RouseTree, ChargeIfCharged(UnitId) }
    enum Directive { Hold, MoveTo(Point), Attack(UnitId), FallBack }
    enum Boon { Courage, Might, Speed, Cover, Haste, Weakness, Sloth, Exposure }

    enum Phase {
        Initiative, Movement(Side), Artillery, Missiles, Melee, Orders(Side), HalfMove, RestOfMove,
        Countdown(i32),
    }
    struct Progress {
        turn: u32, phase: Phase, initiative: Option<[u8; 2]>, first_mover: Option<Side>,
        held: Vec<Option<Side>>, outcome: Option<Outcome>, open_doors: Vec<u32>,
        #[serde(default, skip_serializing_if = "is_default")] door_hits: Vec<u32>,
        band_checks: [u32; 2],
        #[serde(default, skip_serializing_if = "is_default")] terrain_changes: TerrainChanges,
        #[serde(default, skip_serializing_if = "is_default")] modules: ModuleStates,
    }
    struct Outcome { winner: Option<Side>, ending: Ending }
    enum Ending { HalfLost, AllFleeing, BothBroken, Objectives, Losses, Seized, HeldOut, GoalMet, GoalFailed, GaveUp }

    struct UnitState {
        pose: Pose, ranks: Ranks, zone: ZoneOfControl, activity: Activity, history: History, fatigue: Fatigue,
        morale: MoraleState, engagement: Engagement, joined_to: Option<UnitId>, figures: Vec<FigureState>,
        #[serde(default, skip_serializing_if = "Option::is_none")] person: Option<Person>,
        #[serde(default, skip_serializing_if = "is_default")] injuries: Injuries,
        #[serde(default, skip_serializing_if = "is_default")] presence: Presence,
        #[serde(default, skip_serializing_if = "is_default")] pace_effects: PaceEffects,
        #[serde(default, skip_serializing_if = "is_default")] allegiance: Allegiance,
        #[serde(default, skip_serializing_if = "is_default")] used_up: UsedUp,
        #[serde(default, skip_serializing_if = "is_default")] modules: ModuleComponents,
    }
    struct FigureState { id: FigureId, pose: Pose, struck: bool, lapping: Option<UnitId> }
}
