//! The odds of each answer to a short question.

use super::fight_odds::{self, in_brief};
use super::{duel_odds, shot_odds};
use crate::battle::Charge;
use crate::battle::core::fire::missile;
use crate::battle::core::morale::charge_check;
use crate::battle::modules::magic::{casting, counter};
use crate::battle::odds::answers;
use crate::battle::odds::attack::AttackOdds;
use crate::battle::odds::forecast::Forecast;
use crate::battle::scale::man_to_man::refuse;
use crate::rules::Inches;
use crate::rules::fantasy::CastResult;
use crate::ui::prelude::*;

pub fn of_offer(ui: &mut Ui, view: &View, offer: Offer) {
    let (unit, other) = offer.units();
    let (unit, other) = (&view[unit], &view[other]);
    match offer {
        Offer::Join { .. } => fight_odds::of_joining(ui, view, unit, other),
        Offer::CounterCharge { .. } => (unit.window().counter_charge_odds)(ui, view, unit, other),
        Offer::Refuse { .. } => (unit.window().refusal_odds)(ui, view, unit, other),
        Offer::Parry { .. } => duel_odds::of_parry(ui, view, unit, other.id),
        Offer::LapRound { .. } => {
            let titles = ["If they lap round", "If they keep ranks"];
            for (title, odds) in titles.into_iter().zip(answers::of_lapping(view, unit, other)) {
                in_brief(ui, title, &odds, 0, unit.side());
            }
        }
        Offer::RunOn { .. } => of_running_on(ui, view, unit, other),
        Offer::Counter { .. } => of_countering(ui, view, unit, other),
        Offer::Withdraw { .. } => {
            heading(ui, "If he fights on");
            fight_odds::of_creatures(ui, &Forecast::between(view, unit.clone(), other.clone()));
            heading(ui, "If he withdraws");
            ui.note("Neither strikes again until one attacks the other.");
        }
    }
}

fn heading(ui: &mut Ui, words: &str) {
    ui.label(theme::strong(words, 14.5));
}

pub fn of_assigning(ui: &mut Ui, view: &View, unit: &Unit, enemies: &[UnitId]) {
    for enemy in enemies.iter().map(|&enemy| &view[enemy]) {
        let odds = answers::of_assigning(view, unit, enemy);
        in_brief(ui, &format!("If they fight {}", enemy.name()), &odds, 0, unit.side());
    }
}

pub fn of_unit_refusing(ui: &mut Ui, view: &View, unit: &Unit, attacker: &Unit) {
    if let Some((foot, odds)) = answers::of_refusing(view, unit, attacker) {
        in_brief(ui, &format!("If they step back, and {} fight", view[foot].name()), &odds, 1, unit.side());
    }
    let fought = Forecast::between(view, attacker.clone(), unit.clone());
    in_brief(ui, "If they fight", &AttackOdds::of_contact(view, &fought), 1, unit.side());
}

pub fn of_man_refusing(ui: &mut Ui, view: &View, unit: &Unit, attacker: &Unit) {
    if let Some(friend) = refuse::plan(view, unit).map(|plan| &view[plan.foot]) {
        heading(ui, &format!("If he steps back, {} alone", friend.name()));
        duel_odds::in_brief(ui, view, friend, attacker);
    }
    heading(ui, "If he fights, for him");
    duel_odds::in_brief(ui, view, unit, attacker);
}

/// Between single figures a counter-charge changes only the checks to stand.
pub fn of_man_counter_charging(ui: &mut Ui, view: &View, unit: &Unit, charger: &Unit) {
    let mut charging = unit.clone();
    charging.state.activity.charge = Some(Charge::new(charger.id, Inches::ZERO));
    for (title, man) in [("If he counter-charges", &charging), ("If he stands", unit)] {
        heading(ui, title);
        for (words, [who, against]) in
            [("He holds his ground", [man, charger]), ("His foe holds", [charger, man])]
        {
            let chance = charge_check::against(view, who, against).map_or(1.0, |check| check.chance());
            widgets::percent_bar(ui, words, chance, theme::side(who.side()));
        }
    }
    heading(ui, "Either way, if both hold");
    duel_odds::in_brief(ui, view, unit, charger);
}

fn of_running_on(ui: &mut Ui, view: &View, unit: &Unit, refuser: &Unit) {
    for (title, toward) in [("If they curve", Some(refuser)), ("If they go straight on", None)] {
        match answers::of_running_on(view, unit, toward) {
            Some((_, Some((enemy, odds)))) => {
                in_brief(ui, &format!("{title}, into {}", view[enemy].name()), &odds, 0, unit.side())
            }
            Some((distance, None)) => {
                heading(ui, title);
                ui.note(format!("They run {distance}, and fight nobody."));
            }
            None => {}
        }
    }
}

fn of_countering(ui: &mut Ui, view: &View, unit: &Unit, caster: &Unit) {
    let Some(check) = counter::check(view, unit, caster) else { return };
    // A secret spell is not in this side's view, so its own chance of failing is not known.
    let spell = view.progress.modules.magic.casting.map(|(_, casting, _)| casting.spell);
    let complexity = spell.and_then(|spell| casting::complexity(view, caster, spell));
    let works = complexity.map_or(1.0, |needs| 1.0 - needs.chance(CastResult::Never));
    let words = if spell.is_some() { "The spell works" } else { "It is not stopped" };
    for (title, chance) in
        [("If he counters it", works * (1.0 - check.chance())), ("If he lets it pass", works)]
    {
        heading(ui, title);
        widgets::percent_bar(ui, words, chance, theme::side(caster.side()));
    }
}

pub fn of_pass_through(ui: &mut Ui, view: &View, shooters: &[UnitId], mover: UnitId) {
    heading(ui, "If you shoot now");
    shot_odds::of_pass_through(ui, view, shooters, mover);
    heading(ui, "If you wait, and all stay as they stand");
    for unit in shooters.iter().map(|&unit| &view[unit]) {
        let shots = missile::shots_left(view, unit).unwrap_or(0);
        let best = missile::targets(view, unit)
            .max_by(|a, b| a.1.roll.mean_kills().total_cmp(&b.1.roll.mean_kills()));
        best.into_iter().for_each(|(target, _)| shot_odds::of_volley(ui, view, unit, target, shots));
    }
    ui.small_note("The mover may end out of range, or in a melee, where nobody can shoot at it.");
}
