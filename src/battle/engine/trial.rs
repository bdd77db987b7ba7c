//! A two-unit battle that starts at Red's first move, for examining one attack outside a game.

use std::sync::Arc;

use super::battle::Battle;
use super::snapshot::Snapshot;
use crate::battle::core::check::check;
use crate::battle::core::morale;
use crate::battle::core::prelude::*;
use crate::battle::modules::fantasy::fear;
use crate::battle::modules::{peasants, unnerving};
use crate::battle::odds::forecast::Forecast;
use crate::battle::scale::mass::MassStep;
use crate::battle::scale::mass::round::Round;

const RED: UnitId = UnitId(0);
const BLUE: UnitId = UnitId(1);

pub struct TrialBattle(Battle);

/// Red's unit against Blue's, once it has come into contact.
pub struct Attack {
    pub forecast: Forecast,
    /// The checks before any blow: the side that rolls (0 for Red), what the check is for, and the check.
    pub checks: Vec<(usize, &'static str, Check)>,
}

/// The rolled result of one round and its post-melee morale.
pub struct Fought {
    pub events: Vec<BattleEvent>,
    pub lost: [u32; 2],
    pub dice_rolled: u64,
}

impl TrialBattle {
    /// Both units are fresh, and moved in the turn before, so horse are not standing.
    pub fn new(scenario: Scenario) -> Self {
        let mut start = Snapshot::opening(&scenario, Dice::seeded(0));
        start.progress.turn = 1;
        (start.progress.phase, start.progress.first_mover) = (Phase::Movement(Side::Red), Some(Side::Red));
        start.units.iter_mut().for_each(|unit| unit.history.moved = Some(0));
        start.agenda = vec![Step::AskForMoves(Side::Red), Step::UpdatePace(())];
        let mut battle = Battle::resume(Arc::new(scenario), &start);
        while battle.step().is_some() {}
        Self(battle)
    }

    pub fn view(&self) -> &View {
        self.0.table()
    }

    /// Red's unit and Blue's.
    pub fn units(&self) -> [&Unit; 2] {
        [RED, BLUE].map(|id| &self.view()[id])
    }

    /// Red's unit charges, or else marches straight ahead. There is no attack if that makes no contact.
    pub fn attack(&self, charging: bool) -> Legal<Option<Attack>> {
        let (view, [red, blue]) = (self.view(), self.units());
        let order = match charging {
            true => Order::Charge { unit: RED, target: BLUE, aim: None },
            false => {
                let ahead = red.body.forward * red.body.distance(&blue.body);
                Order::Move { unit: RED, route: Route::to(red.body.center + ahead) }
            }
        };
        let Plan::Move(plan) = check(view, &order)? else { return Ok(None) };
        Ok(Forecast::new(view, &plan).map(|forecast| {
            let units = &forecast.units;
            let unnerved = |side: usize| unnerving::on_meeting(view, &units[side], &units[1 - side]);
            let afraid = |side: usize| fear::on_contact(view, &units[side], &units[1 - side]);
            let checks = [
                (0, "attack", peasants::check_to_move(view, &plan)),
                (0, "face their fear", afraid(0)),
                (1, "face their fear", afraid(1)),
                (0, "face a monster", unnerved(0)),
                (1, "face a monster", unnerved(1)),
                (1, "stand", forecast.stand.clone()),
            ];
            let checks = checks.into_iter().filter_map(|(side, what, check)| Some((side, what, check?)));
            Attack { checks: checks.collect(), forecast }
        }))
    }

    /// Runs the battle's own steps for the round, given that the checks before it are passed.
    pub fn fight(mut self, attack: Attack, dice: Dice) -> Fought {
        let mut start = Snapshot { decision: None, dice, ..self.0.snapshot() };
        start.progress.phase = Phase::Melee;
        start.agenda = vec![MassStep::BeginRound(Round::first(vec![RED, BLUE])).into(), Step::UpdatePace(())];
        for unit in attack.forecast.units {
            start.units[unit.id.index()] = unit.state;
        }
        self.0.restore(&start);
        let mut events = Vec::new();
        while !events.iter().any(|event| matches!(event, BattleEvent::PostMelee { .. }))
            && let Some(more) = self.0.step()
        {
            events.extend(more);
        }
        Fought { events, lost: self.units().map(Unit::lost), dice_rolled: self.0.dice_rolled() }
    }

    /// What Red's unit rolls in Chainmail's check for excess casualties.
    pub fn casualty_check(&self) -> Check {
        let [unit, _] = self.units();
        morale::morale_check(self.view(), unit, unit.troop().morale.needs)
    }
}
