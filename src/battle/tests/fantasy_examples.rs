//! The worked examples of the Fantasy Supplement, by their numbers.

use super::*;

/// Red's first unit walks into Blue's, and these dice fall.
pub fn fight(field: Field, dice: &[u8]) -> Play {
    let mut play = field.start();
    play.advance(0, 1.5).dice(dice).end_turn();
    play
}

#[test]
fn example_1_three_hits_do_nothing_to_a_hero_and_are_forgotten() {
    let field = Field::facing(("hero", 1, 1), ("light-foot", 12, 6), 2.0);
    let play = fight(field.clone(), &[2, 4, 5, 6, 6, 6, 6, 5]);
    assert_eq!(play.rounds(), [[(0, 4, 4), (2, 4, 6)]]);
    assert_eq!((play.dead(2), play.dead(0), play.unit(0).injuries.wounds), (3, 0, 0));
    assert_eq!(fight(field, &[1, 1, 1, 1, 6, 6, 6, 6]).dead(0), 1);
}

#[test]
fn example_2_the_ogre_dies_and_the_hero_falls_back() {
    let play = fight(Field::facing(("hero", 1, 1), ("ogres", 1, 1), 2.0), &[5, 5, 4, 4]);
    assert_eq!((play.dead(2), play.dead(0)), (1, 0));
    assert_near(play.front(0), (50.0, 60.0));
}

#[test]
fn example_3_a_hero_needs_a_magic_sword_to_kill_a_dragon() {
    let outcome = |gear: &[&str], roll: [u8; 2]| {
        let field = Field::facing(("hero", 1, 1), ("dragon", 1, 1), 2.0).first_with(gear, &[]);
        let play = fight(field, &[roll[0], roll[1], 1, 1]);
        if play.dead(2) == 1 {
            "killed"
        } else if play.front(2).y < 47.0 {
            "back"
        } else {
            "nothing"
        }
    };
    assert_eq!([outcome(&[], [5, 6]), outcome(&[], [6, 6])], ["nothing", "back"]);
    assert_eq!([outcome(&["magic-sword"], [5, 6]), outcome(&["magic-sword"], [6, 6])], ["back", "killed"]);
}

#[test]
fn example_3_a_hero_shoots_a_flying_dragon_on_ten_or_with_an_enchanted_arrow_on_nine() {
    let kills = |enchanted: bool, roll: [u8; 2]| {
        let mut play = Field::facing(("hero", 1, 1), ("dragon", 1, 1), 17.0)
            .first_with(&["bow", "enchanted-arrow"], &[])
            .start();
        let (unit, target) = (UnitId(0), UnitId(2));
        let shot = if enchanted { Shot::Enchanted { unit, target } } else { Shot::Volley { unit, target } };
        play.blue_to_move().order(special_move(2, SpecialMove::TakeOff));
        play.await_fire().dice(&roll).order(Order::Fire(vec![shot])).end_turn();
        assert_eq!(play.times(Rule::DragonShot), 1);
        play.dead(2) == 1
    };
    assert_eq!(
        [kills(false, [4, 5]), kills(false, [5, 5]), kills(true, [4, 5]), kills(true, [4, 4])],
        [false, true, true, false]
    );
}

/// Whether a figure with its center here dies of a shot called at `inches` along +x, from a caster at (20, 50).
fn dies(caster: (&str, &[&str]), inches: f64, victim: (&str, f64, f64), dice: &[u8]) -> bool {
    let field = Field::new().red(caster.0, (1, 1), (20.5, 50.0), EAST).with(caster.1, &[]).red_reserve();
    let mut play =
        field.blue(victim.0, (1, 1), (19.5 + victim.1, 50.0 + victim.2), WEST).blue_reserve().start();
    play.await_fire().dice(dice).order(aimed(0, (20.0 + inches, 50.0))).end_turn();
    play.dead(2) == 1
}

