//! Writes pages as a PDF file.

mod fonts;
mod patterns;

use pdf_writer::types::{ColorSpaceOperand, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::drawing::{Drawing, Ink, Mark};
use super::pages::{FULL_HEIGHT, WIDTH};
use crate::geometry::Vector;
use crate::scenario::map::Jpeg;
use fonts::Fonts;

/// How every file of sheets begins. The second line is the usual mark of a binary file, with bytes of our own.
pub const HEADING: &[u8] = b"%PDF-1.7\n%\xd3\xc1\xce\xc4";
const PICTURE: Name = Name(b"Map");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    #[default]
    Letter,
    A4,
}

impl Paper {
    /// In points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::Letter => (612.0, 792.0),
            Self::A4 => (595.28, 841.89),
        }
    }
}

struct Writer {
    pdf: Pdf,
    next: Ref,
}

impl Writer {
    fn id(&mut self) -> Ref {
        self.next.bump()
    }

    fn compressed(&mut self, bytes: &[u8]) -> Ref {
        let id = self.id();
        self.pdf.stream(id, &deflate(bytes)).filter(Filter::FlateDecode);
        id
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

/// A hundredth of a point is finer than any printer, and makes a shorter file.
fn rounded(at: Vector) -> (f32, f32) {
    let at = (at * 100.0).round() / 100.0;
    (at.x as f32, at.y as f32)
}

fn trace(content: &mut Content, points: &[Vector], closed: bool) {
    for (at, (x, y)) in points.iter().copied().map(rounded).enumerate() {
        if at == 0 {
            content.move_to(x, y)
        } else {
            content.line_to(x, y)
        };
    }
    if closed {
        content.close_path();
    }
}

fn paint(content: &mut Content, points: &[Vector], closed: bool, ink: Ink) {
    if let Some(gray) = ink.fill {
        trace(content.set_fill_gray(gray), points, closed);
        content.fill_nonzero();
    }
    if let Some(pattern) = ink.pattern {
        content
            .set_fill_color_space(ColorSpaceOperand::Pattern)
            .set_fill_pattern([], patterns::name(pattern));
        trace(content, points, closed);
        content.fill_nonzero();
    }
    if let Some((width, gray)) = ink.line {
        content.set_line_width(width).set_stroke_gray(gray);
        content.set_dash_pattern([3.0, 2.0].into_iter().filter(|_| ink.dashed), 0.0);
        trace(content, points, closed);
        content.stroke();
    }
}

fn draw<'a>(content: &mut Content, fonts: &mut Fonts<'a>, marks: &'a [Mark]) {
    for mark in marks {
        match mark {
            Mark::Path { points, .. } if points.len() < 2 => {}
            Mark::Path { points, closed, ink } => paint(content, points, *closed, *ink),
            Mark::Text { at, text, style } => fonts.write(content, rounded(*at), text, *style),
            Mark::Picture { corner, size } => {
                let ((x, y), (width, height)) = (rounded(*corner), rounded(*size));
                content.save_state().transform([width, 0.0, 0.0, -height, x, y + height]);
                content.x_object(PICTURE).restore_state();
            }
            Mark::Group { corner, size, marks } => {
                let (x, y) = rounded(*corner);
                content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]);
                if let Some((width, height)) = size.map(rounded) {
                    content.rect(0.0, 0.0, width, height).clip_nonzero().end_path();
                }
                draw(content, fonts, marks);
                content.restore_state();
            }
        }
    }
}

/// `picture` is a gray JPEG, for any `Mark::Picture`. The same arguments always give the same bytes.
pub fn write(
    title: &str,
    pages: &[Drawing],
    picture: Option<&Jpeg>,
    paper: Paper,
) -> Result<Vec<u8>, String> {
    let (mut writer, mut fonts) = (Writer { pdf: Pdf::new(), next: Ref::new(1) }, Fonts::default());
    writer.pdf.set_binary_marker(HEADING.last_chunk().unwrap_or(&[0x80; 4]));
    let [catalog, info, tree, resources] = std::array::from_fn(|_| writer.id());
    let (width, height) = paper.size();
    let margin = ((width - WIDTH as f32) / 2.0, (height - FULL_HEIGHT as f32) / 2.0);
    let mut page_ids = Vec::new();
    for drawing in pages {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, margin.0, height - margin.1]);
        draw(content.set_line_join(LineJoinStyle::RoundJoin), &mut fonts, &drawing.marks);
        let (id, contents) = (writer.id(), writer.compressed(&content.finish()));
        let mut page = writer.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.pair(Name(b"Resources"), resources);
        page_ids.push(id);
    }
    let (fonts, patterns) = (fonts.embed(&mut writer)?, patterns::embed(&mut writer));
    let picture = picture.map(|jpeg| {
        let id = writer.id();
        let mut image = writer.pdf.image_xobject(id, &jpeg.bytes);
        image.width(jpeg.width as i32).height(jpeg.height as i32).bits_per_component(8);
        image.filter(Filter::DctDecode);
        image.color_space().device_gray();
        (PICTURE, id)
    });
    let mut pdf = writer.pdf;
    let mut shared = pdf.indirect(resources).start::<pdf_writer::writers::Resources>();
    shared.fonts().pairs(fonts);
    shared.patterns().pairs(patterns);
    shared.x_objects().pairs(picture);
    shared.finish();
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.catalog(catalog).pages(tree).lang(TextStr("en"));
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("Sand Table"));
    Ok(pdf.finish())
}
