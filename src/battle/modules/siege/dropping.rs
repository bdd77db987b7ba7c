//! Rocks and oil, from the top of a wall.

use super::prelude::*;
use super::sight::PARAPET;
use crate::battle::core::fire::blast::Bombardment;
use crate::rules::WizardMissile;
use crate::rules::fantasy::harm::Harm;

/// A rock or oil falls at the wall's foot within this many inches of the man.
pub const DROP_RANGE: f64 = 3.0;

impl<'a> Site<'a> {
    /// The structure from which a man can drop something in place of shooting.
    fn dropping_from(&self, unit: &Unit) -> Legal<Structure<'a>> {
        let top = self
            .top_at(unit.body.center)
            .filter(|_| !unit.is_aloft() && unit.side() == self.siege.garrison());
        let top = top.ok_or(Refusal::Module("He is not a defender on a wall or a tower"))?;
        refuse_if(unit.in_melee(), Refusal::InMelee)?;
        refuse_if(unit.presence.illusory, Refusal::Illusory)?;
        refuse_if(!is_free(unit) || unit.activity.idle || unit.activity.shots > 0, Refusal::NoShotLeft)?;
        let from_edge = top.face_near(unit.body.center, 0.0).at().distance(unit.body.center);
        forbid(!within(from_edge, PARAPET), "He is more than 1″ from the outer edge").map(|()| top)
    }

    /// The structure whose rock a man can drop on a piece.
    pub fn check_rock(&self, unit: &Unit, piece: Piece<'a>) -> Legal<Structure<'a>> {
        let top = self.dropping_from(unit)?;
        forbid(top.state.rocks == 0, "There is no rock left here")?;
        forbid(
            piece.kind == PieceKind::Ladder && self.climbers(piece).is_empty(),
            "Nobody is on that ladder",
        )?;
        let is_below = within(unit.body.distance_to(piece.state.pose.at()), DROP_RANGE)
            && self.standing().any(|structure| structure.body.is_within(&piece.body(), TOUCHING));
        forbid(!is_below, "That is not at the wall's foot within 3″ of him").map(|()| top)
    }

    /// The structure whose cauldron a man can pour, and where the pool would be if he poured toward `at`.
    pub fn pool_for(&self, unit: &Unit, at: Vector) -> Legal<(Structure<'a>, Pool)> {
        let top = self.dropping_from(unit)?;
        forbid(top.state.cauldrons == 0, "There is no cauldron here")?;
        let feet = self
            .standing()
            .filter(|it| it.id == top.id || it.body.is_within(&top.body, TOUCHING))
            .map(|it| it.face_near(at, 0.0));
        let feet = feet.filter(|foot| {
            self.height(foot.at() - foot.facing.forward() * 0.1) == 0.0
                || self.floor_height(foot.at() - foot.facing.forward() * 0.1).is_some()
        });
        let pose = feet
            .filter(|foot| within(unit.body.distance_to(foot.at()), DROP_RANGE))
            .min_by_key(|foot| Inches::new(foot.at().distance(at)));
        let pose = pose.ok_or(Refusal::Module("That is not at the wall's foot within 3″ of him"))?;
        Ok((top, Pool { pose, poured: self.view.turn() }))
    }

    /// The men on the ground whom a pool touches, friend or foe, unless they are under a roof.
    pub fn scalded_by(&self, pool: &Pool) -> Vec<&'a Unit> {
        let body = pool.body();
        let is_exposed = |at: Vector| self.height(at) == 0.0 && !self.is_roofed(at);
        self.view
            .on_table()
            .filter(|man| {
                !man.is_aloft() && !is_struck(man) && man.body.overlaps(&body) && is_exposed(man.body.center)
            })
            .collect()
    }

    /// The wood that a pool sets on fire.
    pub fn lit_by(&self, pool: &Pool) -> Vec<Target> {
        let catches = |&(target, body): &(Target, Rect)| {
            let is_spared = matches!(target, Target::Structure(_))
                || matches!(target, Target::Piece(id) if self.piece(id).kind == PieceKind::Ram);
            !is_spared
                && self.is_wood(target)
                && self.soundness(target).lit.is_none()
                && body.overlaps(&pool.body())
        };
        self.targets().filter(catches).map(|target| target.0).collect()
    }

    /// Each rock that can be dropped now, and each pouring of oil on an enemy or his pieces.
    pub fn drops(&self) -> Vec<SiegeOrder> {
        let (attacker, mut orders) = (self.siege.attacker, Vec::new());
        for man in self.view.army(attacker.other()).filter(|man| self.dropping_from(man).is_ok()) {
            let pieces = self.pieces().filter(|piece| piece.side == attacker);
            let below = pieces.clone().filter(|&piece| self.check_rock(man, piece).is_ok());
            orders.extend(below.map(|piece| SiegeOrder::DropRock { unit: man.id, piece: piece.id }));
            let enemies =
                self.view.enemies_near(man, man.body, 2.0 * DROP_RANGE).map(|enemy| enemy.body.center);
            let mut pools: Vec<_> = enemies
                .chain(pieces.map(|piece| piece.state.pose.at()))
                .filter_map(|at| self.pool_for(man, at).ok())
                .map(|it| it.1)
                .collect();
            pools.retain(|pool| {
                !self.lit_by(pool).is_empty() || self.scalded_by(pool).iter().any(|it| it.side() == attacker)
            });
            pools.sort_by_key(|pool| [pool.pose.at().x, pool.pose.at().y].map(Inches::new));
            pools.dedup();
            orders.extend(
                pools.into_iter().map(|pool| SiegeOrder::Pour { unit: man.id, at: pool.pose.at().into() }),
            );
        }
        orders
    }
}

