//! The chances that a player is shown, held against what real battles then do.

use std::collections::BTreeMap;

use super::*;
use crate::battle::core::fire::blast;
use crate::battle::odds::attack::{AttackOdds, End};
use crate::battle::odds::forecast::Forecast;
use crate::battle::scale::mass::continuation;
use crate::rules::man_to_man::Stance;
use crate::rules::morale::MoraleResult;
use crate::rules::round_odds::RoundEnd;

const TRIALS: u64 = 1200;

/// Within four standard errors. What is shown as impossible or certain must be so.
#[track_caller]
fn assert_agree<K: Ord + std::fmt::Debug>(
    what: &str,
    shown: BTreeMap<K, f64>,
    seen: impl Iterator<Item = K>,
) {
    assert!((shown.values().sum::<f64>() - 1.0).abs() < 1e-9, "{what}: {shown:?}");
    let mut shares = BTreeMap::new();
    seen.for_each(|outcome| *shares.entry(outcome).or_insert(0.0) += 1.0 / TRIALS as f64);
    for outcome in shown.keys().chain(shares.keys()) {
        let [chance, share] = [&shown, &shares].map(|map| map.get(outcome).copied().unwrap_or(0.0));
        let error = (chance * (1.0 - chance).abs() / TRIALS as f64).sqrt();
        let one_trial = if chance > 0.0 { 1.0 / TRIALS as f64 } else { 0.0 };
        assert!(
            (share - chance).abs() <= 4.0 * error + one_trial + 1e-9,
            "{what}: {outcome:?} in {shown:?}, but {shares:?}"
        );
    }
}

/// How Red's first unit fared against Blue's first, in a battle that opened as `view`.
fn end_of(view: &View, events: &[BattleEvent]) -> End {
    let side = |unit: UnitId| view[unit].side() as usize;
    let fought =
        events.iter().position(|event| matches!(event, BattleEvent::Round { .. } | BattleEvent::Duel { .. }));
    let (before, after) = events.split_at(fought.unwrap_or(events.len()));
    let failures = before.iter().filter_map(|event| match *event {
        BattleEvent::Removed { unit, fate: Fate::Destroyed | Fate::FailedCheck | Fate::RuinousLosses } => {
            Some(End::Lost(side(unit)))
        }
        BattleEvent::ChargeCheck { unit, ref roll, .. } if !roll.passed() => Some(End::Breaks(side(unit))),
        _ => None,
    });
    if let Some(failure) = failures.min() {
        return failure;
    }
    let (mut destroyed, mut end) = ([false; 2], RoundEnd::FightsOn);
    for event in after {
        match *event {
            BattleEvent::Removed { unit, fate: Fate::Destroyed } => destroyed[side(unit)] = true,
            BattleEvent::PostMelee { ref test, ref units } => {
                // There is a sum only if both sides have somebody left.
                destroyed = [false; 2];
                end = RoundEnd::by_morale(
                    test.result,
                    units.each_ref().map(|units| view[units[0]].troop().is_lone()),
                );
            }
            BattleEvent::Moved { unit, gait: Gait::Flight(_), .. } if end == RoundEnd::FightsOn => {
                end = RoundEnd::GivesWay(side(unit), MoraleResult::Retreats)
            }
            BattleEvent::Moved { unit, gait: Gait::GoodOrder, .. } if end == RoundEnd::FightsOn => {
                end = RoundEnd::GivesWay(side(unit), MoraleResult::Back);
            }
            _ => {}
        }
    }
    End::Round(RoundEnd::by_losses(destroyed).unwrap_or(end))
}

fn morale_is_tested(event: &BattleEvent) -> bool {
    matches!(event, BattleEvent::PostMelee { .. })
}

#[track_caller]
fn assert_attack_agrees(what: &str, play: &mut Play, order: Order) {
    let view = play.view().clone();
    let odds = AttackOdds::of_attack(&view, &play.plan(order.clone())).unwrap();
    let trials = play.trials(TRIALS, &order, false, morale_is_tested);
    assert_agree(what, odds.ends, trials.iter().map(|events| end_of(&view, events)));
}

