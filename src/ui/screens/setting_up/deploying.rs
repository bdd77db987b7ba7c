//! One player sets up his army in its zone.

use bevy_egui::egui::CursorIcon;

use super::{Deployment, Page};
use crate::battle::Viewer;
use crate::geometry::{Angle, Rect};
use crate::scenario::{Place, Recruit, Zone};
use crate::setup::deploy;
use crate::ui::editing::handles::{DragTarget, Draggable, EditorView};
use crate::ui::editing::{Drag, Pointer, marks};
use crate::ui::forms::recruit;
use crate::ui::hotseat::Pause;
use crate::ui::prelude::*;
use crate::ui::screens::handover;
use crate::ui::table::Label;

pub struct Deploying {
    /// The scenario with both armies.
    whole: ScenarioFile,
    /// The scenario without the enemy army, if that is hidden. `validator` checks this one.
    known: ScenarioFile,
    side: Side,
    how: Deployment,
    /// Whether the handover screen is still showing.
    covered: bool,
    validator: Validator,
    pub view: View,
    pub table: Table,
    pointer: Pointer,
    held: Option<DragTarget>,
    selected: Option<usize>,
    undo: Vec<ScenarioFile>,
}

fn look_at(known: &ScenarioFile, side: Side) -> (Validator, View) {
    let validator = Validator::of(known.clone(), Rulebook::stock(), known.scale());
    let view = opening(validator.scenario.clone()).seen_by(Viewer::Side(side));
    (validator, view)
}

impl Deploying {
    pub fn new(whole: ScenarioFile, known: ScenarioFile, side: Side, how: Deployment, hotseat: bool) -> Self {
        let (validator, view) = look_at(&known, side);
        let covered = hotseat
            && (how == Deployment::Secretly
                || validator
                    .scenario
                    .army(side)
                    .any(|unit| unit.in_ambush || unit.troop.invisibility().is_some()));
        Self {
            table: Table::new(&view),
            whole,
            known,
            side,
            how,
            covered,
            validator,
            view,
            pointer: Pointer::default(),
            held: None,
            selected: None,
            undo: Vec::new(),
        }
    }

    /// Shows the handover screen if it is needed, and returns whether it did.
    pub fn hands_over(&mut self, ui: &mut Ui) -> bool {
        let covered = self.covered;
        self.covered = covered && !handover::show(ui, Pause::Secret(self.side), 0);
        covered
    }

    pub fn title(&self) -> String {
        let secret = if self.how == Deployment::Secretly { " in secret" } else { "" };
        format!("{} sets up{secret}", self.side.title())
    }

    fn zone(&self) -> Option<Zone> {
        self.validator.scenario.zones.map(|zones| zones[self.side])
    }

    /// The deployment errors, each with the index of its unit.
    fn faults(&self) -> Vec<(usize, String)> {
        let own = self
            .validator
            .units()
            .filter(|(_, unit)| unit.side == self.side && !unit.in_ambush && unit.arrives.is_none());
        let bodies: Vec<_> = own.map(|((_, at), unit)| (at, unit, unit.body())).collect();
        let outside = bodies.iter().filter(|unit| self.zone().is_some_and(|zone| !zone.holds(&unit.2)));
        let outside = outside.map(|(at, unit, _)| (*at, format!("{} must be inside the zone", unit.name)));
        let others = self.validator.problems.iter().filter_map(|problem| match problem.place {
            Place::Unit(side, at) if side == self.side => Some((at, problem.cause.clone())),
            _ => None,
        });
        outside.chain(others).collect()
    }

    fn target_at(&self, at: Vector) -> Option<DragTarget> {
        let editor = EditorView::new(&self.validator, &self.table);
        let handle = self.selected.and_then(|unit| editor.handle_at(Draggable::Unit(self.side, unit), at));
        handle.or_else(|| editor.unit_at(at, Some(self.side)).map(|thing| DragTarget { thing, handle: None }))
    }

    fn drag(&mut self, drag: Drag) {
        if drag.began {
            self.held = self.target_at(drag.from);
            self.selected = self
                .held
                .and_then(|target| if let Draggable::Unit(_, at) = target.thing { Some(at) } else { None });
            self.undo.extend(self.held.map(|_| self.known.clone()));
        }
        if let Some((target, before)) = self.held.zip(self.undo.last()).filter(|_| drag.moved) {
            self.known.clone_from(before);
            target.apply(&mut self.known, &self.validator, drag);
            self.keep_in_the_zone();
        }
        if drag.ended && self.held.take().is_some() {
            self.undo.pop_if(|before| *before == self.known);
        }
    }

