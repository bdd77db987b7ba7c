//! Tents and campfires.

use std::f64::consts::TAU;

use super::masonry::clipped_to;
use super::prelude::*;
use super::shadows::cast;

/// How many shades of tent cloth lie between shadow and full light.
const SHADES: usize = 9;
/// Stripe colors, chosen not to look like Red's or Blue's.
const STRIPES: [&str; 3] = ["#c8902878", "#4c743c70", "#7c542c60"];

/// One panel of cloth, from two points on the eaves up to two on the ridge.
struct Panel {
    eaves: [Vector; 2],
    ridge: [Vector; 2],
    outward: Vector,
}

pub fn tent(canvas: &mut Canvas, piece: &TerrainPiece) {
    let ridge = ridge(piece);
    let panels = panels(piece, &ridge);
    canvas.fill(&piece.fringe(0.25), "#8c7c4c68");
    let height = (Band::covering(piece).width * 0.8).min(4.0);
    let walls = panels.iter().map(|panel| panel.eaves.map(|p| (p, height * 0.2)));
    let roof = panels.iter().map(|panel| [(panel.eaves[0], height * 0.2), (panel.ridge[0], height)]);
    let top = ridge.windows(2).map(|leg| [(leg[0], height), (leg[1], height)]);
    cast(canvas, &walls.chain(roof).chain(top).collect::<Vec<_>>());
    guy_ropes(canvas, &panels);

    let mut shades: [Path; SHADES] = Default::default();
    let [mut stripes, mut seams, mut hem, mut pole, mut finials]: [Path; 5] = Default::default();
    for (i, Panel { eaves: [a, b], ridge: [over_a, over_b], outward }) in panels.iter().enumerate() {
        let shade = ((outward.dot(LIGHT) + 1.0) / 2.0 * SHADES as f64) as usize;
        shades[shade.min(SHADES - 1)].polygon([*a, *b, *over_b, *over_a]);
        if i % 2 == 0 {
            stripes.polygon([*a, *b, *over_b, *over_a]);
        }
        seams.line([*a, *over_a]);
        hem.polygon([*a, *b, b.lerp(*over_b, 0.1), a.lerp(*over_a, 0.1)]);
    }
    let stripe_color = STRIPES[piece.random().below(STRIPES.len())];
    canvas.fill(&piece.shape(), "#cfc4a4");
    clipped_to(canvas, piece, |canvas| {
        for (i, path) in shades.iter().enumerate() {
            canvas.fill(path, &blend(0x9a9078, 0xfbf4dc, i as f64 / (SHADES - 1) as f64));
        }
        canvas.fill(&stripes, stripe_color);
        canvas.fill(&hem, stripe_color);
        canvas.stroke(&seams, 0.022, "#54462c80");
        flap(canvas, piece, &panels);
        canvas.stroke(pole.line(ridge.iter().copied()), 0.07, "#6c5434");
    });
    canvas.stroke(&piece.shape(), 0.05, "#463a26");
    ridge.first().into_iter().chain(ridge.last()).for_each(|&end| finials.disc(end, 0.1));
    canvas.stroke(&finials, 0.06, "#463a26");
    canvas.fill(&finials, "#e0b448");
}

/// The line of the ridge pole, or the one point where a bell tent's pole stands.
fn ridge(piece: &TerrainPiece) -> Vec<Vector> {
    if piece.spine().is_none() && piece.outline().len() >= 12 {
        return vec![piece.middle()];
    }
    let band = Band::covering(piece);
    let hip = (band.width * 0.3).min(band.length() * 0.3);
    (0..=16).map(|i| band.at(hip + (band.length() - 2.0 * hip) * f64::from(i) / 16.0, 0.0)).collect()
}

fn panels(piece: &TerrainPiece, ridge: &[Vector]) -> Vec<Panel> {
    let above = |point: Vector| {
        let feet = ridge.windows(2).map(|leg| {
            let along = leg[1] - leg[0];
            leg[0] + along * ((point - leg[0]).dot(along) / along.dot(along).max(1e-12)).clamp(0.0, 1.0)
        });
        feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(ridge[0])
    };
    let (mut panels, pitch) = (Vec::new(), piece.boundary_spacing(0.5));
    for side in Band::around(piece, 0.0) {
        // For stripes to alternate all the way round, a bell tent needs an even number of panels, and each flat side
        // of any other tent an odd number.
        let count = (side.length() / pitch / 2.0) as usize * 2 + if ridge.len() == 1 { 2 } else { 1 };
        for (start, end) in divide((0.0, side.length()), count) {
            let (eaves, middle) = ([side.at(start, 0.0), side.at(end, 0.0)], (start + end) / 2.0);
            let outward = side.at(middle, -1.0) - side.at(middle, 0.0);
            panels.push(Panel { eaves, ridge: eaves.map(above), outward });
        }
    }
    panels
}

