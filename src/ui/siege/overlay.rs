//! What is drawn on the table while a siege order is being chosen.

use crate::battle::modules::siege::tasks::Deed;
use crate::battle::modules::siege::{SiegeOrder, SiegeQuestion, Site, Target, Task};
use crate::geometry::{Rect, Template};
use crate::rules::siege::{ATTACKERS_DISTANCE, COUNTER_MINE_RANGE};
use crate::scene::display::{Canvas, Color, Label};
use crate::scene::reach;
use crate::ui::prelude::*;

/// What an order would do, as shapes.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The things that it is aimed at, and where pieces and men would stand.
    outlines: Vec<Rect>,
    paths: Vec<Vec<Vector>>,
    /// Where a shot may fall, and how likely that is.
    falls: Vec<(Template, f64)>,
    killed: Vec<Vector>,
}

impl Marks {
    pub fn of(site: Site, orders: &[SiegeOrder]) -> Self {
        let mut marks = Self::default();
        orders.iter().for_each(|order| _ = marks.add(site, order));
        marks
    }

    fn add(&mut self, site: Site, order: &SiegeOrder) -> Option<()> {
        match *order {
            SiegeOrder::Assign { ref men, task } => {
                let goal = match task? {
                    Task::GoTo(at) => Rect::disc(at.vector(), 0.5),
                    Task::Use(id) | Task::Board(id, _) => site.piece(id).body(),
                    Task::OpenGate(id) | Task::ShutGate(id) | Task::Barricade(id) => site.structure(id).body,
                    Task::Batter(target) | Task::SetFire(target) => site.body_of(target)?,
                    Task::Leave => return None,
                };
                self.outlines.push(goal);
                for man in men.iter().map(|&man| &site.view[man]) {
                    // A path for each of many men would be too slow to follow the pointer.
                    self.paths.push(
                        match task.filter(|_| men.len() == 1).map(|task| site.next_deed(man, task)) {
                            Some(Deed::Walk(plan)) => {
                                plan.path.iter().map(|&pose| man.layout.body(pose).center).collect()
                            }
                            _ => vec![man.body.center, goal.nearest(man.body.center)],
                        },
                    );
                }
            }
            SiegeOrder::Send { piece, to } => {
                let piece = site.piece(piece);
                let destination = site.destination(piece, to?.vector()).ok()?;
                let berth = site.berth(piece, destination);
                let corners = site.route(piece, &berth).unwrap_or(vec![berth.center]);
                self.paths.push([piece.body().center].into_iter().chain(corners).collect());
                self.outlines.push(berth);
                self.outlines.push(piece.body_at(*site.plan_push(piece, destination).ok()?.path.last()?));
            }
            SiegeOrder::Batter { piece, structure } => {
                let (engine, wall) = (site.piece(piece), site.structure(structure));
                self.outlines.push(wall.body);
                self.paths.push(vec![engine.state.pose.at(), wall.body.front()]);
                let at = site.best_aim(engine, wall).ok().filter(|_| site.view.turn() > 0)?.0;
                self.falls.extend(
                    site.falls(engine, at.vector()).into_iter().map(|fall| (fall.template, fall.chance)),
                );
            }
            SiegeOrder::AimAt { piece, at } => {
                self.paths.push(vec![site.piece(piece).state.pose.at(), at?.vector()]);
                self.falls.extend(
                    site.falls(site.piece(piece), at?.vector())
                        .into_iter()
                        .map(|fall| (fall.template, fall.chance)),
                );
            }
            SiegeOrder::DropRock { unit, piece } => {
                self.outlines.push(site.piece(piece).body());
                self.paths.push(vec![site.view[unit].body.center, site.piece(piece).state.pose.at()]);
            }
            SiegeOrder::Pour { unit, at } => {
                let (_, pool) = site.pool_for(&site.view[unit], at.vector()).ok()?;
                self.outlines.push(pool.body());
                self.paths.push(vec![site.view[unit].body.center, pool.pose.at()]);
                self.killed.extend(site.scalded_by(&pool).iter().map(|man| man.body.center));
            }
            SiegeOrder::Shaft { section: id, .. } | SiegeOrder::Cauldrons { structure: id, .. } => {
                self.outlines.extend(site.body_of(Target::Structure(id)))
            }
            SiegeOrder::Causeway(at) => self
                .outlines
                .extend(site.causeways_after(at.vector()).ok()?.into_iter().map(|pose| site.causeway(pose))),
            SiegeOrder::CounterMine(at) => self.outlines.push(Rect::disc(at.vector(), COUNTER_MINE_RANGE)),
            SiegeOrder::Deploy { unit, at } => self
                .outlines
                .push(site.view[unit].layout.body(site.deployed(&site.view[unit], at.vector()).ok()?)),
            SiegeOrder::DeployPiece { piece, at } => {
                let piece = site.piece(piece);
                self.outlines
                    .push(piece.body_at(*site.deployed_piece(piece, at.vector()).ok()?.path.last()?));
            }
        }
        Some(())
    }
}

