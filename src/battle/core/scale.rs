//! What differs between a mass battle and a skirmish.

use super::check::ActionPlan;
use super::movement::Stride;
use super::prelude::*;

impl View {
    pub fn scale(&self) -> &'static dyn ScaleRules {
        Installed::scale(self.scenario.scale)
    }
}

impl Unit {
    pub fn scale_facts(&self) -> &'static ScaleFacts {
        Installed::scale(self.spec.scale()).facts()
    }
}

/// A straight part of a move.
#[derive(Clone, Copy)]
pub struct Straight {
    pub direction: Vector,
    pub length: f64,
    /// How much of the length is clear of bases and impassable terrain.
    pub open: f64,
}

/// The differences that are plain values.
pub struct ScaleFacts {
    /// In inches.
    pub zone_of_control: f64,
    /// How far apart two enemies in melee may be.
    pub melee_range: f64,
    /// The phases that follow movement.
    pub after_movement: &'static [Phase],
    /// An army that has lost over half its points is beaten.
    pub breaks_at_half: bool,
    /// Units that shoot at one target add their figures together.
    pub pools_volleys: bool,
    /// Turning costs no movement and needs no room.
    pub turns_freely: bool,
    /// The top of a rampart costs no more to cross than level ground.
    pub walks_on_ramparts: bool,
    /// Stakes stop a charge, whatever `stakes-effect` says.
    pub stakes_always_bar: bool,
    /// A mover that reaches an enemy's zone slides on into contact, and is then the attacker.
    pub slides_into_contact: bool,
    /// Falling back or landing ends a unit's own move.
    pub forced_move_ends_move: bool,
    /// A charge counts against every enemy that it meets, and not only its target.
    pub charges_all_met: bool,
    /// The rule for cavalry that is attacked while standing applies.
    pub has_standing_cavalry: bool,
    /// The log gives a flank attack a line of its own.
    pub reports_flanks: bool,
}

/// The rules that differ by scale. A method has a default body if only one scale needs it.
pub trait ScaleRules {
    fn facts(&self) -> &'static ScaleFacts;

    /// The steps before the first turn.
    fn opening(&self) -> Vec<Step> {
        Vec::new()
    }

    /// The moves that these units make before their owner may order them.
    fn before_moving(&self, _view: &View, _units: &[UnitId]) -> Vec<Step> {
        Vec::new()
    }

    /// The checks and the fights of the melee phase.
    fn melee_phase(&self, view: &View) -> Vec<Step>;

    /// The last steps of a phase.
    fn phase_ends(&self, _view: &View, _phase: Phase) -> Vec<Step> {
        Vec::new()
    }

    /// After the modules' last steps of a turn.
    fn turn_ends(&self) -> Vec<Step> {
        Vec::new()
    }

