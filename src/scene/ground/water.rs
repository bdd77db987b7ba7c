//! Rivers, streams, ponds and fords.

use super::canvas::{Canvas, Path, blend};
use super::chance::{Chance, clouds};
use super::grass::tufts;
use super::plot::Plot;
use super::rocks::stones;
use crate::rules::TerrainKind;

/// Each coat goes on all the waters in turn, so that they merge where they meet.
pub fn waters(canvas: &mut Canvas, plots: &[&Plot]) {
    plots.iter().for_each(|plot| bank(canvas, plot));
    plots.iter().for_each(|plot| canvas.stroke(&plot.shape(), 0.14, "#5d5c3c"));
    plots.iter().for_each(|plot| canvas.fill(&plot.shape(), "#86b3ac"));
    // Color follows the distance from the bank, so a stream looks shallow and a river deep.
    for coat in 0..7 {
        let t = f64::from(coat) / 6.0;
        for plot in plots {
            plot.band(canvas, 0.1 + 0.6 * t + 0.7 * t * t, &blend(0x6fa5a9, 0x41788f, t));
        }
    }
    for plot in plots {
        let mut chance = plot.chance();
        ripples(canvas, &mut chance, plot, "#2a5f8040");
        ripples(canvas, &mut chance, plot, "#d8f0f078");
        shore(canvas, &mut chance, plot, plots);
        if plot.kind == TerrainKind::Pond {
            lilies(canvas, &mut chance, plot);
        }
    }
}

/// Uneven mud and sand. It lies outside the boundary, which is the water's edge.
fn bank(canvas: &mut Canvas, plot: &Plot) {
    let breadth = (plot.half_width() * 0.3).clamp(0.2, 0.42);
    canvas.wash(&plot.fringe(breadth * 1.5), "#4e683040");
    canvas.fill(&plot.fringe(breadth * 0.85), "#b0a270");
}

fn ripples(canvas: &mut Canvas, chance: &mut Chance, plot: &Plot, color: &str) {
    let size = (plot.half_width() * 0.5).min(0.6);
    let mut path = Path::default();
    for point in plot.scatter(chance, 0.5 + size, size * 0.8) {
        let half = plot.course(point) * (size * chance.between(0.4, 1.2));
        let bow = half.perp() * chance.between(-0.35, 0.35);
        path.curve(point - half, point + bow, point + half);
    }
    canvas.stroke(&path, 0.05, color);
}

/// Pebbles and rushes along the edge, except where it runs into other water.
fn shore(canvas: &mut Canvas, chance: &mut Chance, plot: &Plot, waters: &[&Plot]) {
    let (mut pebbles, mut rushes) = (Vec::new(), Vec::new());
    for (edge, inward) in plot.banks(0.3) {
        let point = edge - inward * chance.between(0.05, 0.3);
        let growth = clouds(edge, 2.0) + chance.between(-0.25, 0.25);
        if growth.abs() > 0.27 && !waters.iter().any(|water| water.touches(point, 0.0)) {
            if growth > 0.0 { &mut rushes } else { &mut pebbles }.push(point);
        }
    }
    stones(canvas, chance, &pebbles, 0.14);
    tufts(canvas, chance, &rushes, 0.38, ["#3f5e2a", "#a4bc62"]);
}

fn lilies(canvas: &mut Canvas, chance: &mut Chance, plot: &Plot) {
    let mut pads = Path::default();
    for point in plot.scatter(chance, 0.4, 0.3) {
        if plot.depth(point) < 1.2 && clouds(point, 2.0) > 0.15 {
            pads.disc(point, chance.between(0.09, 0.18));
        }
    }
    canvas.stroke(&pads, 0.06, "#2f5a40");
    canvas.fill(&pads, "#7fae58");
}

/// A bar of pale gravel, awash where it lies in one of the `waters`.
pub fn ford(canvas: &mut Canvas, plot: &Plot, waters: &[&Plot]) {
    let mut chance = plot.chance();
    canvas.wash(&plot.fringe(0.2), "#b4b48c78");
    canvas.fill(&plot.shape(), "#bfb287");
    let wet = plot.depths().map(|p, depth| {
        let near = waters.iter().filter(|water| water.touches(p, 1.0));
        let water = near.map(|water| water.depth(p)).fold(-1.0, f64::max);
        (water + 0.4 * clouds(p, 0.9)).min((depth + 0.06) * 8.0)
    });
    for level in [-0.1, 0.2, 0.55] {
        canvas.fill(&wet.above(level), "#80b4bc60");
    }
    for color in ["#e8e4c880", "#64807c60"] {
        let mut cobbles = Path::default();
        for point in plot.scatter(&mut chance, 0.45, 0.15) {
            let radius = chance.between(0.1, 0.22);
            cobbles.polygon(chance.lump(point, radius, 6));
        }
        canvas.fill(&cobbles, color);
    }
    let gravel = plot.scatter(&mut chance, 0.8, 0.12);
    stones(canvas, &mut chance, &gravel, 0.14);

    // Larger stones mark the sides of the crossing, with the current breaking on them.
    let markers: Vec<_> =
        plot.banks(0.55).into_iter().map(|(p, into)| p + into * 0.1 + chance.nudge(0.14)).collect();
    let mut foam = Path::default();
    for &stone in markers.iter().filter(|&&p| waters.iter().any(|water| water.touches(p, -0.1))) {
        foam.blob(&chance.lump(stone, 0.38, 7));
    }
    canvas.fill(&foam, "#eaf6f270");
    stones(canvas, &mut chance, &markers, 0.24);
}
