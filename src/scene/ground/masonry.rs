//! Laid stones, which walls, floors and stairs are made of.

use super::LIGHT;
use super::canvas::{Canvas, Path};
use super::chance::{Chance, clouds};
use super::plot::Plot;
use super::track::{Span, Track};
use crate::geometry::Vector;

/// The shades of one kind of stone.
pub type Quarry = [&'static str; 4];

/// A batch of stones, each with a lit edge and a shaded one.
#[derive(Default)]
pub struct Stones {
    shades: [Path; 4],
    all: Path,
    lit: Path,
    dim: Path,
}

impl Stones {
    /// A squared stone that fills a piece of a track, less the joint around it.
    pub fn dressed(&mut self, chance: &mut Chance, track: &Track, along: Span, across: Span) {
        self.lay(chance, &track.block(shrink(along, 0.02), shrink(across, 0.02)));
    }

    /// A field stone with its corners knocked off.
    pub fn rough(&mut self, chance: &mut Chance, track: &Track, along: Span, across: Span) {
        let ring = [
            (0.25, 0.0),
            (0.75, 0.0),
            (1.0, 0.25),
            (1.0, 0.75),
            (0.75, 1.0),
            (0.25, 1.0),
            (0.0, 0.75),
            (0.0, 0.25),
        ];
        let mut pick =
            |(low, high): Span, t: f64| low + (high - low) * (t * 0.9 + chance.between(-0.07, 0.17));
        let corners = ring.map(|(x, y)| track.at(pick(along, x), pick(across, y)));
        self.lay(chance, &corners);
    }

    pub fn lay(&mut self, chance: &mut Chance, corners: &[Vector]) {
        let sides = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
        let winding = sides().map(|(a, b)| a.perp().dot(b)).sum::<f64>().signum();
        for (a, b) in sides() {
            let inward = (b - a).normalize_or_zero().perp() * winding;
            let bevel = if inward.dot(LIGHT) < 0.0 { &mut self.lit } else { &mut self.dim };
            bevel.polygon([a, b, b + inward * 0.035, a + inward * 0.035]);
        }
        self.shades[chance.below(4)].polygon(corners.iter().copied());
        self.all.polygon(corners.iter().copied());
    }

    /// For stones that stand proud of what they lie on.
    pub fn raise(&self, canvas: &mut Canvas, height: f64) {
        for share in [1.0, 0.5] {
            canvas.fill_shifted(&self.all, LIGHT * (-height * share), "#14161a40");
        }
        canvas.stroke(&self.all, 0.05, "#33322f");
    }

    pub fn paint(&self, canvas: &mut Canvas, quarry: Quarry) {
        self.shades.iter().zip(quarry).for_each(|(path, color)| canvas.fill(path, color));
        canvas.fill(&self.lit, "#fffbe858");
        canvas.fill(&self.dim, "#1c1c2038");
    }
}

/// Covers a plot in dressed stones of about `size`, bedded in `mortar`.
pub fn pave(canvas: &mut Canvas, plot: &Plot, size: (f64, f64), quarry: Quarry, mortar: &str) {
    let (track, mut chance, mut stones) = (Track::through(plot), plot.chance(), Stones::default());
    for (along, across) in track.courses(&mut chance, size, plot.allowance) {
        stones.dressed(&mut chance, &track, along, across);
    }
    canvas.fill(&plot.shape(), mortar);
    trimmed(canvas, plot, |canvas| stones.paint(canvas, quarry));
    weather(canvas, plot);
}

/// Confines what is laid along a track to the plot. A strip needs no clip, since it is its track.
pub fn trimmed(canvas: &mut Canvas, plot: &Plot, draw: impl FnOnce(&mut Canvas)) {
    if plot.spine().is_some() { draw(canvas) } else { canvas.clipped(&plot.shape(), draw) }
}

/// Moss, pitting and cracks.
pub fn weather(canvas: &mut Canvas, plot: &Plot) {
    let mut chance = plot.chance();
    let [mut moss, mut pits, mut cracks]: [Path; 3] = Default::default();
    for place in plot.scatter(&mut chance, 0.22, 0.1) {
        if clouds(place, 1.3) > 0.3 {
            let radius = chance.between(0.05, 0.15);
            moss.blob(&chance.lump(place, radius, 6));
        } else if chance.below(30) == 0 {
            cracks.line([place + chance.nudge(0.12), place, place + chance.nudge(0.12)]);
        } else if chance.below(2) == 0 {
            pits.polygon(chance.lump(place, 0.03, 3));
        }
    }
    canvas.fill(&moss, "#62783448");
    canvas.fill(&pits, "#28282830");
    canvas.stroke(&cracks, 0.018, "#2828286c");
}

fn shrink((low, high): Span, by: f64) -> Span {
    let by = by.min((high - low) / 4.0);
    (low + by, high - by)
}
