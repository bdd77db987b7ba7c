//! Tasks: what a man does next to carry out his standing order.

use super::escalade::CLIMBING_RANGE;
use super::prelude::*;
use crate::battle::scale::man_to_man::{walls, wayfinding};

/// A man this near a place at a piece gets to it through his friends, without a path of his own.
const PLACE_RANGE: f64 = 4.5;
/// A man this near his destination has arrived.
const ARRIVED: f64 = 0.1;

/// What a man does next.
#[derive(Clone, Debug)]
pub enum Deed {
    Walk(MovePlan),
    /// He goes straight to a pose, for this share of his move.
    Step(Pose, Going, f64),
    Gate(StructureId, bool),
    /// He is where his work is, or can get no nearer in this turn.
    Wait,
    Finished,
}

impl<'a> Site<'a> {
    /// Whether a man may be given a task, wherever he is now.
    pub fn may_take(&self, unit: &Unit, task: Task) -> Legal<()> {
        refuse_if(unit.is_aloft() && self.step_from_the_air(unit, task).is_none(), Refusal::Aloft)?;
        refuse_if(unit.presence.illusory && !matches!(task, Task::GoTo(_)), Refusal::Illusory)?;
        let target =
            |target| self.body_of(target).ok_or(Refusal::Module("That cannot be battered or burned"));
        match task {
            Task::GoTo(at) => {
                refuse_if(
                    !Rect::disc(at.vector(), 0.0).is_on(self.view.ground().size),
                    Refusal::Stopped(Stop::Edge),
                )?;
                forbid(unit.is_mounted() && self.height(at.vector()) > 0.0, "Only men on foot change level")
            }
            Task::Use(id) | Task::Board(id, _) => {
                let piece = self.own_piece(unit.side(), id)?;
                let lacks = |floor| piece.kind != PieceKind::SiegeTower || floor == Floor::Rung;
                forbid(matches!(task, Task::Board(_, floor) if lacks(floor)), "It has no such floor")?;
                forbid(piece.is_burning(), "It is on fire")?;
                forbid(!can_use_gear(unit), "Only men on foot, with bases of 1″, use siege gear")
            }
            Task::Leave => forbid(
                !self.is_climbing(unit) && self.fire_under(unit).is_none(),
                "He is on nothing that he must get off",
            ),
            Task::OpenGate(id) | Task::ShutGate(id) => {
                let gate = self.any_structure(id)?;
                forbid(!gate.kind.is_gate() || gate.state.fallen, "There is no gate there")?;
                forbid(gate.state.soundness.lit.is_some(), "It is on fire")?;
                let opens = task == Task::OpenGate(id);
                forbid(
                    self.is_open(gate) == opens,
                    if opens { "The gate is open" } else { "The gate is shut" },
                )
            }
            Task::Batter(id) => {
                target(id)?;
                forbid(self.damage_by(unit, id).is_none(), "A man damages only the enemy's pieces")
            }
            Task::SetFire(id) => {
                target(id)?;
                forbid(!self.is_wood(id), "Only wood burns")?;
                forbid(self.soundness(id).lit.is_some(), "It is on fire")?;
                forbid(
                    !unit.troop().has(Ability::Torches) && !rules::fires_wood(unit.troop()),
                    "He has no torch",
                )
            }
            Task::Barricade(id) => {
                let breach = self.any_structure(id)?;
                forbid(!breach.state.fallen, "There is no breach there")?;
                match unit.side() == self.siege.attacker {
                    true => forbid(breach.state.barricade.is_none(), "There is no barricade there"),
                    false => forbid(breach.state.barricade.is_some(), "It is barricaded already"),
                }
            }
        }
    }

