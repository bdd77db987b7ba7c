//! Morale in the side panel: how a unit stands under the battle's system, and the harassing checks that can be called.

use bevy_egui::egui::{RichText, Ui};

use crate::battle::modules::basic_morale;
use crate::battle::modules::day_of_battle::{self, Cause, harassing};
use crate::battle::{Order, Unit, View};
use crate::rules::checks;
use crate::rules::options::MoraleSystem;
use crate::rules::variants::day_of_battle::Reading;
use crate::scenario::Side;
use crate::scene::modules::day_of_battle as words;
use crate::scene::narration::name;
use crate::scene::working::{count, percent};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

/// On the card of a body of troops.
pub fn of_unit(ui: &mut Ui, view: &View, unit: &Unit) {
    let (morale, figures) = (unit.troop().morale, unit.spec.figures);
    let note = match view.options().morale {
        MoraleSystem::Chainmail => {
            widgets::row(ui, "Morale rating", unit.troop().rating(view.options()).to_string());
            let [excess, ruinous] = checks::loss_limits(unit.troop(), figures, view.options().casualty_check);
            let check = match unit.morale.checked {
                true => "Has passed its check".to_owned(),
                false => format!("On losing {}, it must roll {}+ to stay", excess, morale.needs),
            };
            format!("{check}. On losing {ruinous}, it is removed.")
        }
        MoraleSystem::Moldvay | MoraleSystem::Denning => {
            let test = basic_morale::test(view, unit.spec.ratings.score);
            widgets::row(ui, "Morale score", test.score.to_string());
            match basic_morale::next_check(unit.modules.basic_morale.made, figures)
                .filter(|_| test.chance() < 1.0)
            {
                Some(due) => {
                    format!("On losing {due} it checks, and holds {} of the time.", percent(test.chance()))
                }
                None => "It will make no more checks.".to_owned(),
            }
        }
        MoraleSystem::DayOfBattle | MoraleSystem::DayOfBattleAdvanced => {
            let test = day_of_battle::test(view, unit, Cause::Fire);
            widgets::row(ui, "A check now", format!("{}: {}", words::total(&test), words::prospect(&test)));
            format!("From {}. It fails below {}.", words::sum(&test), test.column.carry_on)
        }
        MoraleSystem::None => return,
    };
    ui.label(theme::note(note));
}

/// Gives the call that is made.
pub fn harassing(ui: &mut Ui, view: &View, side: Side) -> Option<Order> {
    let purse = harassing::purse(view, side);
    ui.label(theme::heading("Harassing checks", 19.0));
    let free = if purse.free { ", and a free one now" } else { "" };
    ui.label(
        RichText::new(format!(
            "{} this turn, {} in all{free}.",
            count(purse.this_turn, "call", "calls"),
            purse.in_all
        ))
        .color(theme::GOLD),
    );
    ui.label(theme::note(
        "A call is spent only if the unit carries on. Choose here, or click a ringed unit.",
    ));
    let mut marks: Vec<_> = harassing::marks(view, side)
        .into_iter()
        .map(|(unit, ground)| (unit, ground, day_of_battle::test(view, unit, harassing::cause(view, side))))
        .collect();
    marks.sort_by_key(|(unit, _, test)| (unit.side() == side, test.total()));
    marks.into_iter().fold(None, |chosen, (unit, ground, test)| {
        let restrained = test.chance(Reading::Advance) > 0.0 && !harassing::could_tell(view, side, unit);
        let prospect = if restrained { "stand fast".to_owned() } else { words::prospect(&test) };
        let button = Button::new(format!("{} · {prospect}", name(&view.scenario, unit.id)));
        let promising = unit.side() != side && test.chance_to_give_way() > 0.0;
        let clicked = button.lit(promising).size(ui.available_width() - 6.0, 25.0).show(ui);
        ui.label(
            theme::note(format!("They are {}; {}", words::ground(ground), words::sum(&test))).size(12.0),
        );
        clicked.then_some(Order::Harass(unit.id)).or(chosen)
    })
}
