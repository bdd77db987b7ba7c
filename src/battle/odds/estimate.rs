//! Quick odds for the computer, which asks about attacks that are not yet planned and units that are not yet in place.

use std::hash::{Hash, Hasher};

use crate::hash::PortableHasher;

use super::forecast::Forecast;
use super::round::{self, Precision};
use crate::battle::core::fire::missile;
use crate::battle::core::melee::{self, fighters};
use crate::battle::core::prelude::*;
use crate::battle::modules::fantasy::{shots, touch};
use crate::rules::fantasy::{Stroke, Way};
use crate::rules::morale::MoraleScore;
use crate::rules::options::MoraleDepth;
use crate::rules::round_odds::{RoundEnd, RoundSide};

/// Outcomes rarer than this are not worth the time to weigh.
const NEGLIGIBLE: f64 = 0.002;

/// One unit's part in a round.
pub struct Part<'a> {
    pub unit: &'a Unit,
    pub pool: Option<Pool>,
    /// For its 2d6 rolls and for its touch: how many figures it may kill outright, and the chance of each in 36ths.
    outright: [(u32, u32); 2],
    counted: u32,
    /// The number and rating of friendly figures in the same melee. They add to its morale and share its result.
    pub help: (u32, u32),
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

/// The round if `unit` had its front against this edge of `enemy`, ignoring their actual positions.
pub fn meeting<'a>(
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
        let strikes = match &way {
            Way::Strike(strike) => outright(figures, strike.chance(Stroke::Kills)),
            _ => (0, 0),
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

pub fn face_to_face<'a>(view: &View, units: [&'a Unit; 2], helps: [(u32, u32); 2]) -> [Part<'a>; 2] {
    let mut parts = meeting(view, units, Aspect::Front, (false, false));
    parts.iter_mut().zip(helps).for_each(|(part, help)| part.help = help);
    parts
}

impl Part<'_> {
    /// Adds this share of these units to its `help`.
    pub fn add_help<'a>(&mut self, view: &View, units: impl IntoIterator<Item = &'a Unit>, share: f64) {
        let (mut figures, mut rated) = (self.help.0, self.help.0 * self.help.1);
        for unit in units {
            let counted = (share * f64::from(counted(view, unit, unit.layout.files))).round() as u32;
            (figures, rated) = (figures + counted, rated + counted * unit.troop().rating(view.options()));
        }
        self.help = (figures, rated / figures.max(1));
    }

    /// A hash of all that its odds depend on.
    pub fn key(&self, view: &View) -> u64 {
        let (Self { unit, pool, outright, counted, help }, mut key) = (self, PortableHasher::default());
        let dice = pool.as_ref().map(|pool| (pool.dice, pool.kills_on(), pool.commander_bonus));
        let losses = (unit.strength(), unit.lost(), unit.injuries.wounds, unit.presence.illusory);
        let morale = (unit.morale.checked, unit.is_tired(), view.rating(unit));
        (unit.id, losses, morale, dice, counted, help, outright).hash(&mut key);
        Modules::hash_morale(unit, &mut key);
        key.finish()
    }
}

/// The chance of each number of figures that each of the two loses.
pub fn losses(parts: &[Part; 2]) -> [Vec<f64>; 2] {
    [0, 1].map(|side| {
        let Part { pool, outright, .. } = &parts[1 - side];
        let rolls = outright
            .iter()
            .flat_map(|&(count, ways)| std::iter::repeat_n(f64::from(ways) / 36.0, count as usize));
        round::losses(parts[side].unit, pool, rolls)
    })
}

pub fn ends(view: &View, parts: &[Part; 2], losses: &[Vec<f64>; 2]) -> Vec<(RoundEnd, f64)> {
    let side = |side: usize| {
        let Part { unit, counted, help, .. } = parts[side];
        RoundSide::new(unit.troop(), unit.strength(), &losses[side], |lost| {
            let mut score = MoraleScore::new(unit.is_tired(), Command::None, view.options());
            score.add_unit(counted, lost, view.rating(unit));
            score.add_unit(help.0, 0, help.1);
            score
        })
    };
    let (units, precision) =
        (parts.each_ref().map(|part| part.unit), Precision { floor: NEGLIGIBLE, placed: false });
    round::ends(view, units, losses, precision, || Some([0, 1].map(side))).unwrap_or_default()
}

/// The two parts in a planned attack.
pub fn of_forecast<'a>(view: &View, forecast: &'a Forecast) -> [Part<'a>; 2] {
    let [unit, enemy] = &forecast.units;
    // Post-melee morale counts every unit linked by contact, including neighbors that the attacker only touches.
    let touched = view.opponents_near(unit, unit.body, 0.0).filter(|other| other.body.touches(&unit.body));
    let touched = touched.map(|other| other.id).filter(|&other| other != enemy.id);
    let linked = melee::linked(view, [enemy.id].into_iter().chain(touched), |_, foe| foe != unit.id);

    let others = || linked[1..].iter().map(|&id| &view[id]).filter(|other| !other.is_fleeing());

    [0, 1].map(|side| {
        let unit = &forecast.units[side];
        let counted = fighters::morale_figures(view, unit);
        let strikes = forecast.strikes[side]
            .as_ref()
            .map_or((0, 0), |(strike, count)| outright(*count, strike.chance(Stroke::Kills)));
        let touched = touch::victims(unit, &forecast.units[1 - side]);
        let touch = touched
            .first()
            .map_or((0, 0), |victim| outright(touched.len() as u32, victim.2.chance_of_death()));
        let pool = forecast.pools[side].clone();
        let mut part = Part { unit, pool, outright: [strikes, touch], counted, help: (0, 0) };
        part.add_help(view, others().filter(|other| other.side() == unit.side()), 1.0);
        part
    })
}

/// The mean hits of a volley by two ranks at any range: direct, and over troops.
pub fn volley_hits(view: &View, unit: &Unit, target: &Unit, kind: MissileKind) -> [f64; 2] {
    let firing = missile::firing(unit, 2 * unit.layout.files);
    let immune = target.troop().is_commander() || shots::shot(view, unit, target, false).is_err();
    let volley = |armor| match kind {
        MissileKind::Arquebus => f64::from(firing) / 2.0,
        kind => Volley::new(view.tables(), firing, kind, armor).mean_kills(),
    };
    [Some(target.spec.armor), target.spec.armor.step_up()]
        .map(|armor| armor.filter(|_| !immune).map_or(0.0, volley))
}
