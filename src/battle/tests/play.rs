//! Gives orders and dice in a test, and reads what happened.

use super::*;

pub struct Play {
    pub battle: Battle,
    pub events: Vec<BattleEvent>,
}

impl Play {
    pub fn view(&self) -> &View {
        self.battle.view()
    }

    pub fn unit(&self, id: u32) -> &Unit {
        &self.view()[UnitId(id)]
    }

    /// Whether or not the side that must decide can see it.
    pub fn truth(&self, id: u32) -> &Unit {
        &self.battle.table()[UnitId(id)]
    }

    /// The figures of a unit that have been killed.
    pub fn dead(&self, id: u32) -> usize {
        let fell = |event: &BattleEvent| match event {
            BattleEvent::Fell { unit, figures } if unit.0 == id => figures.len(),
            _ => 0,
        };
        self.events.iter().map(fell).sum()
    }

    /// On to Blue's move.
    pub fn blue_to_move(&mut self) -> &mut Self {
        self.pass_until(|decision| decision.side == Side::Blue && decision.question == Question::Move)
    }

    /// On to the next caster's choice in this turn, if there is one.
    pub fn await_magic(&mut self) -> &mut Self {
        self.pass_until(|decision| {
            matches!(decision.question, Question::Magic { .. } | Question::FirstOrLast)
        })
    }

    pub fn front(&self, id: u32) -> Vector {
        self.unit(id).pose.at()
    }

    pub fn center(&self, id: u32) -> Vector {
        self.unit(id).body.center
    }

    pub fn question(&self) -> Question {
        self.view().decision.clone().expect("the battle is over").question
    }

    pub fn ask(&self, computer: &mut crate::ai::Computer) -> Order {
        computer.decide(self.view(), &|| self.battle.as_known()).expect("the battle is over")
    }

    /// Red plays for so many turns against an enemy who does nothing at all.
    pub fn played_by(&mut self, player: PlayerKind, turns: u32) -> &mut Self {
        let (mut computer, last) = (player.computer(Side::Red, 1).unwrap(), self.view().turn() + turns);
        while self.pass_until(|decision| decision.side == Side::Red).view().decision.is_some()
            && self.view().turn() < last
        {
            self.order(self.ask(&mut computer));
        }
        self
    }

    /// The next dice to fall.
    pub fn dice(&mut self, faces: &[u8]) -> &mut Self {
        self.battle.world_mut().insert_resource(Roller(Dice::scripted(faces)));
        self
    }

    pub(super) fn run(&mut self) {
        while let Some(events) = self.battle.step() {
            self.events.extend(events);
            invariants::hold(self.battle.table(), &self.events);
        }
    }

    #[track_caller]
    pub fn order(&mut self, order: Order) -> &mut Self {
        self.battle.order(&order).unwrap_or_else(|refusal| panic!("{order:?} was refused: {refusal}"));
        self.run();
        self
    }

    pub fn refusal(&self, order: Order) -> Option<Refusal> {
        check(self.view(), &order).err()
    }

    #[track_caller]
    pub fn plan(&self, order: Order) -> super::MovePlan {
        match check(self.view(), &order) {
            Ok(Plan::Move(plan)) => plan,
            other => panic!("{other:?}"),
        }
    }

    /// The order to go straight ahead.
    pub fn ahead(&self, id: u32, inches: f64) -> Order {
        let body = self.unit(id).body;
        Order::Move { unit: UnitId(id), route: Route::to(body.center + body.forward * inches) }
    }

    #[track_caller]
    pub fn advance(&mut self, id: u32, inches: f64) -> &mut Self {
        self.order(self.ahead(id, inches))
    }

    #[track_caller]
    pub fn charge(&mut self, unit: u32, target: u32) -> &mut Self {
        self.order(charge(unit, target))
    }

