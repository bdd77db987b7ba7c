//! Compulsory moves: by knights, dragons, uncontrolled elementals, deserters, and units that chase a feigned flight or
//! run to save the baggage. Under written orders they are made before anyone writes.
//!
//! Uses: `baggage`.

mod saved;

use crate::battle::core::fire::sight;
use crate::battle::core::movement::forced::{ignoring_impulse, march_on};
use crate::battle::core::movement::{self, charge};
use crate::battle::core::prelude::*;
use crate::battle::modules::baggage::AT_THE_EDGE;
use crate::rules::{chance_of_at_least, obedience};

steps! {
    CompulsionStep:
    Compel(UnitId) => compel; rolls(15, |unit| unit.0),
    Depart(UnitId) => depart,
}

options! { "knights" knights: Extra }

pub struct Plugin;

impl Hooks for Plugin {
    fn before_moving(view: &View, units: &[UnitId]) -> Vec<Step> {
        let compelled = units.iter().copied().filter(|&unit| may_be_compelled(view, &view[unit]));
        to_steps(compelled.map(CompulsionStep::Compel))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The unit moves against `enemy` without orders, unless `die` restrains it.
    Compelled { unit: UnitId, enemy: Option<UnitId>, why: Compulsion, die: Option<u8> },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        let Self::Compelled { why, .. } = self;
        match why {
            Compulsion::Knights | Compulsion::Example => Rule::Knights,
            Compulsion::Desert => Rule::Mercenaries,
            Compulsion::Baggage => Rule::Baggage,
            Compulsion::Chase => Rule::FeignedFlight,
            Compulsion::Rival => Rule::DragonRivalry,
            Compulsion::Loose => Rule::Spell,
        }
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        let Self::Compelled { unit, .. } = *self;
        [Some(unit), None]
    }

    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        self.check_made().map(|(unit, held, _)| ([unit; 2], held))
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Compelled { unit, die, .. } = *self;
        Some((unit, die? >= obedience::KNIGHTS_HOLD, chance_of_at_least(obedience::KNIGHTS_HOLD)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compulsion {
    Knights,
    /// Knights see friends advancing, and get no roll to hold back.
    Example,
    Desert,
    Baggage,
    Chase,
    Rival,
    Loose,
}

pub fn may_be_compelled(view: &View, unit: &Unit) -> bool {
    let knight = view.options().modules.compulsion.knights.is_on()
        && unit.troop().has(Ability::Knight)
        && unit.troop().is_horse();
    (unit.allegiance.impulse.is_some() || knight || unit.troop().has(Ability::Territorial))
        && !unit.presence.illusory
}

fn sees(view: &View, unit: &Unit, other: &Unit) -> bool {
    let aloft = unit.is_aloft() || other.is_aloft();
    !other.is_hidden()
        && (aloft || sight::blocked_by(view.ground(), unit.body.center, other.body.center).is_none())
}

/// The creature highest on a dragon's attack list that it can see and reach, friend or foe.
pub fn rival<'a>(view: &'a View, unit: &Unit) -> Option<&'a Unit> {
    let place = |other: &Unit| {
        let mut abilities = other.troop().abilities.iter();
        abilities.find_map(|it| if let Ability::Rival(place) = *it { Some(place) } else { None })
    };
    let rivals = view.on_table().filter(|other| other.id != unit.id && sees(view, unit, other));
    let in_reach = rivals.filter_map(|other| Some((place(other)?, other.gap_to(unit), other)));
    let in_reach = in_reach.filter(|rival| rival.1 <= unit.wings().map_or(unit.march(), |wings| wings.pace));
    in_reach.min_by_key(|rival| (rival.0, rival.1)).map(|rival| rival.2)
}

/// The enemy that knights would charge, and whether they get a roll to hold back.
pub fn knights_mark<'a>(view: &'a View, unit: &Unit) -> Option<(&'a Unit, bool)> {
    let seen = || view.enemies_of(unit).filter(|enemy| !enemy.is_hidden());
    let choice = |enemy: &Unit| {
        let shot_at_them =
            enemy.history.target == Some(unit.id) && view.is_this_or_last_turn(enemy.history.fired);
        obedience::knights_choice(enemy.troop(), shot_at_them)
    };
    let in_reach = seen().filter(|enemy| charge::plan(view, unit, enemy, None).is_ok());
    let target = in_reach.min_by_key(|enemy| (choice(enemy), enemy.gap_to(unit)));
    let mut friends =
        view.army(unit.side()).filter(|friend| friend.id != unit.id && sees(view, unit, friend));
    if friends.any(|friend| friend.in_melee() || view.is_this_or_last_turn(friend.history.advanced)) {
        let nearest =
            || seen().filter(|enemy| sees(view, unit, enemy)).min_by_key(|enemy| enemy.gap_to(unit));
        return Some((target.or_else(nearest)?, false));
    }
    Some((target?, true))
}

