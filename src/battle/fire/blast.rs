//! What stones, fireballs and bolts share: a template, and the figures under it.

use std::sync::LazyLock;

use bevy::ecs::system::SystemParam;

use crate::battle::agenda::Roster;
use crate::battle::prelude::*;
use crate::battle::settle::Touched;
use crate::battle::{Blast, BlastKind};
use crate::geometry::{Point, Template};
use crate::rules::checks::Check;
use crate::rules::{TerrainKind, WizardMissile, scatter};

/// The furthest that a shot can scatter.
const WIDEST_MISS: f64 = 6.0;

pub fn kind(unit: &Unit) -> Option<BlastKind> {
    let thrown = unit.troop().caster().map(|caster| match caster.missile {
        WizardMissile::Fireball { .. } => BlastKind::Fireball,
        WizardMissile::Lightning { .. } => BlastKind::Lightning,
    });
    thrown.or(unit.troop().engine().map(|_| BlastKind::Stone))
}

/// Where range is measured from: an engine's front, or the center of a wizard's base.
pub fn origin(unit: &Unit) -> Vector {
    if unit.troop().engine().is_some() { unit.pose.at() } else { unit.body.center }
}

/// The least and the greatest distance that it can call.
pub fn ranges(unit: &Unit) -> (f64, f64) {
    match (unit.troop().engine(), unit.troop().caster()) {
        (Some(engine), _) => (engine.nearest.get(), engine.range.get()),
        (None, caster) => (0.0, caster.map_or(0.0, |caster| caster.range.get())),
    }
}

pub fn scatters(view: &View, unit: &Unit) -> bool {
    match kind(unit) {
        Some(BlastKind::Stone) => view.options().scatter,
        Some(BlastKind::Fireball) => view.options().fireball_scatter,
        _ => false,
    }
}

/// A generous test, used only to skip a phase in which no shot could possibly tell.
pub fn might_reach(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    let (from, (nearest, furthest)) = (origin(unit), ranges(unit));
    if unit.body.is_out_of_reach(&enemy.body, furthest + 2.0 * WIDEST_MISS) {
        return false;
    }
    let burst = match template(unit, from, 0) {
        Template::Circle { across, .. } => across.get() / 2.0,
        Template::Strip { width, .. } => width.get() / 2.0,
    };
    let stray = burst + if scatters(view, unit) { WIDEST_MISS } else { 0.0 };
    let corners = enemy.body.corners();
    within(enemy.body.distance_to(from), furthest + stray)
        && corners.iter().any(|corner| corner.distance(from) >= nearest - stray)
        && (kind(unit) != Some(BlastKind::Stone)
            || corners.iter().any(|&corner| unit.pose.has_in_arc(corner, 60.0, 60.0)))
}

/// The area struck by a shot called at `aim` that falls `miss` inches long.
pub fn template(unit: &Unit, aim: Vector, miss: i32) -> Template {
    let from = origin(unit);
    let (direction, distance) = ((aim - from).normalize_or(unit.body.forward), from.distance(aim));
    // Nothing lands behind the one who threw it.
    let along = |inches: f64| Point::from(from + direction * (distance + inches).max(0.0));
    let circle = |across| Template::Circle { center: along(f64::from(miss)), across };
    match unit.troop().caster().map(|caster| caster.missile) {
        Some(WizardMissile::Lightning { width, length }) => {
            Template::Strip { from: along(-length.get()), to: along(0.0), width }
        }
        Some(WizardMissile::Fireball { across }) => circle(across),
        None => circle(unit.troop().engine().map_or(Inches::ZERO, |engine| engine.burst)),
    }
}

/// A lone commander cannot be targeted: no shot may be called on him, or where it could hit no enemy but
/// him. A stray one still kills him.
pub fn singles_out_commander(view: &View, unit: &Unit, aim: Vector) -> bool {
    let Some(commander) = view.commander(unit.side().other()).filter(|commander| commander.is_standing())
    else {
        return false;
    };
    let at_risk =
        |enemy: &Unit| misses(view, unit).iter().any(|miss| template(unit, aim, miss.0).touches(&enemy.body));
    template(unit, aim, 0).touches(&commander.body)
        || (at_risk(commander)
            && !view.enemies_of(unit).any(|enemy| enemy.id != commander.id && at_risk(enemy)))
}

pub fn misses(view: &View, unit: &Unit) -> &'static [(i32, f64)] {
    static SCATTER: LazyLock<Vec<(i32, f64)>> = LazyLock::new(scatter::chances);
    if scatters(view, unit) { &SCATTER } else { &[(0, 1.0)] }
}

enum Harm {
    Dies,
    UnlessSaved(Check),
}

