//! A lesson or a replay as a captioned GIF.

use std::collections::hash_map::{Entry, HashMap};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Repeat};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::frames::{self, Frame, Pace};
use super::svg::{self, Svg};
use super::{PictureError, blank, draw, strip, text};
use crate::battle::View;
use crate::geometry::{Angle, Rect, Vector};
use crate::lesson::{Beat, Lesson, Part};
use crate::scenario::Side;
use crate::scene::display::{DisplayList, Item, Palette, Viewport};
use crate::scene::figures::{self, Sprite};
use crate::scene::signs::Ink;
use crate::scene::working::{self, Line, list};

/// The layout is made for this width, and scaled to any other.
const WIDTH: f64 = 800.0;
const TABLE: Vector = Vector::new(WIDTH, 380.0);
const CAPTION: Vector = Vector::new(WIDTH, 132.0 + strip::HEIGHT);
const MARGIN: f64 = 16.0;
const DIE_SIZE: f64 = 34.0;
/// How long each frame of a movement is shown, in hundredths of a second.
const TICK: u16 = 10;
/// The transparent palette index, which leaves a pixel as it was in the previous frame.
const UNCHANGED: u8 = 255;

struct FrameRenderer {
    zoom: f64,
    viewport: Viewport,
    ground: Pixmap,
    /// A cache of each piece of art rendered at this scale, with its corner in inches. It is never iterated, so its
    /// order does not matter.
    art: HashMap<(String, Option<Side>), (Pixmap, Vector)>,
}

impl FrameRenderer {
    fn new(view: &View, stage: (Vector, Vector), zoom: f64) -> Result<Self, PictureError> {
        let viewport = Viewport::fitting(stage, view.ground().size, TABLE);
        let (mut svg, mut ground) = (Svg::new(viewport), blank(WIDTH * zoom, (TABLE.y + CAPTION.y) * zoom)?);
        svg.ground(&view.scenario);
        draw(&svg.finish(TABLE), zoom as f32, &mut ground)?;
        Ok(Self { zoom, viewport, ground, art: HashMap::new() })
    }

    fn draw_sprite(&mut self, sprite: &Sprite, pixmap: &mut Pixmap) -> Result<(), PictureError> {
        // The art is rendered at twice the size needed, so that rotating it does not blur it.
        let resolution = 2.0 * self.viewport.scale * self.zoom;
        let (art, corner) = match self.art.entry((sprite.art.to_owned(), sprite.side)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => {
                let Some((_, svg)) = figures::find_art(sprite.art) else { return Ok(()) };
                let (corner, size) = figures::extent(svg).unwrap_or((Vector::ZERO, Vector::ONE));
                let mut art = blank(size.x * resolution, size.y * resolution)?;
                draw(&figures::painted(svg, sprite.side), resolution as f32 / 100.0, &mut art)?;
                vacant.insert((art, corner))
            }
        };
        let (at, corner, scale) =
            (self.viewport.point(sprite.center) * self.zoom, *corner * resolution, sprite.scale as f32 / 2.0);
        let transform = Transform::from_translate(corner.x as f32, corner.y as f32)
            .post_scale(scale, scale)
            .post_rotate(Angle::of(sprite.forward).degrees() as f32)
            .post_translate(at.x as f32, at.y as f32);
        let (opacity, quality) = (sprite.opacity, FilterQuality::Bilinear);
        let paint = PixmapPaint { opacity, quality, ..PixmapPaint::default() };
        pixmap.draw_pixmap(0, 0, art.as_ref(), &paint, transform, None);
        Ok(())
    }

    /// Sprites are copied from the cache, which is much faster than drawing their SVG in every frame.
    fn draw_items(&mut self, items: &[Item], pixmap: &mut Pixmap) -> Result<(), PictureError> {
        for run in items.chunk_by(|a, b| matches!((a, b), (Item::Shape(_), Item::Shape(_)))) {
            if let [Item::Sprite(sprite)] = run {
                self.draw_sprite(sprite, pixmap)?;
            } else {
                let mut svg = Svg::new(self.viewport);
                svg.items(run, Palette::Usual);
                draw(&svg.finish(TABLE), self.zoom as f32, pixmap)?;
            }
        }
        Ok(())
    }

    fn render(
        &mut self,
        heading: &str,
        part: &Part,
        beat: &Beat,
        frame: &Frame,
    ) -> Result<Pixmap, PictureError> {
        let (list, mut pixmap, mut over) =
            (frame.display_list(self.viewport, part, beat), self.ground.clone(), Svg::new(self.viewport));
        self.draw_items(&list.items, &mut pixmap)?;
        over.labels(&list.labels);
        caption(&mut over, heading, &beat.caption);
        strip::draw(
            &mut over,
            Vector::new(MARGIN, TABLE.y + CAPTION.y - strip::HEIGHT),
            WIDTH - 2.0 * MARGIN,
            part,
            beat,
        );
        if let Some(entry) = part.entry(beat).filter(|_| frame.playing.is_none()) {
            dice(&mut over, &entry.lines, &list);
        }
        draw(&over.finish(Vector::new(WIDTH, TABLE.y + CAPTION.y)), self.zoom as f32, &mut pixmap)?;
        Ok(pixmap)
    }
}

