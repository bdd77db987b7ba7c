//! Area fire by stones, cannonballs, fireballs, bolts and breath: a template, and the figures under it.

use std::sync::LazyLock;

use super::cannon;
use crate::battle::core::prelude::*;
use crate::rules::fantasy::harm::Harm;
use crate::rules::{WizardMissile, gunpowder, scatter};

pub use super::bombardment::{Bombardment, strike};

/// The furthest that a shot can scatter.
pub const WIDEST_MISS: f64 = 6.0;

/// Where a shot is aimed, and the color that a gunner calls.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub at: Vector,
    pub color: Option<gunpowder::Color>,
}

impl From<Vector> for Call {
    fn from(at: Vector) -> Self {
        Self { at, color: None }
    }
}

impl From<Point> for Call {
    fn from(at: Point) -> Self {
        at.vector().into()
    }
}

pub fn kind(unit: &Unit) -> Option<BlastKind> {
    unit.troop().abilities.iter().find_map(|ability| match ability {
        Ability::Caster(caster) => Some(kind_of_spell(caster.missile)),
        Ability::Engine(_) if unit.troop().gun().is_some() => Some(BlastKind::Ball),
        Ability::Engine(_) => Some(BlastKind::Stone),
        Ability::HurlsRocks(_) => Some(BlastKind::Rock),
        Ability::Breathes(_) => Some(BlastKind::Breath),
        _ => None,
    })
}

/// Like `kind`, but a bombard that cannot fire straight lobs its shot like a stone.
pub fn kind_toward(view: &View, unit: &Unit, aim: Vector) -> Option<BlastKind> {
    kind(unit).map(|kind| {
        if kind == BlastKind::Ball && cannon::lobs(view, unit, aim) { BlastKind::Stone } else { kind }
    })
}

/// Where range is measured from: an engine's front, or the center of anyone else's base.
pub fn origin(unit: &Unit) -> Vector {
    if unit.troop().engine().is_some() { unit.pose.at() } else { unit.body.center }
}

/// The minimum and maximum range.
pub fn ranges(unit: &Unit) -> (f64, f64) {
    let troop = unit.troop();
    let nearest = troop.engine().filter(|_| troop.gun().is_none()).map_or(0.0, |engine| engine.nearest.get());
    let furthest = match kind(unit) {
        Some(BlastKind::Stone | BlastKind::Ball) => troop.engine().map(|engine| engine.range),
        Some(BlastKind::Rock) => troop.rocks().map(|rocks| rocks.range),
        Some(BlastKind::Breath) => troop.breath().map(|breath| breath.length + Inches::new(unit.body.half.x)),
        _ => troop.caster().map(|caster| caster.range),
    };
    (nearest, furthest.map_or(0.0, Inches::get))
}

/// Whether a shot of this kind rolls two dice for going over or under.
pub fn scatters(view: &View, kind: Option<BlastKind>) -> bool {
    match kind {
        Some(BlastKind::Stone | BlastKind::Rock) => view.options().scatter,
        Some(BlastKind::Fireball) => view.options().fireball_scatter,
        _ => false,
    }
}

/// A loose range test that may give false positives. It is used to skip shots that cannot possibly hit.
pub fn might_reach(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    let (from, (nearest, furthest)) = (origin(unit), ranges(unit));
    let is_engine = unit.troop().engine().is_some();
    if unit.body.is_out_of_reach(&enemy.body, furthest + 2.0 * WIDEST_MISS)
        || enemy.is_hidden()
        || (is_engine && enemy.is_aloft())
    {
        return false;
    }
    let burst = match template(view, unit, from, 0) {
        Template::Circle { across, .. } => across.get() / 2.0,
        Template::Strip { width, .. } | Template::Rod { width, .. } => width.get() / 2.0,
        Template::Cone { .. } => 0.2,
    };
    let stray = burst + if scatters(view, kind(unit)) { WIDEST_MISS } else { 0.0 };
    let corners = enemy.body.corners();
    within(enemy.body.distance_to(from), furthest + stray)
        && corners.iter().any(|corner| corner.distance(from) >= nearest - stray)
        && (!is_engine || corners.iter().any(|&corner| unit.pose.has_in_arc(corner, 60.0, 60.0)))
}

