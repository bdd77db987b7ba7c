//! Rasterizes the painted ground in the background: the whole table, and in more detail the part that is in view.

use std::time::Duration;

use bevy_egui::egui::Context;
use resvg::tiny_skia::Pixmap;

use super::render::largest_texture;
use crate::geometry::Rect;
use crate::rules::TerrainKind;
use crate::scenario::{Feature, Ground};
use crate::scene::display::Viewport;
use crate::ui::jobs::Running;
use crate::ui::jobs::ground::PaintGround;
use crate::ui::prelude::{Arc, Scenario, Vector};

/// The longer side of the first, rough picture of the table, in pixels.
const ROUGH: f64 = 512.0;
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

pub struct GroundImages {
    scenario: Arc<Scenario>,
    whole: Option<Arc<GroundImage>>,
    detail: Option<Arc<GroundImage>>,
    /// The terrain has changed since `whole` was made.
    is_outdated: bool,
    /// The viewport in the last frame. No detail is made while the camera moves.
    viewport: Option<Viewport>,
    /// The area that is being painted.
    painting: Option<(Rect, Running<PaintGround>)>,
    has_failed: bool,
    /// The pictures from before the last change. In hotseat the two sides may see different terrain, and painting it again at
    /// each handover would show that they do.
    previous: Option<Box<Self>>,
}

/// The features that are painted. Skips stakes, which are sprites, and features that a spell has moved off the table.
pub fn painted(ground: &Ground) -> impl Iterator<Item = &Feature> {
    ground.features.iter().filter(|feature| {
        feature.kind != TerrainKind::Stakes && feature.region.bounds().0.cmplt(ground.size + 100.0).all()
    })
}

/// The part of an upright area that is on the table.
fn on_table(area: Rect, table: Vector) -> Rect {
    let (low, high) = ((area.center - area.half).max(Vector::ZERO), (area.center + area.half).min(table));
    Rect::upright(low.midpoint(high), (high - low).max(Vector::splat(0.01)) / 2.0)
}

impl GroundImages {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let (whole, detail, viewport, painting) = Default::default();
        Self {
            scenario,
            whole,
            detail,
            is_outdated: false,
            viewport,
            painting,
            has_failed: false,
            previous: None,
        }
    }

    pub fn table(&self) -> Vector {
        self.scenario.ground.size
    }

    fn shows(&self, scenario: &Arc<Scenario>) -> bool {
        let (own, other) = (&self.scenario.ground, &scenario.ground);
        Arc::ptr_eq(&self.scenario, scenario)
            || (own.size == other.size
                && painted(own).eq(painted(other))
                && self.scenario.map() == scenario.map())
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
        if let Some((area, made)) = self.painting.as_mut().and_then(|(area, job)| Some((*area, job.poll()?)))
        {
            (self.painting, self.has_failed) = (None, made.is_err());
            if let Ok(pixels) = made {
                let slot = if area == all { &mut self.whole } else { &mut self.detail };
                (*slot, self.is_outdated) = (Some(Arc::new(GroundImage { area, pixels: pixels.0 })), false);
            }
        }
        let serves = |image: &Option<Arc<GroundImage>>, area: &Rect, resolution: f64| {
            image.as_ref().is_some_and(|image| image.serves(area, resolution))
        };
        let limited = |area: Rect, resolution: f64| {
            (area, resolution.min(f64::from(largest_texture()) / area.half.max_element() / 2.0))
        };
        let fitted =
            limited(all, resolution * (viewport.size / viewport.scale / table).min_element().min(1.0));
        let near = limited(on_table(Rect { half: seen.half * DETAIL_MARGIN, ..seen }, table), resolution);
        let is_sharp = serves(&self.whole, &seen, near.1);
        let is_first = self.whole.is_none() || self.is_outdated;
        let wanted = if is_first {
            Some((all, fitted.1.min(ROUGH / table.max_element())))
        } else if !is_sharp && !serves(&self.detail, &seen, near.1) {
            Some(near)
        } else {
            Some(fitted).filter(|fitted| !serves(&self.whole, &all, fitted.1))
        };
        let is_still = self.viewport.replace(viewport) == Some(viewport);
        if let Some((area, resolution)) = wanted.filter(|_| !self.has_failed) {
            if self.painting.is_none() && (is_still || is_first) {
                let features = painted(&self.scenario.ground).cloned().collect();
                let terrain = (table, features, self.scenario.map().cloned());
                self.painting =
                    Some((area, Running::start(PaintGround { terrain, area, resolution, figures: None })));
            }
            // Poll slowly, since repainting every frame would take CPU time from the job.
            context.request_repaint_after(Duration::from_millis(60));
        }
        // Each picture costs a pass over the screen, so one that is hidden or not needed is left out.
        let detail =
            self.detail.clone().filter(|detail| !is_sharp && !detail.serves(&detail.area, resolution * 3.0));
        let whole = self.whole.clone().filter(|_| !serves(&detail, &seen, 0.0));
        whole.into_iter().chain(detail).collect()
    }
}
