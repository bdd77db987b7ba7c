//! The War Round: a countdown in which each unit acts on its last order, and does average damage.

pub mod action;
pub mod attack;
pub mod command;
pub mod luck;
mod saved;
pub mod targets;

use crate::battle::core::prelude::*;
use crate::battle::core::{check, turn};
use crate::rules::variants::war_round::{D20, Tables, Test};

steps! {
    WarRoundStep:
    BeginWarRound(()) => begin_round,
    RollCountdown(()) => roll_countdown; rolls(1, |_| 0),
    OpenCommand(Side) => command::open,
    Lead(Side) => command::lead; rolls(21, |side| *side as u32),
    Dispatch((Side, Vec<(UnitId, Directive)>)) => command::dispatch,
    Deliver(()) => command::deliver,
    SpendLuck((Side, Vec<(UnitId, Boon)>)) => luck::spend,
    PickTargets((UnitId, Vec<UnitId>)) => targets::pick,
    CheckWarMorale(UnitId) => action::check_morale; rolls(3, |unit| unit.0),
    Obey((UnitId, bool)) => action::obey,
    WarAttack((UnitId, attack::AttackKind)) => attack::resolve; rolls(5, |input| input.0.0),
}

options! { "friendly-fire" friendly_fire: Extra }

pub struct Plugin;

impl Hooks for Plugin {
    fn sequence(view: &View) -> Option<Step> {
        (view.options().sequence == Sequence::WarRound).then(|| WarRoundStep::BeginWarRound(()).into())
    }

    fn check(view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        (decision.question == Question::Command).then_some(())?;
        let side = decision.side;
        let step = match order {
            Order::Dispatch(orders) => command::plan(view, side, orders),
            Order::Targets(unit, enemies) => {
                check::own(view, side, *unit).and_then(|unit| targets::plan(view, unit, enemies))
            }
            Order::Luck(boons) => luck::plan(view, side, boons),
            Order::Done => return Some(Ok(Vec::new())),
            _ => return None,
        };
        Some(step.map(|step| vec![step]))
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        let BattleEvent::Module(ModuleEvent::WarRound(event)) = event else { return };
        let (view, war) = (table.view, &mut table.progress.modules.war_round);
        war.unit_orders.resize(view.units.len(), UnitOrders::default());
        match event {
            Event::Rolled(slots) => {
                war.numbers =
                    slots.iter().flat_map(|slot| slot.initiative.into_iter().chain([slot.action])).collect();
                war.numbers.sort_by(|a, b| b.cmp(a));
                war.numbers.dedup();
                table.progress.first_mover = Some(Side::BOTH[view.turn() as usize % 2]);
            }
            Event::Morale { unit, die, test, .. } => {
                war.unit_orders[unit.index()].failed = test.margin(*die) < 0
            }
            Event::Attack(attack) => {
                let shares = attack.shares.iter().map(|share| (share.enemy, share.damage));
                for (unit, damage) in shares.chain([(attack.unit, attack.friendly_fire)]) {
                    war.unit_orders[unit.index()].damage += damage.min(view.hit_points(&view[unit]).0);
                }
            }
            Event::Leadership { .. } | Event::Dispatched { .. } | Event::Delivered { .. } => {}
            Event::Luck { .. } | Event::Favored { .. } | Event::Targeted { .. } => {}
        }
    }
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        match self {
            Self::Rolled(_) => Rule::WarRound,
            Self::Leadership { .. } => Rule::Leadership,
            Self::Dispatched { .. } | Self::Delivered { .. } => Rule::Couriers,
            Self::Luck { .. } | Self::Favored { .. } => Rule::Luck,
            Self::Morale { .. } => Rule::WarMorale,
            Self::Attack(_) | Self::Targeted { .. } => Rule::WarAttack,
        }
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Morale { unit, die, test, .. } = *self else { return None };
        Some((unit, test.margin(die) >= 0, test.chance()))
    }

    fn kills(&self, scenario: &Scenario) -> Option<(UnitId, u32)> {
        let Self::Attack(attack) = self else { return None };
        let figures = |points: u32| points.div_ceil(scenario.rulebook.variants.war_round.per_figure());
        let kills = |had: u32, damage| figures(had) - figures(had.saturating_sub(damage));
        Some((attack.unit, attack.shares.iter().map(|share| kills(share.had, share.damage)).sum()))
    }
}

