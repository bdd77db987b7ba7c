//! Colors, strokes and the two palettes.

use crate::scenario::Side;
use crate::scene::signs::Ink;

/// An sRGB color. It is not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub rgb: [u8; 3],
    pub opacity: f32,
}

impl Color {
    pub const NONE: Self = Self::BLACK.with_opacity(0.0);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const PANEL: Self = Self::hex(0x24211c);
    pub const TEXT: Self = Self::hex(0xf2ead6);
    pub const FAINT: Self = Self::hex(0xb0a793);
    pub const GOLD: Self = Self::hex(0xe6b440);
    pub const WARNING: Self = Self::hex(0xff9a76);
    pub const MAGIC: Self = Self::hex(0xd2a8ff);
    pub const GRASS: Self = Self::hex(0x869b58);
    pub const WOOD: Self = Self::hex(0x4a321f);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// The color that is `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |at: usize| f32::from(self.rgb[at]) * (1.0 - share) + f32::from(other.rgb[at]) * share;
        Self { rgb: [0, 1, 2].map(|at| mix(at).round() as u8), ..self }
    }

    pub fn is_visible(self) -> bool {
        self.opacity > 0.0
    }
}

/// Lengths are in points, so a line looks the same at any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub color: Color,
    /// The length of each dash, and of the gap after it.
    pub dashes: Option<(f32, f32)>,
}

impl Stroke {
    pub const NONE: Self = Self { width: 0.0, color: Color::NONE, dashes: None };

    pub fn is_visible(self) -> bool {
        self.width > 0.0 && self.color.is_visible()
    }
}

impl<C: Into<Color>> From<(f32, C)> for Stroke {
    fn from((width, color): (f32, C)) -> Self {
        Self { width, color: color.into(), dashes: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Palette {
    #[default]
    Usual,
    /// Red is lighter than the grass and Blue darker, since red and green can look alike.
    ColorBlind,
}

impl Palette {
    pub fn ink(self, ink: Ink) -> Color {
        match (self, ink) {
            (Self::ColorBlind, Ink::Of(side)) => Color::hex([0xe07000, 0x2458d8][side]),
            _ => Color { rgb: ink.rgb(), opacity: 1.0 },
        }
    }

    pub fn side(self, side: Side) -> Color {
        self.ink(Ink::Of(side))
    }

    /// Applies the palette to figure art that already has its side's colors.
    pub fn repaint(self, svg: String) -> String {
        let changes = [
            ("#c8402e", "#ffb347"),
            ("#7c2318", "#b35900"),
            ("#f0a08a", "#fff0cc"),
            ("#2f6fc0", "#1640c8"),
            ("#1b3f73", "#0c1f66"),
        ];
        match self {
            Self::Usual => svg,
            Self::ColorBlind => changes.iter().fold(svg, |svg, (usual, other)| svg.replace(usual, other)),
        }
    }
}
