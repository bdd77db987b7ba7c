//! Terrain on the map, and the key that says what each kind does.

use super::Area;
use super::labels::Labels;
use crate::battle::scale::man_to_man::doors;
use crate::scenario::Feature;
use crate::sheets::drawing::Pattern;
use crate::sheets::pages::COLUMN;
use crate::sheets::prelude::*;

/// How a kind of terrain is painted, and its layer from the ground up.
fn look(kind: TerrainKind) -> (Ink, u8) {
    use TerrainKind::*;
    let (edge, firm) = (Ink::line(0.5, 0.3), Ink::line(0.8, 0.0));
    match kind {
        Hill => (Ink::line(0.9, 0.45).filled(0.93), 0),
        Rough | Rubble => (edge.dashed().with(Pattern::Dots), if kind == Rough { 3 } else { 8 }),
        Brush => (edge.dashed().with(Pattern::Bushes), 3),
        Marsh => (edge.dashed().with(Pattern::Reeds), 3),
        Woods => (edge.filled(0.88).with(Pattern::Trees), 1),
        Road => (edge.dashed().filled(1.0), 2),
        Ditch => (edge.filled(1.0).with(Pattern::Hatching), 4),
        Rampart => (firm.filled(0.8).with(Pattern::Hatching), 4),
        Stream | River | Pond | Moat => (edge.filled(0.8).with(Pattern::Waves), 5),
        Ford => (edge.filled(0.96).with(Pattern::Waves), 6),
        Bridge => (Ink::line(1.3, 0.0).filled(1.0), 6),
        Stakes | Barricade => (edge.filled(1.0).with(Pattern::Crosses), 9),
        Platform | Wall => (firm.filled(0.82), 7),
        Palisade => (firm.filled(0.9).with(Pattern::Dots), 7),
        Tower => (Ink::line(1.5, 0.0).filled(0.7), 8),
        LowWall => (firm.filled(0.7), 8),
        Hedge => (edge.filled(0.65).with(Pattern::Dots), 8),
        HighWall => (firm.filled(0.35), 8),
        Building => (Ink::line(1.5, 0.0).filled(0.75), 8),
        Floor => (edge.filled(0.96), 7),
        Window => (edge.filled(1.0), 9),
        Tent => (firm.filled(0.95), 8),
        Campfire => (firm.filled(0.6).with(Pattern::Crosses), 8),
        Door | Gate => (firm.filled(1.0).with(Pattern::Crosses), 9),
        Stair => (firm.filled(1.0).with(Pattern::Hatching), 9),
    }
}

fn effect(kind: TerrainKind, view: &View) -> String {
    use TerrainKind::*;
    let is_skirmish = view.scenario.is_skirmish();
    let words = match kind {
        Hill if is_skirmish => "Half speed uphill, and a charge only downhill. Blocks sight.",
        Hill => "Half speed uphill, and a charge only downhill. Blocks sight. All ranks shoot down from it.",
        Woods if is_skirmish => "Half speed, and no charge. Sight 1″. Soft and overhead cover.",
        Woods => "Loose troops only. Half speed, and no charge. Sight 1″. Soft and overhead cover.",
        Brush => "No charge. Soft cover.",
        Marsh => "Half speed, and no charge. Closed to engines.",
        Rough | Rubble => "No charge.",
        Rampart | Platform if is_skirmish => {
            "Reached only by a stair. A man on it is above, with hard cover from below."
        }
        Rampart => "Half speed, and no charge. Halves missile kills on those on it.",
        Ditch | Platform | Stair => "Half speed, and no charge.",
        Stream => &format!("Costs {} to cross. No charge.", view.tables().stream),
        River => "A whole move to cross, with a halt on each bank.",
        Pond | Barricade => "Impassable.",
        Ford | Bridge if is_skirmish => "Open ground.",
        Ford | Bridge => "Open ground, but half speed for a unit that is wider than it.",
        Road if is_skirmish => "Open ground.",
        Road => "Columns follow its bends free. Columns of horse, and engines, go further on it.",
        Stakes => "Cost horse 6″. Each charging horse is impaled on 4 to 6.",
        LowWall | Hedge if !is_skirmish => {
            "Half a move to cross, and no charge. Closed to engines and wagons. Halves missile kills within 1″ behind it."
        }
        Building => {
            "Loose foot only, at half speed. It cannot be charged. Blocks sight. Soft and overhead cover."
        }
        Floor => "Inside a building. Overhead cover.",
        Window => "Half a move to climb through. Hard cover. Men shoot and fight through it.",
        LowWall => "Half a move to cross, and no charge. Hard cover. Men fight across it.",
        Hedge => "Half a move to cross, and no charge. Soft cover. Men fight across it.",
        HighWall | Tent => "Impassable. Blocks sight and melee.",
        Door => "Opens for half a move. Blocks sight and melee while it is shut.",
        Campfire => "Impassable. Lights 6″ at night.",
        Moat => "Crossed only by a bridge or a causeway.",
        Wall | Palisade => "Its walkway is level 1, reached by a stair or a ladder. Soft cover.",
        Tower => "Its top is level 2, half a move from a walkway that meets it.",
        Gate => "A free man at its inner face opens it for half a move.",
    };
    words.to_owned()
}

