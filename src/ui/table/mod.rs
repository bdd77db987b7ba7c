//! The table. A screen builds its display list with a `Table`, and the systems in `render/` turn that into entities.

mod camera;
mod consequences;
mod effects;
mod fantasy_effects;
mod fire_overlay;
mod frame;
mod ground;
mod input;
mod labels;
mod magic_overlay;
mod move_overlay;
pub mod render;
mod ruler;
mod thumbnail;
mod war_overlay;

use bevy_egui::egui::{Context, Id, Response, Vec2};

use super::playback::Playing;
pub use crate::scene::display::tags::conditions;
use crate::scene::display::{self, Animation, Color, DisplayList, atmosphere, tags, troops};
pub use crate::scene::display::{Canvas, Label};
use crate::scene::figures::Fallen;
use crate::scene::signs::Sign;
use crate::ui::prelude::*;
pub use camera::Camera;
use ground::{GroundImage, GroundImages};
pub use thumbnail::{Backdrop, large_portrait, opening, portrait, texture_of};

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

pub struct Table {
    pub camera: Camera,
    pub ruler: ruler::Ruler,
    ground: GroundImages,
    tools: frame::Tools,
    press: input::Press,
    /// What the pointer has done to the table in this frame. `steer` sets it.
    response: Option<Response>,
}

pub struct TableScene<'a> {
    pub view: &'a View,
    pub fallen: &'a [Fallen],
    pub playing: Option<Playing<'a>>,
    pub signs: &'a [Sign],
}

/// One table, as it is to be rendered in this frame.
pub struct DrawnTable {
    /// The part of the window that the display list's viewport fills, and the part of that which is on the table.
    rect: Rect,
    clip: Rect,
    pixels_per_point: f32,
    ground: Vec<Arc<GroundImage>>,
    pub list: DisplayList,
}

/// The tables that have been drawn since the last call.
pub fn take_drawn(context: &Context) -> Vec<Arc<DrawnTable>> {
    context.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default()
}

fn narrow(vector: Vector) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}

fn widen(vector: Vec2) -> Vector {
    Vector::new(vector.x.into(), vector.y.into())
}

fn animation<'a>(playing: Option<Playing<'a>>) -> Animation<'a> {
    playing.map(|playing| (playing.event, playing.progress))
}

impl Table {
    pub fn new(view: &View) -> Self {
        Self {
            camera: Camera::new(view.ground().size),
            ruler: ruler::Ruler::default(),
            ground: GroundImages::new(view.scenario.clone()),
            tools: frame::Tools::default(),
            press: input::Press::default(),
            response: None,
        }
    }

    /// Moves the camera, and works the ruler and the corner buttons.
    pub fn steer(&mut self, ui: &Ui, rect: Rect, view: &View, arrow_keys: bool) {
        let response = ui.interact(rect, Id::new("table"), Sense::CLICK | Sense::DRAG);
        self.camera.fit(rect.shrink(frame::WIDTH));
        self.camera.steer(ui, &response, arrow_keys);
        super::spoken::table(&response, view);
        self.tools.show(ui, rect, view, &mut self.camera, &mut self.ruler);
        if self.ruler.in_hand {
            self.ruler.handle(ui, &response, &self.camera);
        }
        self.response = Some(response);
    }

    /// What the pointer has done, unless the ruler has it.
    fn response(&self) -> Option<Response> {
        self.response.clone().filter(|_| !self.ruler.in_hand)
    }

    /// Finds the unit under the pointer.
    pub fn pick(&self, view: &View, controls: &mut Controls) {
        controls.hovered =
            self.response().and_then(|response| input::unit_under(view, &response, &self.camera));
    }

    /// Turns clicks and drags into selections, previews and orders.
    pub fn drag(&mut self, ui: &Ui, session: &mut Session, controls: &mut Controls) {
        if let Some(response) = self.response() {
            self.press.handle(ui, &response, &self.camera, session, controls);
        }
    }

    /// Draws the battle that is being played. `lit` are the units of the log entry under the pointer.
    pub fn draw_battle(
        &mut self,
        ui: &Ui,
        rect: Rect,
        session: &Session,
        controls: &Controls,
        lit: &[UnitId],
    ) {
        let (view, playing) = (session.shown(), session.playback.playing(&session.game));
        self.ground.follow(&view.scenario, false);
        let mut canvas = self.canvas(ui, rect);
        troops::under(&mut canvas, view, &session.playback.fallen);
        move_overlay::pencilled(&mut canvas, view, session.game.table());
        let decision = session.decision();
        match decision.map(|decision| &decision.question) {
            Some(Question::Fire { declared, .. }) => {
                fire_overlay::under(&mut canvas, view, controls, declared)
            }
            Some(Question::Move) => move_overlay::under(&mut canvas, view, controls),
            _ => {}
        }
        troops::units(&mut canvas, view, animation(playing));
        if let Some(unit) = controls.hovered.filter(|_| decision.is_some() && controls.intent.is_none()) {
            crate::scene::modules::unit_signs(view, &view[unit]).for_each(|sign| canvas.sign(&sign));
        }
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
        decision
            .into_iter()
            .for_each(|decision| super::siege::overlay::show(&mut canvas, view, controls, decision));
        self.finish(ui, rect, canvas, view, playing, lit);
    }

