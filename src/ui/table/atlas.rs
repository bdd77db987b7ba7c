//! The figure art, rasterized into one texture for each scale of game and level of zoom.

use std::collections::HashMap;

use bevy_egui::egui::{self, ColorImage, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::scenario::{Scenario, Side};
use crate::scene::figures::{art_for, extent, painted};
use crate::ui::theme;

/// Texture resolutions in pixels per inch. There are no mipmaps, so the next level above the zoom is used.
const LEVELS: [f32; 5] = [16.0, 28.0, 44.0, 72.0, 112.0];
/// The side length of the texture, in inches: enough for all of a battle's art in both sides' colors.
const WIDTH: f32 = 18.0;
const WIDTH_WITH_CREATURES: f32 = 36.0;

pub struct Tile {
    pub uv: Rect,
    /// In inches about the base's center, with the front up.
    pub extent: Rect,
}

pub struct Sheet {
    pub texture: TextureHandle,
    tiles: HashMap<&'static str, [Option<Tile>; 3]>,
}

/// The textures, indexed by palette, scale, whether there are creatures, and zoom level.
#[derive(Default)]
pub struct Atlas([[[[Option<Sheet>; LEVELS.len()]; 2]; 2]; 2]);

impl Atlas {
    pub fn sheet(&mut self, context: &egui::Context, scenario: &Scenario, pixels_per_inch: f32) -> &Sheet {
        let level =
            LEVELS.iter().position(|&level| level >= pixels_per_inch * 1.2).unwrap_or(LEVELS.len() - 1);
        let sheets = &mut self.0[usize::from(theme::is_color_blind())][scenario.scale as usize]
            [usize::from(scenario.is_fantasy)];
        sheets[level].get_or_insert_with(|| {
            let width = if scenario.is_fantasy { WIDTH_WITH_CREATURES } else { WIDTH };
            let largest = context.input(|input| input.max_texture_side) as f32;
            Sheet::new(context, &art_for(scenario), width, LEVELS[level].min(largest / width))
        })
    }
}

fn view_box(svg: &str) -> Option<Rect> {
    let (corner, size) = extent(svg)?;
    Some(Rect::from_min_size(pos2(corner.x as f32, corner.y as f32), vec2(size.x as f32, size.y as f32)))
}

pub fn parse(svg: &str) -> Option<usvg::Tree> {
    usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).ok()
}

pub fn image(pixmap: &Pixmap) -> ColorImage {
    ColorImage::from_rgba_premultiplied([pixmap.width() as usize, pixmap.height() as usize], pixmap.data())
}

impl Sheet {
    fn new(context: &egui::Context, art: &[(&'static str, &str)], width: f32, level: f32) -> Self {
        let size = Vec2::splat(width * level).floor();
        let mut pixmap =
            Pixmap::new(size.x as u32, size.y as u32).expect("a sheet is neither empty nor vast");
        let mut art: Vec<_> =
            art.iter().filter_map(|&(name, svg)| Some((name, svg, view_box(svg)?))).collect();
        // Pack the tallest first, so that the rows waste little space.
        art.sort_by(|a, b| b.2.height().total_cmp(&a.2.height()));
        let mut tiles: HashMap<_, [Option<Tile>; 3]> = HashMap::new();
        let (mut corner, mut shelf) = (Vec2::splat(1.0), 0.0_f32);
        for (name, svg, extent) in art {
            for (column, side) in [Some(Side::Red), Some(Side::Blue), None].into_iter().enumerate() {
                let wanted = side.is_some() || name == "objective";
                let Some(tree) = wanted.then(|| parse(&theme::repainted(painted(svg, side)))).flatten()
                else {
                    continue;
                };
                let room = (extent.size() * level).ceil() + Vec2::splat(2.0);
                if corner.x + room.x > size.x {
                    (corner, shelf) = (vec2(1.0, corner.y + shelf), 0.0);
                }
                let transform =
                    Transform::from_scale(level / 100.0, level / 100.0).post_translate(corner.x, corner.y);
                resvg::render(&tree, transform, &mut pixmap.as_mut());
                // Half a pixel of clear margin softens the edges of turned bases.
                let placed = Rect::from_min_size(corner.to_pos2(), extent.size() * level).expand(0.5);
                let uv = Rect::from_min_max(
                    (placed.min.to_vec2() / size).to_pos2(),
                    (placed.max.to_vec2() / size).to_pos2(),
                );
                tiles.entry(name).or_default()[column] =
                    Some(Tile { uv, extent: extent.expand(0.5 / level) });
                (corner.x, shelf) = (corner.x + room.x, shelf.max(room.y));
            }
        }
        Self { texture: context.load_texture("figures", image(&pixmap), TextureOptions::LINEAR), tiles }
    }

    pub fn tile(&self, art: &str, side: Option<Side>) -> Option<&Tile> {
        self.tiles.get(art)?[side.map_or(2, |side| side as usize)].as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::stock;

    #[test]
    fn all_the_art_parses_and_fits_the_sheet_even_where_margins_take_most_room() {
        let battles = [
            ("the-ford", WIDTH),
            ("clearing", WIDTH),
            ("five-hosts", WIDTH_WITH_CREATURES),
            ("dragons-hoard", WIDTH_WITH_CREATURES),
        ];
        for ((battle, width), level) in
            battles.into_iter().flat_map(|battle| [LEVELS[0], LEVELS[2]].map(|level| (battle, level)))
        {
            let art = art_for(&stock(battle));
            let sheet = Sheet::new(&egui::Context::default(), &art, width, level);
            for (name, side) in art.iter().flat_map(|art| Side::BOTH.map(|side| (art.0, side))) {
                let uv = sheet.tile(name, Some(side)).unwrap_or_else(|| panic!("{name} did not parse")).uv;
                assert!(uv.max.x <= 1.0 && uv.max.y <= 1.0, "{name} runs off the sheet at {level}");
            }
        }
    }
}
