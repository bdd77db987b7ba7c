//! Each of the sixteen spells, cast in a battle.

use super::*;
use crate::battle::modules::fantasy::light;
use crate::battle::modules::magic::targets;
use crate::rules::ability::Element;
use crate::rules::options::Light;

/// The wizard is unit 0, at (50, 50.5). Red's foot are unit 1, and Blue's `enemy` unit 2.
fn field(spell: Spell, enemy: (&str, u32, u32), gap: f64) -> Field {
    let red =
        Field::new().red("wizard", (1, 1), (50.0, 50.0), NORTH).with(&[], &[Spell::NAMES[spell as usize].0]);
    let red = red.red("heavy-foot", (12, 6), (30.0, 50.0), NORTH).rule("spell-complexity", "off");
    red.blue(enemy.0, (enemy.1, enemy.2), (50.0, 50.0 - gap), SOUTH).blue_reserve()
}

fn casting(field: Field, spell: Spell, variety: Variety, aim: SpellAim) -> Play {
    let mut play = field.start();
    play.await_magic().order(Order::Magic(Magic::Cast(Casting { spell, variety, aim })));
    play
}

fn worked(spell: Spell, aim: SpellAim) -> Play {
    casting(field(spell, ("heavy-foot", 12, 6), 30.0), spell, Variety::Plain, aim)
}

fn place(x: f64, y: f64) -> SpellAim {
    SpellAim::Place(Vector::new(x, y).into())
}

impl Play {
    fn keep_up(&mut self) -> &mut Self {
        self.await_magic().order(Order::Magic(Magic::Maintain(None)))
    }
}

#[test]
fn darkness_brings_dusk_and_then_night_while_it_is_kept_up() {
    let mut play = worked(Spell::Darkness, SpellAim::Nothing);
    assert_eq!(light::now(play.next_turn().view()), Light::Dusk);
    assert_eq!(light::now(play.keep_up().next_turn().view()), Light::Night);
    assert_eq!(light::now(play.advance(0, 1.0).view()), Light::Day, "moving disturbs him");
}

#[test]
fn wizard_light_lets_men_within_two_feet_march_at_night() {
    let field = field(Spell::WizardLight, ("heavy-foot", 12, 6), 30.0).rule("light", "night");
    let mut play = casting(field, Spell::WizardLight, Variety::Plain, SpellAim::Nothing);
    play.next_turn();
    assert_eq!([1, 2].map(|unit| play.unit(unit).march().get()), [9.0, 4.5]);
}

#[test]
fn haste_lasts_three_turns_and_slowness_two() {
    for (spell, unit, moves) in
        [(Spell::Haste, 1, [13.5, 13.5, 13.5, 9.0]), (Spell::Slowness, 2, [4.5, 4.5, 9.0, 9.0])]
    {
        let mut play = worked(spell, SpellAim::Unit(UnitId(unit)));
        assert_eq!([(); 4].map(|()| play.next_turn().unit(unit).march().get()), moves);
    }
}

#[test]
fn a_phantasm_looks_real_to_the_enemy_and_goes_when_he_meets_it() {
    let field = field(Spell::PhantasmalForces, ("heavy-foot", 12, 6), 30.0);
    let mut play = casting(field, Spell::PhantasmalForces, Variety::Copy(UnitId(1)), place(50.0, 28.0));
    play.next_turn().blue_to_move();
    assert_eq!(
        (play.unit(4).strength(), play.unit(4).presence.illusory, play.truth(4).presence.illusory),
        (12, false, true)
    );
    assert!(!play.charge(2, 4).truth(4).is_alive());
    assert_eq!(play.view().points_lost(Side::Red), 0.0);
}

#[test]
fn detection_finds_elves_anywhere() {
    let field = field(Spell::Detection, ("elves", 6, 6), 40.0);
    assert!(field.clone().start().truth(2).is_hidden());
    assert!(!casting(field, Spell::Detection, Variety::Plain, SpellAim::Nothing).truth(2).is_hidden());
}

#[test]
fn a_levitated_figure_is_out_of_reach_until_the_spell_is_dropped() {
    let field = field(Spell::Levitate, ("heavy-foot", 12, 6), 8.0);
    let mut play = casting(field, Spell::Levitate, Variety::Plain, SpellAim::Unit(UnitId(0)));
    assert_eq!(play.next_turn().blue_to_move().refusal(charge(2, 0)), Some(Refusal::OutOfTheAir));
    assert!(!play.end_turn().truth(0).is_aloft());
}

