//! The man-to-man tables, against the rules' own numbers and worked examples.

use std::sync::LazyLock;

use super::BodyArmor::*;
use super::Role::*;
use super::Weapon::*;
use super::*;
use crate::rules::melee::Aspect;
use crate::rules::tests::options;
use crate::rules::{Dice, Inches, Options, Rulebook};

static TABLES: LazyLock<ManTables> = LazyLock::new(|| Rulebook::stock().man_to_man.clone());
static OPTIONS: LazyLock<Options> = LazyLock::new(Options::default);
const STRIKE: [Stance; 2] = [Stance { mark: Mark::Man, parries: false, elsewhere: false }; 2];

fn man(weapon: Weapon, body_armor: BodyArmor) -> Man {
    Man::new(&[weapon], body_armor)
}

fn rider(weapon: Weapon, body_armor: BodyArmor) -> Man {
    Man { mount: Some(Mount { horse: Horse::under(body_armor), barded: false }), ..man(weapon, body_armor) }
}

fn duel(attacker: Man, defender: Man) -> Duel<'static> {
    Duel::new(&TABLES, &OPTIONS, [attacker, defender])
}

fn armed(attacker: Weapon, defender: Weapon) -> Duel<'static> {
    duel(man(attacker, Chain), man(defender, Chain))
}

fn parrying(role: Role) -> [Stance; 2] {
    Role::BOTH.map(|each| Stance { parries: each == role, ..Stance::default() })
}

fn longbow(inches: f64, target: &Man, mark: Mark, indirect: bool) -> Option<SingleShot> {
    SingleShot::new(&TABLES, MissileWeapon::Longbow, Inches::new(inches), (target, mark), indirect)
}

/// "ADA" for the attacker, the defender, the attacker; a horse's blows are in small letters.
fn order(duel: &Duel, stances: [Stance; 2]) -> String {
    let letter =
        |stroke: Stroke| if stroke.place == Place::Horse { ['a', 'd'] } else { ['A', 'D'] }[stroke.by];
    duel.strokes(stances).into_iter().map(letter).collect()
}

#[test]
fn example_1_the_pike_is_first_and_then_the_sword_strikes_twice_before_it() {
    let duel = Duel { charged: true, ..duel(man(Sword, ChainShield), man(Pike, Leather)) };
    assert_eq!(Role::BOTH.map(|role| duel.plain_blow(role, Mark::Man).check.natural()), [8, 8]);
    assert_eq!(order(&duel, STRIKE), "DAAA");
    assert_eq!(order(&duel.next_round(), STRIKE), "AADA");
}

#[test]
fn example_2_a_parry_turns_a_7_breaks_on_the_6_and_fails_against_an_8() {
    let duel = armed(Halberd, Sword);
    assert_eq!((order(&duel, STRIKE), order(&duel, parrying(Defender))), ("DAD".to_owned(), "AD".to_owned()));
    let blow = duel.blow(duel.strokes(parrying(Defender))[0], Mark::Man).unwrap();
    let effects = [Effect::Misses, Effect::BreaksWeapon, Effect::Parried, Effect::Kills];
    assert_eq!([5, 6, 7, 8].map(|roll| blow.effect(roll)), effects);
    assert_eq!(armed(Sword, Spear).parry(Defender), Option::None);
}

#[test]
fn example_3_a_knight_kills_on_5_and_once_he_is_stunned_dies_to_a_7() {
    let mut duel = Duel { charged: true, ..duel(rider(Lance, PlateShield), man(Sword, ChainShield)) };
    let needs = |duel: &Duel, role, mark| duel.plain_blow(role, mark).check.natural();
    assert_eq!(order(&duel, STRIKE), "ADD");
    assert_eq!(needs(&duel, Attacker, Mark::Man), 5);
    assert_eq!(needs(&duel.next_round(), Attacker, Mark::Man), 6);
    assert_eq!([Mark::Man, Mark::Unhorse, Mark::Horse].map(|mark| needs(&duel, Defender, mark)), [12, 11, 8]);
    assert_eq!((1..=6).map(|die| TABLES.stun(die)).collect::<Vec<_>>(), [0, 0, 1, 1, 1, 3]);
    duel.men[Attacker].throw(3);
    assert_eq!((needs(&duel, Defender, Mark::Man), duel.men[Attacker].weapon()), (7, Dagger));
}

#[test]
fn example_4_a_longbow_against_chain_by_range_and_cover() {
    let shot = |inches| longbow(inches, &man(Sword, Chain), Mark::Man, false);
    let needs = [7.0, 7.1, 21.0, 21.1].map(|inches| shot(inches).map(|shot| shot.check.natural()));
    assert_eq!(needs, [Some(6), Some(7), Some(9), Option::None]);
    assert_eq!(
        [Cover::Soft, Cover::Hard].map(|cover| shot(7.0).unwrap().covered(Some(cover)).check.natural()),
        [7, 8]
    );
}

