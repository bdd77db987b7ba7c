//! Single figures in melee. The dice are given in the order that the rules roll them.

use super::*;
use crate::rules::man_to_man::{Effect, Mark, Place, Role, Stance, Weapon};

/// Two dice for each total.
fn totals(totals: &[u8]) -> Vec<u8> {
    totals.iter().flat_map(|total| [total / 2, total - total / 2]).collect()
}

/// Far-off men on both sides, so that a death or two calls for no morale check.
fn with_reserves(field: Field) -> Field {
    (0..7).map(f64::from).fold(field, |field, at| {
        let field = field.red_man("mace/plate", (2.0, 2.0 + 2.0 * at), EAST);
        field.blue_man("mace/plate", (98.0, 2.0 + 2.0 * at), WEST)
    })
}

impl Play {
    /// Each blow so far: who struck, what he needed, and what it did.
    fn blows(&self) -> Vec<(u32, i32, Effect)> {
        self.pick(|event| match event {
            BattleEvent::Blow { unit, roll, .. } => Some((unit.0, roll.blow.check.natural(), roll.effect())),
            _ => None,
        })
    }

    fn strikers(&self) -> Vec<u32> {
        self.blows().into_iter().map(|blow| blow.0).collect()
    }

    /// Plays out the turn with these totals, and then lets Red win the next initiative.
    fn fight(&mut self, rolls: &[u8]) -> &mut Self {
        self.dice(&[totals(rolls), vec![6, 1]].concat()).end_turn()
    }

    fn fight_next_turn(&mut self, rolls: &[u8]) -> &mut Self {
        self.dice(&[totals(rolls), vec![6, 1]].concat()).order(Order::MoveFirst(true)).end_turn()
    }

    fn await_target(&mut self) -> &mut Self {
        self.pass_until(|decision| {
            matches!(decision.question, Question::Target { .. } | Question::FirstOrLast)
        })
    }
}

fn pair(attacker: &str, defender: &str) -> Field {
    Field::new().red_man(attacker, (10.0, 50.0), EAST).blue_man(defender, (18.0, 50.0), WEST)
}

#[test]
fn example_1_sword_against_pike() {
    let mut play = pair("sword/chain-shield", "pike/leather").start();
    play.charge(0, 1).fight(&[7, 4, 6, 7]).fight_next_turn(&[5, 7, 6, 8]);
    assert_eq!(play.strikers(), [1, 0, 0, 0, 0, 0, 1, 0]);
    assert!(play.blows().iter().all(|blow| blow.1 == 8));
    assert_eq!((play.unit(1).morale.fate, play.times(Rule::ChargeContinuation)), (Some(Fate::Destroyed), 0));
}

#[test]
fn example_2_the_swordsman_parries_a_halberd() {
    for (roll, effect, blows, weapon) in [
        (5, Effect::Misses, 2, Some(Weapon::Sword)),
        (7, Effect::Parried, 2, Some(Weapon::Sword)),
        (6, Effect::BreaksWeapon, 1, Some(Weapon::Dagger)),
        (8, Effect::Kills, 1, None),
    ] {
        let mut play = pair("halberd/plate", "sword/chain").start();
        play.advance(0, 6.0).await_offer();
        assert_eq!(play.question(), Question::Offer(Offer::Parry { unit: UnitId(1), other: UnitId(0) }));
        play.dice(&totals(&[roll, 2])).order(Order::Answer(true));
        assert_eq!((play.blows()[0], play.blows().len()), ((0, 6, effect), blows));
        assert_eq!(play.unit(1).man().filter(|_| play.unit(1).is_alive()).map(|man| man.weapon()), weapon);
    }
    let mut play = pair("sword/chain", "spear/chain").start();
    play.charge(0, 1).await_offer();
    assert_eq!(
        play.question(),
        Question::Offer(Offer::Parry { unit: UnitId(0), other: UnitId(1) }),
        "the spear is not asked"
    );
}

