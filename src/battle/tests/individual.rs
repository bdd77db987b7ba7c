//! Individual initiative, hit points and the Griffon's cleric, in real skirmishes.

use super::*;
use crate::battle::modules::individual_initiative::Event;
use WoundEvent as Wound;

const NO_SURPRISE: [u8; 2] = [6, 6];

/// Two men who begin locked, face to face. Nothing is asked of them, so a test limits the turns that are played.
fn pair(red: &str, blue: &str) -> Field {
    Field::new().red_man(red, (50.0, 50.0), NORTH).blue_man(blue, (50.0, 48.0), SOUTH)
}

fn strikers(play: &Play) -> Vec<u32> {
    play.pick(|event| match event {
        BattleEvent::Blow { unit, .. } | BattleEvent::Wounds(Wound::Attacked { unit, .. }) => Some(unit.0),
        _ => None,
    })
}

fn fight(field: Field, dice: &[u8]) -> Play {
    field.until_first_decision(dice)
}

/// The dice of the roll-off between two who begin locked.
const LOCK: [u8; 2] = [6, 1];

fn fighter_and_goblin(ties: &str) -> Field {
    let mut field =
        pair("sword/chain", "sword/chain").turns(1).rule("sequence", "individual").rule("ties", ties);
    field.0.red.figures[0].dexterity = Some(15);
    field
}

#[test]
fn a_fighter_with_dexterity_15_who_rolls_3_ties_with_a_goblins_4_and_they_roll_again() {
    let play = fight(fighter_and_goblin("reroll"), &[&LOCK[..], &NO_SURPRISE, &[3, 4, 1, 5, 6, 6]].concat());
    let throws = play.events.iter().find_map(|event| match event {
        BattleEvent::Module(ModuleEvent::IndividualInitiative(Event::Rolled { throws, .. })) => Some(throws),
        _ => None,
    });
    let scores: Vec<Vec<_>> =
        throws.unwrap().iter().map(|throw| throw.iter().map(|roll| roll.score()).collect()).collect();
    assert_eq!(scores, [[4, 4], [2, 5]]);
    assert_eq!((strikers(&play), play.dead(0), play.dead(1)), (vec![1], 1, 0));
}

#[test]
fn under_simultaneous_ties_both_strike_and_both_can_die() {
    let play =
        fight(fighter_and_goblin("simultaneous"), &[&LOCK[..], &NO_SURPRISE, &[3, 4, 6, 6, 6, 6]].concat());
    assert_eq!((strikers(&play), play.dead(0), play.dead(1)), (vec![0, 1], 1, 1));
}

fn unicorn() -> Field {
    let field = Field::new().single(Side::Red, "unicorn", (50.0, 50.0), NORTH);
    let field = field.blue_man("sword/plate", (50.0, 48.0), SOUTH);
    field.turns(2).rule("sequence", "individual").rule("armor", "armor-class")
}

#[test]
fn a_unicorn_that_surprises_its_foe_and_wins_the_initiative_strikes_four_times_before_he_acts() {
    let play = fight(unicorn(), &[&LOCK[..], &[3, 2], &[1, 1], &[5, 2], &[1, 1, 1]].concat());
    assert_eq!(strikers(&play), [0, 0, 0, 0, 1]);
    let man = play.unit(0).man().unwrap();
    assert_eq!(
        (man.health.most, man.weapon().name(), man.body_armor.title(), play.unit(0).march().get()),
        (16, "lance", "plate and shield".to_owned(), 24.0)
    );
}

#[test]
fn a_noisy_side_cannot_surprise_and_two_who_are_surprised_have_no_free_round() {
    let free = |noisy, dice: [u8; 2]| {
        let mut field = unicorn();
        field.0.red.noisy = noisy;
        fight(field, &[LOCK, dice].concat()).pick(|event| match event {
            BattleEvent::Module(ModuleEvent::IndividualInitiative(Event::Surprise { free, .. })) => {
                Some(*free)
            }
            _ => None,
        })[0]
    };
    assert_eq!([[3, 2], [3, 3], [1, 2]].map(|dice| free(false, dice)), [Some(Side::Red), None, None]);
    assert_eq!([[3, 2], [1, 2]].map(|dice| free(true, dice)), [None, Some(Side::Blue)]);
}

#[test]
fn all_move_in_order_before_any_shoots_and_one_who_is_shot_first_never_shoots() {
    let field = Field::new().red_man("longbow/none", (50.0, 56.0), NORTH);
    let field = field.blue_man("longbow/none", (50.0, 50.0), SOUTH);
    let mut play = fight(field.rule("sequence", "individual"), &[6, 6, 2, 5, 6, 6]);
    let side = |play: &Play| play.view().decision.as_ref().map(|decision| decision.side);
    assert_eq!((side(&play), play.question()), (Some(Side::Blue), Question::Move));
    assert_eq!((side(play.order(Order::EndMove)), play.question()), (Some(Side::Red), Question::Move));
    assert_eq!(side(play.order(Order::EndMove)), Some(Side::Blue));
    play.order(volleys(&[(1, 0)]));
    assert_eq!((play.dead(0), side(&play)), (1, None));
}

#[test]
fn a_man_waits_for_his_own_place_in_the_order() {
    let field =
        Field::new().red_man("sword/none", (40.0, 80.0), NORTH).red_man("sword/none", (50.0, 80.0), NORTH);
    let mut play = fight(
        field.blue_man("sword/none", (50.0, 20.0), SOUTH).rule("sequence", "individual"),
        &[6, 6, 6, 1, 3],
    );
    assert_eq!([0, 1].map(|id| play.refusal(play.ahead(id, 2.0))), [None, Some(Refusal::Waiting)]);
    play.order(Order::EndMove).order(Order::EndMove);
    assert_eq!([0, 1].map(|id| play.refusal(play.ahead(id, 2.0))), [Some(Refusal::Waiting), None]);
}

