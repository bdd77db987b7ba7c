use super::grid::RuleTable;
use super::pages::FULL_HEIGHT;
use super::*;
use crate::battle::tests::{Field, NORTH, SOUTH, stock, volleys};
use crate::battle::{Casting, Magic, Order, SpellAim, Variety};
use crate::rules::fantasy::Spell;
use crate::scenario::source::Source;
use crate::scenario::{UnitId, stock};

fn text(sheets: &Sheets) -> String {
    let marks = sheets.pages.iter().flat_map(Drawing::each_mark);
    list(
        marks.filter_map(|(_, mark)| if let Mark::Text { text, .. } = mark { Some(text) } else { None }),
        " ",
    )
}

fn tables(scenario: Arc<Scenario>) -> Vec<RuleTable> {
    let view = opening(scenario);
    tables::needed(&view, &Entry::all(&view))
}

fn titles(tables: &[RuleTable]) -> Vec<&'static str> {
    tables.iter().map(|table| table.title).collect()
}

/// The head, and then the rows.
fn cells(tables: &[RuleTable], title: &str) -> Vec<String> {
    let table = tables.iter().find(|table| table.title == title).unwrap();
    [&table.head].into_iter().chain(&table.rows).map(|row| row.join("|")).collect()
}

fn pair(red: (&str, u32, u32), blue: (&str, u32, u32)) -> Field {
    let field = Field::new().red(red.0, (red.1, red.2), (50.0, 50.0), NORTH);
    field.blue(blue.0, (blue.1, blue.2), (50.0, 40.0), SOUTH)
}

#[track_caller]
fn assert_within_the_margins(sheets: &Sheets) {
    for (corner, mark) in sheets.pages.iter().flat_map(Drawing::each_mark) {
        let Mark::Text { at, text, style } = mark else { continue };
        let (start, end) = (corner + *at, corner + *at + Vector::X * style.width(text));
        assert!(
            start.cmpge(point(-1.0, 0.0)).all() && end.cmple(point(WIDTH + 1.0, FULL_HEIGHT)).all(),
            "{text} is at {start}"
        );
    }
}

#[test]
fn every_stock_battle_has_sheets_that_name_every_unit_within_the_margins() {
    for name in stock::names() {
        let sheets = Sheets::of_scenario(stock(name), None);
        let text = text(&sheets);
        assert!(stock(name).starting_units().all(|unit| text.contains(&unit.name)), "{name}");
        assert!(!sheets.lacks_letters() && !text.contains("rag him"), "{name}");
        assert_within_the_margins(&sheets);
    }
}

#[test]
fn foot_with_no_missiles_get_only_the_melee_rows_that_they_can_reach() {
    let tables = tables(pair(("light-foot", 12, 6), ("light-foot", 12, 6)).scenario());
    assert_eq!(
        titles(&tables),
        ["The turn", "Melee", "Morale after melee", "Rallying", "Turning", "Fatigue"]
    );
    // On a flank they strike as Heavy Foot.
    assert_eq!(cells(&tables, "Melee"), ["|Light Foot", "Light Foot|1 each, 6", "Heavy Foot|1 each, 5+"]);
}

#[test]
fn tired_troops_need_the_class_below_only_if_there_is_fatigue() {
    let head = |fatigue| {
        let field = pair(("armored-foot", 12, 6), ("armored-foot", 12, 6)).rule("fatigue", fatigue);
        cells(&tables(field.scenario()), "Melee").remove(0)
    };
    assert_eq!([head("on"), head("off")], ["|Heavy Foot|Armored Foot", "|Armored Foot"]);
}

#[test]
fn the_missile_table_has_only_as_many_rows_as_shooters_and_the_armor_of_their_targets() {
    let tables = tables(pair(("crossbowmen", 4, 4), ("heavy-horse", 6, 6)).scenario());
    assert_eq!(cells(&tables, "Missile fire"), ["Shooting|full armor", "1–3|0", "4|0, or 1 on 5+"]);
    assert!(titles(&tables).contains(&"Standing against horse") && !titles(&tables).contains(&"Catapults"));
}

#[test]
fn a_skirmish_has_only_its_own_weapons_and_armor() {
    let field = Field::new().red_man("spear/leather", (50.0, 50.0), NORTH);
    let tables = tables(field.blue_man("dagger/chain-shield", (50.0, 40.0), SOUTH).scenario());
    assert_eq!(titles(&tables), ["The turn", "Blows"]);
    let blows = cells(&tables, "Blows");
    assert_eq!((blows.len(), &*blows[0], &*blows[2]), (3, "|class|leather|chain and shield", "spear|8|8|10"));
}

#[test]
fn the_fantasy_table_has_only_the_creatures_present() {
    let tables = tables(pair(("hero", 1, 1), ("ogres", 4, 4)).scenario());
    let combat = cells(&tables, "Fantasy Combat Table");
    assert_eq!((combat.len(), &*combat[0], &*combat[1]), (3, "|Hero|Ogre", "Hero|7|9"));
    assert!(!titles(&tables).contains(&"Spells"));
}