fn guy_ropes(canvas: &mut Canvas, panels: &[Panel]) {
    let [mut ropes, mut pegs]: [Path; 2] = Default::default();
    for panel in panels.iter().step_by(2) {
        let peg = panel.eaves[0] + (panel.eaves[0] - panel.ridge[0]).normalize_or_zero() * 0.5;
        ropes.line([panel.eaves[0], peg]);
        pegs.disc(peg, 0.05);
    }
    canvas.stroke(&ropes, 0.055, "#2c241470");
    canvas.stroke(&ropes, 0.025, "#eadcb0");
    canvas.fill(&pegs, "#4a321a");
}

/// The entrance at one end of the tent, with its flaps tied back.
fn flap(canvas: &mut Canvas, piece: &TerrainPiece, panels: &[Panel]) {
    let (axis, middle) = (piece.axis(), piece.middle());
    let foot = |panel: &Panel| panel.eaves[0].lerp(panel.eaves[1], 0.5);
    let bearing = |panel: &Panel| (foot(panel) - middle).normalize_or_zero().dot(axis);
    let Some(panel) = panels.iter().max_by(|a, b| bearing(a).total_cmp(&bearing(b))) else { return };
    let (foot, top) = (foot(panel), foot(panel).lerp(panel.ridge[0], 0.62));
    let side = panel.outward.perp() * (foot.distance(top) * 0.45).min(0.3);
    let fold = foot.lerp(top, 0.15);
    let mut flaps = Path::default();
    flaps.polygon([top, fold - side * 1.7, foot - side, foot + side, fold + side * 1.7]);
    canvas.stroke(&flaps, 0.04, "#54462c");
    canvas.fill(&flaps, "#f6eed6");
    canvas.fill(&Path::of_polygon([top, foot - side, foot + side]), "#2a2016");
}

pub fn fire(canvas: &mut Canvas, piece: &TerrainPiece) {
    let (band, mut random) = (Band::covering(piece), piece.random());
    let center = band.at(band.length() / 2.0, 0.0);
    let radius = (band.length().min(band.width) / 2.0).clamp(0.2, 3.0);
    for (size, color) in [(2.5, "#94804c48"), (2.05, "#94804c78"), (1.6, "#8a7044a0")] {
        let mut earth = Path::default();
        earth.blob(&random.uneven_polygon(center, radius * size, 14));
        canvas.fill(&earth, color);
    }
    for size in [1.9, 1.6, 1.3] {
        let mut glow = Path::default();
        glow.disc(center, radius * size);
        canvas.fill(&glow, "#ffb04018");
    }
    canvas.fill(&piece.shape(), "#3a3028");
    let ring =
        piece.boundary_points(radius * 0.42).into_iter().map(|(p, inward)| p + inward * (radius * 0.1));
    stones(canvas, &mut random, &ring.collect::<Vec<_>>(), radius * 0.3);

    let [mut bed, mut logs, mut embers]: [Path; 3] = Default::default();
    bed.blob(&random.uneven_polygon(center, radius * 0.66, 9));
    let start = random.between(0.0, TAU);
    for i in 0..5 {
        let out = Vector::from_angle(start + TAU * f64::from(i) / 5.0 + random.between(-0.2, 0.2)) * radius;
        logs.line([center + out.perp() * 0.12, center + out * random.between(0.66, 0.8)]);
    }
    (0..16).for_each(|_| embers.disc(center + random.offset(radius * 0.66), radius * 0.04));
    canvas.fill(&bed, "#a03014");
    canvas.fill(&embers, "#ffb038");
    canvas.stroke(&logs, radius * 0.22, "#1e140c");
    canvas.stroke(&logs, radius * 0.12, "#8a5c30");
    for (size, color) in [(0.52, "#ec5a18e0"), (0.37, "#ffa428"), (0.2, "#ffee98")] {
        let tongues = random.uneven_polygon(center, radius * size, 14).into_iter().enumerate();
        let flame = tongues.map(|(i, p)| if i % 2 == 0 { p } else { p.lerp(center, 0.42) });
        canvas.fill(&Path::of_polygon(flame), color);
    }
}
