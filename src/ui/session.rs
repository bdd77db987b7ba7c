//! A battle being played in the window: its players, its pace and its saving.

mod in_a_campaign;
mod taking_turns;

use std::collections::VecDeque;

use super::auto_answers::{self, AutoAnswers};
use super::autosave::Autosave;
use super::hotseat::{Hotseat, Pause};
use super::platform::thinker::Thinker;
use super::playback::Playback;
use super::prelude::*;
use super::siege::play_on::Delegated;
use crate::battle::modules::withdrawal;
use crate::battle::{Phase, Refusal, Stalled, Viewer, check};
use crate::record::{Contents, Stamp, Timeline, catch_panic, replace_file};
use crate::scene::calls::Call;

/// With more moving units than this, animations are sped up.
const MOST_AT_NORMAL_SPEED: f32 = 15.0;

pub struct Session {
    pub game: Game,
    pub players: [PlayerKind; 2],
    pub playback: Playback,
    pub auto_answers: AutoAnswers,
    /// A message for the player, and the seconds that it has left.
    pub notice: Option<(String, f32)>,
    /// Counts the decisions put to players, so that unfinished input can be reset for each new one.
    pub decisions: u64,
    /// The real dice entered so far for the current roll.
    pub faces: Vec<u8>,
    /// An error in the engine or a computer player that stops the battle.
    pub failure: Option<String>,
    /// Whether leaving the battle returns to the editor.
    pub is_a_play_test: bool,
    /// In a campaign, the player has asked a captain to fight this battle for him.
    pub is_left_to_the_captain: bool,
    /// `None` unless two people are playing.
    hotseat: Option<Hotseat>,
    /// The rest of a group's orders.
    queued: VecDeque<Order>,
    /// For each side, the choices that its player has left to the captain.
    delegated: [Option<Delegated>; 2],
    computers: [Option<Thinker>; 2],
    /// The turn in which the computer has been told to move without searching.
    hurried_turn: Option<u32>,
    skipping: bool,
    autosave: Autosave,
    pub folder: Folder,
}

/// Whose hidden information is shown during play, except after a hotseat handover.
fn usual_viewer(players: [PlayerKind; 2]) -> Viewer {
    match players.map(|player| player == PlayerKind::Human) {
        [true, true] => Viewer::Both,
        [true, false] => Viewer::Side(Side::Red),
        [false, true] => Viewer::Side(Side::Blue),
        [false, false] => Viewer::Referee,
    }
}

impl Session {
    /// `autosave` is the one that the battle was opened from, if it was.
    pub fn new(
        mut game: Game,
        players: [PlayerKind; 2],
        folder: Folder,
        autosave: Option<(PathBuf, Stamp)>,
    ) -> Self {
        let mut autosave = Autosave::new(folder.clone(), &mut game, autosave);
        autosave.begun = !players.contains(&PlayerKind::Human) && game.table().progress.outcome.is_none();
        Self {
            playback: Playback::caught_up(&game, usual_viewer(players)),
            computers: Side::BOTH.map(|side| Thinker::new(players[side], side, game.seed())),
            hotseat: (players == [PlayerKind::Human; 2]).then(|| Hotseat::new(&game)),
            game,
            players,
            auto_answers: AutoAnswers::default(),
            notice: None,
            decisions: 0,
            faces: Vec::new(),
            failure: None,
            is_a_play_test: false,
            is_left_to_the_captain: false,
            queued: VecDeque::new(),
            delegated: Default::default(),
            hurried_turn: None,
            skipping: false,
            autosave,
            folder,
        }
    }

    pub fn is_hotseat(&self) -> bool {
        self.hotseat.is_some()
    }

    /// The table that everyone may see, or the draft of the person who is writing orders.
    pub fn shown(&self) -> &View {
        if let Some(ahead) = self.choosing_ahead() {
            ahead.view()
        } else if self.writer().is_some() && self.pause().is_none() {
            self.game.view()
        } else {
            &self.playback.shown
        }
    }

    fn writer(&self) -> Option<Side> {
        self.playback.shown.writer().filter(|&side| {
            self.players[side] == PlayerKind::Human && self.game.table().writer() == Some(side)
        })
    }

    pub fn pause(&self) -> Option<Pause> {
        self.hotseat.as_ref()?.pause(&self.playback.shown, self.writer())
    }

