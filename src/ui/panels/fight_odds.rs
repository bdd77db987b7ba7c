//! The odds of an attack, before it is made.

use super::shot_odds;
use crate::battle::core::fire::thrown;
use crate::battle::modules::fantasy::fear;
use crate::battle::odds::attack::{AttackOdds, End};
use crate::battle::odds::forecast::Forecast;
use crate::battle::odds::large_melee::LargeMelee;
use crate::battle::scale::mass::join;
use crate::battle::{MovePlan, Plan};
use crate::rules::checks::Check;
use crate::rules::fantasy::Stroke;
use crate::rules::mean;
use crate::rules::morale::MoraleResult;
use crate::rules::round_odds::RoundEnd;
use crate::scene::grammar;
use crate::scene::working::{self, average, on_die};
use crate::ui::prelude::*;

/// Outcomes less likely than this are not listed.
const LEAST_SHOWN: f64 = 0.0005;

pub fn of_move(ui: &mut Ui, view: &View, plan: &MovePlan) {
    let Some(forecast) = &Forecast::new(view, plan) else { return };
    let [ours, theirs] = &forecast.units;
    let aspect = theirs.aspect_to(ours.id);
    let charging = ours.charging().is_some();
    let verb = grammar::agree(&ours.spec, if charging { "charge" } else { "attack" });
    ui.title(format!("{} {verb}", ours.name()), 19.0);
    if theirs.troop().is_commander() {
        ui.label("The enemy commander is alone, and will be taken. His army will be shaken.");
        return shot_odds::on_the_way(ui, view, plan);
    }
    let number =
        if theirs.strength() == 1 { String::new() } else { format!(" ({} figures)", theirs.strength()) };
    ui.note(format!("into the {} of {}{number}", aspect.title(), theirs.name()));
    shot_odds::on_the_way(ui, view, plan);
    if let Some(volley) = thrown::at_the_end_of(view, plan, [ours, theirs], aspect) {
        widgets::row(ui, "Thrown weapons kill", average(volley.mean_kills()));
    }
    if let Some(check) = fear::on_contact(view, ours, theirs) {
        check_row(ui, "You must master your fear", &check);
    }
    if let Some(check) = fear::on_contact(view, theirs, ours) {
        check_row(ui, "They must master their fear", &check);
    }
    if ours.window().one_figure {
        return of_creatures(ui, forecast);
    }
    let worked_out = WorkedOut::of(ui, view, plan, forecast);
    let WorkedOut { crowd, odds, .. } = &*worked_out;
    let forecast = &crowd.as_ref().map_or(forecast.clone(), |crowd| Forecast {
        pools: crowd.pools.clone(),
        stand: crowd.stand[1].clone(),
        ..forecast.clone()
    });
    if let Some(check) = &forecast.stand {
        check_row(ui, "They must stand", check);
    }
    let Some((odds, cut_off)) = odds else { return };
    let cut_off = ["You", "They"].into_iter().zip(*cut_off);
    for (who, chance) in cut_off.filter(|it| it.1 >= LEAST_SHOWN) {
        let words = format!("{who} have nowhere to flee, so fleeing means surrender: {}.", percent(chance));
        ui.label(RichText::new(words).color(theme::WARNING).size(13.0));
    }
    ui.small_note("If it comes to blows, and the average kills");
    blows(ui, forecast);

    let proviso = match crowd {
        Some(crowd) => format!(
            "All told, with {} in the melee too",
            list(crowd.others.iter().map(|&other| view[other].name()), " and ")
        ),
        None if view[theirs.id].in_melee() => {
            "All told, for these two alone; others are in this melee".to_owned()
        }
        None if theirs.is_fleeing() => "All told; on a 1 or 2 they turn and fight".to_owned(),
        None => "All told, if nobody else takes a hand".to_owned(),
    };
    ui.small_note(proviso);
    ends(ui, odds, ours.side());
    mean_losses(ui, odds);
}

/// The slow part of an attack's odds.
struct WorkedOut {
    plan: MovePlan,
    crowd: Option<LargeMelee>,
    /// With the chance that each side flees and is cut off.
    odds: Option<(AttackOdds, [f64; 2])>,
}

impl WorkedOut {
    /// Reuses the last frame's result if that was for the same plan. The table cannot change while a plan is shown.
    fn of(ui: &Ui, view: &View, plan: &MovePlan, forecast: &Forecast) -> Arc<Self> {
        let (id, pass) = (ui.id().with("attack odds"), ui.ctx().cumulative_pass_nr());
        let last = ui.data(|data| data.get_temp::<(u64, Arc<Self>)>(id));
        let same = last.filter(|(shown, last)| shown + 1 >= pass && last.plan == *plan).map(|last| last.1);
        let worked_out = same.unwrap_or_else(|| {
            let odds = AttackOdds::of_attack(view, plan).map(|odds| {
                let cut_off = odds.cut_off(view, forecast);
                (odds, cut_off)
            });
            Arc::new(Self { plan: plan.clone(), crowd: LargeMelee::round(view, &forecast.units), odds })
        });
        ui.data_mut(|data| _ = data.insert_temp(id, (pass, worked_out.clone())));
        worked_out
    }
}

