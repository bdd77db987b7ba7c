//! The table widget: drawing and pointer input.

mod atlas;
mod atmosphere;
mod backdrop;
mod blocks;
mod camera;
mod canvas;
mod consequences;
mod effects;
mod fantasy_effects;
mod fire_overlay;
mod input;
mod labels;
mod magic_overlay;
mod move_overlay;
mod ruler;
mod troops;
mod war_overlay;

use bevy_egui::egui::{Response, Stroke};

use super::playback::Playing;
use crate::scene::figures::Fallen;
use crate::scene::signs::Sign;
use crate::ui::prelude::*;
pub use atlas::{Atlas, parse as parse_svg};
pub use backdrop::{Backdrop, opening, portrait};
pub use camera::Camera;
pub use canvas::Canvas;
pub use labels::Label;
pub use troops::conditions;

/// Imports shared by the files that draw on the table.
mod prelude {
    pub use bevy_egui::egui::{Color32, Stroke};

    pub use super::{Canvas, Label};
    pub use crate::battle::{Unit, View};
    pub use crate::geometry::Vector;
    pub use crate::scenario::{Side, UnitId};
    pub(super) use crate::scene::reach;
    pub use crate::scene::working::{count, list, percent};
    pub use crate::ui::playback::Playing;
    pub(super) use crate::ui::theme;
    pub use crate::ui::theme::Translucent;
}

/// The wooden edge of the table, in points.
const FRAME: f32 = 12.0;

pub struct Table {
    backdrop: Backdrop,
    pub camera: Camera,
    pub ruler: ruler::Ruler,
    /// The screen area of the table's corner buttons.
    tools: Rect,
    /// How far the buttons are shifted along the edge, in points, to avoid covering a unit.
    aside: f32,
    hand: input::Press,
}

pub struct TableScene<'a> {
    pub view: &'a View,
    pub fallen: &'a [Fallen],
    pub playing: Option<Playing<'a>>,
    pub signs: &'a [Sign],
}

impl Table {
    pub fn new(view: &View) -> Self {
        Self {
            camera: Camera::new(view.ground().size),
            backdrop: Backdrop::new(view.clone()),
            ruler: ruler::Ruler::default(),
            tools: Rect::ZERO,
            aside: 0.0,
            hand: input::Press::default(),
        }
    }

