//! Clipped hedges. Each coat goes on all of them in turn, so that they grow together where they meet.

use super::LIGHT;
use super::canvas::{Canvas, Path};
use super::chance::clouds;
use super::plot::Plot;
use super::shadows::{cast, level};
use super::track::Track;

/// From deep shade to full light.
const LEAVES: [&str; 5] = ["#1b331a", "#2b5026", "#3c6c2e", "#58903c", "#88b456"];

pub fn hedges(canvas: &mut Canvas, plots: &[&Plot]) {
    plots.iter().for_each(|plot| canvas.fill(&plot.fringe(0.13), "#44502860"));
    cast(canvas, &level(plots, 0.5));
    plots.iter().for_each(|plot| canvas.fill(&plot.shape(), LEAVES[0]));
    let coats: Vec<_> = plots.iter().map(|plot| foliage(plot)).collect();
    for (tone, color) in LEAVES.into_iter().enumerate() {
        coats.iter().for_each(|coat| canvas.fill(&coat[tone], color));
    }
}

fn foliage(plot: &Plot) -> [Path; 5] {
    let (track, mut chance) = (Track::through(plot), plot.chance());
    let mut coats: [Path; 5] = Default::default();
    for (point, inward) in plot.rim(0.15) {
        let radius = chance.between(0.1, 0.17);
        coats[0].blob(&chance.lump(point + inward * 0.06, radius, 6));
    }
    for ((start, end), (left, right)) in track.courses(&mut chance, (0.2, 0.18), plot.allowance) {
        let radius = (right - left).max(0.15) * chance.between(0.75, 1.0);
        let sprig = track.at((start + end) / 2.0, (left + right) / 2.0) + chance.nudge(radius * 0.35);
        if !plot.touches(sprig, 0.0) {
            continue;
        }
        coats[1].blob(&chance.lump(sprig, radius, 6));
        // The flank away from the lamp stays dark.
        if plot.touches(sprig - LIGHT * 0.13, 0.0) {
            coats[2].blob(&chance.lump(sprig + LIGHT * (radius * 0.15), radius * 0.85, 6));
        }
        let sun = clouds(sprig, 0.7) + if plot.touches(sprig + LIGHT * 0.25, 0.0) { 0.0 } else { 0.35 };
        if sun > -0.25 && plot.touches(sprig - LIGHT * 0.2, 0.0) {
            coats[3].blob(&chance.lump(sprig + LIGHT * (radius * 0.25), radius * (0.5 + sun * 0.3), 5));
            for _ in 0..(1.0 + sun * 3.0) as usize {
                let leaf = sprig + LIGHT * (radius * 0.3) + chance.nudge(radius * 0.5);
                coats[4].polygon(chance.lump(leaf, radius * 0.2, 4));
            }
        }
    }
    coats
}