/// Draws the caption in the largest font size that fits.
fn caption(svg: &mut Svg, heading: &str, words: &str) {
    svg.rect(Vector::Y * TABLE.y, CAPTION + 1.0, svg::PANEL, 0.0);
    svg.text(Vector::new(MARGIN, TABLE.y + 22.0), heading, 14.0, &svg::color(Ink::Gold), true);
    let wrapped = |size: f64| (size, text::wrap(words, size, WIDTH - 2.0 * MARGIN));
    let fits = |(size, lines): &(f64, Vec<String>)| {
        lines.len() as f64 * size * 1.28 <= CAPTION.y - strip::HEIGHT - 34.0
    };
    let (size, lines) =
        [20.0, 18.0, 15.0].into_iter().map(wrapped).find(fits).unwrap_or_else(|| wrapped(12.0));
    for (at, line) in (1..).zip(&lines) {
        let baseline = TABLE.y + 25.0 + f64::from(at) * size * 1.28;
        svg.text(Vector::new(MARGIN, baseline), line, size, svg::TEXT, false);
    }
}

/// Whether a figure or a label is in the area between these corners.
fn is_covering(shown: &DisplayList, low: Vector, high: Vector) -> bool {
    let area = Rect::upright((low + high) / 2.0, (high - low) / 2.0);
    let is_under = |item: &Item| matches!(item, Item::Sprite(sprite) if area.distance_to(shown.viewport.point(sprite.center)) < DIE_SIZE / 3.0);
    shown.items.iter().any(is_under) || shown.labels.iter().any(|label| label.rect.overlaps(&area))
}

/// Draws the dice in the table's bottom right corner, with hits in gold and the score needed beside them. They go in the
/// top right corner if they would hide something, and without the score if they would there too. Draws nothing if there
/// are more than eight.
fn dice(svg: &mut Svg, lines: &[Line], shown: &DisplayList) {
    let rolls: Vec<_> = lines.iter().filter(|line| !line.dice.is_empty()).collect();
    let dice: Vec<_> = rolls.iter().flat_map(|line| &line.dice).collect();
    let (score, size) = (list(rolls.iter().map(|line| &line.text), "; "), 15.0);
    let plate = Vector::new(text::width(&score, size) + 16.0, DIE_SIZE);
    let left = TABLE.x - dice.len() as f64 * (DIE_SIZE + 6.0) - 6.0;
    let (bottom, plate_left) = (TABLE.y - DIE_SIZE - 12.0, left - 8.0 - plate.x);
    let is_clear =
        |at: &Vector| at.x > 0.0 && !is_covering(shown, *at, Vector::new(TABLE.x, at.y + DIE_SIZE));
    let places = [(plate_left, bottom), (plate_left, 12.0), (left, bottom), (left, 12.0)].map(Vector::from);
    let corner = places.into_iter().find(is_clear).unwrap_or(Vector::new(left, bottom));
    if (1..=8).contains(&dice.len()) && corner.x < left {
        svg.rect(corner, plate, svg::PANEL, 7.0);
        svg.text(corner + Vector::new(8.0, DIE_SIZE / 2.0 + size * 0.36), &score, size, svg::TEXT, false);
    }
    for (at, die) in (1..).zip(dice.iter().rev()).filter(|_| dice.len() <= 8) {
        let corner = Vector::new(TABLE.x - f64::from(at) * (DIE_SIZE + 6.0) - 6.0, corner.y);
        svg.rect(corner - 1.5, Vector::splat(DIE_SIZE + 3.0), svg::PANEL, 8.0);
        let fill = if die.hit { &svg::color(Ink::Gold) } else { svg::TEXT };
        svg.rect(corner, Vector::splat(DIE_SIZE), fill, 7.0);
        if die.sides != 6 {
            let (face, size) = (die.face.to_string(), DIE_SIZE * 0.55);
            let offset = Vector::new((DIE_SIZE - text::width(&face, size)) / 2.0 - 1.0, DIE_SIZE * 0.7);
            svg.text(corner + offset, &face, size, svg::PANEL, true);
        }
        for (x, y) in working::pips(die.face).filter(|_| die.sides == 6) {
            let center = corner + (Vector::new(x.into(), y.into()) + 0.5) * DIE_SIZE;
            svg.rect(center - 3.3, Vector::splat(6.6), svg::PANEL, 3.3);
        }
    }
}