    /// Rebuilds the table and the log with nothing hidden.
    fn show_everything(&mut self) {
        if self.playback.viewer() != Viewer::Referee && self.game.table().scenario.has_secrets {
            let summary = self.playback.summary.take();
            self.playback = Playback::caught_up(&self.game, Viewer::Referee);
            self.playback.summary = summary;
        }
    }

    /// The decision that a human player must make now, if any.
    pub fn decision(&self) -> Option<&Decision> {
        let decision = self.shown().decision.as_ref().filter(|_| self.playback.is_settled());
        let queued = decision
            .is_some_and(|decision| self.has_queued(decision) || self.delegated[decision.side].is_some());
        let free = self.pause().is_none() && !queued;
        decision.filter(|decision| self.is_played_by_hand(decision.side) && free)
    }

    /// A captain plays for a player who has left the battle to him, or has ordered a withdrawal.
    fn is_played_by_hand(&self, side: Side) -> bool {
        let is_withdrawing = withdrawal::edge_sought(self.game.table(), side).is_some();
        self.players[side] == PlayerKind::Human && !self.is_left_to_the_captain && !is_withdrawing
    }

    /// Whether the next of a group's orders answers this decision.
    fn has_queued(&self, decision: &Decision) -> bool {
        !self.queued.is_empty() && matches!(decision.question, Question::Move | Question::Module(_))
    }

    /// Leaves the choices of the player who is deciding to the captain.
    pub fn delegate(&mut self, delegated: Delegated) {
        if let Some(side) = self.decision().map(|decision| decision.side) {
            (self.delegated[side], self.autosave.begun) = (Some(delegated), true);
        }
    }

    /// Whether a captain is making a player's choices, because of Play on or because the battle was left to him.
    pub fn is_delegated(&self) -> bool {
        self.is_left_to_the_captain
            || self.delegated.iter().any(|it| matches!(it, Some(Delegated::PlayOn { .. })))
    }

    /// Ends that, and drops whatever the captain was deciding.
    pub fn take_command(&mut self) {
        (self.is_left_to_the_captain, self.delegated, self.skipping) = Default::default();
        for side in Side::BOTH {
            self.computers[side].take_if(|_| self.players[side] == PlayerKind::Human);
        }
        self.decisions += 1;
    }

    /// The real dice that must be thrown now.
    pub fn call(&self) -> Option<Call> {
        self.playback.call(self.game.wants_dice().filter(|_| self.playback.is_settled())?)
    }

    /// Whether nothing happens until a person acts.
    pub fn is_waiting(&self) -> bool {
        self.decision().is_some() || self.is_over() || self.pause().is_some() || self.call().is_some()
    }

    /// Whether the session needs continuous repainting.
    pub fn is_busy(&self) -> bool {
        !self.is_waiting()
            || self.notice.is_some()
            || self.playback.banner().is_some()
            || self.autosave.is_busy()
    }

    pub fn is_over(&self) -> bool {
        self.playback.is_settled() && self.shown().progress.outcome.is_some()
    }

    /// Runs the battle for one frame.
    pub fn tick(&mut self, seconds: f32, settings: &Settings) {
        self.game.use_real_dice(settings.real_dice);
        if self.is_waiting() {
            self.playback.age_banner(seconds);
        } else {
            self.run(seconds, settings);
        }
        let waiting = self.is_waiting().then_some(self.decisions);
        if let Err(error) = self.autosave.keep(&self.game, self.players, waiting) {
            self.tell(format!("The autosave has failed. {error}"));
        }
    }