#[test]
fn a_saves_boxes_are_ticked_for_its_losses_and_marked_where_the_unit_checks() {
    let mut play = Field::facing(("crossbowmen", 6, 6), ("heavy-foot", 12, 6), 10.0).start();
    // Six who shoot at half armor kill two.
    play.await_fire().dice(&[1]).order(volleys(&[(0, 2)]));
    let view = play.battle.table();
    // Heavy Foot check on losing over a third, and are removed at two thirds.
    let expected = Boxes { limits: Some([5, 8]), ..Boxes::new("", 12, 2) };
    assert_eq!(roster::boxes(&Entry::all(view)[2], view), [expected]);
}

fn wizard_at(at: (f64, f64), spells: &[&str]) -> Field {
    let field = Field::new().red("wizard", (1, 1), at, NORTH).with(&[], spells);
    field.red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).red_reserve().rule("spell-complexity", "off")
}

#[test]
fn a_saves_sheets_are_the_same_whatever_the_secrets() {
    let plays = [
        wizard_at((50.0, 80.0), &["haste"]),
        wizard_at((70.0, 70.0), &["conjure-elemental", "phantasmal-forces"]),
    ];
    let plays = plays.map(Field::start);
    for (side, are_same) in [(None, true), (Some(Side::Blue), true), (Some(Side::Red), false)] {
        let [first, second] = plays.each_ref().map(|play| Sheets::of_battle(play.battle.table(), side));
        assert_eq!(first.pages == second.pages, are_same);
        assert_eq!(text(&first).contains("Haste"), !are_same);
    }
}

#[test]
fn an_illusion_is_not_told_from_its_original() {
    let foot = UnitId(1);
    let [copied, exchanged] = [Variety::Copy(foot), Variety::Exchange(foot)].map(|variety| {
        let mut play = wizard_at((50.0, 80.0), &["phantasmal-forces"]).start();
        let aim = SpellAim::Place(Vector::new(58.0, 51.0).into());
        play.await_magic().order(Order::Magic(Magic::Cast(Casting {
            spell: Spell::PhantasmalForces,
            variety,
            aim,
        })));
        [None, Some(Side::Red)].map(|side| Sheets::of_battle(play.battle.table(), side))
    });
    assert!(copied[0].pages == exchanged[0].pages && copied[1].pages != exchanged[1].pages);
    assert_eq!(text(&copied[0]).matches("12 Heavy Foot").count(), 2);
}

#[test]
fn a_scenarios_sheets_are_the_referees_unless_a_side_is_named() {
    let sheets = |side| text(&Sheets::of_scenario(wizard_at((50.0, 80.0), &["haste"]).scenario(), side));
    assert!(sheets(None).contains("Knows Haste") && sheets(None).contains("At 50, 80.5"));
    assert!(!sheets(Some(Side::Blue)).contains("Haste") && !sheets(Some(Side::Blue)).contains("80.5"));
}

#[test]
fn the_longest_names_and_the_largest_unit_stay_on_the_page() {
    let mut field = pair(("heavy-foot", 1000, 40), ("heavy-foot", 12, 6)).objective((20.0, 20.0));
    let long = "W".repeat(100);
    (field.0.name, field.0.red.name, field.0.briefing) = (long.clone(), long.clone(), "W".repeat(10_000));
    (field.0.red.units[0].name, field.0.objectives[0].name) = (Some(long.clone()), long);
    assert_within_the_margins(&Sheets::of_scenario(field.scenario(), None));
}

#[test]
fn every_letter_of_a_name_belongs_to_one_glyph() {
    for name in
        [r") Tj \ <b>", "Ætheling's fiffl", "Дружина", "e\u{301}\u{200d}x", "武士 🐉", "لا سلام 12", "שלום"]
    {
        let mut letters: Vec<_> =
            Face::Bold.shape(name).iter().flat_map(|glyph| glyph.text.chars()).collect();
        let mut expected: Vec<_> = name.chars().collect();
        letters.sort_unstable();
        expected.sort_unstable();
        assert_eq!(letters, expected, "{name}");
    }
}

#[test]
fn an_armys_sheets_have_no_map_and_tables_for_any_enemy() {
    let army = r#"Army(name: "The Militia", budget: 100, units: [(troops: "pikemen", figures: 20)])"#;
    let sheets =
        Sheets::of_army(&Army::load(&Source::new("army", army)).unwrap(), &Options::default()).unwrap();
    let text = text(&sheets);
    assert!(text.contains("20 Pikemen") && text.contains("Heavy Horse") && !text.contains("Squares"));
    assert!(sheets.pdf(Paper::A4).unwrap().starts_with(HEADING));
}
