//! Drawing the terrain cards and laying them, and then picking an edge.

use bevy_egui::egui::Shape;

use super::Page;
use crate::setup::Quick;
use crate::setup::cards::{self, CELLS, CardLayout, DRAWS};
use crate::ui::editing::marks;
use crate::ui::prelude::*;
use crate::ui::table::Label;

pub struct Cards {
    quick: Quick,
    players: [PlayerKind; 2],
    pub view: View,
    pub table: Table,
    turned: bool,
    /// For each card placed by a human player, the number of cards placed before it.
    marks: Vec<usize>,
}

fn view_of(quick: &Quick) -> View {
    opening(Validator::of(quick.table(), Rulebook::stock(), quick.file.scale()).scenario)
}

impl Cards {
    pub fn new(quick: Quick, players: [PlayerKind; 2]) -> Self {
        let view = view_of(&quick);
        let mut cards =
            Self { table: Table::new(&view), view, quick, players, turned: false, marks: Vec::new() };
        cards.let_the_computer_lay();
        cards
    }

    fn let_the_computer_lay(&mut self) {
        let draw = &mut self.quick.draw;
        while draw.in_hand().is_some_and(|(side, _)| self.players[side] != PlayerKind::Human)
            && draw.lay(draw.advice())
        {}
        (self.view, self.turned) = (view_of(&self.quick), false);
    }

    fn lay(&mut self, laying: CardLayout) {
        let before = self.quick.draw.drawn().count();
        if self.quick.draw.lay(laying) {
            self.marks.push(before);
            self.let_the_computer_lay();
        }
    }

    pub fn title(&self) -> String {
        match self.quick.draw.in_hand() {
            Some((side, None)) => format!("{} draws a blank", side.title()),
            Some((side, card)) => format!("{} lays the {}", side.title(), cards::title(card)),
            None => format!("{} picks an edge", self.quick.draw.chooser().title()),
        }
    }

    /// Returns the scenario once the terrain is laid and an edge is picked.
    pub fn show(&mut self, ui: &mut Ui, page: &Page) -> Option<ScenarioFile> {
        let (draw, zones) = (self.quick.draw.clone(), self.quick.zones());
        let response = self.table.respond_to_editing(ui, page.table, &self.view);
        let pointer =
            response.as_ref().and_then(|response| response.hover_pos()).map(|at| self.table.camera.place(at));
        let clicked = response.is_some_and(|response| response.clicked());
        let (hand, chooser) = (draw.in_hand(), draw.chooser());
        let cell =
            pointer.and_then(|at| (0..CELLS).find(|&cell| draw.cell(cell).rect().distance_to(at) == 0.0));
        let laying = cell
            .filter(|&cell| draw.is_free(cell) && hand.is_some_and(|hand| hand.1.is_some()))
            .map(|cell| CardLayout { cell, turned: self.turned });
        let chosen_for_him = (self.players[chooser] != PlayerKind::Human).then(|| draw.near_is_better());
        let near = chosen_for_him.or(cell.map(|cell| cell >= CELLS / 2)).filter(|_| hand.is_none());
        let holder = |near| if near { chooser } else { chooser.other() };
        let objectives = near.map_or(Vec::new(), |near| self.quick.with_edges(holder(near)).objectives);
        self.table.draft(ui, page.table, &self.view, |canvas| {
            for objective in &objectives {
                canvas.spot(objective.at.into(), theme::GOLD);
                canvas.label(Label::at(objective.at.into(), &objective.name, theme::TEXT));
            }
            for cell in (0..CELLS).filter(|_| hand.is_some()) {
                let (corners, lit) =
                    (draw.cell(cell).rect().corners(), laying.is_some_and(|laying| laying.cell == cell));
                let fill = if lit {
                    Color32::WHITE.with_opacity(0.06)
                } else {
                    Color32::BLACK.with_opacity(if draw.is_free(cell) { 0.0 } else { 0.18 })
                };
                canvas.patch(&corners, fill, (1.2, Color32::WHITE.with_opacity(0.5)));
            }
            for feature in laying.into_iter().flat_map(|laying| draw.preview(laying)) {
                marks::feature(canvas, &feature);
            }
            if let Some(near) = near {
                marks::zone(canvas, zones[usize::from(!near)], chooser, true);
                marks::zone(canvas, zones[usize::from(near)], chooser.other(), true);
            }
        });
        let picked = widgets::column(ui, "cards", page.panel, |ui| self.panel(ui, chosen_for_him));
        let foot = widgets::horizontal(ui, "foot", page.foot, |ui| {
            let label = match hand {
                Some((_, None)) => "Pass",
                Some(_) => "Lay it for me",
                None if chosen_for_him.is_some() => "Go on",
                None => "Pick for me",
            };
            let button = Button::new(label).key(Key::Enter).selected(matches!(label, "Pass" | "Go on"));
            button.size(page.foot.width(), 40.0).show(ui)
        });
        if hand.is_some() {
            if let Some(laying) = laying.filter(|_| clicked).or(foot.then(|| draw.advice())) {
                self.lay(laying);
            }
            return None;
        }
        let near = picked.or(near.filter(|_| clicked)).or(foot.then(|| draw.near_is_better()))?;
        Some(self.quick.with_edges(holder(near)))
    }

