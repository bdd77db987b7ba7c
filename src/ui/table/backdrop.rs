//! The terrain texture for a table, and still pictures of a battle.

use std::sync::LazyLock;
use std::time::Duration;

use bevy::tasks::{AsyncComputeTaskPool, TaskPool};
use bevy_egui::egui::{ColorImage, TextureHandle, TextureOptions};
use resvg::tiny_skia::{Pixmap, Transform};

use super::canvas::Canvas;
use super::{Camera, atlas, troops};
use crate::battle::{Battle, Viewer};
use crate::rules::{Dice, TerrainKind};
use crate::scenario::{Feature, Ground, stock};
use crate::scene::figures::Layers;
use crate::scene::ground;
use crate::ui::prelude::*;

/// Texture sizes, in pixels along the table's longer side. The terrain is rendered larger as the view zooms in.
const SIZES: [f32; 6] = [256.0, 512.0, 1024.0, 1536.0, 2560.0, 4096.0];

/// Each running render task holds a clone, so the reference count gives the number of tasks.
static EASEL: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

pub struct Backdrop {
    pub view: View,
    small: Option<Box<Self>>,
    texture: Option<(f32, TextureHandle)>,
    painting: Option<(f32, Task<Option<ColorImage>>)>,
}

/// The features in the terrain texture. Skips stakes, which are sprites, and features a spell has moved off the table.
fn painted(ground: &Ground) -> impl Iterator<Item = &Feature> {
    ground.features.iter().filter(|feature| {
        feature.kind != TerrainKind::Stakes && feature.region.bounds().0.cmplt(ground.size + 100.0).all()
    })
}

/// The whole table, before anything has happened on it.
pub fn opening(scenario: Scenario) -> View {
    Battle::new(Arc::new(scenario), Dice::seeded(0)).table().clone()
}

fn rasterize(ground: &Ground, pixels: f32) -> Option<ColorImage> {
    let svg = ground::paint(ground.size.x, ground.size.y, &painted(ground).cloned().collect::<Vec<_>>());
    let tree = atlas::parse(&svg)?;
    let size = (ground.size * f64::from(pixels) / ground.size.max_element()).round();
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32)?;
    let transform =
        Transform::from_scale(size.x as f32 / tree.size().width(), size.y as f32 / tree.size().height());
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Some(atlas::image(&pixmap))
}

impl Backdrop {
    pub fn new(view: View) -> Self {
        Self { view, small: None, texture: None, painting: None }
    }

    pub fn of(scenario: Scenario) -> Self {
        Self::new(opening(scenario).seen_by(Viewer::Both))
    }

    pub fn of_stock_battles() -> Vec<Self> {
        stock::all().filter_map(|(_, source)| Scenario::load(&source).ok()).map(Self::of).collect()
    }

    /// Updates the terrain in the editor. The old texture is shown until the new one is ready.
    pub fn remake(&mut self, view: &View) {
        if self.view.ground() != view.ground() {
            (self.texture, self.painting) = (self.texture.take().map(|texture| (0.0, texture.1)), None);
        }
        self.view = view.clone();
    }

    /// Updates the terrain when a spell moves it or a different side's illusions apply.
    pub(super) fn follow(&mut self, view: &View) {
        if !Arc::ptr_eq(&self.view.scenario, &view.scenario) {
            if !painted(self.view.ground()).eq(painted(view.ground())) {
                // Keep the old texture meanwhile only if terrain has just moved. Otherwise it could reveal an illusion.
                let alike = painted(self.view.ground()).count() == painted(view.ground()).count();
                (self.texture, self.painting) =
                    (self.texture.take().filter(|_| alike).map(|texture| (0.0, texture.1)), None);
            }
            self.view.scenario = view.scenario.clone();
        }
    }

