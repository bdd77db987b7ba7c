//! The ruler, the highlight and the ruling agree at the very limit, at any angle.

use proptest::prelude::*;

use super::*;
use crate::geometry::tests::seeded;
use crate::scene::reach::{self, Band};

/// The least that a player could see or aim by.
const HAIR: f64 = 0.02;
const FROM: Vector = Vector::splat(50.0);

/// One figure, straight out from `from` on `bearing` and facing back, so that its front center is nearest.
fn with_target(field: Field, from: Vector, bearing: f64, inches: f64) -> Play {
    let front = from + Angle::new(bearing).forward() * inches;
    field.blue("light-foot", (1, 1), front.into(), Angle::new(bearing + 180.0).degrees()).start()
}

fn distance_to_edge(band: &Band, point: Vector) -> f64 {
    let outline = band.outline();
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.map(|(&a, &b)| crate::geometry::Rect::along(a, b, 0.0).distance_to(point)).fold(f64::MAX, f64::min)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn at_exactly_maximum_range(facing in 0.0..360.0, off in -44.0..44.0) {
        let bows = Field::new().red("archers", (6, 6), FROM.into(), facing);
        let play = with_target(bows.clone(), FROM, facing + off, 15.0);
        let aim = missile::aim(play.view(), play.unit(0), play.unit(1)).unwrap();
        prop_assert_eq!(Inches::new(aim.from.distance(aim.to)).to_string(), "15″");
        prop_assert!(distance_to_edge(&reach::of_fire(play.unit(0))[0], aim.to) < HAIR / 2.0);

        let play = with_target(bows, FROM, facing + off, 15.0 + HAIR);
        let refusal = missile::aim(play.view(), play.unit(0), play.unit(1)).unwrap_err();
        prop_assert_eq!(refusal.to_string(), "Out of range: 15.02″ away, and the range is 15″");
    }

    #[test]
    fn at_exactly_the_edge_of_an_arc(facing in 0.0..360.0, inches in 8.0..14.0, way in prop_oneof![Just(1.0), Just(-1.0)]) {
        let bows = Field::new().red("archers", (2, 2), FROM.into(), facing);
        let play = with_target(bows.clone(), FROM, facing + way * 45.0, inches);
        let aim = missile::aim(play.view(), play.unit(0), play.unit(1)).unwrap();
        prop_assert!(distance_to_edge(&reach::of_fire(play.unit(0))[0], aim.to) < HAIR / 2.0);

        let play = with_target(bows, FROM, facing + way * (45.0 + (HAIR / inches).to_degrees()), inches);
        prop_assert_eq!(missile::aim(play.view(), play.unit(0), play.unit(1)), Err(Refusal::OutOfArc));
    }

    #[test]
    fn at_exactly_charge_reach(facing in 0.0..360.0, off in prop_oneof![Just(0.0), 0.0..45.0, Just(45.0)], files in 1..8_u32) {
        let horse = Field::new().red("heavy-horse", (files, files), FROM.into(), facing);
        // The reach curves round the front corner.
        let corner = FROM + Angle::new(facing + 90.0).forward() * f64::from(files) / 2.0;
        let play = with_target(horse.clone(), corner, facing + off, 18.0);
        prop_assert_eq!(play.plan(charge(0, 1)).spent.to_string(), "18″");
        prop_assert!(distance_to_edge(&reach::of_charge(play.unit(0)), play.front(1)) < HAIR / 2.0);

        let refusal = with_target(horse, corner, facing + off, 18.0 + HAIR).refusal(charge(0, 1)).unwrap();
        prop_assert_eq!(refusal.to_string(), "Out of reach: 18.02″ away, and they charge 18″");
    }

    #[test]
    fn every_point_on_the_edge_of_a_throwers_highlight_can_be_called(facing in 0.0..360.0, troops in prop_oneof!["light-catapult", "wizard-fire"]) {
        let play = Field::new().red(&troops, (1, 1), FROM.into(), facing).start();
        let (band, from) = (&reach::of_fire(play.unit(0))[0], crate::battle::core::fire::blast::origin(play.unit(0)));
        let allowed = |at: Vector| crate::battle::core::fire::check_aim(play.view(), play.unit(0), at.into()).is_ok();
        prop_assert!(band.outline().into_iter().all(allowed));
        prop_assert!(!band.far.iter().any(|&at| allowed(at + (at - from).normalize() * HAIR)));
    }
}
