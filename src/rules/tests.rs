//! Expected values here are the rulebook's, from its tables and worked examples.

use std::sync::Arc;

use super::checks::{self, Check, Losses};
use super::melee::{Aspect, Fighter, Pool, PoolRoll};
use super::missile::Volley;
use super::morale::{MoraleResult, MoraleScore, PostMelee};
use super::*;

fn troop(name: &str) -> Arc<Troop> {
    Rulebook::stock().troop(name).unwrap().clone()
}

pub(super) fn options(set: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    for (name, value) in set {
        options.set(name, value).unwrap();
    }
    options
}

type Change = for<'a> fn(Fighter<'a>) -> Fighter<'a>;
const FRESH: Change = |fighter| fighter;
const CHARGING: Change = |fighter| Fighter { charging: true, ..fighter };
const TIRED: Change = |fighter| Fighter { tired: true, ..fighter };
const NEAR: Change = |fighter| Fighter { command: Command::Near, ..fighter };
const FLANKED: Change = |fighter| Fighter { engaged_on: Aspect::Left, ..fighter };
const FROM_BEHIND: Change = |fighter| Fighter { engaged_on: Aspect::Rear, ..fighter };

fn pool_with(set: &[(&str, &str)], figures: u32, by: (&str, Change), at: (&str, Change)) -> Pool {
    let (attacker, defender) = (troop(by.0), troop(at.0));
    let fighters = (by.1(Fighter::fresh(&attacker)), at.1(Fighter::fresh(&defender)));
    Pool::new(&Rulebook::stock().tables, &options(set), figures, &fighters.0, &fighters.1)
}

/// The dice, and the face that kills.
fn pool(figures: u32, by: (&str, Change), at: (&str, Change)) -> (u32, i32) {
    let pool = pool_with(&[], figures, by, at);
    (pool.dice, pool.kills_on())
}

/// Each side is (troops, figures that count, figures lost).
fn post_melee(set: &[(&str, &str)], sides: [(&str, u32, u32); 2], die: u8) -> PostMelee {
    let options = options(set);
    let sides = sides.map(|(name, began, lost)| {
        let mut score = MoraleScore::default();
        score.add_unit(began, lost, troop(name).rating(&options));
        score
    });
    PostMelee::roll(&Rulebook::stock().tables, &options, sides, &mut Dice::scripted(&[die]))
}

fn outcome(test: &PostMelee) -> ([u32; 2], u32, Option<(usize, MoraleResult)>) {
    (test.totals, test.difference(), test.result)
}

fn volley(firing: u32, kind: MissileKind, armor: Armor) -> Volley {
    Volley::new(&Rulebook::stock().tables, firing, kind, armor)
}

fn kills(volley: Volley, dice: &[u8]) -> u32 {
    volley.roll(&mut Dice::scripted(dice)).kills()
}

#[test]
fn example_1_heavy_horse_drive_back_heavy_foot() {
    let sides = [("heavy-horse", 10, 2), ("heavy-foot", 20, 8)];
    for doubling in ["survivors", "both-began", "either-began"] {
        let test = post_melee(&[("doubling", doubling)], sides, 3);
        assert_eq!(outcome(&test), ([90, 64], 52, Some((1, MoraleResult::Back))));
    }
    let low = post_melee(&[("horse-ratings", "low")], sides, 3);
    assert_eq!((low.totals, low.difference()), ([82, 64], 36));
}

#[test]
fn example_3_a_large_melee_is_not_doubled() {
    let test = post_melee(&[], [("heavy-foot", 30, 2), ("light-foot", 30, 6)], 5);
    assert_eq!(outcome(&test), ([164, 96], 68, Some((1, MoraleResult::Retreats))));
}

