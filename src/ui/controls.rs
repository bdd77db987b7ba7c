//! The player's unfinished input: the selection, the active tool and the order under the pointer.

use std::sync::OnceLock;

use super::group::{Group, GroupKeys, GroupTool};
use super::hint::Hint;
use super::move_notes::Notes;
use super::prelude::*;
use super::siege::SiegeInput;
use super::spell_selection::SpellSelection;
use crate::ai::gunnery;
use crate::battle::core::fire::{self, Aim, blast, missile, pass_through, split_move};
use crate::battle::core::movement::{self, charge};
use crate::battle::scale::mass::continuation;
use crate::battle::{MovePlan, Phase, Plan, Purpose, Refusal, Route, Shot, check};
use crate::geometry::{Angle, within};
use crate::rules::{Formation, Inches};
use crate::scene::figures::commander_seat;
use crate::scene::reach::Band;

/// Drags shorter than this many inches are ignored.
pub const DEAD_ZONE: f64 = 0.4;
/// A drag within this many degrees of straight ahead snaps to straight ahead.
const STRAIGHT: f64 = 3.0;
/// A drag of missile troops up to this many inches past half a move snaps back to half a move.
pub const HALF_MOVE_SNAP: f64 = 0.6;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Charge,
    Face,
    Formation(Formation, u32),
    /// Choosing where a split move stops to shoot.
    SplitMove,
    /// Choosing the target for a split move along this route.
    SplitTarget(Route),
}

/// An order that is being previewed.
#[derive(Clone, Debug)]
pub struct Intent {
    /// `None` for the first half of a split move, which is not yet a complete order.
    pub order: Option<Order>,
    pub route: Route,
    pub plan: Result<Plan, Refusal>,
    /// Why a drag onto an enemy is not a charge.
    pub no_charge: Option<Refusal>,
    outlook: OnceLock<Outlook>,
}

/// What follows from a legal order. It is too slow to work out on every frame.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub notes: Notes,
    /// Each enemy that could shoot at the move, and their rolls once pooled.
    pub shooters: Vec<(UnitId, Aim)>,
    pub volleys: Vec<(UnitId, Aim)>,
    /// Where a charge goes on to if it wins.
    pub run_on: Option<MovePlan>,
}

/// Everything that an `Intent` depends on, other than the table.
#[derive(PartialEq)]
struct Aimed {
    pointer: Option<Vector>,
    hovered: Option<UnitId>,
    grab: Option<Vector>,
    shifting: bool,
    tool: Tool,
    waypoints: usize,
}

impl Intent {
    pub fn of(view: &View, order: Order) -> Self {
        let route = if let Order::Move { route, .. } = &order { route.clone() } else { Route::default() };
        Self {
            plan: check(view, &order),
            order: Some(order),
            route,
            no_charge: None,
            outlook: OnceLock::new(),
        }
    }

    /// `None` for an order that is refused.
    pub fn outlook(&self, view: &View) -> Option<&Outlook> {
        let (plan, moving) = (self.plan.as_ref().ok()?, self.move_plan());
        Some(self.outlook.get_or_init(|| Outlook {
            notes: Notes::of_unit(view, plan),
            shooters: moving.map_or(Vec::new(), |plan| pass_through::each_against(view, plan)),
            volleys: moving.map_or(Vec::new(), |plan| pass_through::against(view, plan)),
            run_on: moving.and_then(|plan| continuation::predicted(view, plan)),
        }))
    }

    pub fn move_plan(&self) -> Option<&MovePlan> {
        if let Ok(Plan::Move(plan)) = &self.plan { Some(plan) } else { None }
    }
}

/// Where the selected unit can move and whom it can charge, computed once on selection.
pub struct Reach {
    pub bands: Vec<Band>,
    pub chargeable: Vec<UnitId>,
}

#[derive(Default)]
pub struct Controls {
    pub selected: Option<UnitId>,
    pub group: Group,
    pub group_keys: GroupKeys,
    pub tool: Tool,
    /// The offset from the pointer to the center of the dragged unit.
    pub grab: Option<Vector>,
    /// Shift is held, so a charge heads for the pointer.
    pub shifting: bool,
    pub waypoints: Route,
    pub intent: Option<Intent>,
    aimed: Option<Aimed>,
    pub reach: Option<Reach>,
    /// Where the pointer is, if it is over the table.
    pub pointer: Option<Vector>,
    pub hovered: Option<UnitId>,
    /// The shots planned for this fire phase, and the shot under the pointer.
    pub shots: Vec<Shot>,
    pub trial_shot: Option<Result<Shot, Refusal>>,
    /// The units chosen to give pass-through fire.
    pub shooters: Vec<UnitId>,
    /// Give this answer for the rest of the battle.
    pub always: bool,
    pub hint: Hint,
    pub spell_selection: SpellSelection,
    pub siege: SiegeInput,
    /// The index of the baggage position under the pointer.
    pub place: Option<usize>,
    /// A click on a unit calls a harassing check on it.
    pub harassing: bool,
    /// In the War Round, the side and the round that the selection is for.
    commanding: Option<(Side, u32)>,
    /// The turn and the phase in which the selected group was last able to take orders, and its side.
    moving: Option<(u32, Phase, Side)>,
}