/// For an attack by a body of troops, a description and the chance that the enemy gives way to it alone.
pub fn chance_to_win(view: &View, plan: &Plan) -> Option<(String, f64)> {
    let Plan::Move(plan) = plan else { return None };
    let (unit, enemy) = (&view[plan.unit], &view[plan.contact?.enemy]);
    (unit.troop().has_ranks() && !enemy.troop().is_commander()).then_some(())?;
    let ends = AttackOdds::of_attack(view, plan)?.ends.into_iter();
    let chance = ends.filter(|&(end, _)| loser(end) == Some(1)).fold(0.0, |sum, (_, chance)| sum + chance);
    Some((format!("{} alone beat {}", unit.name(), enemy.name()), chance))
}

fn check_row(ui: &mut Ui, words: &str, check: &Check) {
    widgets::row(ui, format!("{words}: {}", working::needs(check)), percent(check.chance()));
}

/// Shows the odds of a fight with a creature at 1:1 scale, where there is no post-melee morale.
pub fn of_creatures(ui: &mut Ui, forecast: &Forecast) {
    blows(ui, forecast);
    for (words, side) in [("Kills this round", 1), ("Dies this round", 0)] {
        let chance = mean(&forecast.losses(side));
        widgets::percent_bar(ui, words, chance, theme::side(forecast.units[1 - side].side()));
    }
    ui.small_note("For these two alone. Men of one class who strike at a creature roll together.");
}

/// The forecast for the next round of `unit`'s melee, with `unit` as the attacker. `None` for fleeing units.
fn next_round(view: &View, unit: &Unit) -> Option<Forecast> {
    let foe = &view[unit.foes().next()?];
    let forecast = Forecast::between(view, unit.clone(), foe.clone());
    let alone = unit.foes().count() == 1
        && foe.foes().count() == 1
        && !unit.is_fleeing()
        && !foe.troop().is_commander();
    (alone || LargeMelee::round(view, &forecast.units).is_some()).then_some(forecast)
}

pub fn of_next_round(ui: &mut Ui, view: &View, unit: &Unit) {
    if let Some(forecast) = next_round(view, unit) {
        ui.title("Their next round", 14.5);
        ends(ui, &AttackOdds::of_round(view, &forecast), unit.side());
    }
}

/// A short summary of the odds. `you` is 0 if `side` is attacking and 1 if it is defending.
pub fn in_brief(ui: &mut Ui, title: &str, odds: &AttackOdds, you: usize, side: Side) {
    ui.label(theme::strong(title, 14.5));
    let mut chances = [0.0; 3];
    for (&end, chance) in &odds.ends {
        chances[loser(end).map_or(1, |loser| if loser == you { 2 } else { 0 })] += chance;
    }
    let rows = [
        ("They give way", theme::side(side)),
        ("Neither does", theme::NEUTRAL),
        ("You give way", theme::side(side.other())),
    ];
    rows.into_iter()
        .zip(chances)
        .for_each(|((words, color), chance)| widgets::percent_bar(ui, words, chance, color));
    let [yours, theirs] = [you, 1 - you].map(|side| average(odds.mean_losses[side]));
    ui.small_note(format!("On average you kill {theirs}, and lose {yours}."));
}

pub fn of_counter_charge(ui: &mut Ui, view: &View, unit: &Unit, charger: &Unit) {
    let standing = Forecast::between(view, charger.clone(), unit.clone());
    let countered = AttackOdds::of_contact(view, &standing.counter_charged(view));
    in_brief(ui, "If you counter-charge", &countered, 1, unit.side());
    in_brief(ui, "If you stand", &AttackOdds::of_contact(view, &standing), 1, unit.side());
}

pub fn of_joining(ui: &mut Ui, view: &View, unit: &Unit, enemy: &Unit) {
    if let Some(joined) = join::plan(view, unit, enemy).and_then(|plan| Forecast::new(view, &plan)) {
        in_brief(ui, "If they join", &AttackOdds::of_round(view, &joined), 0, unit.side());
    }
    if let Some(without) = next_round(view, enemy) {
        in_brief(ui, "If they stay out", &AttackOdds::of_round(view, &without), 1, unit.side());
    }
}

/// The loser of this outcome: 0 for the attacker, 1 for the defender.
fn loser(end: End) -> Option<usize> {
    match end {
        End::Fear => Some(1),
        End::Lost(side)
        | End::Breaks(side)
        | End::Round(RoundEnd::Destroyed(side) | RoundEnd::GivesWay(side, _)) => Some(side),
        End::Round(RoundEnd::FightsOn | RoundEnd::BothDestroyed) => None,
    }
}

