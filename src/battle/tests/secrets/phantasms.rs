//! A phantasm, and the unit that may change places with it.

use super::*;
use crate::analysis::report::Report;

const FOOT: UnitId = UnitId(1);

/// Red's wizard is unit 0, and his foot, 6″ wide, are unit 1. Blue's `enemy` is unit 3.
fn field(enemy: (&str, u32, u32), front: (f64, f64)) -> Field {
    let field = Field::new()
        .red("wizard", (1, 1), (50.0, 80.0), NORTH)
        .with(&[], &["phantasmal-forces", "conjure-elemental"]);
    let field = field.red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).red_reserve();
    field.blue(enemy.0, (enemy.1, enemy.2), front, SOUTH).blue_reserve().rule("spell-complexity", "off")
}

/// A double that stands this far to the right of a unit.
fn double(play: &Play, variety: Variety, gap: f64) -> Order {
    let (Variety::Copy(of) | Variety::Exchange(of)) = variety else { unreachable!() };
    let body = play.truth(of.0).body;
    let aim = SpellAim::Place((body.center + Vector::X * (2.0 * body.half.x + gap)).into());
    Order::Magic(Magic::Cast(Casting { spell: Spell::PhantasmalForces, variety, aim }))
}

impl Play {
    fn make_double(&mut self, variety: Variety) -> &mut Self {
        let order = double(self.await_magic(), variety, 2.0);
        self.order(order)
    }

    fn twin(&self, id: UnitId) -> UnitId {
        self.view().scenario.twin(id).unwrap()
    }
}

#[test]
fn after_a_change_of_places_a_charge_at_the_old_place_meets_air_and_the_army_has_lost_nothing() {
    let mut play = field(("heavy-foot", 12, 6), (48.0, 40.0)).start();
    let before = play.center(1);
    play.make_double(Variety::Exchange(FOOT)).next_turn().blue_to_move().charge(3, 1);
    let (table, real) = (play.battle.table(), play.twin(FOOT));
    assert!(!table[FOOT].is_alive() && table[real].strength() == 12 && !table[real].presence.doubled);
    assert_near(table[real].body.center, (before.x + 8.0, before.y));
    assert_eq!([table.points_lost(Side::Red), table.seen_by(BLUE).points_lost(Side::Red)], [0.0; 2]);
    assert_eq!(Report::of(&table.scenario, &play.events).strength.last(), Some(&[1.0; 2]));
    assert!(play.log(BLUE).contains("Red Heavy Foot melt into air"));
}

/// Blue's archers kill some of a unit in this turn's missile phase.
fn shoot(play: &mut Play, target: UnitId) {
    play.pass_until(|decision| {
        decision.side == Side::Blue && matches!(decision.question, Question::Fire { .. })
    });
    play.dice(&[6]).order(volleys(&[(3, target.0)]));
}

#[test]
fn a_double_shows_its_originals_losses_and_later_losses_count_against_the_army() {
    let mut play = field(("archers", 4, 4), (53.0, 40.0)).start();
    shoot(&mut play, FOOT);
    let lost = play.truth(1).lost();
    assert!(lost > 0);
    play.next_turn().make_double(Variety::Exchange(FOOT)).next_turn();
    let (real, seen) = (play.twin(FOOT), play.battle.table().seen_by(BLUE));
    assert_eq!([FOOT, real].map(|id| seen[id].lost()), [lost; 2]);
    play.await_magic().order(Order::Magic(Magic::Maintain(None)));
    shoot(&mut play, real);
    // Heavy Foot cost 2 points each.
    let (table, points) = (play.battle.table(), f64::from(2 * 2 * lost));
    assert_eq!([table.points_lost(Side::Red), table.seen_by(BLUE).points_lost(Side::Red)], [points; 2]);
    let left = Report::of(&table.scenario, &play.events).strength.last().unwrap()[Side::Red];
    assert!((left - (1.0 - points / table.scenario.points(Side::Red))).abs() < 1e-9);
}

