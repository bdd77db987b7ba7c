//! A battle's past, to be watched again from any point, or played on from there.

use super::game::{Checkpoint, Divergence};
use super::real_dice::RealDice;
use super::{EarlierPlay, Game, Steppable};
use crate::battle::{BattleEvent, Order, Phase};

pub struct Timeline {
    /// The same battle, as far as it has been watched.
    cursor: Game,
    orders: Vec<Order>,
    events: Vec<BattleEvent>,
    /// Snapshots at the opening and at the start of each turn. Any other moment is replayed from the one before it.
    marks: Vec<Checkpoint>,
    /// How many events of any earlier play the present rules would give too.
    agreed: usize,
}

impl Steppable for Timeline {
    fn game(&self) -> &Game {
        &self.cursor
    }

    fn step(&mut self) -> bool {
        let (at, cursor) = (self.cursor.events.len(), &mut self.cursor);
        let Some(earlier) = cursor.earlier.as_ref().filter(|earlier| at < earlier.events) else {
            return at < self.events.len() && cursor.step_or_order(&self.orders);
        };
        cursor.battle.play_back(&self.events[at], &self.events[at + 1..earlier.events], &earlier.position);
        cursor.events.push(self.events[at].clone());
        if cursor.events.len() == earlier.events {
            cursor.skip_earlier_play(&self.orders, &self.events);
        }
        true
    }
}

impl Timeline {
    /// A timeline with its cursor at the present. Fails if replaying under the present rules gives different events.
    pub fn of(game: &Game) -> Result<Self, Divergence> {
        let mut cursor = game.unplayed(game.table().scenario.clone());
        cursor.rewinds.clone_from(&game.rewinds);
        cursor.remarks.clone_from(&game.remarks);
        cursor.earlier.clone_from(&game.earlier);
        let earlier = game.earlier.as_ref().map(|earlier| earlier.events);
        if earlier == Some(0) {
            cursor.skip_earlier_play(&game.orders, &game.events);
        }
        let (orders, events, marks) = (game.orders.clone(), game.events.clone(), vec![cursor.mark()]);
        let mut timeline = Self { cursor, orders, events, marks, agreed: 0 };
        timeline.agreed = earlier.map_or(0, |events| timeline.replayed(events).1);
        let mut turn = 0;
        while timeline.step() {
            if std::mem::replace(&mut turn, timeline.cursor.table().turn()) != turn {
                timeline.marks.push(timeline.cursor.mark());
            }
        }
        game.compare_events(&timeline.cursor, game.events.len()).map(|()| timeline)
    }

    /// Replays the orders from the opening under the present rules, until there are `events` events or one differs.
    /// Returns that game, and how many events matched.
    fn replayed(&self, events: usize) -> (Game, usize) {
        let (mut game, mut agreed) = (self.cursor.unplayed(self.cursor.table().scenario.clone()), 0);
        while agreed < events
            && game.step_or_order(&self.orders)
            && self.events[agreed..].starts_with(&game.events[agreed..])
        {
            agreed = game.events.len();
        }
        (game, agreed)
    }

    /// All that happened, wherever the cursor is.
    pub fn events(&self) -> &[BattleEvent] {
        &self.events
    }

    /// The orders that the cursor has not reached.
    pub fn orders_to_come(&self) -> &[Order] {
        &self.orders[self.cursor.orders.len()..]
    }

    /// Moves the cursor to the end of the step in which the number of events reaches `events`.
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

    /// The earlier play that contains the moment after `events` events, if the present rules cannot reproduce that
    /// moment. Such a moment can be watched, but not played on from.
    pub fn bars_branching(&self, events: usize) -> Option<&EarlierPlay> {
        self.cursor.earlier.as_ref().filter(|earlier| events > self.agreed && events < earlier.events)
    }

    /// The battle as it stands at the cursor, to be played on instead of `present`, with the same dice to come.
    /// `None` where [`Self::bars_branching`].
    pub fn branch(self, present: &Game) -> Option<Game> {
        let at = self.cursor.events.len();
        let mut game = match &self.cursor.earlier {
            _ if self.bars_branching(at).is_some() => return None,
            Some(earlier) if at < earlier.events => {
                let replayed = self.replayed(at).0;
                Game { rewinds: self.cursor.rewinds, remarks: self.cursor.remarks, ..replayed }
            }
            _ => self.cursor,
        };
        game.use_real_dice(!matches!(present.asking, RealDice::Never));
        let secrets = self.events[game.events.len()..].contains(&BattleEvent::PhaseBegan(Phase::HalfMove));
        game.went_back_from((present.table().turn(), present.dice_seen()), secrets);
        Some(game)
    }
}
