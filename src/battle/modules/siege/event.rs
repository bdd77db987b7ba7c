//! What happens in a siege, and what each event does to its state.

use super::prelude::*;
use crate::scenario::Patch;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Began,
    /// All the causeways, after one has been laid or taken away.
    Filled {
        causeways: Vec<Pose>,
    },
    ShaftSunk {
        section: StructureId,
        miners: Vec<UnitId>,
    },
    /// The secret die for a mine's work.
    MineBegun {
        section: StructureId,
        die: u8,
        finished: u32,
    },
    MineSprung {
        section: StructureId,
        miners: Vec<UnitId>,
        foiled: bool,
    },
    /// An engine's shots before the first turn.
    Bombarded {
        piece: PieceId,
        structure: StructureId,
        dice: Vec<u8>,
        hits: u32,
    },
    /// `path` has the piece's poses. `men` move with it, and those `aside` make room. Nobody pushes a piece
    /// that is being deployed.
    Pushed {
        piece: PieceId,
        path: Vec<Pose>,
        men: Vec<Shift>,
        aside: Vec<Shift>,
        pushers: u32,
        against: Option<StructureId>,
    },
    Raised {
        piece: PieceId,
        section: StructureId,
        aside: Vec<Shift>,
    },
    Stepped {
        shift: Shift,
        how: Going,
    },
    Gate {
        unit: UnitId,
        gate: StructureId,
        open: bool,
    },
    /// An engine's shot. A catapult rolls two dice for scatter, and a gun one for variation.
    Shot {
        piece: PieceId,
        aim: Point,
        dice: Vec<u8>,
        template: Template,
        killed: Vec<UnitId>,
    },
    RamTried {
        piece: PieceId,
        unit: UnitId,
        dice: [u8; 2],
        disabled: bool,
    },
    Damaged {
        target: Target,
        by: Batterer,
        damage: u32,
        left: u32,
    },
    /// `killed` were on its top.
    Fell {
        target: Target,
        killed: Vec<UnitId>,
    },
    ToppleTried {
        piece: PieceId,
        unit: UnitId,
        die: u8,
        killed: Option<UnitId>,
        stunned: Option<UnitId>,
    },
    /// `dice` are those of the second and third climbers.
    Rock {
        unit: UnitId,
        structure: StructureId,
        piece: PieceId,
        dice: Vec<u8>,
        hit: Vec<UnitId>,
    },
    Poured {
        unit: UnitId,
        structure: StructureId,
        pose: Pose,
        killed: Vec<UnitId>,
    },
    Cooled {
        pose: Pose,
    },
    TorchTried {
        unit: UnitId,
        target: Target,
        die: u8,
    },
    Lit {
        target: Target,
    },
    Burned {
        target: Target,
        killed: Vec<UnitId>,
    },
    /// The turns of work on a barricade, or on pulling it down. It is 0 when the work is broken off.
    Worked {
        breach: StructureId,
        turns: u32,
        building: bool,
    },
    Barricaded {
        breach: StructureId,
        aside: Vec<Shift>,
    },
    /// The turns running for which the attacker has held the objective.
    Held {
        turns: u32,
    },
}