#[test]
fn indirect_fire_reads_one_column_to_the_right_over_two_thirds_of_the_range() {
    let needs = |inches, target: &Man, mark| longbow(inches, target, mark, true).map(|shot| shot.check.needs);
    let read = BodyArmor::ALL.map(|body_armor| needs(4.6, &man(Sword, body_armor), Mark::Man).unwrap_or(0));
    assert_eq!(read, [5, 5, 5, 6, 8, 9, 11, 0]);
    assert_eq!(
        [4.7, 14.0, 14.1].map(|inches| needs(inches, &man(Sword, Chain), Mark::Man)),
        [Some(9), Some(10), Option::None]
    );
    let mut knight = rider(Lance, PlateShield);
    assert_eq!(needs(4.0, &knight, Mark::Horse), Some(9));
    knight.mount = Some(Mount { horse: Horse::Heavy, barded: true });
    assert_eq!(needs(4.0, &knight, Mark::Horse), Option::None);
}

#[test]
fn the_first_line_that_fits_gives_the_first_blow_of_round_1() {
    use FirstBlowReason::*;
    let uphill = |from| Duel { from, above: Some(Role::Defender), ..armed(Sword, Pike) };
    let cases = [
        (uphill(Aspect::Rear), Role::Attacker, Rear),
        (uphill(Aspect::Left), Role::Attacker, LeftFlank),
        (Duel { from: Aspect::Right, ..armed(Sword, Pike) }, Role::Defender, Longer),
        (Duel { charged: true, above: Some(Role::Defender), ..armed(Pike, Flail) }, Role::Defender, Above),
        (Duel { above: Some(Role::Attacker), ..armed(Sword, Spear) }, Role::Defender, Longer),
        (Duel { charged: true, ..armed(Spear, Sword) }, Role::Attacker, Couched),
        (Duel { charged: true, ..armed(Spear, Pike) }, Role::Defender, Longer),
        (Duel { charged: true, ..armed(Halberd, Sword) }, Role::Defender, MuchLighter),
        (armed(Spear, Sword), Role::Defender, MuchLighter),
        (armed(Pike, Sword), Role::Defender, MuchLighter),
        (armed(Sword, MorningStar), Role::Defender, Longer),
        (armed(Sword, BattleAxe), Role::Attacker, Attacker),
        (armed(Flail, Sword), Role::Attacker, Attacker),
    ];
    for (at, (duel, first, why)) in cases.into_iter().enumerate() {
        assert_eq!(duel.first_blow(), (first, why), "case {at}");
    }
}

#[test]
fn later_rounds_go_by_the_rear_then_height_then_the_lighter_weapon_then_habit() {
    let firsts =
        |duel: Duel| [duel.next_round(), duel.next_round().next_round()].map(|round| round.first_blow().0);
    assert_eq!(firsts(Duel { from: Aspect::Rear, ..armed(Pike, Sword) }), [Attacker, Defender]);
    assert_eq!(firsts(Duel { above: Some(Attacker), ..armed(Pike, Sword) }), [Attacker, Attacker]);
    assert_eq!(firsts(armed(Sword, MorningStar)), [Attacker, Attacker]);
    assert_eq!(firsts(armed(MorningStar, Sword)), [Defender, Defender]);
    assert_eq!(firsts(armed(Sword, Mace)), [Attacker, Attacker]);
    assert_eq!(firsts(Duel { had_first: Defender, round: 2, ..armed(Sword, Mace) }), [Defender, Defender]);
}

#[test]
fn an_attack_on_the_rear_is_unanswered_and_at_plus_one_for_one_round() {
    let duel = Duel { from: Aspect::Rear, ..armed(Sword, Sword) };
    assert_eq!((order(&duel, STRIKE), duel.parry(Defender)), ("A".to_owned(), Option::None));
    assert_eq!(
        [&duel, &duel.next_round()].map(|round| round.plain_blow(Attacker, Mark::Man).check.natural()),
        [7, 8]
    );
    assert_eq!(order(&duel.next_round(), STRIKE), "AD");
}

#[test]
fn blows_and_parries_go_by_the_gap_in_class() {
    // The attacker's weapon against a flail, class 7, and a pike, class 12.
    let row = |weapon, foe| {
        let duel = armed(weapon, foe);
        let parry = duel
            .parry(Attacker)
            .map(|parry| (parry.takes_off, parry.can_break, duel.blows(Attacker, parrying(Attacker)[0])));
        (duel.blows(Attacker, STRIKE[0]), parry)
    };
    assert_eq!(row(Halberd, Flail), (1, Option::None));
    assert_eq!([row(Spear, Flail), row(Sword, Flail)], [(1, Some((2, false, 0))); 2]);
    assert_eq!([row(Mace, Flail), row(BattleAxe, Pike)], [(2, Some((2, true, 1))); 2]);
    assert_eq!(row(Sword, Pike), (3, Some((1, true, 2))));
    assert_eq!(order(&armed(Sword, Pike).next_round(), parrying(Attacker)), "ADA");
    assert_eq!(order(&armed(Sword, Mace), [parrying(Attacker)[0]; 2]), "");
    // Giving up the first blow does not change who had it.
    assert_eq!(order(&armed(Sword, Mace), parrying(Attacker)), "D");
    assert_eq!(armed(Sword, Mace).next_round().first_blow().0, Attacker);
}

