//! Stone walls and their doorways.

use super::canvas::Canvas;
use super::chance::clouds;
use super::grass::tufts;
use super::masonry::{Quarry, Stones, pave, trimmed, weather};
use super::plot::Plot;
use super::shadows::{Edge, cast, level, swept};
use super::track::Track;

const FIELD_STONE: Quarry = ["#9c927a", "#8a836f", "#aaa088", "#7f7966"];
const COPING: Quarry = ["#c4bba2", "#b3ab94", "#d0c8b0", "#a9a490"];
const SILL: Quarry = ["#bdb298", "#b5aa90", "#c4baa0", "#b9b09a"];
pub const ASHLAR: Quarry = ["#a3a6a6", "#94989a", "#b0b2b0", "#9c9d99"];
pub const QUOIN: Quarry = ["#d0d0c8", "#c4c5bf", "#d9d8ce", "#c9c8be"];

/// Dry-stone walls: rubble, under a row of coping stones set on edge.
pub fn low(canvas: &mut Canvas, plots: &[&Plot]) {
    plots.iter().for_each(|plot| footing(canvas, plot));
    cast(canvas, &level(plots, 0.3));
    plots.iter().for_each(|plot| canvas.stroke(&plot.shape(), 0.04, "#3e392c"));
    for plot in plots {
        let (mut track, mut chance) = (Track::through(plot), plot.chance());
        let [mut rubble, mut coping]: [Stones; 2] = Default::default();
        let course = (track.width / 2.0).clamp(0.1, 0.28);
        for (along, across) in track.courses(&mut chance, (0.36, course), plot.allowance) {
            rubble.rough(&mut chance, &track, along, across);
        }
        if plot.spine().is_some() {
            track.width = (track.width * 0.42).min(0.4);
            for (along, (left, right)) in track.courses(&mut chance, (0.19, 0.4), plot.allowance) {
                let slip = track.width * chance.between(-0.14, 0.14);
                coping.rough(&mut chance, &track, along, (left + slip, right + slip));
            }
        }
        canvas.fill(&plot.shape(), "#4a4435");
        trimmed(canvas, plot, |canvas| rubble.paint(canvas, FIELD_STONE));
        coping.raise(canvas, 0.06);
        coping.paint(canvas, COPING);
        weather(canvas, plot);
    }
}

pub fn high(canvas: &mut Canvas, plots: &[&Plot]) {
    plots.iter().for_each(|plot| footing(canvas, plot));
    let edges = level(plots, 1.15);
    cast(canvas, &edges);
    faces(canvas, &edges);
    plots.iter().for_each(|plot| canvas.stroke(&plot.shape(), 0.1, "#26272b"));
    for plot in plots {
        let course = (Track::through(plot).width / 2.0).clamp(0.25, 0.5);
        pave(canvas, plot, (0.8, course), ASHLAR, "#47494c");
    }
}

/// A glimpse of the shaded side of something tall.
pub fn faces(canvas: &mut Canvas, edges: &[Edge]) {
    canvas.fill(&swept(edges, 0.13), "#34373c");
}

/// Bare earth and weeds, where no scythe reaches.
pub fn footing(canvas: &mut Canvas, plot: &Plot) {
    canvas.fill(&plot.fringe(0.13), "#5e5a3460");
    let feet = plot.banks(0.4).into_iter().map(|(p, inward)| p - inward * 0.08);
    let roots: Vec<_> = feet.filter(|&p| clouds(p, 0.8) > 0.1).collect();
    tufts(canvas, &mut plot.chance(), &roots, 0.22, ["#4e6c30", "#a4b866"]);
}

/// The sill of a doorway. The door itself moves, so it is no part of the ground.
pub fn threshold(canvas: &mut Canvas, plot: &Plot) {
    for breadth in [0.2, 0.42] {
        canvas.fill(&plot.fringe(breadth), "#a08c5c58");
    }
    canvas.stroke(&plot.shape(), 0.04, "#5c5442");
    pave(canvas, plot, (1.0, 1.5), SILL, "#6c6450");
}

/// The posts at the ends of a doorway. They stand mostly on the wall, to leave the way clear.
pub fn jambs(canvas: &mut Canvas, plot: &Plot) {
    let (track, mut chance, mut posts) = (Track::through(plot), plot.chance(), Stones::default());
    let length = track.length();
    for (end, within) in [(0.0, length * 0.1), (length, length * 0.9)] {
        let place = track.at(end, 0.0);
        let out = (place - track.at(within, 0.0)).normalize_or_zero();
        let side = out.perp() * (track.width / 2.0 + 0.12);
        let (near, far) = (place - out * 0.08, place + out * 0.32);
        posts.lay(&mut chance, &[near - side, far - side, far + side, near + side]);
    }
    posts.raise(canvas, 0.14);
    posts.paint(canvas, QUOIN);
}