#[test]
fn the_two_change_places_only_within_three_inches_and_not_across_closed_ground() {
    let refusal = |field: Field, variety, gap| {
        let mut play = field.start();
        let order = double(play.await_magic(), variety, gap);
        play.refusal(order)
    };
    let open = || field(("heavy-foot", 12, 6), (50.0, 10.0));
    let barred = Some(Refusal::CannotChangePlaces);
    assert_eq!([3.0, 3.1].map(|gap| refusal(open(), Variety::Exchange(FOOT), gap)), [None, barred.clone()]);
    assert_eq!(refusal(open(), Variety::Copy(FOOT), 30.0), None);
    assert_eq!(
        refusal(open().terrain("pond", (53.5, 45.0), (55.0, 55.0)), Variety::Exchange(FOOT), 3.0),
        barred
    );
}

#[test]
fn a_caster_who_changes_places_keeps_up_the_spell_and_then_has_all_his_magic() {
    let mut play = field(("heavy-foot", 12, 6), (50.0, 10.0)).start();
    let real = play.make_double(Variety::Exchange(UnitId(0))).twin(UnitId(0));
    assert_eq!(play.next_turn().await_magic().question(), Question::Magic { unit: real });
    assert!(
        play.order(Order::Magic(Magic::Maintain(None))).truth(0).presence.illusory
            && play.truth(0).is_alive()
    );
    let variety = Variety::Element(crate::rules::ability::Element::Fire);
    let aim = SpellAim::Place(Vector::new(53.0, 76.0).into());
    let casting = Casting { spell: Spell::ConjureElemental, variety, aim };
    play.next_turn().await_magic().order(Order::Magic(Magic::Cast(casting)));
    assert!(
        !play.truth(0).is_alive()
            && play.battle.table().on_table().any(|unit| unit.troop().element().is_some())
    );
}

#[test]
fn a_unit_can_change_places_again_with_a_second_double() {
    let mut play = field(("heavy-foot", 12, 6), (50.0, 10.0)).start();
    let other = play.make_double(Variety::Exchange(FOOT)).twin(FOOT);
    play.next_turn().next_turn().make_double(Variety::Exchange(other));
    let table = play.battle.table();
    assert!(table[other].presence.illusory && table.starting_units(Side::Red).any(|unit| unit.id == FOOT));
}

#[test]
fn a_check_that_only_the_real_one_takes_is_kept_from_the_enemy_if_it_is_passed() {
    let mut play = field(("dragon", 1, 1), (53.0, 30.0)).start();
    play.make_double(Variety::Copy(FOOT)).next_turn();
    play.blue_to_move().advance(3, 8.0).dice(&[6, 6]).order(Order::EndMove);
    assert_eq!([RED, BLUE].map(|viewer| play.log(viewer).contains("Fear")), [true, false]);
}

#[test]
fn the_captain_changes_places_by_lot_and_attacks_the_same_one_whichever_is_real() {
    let varieties: Vec<_> = (0..12)
        .map(|seed| {
            let mut field =
                field(("heavy-foot", 12, 6), (50.0, 20.0)).first_with(&[], &["phantasmal-forces"]);
            field.0.red.units[0].at = Some((50.0, 55.0));
            let mut play = field.start();
            play.await_magic();
            match play.ask(&mut PlayerKind::Captain.computer(Side::Red, seed).unwrap()) {
                Order::Magic(Magic::Cast(casting)) => matches!(casting.variety, Variety::Exchange(_)),
                other => panic!("{other:?}"),
            }
        })
        .collect();
    assert!(varieties.contains(&true) && varieties.contains(&false));

    let attacked = [Variety::Copy(FOOT), Variety::Exchange(FOOT)].map(|variety| {
        let mut play = field(("heavy-horse", 8, 8), (53.0, 38.0)).start();
        play.make_double(variety).next_turn().blue_to_move();
        let mut captain = PlayerKind::Captain.computer(Side::Blue, 1).unwrap();
        play.ask(&mut captain);
        let why = captain.reasons().last().unwrap().why;
        let crate::ai::Why::Attack { enemy: target, .. } = why else { panic!("{why:?}") };
        (target, play.truth(target.0).presence.illusory)
    });
    assert!(attacked[0].0 == attacked[1].0 && attacked[0].1 != attacked[1].1);
}