/// Encodes frames, writing only the pixels that differ from the previous frame.
struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    /// A cache of the nearest palette index to each color. It is never iterated, so its order does not matter.
    nearest: HashMap<[u8; 4], u8>,
    shown: Vec<u8>,
}

impl GifWriter {
    /// Builds the palette from `samples`. Figures, text and signs cover few pixels, so they get extra weight.
    fn new(ground: &Pixmap, samples: &[Pixmap]) -> Result<Self, PictureError> {
        let pixels = |pixmap: &Pixmap| pixmap.data().as_chunks::<4>().0.to_vec();
        let bare = pixels(ground);
        let details = samples.iter().flat_map(|sample| {
            pixels(sample).into_iter().zip(&bare).filter(|(a, b)| a != *b && b[3] > 0).map(|pair| pair.0)
        });
        let details: Vec<_> = details.collect();
        let whole = samples.iter().flat_map(pixels).step_by(4 * samples.len());
        let training: Vec<u8> =
            whole.chain(details.iter().copied().cycle().take(bare.len() / 3)).flatten().collect();
        let palette = NeuQuant::new(3, usize::from(UNCHANGED), &training);
        let colors = [palette.color_map_rgb(), vec![0; 3]].concat();
        let mut encoder = Encoder::new(Vec::new(), ground.width() as u16, ground.height() as u16, &colors)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), shown: vec![UNCHANGED; bare.len()] })
    }

    fn add(&mut self, picture: &Pixmap, delay: u16) -> Result<(), PictureError> {
        let width = picture.width() as usize;
        let (mut last, mut low, mut high) = (([0; 4], 0), (usize::MAX, usize::MAX), (0, 0));
        let mut changes = vec![UNCHANGED; self.shown.len()];
        for (at, &pixel) in picture.data().as_chunks::<4>().0.iter().enumerate() {
            if pixel != last.0 {
                let index = self.nearest.entry(pixel).or_insert_with(|| self.palette.index_of(&pixel) as u8);
                last = (pixel, *index);
            }
            if std::mem::replace(&mut self.shown[at], last.1) != last.1 {
                changes[at] = last.1;
                let (x, y) = (at % width, at / width);
                (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
            }
        }
        let low = (low.0.min(high.0), low.1.min(high.1));
        let rows = (low.1..=high.1).flat_map(|y| &changes[y * width + low.0..=y * width + high.0]);
        Ok(self.encoder.write_frame(&gif::Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: low.0 as u16,
            top: low.1 as u16,
            width: (high.0 - low.0 + 1) as u16,
            height: (high.1 - low.1 + 1) as u16,
            buffer: rows.copied().collect(),
            ..gif::Frame::default()
        })?)
    }
}

/// Renders the parts of a lesson in order, as one GIF.
pub fn film(lesson: &Lesson, width: u32, pace: Pace) -> Result<Vec<u8>, PictureError> {
    film_with_progress(lesson, width, pace, &|_| true)
}

/// Like `film`. `progress` is given the number of beats that are done, and returns false to stop the work.
pub fn film_with_progress(
    lesson: &Lesson,
    width: u32,
    pace: Pace,
    progress: &dyn Fn(u32) -> bool,
) -> Result<Vec<u8>, PictureError> {
    let stage = frames::stage(lesson);
    let (mut writer, mut done) = (None, 0);
    for part in &lesson.parts {
        let mut renderer = FrameRenderer::new(part.first_view(), stage, f64::from(width) / WIDTH)?;
        let writer = match &mut writer {
            Some(writer) => writer,
            None => {
                let beats = part.beats.iter().step_by(part.beats.len().div_ceil(8).max(1));
                let held =
                    beats.filter_map(|beat| Some((beat, frames::of_beat(part, beat, pace, TICK).pop()?)));
                let samples = held
                    .map(|(beat, frame)| renderer.render(&lesson.name, part, beat, &frame))
                    .collect::<Result<Vec<_>, _>>()?;
                writer.insert(GifWriter::new(&renderer.ground, &samples)?)
            }
        };
        let mut shown = stage;
        for (beat, close_up) in part.beats.iter().zip(part.close_ups()) {
            let area = close_up.filter(|_| pace == Pace::Lesson).unwrap_or(stage);
            if std::mem::replace(&mut shown, area) != area {
                renderer = FrameRenderer::new(part.first_view(), area, f64::from(width) / WIDTH)?;
            }
            let heading = frames::heading(&lesson.name, part, beat);
            for frame in frames::of_beat(part, beat, pace, TICK) {
                writer.add(&renderer.render(&heading, part, beat, &frame)?, frame.delay)?;
            }
            done += 1;
            if !progress(done) {
                return Err(PictureError::Drawing("it was stopped".to_owned()));
            }
        }
    }
    let writer = writer.ok_or(PictureError::Drawing("there is nothing to show".to_owned()))?;
    Ok(writer.encoder.into_inner()?)
}
