//! Restoring a snapshot into a world that is already in use.

use super::*;

#[test]
fn a_world_that_is_reused_keeps_no_growing_record_of_removed_figures() {
    let field = Field::new().red("heavy-foot", (12, 6), (50.0, 75.0), NORTH);
    let mut battle = field.blue("heavy-foot", (8, 4), (50.0, 25.0), SOUTH).start().battle;
    let snapshot = battle.snapshot();
    (0..10).for_each(|_| battle.restore(&snapshot));
    assert_eq!(battle.world.removed::<Figure>().count(), 12 + 8);
}
