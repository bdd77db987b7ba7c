//! The font used in pictures, and measuring, wrapping and escaping text.

use std::sync::{Arc, LazyLock};

use resvg::usvg::{Options, fontdb};

use crate::geometry::Vector;
use crate::scene::display::Label;

pub const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

pub const LINE_SPACING: f64 = 1.2;

/// The only font. It is built into the program, so that a picture is the same on every machine.
static DEJAVU: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(face)));
    }
    Arc::new(fonts)
});

pub fn options() -> Options<'static> {
    Options { fontdb: DEJAVU.clone(), ..Options::default() }
}

/// Estimates the width of regular text at this font size, erring on the wide side.
pub fn width(text: &str, size: f64) -> f64 {
    let ems = text.chars().map(|letter| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' => 0.32,
        'f' | 'r' | 't' | '″' | '(' | ')' | '-' => 0.41,
        'm' | 'w' | 'M' | 'W' | '%' => 0.97,
        'a'..='z' | '0'..='9' => 0.63,
        'A'..='Z' => 0.75,
        _ => 0.9,
    });
    ems.sum::<f64>() * size
}

pub fn wrap(text: &str, size: f64, widest: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| width(&format!("{line} {word}"), size) <= widest) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Escapes text for SVG, so that a name written by a player cannot be read as markup.
pub fn escape(text: &str) -> String {
    let printable =
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Estimates a label's size, in pixels.
pub fn measure(label: &Label) -> Vector {
    let (lines, size) = (lines(label), f64::from(label.font_size()));
    let widest = lines.iter().map(|line| width(line, size)).fold(0.0, f64::max);
    Vector::new(widest, lines.len() as f64 * size * LINE_SPACING)
}

pub fn lines(label: &Label) -> Vec<String> {
    label.text.lines().flat_map(|line| wrap(line, label.font_size().into(), Label::WIDEST)).collect()
}
