//! Figure art, and the sprites that make up a unit.

use super::single;
use crate::battle::{BattleEvent, Unit, View};
use crate::geometry::{Angle, Pose, Rect, Vector};
use crate::rules::Troop;
use crate::scenario::{Scenario, Side, UnitId};

macro_rules! art {
    ($($folder:literal: $($name:literal),+;)+) => {
        &[$($(($name, include_str!(concat!("../../assets/figures/", $folder, $name, ".svg")))),+),+]
    };
}

/// Names, and their SVG.
pub type Art = &'static [(&'static str, &'static str)];

/// Each faces up, at 100 units to the inch, with its origin at the center of its base.
#[rustfmt::skip]
pub const MASS_ART: Art = art![
    "": "peasants", "levies", "light-foot", "heavy-foot", "elite-foot", "armored-foot", "axe-throwers", "pikemen",
    "halberdiers", "archers", "longbowmen", "composite-archers", "crossbowmen", "heavy-crossbowmen",
    "light-horse", "javelin-horse", "horse-archers", "medium-horse", "medium-horse-archers", "heavy-horse",
    "knights", "commander", "light-catapult", "heavy-catapult", "crew", "wizard-fire", "wizard-lightning",
    "base-foot-red", "base-foot-blue", "base-horse-red", "base-horse-blue", "base-engine-red", "base-engine-blue",
    "fallen-foot", "fallen-horse", "objective",
    "emblem-light-foot", "emblem-heavy-foot", "emblem-armored-foot", "emblem-pikes", "emblem-halberds", "emblem-bows",
    "emblem-crossbows", "emblem-axes", "emblem-light-horse", "emblem-medium-horse", "emblem-heavy-horse",
    "emblem-horse-archers", "emblem-engine", "emblem-commander", "emblem-wizard";
];

/// The parts that a single figure is stacked up from.
#[rustfmt::skip]
pub const SKIRMISH_ART: Art = art![
    "skirmish/": "base-man-red", "base-man-blue", "base-rider-red", "base-rider-blue",
    "body-none", "body-leather", "body-chain", "body-plate", "body-berserker",
    "body-goblin-none", "body-goblin-leather", "body-goblin-chain", "shield", "shield-goblin",
    "weapon-dagger", "weapon-hand-axe", "weapon-mace", "weapon-sword", "weapon-battle-axe", "weapon-morning-star",
    "weapon-flail", "weapon-spear", "weapon-pole-arm", "weapon-halberd", "weapon-two-handed-sword", "weapon-lance",
    "weapon-pike", "weapon-short-bow", "weapon-horse-bow", "weapon-longbow", "weapon-composite-bow",
    "weapon-light-crossbow", "weapon-heavy-crossbow", "weapon-arquebus", "weapon-sling",
    "horse-light", "horse-medium", "horse-heavy", "horse-barded", "leader", "stunned";
    "": "fallen-foot", "fallen-horse", "objective";
];

pub fn art_for(scenario: &Scenario) -> Art {
    if scenario.is_skirmish() { SKIRMISH_ART } else { MASS_ART }
}

/// The corner and the size of a piece of art, in inches about the center of its base.
pub fn extent(svg: &str) -> Option<(Vector, Vector)> {
    let numbers =
        svg.split_once("viewBox=\"")?.1.split_once('"')?.0.split(' ').map(|number| number.parse().ok());
    let [x, y, width, height] = numbers.collect::<Option<Vec<f64>>>()?[..] else { return None };
    Some((Vector::new(x, y) / 100.0, Vector::new(width, height) / 100.0))
}

/// The art's stand-ins for a side's main, dark and light colors, and what Red, Blue and nobody paint them.
const LIVERY: [(&str, [&str; 3]); 3] = [
    ("#ff00ff", ["#c8402e", "#2f6fc0", "#f2ead3"]),
    ("#800080", ["#7c2318", "#1b3f73", "#8a8068"]),
    ("#ff80ff", ["#f0a08a", "#a9cdf5", "#ffffff"]),
];

pub fn painted(svg: &str, side: Option<Side>) -> String {
    let column = side.map_or(2, |side| side as usize);
    LIVERY.iter().fold(svg.to_owned(), |svg, (stand_in, colors)| svg.replace(stand_in, colors[column]))
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    pub art: &'a str,
    pub side: Option<Side>,
    pub center: Vector,
    pub forward: Vector,
    pub scale: f64,
    pub opacity: f32,
}

impl<'a> Sprite<'a> {
    pub fn on(art: &'a str, side: Option<Side>, base: &Rect) -> Self {
        Self { art, side, center: base.center, forward: base.forward, scale: 1.0, opacity: 1.0 }
    }

    pub fn upright(art: &'a str, side: Option<Side>, center: Vector) -> Self {
        Self { art, side, center, forward: Vector::NEG_Y, scale: 1.0, opacity: 1.0 }
    }

    /// Nudged and turned a little, the same way each time for the same `seed`.
    pub fn askew(self, seed: u32, degrees: f64) -> Self {
        let noise = |salt: u32| f64::from((seed + salt).wrapping_mul(0x9e37_79b9) >> 24) / 127.5 - 1.0;
        let center = self.center + Vector::new(noise(17), noise(seed * 3 + 5)) * 0.07;
        Self { center, forward: Angle::of(self.forward).turned(noise(seed * 7) * degrees).forward(), ..self }
    }
}