    /// The step by which a levitated man gets on to a top that he touches, if the task is to go there.
    fn step_from_the_air(&self, unit: &Unit, task: Task) -> Option<Deed> {
        let Task::GoTo(to) = task else { return None };
        let top = self
            .top_at(to.vector())
            .filter(|top| unit.pace_effects.levitated && top.body.is_within(&unit.body, TOUCHING))?;
        let height = self.view.ground().height(to.vector());
        let room = self.room_near(&unit.aloft(false), top.body.nearest(unit.body.center), height, 2.0)?;
        Some(Deed::Step(room, Going::Up(top.id), 1.0))
    }

    /// The next thing that a man does for a task.
    pub fn next_deed(&self, unit: &Unit, task: Task) -> Deed {
        if self.may_take(unit, task).is_err() {
            return Deed::Finished;
        }
        if movement::free_to_move(unit).is_err() || unit.in_melee() {
            return Deed::Wait;
        }
        let is_his_piece = |id| self.post_of(unit).is_some_and(|post| post.0.id == id);
        let deed = match task {
            _ if unit.is_aloft() => self.step_from_the_air(unit, task),
            Task::Use(id) if is_his_piece(id) || !self.is_climbing(unit) => {
                self.use_piece(unit, self.piece(id), None)
            }
            Task::Board(id, floor) if is_his_piece(id) || !self.is_climbing(unit) => {
                self.use_piece(unit, self.piece(id), Some(floor))
            }
            _ if task == Task::Leave || self.is_climbing(unit) => {
                self.way_off(unit).map(|pose| Deed::Step(pose, Going::Off, 1.0))
            }
            Task::GoTo(at) if unit.body.center.distance(at.vector()) < ARRIVED => Some(Deed::Finished),
            Task::GoTo(at) => self.go_to(unit, at.vector()),
            Task::OpenGate(id) | Task::ShutGate(id) => self.work_gate(unit, self.structure(id)),
            Task::Batter(target) | Task::SetFire(target) => {
                self.body_of(target).and_then(|body| self.go_to_touch(unit, &body))
            }
            Task::Barricade(id) => self.work_barricade(unit, self.structure(id)),
            Task::Use(_) | Task::Board(..) | Task::Leave => None,
        };
        let left = unit.move_left(self.view.options()).get();
        let can_pay = |deed: &Deed| match *deed {
            Deed::Step(_, _, share) => within(share * unit.march().get(), left),
            Deed::Gate(..) => within(unit.march().get() / 2.0, left),
            _ => true,
        };
        deed.filter(can_pay).unwrap_or(Deed::Wait)
    }

    fn use_piece(&self, unit: &Unit, piece: Piece<'a>, floor: Option<Floor>) -> Option<Deed> {
        let (at, body) = (unit.body.center, piece.body());
        let own = piece.place_at(at).map(|place| place.floor);
        let has_got_in = piece.state.against.is_some() && self.top_at(at).is_some();
        if has_got_in && piece.kind.is_for_assault() {
            return Some(Deed::Finished);
        } else if piece.is_raised() {
            if own.is_none()
                && (!within(unit.body.distance_to(piece.foot()), CLIMBING_RANGE) || self.height(at) > 0.0)
            {
                return self.go_to(unit, piece.foot() - body.forward);
            }
            return self.climb(piece, unit).map(|(pose, how)| Deed::Step(pose, how, 1.0));
        }
        let is_docked = piece.kind == PieceKind::SiegeTower && piece.state.against.is_some();
        if is_docked && own == Some(Floor::Deck) && floor.is_none() {
            let room = self.room_on_walkway(unit, at + body.forward)?;
            return Some(Deed::Step(room, Going::OverTheWall(piece.id), 0.5));
        }
        let floors = match (floor, piece.kind) {
            (Some(floor), _) => vec![floor],
            (None, PieceKind::SiegeTower) if unit.troop().is_missile_troop() => {
                vec![Floor::Top, Floor::Ground]
            }
            (None, PieceKind::SiegeTower) if is_docked => vec![Floor::Deck, Floor::Ground],
            (None, PieceKind::SiegeTower) => vec![Floor::Ground, Floor::Deck],
            _ => vec![Floor::Ground],
        };
        if own.is_some_and(|own| own == floors[0] || (own == Floor::Deck && floor.is_none())) {
            return None;
        }
        let may_enter =
            |&floor: &Floor| floor == Floor::Ground || piece.state.climbed < piece.climbers_a_turn();
        let better = floors.into_iter().take_while(|&floor| Some(floor) != own).filter(may_enter);
        let place =
            better.filter_map(|floor| Some((floor, *self.empty_places(piece, floor, unit).first()?))).next();
        let Some((floor, place)) = place else {
            let is_near = own.is_some() || unit.body.is_within(&body, 2.0);
            return if is_near { None } else { self.go_to(unit, piece.foot() - body.forward * 1.5) };
        };
        let door = if floor == Floor::Ground { place } else { piece.foot() };
        let is_level = self.height(at) == self.view.ground().height(door)
            && walls::between(self.view, at, door).is_none();
        let distance = if own.is_some() { 0.0 } else { at.distance(door) };
        if own.is_none() && !(is_level && distance <= PLACE_RANGE) {
            return self.go_to(unit, door);
        }
        let level = |floor| {
            [Floor::Deck, Floor::Top].iter().position(|&it| it == floor).map_or(0.0, |at| at as f64 + 1.0)
        };
        let share = distance / unit.march().get() + (level(floor) - own.map_or(0.0, level)).abs() / 2.0;
        let pose = standing_at(unit, place, piece.state.pose.facing);
        Some(Deed::Step(pose, Going::ToPlace(piece.id, floor), share.min(1.0)))
    }

