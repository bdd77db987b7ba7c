//! The bar while a caster chooses his magic.

use super::{main_button, split};
use crate::battle::modules::magic::casting;
use crate::battle::{Magic, check};
use crate::rules::fantasy::TargetKind;
use crate::ui::prelude::*;
use crate::ui::spell_selection::{self, SpellSelection};

pub fn show(
    ui: &mut Ui,
    view: &View,
    spell_selection: &SpellSelection,
    decision: &Decision,
    caster: &Unit,
) -> Option<Order> {
    let held = view.progress.modules.magic.held_by(caster.id);
    let held = held.filter(|_| casting::may_maintain(view, caster).is_ok());
    let cast = spell_selection.unaimed().map(|it| (format!("Cast {}", it.spell.title()), Magic::Cast(it)));
    let keep = held.map(|held| (format!("Keep up {}", held.casting.spell.title()), Magic::Maintain(None)));
    let rest = match held {
        Some(_) => "Let it go",
        None if caster.has_used_magic() => "Go on",
        None => "Cast nothing",
    };
    let rest = (rest.to_owned(), Magic::Rest);
    let buttons = |ui: &mut Ui| {
        cast.or(keep).into_iter().chain([rest]).enumerate().fold(None, |chosen, (at, (label, magic))| {
            let button = if at == 0 { main_button(decision, label) } else { Button::new(label).key(Key::N) };
            let order = Order::Magic(magic);
            let why_not = check(view, &order).err().map(|why| why.words(caster.spec.scale()));
            button.disabled(why_not).show(ui).then_some(order).or(chosen)
        })
    };
    split(ui, buttons, |_| match spell_selection.takes() {
        Some(TargetKind::Friend | TargetKind::Enemy) => "Click a ringed unit to cast it. Esc puts it down.",
        Some(TargetKind::Place) => "Click the table to cast it. Esc puts it down.",
        Some(TargetKind::Nothing) => "It needs no aiming.",
        None if caster.has_used_magic() => "He has used his magic for this turn.",
        None if spell_selection::steers(view, caster) => {
            "Click the table to keep it up, and steer it that way."
        }
        None => "Choose a spell on the right. If he casts nothing, he may throw his missile or counter.",
    })
}
