//! The turn: initiative, and the phases of each sequence.

use super::field::baggage::Baggage;
use super::fire::Declaring;
use super::magic::Spells;
use super::morale::day_of_battle::harassing::Calls;
use super::morale::unnerving::Shock;
use super::prelude::*;
use super::skirmish::engagement::Locking;
use super::snapshot::is_usual;
use super::war_round::War;
use super::{Outcome, movement};
use super::{fantasy, field, magic};
use super::{individual, morale};
use crate::rules::options::{Initiative, Light, Sequence};
use crate::rules::weather::Weather;
use crate::scenario::Landscape;
use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Initiative,
    Movement(Side),
    Artillery,
    Missiles,
    Melee,
    /// Under simultaneous movement, this side writes its orders in secret.
    Orders(Side),
    HalfMove,
    RestOfMove,
    /// In the War Round, the number that the count has come down to.
    Countdown(i32),
}

/// How far the battle has got.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub turn: u32,
    pub phase: Phase,
    /// Red's die and Blue's.
    pub initiative: Option<[u8; 2]>,
    pub first_mover: Option<Side>,
    /// Who holds each objective.
    pub held: Vec<Option<Side>>,
    pub outcome: Option<Outcome>,
    /// By their places among the terrain.
    #[serde(default)]
    pub open_doors: Vec<u32>,
    /// A barred door's place, once for each hit on it.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub door_hits: Vec<u32>,
    /// The morale checks that each band of single figures has made.
    #[serde(default)]
    pub band_checks: [u32; 2],
    #[serde(default, skip_serializing_if = "is_usual")]
    pub weather: Option<Weather>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub baggage: [Option<Baggage>; 2],
    #[serde(default, skip_serializing_if = "is_usual")]
    pub landscape: Landscape,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub sorcery: Spells,
    /// The rest is for other games' systems.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub round: individual::Round,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub shocks: [Option<Shock>; 2],
    #[serde(default, skip_serializing_if = "is_usual")]
    pub calls: [Calls; 2],
    #[serde(default, skip_serializing_if = "is_usual")]
    pub banners_taken: [bool; 2],
    #[serde(default, skip_serializing_if = "is_usual")]
    pub war: War,
}

impl Phase {
    /// The phases that follow the initiative roll, in Chainmail's own two sequences.
    pub fn sequence(scenario: &Scenario, first: Side) -> Vec<Self> {
        let mut phases = match scenario.options.sequence {
            Sequence::Individual | Sequence::WarRound => return Vec::new(),
            Sequence::MoveCountermove => vec![Self::Movement(first), Self::Movement(first.other())],
            Sequence::Simultaneous => {
                vec![Self::Orders(first), Self::Orders(first.other()), Self::HalfMove, Self::RestOfMove]
            }
        };
        phases.extend((!scenario.is_skirmish()).then_some(Self::Artillery));
        phases.extend([Self::Missiles, Self::Melee]);
        phases
    }

    /// The side that is giving its units their orders.
    pub fn mover(self) -> Option<Side> {
        if let Self::Movement(side) | Self::Orders(side) = self { Some(side) } else { None }
    }
}

pub fn begin_turn(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut activities: Units<Activity>,
    mut referee: Referee,
) {
    progress.turn += 1;
    (progress.phase, progress.initiative, progress.first_mover) = (Phase::Initiative, None, None);
    for unit in view.units.iter().filter(|unit| unit.activity != Activity::default()) {
        *activities.of(unit.id) = Activity::default();
    }
    referee.report(BattleEvent::TurnBegan(progress.turn));
    if progress.turn == 1 && view.options().light == Light::Night {
        referee.report(BattleEvent::Night);
    }
    referee.then_all(field::as_turn_begins(&view));
    progress.round = individual::Round::default();
    // The one place where the sequence of the turn is chosen.
    referee.then(match view.options().sequence {
        Sequence::MoveCountermove | Sequence::Simultaneous => Step::RollInitiative(()),
        Sequence::Individual if progress.turn == 1 => Step::Surprise(()),
        Sequence::Individual => Step::RollOrder(None),
        Sequence::WarRound => Step::BeginWarRound(()),
    });
}

pub fn roll_initiative(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let rolls = roller.contest();
    let [red, blue] = rolls[rolls.len() - 1];
    progress.initiative = Some([red, blue]);
    referee.report(BattleEvent::Initiative { rolls });
    let winner = if red > blue { Side::Red } else { Side::Blue };
    // When both move at once, coming first only settles ties, and there is nothing to choose.
    match (view.options().initiative, view.options().sequence) {
        (Initiative::WinnerChooses, Sequence::MoveCountermove) => referee.ask(winner, Question::FirstOrLast),
        _ => referee.then(Step::SetFirstMover((winner, None))),
    }
}

pub fn set_first_mover(
    In((side, chosen_by)): In<(Side, Option<Side>)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    progress.first_mover = Some(side);
    referee.report(BattleEvent::FirstMover { side, chosen_by });
    referee.then_all(Phase::sequence(&view.scenario, side).into_iter().map(Step::BeginPhase));
    referee.then_all(as_turn_ends(&view));
}