/// The point where a deserting or baggage-saving unit will leave the table.
fn exit(view: &View, unit: &Unit) -> Option<Vector> {
    let (at, table) = (unit.body.center, view.ground().size);
    let edges = [at.with_x(0.0), at.with_x(table.x), at.with_y(0.0), at.with_y(table.y)];
    match unit.allegiance.impulse? {
        Impulse::Desert => edges.into_iter().min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))),
        Impulse::SaveBaggage => Some(view.progress.modules.baggage[unit.side()]?.line().nearest(at)),
        _ => None,
    }
}

pub fn compel(In(id): In<UnitId>, view: Res<View>, mut allegiances: Units<Allegiance>, mut referee: Referee) {
    let (table, impulse) = (ignoring_impulse(&view, &view[id], None), view[id].allegiance.impulse);
    let unit = &table[id];
    allegiances.of(id).impulse.take_if(|impulse| matches!(impulse, Impulse::Chase(_)));
    if !unit.is_on_table() || unit.in_melee() || movement::free_to_march(&table, unit).is_err() {
        return;
    }
    let nearest = || {
        view.on_table()
            .filter(|other| other.id != id && !other.is_hidden())
            .min_by_key(|other| other.gap_to(unit))
    };
    let (target, why, die) = match impulse {
        Some(Impulse::Unpaid(_)) => return,
        Some(leaving @ (Impulse::Desert | Impulse::SaveBaggage)) => {
            let why = if leaving == Impulse::Desert { Compulsion::Desert } else { Compulsion::Baggage };
            referee.report(Event::Compelled { unit: id, enemy: None, why, die: None });
            let plan = exit(&view, &view[id]).and_then(|exit| march_on(&table, unit, exit));
            referee.then_all(plan.map(Step::Move));
            return referee.then(CompulsionStep::Depart(id));
        }
        Some(Impulse::Chase(lure)) => {
            let lure = Some(&view[lure]).filter(|lure| lure.is_on_table() && !lure.is_hidden());
            (lure, Compulsion::Chase, None)
        }
        Some(Impulse::Avenge(caster)) => {
            let caster = Some(view.bearer(&view[caster])).filter(|caster| caster.is_on_table());
            (caster.or_else(nearest), Compulsion::Loose, None)
        }
        None if unit.troop().has(Ability::Territorial) => (rival(&view, unit), Compulsion::Rival, None),
        None if view.command(unit) == Command::Joined => return,
        None => match knights_mark(&view, unit) {
            Some((target, true)) => (Some(target), Compulsion::Knights, Some(referee.dice.d6())),
            target => (target.map(|target| target.0), Compulsion::Example, None),
        },
    };
    let Some(target) = target else { return };
    referee.report(Event::Compelled { unit: id, enemy: Some(target.id), why, die });
    referee
        .then_all(die.is_none_or(|die| die < obedience::KNIGHTS_HOLD).then_some(Step::Rush((id, target.id))));
}

/// After its move, removes a leaving unit that has reached its exit or can get no nearer.
pub fn depart(In(id): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let unit = &view[id];
    let Some(exit) = exit(&view, unit).filter(|_| unit.is_on_table() && !unit.in_melee()) else { return };
    let stuck = !unit.activity.marched && unit.activity.turned == 0.0;
    if stuck || within(unit.body.distance_to(exit), 4.0 * AT_THE_EDGE) {
        let deserts = unit.allegiance.impulse == Some(Impulse::Desert);
        referee.then(Step::Remove((id, if deserts { Fate::Deserted } else { Fate::SavingBaggage })));
    }
}
