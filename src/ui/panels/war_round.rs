//! The War Round in the side panel: a unit's card, and spending luck.

use crate::battle::modules::war_round::attack::{self, AttackKind};
use crate::battle::modules::war_round::{action, command, luck, targets};
use crate::battle::{Boon, check};
use crate::scene::modules::war_round as words;
use crate::scene::narration::name;
use crate::ui::prelude::*;

/// Shows a unit's card. Its orders are shown only while its own side is giving orders.
pub fn card(ui: &mut Ui, view: &View, unit: &Unit) {
    let (post, ratings, (left, most)) = (view.orders_of(unit), unit.spec.ratings, view.hit_points(unit));
    ui.title(name(&view.scenario, unit.id), 17.0);
    let acts = view.war_tables().action_phase(ratings.quality, ratings.initiative);
    ui.note(format!("Quality {} · acts on {acts} · moves {}", ratings.quality, luck::march(view, unit)));
    let share = f64::from(left) / f64::from(most);
    widgets::bar(ui, "Hit points", share, theme::side(unit.side()), &left.to_string());
    if view.decision.as_ref().is_some_and(|decision| decision.side == unit.side()) {
        let coming = command::courier(view, unit).map(|courier| {
            format!(" From round {}: {}.", courier.due, words::directive(&view.scenario, courier.directive))
        });
        let order = words::directive(&view.scenario, post.directive);
        ui.label(format!("Order: {order}.{}", coming.unwrap_or_default()));
    }
    if let Some(test) = action::morale(view, unit) {
        let what = if post.failed { "Has failed morale; rallies" } else { "Passes its morale check" };
        widgets::row(ui, what, percent(test.chance()));
    }
    if let Some(enemy) = attack::targets(view, unit).first().filter(|_| !post.failed) {
        let (sum, edges) = attack::sum(view, unit, enemy, (AttackKind::Full, !unit.in_melee()));
        ui.small_note(format!("At {}: {}", enemy.name(), words::sum(&sum, &edges)));
    }
    let boons = Boon::ALL.into_iter().filter(|&boon| post.luck_spent.of(boon) > 0);
    let spent = |boon| format!("{} on {}", post.luck_spent.of(boon), words::boon(&view.scenario, boon));
    let luck = list(boons.map(spent), ", ");
    if !luck.is_empty() {
        ui.label(RichText::new(format!("Luck: {luck}")).size(13.0).color(theme::GOLD));
    }
}

/// Shows the damage that `unit` and `enemy` would do to each other in a round.
fn matchup(ui: &mut Ui, view: &View, unit: &Unit, enemy: &Unit) {
    let shoots = unit.troop().is_missile_troop();
    ui.title(format!("{} against {}", unit.name(), enemy.name()), 15.0);
    let [ours, theirs] = [(unit, enemy, shoots), (enemy, unit, false)]
        .map(|(by, at, shoots)| attack::sum(view, by, at, (AttackKind::Full, shoots)).0.total());
    let what = if shoots { "You shoot, in a round" } else { "You do, in a round" };
    widgets::row(ui, what, format!("{ours:.0} of {}", view.hit_points(enemy).0));
    widgets::row(ui, "They do, in melee", format!("{theirs:.0} of {}", view.hit_points(unit).0));
}

/// A row for each adjacent enemy, with buttons to make it the primary target or toggle it as a secondary.
fn pick_targets(ui: &mut Ui, view: &View, unit: &Unit) -> Option<Order> {
    let now: Vec<_> = attack::targets(view, unit).iter().map(|enemy| enemy.id).collect();
    targets::adjacent(view, unit).into_iter().fold(None, |chosen, enemy| {
        let (id, place) = (enemy.id, now.iter().position(|&target| target == enemy.id));
        let others = || now.iter().copied().filter(move |&target| target != id);
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let button = |label: &str| Button::new(label).about(enemy.name()).height(22.0);
            let primary = button("Primary")
                .selected(place == Some(0))
                .tip("The only target of a single attack")
                .show(ui);
            let tip = "A full attack is spread over its secondaries too, and loses some to confusion";
            let secondary = button("Secondary").selected(place > Some(0)).tip(tip);
            let secondary = secondary.disabled_if(place == Some(0), "Pick another primary first").show(ui);
            ui.truncated(enemy.name());
            // A new primary takes the place of the old one.
            let promoted =
                (primary && place != Some(0)).then(|| [id].into_iter().chain(others().skip(1)).collect());
            promoted.or(secondary.then(|| others().chain(place.is_none().then_some(id)).collect()))
        });
        row.inner.map(|enemies| Order::Targets(unit.id, enemies)).or(chosen)
    })
}

/// Returns any order to pick targets or spend luck.
pub fn show(ui: &mut Ui, view: &View, side: Side, controls: &Controls) -> Option<Order> {
    let staff = &view.progress.modules.war_round.commands[side];
    let ranked = view.army(side).filter(|unit| unit.troop().has_ranks());
    if command::is_opening(view) {
        ui.title(format!("{}'s opening orders", side.title()), 19.0);
        let idle = ranked.filter(|unit| command::latest(view, unit) == Default::default()).count();
        let rest = match idle {
            0 => "Every unit has one.".to_owned(),
            _ => format!("{} will hold.", count(idle as u32, "unit", "units")),
        };
        ui.note(format!("They are free, and take no time. {rest}"));
    } else {
        ui.title(format!("{}'s orders and luck", side.title()), 19.0);
        let in_reach = ranked.filter(|unit| command::may_order(view, unit)).count();
        widgets::row(ui, "Units that can be ordered", in_reach.to_string());
        if let Some(margin) = staff.margin {
            widgets::row(ui, "Leadership left for signals", margin.to_string());
        }
        widgets::row(ui, "Luck, until the round ends", staff.luck.to_string());
        let beset = view.army(side).filter(|unit| targets::has_a_choice(view, unit)).count();
        if beset > 0 {
            widgets::row(ui, "Units with targets to pick", beset.to_string());
        }
    }
    ui.separator();
    let ordered = controls.group.units.first().map(|&unit| &view[unit]);
    let hovered = controls.hovered.map(|unit| &view[unit]).filter(|unit| unit.is_on_table());
    if let Some((unit, enemy)) = ordered
        .zip(hovered)
        .filter(|(unit, enemy)| enemy.side() != side && unit.troop().has_ranks() && enemy.troop().has_ranks())
    {
        matchup(ui, view, unit, enemy);
        return None;
    }
    let selected = controls.selected.map(|unit| &view[unit]);
    let Some(unit) = hovered.or(selected) else {
        super::standings::show(ui, view);
        return None;
    };
    card(ui, view, unit);
    let may_pick =
        unit.side() == side && Some(unit.id) == controls.selected && targets::has_a_choice(view, unit);
    let picked = may_pick.then(|| pick_targets(ui, view, unit)).flatten();
    let boons = Boon::ALL.into_iter().filter(|boon| boon.is_for_enemies() == (unit.side() != side));
    let offered = boons.filter(|_| staff.luck > 0 && Some(unit.id) == controls.selected);
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        offered.fold(None, |chosen, boon| {
            let order = Order::Luck(vec![(unit.id, boon)]);
            let button = Button::new(words::boon(&view.scenario, boon)).tip("Spend luck on this");
            button.disabled(check(view, &order).err()).size(138.0, 26.0).show(ui).then_some(order).or(chosen)
        })
    });
    row.inner.or(picked)
}
