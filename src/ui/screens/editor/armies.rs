//! The editor's Armies tab: what can be added to a side, or the unit that is selected.

use bevy_egui::egui::CollapsingHeader;

use super::Editor;
use super::selection::Selection;
use crate::geometry::Angle;
use crate::scenario::{Army, Edge, Recruit, Zone};
use crate::setup::{deploy, find_room, names, typed};
use crate::ui::editing::handles::Draggable;

use crate::ui::forms::recruit::{self, RecruitContext};
use crate::ui::prelude::*;

impl Editor {
    pub(super) fn armies_tab(&mut self, ui: &mut Ui, rect: Rect) {
        match self.selected {
            Some(Draggable::Unit(side, at)) => widgets::column(ui, "unit", rect, |ui| {
                _ = ui.push_id((side, at), |ui| self.unit(ui, side, at))
            }),
            _ => widgets::vertical(ui, "army", rect, |ui| self.army(ui)),
        }
    }

    pub(super) fn choose_side(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                let label =
                    format!("{}: {} points", side.title(), points(self.validator.scenario.points(side)));
                let fill = (side == self.side).then(|| theme::side(side));
                if Button::new(label).fill(fill).size(170.0, 32.0).tight().show(ui) {
                    self.open_army(side);
                }
            }
        });
    }

    /// The field in which troops are typed, and whom new troops arrive with.
    pub(super) fn typed_troops(&mut self, ui: &mut Ui) {
        let groups = &self.file.value.army(self.side).reinforcements;
        self.arriving.take_if(|name| groups.iter().all(|group| group.name != *name));
        if !groups.is_empty() {
            let names = groups.iter().map(|group| group.name.as_str());
            forms::entrance::own_name(ui, "New troops join", &mut self.arriving, "Those on the table", names);
        }
        if forms::command_line(ui, "Type troops", &mut self.typed, "100 orcs, or Aldric, fighter 4") {
            match typed::recruits(&self.typed, &self.validator) {
                Ok(recruits) => {
                    let first = self.file.value.army(self.side).len();
                    recruits.into_iter().for_each(|recruit| self.recruit(recruit));
                    self.selection = Selection::of(first..self.file.value.army(self.side).len());
                    (self.typed, self.file.notice) = Default::default();
                }
                Err(cause) => self.file.notice = Some((forms::sentence(&cause), true)),
            }
        }
    }

    fn recruit(&mut self, mut recruit: Recruit) {
        recruit.entrance_mut().1.clone_from(&self.arriving);
        let file = &self.file.value;
        // Those who enter by an edge are put along it, so that each has a place of his own.
        let group = file
            .army(self.side)
            .reinforcements
            .iter()
            .find(|group| Some(&group.name) == self.arriving.as_ref());
        let edge = group.and_then(|group| Edge::find(group.edge.as_deref()?).ok());
        let members =
            file.army(self.side).recruits().filter(|it| it.arrives() == self.arriving.as_deref()).count();
        let width =
            self.validator.build_unit(self.side, &recruit).map_or(1.0, |unit| unit.body().width()) + 0.5;
        let aside = width * members.div_ceil(2) as f64 * if members % 2 == 0 { 1.0 } else { -1.0 };
        let entry = edge.map(|edge| {
            let (line, inward) = (edge.line(file.size()), -edge.outward());
            (
                line.center + line.forward * aside.clamp(-line.half.y, line.half.y) + inward,
                Angle::of(inward).degrees(),
            )
        });
        self.add(
            self.side,
            names::named(recruit, &[&file.red, &file.blue]),
            entry.unwrap_or(self.home(self.side)),
        );
        // The next recruit must find room beside this one.
        self.validator = Validator::of(self.file.value.clone(), Rulebook::stock(), self.scale);
    }

    fn army(&mut self, ui: &mut Ui) {
        self.choose_side(ui);
        let (side, file) = (self.side, &mut self.file.value);
        CollapsingHeader::new("Name and nation").show(ui, |ui| {
            ui.push_id(side, |ui| {
                forms::text(ui, "Name", &mut file.army_mut(side).name);
                if forms::army::nation(ui, file.army_mut(side)) && file.army(side).nation.is_some() {
                    file.set_rule("nations", "on");
                }
                forms::army::other_systems(ui, file.army_mut(side));
            })
        });
        let (folder, scale) = (self.file.folder().clone(), self.scale);
        // The folder is read only when the drop-down list is open.
        let choices = std::iter::once(folder).flat_map(|folder| {
            let armies = folder.own_armies().into_iter().filter_map(|(_, army)| army.ok());
            let armies = armies.filter(|army| army.scale() == scale);
            let choices: Vec<_> = armies.map(|army| (army.troops.name.clone(), Some(army))).collect();
            if choices.is_empty() {
                vec![("You have saved none at this scale".to_owned(), None)]
            } else {
                choices
            }
        });
        if let Some(army) = forms::list(ui, "Replace with", "One of your armies", choices).flatten() {
            self.enlist(&army);
        }
        let empty = self.file.value.army(side).is_empty().then_some("It has no troops yet");
        if Button::new("Draw them up for me").disabled(empty).size(ui.available_width(), 28.0).show(ui) {
            self.draw_up();
        }
        self.typed_troops(ui);
        self.selection_card(ui);
        ui.note("Or click to add troops. Drag a box to select several.");
        if let Some(recruit) = self.catalog.show(ui) {
            self.recruit(recruit);
        }
    }

    /// The scenario's deployment zones, or by default a band along each long edge.
    fn zones(&self) -> [Zone; 2] {
        let (scenario, table) = (&self.validator.scenario, self.validator.scenario.ground.size);
        scenario.zones.unwrap_or(Zone::along_the_edges(table, (table.y / 4.0).round()))
    }

    /// The starting position and facing for a new unit: beside the side's last unit, or else in its zone.
    fn home(&self, side: Side) -> (Vector, f64) {
        let front = self.zones()[side].facing(self.zones()[side.other()]);
        let last = self.file.value.army(side).recruits().last().and_then(|recruit| recruit.stand());
        last.filter(|_| self.validator.scenario.zones.is_none())
            .unwrap_or((front.center, Angle::of(front.forward).degrees()))
    }

    fn add(&mut self, side: Side, recruit: Recruit, (near, facing): (Vector, f64)) {
        let unit = self.validator.build_unit(side, &recruit).ok();
        let room = unit.and_then(|unit| find_room(&self.validator, &unit, (near, facing)));
        self.file.value.army_mut(side).push(recruit.placed_at(Some((room.unwrap_or(near), facing))));
    }

    fn enlist(&mut self, army: &Army) {
        let (mut army, before) = (army.clone(), self.file.value.clone());
        self.selection = Selection::default();
        names::tell_apart(&mut army.troops, before.army(self.side.other()));
        army.enlist(&mut self.file.value, self.side);
        if !self.draw_up() {
            self.file.value = before;
        }
    }

    /// Deploys the side automatically. Returns whether there was room.
    fn draw_up(&mut self) -> bool {
        let mut file = self.file.value.clone();
        [file.red.zone, file.blue.zone] = self.zones().map(|zone| Some(zone.file()));
        let failure = deploy(&mut file, self.side).err();
        match &failure {
            Some(cause) => self.file.notice = Some((forms::sentence(cause), true)),
            None => {
                (file.red.zone, file.blue.zone) = (self.file.value.red.zone, self.file.value.blue.zone);
                self.file.value = file;
            }
        }
        failure.is_none()
    }

    fn unit(&mut self, ui: &mut Ui, side: Side, at: usize) {
        let Some(mut recruit) = self.file.value.army(side).get(at) else { return };
        let unchanged = self.validator.build_unit(side, &recruit).map(|unit| unit.name);
        if Button::new(format!("Back to {}'s army", side.title())).size(ui.available_width(), 28.0).show(ui) {
            self.selected = None;
        }
        let (remove, copy) = forms::remove_or_copy(ui);
        match recruit.stand().filter(|_| {
            self.validator.id(side, at).is_some() || self.validator.build_unit(side, &recruit).is_err()
        }) {
            Some((center, mut facing)) => {
                if forms::number(ui, "Facing", &mut facing, -360.0..=720.0, 15.0) {
                    recruit = recruit.placed_at(Some((center, facing)));
                }
            }
            None => {
                if Button::new("Put it on the table").fill(theme::GOLD).show(ui) {
                    recruit = recruit.placed_at(Some(self.home(side)));
                }
            }
        }
        let context = RecruitContext { validator: &self.validator, side, in_a_scenario: true };
        recruit::show(ui, &mut recruit, &context);
        let file = &mut self.file.value;
        file.army_mut(side).set(at, &recruit);
        if let Some((was, now)) =
            self.validator.spec(side, at).zip(self.validator.build_unit(side, &recruit).ok())
            && unchanged.is_ok_and(|name| name != now.name)
        {
            file.rename_unit(side, &was.name, &now.name);
        }
        if copy {
            self.selected = Some(Draggable::Unit(side, file.army(side).len()));
            let (twin, near) = (names::another(recruit.clone(), &[&file.red, &file.blue]), recruit.stand());
            self.add(side, twin, near.unwrap_or(self.home(side)));
        } else if remove {
            file.army_mut(side).remove(at);
            self.selected = None;
        }
    }
}
