//! The pictures in `assets/joust`, rasterized for the size of the stage. Each turns about its SVG's origin.

use bevy::math::{Affine2, Vec2};
use bevy_egui::egui::{ColorImage, Context, Mesh, Painter, Pos2, TextureHandle, TextureOptions};
use resvg::tiny_skia::{Pixmap, Transform};
use rustc_hash::FxHashMap;

use crate::picture;
use crate::scene::display::Palette;
use crate::scene::figures;
use crate::ui::prelude::*;

/// No texture is wider or taller than this, in pixels.
const LARGEST: usize = 4096;

macro_rules! parts {
    ($($part:ident = $file:literal),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Part { $($part),+ }

        impl Part {
            fn svg(self) -> &'static str {
                match self {
                    $(Self::$part => include_str!(concat!("../../../../../assets/joust/", $file, ".svg"))),+
                }
            }
        }

        #[test]
        fn every_part_can_be_drawn() {
            $(assert!(rasterize(&Context::default(), Part::$part, None, 0.25).is_some(), $file);)+
        }
    };
}

parts! {
    Lists = "lists",
    Tilt = "tilt",
    Horse = "horse",
    Tail = "tail",
    Thigh = "thigh",
    Hoof = "hoof",
    Torso = "torso",
    Arm = "arm",
    Leg = "leg",
    Head = "head",
    Helm = "helm",
    Shield = "shield",
    Lance = "lance",
    LanceButt = "lance-butt",
    LanceTip = "lance-tip",
}

/// A texture, and the rectangle that it covers in the SVG's units.
type Picture = (TextureHandle, Rect);

#[derive(Default)]
pub struct Art {
    /// The pixels per unit and the palette of the pictures.
    format: (f32, Palette),
    pictures: FxHashMap<(Part, Option<Side>), Option<Picture>>,
}

fn rasterize(context: &Context, part: Part, side: Option<Side>, resolution: f32) -> Option<Picture> {
    let (corner, size) = figures::extent(part.svg())?;
    let [corner, size] = [corner, size].map(|inches| vec2(inches.x as f32, inches.y as f32) * 100.0);
    let largest = context.input(|input| input.max_texture_side).min(LARGEST) - 1;
    let resolution = resolution.min(largest as f32 / size.max_elem());
    let room = (size * resolution).ceil();
    let mut pixels = Pixmap::new(room.x as u32, room.y as u32)?;
    let tree = picture::parse(&theme::palette().repaint(figures::painted(part.svg(), side))).ok()?;
    resvg::render(&tree, Transform::from_scale(resolution, resolution), &mut pixels.as_mut());
    let image = ColorImage::from_rgba_premultiplied([room.x as usize, room.y as usize], pixels.data());
    let texture = context.load_texture("joust", image, TextureOptions::LINEAR);
    Some((texture, Rect::from_min_size(corner.to_pos2(), room / resolution)))
}

/// A step of `x` and `y`, and then a turn clockwise.
pub fn at(x: f32, y: f32, degrees: f32) -> Affine2 {
    Affine2::from_angle_translation(degrees.to_radians(), Vec2::new(x, y))
}

/// Draws in the units of the art, where y is down.
pub struct Brush<'a> {
    art: &'a mut Art,
    painter: Painter,
    scale: f32,
    /// From the units of the art to the screen.
    pub frame: Affine2,
    /// Whose colors the parts are in.
    pub side: Option<Side>,
}

impl<'a> Brush<'a> {
    pub fn new(art: &'a mut Art, painter: Painter, origin: Pos2, scale: f32) -> Self {
        // In steps, so that resizing the window seldom rasterizes anything.
        let format = ((scale * painter.pixels_per_point() * 5.0).ceil() / 4.0, theme::palette());
        if std::mem::replace(&mut art.format, format) != format {
            art.pictures.clear();
        }
        let frame = at(origin.x, origin.y, 0.0) * Affine2::from_scale(Vec2::splat(scale));
        Self { art, painter, scale, frame, side: None }
    }

    fn point(&self, point: Vec2) -> Pos2 {
        self.frame.transform_point2(point).to_array().into()
    }

    pub fn part(&mut self, part: Part, place: Affine2) {
        self.tinted(part, place, Color32::WHITE);
    }

    pub fn tinted(&mut self, part: Part, place: Affine2, tint: Color32) {
        let (side, resolution) = (self.side, self.art.format.0);
        let picture = self.art.pictures.entry((part, side));
        let Some((texture, extent)) =
            picture.or_insert_with(|| rasterize(self.painter.ctx(), part, side, resolution))
        else {
            return;
        };
        let mut mesh = Mesh::with_texture(texture.id());
        mesh.add_rect_with_uv(*extent, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint);
        for vertex in &mut mesh.vertices {
            vertex.pos = self.point(place.transform_point2(Vec2::new(vertex.pos.x, vertex.pos.y)));
        }
        self.painter.add(mesh);
    }

    pub fn line(&self, ends: [Vec2; 2], width: f32, color: Color32) {
        self.painter.line_segment(ends.map(|end| self.point(end)), (width * self.scale, color));
    }

    pub fn ellipse(&self, center: Vec2, radii: Vec2, color: Color32) {
        let radii = vec2(radii.x, radii.y) * self.scale;
        self.painter.add(bevy_egui::egui::Shape::ellipse_filled(self.point(center), radii, color));
    }
}
