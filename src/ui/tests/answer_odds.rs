//! Every short question shows the odds of each answer.

use super::*;
use crate::battle::SpellAim;
use crate::battle::tests::cast;
use crate::rules::fantasy::Spell;

/// The window at the first question that `wanted` accepts. Red moves first and gives `orders`; the rest is declined.
fn asked(field: Field, dice: &[u8], orders: Vec<Order>, wanted: fn(&Question) -> bool) -> Window {
    let mut game =
        game_after(field, &[&[6, 1], dice].concat(), [Order::MoveFirst(true)].into_iter().chain(orders));
    loop {
        game.advance().unwrap();
        let question = game.view().decision.as_ref().expect("the question is never asked").question.clone();
        if wanted(&question) {
            let mut window = Window::playing(game, HOTSEAT);
            if window.session().pause().is_some() {
                window.key(Key::Space);
            }
            return window;
        }
        game.order(question.declined()).unwrap();
    }
}

fn charge(unit: u32, target: u32) -> Order {
    Order::Charge { unit: UnitId(unit), target: UnitId(target), aim: None }
}

#[track_caller]
fn assert_shows(window: &Window, all: &[&str]) {
    all.iter().for_each(|words| assert!(window.shows(words), "{words}"));
}

#[test]
fn whom_to_fight() {
    let blue = [49.0, 51.0].map(|x| ("heavy-foot", (6, 2), (x, 50.0)));
    let field = armies(&[("heavy-foot", (12, 4), (50.0, 50.0))], &blue);
    let window = asked(field, &[], Vec::new(), |it| matches!(it, Question::Assign { .. }));
    // Three dice at the chosen enemy, and four back, each killing on a 6.
    assert_eq!(window.harness.query_all_by_label("On average you kill 0.5, and lose 0.7.").count(), 2);
}

#[test]
fn lapping_round() {
    let field = armies(&[("heavy-foot", (10, 10), (50.0, 50.0))], &[("pikemen", (10, 4), (50.0, 50.0))]);
    let window = asked(field, &[&[1; 8][..], &[6, 1]].concat(), Vec::new(), |it| {
        matches!(it, Question::Offer(Offer::LapRound { .. }))
    });
    // Those who face the pikes cannot hurt them. The four who lap round kill on a 5.
    assert_shows(&window, &["If they lap round", "you kill 1.3", "If they keep ranks", "you kill 0.0"]);
}

fn archers_beside_foot() -> Field {
    let blue = [("crossbowmen", (6, 6), (50.0, 50.0)), ("heavy-foot", (4, 4), (56.0, 50.0))];
    armies(&[("heavy-horse", (4, 4), (50.0, 60.0))], &blue).blue_reserve()
}

#[test]
fn pass_through_fire_and_refusing() {
    let at = |wanted| asked(archers_beside_foot(), &[], vec![charge(0, 1)], wanted);
    assert_shows(&at(|it| matches!(it, Question::PassThrough { .. })), &["If you shoot now", "If you wait"]);
    let window = at(|it| matches!(it, Question::Offer(Offer::Refuse { .. })));
    assert_shows(&window, &["If they step back, and Heavy Foot fight", "If they fight"]);
    assert_eq!(window.harness.query_all_by_label_contains("You give way").count(), 2);
}

#[test]
fn running_on() {
    let red = [("heavy-horse", (1, 1), (56.0, 60.0)), ("heavy-foot", (1, 1), (50.0, 55.0))];
    let blue = [("crossbowmen", (2, 2), (50.0, 50.0)), ("heavy-foot", (6, 6), (55.0, 50.0))];
    let advance = Order::Move { unit: UnitId(1), route: crate::battle::Route::to(Vector::new(50.0, 46.0)) };
    let mut game = game_after(armies(&red, &blue).blue_reserve(), &[6, 1, 1, 1], [Order::MoveFirst(true)]);
    let mut moves = vec![advance, charge(0, 3)];
    loop {
        game.advance().unwrap();
        let order = match &game.view().decision.as_ref().unwrap().question {
            Question::Offer(Offer::RunOn { .. }) => break,
            Question::Offer(Offer::Refuse { .. }) => Order::Answer(true),
            Question::Move => moves.pop().unwrap_or(Order::EndMove),
            question => question.declined(),
        };
        game.order(order).unwrap();
    }
    let window = Window::playing(game, HOTSEAT);
    assert_shows(&window, &["If they curve, into Crossbowmen", "They give way", "If they go straight on"]);
}

#[test]
fn a_man_who_may_counter_charge_or_step_back() {
    let field = Field::new().red_man("lance/plate/horse", (50.0, 60.0), NORTH);
    let field = field.blue_man("lance/plate/horse", (50.0, 50.0), SOUTH);
    let window = asked(field, &[], vec![charge(0, 1)], |it| {
        matches!(it, Question::Offer(Offer::CounterCharge { .. }))
    });
    assert_shows(
        &window,
        &["If he counter-charges", "If he stands", "He holds his ground", "Wins in the end"],
    );

    let field = Field::new().red_man("sword/chain", (50.0, 57.0), NORTH).blue_man(
        "longbow/leather",
        (50.0, 50.0),
        SOUTH,
    );
    let field = field.blue_man("sword/chain", (51.5, 50.0), SOUTH);
    let window =
        asked(field, &[], vec![charge(0, 1)], |it| matches!(it, Question::Offer(Offer::Refuse { .. })));
    assert_shows(&window, &["If he steps back", "If he fights"]);
    assert_eq!(window.harness.query_all_by_label_contains("Wins in the end").count(), 2);
}

#[test]
fn countering_a_spell() {
    let field = Field::new().red("sorcerer", (1, 1), (50.0, 60.0), NORTH).with(&[], &["slowness"]);
    let field =
        field.blue("heavy-foot", (8, 4), (50.0, 40.0), SOUTH).blue("wizard", (1, 1), (60.0, 40.0), SOUTH);
    let field = field.with(&[], &["slowness"]).rule("spell-complexity", "off");
    let orders = vec![Order::EndMove, Order::EndMove, cast(Spell::Slowness, SpellAim::Unit(UnitId(1)))];
    let window = asked(field, &[], orders, |it| matches!(it, Question::Offer(Offer::Counter { .. })));
    // The stronger caster counters on 7 or more, which is 21 throws in 36.
    assert_shows(
        &window,
        &["If he counters it", "The spell works 42%", "If he lets it pass", "The spell works 100%"],
    );
}
