//! The exact edges of terrain and walls, drawn over the painted ground.

use super::{Canvas, Color};
use crate::scenario::Ground;
use crate::scene::prelude::*;

/// The zoom, in points per inch, below which the edges would only clutter the table.
const EDGES_FROM: f64 = 7.0;

pub fn edges(canvas: &mut Canvas, ground: &Ground) {
    use TerrainKind::*;
    if canvas.scale() < EDGES_FROM {
        return;
    }
    canvas.batch(|canvas| {
        for feature in &ground.features {
            let stroke = match feature.kind {
                LowWall | HighWall | Platform | Building | Tower => (1.2, Color::PANEL.with_opacity(0.75)),
                Hill | Woods | Brush | Marsh | Rough | Ditch | Rampart | Pond | Hedge => {
                    (1.0, Color::PANEL.with_opacity(0.35))
                }
                // These join and cross each other, so their outlines would be drawn across open road or water.
                Road | Stream | River | Ford | Bridge | Stair | Door => continue,
                Stakes | Tent | Campfire | Moat | Gate | Rubble | Barricade | Window | Floor => continue,
                // A section runs into the tower at its end.
                Wall | Palisade => continue,
            };
            canvas.patch(feature.region.outline(), Color::NONE, stroke);
        }
    });
}