    /// Moves the selected unit back inside the deployment zone.
    fn keep_in_the_zone(&mut self) -> Option<()> {
        let (at, army) = (self.selected?, self.known.army(self.side));
        let recruit = army.get(at)?;
        let (unit, (center, facing)) =
            (self.validator.build_unit(self.side, &recruit).ok()?, recruit.stand()?);
        let inside =
            self.zone()?.keep_in(&Rect { center, forward: Angle::new(facing).forward(), ..unit.body() });
        self.known.army_mut(self.side).place(at, inside, facing);
        Some(())
    }

    /// Returns the scenario with the army deployed, once the player is ready.
    pub fn show(&mut self, ui: &mut Ui, page: &Page) -> Option<ScenarioFile> {
        if let Some(response) = self.table.respond_to_editing(ui, page.table, &self.view) {
            if let Some(drag) = self.pointer.follow(ui, &response, &self.table.camera) {
                self.drag(drag);
            }
            if response.hover_pos().and_then(|at| self.target_at(self.table.camera.place(at))).is_some() {
                response.on_hover_cursor(CursorIcon::Grab);
            }
        }
        widgets::column(ui, "deploying", page.panel, |ui| self.panel(ui));
        if self.known != self.validator.scenario.file {
            (self.validator, self.view) = look_at(&self.known, self.side);
        }
        let editor = EditorView::new(&self.validator, &self.table);
        let (faults, side) = (self.faults(), self.side);
        self.table.draft(ui, page.table, &self.view, |canvas| {
            let scenario = &editor.validator.scenario;
            for (zone, owner) in scenario.zones.into_iter().flatten().zip(Side::BOTH) {
                marks::zone(canvas, zone, owner, owner == side);
            }
            for (name, at) in &scenario.objectives {
                canvas.label(Label::at(*at, name, theme::TEXT).minor());
            }
            if let Some(at) = self.selected {
                marks::selection(canvas, editor, Draggable::Unit(side, at));
            }
            faults.iter().for_each(|fault| marks::fault(canvas, editor, Draggable::Unit(side, fault.0)));
        });
        let ready = widgets::horizontal(ui, "foot", page.foot, |ui| {
            let why = faults.first().map(|fault| forms::sentence(&fault.1));
            Button::new("Ready").primary().disabled(why).size(page.foot.width(), 40.0).show(ui)
        });
        ready.then(|| {
            let mut whole = self.whole.clone();
            whole.army_mut(side).clone_from(self.known.army(side));
            whole
        })
    }

    fn panel(&mut self, ui: &mut Ui) {
        let enemy = self.side.other().title();
        ui.label("Drag each unit where you want it in your zone. Click one, and its handle turns it.");
        ui.note(match self.how {
            Deployment::Secretly => {
                format!("Neither you nor {enemy} sees the other until the battle begins.")
            }
            _ if self.known.army(self.side.other()).is_empty() => {
                format!("{enemy} sets up next, and will see where you are.")
            }
            _ => format!("{enemy} has set up already."),
        });
        let before = self.known.clone();
        let buttons = ui.horizontal(|ui| {
            let arrange = Button::new("Draw up for me").key(Key::A).show(ui);
            let undo = Button::new("Undo").command(Key::Z);
            (arrange, undo.disabled_if(self.undo.is_empty(), "Nothing has been moved").show(ui))
        });
        let (arrange, undo) = buttons.inner;
        if arrange && deploy(&mut self.known, self.side).is_err() {
            self.known.clone_from(&before);
        }
        let selected = self.selected.and_then(|at| Some((at, self.validator.spec(self.side, at)?.clone())));
        if let Some((at, unit)) = selected {
            forms::section(ui, &unit.name);
            ui.note(recruit::numbers(&unit));
            let recruit = self.known.army(self.side).get(at).filter(|_| unit.troop.has_ranks());
            if let Some(Recruit::Unit(mut raw)) = recruit {
                let was = raw.clone();
                recruit::formation_fields(ui, &mut raw, &unit.troop);
                if raw != was {
                    self.known.army_mut(self.side).set(at, &Recruit::Unit(raw));
                    self.keep_in_the_zone();
                }
            }
        }
        match self.undo.pop_if(|_| undo) {
            Some(earlier) => (self.known, self.held) = (earlier, None),
            None => self.undo.extend((self.known != before).then_some(before)),
        }
        self.faults().iter().take(4).for_each(|fault| forms::warning(ui, &fault.1));
        forms::section(ui, &self.known.name);
        ui.note(&self.known.briefing);
    }
}