#[test]
fn with_hit_points_the_turn_sequence_still_orders_the_blows_and_a_man_falls_at_none() {
    let field = pair("sword/chain", "spear/leather").turns(1).rule("armor", "armor-class");
    // The spear is first, and needs 14; the sword has two blows, and needs 12.
    let mut play = fight(field, &[&LOCK[..], &[6, 1], &[14, 3, 12, 3, 11]].concat());
    play.pass_until(|_| false);
    assert_eq!(
        (strikers(&play), [0, 1].map(|id| play.unit(id).man().unwrap().health.left)),
        (vec![1, 0, 0], [1, 1])
    );
    let mut play = fight(
        pair("sword/chain", "spear/leather").turns(1).rule("armor", "armor-class"),
        &[&LOCK[..], &[6, 1], &[14, 4]].concat(),
    );
    assert_eq!(play.pass_until(|_| false).dead(0), 1);
}

fn cleric(level: u32) -> Field {
    let mut field = Field::new().red_man("mace/chain", (50.0, 50.0), NORTH).single(
        Side::Blue,
        "orcs",
        (50.0, 48.0),
        SOUTH,
    );
    (field.0.red.figures[0].griffon, field.0.red.figures[0].hit_points, field.0.blue.figures[0].hit_points) =
        (Some(level), Some(10), Some(20));
    field.rule("sequence", "individual").rule("armor", "armor-class").rule("light", "dusk")
}

#[test]
fn a_cleric_heals_three_points_in_a_battle_in_place_of_his_attacks() {
    let mut play = fight(cleric(1).turns(3), &[&LOCK[..], &NO_SURPRISE, &[1, 6], &[20, 5]].concat());
    assert_eq!(play.question(), Question::Heal { unit: UnitId(0), patients: vec![(UnitId(0), 3)] });
    assert_eq!(play.refusal(Order::Heal(UnitId(0), 4)), Some(Refusal::NotOffered));
    play.dice(&[1, 6, 1]).order(Order::Heal(UnitId(0), 2));
    assert_eq!(play.question(), Question::Heal { unit: UnitId(0), patients: vec![(UnitId(0), 1)] });
    play.dice(&[1, 6, 1, 1]).order(Order::Heal(UnitId(0), 1));
    assert_eq!((strikers(&play), play.unit(0).man().unwrap().health.left), (vec![1, 1, 1, 0], 8));
}

#[test]
fn at_level_3_he_adds_three_to_one_hit_on_a_chaotic_foe_and_below_level_2_he_has_no_sword() {
    let left = |level| {
        let play = fight(
            cleric(level).turns(2),
            &[&LOCK[..], &NO_SURPRISE, &[6, 1, 20, 2, 1], &[6, 1, 20, 2, 1]].concat(),
        );
        play.unit(1).man().unwrap().health.left
    };
    assert_eq!([2, 3].map(left), [16, 13]);
    let armed = |level| {
        let mut field = cleric(level);
        field.0.red.figures[0].weapon = Some("sword".to_owned());
        Scenario::new(field.0, Rulebook::stock()).err().map(|problem| problem.to_string())
    };
    assert_eq!(
        [1, 2].map(armed),
        [Some("a cleric of the Griffon may carry a sword only from level 2".to_owned()), None]
    );
}

/// A wizard who is locked with an orc, at his first choice of magic if he has one.
fn wizard_and_orc(sequence: &str) -> Play {
    let field =
        Field::new().single(Side::Red, "wizard", (50.0, 50.0), NORTH).with(&[], &["protection-from-evil"]);
    let field = field
        .single(Side::Blue, "orcs", (50.0, 48.0), SOUTH)
        .rule("sequence", sequence)
        .rule("spell-complexity", "off");
    let mut play =
        fight(field.rule("morale", "none").turns(1), &[&LOCK[..], &[6, 5, 6, 1], &[1; 20]].concat());
    play.pass_until(|decision| matches!(decision.question, Question::Magic { .. }));
    play
}

#[test]
fn a_wizard_who_is_engaged_with_an_orc_and_has_not_moved_may_cast() {
    assert_eq!(
        wizard_and_orc("move-countermove").view().decision,
        None,
        "under Chainmail's own sequence he may not"
    );
    let mut play = wizard_and_orc("individual");
    let spell = cast(Spell::ProtectionFromEvil, SpellAim::Nothing);
    assert!(play.truth(0).in_melee());
    assert_eq!(play.ask(&mut PlayerKind::Captain.computer(Side::Red, 1).unwrap()), spell);
    play.order(spell);
    assert!(
        play.events.contains(&BattleEvent::Module(ModuleEvent::IndividualInitiative(Event::CastsInMelee(
            UnitId(0)
        ))))
    );
    assert!(!play.truth(0).in_melee() && play.view().progress.modules.magic.held_by(UnitId(0)).is_some());
}

#[test]
fn a_wizard_who_has_moved_may_not_cast() {
    let field = Field::new().single(Side::Red, "wizard", (50.0, 80.0), NORTH).with(&[], &["darkness"]);
    let field = field.single(Side::Blue, "orcs", (50.0, 20.0), SOUTH).rule("sequence", "individual");
    let mut play = fight(field, &[6, 6, 6, 1]);
    play.advance(0, 1.0).await_magic();
    assert_eq!(play.refusal(cast(Spell::Darkness, SpellAim::Nothing)), Some(Refusal::CasterMoved));
}
