//! Spells at the walls.

use super::*;
use crate::rules::ability::Element;

/// Red's wizard stands at this distance down the table. It is his turn to cast.
fn wizard(spell: &str, y: f64, blues: &[(f64, f64)]) -> Play {
    let field = castle("WWW").gear("ladder", (40.0, 40.0)).rule("spell-complexity", "off");
    let field = field.single(Side::Red, "wizard", (9.0, y), NORTH).with(&[], &[spell]).blues(blues);
    // Nobody flees for fear of him.
    let mut play = field.with_reserves().open(&[6, 1, 6, 6, 6, 6]);
    play.red_to_move().dice(&[6; 4]).await_magic();
    play
}

#[test]
fn a_levitated_man_steps_on_to_a_top_only_if_he_touches_it() {
    let step = || SiegeOrder::Assign { men: vec![UnitId(0)], task: Some(Task::GoTo(point(9.0, 13.5))) };
    let [mut near, far] = [15.6, 17.0].map(|y| {
        let mut play = wizard("levitate", y, &[]);
        play.order(cast(Spell::Levitate, SpellAim::Unit(UnitId(0)))).next_turn();
        play
    });
    assert_eq!(far.refusal(step().into()), Some(Refusal::Aloft));
    near.give(step());
    assert_eq!((near.height(0), near.unit(0).is_aloft(), near.view().magic().running.len()), (1.0, false, 0));
}

#[test]
fn an_elemental_is_conjured_only_in_the_casters_sight() {
    let play = wizard("conjure-elemental", 16.0, &[]);
    let refusal = |x, y| {
        let (variety, aim) = (Variety::Element(Element::Earth), SpellAim::Place(point(x, y)));
        play.refusal(Order::Magic(Magic::Cast(Casting { spell: Spell::ConjureElemental, variety, aim })))
    };
    assert_eq!(
        [refusal(9.0, 20.0), refusal(7.0, 10.9)],
        [None, Some(Refusal::OutOfSight(TerrainKind::Wall))]
    );
}

#[test]
fn a_cloudkill_ends_at_a_wall() {
    // Its first move would take it from y = 19.5 to y = 10.5.
    let mut play = wizard("cloudkill", 20.0, &[(7.0, 15.6), (7.0, 11.4)]);
    play.order(cast(Spell::Cloudkill, SpellAim::Place(point(9.0, 5.0)))).end_turn();
    assert_eq!(
        ([0, 1].map(|man| play.dead(play.blue(man))), play.view().magic().running.len()),
        ([1, 0], 0),
        "{}",
        play.whole_log()
    );
}
