//! Hints: the order that the General computer player would give, and why.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::controls::Intent;
use super::jobs::{Job, Progress, Running, SentScenario};
use super::prelude::*;
use crate::ai::general::{Advice, General};
use crate::battle::{Battle, Snapshot};
use crate::scene::narration::reasons;

#[derive(Serialize, Deserialize)]
pub struct Advise {
    scenario: SentScenario,
    position: Snapshot,
    selected: Option<UnitId>,
}

/// Advice, with its reason in words.
#[derive(Serialize, Deserialize)]
pub struct Suggestion {
    order: Option<Order>,
    unit: Option<UnitId>,
    reason: String,
}

impl Suggestion {
    pub fn of(view: &View, Advice { order, reason }: Advice) -> Self {
        Self { order, unit: reason.unit, reason: reasons::sentence(&view.scenario, &reason) }
    }
}

impl Advise {
    pub fn of(game: &Game, selected: Option<UnitId>) -> Self {
        Self { scenario: SentScenario(game.table().scenario.clone()), position: game.snapshot(), selected }
    }
}

impl Job for Advise {
    type Output = Option<Suggestion>;

    fn run(self, _: Progress) -> Result<Self::Output, String> {
        let battle = Battle::resume(self.scenario.0, &self.position);
        let advice = General::advise(battle.view(), &battle.as_known(), self.selected);
        Ok(advice.map(|advice| Suggestion::of(battle.view(), advice)))
    }
}

#[derive(Default)]
pub enum Hint {
    #[default]
    Unasked,
    Thinking(Running<Advise>),
    Given(Box<(Suggestion, Option<Intent>)>),
}

impl Hint {
    pub fn button() -> Button {
        let tip = "What the general would do, with the selected unit if there is one";
        Button::new("Hint").key(Key::I).tip(tip)
    }

    pub fn ask(game: &Game, selected: Option<UnitId>) -> Self {
        Self::Thinking(Running::start(Advise::of(game, selected)))
    }

    pub fn given(view: &View, advice: Suggestion) -> Self {
        let order = advice.order.clone().filter(|order| order.unit().is_some());
        Self::Given(Box::new((advice, order.map(|order| Intent::of(view, order)))))
    }

    /// The move that it advises.
    pub fn intent(&self) -> Option<&Intent> {
        if let Self::Given(given) = self { given.1.as_ref() } else { None }
    }

    pub fn unit(&self) -> Option<UnitId> {
        if let Self::Given(given) = self { given.0.unit } else { None }
    }

    /// Shows the hint. Returns its order if the player chooses to follow it.
    pub fn show(&mut self, ui: &mut Ui, view: &View) -> Option<Order> {
        if let Self::Thinking(running) = self {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
            if let Some(advice) = running.poll() {
                let advice = advice
                    .inspect_err(|why| super::notice::post(ui.ctx(), format!("There is no hint: {why}")));
                *self = advice.ok().flatten().map_or(Self::Unasked, |advice| Self::given(view, advice));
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
                    ui.label(RichText::new(&given.0.reason).size(13.5));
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
