//! D&D characters by class and level.

use super::*;
use crate::rules::Troop;

fn troop(name: &str) -> Arc<Troop> {
    Rulebook::stock().troop_or_character(name).unwrap()
}

#[track_caller]
fn assert_same_abilities(character: &str, stock: &str) {
    let (ours, theirs) = (&troop(character).abilities, &troop(stock).abilities);
    assert!(ours.len() == theirs.len() && ours.iter().all(|it| theirs.contains(it)), "{character}: {ours:?}");
}

#[test]
fn a_fighter_is_a_hero_at_level_4_and_a_super_hero_at_8_and_between_fights_as_so_many_men() {
    assert_same_abilities("fighter-4", "hero");
    assert_same_abilities("fighter-8", "super-hero");
    for level in 1..=7 {
        let mut field = Field::facing((&format!("fighter-{level}"), 1, 1), ("heavy-foot", 30, 10), 0.0);

        field.0.red.units[0].class = Some("heavy-foot".to_owned());
        assert_eq!(field.start().dice(&[1; 60]).end_turn().rounds()[0][0], (0, level, 6));
    }
}

#[test]
fn a_magic_user_is_one_of_the_casters() {
    for (level, caster) in
        [(1, "seer"), (6, "magician"), (8, "warlock"), (9, "sorcerer"), (11, "wizard"), (36, "wizard")]
    {
        assert_same_abilities(&format!("magic-user-{level}"), caster);
    }
}

#[test]
fn a_class_and_a_level_are_read_as_people_write_them() {
    for name in ["Fighter 4", "level 4 fighter", "4th level fighter", "fourth-level fighting man"] {
        assert_eq!(troop(name).name, "fighter-4");
    }
    for name in ["fighter", "fighter-0", "fighter 99"] {
        assert!(
            Rulebook::stock().troop_or_character(name).unwrap_err().contains("needs a level from 1 to 36")
        );
    }
}
