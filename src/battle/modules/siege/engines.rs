//! Catapults and guns: where they can aim, their chances, and their shots.

use super::prelude::*;
use crate::battle::core::fire::catapult::ARC;
use crate::rules::ability::Engine;
use crate::rules::{gunpowder, scatter};

/// One place where a shot may fall.
pub struct Fall {
    pub chance: f64,
    pub template: Template,
    pub target: Option<Target>,
    pub killed: Vec<UnitId>,
}

impl Piece<'_> {
    pub fn numbers(&self) -> Option<Engine> {
        self.engine.as_ref()?.engine()
    }

    /// Its shortest and longest range.
    pub fn ranges(&self) -> (f64, f64) {
        self.numbers().map_or((0.0, 0.0), |it| {
            (if self.kind.is_gun() { 0.0 } else { it.nearest.get() }, it.range.get())
        })
    }
}

impl<'a> Site<'a> {
    pub fn check_aim(&self, piece: Piece, at: Vector) -> Legal<()> {
        forbid(!piece.kind.is_engine(), "That is not an engine")?;
        forbid(piece.is_burning(), "It is on fire")?;
        let ((nearest, range), pose) = (piece.ranges(), piece.state.pose);
        refuse_if(!pose.has_in_arc(at, ARC, ARC), Refusal::OutOfArc)?;
        Refusal::check_range(pose.at().distance(at), range)?;
        refuse_if(!within(nearest, pose.at().distance(at)), Refusal::TooClose(nearest.into()))
    }

    /// The first turn in which an engine can shoot with the crew that it has. `None` if it has none.
    pub fn ready_on(&self, piece: Piece<'a>) -> Option<u32> {
        let crew = self.crew(piece).filter(|(_, man)| is_free(man)).count() as u32;
        let engine = piece.numbers().filter(|_| crew > 0 && !piece.is_burning())?;
        let reloaded = piece.state.fired.map_or(0, |turn| turn + engine.turns_between_shots(crew));
        Some(reloaded.max(piece.state.moved.map_or(0, |turn| turn + engine.every + 1)))
    }

    /// Whether an engine throws its shot as a catapult does. A bombard does so when something is in the way of its ball.
    pub fn lobs(&self, piece: Piece, aim: Vector) -> bool {
        let from = piece.state.pose.at();
        let can_lob = |it: Engine| it.burst > Inches::ZERO && within(it.nearest.get(), from.distance(aim));
        let is_in_the_way = |(target, body): (Target, Rect)| {
            target != Target::Piece(piece.id)
                && body.distance_to(aim) > 0.0
                && body.overlaps(&Rect::along(from, aim, 0.0))
        };
        !piece.kind.is_gun() || (piece.numbers().is_some_and(can_lob) && self.targets().any(is_in_the_way))
    }

    /// Where a stone falls `miss` inches long, or a ball goes `miss` steps to the right, and what that strikes.
    fn shot(&self, piece: Piece, aim: Vector, miss: i32) -> (Template, Option<Target>) {
        let from = piece.state.pose.at();
        let (line, distance) = (aim - from).normalize_and_length();
        let others = || self.targets().filter(|target| target.0 != Target::Piece(piece.id));
        let Some(gun) =
            piece.engine.as_ref().and_then(|troop| troop.gun()).filter(|_| !self.lobs(piece, aim))
        else {
            let center = from + line * (distance + f64::from(miss));
            let template = Template::Circle {
                center: center.into(),
                across: piece.numbers().map_or(Inches::ZERO, |it| it.burst),
            };
            return (template, self.nearest_touched(template, center));
        };
        let range = piece.ranges().1;
        let way = (line * range + line.perp() * f64::from(miss) * gunpowder::STEP).normalize();
        let ball = Rect::disc(from, gun.width.get() / 2.0);
        let hits = others()
            .filter_map(|(target, body)| Some((ball.sweep(way, range, &body)? + ball.half.x, target)));
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
        let (to, sections) = (
            from + way * first.map_or(range, |hit| hit.0),
            gun.sections_of(gun.color_at(Inches::new(distance))),
        );
        (
            Template::Rod { from: from.into(), to: to.into(), width: gun.width, sections },
            first.map(|hit| hit.1),
        )
    }

