//! The odds of a man-to-man fight: who strikes first, why, and what each needs to roll.

use super::{fight_odds, shot_odds};
use crate::ai::melee_choices as advice;
use crate::battle::core::fire::{pass_through, thrown};
use crate::battle::modules::fantasy::light;
use crate::battle::odds::forecast::Forecast;
use crate::battle::scale::man_to_man::{duels, engagement};
use crate::battle::{MovePlan, Opening, Purpose, when_charged};
use crate::rules::man_to_man::{Duel, Mark, Role, Stance};
use crate::rules::melee::Aspect;
use crate::rules::{Ability, mean};
use crate::scene::blow_working;
use crate::ui::prelude::*;

/// The duel that a move would start, with its attacker and defender.
pub fn predicted<'a>(view: &'a View, plan: &MovePlan) -> Option<(Duel<'a>, [Unit; 2])> {
    let men = [view[plan.unit].at(plan.end()), view[plan.contact?.enemy].clone()];
    Some((duels::meeting(view, &men[0], &men[1], matches!(plan.purpose, Purpose::Charge { .. }))?, men))
}

/// Shows the odds of the next round. `men` are the attacker and the defender.
fn round(ui: &mut Ui, view: &View, duel: &Duel, men: [&Unit; 2], stances: [Stance; 2]) {
    let (opening, names) = (Opening::of(duel, stances), men.map(Unit::name));
    widgets::card(ui, theme::side(men[opening.first].side()), |ui| {
        let (first, why) = blow_working::who_is_first(duel, opening, names);
        ui.label(theme::strong(first, 14.5));
        ui.note(why);
        let strokes = duel.strokes(stances);
        if strokes.len() > 2 {
            ui.note(format!("Blows: {}", blow_working::order(&strokes, opening, names)));
        }
    });
    for role in [opening.first, opening.first.other()] {
        let ((_, needs, working), blows) =
            (blow_working::terms(duel, role, stances[role].mark), duel.blows(role, stances[role]));
        if blows == 0 {
            let dark =
                light::is_unlit(view, &men[role.other()].body) && !men[role].troop().has(Ability::NightSight);
            widgets::row(ui, names[role], if dark { "too dark to strike" } else { "no blow" });
        } else {
            widgets::row(ui, format!("{}, {}", names[role], count(blows, "blow", "blows")), needs);
            ui.small_note(working);
        }
    }
}

fn chances(ui: &mut Ui, duel: &Duel, men: [&Unit; 2], his: Role, stances: [Stance; 2]) {
    let (now, in_the_end) = (duel.round_chances(stances), duel.chances(stances)[his]);
    let rows = [
        ("Kills this round", now[his], his),
        ("Dies this round", now[his.other()], his.other()),
        ("Wins in the end", in_the_end, his),
    ];
    for (words, chance, role) in rows {
        widgets::percent_bar(ui, words, chance, theme::side(men[role].side()));
    }
}

/// Shows the overall odds, including any shots during the approach and the morale check for being charged.
fn overall_odds(ui: &mut Ui, view: &View, plan: &MovePlan, duel: &Duel, [ours, theirs]: [&Unit; 2]) {
    let throw = thrown::at_the_end_of(view, plan, [ours, theirs], duel.from);
    let shots: Vec<_> =
        pass_through::against(view, plan).into_iter().map(|shot| shot.1.roll).chain(throw).collect();
    let check = when_charged(view, theirs, ours, duel.from).filter(|_| duel.charged);
    // A rider whose horse is shot does not reach the enemy, but may survive.
    let spared = |horse_too: bool| {
        let counted = shots.iter().filter(|shot| horse_too || !shot.is_at_horse());
        counted.map(|shot| 1.0 - shot.mean_kills()).product::<f64>()
    };
    let (stands, [wins, loses]) =
        (check.as_ref().map_or(1.0, |check| check.chance()), duel.chances([Stance::default(); 2]));
    if !shots.is_empty() || check.is_some() {
        let won = spared(true) * (1.0 - stands + stands * wins);
        let died = 1.0 - spared(false) + spared(true) * stands * loses;
        widgets::percent_bar(ui, "All told, wins", won, theme::side(ours.side()));
        widgets::percent_bar(ui, "All told, dies", died, theme::side(theirs.side()));
    }
}

pub fn of_attack(ui: &mut Ui, view: &View, plan: &MovePlan) {
    let Some((duel, [ours, theirs])) = predicted(view, plan) else { return };
    ui.title(format!("{} {}", ours.name(), if duel.charged { "charges" } else { "attacks" }), 19.0);
    let side =
        if duel.from == Aspect::Front { String::new() } else { format!(", on his {}", duel.from.title()) };
    ui.note(format!("{}{side}", theirs.name()));
    shot_odds::on_the_way(ui, view, plan);
    if let Some(throw) = thrown::at_the_end_of(view, plan, [&ours, &theirs], duel.from) {
        widgets::row(ui, "His thrown weapon kills", percent(throw.mean_kills()));
    }
    if let Some(check) = when_charged(view, &theirs, &ours, duel.from).filter(|_| duel.charged) {
        widgets::row(ui, format!("He must roll {} to stand", check.natural()), percent(check.chance()));
    }
    let stances = [Stance::default(); 2];
    round(ui, view, &duel, [&ours, &theirs], stances);
    chances(ui, &duel, [&ours, &theirs], Role::Attacker, stances);
    overall_odds(ui, view, plan, &duel, [&ours, &theirs]);
    let next = [&ours, &theirs][duel.next_round().first_blow().0].name();
    let mut note = match view.options().is_individual() {
        true => "These odds are for the two alone.".to_owned(),
        false => format!("In round 2, {next} is first. These odds are for the two alone, with no parries."),
    };
    if theirs.in_melee() {
        note += &format!(" {} is engaged already, and can answer only one man.", theirs.name());
    }
    ui.small_note(note);
    let others =
        engagement::met_at(view, &ours, &ours.body).into_iter().filter(|other| other.id != theirs.id);
    let others: Vec<_> = others.map(|other| other.name()).collect();
    if !others.is_empty() {
        ui.colored_label(theme::WARNING, format!("Also engages {}.", list(others, ", ")));
    }
}