#[test]
fn example_4_dice_pools() {
    assert_eq!(pool(7, ("light-foot", FRESH), ("heavy-horse", FRESH)), (1, 6));
    assert_eq!(pool(3, ("light-foot", FRESH), ("heavy-horse", FRESH)), (0, 6));
    assert_eq!(pool(6, ("pikemen", FRESH), ("medium-horse", FRESH)), (4, 6));
    assert_eq!(pool(5, ("medium-horse", CHARGING), ("heavy-foot", FRESH)), (15, 5));
    assert_eq!(pool(4, ("heavy-horse", FRESH), ("armored-foot", FLANKED)), (8, 4));
    assert_eq!(pool(6, ("heavy-foot", TIRED), ("heavy-foot", FRESH)), (3, 6));
    assert_eq!(pool(6, ("heavy-foot", FRESH), ("heavy-foot", TIRED)), (6, 5));
}

#[test]
fn example_5_thirteen_archers_shoot_in_two_groups() {
    let open = volley(13, MissileKind::Bow, Armor::Half);
    assert_eq!(open.groups.iter().map(|group| group.figures).collect::<Vec<_>>(), [7, 6]);
    assert_eq!(kills(open.clone(), &[4, 1]), 5);
    assert_eq!(kills(Volley { soft_cover: true, ..open }, &[4, 1]), 2);
}

#[test]
fn example_6_heavy_crossbows_add_one() {
    assert_eq!(kills(volley(10, MissileKind::HeavyCrossbow, Armor::Full), &[4]), 2);
    assert_eq!(kills(volley(10, MissileKind::Crossbow, Armor::Full), &[4]), 1);
}

#[test]
fn example_10_twelve_heavy_foot_check_at_four_and_go_at_eight() {
    let weigh = |lost| checks::weigh_losses(&troop("heavy-foot"), lost, 12, options::CasualtyCheck::Reaching);
    assert_eq!([3, 4, 7, 8].map(weigh), [Losses::Bearable, Losses::Excess, Losses::Excess, Losses::Ruinous]);
    let passes =
        |dice| Check::plain(troop("heavy-foot").morale.needs).roll(&mut Dice::scripted(dice)).passed();
    assert_eq!((passes(&[3, 4]), passes(&[3, 3])), (true, false));
}

#[test]
fn example_13_points() {
    assert_eq!(troop("longbowmen").cost(10), 50.0);
    assert_eq!(troop("crossbowmen").cost(10), 25.0);
    assert_eq!(troop("heavy-catapult").cost(4), 20.0);
}

#[test]
fn the_melee_table_is_the_books() {
    let classes = ["light-foot", "heavy-foot", "armored-foot", "light-horse", "medium-horse", "heavy-horse"];
    // Dice for twelve figures, and the face that kills.
    let table = [
        [(12, 6), (6, 6), (4, 6), (6, 6), (4, 6), (3, 6)],
        [(12, 5), (12, 6), (6, 6), (6, 6), (4, 6), (3, 6)],
        [(12, 4), (12, 5), (12, 6), (12, 6), (6, 6), (4, 6)],
        [(24, 5), (24, 6), (12, 6), (12, 6), (6, 6), (4, 6)],
        [(24, 4), (24, 5), (24, 6), (12, 5), (12, 6), (6, 6)],
        [(48, 5), (36, 5), (24, 5), (24, 5), (12, 5), (12, 6)],
    ];
    assert_eq!(classes.map(|by| classes.map(|at| pool(12, (by, FRESH), (at, FRESH)))), table);
}

#[test]
fn the_missile_table_is_the_books() {
    let rows = |armor, firing: [u32; 5], low: u8| {
        firing.map(|firing| [low, low + 1].map(|die| kills(volley(firing, MissileKind::Bow, armor), &[die])))
    };
    assert_eq!(rows(Armor::Unarmored, [1, 4, 5, 8, 10], 2), [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5]]);
    assert_eq!(rows(Armor::Half, [2, 3, 6, 7, 9], 3), [[0, 0], [0, 1], [2, 2], [2, 3], [3, 3]]);
    assert_eq!(rows(Armor::Full, [3, 4, 12, 13, 20], 4), [[0, 0], [0, 1], [1, 2], [2, 3], [3, 3]]);
}

