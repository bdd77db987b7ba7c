//! Who fights whom, and with what dice.

use crate::battle::movement::charge;
use crate::battle::prelude::*;
use crate::rules::melee::{Fighter, Pool};
use crate::rules::options::{MoraleDepth, Ranks as FightingRanks};

/// Every figure this near a lone fantastic figure fights him.
const AROUND_FANTASTIC: f64 = 3.0;
/// The ranks nearest the enemy that count for post-melee morale.
const MORALE_RANKS: u32 = 3;

/// Some figures of a unit, and the enemy whom they strike.
#[derive(Clone, Debug)]
pub struct Attack {
    pub unit: UnitId,
    pub enemy: UnitId,
    pub lapping: bool,
    pub pool: Pool,
}

/// For each of a unit's figures, those of `enemies` that it could strike from its place in the ranks.
pub fn opponents(view: &View, unit: &Unit, enemies: &[&Unit]) -> Vec<Vec<UnitId>> {
    let layout = unit.layout;
    let mut opponents = vec![Vec::new(); unit.figures.len()];
    for enemy in enemies {
        let reach = if enemy.troop().fantastic().is_some() { AROUND_FANTASTIC } else { 0.0 };
        let touching =
            layout.places().filter(|&place| layout.cell(&unit.body, place).is_within(&enemy.body, reach));
        for figure in touching.filter_map(|(file, rank)| layout.holder(file, rank)) {
            let choices = &mut opponents[figure as usize];
            if !choices.contains(&enemy.id) {
                choices.push(enemy.id);
            }
        }
    }
    if view.options().ranks == FightingRanks::WholeUnit {
        for choices in opponents.iter_mut().filter(|choices| choices.is_empty()) {
            choices.extend(enemies.iter().map(|enemy| enemy.id));
        }
    }
    opponents
}

/// `unit` as it stands toward `enemy`.
fn fighter<'a>(view: &View, unit: &'a Unit, enemy: &Unit) -> Fighter<'a> {
    let moved = unit.history.moved.is_some_and(|turn| turn + 1 >= view.turn());
    Fighter {
        troop: unit.troop(),
        // Fleeing men who fail to rally strike no blows, but give no flank bonus either.
        engaged_on: if unit.is_fleeing() {
            Aspect::Front
        } else {
            unit.aspect(unit.edge_on(enemy.id).unwrap_or_default())
        },
        close_order: unit.in_close_order(),
        loose: !unit.is_formed() && !unit.troop().is_lone(),
        tired: unit.is_tired(),
        standing: unit.engagement.rounds == 0 && !moved && unit.activity.charge.is_none(),
        charging: charge::charges_into(view, unit, enemy),
        command: view.command(unit),
    }
}

pub fn pool(view: &View, unit: &Unit, enemy: &Unit, figures: u32, lapping: bool) -> Pool {
    let (mut by, mut at) = (fighter(view, unit, enemy), fighter(view, enemy, unit));
    if lapping {
        by = Fighter { engaged_on: Aspect::Front, close_order: false, charging: false, ..by };
        at = Fighter { engaged_on: enemy.aspect(Aspect::Left), close_order: false, ..at };
    }
    Pool::new(view.tables(), view.options(), figures, &by, &at)
}

/// The enemies that a unit's figures must be shared between: those touched by a figure that touches two,
/// and that it can hurt.
pub fn contested(view: &View, unit: &Unit) -> Vec<UnitId> {
    let enemies: Vec<_> = unit.foes().map(|foe| &view[foe]).collect();
    if enemies.len() < 2 || unit.is_fleeing() {
        return Vec::new();
    }
    let shared: Vec<_> =
        opponents(view, unit, &enemies).into_iter().filter(|choices| choices.len() > 1).flatten().collect();
    unit.foes().filter(|foe| shared.contains(foe) && can_hurt(view, unit, &view[*foe])).collect()
}

fn can_hurt(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    pool(view, unit, enemy, 1, false).barred.is_none()
}

/// A unit's pools against `enemies`, all of whom it touches.
pub fn attacks(view: &View, unit: &Unit, enemies: &[&Unit]) -> Vec<Attack> {
    if unit.is_fleeing() {
        return Vec::new();
    }
    let choose = |choices: &[UnitId]| match choices {
        [] | [_] => choices.first().copied(),
        _ => choices.iter().copied().min_by_key(|&enemy| {
            (!can_hurt(view, unit, &view[enemy]), unit.engagement.prefers != Some(enemy))
        }),
    };
    let opponents = opponents(view, unit, enemies);
    let targets = unit.figures.iter().zip(&opponents).filter_map(|(figure, choices)| match figure.lapping {
        Some(enemy) => Some((enemy, true)),
        None => Some((choose(choices)?, false)),
    });
    let targets: Vec<_> = targets.collect();
    let pools =
        enemies.iter().flat_map(|enemy| [(enemy, false), (enemy, true)]).filter_map(|(enemy, lapping)| {
            let figures = targets.iter().filter(|&&target| target == (enemy.id, lapping)).count() as u32;
            (figures > 0).then(|| Attack {
                unit: unit.id,
                enemy: enemy.id,
                lapping,
                pool: pool(view, unit, enemy, figures, lapping),
            })
        });
    pools.collect()
}

/// The figures that count for post-melee morale as a round begins.
pub fn morale_figures(view: &View, unit: &Unit) -> u32 {
    let layout = unit.layout;
    let is_near = |&figure: &u32| {
        let (file, rank) = layout.place(figure);
        unit.engagement.contacts.iter().any(|contact| {
            let rows_away =
                [rank, file, layout.files - 1 - file, layout.ranks - 1 - rank][contact.1 as usize];
            rows_away < MORALE_RANKS
        })
    };
    match view.options().morale_depth {
        MoraleDepth::ThreeRanks => (0..unit.strength()).filter(is_near).count() as u32,
        MoraleDepth::WholeUnit => unit.strength(),
    }
}

/// The way a unit goes if it loses: straight away from the enemy with most figures in contact.
pub fn line_of_retreat(view: &View, unit: &Unit) -> Angle {
    if let Some(nearest) = crate::battle::skirmish::refuse::attacker(view, unit).filter(|_| unit.body.round) {
        return super::away_from(view, unit, nearest.id);
    }
    let pressing = |foe: &UnitId| {
        opponents(view, &view[*foe], &[unit]).iter().filter(|choices| !choices.is_empty()).count()
    };
    let enemy = unit.foes().min_by_key(|foe| std::cmp::Reverse(pressing(foe)));
    super::away_from(view, unit, enemy.unwrap_or(unit.id))
}
