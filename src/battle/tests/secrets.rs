//! Nothing that a side is shown, or does, depends on its enemy's secrets.

pub mod pairs;
mod phantasms;

use super::*;
use crate::battle::modules::fantasy;

/// All that Red is shown and all that he orders in three turns, while Blue's elves creep about at `x`.
fn as_red_knows_it(x: f64, red: PlayerKind, sequence: &str) -> Vec<String> {
    let field = Field::new().red("heavy-foot", (12, 6), (45.0, 95.0), NORTH);
    let field = field.red("longbowmen", (8, 8), (55.0, 95.0), NORTH);
    let field = field.red("wizard-fire", (1, 1), (50.0, 98.0), NORTH);
    let field = field.blue("heavy-foot", (20, 10), (50.0, 50.0), SOUTH);
    let scenario =
        field.blue("elves", (8, 4), (x, 60.0), SOUTH).blue_reserve().rule("sequence", sequence).scenario();
    let (mut battle, mut known) = (Battle::new(scenario.clone(), Dice::seeded(3)), Vec::new());
    let (mut computer, mut filter) =
        (red.computer(Side::Red, 3).unwrap(), EventFilter::new(&scenario, Viewer::Side(Side::Red)));
    while battle.table().turn() <= 3 {
        if let Some(events) = battle.step() {
            let seen = events.iter().filter_map(|event| filter.sees(&scenario, event));
            for event in seen {
                known.push(format!("{event:?} {:?}", narrate(&scenario, &event).map(|entry| entry.title)));
            }
            continue;
        }
        let (view, elves) = (battle.view(), UnitId(4));
        let decision = view.decision.clone().unwrap();
        let order = match (decision.side, decision.question) {
            (Side::Red, question) => {
                let order = computer.decide(view, &|| battle.as_known()).unwrap();
                let states: Vec<_> = view.units.iter().map(|unit| &unit.state).collect();
                let refusal = check(view, &charge(0, 4)).err();
                known.push(format!("{question:?} {states:?} {:?} {refusal:?} {order:?}", view.progress));
                order
            }
            (_, Question::Move) if !view[elves].activity.marched => {
                Order::Move { unit: elves, route: Route::to(view[elves].body.center + Vector::Y * x / 30.0) }
            }
            (_, question) => question.declined(),
        };
        battle.order(&order).unwrap();
    }
    assert!(battle.table()[UnitId(4)].is_hidden(), "the elves were to stay out of the way");
    known
}

#[test]
fn moving_a_hidden_unit_changes_nothing_for_its_enemy() {
    for sequence in ["move-countermove", "simultaneous"] {
        for red in [PlayerKind::Recruit, PlayerKind::Captain, PlayerKind::General] {
            assert_eq!(
                as_red_knows_it(22.0, red, sequence),
                as_red_knows_it(80.0, red, sequence),
                "{red:?}, {sequence}"
            );
        }
    }
}

#[test]
fn a_march_that_blunders_into_the_unseen_starts_a_melee_in_which_they_are_safe() {
    let mut play =
        Field::facing(("heavy-foot", 12, 6), ("elves", 12, 6), 5.0).rule("unseen-first-round", "all").start();
    assert_eq!(play.plan(play.ahead(0, 9.0)).contact, None);
    assert_near(play.advance(0, 9.0).front(0), (50.0, 45.0));
    assert_eq!(play.end_turn().rounds()[0][0].1, 0);
}

#[test]
fn elves_are_shown_when_they_shoot_and_vanish_after_a_quiet_turn() {
    let mut play = Field::facing(("elves", 12, 6), ("armored-foot", 40, 10), 15.0).start();
    assert!(!play.await_fire().order(volleys(&[(0, 2)])).next_turn().truth(0).is_hidden());
    assert!(play.next_turn().truth(0).is_hidden());
}

#[test]
fn a_super_hero_finds_the_unseen_within_a_foot() {
    let hidden = |gap| Field::facing(("super-hero", 1, 1), ("elves", 6, 6), gap).start().truth(2).is_hidden();
    assert_eq!([hidden(12.0), hidden(12.5)], [false, true]);
}

impl Play {
    /// The whole log, as a viewer reads it.
    fn log(&self, viewer: Viewer) -> String {
        let scenario = &self.battle.table().scenario;
        let mut filter = EventFilter::new(scenario, viewer);
        let entries = self.events.iter().filter_map(|event| {
            let entry = narrate(scenario, &*filter.sees(scenario, event)?)?;
            Some(entry.for_viewer(scenario, &filter).to_string() + "\n")
        });
        entries.collect()
    }
}

