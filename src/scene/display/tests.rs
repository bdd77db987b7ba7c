//! Where labels go, and what a display list holds.

use super::*;
use crate::battle::Battle;
use crate::battle::tests::{Field, NORTH, SOUTH, stock};
use crate::rules::Dice;

/// About the size of the window's text.
fn measure(label: &Label) -> Vector {
    Vector::new(label.text.chars().count() as f64 * 6.5, 14.0)
}

fn whole_table(view: &View, size: Vector, always: &[UnitId]) -> DisplayList {
    let table = view.ground().size;
    let mut canvas = Canvas::new(Viewport::fitting((Vector::ZERO, table), table, size), Palette::Usual);
    position(&mut canvas, view, &[], None, &[]);
    tags::show(&mut canvas, view, None, always);
    canvas.finish(measure)
}

fn opening(name: &str) -> View {
    Battle::new(stock(name), Dice::seeded(0)).table().clone()
}

const SMALL: Vector = Vector::new(936.0, 586.0);
const LARGE: Vector = Vector::new(1576.0, 946.0);

#[test]
fn every_name_is_joined_to_its_own_unit_and_covers_nothing() {
    let battles = ["hastings", "even-field", "five-hosts", "first-battle", "bandit-camp", "dungeon-door"];
    for (name, size) in battles.into_iter().flat_map(|name| [(name, SMALL), (name, LARGE)]) {
        let view = opening(name);
        let list = whole_table(&view, size, &[]);
        let bodies: Vec<_> = view.on_table().map(|unit| list.viewport.rect(&unit.body)).collect();
        let names: Vec<_> =
            list.labels.iter().filter(|placed| placed.label.kind == LabelKind::Name).collect();
        assert!(2 * names.len() > bodies.len(), "{name}: only {} of {} are named", names.len(), bodies.len());
        for placed in &names {
            let (text, [from, to]) = (&placed.label.text, placed.leader.unwrap());
            assert!(list.viewport.rect(&placed.label.beside).distance_to(to) < 0.01, "{name}: {text}");
            assert!(placed.rect.distance_to(from) < 0.01 && placed.rect.is_on(size), "{name}: {text}");
            assert!(!bodies.iter().any(|body| body.overlaps(&placed.rect)), "{name}: {text} covers figures");
            assert_eq!(
                names.iter().filter(|other| other.rect.overlaps(&placed.rect)).count(),
                1,
                "{name}: {text}"
            );
        }
    }
}

#[test]
fn in_a_line_each_name_is_behind_its_own_unit() {
    let field = [30.0, 38.0, 46.0, 54.0]
        .into_iter()
        .fold(Field::new(), |field, x| field.red("heavy-foot", (16, 8), (x, 60.0), NORTH));
    let play = field.blue_reserve().start();
    let list = whole_table(play.view(), Vector::splat(1000.0), &[]);
    for unit in play.view().army(Side::Red) {
        let placed = list
            .labels
            .iter()
            .find(|placed| placed.label.kind == LabelKind::Name && placed.label.beside == unit.body)
            .unwrap();
        let body = list.viewport.rect(&unit.body);
        let behind = placed.rect.center - body.center;
        assert!(
            behind.x.abs() < body.half.x && behind.y > body.half.y && placed.rect.distance(&body) < 6.0,
            "{placed:?}"
        );
        assert!(placed.label.text.ends_with(" 16"), "a shortened name keeps the strength");
    }
}

#[test]
fn the_unit_under_the_pointer_is_always_named_in_full() {
    let view = opening("hastings");
    for unit in view.on_table() {
        let list = whole_table(&view, SMALL, &[unit.id]);
        let is_its = |placed: &PlacedLabel| {
            placed.label.beside == unit.body && placed.label.text.starts_with(unit.name())
        };
        assert!(list.labels.iter().any(is_its), "{}", unit.name());
    }
}

fn shapes(list: &DisplayList) -> impl Iterator<Item = &Shape> {
    list.items.iter().filter_map(|item| if let Item::Shape(shape) = item { Some(shape) } else { None })
}

#[test]
fn two_men_who_fight_are_joined_by_one_bar() {
    let field =
        Field::new().red_man("sword/none", (50.0, 52.0), NORTH).blue_man("sword/none", (50.0, 47.0), SOUTH);
    let mut play = field.start();
    let bars = |view: &View| -> Vec<_> {
        shapes(&whole_table(view, LARGE, &[]))
            .filter(|shape| shape.fill == Color::GOLD)
            .flat_map(|shape| shape.paths.clone())
            .collect()
    };
    assert!(bars(play.view()).is_empty());
    play.charge(0, 1);
    let [bar] = &bars(play.view())[..] else { panic!("there is not one bar") };
    for man in [play.unit(0), play.unit(1)] {
        assert!(bar.iter().any(|at| at.distance(man.body.center) < man.body.half.x));
    }
}

#[test]
fn a_table_of_hundreds_of_units_has_few_shapes() {
    assert!(shapes(&whole_table(&opening("horde"), LARGE, &[])).count() < 20);
}

#[test]
fn where_two_lamps_overlap_it_is_no_darker_than_beside_one() {
    let field = Field::new().rule("light", "night").red_man("sword/none", (20.0, 80.0), NORTH).blue_man(
        "sword/none",
        (20.0, 20.0),
        SOUTH,
    );
    let field =
        field.terrain("campfire", (49.0, 49.0), (51.0, 51.0)).terrain("campfire", (52.0, 49.0), (54.0, 51.0));
    let mut canvas = Canvas::new(Viewport::centered(Vector::splat(50.0), 10.0, LARGE), Palette::Usual);
    darkness::darken(&mut canvas, field.start().view(), 1.0);
    let list = canvas.finish(measure);
    let winding = |path: &Vec<Vector>, at: Vector| -> f64 {
        path.iter().zip(path.iter().cycle().skip(1)).map(|(&from, &to)| (from - at).angle_to(to - at)).sum()
    };
    let darkness = |x: f64| -> f32 {
        let covers = |shape: &&Shape| {
            shape.paths.iter().map(|path| winding(path, Vector::new(x, 50.1))).sum::<f64>().abs() > 1.0
        };
        shapes(&list).filter(covers).map(|shape| shape.fill.opacity).sum()
    };
    assert_eq!(darkness(51.3), darkness(49.5));
    assert!((darkness(80.0) - 1.0).abs() < 1e-6);
    assert!(darkness(51.3) < 0.2);
}