    /// Where a man gets off a ladder or a siege tower, or off a burning wall by a walkway that joins it or by its inner side.
    pub(super) fn way_off(&self, unit: &Unit) -> Option<Pose> {
        let at = unit.body.center;
        match (self.post_of(unit), self.top_at(at)) {
            (Some((piece, _)), _) => {
                self.room_near(unit, piece.foot() - piece.body().forward, 0.0, 2.0 * CLIMBING_RANGE)
            }
            (None, Some(top)) => {
                let is_safe =
                    |body: &Rect| self.top_at(body.center).is_some_and(|it| it.state.soundness.lit.is_none());
                let along = self.room_where(unit, at, unit.march().get() / 2.0, |body| {
                    self.is_level(body, 1.0) && is_safe(body)
                });
                along.or_else(|| self.room_near(unit, top.behind(1.0), 0.0, CLIMBING_RANGE))
            }
            (None, None) => self.room_near(unit, at, 0.0, 2.0 * CLIMBING_RANGE),
        }
    }

    fn work_gate(&self, unit: &Unit, gate: Structure) -> Option<Deed> {
        let is_behind =
            gate.body.local(unit.body.center).y < -gate.body.half.y && self.height(unit.body.center) == 0.0;
        if !is_behind || !gate.body.is_within(&unit.body, TOUCHING) {
            return self.go_to(unit, gate.behind(unit.body.half.x + TOUCHING / 2.0));
        }
        let is_empty =
            self.view.units_near(&gate.body, 0.0).all(|man| man.is_aloft() || !man.body.overlaps(&gate.body))
                && self.pieces().all(|piece| !piece.body().overlaps(&gate.body));
        (!self.is_open(gate) || is_empty).then_some(Deed::Gate(gate.id, !self.is_open(gate)))
    }

    fn work_barricade(&self, unit: &Unit, breach: Structure) -> Option<Deed> {
        if unit.side() == self.siege.attacker {
            return self.go_to_touch(unit, &barricade_in(&breach.body));
        }
        let place = breach.body.world(Vector::NEG_Y * (unit.body.half.x + 0.25));
        let is_in_place =
            |body: &Rect| breach.contains(body.center) && breach.body.local(body.center).y < -body.half.x;
        if is_in_place(&unit.body) {
            return None;
        }
        let room = self.room_where(unit, place, breach.body.half.x, |body| {
            is_in_place(body) && self.is_level(body, 0.0)
        })?;
        self.go_to(unit, unit.layout.body(room).center)
    }

