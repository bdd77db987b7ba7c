//! Making contact, deciding whether it is on the front, flank or rear, and keeping it.

use super::MassStep;
use super::slide::{self, Approach};
use crate::battle::core::prelude::*;

/// Whether a flank touches a formed friend or impassable terrain. Such a side does not count as a flank.
pub fn is_guarded(view: &View, unit: &Unit, edge: Aspect) -> bool {
    /// Units that are dragged side by side seldom touch exactly.
    const NEAR: f64 = 0.25;
    if matches!(edge, Aspect::Front | Aspect::Rear) || unit.body.round || unit.is_aloft() {
        return false;
    }
    let ([from, to], out) = (unit.body.ends_of(edge), unit.body.normal(edge) * NEAR / 2.0);
    let strip = Rect::along(from + out, to + out, NEAR);
    let guards = |friend: &Unit| {
        friend.body.overlaps(&strip)
            && friend.id != unit.id
            && friend.troop().has_ranks()
            && friend.in_close_order()
            && !friend.is_aloft()
    };
    Mover::of(view, unit).closed_under(&strip).is_some()
        || view.units.near(Some(unit.side()), &strip, 0.0).any(guards)
}

/// Every enemy that `unit` touches once it has made `contact`, that one first. The others count as attacked in front,
/// unless it also began behind them and its own front touches an unguarded side of theirs.
pub fn all_touched(view: &View, unit: &Unit, contact: Contact) -> Vec<Contact> {
    let body = unit.layout.body(contact.pose);
    let aloft = view[contact.enemy].is_aloft();
    let others = view
        .enemies_near(unit, body, 0.0)
        .filter(|enemy| enemy.id != contact.enemy && enemy.is_aloft() == aloft && enemy.body.touches(&body));
    let touch = |enemy: &Unit| {
        let edge = enemy.body.edge_toward(&body);
        let outflanks = enemy.body.side_struck_from(contact.began.vector()) != Aspect::Front
            && enemy.body.is_touched_on(edge, &body)
            && body.edge_toward(&enemy.body) == Aspect::Front
            && !is_guarded(view, enemy, edge);
        Contact { enemy: enemy.id, edge, as_front: edge != Aspect::Front && !outflanks, ..contact }
    };
    [contact].into_iter().chain(others.map(touch)).collect()
}

impl Engagement {
    /// Notes that `enemy` is on this edge, and whether that counts as the front.
    pub(in crate::battle) fn note(&mut self, enemy: UnitId, edge: Aspect, as_front: bool) {
        self.contacts.retain(|known| known.0 != enemy);
        self.contacts.push((enemy, edge));
        self.contacts.sort_by_key(|contact| contact.0);
        self.as_front.retain(|&known| known != enemy);
        self.as_front.extend((as_front && edge != Aspect::Front).then_some(enemy));
    }

    /// Records the contact for an attacker at `body`. Touching corners does not expose the attacker's own flank.
    pub(in crate::battle) fn note_attack(&mut self, body: &Rect, enemy: &Unit) {
        let edge = body.edge_toward(&enemy.body);
        let faces_it = enemy.body.edge_toward(body) == Aspect::Front && body.is_touched_on(edge, &enemy.body);
        self.note(enemy.id, edge, !faces_it || enemy.body.side_struck_from(body.front()) == Aspect::Front);
    }
}

