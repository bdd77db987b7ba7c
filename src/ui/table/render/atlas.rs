//! The figure art that is on the screen, rasterized into one texture for each level of zoom.

use std::collections::BTreeSet;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::tiny_skia::{self, Pixmap};
use rustc_hash::FxHashMap;

use super::DrawnTables;
use crate::picture;
use crate::scenario::Side;
use crate::scene::display::{Item, Palette};
use crate::scene::figures;
use crate::ui::table::DrawnTable;

/// Resolutions in pixels per inch. There are no mipmaps, so the next level above the zoom is used.
const LEVELS: [u32; 8] = [16, 24, 36, 54, 80, 120, 180, 270];

/// A piece of art, in one side's colors.
pub type Art = (&'static str, Option<Side>);

pub struct Tile {
    pub index: usize,
    /// In inches about the center of the base, with y toward the front.
    pub extent: Rect,
}

pub struct Sheet {
    pub image: Handle<Image>,
    pub layout: Handle<TextureAtlasLayout>,
    pub tiles: FxHashMap<Art, Tile>,
    /// The art that it was made for. A piece that cannot be drawn has no tile.
    art: BTreeSet<Art>,
}

#[derive(Resource, Default)]
pub struct Atlas(FxHashMap<(u32, Palette), Sheet>);

fn key(table: &DrawnTable) -> (u32, Palette) {
    let needed = table.list.viewport.scale as f32 * table.pixels_per_point * 1.2;
    (
        LEVELS.into_iter().find(|&level| level as f32 >= needed).unwrap_or(LEVELS[LEVELS.len() - 1]),
        table.list.palette,
    )
}

impl Atlas {
    pub fn sheet(&self, table: &DrawnTable) -> Option<&Sheet> {
        self.0.get(&key(table))
    }
}

/// Bevy's sprites take colors that are not premultiplied.
pub fn image(pixels: Pixmap) -> Image {
    let size = Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(
        size,
        TextureDimension::D2,
        pixels.take_demultiplied(),
        format,
        RenderAssetUsages::RENDER_WORLD,
    )
}

fn rasterize((name, side): Art, level: u32, palette: Palette) -> Option<(Image, Rect)> {
    let (svg, level) = (figures::find_art(name)?.1, level as f32);
    let (corner, size) = figures::extent(svg)?;
    // A clear pixel all round softens the edges of turned bases.
    let room = (Vec2::new(size.x as f32, size.y as f32) * level).ceil() + 2.0;
    let mut pixels = Pixmap::new(room.x as u32, room.y as u32)?;
    let transform = tiny_skia::Transform::from_scale(level / 100.0, level / 100.0).post_translate(1.0, 1.0);
    let tree = picture::parse(&palette.repaint(figures::painted(svg, side))).ok()?;
    resvg::render(&tree, transform, &mut pixels.as_mut());
    let top_left = super::world(corner) + Vec2::new(-1.0, 1.0) / level;
    Some((image(pixels), Rect::from_corners(top_left, top_left + Vec2::new(room.x, -room.y) / level)))
}

/// Packs the art into one image. `None` if it does not fit.
fn pack(
    art: &BTreeSet<Art>,
    level: u32,
    palette: Palette,
) -> Option<(Image, TextureAtlasLayout, FxHashMap<Art, Tile>)> {
    let pieces: Vec<_> = art.iter().filter_map(|&art| Some((art, rasterize(art, level, palette)?))).collect();
    let (mut builder, mut tiles) = (TextureAtlasBuilder::default(), FxHashMap::default());
    for (index, (art, (image, extent))) in pieces.iter().enumerate() {
        builder.add_texture(None, image);
        tiles.insert(*art, Tile { index, extent: *extent });
    }
    let (layout, _, mut image) = builder.max_size(UVec2::splat(super::largest_texture())).build().ok()?;
    image.asset_usage = RenderAssetUsages::RENDER_WORLD;
    Some((image, layout, tiles))
}

/// Makes a sheet again when a table shows art that it lacks.
pub fn fill(
    tables: Res<DrawnTables>,
    mut atlas: ResMut<Atlas>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    if tables.0.is_empty() {
        atlas.0.clear();
    }
    for table in &tables.0 {
        let key @ (level, palette) = key(table);
        let shown = table.list.items.iter().filter_map(|item| match item {
            Item::Sprite(sprite) => Some((sprite.art, sprite.side)),
            Item::Shape(_) => None,
        });
        let old = atlas.0.get(&key);
        if shown
            .clone()
            .all(|art| old.is_some_and(|sheet| sheet.tiles.contains_key(&art) || sheet.art.contains(&art)))
        {
            continue;
        }
        let art: BTreeSet<_> =
            shown.chain(old.into_iter().flat_map(|sheet| sheet.art.iter().copied())).collect();
        // If there is too much art for this level, it is drawn smaller and enlarged.
        let mut levels = LEVELS.into_iter().rev().filter(|&lower| lower <= level);
        if let Some((image, layout, tiles)) = levels.find_map(|level| pack(&art, level, palette)) {
            atlas.0.insert(key, Sheet { image: images.add(image), layout: layouts.add(layout), tiles, art });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_the_art_parses_and_fits_one_sheet() {
        let art: BTreeSet<_> =
            figures::all_art().flat_map(|art| Side::BOTH.map(|side| (art.0, Some(side)))).collect();
        let (.., tiles) = pack(&art, LEVELS[2], Palette::Usual).unwrap();
        assert_eq!(art.iter().find(|art| !tiles.contains_key(art)), None);
    }
}
