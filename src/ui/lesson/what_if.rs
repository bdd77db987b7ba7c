//! What-if controls for a lesson: change a die or a weapon, give the initiative to the other side, or take over the
//! battle.

use bevy_egui::egui::ComboBox;

use super::viewer::{Place, Viewer};
use crate::lesson::{Arms, Changes};
use crate::rules::man_to_man::{MissileWeapon, Weapon};
use crate::scene::working::Die;
use crate::ui::panels;
use crate::ui::prelude::*;
use crate::ui::widgets::die_button;

#[derive(Default)]
pub struct WhatIf {
    /// The beat in which a die was selected, and that die's index.
    die: Option<(Place, usize)>,
    sides: u8,
    refused: Option<String>,
}

/// For each changeable item of a unit: its current name and the alternatives.
fn arms_choices(view: &View, unit: &Unit) -> Vec<(String, Vec<(String, Arms)>)> {
    let Some(single) = &unit.spec.single else {
        let troop = unit.troop();
        let alike = view.scenario.rulebook.troops.iter().filter(|other| {
            other.has_ranks() == troop.has_ranks()
                && other.is_lone() == troop.is_lone()
                && other.is_commander() == troop.is_commander()
                && other.is_mundane() == troop.is_mundane()
                && other.caster().is_some() == troop.caster().is_some()
                && other.invisibility().is_none()
        });
        let choices = alike.map(|other| (other.title.clone(), Arms::Troops(other.name.clone())));
        return vec![(troop.title.clone(), choices.collect())];
    };
    let class = |weapon: Weapon| format!("{}, class {}", weapon.title(), view.man_tables().class(weapon));
    let weapons = Weapon::all().filter(|&weapon| weapon != Weapon::Lance || single.man.mount.is_some());
    let bows = || MissileWeapon::all().map(|weapon| (weapon.title(), Arms::Missile(weapon))).collect();
    let melee =
        (class(single.man.weapon()), weapons.map(|weapon| (class(weapon), Arms::Weapon(weapon))).collect());
    single.missile.map(|missile| (missile.title(), bows())).into_iter().chain([melee]).collect()
}

impl WhatIf {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) -> Option<Go> {
        let mut changes = viewer.changes();
        let (body, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - 78.0);
        widgets::region(ui, "changes", body, *ui.layout(), |ui| {
            ui.horizontal(|ui| {
                ui.title("What if…", 19.0);
                let tip = "Take back your changes, and go on with the lesson";
                let back = Button::new("As written").key(Key::R).tip(tip);
                if viewer.is_changed() && back.fill(theme::GOLD).height(26.0).show(ui) {
                    changes = Changes::default();
                }
            });
            if viewer.is_changed() {
                ui.note("You have changed this part of the lesson.");
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.refused.iter().for_each(|why| _ = ui.colored_label(theme::WARNING, why));
                self.dice(ui, viewer, &mut changes);
                let (part, end) = (viewer.part(), viewer.beat().frames.end);
                if let Some(loser) = part.initiative(end).map(Side::other)
                    && Button::new(format!("…{} had won the initiative?", loser.title()))
                        .key(Key::I)
                        .size(ui.available_width() - 6.0, 30.0)
                        .show(ui)
                {
                    changes.swap_initiative(part, end);
                }
                weapons(ui, &part.recording.opening, &mut changes);
            });
        });
        if changes != viewer.changes() {
            (self.die, self.refused) =
                (None, viewer.change(changes).err().map(|why| format!("That cannot be: {why}.")));
        }
        widgets::region(ui, "take over", foot, *ui.layout(), |ui| take_over(ui, viewer))
    }

    fn dice(&mut self, ui: &mut Ui, viewer: &Viewer, changes: &mut Changes) {
        // A beat with no event of its own uses the most recent beat that has one.
        let part = viewer.part();
        let beat =
            part.beats[..=viewer.at.1].iter().rfind(|beat| beat.subject.is_some()).unwrap_or(viewer.beat());
        let rolls = part.rolls(beat);
        let held = self.die.filter(|die| die.0 == viewer.at).map(|die| die.1);
        if let Some(at) = held {
            ui.horizontal_wrapped(|ui| {
                for face in 1..=self.sides {
                    let die = Die { face, hit: true, sides: self.sides };
                    let size = if self.sides > 6 { 22.0 } else { 32.0 };
                    if die_button(ui, format!("Make it {face}"), die, size, false) {
                        changes.dice.insert(at, face);
                    }
                }
            });
        } else {
            let words = if rolls.is_empty() {
                "No die is rolled in this step."
            } else {
                "…a die had fallen otherwise? Click one."
            };
            ui.add_sized(vec2(ui.available_width(), 32.0), Label::new(theme::note(words)));
        }
        let mut numbers = 1..;
        for (entry, places) in &rolls {
            let (size, mut places) = (if places.len() > 7 { 19.0 } else { 28.0 }, places.iter().copied());
            panels::log::entry(ui, entry, &mut |ui, die| {
                let Some((at, number)) = places.next().zip(numbers.next()) else { return };
                let ringed = changes.dice.contains_key(&at) || held == Some(at);
                if die_button(ui, format!("Die {number}"), die, size, ringed) {
                    (self.die, self.sides) = ((held != Some(at)).then_some((viewer.at, at)), die.sides);
                }
            });
        }
    }
}

fn weapons(ui: &mut Ui, view: &View, changes: &mut Changes) {
    ui.add_space(4.0);
    ui.note("…they had been armed otherwise?");
    for unit in &view.units {
        let color = theme::side(unit.side()).lerp_to_gamma(theme::TEXT, 0.45);
        ui.label(theme::strong(unit.name(), 13.5).color(color));
        for (list, (held, choices)) in arms_choices(view, unit).into_iter().enumerate() {
            let list = ComboBox::from_id_salt((unit.id.0, list)).selected_text(&held);
            list.width(ui.available_width() - 8.0).height(ui.ctx().viewport_rect().height()).show_ui(
                ui,
                |ui| {
                    for (title, arms) in choices.into_iter().filter(|choice| choice.0 != held) {
                        if ui.selectable_label(false, title).clicked() {
                            changes.arms.push((unit.id, arms));
                        }
                    }
                },
            );
        }
    }
}

fn take_over(ui: &mut Ui, viewer: &Viewer) -> Option<Go> {
    let end = viewer.beat().frames.end;
    ui.separator();
    ui.note("Take over, and play on from here as");
    let chosen = ui.horizontal(|ui| {
        let [human, computer] = PlayerKind::SOLO;
        let seats = [
            ("Red", [human, computer], Some(Side::Red)),
            ("Blue", [computer, human], Some(Side::Blue)),
            ("Both", [human; 2], None),
        ];
        let over = viewer.part().recording.view(end).progress.outcome.map(|_| "The battle is over");
        seats.into_iter().fold(None, |chosen, (label, players, side)| {
            let button = Button::new(label).fill(side.map(theme::side)).disabled(over);
            button.size(80.0, 32.0).show(ui).then_some(players).or(chosen)
        })
    });
    chosen.inner.map(|players| Go::battle(viewer.part().recording.game(end, new_seed()), players))
}
