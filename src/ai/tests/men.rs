//! The captain's single figures at doors and walls, and his shooters when their friends fight.

use super::*;
use PlayerKind::{Captain, Recruit};

/// An objective that Red holds.
fn post(field: Field, at: (f64, f64)) -> Field {
    let mut field = field.objective(at);
    field.0.objectives[0].held = Some("red".to_owned());
    field
}

/// A wall across the table, with a shut door in the middle.
fn door() -> Field {
    let field = Field::new().strip("high-wall", &[(0.0, 50.0), (48.5, 50.0)], 0.9);
    let field = field.strip("door", &[(48.5, 50.0), (51.5, 50.0)], 0.5);
    field.strip("high-wall", &[(51.5, 50.0), (100.0, 50.0)], 0.9)
}

#[test]
fn a_swordsman_goes_straight_to_a_guarded_door_and_opens_it_while_an_archer_keeps_back() {
    let field =
        door().red_man("sword/chain", (50.0, 54.0), NORTH).red_man("longbow/leather", (51.0, 53.8), NORTH);
    let mut play = field.blue_man("two-handed-sword/plate", (50.0, 43.0), SOUTH).start();
    let reasons = play.moved_by(Captain);
    let opens = |man| reasons.iter().any(|it| it.unit == Some(UnitId(man)) && it.why == Why::Door);
    assert_eq!([0, 1].map(opens), [true, false], "{reasons:?}");
}

#[test]
fn men_hold_a_door_from_beyond_the_reach_of_an_enemy_on_the_other_side() {
    let field = post(door(), (50.0, 58.0));
    let field = field.red_man("sword/chain", (49.0, 60.0), NORTH).red_man("sword/chain", (51.0, 60.0), NORTH);
    let field = field.blue_man("sword/chain", (49.4, 44.0), SOUTH);
    let mut play = field.blue_man("sword/chain", (50.6, 44.0), SOUTH).start();
    assert_eq!(why(&play.moved_by(Captain), 0), Why::Wall);
    // A man who touches the far side of the door has the edge of his base at 49.75, and can fight at 3″.
    for man in [0, 1] {
        assert!((53.25..55.5).contains(&play.center(man).y), "{}", play.center(man));
    }
}

#[test]
fn an_archer_at_a_wall_stays_there_when_his_post_is_beyond_its_end() {
    let field = post(Field::new().strip("low-wall", &[(40.0, 56.0), (48.0, 56.0)], 0.5), (51.0, 61.0));
    let field = field.red_man("longbow/leather", (46.0, 58.5), NORTH);
    let mut play = field.blue_man("sword/chain", (46.0, 10.0), SOUTH).start();
    play.moved_by(Captain);
    let at_the_wall = play.center(0);
    assert!(at_the_wall.y < 57.4, "{at_the_wall}");
    play.next_turn().moved_by(Captain);
    assert_eq!(play.center(0), at_the_wall);
}

/// Red's archer, in the turn after a friend has begun to fight the nearer of two enemies.
fn archers_reason(player: PlayerKind, other_enemy: (f64, f64)) -> Why {
    let field = Field::new().red_man("dagger/plate-shield", (50.0, 56.0), NORTH);
    let mut field = field.red_man("longbow/leather", (53.0, 68.0), NORTH);
    field.0.red.figures[1].weapon = Some("sword".to_owned());
    let field = field.blue_man("dagger/leather", (50.0, 50.0), SOUTH);
    let mut play = field.blue_man("sword/none", other_enemy, SOUTH).start();
    play.advance(0, 4.0).dice(&[1; 4]).next_turn();
    assert!(play.unit(0).in_melee());
    why(&play.moved_by(player), 1)
}

#[test]
fn an_archer_goes_to_help_a_friend_only_if_he_has_nobody_to_shoot_at() {
    let (far, near) = ((5.0, 5.0), (66.0, 58.0));
    assert_eq!(archers_reason(Captain, far), Why::NoShot(UnitId(2)));
    assert!(matches!(archers_reason(Captain, near), Why::Shoot { enemy: UnitId(3), .. }));
    assert_ne!(archers_reason(Recruit, far), Why::NoShot(UnitId(2)));
}
