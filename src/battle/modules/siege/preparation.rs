//! The slow work before the first turn: siting, the bombardment, and deployment.

use super::prelude::*;
use super::pushing::{self, Push};
use crate::battle::scale::man_to_man::walls;

/// A causeway reaches this many inches beyond each bank.
const ON_THE_BANK: f64 = 0.25;
/// No ditch wider than this can be filled.
const WIDEST_DITCH: f64 = 12.0;

fn is_ditch(kind: TerrainKind) -> bool {
    matches!(kind, TerrainKind::Ditch | TerrainKind::Moat)
}

impl<'a> Site<'a> {
    /// The ground covered by a causeway through the point of `pose`, from bank to bank along its facing.
    pub fn causeway(&self, pose: Pose) -> Rect {
        let (at, way) = (pose.at(), pose.facing.forward());
        let bank = |way: Vector| {
            let mut steps = (1..).map(|step| f64::from(step) / 20.0).take_while(|&far| far < WIDEST_DITCH);
            steps.find(|&far| !self.view.ground().has(at + way * far, is_ditch)).unwrap_or(WIDEST_DITCH)
                + ON_THE_BANK
        };
        Rect::along(at - way * bank(-way), at + way * bank(way), rules::CAUSEWAY_WIDTH)
    }

    /// The causeways after an order for one at this point.
    pub fn causeways_after(&self, at: Vector) -> Legal<Vec<Pose>> {
        let mut causeways = self.state.causeways.clone();
        causeways.retain(|&pose| self.causeway(pose).distance_to(at) > 0.0);
        if causeways.len() == self.state.causeways.len() {
            forbid(!self.view.ground().has(at, is_ditch), "A causeway crosses a ditch or a moat")?;
            forbid(causeways.len() >= self.siege.causeways, "There is no causeway left")?;
            causeways
                .extend(self.nearest_structure(at).map(|wall| Pose::new(at, wall.face_near(at, 0.0).facing)));
        }
        Ok(causeways)
    }

    pub fn cauldrons_left(&self) -> usize {
        self.siege.cauldrons.saturating_sub(self.structures().map(|it| it.state.cauldrons as usize).sum())
    }

    pub(super) fn check_cauldrons(&self, id: StructureId, count: u32) -> Legal<()> {
        let structure = self.standing_structure(id)?;
        forbid(structure.kind.is_gate(), "A cauldron stands on a section or a tower")?;
        forbid(
            count as usize > self.cauldrons_left() + structure.state.cauldrons as usize,
            "There is no cauldron left",
        )
    }

    /// Refuses ground on which a side may not deploy.
    pub fn check_zone(&self, side: Side, body: &Rect) -> Legal<()> {
        if side == self.siege.garrison() {
            return forbid(self.is_outside(body.center), "The garrison deploys on the walls or behind them");
        }
        let is_near = |wall: Structure| {
            !wall.kind.is_tower() && !within(rules::ATTACKERS_DISTANCE, wall.body.distance(body))
        };
        forbid(
            !self.is_outside(body.center) || self.structures().any(is_near),
            "The attacker deploys at least 12″ from the wall",
        )
    }

    /// Where a man stands who is deployed at this point, or at the nearest room.
    pub fn deployed(&self, unit: &Unit, at: Vector) -> Legal<Pose> {
        self.check_zone(unit.side(), &Rect { center: at, ..unit.body })?;
        let height = self.view.ground().height(at).floor().max(0.0);
        forbid(unit.is_mounted() && height > 0.0, "Only men on foot change level")?;
        let suits = |body: &Rect| {
            self.is_level(body, height)
                && self.check_zone(unit.side(), body).is_ok()
                && walls::between(self.view, at, body.center).is_none()
        };
        self.room_where(unit, at, 4.0, suits).ok_or(Refusal::NoRoomThere)
    }

    pub fn deployed_piece(&self, piece: Piece<'a>, at: Vector) -> Legal<Push> {
        let body = Rect { center: at, forward: self.facing_at(piece, at).forward(), ..piece.body() };
        self.check_zone(piece.side, &body)?;
        let on_a_top = piece.kind.is_catapult()
            && self.top_at(at).is_some()
            && body.corners().iter().all(|&corner| self.height(corner) == self.height(at));
        forbid(!on_a_top && !self.is_passable(piece, &body), "It cannot stand there")?;
        self.plan_carrying(piece, &body)
    }
}