/// Orders `unit` and `foe` as attacker and defender, given `unit`'s role.
fn pair<'a>(unit: &'a Unit, foe: &'a Unit, role: Role) -> [&'a Unit; 2] {
    if role == Role::Attacker { [unit, foe] } else { [foe, unit] }
}

/// Shows the odds for the next round of each of `unit`'s locks.
pub fn of_locks(ui: &mut Ui, view: &View, unit: &Unit) {
    for foe in unit.foes() {
        let Some((duel, role)) = duels::duel(view, unit, foe) else {
            ui.title(format!("Against {}", view[foe].name()), 14.5);
            fight_odds::of_creatures(ui, &Forecast::between(view, unit.clone(), view[foe].clone()));
            continue;
        };
        ui.title(format!("Round {} against {}", duel.round, view[foe].name()), 14.5);
        round(ui, view, &duel, pair(unit, &view[foe], role), [Stance::default(); 2]);
    }
}

/// Warns of the blows from enemies other than `faced`, which `unit` cannot return or parry.
fn others_at_him(ui: &mut Ui, view: &View, unit: &Unit, faced: Option<UnitId>) {
    let unanswered = Stance { elsewhere: true, ..Stance::default() };
    let threats = unit.foes().filter(|&foe| Some(foe) != faced).filter_map(|foe| {
        let (duel, role, stances) = advice::prospect(view, unit, foe, unanswered)?;
        let chance = duel.round_chances(stances)[role.other()];
        // Allow for rounding error in a zero chance.
        (chance > 1e-9).then(|| format!("{} {}", view[foe].name(), percent(chance)))
    });
    let threats = list(threats, ", ");
    if unit.foes().count() > 1 && !threats.is_empty() {
        let words = format!(
            "Unanswered, these would kill him this round: {threats}. The odds below are for one foe alone."
        );
        ui.label(RichText::new(words).size(13.0).color(theme::WARNING));
    }
}

/// The chances of `unit` against `foe`, with whom he is locked, if both simply strike.
pub fn in_brief(ui: &mut Ui, view: &View, unit: &Unit, foe: &Unit) {
    match duels::duel(view, unit, foe.id) {
        Some((duel, role)) => chances(ui, &duel, pair(unit, foe, role), role, [Stance::default(); 2]),
        None => fight_odds::of_creatures(ui, &Forecast::between(view, unit.clone(), foe.clone())),
    }
}

pub fn of_parry(ui: &mut Ui, view: &View, unit: &Unit, foe: UnitId) {
    others_at_him(ui, view, unit, Some(foe));
    let mark = unit.activity.guard.target.map_or(Mark::Man, |target| target.1);
    for (title, parries) in [("If he strikes", false), ("If he parries", true)] {
        let stance = Stance { mark, parries, elsewhere: false };
        let Some((duel, role, stances)) = advice::prospect(view, unit, foe, stance) else { return };
        let (men, opening) = (pair(unit, &view[foe], role), Opening::of(&duel, stances));
        ui.add_space(3.0);
        ui.label(theme::strong(title, 14.5));
        let order = blow_working::order(&duel.strokes(stances), opening, men.map(Unit::name));
        ui.small_note(if order.is_empty() {
            "No blow is struck".to_owned()
        } else {
            format!("Blows: {order}")
        });
        chances(ui, &duel, men, role, stances);
    }
}

pub fn choice(view: &View, (foe, mark): (UnitId, Mark)) -> String {
    let name = view[foe].name();
    match mark {
        Mark::Man => format!("Strike {name}"),
        Mark::Unhorse => format!("Unhorse {name}"),
        Mark::Horse => format!("Strike {name}'s horse"),
    }
}

/// A button for each possible target, with the roll needed. Returns the chosen order.
pub fn of_targets(ui: &mut Ui, view: &View, unit: &Unit, choices: &[(UnitId, Mark)]) -> Option<Order> {
    others_at_him(ui, view, unit, None);
    choices.iter().fold(None, |chosen, &(foe, mark)| {
        let clicked = Button::new(choice(view, (foe, mark))).size(ui.available_width() - 6.0, 26.0).show(ui);
        let chosen = clicked.then_some(Order::Strike(foe, mark)).or(chosen);
        let stance = Stance { mark, ..Stance::default() };
        let Some((duel, role, stances)) = advice::prospect(view, unit, foe, stance) else {
            let kills = mean(&Forecast::between(view, unit.clone(), view[foe].clone()).losses(1));
            ui.label(theme::note(format!("kills this round {}", percent(kills))).size(12.5));
            return chosen;
        };
        let (needs, blows) = (blow_working::terms(&duel, role, mark).1, duel.blows(role, stances[role]));
        let when = if duel.opener(stances).0 == role { "first" } else { "second" };
        let wins = percent(duel.chances(stances)[role]);
        let blows = count(blows, "blow", "blows");
        ui.label(theme::note(format!("{needs} · {blows} · {when} · wins {wins}")).size(12.5));
        chosen
    })
}
