//! Laid stones, which walls, floors and stairs are made of.

use super::prelude::*;

/// The shades of one kind of stone.
pub type Palette = [&'static str; 4];

/// A batch of stones, each with a lit edge and a shaded one.
#[derive(Default)]
pub struct Stones {
    shades: [Path; 4],
    all: Path,
    lit: Path,
    dim: Path,
}

impl Stones {
    /// Adds a squared stone that fills a part of a band, leaving a gap for mortar.
    pub fn squared(&mut self, random: &mut Random, band: &Band, along: Span, across: Span) {
        self.lay(random, &band.block(shrink(along, 0.02), shrink(across, 0.02)));
    }

    /// Adds an uneven stone with its corners cut off.
    pub fn rough(&mut self, random: &mut Random, band: &Band, along: Span, across: Span) {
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
            |(low, high): Span, t: f64| low + (high - low) * (t * 0.9 + random.between(-0.07, 0.17));
        let corners = ring.map(|(x, y)| band.at(pick(along, x), pick(across, y)));
        self.lay(random, &corners);
    }

    pub fn lay(&mut self, random: &mut Random, corners: &[Vector]) {
        let winding = winding(corners);
        for (a, b) in sides(corners) {
            let inward = (b - a).normalize_or_zero().perp() * winding;
            let bevel = if inward.dot(LIGHT) < 0.0 { &mut self.lit } else { &mut self.dim };
            bevel.polygon([a, b, b + inward * 0.035, a + inward * 0.035]);
        }
        self.shades[random.below(4)].polygon(corners.iter().copied());
        self.all.polygon(corners.iter().copied());
    }

    /// Paints the shadow and outline of stones that stand `height` above the surface.
    pub fn paint_shadow(&self, canvas: &mut Canvas, height: f64) {
        canvas.fill_shifted(&self.all, &[height, height * 0.5], "#14161a40");
        canvas.stroke(&self.all, 0.05, "#33322f");
    }

    pub fn paint(&self, canvas: &mut Canvas, palette: Palette) {
        self.shades.iter().zip(palette).for_each(|(path, color)| canvas.fill(path, color));
        canvas.fill(&self.lit, "#fffbe858");
        canvas.fill(&self.dim, "#1c1c2038");
    }
}

/// Covers a piece in squared stones of about `size`, with the color `mortar` between them.
pub fn pave(canvas: &mut Canvas, piece: &TerrainPiece, size: (f64, f64), palette: Palette, mortar: &str) {
    let (band, mut random, mut stones) = (Band::covering(piece), piece.random(), Stones::default());
    for (along, across) in band.rows_of_blocks(&mut random, size, piece.max_details) {
        stones.squared(&mut random, &band, along, across);
    }
    canvas.fill(&piece.shape(), mortar);
    clipped_to(canvas, piece, |canvas| stones.paint(canvas, palette));
    weathering(canvas, piece);
}

/// Clips what `draw` paints to the piece. A strip needs no clip, because its band has the same shape.
pub fn clipped_to(canvas: &mut Canvas, piece: &TerrainPiece, draw: impl FnOnce(&mut Canvas)) {
    if piece.spine().is_some() { draw(canvas) } else { canvas.clipped(&piece.shape(), draw) }
}

/// Moss, pitting and cracks.
pub fn weathering(canvas: &mut Canvas, piece: &TerrainPiece) {
    let mut random = piece.random();
    let [mut moss, mut pits, mut cracks]: [Path; 3] = Default::default();
    for place in piece.scatter(&mut random, 0.22, 0.1) {
        if noise(place, 1.3) > 0.3 {
            let radius = random.between(0.05, 0.15);
            moss.blob(&random.uneven_polygon(place, radius, 6));
        } else if random.below(30) == 0 {
            cracks.line([place + random.offset(0.12), place, place + random.offset(0.12)]);
        } else if random.below(2) == 0 {
            pits.polygon(random.uneven_polygon(place, 0.03, 3));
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
