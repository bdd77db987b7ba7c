//! What other games' systems put on the table: hit points, the battle line, support and couriers.

use super::signs::{Ink, Sign};
use crate::battle::modules::day_of_battle::situation;
use crate::battle::modules::war_round::command::Courier;
use crate::battle::{Unit, View};
use crate::geometry::{Rect, Vector};
use crate::rules::options::Sequence;
use crate::scenario::Side;

/// Left and at first, where the battle counts them.
pub fn hit_points(view: &View, unit: &Unit) -> Option<(u32, u32)> {
    match unit.man() {
        Some(man) => view.options().has_hit_points().then_some((man.health.left, man.health.most)),
        None => (view.options().sequence == Sequence::WarRound).then(|| view.hit_points(unit)),
    }
}

/// A gold cord through the units of each battle line, with a pennant at the banner unit.
pub fn battle_lines(view: &View) -> Vec<Sign> {
    let sides = Side::BOTH.into_iter().filter(|_| view.options().is_day_of_battle());
    let links = sides.flat_map(|side| situation::battle_line(view, side));
    let behind = |unit: &Unit| unit.body.center - unit.body.forward * (unit.body.half.y + 0.35);
    let signs = links.flat_map(|(unit, link)| {
        let across = unit.body.right() * unit.body.half.x;
        let ends =
            |unit: &Unit| [1.0, -1.0].map(|way| behind(unit) + unit.body.right() * unit.body.half.x * way);
        let pairs = ends(unit).into_iter().flat_map(|own| ends(link).map(|other| (own, other)));
        let (from, to) =
            pairs.min_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1))).unwrap_or_default();
        let cord = |from, to| Sign::Line { through: vec![from, to], ink: Ink::Gold, width: 3.0 };
        let flag = || match view.progress.modules.day_of_battle.banners_taken[unit.side()] {
            true => Vec::new(),
            false => pennant(behind(unit) - unit.body.forward * 0.3, 1.6, unit),
        };
        [
            vec![cord(behind(unit) - across, behind(unit) + across)],
            if unit.id == link.id { flag() } else { vec![cord(from, to)] },
        ]
        .concat()
    });
    signs.collect()
}

/// A tie to each thing that supports a unit, gold if there are enough.
pub fn support(view: &View, unit: &Unit) -> Vec<Sign> {
    let shown = view.options().is_day_of_battle() && unit.is_on_table() && unit.troop().has_ranks();
    let supports = if shown { situation::supports(view, unit) } else { Vec::new() };
    let ink = if situation::is_supported(&supports) { Ink::Gold } else { Ink::White };
    let ties = supports
        .into_iter()
        .map(|at| [Sign::Dashes { through: vec![unit.body.center, at], ink }, Sign::Spot { at, ink }]);
    ties.flatten().collect()
}

/// It flies away from the unit, so that the figures do not hide it.
fn pennant(foot: Vector, height: f64, unit: &Unit) -> Vec<Sign> {
    let (side, fly) = (unit.side(), if unit.body.forward.x > 0.0 { -0.75 } else { 0.75 });
    let foot = if unit.body.forward.y < -0.7 { foot + Vector::Y * height * 0.8 } else { foot };
    let top = foot - Vector::Y * height;
    let flag = vec![top, top + Vector::new(fly, 0.25) * height, top + Vector::Y * height / 2.0];
    let pole = Rect::along(foot, top, height / 10.0).corners().to_vec();
    vec![Sign::Solid { outline: pole, ink: Ink::White }, Sign::Solid { outline: flag, ink: Ink::Of(side) }]
}

/// Where he is, and the way that he is riding. He is shown at the middle of each round's ride.
pub fn courier_at(view: &View, courier: &Courier) -> (Vector, Vector) {
    let (from, to) = (courier.from.vector(), view[courier.unit].body.center);
    let gone = (f64::from(view.turn() - courier.sent) + 0.5) / f64::from(courier.due - courier.sent);
    (from.lerp(to, gone.min(1.0)), (to - from).normalize_or(Vector::NEG_Y))
}
