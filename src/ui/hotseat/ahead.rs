//! The second mover's spells and shots, chosen before he gives up the screen.
//!
//! The rules ask for the first mover's spells, the second's, the first mover's shots, and the second's. Asking the
//! second mover ahead saves him two handovers. His choices are given as orders when the rules ask for them.

use crate::ai::gunnery;
use crate::battle::core::fire;
use crate::battle::modules::magic::casting;
use crate::battle::{Magic, Phase, Refusal, Shot, Viewer, check};
use crate::scene::modules;
use crate::ui::auto_answers::has_one_useful_answer;
use crate::ui::prelude::*;

const FIRE: Question = Question::Fire { artillery: false, declared: Vec::new() };

pub struct Ahead {
    pub side: Side,
    pub turn: u32,
    /// A copy of the battle that asks the current question. `None` once the choices are made.
    asking: Option<Box<Game>>,
    /// The casters still to be asked, the next one last.
    casters: Vec<UnitId>,
    /// The casters whose magic for the turn is taken, by a spell chosen now or delayed from the last turn.
    occupied: Vec<UnitId>,
    /// `None` for what is to be asked at its usual time.
    magic: Option<Vec<(UnitId, Magic)>>,
    shots: Option<Vec<Shot>>,
    /// The units that had a target when the shots were chosen.
    had_targets: Vec<UnitId>,
}

/// The side that should choose ahead before the present question is put, if any. `holder` has the screen to himself.
/// The answer depends only on what both players know.
pub fn chooser(table: &View, holder: Option<Side>) -> Option<Side> {
    let (decision, [first, second]) = (table.decision.as_ref()?, table.sides_in_order());
    let has_caster = || table.army(second).any(Unit::knows_spells);
    let saves_handovers = match decision.question {
        Question::Magic { .. } => holder == Some(second) || (holder.is_none() && has_caster()),
        Question::Fire { .. } | Question::Offer(Offer::Counter { .. }) => holder == Some(second),
        _ => false,
    };
    // A harassing check is rolled at once, so a side that may call one is asked at the usual time.
    let is_possible = table.progress.phase == Phase::Missiles
        && !table.options().is_individual()
        && modules::harassing(table, second).is_none();
    (saves_handovers && is_possible && decision.side == first && table.has_secrets_of(second))
        .then_some(second)
}

impl Ahead {
    /// With `must_ask`, there is at least one question, so that the other player cannot tell if there was a choice.
    pub fn begin(game: &Game, side: Side, must_ask: bool) -> Self {
        let view = game.table().seen_by(Viewer::Side(side));
        let is_before_magic = view
            .decision
            .as_ref()
            .is_some_and(|decision| matches!(decision.question, Question::Magic { .. }));
        let is_finishing = |unit: &Unit| {
            view.magic().delayed.iter().any(|delayed| delayed.0 == unit.id)
                && casting::ready(&view, unit).is_ok()
        };
        let (finishing, free): (Vec<_>, Vec<_>) = view
            .army(side)
            .filter(|unit| is_before_magic && unit.troop().caster().is_some())
            .partition(|unit| is_finishing(unit));
        let casters = free.into_iter().rev().filter(|unit| casting::has_a_choice(&view, unit));
        let mut ahead = Self {
            side,
            turn: view.turn(),
            asking: None,
            casters: casters.map(|unit| unit.id).collect(),
            occupied: finishing.into_iter().map(|unit| unit.id).collect(),
            magic: is_before_magic.then(Vec::new),
            shots: None,
            had_targets: Vec::new(),
        };
        ahead.ask_next(game, must_ask);
        ahead
    }

    pub fn asking(&self) -> Option<&Game> {
        self.asking.as_deref()
    }

    fn ask_next(&mut self, game: &Game, must_ask: bool) {
        let question = self.casters.pop().map_or(FIRE, |unit| Question::Magic { unit });
        let decision = Decision { side: self.side, question };
        let asking = game.asking_ahead(decision.clone(), &self.occupied);
        if decision.question == FIRE && !must_ask && has_one_useful_answer(asking.view(), &decision) {
            (self.shots, self.asking) = (Some(Vec::new()), None);
        } else {
            self.asking = Some(Box::new(asking));
        }
    }

    /// Answers the current question.
    pub fn choose(&mut self, game: &Game, order: Order) -> Result<(), Refusal> {
        let view = self.asking().ok_or(Refusal::NotNow)?.view();
        check(view, &order)?;
        match (view.decision.as_ref().and_then(|decision| decision.question.unit()), order) {
            (Some(caster), Order::Magic(magic)) => {
                self.magic.get_or_insert_default().push((caster, magic));
                self.occupied.extend((magic != Magic::Rest).then_some(caster));
                self.ask_next(game, false);
            }
            (_, Order::Fire(shots)) => {
                let had_targets = fire::shooters(view, self.side, false).map(|unit| unit.id).collect();
                (self.had_targets, self.shots, self.asking) = (had_targets, Some(shots), None);
            }
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    /// Leaves the current question, and any after it, to be asked at its usual time.
    pub fn put_off(&mut self) {
        let question = self.asking.take().and_then(|game| game.view().decision.clone());
        if question.is_some_and(|decision| decision.question != FIRE) {
            self.magic = None;
        }
    }

    /// Whether a spell or a shot is chosen for the caster. `None` if his side has put off choosing its magic.
    pub fn has_a_use_for(&self, caster: UnitId) -> Option<bool> {
        let shoots = self.shots.iter().flatten().any(|shot| shot.unit() == caster);
        self.magic.as_ref().map(|_| shoots || self.occupied.contains(&caster))
    }

    /// The chosen order for the question that `view` asks. A choice that has become illegal is dropped, since asking
    /// again would tell the enemy about it, and a sentence for its owner is added to `dropped`.
    pub fn order(&self, view: &View, dropped: &mut Vec<String>) -> Option<Order> {
        let decision =
            view.decision.as_ref().filter(|it| (it.side, view.turn()) == (self.side, self.turn))?;
        let mut is_legal = |order: &Order, unit: UnitId, what: &str| {
            let refusal = check(view, order).err().map(|why| why.words(view.scenario.scale));
            let name = view[unit].name();
            let sentence =
                refusal.as_ref().map(|why| format!("{name} could not {what} as you chose. {why}."));
            dropped.extend(sentence.filter(|sentence| !dropped.contains(sentence)));
            refusal.is_none()
        };
        match decision.question {
            Question::Magic { unit } => {
                let chosen = self.magic.as_ref()?.iter().find(|chosen| chosen.0 == unit);
                let order = chosen.map(|chosen| Order::Magic(chosen.1));
                Some(
                    order
                        .filter(|order| is_legal(order, unit, "use magic"))
                        .unwrap_or(Order::Magic(Magic::Rest)),
                )
            }
            Question::Fire { artillery: false, .. } => {
                let mut shots = self.shots.clone()?;
                shots.retain(|&shot| is_legal(&Order::Fire(vec![shot]), shot.unit(), "shoot"));
                // A unit whose only target has just come into sight shoots at it, unless that would reveal the unit.
                let is_new =
                    |shot: &Shot| !self.had_targets.contains(&shot.unit()) && !view[shot.unit()].is_secret();
                shots.extend(gunnery::best_shots(view, self.side, false).into_iter().filter(is_new));
                let legal = shots.into_iter().fold(Vec::new(), |kept, shot| {
                    let more = [&kept[..], &[shot]].concat();
                    if check(view, &Order::Fire(more.clone())).is_ok() { more } else { kept }
                });
                Some(Order::Fire(legal))
            }
            _ => None,
        }
    }
}
