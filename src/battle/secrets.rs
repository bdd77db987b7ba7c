//! What each side may know. The table, the events and the result of an order all pass through here on their way to
//! a player, so that nothing else need think of what is hidden.

use std::borrow::Cow;

use super::check::check_move;
use super::fantasy::unseen::{self, Exposure};
use super::magic::{Stage, illusion};
use super::movement::Stop;
use super::prelude::*;
use super::snapshot::UnitState;
use super::{Order, Plan, Route};
use crate::scenario::Scenario;

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Referee,
    Side(Side),
    /// Both players at once, who see only what both may.
    Both,
}

impl Viewer {
    pub fn is_privy_to(self, side: Side) -> bool {
        self == Self::Referee || self == Self::Side(side)
    }
}

/// All that the enemy knows of a hidden unit is what he last saw of its strength. Its place is far off the table.
fn unknown(unit: &Unit) -> Unit {
    let state = UnitState {
        pose: Pose::new(Vector::splat(-1000.0), Angle::default()),
        ranks: Ranks { formation: unit.muster.formation, files: unit.muster.files, changing: None },
        zone: unit.zone,
        activity: Activity::default(),
        history: History::default(),
        fatigue: Default::default(),
        nerve: Nerve::default(),
        engagement: Engagement::default(),
        escort: None,
        figures: Vec::new(),
        person: None,
        hurts: Hurts::default(),
        presence: Presence { unknown: Some(unit.lost()), ..Presence::default() },
        tempo: Tempo::default(),
        service: Service { turned: unit.service.turned, ..Service::default() },
        used_up: Spent::default(),
    };
    Unit::new(unit.id, unit.muster.clone(), state)
}

impl View {
    pub fn seen_by(&self, viewer: Viewer) -> Self {
        let mut seen = self.clone();
        if !self.scenario.has_secrets || viewer == Viewer::Referee {
            return seen;
        }
        for unit in &mut seen.units {
            if viewer.is_privy_to(unit.side()) {
                // Only the enemy knows whom he has confused.
                unit.state.tempo.confused = false;
            } else if unit.is_hidden() && unit.is_alive() && !unit.in_melee() {
                *unit = unknown(unit);
            } else {
                unit.state.presence.illusory = false;
                unit.state.tempo.confused &= viewer != Viewer::Both;
                unit.state.service.company.take_if(|host| self[*host].is_hidden());
            }
        }
        for side in Side::BOTH.into_iter().filter(|&side| !viewer.is_privy_to(side)) {
            seen.progress.baggage[side].take_if(|baggage| !baggage.looted);
            illusion::deceive(self, side, &mut seen.progress.landscape);
            seen.progress.sorcery.forget_secrets(|caster| self[caster].side() == side);
        }
        seen.scenario = self.scenario.landscaped(&seen.progress.landscape);
        seen
    }

    /// Whether a side has hidden figures or secret spells, which it must see to give its orders.
    pub fn has_secrets_of(&self, side: Side) -> bool {
        self.scenario.has_secrets
            && (self.units.iter().any(|unit| unit.side() == side && unit.is_alive() && unit.is_hidden())
                || self.progress.sorcery.has_secrets(|caster| self[caster].side() == side))
    }
}

/// Follows a battle's events from the first, and passes on what one viewer may learn of each.
#[derive(Clone, Debug)]
pub struct Witness {
    pub viewer: Viewer,
    /// By unit, whether it is hidden from this viewer.
    unseen: Vec<bool>,
}

impl Witness {
    pub fn new(scenario: &Scenario, viewer: Viewer) -> Self {
        let unseen = |unit| unseen::starts_hidden(scenario, unit) && !viewer.is_privy_to(unit.side);
        Self { viewer, unseen: scenario.units.iter().map(|unit| unseen(unit)).collect() }
    }

    pub fn sees<'a>(&mut self, scenario: &Scenario, event: &'a BattleEvent) -> Option<Cow<'a, BattleEvent>> {
        use BattleEvent as E;
        let is_privy = |unit: UnitId| self.viewer.is_privy_to(scenario.unit(unit).side);
        match *event {
            E::Vanished { unit } => self.unseen[unit.index()] = !is_privy(unit),
            E::Revealed { unit, .. } => self.unseen[unit.index()] = false,
            _ => {}
        }
        let unseen = |unit: UnitId| self.unseen[unit.index()];
        let betrays = |stop: &mut Stop| matches!(*stop, Stop::Friend(it) | Stop::Zone(it) | Stop::Enemy(it) if unseen(it));
        if !scenario.has_secrets {
            return Some(Cow::Borrowed(event));
        } else if event.doers().into_iter().flatten().any(unseen) {
            return None;
        }
        let mut event = event.clone();
        match &mut event {
            E::Individual(super::individual::Event::Go { units, .. }) => {
                units.retain(|&unit| !unseen(unit));
                units.first()?;
            }
            E::Moved { stop, .. } => _ = stop.take_if(betrays),
            E::MovedTogether { tracks, .. } => {
                tracks.retain(|track| !unseen(track.unit));
                tracks.iter_mut().for_each(|track| _ = track.stop.take_if(betrays));
                tracks.first()?;
            }
            E::Spell { unit, casting, stage }
                if casting.is_some_and(|it| it.spell.is_secret()) && !is_privy(*unit) =>
            {
                *casting = None;
                (*stage == Stage::Begun).then_some(())?;
            }
            &mut E::Summoned { unit, illusory: true, .. } if !is_privy(unit) => {
                event = E::Revealed { unit, why: Exposure::InTheOpen };
            }
            _ => {}
        }
        Some(Cow::Owned(event))
    }
}

/// The steps for an order that was given in ignorance. `hoped` is what it came to on the table as its owner sees it.
pub(super) fn as_it_turns_out(table: &View, order: &Order, hoped: Plan) -> Vec<Step> {
    let Some(unit) = hoped.unit().map(|unit| &table[unit]) else { return Vec::new() };
    let attempt = |order: &Order| check_move(table, unit.side(), order).ok();
    let end = if let Plan::Move(plan) = &hoped { Some(unit.layout.body(plan.end()).center) } else { None };
    let plan = match illusion::confounded(table, order) {
        Some(opposite) => attempt(&opposite),
        // A charge that meets something unseen goes as far as that.
        None => attempt(order).or_else(|| attempt(&Order::Move { unit: unit.id, route: Route::to(end?) })),
    };
    let confused = (unit.tempo.confused && end.is_some()).then_some(Step::Baffle(unit.id));
    let steps = plan
        .map_or(vec![Step::Stumble(unit.id), Step::AskForMoves(unit.side())], |plan| plan.into_steps(table));
    confused.into_iter().chain(steps).collect()
}