#[test]
fn a_man_whose_dagger_breaks_surrenders() {
    let mut play = pair("halberd/chain", "dagger/chain").start();
    play.advance(0, 6.0).await_offer().dice(&totals(&[2, 6])).order(Order::Answer(true));
    assert_eq!((play.strikers(), play.unit(1).morale.fate), (vec![1, 0], Some(Fate::Disarmed)));
}

#[test]
fn example_3_a_knight_is_unhorsed_stunned_for_three_turns_and_killed_on_a_7() {
    let charged = |mark| {
        let mut play = pair("lance/plate-shield/horse", "sword/chain-shield").start();
        play.charge(0, 1).dice(&totals(&[9])).await_target().order(Order::Strike(UnitId(0), mark));
        play
    };
    assert_eq!(charged(Mark::Man).fight(&[5]).blows(), [(0, 5, Effect::Kills)]);
    assert_eq!(
        charged(Mark::Man).fight(&[4, 11, 12]).blows()[1..],
        [(1, 12, Effect::Misses), (1, 12, Effect::Kills)]
    );

    let mut play = charged(Mark::Unhorse);
    play.dice(&[totals(&[4, 11]), vec![6], totals(&[6]), vec![6, 1]].concat()).end_turn();
    assert_eq!(play.blows()[1..], [(1, 11, Effect::Unhorses), (1, 7, Effect::Misses)]);
    for turn in 2..=4 {
        assert!(play.unit(0).is_stunned(), "turn {turn}");
        play.fight_next_turn(&[6]);
    }
    assert!(!play.unit(0).is_stunned() && play.unit(0).person.as_ref().unwrap().loose_horse.is_some());
    assert_eq!(play.strikers().iter().filter(|&&striker| striker == 0).count(), 1);
}

#[test]
fn a_man_who_will_not_stand_to_horse_runs_and_is_fought_as_a_second_round_if_caught() {
    let mut play = pair("lance/chain/horse", "sword/chain").start();
    // He needs 8 to stand, and then 1 or 2 to turn and fight. The lance then needs 6, less only 1.
    play.charge(0, 1).dice(&[3, 4, 5, 2, 3]).end_turn();
    assert_eq!(play.times(Rule::ChargeContinuation), 1);
    assert_eq!(play.blows(), [(0, 5, Effect::Kills)]);
}

#[test]
fn from_round_2_the_horse_strikes_too() {
    let mut play = pair("sword/plate/horse", "sword/leather").start();
    play.advance(0, 6.0).fight(&[2, 2]).fight_next_turn(&[2, 2, 7]);
    assert_eq!(play.blows()[2..], [(0, 7, Effect::Misses), (0, 7, Effect::Misses), (0, 7, Effect::Kills)]);
    assert_eq!(play.blows()[..2], [(0, 6, Effect::Misses), (1, 11, Effect::Misses)]);
}

#[test]
fn several_on_one_go_first_blow_holders_then_the_pair_then_the_rest() {
    // The defender has a sword. A mace attacks first by right, and a spear is answered by the lighter weapon.
    let field =
        Field::new().red_man("spear/chain", (10.0, 47.0), EAST).red_man("sword/chain", (10.0, 50.0), EAST);
    let mut play =
        field.red_man("mace/chain", (10.0, 53.0), EAST).blue_man("sword/chain", (18.0, 50.0), WEST).start();
    for (man, y) in (0..).zip([48.0, 50.0, 52.0]) {
        play.order(go(man, (15.5, y)));
    }
    play.await_target();
    assert!(matches!(play.question(), Question::Target { unit: UnitId(3), choices } if choices.len() == 3));
    play.order(Order::Strike(UnitId(1), Mark::Man)).fight(&[2, 2, 2, 2]);
    assert_eq!(play.strikers(), [2, 1, 3, 0]);
    // Blows left over when he dies are lost.
    play.dice(&totals(&[12])).order(Order::MoveFirst(true)).end_turn();
    assert_eq!(play.strikers()[4..], [1]);
}

