//! The odds of an attack, before it is made.

use bevy_egui::egui::Ui;

use super::shot_odds;
use crate::battle::View;
use crate::battle::fire::thrown;
use crate::battle::melee::forecast::{Forecast, RoundEnd};
use crate::battle::movement::MovePlan;
use crate::rules::mean;
use crate::rules::melee::Aspect;
use crate::rules::morale::Verdict;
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

    let provisos = match (forecast.stand.is_some(), view[theirs.id].in_melee()) {
        _ if theirs.is_fleeing() => "If they do not turn and fight (on a 1 or 2)",
        (_, true) => "For these two alone; others are in this melee",
        (true, _) => "If they stand, and you lose no one on the way",
        (false, _) => "If you lose no one on the way",
    };
    ui.label(theme::note(provisos).size(12.0));
    let (won, lost) = (theme::side(ours.side()), theme::side(theirs.side()));
    let rows = [
        ("They die or yield", won),
        ("They flee", won),
        ("They fall back", won),
        ("The melee goes on", theme::NEUTRAL),
        ("You fall back", lost),
        ("You flee", lost),
        ("You die or yield", lost),
        ("Both are destroyed", theme::NEUTRAL),
    ];
    let mut chances = [0.0; 8];
    for (end, chance) in forecast.ends(view, 0.0) {
        let row = match end {
            RoundEnd::Destroyed(side) | RoundEnd::GivesWay(side, Verdict::Surrenders) => [6, 0][side],
            RoundEnd::GivesWay(side, Verdict::Retreats | Verdict::Routs) => [5, 1][side],
            RoundEnd::GivesWay(side, Verdict::BackHalf | Verdict::Back) => [4, 2][side],
            RoundEnd::FightsOn => 3,
            RoundEnd::BothDestroyed => 7,
        };
        chances[row] += chance;
    }
    for ((words, color), chance) in rows.into_iter().zip(chances).filter(|row| row.1 >= 0.0005) {
        widgets::bar(ui, words, chance, color, &percent(chance));
    }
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