    /// Draws the side panel. Once an edge is picked, returns whether it is the near one.
    fn panel(&mut self, ui: &mut Ui, chosen_for_him: Option<bool>) -> Option<bool> {
        let draw = &self.quick.draw;
        let (why, name) = (draw.why_first(), draw.chooser().title());
        ui.label(format!("{why} When each has drawn four cards, {name} picks an edge."));
        let mut shown: Vec<_> = draw.drawn().chain(draw.in_hand()).map(Some).collect();
        shown.resize(DRAWS, None);
        for (row, cards) in shown.chunks(4).enumerate() {
            ui.horizontal(|ui| {
                for (at, &drawn) in cards.iter().enumerate() {
                    card(ui, drawn, 4 * row + at == draw.drawn().count());
                }
            });
        }
        let mut picked = None;
        match (draw.in_hand(), chosen_for_him) {
            (Some((_, None)), _) => _ = ui.label("There is nothing to lay."),
            (Some(_), _) => {
                ui.label("Click an unused cell to lay it there.");
                self.turned ^= Button::new("Turn it").key(Key::R).selected(self.turned).show(ui);
            }
            (None, Some(near)) => {
                let edge = if near { "near" } else { "far" };
                ui.colored_label(theme::GOLD, format!("{name} takes the {edge} edge."));
            }
            (None, None) => {
                ui.label(format!("Click the half of the table that {name} will have."));
                ui.horizontal(|ui| {
                    let edges = [("The near edge", Key::N, true), ("The far edge", Key::F, false)];
                    for (label, key, near) in edges {
                        picked = picked.or(Button::new(label).key(key).show(ui).then_some(near));
                    }
                });
            }
        }
        let undo = Button::new("Take back").command(Key::Z);
        if undo.disabled_if(self.marks.is_empty(), "You have laid nothing yet").show(ui) {
            self.marks.pop().into_iter().for_each(|laid| self.quick.draw.take_back(laid));
            self.view = view_of(&self.quick);
        }
        forms::section(ui, &self.quick.file.name);
        ui.note(&self.quick.file.briefing);
        picked
    }
}

/// Draws one terrain card, face down if `drawn` is `None`.
fn card(ui: &mut Ui, drawn: Option<(Side, cards::Card)>, in_hand: bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(66.0, 90.0), Sense::hover());
    let Some((side, card)) = drawn else {
        ui.painter().rect_filled(rect, 7.0, theme::WOOD);
        let border = (1.0, theme::GOLD.with_opacity(0.4));
        ui.painter().rect_stroke(rect.shrink(6.0), 4.0, border, StrokeKind::Inside);
        return;
    };
    widgets::describe(
        &response,
        WidgetType::Label,
        format!("{}'s card: {}", side.title(), cards::title(card)),
    );
    ui.painter().rect_filled(rect, 7.0, theme::TEXT);
    ui.painter().rect_filled(rect.with_max_y(rect.top() + 12.0), 5.0, theme::side(side));
    if let Some(kind) = card {
        use crate::rules::TerrainKind::*;
        let (color, size) = match kind {
            Hill => ([0xb5, 0xb3, 0x62], vec2(24.0, 16.0)),
            Woods => ([0x3f, 0x66, 0x35], vec2(24.0, 16.0)),
            Marsh => ([0x66, 0x86, 0x6c], vec2(24.0, 16.0)),
            Pond => ([0x55, 0x8f, 0xb0], vec2(24.0, 16.0)),
            River => ([0x55, 0x8f, 0xb0], vec2(6.0, 24.0)),
            Ditch => ([0x6b, 0x52, 0x35], vec2(24.0, 5.0)),
            _ => ([0x9a, 0x94, 0x82], vec2(24.0, 16.0)),
        };
        ui.painter().add(Shape::ellipse_filled(rect.center() - vec2(0.0, 4.0), size, theme::rgb(color)));
    }
    let (at, title) = (rect.center_bottom() - vec2(0.0, 6.0), forms::capital(cards::title(card)));
    ui.painter().text(at, Align2::CENTER_BOTTOM, title, theme::bold(13.0), theme::PANEL);
    if in_hand {
        ui.painter().rect_stroke(rect, 7.0, (3.0, theme::GOLD), StrokeKind::Outside);
    }
}
