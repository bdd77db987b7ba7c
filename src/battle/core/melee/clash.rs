//! Rolling all of a round's attacks at once, at either scale.

use super::fighters::Attack;
use crate::battle::core::prelude::*;
use crate::rules::fantasy::Stroke;
use crate::rules::melee;

/// What a round did to one unit.
pub struct RoundLosses {
    pub lost: u32,
    /// The enemy that drove it back.
    pub driven_back: Option<UnitId>,
}

/// Returns the losses of each of `units`. The dead are marked, and stay until losses are taken.
pub fn roll(
    view: &View,
    units: &[&Unit],
    attacks: &[Attack],
    casualties: &mut Casualties,
    referee: &mut Referee,
) -> Vec<RoundLosses> {
    // Rolls of 2d6 are reported first, and dice must be rolled in the order that they are reported.
    let mut strokes = Vec::new();
    for attack @ &Attack { unit, enemy, .. } in attacks {
        let Some((strike, count)) = attack.strikes() else { continue };
        for _ in 0..count {
            let roll = strike.check.clone().roll(&mut referee.dice);
            strokes.push((unit, enemy, strike.line.stroke(&roll)));
            referee.report(BattleEvent::Duel { unit, enemy, roll, line: strike.line });
        }
    }
    let (mut blows, mut types_struck) = (Vec::new(), Vec::new());
    for attack @ &Attack { unit, ref with, enemy, lapping, .. } in attacks {
        let Some(pool) = attack.dice() else { continue };
        let mut bonuses = pool.attack_steps.iter().chain(&pool.on_each_die);
        if !lapping
            && view.scale().facts().reports_flanks
            && bonuses.any(|bonus| matches!(bonus.1, Reason::Flank | Reason::Rear))
        {
            let aspect = view[enemy].aspect_to(unit);
            referee.report(BattleEvent::Flanked { unit, enemy, aspect });
        }
        types_struck.push(attack.types[1]);
        blows.push(Blows {
            unit,
            with: with.clone(),
            enemy,
            lapping,
            roll: pool.clone().roll(&mut referee.dice),
        });
    }
    let (mut losses, mut wounded) = (Vec::new(), Vec::new());
    let unit_losses = units.iter().map(|unit| {
        let hits = melee::hits(blows.iter().filter(|blow| blow.enemy == unit.id).map(|blow| &blow.roll));
        let by = |stroke| strokes.iter().filter(move |it| (it.1, it.2) == (unit.id, stroke)).map(|it| it.0);
        let outright = by(Stroke::Kills).count() as u32;
        let (struck, report) = if unit.spec.types.is_empty() {
            casualties.wound(unit, hits, outright)
        } else {
            let at_unit = blows.iter().zip(&types_struck).filter(|(blow, _)| blow.enemy == unit.id);
            let hits = |at| {
                melee::hits(at_unit.clone().filter(|it| *it.1 == at).map(|it| &it.0.roll))
                    + if at == 0 { outright } else { 0 }
            };
            (
                (0..unit.spec.types.len())
                    .flat_map(|at| casualties.strike_of_type(unit, at, hits(at)))
                    .collect(),
                None,
            )
        };
        wounded.extend(report);
        losses.push((unit.id, (struck.len() as u32).saturating_sub(outright)));
        RoundLosses { lost: struck.len() as u32, driven_back: by(Stroke::DrivesBack).next() }
    });
    let unit_losses = unit_losses.collect();
    if !blows.is_empty() {
        let rounds = |unit: &&Unit| {
            unit.engagement.locks.iter().map(|lock| lock.rounds).fold(unit.engagement.rounds, u32::max)
        };
        let number = units.iter().map(rounds).max().unwrap_or(0) + 1;
        referee.report(BattleEvent::Round { number, blows, losses });
    }
    referee.report_all(wounded);
    unit_losses
}
