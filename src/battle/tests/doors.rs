//! A barred door: who may open it, and breaking it down.

use super::*;
use crate::analysis::Match;
use crate::battle::scale::man_to_man::doors;

const BATTER: Order = Order::Act { unit: UnitId(0), action: Action::BatterDoor };
const OPEN: Order = Order::Act { unit: UnitId(0), action: Action::OpenDoor };

/// A wall runs down the table at x = 11, with a door in it that is the first piece of terrain. Blue is east of it.
fn walled(field: Field, barred: &str) -> Field {
    let mut field = field
        .strip("door", &[(11.0, 48.5), (11.0, 51.5)], 0.6)
        .strip("high-wall", &[(11.0, -1.0), (11.0, 48.5)], 0.6)
        .strip("high-wall", &[(11.0, 51.5), (11.0, 101.0)], 0.6)
        .blue_man("dagger/none", (24.0, 50.0), WEST);
    field.0.terrain[0].barred = Some(barred.to_owned());
    field
}

/// Red's man touches the door's west face.
fn at_the_door(arms: &str, barred: &str) -> Field {
    walled(Field::new().red_man(arms, (10.0, 50.0), EAST), barred)
}

fn left(play: &Play) -> Option<u32> {
    doors::defense_left(play.view(), 0)
}

fn stop(play: &Play) -> Option<Stop> {
    play.plan(play.ahead(0, 3.0)).stop
}

#[test]
fn a_barred_door_opens_only_from_the_side_of_its_bar() {
    let outside = at_the_door("sword/chain", "east").start();
    assert_eq!([OPEN, BATTER].map(|order| outside.refusal(order)), [Some(Refusal::DoorBarred), None]);
    let mut inside = at_the_door("sword/chain", "west").start();
    assert_eq!(inside.refusal(BATTER), Some(Refusal::DoorNotBarred));
    assert_eq!(stop(inside.order(OPEN)), None);
}

#[test]
fn three_hits_break_it_at_half_a_move_a_try_and_the_man_goes_on() {
    let mut play = at_the_door("battle-axe/chain", "east").start();
    assert_eq!(left(play.dice(&[4]).order(BATTER)), Some(3));
    assert_eq!(left(play.dice(&[5]).order(BATTER)), Some(2));
    assert_eq!(play.refusal(BATTER), Some(Refusal::Stopped(Stop::Spent)));
    assert_eq!(left(play.next_turn().dice(&[6]).order(BATTER)), Some(1));
    assert_eq!(stop(play.next_turn()), Some(Stop::Closed(TerrainKind::Door)));
    assert_eq!(left(play.dice(&[5]).order(BATTER)), Some(0));
    assert_eq!((stop(&play), play.refusal(BATTER), play.times(Rule::Door)), (None, Some(Refusal::NoDoor), 4));
    let entry = narrate(&play.view().scenario, play.events.last().unwrap()).unwrap().to_string();
    assert!(entry.contains("The door is broken down.\n    [5] needs 5+ on one die, with an axe"), "{entry}");
}

#[test]
fn a_sword_hits_on_6_an_axe_on_5_and_an_ogre_on_3() {
    let ogre = walled(Field::new().single(Side::Red, "ogres", (9.9, 50.0), EAST), "east");
    for (field, needs) in
        [(at_the_door("sword/chain", "east"), 6), (at_the_door("halberd/chain", "east"), 5), (ogre, 3)]
    {
        let mut play = field.start();
        assert_eq!([needs - 1, needs].map(|die| left(play.dice(&[die]).order(BATTER))), [Some(3), Some(2)]);
    }
}

#[test]
fn a_written_try_is_rolled_only_when_the_orders_are_read() {
    let mut field = at_the_door("battle-axe/chain", "east").rule("sequence", "simultaneous");
    field.0.terrain[0].defense = Some(1);
    let mut play = field.start();
    assert_eq!(left(play.dice(&[6]).order(BATTER).order(BATTER)), Some(1));
    play.order(Order::EndMove).order(Order::EndMove);
    assert_eq!((left(&play), play.times(Rule::Door)), (Some(0), 1));
}

#[test]
fn the_computer_breaks_in_when_there_is_no_other_way() {
    for attacker in [PlayerKind::Captain, PlayerKind::Rush] {
        let field = Field::new().red_man("battle-axe/plate", (5.0, 47.0), EAST);
        let field = field.red_man("halberd/plate", (5.0, 53.0), EAST);
        let scenario = walled(field, "east").scenario();
        let game = Match { scenario, players: [attacker, PlayerKind::Hold] }.play(1).unwrap();
        let broken =
            |event: &BattleEvent| matches!(event, BattleEvent::Battered(battering) if battering.left == 0);
        let after = game.events().iter().skip_while(|event| !broken(event));
        assert!(after.into_iter().any(|event| matches!(event, BattleEvent::Locked { .. })), "{attacker:?}");
    }
}

#[test]
fn a_position_keeps_the_damage_to_a_door() {
    let mut play = at_the_door("battle-axe/chain", "east").start();
    let file = crate::setup::scenario_of(play.dice(&[6]).order(BATTER).view());
    assert_eq!((file.terrain[0].barred.as_deref(), file.terrain[0].defense), (Some("east"), Some(2)));
}

#[test]
fn a_bar_that_makes_no_sense_is_a_fault() {
    let fault = |change: fn(&mut [FeatureFile])| {
        let mut file = at_the_door("sword/chain", "east").0;
        change(&mut file.terrain);
        Scenario::new(file, Rulebook::stock()).unwrap_err().cause
    };
    assert!(fault(|all| all[0].barred = Some("north".to_owned())).contains("are east and west"));
    assert!(fault(|all| all[0].barred = Some("inside".to_owned())).contains("north, east, south, west"));
    assert!(fault(|all| all[0].defense = Some(0)).contains("from 1 to 60"));
    assert!(fault(|all| all[1].barred = Some("east".to_owned())).contains("only a door"));
    assert!(fault(|all| all[1].defense = Some(3)).contains("only a `barred` door"));
}