#[test]
fn post_melee_bands_begin_at_each_twenty() {
    use MoraleResult::*;
    // Each figure more adds its rating of 3, and 1 for the numbers.
    let verdict = |more: u32| {
        post_melee(&[], [("peasants", 30 + more, 0), ("peasants", 30, 0)], 1).result.map(|result| result.1)
    };
    assert_eq!(verdict(4), None);
    let results = [BackHalf, BackHalf, Back, Retreats, Routs, Routs, Surrenders];
    assert_eq!([5, 9, 10, 15, 20, 24, 25].map(verdict), results.map(Some));
    assert_eq!(BackHalf.moves(&options(&[("band-20-39", "two-moves")])), 2.0);
}

#[test]
fn the_doubling_options_differ_where_the_book_is_unclear() {
    let doubled = |sides: [(u32, u32); 2]| {
        let sides = sides.map(|(began, lost)| ("heavy-foot", began, lost));
        let values = ["survivors", "both-began", "either-began"];
        values.map(|value| post_melee(&[("doubling", value)], sides, 1).doubled)
    };
    assert_eq!(doubled([(22, 4), (22, 4)]), [true, false, false]);
    assert_eq!(doubled([(20, 0), (20, 0)]), [false, true, false]);
    assert_eq!(doubled([(10, 0), (30, 0)]), [false, false, true]);
}

#[test]
fn flank_and_rear_raise_the_attacker_and_the_rear_silences_the_reply() {
    assert_eq!(pool(6, ("heavy-foot", FRESH), ("heavy-foot", FLANKED)), (6, 5));
    assert_eq!(pool(6, ("armored-foot", FRESH), ("armored-foot", FROM_BEHIND)), (6, 5));
    assert_eq!(pool(6, ("heavy-foot", FROM_BEHIND), ("heavy-foot", FRESH)).0, 0);
}

