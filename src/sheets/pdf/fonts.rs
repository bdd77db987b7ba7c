//! Writes text, and embeds the glyphs that it uses with the letters that each stands for.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::{Writer, deflate};
use crate::sheets::font::{CONDENSED, EM, Face, Glyph, Style};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The code of each pair of a glyph and its text, from 1. A glyph may have several codes, so that the letters that a
/// font lacks, which all look alike, can still be selected and searched for.
type Codes<'a> = BTreeMap<(u16, &'a str), u16>;

#[derive(Default)]
pub struct Fonts<'a>(BTreeMap<Face, Codes<'a>>);

/// The tag before the `+` marks a subset.
fn name(face: Face) -> Name<'static> {
    Name(match face {
        Face::Regular => b"SANDTA+DejaVuSans",
        Face::Bold => b"SANDTB+DejaVuSans-Bold",
        Face::Heading => b"SANDTC+DejaVuSerif-Bold",
    })
}

/// A distance in a font's units, in a PDF's thousandths of an em.
fn thousandths(units: i32) -> f32 {
    (f64::from(units) * 1000.0 / EM) as f32
}

impl<'a> Fonts<'a> {
    pub fn write(&mut self, content: &mut Content, (x, y): (f32, f32), text: &'a str, style: Style) {
        let (face, size) = (style.face.able_to_set(text), style.size as f32);
        let codes = self.0.entry(face).or_default();
        content.set_fill_gray(style.gray).begin_text().set_font(name(face), size);
        content.set_text_matrix([CONDENSED as f32, 0.0, 0.0, -1.0, x, y]);
        let is_plain = |glyph: &Glyph| glyph.offset == (0, 0) && glyph.advance == face.advance(glyph.id);
        for run in face.shape(text).chunk_by(|a, b| is_plain(a) && is_plain(b)) {
            let code = |glyph: &Glyph<'a>| {
                let next = u16::try_from(codes.len() + 1).unwrap_or(0);
                codes.entry((glyph.id, glyph.text)).or_insert(next).to_be_bytes()
            };
            let bytes: Vec<_> = run.iter().flat_map(code).collect();
            match run {
                [glyph] if !is_plain(glyph) => {
                    let after = face.advance(glyph.id) + glyph.offset.0 - glyph.advance;
                    content.set_rise(thousandths(glyph.offset.1) * size / 1000.0);
                    (content.show_positioned().items())
                        .adjust(-thousandths(glyph.offset.0))
                        .show(Str(&bytes))
                        .adjust(thousandths(after));
                    content.set_rise(0.0);
                }
                _ => _ = content.show(Str(&bytes)),
            }
        }
        content.end_text();
    }

    /// Returns the name and the id of each font.
    pub(super) fn embed(self, writer: &mut Writer) -> Result<Vec<(Name<'static>, Ref)>, String> {
        self.0.into_iter().map(|(face, codes)| Ok((name(face), embed(writer, face, codes)?))).collect()
    }
}

fn embed(writer: &mut Writer, face: Face, codes: Codes) -> Result<Ref, String> {
    let mut by_code: Vec<_> = codes.into_iter().filter(|entry| entry.1 > 0).collect();
    by_code.sort_by_key(|entry| entry.1);
    let glyphs: Vec<u16> = [0].into_iter().chain(by_code.iter().map(|entry| entry.0.0)).collect();
    let (mut kept, mut letters) = (GlyphRemapper::new(), UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY));
    let in_subset: Vec<u8> = glyphs.iter().flat_map(|&glyph| kept.remap(glyph).to_be_bytes()).collect();
    by_code.iter().for_each(|&((_, text), code)| letters.pair_with_multiple(code, text.chars()));
    let subset = subsetter::subset(face.file(), 0, &kept)
        .map_err(|error| format!("the font cannot be embedded: {error}"))?;

    let [font, descendant, descriptor, file] = std::array::from_fn(|_| writer.id());
    let (in_subset, letters) = (writer.compressed(&in_subset), writer.compressed(&letters.finish()));
    let pdf = &mut writer.pdf;
    pdf.stream(file, &deflate(&subset))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), subset.len() as i32);
    (pdf.type0_font(font).base_font(name(face)))
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(descendant)
        .to_unicode(letters);
    let mut glyph_font = pdf.cid_font(descendant);
    glyph_font.subtype(CidFontType::Type2).base_font(name(face)).system_info(IDENTITY);
    glyph_font.font_descriptor(descriptor).cid_to_gid_map_stream(in_subset);
    glyph_font.widths().consecutive(0, glyphs.iter().map(|&glyph| thousandths(face.advance(glyph))));
    glyph_font.finish();
    // These measures are nearly the same in all three faces. Viewers use them only to shade a selection.
    (pdf.font_descriptor(descriptor).name(name(face)).flags(FontFlags::SYMBOLIC))
        .bbox(Rect::new(-1070.0, -465.0, 1980.0, 1235.0))
        .italic_angle(0.0)
        .ascent(760.0)
        .descent(-240.0)
        .cap_height(729.0)
        .stem_v(95.0)
        .font_file2(file);
    Ok(font)
}
