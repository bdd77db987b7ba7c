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

/// Terrain that is not painted over a scenario's own map is outlined, in a color that suggests its kind.
pub fn outlines_on_a_map(canvas: &mut Canvas, scenario: &Scenario) {
    use TerrainKind::*;
    let Some(map) = scenario.map() else { return };
    let outlined = || scenario.ground.features.iter().filter(|feature| map.only_outlines(feature.kind));
    canvas.batch(|canvas| {
        // A dark line under each makes it show on a picture of any color.
        for feature in outlined() {
            canvas.patch(feature.region.outline(), Color::NONE, (3.2, Color::PANEL.with_opacity(0.55)));
        }
    });
    canvas.batch(|canvas| {
        for feature in outlined() {
            let color = Color::hex(match feature.kind {
                Woods | Brush | Hedge => 0x6fd66a,
                Stream | River | Pond | Moat => 0x6cc0ff,
                Marsh => 0x62d9c4,
                Hill | Rampart | Platform => 0xe8c96a,
                Rough | Ditch | Stakes | Rubble | Barricade | Campfire => 0xe09a62,
                Road | Ford | Bridge | Stair | Door | Window | Gate => 0xfff3d6,
                LowWall | HighWall | Tent | Wall | Palisade | Tower | Building | Floor => 0xc4c8d0,
            });
            canvas.patch(feature.region.outline(), color.with_opacity(0.1), (1.5, color));
        }
    });
}
