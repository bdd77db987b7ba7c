//! The marks that show an event as it happens.

use super::modules;
use super::prelude::*;
use super::signs::{half_move, ring};
use crate::battle::FigureId;
use crate::rules::man_to_man::Effect;

/// The share of an event's time that a missile spends in the air.
pub const FLIGHT: f64 = 0.45;

fn missile(from: Vector, to: Vector, progress: f64) -> Vec<Sign> {
    let flown = (progress / FLIGHT).min(1.0);
    let (tip, back) = (from.lerp(to, flown), (from - to).normalize_or_zero());
    let shaft = Sign::Line { through: vec![tip, tip + back * 0.7], ink: Ink::White, width: 3.0 };
    [Sign::Arrow { from, to: tip, ink: Ink::Gold }]
        .into_iter()
        .chain((flown < 1.0).then_some(shaft))
        .collect()
}

/// The marks for `event` at `progress`, from 0 to 1. `view` is the table before the event.
pub fn of_event(view: &View, event: &BattleEvent, progress: f64) -> Vec<Sign> {
    use BattleEvent as E;
    let landed = progress >= FLIGHT;
    let struck = |unit: &Unit, dead: &dyn Fn(FigureId) -> bool| {
        let figures = unit.figures.iter().filter(|figure| landed && dead(figure.id));
        figures.map(|figure| Sign::Cross { at: unit.figure_base(figure.pose).center }).collect::<Vec<_>>()
    };
    let passing = |occasion, target: &Unit, by: &Unit| {
        let at = (target.style().marked_point)(target, target.pose)
            - target.body.forward * target.style().mark_behind;
        if occasion == FireTiming::PassThrough { half_move(at, by.side()).to_vec() } else { Vec::new() }
    };
    let shot = |unit: &Unit, target: &Unit, occasion, kills: bool| {
        let (from, to) = between(unit, target);
        [missile(from, to, progress), struck(target, &|_| kills), passing(occasion, target, unit)].concat()
    };
    let blow = |unit: &Unit, enemy: &Unit, kills: bool| {
        let (way, at) = ((enemy.body.center - unit.body.center).normalize_or_zero(), between(unit, enemy).1);
        // The arc of the swing, drawn across the near side of the target.
        let swept = |step: u32| {
            let part = f64::from(step) / 4.0 * (progress / FLIGHT).min(1.0) - 1.0;
            at + way.perp() * part * 0.55 + way * (0.2 - 0.35 * part * part)
        };
        let sweep = Sign::Line { through: (0..=8).map(swept).collect(), ink: Ink::White, width: 3.0 };
        [vec![ring(&unit.body, Ink::Gold), sweep], struck(enemy, &|_| kills)].concat()
    };
    match *event {
        E::Shot { unit, target, occasion, ref roll } => {
            shot(&view[unit], &view[target], occasion, roll.kills())
        }
        E::Volley { unit, target, occasion, struck: ref dead, .. } => {
            let (unit, target) = (&view[unit], &view[target]);
            let flight = missile(unit.pose.at(), target.body.nearest(unit.pose.at()), progress);
            [flight, struck(target, &|id| dead.contains(&id)), passing(occasion, target, unit)].concat()
        }
        E::Blast(ref blast) => {
            let mut signs = missile(blast.from.vector(), blast.aim.vector(), progress);
            let outlines = blast.template.outlines().into_iter().filter(|_| landed);
            signs.extend(outlines.map(|outline| Sign::Area { outline, ink: Ink::Gold, fill: 0.6 }));
            for unit in view.on_table() {
                signs.extend(struck(unit, &|id| blast.struck.contains(&(unit.id, id))));
            }
            signs
        }
        E::Blow { unit, enemy, ref roll, .. } => {
            blow(&view[unit], &view[enemy], roll.effect() == Effect::Kills)
        }
        E::Wounds(ref wound @ WoundEvent::Attacked { unit, enemy, occasion, .. }) => match occasion {
            Some(occasion) => shot(&view[unit], &view[enemy], occasion, wound.kills()),
            None => blow(&view[unit], &view[enemy], wound.kills()),
        },
        E::Wounds(WoundEvent::Healed { patient, .. }) => {
            vec![Sign::around(&view[patient].body, 0.6 * progress, Ink::Gold, 0.4)]
        }
        E::FirstBlow(ref exchange) => {
            let first = exchange.strokes.first().map(|stroke| &view[exchange.men[stroke.by]]);
            first.map(|unit| ring(&unit.body, Ink::Gold)).into_iter().collect()
        }
        E::Charged { unit, target: enemy, .. } | E::Berserk { unit, enemy } => {
            vec![arrow(&view[unit], &view[enemy])]
        }
        E::Module(ref event) => modules::words(event).signs(view),
        E::RanOn { unit, left } => {
            let body = view[unit].body;
            let from = body.front();
            vec![Sign::Arrow { from, to: from + body.forward * left.get(), ink: Ink::Gold }]
        }
        _ => Vec::new(),
    }
}

/// The point of each unit that is nearest the other's center.
fn between(unit: &Unit, other: &Unit) -> (Vector, Vector) {
    (unit.body.nearest(other.body.center), other.body.nearest(unit.body.center))
}

pub fn arrow(unit: &Unit, other: &Unit) -> Sign {
    let (from, to) = between(unit, other);
    Sign::Arrow { from, to, ink: Ink::Gold }
}
