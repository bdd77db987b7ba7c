//! Passing the screen between two players who have secrets.

use super::*;
use crate::battle::tests::secrets::pairs;
use crate::battle::tests::{cast, seeds, volleys};
use crate::battle::{Magic, Route, SpellAim, Viewer};
use crate::rules::fantasy::Spell;
use crate::ui::hotseat::Pause;
use crate::ui::saves;

/// A hotseat session with no window.
struct Seats {
    session: Session,
    saves: tempfile::TempDir,
}

impl Seats {
    fn new(game: Game) -> Self {
        let saves = tempfile::tempdir().unwrap();
        Self { session: Session::new(game, HOTSEAT, Folder(saves.path().to_owned()), None), saves }
    }

    /// Red moves first, and has taken the screen. These dice fall after the initiative's.
    fn at_reds_move(field: Field, dice: &[u8]) -> Self {
        let mut seats = Self::new(game_after(field, &[&[6, 1], dice].concat(), [Order::MoveFirst(true)]));
        seats.hand_to(Side::Red);
        seats
    }

    fn tick(&mut self, seconds: f32) {
        self.session.tick(seconds, &Settings::default());
        assert_eq!(self.session.failure, None);
    }

    fn settle(&mut self) -> &mut Self {
        while !self.session.is_waiting() {
            self.tick(1000.0);
        }
        self
    }

    #[track_caller]
    fn hand_to(&mut self, side: Side) -> &mut Self {
        assert_eq!(self.settle().session.pause(), Some(Pause::Secret(side)));
        assert_eq!(self.session.playback.viewer(), Viewer::Both);
        self.session.end_pause();
        self
    }

    #[track_caller]
    fn order(&mut self, order: Order) -> &mut Self {
        assert!(self.settle().session.decision().is_some(), "nobody is asked for {order:?}");
        self.session.order(order);
        assert_eq!(self.session.notice, None);
        self
    }

    fn reload(&mut self) {
        let folder = Folder(self.saves.path().to_owned());
        let path = folder.save(&self.session.game, HOTSEAT).unwrap();
        let Ok(Go::Saved { save, .. }) = saves::load(&path) else { panic!("it is a save") };
        self.session = Session::new(save.game, HOTSEAT, folder, None);
    }

    fn times(&self, rule: Rule) -> usize {
        self.session.game.events().iter().filter(|event| event.rule() == rule).count()
    }
}

const REST: Order = Order::Magic(Magic::Rest);

/// Red has a wizard (0) and foot (1), and Blue a sorcerer (2) and longbowmen (3), 15″ from the foot.
fn casters_and_bows() -> Field {
    let field = armies(&[("wizard", (1, 1), (20.0, 80.0))], &[]).with(&[], &["concealment"]);
    let field = field.red("heavy-foot", (12, 6), (50.0, 60.0), NORTH);
    let field = field.blue("sorcerer", (1, 1), (80.0, 40.0), SOUTH).with(&[], &["confusion", "slowness"]);
    field.blue("longbowmen", (8, 8), (50.0, 45.0), SOUTH)
}

fn advance(unit: u32, to: (f64, f64)) -> Order {
    Order::Move { unit: UnitId(unit), route: Route::to(to.into()) }
}

#[test]
fn a_turn_of_five_hosts_needs_at_most_three_handovers() {
    const TURNS: usize = 6;
    for seed in seeds(1) {
        let mut seats = Seats::new(Game::new(stock("five-hosts"), seed));
        let mut players = Side::BOTH.map(|side| PlayerKind::Captain.computer(side, seed).unwrap());
        let mut handovers = [0; TURNS];
        loop {
            let session = &mut seats.settle().session;
            let turn = session.game.table().turn() as usize;
            if turn > TURNS || session.is_over() {
                break;
            } else if let Some(side) = session.decision().map(|decision| decision.side) {
                assert!(!session.playback.viewer().is_privy_to(side.other()));
                let game = session.deciding_game();
                let order = players[side].decide(game.view(), &|| game.as_known()).unwrap();
                seats.order(order);
            } else {
                handovers[turn - 1] += 1;
                session.end_pause();
            }
        }
        assert!(handovers[0] == 3 && handovers.iter().all(|&count| count <= 3), "{handovers:?}");
        assert!(seats.times(Rule::Spell) > 0);
        assert_eq!(seats.session.game.verify(), Ok(()));
    }
}