const RED: Viewer = Viewer::Side(Side::Red);
const BLUE: Viewer = Viewer::Side(Side::Blue);

/// Red's wizard is unit 0, and his elves unit 1.
fn wizard_and_elves() -> Field {
    let field = Field::new()
        .red("wizard", (1, 1), (50.0, 90.0), NORTH)
        .with(&[], &["haste", "darkness", "confusion"]);
    field
        .red("elves", (8, 4), (30.0, 90.0), NORTH)
        .blue("heavy-foot", (12, 6), (50.0, 10.0), SOUTH)
        .rule("spell-complexity", "off")
}

#[test]
fn haste_on_unseen_elves_names_them_only_to_their_own_side() {
    let mut play = wizard_and_elves().start();
    play.await_magic().order(cast(Spell::Haste, SpellAim::Unit(UnitId(1)))).next_turn();
    assert!(play.truth(1).pace_effects.hasted && play.log(RED).contains("casts Haste on Red Elves"));
    for viewer in [BLUE, Viewer::Both] {
        assert!(
            play.log(viewer).contains("casts Haste on someone unseen") && !play.log(viewer).contains("Elves")
        );
        let running = &play.battle.table().seen_by(viewer).progress.modules.magic.running[0];
        assert_eq!((running.casting.aim, &running.affects[..]), (SpellAim::Nothing, &[][..]));
    }
}

#[test]
fn a_casters_spells_are_known_to_the_enemy_only_as_he_is_seen_to_cast_them() {
    let known =
        |play: &Play, viewer| play.battle.table().seen_by(viewer)[UnitId(0)].spells().collect::<Vec<_>>();
    let mut play = wizard_and_elves().start();
    play.await_magic().order(cast(Spell::Confusion, SpellAim::Unit(UnitId(2))));
    assert_eq!((known(&play, BLUE), known(&play, RED).len()), (vec![], 3));
    play.next_turn().await_magic().order(cast(Spell::Haste, SpellAim::Unit(UnitId(1))));
    assert_eq!(known(&play, BLUE), [Spell::Haste]);
    let position = crate::setup::scenario_of(&play.battle.table().seen_by(BLUE));
    assert_eq!(position.red.units[0].spells, ["haste"]);
}

#[test]
fn foot_who_touch_a_hidden_wizard_need_7_roll_6_and_pass_and_the_enemy_is_not_told_why() {
    // The check is for fear of a dragon, which is 14½″ from the foot and too far from the wizard to detect him.
    let check = |wizard_at: f64| {
        let field = Field::new()
            .red("heavy-foot", (12, 12), (50.0, 50.0), NORTH)
            .red("wizard", (1, 1), (50.0, wizard_at), NORTH)
            .red_reserve();
        let mut play = field.blue("dragon", (1, 1), (50.0, 35.5), SOUTH).start();
        play.blue_to_move().dice(&[3, 3]).order(Order::EndMove);
        play
    };
    let (near, far) = (check(51.0), check(58.0));
    let roll = |play: &Play| {
        let fear = play.events.iter().find_map(|event| match event {
            BattleEvent::Module(ModuleEvent::Fantasy(fantasy::Event::Fear { roll, .. })) => Some(roll),
            _ => None,
        });
        fear.map(|roll| (roll.check.needs, roll.passed()))
    };
    assert_eq!([roll(&near), roll(&far)], [Some((7, true)), Some((7, false))]);
    assert!(near.truth(1).is_hidden());
    let log = near.log(BLUE);
    assert!(log.contains("undisclosed") && !log.contains("inspired") && !log.contains("Wizard"), "{log}");
}

#[test]
fn a_hidden_wizard_frightens_those_within_his_charge_and_stays_unseen() {
    let faced = |gap| {
        let mut play =
            Field::facing(("wizard", 1, 1), ("heavy-foot", 12, 6), gap).rule("fear", "in-reach").start();
        play.blue_to_move().dice(&[6, 6]).order(Order::EndMove);
        play
    };
    assert_eq!([12.0, 12.5].map(|gap| faced(gap).times(Rule::Fear)), [1, 0]);
    let play = faced(12.0);
    assert!(play.truth(0).is_hidden() && play.log(RED).contains("before Red Wizard"));
    assert!(play.log(BLUE).contains("before something unseen") && !play.log(BLUE).contains("Wizard"));
}
