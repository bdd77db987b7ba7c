//! Figure art, and the sprites that make up a unit.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::prelude::*;
use super::single;
use crate::battle::FigureId;
use crate::battle::modules::magic::cloud;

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
    "emblem-horse-archers", "emblem-engine", "emblem-commander", "emblem-wizard", "emblem-guns", "emblem-cannon",
    "arquebusiers", "swiss-pikemen", "swiss-halberdiers", "landsknechte", "samurai", "light-gun", "heavy-gun",
    "bombard", "stakes", "baggage", "wagon";
    "fantasy/": "hoard";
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
    "": "fallen-foot", "fallen-horse", "objective", "stakes", "baggage";
    "fantasy/": "hoard";
];

/// The same at both scales.
#[rustfmt::skip]
pub const FANTASY_ART: Art = art![
    "": "wizard-fire", "wizard-lightning";
    "fantasy/":
    "air-elemental", "anti-hero", "basilisk", "black-dragon", "blue-dragon", "chimera", "cloudkill", "cockatrice",
    "dragon", "dwarves", "earth-elemental", "elves", "emblem-beast", "emblem-dragon", "emblem-elemental",
    "emblem-elves", "emblem-giant", "emblem-goblins", "emblem-hero", "emblem-orcs", "emblem-small-folk",
    "emblem-tree", "emblem-undead", "emblem-wings", "fallen-beast", "fire-demon", "fire-elemental", "ghouls",
    "giant", "giant-orcs", "giant-spider", "giant-wolves", "gnomes", "goblin-archers", "goblins", "green-dragon",
    "griffon", "halflings", "hero", "hoard", "hobgoblins", "kobolds", "mounted-anti-hero", "mounted-hero",
    "mounted-super-hero", "mounted-wizard", "ogres", "orc-archers", "orcs", "paralyzed", "purple-dragon",
    "ranger", "roc", "sprites", "super-hero", "treant", "true-troll", "unicorn", "walking-tree", "water-elemental",
    "werebear", "werewolf", "white-dragon", "wights", "wolf-riders", "wraith", "wyvern", "zombies";
];

/// Every piece of art, with its SVG.
pub fn all_art() -> impl Iterator<Item = (&'static str, &'static str)> {
    [MASS_ART, SKIRMISH_ART, FANTASY_ART].into_iter().flatten().copied()
}

pub fn find_art(name: &str) -> Option<(&'static str, &'static str)> {
    static BY_NAME: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| all_art().collect());
    BY_NAME.get_key_value(name).map(|(&name, &svg)| (name, svg))
}

/// The name of a unit's art. A polymorphed caster uses the art of his new shape.
pub fn art_of(unit: &Unit) -> &str {
    let troop = unit.troop();
    let shape =
        unit.pace_effects.shape.map(|shape| if shape.wings.is_some() { "wraith" } else { "light-horse" });
    let mounted = || match troop.art() {
        "anti-hero" => "mounted-anti-hero",
        "super-hero" => "mounted-super-hero",
        "wraith" => "wraith",
        _ if troop.caster().is_some() => "mounted-wizard",
        _ => "mounted-hero",
    };
    shape
        .filter(|&shape| unit.style().has_shape_art || shape == "wraith")
        .or(troop.has(Ability::Mounted).then(mounted))
        .unwrap_or(troop.art())
}

/// The corner and the size of a piece of art, in inches about the center of its base.
pub fn extent(svg: &str) -> Option<(Vector, Vector)> {
    let numbers =
        svg.split_once("viewBox=\"")?.1.split_once('"')?.0.split(' ').map(|number| number.parse().ok());
    let [x, y, width, height] = numbers.collect::<Option<Vec<f64>>>()?[..] else { return None };
    Some((Vector::new(x, y) / 100.0, Vector::new(width, height) / 100.0))
}

/// The placeholder main, dark and light colors in the art, each with its replacements for Red, Blue and neutral.
const LIVERY: [(&str, [&str; 3]); 3] = [
    ("#ff00ff", ["#c8402e", "#2f6fc0", "#f2ead3"]),
    ("#800080", ["#7c2318", "#1b3f73", "#8a8068"]),
    ("#ff80ff", ["#f0a08a", "#a9cdf5", "#ffffff"]),
];

pub fn painted(svg: &str, side: Option<Side>) -> String {
    let column = side.map_or(2, |side| side as usize);
    LIVERY.iter().fold(svg.to_owned(), |svg, (stand_in, colors)| svg.replace(stand_in, colors[column]))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite<'a> {
    pub art: &'a str,
    /// The figure that it is a part of.
    pub figure: Option<FigureId>,
    pub side: Option<Side>,
    pub center: Vector,
    pub forward: Vector,
    pub scale: f64,
    pub opacity: f32,
}

