//! Banners for important events, units that are seen to go, and the summary of a turn.

use super::*;
use crate::battle::Route;
use crate::battle::tests::throw;
use crate::scene::banners::Banner;
use crate::scene::motion;

const FRAME: f32 = 0.1;
const AGAINST_HOLD: [PlayerKind; 2] = [PlayerKind::Human, PlayerKind::Hold];

/// What a player sees who has asked to skip, at the highest speed.
#[derive(Default)]
struct Watched {
    /// Each banner that play paused for, and the seconds of the pause.
    banners: Vec<(Banner, f32)>,
    /// The center of the followed unit in each frame of an animation.
    track: Vec<Vector>,
    seconds: f32,
}

/// Gives Red's `order` in his first move, and skips to the next decision. These dice fall after the initiative's.
fn skip_after(field: Field, dice: &[u8], order: Order, followed: u32) -> (Watched, Session) {
    let game = game_after(field, &[&[6, 1], dice].concat(), [Order::MoveFirst(true)]);
    let saves = tempfile::tempdir().unwrap();
    let mut session = Session::new(game, AGAINST_HOLD, Folder(saves.path().to_owned()), None);
    let (mut settings, mut watched) = (Settings::default(), Watched::default());
    settings.speed = 4.0;
    while !session.is_waiting() {
        session.tick(FRAME, &settings);
    }
    session.order(order);
    session.skip();
    while !session.is_waiting() {
        session.tick(FRAME, &settings);
        let Some(playing) = session.playback.playing(&session.game) else { continue };
        let unit = &session.shown()[UnitId(followed)];
        let pose = motion::pose(unit, playing.event, playing.progress);
        watched.track.extend(unit.is_on_table().then(|| unit.layout.body(pose).center));
        watched.seconds += FRAME;
        let Some(banner) = session.playback.banner().filter(|_| session.playback.banner_place().is_some())
        else {
            continue;
        };
        match watched.banners.last_mut() {
            Some(last) if last.0 == *banner => last.1 += FRAME,
            _ => watched.banners.push((banner.clone(), FRAME)),
        }
    }
    (watched, session)
}

impl Watched {
    fn titles(&self) -> Vec<&str> {
        self.banners.iter().map(|banner| banner.0.title.as_str()).collect()
    }
}

/// Red's light horse can ride into Blue's commander (1), behind whom stand this many units of foot.
fn lone_commander(foot: u32) -> (Field, Order) {
    let field = armies(&[("light-horse", (2, 2), (50.0, 50.0))], &[("commander", (1, 1), (50.0, 40.0))]);
    let place = |at: u32| (4.0 + f64::from(at % 20) * 4.8, 28.0 - f64::from(at / 20) * 2.5);
    let field = (0..foot).fold(field, |field, at| field.blue("heavy-foot", (4, 4), place(at), SOUTH));
    (field, Order::Move { unit: UnitId(0), route: Route::to(Vector::new(50.0, 39.0)) })
}

/// Heavy foot in melee with light foot (2). Red loses nobody, so the difference in morale is 30, with 5 and the die
/// for each figure that Blue loses.
fn beaten(lost: usize, die: u8) -> (Watched, Session) {
    let field = Field::facing(("heavy-foot", 30, 10), ("light-foot", 30, 10), 0.0);
    skip_after(field, &[throw(10, lost), throw(5, 0), vec![die, 6, 1]].concat(), Order::EndMove, 2)
}

#[test]
fn a_commanders_fall_is_announced_with_what_follows_and_the_unit_that_fails_is_seen_to_run() {
    // Heavy foot need 7, and so 9 without their commander.
    let (field, order) = lone_commander(2);
    let (watched, _) = skip_after(field, &[4, 5, 4, 4], order, 3);
    assert_eq!(watched.titles(), ["Blue's commander is captured", "Blue 2nd Heavy Foot leave the field"]);
    let [(fall, pause), (flight, _)] = &watched.banners[..] else { unreachable!() };
    assert!(fall.text.starts_with("Every Blue unit must now check morale at −2") && *pause > 3.0);
    assert!(fall.place.distance(Vector::new(50.0, 40.0)) < 1.5);
    assert!(flight.text.contains("Blue has now lost 50% of its points"), "{}", flight.text);
    assert!(watched.track.last().unwrap().y < flight.place.y - 6.0, "they run to their rear");
}

