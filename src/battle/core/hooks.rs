//! The points at which the core consults the modules.

use std::hash::Hasher;

use super::prelude::*;
use super::scale::ScaleRules;
use crate::rules::man_to_man::Cover;
use crate::rules::melee::Setting;
use crate::scenario::Scale;

/// The result and the chance of falling back, and then of fleeing.
pub type GivingWay = [(MoraleResult, f64); 2];

/// What a module makes of a line of fire between two single figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineOfFire {
    /// The height of the bases that block it. `None` if it passes over them all.
    pub blocked_at: Option<f64>,
    /// Whether the shot may go over those bases by indirect fire.
    pub may_loft: bool,
    pub cover: Option<Cover>,
}

/// How the answers of several modules to one hook are combined, in the order of the engine's list.
pub trait HookResult: Sized {
    /// The answer of a module that does not use the hook.
    fn none() -> Self;
    fn then(self, next: impl FnOnce() -> Self) -> Self;
}

/// Every module is called.
impl HookResult for () {
    fn none() {}
    fn then(self, next: impl FnOnce()) {
        next()
    }
}

/// True if any module says so.
impl HookResult for bool {
    fn none() -> Self {
        false
    }
    fn then(self, next: impl FnOnce() -> Self) -> Self {
        self || next()
    }
}

/// The first `Some` is used.
impl<T> HookResult for Option<T> {
    fn none() -> Self {
        None
    }
    fn then(self, next: impl FnOnce() -> Self) -> Self {
        self.or_else(next)
    }
}

/// The first refusal is used.
impl HookResult for Legal<()> {
    fn none() -> Self {
        Ok(())
    }
    fn then(self, next: impl FnOnce() -> Self) -> Self {
        self.and_then(|()| next())
    }
}

/// The answers are concatenated.
impl<T> HookResult for Vec<T> {
    fn none() -> Self {
        Vec::new()
    }
    fn then(mut self, next: impl FnOnce() -> Self) -> Self {
        let mut more = next();
        if !more.is_empty() {
            self.append(&mut more);
        }
        self
    }
}