/// The area struck by a shot that falls `miss` inches long, or a ball `miss` steps to the right.
pub fn template(view: &View, unit: &Unit, call: impl Into<Call>, miss: i32) -> Template {
    let call = call.into();
    let (from, aim, troop) = (origin(unit), call.at, unit.troop());
    let (direction, distance) = ((aim - from).normalize_or(unit.body.forward), from.distance(aim));
    // A short shot never lands behind the firer.
    let along = |inches: f64| Point::from(from + direction * (distance + inches).max(0.0));
    let circle = |across: Option<Inches>| Template::Circle {
        center: along(f64::from(miss)),
        across: across.unwrap_or_default(),
    };
    let missile = troop.caster().map(|caster| caster.missile);
    match (kind_toward(view, unit, aim), missile, troop.gun(), troop.breath()) {
        (Some(BlastKind::Ball), _, Some(gun), _) => cannon::rod(view, unit, gun, call, miss),
        (Some(BlastKind::Breath), .., Some(breath)) => {
            let mouth = from + direction * unit.body.half.x;
            let end = mouth + direction * breath.length.get();
            Template::Cone { from: mouth.into(), to: end.into(), widths: breath.widths }
        }
        (Some(BlastKind::Lightning), Some(WizardMissile::Lightning { width, length }), ..) => {
            Template::Strip { from: along(-length.get()), to: along(0.0), width }
        }
        (Some(BlastKind::Fireball), Some(WizardMissile::Fireball { across }), ..) => circle(Some(across)),
        (Some(BlastKind::Rock), ..) => circle(troop.rocks().map(|rocks| rocks.burst)),
        _ => circle(troop.engine().map(|engine| engine.burst)),
    }
}

/// Magic and breath hit only fliers if the enemy nearest the aim point is flying, and otherwise only the ground.
pub fn is_at_the_air(view: &View, unit: &Unit, aim: Vector) -> bool {
    if !view.scenario.is_fantasy
        || !matches!(kind(unit), Some(BlastKind::Fireball | BlastKind::Lightning | BlastKind::Breath))
    {
        return false;
    }
    let seen = view.enemies_of(unit).filter(|enemy| !enemy.is_hidden());
    seen.min_by_key(|enemy| (Inches::new(enemy.body.distance_to(aim)), !enemy.is_aloft()))
        .is_some_and(Unit::is_aloft)
}

/// A lone commander cannot be targeted: no shot may be aimed at him, or where he is the only enemy that it could hit. A
/// stray shot can still kill him.
pub fn singles_out_commander(view: &View, unit: &Unit, aim: Vector) -> bool {
    let Some(commander) = view.commander(unit.side().other()).filter(|commander| commander.is_on_table())
    else {
        return false;
    };
    let at_risk = |enemy: &Unit| {
        misses(view, unit, aim).iter().any(|miss| template(view, unit, aim, miss.0).touches(&enemy.body))
    };
    let called = template(view, unit, aim, 0);
    // A rod or a cone counts as aimed at him only if the aim point is on his base.
    let on_him = if matches!(called, Template::Rod { .. } | Template::Cone { .. }) {
        commander.body.distance_to(aim) == 0.0
    } else {
        called.touches(&commander.body)
    };
    on_him
        || (at_risk(commander)
            && !view.enemies_of(unit).any(|enemy| enemy.id != commander.id && at_risk(enemy)))
}

pub fn misses(view: &View, unit: &Unit, aim: Vector) -> &'static [(i32, f64)] {
    static SCATTER: LazyLock<Vec<(i32, f64)>> = LazyLock::new(scatter::chances);
    match kind_toward(view, unit, aim) {
        Some(BlastKind::Ball) => &gunpowder::VARIATIONS,
        kind if scatters(view, kind) => &SCATTER,
        _ => &[(0, 1.0)],
    }
}

/// A figure under a template, and the harm that it would suffer.
pub type Victim = (UnitId, FigureId, Harm);

/// A declared shot: everything that decides whom it harms, except where it lands.
#[derive(Clone, Copy)]
pub struct Called<'a> {
    view: &'a View,
    thrower: &'a Unit,
    kind: Option<BlastKind>,
    high: bool,
    aim: Vector,
}

impl<'a> Called<'a> {
    pub fn new(view: &'a View, thrower: &'a Unit, aim: Vector) -> Self {
        Self {
            view,
            thrower,
            kind: kind_toward(view, thrower, aim),
            high: is_at_the_air(view, thrower, aim),
            aim,
        }
    }