/// Lists the outcomes from best to worst for the attacker, who belongs to `side`.
fn ends(ui: &mut Ui, odds: &AttackOdds, side: Side) {
    let mut rows: Vec<(i32, String, f64)> = Vec::new();
    for (&end, &chance) in &odds.ends {
        let (gravity, what) = match end {
            End::Round(RoundEnd::FightsOn) => (0, "The melee goes on"),
            End::Round(RoundEnd::BothDestroyed) => (-9, "Both are destroyed"),
            End::Round(RoundEnd::GivesWay(_, MoraleResult::BackHalf | MoraleResult::Back)) => {
                (1, "fall back")
            }
            End::Round(RoundEnd::GivesWay(_, MoraleResult::Retreats | MoraleResult::Routs)) => {
                (2, "flee the melee")
            }
            End::Breaks(_) | End::Fear => (3, "break at once"),
            End::Round(RoundEnd::GivesWay(_, MoraleResult::Surrenders)) => (4, "surrender"),
            End::Round(RoundEnd::Destroyed(_)) => (5, "are all killed"),
            End::Lost(_) => (6, "are lost first"),
        };
        let (rank, words) = match loser(end) {
            Some(0) => (gravity, format!("You {what}")),
            Some(_) => (-gravity, format!("They {what}")),
            None => (-gravity, what.to_owned()),
        };
        match rows.iter_mut().find(|row| row.0 == rank) {
            Some(row) => row.2 += chance,
            None => rows.push((rank, words, chance)),
        }
    }
    rows.sort_by_key(|row| row.0);
    for (rank, words, chance) in rows.into_iter().filter(|row| row.2 >= LEAST_SHOWN) {
        let color = match rank {
            ..=-1 => theme::side(side),
            1..=6 => theme::side(side.other()),
            _ => theme::NEUTRAL,
        };
        widgets::percent_bar(ui, &words, chance, color);
    }
}

fn mean_losses(ui: &mut Ui, odds: &AttackOdds) {
    let [ours, theirs] = odds.mean_losses.map(average);
    let mut lost = format!("On average {ours} of your figures are killed, and {theirs} of theirs.");
    let surrenders = |side| odds.ends.get(&End::Round(RoundEnd::GivesWay(side, MoraleResult::Surrenders)));
    if [0, 1].into_iter().filter_map(surrenders).any(|&chance| chance >= LEAST_SHOWN) {
        lost += " A unit that surrenders is lost whole.";
    }
    let shaken = [("Your", 0), ("Their", 1)].into_iter().filter(|who| odds.shaken[who.1] >= 0.005);
    let shaken = shaken
        .map(|(whose, side)| format!(" {whose} losses call for a check: {}.", percent(odds.shaken[side])));
    ui.small_note(shaken.fold(lost, |words, more| words + &more));
}

/// Each side's dice, and the figures that they can expect to kill.
fn blows(ui: &mut Ui, forecast: &Forecast) {
    for (side, who) in ["You", "They"].into_iter().enumerate() {
        // A single figure's card may be the enemy's, so use names instead of "You" and "They".
        let single = forecast.units[side].window().one_figure;
        let (who, s) = if single { (forecast.units[side].name(), "s") } else { (who, "") };
        let kills = mean(&forecast.losses(1 - side));
        let verb = if forecast.units[1 - side].troop().fantastic().is_some() { "hit" } else { "kill" };
        match &forecast.pools[side] {
            _ if let Some((strike, rolls)) = &forecast.strikes[side] => {
                let figure = if *rolls == 1 { percent(strike.chance(Stroke::Kills)) } else { average(kills) };
                widgets::row(ui, format!("{who} make{s} {} of 2d6", count(*rolls, "roll", "rolls")), figure);
                ui.small_note(working::strike(strike.line, &strike.check));
            }
            None if kills > 0.0 => widgets::row(ui, format!("{who} kill{s} by touch"), average(kills)),
            Some(pool) if !forecast.other_pools[side].is_empty() => {
                widgets::row(ui, format!("{who} roll{s} type by type, and {verb}{s}"), average(kills));
                [pool]
                    .into_iter()
                    .chain(&forecast.other_pools[side])
                    .for_each(|pool| ui.small_note(working::pool(pool)));
            }
            None => widgets::row(ui, format!("{who} strike{s} no blow"), "0"),
            Some(pool) if pool.mean_kills() == 0.0 => {
                let words =
                    if pool.dice == 0 { format!("roll{s} no dice") } else { format!("cannot {verb}") };
                widgets::row(ui, format!("{who} {words}"), average(kills));
                ui.small_note(working::pool(pool));
            }
            Some(pool) => {
                let (dice, needs) = (count(pool.dice, "die", "dice"), on_die(pool.kills_on()));
                widgets::row(ui, format!("{who} roll{s} {dice}, {verb}{s} on {needs}"), average(kills));
                ui.small_note(working::pool(pool));
            }
        }
    }
}