pub fn begin(_: In<()>, view: Res<View>, mut work: Work) {
    let Some(siege) = &view.scenario.siege else { return };
    work.record(Site { view: &view, siege, state: &State::new(siege) }, Event::Began);
    let has_engines = siege.gear.iter().any(|gear| gear.side == siege.attacker && gear.kind.is_engine());
    let sites = has_engines || siege.shafts + siege.causeways > 0;
    work.referee.then_all(sites.then_some(SiegeStep::Ask(SiegeQuestion::Siting)));
    work.referee.then(SiegeStep::SinkShafts(()));
    work.referee.then_all((0..siege.gear.len()).map(|at| SiegeStep::Bombard(PieceId(at))));
    work.referee.then_all([SiegeStep::Collapse(()), SiegeStep::BarricadeBreaches(())]);
    work.referee.then_all([SiegeQuestion::Manning, SiegeQuestion::Deploying].map(SiegeStep::Ask));
}

pub fn ask(In(question): In<SiegeQuestion>, view: Res<View>, mut referee: Referee) {
    let Some(siege) = &view.scenario.siege else { return };
    referee.ask(
        if question == SiegeQuestion::Manning { siege.garrison() } else { siege.attacker },
        question.into(),
    );
}

/// Carries out an order that is given before the first turn.
pub fn prepare(site: Site, order: &SiegeOrder, work: &mut Work) {
    match *order {
        SiegeOrder::Shaft { section, is_mine } => {
            work.state().shafts.retain(|shaft| shaft.section != section);
            work.state().shafts.extend(is_mine.map(|is_mine| Shaft::at(section, is_mine)));
        }
        SiegeOrder::Causeway(at) => {
            if let Ok(causeways) = site.causeways_after(at.vector()) {
                work.record(site, Event::Filled { causeways });
            }
        }
        SiegeOrder::Cauldrons { structure, count } => work.state().structures[structure.0].cauldrons = count,
        SiegeOrder::CounterMine(at) => {
            if let Ok(points) = site.counter_mines_after(at) {
                work.state().counter_mines = points;
            }
        }
        SiegeOrder::Deploy { unit, at } => {
            if let Ok(pose) = site.deployed(&site.view[unit], at.vector()) {
                work.shift(site, &site.view[unit], pose, Going::Deployed);
            }
        }
        SiegeOrder::DeployPiece { piece, at } => {
            if let Ok(push) = site.deployed_piece(site.piece(piece), at.vector()) {
                work.piece(piece).aim = None;
                pushing::make(site, piece, push, work);
            }
        }
        _ => {}
    }
}

/// The shots that an engine has before the first turn.
pub fn bombardment_shots(siege: &Siege, piece: Piece) -> u32 {
    piece.numbers().map_or(0, |engine| siege.bombardment / engine.every)
}

pub fn bombard(In(id): In<PieceId>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let (piece, shots) = (site.piece(id), bombardment_shots(site.siege, site.piece(id)));
    let Some(structure) = piece.state.aim.and_then(|aim| aim.structure).filter(|_| shots > 0) else { return };
    let dice = work.referee.dice.handful(shots);
    let hits = dice.iter().filter(|&&die| die >= piece.kind.bombardment_needs()).count() as u32;
    work.record(site, Event::Bombarded { piece: id, structure, dice, hits });
    let damage =
        SiegeStep::Damage((Target::Structure(structure), Batterer::Piece(id), hits * piece.kind.damage()));
    work.referee.then_all((hits > 0).then_some(damage));
}

/// What falls in the bombardment starts barricaded.
pub fn barricade_breaches(_: In<()>, view: Res<View>, mut referee: Referee) {
    let Some(site) = Site::of(&view) else { return };
    referee.then_all(
        site.structures().filter(|breach| breach.state.fallen).map(|breach| SiegeStep::Barricade(breach.id)),
    );
}