#[test]
fn example_4_a_fireball_goes_long_or_short_by_the_higher_die() {
    for (dice, center) in [([3, 3], 20.0), ([5, 2], 25.0), ([1, 4], 16.0)] {
        let struck =
            [2.2, 2.3].map(|beyond| dies(("wizard", &[]), 20.0, ("light-foot", center + beyond, 0.0), &dice));
        assert_eq!(struck, [true, false], "{dice:?}");
    }
}

#[test]
fn example_5_a_bolt_runs_six_inches_back_and_a_lesser_caster_is_easier_to_save_against() {
    let struck = [(15.0, 0.8), (18.4, 0.0), (15.0, 0.9), (11.4, 0.0)]
        .map(|(x, y)| dies(("wizard", &["lightning"]), 18.0, ("light-foot", x, y), &[]));
    assert_eq!(struck, [true, true, false, false]);
    let hero_dies = |caster| dies((caster, &["lightning"]), 18.0, ("hero", 15.0, 0.0), &[4, 4]);
    assert_eq!(["wizard", "sorcerer"].map(hero_dies), [true, false]);
}

#[test]
fn example_6_a_warlocks_haste_works_on_eight_waits_on_six_and_fails_on_five() {
    let hasted = |roll: [u8; 2]| {
        let mut play = Field::facing(("warlock", 1, 1), ("light-foot", 6, 6), 40.0)
            .first_with(&[], &["haste"])
            .rule("spell-complexity", "on")
            .start();
        play.await_magic().dice(&roll).order(cast(Spell::Haste, SpellAim::Unit(UnitId(0))));
        [(); 2].map(|()| play.next_turn().unit(0).march().get())
    };
    assert_eq!(
        [[4, 4], [3, 4], [3, 3], [2, 3]].map(hasted),
        [[18.0, 18.0], [12.0, 18.0], [12.0, 18.0], [12.0, 12.0]]
    );
}

#[test]
fn example_6_a_wizard_counters_a_warlock_on_seven_and_a_seer_on_nine() {
    let countered = |rival: &str, roll: [u8; 2]| {
        let mut play =
            Field::facing(("warlock", 1, 1), (rival, 1, 1), 20.0).first_with(&[], &["haste"]).start();
        play.await_magic()
            .order(cast(Spell::Haste, SpellAim::Unit(UnitId(0))))
            .dice(&[roll[0], roll[1], 6, 6]);
        !play.order(Order::Answer(true)).truth(0).pace_effects.hasted
    };
    assert_eq!([countered("wizard", [3, 3]), countered("wizard", [3, 4])], [false, true]);
    assert_eq!([countered("seer", [4, 4]), countered("seer", [4, 5])], [false, true]);
}

#[test]
fn example_7_kills_are_halved_between_a_giant_and_dwarves() {
    for (halved, wounds) in [("both", 1), ("taken", 3)] {
        let field = Field::facing(("giant", 1, 1), ("dwarves", 18, 6), 2.0).rule("dwarf-half-kills", halved);
        let play = fight(field, &[throw(13, 5), throw(9, 3)].concat());
        assert_eq!(
            (play.rounds()[0][0].1, play.dead(2), play.unit(0).injuries.wounds),
            (13, 2, wounds),
            "{halved}"
        );
    }
}

#[test]
fn example_8_no_sprite_dies_in_the_first_round() {
    let mut play = fight(Field::facing(("sprites", 16, 8), ("heavy-foot", 10, 5), 2.0), &[1; 8]);
    assert_eq!(play.dead(0), 0);
    assert!(play.rounds()[0].iter().any(|&(unit, dice, _)| unit == 2 && dice == 0));
    let ours = play.rounds()[0][0].1 as usize;
    play.order(Order::MoveFirst(play.view().decision.as_ref().unwrap().side == Side::Red));
    assert!(play.unit(0).in_melee(), "the example needs a second round");
    play.dice(&[throw(ours, 0), throw(5, 2)].concat()).end_turn();
    assert_eq!(play.dead(0), 2);
}
