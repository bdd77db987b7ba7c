//! The modifiers that a unit has where it stands: its line, its support, and what it can see.

use crate::battle::core::fire::sight;
use crate::battle::core::prelude::*;
use crate::rules::variants::day_of_battle::{Choice, Factor, is_skirmisher};

fn is_rough(kind: TerrainKind) -> bool {
    matches!(kind, TerrainKind::Woods | TerrainKind::Marsh | TerrainKind::Rough)
}

pub fn in_rough(view: &View, unit: &Unit) -> bool {
    view.ground().has(unit.body.center, is_rough)
}

/// Whether it is a visible body of troops. Hidden units are ignored, or the modifiers would reveal them.
fn is_troops(unit: &Unit) -> bool {
    unit.troop().has_ranks() && !unit.is_hidden() && !unit.is_aloft()
}

pub fn is_steady(unit: &Unit) -> bool {
    is_troops(unit) && !unit.is_fleeing() && !unit.modules.day_of_battle.disordered
}

pub fn sees(view: &View, unit: &Unit, other: &Unit) -> bool {
    sight::blocked_by(view.ground(), unit.body.center, other.body.center).is_none()
}

/// The banner unit: the one that the commander has joined, or else the nearest to him.
pub fn banner(view: &View, side: Side) -> Option<&Unit> {
    let commander = view.commander(side)?;
    let troops = view.army(side).filter(|unit| is_troops(unit) && !unit.is_fleeing());
    troops.min_by_key(|unit| (commander.joined_to != Some(unit.id), unit.gap_to(commander)))
}

/// Each unit of the battle line, with its neighbor toward the banner. The banner unit is paired with itself.
pub fn battle_line(view: &View, side: Side) -> Vec<(&Unit, &Unit)> {
    let gap = view.variants().day_of_battle.ranges.line.get();
    let mut line: Vec<_> = banner(view, side).map(|unit| (unit, unit)).into_iter().collect();
    let mut next = 0;
    while let Some(&(link, _)) = line.get(next) {
        let touches =
            |unit: &&Unit| unit.body.is_within(&link.body, gap) && is_troops(unit) && !unit.is_fleeing();
        let new: Vec<_> =
            view.army(side).filter(touches).filter(|unit| line.iter().all(|it| it.0.id != unit.id)).collect();
        line.extend(new.into_iter().map(|unit| (unit, link)));
        next += 1;
    }
    line
}

/// The nearest point of each steady friend and each piece of cover that is near enough to count.
pub fn supports(view: &View, unit: &Unit) -> Vec<Vector> {
    let (foot, others) = view.variants().day_of_battle.ranges.support;
    let range = if unit.troop().is_horse() || is_skirmisher(unit.troop()) { others } else { foot }.get();
    let (body, is_near) = (unit.body, |friend: &&Unit| friend.body.is_within(&unit.body, range));
    let friends =
        view.army(unit.side()).filter(is_near).filter(|friend| friend.id != unit.id && is_steady(friend));
    let features = view.ground().along(body.center, body.center, range + body.half.length());
    let cover =
        features.filter(|it| is_rough(it.kind) || it.kind.is_soft_cover() || it.kind == TerrainKind::Rampart);
    let cover = cover.filter_map(|feature| {
        let edges = feature.region.outline().windows(2).map(|edge| Rect::along(edge[0], edge[1], 0.0));
        let nearest = edges.min_by_key(|edge| Inches::new(edge.distance(&body)))?;
        (feature.region.overlaps(&body) || nearest.is_within(&body, range))
            .then(|| nearest.nearest(body.center))
    });
    friends.map(|friend| friend.body.nearest(body.center)).chain(cover).collect()
}

pub fn is_supported(supports: &[Vector]) -> bool {
    supports.len() >= 2
}

/// Whether `unit` is foot that fears `enemy`'s horse. Foot with pole arms in good order do not.
pub fn fears_horse(unit: &Unit, enemy: &Unit) -> bool {
    let has_spears = unit.troop().pole_arm().is_some() && !unit.modules.day_of_battle.disordered;
    !unit.troop().is_horse()
        && !has_spears
        && enemy.troop().is_horse()
        && !is_skirmisher(enemy.troop())
        && is_troops(enemy)
}

pub fn is_charging_at(enemy: &Unit, unit: &Unit) -> bool {
    enemy.charging().is_some_and(|charge| charge.target == unit.id)
}

pub fn around(view: &View, unit: &Unit) -> Vec<(Factor, u32)> {
    let ranges = view.variants().day_of_battle.ranges;
    let retired = |side, range: Inches| {
        view.army(side).any(|other| {
            other.id != unit.id
                && other.modules.day_of_battle.retired == Some(view.turn())
                && is_troops(other)
                && !is_skirmisher(other.troop())
                && other.body.is_within(&unit.body, range.get())
                && sees(view, unit, other)
        })
    };
    let outflanks = |enemy: &Unit| {
        let edge = unit.side_on(enemy.id).unwrap_or_else(|| unit.body.side_struck_from(enemy.pose.at()));
        is_steady(enemy)
            && enemy.body.is_within(&unit.body, ranges.flank.get())
            && unit.aspect(edge) != Aspect::Front
    };
    let rides_down = |enemy: &Unit| {
        fears_horse(unit, enemy) && (unit.edge_on(enemy.id).is_some() || is_charging_at(enemy, unit))
    };
    let in_block = unit.ranks.formation == Formation::Square || in_rough(view, unit);
    let line = battle_line(view, unit.side());
    let factors = [
        (Factor::EnemyRetired, retired(unit.side().other(), ranges.enemy_retired)),
        (Factor::Defending, in_block && !unit.activity.attacked),
        (Factor::BattleLine, line.len() > 1 && line.iter().any(|link| link.0.id == unit.id)),
        (Factor::Supported, is_supported(&supports(view, unit))),
        (Factor::FriendRetired, retired(unit.side(), ranges.friend_retired)),
        (Factor::Outflanked, view.enemies_of(unit).any(outflanks)),
        (Factor::Horse, view.enemies_of(unit).any(rides_down)),
    ];
    factors.into_iter().map(|(factor, applies)| (factor, u32::from(applies))).collect()
}

/// The modifiers from the unit's own condition, if it loses `more` further figures.
pub fn own(unit: &Unit, more: u32) -> [(Factor, u32); 4] {
    let (condition, lost) = (unit.modules.day_of_battle, unit.lost() + more);
    [
        (Factor::Losses, lost.saturating_sub(condition.lost_before)),
        (Factor::Disordered, condition.disordered.into()),
        (Factor::Broken, condition.broken.into()),
        (Factor::HalfLost, (2 * lost > unit.spec.figures).into()),
    ]
}

/// Whether the second of the pair is the weapon of choice against the first.
pub fn is_outmatched(view: &View, pair: [(&Unit, &Fighter); 2]) -> bool {
    let choice = |(unit, fighter): (&Unit, &Fighter)| {
        Choice::of(fighter, unit.modules.day_of_battle.disordered, unit.modules.day_of_battle.has_charged)
    };
    super::is_advanced(view) && choice(pair[1]) > choice(pair[0])
}