#[test]
fn a_rout_has_a_banner_and_its_flight_is_not_skipped() {
    let (watched, session) = beaten(5, 5);
    assert_eq!(watched.titles(), ["Blue Light Foot rout"]);
    // They run a move and a half, from y = 48.5.
    assert!(watched.track.iter().any(|at| (38.0..46.0).contains(&at.y)));
    let (summary, _) = session.playback.summary.as_ref().unwrap();
    assert_eq!(
        summary.lines[..2],
        ["Red had nobody killed.", "Blue had 5 figures killed; Light Foot routed."]
    );
}

#[test]
fn a_unit_that_surrenders_is_led_away_under_a_banner() {
    let (watched, _) = beaten(7, 5);
    assert_eq!(watched.titles(), ["Blue Light Foot surrender"]);
    assert!(watched.banners[0].1 > 1.5 && (watched.track.last().unwrap().x - 50.0).abs() > 2.0);
}

#[test]
fn the_collapse_of_a_large_army_takes_a_few_seconds() {
    let (field, order) = lone_commander(199);
    let (watched, session) = skip_after(field, &[1; 398], order, 0);
    assert_eq!(session.shown().army(Side::Blue).count(), 0);
    assert!((8.0..15.0).contains(&watched.seconds), "{}", watched.seconds);
}

#[test]
fn an_objective_has_a_banner_and_the_turn_ends_with_three_lines_and_the_score() {
    let field = || horse_and_foot().objective((50.0, 62.0)).objective((10.0, 50.0));
    let (watched, _) = skip_after(field(), &[6, 1], Order::EndMove, 0);
    let [(banner, _)] = &watched.banners[..] else { panic!("one objective is taken") };
    assert_eq!((banner.title.as_str(), banner.place), ("Red takes flag 0", Vector::new(50.0, 62.0)));
    assert!(banner.text.starts_with("Red now holds 1 objective, and Blue 0."));

    let mut window = Window::rolling(field(), &[6, 1, 6, 1]);
    window.key(Key::Enter).key(Key::Enter);
    let card = "Turn 1 in brief\nRed had nobody killed.\nBlue had nobody killed.\nRed took flag 0.\n\
                Red holds 1 of 2 objectives, and has lost 0%\nBlue holds 0 of 2 objectives, and has lost 0%";
    assert!(window.shows(card) && window.press("Move first").shows(card));
    assert!(!window.drag((50.0, 61.0), (50.0, 57.0)).shows(card));
    assert!(window.session().playback.log.iter().any(|logged| logged.entry.title == "Turn 1 in brief"));
}

#[test]
fn the_summary_covers_no_unit_and_no_label() {
    let rows = [10.0, 40.0, 70.0].into_iter();
    let units = rows.flat_map(|y| [15.0, 85.0].map(|x| ("heavy-foot", (16, 8), (x, y))));
    let mut window = Window::rolling(armies(&units.collect::<Vec<_>>(), &[FOOT]), &[6, 1, 6, 1]);
    window.key(Key::Enter).key(Key::Enter);
    let card = window.harness.get_by_label_contains("Turn 1 in brief\nRed had").rect();
    let (card, list) = (window.battle().table.camera.footprint(card), window.table());
    assert!(window.session().shown().on_table().all(|unit| !unit.body.overlaps(&card)));
    assert_eq!(
        list.labels.iter().filter(|placed| placed.rect.overlaps(&list.viewport.rect(&card))).count(),
        0
    );
    assert!(list.labels.len() >= 7, "every unit is still named");
}

#[test]
fn on_a_table_full_of_units_the_summary_is_only_in_the_log() {
    let rows = (0..17).map(|row| 2.0 + 6.0 * f64::from(row));
    let units =
        rows.flat_map(|y| (0..10).map(move |at| ("heavy-foot", (4, 4), (3.0 + 17.0 * f64::from(at), y))));
    let (red, blue): (Vec<_>, Vec<_>) = units.partition(|unit| unit.2.1 > 50.0);
    let mut field = armies(&red, &blue);
    field.0.table.width = 160.0;
    let mut window = Window::rolling(field, &[6, 1, 6, 1]);
    window.key(Key::Enter).key(Key::Enter);
    assert!(window.session().playback.log.iter().any(|logged| logged.entry.title == "Turn 1 in brief"));
    assert!(window.harness.query_by_label_contains("Turn 1 in brief\nRed h").is_none());
}