/// The chance that a rock kills each climber, the highest first.
pub fn rock_chances() -> [f64; 3] {
    let [second, third] = rules::SURVIVES_ROCK.map(|survives| f64::from(6 - survives) / 6.0);
    [1.0, second, third]
}

/// Asks the garrison what it drops, if it has anything to drop on.
pub fn offer(_: In<()>, view: Res<View>, mut referee: Referee) {
    if let Some(site) = Site::of(&view).filter(|site| !site.drops().is_empty()) {
        referee.ask(site.siege.garrison(), SiegeQuestion::Dropping.into());
    }
}

pub fn drop_rock(In((unit, id)): In<(UnitId, PieceId)>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let piece = site.piece(id);
    let Ok(top) = site.check_rock(&view[unit], piece) else { return };
    work.activities.of(unit).set_idle();
    let climbers = site.climbers(piece);
    let dice = work.referee.dice.handful(climbers.len().saturating_sub(1) as u32);
    let is_hit = |&(at, _): &(usize, &&Unit)| at == 0 || dice[at - 1] > rules::SURVIVES_ROCK[at - 1];
    let hit: Vec<_> = climbers.iter().enumerate().filter(is_hit).map(|(_, man)| man.id).collect();
    work.record(site, Event::Rock { unit, structure: top.id, piece: id, dice, hit: hit.clone() });
    // To a fantastic figure a rock is one missile hit.
    for man in hit
        .into_iter()
        .map(|man| &view[man])
        .filter(|man| man.troop().fantastic().is_none_or(|row| row.missiles))
    {
        let (_, hits) = work.casualties.wound(man, 1, 0);
        work.referee.report_all(hits);
    }
    work.referee.then(SiegeStep::Damage((Target::Piece(id), Batterer::Unit(unit), rules::ROCK_DAMAGE)));
}

pub fn pour(site: Site, unit: &Unit, at: Vector, work: &mut Work) {
    let Ok((top, pool)) = site.pool_for(unit, at) else { return };
    work.activities.of(unit.id).set_idle();
    let (fantastic, ordinary): (Vec<_>, Vec<_>) =
        site.scalded_by(&pool).into_iter().partition(|man| man.troop().fantastic().is_some());
    let killed = work.crush(ordinary);
    work.record(site, Event::Poured { unit: unit.id, structure: top.id, pose: pool.pose, killed });
    work.referee.then_all(
        (!fantastic.is_empty())
            .then(|| SiegeStep::Scald((unit.id, fantastic.iter().map(|man| man.id).collect()))),
    );
    work.referee.then_all(site.lit_by(&pool).into_iter().map(SiegeStep::Light));
}

/// To a fantastic figure, oil is a wizard's fireball.
pub fn harm_of_oil(victim: &Unit) -> Option<Harm> {
    Harm::of_wizard_missile(WizardMissile::Fireball { across: Inches::ZERO }, 0, victim.troop())
}

pub fn scald(In((by, men)): In<(UnitId, Vec<UnitId>)>, view: Res<View>, mut bombardment: Bombardment) {
    let victims = men
        .iter()
        .map(|&man| &view[man])
        .filter_map(|man| Some((man.id, man.figures.first()?.id, harm_of_oil(man)?)));
    bombardment.kill_outright(by, DeathCause::Scalding, victims.collect());
}
