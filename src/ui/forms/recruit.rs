//! The form for one unit, or one single figure.

use bevy_egui::egui::CollapsingHeader;

use super::{has, named, number, optional_number, optional_text, section, segments, switch, text, title};
use crate::rules::ability::Kin;
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::{BodyArmor, Horse, MissileWeapon, Weapon};
use crate::rules::variants::day_of_battle::Training;
use crate::rules::{Ability, Class, Formation, Troop, names};
use crate::scenario::army::UNIT_SIZES;
use crate::scenario::ranges;
use crate::scenario::{FigureFile, Recruit, UNIT_FIGURES, UnitFile, UnitSpec, figures_for, gear_names};
use crate::scene::abilities;
use crate::setup::catalog::{self, Group};
use crate::ui::prelude::*;

const ARROW: &str = "enchanted-arrow";

/// The scenario or army, and the side, that a recruit belongs to.
pub struct RecruitContext<'a> {
    pub validator: &'a Validator,
    pub side: Side,
    /// False for a standalone army, which has no scenario-only fields.
    pub in_a_scenario: bool,
}

impl RecruitContext<'_> {
    fn build_unit(&self, recruit: &Recruit) -> Result<UnitSpec, String> {
        self.validator.build_unit(self.side, recruit)
    }
}

/// A one-line summary of a unit's class or weapons, move and morale.
pub fn numbers(unit: &UnitSpec) -> String {
    let troop = &unit.troop;
    let kind = match &unit.single {
        Some(single) if troop.fights_as_a_man() => {
            let arm = single.missile.map_or(single.man.weapon().title(), MissileWeapon::title);
            format!("{}, {}", super::capital(&arm), single.man.body_armor.title())
        }
        _ => format!("{}, {}", troop.class.title(), unit.armor.title()),
    };
    let pace =
        troop.wings().map_or(format!("moves {}", troop.pace.march), |wings| format!("flies {}", wings.pace));
    let range = troop.missile().map(|missile| missile.range).or(troop.engine().map(|engine| engine.range));
    let range = range.or(troop.caster().map(|caster| caster.range)).map(|range| format!("range {range}"));
    let morale = (!troop.is_lone()).then(|| format!("morale {}", troop.morale.rating));
    let magic = [
        (troop.has(Ability::Mounted), "mounted"),
        (troop.magic_sword().is_some(), "magic sword"),
        (troop.has(Ability::MagicArmor), "magic armor"),
        (troop.has(Ability::Mercenary), "mercenary"),
    ];
    let known = troop.spells().count() as u32;
    let spells = (known > 0).then(|| count(known, "spell", "spells"));
    let extras = magic.into_iter().filter(|extra| extra.0).map(|extra| extra.1.to_owned()).chain(spells);
    list([kind, pace].into_iter().chain(range).chain(morale).chain(extras), " · ")
}

pub fn show(ui: &mut Ui, recruit: &mut Recruit, context: &RecruitContext) {
    let unit = context.build_unit(recruit);
    match recruit {
        Recruit::Unit(raw) => of_a_unit(ui, raw, context),
        Recruit::Figure(raw) => of_a_figure(ui, raw, context),
    }
    unit.as_ref().err().into_iter().for_each(|cause| super::warning(ui, cause));
    super::entrance::show(ui, recruit, context);
    gear(ui, recruit, context);
    spells(ui, recruit, context, unit.as_ref().ok());
    if let Ok(unit) = &unit {
        section(ui, &format!("{} points", points(unit.worth(unit.figures))));
        ui.note(numbers(unit));
        let options = &context.validator.scenario.options;
        abilities::in_words(&unit.troop, options).into_iter().for_each(|words| ui.note(words));
    }
    if context.in_a_scenario {
        CollapsingHeader::new("For other rule systems")
            .show(ui, |ui| other_systems(ui, recruit, unit.as_ref().ok()));
    }
}

