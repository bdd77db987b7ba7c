//! Still pictures of a battle or a unit, for lists and menus. They are drawn as `render` draws them.

use std::time::Duration;

use bevy_egui::egui::{ColorImage, Context, Id, Image, TextureHandle, TextureOptions};

use resvg::tiny_skia::Pixmap;

use super::{ground, narrow, widen};
use crate::battle::{Battle, Viewer};
use crate::picture::Picture;
use crate::rules::Dice;
use crate::scenario::stock;
use crate::scene::display::{self, Canvas, Palette, Viewport};
use crate::scene::figures::Layers;
use crate::ui::jobs::Running;
use crate::ui::jobs::ground::PaintGround;
use crate::ui::prelude::*;

/// The most pictures in sight that are made at once. More would queue, and delay whatever the player scrolls to.
const MOST_JOBS: usize = 2;
/// The largest zoom of a portrait, in points per inch.
const PORTRAIT_SCALE: f64 = 36.0;

/// What a picture is made for: its size in points, the pixels to a point, and the palette.
type Format = (Vector, f32, Palette);

#[derive(Default)]
struct Cached {
    texture: Option<(Format, TextureHandle)>,
    painting: Option<(Format, Running<PaintGround>)>,
}

/// A battle's table, with a small picture and a large one.
pub struct Backdrop {
    pub view: View,
    small: Cached,
    large: Cached,
}

/// The whole table, before anything has happened on it.
pub fn opening(scenario: Scenario) -> View {
    Battle::new(Arc::new(scenario), Dice::seeded(0)).table().clone()
}

fn format(ui: &Ui, rect: Rect) -> Format {
    (widen(rect.size()).round().max(Vector::ONE), ui.pixels_per_point(), theme::palette())
}

/// The picture has a ground, so it is opaque and its alpha needs no conversion.
pub fn texture_of(context: &Context, pixels: Option<Pixmap>) -> TextureHandle {
    let image = pixels.map_or_else(
        || ColorImage::filled([1, 1], theme::GRASS),
        |pixels| {
            ColorImage::from_rgba_premultiplied(
                [pixels.width() as usize, pixels.height() as usize],
                pixels.data(),
            )
        },
    );
    context.load_texture("picture", image, TextureOptions::LINEAR)
}

fn painting(view: &View, (size, pixels_per_point, palette): Format) -> PaintGround {
    let table = view.ground().size;
    let viewport = Viewport::centered(table / 2.0, (size / table).max_element(), size);
    let mut canvas = Canvas::new(viewport, palette);
    display::position(&mut canvas, view, &[], None, &[]);
    canvas.labels.clear();
    let most = f64::from(super::render::largest_texture()) / size.max_element();
    PaintGround {
        terrain: (table, ground::painted(view.ground()).cloned().collect(), view.scenario.map().cloned()),
        area: viewport.area(),
        resolution: viewport.scale * f64::from(pixels_per_point).min(most),
        figures: Some(Picture::of_figures(&canvas.finish(|_| Vector::ZERO)).svg),
    }
}

/// Counts the pictures in sight that are being made. Returns whether this one, which is wanted, may be started now.
fn take_turn(ui: &Ui, is_started: bool) -> bool {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| {
        let (counted_in, count) = data.get_temp_mut_or_default::<(u64, usize)>(Id::new("thumbnails"));
        *count = if std::mem::replace(counted_in, pass) == pass { *count + 1 } else { 1 };
        !is_started && *count <= MOST_JOBS
    })
}

impl Cached {
    /// Draws the table so that it fills `rect`. Until that picture is ready, `meanwhile` or plain grass is shown.
    fn show(&mut self, ui: &Ui, rect: Rect, view: &View, meanwhile: Option<&Self>) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        if let Some((format, job)) = &mut self.painting
            && let Some(pixels) = job.poll()
        {
            let texture = texture_of(ui.ctx(), pixels.ok().map(|pixels| pixels.0));
            (self.texture, self.painting) = (Some((*format, texture)), None);
        }
        let wanted = format(ui, rect);
        if self.texture.as_ref().is_none_or(|texture| texture.0 != wanted) {
            if take_turn(ui, self.painting.is_some()) {
                self.painting = Some((wanted, Running::start(painting(view, wanted))));
            }
            // Poll slowly, since repainting every frame would take CPU time from the job.
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
        match self.texture.as_ref().or(meanwhile.and_then(|other| other.texture.as_ref())) {
            Some((_, texture)) => Image::new(texture).paint_at(ui, rect),
            None => _ = ui.painter().rect_filled(rect, 0.0, theme::GRASS),
        }
    }
}

impl Backdrop {
    pub fn new(view: View) -> Self {
        Self { view, small: Cached::default(), large: Cached::default() }
    }

    pub fn of(scenario: Scenario) -> Self {
        Self::new(opening(scenario).seen_by(Viewer::Both))
    }

    pub fn of_stock_battles() -> Vec<Self> {
        stock::all().filter_map(|(_, source)| Scenario::load(&source).ok()).map(Self::of).collect()
    }

    /// Like `picture`, but with a separate texture, so that both can be shown at once.
    pub fn thumbnail(&mut self, ui: &Ui, rect: Rect) {
        self.small.show(ui, rect, &self.view, None);
    }

    /// Draws the whole table, centered in `room`.
    pub fn whole(&mut self, ui: &Ui, room: Rect) {
        let table = narrow(self.view.ground().size);
        self.picture(ui, Rect::from_center_size(room.center(), table * (room.size() / table).min_elem()));
    }

    /// Draws the terrain and the armies, filling `rect`.
    pub fn picture(&mut self, ui: &Ui, rect: Rect) {
        self.large.show(ui, rect, &self.view, Some(&self.small));
    }
}

/// A unit by itself, as large as will fit.
pub fn portrait(ui: &Ui, rect: Rect, unit: &Unit) {
    portrait_up_to(ui, rect, unit, PORTRAIT_SCALE);
}

pub fn large_portrait(ui: &Ui, rect: Rect, unit: &Unit) {
    portrait_up_to(ui, rect, unit, 2.0 * PORTRAIT_SCALE);
}

fn portrait_up_to(ui: &Ui, rect: Rect, unit: &Unit, largest: f64) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (size, pixels_per_point, palette) = format(ui, rect);
    let scale = (size / (unit.body.half * 2.0 + 0.7)).min_element().min(largest);
    let (mut canvas, mut layers) =
        (Canvas::new(Viewport::centered(unit.body.center, scale, size), palette), Layers::default());
    layers.add(unit, unit.pose, 1.0, 0.0);
    canvas.layers(layers);
    let list = canvas.finish(|_| Vector::ZERO);
    let id = Id::new(format!("portrait {pixels_per_point} {list:?}"));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let texture = texture_of(ui.ctx(), Picture::of(&list, None).pixels(pixels_per_point).ok());
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    Image::new(&texture).corner_radius(6).paint_at(ui, rect);
}
