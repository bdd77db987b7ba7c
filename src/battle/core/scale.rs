//! What differs between a mass battle and a skirmish.

use super::check::ActionPlan;
use super::fire::{Aim, Shooting};
use super::movement::Mover;
use crate::battle::core::prelude::*;
use crate::rules::MissileKind;
use crate::rules::man_to_man::Mark;

impl View {
    pub fn scale(&self) -> &'static dyn Scale {
        Installed::scale(&self.scenario)
    }
}

/// A method with a body is one that only one of the scales needs.
pub trait Scale {
    /// The steps before the first turn.
    fn opening(&self) -> Vec<Step> {
        Vec::new()
    }

    /// The phase that follows movement.
    fn first_fire_phase(&self) -> Phase;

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

    /// Whether an army that has lost over half its points is beaten.
    fn breaks_at_half(&self) -> bool;

    /// The steps for an order that answers one of this scale's own questions, or the reason to refuse it.
    fn check(&self, view: &View, decision: &Decision, order: &Order) -> Option<Result<Vec<Step>, Refusal>>;

    /// Opening a door, mounting and the like.
    fn plan_action(&self, view: &View, unit: &Unit, action: Action) -> Result<ActionPlan, Refusal>;

    /// The step that does it.
    fn act(&self, _plan: &ActionPlan) -> Option<Step> {
        None
    }

    /// `before`, and on to `place` round whatever is in the way. With `None`, the unit goes straight or by road.
    fn find_route(
        &self,
        _view: &View,
        _unit: &Unit,
        _before: &Route,
        _place: Vector,
        _allowance: Inches,
    ) -> Option<Route> {
        None
    }

    /// How far it is over the low wall that `body` touches, and the enemy who would engage the mover beyond it.
    fn vault(&self, _mover: &Mover, _body: &Rect, _direction: Vector) -> Option<(f64, Option<UnitId>)> {
        None
    }

    /// The first drop or rise that is too high to step.
    fn ledge(&self, _mover: &Mover, _body: &Rect, _direction: Vector, _length: f64) -> Option<(f64, Stop)> {
        None
    }

    /// How far `body` goes before `enemy`'s zone of control holds it. `lengths` are the whole way and its clear part.
    fn zone_ahead(
        &self,
        mover: &Mover,
        body: &Rect,
        direction: Vector,
        lengths: [f64; 2],
        enemy: &Unit,
    ) -> Option<f64>;

    /// Adds any contact, and any free last turn, to a move that has stopped. `face` is the facing that was ordered.
    fn end_move(&self, mover: &Mover, plan: &mut MovePlan, face: Option<Angle>);

    /// A charge at a target that is in the air if the charger is, and otherwise on the ground.
    fn charge(
        &self,
        view: &View,
        unit: &Unit,
        target: &Unit,
        aim: Option<Vector>,
    ) -> Result<MovePlan, Refusal>;

    /// The contact that a flier makes by landing at `pose`.
    fn landing_contact(&self, view: &View, unit: &Unit, pose: Pose, target: &Unit) -> Contact;

    /// The step that puts a unit in melee at the end of its move.
    fn make_contact(&self, plan: &MovePlan) -> Option<Step>;

    /// The same, after falling back, fleeing or being brought down.
    fn after_forced_move(&self, _unit: UnitId) -> Option<Step> {
        None
    }

    /// The same, for a unit that has been put down where it is.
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

    /// The shots that a unit has this turn, given whether it has `stood` still.
    fn shots_a_turn(&self, view: &View, unit: &Unit, kind: MissileKind, stood: bool) -> u32;

    /// The line and the roll of a shot. `special` replaces the missile table.
    fn aim(
        &self,
        view: &View,
        unit: &Unit,
        target: (&Unit, Mark),
        special: Option<Shooting>,
    ) -> Result<Aim, Refusal>;

    /// The roll of the weapons that a unit throws at a charger.
    fn thrown(&self, view: &View, unit: &Unit, charger: &Unit) -> Option<Shooting>;

    /// The steps in which these units shoot at a mover.
    fn pass_through_fire(&self, view: &View, firing: &[UnitId], mover: UnitId) -> Vec<Step>;
}