impl<'a> Sprite<'a> {
    pub fn on(art: &'a str, side: Option<Side>, base: &Rect) -> Self {
        Self { forward: base.forward, ..Self::upright(art, side, base.center) }
    }

    pub fn upright(art: &'a str, side: Option<Side>, center: Vector) -> Self {
        Self { art, figure: None, side, center, forward: Vector::NEG_Y, scale: 1.0, opacity: 1.0 }
    }

    /// Nudged and turned a little, the same way each time for the same `seed`.
    pub fn askew(self, seed: u32, degrees: f64) -> Self {
        let noise = |salt: u32| f64::from((seed + salt).wrapping_mul(0x9e37_79b9) >> 24) / 127.5 - 1.0;
        let center = self.center + Vector::new(noise(17), noise(seed * 3 + 5)) * 0.07;
        Self { center, forward: Angle::of(self.forward).turned(noise(seed * 7) * degrees).forward(), ..self }
    }
}

/// Sprites in drawing order. Weapons overhang their bases, so all bases are drawn before any figure.
#[derive(Default)]
pub struct Layers<'a> {
    pub bases: Vec<Sprite<'a>>,
    pub figures: Vec<Sprite<'a>>,
    aloft: Vec<Sprite<'a>>,
}

fn base_art(troop: &Troop, side: Side) -> &'static str {
    match (troop.is_on_wheels(), troop.is_horse()) {
        (true, _) => ["base-engine-red", "base-engine-blue"][side],
        (false, true) if troop.base().1 > troop.base().0 => ["base-horse-red", "base-horse-blue"][side],
        (false, _) => ["base-foot-red", "base-foot-blue"][side],
    }
}

pub(super) fn add_ranks<'a>(layers: &mut Layers<'a>, unit: &'a Unit, pose: Pose, opacity: f32, dying: f32) {
    let (troop, side) = (unit.troop(), Some(unit.side()));
    let (body, base_art) = (unit.layout.body(pose), base_art(troop, unit.side()));
    let is_engine = troop.engine().is_some();
    if troop.is_on_wheels() {
        layers.bases.push(Sprite { opacity, ..Sprite::on(base_art, side, &body) });
        layers.figures.push(Sprite { opacity, ..Sprite::on(troop.art(), side, &body) });
    }
    if unit.spec.is_wagon {
        return;
    }
    let ragged = troop.has_ranks() && (!unit.is_formed() || unit.is_fleeing());
    for (index, figure) in (0..).zip(&unit.figures) {
        let base = match figure.lapping {
            Some(_) if pose == unit.pose => unit.spec.base(figure.pose),
            _ => unit.layout.cell(&body, unit.layout.place(index)),
        };
        let opacity = if figure.struck { opacity * (1.0 - dying) } else { opacity };
        let art = if unit.spec.types.is_empty() { art_of(unit) } else { unit.troop_of(figure.id).art() };
        let mut sprite = Sprite { opacity, figure: Some(figure.id), ..Sprite::on(art, side, &base) };
        if is_engine {
            let center = body.world(body.local(base.center).signum() * Vector::new(0.68, 0.45));
            layers.figures.push(Sprite { art: "crew", center, ..sprite });
            continue;
        }
        if ragged {
            sprite = Sprite { scale: 0.82, ..sprite.askew(figure.id.0, 18.0) };
        }
        layers.bases.push(Sprite { art: base_art, scale: sprite.scale * troop.base().0, ..sprite });
        layers.figures.push(sprite);
        layers.figures.extend((index < unit.paralyzed()).then_some(Sprite { art: "paralyzed", ..sprite }));
    }
}

impl<'a> Layers<'a> {
    /// Adds `unit` as it would look at `pose`, with its struck figures faded by `dying`.
    pub fn add(&mut self, unit: &'a Unit, pose: Pose, opacity: f32, dying: f32) {
        // A hidden unit or an illusion is drawn translucent for its owner.
        let opacity = if unit.is_hidden() || unit.presence.illusory { 0.8 * opacity } else { opacity };
        let (bases, figures) = (self.bases.len(), self.figures.len());
        (unit.style().sprites)(self, unit, pose, opacity, dying);
        if unit.is_aloft() {
            // A flier is drawn larger, and above a faint base.
            self.bases[bases..].iter_mut().for_each(|base| base.opacity *= 0.35);
            let lift = Vector::new(-0.12, -0.3) * unit.troop().base().0;
            for sprite in self.figures.drain(figures..) {
                self.aloft.push(Sprite {
                    scale: 1.15 * sprite.scale,
                    center: sprite.center + lift,
                    ..sprite
                });
            }
        }
    }