fn of_a_unit(ui: &mut Ui, raw: &mut UnitFile, context: &RecruitContext) {
    let troop = context.validator.troop(&raw.troops);
    let troop = troop.as_deref();
    let usual = troop.map_or(raw.troops.clone(), |troop| troop.title.clone());
    optional_text(ui, "Name", &mut raw.name, &usual);
    let types = context.validator.troop_types().iter().filter(|other| {
        troop.is_none_or(|troop| {
            other.has_ranks() == troop.has_ranks() && other.is_mundane() == troop.is_mundane()
        })
    });
    let mut types: Vec<_> = types.collect();
    types.sort_by_key(|other| Group::of(other) as usize);
    let types = types.into_iter().map(|other| (format!("{}, {}", other.title, points(other.points)), other));
    let is_a_character = super::character::show(ui, &mut raw.troops, context.validator.rulebook());
    if let Some(other) = (!is_a_character).then(|| super::list(ui, "Troops", &usual, types)).flatten() {
        let new = catalog::unit_of(other);
        let figures = raw.figures.filter(|_| other.has_ranks()).or(new.figures);
        *raw = UnitFile {
            name: raw.name.take(),
            at: raw.at,
            facing: raw.facing,
            figures,
            hidden: raw.hidden,
            arrives: raw.arrives.take(),
            under: raw.under.take(),
            ..new
        };
    }
    let Some(troop) = troop else { return };
    if troop.has_ranks() {
        let mut figures = raw.figures.unwrap_or(0);
        let sizes = if context.in_a_scenario { UNIT_FIGURES } else { UNIT_SIZES };
        let (scale, was) = (context.validator.scenario.file.scale, figures);
        number(ui, "Figures", &mut figures, sizes.clone(), 1.0);
        if let Some(scale) = scale {
            let mut men = figures.saturating_mul(scale);
            if number(ui, "Men", &mut men, 1..=sizes.end() * scale, scale.into()) {
                figures = figures_for(men, scale);
            }
        }
        if figures != was {
            raw.figures = Some(figures);
            let keeps = |files: &u32| {
                raw.named_formation().ok().flatten().unwrap_or(Formation::Loose).allows(figures, *files)
            };
            raw.files = raw.files.filter(keeps);
        }
        formation_fields(ui, raw, troop);
        super::mixed::show(ui, raw, troop, context.validator);
    }
    if troop.shoots_dragons().is_some() {
        let mounted = troop.is_horse() || has(&raw.with, "mount");
        let classes = Class::ALL.into_iter().filter(|class| class.is_horse() == mounted);
        named(ui, "Armed as", &mut raw.class, "The heaviest", classes.map(Class::title));
    }
    if troop.kin() == Some(Kin::Orc) {
        optional_text(ui, "Tribe", &mut raw.tribe, "None");
    }
}

/// The fields for a unit's formation and width.
pub fn formation_fields(ui: &mut Ui, raw: &mut UnitFile, troop: &Troop) {
    let figures = raw.figures.unwrap_or(1).clamp(1, *UNIT_FIGURES.end());
    let (mut files, mut formation) = raw.drawn_up(figures);
    if number(ui, "Files", &mut files, 1..=figures, 1.0) {
        raw.files = Some(files);
        raw.formation.take_if(|_| formation != Formation::Loose);
    }
    let titles = Formation::NAMES.map(|(name, formation)| (title(name), formation));
    let can_form = |formation: Formation| {
        formation.allows(figures, formation.usual_files(figures))
            && (formation != Formation::Square || !troop.is_horse())
    };
    let choices = titles.iter().map(|(title, formation)| (title.as_str(), *formation));
    let choices: Vec<_> = choices.filter(|choice| can_form(choice.1)).collect();
    if segments(ui, "Formation", &mut formation, &choices) {
        raw.files = raw.files.filter(|&files| formation.allows(figures, files));
        raw.formation = (formation != Formation::Line).then(|| formation.name().to_owned());
    }
}