fn facing(red: &str, red_ranks: (u32, u32), blue: &str, blue_ranks: (u32, u32), way: f64) -> Field {
    Field::new().red(red, red_ranks, (50.0, 58.0), NORTH).blue(blue, blue_ranks, (50.0, 50.0), way)
}

#[test]
fn an_attack_ends_each_way_as_often_as_it_is_shown_to() {
    let covered = |field: Field| field.blue("longbowmen", (10, 5), (60.0, 46.0), 220.0);
    let close = Field::new().red("light-foot", (12, 6), (50.0, 55.0), NORTH);
    let attacks = [
        ("horse on foot", facing("heavy-horse", (6, 6), "heavy-foot", (16, 8), SOUTH), true),
        ("foot on foot", facing("heavy-foot", (18, 6), "armored-foot", (12, 6), SOUTH), true),
        ("in the rear", facing("light-horse", (5, 5), "pikemen", (18, 6), NORTH), true),
        ("on the flank", facing("halberdiers", (12, 4), "knights", (6, 3), EAST), true),
        ("through arrows", covered(facing("light-horse", (9, 9), "light-foot", (14, 7), SOUTH)), true),
        ("at the archers", facing("medium-horse", (8, 8), "archers", (8, 4), SOUTH), true),
        ("into thrown axes", covered(facing("heavy-foot", (20, 10), "axe-throwers", (16, 8), SOUTH)), true),
        ("into axes thrown on the way", close.blue("axe-throwers", (12, 6), (50.0, 50.0), SOUTH), true),
        ("shot to pieces", covered(facing("light-foot", (4, 4), "heavy-foot", (4, 4), SOUTH)), true),
        ("at a wizard", facing("heavy-foot", (10, 5), "wizard-fire", (1, 1), SOUTH), true),
        ("two wizards", facing("wizard-lightning", (1, 1), "wizard-fire", (1, 1), SOUTH), false),
        (
            "foot on pikes, who cannot be hurt",
            facing("light-foot", (12, 6), "pikemen", (12, 6), SOUTH),
            false,
        ),
        ("neither can hurt the other", facing("medium-horse", (1, 1), "pikemen", (1, 1), SOUTH), false),
        (
            "too few for a die",
            facing("heavy-foot", (1, 1), "armored-foot", (1, 1), SOUTH).rule("fatigue", "off"),
            false,
        ),
    ];
    for (what, field, charging) in attacks {
        let mut play = field.start();
        let order = if charging { charge(0, 1) } else { play.ahead(0, 8.0) };
        assert_attack_agrees(what, &mut play, order);
    }
}

#[test]
fn so_does_an_attack_on_an_enemy_who_is_fighting_someone_else() {
    for (flankers, ranks, held) in [
        ("heavy-foot", (12, 4), "armored-foot"),
        ("light-horse", (4, 4), "pikemen"),
        ("levies", (9, 3), "knights"),
    ] {
        let field = Field::new().red(flankers, ranks, (60.0, 48.0), WEST);
        let field = field.red("heavy-foot", (16, 8), (50.0, 50.0), NORTH);
        let mut play = field.blue(held, (24, 8), (50.0, 50.0), SOUTH).start();
        assert_attack_agrees(flankers, &mut play, charge(0, 2));
    }
}

#[test]
fn so_does_an_attack_on_an_enemy_in_flight() {
    // Levies break before a charge at the full stretch of the horse, and are caught in the next turn.
    let field = Field::new().red("light-horse", (4, 4), (50.0, 70.0), NORTH);
    let field = field.blue("levies", (24, 6), (50.0, 41.0), SOUTH);
    let mut play = field.blue_reserve().start();
    play.charge(0, 1).dice(&[1, 1, 6, 1]).next_turn();
    assert!(play.unit(1).is_fleeing());
    let order = play.ahead(0, 24.0);
    assert_attack_agrees("levies", &mut play, order);
}

