//! What a browser's worker does with a message. It shares no memory with the page.

use std::any::type_name;

use serde::{Deserialize, Serialize};

use super::games::{PlayMatches, PlayOne};
use super::ground::PaintGround;
use super::map::ImportMap;
use super::{Answer, Job, Message, Progress, SentScenario};
use crate::ai::Computer;
use crate::battle::{Battle, Snapshot, Stalled};
use crate::ui::export::BattlePage;
use crate::ui::hint::Advise;
use crate::ui::lesson::export::ExportLesson;
use crate::ui::prelude::*;
use crate::ui::screens::campaign::background::{EstimateRisk, MakeChronicle, PlayComputer};
use crate::ui::screens::review::FindMistakes;
use crate::ui::sheets::MakeSheets;

/// Asks for the order of a computer player, who stays in the worker between decisions.
#[derive(Serialize, Deserialize)]
pub struct Decide {
    /// For the first decision: the scenario, and the player's name, side and seed.
    player: Option<(SentScenario, String, Side, u64)>,
    update: Update,
    is_hurried: bool,
}

/// How the worker's copy of the battle is brought up to the decision.
#[derive(Serialize, Deserialize)]
enum Update {
    Position(Box<Snapshot>),
    /// The orders given since the last decision. In a large battle this is much shorter than the position.
    Orders(Vec<Order>),
}

/// What the page has told a worker of a game.
#[derive(Default)]
pub struct Told(Option<(Vec<Order>, Vec<u8>)>);

impl Told {
    /// `seed` is the one that the game had when the player joined it.
    pub fn next(
        &mut self,
        game: &Game,
        (kind, side, seed): (PlayerKind, Side, u64),
        is_hurried: bool,
    ) -> Decide {
        let before = self.0.replace((game.orders().to_vec(), game.script().to_vec()));
        let scenario = || SentScenario(game.table().scenario.clone());
        let player = before.is_none().then(|| (scenario(), kind.name().to_owned(), side, seed));
        // After an undo, or a throw of real dice, the orders alone do not lead to the position.
        let before = before.filter(|before| before.1 == game.script());
        let update = match before.and_then(|before| game.orders().strip_prefix(&before.0[..])) {
            Some(orders) => Update::Orders(orders.to_vec()),
            None => Update::Position(Box::new(game.snapshot())),
        };
        Decide { player, update, is_hurried }
    }
}

#[derive(Default)]
pub struct Worker {
    player: Option<(Computer, Battle)>,
}

impl Worker {
    /// `name` is the `type_name` of the message.
    pub fn serve(&mut self, name: &str, message: Vec<u8>, progress: Progress) -> Result<Vec<u8>, String> {
        type Serve = fn(Vec<u8>, Progress) -> Result<Vec<u8>, String>;
        fn job<J: Job>() -> (&'static str, Serve) {
            (type_name::<J>(), |message, progress| J::decode(message)?.run(progress)?.encode())
        }
        if name == type_name::<Decide>() {
            return self.decide(Decide::decode(message)?)?.encode();
        }
        let jobs = [
            job::<PaintGround>(),
            job::<ExportLesson>(),
            job::<PlayMatches>(),
            job::<PlayOne>(),
            job::<Advise>(),
            job::<FindMistakes>(),
            job::<BattlePage>(),
            job::<MakeSheets>(),
            job::<ImportMap>(),
            job::<PlayComputer>(),
            job::<EstimateRisk>(),
            job::<MakeChronicle>(),
        ];
        let (_, serve) = jobs.into_iter().find(|job| job.0 == name).ok_or(format!("{name} is not a job"))?;
        serve(message, progress)
    }

    fn decide(&mut self, Decide { player, update, is_hurried }: Decide) -> Result<Answer, String> {
        if let (Some((scenario, name, side, seed)), Update::Position(position)) = (player, &update) {
            let computer = name.parse().ok().and_then(|kind: PlayerKind| kind.computer(side, seed));
            self.player = computer.map(|computer| (computer, Battle::resume(scenario.0, position)));
        }
        let (computer, battle) = self.player.as_mut().ok_or("the worker has no player")?;
        match update {
            Update::Position(position) => battle.restore(&position),
            Update::Orders(orders) => {
                for order in orders {
                    battle.order(&order).map_err(|refusal| refusal.to_string())?;
                    (0..battle.step_limit()).find(|_| battle.step().is_none()).ok_or(Stalled.to_string())?;
                }
            }
        }
        computer.hurry().set(is_hurried);
        Ok(Answer::of(computer, battle.view(), &|| battle.as_known()))
    }
}
