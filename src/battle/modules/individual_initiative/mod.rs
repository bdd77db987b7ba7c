//! Individual initiative: surprise, and a die for every figure in every round. `stages` plays the round out.
//!
//! Uses: `fantasy`, `magic`.

mod saved;
pub mod stages;

use crate::battle::core::prelude::*;
use crate::battle::core::turn;
use crate::rules::options::Ties;

steps! {
    IndividualInitiativeStep:
    Surprise(()) => surprise; rolls(1, |_| 0),
    RollOrder(Option<Side>) => roll_order; rolls(1, |_| 0),
    BeginStage(Stage) => stages::begin,
    Go(Vec<UnitId>) => stages::go,
    AskIfAnyCanMove(Side) => stages::ask_if_any_can_move,
    FightInOrder(()) => stages::fight_in_order,
    StrikeInTurn(UnitId) => stages::strike_in_turn,
}

/// It is another figure's turn to act.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Waiting(pub bool);

pub struct Plugin;

impl Hooks for Plugin {
    fn clear_for_turn(modules: &mut ModuleComponents) {
        modules.individual_initiative = Waiting(false);
    }

    fn is_waiting(unit: &Unit) -> bool {
        unit.modules.individual_initiative.0
    }

    fn sequence(view: &View) -> Option<Step> {
        let first = if view.turn() == 0 {
            IndividualInitiativeStep::Surprise(())
        } else {
            IndividualInitiativeStep::RollOrder(None)
        };
        view.options().is_individual().then(|| first.into())
    }

    fn forbids_reactions(view: &View) -> bool {
        view.options().is_individual()
    }

    fn place_in_order(view: &View, unit: UnitId) -> Option<usize> {
        let round = &view.progress.modules.individual_initiative;
        // A surprised figure is not in the order, so he comes last.
        (!round.order.is_empty()).then(|| round.place_of(unit).unwrap_or(round.order.len()))
    }

    fn losses_wait(view: &View) -> bool {
        stages::is_in_a_tie(view)
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        let (view, round) = (table.view, &mut table.progress.modules.individual_initiative);
        let event = match event {
            BattleEvent::TurnBegan(_) => return *round = Round::default(),
            BattleEvent::Module(ModuleEvent::IndividualInitiative(event)) => event,
            _ => return,
        };
        match event {
            &Event::Surprise { free: Some(side), .. } => {
                round.order =
                    vec![Place { units: view.army(side).map(|unit| unit.id).collect(), score: None }];
            }
            Event::Rolled { order, .. } => round.order.clone_from(order),
            Event::Go { stage, units } => (round.stage, round.acting) = (*stage, units.clone()),
            Event::Surprise { .. } | Event::CastsInMelee(_) => {}
        }
        let first = round.order.first().and_then(|place| place.units.first());
        table.progress.first_mover = first.map(|&unit| view[unit].side());
    }
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        match self {
            Self::Surprise { .. } => Rule::Surprise,
            Self::Rolled { .. } | Self::Go { .. } | Self::CastsInMelee(_) => Rule::IndividualInitiative,
        }
    }

    fn filter(&mut self, _: &Scenario, filter: &EventFilter) -> bool {
        let Self::Go { units, .. } = self else { return true };
        units.retain(|&unit| !filter.is_unseen(unit));
        !units.is_empty()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Movement,
    Missiles,
    Melee,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Movement, Self::Missiles, Self::Melee];

    pub fn title(self) -> &'static str {
        ["Movement", "Missiles", "Melee"][self as usize]
    }
}

/// The figures that act at the same moment, and their first initiative score. A surprise round has no scores.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub units: Vec<UnitId>,
    pub score: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Round {
    /// The order of action, earliest first.
    pub order: Vec<Place>,
    pub stage: Stage,
    pub acting: Vec<UnitId>,
    /// Counts the turns to act within this round.
    pub go: u32,
}

impl Round {
    pub fn place_of(&self, unit: UnitId) -> Option<usize> {
        self.order.iter().position(|place| place.units.contains(&unit))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub unit: UnitId,
    pub die: u8,
    pub bonus: i32,
}

impl Roll {
    pub fn score(self) -> i32 {
        i32::from(self.die) + self.bonus
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// Red's die and Blue's, and the side that has a free round.
    Surprise { dice: [u8; 2], free: Option<Side> },
    /// Everyone's roll, and then a reroll for each tie.
    Rolled { throws: Vec<Vec<Roll>>, order: Vec<Place> },
    /// It is the turn of these figures to act.
    Go { stage: Stage, units: Vec<UnitId> },
    /// A spell is cast in melee, which no other turn sequence allows.
    CastsInMelee(UnitId),
}

/// Whether `units` includes figures of both sides.
pub fn is_tie(view: &View, units: &[UnitId]) -> bool {
    units.iter().any(|&unit| view[unit].side() != view[units[0]].side())
}

pub fn surprise(_: In<()>, view: Res<View>, mut referee: Referee) {
    let (dice, most) = (referee.dice.pair(), view.variants().initiative.surprised_on);
    let surprised =
        Side::BOTH.map(|side| dice[side] <= most && !view.scenario.army_ratings[side.other()].noisy);
    let free = Side::BOTH.into_iter().find(|&side| surprised[side.other()] && !surprised[side]);
    referee.report(Event::Surprise { dice, free });
    referee.then(IndividualInitiativeStep::RollOrder(free));
}

/// Rolls the order of action. A tie among friends only is not rerolled.
fn roll_places(view: &View, units: &[UnitId], dice: &mut Dice, throws: &mut Vec<Vec<Roll>>) -> Vec<Place> {
    let bonus = |unit: UnitId| view[unit].man().map_or(0, |man| man.initiative);
    let roll = |&unit: &UnitId| Roll { unit, die: dice.d6(), bonus: bonus(unit) };
    let mut rolls: Vec<_> = units.iter().map(roll).collect();
    throws.push(rolls.clone());
    rolls.sort_by_key(|roll| -roll.score());
    let places = rolls.chunk_by(|a, b| a.score() == b.score()).flat_map(|equals| {
        let (units, score): (Vec<_>, _) =
            (equals.iter().map(|roll| roll.unit).collect(), Some(equals[0].score()));
        match is_tie(view, &units) && view.options().ties == Ties::Reroll {
            true => roll_places(view, &units, dice, throws)
                .into_iter()
                .map(|place| Place { score, ..place })
                .collect(),
            false => vec![Place { units, score }],
        }
    });
    places.collect()
}

/// `free` is the side that has surprised the other.
pub fn roll_order(
    In(free): In<Option<Side>>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    let acts = |unit: &&Unit| unit.is_alive() && free.is_none_or(|side| unit.side() == side);
    let units: Vec<_> = view.units.iter().filter(acts).map(|unit| unit.id).collect();
    let mut order = vec![Place { units: units.clone(), score: None }];
    if free.is_none() {
        let mut throws = Vec::new();
        order = roll_places(&view, &units, &mut referee.dice, &mut throws);
        referee.report(Event::Rolled { throws, order: order.clone() });
    }
    // When the sides tie, they alternate by turn in being asked first.
    let first =
        order.first().filter(|place| !is_tie(&view, &place.units)).and_then(|place| place.units.first());
    progress.first_mover =
        Some(first.map_or(Side::BOTH[view.turn() as usize % 2], |&unit| view[unit].side()));
    progress.modules.individual_initiative = Round { order, ..Round::default() };
    referee.then_all(Stage::ALL.map(IndividualInitiativeStep::BeginStage));
    referee.then_all(turn::as_turn_ends(&view));
}