    /// Draws the terrain. The thumbnail or plain grass is shown until the first texture is ready.
    pub(super) fn paint_ground(&mut self, canvas: &Canvas) {
        let (context, rect) = (canvas.painter.ctx(), canvas.camera.table_rect());
        let needed = rect.size().max_elem() * context.pixels_per_point();
        let largest = context.input(|input| input.max_texture_side) as f32;
        let wanted =
            SIZES.into_iter().find(|&size| size >= needed).unwrap_or(SIZES[SIZES.len() - 1]).min(largest);

        let (pool, due) = (
            AsyncComputeTaskPool::get_or_init(TaskPool::default),
            self.texture.as_ref().is_none_or(|texture| texture.0 != wanted),
        );
        // Start only if a thread is free. A queued task for a hidden table would delay a visible one.
        if due && self.painting.is_none() && Arc::strong_count(&EASEL) <= pool.thread_num() {
            // Render a small texture first, since it is ready sooner.
            let wanted = if self.texture.as_ref().is_none_or(|texture| texture.0 == 0.0) {
                wanted.min(SIZES[1])
            } else {
                wanted
            };
            let (scenario, easel) = (self.view.scenario.clone(), EASEL.clone());
            let task = pool.spawn(async move { (rasterize(&scenario.ground, wanted), easel).0 });
            self.painting = Some((wanted, task));
        }
        if let Some((size, task)) = &mut self.painting
            && let Some(image) = check_ready(task)
        {
            let image = image.unwrap_or_else(|| ColorImage::filled([1, 1], theme::GRASS));
            self.texture = Some((*size, context.load_texture("ground", image, TextureOptions::LINEAR)));
            self.painting = None;
        }
        if due || self.painting.is_some() {
            // Poll slowly, since repainting every frame would take CPU time from the render task.
            context.request_repaint_after(Duration::from_millis(60));
        }
        match self.texture.as_ref().or(self.small.as_ref().and_then(|small| small.texture.as_ref())) {
            Some((_, texture)) => canvas.painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            ),
            None => canvas.painter.rect_filled(rect, 0.0, theme::GRASS),
        };
    }

    /// Like `picture`, but with a separate small texture, so that both can be shown at once.
    pub fn thumbnail(&mut self, ui: &Ui, rect: Rect, atlas: &mut Atlas) {
        self.small.get_or_insert_with(|| Box::new(Self::new(self.view.clone()))).picture(ui, rect, atlas);
    }

    /// Draws the whole table, centered in `room`.
    pub fn whole(&mut self, ui: &Ui, room: Rect, atlas: &mut Atlas) {
        let table = vec2(self.view.ground().size.x as f32, self.view.ground().size.y as f32);
        self.picture(
            ui,
            Rect::from_center_size(room.center(), table * (room.size() / table).min_elem()),
            atlas,
        );
    }

    /// Draws the terrain and the armies, filling `rect`.
    pub fn picture(&mut self, ui: &Ui, rect: Rect, atlas: &mut Atlas) {
        let mut camera = Camera::new(self.view.ground().size);
        camera.fill(rect);
        let mut canvas = Canvas::new(ui, rect, &camera, atlas, &self.view.scenario);
        self.paint_ground(&canvas);
        troops::ground_sprites(&mut canvas, &self.view, &[]);
        troops::units(&mut canvas, &self.view, None);
    }
}

/// A unit by itself, as large as will fit.
pub fn portrait(ui: &Ui, rect: Rect, atlas: &mut Atlas, view: &View, unit: &Unit) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let size = vec2(unit.body.half.x as f32, unit.body.half.y as f32) * 2.0 + vec2(0.7, 0.7);
    let camera = Camera::close_up(
        unit.body.center,
        rect,
        (rect.width() / size.x).min(rect.height() / size.y).min(36.0),
    );
    ui.painter().rect_filled(rect, 6.0, theme::GRASS);
    let mut layers = Layers::default();
    layers.add(unit, unit.pose, 1.0, 0.0);
    Canvas::new(ui, rect, &camera, atlas, &view.scenario).layers(layers);
}
