//! Paints the table top, grass and terrain, as one SVG document measured in inches.
//!
//! The picture is rasterized while the player waits, so it uses no filters or masks: soft shading is a
//! stack of faint contours, and small details are batched into a few paths.

mod camp;
mod canvas;
mod chance;
mod earthworks;
mod field;
mod grass;
mod hedges;
mod hills;
mod marsh;
mod masonry;
mod plot;
mod roads;
mod rocks;
mod shadows;
mod towers;
mod track;
mod walls;
mod water;
mod woods;

use crate::geometry::Vector;
use crate::rules::TerrainKind;
use crate::scenario::Feature;
use canvas::Canvas;
use plot::Plot;

/// The unit vector toward the lamp, which hangs over the top left corner.
const LIGHT: Vector = Vector::new(-0.6, -0.8);

/// Paints a table `width` by `depth` inches. The same arguments always give the same picture.
pub fn paint(width: f64, depth: f64, features: &[Feature]) -> String {
    use TerrainKind::*;

    let side = |inches: f64| if inches.is_finite() && inches > 0.0 { inches } else { 1.0 };
    let table = Vector::new(side(width), side(depth));
    let mut plots: Vec<Plot> = features.iter().filter_map(|f| Plot::new(f, table, features.len())).collect();
    // Largest first, so that a knoll stands on its hill.
    plots.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let of = |kinds: &[TerrainKind]| plots.iter().filter(|p| kinds.contains(&p.kind)).collect::<Vec<_>>();

    let mut canvas = Canvas::new(table);
    grass::turf(&mut canvas, table);
    of(&[Hill]).iter().for_each(|plot| hills::hill(&mut canvas, plot));
    grass::flock(&mut canvas, table);
    of(&[Rough]).iter().for_each(|plot| rocks::rough(&mut canvas, plot));
    of(&[Brush]).iter().for_each(|plot| woods::brush(&mut canvas, plot));
    of(&[Marsh]).iter().for_each(|plot| marsh::marsh(&mut canvas, plot));
    woods::floors(&mut canvas, &of(&[Woods]));
    roads::roads(&mut canvas, &of(&[Road]));
    earthworks::ditches(&mut canvas, &of(&[Ditch]));
    earthworks::ramparts(&mut canvas, &of(&[Rampart]));
    let waters = of(&[Stream, River, Pond]);
    water::waters(&mut canvas, &waters);
    of(&[Ford]).iter().for_each(|plot| water::ford(&mut canvas, plot, &waters));
    of(&[Bridge]).iter().for_each(|plot| roads::bridge(&mut canvas, plot));
    // What is built goes on from the lowest to the highest, so that shadows fall the right way.
    of(&[Campfire]).iter().for_each(|plot| camp::fire(&mut canvas, plot));
    of(&[Door]).iter().for_each(|plot| walls::threshold(&mut canvas, plot));
    walls::low(&mut canvas, &of(&[LowWall]));
    hedges::hedges(&mut canvas, &of(&[Hedge]));
    of(&[Tent]).iter().for_each(|plot| camp::tent(&mut canvas, plot));
    let (platforms, stairs) = (of(&[Platform]), of(&[Stair]));
    towers::shadows(&mut canvas, &platforms, &stairs);
    walls::high(&mut canvas, &of(&[HighWall]));
    of(&[Door]).iter().for_each(|plot| walls::jambs(&mut canvas, plot));
    towers::platforms(&mut canvas, &platforms, &stairs);
    stairs.iter().for_each(|plot| towers::stair(&mut canvas, plot));
    let clearings: Vec<_> =
        plots.iter().filter(|p| !matches!(p.kind, Hill | Woods | Brush | Marsh | Rough)).collect();
    woods::trees(&mut canvas, &of(&[Woods]), &clearings);
    canvas.finish()
}
