//! Woods and brush.

use super::prelude::*;

/// Kinds of foliage, each from deep shade to full light.
const FOLIAGE: [[&str; 5]; 6] = [
    ["#1b331a", "#2b5026", "#3c6a30", "#54853c", "#7aa650"],
    ["#182f1c", "#254829", "#325f35", "#467a42", "#689a58"],
    ["#22381a", "#375a24", "#4d752d", "#6a9139", "#92b452"],
    ["#1b331a", "#2e5428", "#417034", "#5a8b42", "#82ad58"],
    ["#162c1e", "#21422c", "#2d5838", "#3f7046", "#5c8f5c"],
    ["#2c3a18", "#495e22", "#657b2b", "#859838", "#adb956"],
];
/// The most trees on one table.
const MAX_TREES: usize = 900;

/// The ground under the trees. Its edge is the boundary that the rules use.
pub fn floors(canvas: &mut Canvas, woods: &[&TerrainPiece]) {
    woods.iter().for_each(|piece| canvas.fill_aliased(&piece.fringe(0.22), "#3c582848"));
    // Edges go first, so that overlapping woods show only their shared outline.
    woods.iter().for_each(|piece| canvas.stroke(&piece.shape(), 0.13, "#364a24"));
    woods.iter().for_each(|piece| canvas.fill(&piece.shape(), "#516835"));
    for piece in woods {
        let mut random = piece.random();
        let gloom = piece.distance_field().map(|p, depth| depth * (1.0 + noise(p, 1.5)));
        canvas.fill_levels(&gloom, &[0.35, 0.8, 1.4], "#22341a2c");
        for color in ["#8a783c90", "#74924a90"] {
            let mut litter = Path::default();
            for leaf in piece.scatter(&mut random, 0.5, 0.12) {
                litter.polygon(random.uneven_polygon(leaf, 0.09, 3));
            }
            canvas.fill_aliased(&litter, color);
        }
    }
}

/// Paints the trees of every wood, keeping their crowns off the `clearings`.
pub fn trees(canvas: &mut Canvas, woods: &[&TerrainPiece], clearings: &[&TerrainPiece]) {
    // A very large forest gets bigger trees, not more of them.
    let scale =
        (woods.iter().map(|piece| piece.area()).sum::<f64>() / (MAX_TREES as f64 * 2.0)).sqrt().max(1.0);
    let mut trees: Vec<(Vector, f64)> = Vec::new();
    for piece in woods {
        let mut random = piece.random();
        // Big trees take their places first and saplings fill the gaps.
        for size in [1.4, 1.05, 0.75, 0.48] {
            for trunk in piece.scatter(&mut random, (0.5 + size * 0.6) * scale, size * scale) {
                let radius = size * scale * random.between(0.85, 1.08);
                let free = trees.len() < MAX_TREES
                    && (size < 0.5 || noise(trunk, 3.0 * scale) > -0.3)
                    && trees.iter().all(|&(other, r)| other.distance(trunk) > (r + radius) * 0.74)
                    && !clearings.iter().any(|clearing| clearing.touches(trunk, radius * 0.85));
                if free {
                    trees.push((trunk, radius));
                }
            }
        }
    }
    if trees.is_empty() {
        return;
    }

    let mut random = Random::seeded_at(LIGHT);
    canvas.raw("<defs>");
    for (kind, foliage) in FOLIAGE.iter().enumerate() {
        canvas.raw(format_args!(r#"<g id="tree{kind}">"#));
        crown(canvas, &mut random, foliage);
        canvas.raw("</g>");
    }
    canvas.raw("</defs>");
    trees.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (trunk, radius) in trees {
        let (kind, turn) = (Random::seeded_at(trunk).below(FOLIAGE.len()), random.between(-25.0, 25.0));
        let place = format!("translate({:.2} {:.2}) rotate({turn:.0}) scale({radius:.2})", trunk.x, trunk.y);
        canvas.raw(format_args!(r##"<use href="#tree{kind}" transform="{place}"/>"##));
    }
}

/// A tree of radius 1 at the origin: a dome of boughs, each lit on the side toward the light.
fn crown(canvas: &mut Canvas, random: &mut Random, foliage: &[&str; 5]) {
    let mut boughs = vec![(LIGHT * 0.1, 0.42)];
    for i in 0..7 {
        let place =
            Vector::from_angle(f64::from(i) * 0.9 + random.between(-0.15, 0.15)) * random.between(0.54, 0.66);
        boughs.push((place, random.between(0.33, 0.43)));
    }
    let mut mass = Path::default();
    mass.disc(Vector::ZERO, 0.7);
    for &(place, radius) in &boughs {
        mass.blob(&random.uneven_polygon(place, radius * 1.2, 9));
    }
    canvas.fill_shifted(&mass, &[0.28], "#0c180a58");
    canvas.fill(&mass, foliage[0]);
    for (tone, (color, size)) in foliage[1..].iter().zip([1.06, 0.86, 0.6, 0.0]).enumerate() {
        let mut leaves = Path::default();
        for &(place, radius) in &boughs {
            let sun = place.dot(LIGHT);
            let center = place + LIGHT * (0.03 + 0.045 * tone as f64);
            if size > 0.0 {
                let radius = radius * size * (1.0 + sun * 0.3 * tone as f64);
                leaves.blob(&random.uneven_polygon(center, radius, 9));
            } else if sun > -0.2 {
                (0..4).for_each(|_| leaves.disc(center + random.offset(0.19), random.between(0.04, 0.075)));
            }
        }
        canvas.fill(&leaves, color);
    }
}

/// Low bushes and dry grass.
pub fn brush(canvas: &mut Canvas, piece: &TerrainPiece) {
    let mut random = piece.random();
    canvas.fill_aliased(&piece.fringe(0.16), "#56602c48");
    canvas.fill(&piece.shape(), "#82803eb8");
    canvas.stroke(&piece.shape(), 0.06, "#4c542490");
    let patches = piece.distance_field().map(|p, depth| noise(p, 1.6).min(depth));
    canvas.fill_levels(&patches, &[0.02, 0.22], "#b8a45c38");
    let roots = piece.scatter(&mut random, 0.65, 0.2);
    tufts(canvas, &mut random, &roots, 0.32, ["#56602a", "#cdc078"]);

    let scale = piece.detail_scale(0.6);
    let [mut shade, mut body, mut light, mut bloom]: [Path; 4] = Default::default();
    for bush in piece.scatter(&mut random, 1.15 * scale, 0.45 * scale) {
        for _ in 0..2 + random.below(4) {
            let (center, radius) = (bush + random.offset(0.3 * scale), random.between(0.18, 0.32) * scale);
            shade.blob(&random.uneven_polygon(center, radius * 1.2, 7));
            body.blob(&random.uneven_polygon(center + LIGHT * (radius * 0.15), radius, 7));
            light.blob(&random.uneven_polygon(center + LIGHT * (radius * 0.35), radius * 0.55, 6));
        }
        if random.below(3) == 0 {
            (0..5).for_each(|_| bloom.disc(bush + random.offset(0.3 * scale), 0.04 * scale));
        }
    }
    canvas.fill_shifted(&shade, &[0.12], "#1c240e50");
    for (path, color) in [(shade, "#31461f"), (body, "#52722f"), (light, "#7c9a44"), (bloom, "#ecd257")] {
        canvas.fill(&path, color);
    }
}
