//! The sheets' fonts: turning text into glyphs, measuring it and wrapping it.

use std::sync::LazyLock;

use harfrust::{BufferClusterLevel, Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_bidi::{Level, ParagraphBidiInfo};

/// The units of a glyph's advance in one em, in all the DejaVu fonts.
pub const EM: f64 = 2048.0;
/// Text is set at this share of its width, as DejaVu's condensed faces are.
pub const CONDENSED: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Regular,
    Bold,
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub face: Face,
    /// In points.
    pub size: f64,
    /// From 0 for black to 1 for white.
    pub gray: f32,
}

/// Distances are in the units of `EM`.
pub struct Glyph<'a> {
    /// 0 is the empty box that stands for a letter that the font lacks.
    pub id: u16,
    /// What a reader gets by selecting it.
    pub text: &'a str,
    pub advance: i32,
    pub offset: (i32, i32),
}

struct Font {
    letters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    shaper: ShaperData,
    tables: harfrust::FontRef<'static>,
}

static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
    [Face::Regular, Face::Bold, Face::Heading].map(|face| {
        let font = FontRef::new(face.file()).expect("the built-in font parses");
        let tables = harfrust::FontRef::new(face.file()).expect("the built-in font parses");
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        Font { letters: font.charmap(), metrics, shaper: ShaperData::new(&tables), tables }
    })
});

/// Whether the letter is always one glyph, whatever its neighbors: Latin, and common punctuation.
fn needs_no_shaping(letter: char) -> bool {
    matches!(letter, ' '..='\u{ac}' | '\u{ae}'..='\u{2ff}' | '\u{2010}'..='\u{2027}' | '″' | '−')
}

impl Face {
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
            Self::Heading => dejavu::serif::bold(),
        }
    }

    fn font(self) -> &'static Font {
        &FONTS[self as usize]
    }

    fn glyph(self, letter: char) -> u16 {
        self.font().letters.map(letter).map_or(0, |glyph| glyph.to_u32() as u16)
    }

    pub fn advance(self, glyph: u16) -> i32 {
        self.font().metrics.advance_width(GlyphId::from(glyph)).unwrap_or_default() as i32
    }

    pub fn has_all(self, text: &str) -> bool {
        text.chars().all(|letter| letter.is_ascii() || self.glyph(letter) != 0)
    }

    /// This face, or a plainer one if this lacks some of the letters.
    pub fn able_to_set(self, text: &str) -> Self {
        let plainer = [Self::Heading, Self::Bold, Self::Regular].into_iter().filter(|&face| face <= self);
        plainer.into_iter().find(|face| face.has_all(text)).unwrap_or(self.min(Self::Bold))
    }

    /// The glyphs of one line, from left to right.
    pub fn shape(self, text: &str) -> Vec<Glyph<'_>> {
        if text.chars().all(needs_no_shaping) {
            let glyph = |(at, letter): (usize, char)| {
                let (id, text) = (self.glyph(letter), &text[at..at + letter.len_utf8()]);
                Glyph { id, text, advance: self.advance(id), offset: (0, 0) }
            };
            return text.char_indices().map(glyph).collect();
        }
        let (levels, runs) = ParagraphBidiInfo::new(text, Some(Level::ltr())).visual_runs(0..text.len());
        runs.into_iter().flat_map(|run| self.shape_run(levels[run.start], &text[run])).collect()
    }

    fn shape_run(self, level: Level, text: &str) -> Vec<Glyph<'_>> {
        let (font, mut buffer) = (self.font(), UnicodeBuffer::new());
        buffer.push_str(text);
        buffer.set_direction(if level.is_ltr() { Direction::LeftToRight } else { Direction::RightToLeft });
        buffer.set_cluster_level(BufferClusterLevel::Characters);
        buffer.guess_segment_properties();
        let shaped = font.shaper.shaper(&font.tables).build().shape(buffer, ShapeOptions::new());
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let mut previous = None;
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| {
            let start = info.cluster as usize;
            let end =
                starts.get(starts.partition_point(|&other| other <= start)).map_or(text.len(), |&at| at);
            // A letter that takes several glyphs belongs to the first of them.
            let is_first = previous.replace(start) != Some(start);
            Glyph {
                id: info.glyph_id as u16,
                text: text.get(start..end).filter(|_| is_first).unwrap_or_default(),
                advance: position.x_advance,
                offset: (position.x_offset, position.y_offset),
            }
        });
        glyphs.collect()
    }
}

impl Style {
    pub const TITLE: Self = Self::new(Face::Heading, 22.0);
    pub const HEADING: Self = Self::new(Face::Heading, 14.0);
    pub const SUBHEADING: Self = Self::new(Face::Heading, 10.5);
    pub const BODY: Self = Self::new(Face::Regular, 9.5);
    pub const NAME: Self = Self::new(Face::Bold, 9.0);
    pub const CELL: Self = Self::new(Face::Regular, 8.5);
    pub const HEAD: Self = Self::new(Face::Bold, 7.5);
    pub const NOTE: Self = Self { gray: 0.15, ..Self::new(Face::Regular, 7.5) };

    pub const fn new(face: Face, size: f64) -> Self {
        Self { face, size, gray: 0.0 }
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.28
    }

    /// The width of one line, in points.
    pub fn width(self, text: &str) -> f64 {
        let glyphs = self.face.able_to_set(text).shape(text);
        glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>() / EM * self.size * CONDENSED
    }

    /// Breaks text into lines at its spaces and newlines, and within any word that is wider than a line.
    pub fn wrap(self, text: &str, widest: f64) -> Vec<String> {
        let (mut lines, space) = (Vec::<String>::new(), self.width(" "));
        for paragraph in text.lines() {
            let mut used = f64::INFINITY;
            for (word, width) in paragraph.split_whitespace().flat_map(|word| self.pieces(word, widest)) {
                match lines.last_mut().filter(|_| used + space + width <= widest + 0.01) {
                    Some(line) => {
                        line.extend([" ", word]);
                        used += space + width;
                    }
                    None => {
                        lines.push(word.to_owned());
                        used = width;
                    }
                }
            }
        }
        lines
    }

    /// The word in pieces that each fit a line, with their widths.
    fn pieces(self, word: &str, widest: f64) -> Vec<(&str, f64)> {
        let whole = self.width(word);
        if whole <= widest + 0.01 {
            return vec![(word, whole)];
        }
        let (face, mut pieces, mut start, mut used) = (self.face.able_to_set(word), Vec::new(), 0, 0.0);
        for (at, letter) in word.char_indices() {
            let width = f64::from(face.advance(face.glyph(letter))) / EM * self.size * CONDENSED;
            if used + width > widest && at > start {
                pieces.push((&word[start..at], widest));
                (start, used) = (at, 0.0);
            }
            used += width;
        }
        pieces.push((&word[start..], used));
        pieces
    }

    /// As much of the text as fits one line, with an ellipsis if that is not all.
    pub fn shortened(self, text: &str, widest: f64) -> String {
        if self.width(text) <= widest {
            return text.to_owned();
        }
        self.wrap(text, widest - self.size).into_iter().next().unwrap_or_default() + "…"
    }
}
