//! Plays Bevy's sounds through Web Audio. Bevy's own output mixes them on the page's thread, so a slow frame breaks them up.

use bevy::prelude::*;

use super::host;

pub fn plugin(app: &mut App) {
    app.init_asset::<AudioSource>().add_systems(First, (stop, start).chain());
}

/// On a sound that the browser has been given.
#[derive(Component)]
struct Playing;

fn start(
    mut commands: Commands,
    sources: Res<Assets<AudioSource>>,
    new: Query<(Entity, &AudioPlayer, &PlaybackSettings), Without<Playing>>,
) {
    for (entity, player, settings) in &new {
        let Some(AudioSource { bytes }) = sources.get(&player.0) else { continue };
        host::play(
            entity.index_u32(),
            bytes.as_ptr().addr(),
            bytes,
            settings.volume.to_linear(),
            settings.speed,
        );
        commands.entity(entity).insert(Playing);
    }
}

fn stop(
    mut commands: Commands,
    playing: Query<Entity, With<Playing>>,
    mut removed: RemovedComponents<Playing>,
) {
    removed.read().for_each(|entity| host::stop(entity.index_u32()));
    for entity in playing.iter().filter(|entity| !host::is_playing(entity.index_u32())) {
        commands.entity(entity).despawn();
    }
}