fn of_a_figure(ui: &mut Ui, raw: &mut FigureFile, context: &RecruitContext) {
    text(ui, "Name", &mut raw.name);
    raw.troops
        .iter_mut()
        .for_each(|troops| _ = super::character::show(ui, troops, context.validator.rulebook()));
    let troop = raw.troops.as_ref().and_then(|name| context.validator.troop(name));
    let troop = troop.as_deref();
    if troop.is_some_and(|troop| !troop.fights_as_a_man()) {
        return;
    }
    let (own, mounted) = (troop.is_some_and(|troop| !troop.is_mundane()), raw.mount.is_some());
    let weapons = || Weapon::all().filter(|&weapon| mounted || weapon != Weapon::Lance).map(Weapon::name);
    named(ui, "Weapon", &mut raw.weapon, if own { "His own" } else { "Only a dagger" }, weapons());
    let mut spare = raw.spares.first().cloned();
    if named(ui, "Spare", &mut spare, "None", weapons()) {
        raw.spares.splice(..raw.spares.len().min(1), spare);
    }
    let none = if own { "His own, if any" } else { "None" };
    named(ui, "Missile", &mut raw.missile, none, MissileWeapon::all().map(MissileWeapon::name));
    let armors = BodyArmor::NAMES.iter().map(|named| named.0).skip(usize::from(!own));
    let none = if raw.berserker { "A berserker's" } else { "None" };
    raw.berserker &= !named(ui, "Armor", &mut raw.armor, if own { "His own" } else { none }, armors);
    let may_ride = troop.is_none_or(|troop| troop.is_mundane() || troop.rides().is_some());
    if may_ride && named(ui, "Mount", &mut raw.mount, "On foot", Horse::NAMES.iter().map(|named| named.0)) {
        raw.troops.take_if(|_| !own);
        if raw.mount.is_none() {
            raw.barded = false;
            raw.spares.retain(|spare| !names::same(spare, "lance"));
            raw.with.retain(|piece| !names::same(piece, "knight"));
            if raw.weapon.as_ref().is_some_and(|weapon| names::same(weapon, "lance")) {
                raw.weapon = Some("spear".to_owned());
            }
        }
    }
    ui.horizontal_wrapped(|ui| {
        switch(ui, "Leader", &mut raw.leader);
        if switch(ui, "Berserker", &mut raw.berserker) {
            raw.armor = None;
        }
        if raw.mount.is_some() {
            switch(ui, "Barded horse", &mut raw.barded);
        }
    });
}

/// Buttons for the gear that this recruit can take, each with its price.
fn gear(ui: &mut Ui, recruit: &mut Recruit, context: &RecruitContext) {
    let (is_sword, mut offers) = (|name: &str| name.to_lowercase().contains("sword"), Vec::new());
    for piece in gear_names() {
        let (mut without, had) = (recruit.clone(), has(recruit.gear_mut().0, piece));
        let needs_it = |own: &str| piece == "bow" && had && names::same(own, ARROW);
        let is_replaced = |own: &str| names::same(own, piece) || is_sword(piece) && is_sword(own);
        without.gear_mut().0.retain(|own| !is_replaced(own) && !needs_it(own));
        if let (Recruit::Unit(raw), "mount") = (&mut without, piece) {
            raw.class = None;
        }
        let mut with = without.clone();
        with.gear_mut().0.push(piece.to_owned());
        // A standalone army with mercenaries turns on the mercenaries option itself.
        let is_hire = |bare: &UnitSpec| {
            piece == "mercenary" && !context.in_a_scenario && !bare.troop.has(Ability::Swiss)
        };
        let both = context.build_unit(&with).ok().zip(context.build_unit(&without).ok());
        let both = both.filter(|(armed, bare)| armed.troop != bare.troop || is_hire(bare));
        let price = both.map(|(armed, bare)| armed.worth(armed.figures) - bare.worth(bare.figures));
        let cost = price.filter(|&more| more > 0.0).map(|more| format!(" ({})", points(more)));
        let label = title(piece) + &cost.unwrap_or_default();
        offers.extend((had || price.is_some()).then_some((label, had, if had { without } else { with })));
    }
    let is_unknown = |own: &String| !gear_names().any(|piece| names::same(own, piece));
    for odd in recruit.gear_mut().0.clone().into_iter().filter(is_unknown) {
        let mut changed = recruit.clone();
        changed.gear_mut().0.retain(|own| *own != odd);
        offers.push((title(&odd), true, changed));
    }
    if offers.is_empty() {
        return;
    }
    section(ui, "Gear");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, had, changed) in offers {
            if Button::new(label).selected(had).height(28.0).show(ui) {
                *recruit = changed;
            }
        }
    });
    let with = recruit.gear_mut().0;
    let mut arrows = with.iter().filter(|own| names::same(own, ARROW)).count();
    if arrows > 0 && number(ui, "Arrows", &mut arrows, 1..=20, 1.0) {
        with.retain(|own| !names::same(own, ARROW));
        with.extend(vec![ARROW.to_owned(); arrows]);
    }
}

