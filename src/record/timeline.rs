//! A battle's past, to be watched again from any point, or played on from there.

use super::game::{Divergence, Mark};
use super::real_dice::Asking;
use super::{Game, Unfolding};
use crate::battle::{BattleEvent, Order, Phase};

pub struct Timeline {
    /// The same battle, as far as it has been watched.
    cursor: Game,
    orders: Vec<Order>,
    events: Vec<BattleEvent>,
    /// The opening, and the start of each turn. Anything between is played again from the one before.
    marks: Vec<Mark>,
}

impl Unfolding for Timeline {
    fn game(&self) -> &Game {
        &self.cursor
    }

    fn step(&mut self) -> bool {
        let cursor = &mut self.cursor;
        let more = cursor.events.len() < self.events.len();
        more && (cursor.step()
            || self.orders.get(cursor.orders.len()).is_some_and(|order| cursor.order(order.clone()).is_ok()))
    }
}

impl Timeline {
    /// At the present. It fails for a save whose orders no longer give its events.
    pub fn of(game: &Game) -> Result<Self, Divergence> {
        let mut cursor = Game::with_dice(game.table().scenario.clone(), game.script.clone(), game.seed);
        cursor.rewinds.clone_from(&game.rewinds);
        cursor.remarks.clone_from(&game.remarks);
        let marks = vec![cursor.mark()];
        let mut timeline = Self { cursor, orders: game.orders.clone(), events: game.events.clone(), marks };
        let mut turn = 0;
        while timeline.step() {
            if std::mem::replace(&mut turn, timeline.cursor.table().turn()) != turn {
                timeline.marks.push(timeline.cursor.mark());
            }
        }
        let differs =
            (0..game.events.len()).find(|&at| game.events.get(at) != timeline.cursor.events.get(at));
        differs.map_or(Ok(timeline), |at| Err(Divergence::Event(at + 1)))
    }

    /// All that happened, wherever the cursor is.
    pub fn events(&self) -> &[BattleEvent] {
        &self.events
    }

    /// Those that the cursor has not reached.
    pub fn orders_to_come(&self) -> &[Order] {
        &self.orders[self.cursor.orders.len()..]
    }

    /// To the end of the step by which this many events have happened.
    pub fn seek(&mut self, events: usize) {
        let mark = self.marks.iter().rfind(|mark| mark.events <= events).unwrap_or(&self.marks[0]);
        if !(mark.events..events).contains(&self.cursor.events.len()) {
            self.cursor.battle.restore(&mark.snapshot);
            self.cursor.turn_start.clone_from(&mark.snapshot);
            self.cursor.orders = self.orders[..mark.orders].to_vec();
            self.cursor.events = self.events[..mark.events].to_vec();
        }
        while self.cursor.events.len() < events && self.step() {}
    }

    /// The battle as it stands at the cursor, to be played on instead of `present`, with the same dice to come.
    pub fn branch(self, present: &Game) -> Game {
        let mut game = self.cursor;
        game.use_real_dice(!matches!(present.asking, Asking::Never));
        let secrets = self.events[game.events.len()..].contains(&BattleEvent::PhaseBegan(Phase::HalfMove));
        game.went_back_from((present.table().turn(), present.dice_seen()), secrets);
        game
    }
}
