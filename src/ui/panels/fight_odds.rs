//! The odds of an attack, before it is made.

use bevy_egui::egui::{RichText, Ui};

use super::shot_odds;
use crate::battle::fire::thrown;
use crate::battle::melee::forecast::Forecast;
use crate::battle::melee::outlook::{End, Outlook};
use crate::battle::movement::MovePlan;
use crate::battle::{Unit, View};
use crate::rules::mean;
use crate::rules::melee::Aspect;
use crate::rules::morale::Verdict;
use crate::rules::round_odds::RoundEnd;
use crate::scenario::Side;
use crate::scene::working::{self, count, on_die, percent};
use crate::ui::theme;
use crate::ui::widgets;

pub fn of_attack(ui: &mut Ui, view: &View, plan: &MovePlan, forecast: &Forecast) {
    let [ours, theirs] = &forecast.units;
    let aspect = theirs.aspect(theirs.edge_on(ours.id).unwrap_or_default());
    let charging = ours.charging().is_some();
    ui.label(theme::heading(format!("{} {}", ours.name(), if charging { "charge" } else { "attack" }), 19.0));
    if theirs.troop().is_commander() {
        ui.label("The enemy commander is alone, and will be taken. Every unit of his must then check at −2.");
        return shot_odds::on_the_way(ui, view, plan);
    }
    ui.label(theme::note(format!("into the {} of {} {}", aspect.title(), theirs.strength(), theirs.name())));
    shot_odds::on_the_way(ui, view, plan);
    if let Some(volley) =
        thrown::against(view, &view[theirs.id], ours).filter(|_| charging && aspect == Aspect::Front)
    {
        widgets::row(ui, "Thrown weapons kill", format!("{:.1}", volley.mean_kills()));
    }
    if let Some(check) = &forecast.stand {
        widgets::row(ui, format!("They must stand: {}", working::needs(check)), percent(check.chance()));
    }
    blows(ui, forecast);
    let Some(outlook) = Outlook::of_attack(view, plan) else { return };
    let proviso = match view[theirs.id].in_melee() {
        _ if theirs.is_fleeing() => "All told, unless they turn and fight (on a 1 or 2)",
        true => "All told, for these two alone; others are in this melee",
        false => "All told, if nobody else takes a hand",
    };
    ui.label(theme::note(proviso).size(12.0));
    ends(ui, &outlook, ours.side());
    tolls(ui, &outlook);
}

/// The next round of a melee that `unit` is in with one enemy.
pub fn of_next_round(ui: &mut Ui, view: &View, unit: &Unit) {
    let [foe] = unit.foes().collect::<Vec<_>>()[..] else { return };
    if unit.is_fleeing() || view[foe].foes().count() > 1 || view[foe].troop().is_commander() {
        return;
    }
    ui.label(theme::heading(format!("Next round, against {}", view[foe].name()), 14.5));
    let forecast = Forecast::between(view, unit.clone(), view[foe].clone());
    ends(ui, &Outlook::of_contact(view, &forecast), unit.side());
}

pub fn of_counter_charge(ui: &mut Ui, view: &View, unit: &Unit, charger: &Unit) {
    let standing = Forecast::between(view, charger.clone(), unit.clone());
    for (title, forecast) in
        [("If you counter-charge", standing.counter_charged(view)), ("If you stand", standing)]
    {
        ui.label(RichText::new(title).font(theme::bold(14.5)));
        let mut chances = [0.0; 3];
        for (&end, chance) in &Outlook::of_contact(view, &forecast).ends {
            chances[loser(end).map_or(1, |loser| 2 * loser)] += chance;
        }
        let colors = [theme::side(unit.side()), theme::NEUTRAL, theme::side(charger.side())];
        for ((words, color), chance) in
            ["They give way", "Neither does", "You give way"].into_iter().zip(colors).zip(chances)
        {
            widgets::bar(ui, words, chance, color, &percent(chance));
        }
    }
}

/// The attacker (0) or the defender (1).
fn loser(end: End) -> Option<usize> {
    match end {
        End::Lost(side)
        | End::Breaks(side)
        | End::Round(RoundEnd::Destroyed(side) | RoundEnd::GivesWay(side, _)) => Some(side),
        End::Round(RoundEnd::FightsOn | RoundEnd::BothDestroyed) => None,
    }
}

/// From best to worst for the attacker, who is `side`'s.
fn ends(ui: &mut Ui, outlook: &Outlook, side: Side) {
    let mut rows: Vec<(i32, String, f64)> = Vec::new();
    for (&end, &chance) in &outlook.ends {
        let (gravity, what) = match end {
            End::Round(RoundEnd::FightsOn) => (0, "The melee goes on"),
            End::Round(RoundEnd::BothDestroyed) => (-9, "Both are destroyed"),
            End::Round(RoundEnd::GivesWay(_, Verdict::BackHalf | Verdict::Back)) => (1, "fall back"),
            End::Round(RoundEnd::GivesWay(_, Verdict::Retreats | Verdict::Routs)) => (2, "flee the melee"),
            End::Breaks(_) => (3, "break at once"),
            End::Round(_) => (4, "die or yield"),
            End::Lost(_) => (5, "are lost to fire"),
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
    for (rank, words, chance) in rows.into_iter().filter(|row| row.2 >= 0.0005) {
        let color = match rank {
            ..=-1 => theme::side(side),
            1..=5 => theme::side(side.other()),
            _ => theme::NEUTRAL,
        };
        widgets::bar(ui, &words, chance, color, &percent(chance));
    }
}

fn tolls(ui: &mut Ui, outlook: &Outlook) {
    let lost = format!(
        "On average you lose {:.1} and they lose {:.1}.",
        outlook.mean_losses[0], outlook.mean_losses[1]
    );
    let shaken = [("Your", 0), ("Their", 1)].into_iter().filter(|who| outlook.shaken[who.1] >= 0.005);
    let shaken = shaken
        .map(|(whose, side)| format!(" {whose} losses call for a check: {}.", percent(outlook.shaken[side])));
    ui.label(theme::note(shaken.fold(lost, |words, more| words + &more)).size(12.0));
}

/// Each side's dice, and the figures that they can expect to kill.
pub fn blows(ui: &mut Ui, forecast: &Forecast) {
    for (side, who) in ["You", "They"].into_iter().enumerate() {
        let kills = mean(&forecast.losses(1 - side));
        match &forecast.pools[side] {
            _ if forecast.is_duel() => {
                widgets::row(ui, format!("{who} kill, on the Fantasy Combat Table"), percent(kills))
            }
            None => widgets::row(ui, format!("{who} strike no blow"), "0"),
            Some(pool) => {
                widgets::row(
                    ui,
                    format!(
                        "{who} roll {}, kill on {}",
                        count(pool.dice, "die", "dice"),
                        on_die(pool.kills_on())
                    ),
                    format!("{kills:.1}"),
                );
                ui.label(theme::note(working::pool(pool)).size(12.0));
            }
        }
    }
}
