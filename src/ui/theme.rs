//! The colors and fonts for every screen.

use std::cell::Cell;
use std::sync::Arc;

use bevy_egui::egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use bevy_egui::egui::{
    self, Color32, FontData, FontDefinitions, FontFamily, FontId, RichText, TextStyle, vec2,
};

use super::right_to_left;
use crate::scenario::Side;
use crate::scene::display::{Color, Palette, Stroke};

pub const PANEL: Color32 = rgb(Color::PANEL.rgb);
pub const CARD: Color32 = Color32::from_rgb(0x2f, 0x2b, 0x24);
pub const BUTTON: Color32 = Color32::from_rgb(0x3c, 0x37, 0x2e);
pub const WOOD: Color32 = rgb(Color::WOOD.rgb);
pub const GRASS: Color32 = rgb(Color::GRASS.rgb);
pub const TEXT: Color32 = rgb(Color::TEXT.rgb);
pub const FAINT: Color32 = rgb(Color::FAINT.rgb);
pub const GOLD: Color32 = rgb(Color::GOLD.rgb);
pub const WARNING: Color32 = rgb(Color::WARNING.rgb);
pub const MAGIC: Color32 = rgb(Color::MAGIC.rgb);
pub const NEUTRAL: Color32 = Color32::from_rgb(0x7d, 0x74, 0x62);

pub trait Translucent {
    /// This color at the given opacity.
    fn with_opacity(self, opacity: f32) -> Color32;
}

/// Bevy blends in linear light, where egui's own fading would turn every color gray.
impl Translucent for Color32 {
    fn with_opacity(self, opacity: f32) -> Color32 {
        let linear = |channel| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(channel) * opacity);
        let alpha = (f32::from(self.a()) * opacity).round() as u8;
        Self::from_rgba_premultiplied(linear(self.r()), linear(self.g()), linear(self.b()), alpha)
    }
}

pub fn side(side: Side) -> Color32 {
    color(palette().side(side))
}

thread_local! {
    /// Set at the start of each frame, to avoid passing the palette to every drawing function.
    static COLOR_BLIND: Cell<bool> = const { Cell::new(false) };
}

pub fn use_color_blind_palette(on: bool) {
    COLOR_BLIND.set(on);
}

pub fn palette() -> Palette {
    if COLOR_BLIND.get() { Palette::ColorBlind } else { Palette::Usual }
}

pub fn color(color: Color) -> Color32 {
    rgb(color.rgb).with_opacity(color.opacity)
}

/// Undoes the premultiplying of `with_opacity`.
impl From<Color32> for Color {
    fn from(color: Color32) -> Self {
        let opacity = f32::from(color.a()) / 255.0;
        let channel = |value| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(value) / opacity.max(0.001));
        Self { rgb: [color.r(), color.g(), color.b()].map(channel), opacity }
    }
}

impl From<egui::Stroke> for Stroke {
    fn from(stroke: egui::Stroke) -> Self {
        (stroke.width, stroke.color).into()
    }
}

pub const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(serif(size)).color(TEXT)
}

pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.0).color(FAINT)
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size))
}

/// Installs the fonts and styles. The fonts take effect on the next frame.
pub fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let (sans, sans_bold) = (dejavu::sans::regular(), dejavu::sans::bold());
    let left_to_right =
        |font| right_to_left::removed_from(font).map_or(FontData::from_static(font), FontData::from_owned);
    let faces = [
        ("plain", left_to_right(sans)),
        ("bold", left_to_right(sans_bold)),
        ("serif", FontData::from_static(dejavu::serif::bold())),
        ("whole plain", FontData::from_static(sans)),
        ("whole bold", FontData::from_static(sans_bold)),
    ];
    fonts.font_data.extend(faces.map(|(name, data)| (name.to_owned(), Arc::new(data))));
    // The last font of each family supplies Hebrew and Arabic.
    let families = [
        (FontFamily::Proportional, "plain", "whole plain"),
        (bold(1.0).family, "bold", "whole bold"),
        (serif(1.0).family, "serif", "whole bold"),
    ];
    for (family, first, last) in families {
        fonts
            .families
            .insert(family, [vec![first.to_owned()], fallbacks.clone(), vec![last.to_owned()]].concat());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("whole plain".to_owned());
    context.set_fonts(fonts);
    context.add_plugin(right_to_left::WordOrder);
    context.set_theme(egui::Theme::Dark);
    // Screens give orders as they are drawn, so none may be drawn twice in a frame.
    context.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
    // A press that wakes an idle window gets the last frame's timestamp, so egui would treat it as a long press.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    // Otherwise a text field would keep keyboard focus during a drag on the table.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.all_styles_mut(|style| {
        style.text_styles.extend([(TextStyle::Body, plain(14.5)), (TextStyle::Button, plain(14.5))]);
        style.spacing.item_spacing = vec2(8.0, 5.0);
        style.spacing.button_padding = vec2(12.0, 6.0);
        // Always show the scroll bar when the content overflows.
        style.spacing.scroll = egui::style::ScrollStyle {
            dormant_handle_opacity: 0.3,
            foreground_color: true,
            floating_width: 4.0,
            ..egui::style::ScrollStyle::thin()
        };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) = (PANEL, PANEL, PANEL);
        visuals.window_stroke.color = NEUTRAL;
        visuals.selection.bg_fill = GOLD;
        // Blinking would keep the window from ever being idle.
        visuals.text_cursor.blink = false;
        visuals.widgets.noninteractive.bg_stroke.color = BUTTON;
        let widgets = &mut visuals.widgets;
        for widget in
            [&mut widgets.noninteractive, &mut widgets.inactive, &mut widgets.hovered, &mut widgets.active]
        {
            widget.fg_stroke.color = TEXT;
            (widget.bg_fill, widget.weak_bg_fill) = (BUTTON, BUTTON);
        }
    });
}

/// A die's color and its pips'. Hits are gold.
pub fn die(hit: bool) -> (Color32, Color32) {
    if hit { (GOLD, PANEL) } else { (Color32::from_rgb(0x57, 0x50, 0x44), TEXT) }
}
