use super::*;
use crate::ai::PlayerKind;
use crate::analysis::Match;
use crate::battle::tests::{Field, NORTH, Play, SOUTH, stock, throw};
use crate::battle::{Casting, Detachment, Fate, Magic, Order, Shot, SpellAim, Variety};
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::Weapon;
use crate::scenario::source::Source;
use crate::scenario::{FigureFile, UnitFile, UnitId};

impl Play {
    fn muster(&self, side: Side) -> Muster {
        Muster::of(self.battle.table(), &self.events, side).unwrap()
    }
}

/// Dead, taken, deserted, fled, and in the new army.
fn counts(line: &Line) -> [u32; 5] {
    [line.fates.dead, line.fates.taken, line.fates.deserted, line.fates.fled, line.mustered]
}

/// Red's muster, if its first unit had left the table in this way.
fn after(field: Field, fate: Fate, events: &[BattleEvent]) -> Muster {
    let mut table = field.start().battle.table().clone();
    table.units.change_each(|unit| {
        if unit.id == UnitId(0) {
            unit.state.morale.fate = Some(fate);
        } else if unit.troop().is_commander() {
            unit.state.morale.fate = Some(Fate::LostWithUnit);
        }
    });
    Muster::of(&table, events, Side::Red).unwrap()
}

fn reloaded(muster: &Muster) -> Army {
    Army::load(&Source::new("army", &muster.army.text().unwrap())).unwrap()
}

#[test]
fn every_figure_is_accounted_for_and_the_army_loads() {
    for name in ["clearing", "first-battle", "road-ambush", "wizards-field", "night-raid"] {
        let players = [PlayerKind::Recruit, PlayerKind::Random];
        let game = Match { scenario: stock(name), players }.play(1).unwrap();
        for side in Side::BOTH {
            let muster = Muster::of(game.table(), game.events(), side).unwrap();
            assert_eq!(
                reloaded(&muster).validate_alone(muster.army.scale()).scenario.figures(),
                muster.figures()
            );
            for (line, unit) in muster.lines.iter().zip(game.table().starting_units(side)) {
                let lost_crew = if unit.troop().engine().is_some() { line.fates.fled } else { 0 };
                assert_eq!(
                    line.fates.dead + line.fates.taken + lost_crew + line.mustered,
                    unit.spec.figures,
                    "{name}"
                );
                assert!(!unit.is_alive() || line.mustered >= unit.strength() - unit.paralyzed(), "{name}");
            }
        }
    }
}

#[test]
fn the_dead_and_the_prisoners_stay_behind_and_guards_and_the_fleeing_come_back() {
    let mut play =
        Field::facing(("armored-foot", 24, 8), ("heavy-foot", 24, 8), 2.0).rule("prisoners", "on").start();
    // 2 kills to none, so the losers retreat. The winner's die of 5, and 1 for the retreat, takes 6, who need 2 guards.
    play.advance(0, 1.5).dice(&[throw(8, 2), throw(4, 0), vec![1, 5, 1, 6, 6]].concat()).end_turn();
    assert_eq!(counts(&play.muster(Side::Blue).lines[0]), [2, 6, 0, 16, 16]);
    assert_eq!(counts(&play.muster(Side::Red).lines[0]), [0, 0, 0, 0, 24]);
}

#[test]
fn a_commander_shares_the_fate_of_his_unit() {
    let field = Field::new().red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).red(
        "commander",
        (1, 1),
        (50.0, 60.0),
        NORTH,
    );
    let joined = [BattleEvent::CommanderJoined { commander: UnitId(1), unit: UnitId(0) }];
    let lines = |fate| after(field.clone(), fate, &joined).lines.iter().map(counts).collect::<Vec<_>>();
    assert_eq!(lines(Fate::FledTable), [[0, 0, 0, 12, 12], [0, 0, 0, 1, 1]]);
    assert_eq!(lines(Fate::Surrendered), [[0, 12, 0, 0, 0], [0, 1, 0, 0, 0]]);
    assert_eq!(lines(Fate::Destroyed), [[12, 0, 0, 0, 0], [1, 0, 0, 0, 0]]);
}

#[test]
fn with_nobody_left_the_army_is_empty_and_still_loads() {
    let muster = after(Field::new().red("heavy-foot", (12, 6), (50.0, 50.0), NORTH), Fate::Destroyed, &[]);
    assert_eq!(muster.summary(), "Nobody is left. 12 dead.");
    // Heavy Foot cost 2 points each.
    assert_eq!((reloaded(&muster).troops.len(), muster.army.budget), (0, 24.0));
}

#[test]
fn an_abandoned_engine_is_lost() {
    let muster = after(Field::new().red("light-catapult", (4, 2), (50.0, 50.0), NORTH), Fate::Abandoned, &[]);
    assert_eq!((muster.figures(), &*muster.lines[0].story()), (0, "4 fled, the engine is lost"));
}

#[test]
fn an_entry_keeps_what_was_written_but_not_a_formation_that_it_is_too_small_for() {
    let mut field = Field::new().red("heavy-foot", (16, 4), (50.0, 50.0), NORTH).formation("square");
    (field.0.red.units[0].name, field.0.red.units[0].grade) = (Some("The Guard".to_owned()), Some(17));
    let written = UnitFile { at: None, facing: None, ..field.0.red.units[0].clone() };
    let left = |figures: u32| {
        let lost =
            BattleEvent::Detached { unit: UnitId(0), figures: 16 - figures, why: Detachment::Captured };
        reloaded(&after(field.clone(), Fate::FledTable, &[lost])).troops.units.remove(0)
    };
    assert_eq!(left(14), UnitFile { figures: Some(14), ..written.clone() });
    assert_eq!(left(3), UnitFile { figures: Some(3), files: None, ..written });
}

