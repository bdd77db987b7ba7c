//! What a melee between two units is worth, by the battle's own odds for the round and its morale.

use super::memo::{Memo, recall};
use super::worth::{self, UnitValue};
use crate::battle::Modules;
use crate::battle::core::melee::fighters;
use crate::battle::modules::fantasy::{fear, touch};
use crate::battle::odds::forecast::Forecast;
use crate::battle::odds::morale;
use crate::battle::{Hooks, Unit, View, when_charged};
use crate::rules::ability::DiesTo;
use crate::rules::checks::Check;
use crate::rules::fantasy::{Stroke, Way};
use crate::rules::melee::{Aspect, Fighter, Pool};
use crate::rules::morale::{MoraleResult, MoraleScore};
use crate::rules::options::MoraleDepth;
use crate::rules::round_odds::{self, RoundEnd, RoundSide};
use crate::rules::{Command, mean, regrouped, sum_of};
use crate::scenario::UnitId;

/// Outcomes rarer than this are not worth the time to weigh.
const NEGLIGIBLE: f64 = 0.002;
/// How many rounds more a melee that goes on is reckoned to last.
const ROUNDS_TO_COME: f64 = 1.2;

/// For the attacker.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    /// What the enemy loses, less what he does.
    pub gain: f64,
    /// The chance that the enemy gives way, or is destroyed.
    pub wins: f64,
    pub fights_on: f64,
}

/// One unit's part in a round.
struct Part<'a> {
    unit: &'a Unit,
    pool: Option<Pool>,
    /// The figures that it may kill outright, by rolls of 2d6 and by its touch, and its chance with each in 36ths.
    outright: [(u32, u32); 2],
    counted: u32,
    /// The figures of friends in the same melee, and their rating. They add to its morale, and share its fate.
    help: (u32, u32),
}

/// All that `Part`'s odds depend on.
type Key = (
    UnitId,
    u32,
    (bool, u32, bool, bool, u32),
    bool,
    Option<(u32, i32, bool)>,
    u32,
    (u32, u32),
    (u32, u32, u32, [(u32, u32); 2]),
);

thread_local! {
    static ROUNDS: Memo<[Key; 2], Odds> = Memo::new(100_000);
}

fn share_lost(verdict: MoraleResult) -> f64 {
    match verdict {
        MoraleResult::BackHalf | MoraleResult::Back => 0.05,
        MoraleResult::Retreats => 0.35,
        MoraleResult::Routs => 0.55,
        MoraleResult::Surrenders => 1.0,
    }
}

fn round(view: &View, parts: [Part; 2]) -> Odds {
    let key = parts.each_ref().map(|Part { unit, pool, outright, counted, help }| {
        let dice = pool.as_ref().map(|pool| (pool.dice, pool.kills_on(), pool.nudge));
        let spirit = unit.modules.day_of_battle;
        (
            unit.id,
            unit.strength(),
            (
                unit.morale.checked,
                unit.modules.basic_morale.made,
                spirit.disordered,
                spirit.broken,
                spirit.lost_before,
            ),
            unit.is_tired(),
            dice,
            *counted,
            *help,
            (
                unit.injuries.wounds,
                unit.lost() + 10_000 * u32::from(unit.presence.illusory),
                view.rating(unit),
                *outright,
            ),
        )
    });
    recall(&ROUNDS, view, key, || enumerate(view, &parts))
}

