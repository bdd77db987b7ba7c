//! Baggage: a secret stretch of each side's edge. An enemy who finds it leaves to loot, and defenders leave to save it.

mod saved;

use crate::battle::core::prelude::*;

steps! {
    BaggageStep:
    AskForBaggage(Side) => ask,
    PlaceBaggage((Side, [Point; 2])) => place,
    Loot(()) => loot,
}

/// Red's baggage and Blue's.
pub type State = [Option<Baggage>; 2];

options! { "baggage" played: Extra }

pub struct Plugin;

impl Hooks for Plugin {
    fn opening(scenario: &Scenario) -> Vec<Step> {
        to_steps(Side::BOTH.into_iter().filter(|_| is_played(scenario)).map(BaggageStep::AskForBaggage))
    }

    fn movement_ends(view: &View) -> Vec<Step> {
        to_steps(is_played(&view.scenario).then_some(BaggageStep::Loot(())))
    }

    fn check(_: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        let (Question::Baggage { places }, &Order::Choose(place)) = (&decision.question, order) else {
            return None;
        };
        let step = places.get(place as usize).map(|&ends| BaggageStep::PlaceBaggage((decision.side, ends)));
        Some(step.map(|step| to_steps([step])).ok_or(Refusal::NotOffered))
    }

    fn hide_secrets(_: &View, viewer: Viewer, seen: &mut View) {
        for side in Side::BOTH.into_iter().filter(|&side| !viewer.is_privy_to(side)) {
            seen.progress.modules.baggage[side].take_if(|baggage| !baggage.looted);
        }
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        match *event {
            // Placing baggage is secret, so has no event.
            BattleEvent::TurnBegan(1) => {
                table.progress.modules.baggage =
                    table.end.modules.baggage.map(|baggage| Some(Baggage { looted: false, ..baggage? }))
            }
            BattleEvent::Module(ModuleEvent::Baggage(Event::Looted { unit, .. })) => {
                let owner = table.view[unit].side().other();
                table.progress.modules.baggage[owner].iter_mut().for_each(|baggage| baggage.looted = true);
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Looted { unit: UnitId, defenders: Vec<UnitId> },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Baggage
    }
}

pub const STRETCH: f64 = 12.0;
/// Units within this many inches must leave to save looted baggage.
pub const ALARM: f64 = 18.0;
/// A unit this near the edge counts as touching it, since a player cannot place it exactly.
pub const AT_THE_EDGE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baggage {
    pub ends: [Point; 2],
    pub looted: bool,
}

impl Baggage {
    pub fn line(&self) -> Rect {
        line(&self.ends)
    }
}

pub fn line(ends: &[Point; 2]) -> Rect {
    Rect::along(ends[0].vector(), ends[1].vector(), 0.0)
}

pub fn is_played(scenario: &Scenario) -> bool {
    scenario.options.modules.baggage.played.is_on() && !scenario.is_skirmish()
}

/// The possible baggage positions, along the table edge behind a side's starting line.
pub fn places(scenario: &Scenario, side: Side) -> Vec<[Point; 2]> {
    let middle = |side| {
        let places: Vec<_> = scenario.army(side).map(|unit| unit.pose.at()).collect();
        places.iter().sum::<Vector>() / places.len() as f64
    };
    let (back, table) = (middle(side) - middle(side.other()), scenario.ground.size);
    let (out, along) =
        if back.x.abs() > back.y.abs() { (Vector::X, Vector::Y) } else { (Vector::Y, Vector::X) };
    let (corner, length) = (if back.dot(out) > 0.0 { table * out } else { Vector::ZERO }, table.dot(along));
    let count = (length / STRETCH).ceil().min(9.0) as u32;
    let start = |place: u32| (length - STRETCH) * f64::from(place) / f64::from((count - 1).max(1));
    (0..count).map(|place| [0.0, STRETCH].map(|on| (corner + along * (start(place) + on)).into())).collect()
}

/// Where `side`'s baggage might be, as far as its enemy knows. Empty once it has been looted.
pub fn may_lie(view: &View, side: Side) -> Vec<[Point; 2]> {
    let looted = view.progress.modules.baggage[side].is_some_and(|baggage| baggage.looted);
    if looted || !is_played(&view.scenario) { Vec::new() } else { places(&view.scenario, side) }
}

pub fn ask(In(side): In<Side>, view: Res<View>, mut referee: Referee) {
    referee.ask(side, Question::Baggage { places: places(&view.scenario, side) });
}

pub fn place(In((side, ends)): In<(Side, [Point; 2])>, mut progress: ResMut<Progress>) {
    progress.modules.baggage[side] = Some(Baggage { ends, looted: false });
}

/// Whether a unit would leave to loot baggage or to save it. One that the commander has joined would not.
pub fn would_leave(view: &View, unit: &Unit) -> bool {
    let troops = unit.troop().has_ranks() && !unit.presence.illusory && view.command(unit) != Command::Joined;
    troops && !unit.in_melee() && !unit.is_fleeing() && !unit.is_aloft() && unit.allegiance.impulse.is_none()
}

/// Whether `unit` would loot baggage that lay along `line`.
pub fn searches(view: &View, unit: &Unit, line: &Rect) -> bool {
    would_leave(view, unit) && unit.body.is_within(line, AT_THE_EDGE)
}

/// Those of `side` who would run to save baggage that lay along `line`.
pub fn guards(view: &View, side: Side, line: Rect) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(move |unit| would_leave(view, unit) && unit.body.is_within(&line, ALARM))
}

/// Checks for looting at the end of movement.
pub fn loot(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut allegiances: Units<Allegiance>,
    mut referee: Referee,
) {
    for side in Side::BOTH {
        let Some(baggage) = progress.modules.baggage[side].as_mut().filter(|baggage| !baggage.looted) else {
            continue;
        };
        let line = baggage.line();
        let Some(looter) = view.army(side.other()).find(|unit| searches(&view, unit, &line)) else {
            continue;
        };
        baggage.looted = true;
        let defenders: Vec<_> = guards(&view, side, line).collect();
        defenders.iter().for_each(|unit| allegiances.of(unit.id).impulse = Some(Impulse::SaveBaggage));
        let defenders = defenders.iter().filter(|unit| !unit.is_hidden()).map(|unit| unit.id).collect();
        referee.report(Event::Looted { unit: looter.id, defenders });
        referee.then(Step::Remove((looter.id, Fate::Looting)));
    }
}