    /// Of the targets that a template touches, the one nearest to a point.
    pub fn nearest_touched(&self, template: Template, at: Vector) -> Option<Target> {
        let touched = self.targets().filter(|target| template.touches(&target.1));
        // Where two are as near, the shot lands on a piece before the top that it stands on.
        touched
            .min_by_key(|(target, body)| {
                (Inches::new(body.distance_to(at)), !matches!(target, Target::Piece(_)))
            })
            .map(|it| it.0)
    }

    /// The men whom a stone or a ball strikes.
    fn struck_by(&self, template: Template) -> Vec<&'a Unit> {
        let is_safe = |at: Vector| {
            self.is_roofed(at) || (matches!(template, Template::Rod { .. }) && self.height(at) >= 1.0)
        };
        self.view
            .on_table()
            .filter(|man| !man.is_aloft() && template.touches(&man.body) && !is_safe(man.body.center))
            .collect()
    }

    fn misses(&self, piece: Piece, aim: Vector) -> Vec<(i32, f64)> {
        if self.lobs(piece, aim) { scatter::chances() } else { gunpowder::VARIATIONS.to_vec() }
    }

    /// Everywhere that a shot may fall.
    pub fn falls(&self, piece: Piece, aim: Vector) -> Vec<Fall> {
        let fall = |(miss, chance)| {
            let (template, target) = self.shot(piece, aim, miss);
            Fall {
                chance,
                template,
                target,
                killed: self.struck_by(template).iter().map(|man| man.id).collect(),
            }
        };
        self.misses(piece, aim).into_iter().map(fall).collect()
    }

    pub fn chance_to_hit(&self, piece: Piece, aim: Vector, target: Target) -> f64 {
        let hits = self
            .misses(piece, aim)
            .into_iter()
            .filter(|miss| self.shot(piece, aim, miss.0).1 == Some(target));
        hits.map(|miss| miss.1).sum()
    }

    /// The aim, on the line through a structure's center, that is likeliest to hit it, and that chance.
    pub fn best_aim(&self, piece: Piece, structure: Structure) -> Legal<(Point, f64)> {
        let (from, center) = (piece.state.pose.at(), structure.body.center);
        let line = (center - from).normalize_or_zero();
        let reach = if self.lobs(piece, center) { 16 } else { 0 };
        let aims = (-reach..=reach).map(|step| Point::from(center + line * f64::from(step) / 2.0));
        let legal = aims.filter(|aim| self.check_aim(piece, aim.vector()).is_ok());
        let chances =
            legal.map(|aim| (aim, self.chance_to_hit(piece, aim.vector(), Target::Structure(structure.id))));
        // Of two aims that are as good, the longer is safer for the men at the foot of the wall.
        let best = chances.filter(|aim| aim.1 > 0.0).max_by_key(|aim| (aim.1 * 1000.0).round() as u32);
        best.ok_or_else(|| {
            self.check_aim(piece, center).err().unwrap_or(Refusal::Module("Something else is in the way"))
        })
    }
}

/// An engine shoots at its aim, if it is loaded.
pub fn shoot(In(id): In<PieceId>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    let piece = site.piece(id);
    let is_ready = site.ready_on(piece).is_some_and(|turn| turn <= view.turn());
    let Some(Aim { at: aim, .. }) =
        piece.state.aim.filter(|aim| is_ready && site.check_aim(piece, aim.at.vector()).is_ok())
    else {
        return;
    };
    let dice = work.referee.dice.handful(if site.lobs(piece, aim.vector()) { 2 } else { 1 });
    let miss = if let [over, under] = dice[..] {
        scatter::miss([over, under])
    } else {
        gunpowder::variation(dice[0])
    };
    let (template, target) = site.shot(piece, aim.vector(), miss);
    let killed = work.crush(site.struck_by(template));
    work.record(site, Event::Shot { piece: id, aim, dice, template, killed });
    work.referee
        .then_all(target.map(|target| SiegeStep::Damage((target, Batterer::Piece(id), piece.kind.damage()))));
}