    fn run(&mut self, seconds: f32, settings: &Settings) {
        // Units are animated one at a time, so speed up for a group move or a large army.
        let moving = match self.shown().progress.phase {
            // Each unit may move twice in a War Round.
            Phase::Countdown(_) => 2 * self.shown().on_table().count(),
            phase => phase.mover().map_or(0, |side| self.shown().army(side).count()),
        };
        let haste =
            (moving as f32 / MOST_AT_NORMAL_SPEED).max(1.0) * if self.queued.is_empty() { 1.0 } else { 3.0 };
        let speed = if self.skipping { f32::INFINITY } else { settings.speed * haste };
        let is_private = self.holder().is_some();
        match self.hotseat.as_mut().filter(|_| is_private) {
            Some(hotseat) => {
                let mut game = hotseat.missed.in_private(&mut self.game);
                self.playback.play_at(&mut game, seconds, speed);
                if game.has_stopped {
                    return self.show_to_both();
                }
            }
            None => self.playback.play_at(&mut self.game, seconds, speed),
        }
        if self.game.is_stalled() {
            self.failure = Some(Stalled.to_string());
        }
        if self.call().is_some() {
            self.skipping = false;
        }
        if self.is_over() {
            self.show_everything();
        }
        let Some(decision) = self.shown().decision.clone().filter(|_| self.playback.is_settled()) else {
            return;
        };
        let human = self.is_played_by_hand(decision.side);
        let delegated = self.delegated[decision.side].as_ref().and_then(|it| it.order(&self.game, &decision));
        self.delegated[decision.side].take_if(|_| delegated.is_none());
        let order = match (human, &decision.question) {
            (false, _) => self.think(&decision),
            (true, _) if delegated.is_some() => delegated,
            (true, Question::Module(_)) if self.has_queued(&decision) => self.queued.pop_front(),
            (true, _) if self.is_hotseat() => self.answer_or_hand_over(&decision, settings),
            (true, Question::Move) => self.queued.pop_front(),
            (true, _) if auto_answers::has_one_useful_answer(self.game.view(), &decision) => {
                Some(decision.question.declined())
            }
            (true, _) => self.auto_answers.answer(settings, self.shown(), &decision),
        };
        match order {
            Some(order) if !human && let Err(refusal) = check(self.game.view(), &order) => {
                self.failure = Some(format!("the computer gave an order that was refused: {refusal}"));
            }
            Some(order) => self.obey(order, Game::order),
            None => self.skipping &= !human,
        }
    }

    /// The computer thinks off the frame thread; its order comes in some later frame.
    fn think(&mut self, decision: &Decision) -> Option<Order> {
        let is_hurried = self.is_hurried();
        let computer = &mut self.computers[decision.side];
        *computer =
            computer.take().or_else(|| Thinker::new(PlayerKind::Captain, decision.side, self.game.seed()));
        let answer = computer.as_mut()?.poll(&self.game, is_hurried)?;
        let answer = answer.map_err(|why| self.failure = Some(why)).ok()?;
        answer.remarks.into_iter().for_each(|(side, unit, text)| self.game.remark(side, unit, text));
        answer.order
    }

    fn is_hurried(&self) -> bool {
        self.hurried_turn == Some(self.game.table().turn())
    }

    /// Whether a computer that searches is choosing its order, and has not been told to hurry.
    pub fn is_searching(&self) -> bool {
        let is_searching = |side: Side| {
            self.players[side].searches() && self.computers[side].as_ref().is_some_and(Thinker::is_thinking)
        };
        Side::BOTH.into_iter().any(is_searching) && !self.is_hurried()
    }

    /// Makes the computer give the rest of this turn's orders without searching.
    pub fn move_now(&mut self) {
        self.hurried_turn = Some(self.game.table().turn());
    }