#[test]
fn a_player_who_takes_the_screen_watches_the_move_that_he_missed() {
    let mut seats = Seats::at_reds_move(casters_and_bows(), &[]);
    seats.order(advance(1, (50.0, 57.0))).order(Order::EndMove).hand_to(Side::Blue).tick(0.01);
    let session = &seats.session;
    assert_near(session.shown()[UnitId(1)].pose.at(), (50.0, 60.0));
    let playing = session.playback.playing(&session.game).map(|playing| playing.event);
    assert!(matches!(playing, Some(BattleEvent::Moved { unit: UnitId(1), .. })));
    assert_near(seats.settle().session.shown()[UnitId(1)].body.center, (50.0, 57.0));
    // Pass-through fire would have cost the longbowmen their move.
    assert_eq!(seats.times(Rule::PassThroughFire), 0);
}

#[test]
fn the_player_who_looks_away_leaves_a_standing_answer_or_is_called_back() {
    let after = |keys: &[Key]| {
        let mut window = Window::on(casters_and_bows());
        assert!(window.shows("Blue's standing answers") && !window.shows("Take pass-through fire"));
        window.key(Key::A).keys(keys).key(Key::Space).drag((50.0, 61.0), (50.0, 57.0));
        (window.times(Rule::PassThroughFire), window.session().playback.viewer())
    };
    assert_eq!(after(&[Key::P]), (1, Viewer::Side(Side::Red)));
    assert_eq!(after(&[Key::P; 3]), (0, Viewer::Both));
}

#[test]
fn shots_chosen_ahead_are_rolled_only_when_both_are_looking() {
    let mut seats = Seats::at_reds_move(casters_and_bows(), &[]);
    seats.order(Order::EndMove).hand_to(Side::Blue).order(Order::EndMove);
    seats.order(REST).order(volleys(&[(3, 1)])).hand_to(Side::Red);
    assert_eq!(seats.times(Rule::MissileFire), 0);
    seats.order(REST);
    let (mut called, mut watched) = (false, false);
    while seats.session.shown().turn() == 1 {
        seats.tick(0.2);
        let session = &seats.session;
        assert!(session.shown().turn() > 1 || !session.is_waiting(), "Red has no shot, and is not told so");
        called |= session.playback.is_waiting_for_both();
        if let Some(BattleEvent::Volley { .. }) = session.playback.playing(&session.game).map(|it| it.event) {
            assert!(called && session.playback.viewer() == Viewer::Both);
            watched = true;
        }
    }
    assert!(watched);
}

#[test]
fn a_secret_roll_is_told_to_its_owner_when_he_next_has_the_screen() {
    let mut seats = Seats::at_reds_move(casters_and_bows().rule("spell-complexity", "on"), &[6, 6, 1, 6]);
    seats.order(Order::EndMove).hand_to(Side::Blue).order(Order::EndMove);
    seats.order(cast(Spell::Confusion, SpellAim::Unit(UnitId(1)))).order(volleys(&[])).hand_to(Side::Red);
    seats.order(REST);
    while seats.settle().session.shown().turn() == 1 {
        let decision = seats.session.decision().unwrap().clone();
        assert_eq!(decision.side, Side::Red);
        seats.order(decision.question.declined());
    }
    seats.order(Order::MoveFirst(true)).hand_to(Side::Blue).settle();
    let [news] = seats.session.secret_news() else { panic!("Blue has missed one roll") };
    assert!(news.contains("Confusion") && news.contains("[6 6]"), "{news}");
    assert!(seats.order(Order::EndMove).hand_to(Side::Red).session.secret_news().is_empty());
}

#[test]
fn a_shot_that_has_become_impossible_is_dropped_without_asking_again() {
    let mut seats = Seats::at_reds_move(casters_and_bows(), &[]);
    seats.order(Order::EndMove).hand_to(Side::Blue).order(Order::EndMove);
    seats.order(REST).order(volleys(&[(3, 1)])).hand_to(Side::Red);
    seats.order(cast(Spell::Concealment, SpellAim::Unit(UnitId(1))));
    assert_eq!(seats.settle().session.shown().turn(), 2);
    assert_eq!(seats.times(Rule::MissileFire), 0);
    let blue_won = seats.session.decision().unwrap().side == Side::Blue;
    seats.order(Order::MoveFirst(blue_won)).hand_to(Side::Blue);
    assert!(seats.session.secret_news()[0].starts_with("Longbowmen could not shoot"));
}