#[test]
fn a_pair_who_cannot_hurt_each_other_are_shown_to_fight_on() {
    // Only pikes reach formed pikes, and Heavy Foot need three men for a die against Medium Horse.
    let play = facing("medium-horse", (1, 1), "pikemen", (1, 1), SOUTH).start();
    let outlook = AttackOdds::of_attack(play.view(), &play.plan(play.ahead(0, 8.0))).unwrap();
    assert_eq!(outlook.mean_losses, [0.0; 2]);
    assert_eq!(outlook.ends.keys().collect::<Vec<_>>(), [&End::Round(RoundEnd::FightsOn)]);
}

#[test]
fn a_counter_charge_ends_each_way_as_often_as_it_is_shown_to() {
    let mut play = facing("medium-horse", (8, 8), "heavy-horse", (6, 6), SOUTH).start();
    let view = play.charge(0, 1).view().clone();
    let forecast =
        Forecast::between(&view, play.unit(0).clone(), play.unit(1).clone()).counter_charged(&view);
    let trials = play.trials(TRIALS, &Order::Answer(true), false, morale_is_tested);
    assert_agree(
        "horse",
        AttackOdds::of_contact(&view, &forecast).ends,
        trials.iter().map(|events| end_of(&view, events)),
    );
}

#[test]
fn volleys_stones_and_bolts_kill_as_often_as_they_are_shown_to() {
    let killed = |events: &Vec<BattleEvent>| match events.last() {
        Some(BattleEvent::Volley { struck, .. }) => struck.len(),
        Some(BattleEvent::Blast(blast)) => blast.struck.len(),
        other => panic!("{other:?}"),
    };
    for (troops, ranks) in [("archers", (13, 7)), ("heavy-crossbowmen", (20, 10))] {
        let mut play = facing(troops, ranks, "heavy-foot", (30, 10), SOUTH).start();
        play.await_fire();
        let chances = missile::aim(play.view(), play.unit(0), play.unit(1)).unwrap().roll.chances();
        let trials = play
            .trials(TRIALS, &volleys(&[(0, 1)]), false, |event| matches!(event, BattleEvent::Volley { .. }));
        assert_agree(troops, chances.into_iter().enumerate().collect(), trials.iter().map(killed));
    }
    for (troops, crew, range) in
        [("light-catapult", 4, 24.0), ("wizard-fire", 1, 14.0), ("wizard-lightning", 1, 14.0)]
    {
        let field = Field::new().red(troops, (crew, crew), (50.0, 50.0 + range), NORTH);
        let mut play = field.blue("heavy-foot", (60, 10), (50.0, 50.0), SOUTH).start();
        let aim = Vector::new(50.0, 48.0);
        let mut shown = BTreeMap::new();
        play.await_fire();
        for landing in blast::landings(play.view(), play.unit(0), aim) {
            *shown.entry(landing.victims.len()).or_default() += landing.chance;
        }
        let trials =
            play.trials(TRIALS, &aimed(0, aim), false, |event| matches!(event, BattleEvent::Blast(_)));
        assert_agree(troops, shown, trials.iter().map(killed));
    }
}

#[test]
fn a_duel_is_won_in_its_first_round_as_often_as_it_is_shown_to_be() {
    for (red, blue) in [
        ("sword/chain-shield", "pike/leather"),
        ("dagger/none", "mace/plate-shield"),
        ("flail/chain/leader", "spear/leather"),
    ] {
        let mut play =
            Field::new().red_man(red, (10.0, 10.0), EAST).blue_man(blue, (17.0, 10.0), WEST).start();
        let [red_wins, blue_wins] = play.charge(0, 1).duel(0, 1).round_chances([Stance::default(); 2]);
        let dead = |events: &Vec<BattleEvent>| {
            events.iter().find_map(|event| {
                if let BattleEvent::Fell { unit, .. } = event { Some(unit.0) } else { None }
            })
        };
        let shown = [(Some(1), red_wins), (Some(0), blue_wins), (None, 1.0 - red_wins - blue_wins)];
        assert_agree(
            red,
            shown.into(),
            play.trials(TRIALS, &Order::EndMove, false, |_| false).iter().map(dead),
        );
    }
}

