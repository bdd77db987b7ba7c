//! Hebrew and Arabic names among English words.
//!
//! egui shapes each run of one font in a single direction, and sets the runs from left to right. So these scripts are
//! given a font of their own, which makes each word a run, and the words are then put in order.

use std::ops::Range;

use bevy_egui::egui::epaint::text::Row;
use bevy_egui::egui::{self, Context, FullOutput, Shape};

use super::prelude::*;

fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// A copy of a TrueType font without its right-to-left letters. It empties their groups in the format 12 `cmap` tables.
pub fn removed_from(font: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize, bytes: usize| {
        Some(font.get(at..at + bytes)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    let mut records = (0..number(4, 2)?).map(|table| 12 + 16 * table);
    let cmap = number(records.find(|&at| font.get(at..at + 4) == Some(b"cmap"))? + 8, 4)?;
    let mut copy = font.to_vec();
    for encoding in 0..number(cmap + 2, 2)? {
        let table = cmap + number(cmap + 8 + 8 * encoding, 4)?;
        if number(table, 2)? != 12 {
            continue;
        }
        for group in (0..number(table + 12, 4)?).map(|group| table + 16 + 12 * group) {
            let first = number(group, 4)? as u32;
            if char::from_u32(first).is_some_and(is_right_to_left) {
                copy.get_mut(group + 4..group + 8)?.copy_from_slice(&(first - 1).to_be_bytes());
            }
        }
    }
    Some(copy)
}

/// Reverses the order of consecutive right-to-left words in all text that is drawn.
pub struct WordOrder;

impl egui::Plugin for WordOrder {
    fn debug_name(&self) -> &'static str {
        "word order"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let pixels_per_point = context.pixels_per_point();
        for clipped in &mut output.shapes {
            if let Shape::Text(text) = &mut clipped.shape
                && text.galley.text().contains(is_right_to_left)
            {
                for placed in &mut Arc::make_mut(&mut text.galley).rows {
                    let row = Arc::make_mut(&mut placed.row);
                    phrases(row).into_iter().for_each(|phrase| reverse_words(row, phrase, pixels_per_point));
                }
            }
        }
    }
}

/// The ranges of glyphs that begin and end with a right-to-left letter, with only spaces and hyphens between the words.
fn phrases(row: &Row) -> Vec<Range<usize>> {
    let (mut phrases, mut is_open) = (Vec::<Range<usize>>::new(), false);
    for (at, glyph) in row.glyphs.iter().enumerate() {
        let is_letter = is_right_to_left(glyph.chr);
        match phrases.last_mut() {
            Some(phrase) if is_letter && is_open => phrase.end = at + 1,
            _ if is_letter => phrases.push(at..at + 1),
            _ => {}
        }
        is_open = is_letter || (is_open && matches!(glyph.chr, ' ' | '-' | '\'' | '"'));
    }
    phrases
}

fn reverse_words(row: &mut Row, phrase: Range<usize>, pixels_per_point: f32) {
    // Twice the middle of these glyphs.
    let middle = |glyphs: &[egui::epaint::text::Glyph]| {
        let left = glyphs.iter().map(|glyph| glyph.pos.x).fold(f32::MAX, f32::min);
        left + glyphs.iter().map(|glyph| glyph.max_x()).fold(f32::MIN, f32::max)
    };
    let glyphs = &mut row.glyphs[phrase];
    let whole = middle(glyphs);
    for word in glyphs.chunk_by_mut(|a, b| is_right_to_left(a.chr) && is_right_to_left(b.chr)) {
        let shift = ((whole - middle(word)) * pixels_per_point).round() / pixels_per_point;
        for glyph in word.iter_mut().filter(|glyph| !glyph.uv_rect.is_nothing()) {
            glyph.pos.x += shift;
            let corners = row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4);
            corners.for_each(|corner| corner.pos.x += shift);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The letters that are drawn, from left to right, each with its place in the font's texture.
    fn drawn(text: &str, font: egui::FontId) -> Vec<(char, [u16; 2])> {
        let context = Context::default();
        theme::install(&context);
        let output =
            context.run_ui(Default::default(), |ui| _ = ui.label(RichText::new(text).font(font.clone())));
        let galley = output.shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.clone()),
            _ => None,
        });
        output.drop_without_applying_deltas();
        let mut glyphs = galley.unwrap().rows[0].glyphs.clone();
        glyphs.retain(|glyph| !glyph.uv_rect.is_nothing());
        glyphs.sort_by(|a, b| a.pos.x.total_cmp(&b.pos.x));
        glyphs.iter().map(|glyph| (glyph.chr, glyph.uv_rect.min)).collect()
    }

    #[test]
    fn hebrew_and_arabic_names_read_from_the_right_in_every_font() {
        for font in [theme::plain(20.0), theme::bold(20.0), theme::serif(20.0), egui::FontId::monospace(20.0)]
        {
            for name in ["אבג דהו", "دار زوج"] {
                let backward: String = name.chars().rev().filter(|&letter| letter != ' ').collect();
                for (before, after) in [("Red", "moves"), ("", "12")] {
                    let glyphs = drawn(format!("{before} {name} {after}").trim(), font.clone());
                    let letters: String = glyphs.iter().map(|glyph| glyph.0).collect();
                    assert_eq!(letters, format!("{before}{backward}{after}"), "{font:?}");
                    // Boxes would share a few pictures.
                    let pictures =
                        glyphs.iter().filter(|glyph| is_right_to_left(glyph.0)).map(|glyph| glyph.1);
                    assert_eq!(pictures.collect::<std::collections::HashSet<_>>().len(), 6, "{font:?}");
                }
            }
        }
    }
}
