//! The index of units by place.

use super::*;

use crate::geometry::Pose;

#[test]
fn it_finds_what_a_search_of_every_unit_finds() {
    let mut view = Battle::new(stock("horde"), Dice::seeded(1)).table().clone();
    assert!(view.units.len() > 128, "the index has several blocks");
    view.units.change(UnitId(70), |unit| unit.place(Pose::new(Vector::splat(3.0), Angle::new(45.0))));
    view.units.change(UnitId(5), |unit| unit.state.figures.clear());
    let all = || view.units.iter().filter(|unit| unit.is_on_table());
    for (unit, reach) in all().zip([0.0, 2.0, 9.0, 30.0].into_iter().cycle()) {
        let is_near = |other: &&Unit| other.body.is_within(&unit.body, reach);
        let found = view.units.near(None, &unit.body, reach).filter(is_near);
        assert!(found.map(|it| it.id).eq(all().filter(is_near).map(|it| it.id)));

        let (side, at) = (unit.side().other(), unit.body.center);
        let gap = |other: &Unit| Inches::new(other.body.distance_to(at));
        let nearest = all().filter(|other| other.side() == side).map(gap).min();
        assert_eq!(view.units.nearest(side, at, 1, |_| true).map(gap).min(), nearest);
    }
}
