use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::Segment;
use proptest::prelude::*;

use super::*;
use crate::rules::melee::Aspect;

/// A proptest configuration that generates the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1971);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_rect() -> impl Strategy<Value = Rect> {
    (0.0..20.0, 0.0..20.0, 0.0..360.0, 1..10, 1..5).prop_map(|(x, y, degrees, files, ranks)| {
        Rect::new(Pose::new(Vector::new(x, y), Angle::new(degrees)), f64::from(files), f64::from(ranks))
    })
}

/// The least distance from a corner of either rectangle to an edge of the other, computed by parry.
fn distance_by_edges(a: &Rect, b: &Rect) -> f64 {
    let one_way = |from: &Rect, to: &Rect| {
        let (points, corners) = (from.corners(), to.corners());
        let edges = (0..4).map(|at| Segment::new(corners[at], corners[(at + 1) % 4]));
        edges
            .flat_map(|edge| points.map(|point| edge.distance_to_local_point(point, true)))
            .fold(f64::MAX, f64::min)
    };
    one_way(a, b).min(one_way(b, a))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn distance_agrees_with_parry(a in any_rect(), b in any_rect()) {
        prop_assume!(!a.overlaps(&b));
        prop_assert!((a.distance(&b) - distance_by_edges(&a, &b)).abs() <= TOLERANCE);
    }

    #[test]
    fn a_sweep_stops_at_the_first_touch(a in any_rect(), b in any_rect(), degrees in 0.0..360.0) {
        prop_assume!(!a.is_within(&b, 1.0));
        let direction = Angle::new(degrees).forward();
        for margin in [0.0, 1.0] {
            let hit = if margin == 0.0 {
                a.sweep(direction, 20.0, &b)
            } else {
                a.sweep_to_within(direction, 20.0, &b, margin)
            };
            prop_assert!(hit.is_none_or(|hit| (a.shifted(direction * hit).distance(&b) - margin).abs() <= TOLERANCE));
            for step in 0..=100 {
                let on_the_way = a.shifted(direction * hit.unwrap_or(20.0) * f64::from(step) / 100.0);
                prop_assert!(!on_the_way.overlaps(&b) && on_the_way.distance(&b) >= margin - TOLERANCE);
            }
        }
    }

    #[test]
    fn bases_slide_past_each_other_flush(a in any_rect()) {
        let beside = a.shifted(a.right() * a.width() + a.forward * 3.0);
        prop_assert_eq!(a.sweep(a.forward, 12.0, &beside), None);
    }
}

#[test]
fn sectors_are_cut_at_45_degrees_and_ties_go_to_the_defender() {
    let body = Rect::new(Pose::new(Vector::ZERO, Angle::new(0.0)), 8.0, 2.0);
    let sector = |x, y| body.sector(Vector::new(x, y));
    assert_eq!(
        [sector(5.0, -1.0), sector(5.1, -1.0), sector(-5.1, -1.0)],
        [Aspect::Front, Aspect::Right, Aspect::Left]
    );
    assert_eq!([sector(5.0, 3.0), sector(4.9, 3.0)], [Aspect::Right, Aspect::Rear]);
}

#[test]
fn a_line_through_a_horseshoe_is_inside_it_twice() {
    let corners = [(0, 0), (2, 0), (2, 4), (4, 4), (4, 0), (6, 0), (6, 6), (0, 6)];
    let horseshoe = Region::polygon(corners.map(|(x, y)| Vector::new(x.into(), y.into())).to_vec());
    assert_eq!(horseshoe.spans(Vector::new(-1.0, 2.0), Vector::new(5.0, 2.0)), [(1.0, 3.0), (5.0, 6.0)]);
}

#[test]
fn a_sweep_leaves_room_for_rounding_when_it_clips_a_corner() {
    let body = Rect::new(Pose::new(Vector::ZERO, Angle::new(0.0)), 2.0, 2.0);
    let clipped = body.shifted(Vector::new(2.0 - 0.9 * TOLERANCE, -5.0));
    assert_eq!(body.sweep(body.forward, 9.0, &clipped), Some(3.0));
}
