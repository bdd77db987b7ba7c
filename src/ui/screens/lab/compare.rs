//! The lab's first page: the same seeds under each value of a rule.

use super::choose;
use crate::analysis::comparison::{Comparison, OptionRun};
use crate::record::Contents;
use crate::scene::house_rules::chapters;
use crate::ui::jobs::Running;
use crate::ui::jobs::games::{Batch, PlayOne, SentMatch};
use crate::ui::panels::chart;
use crate::ui::prelude::*;

const GAMES: [u64; 4] = [20, 50, 100, 200];
const PLAYERS: [PlayerKind; 3] = [PlayerKind::Captain, PlayerKind::Recruit, PlayerKind::Rush];

#[derive(Default)]
enum Work {
    #[default]
    Idle,
    /// The rule, and the games under its values.
    Playing(&'static str, Batch),
    Done(Comparison),
    Failed(String),
}

pub struct Compare {
    /// These four fields are indexes into their lists of choices.
    battle: usize,
    rule: usize,
    games: usize,
    players: usize,
    work: Work,
    opening: Option<Opening>,
}

/// A job that replays a game for viewing, and that game's players.
type Opening = (Running<PlayOne>, [PlayerKind; 2]);

impl Default for Compare {
    fn default() -> Self {
        Self { battle: 0, rule: 1, games: 1, players: 0, work: Work::Idle, opening: None }
    }
}

impl Compare {
    pub fn is_busy(&self) -> bool {
        matches!(self.work, Work::Playing(..)) || self.opening.is_some()
    }

    pub fn form(&mut self, ui: &mut Ui, stock: &[Backdrop]) {
        let rules: Vec<_> = chapters().flat_map(|chapter| chapter.1).collect();
        let battles: Vec<_> = stock.iter().map(|battle| battle.view.scenario.file.name.clone()).collect();
        choose(ui, "Battle", &mut self.battle, &battles);
        choose(ui, "Rule", &mut self.rule, &rules.iter().map(|rule| rule.1.to_owned()).collect::<Vec<_>>());
        ui.note(rules[self.rule].2);
        ui.add_space(6.0);
        choose(ui, "Games under each value", &mut self.games, &GAMES.map(|games| games.to_string()));
        let players = PLAYERS.map(|player| player.name().to_owned());
        choose(ui, "Both sides played by", &mut self.players, &players);
        ui.add_space(10.0);
        let playing = matches!(self.work, Work::Playing(..));
        let button =
            Button::new(if playing { "Stop" } else { "Play them" }).key(Key::Enter).selected(!playing);
        if !button.size(ui.available_width() - 8.0, 40.0).show(ui) {
            return;
        }
        let scenario = &stock[self.battle].view.scenario;
        self.work = match Comparison::new(scenario, rules[self.rule].0, [PLAYERS[self.players]; 2]) {
            _ if playing => Work::Idle,
            Err(unknown) => Work::Failed(unknown.to_string()),
            Ok(Comparison { rule, trials }) => Work::Playing(rule, Batch::begin(trials, GAMES[self.games])),
        };
    }

    pub fn results(&mut self, ui: &mut Ui) -> Option<Go> {
        if let Work::Playing(rule, batch) = &mut self.work
            && let Some(played) = batch.finished()
        {
            let played = played.map(|trials| Comparison { rule, trials });
            self.work = played.map_or_else(Work::Failed, Work::Done);
        }
        match &self.work {
            Work::Idle => {
                _ = ui.label(
                    "Pick a battle and a rule. The computer fights it on the same seeds under \
                 each value of the rule, and you can watch any of the games.",
                )
            }
            Work::Failed(why) => _ = ui.colored_label(theme::WARNING, why),
            Work::Playing(_, batch) => batch.show(ui),
            Work::Done(comparison) => {
                let chosen =
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| table(ui, comparison)).inner;
                if let Some((Ok(contest), seed)) = chosen.map(|(trial, seed)| (trial.contest.clone(), seed)) {
                    let replay = PlayOne { contest: SentMatch::of(&contest), seed };
                    self.opening = Some((Running::start(replay), contest.players));
                }
            }
        }
        let (replay, players) = self.opening.as_mut()?;
        let (game, players) = (replay.poll()?.and_then(Contents::into_game), *players);
        self.opening = None;
        let game = game.map_err(|why| self.work = Work::Failed(why)).ok()?;
        Some(Go::Replay(Box::new(game), players))
    }
}

/// Shows the results. Returns the run and seed of any game that is clicked.
fn table<'a>(ui: &mut Ui, comparison: &'a Comparison) -> Option<(&'a OptionRun, u64)> {
    ui.set_width(ui.available_width() - 10.0);
    let scenario = &comparison.trials.iter().find_map(|trial| trial.contest.as_ref().ok())?.scenario;
    ui.title(format!("{}, by {}", scenario.file.name, comparison.rule.replace('-', " ")), 19.0);
    ui.note("The whiskers are 95% intervals. Each square is a game, in its winner's color: click one to watch it.");
    comparison.trials.iter().fold(None, |chosen, trial| {
        let mut seed = None;
        widgets::card(ui, if trial.contest.is_ok() { theme::GOLD } else { theme::NEUTRAL }, |ui| {
            let title = theme::strong(trial.value.replace('-', " "), 15.0);
            if let Err(why) = &trial.contest {
                ui.horizontal(|ui| (ui.label(title), ui.note(format!("Not played: {why}."))));
                return;
            }
            ui.label(title);
            ui.columns_const::<3, _>(|[wins, losses, length]| {
                for side in Side::BOTH {
                    let (name, color, lost) = (side.title(), theme::side(side), trial.lost(side));
                    chart::share(wins, &format!("{name} wins"), trial.share(Some(side)), color);
                    let shares = [lost.low, lost.mean, lost.high];
                    chart::interval(losses, &format!("{name} losses"), shares, color, &percent(lost.mean));
                }
                let (turns, most) = (trial.turns(), f64::from(scenario.file.turns));
                let shares = [turns.low, turns.mean, turns.high].map(|it| it / most);
                chart::interval(length, "Turns", shares, theme::GOLD, &format!("{:.1}", turns.mean));
                chart::share(length, "Drawn", trial.share(None), theme::NEUTRAL);
            });
            seed = games(ui, trial);
        });
        seed.map(|seed| (trial, seed)).or(chosen)
    })
}

fn games(ui: &mut Ui, trial: &OptionRun) -> Option<u64> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        trial.games.iter().fold(None, |chosen, game| {
            let (rect, response) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::CLICK);
            let result = game.winner.map_or("drawn".to_owned(), |side| format!("{} wins", side.title()));
            let turns = count(game.turns, "turn", "turns");
            let words = format!("Seed {}, {}: {result} in {turns}", game.seed, trial.value);
            widgets::describe(&response, WidgetType::Button, &words);
            // Red's wins are drawn round, for color-blind players.
            let radius = if game.winner == Some(Side::Red) { 5.0 } else { 1.0 };
            ui.painter().rect_filled(rect, radius, game.winner.map_or(theme::NEUTRAL, theme::side));
            if response.hovered() {
                ui.painter().rect_stroke(rect, 2.0, (2.0, theme::TEXT), StrokeKind::Outside);
            }
            response.on_hover_text(&words).clicked().then_some(game.seed).or(chosen)
        })
    });
    row.inner
}
