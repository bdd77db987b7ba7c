//! Charges and counter-charges.

use super::{flying, free_to_march, terrain_cost};
use crate::battle::core::prelude::*;

fn fit_to_charge(view: &View, unit: &Unit) -> Legal<()> {
    let has_moved =
        unit.used(view.options()) > Inches::ZERO || unit.activity.turned > 0.0 || unit.activity.split_move;
    Refusal::first([
        (!unit.troop().fights(), Refusal::NeverCharges),
        (unit.joined_to.is_some(), Refusal::Carried),
        (unit.pace_effects.levitated, Refusal::Aloft),
        (unit.pace_effects.benighted, Refusal::TooDarkToCharge),
        (unit.activity.idle || unit.is_helpless(), Refusal::Idle),
        (unit.activity.halted, Refusal::Halted),
        (unit.ranks.formation == Formation::Square, Refusal::SquareCannotCharge),
        (view.is_this_or_last_turn(unit.history.charged), Refusal::ChargedLastTurn),
        (has_moved, Refusal::ChargeAfterMoving),
    ])
}

/// Whether a unit could charge, given a target.
pub fn may_charge(view: &View, unit: &Unit) -> Legal<()> {
    free_to_march(view, unit)?;
    if unit.in_melee() { Err(Refusal::InMelee) } else { fit_to_charge(view, unit) }
}

pub fn plan(view: &View, unit: &Unit, target: &Unit, aim: Option<Vector>) -> Legal<MovePlan> {
    may_charge(view, unit)?;
    if !unit.is_aloft() && !target.is_aloft() {
        // A flier charges through the air only if it cannot charge on the ground.
        view.scale().charge(view, unit, target, aim).or_else(|why| {
            flying::swoop(view, unit, target)
                .map_err(|by_air| if unit.wings().is_some() { by_air } else { why })
        })
    } else {
        flying::swoop(view, unit, target)
    }
}

/// Horse cannot charge close-order pikes from the front.
pub fn is_barred_by_pikes(view: &View, unit: &Unit, enemy: &Unit, edge: Aspect) -> bool {
    let (engaged_on, close_order) = (enemy.aspect(edge), enemy.in_close_order());
    Fighter { engaged_on, close_order, ..Fighter::fresh(enemy.troop()) }
        .bars_charge_by(unit.troop(), view.options())
}

/// Whether `unit` is charging `enemy`, and not merely in contact with him.
pub fn charges_into(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    unit.charging().is_some_and(|charge| unit.scale_facts().charges_all_met || charge.target == enemy.id)
        && unit.edge_on(enemy.id) == Some(Aspect::Front)
        && enemy.side_on(unit.id).is_some_and(|edge| !is_barred_by_pikes(view, unit, enemy, edge))
}

/// Those charged in front may throw their weapons, and may counter-charge.
pub fn meet_charge(In(charger): In<UnitId>, view: Res<View>, mut referee: Referee) {
    let in_front = |unit: &&Unit| {
        let his_foe = unit.scale_facts().charges_all_met
            || view[charger].charging().is_some_and(|charge| charge.target == unit.id);
        his_foe && !unit.is_stunned() && unit.aspect_to(charger) == Aspect::Front
    };
    let charged =
        || view[charger].foes().map(|foe| &view[foe]).filter(in_front).map(|unit| (unit.id, charger));
    referee.then_all(charged().map(Step::ThrowWeapons));
    referee.then_all(charged().map(Step::OfferCounterCharge));
}

pub fn offer_counter_charge(In((id, charger)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let (unit, enemy) = (&view[id], &view[charger]);
    let yet_to_move = view.progress.first_mover == Some(enemy.side())
        && view.progress.phase == Phase::Movement(enemy.side());
    let mover = Mover::charging(&view, unit);
    let could_charge = unit.foes().eq([charger])
        && !unit.is_fleeing()
        && unit.paralyzed() == 0
        && unit.ranks.changing.is_none()
        && !unit.activity.pass_through
        && fit_to_charge(&view, unit).is_ok()
        && enemy.side_on(id).is_some_and(|edge| !is_barred_by_pikes(&view, unit, enemy, edge))
        && terrain_cost::pay(&mover, &unit.body, unit.body.forward, 1.0, f64::MAX).stop.is_none();
    // Between single figures it changes only the cavalry-charge check.
    let matters = (unit.troop().has_ranks() && unit.troop().fantastic().is_none())
        || unit.is_mounted()
        || enemy.is_mounted();
    if yet_to_move && could_charge && matters && !Modules::forbids_reactions(&view) {
        referee.ask(unit.side(), Question::Offer(Offer::CounterCharge { unit: id, other: charger }));
    }
}

/// The unit counts as charging but does not move, so it has no charge to continue.
pub fn counter_charge(
    In((unit, charger)): In<Pair>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut histories: Units<History>,
    mut referee: Referee,
) {
    activities.of(unit).charge = Some(Charge::new(charger, Inches::ZERO));
    histories.of(unit).charged = Some(view.turn());
    referee.report(BattleEvent::CounterCharged { unit, charger });
    referee.then(Step::Exert((unit, Effort::Charge)));
}

pub fn left_to_run(unit: &Unit) -> Option<Inches> {
    let left = unit.activity.charge.as_ref()?.left;
    let is_free = unit.is_on_table() && !unit.in_melee() && !unit.is_fleeing() && !unit.is_helpless();
    (is_free && left.get() > TOLERANCE).then_some(left)
}