    /// Whether a man is touching something that stands on the ground, or beside it on a top.
    pub fn touches(&self, unit: &Unit, body: &Rect) -> bool {
        let is_on_it = body.distance_to(unit.body.center) == 0.0 && self.height(unit.body.center) > 0.0;
        body.is_within(&unit.body, TOUCHING) && !is_on_it && !unit.is_aloft()
    }

    fn go_to_touch(&self, unit: &Unit, body: &Rect) -> Option<Deed> {
        if self.touches(unit, body) {
            return None;
        }
        let (at, edge) = (unit.body.center, body.nearest(unit.body.center));
        let beside = edge + (at - edge).normalize_or_zero() * (unit.body.half.x + TOUCHING / 3.0);
        let touches = |base: &Rect| {
            body.is_within(base, TOUCHING - 0.02)
                && self.is_level(base, self.view.ground().height(beside).floor())
        };
        let room = self.room_where(unit, beside, 4.0, touches);
        self.go_to(unit, room.map_or(beside, |pose| unit.layout.body(pose).center))
    }

    /// Goes toward a point, changing level where a walkway meets a tower.
    fn go_to(&self, unit: &Unit, to: Vector) -> Option<Deed> {
        let at = unit.body.center;
        let tower = |at| self.top_at(at).filter(|top| top.kind.is_tower());
        let joined = |a: Structure, b: Structure| {
            a.id == b.id || a.body.is_within(&b.body, crate::scenario::siege::JOINED)
        };
        let (tower, is_going_up) = match (tower(at), tower(to)) {
            (Some(own), other) if !other.is_some_and(|other| joined(own, other)) => (own, false),
            (None, Some(other)) => (other, true),
            _ => return self.walk(unit, to),
        };
        let sections = self.standing().filter(|&it| it.kind.is_section() && joined(tower, it));
        let section =
            sections.min_by_key(|it| Inches::new(it.body.distance_to(if is_going_up { at } else { to })))?;
        let door = tower.body.nearest(section.body.center);
        let inward = (tower.body.center - door).normalize_or_zero() * (unit.body.half.x + 0.1);
        let (near, far, height) = if is_going_up {
            (door - inward, door + inward, 2.0)
        } else {
            (door + inward, door - inward, 1.0)
        };
        if self.height(at) != 3.0 - height || at.distance(near) > 1.5 {
            return self.walk(unit, near);
        }
        let how = if is_going_up { Going::Up(tower.id) } else { Going::Down(tower.id) };
        let room = self.room_near(unit, far, height, 2.0).filter(|_| !unit.is_mounted())?;
        Some(Deed::Step(room, how, 0.5))
    }

    /// An ordinary move toward the room nearest to `to`.
    fn walk(&self, unit: &Unit, to: Vector) -> Option<Deed> {
        movement::free_to_march(self.view, unit).ok()?;
        let height = self.view.ground().height(to);
        let is_near = |body: &Rect| {
            self.view.ground().height(body.center) == height
                && walls::between(self.view, to, body.center).is_none()
        };
        let room = crate::battle::core::placing::room_within(self.view, unit, to, 3.0, is_near);
        let to = room.map_or(to, |pose| unit.layout.body(pose).center);
        let route =
            wayfinding::route_to(self.view, unit, &Route::default(), to, unit.move_left(self.view.options()));
        match check::check_move(self.view, unit.side(), &Order::Move { unit: unit.id, route }) {
            Ok(Plan::Move(plan)) if is_worth_making(&plan) => Some(Deed::Walk(plan)),
            _ => None,
        }
    }

