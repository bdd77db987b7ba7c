//! The colors and fonts for every screen.

use std::cell::Cell;
use std::sync::Arc;

use bevy_egui::egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use bevy_egui::egui::{
    self, Color32, FontData, FontDefinitions, FontFamily, FontId, RichText, TextStyle, vec2,
};

use super::right_to_left;
use crate::scenario::Side;
use crate::scene::signs::Ink;

pub const PANEL: Color32 = Color32::from_rgb(0x24, 0x21, 0x1c);
pub const CARD: Color32 = Color32::from_rgb(0x2f, 0x2b, 0x24);
pub const BUTTON: Color32 = Color32::from_rgb(0x3c, 0x37, 0x2e);
pub const WOOD: Color32 = Color32::from_rgb(0x4a, 0x32, 0x1f);
pub const GRASS: Color32 = Color32::from_rgb(0x86, 0x9b, 0x58);
pub const TEXT: Color32 = Color32::from_rgb(0xf2, 0xea, 0xd6);
pub const FAINT: Color32 = Color32::from_rgb(0xb0, 0xa7, 0x93);
pub const GOLD: Color32 = Color32::from_rgb(0xe6, 0xb4, 0x40);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0x9a, 0x76);
pub const MAGIC: Color32 = Color32::from_rgb(0xd2, 0xa8, 0xff);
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
    ink(Ink::Of(side))
}

thread_local! {
    /// Set at the start of each frame, to avoid passing the palette to every drawing function.
    static COLOR_BLIND: Cell<bool> = const { Cell::new(false) };
}

pub fn use_color_blind_palette(on: bool) {
    COLOR_BLIND.set(on);
}

pub fn is_color_blind() -> bool {
    COLOR_BLIND.get()
}

/// The color-blind palette has Red lighter than the grass and Blue darker, since red and green can look alike.
pub fn ink(ink: Ink) -> Color32 {
    match ink {
        Ink::Of(side) if is_color_blind() => rgb([[0xe0, 0x70, 0x00], [0x24, 0x58, 0xd8]][side]),
        _ => rgb(ink.rgb()),
    }
}

/// Applies the color-blind palette, if it is on, to figure art that already has its side's colors.
pub fn repainted(svg: String) -> String {
    let changes = [
        ("#c8402e", "#ffb347"),
        ("#7c2318", "#b35900"),
        ("#f0a08a", "#fff0cc"),
        ("#2f6fc0", "#1640c8"),
        ("#1b3f73", "#0c1f66"),
    ];
    let changes = changes.into_iter().filter(|_| is_color_blind());
    changes.fold(svg, |svg, (usual, other)| svg.replace(usual, other))
}

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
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