fn is_only_outlined(kind: TerrainKind, view: &View) -> bool {
    view.scenario.map().is_some_and(|map| map.only_outlines(kind))
}

fn in_area(view: &View, area: Area) -> impl Iterator<Item = (u32, &Feature)> {
    (0..).zip(&view.ground().features).filter(move |(_, feature)| area.meets(feature.region.bounds()))
}

pub(super) fn draw(table: &mut Drawing, view: &View, area: Area) {
    let mut features: Vec<_> = in_area(view, area).map(|(_, feature)| feature).collect();
    // Within a layer the largest come first, so that a small hill lies on a large one.
    let extent =
        |feature: &Feature| (feature.region.bounds().1 - feature.region.bounds().0).element_product();
    features.sort_by(|a, b| look(a.kind).1.cmp(&look(b.kind).1).then(extent(b).total_cmp(&extent(a))));
    for feature in features {
        let ink =
            if is_only_outlined(feature.kind, view) { Ink::line(1.0, 0.0) } else { look(feature.kind).0 };
        table.polygon(feature.region.outline().iter().map(|&at| area.point(at)), ink);
    }
}

/// Where a label of this `half` size, in inches, may be centered: on the feature if that will not hide it, or else
/// beside it.
fn places(feature: &Feature, half: Vector, view: &View) -> Vec<Vector> {
    let (region, (low, high)) = (&feature.region, feature.region.bounds());
    let mut on_it = match region.spine().filter(|(spine, _)| spine.len() > 1) {
        Some((spine, _)) => {
            let along = |share: f64| {
                let at = share * (spine.len() - 1) as f64;
                spine[at as usize].lerp(spine[at as usize + 1], at.fract())
            };
            [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9].map(along).to_vec()
        }
        None => {
            let edge = region.outline().iter().step_by(region.outline().len().div_ceil(8).max(1));
            [region.middle()].into_iter().chain(edge.map(|corner| corner.midpoint(region.middle()))).collect()
        }
    };
    let is_covered = |at: Vector| view.ground().has(at, |other| look(other).1 > look(feature.kind).1);
    let is_small = (high - low).max_element() < 2.0 * half.x;
    on_it.retain(|&at| !is_small && region.contains(at) && !is_covered(at));
    let ways = [Vector::NEG_Y, Vector::Y, Vector::X, Vector::NEG_X];
    let beside = ways.map(|way| low.midpoint(high) + way * ((high - low) / 2.0 + half));
    // A label beside a long feature, such as a river, could be far from any part of it.
    let beside = beside.into_iter().filter(|&at| region.distance_to(at) <= half.x * 1.2);
    let is_thin = region.spine().is_some_and(|(_, width)| width < half.y) && feature.kind.is_for_skirmishes();
    if is_thin { beside.chain(on_it).collect() } else { on_it.into_iter().chain(beside).collect() }
}

pub(super) fn name(labels: &mut Labels, view: &View, area: Area) {
    let castle = view.scenario.siege.as_ref().map_or(&[][..], |siege| &siege.castle);
    for (at, feature) in in_area(view, area) {
        let kind = feature.kind;
        let name = match castle.iter().find(|structure| structure.feature == at) {
            Some(structure) => structure.name.clone(),
            None if view.progress.open_doors.contains(&at) => format!("open {}", kind.name()),
            None if let Some(hits) = doors::defense_left(view, at) => {
                format!("barred {} ({})", kind.name(), count(hits, "hit", "hits"))
            }
            // There are too many of these to name, and the key shows them.
            None if matches!(kind, TerrainKind::HighWall | TerrainKind::Window | TerrainKind::Floor)
                && !is_only_outlined(kind, view) =>
            {
                continue;
            }
            None => kind.name().to_owned(),
        };
        let places = places(feature, Labels::room_for_terrain(&name) / area.scale, view);
        labels.terrain(places.into_iter().map(|at| area.point(at)).collect(), &name);
    }
}

pub(super) fn key(pages: &mut Pages, view: &View) {
    let table = Area { corner: Vector::ZERO, size: view.ground().size, scale: 1.0 };
    let is_present = |kind: &TerrainKind| in_area(view, table).any(|(_, feature)| feature.kind == *kind);
    for kind in TerrainKind::ALL.into_iter().filter(is_present) {
        let (mut entry, has_swatch) = (Drawing::default(), !is_only_outlined(kind, view));
        if has_swatch {
            entry.rect(point(0.5, 1.5), point(26.0, 16.0), look(kind).0);
        }
        let left = if has_swatch { 32.0 } else { 0.0 };
        let below = entry.paragraph(point(left, 0.0), COLUMN - left, &capital(kind.name()), Style::HEAD);
        entry.height =
            entry.paragraph(point(left, below), COLUMN - left, &effect(kind, view), Style::NOTE) + 3.0;
        pages.add_to_a_column(entry);
    }
}
