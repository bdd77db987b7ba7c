//! Marsh: sodden ground, standing pools and reeds.

use super::prelude::*;

pub fn marsh(canvas: &mut Canvas, piece: &TerrainPiece) {
    let mut random = piece.random();
    let scale = piece.detail_scale(0.5);
    canvas.fill_aliased(&piece.fringe(0.18), "#4c644050");
    canvas.fill(&piece.shape(), "#667c50");
    canvas.stroke(&piece.shape(), 0.06, "#3b5138a0");

    // The noise is stretched sideways, so that pools are wider than they are tall.
    let wetness = |p: Vector| noise(Vector::new(p.x * 0.7, p.y), 1.3 * scale);
    let wet = piece.distance_field().map(|p, depth| wetness(p).min(depth * 0.4 - 0.24 + 0.3 * noise(p, 0.8)));
    canvas.fill(&wet.above(-0.1), "#526846");
    let pools = wet.above(0.03);
    canvas.stroke(&pools, 0.16, "#4a4f34");
    canvas.fill_shifted(&pools, &[0.06], "#a3b98e");
    canvas.fill(&pools, "#4b7674");
    canvas.fill(&wet.above(0.11), "#5b8a8a");
    canvas.fill(&wet.above(0.26), "#6e9d9e");

    let [mut glints, mut heads]: [Path; 2] = Default::default();
    let (open, mut reeds): (Vec<_>, Vec<_>) =
        piece.scatter(&mut random, 0.55 * scale, 0.3).into_iter().partition(|&p| wetness(p) > 0.12);
    for &point in open.iter().step_by(2).filter(|&&p| piece.signed_distance(p) > 0.9) {
        let half = Vector::new(random.between(0.08, 0.2), 0.0);
        glints.line([point - half, point + half]);
    }
    canvas.stroke(&glints, 0.04, "#d4e8e0a0");
    reeds.retain(|&p| wetness(p) > random.between(-0.6, 0.0));
    tufts(canvas, &mut random, &reeds, 0.5 * scale, ["#2f4826", "#b5c070"]);
    for &root in reeds.iter().step_by(3) {
        let up = Vector::new(random.between(-0.15, 0.15), -0.5) * scale;
        heads.line([root + up * 0.7, root + up * 1.05]);
    }
    canvas.stroke(&heads, 0.08 * scale, "#5c3a1e");
}
