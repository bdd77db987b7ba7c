//! Paints the ground, and turns it into pixels.

use std::sync::{Arc, Mutex};

use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::Tree;
use serde::{Deserialize, Serialize};

use super::{Job, Message, Progress};
use crate::geometry::{Rect, Vector};
use crate::picture;
use crate::scenario::Feature;
use crate::scenario::map::MapFile;
use crate::scene::ground;

/// A table's size, its terrain and any map.
type Terrain = (Vector, Vec<Feature>, Option<MapFile>);

/// The table that was last painted, which is asked for again after every pan and zoom.
static LAST: Mutex<Option<(Terrain, Arc<Tree>)>> = Mutex::new(None);

#[derive(Serialize, Deserialize)]
pub struct PaintGround {
    pub terrain: Terrain,
    /// An upright area of the table.
    pub area: Rect,
    /// In pixels to the inch.
    pub resolution: f64,
    /// An SVG of the same area, to draw on top.
    pub figures: Option<String>,
}

pub struct Pixels(pub Pixmap);

fn painted(terrain: Terrain) -> Result<Arc<Tree>, String> {
    let last =
        LAST.lock().ok().and_then(|last| Some(last.as_ref().filter(|last| last.0 == terrain)?.1.clone()));
    last.map(Ok).unwrap_or_else(|| {
        let svg = ground::paint(terrain.0.x, terrain.0.y, &terrain.1, terrain.2.as_ref());
        let tree = Arc::new(picture::parse(&svg).map_err(|error| error.to_string())?);
        if let Ok(mut last) = LAST.lock() {
            *last = Some((terrain, tree.clone()));
        }
        Ok(tree)
    })
}

impl Job for PaintGround {
    type Output = Pixels;

    fn run(self, _: Progress) -> Result<Pixels, String> {
        let size = (self.area.half * 2.0 * self.resolution).round().max(Vector::ONE);
        let (scale, corner) = (size / self.area.half / 2.0, self.area.center - self.area.half);
        let transform = Transform::from_translate(-corner.x as f32, -corner.y as f32)
            .post_scale(scale.x as f32, scale.y as f32);
        let mut pixels = Pixmap::new(size.x as u32, size.y as u32).ok_or("the picture has no size")?;
        resvg::render(&*painted(self.terrain)?, transform, &mut pixels.as_mut());
        if let Some(svg) = self.figures {
            let figures = picture::parse(&svg).map_err(|error| error.to_string())?;
            let scale = size.x as f32 / figures.size().width();
            resvg::render(&figures, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        }
        Ok(Pixels(pixels))
    }
}

/// The pixels as they are, and then the width.
impl Message for Pixels {
    fn encode(self) -> Result<Vec<u8>, String> {
        let (width, mut bytes) = (self.0.width(), self.0.take());
        bytes.reserve_exact(4);
        bytes.extend(width.to_le_bytes());
        Ok(bytes)
    }

    fn decode(mut bytes: Vec<u8>) -> Result<Self, String> {
        let width = u32::from_le_bytes(*bytes.last_chunk().ok_or("there is no picture")?);
        bytes.truncate(bytes.len() - 4);
        let size = IntSize::from_wh(width, bytes.len() as u32 / 4 / width.max(1));
        size.and_then(|size| Pixmap::from_vec(bytes, size))
            .map(Self)
            .ok_or("the picture is damaged".to_owned())
    }
}
