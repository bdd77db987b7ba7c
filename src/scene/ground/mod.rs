//! Paints the table top, grass and terrain, as one SVG document measured in inches.
//!
//! The picture is rasterized while the player waits, so it uses no filters or masks: soft shading is a
//! stack of faint contours, and small details are batched into a few paths.

mod band;
mod buildings;
mod camp;
mod canvas;
mod castle;
mod earthworks;
mod grass;
mod hedges;
mod hills;
mod marsh;
mod masonry;
mod piece;
mod random;
mod roads;
mod rocks;
mod scalar_field;
mod shadows;
mod towers;
mod walls;
mod water;
mod woods;

/// Imports shared by all the painters.
mod prelude {
    pub(super) use super::LIGHT;
    pub use super::band::{Band, Span, divide};
    pub use super::canvas::{Canvas, Path, blend};
    pub use super::grass::tufts;
    pub use super::piece::{TerrainPiece, sides, winding};
    pub use super::random::{Random, noise};
    pub use super::rocks::{lumps, stones};
    pub use super::scalar_field::ScalarField;
    pub use crate::geometry::Vector;
}

use crate::rules::TerrainKind;
use crate::scenario::Feature;
use crate::scenario::map::MapFile;
use prelude::*;

/// The unit vector toward the light, which comes from the top left.
const LIGHT: Vector = Vector::new(-0.6, -0.8);

/// Paints a table `width` by `depth` inches, on its `map` if it has one. The same arguments always give the same picture.
pub fn paint(width: f64, depth: f64, features: &[Feature], map: Option<&MapFile>) -> String {
    use TerrainKind::*;

    let side = |inches: f64| if inches.is_finite() && inches > 0.0 { inches } else { 1.0 };
    let table = Vector::new(side(width), side(depth));
    let painted = features.iter().filter(|f| !map.is_some_and(|map| map.only_outlines(f.kind)));
    let mut pieces: Vec<TerrainPiece> =
        painted.filter_map(|f| TerrainPiece::new(f, table, features.len())).collect();
    // Largest first, so that a small hill is painted on top of a large one.
    pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let of = |kinds: &[TerrainKind]| pieces.iter().filter(|p| kinds.contains(&p.kind)).collect::<Vec<_>>();

    let mut canvas = Canvas::new(table);
    grass::turf(&mut canvas, table);
    map.into_iter().for_each(|map| canvas.map(map, table));
    of(&[Hill]).iter().for_each(|piece| hills::hill(&mut canvas, piece));
    if map.is_none() {
        grass::details(&mut canvas, table);
    }
    of(&[Rough]).iter().for_each(|piece| rocks::rough(&mut canvas, piece));
    of(&[Brush]).iter().for_each(|piece| woods::brush(&mut canvas, piece));
    of(&[Marsh]).iter().for_each(|piece| marsh::marsh(&mut canvas, piece));
    woods::floors(&mut canvas, &of(&[Woods]));
    roads::roads(&mut canvas, &of(&[Road]));
    earthworks::ditches(&mut canvas, &of(&[Ditch]));
    earthworks::ramparts(&mut canvas, &of(&[Rampart]));
    let waters = of(&[Stream, River, Pond, Moat]);
    water::waters(&mut canvas, &waters);
    of(&[Ford]).iter().for_each(|piece| water::ford(&mut canvas, piece, &waters));
    of(&[Bridge]).iter().for_each(|piece| roads::bridge(&mut canvas, piece));
    // Structures are painted from the lowest to the highest, so that tall ones shade low ones.
    of(&[Floor]).iter().for_each(|piece| buildings::floor(&mut canvas, piece));
    of(&[Campfire]).iter().for_each(|piece| camp::fire(&mut canvas, piece));
    of(&[Door]).iter().for_each(|piece| walls::threshold(&mut canvas, piece));
    walls::low(&mut canvas, &of(&[LowWall]));
    hedges::hedges(&mut canvas, &of(&[Hedge]));
    of(&[Tent]).iter().for_each(|piece| camp::tent(&mut canvas, piece));
    let (platforms, stairs) = (of(&[Platform]), of(&[Stair]));
    towers::shadows(&mut canvas, &platforms, &stairs);
    walls::high(&mut canvas, &of(&[HighWall]));
    of(&[Window]).iter().for_each(|piece| buildings::window(&mut canvas, piece));
    buildings::roofs(&mut canvas, &of(&[Building]));
    of(&[Door]).iter().for_each(|piece| walls::door_posts(&mut canvas, piece));
    towers::platforms(&mut canvas, &platforms, &stairs);
    castle::rubble(&mut canvas, &of(&[Rubble]));
    castle::castle(&mut canvas, [Wall, Palisade, Tower, Gate].map(|kind| of(&[kind])), &stairs);
    stairs.iter().for_each(|piece| towers::stair(&mut canvas, piece));
    let clearings: Vec<_> =
        pieces.iter().filter(|p| !matches!(p.kind, Hill | Woods | Brush | Marsh | Rough)).collect();
    woods::trees(&mut canvas, &of(&[Woods]), &clearings);
    canvas.finish()
}