#[test]
fn a_caster_who_walks_under_a_levitated_figure_is_past_before_it_comes_down() {
    let red = Field::new().red("wizard", (1, 1), (50.0, 50.0), NORTH).with(&[], &["levitate"]);
    let field = red.red("hero", (1, 1), (50.0, 46.0), NORTH).rule("spell-complexity", "off").blue_reserve();
    let mut play = casting(field, Spell::Levitate, Variety::Plain, SpellAim::Unit(UnitId(1)));
    assert!(play.next_turn().truth(1).is_aloft());
    play.order(go(0, (50.0, 46.5)));
    assert_near(play.truth(0).body.center, (50.0, 46.5));
    assert!(!play.truth(1).is_aloft() && !play.truth(1).body.overlaps(&play.truth(0).body));
}

#[test]
fn concealment_takes_a_unit_off_the_enemys_table() {
    let mut play = worked(Spell::Concealment, SpellAim::Unit(UnitId(1)));
    assert!(!play.next_turn().blue_to_move().unit(1).is_on_table() && play.truth(1).is_on_table());
}

#[test]
fn chaos_stops_six_inches_from_a_protected_caster_and_men_do_not() {
    for (enemy, front) in [("orcs", 44.5), ("heavy-foot", 47.0)] {
        let field = field(Spell::ProtectionFromEvil, (enemy, 6, 6), 12.0).rule("fear", "on-charge");
        let mut play = casting(field, Spell::ProtectionFromEvil, Variety::Plain, SpellAim::Nothing);
        assert_near(play.next_turn().blue_to_move().advance(2, 9.0).front(2), (50.0, front));
    }
}

#[test]
fn a_polymorphed_wizard_flies_and_keeps_his_shape_as_he_moves() {
    let field = field(Spell::Polymorph, ("heavy-foot", 12, 6), 45.0);
    let shape = {
        let play = field.clone().start();
        targets::varieties(play.view(), play.unit(0), Spell::Polymorph)[0]
    };
    let mut play = casting(field, Spell::Polymorph, shape, SpellAim::Nothing);
    play.next_turn().order(special_move(0, SpecialMove::TakeOff)).advance(0, 36.0).keep_up();
    assert_near(play.truth(0).pose.at(), (50.0, 14.0));
}

#[test]
fn a_confused_unit_goes_the_other_way() {
    let mut play = worked(Spell::Confusion, SpellAim::Unit(UnitId(2)));
    assert!(!play.next_turn().blue_to_move().unit(2).pace_effects.confused, "its owner does not know");
    assert_near(play.advance(2, 4.0).front(2), (50.0, 16.0));
    assert_near(play.next_turn().blue_to_move().advance(2, 4.0).front(2), (50.0, 20.0));
}

#[test]
fn a_false_wood_is_on_the_enemys_table_until_he_touches_it() {
    let mut play = worked(Spell::HallucinatoryTerrain, place(50.0, 29.0));
    assert_eq!(play.next_turn().view().ground().features.len(), 0);
    assert_eq!(play.blue_to_move().view().ground().features.len(), 1);
    assert_eq!(play.advance(2, 9.0).view().ground().features.len(), 0);
}

#[test]
fn an_elemental_that_is_let_go_turns_on_its_conjurer() {
    let field = field(Spell::ConjureElemental, ("heavy-foot", 12, 6), 40.0);
    let mut play =
        casting(field, Spell::ConjureElemental, Variety::Element(Element::Fire), place(50.0, 45.0));
    let elemental =
        play.battle.table().on_table().find(|unit| unit.troop().element().is_some()).unwrap().id.0;
    assert_eq!(play.next_turn().keep_up().truth(elemental).side(), Side::Red);
    assert_eq!(play.next_turn().next_turn().truth(elemental).side(), Side::Blue);
    let attacks_him = |event: &BattleEvent| matches!(*event, BattleEvent::Engaged { unit, enemy: UnitId(0), .. } if unit.0 == elemental);
    assert!(play.end_turn().events.iter().any(attacks_him));
}

#[test]
fn a_cloud_kills_the_ordinary_and_rolls_on_when_it_is_dropped() {
    for (enemy, dead) in [(("heavy-foot", 20, 20), 8), (("ogres", 3, 3), 0)] {
        let mut play =
            casting(field(Spell::Cloudkill, enemy, 8.0), Spell::Cloudkill, Variety::Plain, place(50.0, 30.0));
        assert_eq!(play.dead(2), dead, "6″ covers six figures, and touches two more");
        play.dice(&[6, 6]).next_turn().end_turn();
        assert_eq!(play.events.iter().filter(|event| matches!(event, BattleEvent::Blast(_))).count(), 2);
    }
}

#[test]
fn moving_terrain_carries_whoever_is_on_it_six_inches_a_turn() {
    let field =
        field(Spell::MovingTerrain, ("heavy-foot", 12, 6), 30.0).terrain("hill", (25.0, 46.0), (35.0, 56.0));
    let mut play = casting(field, Spell::MovingTerrain, Variety::Feature(0), place(30.0, 10.0));
    assert_near(play.next_turn().front(1), (30.0, 44.0));
    assert_near(play.keep_up().next_turn().view().ground().features[0].region.middle(), (30.0, 39.0));
}