fn enumerate(view: &View, parts: &[Part; 2]) -> Odds {
    let (mut tolls, mut lost) = ([0.0; 2], [Vec::new(), Vec::new()]);
    let parties = [0, 1].map(|side| {
        let Part { unit, counted, help, .. } = parts[side];
        let Part { ref pool, outright, .. } = parts[1 - side];
        let by_dice =
            round_odds::losses(unit.troop(), (unit.strength(), unit.injuries.wounds), pool.as_ref());
        let chances = outright
            .into_iter()
            .flat_map(|(count, ways)| std::iter::repeat_n(f64::from(ways) / 36.0, count as usize));
        let losses =
            regrouped(&chances.fold(by_dice, |sum, dies| sum_of(&sum, &[1.0 - dies, dies])), |lost| {
                lost.min(unit.strength())
            });
        let stake = UnitValue::of(unit);
        tolls[side] = losses.iter().zip(0..).map(|(chance, lost)| chance * stake.cost(f64::from(lost))).sum();
        if unit.troop().fantastic().is_some_and(|row| matches!(row.dies_to, DiesTo::InAll(_))) {
            tolls[side] =
                tolls[side].max(stake.cost(worth::felled(unit, mean(&round_odds::hits(pool.as_ref())))));
        }
        if !view.options().has_chainmail_morale() {
            lost[side].clone_from(&losses);
        }
        RoundSide::new(unit.troop(), unit.strength(), &losses, |lost| {
            let mut score = MoraleScore::new(unit.is_tired(), Command::None, view.options());
            score.add_unit(counted, lost, view.rating(unit));
            score.add_unit(help.0, 0, help.1);
            score
        })
    });
    let mut odds = Odds { gain: tolls[1] - tolls[0], ..Odds::default() };
    let ends = match view.options().has_chainmail_morale() {
        true => round_odds::ends(view.tables(), view.options(), &parties, NEGLIGIBLE),
        false => morale::ends(view, parts.each_ref().map(|part| part.unit), [&lost[0], &lost[1]], false),
    };
    for (end, chance) in ends {
        if let RoundEnd::GivesWay(side, verdict) = end {
            let Part { unit, help, .. } = parts[side];
            // A rating is about twice a figure's points.
            let left = UnitValue::of(unit).whole - tolls[side] + f64::from(help.0 * help.1) / 2.0;
            let share = match verdict {
                // Day of Battle's Fail costs a figure and good order, and its Break the whole unit.
                MoraleResult::Back if view.options().is_day_of_battle() => 0.2,
                MoraleResult::Routs if view.options().is_day_of_battle() => 0.95,
                _ => share_lost(verdict),
            };
            odds.gain += chance * share * [-left, left][side];
        }
        match end {
            RoundEnd::GivesWay(1, _) | RoundEnd::Destroyed(1) => odds.wins += chance,
            RoundEnd::FightsOn => odds.fights_on += chance,
            _ => {}
        }
    }
    odds
}

/// With what comes before the first round, and after it.
fn whole(view: &View, parts: [Part; 2], stand: Option<Check>, charging: bool) -> Odds {
    let [unit, enemy] = parts.each_ref().map(|part| part.unit);
    if enemy.troop().is_commander() {
        return Odds { gain: worth::of(enemy), wins: 1.0, fights_on: 0.0 };
    }
    let helps = parts.each_ref().map(|part| part.help);
    let first = round(view, parts);
    let later =
        if first.fights_on > 0.1 { round(view, face_to_face(view, [unit, enemy], helps)).gain } else { 0.0 };
    let stands = stand.map_or(1.0, |check| check.chance());
    let fled = share_lost(MoraleResult::Retreats) * UnitValue::of(enemy).whole;
    let dares = fear::check(view, enemy, unit).filter(|_| charging).map_or(1.0, |check| check.chance());
    let gain = stands * (first.gain + first.fights_on * ROUNDS_TO_COME * later) + (1.0 - stands) * fled;
    Odds {
        gain: dares * gain + (1.0 - dares) * UnitValue::of(enemy).whole,
        wins: 1.0 - dares * stands * (1.0 - first.wins),
        fights_on: dares * stands * first.fights_on,
    }
}

/// The figures that count for morale, of a unit that has `rank` of them along the edge in contact.
fn counted(view: &View, unit: &Unit, rank: u32) -> u32 {
    match view.options().morale_depth {
        MoraleDepth::WholeUnit => unit.strength(),
        MoraleDepth::ThreeRanks => unit.strength().min(3 * rank),
    }
}

fn outright(count: u32, chance: f64) -> (u32, u32) {
    (count, (chance * 36.0).round() as u32)
}

/// `unit` with its front against this edge of `enemy`, wherever the two are now.
fn meeting<'a>(
    view: &View,
    [unit, enemy]: [&'a Unit; 2],
    edge: Aspect,
    (charging, first): (bool, bool),
) -> [Part<'a>; 2] {
    let fighter = |unit: &'a Unit| Fighter {
        close_order: unit.in_close_order(),
        loose: !unit.is_formed() && !unit.troop().is_lone(),
        tired: unit.is_tired(),
        setting: fighters::setting(view, unit, first),
        ..Fighter::fresh(unit.troop())
    };
    let engaged_on = if enemy.is_fleeing() { Aspect::Front } else { enemy.aspect(edge) };
    let (by, at) = (Fighter { charging, ..fighter(unit) }, Fighter { engaged_on, ..fighter(enemy) });
    let (along, length) = match edge {
        Aspect::Front | Aspect::Rear => (enemy.layout.files, enemy.layout.width()),
        Aspect::Left | Aspect::Right => (enemy.layout.ranks, enemy.layout.depth()),
    };
    let part = |unit: &'a Unit, other: &Unit, rank: u32, touching: u32, [by, at]: [&Fighter; 2]| {
        let way = if view.scenario.is_fantasy { Way::of(view.fantasy_tables(), by, at) } else { Way::Dice };
        let surrounds = other.troop().is_lone_creature() && way == Way::Dice;
        let figures = if surrounds { 14 } else { rank.min(touching + 2) }
            .min(unit.strength())
            .saturating_sub(unit.paralyzed());
        let pool = (way == Way::Dice && !unit.is_fleeing()).then(|| {
            Pool::new(view.tables(), view.options(), figures, by, at)
                .outmatched(Modules::is_outmatched(view, [(unit, by), (other, at)]))
        });
        let strikes = if let Way::Strike(strike) = &way {
            outright(figures, strike.chance(Stroke::Kills))
        } else {
            (0, 0)
        };
        let touched = other.strength().min(unit.layout.width() as u32 + 2);
        let touch = touch::harm(unit, other).map_or((0, 0), |harm| outright(touched, harm.chance_of_death()));
        Part { unit, pool, outright: [strikes, touch], counted: counted(view, unit, rank), help: (0, 0) }
    };
    [
        part(unit, enemy, unit.layout.files, length as u32, [&by, &at]),
        part(enemy, unit, along, unit.layout.files, [&at, &by]),
    ]
}

