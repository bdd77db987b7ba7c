//! Units of more than one troop type.

use super::*;
use crate::scenario::PartFile;

fn including(mut field: Field, troops: &str, figures: u32) -> Field {
    field.0.red.units[0].including = vec![PartFile { troops: troops.to_owned(), figures }];
    field
}

#[test]
fn four_heavy_and_six_medium_horse_roll_12_and_12_dice_move_12_and_add_84_to_morale() {
    let horse = |gap| {
        including(Field::facing(("medium-horse", 10, 10), ("heavy-foot", 60, 20), gap), "heavy-horse", 4)
    };
    assert_eq!(horse(30.0).start().move_left(0), Inches::new(12.0));
    let mut play = horse(0.0).rule("standing-cavalry", "off").start();
    play.dice(&[throw(12, 1), vec![1; 60]].concat()).end_turn();
    let pools: Vec<_> = play.rounds()[0].iter().copied().filter(|pool| pool.0 == 0).collect();
    assert_eq!(pools, [(0, 12, 5), (0, 12, 5)]);
    // The side that lost fewer also adds the difference in losses times a die, which is 1 x 1.
    assert_eq!(play.morale_totals()[0][0], 84 + 1);
}

#[test]
fn archers_in_a_line_of_foot_shoot_and_step_back_from_a_melee() {
    let line =
        |gap| including(Field::facing(("heavy-foot", 20, 10), ("light-foot", 40, 10), gap), "archers", 10);
    assert_eq!(line(10.0).start().await_fire().dice(&[4]).order(volleys(&[(0, 2)])).end_turn().dead(2), 5);
    let mut play = line(0.0).start();
    play.dice(&[1; 40]).end_turn();
    assert!(play.times(Rule::MixedUnits) > 0);
    // Heavy foot kill light foot on 5 or 6, and archers only on 6.
    assert_eq!(play.rounds()[0][0], (0, 10, 5));
}