fn harm(view: &View, thrower: &Unit, template: &Template, victim: &Unit, base: &Rect) -> Option<Harm> {
    let save = victim.troop().fantastic().map(|row| Check::plain(row.saves_on));
    let spared = || match kind(thrower) {
        Some(BlastKind::Stone) => save.is_some() || view.ground().is(TerrainKind::Woods, base.center),
        Some(BlastKind::Lightning) => victim.id == thrower.id,
        _ => false,
    };
    (victim.is_standing() && template.touches(base) && !spared())
        .then(|| save.map_or(Harm::Dies, Harm::UnlessSaved))
}

fn at_risk(view: &View, template: Template) -> impl Iterator<Item = &Unit> {
    view.standing().filter(move |unit| template.touches(&unit.body) || unit.engagement.laps)
}

/// One place where a shot may land.
#[derive(Clone, Debug)]
pub struct Landing {
    pub chance: f64,
    pub template: Template,
    /// Each figure under it, friend or foe, with its chance of dying.
    pub victims: Vec<(UnitId, FigureId, f64)>,
}

/// Each figure under a template, friend or foe, with its chance of dying.
pub fn victims(view: &View, unit: &Unit, template: Template) -> Vec<(UnitId, FigureId, f64)> {
    let figures =
        at_risk(view, template).flat_map(|other| other.figures.iter().map(move |figure| (other, figure)));
    let victims = figures.filter(|(_, figure)| !figure.struck).filter_map(|(other, figure)| {
        let dies = match harm(view, unit, &template, other, &other.figure_base(figure.pose))? {
            Harm::Dies => 1.0,
            Harm::UnlessSaved(save) => 1.0 - save.chance(),
        };
        Some((other.id, figure.id, dies))
    });
    victims.collect()
}

/// Everywhere that a shot called at `aim` may land.
pub fn landings(view: &View, unit: &Unit, aim: Vector) -> Vec<Landing> {
    let land = |&(miss, chance)| {
        let template = template(unit, aim, miss);
        Landing { chance, template, victims: victims(view, unit, template) }
    };
    misses(view, unit).iter().map(land).collect()
}

/// The chance of hitting any of the thrower's enemies, or of his `friends`, and how many die on average.
pub fn toll(view: &View, thrower: &Unit, landings: &[Landing], friends: bool) -> (f64, f64) {
    landings.iter().fold((0.0, 0.0), |(chance, kills), landing| {
        let victims =
            landing.victims.iter().filter(|victim| (view[victim.0].side() == thrower.side()) == friends);
        let dead: f64 = victims.map(|victim| victim.2).sum();
        (chance + if dead > 0.0 { landing.chance } else { 0.0 }, kills + landing.chance * dead)
    })
}

/// What it takes to bring a template down on the figures.
#[derive(SystemParam)]
pub struct Bombardment<'w, 's> {
    pub view: Res<'w, View>,
    cup: ResMut<'w, Cup>,
    touched: Res<'w, Touched>,
    roster: Res<'w, Roster>,
    members: Query<'w, 's, &'static Members>,
    figures: Query<'w, 's, (Entity, &'static Figure, &'static Position), Without<Struck>>,
    commands: Commands<'w, 's>,
    referee: Referee<'w>,
}

impl Bombardment<'_, '_> {
    /// The "over" and "under" dice, if this unit's shots scatter.
    pub fn roll_scatter(&mut self, unit: UnitId) -> Option<[u8; 2]> {
        scatters(&self.view, &self.view[unit]).then(|| self.cup.0.pair())
    }

    pub fn strike(&mut self, unit: UnitId, kind: BlastKind, aim: Point, scatter: Option<[u8; 2]>) {
        let (view, thrower) = (&*self.view, &self.view[unit]);
        let template = template(thrower, aim.vector(), scatter.map_or(0, scatter::miss));
        let units =
            self.members.iter_many(at_risk(view, template).map(|unit| self.roster.0[unit.id.index()]));
        let harmed = self.figures.iter_many(units.flat_map(|members| &members.0)).filter_map(
            |(entity, figure, position)| {
                let victim = &view[figure.unit];
                Some((
                    *figure,
                    entity,
                    harm(view, thrower, &template, victim, &victim.muster.base(position.0))?,
                ))
            },
        );
        let mut harmed: Vec<_> = harmed.collect();
        harmed.sort_by_key(|(figure, ..)| figure.id);
        let (mut struck, mut saves) = (Vec::new(), Vec::new());
        for (figure, entity, harm) in harmed {
            if let Harm::UnlessSaved(save) = harm {
                let roll = save.roll(&mut self.cup.0);
                let saved = roll.passed();
                saves.push((figure.unit, roll));
                if saved {
                    continue;
                }
            }
            self.commands.entity(entity).insert(Struck);
            self.touched.figures_of(figure.unit);
            struck.push((figure.unit, figure.id));
        }
        let from = origin(thrower).into();
        let expected =
            (toll(view, thrower, &landings(view, thrower, aim.vector()), false).1 * 1000.0).round() as u32;
        self.referee.report(BattleEvent::Blast(Blast {
            unit,
            kind,
            from,
            aim,
            scatter,
            template,
            struck,
            saves,
            expected,
        }));
    }
}
