//! Ditches and ramparts. Each coat goes on all of them in turn, so that they join where they meet.

use super::LIGHT;
use super::canvas::{Canvas, Path, blend};
use super::chance::clouds;
use super::grass::tufts;
use super::plot::Plot;
use super::rocks::stones;

/// A cut is dark on the side toward the lamp and bright on the far wall.
pub fn ditches(canvas: &mut Canvas, plots: &[&Plot]) {
    plots.iter().for_each(|plot| canvas.fill(&plot.fringe(0.17), "#a39562c8"));
    plots.iter().for_each(|plot| canvas.fill(&plot.shape(), "#735a3a"));
    slopes(canvas, plots, ["#241a1030", "#c8aa7434"]);
    plots.iter().for_each(|plot| hachures(canvas, plot, "#241a1058"));
    for coat in [0.0, 0.5, 1.0] {
        for plot in plots {
            plot.band(canvas, slope(plot) * (0.8 + 0.45 * coat), &blend(0x57452e, 0x403826, coat));
        }
    }
    plots.iter().for_each(|plot| weather(canvas, plot));
}

/// A bank is the reverse of a ditch, with a shadow and a trodden walk along the top.
pub fn ramparts(canvas: &mut Canvas, plots: &[&Plot]) {
    for plot in plots {
        for drop in [0.15, 0.32] {
            canvas.fill_shifted(&plot.shape(), LIGHT * -drop, "#1c24102c");
        }
        canvas.fill(&plot.fringe(0.12), "#60602fb0");
    }
    plots.iter().for_each(|plot| canvas.fill(&plot.shape(), "#8e7a4a"));
    slopes(canvas, plots, ["#d8c08434", "#3428142c"]);
    plots.iter().for_each(|plot| hachures(canvas, plot, "#3c2c1660"));
    plots.iter().for_each(|plot| plot.band(canvas, slope(plot) * 0.95, "#c9bb84"));
    plots.iter().for_each(|plot| plot.band(canvas, slope(plot) * 1.1, "#a5a462"));
    plots.iter().for_each(|plot| weather(canvas, plot));
}

/// Clods, stones and creeping grass.
fn weather(canvas: &mut Canvas, plot: &Plot) {
    let mut chance = plot.chance();
    for color in ["#64803c50", "#2c201028"] {
        let mut clods = Path::default();
        for point in plot.scatter(&mut chance, 0.45, 0.1) {
            let radius = chance.between(0.08, 0.24);
            clods.polygon(chance.lump(point, radius, 6));
        }
        canvas.wash(&clods, color);
    }
    let places = plot.scatter(&mut chance, 0.9, 0.12);
    stones(canvas, &mut chance, &places, 0.09);
    let roots: Vec<_> =
        plot.rim(0.5).into_iter().map(|(p, _)| p).filter(|&p| clouds(p, 0.8) > 0.05).collect();
    tufts(canvas, &mut chance, &roots, 0.26, ["#4e6c30", "#a4b866"]);
}

/// The width of one sloping side.
fn slope(plot: &Plot) -> f64 {
    (plot.half_width() * 0.65).min(1.0)
}

/// Colors the side toward the lamp, then the side away from it.
fn slopes(canvas: &mut Canvas, plots: &[&Plot], colors: [&str; 2]) {
    for (color, toward) in colors.into_iter().zip([LIGHT, -LIGHT]) {
        for plot in plots {
            let (rim, run) = (plot.banks(0.2), slope(plot));
            // The more squarely a face is turned, the more coats it gets.
            for facing in [0.05, 0.3, 0.55, 0.8] {
                let mut faces = Path::default();
                for (&(a, into_a), &(b, into_b)) in rim.iter().zip(rim.iter().cycle().skip(1)) {
                    let lit = into_a.dot(toward) < -facing && into_a.dot(into_b) > 0.5;
                    if lit && plot.touches(a + into_a * run, 0.0) {
                        faces.polygon([a, b, b + into_b * run, a + into_a * run]);
                    }
                }
                canvas.wash(&faces, color);
            }
        }
    }
}

/// Spade marks running down the slopes.
fn hachures(canvas: &mut Canvas, plot: &Plot, color: &str) {
    let mut chance = plot.chance();
    let mut marks = Path::default();
    for (point, inward) in plot.banks(0.27) {
        let (head, side) = (point + inward * slope(plot), inward.perp() * chance.between(0.03, 0.065));
        marks.polygon([head - side, point + inward * (slope(plot) * chance.between(0.0, 0.4)), head + side]);
    }
    canvas.fill(&marks, color);
}