/// The nearest unit within `grace` inches of `at`.
pub fn unit_at(view: &View, at: Vector, grace: f64) -> Option<&Unit> {
    let seated = |unit: &&Unit| {
        unit.is_alive()
            && unit.joined_to.is_some_and(|host| commander_seat(&view[host].body).center.distance(at) < 0.7)
    };
    let near = view.on_table().filter(|unit| unit.body.distance_to(at) <= grace);
    let nearest = || near.min_by_key(|unit| (Inches::new(unit.body.distance_to(at)), !unit.is_aloft()));
    view.units.iter().find(seated).or_else(nearest)
}

/// Whether a unit could still march or charge in this move.
pub fn is_unmoved(view: &View, unit: &Unit) -> bool {
    movement::free_to_march(view, unit).is_ok() && unit.joined_to.is_none() && unit.troop().engine().is_none()
}

/// What is left of the first half of its move, for a unit whose shot depends on going no further.
pub fn half_move_left(view: &View, unit: &Unit) -> Option<Inches> {
    let shoots = unit.troop().is_missile_troop() || blast::kind(unit).is_some();
    (shoots && !unit.activity.split_move).then(|| unit.march().half() - unit.used(view.options()))
}

/// The move along `route`. One that costs only just over half a move is cut to half, if that keeps the unit's shot.
fn march(view: &View, unit: &Unit, route: Route) -> Intent {
    let asked = Intent::of(view, Order::Move { unit: unit.id, route });
    let halved = half_move_left(view, unit).zip(asked.move_plan()).and_then(|(half, plan)| {
        let is_over = !within(plan.cost().get(), half.get());
        (is_over && plan.contact.is_none() && plan.joins.is_none()).then_some(())?;
        let center = |plan: &MovePlan| unit.layout.body(plan.last()).center;
        let short = movement::plan_route(view, unit, &asked.route, Purpose::March, half).ok()?;
        (center(&short).distance(center(plan)) < HALF_MOVE_SNAP).then_some(())?;
        let mut route = asked.route.clone();
        route.waypoints.last_mut()?.to = center(&short).into();
        let halved = Intent::of(view, Order::Move { unit: unit.id, route });
        within(halved.move_plan()?.cost().get(), half.get()).then_some(halved)
    });
    halved.unwrap_or(asked)
}

impl Controls {
    /// The controls for the other player in hotseat. Only each side's stored groups are kept.
    pub fn handed_over(&self) -> Self {
        Self { group_keys: self.group_keys.clone(), ..Self::default() }
    }

    /// New controls for a decision, with the default answer filled in.
    pub fn for_decision(view: &View, decision: &Decision, before: &Self) -> Self {
        let (mut controls, now) = (before.handed_over(), (view.turn(), view.progress.phase));
        controls.siege = SiegeInput::for_decision(view, &before.siege);
        // A group stays selected for the whole phase, even if a question interrupts its move.
        controls.moving = before.moving.filter(|&(turn, phase, _)| (turn, phase) == now);
        if controls.moving.is_some() {
            controls.group = before.group.kept(view);
        }
        match &decision.question {
            Question::Move => {
                // The unit that just moved stays selected, so that it can turn or finish a split move.
                let just_moved = before.selected.filter(|_| before.reach.is_some());
                let paused = view.army(decision.side).find(|unit| unit.is_paused()).map(|unit| unit.id);
                let own = |unit: &UnitId| view[*unit].is_alive() && view[*unit].side() == decision.side;
                // Under individual initiative, select the first figure whose turn it is.
                let acting = &view.progress.modules.individual_initiative.acting;
                let next =
                    acting.iter().copied().find(|&unit| movement::free_to_march(view, &view[unit]).is_ok());
                let kept = just_moved.filter(own).filter(|&unit| !view[unit].modules.individual_initiative.0);
                let moving = Some((now.0, now.1, decision.side));
                let is_same_move = std::mem::replace(&mut controls.moving, moving) == moving;
                if !is_same_move || controls.group.units.is_empty() || next.is_some() {
                    controls.select(view, next.or(kept).or(paused));
                }
            }
            Question::Fire { artillery, .. } => {
                controls.shots = gunnery::best_shots(view, decision.side, *artillery);
                controls.selected =
                    fire::shooters(view, decision.side, *artillery).next().map(|unit| unit.id);
            }
            Question::Command => {
                controls.commanding = Some((decision.side, view.turn()));
                if controls.commanding == before.commanding {
                    (controls.selected, controls.group) =
                        (before.selected, Group::holding(before.group.units.clone()));
                }
            }
            Question::PassThrough { shooters, .. } => controls.shooters.clone_from(shooters),
            _ => {}
        }
        controls
    }