macro_rules! hooks {
    ($($(#[$doc:meta])+ fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)+) => {
        /// A module implements only the hooks that it needs. See [`HookResult`] for how answers combine.
        #[allow(unused_variables)]
        pub trait Hooks {
            $($(#[$doc])+ #[inline(always)] fn $name($($argument: $kind),*) -> $result { HookResult::none() })+
        }

        impl<First: Hooks, Rest: Hooks> Hooks for (First, Rest) {
            $(#[inline(always)] fn $name($($argument: $kind),*) -> $result {
                HookResult::then(First::$name($($argument),*), || Rest::$name($($argument),*))
            })+
        }
    };
}

hooks! {
    // The turn.
    /// Before the first turn.
    fn opening(scenario: &Scenario) -> Vec<Step>;
    /// Clears whatever a module's component on a unit keeps for one turn only. The core clears `Activity` with it.
    fn clear_for_turn(modules: &mut ModuleComponents) -> ();
    /// Before the initiative. `view.turn()` is still the turn that has ended.
    fn turn_begins(view: &View) -> Vec<Step>;
    /// The first step of a sequence that replaces Chainmail's initiative roll and phases.
    fn sequence(view: &View) -> Option<Step>;
    /// Before the core's own steps for the phase.
    fn phase_begins(view: &View, phase: Phase) -> Vec<Step>;
    /// Before these units' owner may order them.
    fn before_moving(view: &View, units: &[UnitId]) -> Vec<Step>;
    /// When both sides have moved.
    fn movement_ends(view: &View) -> Vec<Step>;
    /// After the missile phase's shots, and before their losses come off.
    fn after_fire(view: &View) -> Vec<Step>;
    /// Before the charge checks and the first melee.
    fn before_melee(view: &View) -> Vec<Step>;
    /// Before reloading, rest and victory. Called as the turn begins, so each step must check that it still applies.
    fn turn_ends(view: &View) -> Vec<Step>;
    /// Steps triggered by a step's events. They run after the steps that it queued.
    fn after_events(view: &View, events: &[BattleEvent]) -> Vec<Step>;
    /// A step that must run before any pending step. Called after every step.
    fn interruption(view: &View, pending: &[Step]) -> Option<Step>;
    /// A step that replaces the usual victory conditions. It must end the battle or begin the next turn.
    fn instead_of_judging(view: &View) -> Option<Step>;
    /// Whether a side has given up the battle. It then loses, however the battle ends.
    fn has_given_up(view: &View, side: Side) -> bool;

    // Orders.
    /// The steps for an order that answers a module's own question, or the reason to refuse it.
    fn check(view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>>;
    /// The special moves that a unit is capable of.
    fn special_moves(view: &View, unit: &Unit) -> Vec<SpecialMove>;
    /// Whether it may make this special move now.
    fn plan_special_move(view: &View, unit: &Unit, kind: SpecialMove) -> Option<Legal<Plan>>;
    /// The step that makes a special move.
    fn special_move(unit: UnitId, special_move: SpecialMove) -> Option<Step>;
    /// Applies a special move to the unit in the draft of a side that is writing its orders.
    fn draft_special_move(state: &mut UnitState, special_move: SpecialMove) -> ();
    /// Whether a unit may neither move nor shoot, because it is another's turn to act.
    fn is_waiting(unit: &Unit) -> bool;
    /// Whether counter-charges, thrown weapons, split moves and pass-through fire are all barred.
    fn forbids_reactions(view: &View) -> bool;

    // Movement.
    /// Adds whatever speeds or slows a unit to `effects`.
    fn pace(view: &View, unit: &Unit, effects: &mut PaceEffects) -> ();
    /// Whether units tire twice as fast.
    fn is_hot(view: &View) -> bool;
    /// Ground that a unit may not enter.
    fn barriers(view: &View, unit: &Unit) -> Vec<Rect>;
    /// Things on the table within `reach` of `body` that a unit can neither pass through nor stand on.
    fn obstacles(view: &View, unit: &Unit, body: &Rect, reach: f64) -> Vec<Rect>;
    /// Whether a unit stands where it cannot walk from.
    fn cannot_walk(view: &View, unit: &Unit) -> bool;
    /// The height of a floor at this point that is not part of the terrain.
    fn height(view: &View, at: Vector) -> Option<f64>;
    /// Refuses a move that the core would allow.
    fn allows_move(view: &View, plan: &MovePlan) -> Legal<()>;
    /// A step that runs in place of an ordered move, and may then make it.
    fn instead_of_move(view: &View, plan: &MovePlan) -> Option<Step>;
    /// When a move has been paid for, and before the unit sets off.
    fn move_begins(view: &View, plan: &MovePlan) -> Vec<Step>;
    /// After each stretch of any movement. `unit` is still at the start of `path`.
    fn on_the_way(view: &View, unit: &Unit, path: &[Pose]) -> Vec<Step>;
    /// When a move has ended and made any contact, before the enemy reacts.
    fn on_arrival(unit: &Unit) -> Vec<Step>;
    /// After all else in a move.
    fn after_move(view: &View, unit: &Unit) -> Vec<Step>;
    /// After a unit's charge or run-on, and before the charge checks.
    fn after_charge(unit: UnitId) -> Vec<Step>;

    // Fire.
    /// Whether only those with night sight can see this ground.
    fn is_unlit(view: &View, body: &Rect) -> bool;
    /// Whether magic is stopped between two places.
    fn is_shielded(view: &View, from: Vector, to: Vector) -> bool;
    /// A shot that replaces the missile table, or the reason that there can be no shot.
    fn special_shot(view: &View, unit: &Unit, target: &Unit, enchanted: bool) -> Option<Legal<Shooting>>;
    /// Added to a unit's dice when it shoots.
    fn shot_modifiers(view: &View, unit: &Unit) -> Vec<Modifier>;
    /// Refuses a template shot by a unit that is not an engine.
    fn may_aim(view: &View, unit: &Unit) -> Legal<()>;
    /// The step that makes such a shot.
    fn aimed_shot(kind: BlastKind, unit: UnitId, at: Point) -> Option<Step>;
    /// Replaces the usual effect of height on a single figure's shot, or gives the reason that there can be no shot.
    fn line_of_fire(view: &View, from: &Rect, to: &Rect) -> Option<Legal<LineOfFire>>;
    /// Refuses a bolt, a breath or a conjuring at a point that the unit cannot see.
    fn allows_sight(view: &View, unit: &Unit, at: Vector) -> Legal<()>;
    /// Whether a base under a template is safe from it. `line` runs from the thrower to his aim.
    fn is_sheltered(view: &View, kind: BlastKind, line: [Vector; 2], base: &Rect) -> bool;

    // Melee.
    /// Whether two single figures on these bases cannot fight each other, though they are near enough.
    fn are_parted(view: &View, bases: [&Rect; 2]) -> bool;
    /// Adds to `setting` whatever changes a unit's dice in the coming round. `first` marks a melee's first round.
    fn melee_setting(view: &View, unit: &Unit, first: bool, setting: &mut Setting) -> ();
    /// Whether the first of the two rolls fewer dice because the second outmatches it.
    fn is_outmatched(view: &View, pair: [(&Unit, &Fighter); 2]) -> bool;
    /// The units that ordinary troops must fight instead of this lone figure.
    fn hosts(view: &View, hero: &Unit) -> Vec<UnitId>;
    /// Whether a unit has spent its turn on something that keeps it from joining a melee.
    fn is_occupied(unit: &Unit) -> bool;
    /// Before a round of melee among these units, at either scale. The War Round does not call it.
    fn round_begins(view: &View, units: &[UnitId]) -> Vec<Step>;
    /// After a round's losses are removed, and before post-melee morale.
    fn after_blows(view: &View, units: &[UnitId]) -> Vec<Step>;
    /// A single figure's position in an order of action that replaces the first-blow table.
    fn place_in_order(view: &View, unit: UnitId) -> Option<usize>;
    /// Whether a man who is killed now still strikes his own blow.
    fn losses_wait(view: &View) -> bool;

    // Morale.
    /// Added to a unit's dice under Chainmail's morale. Other morale systems do not call it.
    fn morale_modifiers(view: &View, unit: &Unit) -> Vec<Modifier>;
    /// Whether a unit's morale rating is one lower.
    fn lowers_rating(view: &View, unit: &Unit) -> bool;
    /// Whether a unit must roll to stand against any attack, and never joins a melee.
    fn is_unwilling(view: &View, unit: &Unit) -> bool;
    /// When post-melee morale has gone against the second of two units, and before it gives way.
    fn after_defeat(view: &View, units: Pair, verdict: MoraleResult) -> Vec<Step>;
    /// What replaces the usual result when the first of two friends flees into the second.
    fn flees_into(view: &View, units: Pair) -> Option<Step>;
    /// Replaces a fleeing unit's rally roll. Such a unit cannot rally in any other way.
    fn instead_of_rally(view: &View, unit: &Unit) -> Option<Step>;
    /// A skirmish side's morale check at the end of a phase, under a morale system other than Chainmail's.
    fn band_check(view: &View, side: Side) -> Option<Step>;
    /// The number of dead that triggers that check.
    fn next_band_check(view: &View, side: Side) -> Option<u32>;
    /// For a morale system other than Chainmail's: the first unit's chances of falling back and of fleeing after a
    /// round against the second, for each number of losses under `most`. Positions count only if `placed`.
    fn giving_way(view: &View, units: [&Unit; 2], placed: bool, most: u32) -> Option<Vec<GivingWay>>;
    /// Hashes the module's own state that `giving_way` reads. The computer's cached odds are keyed on it.
    fn hash_morale(unit: &Unit, key: &mut dyn Hasher) -> ();

    // What players are shown.
    /// Removes a module's secrets from `seen`, which is a copy of `table` for `viewer`.
    fn hide_secrets(table: &View, viewer: Viewer, seen: &mut View) -> ();

    /// Whether the other player must not watch the answer to a module's question that is now asked.
    fn is_private(table: &View) -> bool;
    /// Applies a stored event to the table, for watching a battle that was played under earlier rules.
    fn play_back(table: &mut Rebuild, event: &BattleEvent) -> ();
}

impl Hooks for () {}

/// What the engine supplies from its list of modules and scales.
pub trait ModuleRules {
    /// An enum with a variant for the steps of each scale and each module.
    type Step;
    /// Calls every module's hooks.
    type Hooks: Hooks;

    fn scale(scale: Scale) -> &'static dyn ScaleRules;
}

pub type Modules = <Installed as ModuleRules>::Hooks;