/// A man's change of place that is not an ordinary move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shift {
    pub unit: UnitId,
    pub from: Pose,
    pub to: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Going {
    /// To a place on this floor of a piece.
    ToPlace(PieceId, Floor),
    /// From a ladder or a siege tower to the walkway.
    OverTheWall(PieceId),
    /// To the place of the guard that he has killed.
    InPlaceOfGuard(PieceId),
    /// Between a walkway and this tower's top.
    Up(StructureId),
    Down(StructureId),
    Off,

    Deployed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Batterer {
    Piece(PieceId),
    Unit(UnitId),
}

fn patch(kind: TerrainKind, body: Rect) -> Patch {
    let size = (Inches::new(body.width()), Inches::new(2.0 * body.half.y));
    Patch { kind, pose: pose_of(&body), size }
}

impl Event {
    /// The men whom it moves.
    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        let (men, aside): (&[_], &[_]) = match self {
            Self::Pushed { men, aside, .. } => (men, aside),
            Self::Raised { aside, .. } | Self::Barricaded { aside, .. } => (&[], aside),
            Self::Stepped { shift, .. } => (std::slice::from_ref(shift), &[]),
            _ => (&[], &[]),
        };
        men.iter().chain(aside)
    }

    /// Makes every change that both sides can see, except to the men.
    pub(super) fn apply(&self, site: Site, progress: &mut Progress) {
        let (siege, turn) = (site.siege, progress.turn);
        let Progress { modules, terrain_changes, open_doors, band_checks, .. } = progress;
        let state = &mut modules.siege;
        let barricade =
            |breach: StructureId| patch(TerrainKind::Barricade, barricade_in(&siege.castle[breach.0].body));
        match *self {
            Self::Began => {
                *state = State::new(siege);
                // The garrison skips the check at a third dead.
                band_checks[siege.garrison()] = 1;
            }
            Self::Filled { ref causeways } => {
                state.causeways.clone_from(causeways);
                terrain_changes.added =
                    causeways.iter().map(|&pose| patch(TerrainKind::Bridge, site.causeway(pose))).collect();
            }
            Self::ShaftSunk { section, ref miners } => {
                match state.shafts.iter_mut().find(|it| it.section == section) {
                    Some(shaft) => shaft.miners.clone_from(miners),
                    None => state.shafts.push(Shaft { miners: miners.clone(), ..Shaft::at(section, false) }),
                }
            }
            Self::MineBegun { section, finished, .. } => {
                for shaft in state.shafts.iter_mut().filter(|shaft| shaft.section == section) {
                    (shaft.is_mine, shaft.finished) = (true, Some(finished));
                }
            }
            Self::MineSprung { section, .. } => {
                state.shafts.iter_mut().for_each(|shaft| shaft.sprung |= shaft.section == section);
            }
            Self::Pushed { piece, ref path, pushers, against, .. } => {
                let piece = &mut state.pieces[piece.0];
                (piece.pose, piece.against) = (path.last().copied().unwrap_or(piece.pose), against);
                piece.moved = (pushers > 0).then_some(turn);
            }
            Self::Raised { piece, .. } => state.pieces[piece.0].raised = Some(turn),
            Self::Gate { gate, open, .. } => {
                let feature = siege.castle[gate.0].feature;
                open_doors.retain(|&door| door != feature);
                open_doors.extend(open.then_some(feature));
            }
            Self::Shot { piece, .. } => state.pieces[piece.0].fired = Some(turn),
            Self::RamTried { piece, disabled, .. } => {
                let ram = &mut state.pieces[piece.0];
                (ram.tried, ram.disabled) = (true, disabled);
            }
            Self::Damaged { target, left, .. } => {
                state.soundness(target).into_iter().for_each(|it| it.defense = left)
            }
            Self::Lit { target } => state.soundness(target).into_iter().for_each(|it| it.lit = Some(turn)),
            Self::Fell { target: Target::Structure(id), .. } => {
                let built = &siege.castle[id.0];
                state.structures[id.0] = StructureState { fallen: true, ..StructureState::default() };
                open_doors.retain(|&door| door != built.feature);
                terrain_changes.hidden.extend([built.feature].into_iter().chain(built.stair));
                terrain_changes.added.push(patch(TerrainKind::Rubble, built.body));
                for piece in &mut state.pieces {
                    if piece.against == Some(id) {
                        (piece.against, piece.raised) = (None, None);
                    }
                    piece.destination.take_if(|destination| destination.against == Some(id));
                    piece.aim.take_if(|aim| aim.structure == Some(id));
                }
            }
            Self::Fell { target: Target::Barricade(id), .. } => {
                (state.structures[id.0].barricade, state.structures[id.0].work) = (None, 0);
                terrain_changes.added.retain(|&added| added != barricade(id));
            }
            Self::Fell { target: Target::Piece(id), .. } => {
                state.pieces[id.0] =
                    PieceState { pose: state.pieces[id.0].pose, destroyed: true, ..PieceState::default() };
            }
            Self::ToppleTried { piece, die, .. } if die >= rules::TOPPLES => {
                state.pieces[piece.0].raised = None
            }
            Self::Rock { structure, .. } => {
                let rocks = &mut state.structures[structure.0].rocks;
                *rocks = rocks.saturating_sub(1);
            }
            Self::Poured { structure, pose, .. } => {
                let cauldrons = &mut state.structures[structure.0].cauldrons;
                *cauldrons = cauldrons.saturating_sub(1);
                state.pools.push(Pool { pose, poured: turn });
            }
            Self::Cooled { pose } => {
                let cooled = state.pools.iter().position(|pool| pool.pose == pose);
                cooled.map(|at| state.pools.remove(at));
            }
            Self::Worked { breach, turns, .. } => state.structures[breach.0].work = turns,
            Self::Barricaded { breach: id, .. } => {
                let breach = &mut state.structures[id.0];
                (breach.barricade, breach.work) =
                    (Some(Soundness { defense: rules::BARRICADE_DEFENSE, lit: None }), 0);
                terrain_changes.added.push(barricade(id));
            }
            Self::Held { turns } => state.held = turns,
            Self::Bombarded { .. }
            | Self::Stepped { .. }
            | Self::ToppleTried { .. }
            | Self::TorchTried { .. }
            | Self::Burned { .. } => {}
        }
    }
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        match self {
            Self::ShaftSunk { .. } | Self::MineBegun { .. } | Self::MineSprung { .. } => Rule::Mine,
            Self::Bombarded { .. } | Self::Shot { .. } | Self::RamTried { .. } | Self::Damaged { .. } => {
                Rule::Battering
            }
            Self::Stepped { how: Going::ToPlace(_, Floor::Deck | Floor::Top), .. } => Rule::SiegeTower,
            Self::Stepped {
                how: Going::ToPlace(_, Floor::Rung) | Going::OverTheWall(_) | Going::InPlaceOfGuard(_),
                ..
            }
            | Self::Raised { .. }
            | Self::ToppleTried { .. } => Rule::Escalade,
            Self::Rock { .. } => Rule::DroppedRock,
            Self::Poured { .. }
            | Self::Cooled { .. }
            | Self::TorchTried { .. }
            | Self::Lit { .. }
            | Self::Burned { .. } => Rule::BoilingOil,
            Self::Fell { target: Target::Piece(_), .. } => Rule::Battering,
            Self::Fell { .. } | Self::Worked { .. } | Self::Barricaded { .. } => Rule::Breach,
            Self::Began
            | Self::Filled { .. }
            | Self::Pushed { .. }
            | Self::Stepped { .. }
            | Self::Gate { .. }
            | Self::Held { .. } => Rule::Siege,
        }
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        [if let Self::Stepped { shift, .. } = self { Some(shift.unit) } else { None }, None]
    }

    fn is_secret(&self, scenario: &Scenario, filter: &EventFilter) -> bool {
        let is_privy = scenario.siege.as_ref().is_some_and(|siege| filter.viewer.is_privy_to(siege.attacker));
        matches!(self, Self::MineBegun { .. }) && !is_privy
    }

    fn filter(&mut self, scenario: &Scenario, filter: &EventFilter) -> bool {
        !self.is_secret(scenario, filter)
    }

    fn kills(&self, _: &Scenario) -> Option<(UnitId, u32)> {
        match self {
            Self::Rock { unit, hit: killed, .. } | Self::Poured { unit, killed, .. } => {
                Some((*unit, killed.len() as u32))
            }
            Self::ToppleTried { unit, killed: Some(_), .. } => Some((*unit, 1)),
            _ => None,
        }
    }
}