    /// `lit` are the units of the log entry under the pointer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        atlas: &mut Atlas,
        session: &mut Session,
        controls: &mut Controls,
        lit: &[UnitId],
    ) {
        let response = self.respond(ui, rect, true);
        super::spoken::table(&response, session.shown());
        self.make_way(ui, rect, session.shown());
        if !self.ruler.in_hand {
            self.hand.handle(ui, &response, &self.camera, session, controls);
        }

        let (view, playing) = (session.shown(), session.playback.playing(&session.game));
        let mut canvas = Canvas::new(ui, rect, &self.camera, atlas, &view.scenario);
        lay_ground(&mut canvas, &mut self.backdrop, view, rect);
        troops::ground_sprites(&mut canvas, view, &session.playback.fallen);
        move_overlay::pencilled(&mut canvas, view, session.game.table());

        let decision = session.decision();
        match decision.map(|decision| &decision.question) {
            Some(Question::Fire { declared, .. }) => {
                fire_overlay::under(&mut canvas, view, controls, declared)
            }
            Some(Question::Move) => move_overlay::under(&mut canvas, view, controls),
            _ => {}
        }
        troops::units(&mut canvas, view, playing);
        let watched = controls.hovered.filter(|_| decision.is_some() && controls.intent.is_none());
        watched
            .into_iter()
            .flat_map(|unit| crate::scene::modules::unit_signs(view, &view[unit]))
            .for_each(|sign| canvas.sign(&sign));
        match decision {
            Some(decision) if controls.harassing => fire_overlay::harassing(&mut canvas, view, decision.side),
            Some(decision) if decision.question == Question::Move => {
                move_overlay::over(&mut canvas, view, controls)
            }
            Some(&Decision { question: Question::Magic { unit }, .. }) => {
                magic_overlay::show(&mut canvas, view, &view[unit], &controls.spell_selection)
            }
            Some(decision) => fire_overlay::over(&mut canvas, view, controls, decision),
            None => {}
        }
        self.finish(canvas, view, playing, lit);
    }

    /// Draws the table during a replay. The arrow keys control the timeline instead of the camera.
    pub fn watch(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        atlas: &mut Atlas,
        table_scene: &TableScene,
        lit: &[UnitId],
    ) {
        super::spoken::table(&self.respond(ui, rect, false), table_scene.view);
        let mut canvas = Canvas::new(ui, rect, &self.camera, atlas, &table_scene.view.scenario);
        lay_ground(&mut canvas, &mut self.backdrop, table_scene.view, rect);
        troops::ground_sprites(&mut canvas, table_scene.view, table_scene.fallen);
        troops::units(&mut canvas, table_scene.view, table_scene.playing);
        self.finish(canvas, table_scene.view, table_scene.playing, lit);
    }

    /// Handles input in the editor and deployment. Returns the pointer's response, or `None` while the ruler is active.
    pub fn respond_to_editing(&mut self, ui: &Ui, rect: Rect, view: &View) -> Option<Response> {
        // Do not render the terrain again during a drag.
        if !Arc::ptr_eq(&self.backdrop.view.scenario, &view.scenario)
            && !ui.input(|input| input.pointer.any_down())
        {
            if self.backdrop.view.ground().size != view.ground().size {
                self.camera = Camera::new(view.ground().size);
            }
            self.backdrop.remake(view);
        }
        let response = self.respond(ui, rect, true);
        super::spoken::table(&response, view);
        self.make_way(ui, rect, view);
        Some(response).filter(|_| !self.ruler.in_hand)
    }

    /// Draws the table in the editor and deployment. `marks` draws the overlays.
    pub fn draft(
        &mut self,
        ui: &Ui,
        rect: Rect,
        atlas: &mut Atlas,
        view: &View,
        marks: impl FnOnce(&mut Canvas),
    ) {
        let mut canvas = Canvas::new(ui, rect, &self.camera, atlas, &view.scenario);
        lay_painting(&mut canvas, &mut self.backdrop, rect);
        troops::ground_sprites(&mut canvas, view, &[]);
        troops::units(&mut canvas, view, None);
        marks(&mut canvas);
        self.finish(canvas, view, None, &[]);
    }

    fn respond(&mut self, ui: &Ui, rect: Rect, arrow_keys: bool) -> Response {
        let response = ui.interact(rect, ui.id().with("table"), Sense::CLICK | Sense::DRAG);
        self.camera.fit(rect.shrink(FRAME));
        self.camera.steer(ui, &response, arrow_keys);
        let corner = rect.intersect(self.camera.table_rect()).right_bottom() - vec2(6.0 + self.aside, 6.0);
        self.tools = widgets::floating(ui, "tools", Align2::RIGHT_BOTTOM, corner, |ui| {
            let row = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                self.ruler.button(ui);
                self.camera.buttons(ui);
            });
            row.response.rect
        });
        if self.ruler.in_hand {
            self.ruler.handle(ui, &response, &self.camera);
        }
        response
    }

    /// Shifts the corner buttons off any unit they cover. Does nothing when zoomed in, since the player can pan.
    fn make_way(&mut self, ui: &Ui, rect: Rect, view: &View) {
        let table = self.camera.table_rect();
        if !rect.contains_rect(table) || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        let is_clear = |aside: f32| {
            let place = self.camera.footprint(self.tools.translate(vec2(self.aside - aside, 0.0)));
            // Ignore hidden units: in hotseat, moving the buttons would reveal them.
            !view.on_table().any(|unit| !unit.is_hidden() && unit.body.overlaps(&place))
        };
        let room = table.width() - 2.0 * self.tools.width();
        let places = (0_u8..40).map(|step| 60.0 * f32::from(step)).take_while(|&aside| aside < room);
        let aside = [self.aside.min(room.max(0.0))]
            .into_iter()
            .chain(places)
            .find(|&aside| is_clear(aside))
            .unwrap_or(0.0);
        if aside != self.aside {
            self.aside = aside;
            ui.ctx().request_repaint();
        }
    }

    /// Draws everything that goes above the figures and the overlays.
    fn finish(&self, mut canvas: Canvas, view: &View, playing: Option<Playing>, lit: &[UnitId]) {
        for unit in lit.iter().map(|&unit| &view[unit]).filter(|unit| unit.is_on_table()) {
            canvas.ring(&unit.body, Color32::WHITE);
        }
        playing.into_iter().for_each(|playing| effects::show(&mut canvas, view, playing));
        self.ruler.show(&mut canvas, view);
        troops::name_tags(&mut canvas, view, playing);
        atmosphere::caption(&mut canvas, view);
        canvas.figures.push(self.tools);
        self.scale_bar(&mut canvas, self.tools.width() + self.aside);
        canvas.place_labels();
    }

    /// Draws a read-only position. Returns whether the camera is still moving toward `focus`.
    pub fn table_scene(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        atlas: &mut Atlas,
        table_scene: &TableScene,
        focus: Option<(Vector, Vector)>,
    ) -> bool {
        let response =
            ui.interact(rect, ui.id().with(("exhibit", rect.left() as i32)), Sense::CLICK | Sense::DRAG);
        super::spoken::table(&response, table_scene.view);
        self.camera.fit(rect.shrink(FRAME / 2.0));
        self.camera.steer(ui, &response, false);
        let gliding =
            focus.is_some_and(|focus| self.camera.glide(focus, ui.input(|input| input.unstable_dt.min(0.2))));

        let &TableScene { view, fallen, playing, signs } = table_scene;
        let mut canvas = Canvas::new(ui, rect, &self.camera, atlas, &view.scenario);
        lay_ground(&mut canvas, &mut self.backdrop, view, rect);
        troops::ground_sprites(&mut canvas, view, fallen);
        signs.iter().filter(|sign| sign.is_low()).for_each(|sign| canvas.sign(sign));
        troops::units(&mut canvas, view, playing);
        signs.iter().filter(|sign| !sign.is_low()).for_each(|sign| canvas.sign(sign));
        playing.into_iter().for_each(|playing| effects::show(&mut canvas, view, playing));
        for unit in view.on_table() {
            canvas.label(Label::beside(
                troops::body(unit, playing),
                troops::tag(view, unit),
                theme::side(unit.side()),
            ));
        }
        self.scale_bar(&mut canvas, 0.0);
        canvas.place_labels();
        gliding
    }

    /// Draws the scale bar, leaving `beside` points free in the corner.
    fn scale_bar(&self, canvas: &mut Canvas, beside: f32) {
        let end = canvas.painter.clip_rect().intersect(self.camera.table_rect()).right_bottom()
            - vec2(20.0 + beside, 16.0);
        let inches =
            [3.0, 6.0, 12.0].into_iter().find(|inches| inches * self.camera.scale() > 75.0).unwrap_or(24.0);
        let start = end - vec2(inches * self.camera.scale(), 0.0);
        canvas.occupied.push(
            canvas
                .camera
                .footprint(Rect::from_min_max(start - vec2(0.0, 20.0), end + vec2(beside + 12.0, 8.0))),
        );
        let (stroke, tick) = (Stroke::new(1.5, Color32::WHITE), vec2(0.0, 4.0));
        for line in [[start, end], [start - tick, start + tick], [end - tick, end + tick]] {
            canvas.painter.line_segment(line, stroke);
        }
        canvas.painter.text(
            pos2(start.x.midpoint(end.x), end.y - 4.0),
            Align2::CENTER_BOTTOM,
            format!("{inches}″"),
            theme::plain(13.0),
            Color32::WHITE,
        );
    }
}

fn lay_ground(canvas: &mut Canvas, backdrop: &mut Backdrop, view: &View, rect: Rect) {
    backdrop.follow(view);
    lay_painting(canvas, backdrop, rect);
}

fn lay_painting(canvas: &mut Canvas, backdrop: &mut Backdrop, rect: Rect) {
    // Fill only the margins, since overdraw is slow with software rendering.
    let ground = canvas.camera.table_rect();
    for margin in [
        rect.with_max_x(ground.left()),
        rect.with_min_x(ground.right()),
        rect.with_max_y(ground.top()),
        rect.with_min_y(ground.bottom()),
    ] {
        canvas.painter.rect_filled(margin.expand(1.0), 0.0, theme::WOOD);
    }
    canvas.painter.rect_stroke(ground, 0.0, (2.0, Color32::from_black_alpha(150)), StrokeKind::Outside);
    backdrop.paint_ground(canvas);
    canvas.painter.shrink_clip_rect(ground.expand(FRAME));
}