/// Weapons overhang, so every base is drawn before any figure.
#[derive(Default)]
pub struct Layers<'a> {
    pub bases: Vec<Sprite<'a>>,
    pub figures: Vec<Sprite<'a>>,
}

fn base_art(troop: &Troop, side: Side) -> &'static str {
    match (troop.engine(), troop.is_horse()) {
        (Some(_), _) => ["base-engine-red", "base-engine-blue"][side],
        (None, true) => ["base-horse-red", "base-horse-blue"][side],
        (None, false) => ["base-foot-red", "base-foot-blue"][side],
    }
}

impl<'a> Layers<'a> {
    /// Adds `unit` as it would look at `pose`, with its struck figures faded by `dying`.
    pub fn add(&mut self, unit: &'a Unit, pose: Pose, opacity: f32, dying: f32) {
        if unit.body.round {
            let struck = unit.figures.iter().any(|figure| figure.struck);
            return single::add(self, unit, pose, if struck { opacity * (1.0 - dying) } else { opacity });
        }
        let (troop, side) = (unit.troop(), Some(unit.side()));
        let (body, base_art) = (unit.layout.body(pose), base_art(troop, unit.side()));
        let is_engine = troop.engine().is_some();
        if is_engine {
            self.bases.push(Sprite { opacity, ..Sprite::on(base_art, side, &body) });
            self.figures.push(Sprite { opacity, ..Sprite::on(&troop.name, side, &body) });
        }
        let ragged = troop.has_ranks() && (!unit.is_formed() || unit.is_fleeing());
        for (index, figure) in (0..).zip(&unit.figures) {
            let base = match figure.lapping {
                Some(_) if pose == unit.pose => unit.muster.base(figure.pose),
                _ => unit.layout.cell(&body, unit.layout.place(index)),
            };
            let opacity = if figure.struck { opacity * (1.0 - dying) } else { opacity };
            let mut sprite = Sprite { opacity, ..Sprite::on(&troop.name, side, &base) };
            if is_engine {
                let center = body.world(body.local(base.center).signum() * Vector::new(0.68, 0.45));
                self.figures.push(Sprite { art: "crew", center, ..sprite });
                continue;
            }
            if ragged {
                sprite = Sprite { scale: 0.82, ..sprite.askew(figure.id.0, 18.0) };
            }
            self.bases.push(Sprite { art: base_art, ..sprite });
            self.figures.push(sprite);
        }
    }
}

/// What lies where it fell.
#[derive(Clone, Copy, Debug)]
pub struct Fallen {
    unit: UnitId,
    pose: Pose,
    horse: bool,
}

impl Fallen {
    pub fn in_event(scenario: &Scenario, event: &BattleEvent) -> Vec<Self> {
        match *event {
            BattleEvent::Fell { unit, ref figures } => {
                // A single rider's horse outlives him.
                let horse = scenario.unit(unit).troop.is_horse() && !scenario.is_skirmish();
                figures.iter().map(|&(_, pose)| Self { unit, pose, horse }).collect()
            }
            BattleEvent::Thrown { unit, dead_horse: Some(pose), .. } => {
                vec![Self { unit, pose, horse: true }]
            }
            _ => Vec::new(),
        }
    }
}

/// All that lies under the armies: objectives' flags, the fallen, and riderless horses.
pub fn litter<'a>(view: &'a View, fallen: &[Fallen]) -> Vec<Sprite<'a>> {
    let dead = (0..).zip(fallen).map(|(seed, fallen)| {
        let (muster, art) =
            (&view[fallen.unit].muster, if fallen.horse { "fallen-horse" } else { "fallen-foot" });
        Sprite {
            opacity: if muster.single.is_some() { 0.65 } else { 0.42 },
            scale: if muster.single.is_some() { 1.1 } else { 0.85 },
            ..Sprite::on(art, Some(muster.side), &muster.base(fallen.pose)).askew(seed, 170.0)
        }
    });
    let flags = view.scenario.objectives.iter().zip(&view.progress.held);
    let flags = flags.map(|(&(_, at), &held)| Sprite::upright("objective", held, at));
    dead.chain(flags).chain(view.units.iter().filter_map(single::loose_horse)).collect()
}

/// Where a commander is shown on the unit that he has joined.
pub fn commander_seat(host: &Rect) -> Rect {
    Rect { center: host.world(Vector::new(0.0, -host.half.y)), ..*host }
}

/// A commander, on the unit that he has joined.
pub fn seated<'a>(commander: &'a Unit, host: &Rect) -> Sprite<'a> {
    Sprite {
        scale: 0.8,
        ..Sprite::on(&commander.troop().name, Some(commander.side()), &commander_seat(host))
    }
}

/// What a unit's name tag reads.
pub fn tag(unit: &Unit) -> String {
    if unit.troop().has_ranks() {
        format!("{} {}", unit.name(), unit.strength())
    } else {
        unit.name().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::MASS_ART;
    use crate::rules::Rulebook;

    #[test]
    fn every_troop_type_has_its_own_art() {
        for troop in &Rulebook::stock().troops {
            assert!(MASS_ART.iter().any(|art| art.0 == troop.name), "{} has no art", troop.name);
        }
    }
}
