//! The bar for a short question.

use super::{main_button, split};
use crate::ai::melee_choices;
use crate::ui::auto_answers::Reaction;
use crate::ui::panels::prompt;
use crate::ui::prelude::*;

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    settings: &mut Settings,
    decision: &Decision,
) -> Option<Order> {
    let prompt = prompt::of(session.shown(), decision, controls);
    let reaction = Reaction::to(&decision.question);
    let buttons = |ui: &mut Ui| {
        let mut chosen = None;
        for (at, (label, order)) in prompt.answers.iter().enumerate() {
            let button = match at {
                0 => main_button(decision, label),
                1 => Button::new(label).key(Key::N),
                _ => Button::new(label),
            };
            chosen = button.show(ui).then_some((at, order.clone())).or(chosen);
        }
        chosen
    };
    let (advice, mut leave_it) = (melee_choices::advice(session.shown(), &decision.question), false);
    let chosen = split(ui, buttons, |ui| {
        ui.label(theme::strong(format!("{}: {}", decision.side.title(), prompt.title), 15.0));
        if reaction.is_some() {
            let tip = match session.is_hotseat() {
                true => "Give the same answer for the rest of the battle",
                false => "Give the same answer from now on. Settings changes it back.",
            };
            controls.always ^= Button::new("Always").key(Key::A).selected(controls.always).tip(tip).show(ui);
        }
        let tip =
            "For the rest of the battle, your men choose their own targets, parries and healing by the odds";
        leave_it = advice.is_some() && Button::new("Leave it to my men").key(Key::L).tip(tip).show(ui);
        ""
    });
    if leave_it {
        session.auto_answers.left_to_the_men[decision.side] = true;
        return advice;
    }
    let (at, order) = chosen?;
    let yes = if let Order::Answer(yes) = order { yes } else { at == 0 };
    match reaction.filter(|_| controls.always) {
        Some(reaction) if session.is_hotseat() => {
            session.auto_answers.answers.push((decision.side, reaction, yes))
        }
        Some(reaction) => _ = settings.answers.insert(reaction, yes),
        None => {}
    }
    if matches!(decision.question, Question::NextMelee { .. }) {
        session.auto_answers.melees_in_order = Some(session.shown().turn());
    }
    Some(order)
}
