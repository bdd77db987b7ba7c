//! Rasterizes the painted ground in the background: the whole table, and in more detail the part that is in view.

use std::time::Duration;

use bevy_egui::egui::Context;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::geometry::Rect;
use crate::picture;
use crate::rules::TerrainKind;
use crate::scenario::{Feature, Ground};
use crate::scene::display::Viewport;
use crate::scene::ground;
use crate::ui::prelude::{Arc, Scenario, Task, Vector, background, check_ready};

/// The longer side of the first, rough picture of the table, and the most for any picture, in pixels.
const ROUGH: f64 = 512.0;
const LARGEST: f64 = 4096.0;
/// A picture is made again once it is shown this many times larger than it was made.
const MOST_ENLARGED: f64 = 1.08;
/// The detailed picture covers this many times the view's width and height, so that a short pan needs no new one.
const DETAIL_MARGIN: f64 = 1.3;

/// A picture of an upright area of the table.
pub struct GroundImage {
    pub area: Rect,
    pub pixels: Pixmap,
}

impl GroundImage {
    /// Whether it shows all of `area` with at least about this many pixels to the inch.
    fn serves(&self, area: &Rect, resolution: f64) -> bool {
        let covers = ((area.center - self.area.center).abs() + area.half).cmple(self.area.half + 0.01).all();
        covers && f64::from(self.pixels.width()) / self.area.width() * MOST_ENLARGED >= resolution
    }
}

/// A picture, and the parsed SVG that it was made from.
type Rasterized = Option<(Arc<Tree>, GroundImage)>;

pub struct GroundImages {
    scenario: Arc<Scenario>,
    tree: Option<Arc<Tree>>,
    whole: Option<Arc<GroundImage>>,
    detail: Option<Arc<GroundImage>>,
    /// The terrain has changed since `whole` was made.
    is_outdated: bool,
    /// The viewport in the last frame. No detail is made while the camera moves.
    viewport: Option<Viewport>,
    task: Option<Task<Rasterized>>,
    has_failed: bool,
    /// The pictures from before the last change. In hotseat the two sides may see different terrain, and painting it again at
    /// each handover would show that they do.
    previous: Option<Box<Self>>,
}

/// The features that are painted. Skips stakes, which are sprites, and features that a spell has moved off the table.
fn painted(ground: &Ground) -> impl Iterator<Item = &Feature> {
    ground.features.iter().filter(|feature| {
        feature.kind != TerrainKind::Stakes && feature.region.bounds().0.cmplt(ground.size + 100.0).all()
    })
}

fn rasterize(tree: &Tree, area: Rect, resolution: f64) -> Option<GroundImage> {
    let size = (area.half * 2.0 * resolution).round().max(Vector::ONE);
    let (scale, corner) = (size / area.half / 2.0, area.center - area.half);
    let transform = Transform::from_translate(-corner.x as f32, -corner.y as f32)
        .post_scale(scale.x as f32, scale.y as f32);
    let mut pixels = Pixmap::new(size.x as u32, size.y as u32)?;
    resvg::render(tree, transform, &mut pixels.as_mut());
    Some(GroundImage { area, pixels })
}

/// The part of an upright area that is on the table.
fn on_table(area: Rect, table: Vector) -> Rect {
    let (low, high) = ((area.center - area.half).max(Vector::ZERO), (area.center + area.half).min(table));
    Rect::upright(low.midpoint(high), (high - low).max(Vector::splat(0.01)) / 2.0)
}

