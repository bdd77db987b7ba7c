//! Plays the sounds of the events on the screen, through Bevy's audio.

mod listener;

use std::collections::HashMap;
use std::time::Duration;

use bevy::audio::Volume;
use bevy::prelude::*;

use super::client::Client;
use super::lesson::LessonScreen;
use super::screens::battle::BattleScreen;
use super::screens::joust::Jousts;
use crate::scene::sounds::Sound;
pub use listener::Listener;

/// No sound is longer than this.
const LONGEST: Duration = Duration::from_millis(2500);
const MOST_AT_ONCE: usize = 8;
/// The most by which a sound's speed is varied, so that repeats do not sound mechanical.
const VARIATION: f32 = 0.05;

pub fn plugin(app: &mut App) {
    // Without a sound device, Bevy's audio plugin is left out.
    app.add_systems(Last, (stop, play).chain().run_if(resource_exists::<Assets<AudioSource>>));
}

/// Written by `scripts/sounds.py`.
pub fn wav(sound: Sound) -> &'static [u8] {
    macro_rules! file {
        ($name:literal) => {
            include_bytes!(concat!("../../../assets/sounds/", $name, ".wav"))
        };
    }
    match sound {
        Sound::Dice => file!("dice"),
        Sound::Bow => file!("bow"),
        Sound::Volley => file!("volley"),
        Sound::ArrowsLand => file!("arrows-land"),
        Sound::Gun => file!("gun"),
        Sound::Guns => file!("guns"),
        Sound::Cannon => file!("cannon"),
        Sound::Hooves => file!("hooves"),
        Sound::March => file!("march"),
        Sound::Clash => file!("clash"),
        Sound::Swing => file!("swing"),
        Sound::Parry => file!("parry"),
        Sound::Hit => file!("hit"),
        Sound::Catapult => file!("catapult"),
        Sound::Stone => file!("stone"),
        Sound::Bolt => file!("bolt"),
        Sound::Fire => file!("fire"),
        Sound::Horn => file!("horn"),
    }
}

/// How long after a sound starts it may start again. Without this, fast play would pile up copies.
fn least_interval(sound: Sound) -> Duration {
    match sound {
        Sound::Horn => LONGEST,
        Sound::Hooves | Sound::March => Duration::from_millis(900),
        _ => Duration::from_millis(200),
    }
}

#[derive(Component)]
struct Started {
    sound: Sound,
    at: Duration,
}

/// Despawns sounds by the clock. Bevy's own despawning never happens if the device has failed to open.
fn stop(
    mut commands: Commands,
    client: Res<Client>,
    time: Res<Time<Real>>,
    playing: Query<(Entity, &Started)>,
) {
    for (entity, started) in &playing {
        if client.settings.muted || time.elapsed() >= started.at + LONGEST {
            commands.entity(entity).despawn();
        }
    }
}

#[derive(Default)]
struct Player {
    listener: Listener,
    sources: HashMap<Sound, Handle<AudioSource>>,
    /// The volume in the last frame.
    volume: Option<u32>,
}

fn play(
    mut commands: Commands,
    mut player: Local<Player>,
    mut assets: ResMut<Assets<AudioSource>>,
    (client, time): (Res<Client>, Res<Time<Real>>),
    (battle, lesson): (Option<Res<BattleScreen>>, Option<Res<LessonScreen>>),
    mut jousts: ResMut<Jousts>,
    playing: Query<(&Started, Option<&AudioSink>)>,
) {
    let (settings, now) = (&client.settings, time.elapsed());
    let mut sounds = player.listener.hear(battle.as_deref(), lesson.as_deref());
    sounds.append(&mut jousts.sounds);
    // A sample lets the player judge a new volume.
    if player.volume.replace(settings.volume).is_some_and(|before| before != settings.volume) {
        sounds.push(Sound::Dice);
    }
    let audible = playing.iter().filter(|(_, sink)| sink.is_none_or(|sink| !sink.empty())).count();
    let is_too_soon = |sound| {
        playing.iter().any(|(other, _)| other.sound == sound && now < other.at + least_interval(sound))
    };
    sounds.retain(|&sound| !settings.muted && !is_too_soon(sound));
    for sound in sounds.into_iter().take(MOST_AT_ONCE.saturating_sub(audible)) {
        let source = player
            .sources
            .entry(sound)
            .or_insert_with(|| assets.add(AudioSource { bytes: wav(sound).into() }));
        let speed = if sound == Sound::Horn { 1.0 } else { 1.0 + rand::random_range(-VARIATION..VARIATION) };
        // Squaring makes equal steps of the setting sound about equal.
        let volume = Volume::Linear((settings.volume as f32 / 100.0).powi(2));
        let playback = PlaybackSettings::ONCE.with_volume(volume).with_speed(speed);
        commands.spawn((AudioPlayer::new(source.clone()), playback, Started { sound, at: now }));
    }
}