    /// Those of `men` who have work to do, in the order in which they do it: the highest and the nearest first.
    fn in_working_order(&self, men: impl Iterator<Item = (&'a Unit, Task)>) -> Vec<UnitId> {
        let mut men: Vec<_> = men.collect();
        men.sort_by_cached_key(|&(man, task)| {
            let goal = match task {
                Task::Use(piece) | Task::Board(piece, _) => self.piece(piece).state.pose.at(),
                Task::GoTo(at) => at.vector(),
                _ => man.body.center,
            };
            (!self.is_climbing(man), Inches::new(man.body.center.distance(goal)), man.id)
        });
        men.into_iter().map(|(man, _)| man.id).collect()
    }
}

/// A man whom a friend would stop at once keeps his move, since the friend may yet move on.
fn is_worth_making(plan: &MovePlan) -> bool {
    let least = if matches!(plan.stop, Some(Stop::Friend(_))) { 0.5 } else { ARRIVED / 2.0 };
    plan.distance.get() > least || plan.contact.is_some()
}

pub fn assign(site: Site, men: &[UnitId], task: Option<Task>, work: &mut Work) {
    for &man in men {
        work.duties.of(man).task = task;
    }
    let Some(task) = task else { return };
    if let Task::Use(id) = task
        && let piece = site.piece(id)
        && piece.state.destination.is_none()
        && piece.state.ordered.is_none_or(|turn| turn < site.view.turn())
    {
        work.piece(id).destination = site.usual_destination(piece);
    }
    let men = site.in_working_order(men.iter().map(|&man| (&site.view[man], task)));
    work.referee.then_all(men.into_iter().map(SiegeStep::Perform));
}

/// At the end of a side's move, its pieces and then its men carry out their standing orders.
pub fn carry_on(In(side): In<Side>, view: Res<View>, mut referee: Referee) {
    let Some(site) = Site::of(&view) else { return };
    let mut pieces: Vec<_> = site
        .pieces()
        .filter(|it| it.side == side)
        .filter_map(|it| Some((it, it.state.destination?)))
        .collect();
    pieces.sort_by_key(|(piece, destination)| {
        Inches::new(piece.state.pose.at().distance(destination.at.vector()))
    });
    referee.then_all(pieces.into_iter().map(|(piece, _)| SiegeStep::Push(piece.id)));
    let men = view.army(side).filter_map(|man| Some((man, man.modules.siege.task?)));
    referee.then_all(site.in_working_order(men).into_iter().map(SiegeStep::Perform));
}

/// A man does as much of his task as his move allows.
pub fn perform(In(id): In<UnitId>, view: Res<View>, mut work: Work) {
    let (Some(site), unit) = (Site::of(&view), &view[id]) else { return };
    let Some(task) = unit.modules.siege.task.filter(|_| unit.is_on_table()) else { return };
    let mut pay = |share: f64| work.activities.of(id).spent += unit.march().times(share);
    match site.next_deed(unit, task) {
        Deed::Wait => return,
        Deed::Finished => return work.duties.of(id).task = None,
        Deed::Walk(plan) => {
            work.duties.of(id).on_his_way = true;
            work.referee.then(Step::Move(plan));
        }
        Deed::Gate(gate, open) => {
            pay(0.5);
            work.record(site, Event::Gate { unit: id, gate, open });
            work.referee.then(SiegeStep::Relock(()));
        }
        Deed::Step(pose, how, share) => {
            pay(share);
            // After a change of level he may walk on with the rest of his move.
            work.activities.of(id).marched |=
                unit.is_aloft() || !matches!(how, Going::Up(_) | Going::Down(_));
            if let Going::ToPlace(piece, Floor::Rung | Floor::Deck | Floor::Top) | Going::OverTheWall(piece) =
                how
            {
                work.piece(piece).climbed += u32::from(!site.is_climbing(unit));
            }
            if matches!(how, Going::OverTheWall(_)) {
                work.duties.of(id).task = None;
            }
            work.shift(site, unit, pose, how);
        }
    }
    work.referee.then(SiegeStep::Perform(id));
}

/// Any move that is not part of a man's task cancels the task.
pub fn set_off(In(id): In<UnitId>, mut duties: Units<Duty>) {
    let duty = duties.of(id);
    if !std::mem::take(&mut duty.on_his_way) {
        duty.task = None;
    }
}