pub(super) fn as_turn_ends(view: &View) -> Vec<Step> {
    let mut steps = fantasy::as_turn_ends(view);
    steps.extend(morale::system::as_turn_ends(view));
    steps.extend(field::as_turn_ends(view));
    steps.extend(view.options().weather.is_on().then_some(Step::Soak(())));
    if view.scenario.is_skirmish() {
        steps.extend([Step::Recover(()), Step::Lock(Locking::TurnEnd)]);
    }
    steps.extend([Step::Reload(()), Step::Rest(()), Step::JudgeBattle(())]);
    steps
}

/// What is out of the players' hands, for these units whose move it is.
pub(super) fn before_moving(view: &View, units: Vec<UnitId>) -> Vec<Step> {
    let those = |test: fn(&Unit) -> bool| units.iter().copied().filter(move |&unit| test(&view[unit]));
    let changes = those(|unit| unit.ranks.changing.is_some()).map(Step::PayForChange);
    let steps: Vec<_> = changes.chain(those(Unit::is_fleeing).map(Step::RollRally)).collect();
    steps.into_iter().chain(field::as_move_begins(view, units)).collect()
}

pub fn begin_phase(
    In(phase): In<Phase>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    progress.phase = phase;
    referee.report(BattleEvent::PhaseBegan(phase));
    let (first, skirmish) = (progress.first_mover.unwrap_or_default(), view.scenario.is_skirmish());
    let declare =
        |artillery| Step::DeclareFire(Declaring { side: Some(first), artillery, declared: Vec::new() });
    let those = |test: fn(&Unit) -> bool| view.in_order().filter(move |unit| test(unit)).map(|unit| unit.id);
    let all = || those(|_| true);
    referee.then_all((view.scenario.is_fantasy || progress.weather.is_some()).then_some(Step::Reckon(())));
    if phase == if skirmish { Phase::Missiles } else { Phase::Artillery } {
        referee.then_all(view.scenario.is_fantasy.then_some(Step::Frighten(())));
        referee.then_all(field::baggage::is_played(&view.scenario).then_some(Step::Loot(())));
    }
    match phase {
        Phase::Initiative | Phase::Countdown(_) => {}
        Phase::Movement(side) | Phase::Orders(side) => {
            // What is out of the players' hands is done for both sides before either writes.
            let due = |unit: &UnitId| {
                if phase == Phase::Movement(side) { view[*unit].side() == side } else { side == first }
            };
            referee.then_all(before_moving(&view, all().filter(due).collect()));
            let berserkers = those(Unit::is_berserk);
            let mut berserkers = berserkers.filter(|&unit| view[unit].side() == side);
            match phase {
                Phase::Movement(_) => referee.then_all(berserkers.map(Step::GoBerserk)),
                _ => referee.then_all(berserkers.next().map(|_| Step::WriteForBerserkers(side))),
            }
            if view.units.iter().any(|unit| unit.side() == side && movement::may_be_ordered(unit)) {
                referee.then(Step::AskForMoves(side));
            }
        }
        Phase::HalfMove => {
            referee.then_all(view.options().peasants.then_some(Step::PersuadeWritten(())));
            referee.then_all([
                Step::ReadOrders(()),
                Step::MoveTogether(0),
                declare(false),
                Step::TakeLosses(()),
            ]);
        }
        Phase::RestOfMove => {
            referee.then(Step::MoveTogether(1));
            referee.then_all(view.in_order().filter_map(|hero| hero.service.company).map(Step::KeepCompany));
        }
        Phase::Artillery => referee.then(declare(true)),
        // The artillery's losses come off here too: all fire takes effect together.
        Phase::Missiles => {
            referee.then_all(magic::phase(&view));
            referee.then(declare(false));
            referee.then_all(those(|unit| unit.troop().gaze().is_some()).map(Step::Gaze));
            referee.then(Step::TakeLosses(()));
        }
        Phase::Melee if skirmish => {
            referee.then(Step::Lock(Locking::Any));
            referee.then_all(morale::system::before_blows(&view));
            referee.then_all(
                those(|unit| unit.man().is_some_and(|man| man.gifts.healing > 0)).map(Step::OfferHealing),
            );
            referee.then_all([Step::CheckCharges(None), Step::NextFight(())]);
        }
        Phase::Melee => {
            referee.then_all(those(|unit| unit.lost() > 0).map(Step::CheckCasualties));
            referee.then_all(those(|unit| unit.charging().is_some()).map(Step::Impale));
            referee.then_all(morale::system::before_blows(&view));
            if view.on_table().any(|unit| unit.in_melee() || unit.charging().is_some()) {
                referee.then_all(those(Unit::in_melee).map(Step::OfferRefusal));
                referee.then(Step::CheckCharges(None));
                referee.then_all(all().map(Step::OfferJoin));
                referee.then(Step::NextMelee(()));
                referee.then_all(all().map(Step::CheckCasualties));
            }
        }
    }
    if phase == Phase::Melee {
        let rallying = those(|unit| unit.nerve.flight.is_some_and(|flight| flight.rallying));
        referee.then_all(rallying.map(|unit| Step::Rally((unit, false))));
    }
    if skirmish && !matches!(phase, Phase::Orders(_)) {
        referee.then_all([first, first.other()].map(Step::CheckBand));
        if phase == Phase::Movement(first.other()) || phase == Phase::RestOfMove {
            referee.then_all(those(|unit| unit.troop().is_missile_troop()).map(Step::OfferStepBack));
        }
    }
}

pub fn ask_for_moves(In(side): In<Side>, mut referee: Referee) {
    referee.ask(side, Question::Move);
}
