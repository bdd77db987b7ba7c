//! The War Round: a countdown in which each unit acts on its last order, and does average damage.

pub mod action;
pub mod attack;
pub mod command;
pub mod luck;
pub mod targets;

use super::Phase;
use super::prelude::*;
use super::turn::{self, Progress};
use crate::geometry::Point;
use crate::rules::Rule;
use crate::rules::variants::war_round::{D20, Tables, Test};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Directive {
    #[default]
    Hold,
    MoveTo(Point),
    Attack(UnitId),
    FallBack,
}

/// One unit's part in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Post {
    pub directive: Directive,
    /// The hit points that it has lost, and had lost at its last morale check.
    pub damage: u32,
    pub checked: u32,
    pub failed: bool,
    /// The last rounds in which it rallied, and was shot at.
    pub rallied: Option<u32>,
    pub shot_at: Option<u32>,
    /// In this round's initiative phase.
    pub dealt: u32,
    pub fortune: luck::Fortune,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct War {
    /// By unit.
    pub posts: Vec<Post>,
    pub couriers: Vec<command::Courier>,
    pub staffs: [command::Staff; 2],
    /// This round's numbers on which anyone acts, from the highest.
    pub numbers: Vec<i32>,
    /// Each unit that has had its targets picked, with the primary and then the secondaries.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<(UnitId, Vec<UnitId>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slot {
    pub unit: UnitId,
    pub die: u8,
    pub initiative: Option<i32>,
    pub action: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Event {
    Rolled(Vec<Slot>),
    /// `units` is how many may be given orders.
    Leadership {
        side: Side,
        die: u8,
        test: Test,
        parts: Vec<(command::Difficulty, i32)>,
        units: u32,
    },
    /// With the round in which each order arrives. What it says is the sender's own business.
    Dispatched {
        side: Side,
        units: Vec<(UnitId, u32)>,
    },
    Delivered {
        side: Side,
        units: Vec<UnitId>,
    },
    Luck {
        side: Side,
        die: u8,
        bonus: i32,
        points: u32,
    },
    Favored {
        side: Side,
        spent: Vec<(UnitId, luck::Boon, u32)>,
    },
    Morale {
        unit: UnitId,
        die: u8,
        test: Test,
        rallies: bool,
    },
    Attack(attack::Attack),
    /// The primary target is the first.
    Targeted {
        unit: UnitId,
        enemies: Vec<UnitId>,
    },
}

impl Event {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Rolled(_) => Rule::WarRound,
            Self::Leadership { .. } => Rule::Leadership,
            Self::Dispatched { .. } | Self::Delivered { .. } => Rule::Couriers,
            Self::Luck { .. } | Self::Favored { .. } => Rule::Luck,
            Self::Morale { .. } => Rule::WarMorale,
            Self::Attack(_) | Self::Targeted { .. } => Rule::WarAttack,
        }
    }
}

impl View {
    pub fn war_tables(&self) -> &Tables {
        &self.variants().war_round
    }

    pub fn post(&self, unit: &Unit) -> Post {
        self.progress.war.posts.get(unit.id.index()).copied().unwrap_or_default()
    }

    /// Left, and at first.
    pub fn hit_points(&self, unit: &Unit) -> (u32, u32) {
        let most = unit.spec.figures * self.war_tables().per_figure();
        (most.saturating_sub(self.post(unit).damage), most)
    }
}

/// The first round begins with opening orders, which are free and take no time.
pub fn begin_round(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let war = &mut progress.war;
    war.posts.resize(view.units.len(), Post::default());
    war.posts.iter_mut().for_each(|post| (post.dealt, post.fortune) = Default::default());
    (war.staffs, war.numbers) = Default::default();
    war.targets.retain(|pick| !targets::picked(&view, &view[pick.0]).is_empty());
    referee.then_all(Side::BOTH.into_iter().filter(|_| view.turn() == 1).map(Step::OpenCommand));
    referee.then_all([Step::Deliver(()), Step::RollCountdown(())]);
    referee.then_all(turn::as_turn_ends(&view));
}

pub fn roll_countdown(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let slot = |unit: &Unit| {
        let (tables, ratings, die) = (view.war_tables(), unit.spec.ratings, roller.die(D20));
        let initiative = tables.initiative_phase(ratings.quality, ratings.initiative, die);
        Slot {
            unit: unit.id,
            die,
            initiative,
            action: tables.action_phase(ratings.quality, ratings.initiative),
        }
    };
    let slots: Vec<_> = view.on_table().map(slot).collect();
    let mut phases: Vec<_> = slots
        .iter()
        .flat_map(|slot| [slot.initiative.map(|on| (on, slot, false)), Some((slot.action, slot, true))])
        .flatten()
        .collect();
    // On one number the higher die goes first, and between equal dice the sides take it in turns.
    let favored = Side::BOTH[view.turn() as usize % 2];
    phases.sort_by_key(|&(on, slot, _)| std::cmp::Reverse((on, slot.die, view[slot.unit].side() == favored)));
    for same in phases.chunk_by(|a, b| a.0 == b.0) {
        progress.war.numbers.push(same[0].0);
        referee.then(Step::BeginPhase(Phase::Countdown(same[0].0)));
        for &(_, slot, is_action) in same {
            let stages = [Step::Lead(view[slot.unit].side()), Step::CheckWarMorale(slot.unit)];
            referee.then_all(
                stages.into_iter().filter(|_| is_action).chain([Step::Obey((slot.unit, is_action))]),
            );
        }
    }
    (progress.first_mover, progress.war.staffs) = (Some(favored), Default::default());
    referee.report(BattleEvent::War(Event::Rolled(slots)));
}