#[test]
fn each_survivor_turns_to_face_his_target() {
    let mut play = Field::new()
        .red_man("sword/chain", (10.0, 50.0), EAST)
        .blue_man("sword/chain", (18.0, 50.0), EAST)
        .start();
    play.charge(0, 1).fight(&[2]);
    assert_eq!((play.blows(), play.unit(1).pose.facing), (vec![(0, 7, Effect::Misses)], Angle::new(WEST)));
}

#[test]
fn a_charger_has_at_most_one_more_fight_in_the_turn() {
    let field = Field::new().red_man("sword/chain", (10.0, 50.0), EAST);
    let field =
        [14.5, 18.5, 21.5].into_iter().fold(field, |field, x| field.blue_man("mace/none", (x, 50.0), WEST));
    let mut play = with_reserves(field).start();
    play.charge(0, 8).dice(&[totals(&[12, 12]), vec![6, 1]].concat()).end_turn();
    assert_eq!([8, 9, 10].map(|man| play.unit(man).is_alive()), [false, false, true]);
    assert_near(play.center(0), (17.5, 50.0));
}

#[test]
fn a_run_on_stops_abreast_of_a_man_whom_it_would_pass_and_strikes_the_side_that_it_came_from() {
    let field = Field::new().red_man("sword/chain/horse", (10.0, 50.0), EAST);
    let field = field.blue_man("mace/none", (15.0, 50.0), WEST);
    let mut play = with_reserves(field.blue_man("mace/chain", (22.0, 51.5), WEST)).start();
    play.charge(0, 8).dice(&totals(&[12, 12, 12, 2, 2, 7])).end_turn();
    assert_near(play.center(0), (22.0, 50.0));
    assert_eq!(
        (play.strikers(), play.unit(0).lock_with(UnitId(9)).unwrap().from),
        (vec![0, 0, 9], Aspect::Front)
    );
}

#[test]
fn one_mans_run_on_gives_no_other_man_a_second_round() {
    let field =
        Field::new().red_man("sword/chain", (10.0, 20.0), EAST).red_man("sword/chain", (10.0, 50.0), EAST);
    let field = [(15.0, 20.0), (16.2, 20.0), (15.0, 50.0)]
        .into_iter()
        .fold(field, |field, at| field.blue_man("mace/none", at, WEST));
    let mut play = with_reserves(field).start();
    play.advance(0, 5.0).charge(1, 11).fight(&[12, 12]);
    assert_eq!((play.strikers(), play.times(Rule::ChargeContinuation)), (vec![0, 1], 1));
}

#[test]
fn a_horse_strikes_its_old_foe_when_its_rider_turns_to_a_new_one() {
    let mut play =
        pair("sword/leather/horse", "mace/plate").blue_man("mace/plate", (14.0, 56.0), NORTH).start();
    play.advance(0, 6.0).fight(&[2, 2]).order(Order::MoveFirst(false));
    play.order(Order::Move { unit: UnitId(2), route: Route::to(play.center(0)) });
    play.pass_until(|decision| matches!(decision.question, Question::Target { unit: UnitId(0), .. }));
    play.order(Order::Strike(UnitId(2), Mark::Man)).fight(&[2, 2, 2, 2]);
    let kicked = |event: &BattleEvent| matches!(event, BattleEvent::Blow { enemy: UnitId(1), stroke, .. } if stroke.place == Place::Horse);
    assert_eq!(play.events.iter().filter(|event| kicked(event)).count(), 1);
}

#[test]
fn a_man_who_steps_out_can_be_shot_on_his_way() {
    let mut play =
        pair("sword/chain", "sword/chain").blue_man("longbow/leather", (10.0, 58.0), NORTH).start();
    play.advance(0, 4.0).fight(&[2, 2]).fight_next_turn(&[2, 2]).fight_next_turn(&[2, 2]);
    play.order(Order::MoveFirst(true));
    play.order(go(0, (6.0, 50.0)));
    assert_eq!(play.question(), Question::PassThrough { mover: UnitId(0), shooters: vec![UnitId(2)] });
}

