//! Sieges. The wall lies along y = 12 to 15 and faces south, Red attacks, and Red's men have the lowest ids.

mod battering;
mod escalade;
mod games;
mod magic;
mod works;

use super::*;
use crate::battle::modules::siege::{
    Event, Floor, PieceId, SiegeOrder, SiegeQuestion, Site, StructureId, Target, Task,
};
use crate::geometry::Point;
use crate::scenario::SiegeFile;
use crate::scenario::siege::{GearFile, StructureFile};

const SWORDSMAN: &str = "sword/chain-shield";
const PIECE: PieceId = PieceId(0);

/// A castle from x = 0: W is a curtain with a stair, P a palisade, T a tower, G a gate and g a palisade's gate.
fn castle(plan: &str) -> Field {
    let mut x = 0.0;
    let structures = plan.chars().map(|letter| {
        let (kind, length) = match letter {
            'W' => ("curtain", 6.0),
            'P' => ("palisade", 6.0),
            'T' => ("tower", 6.0),
            'G' => ("gate", 3.0),
            _ => ("palisade-gate", 3.0),
        };
        x += length;
        let stair = "WP".contains(letter);
        StructureFile {
            kind: kind.to_owned(),
            at: (x - length / 2.0, 13.5),
            facing: SOUTH,
            stair,
            ..Default::default()
        }
    });
    let mut field = Field::new().objective((3.0, 4.0));
    field.0.siege =
        Some(SiegeFile { attacker: "red".to_owned(), castle: structures.collect(), ..Default::default() });
    field
}

fn point(x: f64, y: f64) -> Point {
    Vector::new(x, y).into()
}

impl Field {
    fn besieged(mut self, change: impl FnOnce(&mut SiegeFile)) -> Self {
        change(self.0.siege.as_mut().unwrap());
        self
    }

    fn gear(self, kind: &str, at: (f64, f64)) -> Self {
        self.besieged(|siege| {
            siege.gear.push(GearFile { kind: kind.to_owned(), at, facing: NORTH, side: None })
        })
    }

    /// A piece with men at the first `men` of its places.
    fn crewed(self, kind: &str, at: (f64, f64), men: usize) -> Self {
        let field = self.gear(kind, at);
        let kind = field.0.siege.as_ref().unwrap().gear.last().unwrap().piece_kind().unwrap();
        let places = crate::battle::modules::siege::places::floors(kind).concat();
        places[..men].iter().fold(field, |field, place| {
            field.red_man(SWORDSMAN, (at.0 + place.offset.x, at.1 - place.offset.y), NORTH)
        })
    }

    fn reds(self, places: &[(f64, f64)]) -> Self {
        places.iter().fold(self, |field, &at| field.red_man(SWORDSMAN, at, NORTH))
    }

    fn blues(self, places: &[(f64, f64)]) -> Self {
        places.iter().fold(self, |field, &at| field.blue_man(SWORDSMAN, at, SOUTH))
    }

    /// Adds men far away, so that neither side has to check its morale.
    fn with_reserves(self) -> Self {
        let row = |y| (0..14).map(|at| (60.0 + 2.0 * f64::from(at), y)).collect::<Vec<_>>();
        self.reds(&row(90.0)).blues(&row(2.0))
    }

    /// Starts the siege with no preparation, at Red's first move.
    fn besiege(self) -> Play {
        let mut play = self.with_reserves().open(&[]);
        play.red_to_move();
        play
    }
}

impl Play {
    fn site(&self) -> Site<'_> {
        Site::of(self.battle.table()).unwrap()
    }

    fn red_to_move(&mut self) -> &mut Self {
        self.pass_until(|decision| decision.side == Side::Red && decision.question == Question::Move)
    }

    fn await_question(&mut self, question: SiegeQuestion) -> &mut Self {
        self.pass_until(|decision| decision.question == question.into())
    }

    fn give(&mut self, order: SiegeOrder) -> &mut Self {
        self.order(order.into())
    }

    fn assign(&mut self, men: &[u32], task: Task) -> &mut Self {
        self.give(SiegeOrder::Assign { men: men.iter().map(|&man| UnitId(man)).collect(), task: Some(task) })
    }

    /// The id of one of Blue's men.
    fn blue(&self, at: u32) -> u32 {
        self.view().scenario.army(Side::Red).count() as u32 + at
    }

    fn change_man(&mut self, man: u32, change: impl Fn(&mut crate::rules::man_to_man::Man)) {
        let mut snapshot = self.battle.snapshot();
        change(&mut snapshot.units[man as usize].person.as_mut().unwrap().man);
        self.battle.restore(&snapshot);
    }

    fn height(&self, man: u32) -> f64 {
        self.site().height(self.center(man))
    }

    /// The turn of the first siege event that passes a test.
    fn turn_of(&self, test: impl Fn(&Event) -> bool) -> Option<usize> {
        let at = self.events.iter().position(
            |event| matches!(event, BattleEvent::Module(ModuleEvent::Siege(event)) if test(event)),
        )?;
        Some(self.events[..at].iter().filter(|event| matches!(event, BattleEvent::TurnBegan(_))).count())
    }

    /// Plays on standing orders to the end of the battle, and returns the turn in which something first fell.
    fn turn_of_the_fall(&mut self) -> Option<usize> {
        self.pass_until(|_| false).turn_of(|event| matches!(event, Event::Fell { .. }))
    }

    fn shot_refusal(&self, unit: u32, target: u32) -> Option<Refusal> {
        missile::aim(self.view(), self.unit(unit), self.unit(target)).err()
    }
}
