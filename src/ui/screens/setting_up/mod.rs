//! Before the first turn: the terrain cards are laid, an edge is picked, and the armies are set up.

mod cards;
mod deploying;

use crate::setup::{Quick, deploy};
use crate::ui::prelude::*;
use cards::Cards;
use deploying::Deploying;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deployment {
    ForUs,
    InTurn,
    Secretly,
}

enum Stage {
    Cards(Box<Cards>),
    Deploying(Box<Deploying>),
    /// The terrain is ready, and no player is deploying yet.
    Between(Box<ScenarioFile>),
    Failed(String),
}

#[derive(Resource)]
pub struct SettingUp {
    stage: Stage,
    how: Deployment,
    players: [PlayerKind; 2],
    /// The sides that have yet to deploy, in reverse order.
    waiting: Vec<Side>,
    quick: bool,
    /// Whether Back has been pressed once and awaits confirmation.
    leaving: bool,
}

/// Where the table goes, and the panel beside it.
struct Page {
    table: Rect,
    panel: Rect,
    foot: Rect,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<SettingUp>(Screen::SettingUp);
    app.add_screen(Screen::SettingUp, |screen: &mut SettingUp, page, _| page.go = screen.show(&mut page.ui));
}

impl SettingUp {
    pub fn of(quick: Quick, lay_cards: bool, how: Deployment, players: [PlayerKind; 2]) -> Self {
        let waiting = quick.order_of_deployment().into_iter().rev().collect();
        let stage = if lay_cards {
            Stage::Cards(Box::new(Cards::new(quick, players)))
        } else {
            Stage::Between(Box::new(quick.dealt()))
        };
        Self { stage, how, players, waiting, quick: true, leaving: false }
    }

    /// Starts deployment for a scenario with zones. The side that deploys first is random.
    pub fn afresh(file: ScenarioFile, how: Deployment, players: [PlayerKind; 2]) -> Self {
        let first = Side::BOTH[(new_seed() % 2) as usize];
        let stage = Stage::Between(Box::new(file));
        Self { stage, how, players, waiting: vec![first.other(), first], quick: false, leaving: false }
    }

    #[cfg(test)]
    pub fn shown(&self) -> Option<(&crate::ui::table::Table, &crate::battle::View)> {
        match &self.stage {
            Stage::Cards(cards) => Some((&cards.table, &cards.view)),
            Stage::Deploying(deploying) => Some((&deploying.table, &deploying.view)),
            _ => None,
        }
    }

    /// Deploys armies automatically until a human player must deploy or the battle can begin.
    fn carry_on(&mut self, mut file: ScenarioFile) -> Result<Option<Go>, String> {
        while let Some(side) = self.waiting.pop() {
            let in_sight = self.waiting.is_empty() && self.how != Deployment::Secretly;
            let by_hand = self.players[side] == PlayerKind::Human && self.how != Deployment::ForUs;
            let written = file.army(side).recruits().all(|recruit| recruit.stand().is_some());
            let mut known = file.clone();
            if !in_sight {
                known.army_mut(side.other()).rewrite(|_, _| None);
            }
            // A human starts from the scenario's positions. The computer uses them only if it fails to deploy.
            if !(by_hand && written) {
                let mut arranged = known.clone();
                match deploy(&mut arranged, side) {
                    Ok(()) => known = arranged,
                    Err(cause) if !written => return Err(cause),
                    Err(_) => {}
                }
            }
            file.army_mut(side).clone_from(known.army(side));
            if by_hand {
                let hotseat = self.players == [PlayerKind::Human; 2];
                self.stage = Stage::Deploying(Box::new(Deploying::new(file, known, side, self.how, hotseat)));
                return Ok(None);
            }
        }
        let scenario = Scenario::new(file, Rulebook::stock()).map_err(|problem| problem.to_string())?;
        Ok(Some(Go::new_battle(scenario, self.players)))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        if let Stage::Deploying(deploying) = &mut self.stage
            && deploying.hands_over(ui)
        {
            return None;
        }
        let window = ui.max_rect();
        let (header, rest) = window.split_top_bottom_at_y(window.top() + 58.0);
        let (table, panel) = rest.split_left_right_at_x(rest.right() - 330.0);
        let (panel, foot) = panel.shrink2(vec2(14.0, 0.0)).split_top_bottom_at_y(panel.bottom() - 60.0);
        let page = Page { table, panel, foot };
        let title = match &self.stage {
            Stage::Cards(cards) => cards.title(),
            Stage::Deploying(deploying) => deploying.title(),
            _ => String::new(),
        };
        let back = widgets::header(ui, header.shrink2(vec2(14.0, 0.0)), |ui| {
            ui.title(title, 22.0);
            if self.leaving {
                forms::warning(ui, "Press Back again to give up what has been set up");
            }
        });
        let confirmed = back && (self.leaving || matches!(self.stage, Stage::Failed(_)));
        let busy_elsewhere =
            ui.input(|input| input.pointer.any_pressed()) && !ui.rect_contains_pointer(header);
        self.leaving = back || (self.leaving && !busy_elsewhere);
        let done = match &mut self.stage {
            Stage::Cards(cards) => cards.show(ui, &page),
            Stage::Deploying(deploying) => deploying.show(ui, &page),
            Stage::Between(file) => Some((**file).clone()),
            Stage::Failed(why) => widgets::column(ui, "fault", rest.shrink(30.0), |ui| {
                forms::warning(ui, why);
                None
            }),
        };
        let go =
            done.map_or(Ok(None), |file| self.carry_on(file)).map_err(|why| self.stage = Stage::Failed(why));
        go.ok().flatten().or(confirmed.then(|| if self.quick { Go::Quick(None) } else { Go::Picker }))
    }
}