    pub fn select(&mut self, view: &View, unit: Option<UnitId>) {
        self.group = Group::default();
        if unit != self.selected || self.reach.is_none() {
            self.selected = unit;
            self.choose_tool(view, Tool::Move);
        }
    }

    /// Selects a group. A group of one becomes an ordinary selection.
    pub fn select_group(&mut self, view: &View, group: Group) {
        self.select(view, group.units.first().copied().filter(|_| group.units.len() == 1));
        if self.selected.is_none() {
            self.group = group;
        }
    }

    pub fn choose_tool(&mut self, view: &View, tool: Tool) {
        (self.grab, self.waypoints, self.intent, self.aimed) = (None, Route::default(), None, None);
        self.reach = self.selected.map(|unit| {
            let unit = &view[unit];
            let allowance = match tool {
                Tool::Move => {
                    movement::free_to_march(view, unit).ok().map(|()| unit.move_left(view.options()))
                }
                Tool::SplitMove => split_move::first_half(view, unit).ok(),
                _ => None,
            };
            let charges = matches!(tool, Tool::Move | Tool::Charge);
            let enemies = view.enemies_of(unit);
            let chargeable = enemies.filter(|enemy| charges && charge::plan(view, unit, enemy, None).is_ok());
            Reach {
                bands: allowance.map_or(Vec::new(), |allowance| (unit.style().reach)(view, unit, allowance)),
                chargeable: chargeable.map(|enemy| enemy.id).collect(),
            }
        });
        self.tool = tool;
    }

    /// Cancels the action or selection in progress. Returns false if there was none.
    pub fn cancel(&mut self, view: &View) -> bool {
        if self.group.is_busy() {
            self.group.choose_tool(GroupTool::Move);
            return true;
        }
        let busy = self.grab.is_some() || self.tool != Tool::Move || !self.waypoints.waypoints.is_empty();
        let hinted = !matches!(std::mem::take(&mut self.hint), Hint::Unasked);
        let group = std::mem::take(&mut self.group);
        let had_selection = std::mem::take(&mut self.harassing)
            || hinted
            || self.siege.held.take().is_some() | self.siege.piece.take().is_some()
            || self.spell_selection.spell.take().is_some()
            || self.selected.is_some()
            || !group.units.is_empty()
            || group.boxing.is_some();
        self.selected = self.selected.filter(|_| busy);
        self.choose_tool(view, Tool::Move);
        had_selection
    }

    /// Whether the move preview follows the pointer, so that a release or a click gives the order.
    pub fn is_aiming(&self) -> bool {
        self.grab.is_some()
            || !self.waypoints.waypoints.is_empty()
            || !matches!(self.tool, Tool::Move | Tool::Formation(..))
    }

    pub fn is_charging(&self) -> bool {
        matches!(self.intent, Some(Intent { order: Some(Order::Charge { .. }), .. }))
    }

    /// Brings `intent` up to date. It is planned again only if the input has changed, and its outlook is worked out
    /// again only if the plan has.
    pub fn update_intent(&mut self, view: &View, unit: &Unit) {
        let Self { pointer, hovered, grab, shifting, .. } = *self;
        let (tool, waypoints) = (self.tool.clone(), self.waypoints.waypoints.len());
        let aimed = Some(Aimed { pointer, hovered, grab, shifting, tool, waypoints });
        if aimed != self.aimed || self.intent.is_none() {
            let before = self.intent.take();
            (self.intent, self.aimed) = (self.intend(view, unit, pointer), aimed);
            if let Some((intent, before)) = self.intent.as_mut().zip(before).filter(|(a, b)| a.plan == b.plan)
            {
                intent.outlook = before.outlook;
            }
        }
    }