fn spells(ui: &mut Ui, recruit: &mut Recruit, context: &RecruitContext, unit: Option<&UnitSpec>) {
    let (most, known) =
        (unit.and_then(|unit| unit.troop.caster()).map(|caster| caster.spells), recruit.gear_mut().1.len());
    if most.is_none() && known == 0 {
        return;
    }
    section(ui, &most.map_or("Spells".to_owned(), |most| format!("Spells, {known} of {most}")));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let known = recruit.gear_mut().1;
        known.retain(|own| {
            Spell::NAMES.iter().any(|named| names::same(own, named.0))
                || !Button::new(title(own)).selected(true).height(28.0).show(ui)
        });
        for (name, spell) in Spell::NAMES {
            let (mut changed, had) = (recruit.clone(), has(recruit.gear_mut().1, name));
            changed.gear_mut().1.retain(|own| !names::same(own, name));
            changed.gear_mut().1.extend((!had).then(|| name.to_owned()));
            let why = context.build_unit(&changed).err().filter(|_| !had).map(|why| super::sentence(&why));
            if Button::new(spell.title()).selected(had).disabled(why).height(28.0).show(ui) {
                *recruit = changed;
            }
        }
    });
}

fn other_systems(ui: &mut Ui, recruit: &mut Recruit, unit: Option<&UnitSpec>) {
    let book = Rulebook::stock();
    let grades = book.variants.day_of_battle.grades;
    let ratings = unit.map(|unit| unit.ratings).unwrap_or_default();
    // An explicit value is kept even if it equals the default.
    let own = |given: bool, value: u32| if given { 0 } else { value };
    match recruit {
        Recruit::Unit(raw) => {
            let [score, grade, quality] =
                [(raw.score, ratings.score), (raw.grade, ratings.grade), (raw.quality, ratings.quality)]
                    .map(|(given, now)| own(given.is_some(), now));
            optional_number(ui, "Morale score", &mut raw.score, score, ranges::SCORE);
            optional_number(ui, "Grade", &mut raw.grade, grade, grades.0..=grades.1);
            let levels = Training::NAMES.into_iter().skip(1).map(|named| named.0);
            named(ui, "Training", &mut raw.training, "Untrained", levels);
            optional_number(ui, "Quality", &mut raw.quality, quality, ranges::QUALITY);
            optional_number(ui, "Initiative", &mut raw.initiative, 0, ranges::INITIATIVE);
            optional_number(ui, "Leader's skill", &mut raw.skill, 0, ranges::LEADERS_SKILL);
        }
        Recruit::Figure(raw) => {
            let whole = unit.and_then(|unit| unit.single.as_ref()).map_or(0, |single| single.man.health.left);
            let [score, whole] =
                [own(raw.score.is_some(), ratings.score), own(raw.hit_points.is_some(), whole)];
            optional_number(ui, "Dexterity", &mut raw.dexterity, 10, ranges::DEXTERITY);
            optional_number(ui, "Hit points", &mut raw.hit_points, whole, ranges::HIT_POINTS);
            optional_number(ui, "Morale score", &mut raw.score, score, ranges::SCORE);
            let levels = 0..=book.man_to_man.armor.griffon.smite_level;
            optional_number(ui, "Cleric's level", &mut raw.griffon, 0, levels);
            switch(ui, "Player character", &mut raw.player_character);
        }
    }
}