    /// Draws a position that cannot be changed.
    pub fn draw_scene(&mut self, ui: &Ui, rect: Rect, scene: &TableScene, lit: &[UnitId]) {
        self.ground.follow(&scene.view.scenario, false);
        let mut canvas = self.canvas(ui, rect);
        display::position(&mut canvas, scene.view, scene.fallen, animation(scene.playing), scene.signs);
        self.finish(ui, rect, canvas, scene.view, scene.playing, lit);
    }

    /// Shows a lesson's table, which has no buttons. Returns whether the camera is still moving toward `focus`.
    pub fn table_scene(
        &mut self,
        ui: &Ui,
        rect: Rect,
        scene: &TableScene,
        focus: Option<(Vector, Vector)>,
    ) -> bool {
        let response = ui.interact(rect, Id::new(("table", rect.left() as i32)), Sense::CLICK | Sense::DRAG);
        self.camera.fit(rect.shrink(frame::WIDTH / 2.0));
        self.camera.steer(ui, &response, false);
        super::spoken::table(&response, scene.view);
        let seconds = ui.input(|input| input.unstable_dt.min(0.2));
        let gliding = focus.is_some_and(|focus| self.camera.glide(focus, seconds));
        self.draw_scene(ui, rect, scene, &[]);
        gliding
    }

    /// Handles input in the editor and deployment. Returns the pointer's response, or `None` while the ruler is active.
    pub fn respond_to_editing(&mut self, ui: &Ui, rect: Rect, view: &View) -> Option<Response> {
        // Do not render the terrain again during a drag.
        if !ui.input(|input| input.pointer.any_down()) {
            if self.ground.table() != view.ground().size {
                self.camera = Camera::new(view.ground().size);
            }
            self.ground.follow(&view.scenario, true);
        }
        self.steer(ui, rect, view, true);
        self.response()
    }

    /// Draws the table in the editor and deployment. `marks` draws the overlays.
    pub fn draft(&mut self, ui: &Ui, rect: Rect, view: &View, marks: impl FnOnce(&mut Canvas)) {
        let mut canvas = self.canvas(ui, rect);
        display::position(&mut canvas, view, &[], None, &[]);
        marks(&mut canvas);
        self.finish(ui, rect, canvas, view, None, &[]);
    }

    fn canvas(&self, ui: &Ui, rect: Rect) -> Canvas {
        let mut canvas = Canvas::new(self.camera.viewport(rect), theme::palette());
        let pointer = ui.ctx().pointer_latest_pos().filter(|&point| rect.contains(point));
        canvas.pointer = pointer.map(|point| self.camera.place(point));
        canvas
    }

    /// Draws everything that goes above the overlays, and hands the display list to the renderer.
    fn finish(
        &mut self,
        ui: &Ui,
        rect: Rect,
        mut canvas: Canvas,
        view: &View,
        playing: Option<Playing>,
        lit: &[UnitId],
    ) {
        for unit in lit.iter().map(|&unit| &view[unit]).filter(|unit| unit.is_on_table()) {
            canvas.ring(&unit.body, Color::WHITE);
        }
        playing.into_iter().for_each(|playing| effects::show(&mut canvas, view, playing));
        self.ruler.show(&mut canvas, view);
        let is_resting = ui.is_enabled() && !ui.input(|input| input.pointer.any_down());
        let hovered =
            canvas.pointer.filter(|_| is_resting).and_then(|at| super::controls::unit_at(view, at, 0.0));
        let named: Vec<_> = hovered.map(|unit| unit.id).into_iter().collect();
        tags::show(&mut canvas, view, animation(playing), &named);
        atmosphere::caption(&mut canvas, view);

        let painter = ui.painter_at(rect);
        frame::paint(&painter, self.camera.table_rect());
        let scale_bar = self.tools.scale_bar(&painter, &self.camera);
        let covered = super::covered::rects(ui.ctx()).into_iter().chain([scale_bar, self.tools.rect]);
        canvas.reserved.extend(covered.map(|rect| self.camera.footprint(rect)));
        let list = canvas.finish(|label| labels::measure(&painter, label));
        labels::paint(&painter, rect.min, &list.labels);

        let (ground, clip) =
            (self.ground.images(ui.ctx(), list.viewport), rect.intersect(self.camera.table_rect()));
        let drawn =
            Arc::new(DrawnTable { rect, clip, pixels_per_point: ui.pixels_per_point(), ground, list });
        ui.data_mut(|data| data.get_temp_mut_or_default::<Vec<Arc<DrawnTable>>>(Id::NULL).push(drawn));
    }
}