    pub fn cloud(view: &'a View, thrower: &'a Unit) -> Self {
        Self { view, thrower, kind: Some(BlastKind::Cloud), high: false, aim: thrower.body.center }
    }

    pub fn harm(&self, victim: &Unit, base: &Rect) -> Option<Harm> {
        let (Self { view, thrower, .. }, troop) = (*self, victim.troop());
        let shielded = || Modules::is_shielded(view, thrower.body.center, base.center);
        match self.kind? {
            _ if victim.spec.is_wagon => None,
            kind if !self.high
                && Modules::is_sheltered(view, kind, [thrower.body.center, self.aim], base) =>
            {
                None
            }
            BlastKind::Ball | BlastKind::Lightning | BlastKind::Breath if victim.id == thrower.id => None,
            BlastKind::Stone | BlastKind::Rock
                if view.ground().has(base.center, TerrainKind::is_overhead_cover) =>
            {
                None
            }
            BlastKind::Stone | BlastKind::Rock | BlastKind::Ball => Harm::of_stone(troop),
            BlastKind::Breath => Harm::of_breath(troop),
            BlastKind::Cloud | BlastKind::Fireball | BlastKind::Lightning if shielded() => None,
            BlastKind::Cloud => Harm::to_the_ordinary(troop),
            BlastKind::Fireball | BlastKind::Lightning => thrower
                .troop()
                .caster()
                .and_then(|caster| Harm::of_wizard_missile(caster.missile, caster.rank, troop)),
        }
    }

    /// Each figure under a template, friend or foe.
    pub fn under(&self, template: Template) -> Vec<Victim> {
        let at_risk = self.view.on_table().filter(|unit| {
            unit.is_aloft() == self.high && (template.touches(&unit.body) || unit.engagement.laps)
        });
        let figures = at_risk.flat_map(|unit| unit.figures.iter().map(move |figure| (unit, figure)));
        let victims = figures.filter(|(_, figure)| !figure.struck).filter_map(|(unit, figure)| {
            let base = Some(unit.figure_base(figure.pose)).filter(|base| template.touches(base))?;
            Some((unit.id, figure.id, self.harm(unit, &base)?))
        });
        victims.collect()
    }

    /// Each figure under a template, with its chance of dying.
    pub fn victims(&self, template: Template) -> Vec<(UnitId, FigureId, f64)> {
        let victims = self.under(template).into_iter();
        victims.map(|(unit, figure, harm)| (unit, figure, harm.chance_of_death())).collect()
    }
}

/// One place where a shot may land.
#[derive(Clone, Debug)]
pub struct Landing {
    pub chance: f64,
    pub template: Template,
    /// Each figure under it, friend or foe, with its chance of dying.
    pub victims: Vec<(UnitId, FigureId, f64)>,
}

/// Everywhere that a shot may land.
pub fn landings(view: &View, unit: &Unit, call: impl Into<Call>) -> Vec<Landing> {
    let call = call.into();
    let called = Called::new(view, unit, call.at);
    let land = |&(miss, chance)| {
        let template = template(view, unit, call, miss);
        Landing { chance, template, victims: called.victims(template) }
    };
    misses(view, unit, call.at).iter().map(land).collect()
}

/// The chance of hitting any of the thrower's enemies, or of his `friends`, and how many die on average.
pub fn expected_kills(view: &View, thrower: &Unit, landings: &[Landing], friends: bool) -> (f64, f64) {
    let counts = |victim: &&(UnitId, FigureId, f64)| (view[victim.0].side() == thrower.side()) == friends;
    landings.iter().fold((0.0, 0.0), |(chance, kills), landing| {
        let victims = || landing.victims.iter().filter(counts);
        let hit = if victims().next().is_some() { landing.chance } else { 0.0 };
        (chance + hit, kills + landing.chance * victims().map(|victim| victim.2).sum::<f64>())
    })
}

fn kind_of_spell(missile: WizardMissile) -> BlastKind {
    match missile {
        WizardMissile::Fireball { .. } => BlastKind::Fireball,
        WizardMissile::Lightning { .. } => BlastKind::Lightning,
    }
}

pub fn check_range(unit: &Unit, at: Point) -> Legal<()> {
    Refusal::check_range(origin(unit).distance(at.vector()), ranges(unit).1)
}
