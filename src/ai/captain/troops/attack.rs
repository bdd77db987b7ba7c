//! Charges, and marches into contact.

use super::appraisal::Appraisal;
use crate::ai::captain::prelude::*;
use crate::battle::Purpose;
use crate::battle::core::melee::fighters;
use crate::battle::core::movement::charge;
use crate::battle::modules::fantasy::hatred;
use crate::battle::modules::stakes;
use crate::battle::odds::forecast::Forecast;
use crate::rules::mean;

#[derive(Clone, Copy)]
pub struct Attack {
    pub enemy: UnitId,
    charge: bool,
}

/// Candidate attacks, grouped by enemy, each with an optimistic estimate of its score.
pub fn ideas(appraisal: &Appraisal) -> Vec<(f64, Attack)> {
    let Briefing { view, unit, weights, .. } = appraisal.briefing;
    let (mut ideas, own) = (Vec::new(), appraisal.unit_value.whole);
    let (left, may_charge) = (unit.move_left(view.options()).get(), charge::may_charge(view, unit).is_ok());
    let reach = if may_charge { unit.charge_reach() } else { 0.0 };
    let may_attack = unit.troop().fights() && !unit.presence.illusory;
    for foe in appraisal.foes.iter().filter(|foe| may_attack && unit.can_get_at(foe.unit)) {
        let (enemy, body) = (foe.unit, &foe.unit.body);
        if !body.is_within(&unit.body, reach.max(left + 1.0)) {
            continue;
        }
        let gap = body.distance(&unit.body);
        let edge = body.side_struck_from(unit.body.front());
        let may_be_helped = enemy.in_melee() || view.writer().is_some();
        let hope = if may_be_helped { own + foe.unit_value.whole } else { 0.3 * own };
        for (charge, most) in [(true, reach), (false, left + 1.0)] {
            if gap <= most {
                let gain = foe.our_gains.with_help(view, [unit, enemy], edge, charge, [true, false]);
                let bonuses = weights.zeal + weights.follow_up + weights.support + weights.haste * gap;
                let estimate = weights.gain * (gain + hope)
                    + own * bonuses
                    + appraisal.progress_by_attack(&unit.body)
                    + appraisal.best_prize();
                ideas.push((estimate, Attack { enemy: enemy.id, charge }));
            }
        }
    }
    ideas
}

pub fn weigh(appraisal: &Appraisal, Attack { enemy, charge }: Attack) -> Option<Scored> {
    let Briefing { view, unit, weights, .. } = appraisal.briefing;
    let (order, plan) = if charge {
        moves::charge(view, unit, enemy)?
    } else {
        moves::march(view, unit, Route::to(view[enemy].body.center), unit.move_left(view.options()))?
    };
    hatred::allows(view, &plan).ok()?;
    let forecast = Forecast::new(view, &plan)?;
    let ([there, enemy], own) = (&forecast.units, appraisal.unit_value.whole);
    let [ours, his] = appraisal.joiners(&there.body, enemy);
    let odds =
        matchup::of_forecast_with(view, &forecast, [(ours, weights.followers), (his, weights.joiners)]);
    let helps = matchup::helpers(view, unit, enemy.id).next().map(|friend| friend.id);
    // Reject ruinous attacks however bad staying is. A `pass_through` weight of 0 ignores fire on the way.
    let shot = if weights.pass_through > 0.0 { worth::of_fire_on_the_way(view, &plan) } else { 0.0 };
    let impaled = mean(&stakes::chances(stakes::on_the_way(view, there, &plan)));
    let shot = shot + appraisal.unit_value.cost(impaled);
    // Reject a contact in which fewer than three figures can fight.
    let fighting = fighters::opponents(view, there, &[enemy]).iter().filter(|foes| !foes.is_empty()).count();
    let glancing = fighting < 3
        && there.troop().has_ranks()
        && (there.layout.files > 2 || there.lost() > 0)
        && enemy.troop().has_ranks()
        && enemy.strength() > 2;
    let harmless = forecast.losses(1).len() < 2
        && forecast.pools[0].as_ref().is_none_or(|pool| pool.dice == 0)
        && odds.wins < 0.2;
    if harmless || glancing || shot - odds.gain > weights.hopeless * own || shot > 0.9 * own {
        return None;
    }
    let run_on = run_on(appraisal, &plan, there, enemy.id);
    let harm = |harm: Option<(f64, UnitId)>| harm.map_or(0.0, |harm| harm.0);
    // Melee stops enemy shooters from firing, which is worth a share of their value.
    let silenced = if enemy.fire_range() > 0.0 { weights.silence * worth::of(enemy) } else { 0.0 };
    let exposed = weights.caution * harm(appraisal.danger(&there.body, Some(enemy.id)));
    let holds = appraisal.in_line && appraisal.briefing.plan.stance == Stance::Hold && helps.is_none();
    let score = weights.gain * odds.gain - if holds { weights.leaving_line * own } else { 0.0 }
        + silenced
        + own
            * (weights.zeal
                + helps.map_or_else(|| weights.follow_up * appraisal.follow_up(enemy), |_| weights.help))
        + appraisal.supporter(&there.body).map_or(0.0, |_| weights.support * own)
        + weights.run_on * odds.wins * run_on
        + appraisal.progress_by_attack(&there.body)
        + appraisal.prize(&there.body).map_or(0.0, |prize| prize.0)
        - own * special_moves::peril(view, unit, &there.body)
        - weights.exposure * exposed
        - weights.pass_through * shot;
    let aspect = enemy.aspect_to(unit.id);
    Some((score, Choice::new(order, Why::Attack { enemy: enemy.id, aspect, charge, wins: odds.wins, helps })))
}

/// The value of continuing a charge past `beaten`: any fight with the next enemy, less the danger where it ends.
fn run_on(appraisal: &Appraisal, plan: &MovePlan, there: &Unit, beaten: UnitId) -> f64 {
    let Briefing { view, unit, weights, .. } = appraisal.briefing;
    let left = if matches!(plan.purpose, Purpose::Charge { .. }) { plan.run_on().get() } else { 0.0 };
    let (body, ahead) = (&there.body, there.body.forward);
    let behind = appraisal.foes.iter().filter(|foe| foe.unit.id != beaten && left > 0.0).filter_map(|foe| {
        Some((foe, body.sweep_to_within(ahead, left, &foe.unit.body, foe.unit.zone.0.get())?))
    });
    let met = best(behind, |met| -met.1);
    let far = met.map(|met| met.1).or(body.room_on(view.ground().size, ahead, left)).unwrap_or(left);
    let end = body.shifted(ahead * far);
    let fight = met.map_or(0.0, |(foe, _)| {
        let edge = foe.unit.body.side_struck_from(body.front());
        foe.our_gains.of(view, unit, foe.unit, edge, !charge::is_barred_by_pikes(view, unit, foe.unit, edge))
    });
    let shot = appraisal.arrows(&end).filter(|harm| harm.1 != beaten).map_or(0.0, |harm| harm.0);
    fight - weights.exposure * (appraisal.danger(&end, Some(beaten)).map_or(0.0, |harm| harm.0) + shot)
}
