//! Recording a stretch of play.

use super::*;

#[test]
fn a_stretch_of_any_kind_of_battle_is_saved_as_a_file_that_replays_the_same_events() {
    each_seed(KINDS.len() as u64, |seed| {
        let (game, mut dice) = (some_battle(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        let all = game.events().len();
        let (start, end) = (dice.random_range(0..all / 3), dice.random_range(2 * all / 3..=all));
        let text = Draft::record(&game, Stretch::Between(start..end), true).unwrap().text().unwrap();
        let lesson = Lesson::load(&Source::new("mine.ron", &text), &[]).unwrap();
        let part = &lesson.parts[0];
        let (first, last) = (part.beats[0].frames.start, part.beats.last().unwrap().frames.end);
        let events: Vec<_> = shown(&lesson).into_iter().flat_map(|beat| beat.1).collect();
        assert_eq!(events, game.events()[first..last]);
        // Every entry of the log in the stretch is shown, with a caption.
        let is_news = |at: &usize| crate::lesson::log_captions::news(&part.recording.frames[*at]).is_some();
        let news: Vec<_> = (start..end).filter(is_news).collect();
        assert!(first <= news[1] && news[news.len() - 1] < last, "{first}..{last} of {start}..{end}");
        assert!(part.beats.iter().all(|beat| !beat.caption.is_empty()));
    });
}

#[test]
fn the_first_captions_come_from_the_log() {
    let editing = Editing::of(&duel());
    assert_eq!(editing.captions()[0], "Turn 1: Hugh against Ned.");
    let order = [
        "Red wins the initiative, 6 to 2",
        "charges",
        "Ned strikes first",
        "Needs 10, rolls 7",
        "Needs 8, rolls 3",
        "Blue wins the initiative",
    ];
    assert!(order.map(|words| editing.beat(words)).is_sorted(), "{:#?}", editing.captions());
    assert!(editing.captions()[1].contains("move first"), "{:#?}", editing.captions());
}

#[test]
fn a_stretch_that_begins_in_a_later_turn_opens_on_that_turn() {
    let game = duel();
    let second = game.events().iter().position(|event| *event == BattleEvent::TurnBegan(2)).unwrap();
    let mut editing = Editing::between(&game, second..game.events().len());
    assert_eq!(editing.captions()[0], "Turn 2: Hugh against Ned.");
    assert_eq!(editing.captions().len(), 2);
    editing.change(|part, played| part.put_back(played, part.dropped_runs()[0].clone()).unwrap());
    assert_eq!(shown(&editing.1), shown(&Editing::of(&game).1));
}

#[test]
fn a_battle_with_hidden_figures_is_not_recorded_while_it_goes_on() {
    let game = played(stock("night-raid"), &[], &[], 2);
    let all = Stretch::Before(game.events().len());
    assert!(Draft::record(&game, all.clone(), false).is_err_and(|why| why.contains("hidden figures")));
    assert!(Draft::record(&game, all, true).is_ok());
    let over = played(stock("night-raid"), &[], &[], u32::MAX);
    assert!(Draft::record(&over, Stretch::Before(over.events().len()), false).is_ok());
}

#[test]
fn a_war_round_is_not_recorded_while_its_orders_are_secret() {
    let scenario = Arc::new(stock("first-battle").with_rules([("sequence", "war-round")]).unwrap());
    let game = played(scenario, &[], &[], 2);
    assert!(Draft::why_not(&game, false).is_some_and(|why| why.contains("secret orders")));
    assert_eq!(Draft::why_not(&game, true), None);
}

#[test]
fn an_unmarked_stretch_is_the_latest_turns_without_the_initiative_at_which_play_stopped() {
    let captions = |game: &Game| {
        let mut draft = Draft::record(game, Stretch::Before(game.events().len()), false).unwrap();
        Vec::from_iter(shown(&draft.play().unwrap().0).into_iter().map(|beat| beat.0))
    };
    assert!(captions(&duel()).last().unwrap().contains("Needs 8, rolls 4"));
    // In each of 69 turns the only beat is the initiative.
    let long = Scenario::load(&Source::new("", &TWO_MEN.replace("turns: 10", "turns: 80"))).unwrap();
    let captions = captions(&played(Arc::new(long), &[], &[], 70));
    assert_eq!((&*captions[0], captions.len()), ("Turn 11: Hugh against Ned.", 60));
}

#[test]
fn real_dice_are_recorded_as_they_were_thrown() {
    let mut game = Game::new(two_men(), 1);
    game.use_real_dice(true);
    game.advance().unwrap();
    game.throw(&[2, 5]);
    game.advance().unwrap();
    assert_eq!(Editing::of(&game).captions()[1], "Blue wins the initiative, 5 to 2.");
}

#[test]
fn a_table_that_is_too_large_or_a_stretch_with_nothing_in_it_is_refused() {
    let refusal = |game: &Game| Draft::record(game, Stretch::Between(0..0), true).unwrap_err();
    assert_eq!(refusal(&Game::new(stock("horde"), 1)), "a lesson may have up to 1000 figures, not 5000");
    assert_eq!(refusal(&duel()), "nothing happens in this stretch");
}
