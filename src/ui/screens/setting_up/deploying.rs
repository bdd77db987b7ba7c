//! One player sets up his army in its zone.

use bevy_egui::egui::{Align, CursorIcon, Key, Layout, Ui};

use super::{Deployment, Page};
use crate::battle::{View, Viewer};
use crate::geometry::{Angle, Rect, Vector};
use crate::rules::Rulebook;
use crate::scenario::{Place, Recruit, ScenarioFile, Side, Validator, Zone};
use crate::setup::deploy;
use crate::ui::drafting::grip::{Draggable, EditorView, Grip};
use crate::ui::drafting::{Drag, Pointer, marks};
use crate::ui::forms::recruit;
use crate::ui::hotseat::Pause;
use crate::ui::screens::handover;
use crate::ui::table::{Atlas, Label, Table, opening};
use crate::ui::widgets::{self, Button};
use crate::ui::{forms, theme};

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
    held: Option<Grip>,
    selected: Option<usize>,
    undo: Vec<ScenarioFile>,
}

fn look_at(known: &ScenarioFile, side: Side) -> (Validator, View) {
    let validator = Validator::of(known.clone(), Rulebook::stock(), known.scale());
    let view = opening(validator.scenario.clone()).seen_by(Viewer::Side(side));
    (validator, view)
}

impl Deploying {
    pub fn new(
        whole: ScenarioFile,
        known: ScenarioFile,
        side: Side,
        (how, hotseat): (Deployment, bool),
    ) -> Self {
        let (validator, view) = look_at(&known, side);
        let covered = hotseat
            && (how == Deployment::Secretly
                || validator.scenario.army(side).any(|unit| unit.troop.invisibility().is_some()));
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
        format!(
            "{} sets up{}",
            self.side.title(),
            if self.how == Deployment::Secretly { " in secret" } else { "" }
        )
    }

    fn zone(&self) -> Option<Zone> {
        self.validator.scenario.zones.map(|zones| zones[self.side])
    }

    /// The deployment errors, each with the index of its unit.
    fn faults(&self) -> Vec<(usize, String)> {
        let own = self.validator.units().filter(|(place, _)| place.0 == self.side);
        let bodies: Vec<_> = own.map(|((_, at), unit)| (at, unit, unit.body())).collect();
        let outside = bodies.iter().filter(|unit| self.zone().is_some_and(|zone| !zone.holds(&unit.2)));
        let outside = outside.map(|(at, unit, _)| (*at, format!("{} must be inside the zone", unit.name)));
        let others = self.validator.problems.iter().filter_map(|problem| match problem.place {
            Place::Unit(side, at) if side == self.side => Some((at, problem.cause.clone())),
            _ => None,
        });
        outside.chain(others).collect()
    }

    fn grip_at(&self, at: Vector) -> Option<Grip> {
        let sight = EditorView { validator: &self.validator, zoom: self.table.camera.scale().into() };
        let handle = self.selected.and_then(|unit| sight.handle_at(Draggable::Unit(self.side, unit), at));
        handle.or_else(|| sight.unit_at(at, Some(self.side)).map(|thing| Grip { thing, handle: None }))
    }

    fn drag(&mut self, drag: Drag) {
        if drag.began {
            self.held = self.grip_at(drag.from);
            self.selected = self
                .held
                .and_then(|grip| if let Draggable::Unit(_, at) = grip.thing { Some(at) } else { None });
            self.undo.extend(self.held.map(|_| self.known.clone()));
        }
        if let Some((grip, before)) = self.held.zip(self.undo.last()).filter(|_| drag.moved) {
            self.known.clone_from(before);
            grip.pull(&mut self.known, &self.validator, drag);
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
    pub fn show(&mut self, ui: &mut Ui, page: &Page, atlas: &mut Atlas) -> Option<ScenarioFile> {
        if let Some(response) = self.table.respond_to_drafting(ui, page.table, &self.view) {
            self.pointer
                .follow(ui, &response, &self.table.camera)
                .into_iter()
                .for_each(|drag| self.drag(drag));
            if response.hover_pos().and_then(|at| self.grip_at(self.table.camera.place(at))).is_some() {
                response.on_hover_cursor(CursorIcon::Grab);
            }
        }
        widgets::column(ui, "deploying", page.panel, |ui| self.panel(ui));
        if self.known != self.validator.scenario.file {
            (self.validator, self.view) = look_at(&self.known, self.side);
        }
        let (sight, faults, side) = (
            EditorView { validator: &self.validator, zoom: self.table.camera.scale().into() },
            self.faults(),
            self.side,
        );
        self.table.draft(ui, page.table, atlas, &self.view, |canvas| {
            let scenario = &sight.validator.scenario;
            for (zone, owner) in scenario.zones.into_iter().flatten().zip(Side::BOTH) {
                marks::zone(canvas, zone, owner, owner == side);
            }
            scenario
                .objectives
                .iter()
                .for_each(|(name, at)| canvas.label(Label::at(*at, name, theme::TEXT).minor()));
            self.selected
                .into_iter()
                .for_each(|at| marks::selection(canvas, sight, Draggable::Unit(side, at)));
            faults.iter().for_each(|fault| marks::fault(canvas, sight, Draggable::Unit(side, fault.0)));
        });
        let ready = widgets::region(ui, "foot", page.foot, Layout::left_to_right(Align::Center), |ui| {
            let why = faults.first().map(|fault| forms::sentence(&fault.1));
            Button::new("Ready")
                .key(Key::Enter)
                .fill(theme::GOLD)
                .barred(why)
                .size(page.foot.width(), 40.0)
                .show(ui)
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
        ui.label(theme::note(match self.how {
            Deployment::Secretly => {
                format!("Neither you nor {enemy} sees the other until the battle begins.")
            }
            _ if self.known.army(self.side.other()).is_empty() => {
                format!("{enemy} sets up next, and will see where you are.")
            }
            _ => format!("{enemy} has set up already."),
        }));
        let before = self.known.clone();
        let (arrange, undo) = ui
            .horizontal(|ui| {
                let nothing = self.undo.is_empty().then_some("Nothing has been moved");
                (
                    Button::new("Draw up for me").key(Key::A).show(ui),
                    Button::new("Undo").command(Key::Z).barred(nothing).show(ui),
                )
            })
            .inner;
        if arrange && deploy(&mut self.known, self.side).is_err() {
            self.known.clone_from(&before);
        }
        if let Some((at, unit)) =
            self.selected.and_then(|at| Some((at, self.validator.spec(self.side, at)?.clone())))
        {
            forms::section(ui, &unit.name);
            ui.label(theme::note(recruit::numbers(&unit)));
            if let Some(Recruit::Unit(mut raw)) =
                self.known.army(self.side).get(at).filter(|_| unit.troop.has_ranks())
            {
                let was = raw.clone();
                recruit::drill(ui, &mut raw, &unit.troop);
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
        ui.label(theme::note(&self.known.briefing));
    }
}