fn face_to_face<'a>(view: &View, units: [&'a Unit; 2], helps: [(u32, u32); 2]) -> [Part<'a>; 2] {
    let mut parts = meeting(view, units, Aspect::Front, (false, false));
    parts.iter_mut().zip(helps).for_each(|(part, help)| part.help = help);
    parts
}

/// For an attack that has not been planned, but might be made some day.
pub fn supposing(view: &View, unit: &Unit, enemy: &Unit, edge: Aspect, charging: bool) -> Odds {
    let stand = charging.then(|| when_charged(view, enemy, unit, edge)).flatten();
    whole(view, meeting(view, [unit, enemy], edge, (charging, true)), stand, charging)
}

/// What each further round between two who are locked is worth to the first.
pub fn of_next_round(view: &View, unit: &Unit, enemy: &Unit) -> f64 {
    whole(view, face_to_face(view, [unit, enemy], [(0, 0); 2]), None, false).gain
}

/// Friends of `unit` who are fighting `enemy`, or have been ordered to.
pub fn helpers<'a>(view: &'a View, unit: &Unit, enemy: UnitId) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let id = unit.id;
    view.army(unit.side()).filter(move |friend| friend.edge_on(enemy).is_some() && friend.id != id)
}

/// What an attack adds to whatever fight there is already.
pub fn of_forecast(view: &View, forecast: &Forecast) -> Odds {
    let [unit, enemy] = &forecast.units;
    let friends: Vec<_> = helpers(view, unit, enemy.id).collect();
    // Everyone who is linked by contact is in the one sum, the neighbors whom it only touches too.
    let touched = view.opponents_near(unit, unit.body, 0.0).filter(|other| other.body.touches(&unit.body));
    let mut linked: Vec<_> = [enemy.id]
        .into_iter()
        .chain(touched.map(|other| other.id).filter(|&other| other != enemy.id))
        .collect();
    let mut next = 0;
    while let Some(&id) = linked.get(next) {
        let more: Vec<_> = view[id].foes().filter(|foe| !linked.contains(foe) && *foe != unit.id).collect();
        linked.extend(more);
        next += 1;
    }
    let weight = |units: &mut dyn Iterator<Item = &Unit>| {
        let (figures, rated) = units.fold((0, 0), |(figures, rated), unit| {
            let counted = counted(view, unit, unit.layout.files);
            (figures + counted, rated + counted * unit.troop().rating(view.options()))
        });
        (figures, rated / figures.max(1))
    };
    let others = || linked[1..].iter().map(|&id| &view[id]).filter(|other| !other.is_fleeing());
    let helps = [unit, enemy].map(|ours| weight(&mut others().filter(|other| other.side() == ours.side())));
    let parts = [0, 1].map(|side| {
        let unit = &forecast.units[side];
        let counted = fighters::morale_figures(view, unit);
        let strikes = forecast.strikes[side]
            .as_ref()
            .map_or((0, 0), |(strike, count)| outright(*count, strike.chance(Stroke::Kills)));
        let touched = touch::victims(unit, &forecast.units[1 - side]);
        let touch = touched
            .first()
            .map_or((0, 0), |victim| outright(touched.len() as u32, victim.2.chance_of_death()));
        Part {
            unit,
            pool: forecast.pools[side].clone(),
            outright: [strikes, touch],
            counted,
            help: helps[side],
        }
    });
    let odds = whole(view, parts, forecast.stand.clone(), unit.charging().is_some());
    let without: f64 = friends.iter().map(|friend| of_next_round(view, friend, enemy)).sum();
    Odds { gain: odds.gain - 0.5 * without, ..odds }
}
