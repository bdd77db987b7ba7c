//! Hints: the order that the General computer player would give, and why.

use std::time::Duration;

use super::controls::Intent;
use super::prelude::*;
use crate::ai::general::{Advice, General};
use crate::scene::narration::reasons;

#[derive(Default)]
pub enum Hint {
    #[default]
    Unasked,
    Thinking(Task<Option<Advice>>),
    Given(Box<(Advice, Option<Intent>)>),
}

impl Hint {
    pub fn button() -> Button {
        let tip = "What the general would do, with the selected unit if there is one";
        Button::new("Hint").key(Key::I).tip(tip)
    }

    /// Starts computing a hint on a background thread.
    pub fn ask(game: &Game, selected: Option<UnitId>) -> Self {
        let (view, known) = (game.view().clone(), game.as_known());
        Self::Thinking(background::spawn(async move { General::advise(&view, &known, selected) }))
    }

    pub fn given(view: &View, advice: Advice) -> Self {
        let order = advice.order.clone().filter(|order| order.unit().is_some());
        Self::Given(Box::new((advice, order.map(|order| Intent::of(view, order)))))
    }

    /// The move that it advises.
    pub fn intent(&self) -> Option<&Intent> {
        if let Self::Given(given) = self { given.1.as_ref() } else { None }
    }

    pub fn unit(&self) -> Option<UnitId> {
        if let Self::Given(given) = self { given.0.reason.unit } else { None }
    }

    /// Shows the hint. Returns its order if the player chooses to follow it.
    pub fn show(&mut self, ui: &mut Ui, view: &View) -> Option<Order> {
        if let Self::Thinking(task) = self {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
            if let Some(advice) = check_ready(task) {
                *self = advice.map_or(Self::Unasked, |advice| Self::given(view, advice));
            }
        }
        let (mut followed, mut dismissed) = (None, false);
        match self {
            Self::Unasked => {}
            Self::Thinking(_) => {
                _ = widgets::card(ui, theme::GOLD, |ui| _ = ui.label("The general is thinking…"))
            }
            Self::Given(given) => {
                widgets::card(ui, theme::GOLD, |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    ui.label(theme::strong(heading(given.0.order.as_ref()), 13.5).color(theme::GOLD));
                    ui.label(RichText::new(reasons::sentence(&view.scenario, &given.0.reason)).size(13.5));
                    ui.horizontal(|ui| {
                        let follow = Button::new("Do it").key(Key::J).fill(theme::GOLD).size(90.0, 24.0);
                        followed = given.0.order.clone().filter(|_| follow.show(ui));
                        dismissed = Button::new("Put it away").height(24.0).show(ui);
                    });
                });
            }
        }
        if dismissed {
            *self = Self::Unasked;
        }
        followed
    }
}

/// What the player is advised to do. The reason follows it.
fn heading(order: Option<&Order>) -> &'static str {
    match order {
        None => "Advice: leave it where it is",
        Some(Order::Move { route, .. }) if route.waypoints.is_empty() => "Advice: turn as shown",
        Some(Order::Move { .. } | Order::SplitMove { .. }) => "Advice: drag it to the place shown",
        Some(Order::Charge { .. }) => "Advice: drag it onto the enemy",
        Some(Order::EndMove) => "Advice: end your move",
        Some(_) => "Advice",
    }
}
