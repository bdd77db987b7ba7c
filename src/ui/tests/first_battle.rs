//! The guided battle: its opponent, its advice, its tips and its ending.

use super::*;
use crate::ai::general::General;
use crate::ai::{Why, gunnery};
use crate::battle::tests::each_seed;
use crate::battle::{Route, check};
use crate::ui::controls::is_unmoved;
use crate::ui::guide::Guide;

const AGAINST_THE_RECRUIT: [PlayerKind; 2] = [PlayerKind::Human, PlayerKind::Recruit];

/// First Battle, with `red` giving Red's orders against the recruit.
fn played(seed: u64, mut red: impl FnMut(&Game) -> Order) -> Game {
    let mut game = Game::new(stock("first-battle"), seed);
    let mut recruit = PlayerKind::Recruit.computer(Side::Blue, seed).unwrap();
    game.advance().unwrap();
    while let Some(side) = game.view().decision.as_ref().map(|decision| decision.side) {
        let order = match side {
            Side::Red => red(&game),
            Side::Blue => recruit.decide(game.view(), &|| game.as_known()).unwrap(),
        };
        game.order(order).unwrap();
        game.advance().unwrap();
    }
    game
}

#[track_caller]
fn assert_wins(share: f64, seeds: u64, play: impl Fn(u64) -> Game + Sync) {
    let winners = each_seed(seeds, |seed| play(seed).table().progress.outcome.unwrap().winner);
    let won = winners.iter().filter(|&&winner| winner == Some(Side::Red)).count();
    println!("Red won {won} of {}", winners.len());
    assert!(won as f64 >= share * winners.len() as f64, "{winners:?}");
}

#[test]
fn a_player_who_follows_the_advice_usually_wins() {
    assert_wins(0.6, 60, |seed| {
        let mut guide = Guide::default();
        played(seed, |game| guide.advise(game).unwrap().order.unwrap())
    });
}

/// The order of a player who has only read the briefing.
fn by_the_briefing(view: &View, moved: &mut Vec<(u32, UnitId)>) -> Order {
    let question = &view.decision.as_ref().unwrap().question;
    match question {
        Question::FirstOrLast => return Order::MoveFirst(true),
        Question::PassThrough { shooters, .. } => return Order::PassThrough(shooters.clone()),
        Question::Fire { artillery, .. } => {
            return Order::Fire(gunnery::best_shots(view, Side::Red, *artillery));
        }
        Question::Offer(_) => return Order::Answer(true),
        Question::Move => {}
        question => return question.declined(),
    }
    for unit in view.army(Side::Red).filter(|unit| is_unmoved(view, unit)) {
        if moved.contains(&(view.turn(), unit.id)) {
            continue;
        }
        moved.push((view.turn(), unit.id));
        let gap = view.nearest_enemy(unit).map_or(99.0, |enemy| enemy.body.distance(&unit.body));
        let good = |why| matches!(why, Some(Why::Attack { wins, .. }) if wins >= 0.5);
        let choices = if gap < 19.0 { General::choices(view, unit) } else { Vec::new() };
        let attack = choices.into_iter().find(|choice| good(choice.why)).and_then(|choice| choice.order);
        // The foot go one move, the archers to within range, and the horse stay back. The crossroads are at 26″.
        let at = unit.body.center;
        let goal = match (unit.troop().is_missile_troop(), unit.troop().is_horse()) {
            (true, _) if gap < 15.0 => at.x,
            (true, _) => (at.x + 4.5).min(18.0),
            _ if view.turn() >= 7 => 24.0,
            (_, true) => 8.0,
            _ => 14.0,
        };
        let march = (goal > at.x + 0.5)
            .then(|| Order::Move { unit: unit.id, route: Route::to(Vector::new(goal, at.y)) });
        if let Some(order) = attack.or(march).filter(|order| check(view, order).is_ok()) {
            return order;
        }
    }
    Order::EndMove
}

#[test]
fn a_player_who_follows_only_the_briefing_wins_at_least_half() {
    assert_wins(0.5, 20, |seed| {
        let mut moved = Vec::new();
        played(seed, |game| by_the_briefing(game.view(), &mut moved))
    });
}

#[test]
fn it_is_against_the_recruit_unless_a_level_is_chosen() {
    let mut window = Window::open();
    assert_eq!(window.press("First Battle").session().players, AGAINST_THE_RECRUIT);
    window.go(Go::Picker).press("First Battle: Play");
    assert_eq!(window.session().players, AGAINST_THE_RECRUIT);
    assert_eq!(window.go(Go::Picker).press("The Ford: Play").session().players, PlayerKind::SOLO);
    window.go(Go::Picker).press("Captain").press("First Battle: Play");
    assert_eq!(window.session().players, PlayerKind::SOLO);
}

#[test]
fn advice_comes_unasked_and_each_tip_is_about_the_present_decision() {
    let game = Game::with_dice(stock("first-battle"), vec![6, 1], 5);
    let mut window = Window::playing(game, AGAINST_THE_RECRUIT);
    assert!(window.shows("Advice") && window.shows("Tip: Initiative"));
    assert!(window.press("Do it").shows("Tip: Moving a unit") && !window.shows("Tip: Initiative"));
    while !window.session().is_over() {
        let view = window.session().shown();
        assert!(!window.shows("Tip: Rallying") || view.on_table().any(Unit::is_fleeing));
        assert!(!window.shows("Tip: Melee") || view.on_table().any(Unit::in_melee));
        let plan = window.battle().controls.hint.intent().and_then(|intent| intent.move_plan());
        assert!(!window.shows("Tip: Coming into contact") || plan.is_some_and(|plan| plan.contact.is_some()));
        window.key(Key::J);
    }
    assert!(!window.shows("Tip: "));
}

#[test]
fn the_advice_leaves_alone_a_unit_that_the_player_has_moved_his_own_way() {
    let (mut game, mut guide) = (Game::with_dice(stock("first-battle"), vec![6, 1], 5), Guide::default());
    game.advance().unwrap();
    game.order(Order::MoveFirst(true)).unwrap();
    game.advance().unwrap();
    let unit = guide.advise(&game).unwrap().reason.unit.unwrap();
    game.order(Order::Move { unit, route: Route::to(game.view()[unit].body.center + Vector::X) }).unwrap();
    game.advance().unwrap();
    assert!(guide.advise(&game).unwrap().reason.unit.is_some_and(|next| next != unit));
}

#[test]
fn it_ends_by_pointing_to_the_lessons_and_the_next_battle() {
    let over = || played(1, |game| game.view().decision.as_ref().unwrap().question.declined());
    let mut window = Window::playing(over(), AGAINST_THE_RECRUIT);
    assert_eq!(window.press("Play The Ford").session().shown().scenario.file.name, "The Ford");
    assert!(
        window
            .go(Go::battle(over(), AGAINST_THE_RECRUIT))
            .press("Watch the lessons")
            .shows("Watch High Ground")
    );
}
