//! A unit's numbers and condition.

use crate::battle::core::fire::{blast, catapult, missile};
use crate::rules::options::Sequence;
use crate::rules::{Command, Inches, MissileKind, PoleArm};
use crate::ui::prelude::*;

pub const HASTY_SHOT: &str = "Has moved over half, so must beat the enemy's die to shoot.";

pub fn show(ui: &mut Ui, view: &View, unit: &Unit) {
    if view.options().sequence == Sequence::WarRound {
        return super::war_round::card(ui, view, unit);
    }
    let troop = unit.troop();
    let name = crate::scene::narration::name(&view.scenario, unit.id);
    ui.title(name, 19.0);
    if troop.has_ranks() {
        let ranks =
            format!("{} of {} in {}", unit.strength(), unit.spec.figures, unit.ranks.formation.name());
        ui.note(format!("{ranks} · {} · {}", troop.class.title(), unit.spec.armor.title()));
        if let [Some(left), Some(began)] =
            [unit.strength(), unit.spec.figures].map(|it| view.scenario.men(unit.id, it))
        {
            ui.note(format!("{left} of {began} men"));
        }
        if !unit.spec.types.is_empty() {
            let left = |at| unit.figures.iter().filter(|figure| unit.type_of(figure.id) == at).count();
            ui.note(list(
                unit.spec.types.iter().enumerate().map(|(at, it)| format!("{} {}", left(at), it.0.title)),
                ", ",
            ));
        }
    }
    if let Some(chief) = unit.spec.under {
        ui.note(format!("Under {}", view[chief].name()));
    }
    if unit.spec.is_sub_commander {
        let his = view.army(unit.side()).filter(|it| it.spec.under == Some(unit.id));
        ui.note(format!("Commands only {}", list(his.map(Unit::name), ", ")));
    }
    super::traits::conditions(ui, view, unit);
    match unit.pace().charge {
        _ if unit.is_aloft() => widgets::row(ui, "Flight", unit.march().to_string()),
        Inches::ZERO => widgets::row(ui, "Move", unit.march().to_string()),
        charge => widgets::row(ui, "Move, charge", format!("{}, {charge}", unit.march())),
    }
    super::man_card::variant_stats(ui, view, unit);
    if let Some(weapon) = troop.missile() {
        widgets::row(ui, "Range", weapon.range.to_string());
    } else if blast::kind(unit).is_some() && troop.breath().is_none() {
        let (nearest, furthest) = blast::ranges(unit);
        widgets::row(ui, "Range", format!("{nearest}–{furthest}″"));
    }
    if !troop.is_lone() {
        super::morale::of_unit(ui, view, unit);
    }
    remarks(view, unit).into_iter().for_each(|remark| ui.note(remark));
    (unit.window().melee_odds)(ui, view, unit);
    super::traits::show(ui, view, unit);
}

fn remarks(view: &View, unit: &Unit) -> Vec<String> {
    let (troop, ready_on) = (unit.troop(), catapult::ready_on(unit));
    let weapon = troop.missile().map(|weapon| match weapon.kind {
        MissileKind::Bow if troop.splits_move() => {
            "Can split-move: go half a move, shoot, and go half again."
        }
        MissileKind::Bow => "Shoots twice if it stands still, and once after up to half a move.",
        MissileKind::Crossbow => "Shoots once, after up to half a move, and never over troops.",
        MissileKind::HeavyCrossbow => "Shoots every other turn, at +1, and never over troops.",
        MissileKind::Arquebus => {
            "Shoots every other turn. Each kills on 2+, 4+ or 5+ by range, whatever the armor."
        }
        MissileKind::Thrown => "Always throws at a frontal charge.",
    });
    let pole_arm = troop.pole_arm().filter(|_| view.options().pole_arm_wall).map(|arm| match arm {
        PoleArm::Pike => "In front, only pikes can hurt it and horse cannot charge it.",
        PoleArm::Halberd => "In front, only pole arms and lances can hurt it.",
    });
    let is_near = !troop.is_lone() && view.command(unit) == Command::Near;
    let is_tiring = !unit.is_tired() && !unit.in_melee() && unit.fatigue.moves() >= 2;
    let fixed = [
        weapon,
        pole_arm,
        troop.is_commander().then_some(
            "Units within 12″ add 1 to each roll. Drag him onto one to join it: it adds \
             1 to every die and rallies at once, but he shares its fate.",
        ),
        missile::must_roll_to_shoot(view, unit).then_some(HASTY_SHOT),
        is_near.then_some("The commander is near: +1 to each roll."),
        (view.command(unit) == Command::Joined).then_some("The commander is with it: +1 to every die."),
        is_tiring.then_some("Has been marching hard; a turn standing still rests it."),
    ];
    let engine = troop.engine().map(|engine| {
        let ready =
            if ready_on > view.turn() { format!("Next shot in turn {ready_on}") } else { "Ready".to_owned() };
        format!(
            "{ready}. Shoots every {} turns with {} crew; moving or turning costs {} more.",
            engine.turns_between_shots(unit.strength()),
            unit.strength(),
            engine.every
        )
    });
    fixed.into_iter().flatten().map(str::to_owned).chain(engine).collect()
}
