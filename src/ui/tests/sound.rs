//! What is heard, and the volume and the mute.

use bevy::audio::{AudioSource, Decodable};
use bevy::prelude::{Assets, AudioPlayer, Real, Time};

use super::*;
use crate::scene::sounds::Sound;
use crate::ui::lesson::LessonScreen;
use crate::ui::sound::{self, Listener};

impl Window {
    /// The sounds that start while the window is busy.
    fn listen(&mut self) -> Vec<Sound> {
        let (mut listener, mut heard) = (Listener::default(), Vec::new());
        for frame in 0.. {
            self.harness.step();
            let (battle, lesson) =
                (self.harness.state().world().get_resource(), self.harness.state().world().get_resource());
            heard.extend(listener.hear(battle, lesson));
            let is_busy = battle.is_some_and(BattleScreen::is_busy)
                || lesson.is_some_and(|lesson: &LessonScreen| lesson.viewer.is_animating());
            if frame > 2 && !is_busy {
                break;
            }
        }
        heard
    }
}

#[test]
fn a_move_is_heard_once_as_it_is_made_and_again_in_the_replay() {
    let mut window = Window::on(horse_and_foot());
    let to = window.hold((50.0, 61.0), (50.0, 56.0)).pixel((50.0, 56.0));
    window.button(to, false);
    assert_eq!(window.listen(), [Sound::Hooves]);
    window.press("Timeline");
    assert_eq!(window.press("« Turn").listen(), [], "seeking is silent");
    window.harness.get_by_label("Watch").click();
    assert!(window.listen().contains(&Sound::Hooves));
}

#[test]
fn each_lesson_is_heard_with_the_sounds_of_its_subject_in_order() {
    let subjects: [(_, &[Sound]); 5] = [
        ("catapult-scatter", &[Sound::Catapult, Sound::Stone, Sound::Dice]),
        ("lightning-bolt", &[Sound::Bolt]),
        ("split-move", &[Sound::Hooves, Sound::Volley, Sound::ArrowsLand, Sound::Dice]),
        ("charge-continuation", &[Sound::Hooves, Sound::Clash]),
        ("pass-through-fire", &[Sound::Bow, Sound::Hit, Sound::Swing]),
    ];
    for (name, expected) in subjects {
        let saves = tempfile::tempdir().unwrap();
        let mut app = app(Folder(saves.path().to_owned()), lessons::lesson(name));
        let lesson = app.world_mut().resource_mut::<LessonScreen>().into_inner();
        let (mut listener, mut heard) = (Listener::default(), Vec::new());
        for frame in 0.. {
            if frame > 0 && !lesson.viewer.running {
                break;
            }
            lesson.viewer.running = true;
            lesson.viewer.tick(0.05);
            heard.extend(listener.hear(None, Some(lesson)));
        }
        let mut rest = heard.iter();
        assert!(expected.iter().all(|sound| rest.any(|other| other == sound)), "{name}: {heard:?}");
    }
}

#[test]
fn every_sound_decodes_is_short_and_neither_clips_nor_clicks() {
    use Sound::*;
    let all = [
        Dice, Bow, Volley, ArrowsLand, Gun, Guns, Cannon, Hooves, March, Clash, Swing, Parry, Hit, Catapult,
        Stone, Bolt, Fire, Horn,
    ];
    for sound in all {
        let samples: Vec<f32> = AudioSource { bytes: sound::wav(sound).into() }.decoder().collect();
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!(
            (0.15..2.3).contains(&(samples.len() as f32 / 22050.0)) && (0.2..0.9).contains(&peak),
            "{sound:?}"
        );
        assert!(samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
    }
}

#[test]
fn sounds_that_no_device_plays_do_not_pile_up_and_the_mute_stops_them() {
    let saves = tempfile::tempdir().unwrap();
    let mut app = app(Folder(saves.path().to_owned()), Go::Title);
    app.init_resource::<Assets<AudioSource>>().init_resource::<Time<Real>>().add_plugins(sound::plugin);

    // A change of volume plays a sample.
    let mut playing_after = |seconds, volume, muted| {
        let world = app.world_mut();
        world.resource_mut::<Time<Real>>().advance_by(std::time::Duration::from_secs_f32(seconds));
        let mut client = world.resource_mut::<Client>();
        (client.settings.volume, client.settings.muted) = (volume, muted);
        app.update();
        app.world_mut().query::<&AudioPlayer>().iter(app.world()).count()
    };
    assert_eq!(playing_after(0.0, 50, false), 0);
    assert_eq!(playing_after(1.0, 75, false), 1);
    assert_eq!(playing_after(0.05, 50, false), 1, "it is too soon for the same sound");
    assert_eq!(playing_after(3.0, 50, false), 0);
    assert_eq!(playing_after(1.0, 75, false), 1);
    assert_eq!(playing_after(0.3, 100, true), 0);
}

#[test]
fn the_volume_and_the_mute_are_remembered_and_older_settings_still_open() {
    let saves = tempfile::tempdir().unwrap();
    std::fs::write(saves.path().join("settings.ron"), "(format: 1, scale: 125, speed: 2.0)").unwrap();
    let mut window = Window::in_folder(saves, Go::Title);
    assert!(window.settings().scale == 125 && !window.settings().muted);
    assert!(window.key(Key::F8).shows("Sound is off") && window.settings().muted);
    window.press("Settings").press("Volume: 25%");
    assert!(!window.settings().muted, "choosing a volume turns the sound on");
    let mut window = {
        window.key(Key::F8);
        window.reopened()
    };
    assert_eq!((window.settings().volume, window.settings().muted), (25, true));
}