#[test]
fn the_run_on_that_is_shown_stops_where_friends_would_stop_it() {
    let mut field = facing("heavy-horse", (4, 4), "light-foot", (4, 4), SOUTH);
    let predicted = |field: &Field, target| {
        let play = field.clone().start();
        continuation::predicted(play.view(), &play.plan(charge(0, target))).unwrap().distance.get()
    };
    // 8" of an 18" charge are spent, and the friends' rear is 3" beyond the enemy's front.
    assert_eq!(predicted(&field, 1), 10.0);
    field = field.red("heavy-foot", (4, 4), (50.0, 46.0), NORTH);
    assert!((predicted(&field, 2) - 3.0).abs() < 0.01);
}

#[test]
fn a_parried_blow_tells_exactly_when_it_rolls_what_the_log_says_that_it_needs() {
    use crate::rules::checks::Check;
    use crate::rules::man_to_man::{Blow, BodyArmor, Effect, Man, Mark, Parry, Weapon};
    let foe = Man::new(&[Weapon::Sword], BodyArmor::Chain);
    let blow = |table, takes_off, can_break| Blow {
        check: Check::plain(table),
        parry: Some(Parry { takes_off, can_break }),
        ..Blow::plain(&Rulebook::stock().man_to_man, Weapon::Sword, &foe, Mark::Man)
    };
    // A parry takes 2 off the roll, but a 12 is never parried.
    assert_eq!([8, 11, 12, 13].map(|table| blow(table, 2, false).needs()), [10, 12, 12, 13]);
    for (table, takes_off, can_break) in
        (2..=13).flat_map(|table| [(table, 2, false), (table, 2, true), (table, 1, true)])
    {
        let blow = blow(table, takes_off, can_break);
        assert!(
            (2..=12).all(|roll| (blow.effect(roll) == Effect::Kills) == (roll >= blow.needs())),
            "{blow:?}"
        );
    }
    let roll = blow(8, 2, false).roll(&mut Dice::scripted(&[4, 5]));
    let mut play = Field::new()
        .red_man("sword/chain", (10.0, 10.0), EAST)
        .blue_man("sword/chain", (13.0, 10.0), WEST)
        .start();
    let mut events = play.end_turn().events.iter();
    let mut event = events.find(|event| matches!(event, BattleEvent::Blow { .. })).unwrap().clone();
    if let BattleEvent::Blow { roll: rolled, .. } = &mut event {
        *rolled = roll;
    }
    let entry = narrate(&play.view().scenario, &event).unwrap().to_string();
    assert!(entry.contains("needs 10, rolls 9") && entry.contains("turns it aside"), "{entry}");
}

#[test]
fn troops_who_never_surrender_are_shown_to_rout_instead() {
    let ends = |nations| {
        let mut field = facing("heavy-horse", (20, 10), "samurai", (10, 5), SOUTH).rule("nations", nations);
        field.0.blue.nation = Some("japanese".to_owned());
        let play = field.start();
        Forecast::new(play.view(), &play.plan(play.ahead(0, 8.0))).unwrap().ends(play.view())
    };
    let chance = |nations, verdict| {
        let ends = ends(nations).into_iter().filter(|end| end.0 == RoundEnd::GivesWay(1, verdict));
        ends.map(|end| end.1).sum::<f64>()
    };
    assert!(chance("off", MoraleResult::Surrenders) > 0.1 && chance("on", MoraleResult::Surrenders) == 0.0);
    let more_routs = chance("on", MoraleResult::Routs) - chance("off", MoraleResult::Routs);
    assert!((more_routs - chance("off", MoraleResult::Surrenders)).abs() < 1e-9);
}