#[test]
fn a_pole_arm_wall_stops_shorter_weapons_from_the_front_only() {
    let dice = |by, at| pool(6, (by, FRESH), at).0;
    let in_front = |at, by: [&'static str; 4]| by.map(|by| dice(by, (at, FRESH)));
    assert_eq!(in_front("pikemen", ["heavy-foot", "halberdiers", "knights", "pikemen"]), [0, 0, 0, 12]);
    let attackers = ["armored-foot", "light-horse", "medium-horse", "pikemen"];
    assert_eq!(in_front("halberdiers", attackers), [0, 0, 12, 12]);
    assert_eq!(dice("heavy-foot", ("pikemen", FLANKED)), 6);
    assert_eq!(pool_with(&[("pole-arm-wall", "off")], 6, ("heavy-foot", FRESH), ("pikemen", FRESH)).dice, 6);
}

#[test]
fn impetus_and_extra_dice_follow_their_options() {
    let charge = |set: &[_]| {
        let pool = pool_with(set, 6, ("heavy-foot", CHARGING), ("medium-horse", FRESH));
        (pool.dice, pool.kills_on())
    };
    assert_eq!(charge(&[]), (4, 6));
    assert_eq!(charge(&[("extra-die", "per-figure")]), (8, 6));
    assert_eq!(charge(&[("extra-die", "per-unit")]), (3, 6));
    assert_eq!(charge(&[("impetus-bonus", "plus-one")]), (2, 5));
    assert_eq!(charge(&[("impetus", "off")]), (2, 6));
    assert_eq!(
        pool(6, ("light-foot", CHARGING), ("light-foot", FRESH)),
        (6, 6),
        "light foot have no impetus"
    );
    assert_eq!(pool(6, ("pikemen", CHARGING), ("heavy-foot", FRESH)), (18, 6), "it adds to the pike die");
}

#[test]
fn standing_and_tired_horse_step_down_into_foot() {
    let standing: Change = |fighter| Fighter { standing: true, ..fighter };
    assert_eq!(pool(4, ("heavy-horse", standing), ("heavy-foot", FRESH)), (8, 5));
    assert_eq!(pool(4, ("light-horse", standing), ("heavy-foot", FRESH)), (4, 5));
    assert_eq!(pool(4, ("heavy-foot", FRESH), ("light-horse", TIRED)), (4, 6));
    assert_eq!(
        pool_with(&[("standing-cavalry", "off")], 4, ("heavy-horse", standing), ("heavy-foot", FRESH)).dice,
        12
    );
}

#[test]
fn the_commander_helps_one_die_from_near_and_every_die_when_joined() {
    let joined: Change = |fighter| Fighter { command: Command::Joined, ..fighter };
    let kills = |set: &[_], led| {
        let pool = pool_with(set, 4, ("heavy-foot", led), ("heavy-foot", FRESH));
        PoolRoll { pool, dice: vec![5, 5, 6, 1] }.kills()
    };
    assert_eq!(
        [kills(&[], FRESH), kills(&[], NEAR), kills(&[], joined), kills(&[("commander", "per-die")], NEAR)],
        [1, 2, 3, 3]
    );
    let needs = |command| Check::morale(7, false, command, &Options::default()).natural();
    assert_eq!([Command::None, Command::Near, Command::Joined].map(needs), [7, 6, 5]);
}

#[test]
fn a_pools_chances_match_every_throw_of_it() {
    let pool = pool_with(&[], 4, ("heavy-foot", NEAR), ("light-foot", FRESH));
    let mut counted = [0.0; 5];
    for throw in 0..1296 {
        let dice = [1, 6, 36, 216].map(|place| (throw / place % 6 + 1) as u8).to_vec();
        counted[PoolRoll { pool: pool.clone(), dice }.kills() as usize] += 1.0 / 1296.0;
    }
    assert!(pool.chances().iter().zip(counted).all(|(given, counted)| (given - counted).abs() < 1e-9));
}

#[test]
fn the_four_ways_to_tire() {
    // m is a move, u a move uphill, c a charge and r a round of melee.
    let tired = |efforts: &str| {
        let after = |fatigue: Fatigue, effort| match effort {
            'c' => fatigue.after_charge(Default::default()),
            'r' => fatigue.after_round(Default::default()),
            _ => fatigue.after_move(effort == 'u', Default::default()),
        };
        efforts.chars().fold(Fatigue::default(), after).is_tired()
    };
    for efforts in ["mmmmm", "mmcr", "mcrr", "rrr", "uum", "ucr"] {
        assert!(tired(efforts), "{efforts}");
        assert!(!tired(&efforts[..efforts.len() - 1]), "{efforts} tires too soon");
    }
    assert!(!tired("crr"));
}

#[test]
fn scatter_is_never_one_inch_and_long_misses_are_likeliest() {
    let in_36: Vec<_> =
        scatter::chances().into_iter().map(|(miss, chance)| (miss, (chance * 36.0).round() as u32)).collect();
    assert_eq!(
        in_36,
        [(-6, 5), (-5, 4), (-4, 3), (-3, 2), (-2, 1), (0, 6), (2, 1), (3, 2), (4, 3), (5, 4), (6, 5)]
    );
}

#[test]
fn a_seeds_dice_are_the_top_bits_of_xoshiro() {
    // Worked out from the published SplitMix64 and xoshiro256++ algorithms.
    assert_eq!(Dice::seeded(1).handful(12), [6, 1, 6, 2, 5, 5, 1, 2, 3, 1, 4, 1]);
}

#[test]
fn names_are_taken_as_people_type_them() {
    for typed in ["Armoured Foot", "armored_foot", " ARMORED-FOOT "] {
        assert_eq!(troop(typed).name, "armored-foot");
    }
    assert_eq!(
        ["levy", "longbowman", "Knight", "fire wizard"].map(|typed| troop(typed).name.clone()),
        ["levies", "longbowmen", "knights", "wizard-fire"]
    );
    let unknown = Rulebook::stock().troop("heavy-hose").unwrap_err();
    assert!(unknown.to_string().contains("did you mean \"heavy-horse\""));
}

#[test]
fn rule_names_are_distinct() {
    let names: std::collections::BTreeSet<_> = Rule::ALL.iter().map(|rule| rule.name()).collect();
    assert_eq!(names.len(), Rule::ALL.len());
}
