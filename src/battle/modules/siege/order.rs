//! The orders and questions of a siege, and which orders are legal.

use super::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub enum SiegeOrder {
    /// Gives men a task, which they begin at once. `None` cancels their tasks.
    Assign {
        men: Vec<UnitId>,
        task: Option<Task>,
    },
    /// Gives a piece a destination, and moves it if it has the men. `None` halts it.
    Send {
        piece: PieceId,
        to: Option<Point>,
    },
    /// Lays an engine on a point. `None` holds its fire.
    AimAt {
        piece: PieceId,
        at: Option<Point>,
    },
    /// Lays an engine so that it has the best chance of hitting a structure.
    Batter {
        piece: PieceId,
        structure: StructureId,
    },
    DropRock {
        unit: UnitId,
        piece: PieceId,
    },
    /// Pours a cauldron at the foot of the wall, as near to `at` as the man can.
    Pour {
        unit: UnitId,
        at: Point,
    },
    /// Marks a shaft as a mine or a decoy. `None` takes it away.
    Shaft {
        section: StructureId,
        is_mine: Option<bool>,
    },
    /// Lays a causeway across the ditch or moat at this point, or takes away the one that is there.
    Causeway(Point),
    /// Sets the number of cauldrons on a structure.
    Cauldrons {
        structure: StructureId,
        count: u32,
    },
    /// Puts a counter-mine at this point, or takes away the one that is there.
    CounterMine(Point),
    Deploy {
        unit: UnitId,
        at: Point,
    },
    /// Deploys a piece, with the men who are at their places.
    DeployPiece {
        piece: PieceId,
        at: Point,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    /// Go to a point on any level.
    GoTo(Point),
    /// Carry, raise and climb a ladder; push and climb a siege tower; or take a place at any other piece.
    Use(PieceId),
    /// Take a place on one floor of a siege tower.
    Board(PieceId, Floor),
    /// Get off a ladder, a siege tower or anything that is on fire.
    Leave,
    OpenGate(StructureId),
    ShutGate(StructureId),
    Batter(Target),
    SetFire(Target),
    /// Build a barricade in a breach. An attacker pulls it down.
    Barricade(StructureId),
}

/// Where the places at a piece are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Floor {
    Ground,
    Rung,
    Deck,
    Top,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SiegeQuestion {
    /// The attacker sites his engines, shafts and causeways.
    Siting,
    /// After the bombardment, the garrison deploys, with its cauldrons and counter-mines.
    Manning,
    /// The attacker deploys.
    Deploying,
    /// The garrison drops rocks and pours oil.
    Dropping,
}

impl SiegeQuestion {
    /// Whether the other side must not see this question answered.
    pub fn is_private(self, siege: &Siege) -> bool {
        match self {
            Self::Siting => siege.shafts > 0,
            Self::Manning => siege.cauldrons + siege.counter_mines > 0,
            Self::Dropping => siege.cauldrons > 0,
            Self::Deploying => false,
        }
    }

    pub fn asked(view: &View) -> Option<Self> {
        match view.decision.as_ref()?.question {
            Question::Module(ModuleQuestion::Siege(question)) => Some(question),
            _ => None,
        }
    }
}

impl Site<'_> {
    /// Checks a side's order. `question` is `None` during its move.
    pub fn check(&self, side: Side, question: Option<SiegeQuestion>, order: &SiegeOrder) -> Legal<()> {
        use SiegeQuestion::{Deploying, Dropping, Manning, Siting};
        let own = |id| check::own(self.view, side, id).and_then(|_| self.view.unit_on_table(id));
        match (question, order) {
            (None, SiegeOrder::Assign { men, task }) => {
                refuse_if(men.is_empty(), Refusal::NoSuchUnit)?;
                men.iter().try_for_each(|&man| {
                    own(man).and_then(|man| task.map_or(Ok(()), |task| self.may_take(man, task)))
                })
            }
            (None, &SiegeOrder::Send { piece, to }) => {
                let piece = self.own_piece(side, piece)?;
                to.map_or(Ok(()), |to| self.destination(piece, to.vector()).map(|_| ()))
            }
            (None, &SiegeOrder::AimAt { piece, at }) => {
                let piece = self.own_piece(side, piece)?;
                at.map_or(Ok(()), |at| self.check_aim(piece, at.vector()))
            }
            (None | Some(Siting), &SiegeOrder::Batter { piece, structure }) => {
                self.best_aim(self.own_piece(side, piece)?, self.standing_structure(structure)?).map(|_| ())
            }
            (Some(Dropping), &SiegeOrder::DropRock { unit, piece }) => {
                self.check_rock(own(unit)?, self.own_piece(side.other(), piece)?).map(|_| ())
            }
            (Some(Dropping), &SiegeOrder::Pour { unit, at }) => {
                self.pool_for(own(unit)?, at.vector()).map(|_| ())
            }
            (Some(Siting), &SiegeOrder::Shaft { section, is_mine }) => self.check_shaft(section, is_mine),
            (Some(Siting), &SiegeOrder::Causeway(at)) => self.causeways_after(at.vector()).map(|_| ()),
            (Some(Manning), &SiegeOrder::Cauldrons { structure, count }) => {
                self.check_cauldrons(structure, count)
            }
            (Some(Manning), &SiegeOrder::CounterMine(at)) => self.counter_mines_after(at).map(|_| ()),
            (Some(Manning | Deploying), &SiegeOrder::Deploy { unit, at }) => {
                self.deployed(own(unit)?, at.vector()).map(|_| ())
            }
            (Some(Siting | Manning | Deploying), &SiegeOrder::DeployPiece { piece, at }) => {
                let piece = self.own_piece(side, piece)?;
                forbid(
                    question == Some(Deploying) && piece.kind.is_engine(),
                    "Engines stay where they were sited",
                )?;
                self.deployed_piece(piece, at.vector()).map(|_| ())
            }
            _ => Err(Refusal::NotNow),
        }
    }
}

/// Carries out an order that has been checked.
pub fn obey(In(order): In<SiegeOrder>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    match order {
        SiegeOrder::Assign { men, task } => super::tasks::assign(site, &men, task, &mut work),
        SiegeOrder::Send { piece, to } => {
            let destination = to.and_then(|to| site.destination(site.piece(piece), to.vector()).ok());
            let state = work.piece(piece);
            (state.destination, state.ordered) = (destination, Some(view.turn()));
            // Those who take a ladder or a siege tower to the wall go on to climb it.
            let climbers =
                site.crew(site.piece(piece)).filter(|_| destination.is_some_and(|it| it.against.is_some()));
            climbers.for_each(|(_, man)| _ = work.duties.of(man.id).task.get_or_insert(Task::Use(piece)));
            work.referee.then(SiegeStep::Push(piece));
        }
        SiegeOrder::AimAt { piece, at } => {
            let state = work.piece(piece);
            (state.aim, state.ordered) = (at.map(|at| Aim { at, structure: None }), Some(view.turn()));
        }
        SiegeOrder::Batter { piece, structure } => {
            let best = site.best_aim(site.piece(piece), site.structure(structure)).ok();
            let state = work.piece(piece);
            state.aim = best.map(|(at, _)| Aim { at, structure: Some(structure) });
            state.ordered = Some(view.turn());
        }
        SiegeOrder::DropRock { unit, piece } => work.referee.then(SiegeStep::DropRock((unit, piece))),
        SiegeOrder::Pour { unit, at } => super::dropping::pour(site, &view[unit], at.vector(), &mut work),
        order => super::preparation::prepare(site, &order, &mut work),
    }
}