pub fn show(canvas: &mut Canvas, view: &View, controls: &Controls, decision: &Decision) {
    let (Some(site), question) = (Site::of(view), SiegeQuestion::asked(view)) else { return };
    if question.is_none() && decision.question != Question::Move {
        return;
    }
    let color = canvas.palette.side(decision.side);
    for piece in site.pieces().filter(|piece| piece.side == decision.side && !piece.is_raised()) {
        let aim = piece
            .state
            .aim
            .map(|aim| aim.structure.map_or(aim.at.vector(), |wall| site.structure(wall).body.front()));
        let going = piece
            .state
            .destination
            .filter(|_| piece.state.against.is_none())
            .map(|it| site.berth(piece, it).front());
        aim.or(going).into_iter().for_each(|to| canvas.dashes(&[piece.state.pose.at(), to], (1.5, color)));
    }
    for piece in site.pieces().filter(|_| question.is_none()) {
        let is_stopped = |destination| {
            piece.state.against.is_none() && super::words::is_in_oil(site, &site.berth(piece, destination))
        };
        if piece.is_raised() && site.guard(piece).is_none() {
            canvas.label(Label::at(piece.state.pose.at(), "Unguarded", Color::WARNING));
        } else if piece.side == decision.side && piece.state.destination.is_some_and(is_stopped) {
            canvas.label(Label::beside(piece.body(), "Waiting for the oil to cool", Color::WARNING));
        }
    }
    controls.siege.piece.into_iter().for_each(|id| canvas.ring(&site.piece(id).body(), Color::GOLD));
    match question {
        Some(SiegeQuestion::Dropping) => {
            for drop in site.drops() {
                if let (SiegeOrder::DropRock { piece, .. }, Some(super::Tool::Rock)) =
                    (&drop, controls.siege.tool)
                {
                    canvas.ring(&site.piece(*piece).body(), Color::GOLD);
                }
                if let SiegeOrder::DropRock { unit, .. } | SiegeOrder::Pour { unit, .. } = drop {
                    canvas.ring(&view[unit].body, Color::WHITE);
                }
            }
        }
        Some(SiegeQuestion::Siting | SiegeQuestion::Deploying) => {
            for wall in site.structures().filter(|it| !it.kind.is_tower()).map(|it| it.body) {
                let ends = [-1.0, 1.0]
                    .map(|end| wall.world(Vector::new(end * wall.half.x, wall.half.y + ATTACKERS_DISTANCE)));
                canvas.dashes(&ends, (1.2, Color::WHITE.with_opacity(0.7)));
            }
        }
        _ => {}
    }
    let Some((trial, pointer)) = controls.siege.trial.as_ref().zip(controls.pointer) else { return };
    let Marks { outlines, paths, falls, killed } = &trial.marks;
    falls.iter().for_each(|(template, chance)| {
        canvas.template(
            template,
            Color::WARNING.with_opacity((3.0 * chance).min(0.6) as f32),
            (1.0, Color::WARNING),
        )
    });
    outlines.iter().for_each(|body| {
        canvas.patch(&reach::around(body, 0.06), Color::GOLD.with_opacity(0.18), (2.0, Color::GOLD))
    });
    paths.iter().for_each(|path| canvas.dashes(path, (2.0, Color::WHITE)));
    killed.iter().for_each(|&at| canvas.cross(at, Color::WHITE));
    canvas.label(match &trial.words {
        Ok(words) => Label::beside(Rect::disc(pointer, 1.2), words, Color::TEXT),
        Err(refusal) => Label::beside(Rect::disc(pointer, 1.2), refusal, Color::WARNING),
    });
}
