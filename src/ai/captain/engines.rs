//! Estimates what an engine's next shot would cost a body of troops.

use super::prelude::*;
use crate::battle::BlastKind;
use crate::battle::core::fire::blast::{self, WIDEST_MISS};
use crate::battle::core::fire::catapult;

/// Of the figures that a stone could touch, the share that it touches on average when it hits.
const COVERED: f64 = 0.7;
/// The chance that a cannon's ball hits, and the figures that it then kills in each rank.
const BALL_HITS: f64 = 0.5;
const BALL_KILLS: f64 = 1.5;

/// The greatest distance at which an engine's shot can land.
pub fn reach(view: &View, engine: &Unit) -> f64 {
    blast::ranges(engine).1 + if blast::scatters(view, blast::kind(engine)) { WIDEST_MISS } else { 0.0 }
}

/// The chance that `engine` hits `body` with its best aim, and the figures of `target` that a hit kills.
fn hit(view: &View, engine: &Unit, target: &Unit, body: &Rect) -> (f64, f64) {
    let (from, (nearest, furthest)) = (blast::origin(engine), blast::ranges(engine));
    let (way, distance) = (body.center - from).normalize_and_length();
    let (burst, depth) = (engine.troop().engine().map_or(0.0, |it| it.burst.get()), body.extent(way));
    let (near, far) = (distance - depth - burst / 2.0, distance + depth + burst / 2.0);
    let (files, ranks) = (f64::from(target.layout.files), f64::from(target.layout.ranks));
    if near > reach(view, engine) {
        return (0.0, 0.0);
    } else if blast::kind(engine) == Some(BlastKind::Ball) {
        return (BALL_HITS, BALL_KILLS * ranks);
    }
    let chance = |aim: f64| {
        let aim = aim.clamp(nearest, furthest);
        let lands = |miss: &&(i32, f64)| (near..far).contains(&(aim + f64::from(miss.0)));
        blast::misses(view, engine, from + way * aim).iter().filter(lands).map(|miss| miss.1).sum::<f64>()
    };
    // The longest misses are the likeliest, so the best aim is usually well short or well over.
    let aims = [far - WIDEST_MISS - 0.5, distance, near + WIDEST_MISS + 0.5];
    let kills = files.min(burst + 1.0) * (COVERED * ranks.min(burst + 1.0)).max(1.0);
    (aims.map(chance).into_iter().fold(0.0, f64::max), kills)
}

/// The value that `target` would expect to lose to one shot, if it stood on `body` and the engine did not turn.
pub fn harm(view: &View, engine: &Unit, target: &Unit, body: &Rect) -> f64 {
    let arc = catapult::ARC + 5.0;
    if !target.troop().has_ranks() || !engine.pose.has_in_arc(body.center, arc, arc) {
        return 0.0;
    }
    let (chance, kills) = hit(view, engine, target, body);
    chance * UnitValue::of(target).cost(kills.min(f64::from(target.strength())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::tests::{Field, NORTH, SOUTH};

    #[test]
    fn a_stone_that_scatters_long_hits_beyond_the_catapults_range() {
        let field = Field::new().red("heavy-foot", (12, 4), (50.0, 60.0), NORTH);
        let play = field.blue("light-catapult", (1, 1), (50.0, 10.0), SOUTH).start();
        let (foot, catapult) = (play.unit(0), play.unit(1));
        let in_36 = |inches: f64| {
            let body = Rect { center: blast::origin(catapult) + Vector::Y * inches, ..foot.body };
            (36.0 * hit(play.view(), catapult, foot, &body).0).round()
        };
        // The range is 30", and a stone touches three ranks from 2½" short of their middle to 2½" over.
        // Of 36 throws, 1 is 2" long, 2 are 3" long, and so on to 5 that are 6" long.
        assert_eq!([25.0, 33.0, 37.0, 38.0, 39.0].map(in_36), [15.0, 15.0, 9.0, 5.0, 0.0]);
    }
}
