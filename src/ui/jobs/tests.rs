//! A worker, which has only what it is sent, must give what a thread gives.

use std::any::type_name;

use super::games::{PlayMatches, PlayOne, SentMatch};
use super::ground::PaintGround;
use super::remote::{Decide, Told, Worker};
use super::*;
use crate::analysis::Match;
use crate::battle::tests::stock;
use crate::geometry;
use crate::record::Contents;
use crate::ui::export::BattlePage;
use crate::ui::hint::Advise;
use crate::ui::lesson::export::{ExportLesson, Kind};
use crate::ui::screens::review::FindMistakes;

#[track_caller]
fn assert_same_in_a_worker<J: Job>(job: impl Fn() -> J) {
    let remote = Worker::default().serve(type_name::<J>(), job().encode().unwrap(), &|_| true).unwrap();
    let remote = J::Output::decode(remote).unwrap();
    assert!(remote.encode() == job().run(&|_| true).unwrap().encode(), "{}", type_name::<J>());
}

#[test]
fn every_job_gives_the_same_result_in_a_worker() {
    let contest = Match { scenario: stock("clearing"), players: [PlayerKind::Captain, PlayerKind::Recruit] };
    assert_same_in_a_worker(|| PlayMatches { matches: vec![SentMatch::of(&contest)], games: 3 });
    assert_same_in_a_worker(|| PlayOne { contest: SentMatch::of(&contest), seed: 2 });
    let text = r#"Lesson(name: "x", stock: "clearing", parts: [(steps: [(say: "Hello")])])"#;
    assert_same_in_a_worker(|| ExportLesson { text: text.to_owned(), kind: Kind::Gif });
    let ground = stock("the-ford").ground.clone();
    let (terrain, area) =
        ((ground.size, ground.features, None), geometry::Rect::upright(ground.size / 2.0, ground.size / 3.0));
    assert_same_in_a_worker(|| PaintGround {
        terrain: terrain.clone(),
        area,
        resolution: 2.0,
        figures: None,
    });
    let mut game = Game::new(contest.scenario.clone(), 1);
    game.advance().unwrap();
    assert_same_in_a_worker(|| Advise::of(&game, None));
    let battle = || Contents::of(&crate::ai::tests::thrown_away(), ["human", "captain"]);
    assert_same_in_a_worker(|| FindMistakes { battle: battle(), sides: vec![Side::Red] });
    assert_same_in_a_worker(|| BattlePage(battle()));
    assert_same_in_a_worker(|| crate::ui::sheets::MakeSheets::Battle(Box::new(battle())));
    assert_same_in_a_worker(|| super::map::ImportMap::of(&crate::scenario::map::tests::quarters(40, 20)));
}

#[test]
fn a_player_in_a_worker_gives_the_same_orders_with_secrets_written_orders_and_real_dice() {
    let written = Arc::new(stock("first-battle").with_rules([("sequence", "simultaneous")]).unwrap());
    for (scenario, has_real_dice) in
        [(stock("night-raid"), false), (written, false), (stock("clearing"), true)]
    {
        let mut game = Game::new(scenario, 3);
        game.use_real_dice(has_real_dice);
        let mut players = Side::BOTH
            .map(|side| (PlayerKind::Captain.computer(side, 3).unwrap(), Told::default(), Worker::default()));
        for face in (1..=6).cycle() {
            game.advance().unwrap();
            if game.wants_dice().is_some() {
                game.throw(&[face]);
                continue;
            }
            let Some(side) = game.view().decision.as_ref().map(|decision| decision.side) else { break };
            let (computer, told, worker) = &mut players[side];
            let message = told.next(&game, (PlayerKind::Captain, side, 3), false).encode().unwrap();
            let remote =
                Answer::decode(worker.serve(type_name::<Decide>(), message, &|_| true).unwrap()).unwrap();
            assert_eq!(remote, Answer::of(computer, game.view(), &|| game.as_known()));
            game.order(remote.order.unwrap()).unwrap();
        }
        assert!(game.table().progress.outcome.is_some());
    }
}