    /// What the selected unit would do if its order were given with the pointer here.
    fn intend(&self, view: &View, unit: &Unit, pointer: Option<Vector>) -> Option<Intent> {
        let id = unit.id;
        let enemy = self.hovered.map(|enemy| &view[enemy]).filter(|enemy| enemy.side() != unit.side());
        let enemy = enemy.map(|enemy| enemy.joined_to.unwrap_or(enemy.id));
        let aim = pointer.filter(|_| self.shifting || unit.window().drags_to_enemy).map(Into::into);
        let charge = |target| Intent::of(view, Order::Charge { unit: id, target, aim });
        let route = |allowance| {
            let foe = enemy.filter(|_| unit.window().drags_to_enemy).map(|enemy| view[enemy].body.center);
            let to = foe.or(self.destination(view, unit, pointer?))?;
            Some(movement::route_to(view, unit, &self.waypoints, to, allowance))
        };
        match &self.tool {
            &Tool::Formation(formation, files) => {
                Some(Intent::of(view, Order::Reform { unit: id, formation, files }))
            }
            Tool::Charge => enemy.map(charge),
            Tool::Face => {
                let turn = unit.pose.facing.turn_to(Angle::of(pointer? - unit.body.center));
                // The cost of turning changes at these angles, so snap to them.
                let notch =
                    [22.5, 45.0, 90.0, 180.0].into_iter().find(|notch| (turn.abs() - notch).abs() < STRAIGHT);
                let facing = unit.pose.facing.turned(notch.map_or(turn, |notch| notch * turn.signum()));
                Some(Intent::of(view, Order::Move { unit: id, route: Route::facing(facing) }))
            }
            Tool::SplitMove => {
                let route = split_move::first_half(view, unit).ok().and_then(route);
                Some(ride(view, unit, route.unwrap_or_default()))
            }
            Tool::SplitTarget(route) => Some(match enemy {
                Some(target) => Intent::of(view, Order::SplitMove { unit: id, route: route.clone(), target }),
                None => ride(view, unit, route.clone()),
            }),
            Tool::Move => match enemy.filter(|_| self.waypoints.waypoints.is_empty()).map(charge) {
                Some(charge) if charge.plan.is_ok() => Some(charge),
                _ if !self.is_aiming() && (enemy.is_none() || !unit.window().drags_to_enemy) => None,
                charge => {
                    let route = route(unit.move_left(view.options()))?;
                    let march = march(view, unit, route);
                    let attacks = march.move_plan().is_some_and(|plan| plan.contact.is_some());
                    match charge {
                        Some(charge) if attacks => Some(Intent { no_charge: charge.plan.err(), ..march }),
                        // A drop on an enemy who cannot be reached is refused, and does not spend the move.
                        Some(charge) => self.is_aiming().then_some(charge),
                        // Hovering over an enemy previews an attack only if it is possible.
                        None => (self.is_aiming() || attacks).then_some(march),
                    }
                }
            },
        }
    }

    fn destination(&self, view: &View, unit: &Unit, pointer: Vector) -> Option<Vector> {
        let (from, to) = (view.bearer(unit).body.center, pointer + self.grab.unwrap_or_default());
        if !self.waypoints.waypoints.is_empty() {
            return Some(to);
        }
        let straight =
            unit.pose.facing.turn_to(Angle::of(to - from)).abs() < STRAIGHT && !unit.window().drags_to_enemy;
        let way = if straight { unit.body.forward } else { (to - from).normalize_or_zero() };
        let far = from.distance(to);
        (far > DEAD_ZONE).then(|| from + way * far)
    }

    pub fn toggle_shooter(&mut self, unit: UnitId) {
        if self.shooters.extract_if(.., |shooter| *shooter == unit).count() == 0 {
            self.shooters.push(unit);
        }
    }

    /// The shot that the selected unit would make with the pointer here.
    pub fn try_shot(&self, view: &View, unit: &Unit, pointer: Vector) -> Option<Result<Shot, Refusal>> {
        if blast::kind(unit).is_some() {
            let at = pointer.into();
            // A gun keeps its called color when it is re-aimed.
            let color = self.shots.iter().find_map(|shot| match *shot {
                Shot::Aimed { unit: gun, color, .. } if gun == unit.id => color,
                _ => None,
            });
            return Some(fire::check_aim(view, unit, at).map(|()| Shot::Aimed { unit: unit.id, at, color }));
        }
        let target = Some(view.bearer(&view[self.hovered?])).filter(|target| target.side() != unit.side())?;
        Some(missile::aim(view, unit, target).map(|aim| aim.roll.order(unit.id, target.id)))
    }

    /// Gives all of a unit's shots this target, or with `last_only` just the second of two.
    pub fn set_shot(&mut self, view: &View, shot: Shot, artillery: bool, last_only: bool) {
        let unit = shot.unit();
        let count = fire::times(view, shot, artillery);
        let kept = self.shots.iter().copied().find(|other| {
            other.unit() == unit && last_only && count.min(fire::times(view, *other, artillery)) > 1
        });
        self.shots.retain(|other| other.unit() != unit);
        self.shots.extend(kept.into_iter().chain(std::iter::repeat(shot)).take(count));
        self.shots.sort_by_key(|shot| shot.unit());
    }
}

fn ride(view: &View, unit: &Unit, route: Route) -> Intent {
    let plan = split_move::plan_ride(view, unit, &route).map(Plan::Move);
    Intent { order: None, plan, route, no_charge: None, outlook: OnceLock::new() }
}