#[test]
fn mercenaries_who_change_sides_are_mustered_by_the_enemy() {
    let field =
        Field::facing(("heavy-foot", 12, 6), ("heavy-foot", 12, 6), 30.0).first_with(&["mercenary"], &[]);
    let play = field.rule("mercenaries", "on").open(&[6, 3, 6, 1]);
    assert_eq!(counts(&play.muster(Side::Red).lines[0]), [0, 0, 12, 0, 0]);
    assert_eq!(Side::BOTH.map(|side| play.muster(side).figures()), [100, 124]);
}

#[test]
fn a_caster_keeps_his_spells_and_an_illusion_is_left_out() {
    let field =
        Field::new().red("wizard", (1, 1), (50.0, 80.0), NORTH).with(&["lightning"], &["phantasmal-forces"]);
    let field = field.red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).red_reserve();
    let mut play =
        field.blue("heavy-foot", (12, 6), (48.0, 40.0), SOUTH).rule("spell-complexity", "off").start();
    let (variety, aim) =
        (Variety::Exchange(UnitId(1)), SpellAim::Place(crate::geometry::Vector::new(58.0, 51.0).into()));
    play.await_magic().order(Order::Magic(Magic::Cast(Casting {
        spell: Spell::PhantasmalForces,
        variety,
        aim,
    })));
    assert_eq!(play.next_turn().muster(Side::Red).figures(), 113);
    // The charge dispels the illusion, which has the real unit's first id.
    let muster = play.blue_to_move().charge(3, 1).muster(Side::Red);
    assert_eq!(counts(&muster.lines[1]), [0, 0, 0, 0, 12]);
    assert_eq!(
        [&muster.army.troops.units[0].with, &muster.army.troops.units[0].spells],
        [&["lightning"], &["phantasmal-forces"]]
    );
}

#[test]
fn an_enchanted_arrow_that_was_shot_is_gone() {
    let field = Field::facing(("hero", 1, 1), ("ogres", 4, 4), 10.0);
    let mut play = field.first_with(&["bow", "enchanted-arrow", "enchanted-arrow"], &[]).start();
    play.await_fire().order(Order::Fire(vec![Shot::Enchanted { unit: UnitId(0), target: UnitId(2) }]));
    assert_eq!(play.muster(Side::Red).army.troops.units[0].with, ["bow", "enchanted-arrow"]);
}

#[test]
fn a_dead_horse_and_a_broken_weapon_are_gone_but_an_unhorsed_man_remounts() {
    let mut field = Field::new().red_man("lance/plate/horse", (50.0, 50.0), NORTH).blue_man(
        "sword/chain",
        (50.0, 20.0),
        SOUTH,
    );
    field.0.red.figures[0].spares = vec!["sword".to_owned(), "mace".to_owned()];
    let written = FigureFile { at: None, facing: None, ..field.0.red.figures[0].clone() };
    let left = |events: &[BattleEvent]| {
        reloaded(&after(field.clone(), Fate::FledTable, events)).troops.figures.remove(0)
    };
    let thrown = |dead_horse| BattleEvent::Thrown { unit: UnitId(0), dead_horse, die: 1, turns: 0 };
    assert_eq!(left(&[thrown(None)]), written);
    let broke =
        BattleEvent::WeaponBroke { unit: UnitId(0), weapon: Weapon::Sword, draws: Some(Weapon::Mace) };
    let on_foot = FigureFile { mount: None, weapon: Some("mace".to_owned()), spares: Vec::new(), ..written };
    assert_eq!(left(&[thrown(Some(Default::default())), broke]), on_foot);
}

#[test]
fn the_scenarios_own_troop_types_go_with_the_army_into_its_next_battle() {
    let mut field = Field::new().red("heavy-foot", (12, 6), (50.0, 50.0), NORTH);
    let own = |name: &str, like: &str| TroopFile {
        name: name.to_owned(),
        like: like.to_owned(),
        points: Some(7.0),
        ..TroopFile::default()
    };
    field.0.troops = vec![own("Guards", "heavy-foot"), own("Unused", "archers"), own("Old Guards", "guards")];
    field.0.red.units[0].troops = "old-guards".to_owned();
    let (mut next, muster) = (Field::new().0, field.start().muster(Side::Red));
    reloaded(&muster).enlist(&mut next, Side::Blue);
    assert_eq!(
        (next.troops, muster.points),
        (vec![own("Guards", "heavy-foot"), own("Old Guards", "guards")], 84.0)
    );
}

#[test]
fn the_survivors_of_a_story_are_an_army_that_loads() {
    for name in ["village", "rearguard", "convoy"] {
        let game = Match { scenario: stock(name), players: [PlayerKind::Recruit; 2] }.play(1).unwrap();
        for side in Side::BOTH {
            let muster = Muster::of(game.table(), game.events(), side).unwrap();
            assert_eq!(
                reloaded(&muster).validate_alone(muster.army.scale()).scenario.figures(),
                muster.figures()
            );
        }
    }
}

#[test]
fn a_mixed_unit_keeps_the_figures_of_each_type_that_are_left() {
    let mut field = Field::new().red("medium-horse", (10, 10), (50.0, 50.0), NORTH);
    field.0.red.units[0].including =
        vec![crate::scenario::PartFile { troops: "heavy-horse".to_owned(), figures: 4 }];
    let figures = [0, 1, 9].map(|id| (crate::battle::FigureId(id), Default::default())).into();
    let unit = after(field, Fate::Left, &[BattleEvent::Fell { unit: UnitId(0), figures }])
        .army
        .troops
        .units
        .remove(0);
    assert_eq!((unit.figures, unit.including[0].figures), (Some(7), 2));
}