/// Slides a unit into contact after it has been placed within an enemy's zone of control.
pub fn engage(In((id, enemy)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let (unit, target) = (&view[id], &view[enemy]);
    if unit.is_on_table() && target.is_on_table() {
        let slid = slide::plan(&Mover::of(&view, unit), unit.pose, target, Approach::free(unit));
        referee.then_all(slid.ok().map(|slide| MassStep::Close((id, slide.contact))));
    }
}

/// Adjusts the planned contact for `unit`'s current size, since it may have lost figures on the way.
pub fn as_it_now_is(view: &View, unit: &Unit, planned: Contact) -> Option<Contact> {
    let (mover, target) = (Mover::of(view, unit), &view[planned.enemy]);
    let body = unit.layout.body(planned.pose);
    if body.touches(&target.body) && mover.room_for(&body).is_ok() {
        return Some(planned);
    }
    let flush = slide::flush(&mover, unit.pose, target, planned.edge, Approach::free(unit));
    let corner =
        || Some(Contact { pose: slide::corner_to(&mover, unit.pose, target)?, as_front: true, ..planned });
    flush.ok().map(|slide| Contact { began: planned.began, ..slide.contact }).or_else(corner)
}

/// Slides a unit into the contact that its move was planned to end in.
pub fn close(
    In((id, planned)): In<(UnitId, Contact)>,
    view: Res<View>,
    mut positions: Units<Position>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let (unit, target) = (&view[id], &view[planned.enemy]);
    // Either unit may have halted or been driven back on the way, so they may now be far apart.
    let apart = !unit.body.is_within(&target.body, target.zone.0.get() + 0.1);
    let disturbed = [unit, target].iter().any(|it| it.activity.halted || it.activity.thrown);
    let level = unit.is_aloft() == target.is_aloft();
    if !unit.is_on_table() || !target.is_on_table() || !level || (apart && disturbed) {
        return;
    }
    let Some(contact) = as_it_now_is(&view, unit, planned) else { return };
    positions.of(id).0 = contact.pose;
    let (path, distance) = (vec![unit.pose, contact.pose], Inches::ZERO);
    referee.report(BattleEvent::Moved { unit: id, gait: Gait::Slide, path, distance, stop: None });
    engagements.of(id).contacts.clear();
    record(&view, id, contact, &mut engagements, &mut referee);
}

/// Records the contact of a unit that is already in place, as all are under written orders.
pub fn meet(
    In((id, contact)): In<(UnitId, Contact)>,
    view: Res<View>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    if view[id].edge_on(contact.enemy).is_some() {
        record(&view, id, contact, &mut engagements, &mut referee);
    }
}

/// Notes the edges that an attacker has struck.
fn record(
    view: &View,
    id: UnitId,
    contact: Contact,
    engagements: &mut Units<Engagement>,
    referee: &mut Referee,
) {
    for contact in all_touched(view, &view[id], contact) {
        let enemy = &view[contact.enemy];
        engagements.of(id).note_attack(&view[id].layout.body(contact.pose), enemy);
        engagements.of(enemy.id).note(id, contact.edge, contact.as_front);
        let aspect = enemy.aspect(contact.side());
        referee.report(BattleEvent::Engaged { unit: id, enemy: enemy.id, aspect });
    }
}

/// Losses can remove the figures that were in contact. Whichever unit is free to move closes the gap.
pub fn close_up(In((a, b)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let (a, b) = (&view[a], &view[b]);
    if !a.is_on_table() || !b.is_on_table() || a.is_aloft() != b.is_aloft() || a.edge_on(b.id).is_some() {
        return;
    }
    let closes = |unit: &Unit, enemy: &Unit| {
        let free =
            !unit.in_melee() && !unit.is_fleeing() && !unit.is_helpless() && unit.troop().engine().is_none();
        let faces = unit.body.edge_toward(&enemy.body) == Aspect::Front;
        let edge = enemy.body.edge_toward(&unit.body);
        let mover = Mover::of(&view, unit);
        (free && faces).then_some(())?;
        let flush = slide::flush(&mover, unit.pose, enemy, edge, Approach::free(unit)).ok();
        let pose =
            flush.map(|slide| slide.contact.pose).or_else(|| slide::corner_to(&mover, unit.pose, enemy));
        Some(Travel::slide(unit, pose?))
    };
    referee.then_all(closes(a, b).or_else(|| closes(b, a)));
}

/// How a unit that is engaged on one side only would turn to face that way, if there is room: by wheeling, or
/// else in new ranks, each man turning where he stands.
pub fn turn_to_face(view: &View, unit: &Unit) -> Option<(Pose, Option<Ranks>)> {
    let &(_, edge) = unit.engagement.contacts.first()?;
    let one_side = unit.engagement.contacts.iter().all(|contact| contact.1 == edge);
    let square = unit.ranks.formation == Formation::Square;
    if !one_side || edge == Aspect::Front || square || unit.is_fleeing() || unit.is_helpless() {
        return None;
    }
    let pose = Pose::new(unit.body.middle_of(edge), Angle::of(unit.body.normal(edge)));
    let mover = Mover::of(view, unit);
    let holds =
        |body: &Rect| mover.room_for(body).is_ok() && unit.foes().all(|foe| view[foe].body.touches(body));
    if holds(&unit.layout.body(pose)) {
        return Some((pose, None));
    }
    let files = unit.layout.ranks;
    let formation = match unit.ranks.formation {
        Formation::Loose => Formation::Loose,
        _ if Formation::Line.allows(unit.strength(), files) => Formation::Line,
        _ => Formation::Column,
    };
    let fits =
        unit.troop().has_ranks() && holds(&Layout::new(unit.troop(), unit.strength(), files).body(pose));
    fits.then_some((pose, Some(Ranks { formation, files, changing: None })))
}