    /// Declines everything, until this comes up or the battle ends.
    pub fn pass_until(&mut self, stop: impl Fn(&Decision) -> bool) -> &mut Self {
        while let Some(decision) = self.view().decision.clone().filter(|decision| !stop(decision)) {
            self.order(match decision.question {
                Question::FirstOrLast => Order::MoveFirst(decision.side == Side::Red),
                question => question.declined(),
            });
        }
        self
    }

    pub fn end_turn(&mut self) -> &mut Self {
        self.pass_until(|decision| decision.question == Question::FirstOrLast)
    }

    /// On to the next turn's first move, Red moving first.
    pub fn next_turn(&mut self) -> &mut Self {
        let side = self.end_turn().view().decision.as_ref().expect("the battle is over").side;
        self.order(Order::MoveFirst(side == Side::Red))
    }

    /// On to the next chance to shoot in this turn, if there is one.
    pub fn await_fire(&mut self) -> &mut Self {
        self.pass_until(|decision| matches!(decision.question, Question::Fire { .. } | Question::FirstOrLast))
    }

    /// On to the next offer in this turn, if there is one.
    pub fn await_offer(&mut self) -> &mut Self {
        self.pass_until(|decision| matches!(decision.question, Question::Offer(_) | Question::FirstOrLast))
    }

    /// The events from `order` on, so many times with other dice, as far as the next turn or until `enough` has happened. All
    /// who can shoot at a move do, unless they `hold_fire`, and all else is declined.
    pub fn trials(
        &mut self,
        times: u64,
        order: &Order,
        hold_fire: bool,
        enough: fn(&BattleEvent) -> bool,
    ) -> Vec<Vec<BattleEvent>> {
        let (before, battle) = (self.battle.snapshot(), &mut self.battle);
        let trial = |seed| {
            battle.restore(&before);
            battle.load_dice(Dice::seeded(seed));
            battle.order(order).unwrap();
            let mut events = Vec::new();
            while !events.iter().any(|event| enough(event) || matches!(event, BattleEvent::TurnBegan(_))) {
                match (battle.step(), battle.view().decision.clone().map(|decision| decision.question)) {
                    (Some(new), _) => events.extend(new),
                    (None, Some(Question::PassThrough { shooters, .. })) if !hold_fire => {
                        battle.order(&Order::PassThrough(shooters)).unwrap()
                    }
                    (None, Some(question)) => battle.order(&question.declined()).unwrap(),
                    (None, None) => break,
                }
            }
            events
        };
        (0..times).map(trial).collect()
    }

    /// What `pick` takes from each event so far.
    pub(super) fn pick<'a, T>(&'a self, pick: impl FnMut(&'a BattleEvent) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(pick).collect()
    }

    /// The log's entries, with no secrets removed.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.events.iter().filter_map(|event| narrate(&self.view().scenario, event))
    }

    pub fn whole_log(&self) -> String {
        self.entries().map(|entry| format!("{entry}\n")).collect()
    }

    /// The coming round between two men who are locked.
    pub(super) fn duel(&self, unit: u32, foe: u32) -> Duel<'_> {
        man_to_man::duels::duel(self.view(), self.unit(unit), UnitId(foe)).unwrap().0
    }

    pub(super) fn move_left(&self, id: u32) -> Inches {
        self.unit(id).move_left(self.view().options())
    }

    pub fn times(&self, rule: Rule) -> usize {
        self.events.iter().filter(|event| event.rule() == rule).count()
    }

    /// Of each round fought: each pool's unit, dice, and the face that kills.
    pub fn rounds(&self) -> Vec<Vec<(u32, u32, i32)>> {
        let pools = |blows: &[Blows]| {
            blows.iter().map(|blow| (blow.unit.0, blow.roll.pool.dice, blow.roll.pool.kills_on())).collect()
        };
        self.pick(
            |event| if let BattleEvent::Round { blows, .. } = event { Some(pools(blows)) } else { None },
        )
    }

    pub fn morale_totals(&self) -> Vec<[u32; 2]> {
        self.pick(
            |event| if let BattleEvent::PostMelee { test, .. } = event { Some(test.totals) } else { None },
        )
    }
}