#[test]
fn a_natural_12_that_would_have_killed_does_so_through_any_parry() {
    let duel = duel(man(Spear, Chain), man(Sword, PlateShield));
    let blow = duel.blow(duel.strokes(parrying(Defender))[0], Mark::Man).unwrap();
    assert_eq!((blow.check.natural(), blow.effect(12)), (12, Effect::Kills));
}

#[test]
fn a_horse_fights_from_round_2_straight_after_its_riders_first_blow() {
    let knight = |body_armor| duel(rider(Sword, body_armor), man(Spear, Leather));
    assert_eq!(order(&knight(Plate), STRIKE), "DAA");
    assert_eq!(
        [Leather, Chain, Plate].map(|body_armor| order(&knight(body_armor).next_round(), STRIKE)),
        ["AaDA", "AaaDA", "AaaDA"]
    );
    let kick = |duel: Duel| {
        duel.blow(duel.strokes(STRIKE)[1], Mark::Man).map(|blow| (blow.weapon, blow.check.natural()))
    };
    assert_eq!(
        [Chain, Plate].map(|body_armor| kick(knight(body_armor).next_round())),
        [Some((Mace, 8)), Some((Flail, 7))]
    );
    assert_eq!(order(&duel(rider(Sword, Plate), rider(Spear, Leather)).next_round(), STRIKE), "ADA");
}

#[test]
fn leaders_add_one_and_berserkers_add_two_and_never_parry() {
    let duel =
        duel(Man { leader: true, ..man(Sword, Chain) }, Man { berserker: true, ..man(Sword, LeatherShield) });
    assert_eq!(Role::BOTH.map(|role| duel.plain_blow(role, Mark::Man).check.natural()), [8, 6]);
    assert_eq!(Role::BOTH.map(|role| duel.parry(role).is_some()), [true, false]);
}

#[test]
fn the_articles_options_drop_the_other_lines_the_extra_blows_and_the_parries() {
    let options = options(&[("first-blow", "article"), ("extra-blows", "off"), ("parry", "off")]);
    let under = |duel: Duel<'static>| Duel { options: &options, ..duel };
    assert_eq!(order(&under(armed(Pike, Sword)), STRIKE), "AD");
    assert_eq!(order(&under(armed(Pike, Sword)).next_round(), STRIKE), "DA");
    assert_eq!(order(&under(Duel { from: Aspect::Rear, ..armed(Sword, Spear) }), STRIKE), "DA");
    assert_eq!(under(armed(Pike, Sword)).parry(Defender), Option::None);
}

#[test]
fn a_duels_chances_are_the_sum_of_its_rounds() {
    // Example 1: each blow misses 21 times in 36.
    let miss: f64 = 21.0 / 36.0;
    let later = (1.0 - miss.powi(2) + miss.powi(3) * (1.0 - miss)) / (1.0 - miss.powi(4));
    let sword = miss * (1.0 - miss.powi(3)) + miss.powi(4) * later;
    let chances = duel(man(Sword, ChainShield), man(Pike, Leather)).chances(STRIKE);
    assert!((chances[0] - sword).abs() < 1e-12 && (chances[1] - (1.0 - sword)).abs() < 1e-12, "{chances:?}");
}

#[test]
fn every_duel_is_won_by_somebody_whatever_is_declared() {
    let mut dice = Dice::seeded(1);

    for _ in 0..400 {
        let mut pick = |count: usize| (usize::from(dice.d6()) * 7 + usize::from(dice.d6()) * 43) % count;
        let men = [0, 1].map(|_| [man, rider][pick(2)](Weapon::ALL[pick(13)], BodyArmor::ALL[pick(8)]));
        let duel =
            Duel { from: Aspect::ALL[pick(4)], charged: pick(2) == 0, ..Duel::new(&TABLES, &OPTIONS, men) };
        let stances = Role::BOTH.map(|role| {
            let marks = Mark::open_to(&duel.men[role], &duel.men[role.other()]);
            let mark = marks[pick(marks.len())];
            Stance { mark, parries: pick(2) == 0 && duel.parry(role).is_some(), elsewhere: false }
        });
        let [attacker, defender] = duel.chances(stances);
        assert!((attacker + defender - 1.0).abs() < 1e-9, "{duel:?}: {attacker} and {defender}");
    }
}