#[test]
fn the_second_mover_may_wait_and_be_asked_in_the_rules_order() {
    let mut window = Window::on(casters_and_bows());
    window.keys(&[Key::Space, Key::Enter, Key::Space, Key::Enter]);
    assert!(window.shows("Choosing ahead") && window.shows("Sorcerer's magic"));
    assert!(window.press("Wait to see what Red does").shows("For Red's eyes only"));
    assert!(window.keys(&[Key::Space, Key::Enter]).shows("For Blue's eyes only"));
    assert!(window.key(Key::Space).shows("Sorcerer's magic") && !window.shows("Choosing ahead"));
}

#[test]
fn the_camera_is_reset_before_both_look() {
    let mut window = Window::on(Field::facing(("elves", 12, 6), ("heavy-foot", 12, 6), 40.0));
    let whole = window.key(Key::Space).battle().table.camera.scale();
    assert!(window.key(Key::Plus).battle().table.camera.scale() > whole);
    assert_eq!(window.key(Key::Enter).battle().table.camera.scale(), whole);
}

/// All that the screen is drawn from, in each frame that the keeper's enemy may see.
/// With `reloads`, the battle is saved and loaded at each handover.
fn frames(half: &pairs::Half, seed: u64, reloads: bool) -> Vec<String> {
    let mut seats = Seats::new(Game::new(half.scenario.clone(), seed));
    let (mut frames, mut reloaded, mut last) = (Vec::new(), Vec::new(), None);
    loop {
        seats.tick(0.07);
        let session = &seats.session;
        if half.is_over(session.game.table(), 2) {
            return frames;
        }
        let (playback, view, pause) = (&session.playback, session.shown(), session.pause());
        let (playing, decision) = (playback.playing(&session.game), session.decision().cloned());
        let is_private = playback.viewer().is_privy_to(half.keeper) || view.writer() == Some(half.keeper);
        // A frame in which the engine runs out of time depends on the machine's speed.
        let is_steady = playing.is_some() || session.is_waiting() || playback.is_waiting_for_both();
        let moment = Some((playback.position(), session.decisions, pause, playback.is_waiting_for_both()));
        if pause.is_some_and(|pause| pause != Pause::Review) {
            frames.push(format!("{pause:?} {} {:?}", view.turn(), view.progress.phase));
        } else if (!is_private || pause.is_some())
            && is_steady
            && std::mem::replace(&mut last, moment) != moment
        {
            let units = view.units.iter().filter(|unit| unit.is_alive() || unit.spec.reserve.is_none());
            frames.extend(units.map(|unit| format!("{:?}", unit.state)));
            let log: Vec<_> = playback.log.iter().map(|logged| &logged.entry).collect();
            let (event, news) = (playing.map(|playing| playing.event), session.secret_news());
            frames.push(format!("{event:?} {decision:?} {news:?} {:?} {log:?}", playback.summary));
        }
        let handover = (view.turn(), view.progress.phase, pause);
        match decision {
            Some(decision) if decision.side == half.keeper => {
                let order = half.order(session.deciding_game().view());
                seats.session.order(order)
            }
            Some(decision) => seats.session.order(decision.question.declined()),
            None if reloads && pause.is_some() && !reloaded.contains(&handover) => {
                reloaded.push(handover);
                seats.reload();
                last = None;
            }
            None => seats.session.end_pause(),
        }
    }
}

fn assert_frames_alike(reloads: bool) {
    for (secret, seed) in
        pairs::Secret::ALL.into_iter().flat_map(|it| seeds(1).map(move |seed| (it, seed + it as u64)))
    {
        let [first, second] = pairs::pair(secret, seed).map(|half| frames(&half, seed, reloads));
        assert!(first.iter().any(|frame| frame.contains("Initiative")));
        pairs::assert_read_alike([&first, &second], &format!("{secret:?}, seed {seed}"));
    }
}

#[test]
fn two_games_that_differ_only_in_a_secret_have_the_same_frames() {
    assert_frames_alike(false);
}

#[test]
fn they_have_the_same_frames_after_loading_too() {
    assert_frames_alike(true);
}
