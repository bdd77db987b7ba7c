//! Post-melee morale: the calculation that decides who gives way.

use super::round::{Part, Report};
use crate::battle::core::prelude::*;
use crate::rules::morale::{MoraleScore, PostMelee};

/// One side's score. `units` gives each unit, its figures that count for morale, and its losses.
pub fn score(view: &View, units: &[(&Unit, u32, u32)]) -> MoraleScore {
    // The side rolls one die, so its largest unit supplies the modifiers.
    let mut score = match units.iter().min_by_key(|&&(_, counted, _)| std::cmp::Reverse(counted)) {
        Some((largest, ..)) => {
            let mut score = MoraleScore::new(largest.is_tired(), view.command(largest), view.options());
            score.modifiers.extend(Modules::morale_modifiers(view, largest));
            score
        }
        None => MoraleScore::default(),
    };
    for &(unit, counted, lost) in units {
        score.add_unit(counted, lost, view.rating(unit));
        if !unit.spec.types.is_empty() {
            score.units.pop();
            score.units.extend(survivors_by_type(view, unit, counted.saturating_sub(lost)));
        }
    }
    score
}

/// The foremost `survivors` of a mixed unit, type by type, each with its rating.
fn survivors_by_type(view: &View, unit: &Unit, survivors: u32) -> impl Iterator<Item = (u32, u32)> {
    let lowered = unit.troop().rating(view.options()) - view.rating(unit);
    unit.spec
        .types
        .iter()
        .enumerate()
        .map(move |(at, (troop, _))| {
            let alike =
                unit.figures.iter().take(survivors as usize).filter(|figure| unit.type_of(figure.id) == at);
            (alike.count() as u32, troop.rating(view.options()).saturating_sub(lowered))
        })
        .filter(|of_type| of_type.0 > 0)
}

pub fn post_melee_morale(In(report): In<Report>, view: Res<View>, mut referee: Referee) {
    let steady = Side::BOTH.map(|side| {
        let is_on_side = |part: &&Part| (view[part.unit].side() == side) != part.renegade;
        report.parts.iter().filter(is_on_side).filter(|part| !part.helpless).collect::<Vec<_>>()
    });
    let alive = |part: &&Part| view[part.unit].is_on_table();
    let heeds = |part: &&Part| {
        alive(part) && !view[part.unit].troop().is_lone() && view.options().has_chainmail_morale()
    };
    let mut gave_way = Vec::new();
    if steady.iter().all(|parts| parts.iter().any(alive)) && steady.iter().flatten().any(heeds) {
        let sides = steady.each_ref().map(|parts| {
            let units: Vec<_> =
                parts.iter().map(|part| (&view[part.unit], part.counted, part.lost)).collect();
            score(&view, &units)
        });
        let test = PostMelee::roll(view.tables(), view.options(), sides, &mut referee.dice);
        if let Some((side, verdict)) = test.result {
            let affected = |side: usize| steady[side].iter().copied().filter(heeds);
            let largest = |side| affected(side).min_by_key(|part| std::cmp::Reverse(part.counted));
            if let Some((winner, loser)) = largest(1 - side).zip(largest(side)) {
                let verdict = verdict_for(&view[loser.unit], verdict);
                referee.then_all(Modules::after_defeat(&view, (winner.unit, loser.unit), verdict));
            }
            gave_way.extend(affected(side).map(|part| part.unit));
            referee.then_all(affected(side).map(|part| give_way(&view, part, verdict)));
        }
        let units = steady.each_ref().map(|parts| parts.iter().map(|part| part.unit).collect());
        referee.report(BattleEvent::PostMelee { units, test });
    }
    for part in report.parts.iter().filter(alive) {
        if part.helpless {
            referee.then(Step::FleeOn(part.unit));
        } else if part.driven_back && !gave_way.contains(&part.unit) {
            referee.then(Step::FallBack((part.unit, part.away, 1.0)));
        }
    }
}

fn verdict_for(unit: &Unit, verdict: MoraleResult) -> MoraleResult {
    if unit.troop().has(Ability::NeverSurrenders) { verdict.min(MoraleResult::Routs) } else { verdict }
}

fn give_way(view: &View, part: &Part, verdict: MoraleResult) -> Step {
    let verdict = verdict_for(&view[part.unit], verdict);
    let moves = verdict.moves(view.options());
    match verdict {
        MoraleResult::BackHalf | MoraleResult::Back => Step::FallBack((part.unit, part.away, moves)),
        MoraleResult::Retreats => Break::step(part.unit, FleeingKind::Retreat, part.away, moves),
        MoraleResult::Routs => Break::step(part.unit, FleeingKind::Rout, part.away, moves),
        MoraleResult::Surrenders => Step::Remove((part.unit, Fate::Surrendered)),
    }
}