    /// The steps for an order that answers one of this scale's own questions, or the reason to refuse it.
    fn check(&self, view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>>;

    /// Opening a door, mounting and the like.
    fn plan_action(&self, view: &View, unit: &Unit, action: Action) -> Legal<ActionPlan>;

    /// The step that carries out a planned action.
    fn act(&self, _plan: &ActionPlan) -> Option<Step> {
        None
    }

    /// Extends `before` to `place`, going round obstacles. With `None`, the unit goes straight or by road.
    fn find_route(
        &self,
        _mover: &Mover,
        _before: &Route,
        _place: Vector,
        _allowance: Inches,
    ) -> Option<Route> {
        None
    }

    /// The distance across the low wall that `body` touches, and any enemy who would engage the mover beyond it.
    fn vault(&self, _mover: &Mover, _body: &Rect, _direction: Vector) -> Option<(f64, Option<UnitId>)> {
        None
    }

    /// The first drop or rise that is too high to step.
    fn ledge(&self, _mover: &Mover, _body: &Rect, _direction: Vector, _length: f64) -> Option<(f64, Stop)> {
        None
    }

    /// How far `body` moves before `enemy`'s zone of control stops it.
    fn zone_ahead(&self, mover: &Mover, body: &Rect, line: Straight, enemy: &Unit) -> Option<f64>;

    /// One straight part of a move that may end in melee.
    fn stride(&self, mover: &Mover, body: &Rect, direction: Vector, length: f64, budget: f64) -> Stride {
        mover.stride(body, direction, length, budget)
    }

    /// Whether `unit` is inside an enemy's zone, and going straight on would touch him.
    fn is_closing_on(&self, _unit: &Unit, _enemy: &Unit) -> bool {
        false
    }

    /// Whether `enemy` stops `unit` during simultaneous movement.
    fn holds(&self, view: &View, unit: &Unit, enemy: &Unit) -> bool;

    /// Whether `enemy` would come into melee with `unit` if he were `margin` inches nearer.
    fn is_in_reach(&self, view: &View, unit: &Unit, margin: f64, enemy: &Unit) -> bool;

    /// Everywhere that a flier could stand against `target`, facing him.
    fn landing_places(&self, unit: &Unit, target: &Unit) -> Vec<Pose>;

    /// The direction straight away from an enemy in melee.
    fn away_from(&self, unit: &Unit, enemy: &Unit) -> Angle;

    /// The enemy that a unit in melee retreats from if it loses.
    fn main_foe(&self, view: &View, unit: &Unit) -> Option<UnitId>;

    /// Adds any contact, and any free last turn, to a move that has stopped. `face` is the facing that was ordered.
    fn end_move(&self, mover: &Mover, plan: &mut MovePlan, face: Option<Angle>);

    /// Plans a charge at a target on the charger's own level, in the air or on the ground.
    fn charge(&self, view: &View, unit: &Unit, target: &Unit, aim: Option<Vector>) -> Legal<MovePlan>;

    /// The contact that a flier makes by landing at `pose`.
    fn landing_contact(&self, view: &View, unit: &Unit, pose: Pose, target: &Unit) -> Contact;

    /// The step that puts a unit in melee at the end of its move.
    fn make_contact(&self, plan: &MovePlan) -> Option<Step>;

    /// The step that puts a unit in melee after it falls back, flees or is forced to land.
    fn after_forced_move(&self, _unit: UnitId) -> Option<Step> {
        None
    }

    /// The step that puts a unit in melee after it has been placed or has landed.
    fn meet(&self, view: &View, unit: &Unit) -> Option<Step>;

    /// How a unit in melee would turn to face its attacker, with any new ranks.
    fn turn_to_face(&self, view: &View, unit: &Unit) -> Option<(Pose, Option<Ranks>)>;

    /// The steps that keep a unit in contact when its losses come off.
    fn close_gaps(&self, _unit: &Unit) -> Vec<Step> {
        Vec::new()
    }

    /// The last steps of taking losses.
    fn after_losses(&self, _view: &View) -> Vec<Step> {
        Vec::new()
    }

    /// Where missile troops would step back to, if they may refuse their melee.
    fn refusal(&self, view: &View, unit: &Unit) -> Option<Pose>;

    /// The number of shots that a unit has this turn. `stood` means that it has not moved.
    fn shots_a_turn(&self, view: &View, unit: &Unit, kind: MissileKind, stood: bool) -> u32;

    /// The line and the roll of a shot. `special` replaces the missile table.
    fn aim(&self, view: &View, unit: &Unit, target: (&Unit, Mark), special: Option<Shooting>) -> Legal<Aim>;

    /// The roll of the weapons that a unit throws at a charger.
    fn thrown(&self, view: &View, unit: &Unit, charger: &Unit) -> Option<Shooting>;

    /// The distance along a move at which it takes pass-through fire.
    fn half_way(&self, _view: &View, plan: &MovePlan) -> f64 {
        plan.distance.get() / 2.0
    }

    /// How far a mover has gone when its target shoots, if the two would be in melee before the half-way point.
    fn early_shot(&self, _view: &View, _plan: &MovePlan) -> Option<f64> {
        None
    }

    /// The steps in which these units shoot at a mover.
    fn pass_through_fire(&self, view: &View, firing: &[UnitId], mover: UnitId) -> Vec<Step>;
}
