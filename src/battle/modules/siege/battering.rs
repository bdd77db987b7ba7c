//! Damage by rams, men, creatures and spells, and what happens when a structure or a piece falls.

use super::prelude::*;
use crate::rules::ability::BreathKind;

/// A defender on a top within this many inches of a ram tries to disable it.
const RAM_RANGE: f64 = 3.0;

impl<'a> Site<'a> {
    /// What a figure that touches a target takes off its defense in a turn.
    pub fn damage_by(&self, unit: &Unit, target: Target) -> Option<u32> {
        let is_enemy_piece = matches!(target, Target::Piece(id) if self.piece(id).side != unit.side());
        let is_own_piece = matches!(target, Target::Piece(_)) && !is_enemy_piece;
        rules::creature_damage(unit.troop())
            .filter(|_| !is_own_piece)
            .or(is_enemy_piece.then_some(rules::MAN_DAMAGE))
    }

    /// The task of a figure who batters or fires something in this turn, in place of shooting.
    pub(super) fn wrecking(&self, unit: &Unit) -> Option<Task> {
        let task @ (Task::Batter(target) | Task::SetFire(target)) = unit.modules.siege.task? else {
            return None;
        };
        let is_able = is_free(unit) && unit.activity.shots == 0 && self.may_take(unit, task).is_ok();
        (is_able && self.touches(unit, &self.body_of(target)?)).then_some(task)
    }

    /// The structure that a ram strikes in this turn.
    pub fn rammed_by(&self, ram: Piece) -> Option<Structure<'a>> {
        let beneath =
            self.men_in(&ram.body()).into_iter().filter(|man| man.side() == ram.side && is_free(man));
        let works = ram.kind == PieceKind::Ram
            && !ram.state.disabled
            && !ram.is_burning()
            && beneath.count() >= rules::RAM_CREW;
        self.standing_structure(ram.state.against.filter(|_| works)?).ok()
    }

    /// The damage and any fire from a giant's rock, a wizard's missile or a dragon's breath.
    pub(super) fn after_blast(&self, blast: &Blast) -> Vec<SiegeStep> {
        let breathes_fire =
            self.view[blast.unit].troop().breath().is_some_and(|breath| breath.of == BreathKind::Fire);
        let (damage, fires) = match blast.kind {
            BlastKind::Rock => (rules::THROWN_ROCK_DAMAGE, false),
            BlastKind::Fireball | BlastKind::Lightning => (rules::WIZARD_DAMAGE, true),
            BlastKind::Breath if breathes_fire => (0, true),
            _ => return Vec::new(),
        };
        let nearest_to =
            if let Template::Circle { center, .. } = blast.template { center } else { blast.from };
        let under_him = self.top_at(blast.from.vector()).map(|top| Target::Structure(top.id));
        let struck = self.nearest_touched(blast.template, nearest_to.vector());
        let Some(target) = struck.filter(|&it| Some(it) != under_him || nearest_to != blast.from) else {
            return Vec::new();
        };
        let damage = (damage > 0).then_some(SiegeStep::Damage((target, Batterer::Unit(blast.unit), damage)));
        damage.into_iter().chain(fires.then_some(SiegeStep::Light(target))).collect()
    }
}

/// Those who will batter or fire something give up their shots.
pub fn give_up_shots(_: In<()>, view: Res<View>, mut activities: Units<Activity>) {
    let Some(site) = Site::of(&view) else { return };
    for man in view.on_table().filter(|man| site.wrecking(man).is_some()) {
        activities.of(man.id).set_idle();
    }
}

/// The artillery step: engines, rams, men and creatures, and mines. All the damage is done before anything falls.
pub fn artillery(_: In<()>, view: Res<View>, mut referee: Referee) {
    let Some(site) = Site::of(&view) else { return };
    referee.then_all(
        site.pieces().filter(|piece| piece.state.aim.is_some()).map(|piece| SiegeStep::Shoot(piece.id)),
    );
    referee.then_all(
        site.pieces().filter(|&ram| site.rammed_by(ram).is_some()).map(|ram| SiegeStep::Ram(ram.id)),
    );
    for man in view.in_order() {
        referee.then_all(site.wrecking(man).and_then(|task| match task {
            Task::Batter(target) => {
                Some(SiegeStep::Damage((target, Batterer::Unit(man.id), site.damage_by(man, target)?)))
            }
            Task::SetFire(target) if rules::fires_wood(man.troop()) => Some(SiegeStep::Light(target)),
            Task::SetFire(target) => Some(SiegeStep::Torch((man.id, target))),
            _ => None,
        }));
    }
    let finished = site.state.shafts.iter().filter(|shaft| shaft.finished == Some(view.turn()));
    referee.then_all(finished.map(|shaft| SiegeStep::SpringMine(shaft.section)));
    referee.then(SiegeStep::Collapse(()));
}

/// A ram strikes, unless the defenders disable it with their one try.
pub fn ram(In(id): In<PieceId>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let ram = site.piece(id);
    let Some(structure) = site.rammed_by(ram) else { return };
    let is_above = |man: &&Unit| {
        is_free(man) && site.top_at(man.body.center).is_some() && man.body.is_within(&ram.body(), RAM_RANGE)
    };
    if let Some(defender) = view.army(ram.side.other()).find(is_above).filter(|_| !ram.state.tried) {
        let dice = work.referee.dice.pair();
        let disabled = dice[0] + dice[1] >= rules::DISABLES_RAM;
        work.record(site, Event::RamTried { piece: id, unit: defender.id, dice, disabled });
        if disabled {
            return;
        }
    }
    work.referee.then(SiegeStep::Damage((
        Target::Structure(structure.id),
        Batterer::Piece(id),
        ram.kind.damage(),
    )));
}

pub fn damage(In((target, by, damage)): In<(Target, Batterer, u32)>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view).filter(|site| site.body_of(target).is_some()) else { return };
    let left = site.soundness(target).defense.saturating_sub(damage);
    work.record(site, Event::Damaged { target, by, damage, left });
}

/// Brings down everything whose defense is gone.
pub fn collapse(_: In<()>, view: Res<View>, mut referee: Referee) {
    let Some(site) = Site::of(&view) else { return };
    let ruined = site.targets().filter(|target| site.soundness(target.0).defense == 0);
    referee.then_all(ruined.map(|target| SiegeStep::Fall(target.0)));
}

/// Men on a top that falls die. Before the first turn nobody has manned it yet.
pub fn fall(In(target): In<Target>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let body = match target {
        Target::Structure(id) => Some(site.structure(id)).filter(|it| !it.state.fallen).map(|it| it.body),
        _ => site.body_of(target),
    };
    let Some(body) = body else { return };
    let is_on_top = |at: Vector| match target {
        Target::Structure(id) => site.top_at(at).is_some_and(|top| top.id == id),
        _ => site.floor_height(at) == Some(2.0),
    };
    let on_top = site.men_in(&body).into_iter().filter(|man| is_on_top(man.body.center));
    let killed = if view.turn() == 0 { Vec::new() } else { work.crush(on_top) };
    work.record(site, Event::Fell { target, killed });
    let on_it = site
        .pieces()
        .filter(|piece| matches!(target, Target::Structure(_)) && is_on_top(piece.body().center));
    work.referee.then_all(on_it.map(|piece| SiegeStep::Fall(Target::Piece(piece.id))));
    work.referee.then(SiegeStep::Relock(()));
}