    fn obey(&mut self, order: Order, give: fn(&mut Game, Order) -> Result<(), Refusal>) {
        match give(&mut self.game, order) {
            Ok(()) => {
                self.playback.unsettle();
                self.decisions += 1;
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.tell(refusal.words(self.shown().scenario.scale) + ".");
    }

    /// Gives an order from a human player.
    pub fn order(&mut self, order: Order) {
        (self.autosave.begun, self.notice) = (true, None);
        let writes_last = self.writer().is_some_and(|side| self.shown().progress.first_mover != Some(side));
        self.hotseat.iter_mut().filter(|_| writes_last && order == Order::EndMove).for_each(Hotseat::seal);
        if !matches!(order, Order::MoveFirst(_)) {
            self.playback.summary = None;
        }
        if let Some(hotseat) = &mut self.hotseat {
            hotseat.has_asked = true;
            hotseat.news.clear();
            if let Some(ahead) = hotseat.ahead.as_mut().filter(|ahead| ahead.asking().is_some()) {
                match ahead.choose(&self.game, order) {
                    Ok(()) if ahead.asking().is_none() => self.playback.unsettle(),
                    Ok(()) => {}
                    Err(refusal) => return self.refuse(refusal),
                }
                self.decisions += 1;
                return;
            }
        }
        self.obey(order, Game::order_undoably);
    }

    /// Gives the orders in sequence. They are undone as one.
    pub fn order_group(&mut self, orders: impl IntoIterator<Item = Order>) {
        self.queued = orders.into_iter().collect();
        self.queued.pop_front().into_iter().for_each(|first| self.order(first));
    }

    /// Submits the real dice that the player has entered.
    pub fn throw(&mut self) {
        self.game.throw(&std::mem::take(&mut self.faces));
        self.autosave.begun = true;
        self.playback.unsettle();
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.autosave.begun = true;
        self.hotseat.iter_mut().for_each(|hotseat| hotseat.missed.truncate(self.game.events().len()));
        self.playback = Playback::caught_up(&self.game, self.playback.viewer());
        self.decisions += 1;
    }

    /// Resumes play from the timeline's cursor. Saves the current battle first, and does not branch if that fails.
    pub fn branch(&mut self, timeline: Timeline, settings: &Settings) {
        self.game.use_real_dice(settings.real_dice);
        let Some(branch) = timeline.branch(&self.game) else { return };
        match self.folder.save(&self.game, self.players) {
            Ok(path) => {
                let branch = Self::new(branch, self.players, self.folder.clone(), None);
                let left = std::mem::replace(self, branch);
                (self.autosave, self.auto_answers) =
                    (left.autosave, AutoAnswers { melees_in_order: None, ..left.auto_answers });
                self.is_a_play_test = left.is_a_play_test;
                self.autosave.outdate();
                let name = path.file_stem().unwrap_or_default().display();
                self.tell(format!("The battle that you left is saved as {name}"));
            }
            Err(error) => self
                .tell(format!("The battle as it stands cannot be saved, so it has not been left. {error}")),
        }
    }

    /// Skips animations until the next human decision. With no human player, skips two seconds of playback.
    /// Play still pauses for a banner, unless that is already showing.
    pub fn skip(&mut self) {
        self.skipping = self.players.contains(&PlayerKind::Human);
        self.playback.cut_pause_short();
        if !self.skipping {
            self.playback.play_at(&mut self.game, 0.02, 100.0);
        }
    }

    pub fn age_notice(&mut self, seconds: f32) {
        self.notice =
            self.notice.take().map(|(text, left)| (text, left - seconds)).filter(|notice| notice.1 > 0.0);
    }

    pub fn tell(&mut self, notice: String) {
        self.notice = Some((notice, 5.0));
    }

    pub fn tell_for_longer(&mut self, notice: String) {
        self.notice = Some((notice, 15.0));
    }

    /// The battle as a save holds it.
    pub fn contents(&self) -> Contents {
        Contents::of(&self.game, self.players.map(PlayerKind::name))
    }

    /// Saves the battle and shows the result as a notice.
    pub fn save(&mut self) {
        self.tell(match self.folder.save(&self.game, self.players) {
            Ok(path) => format!("Saved as {}", path.display()),
            Err(error) => format!("The battle is not saved. {error}"),
        });
    }

    /// After a failure, saves the battle as it was before its last order, with a text file describing the error.
    /// Returns the save's path, or the autosave's if saving fails.
    pub fn save_after_failure(&mut self, cause: &str) -> Option<PathBuf> {
        // Wait for any autosave in progress. Otherwise it would be the newer file, and Continue would open it.
        let autosave = self.autosave.path().map(Into::into);
        let scenario = self.playback.shown.scenario.with_terrain_changes(&Default::default());
        let kept = catch_panic(|| {
            let (game, last) = self.game.before_its_last_order(scenario).ok()?;
            let path = self.folder.save(&game, self.players).ok()?;
            let version = env!("CARGO_PKG_VERSION");
            let note =
                format!("Sand Table {version}\nThe fault: {cause}\nThe order that came next: {last:?}\n");
            let _ = replace_file(&path.with_extension("txt"), note.as_bytes());
            Some(path)
        });
        kept.ok().flatten().or(autosave)
    }

    /// Writes the autosave now.
    pub fn keep(&mut self) -> Result<(), FileError> {
        self.autosave.flush(&self.game, self.players)
    }
}