#[test]
fn after_three_rounds_with_no_loss_a_man_may_step_out() {
    let mut play = pair("sword/chain", "sword/chain").start();
    let back = |inches: f64| go(0, (17.0 - inches, 50.0));
    play.charge(0, 1).fight(&[2, 2]).fight_next_turn(&[2, 2]);
    assert!(!crate::battle::core::movement::may_step_out(play.unit(0)));
    play.fight_next_turn(&[2, 2]).order(Order::MoveFirst(true));
    assert_eq!(play.refusal(back(2.0)), Some(Refusal::StillInReach));
    assert!(!play.order(back(4.0)).unit(1).in_melee());
}

#[test]
fn a_band_checks_at_a_third_and_at_two_thirds_a_troop_type_at_a_time() {
    let field = (0..4).fold(Field::new(), |field, at| {
        field.red_man("longbow/leather", (10.0, 40.0 + 5.0 * f64::from(at)), EAST)
    });
    let men = ["mace/none", "mace/none", "mace/none", "mace/none", "sword/chain/leader", "mace/none"];
    let field = (0..)
        .zip(men)
        .fold(field, |field, (at, man)| field.blue_man(man, (20.0, 40.0 + 5.0 * f64::from(at)), WEST));
    let checks = |play: &Play| {
        play.pick(|event| match event {
            BattleEvent::BandCheck { men, dead, roll, .. } => {
                Some((*dead, men.len(), roll.check.natural(), roll.passed()))
            }
            _ => None,
        })
    };
    let mut play = field.start();
    play.await_fire().dice(&totals(&[12, 12, 7, 6, 3])).order(volleys(&[(0, 4), (1, 5)]));
    // Light foot need 8 and heavy foot 7, less 1 for the leader.
    assert_eq!(checks(&play), [(2, 3, 7, true), (2, 1, 6, true)]);
    play.next_turn().await_fire().dice(&totals(&[12, 12, 6, 6])).order(volleys(&[(2, 6), (3, 7)]));
    assert_eq!(checks(&play)[2..], [(4, 1, 6, true), (4, 1, 7, false)]);
    assert_eq!((play.unit(9).morale.fate, play.view().progress.outcome), (Some(Fate::FailedCheck), None));
}

#[test]
fn the_odds_shown_are_those_of_the_battle() {
    let matches = [
        ("sword/chain-shield", "pike/leather", false),
        ("halberd/chain", "sword/plate", true),
        ("mace/chain/horse", "spear/leather-shield", false),
    ];
    for (attacker, defender, parries) in matches {
        let mut play = pair(attacker, defender).start();
        play.advance(0, 6.0);
        let stances = [Stance::default(), Stance { parries, ..Stance::default() }];
        let shown = play.duel(0, 1).chances(stances)[Role::Attacker];
        let (start, trials) = (play.battle.snapshot(), 600);
        let wins = (0..trials).filter(|&seed| {
            play.battle.restore(&start);
            play.battle.load_dice(Dice::seeded(seed));
            while play.view().progress.outcome.is_none() {
                let Some(Decision { question, side }) = play.view().decision.clone() else {
                    play.battle.step();
                    continue;
                };
                let parry = parries
                    && side == Side::Blue
                    && play.view().turn() == 1
                    && matches!(question, Question::Offer(_));
                play.battle.order(&if parry { Order::Answer(true) } else { question.declined() }).unwrap();
            }
            !play.unit(1).is_alive()
        });
        let seen = wins.count() as f64 / trials as f64;
        // Three standard deviations.
        assert!(
            (seen - shown).abs() < 3.0 * (shown * (1.0 - shown) / trials as f64).sqrt(),
            "{attacker}: {seen} against {shown}"
        );
    }
}