/// One unit's War Round state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UnitOrders {
    pub directive: Directive,
    /// The hit points that it has lost, and had lost at its last morale check.
    pub damage: u32,
    pub checked: u32,
    pub failed: bool,
    /// The last rounds in which it rallied, and was shot at.
    pub rallied: Option<u32>,
    pub shot_at: Option<u32>,
    /// The damage dealt in this round's initiative phase.
    pub dealt: u32,
    pub luck_spent: luck::LuckSpent,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct War {
    /// Indexed by unit id.
    pub unit_orders: Vec<UnitOrders>,
    pub couriers: Vec<command::Courier>,
    pub commands: [command::CommandState; 2],
    /// The countdown numbers on which any unit acts this round, highest first.
    pub numbers: Vec<i32>,
    /// Each unit that has had its targets picked, with the primary and then the secondaries.
    pub targets: Vec<(UnitId, Vec<UnitId>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub unit: UnitId,
    pub die: u8,
    pub initiative: Option<i32>,
    pub action: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// Each unit's place in the round's countdown.
    Rolled(Vec<Slot>),
    /// `units` is how many may be given orders.
    Leadership { side: Side, die: u8, test: Test, parts: Vec<(command::Difficulty, i32)>, units: u32 },
    /// Each unit with the round in which its order arrives. The orders themselves are secret.
    Dispatched { side: Side, units: Vec<(UnitId, u32)> },
    /// Couriers reach these units, which now follow their new orders.
    Delivered { side: Side, units: Vec<UnitId> },
    /// A side rolls its luck points for the round.
    Luck { side: Side, die: u8, bonus: i32, points: u32 },
    /// A side spends luck: each unit, the boon and its price.
    Favored { side: Side, spent: Vec<(UnitId, Boon, u32)> },
    /// `rallies` is true if it passes after having failed its last check.
    Morale { unit: UnitId, die: u8, test: Test, rallies: bool },
    /// The damage that one unit deals to each of its targets.
    Attack(attack::Attack),
    /// The primary target is the first.
    Targeted { unit: UnitId, enemies: Vec<UnitId> },
}

impl View {
    pub fn war_tables(&self) -> &Tables {
        &self.variants().war_round
    }

    pub fn orders_of(&self, unit: &Unit) -> UnitOrders {
        self.progress.modules.war_round.unit_orders.get(unit.id.index()).copied().unwrap_or_default()
    }

    /// A unit's current and starting hit points.
    pub fn hit_points(&self, unit: &Unit) -> (u32, u32) {
        let most = unit.spec.figures * self.war_tables().per_figure();
        (most.saturating_sub(self.orders_of(unit).damage), most)
    }
}

/// The first round begins with opening orders, which are free and take no time.
pub fn begin_round(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let war = &mut progress.modules.war_round;
    war.unit_orders.resize(view.units.len(), UnitOrders::default());
    war.unit_orders.iter_mut().for_each(|state| (state.dealt, state.luck_spent) = Default::default());
    (war.commands, war.numbers) = Default::default();
    war.targets.retain(|pick| !targets::picked(&view, &view[pick.0]).is_empty());
    referee.then_all(Side::BOTH.into_iter().filter(|_| view.turn() == 1).map(WarRoundStep::OpenCommand));
    referee.then_all([WarRoundStep::Deliver(()), WarRoundStep::RollCountdown(())]);
    referee.then_all(turn::as_turn_ends(&view));
}

pub fn roll_countdown(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let slot = |unit: &Unit| {
        let (tables, ratings, die) = (view.war_tables(), unit.spec.ratings, referee.dice.die(D20));
        let initiative = tables.initiative_phase(ratings.quality, ratings.initiative, die);
        let action = tables.action_phase(ratings.quality, ratings.initiative);
        Slot { unit: unit.id, die, initiative, action }
    };
    let slots: Vec<_> = view.on_table().map(slot).collect();
    let mut phases = Vec::new();
    for slot in &slots {
        phases.extend(slot.initiative.map(|on| (on, slot, false)));
        phases.push((slot.action, slot, true));
    }
    // On the same number the higher die goes first. On equal dice, the sides alternate by turn.
    let favored = Side::BOTH[view.turn() as usize % 2];
    phases.sort_by_key(|&(on, slot, _)| std::cmp::Reverse((on, slot.die, view[slot.unit].side() == favored)));
    for same in phases.chunk_by(|a, b| a.0 == b.0) {
        progress.modules.war_round.numbers.push(same[0].0);
        referee.then(Step::BeginPhase(Phase::Countdown(same[0].0)));
        for &(_, slot, is_action) in same {
            if is_action {
                referee.then(WarRoundStep::Lead(view[slot.unit].side()));
                referee.then(WarRoundStep::CheckWarMorale(slot.unit));
            }
            referee.then(WarRoundStep::Obey((slot.unit, is_action)));
        }
    }
    (progress.first_mover, progress.modules.war_round.commands) = (Some(favored), Default::default());
    referee.report(Event::Rolled(slots));
}