impl GroundImages {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let (tree, whole, detail, viewport, task) = Default::default();
        Self {
            scenario,
            tree,
            whole,
            detail,
            is_outdated: false,
            viewport,
            task,
            has_failed: false,
            previous: None,
        }
    }

    pub fn table(&self) -> Vector {
        self.scenario.ground.size
    }

    fn shows(&self, scenario: &Arc<Scenario>) -> bool {
        let (own, other) = (&self.scenario.ground, &scenario.ground);
        Arc::ptr_eq(&self.scenario, scenario) || (own.size == other.size && painted(own).eq(painted(other)))
    }

    /// Follows a change of terrain. The old picture is shown meanwhile only in the editor, or if terrain has just
    /// moved. Otherwise it could reveal an illusion.
    pub fn follow(&mut self, scenario: &Arc<Scenario>, is_editing: bool) {
        if !self.shows(scenario) {
            let (old, new) = (&self.scenario.ground, &scenario.ground);
            let keeps = old.size == new.size && (is_editing || painted(old).count() == painted(new).count());
            let fresh = Self {
                whole: self.whole.clone().filter(|_| keeps),
                is_outdated: true,
                ..Self::new(scenario.clone())
            };
            let next = self
                .previous
                .take()
                .filter(|previous| previous.shows(scenario))
                .map_or(fresh, |previous| *previous);
            let previous = std::mem::replace(self, next);
            self.previous = Some(Box::new(previous));
        }
        self.scenario = scenario.clone();
    }

    /// The pictures to show, from the bottom. Starts work on a sharper one if the view needs it.
    pub fn images(&mut self, context: &Context, viewport: Viewport) -> Vec<Arc<GroundImage>> {
        let (table, resolution) = (self.table(), viewport.scale * f64::from(context.pixels_per_point()));
        let (all, seen) = (Rect::upright(table / 2.0, table / 2.0), on_table(viewport.area(), table));
        if let Some(made) = self.task.as_mut().and_then(check_ready) {
            (self.task, self.has_failed) = (None, made.is_none());
            if let Some((tree, image)) = made {
                let slot = if image.area == all { &mut self.whole } else { &mut self.detail };
                (*slot, self.tree, self.is_outdated) = (Some(Arc::new(image)), Some(tree), false);
            }
        }
        let serves = |image: &Option<Arc<GroundImage>>, area: &Rect, resolution: f64| {
            image.as_ref().is_some_and(|image| image.serves(area, resolution))
        };
        let limited =
            |area: Rect, resolution: f64| (area, resolution.min(LARGEST / area.half.max_element() / 2.0));
        let fitted =
            limited(all, resolution * (viewport.size / viewport.scale / table).min_element().min(1.0));
        let near = limited(on_table(Rect { half: seen.half * DETAIL_MARGIN, ..seen }, table), resolution);
        let is_sharp = serves(&self.whole, &seen, near.1);
        let wanted = if self.whole.is_none() || self.is_outdated {
            Some((all, fitted.1.min(ROUGH / table.max_element())))
        } else if !is_sharp && !serves(&self.detail, &seen, near.1) {
            Some(near)
        } else {
            Some(fitted).filter(|fitted| !serves(&self.whole, &all, fitted.1))
        };
        let is_still = self.viewport.replace(viewport) == Some(viewport);
        if let Some((area, resolution)) = wanted.filter(|_| !self.has_failed) {
            if self.task.is_none() && (is_still || self.tree.is_none()) {
                self.begin(area, resolution);
            }
            // Poll slowly, since repainting every frame would take CPU time from the task.
            context.request_repaint_after(Duration::from_millis(60));
        }
        // Each picture costs a pass over the screen, so one that is hidden or not needed is left out.
        let detail =
            self.detail.clone().filter(|detail| !is_sharp && !detail.serves(&detail.area, resolution * 3.0));
        let whole = self.whole.clone().filter(|_| !serves(&detail, &seen, 0.0));
        whole.into_iter().chain(detail).collect()
    }

    fn begin(&mut self, area: Rect, resolution: f64) {
        let (scenario, tree) = (self.scenario.clone(), self.tree.clone());
        self.task = Some(background::spawn(async move {
            let (size, features) =
                (scenario.ground.size, painted(&scenario.ground).cloned().collect::<Vec<_>>());
            let tree = tree
                .or_else(|| picture::parse(&ground::paint(size.x, size.y, &features)).ok().map(Arc::new))?;
            rasterize(&tree, area, resolution).map(|image| (tree, image))
        }));
    }
}
