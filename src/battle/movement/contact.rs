//! The zone of control: a unit that enters one is slid free into contact.

use super::{Going, Travel};
use crate::battle::agenda::Pair;
use crate::battle::prelude::*;
use crate::scenario::Layout;

/// Sideways shifts to try, in inches, when a slide is blocked where it first falls.
const SHIFTS: [f64; 9] = [0.0, 0.25, -0.25, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub enemy: UnitId,
    /// The enemy's edge that is struck.
    pub edge: Aspect,
    pub pose: Pose,
}

/// Where a unit at `pose` ends up against `enemy`: edge to edge, or failing that with a corner touching.
pub fn slide(going: &Going, pose: Pose, enemy: &Unit) -> Option<Contact> {
    let edge = enemy.body.sector(pose.at());
    let pose = flush(going, pose, enemy, edge).or_else(|| corner_to(going, pose, enemy))?;
    Some(Contact { enemy: enemy.id, edge, pose })
}

/// Its front square against one edge of `enemy`, with at least a base's width meeting.
pub fn flush(going: &Going, pose: Pose, enemy: &Unit, edge: Aspect) -> Option<Pose> {
    let layout = going.unit.layout;
    let out = enemy.body.normal(edge);
    let along = out.perp();
    let middle = enemy.body.middle_of(edge);
    let play = (enemy.body.extent(along) + layout.width() / 2.0 - 1.0).max(0.0);
    let wanted = (pose.at() - middle).dot(along).clamp(-play, play);
    let start = layout.body(pose).center;
    let offsets = SHIFTS.iter().map(|shift| wanted + shift).filter(|offset| within(offset.abs(), play));
    offsets.map(|offset| Pose::new(middle + along * offset, Angle::of(-out))).find(|&pose| {
        let body = layout.body(pose);
        // A slide is free, but never a way through or over anything.
        let track = Rect::along(start, body.center, 0.0);
        going.room_for(&body).is_ok()
            && going.view.obstacles(going.unit, &track, 0.0).all(|(_, base)| !track.overlaps(&base))
            && going.closed_under(&track).is_none()
            && body.touches(&enemy.body)
    })
}

fn corner_to(going: &Going, pose: Pose, enemy: &Unit) -> Option<Pose> {
    let body = going.unit.layout.body(pose);
    if body.touches(&enemy.body) {
        return Some(pose);
    }
    let (direction, length) = body.gap(&enemy.body).normalize_and_length();
    let clear = going.obstruction(&body, direction, length).map_or(length, |obstruction| obstruction.0);
    Some(pose.shifted(direction * clear)).filter(|&closed| {
        let body = going.unit.layout.body(closed);
        body.touches(&enemy.body) && going.room_for(&body).is_ok()
    })
}

/// Slides a unit into contact as it is now, since fire on the way may have thinned it.
pub fn engage(
    In((id, enemy)): In<Pair>,
    view: Res<View>,
    mut positions: Units<Position>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let (unit, target) = (&view[id], &view[enemy]);
    // Either may have lost heart on the way, and be far from the other.
    let apart = (unit.activity.halted || target.activity.halted)
        && !unit.body.is_within(&target.body, target.zone.0.get() + 0.1);
    if !unit.is_standing() || !target.is_standing() || unit.is_aloft() != target.is_aloft() || apart {
        return;
    }
    let Some(contact) = slide(&Going::of(&view, unit), unit.pose, target) else { return };
    positions.of(id).0 = contact.pose;
    let path = vec![unit.pose, contact.pose];
    referee.report(BattleEvent::Moved {
        unit: id,
        gait: Gait::Slide,
        path,
        distance: Inches::ZERO,
        stop: None,
    });
    referee.report(record(&view, id, contact, &mut engagements));
}

/// Notes the edge that an attacker has struck.
pub fn record(view: &View, id: UnitId, contact: Contact, engagements: &mut Units<Engagement>) -> BattleEvent {
    engagements.of(id).contacts.clear();
    let struck = engagements.of(contact.enemy);
    struck.contacts.retain(|recorded| recorded.0 != id);
    struck.contacts.push((id, contact.edge));
    BattleEvent::Engaged { unit: id, enemy: contact.enemy, aspect: view[contact.enemy].aspect(contact.edge) }
}

/// Losses can take away the very figures that touched. Whichever unit is free closes the gap.
pub fn close_up(In((a, b)): In<Pair>, view: Res<View>, mut referee: Referee) {
    let (a, b) = (&view[a], &view[b]);
    if !a.is_standing() || !b.is_standing() || a.is_aloft() != b.is_aloft() || a.edge_on(b.id).is_some() {
        return;
    }
    let closes = |unit: &Unit, enemy: &Unit| {
        let free =
            !unit.in_melee() && !unit.is_fleeing() && !unit.is_helpless() && unit.troop().engine().is_none();
        let faces = unit.body.edge_toward(&enemy.body) == Aspect::Front;
        let edge = enemy.body.edge_toward(&unit.body);
        let going = Going::of(&view, unit);
        let pose = (free && faces)
            .then(|| flush(&going, unit.pose, enemy, edge).or_else(|| corner_to(&going, unit.pose, enemy)));
        Some(Travel::slide(unit, pose??))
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
    let going = Going::of(view, unit);
    let holds =
        |body: &Rect| going.room_for(body).is_ok() && unit.foes().all(|foe| view[foe].body.touches(body));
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

pub fn face_attacker(
    In(id): In<UnitId>,
    view: Res<View>,
    mut ranks: Units<Ranks>,
    mut positions: Units<Position>,
    mut engagements: Units<Engagement>,
    mut referee: Referee,
) {
    let unit = &view[id];
    if let Some(foe) = unit.foes().next().filter(|_| unit.body.round) {
        return referee.then(Travel::slide(unit, unit.facing(view[foe].body.center)));
    }
    match turn_to_face(&view, unit) {
        Some((pose, None)) => referee.then(Travel::slide(unit, pose)),
        Some((pose, Some(new))) => {
            (*ranks.of(id), positions.of(id).0) = (new, pose);
            engagements.of(id).contacts.clear();
            referee.report(BattleEvent::Reformed {
                unit: id,
                formation: new.formation,
                files: new.files,
                pose,
            });
        }
        None => {}
    }
}