#[test]
fn no_fireball_gets_into_an_anti_magic_shell() {
    let field = field(Spell::AntiMagicShell, ("wizard-fire", 1, 1), 15.0).rule("fireball-scatter", "off");
    let mut play = field.open(&[6, 1, 6, 1]);
    play.await_magic().order(cast(Spell::AntiMagicShell, SpellAim::Nothing)).await_fire();
    play.dice(&[1, 1]).order(aimed(2, (50.0, 50.5))).end_turn();
    assert_eq!((play.times(Rule::Fireball), play.dead(0)), (1, 0));
}

#[test]
fn a_casters_double_looks_like_a_caster_to_the_enemy_and_has_no_magic() {
    let field = field(Spell::PhantasmalForces, ("heavy-foot", 12, 6), 20.0);
    let mut play = casting(field, Spell::PhantasmalForces, Variety::Copy(UnitId(0)), place(60.0, 45.0));
    let double = play.next_turn().blue_to_move().view().on_table().last().unwrap();
    assert!(double.troop().caster().is_some() && double.id.0 > 3 && !double.presence.illusory);
    let id = double.id;
    assert!(play.keep_up().truth(id.0).is_on_table());
    // It is asked for no spell. Its side is asked for shots, so that the enemy cannot tell that it has none.
    assert!(matches!(play.question(), Question::Fire { .. }));
    assert_eq!(play.refusal(aimed(id.0, (50.0, 30.0))), Some(Refusal::Illusory));
}

#[test]
fn false_ground_may_be_of_any_natural_kind() {
    for kind in crate::battle::modules::magic::illusion::GROUNDS {
        let field = field(Spell::HallucinatoryTerrain, ("heavy-foot", 12, 6), 30.0);
        let mut play = casting(field, Spell::HallucinatoryTerrain, Variety::Ground(kind), place(50.0, 29.0));
        assert_eq!(play.next_turn().blue_to_move().view().ground().features[0].kind, kind);
        assert_eq!(play.advance(2, 9.0).view().ground().features.len(), 0, "{kind:?}");
    }
}

#[test]
fn the_enemys_log_is_the_same_whichever_secret_spell_is_cast_and_calls_no_double_an_illusion() {
    let log = |spell, variety, aim, viewer| {
        let play = casting(field(spell, ("heavy-foot", 12, 6), 30.0), spell, variety, aim);
        let (scenario, mut filter) =
            (&play.battle.table().scenario, EventFilter::new(&play.battle.table().scenario, viewer));
        let seen = play.events.iter().filter_map(|event| {
            let entry = narrate(scenario, &*filter.sees(scenario, event)?)?;
            Some(entry.for_viewer(scenario, &filter).title)
        });
        seen.take_while(|title| !title.contains("Turn 2")).collect::<Vec<_>>()
    };
    let [red, blue] = Side::BOTH.map(Viewer::Side);
    let confusion = log(Spell::Confusion, Variety::Plain, SpellAim::Unit(UnitId(2)), blue);
    assert_eq!(log(Spell::HallucinatoryTerrain, Variety::Plain, place(50.0, 29.0), blue), confusion);
    let double = |viewer| log(Spell::PhantasmalForces, Variety::Copy(UnitId(1)), place(50.0, 40.0), viewer);
    let more: Vec<_> = double(blue).into_iter().filter(|line| !confusion.contains(line)).collect();
    assert_eq!(more, ["Red Heavy Foot are seen in two places, and one is an illusion."]);
    assert!(double(red).iter().any(|line| line.contains("illusion")));
}

#[test]
fn a_caster_is_asked_for_his_magic_next_turn_whether_a_secret_spell_was_delayed_or_failed() {
    let confusion =
        Casting { spell: Spell::Confusion, variety: Variety::Plain, aim: SpellAim::Unit(UnitId(2)) };
    let mut delays = 0;
    for dice in (1..=6).flat_map(|face| [[1, face], [6, face]]) {
        let mut play =
            field(Spell::Confusion, ("heavy-foot", 12, 6), 30.0).rule("spell-complexity", "on").start();
        play.await_magic().dice(&dice).order(Order::Magic(Magic::Cast(confusion)));
        let delayed = !play.battle.table().progress.modules.magic.delayed.is_empty();
        assert_eq!(
            play.next_turn().await_magic().question(),
            Question::Magic { unit: UnitId(0) },
            "{dice:?}"
        );
        if delayed {
            delays += 1;
            let spells = &play.order(Order::Magic(Magic::Rest)).battle.table().progress.modules.magic;
            assert_eq!((spells.delayed.len(), spells.of(Spell::Confusion).count()), (0, 1));
        }
    }
    assert!(delays > 0);
}
