//! A single figure's arms and condition.

use super::duel_odds;
use crate::battle::core::fire::missile;
use crate::battle::core::movement;
use crate::rules::MissileKind;
use crate::rules::options::ArmorModel;
use crate::scene::narration::variants::signed;
use crate::ui::prelude::*;

pub fn show(ui: &mut Ui, view: &View, unit: &Unit) {
    let (Some(man), Some(single), pace) = (unit.man(), &unit.spec.single, unit.troop().pace) else {
        return;
    };
    ui.title(unit.name(), 19.0);
    let horse = man.mount.map_or("", |mount| if mount.barded { " · barded horse" } else { " · mounted" });
    ui.note(format!("{} · {}{horse}", unit.troop().title, man.body_armor.title()));
    super::traits::conditions(ui, view, unit);
    let weapons = list(man.weapons.iter().map(|weapon| weapon.title()), ", then ");
    widgets::row(ui, weapons, format!("class {}", view.man_tables().class(man.weapon())));
    variant_stats(ui, view, unit);
    if let Some(weapon) = single.missile {
        widgets::row(ui, weapon.title(), view.man_tables().range(weapon).to_string());
    }
    widgets::row(ui, "Move, charge", format!("{}, {}", pace.march, pace.charge));
    let shooting = unit.troop().missile().filter(|_| !unit.in_melee()).map(|weapon| match weapon.kind {
        MissileKind::Thrown if view.options().is_individual() => "Throws in the missile stage.",
        MissileKind::Bow if unit.troop().splits_move() && !view.options().is_individual() => {
            "Can split-move: go half a move, shoot, and go half again."
        }
        MissileKind::Bow => "Shoots twice if he stands still, and once after up to half a move.",
        MissileKind::Crossbow => "Shoots once, after up to half a move, and never over others.",
        MissileKind::HeavyCrossbow | MissileKind::Arquebus => {
            "Shoots every other turn, and never over others."
        }
        MissileKind::Thrown => "Always throws at a man who charges his front.",
    });
    let leader = match view.options().has_chainmail_morale() {
        true => "Leader: +1 to all his rolls, and to his band's morale.",
        false => "Leader: +1 to all his blows and shots.",
    };
    let remarks = [
        shooting,
        man.leader.then_some(leader),
        man.berserker.then_some(
            "Berserker: +2 to his blows. He charges on sight, and never parries or checks morale.",
        ),
        missile::must_roll_to_shoot(view, unit).then_some(super::unit_card::HASTY_SHOT),
        movement::may_step_out(unit)
            .then_some("After three rounds with no loss, he may step out of the melee."),
    ];
    remarks.into_iter().flatten().for_each(|remark| ui.note(remark));
    duel_odds::of_locks(ui, view, unit);
    super::traits::show(ui, view, unit);
}

/// Shows a single figure's statistics from the variant systems, such as hit points.
pub fn variant_stats(ui: &mut Ui, view: &View, unit: &Unit) {
    let (Some(man), options) = (unit.man(), view.options()) else { return };
    if options.has_hit_points() {
        let (health, tables) = (man.health, &view.man_tables().armor);
        let share = f64::from(health.left) / f64::from(health.most.max(1));
        let figure = format!("{}/{}", health.left, health.most);
        widgets::bar(ui, "Hit points", share, theme::side(unit.side()), &figure);
        if options.armor == ArmorModel::Ablative {
            widgets::row(ui, "Armor points", tables.armor_left(man).to_string());
        }
        let gifts =
            [("Can still heal", man.gifts.healing), ("Once, on a Chaotic foe, adds", man.gifts.smite)];
        for (words, points) in gifts.into_iter().filter(|gift| gift.1 > 0) {
            widgets::row(ui, words, points.to_string());
        }
    }
    if options.is_individual() && man.initiative != 0 {
        widgets::row(ui, "Initiative, for Dexterity", signed(man.initiative));
    }
}