    /// All sprites, from the bottom layer to the top.
    pub fn stacked(self) -> impl Iterator<Item = Sprite<'a>> {
        self.bases.into_iter().chain(self.figures).chain(self.aloft)
    }
}

/// A dead figure, drawn where it was killed.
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
                let horse = scenario.unit(unit).troop.is_horse() && scenario.scale.style().horse_falls;
                figures.iter().map(|&(_, pose)| Self { unit, pose, horse }).collect()
            }
            BattleEvent::Thrown { unit, dead_horse: Some(pose), .. } => {
                vec![Self { unit, pose, horse: true }]
            }
            _ => Vec::new(),
        }
    }
}

/// Sprites for stakes, visible baggage, and the scenery beside objectives.
fn props(view: &View) -> Vec<Sprite<'_>> {
    let (mut sprites, red) = (Vec::new(), Some(Side::Red));
    for region in view.ground().of_kind(TerrainKind::Stakes) {
        for pair in region.spine().map_or(&region.outline()[..2], |(spine, _)| spine).windows(2) {
            let (along, length) = (pair[1] - pair[0]).normalize_and_length();
            let (count, forward) = (length.round().max(1.0), -along.perp());
            for step in 0..count as u32 {
                let center = pair[0] + along * length * (f64::from(step) + 0.5) / count - forward * 0.25;
                sprites.push(Sprite { forward, ..Sprite::upright("stakes", red, center) });
            }
        }
    }
    for side in Side::BOTH {
        let Some(baggage) = view.progress.modules.baggage[side] else { continue };
        let (line, opacity) = (baggage.line(), if baggage.looted { 0.5 } else { 1.0 });
        for along in [-4.5, -1.5, 1.5, 4.5] {
            let at = (line.center + line.forward * along).clamp(Vector::splat(1.1), view.ground().size - 1.1);
            sprites.push(Sprite { opacity, ..Sprite::upright("baggage", Some(side), at) });
        }
    }
    for &(art, at) in &view.scenario.props {
        let places: &[f64] = if art == "baggage" { &[-1.7, 1.7] } else { &[0.0] };
        sprites.extend(places.iter().map(|&across| Sprite::upright(art, red, at + Vector::X * across)));
    }
    sprites
}

/// Cloudkill clouds, which are drawn over the figures.
pub fn cloud_sprites(view: &View) -> impl Iterator<Item = Sprite<'_>> {
    let clouds = view.progress.modules.magic.running.iter().filter_map(|running| running.cloud);
    clouds.map(|pose| Sprite::on("cloudkill", Some(Side::Red), &cloud::body(pose)))
}

/// The sprites drawn under the armies: objective flags, dead figures and riderless horses.
pub fn ground_sprites<'a>(view: &'a View, fallen: &[Fallen]) -> Vec<Sprite<'a>> {
    let dead = (0..).zip(fallen).map(|(seed, fallen)| {
        let spec = &view[fallen.unit].spec;
        let art = match fallen.horse {
            _ if spec.troop.base().0 > 1.0 && !spec.troop.fights_as_a_man() => "fallen-beast",
            true => "fallen-horse",
            false => "fallen-foot",
        };
        let (opacity, scale) = spec.scale().style().fallen;
        let sprite = Sprite::on(art, Some(spec.side), &spec.base(fallen.pose));
        Sprite { opacity, scale, ..sprite.askew(seed, 170.0) }
    });
    let flags = view.scenario.objectives.iter().zip(&view.progress.held);
    let flags = flags.map(|(&(_, at), &held)| Sprite::upright("objective", held, at));
    let horses = view.units.iter().filter_map(single::loose_horse);
    dead.chain(props(view)).chain(flags).chain(horses).collect()
}

/// Where a commander is shown on the unit that he has joined.
pub fn commander_seat(host: &Rect) -> Rect {
    Rect { center: host.world(Vector::new(0.0, -host.half.y)), ..*host }
}

/// The sprite for a commander who has joined a unit.
pub fn seated<'a>(commander: &'a Unit, host: &Rect) -> Sprite<'a> {
    let sprite = Sprite::on(commander.troop().art(), Some(commander.side()), &commander_seat(host));
    Sprite { scale: 0.8, ..sprite }
}

#[cfg(test)]
mod tests {
    use super::{FANTASY_ART, MASS_ART};
    use crate::rules::Rulebook;

    #[test]
    fn every_troop_type_has_its_own_art() {
        for troop in &Rulebook::stock().troops {
            let mut art = MASS_ART.iter().chain(FANTASY_ART);
            assert!(art.any(|art| art.0 == troop.art()), "{} has no art", troop.name);
        }
    }
}
