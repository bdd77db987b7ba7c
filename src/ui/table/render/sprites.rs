//! Figures and scenery, as sprite entities.

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Sheet};
use super::{DrawnTables, TableCamera, depth, world};
use crate::battle::FigureId;
use crate::scene::display::Item;
use crate::scene::figures;

/// Each figure's entities, from its base upward. Scenery is under `None`.
#[derive(Component, Default)]
pub struct FigureSprites(FxHashMap<Option<FigureId>, Parts>);

#[derive(Default)]
struct Parts {
    entities: Vec<Entity>,
    /// How many of them this frame has used.
    used: usize,
}

fn components(sheet: &Sheet, sprite: &figures::Sprite<'static>, index: usize) -> Option<(Sprite, Transform)> {
    let tile = sheet.tiles.get(&(sprite.art, sprite.side))?;
    let (right, scale) = (-world(sprite.forward).perp(), sprite.scale as f32);
    let center = world(sprite.center) + right.rotate(tile.extent.center() * scale);
    let picture = Sprite {
        color: Color::WHITE.with_alpha(sprite.opacity),
        custom_size: Some(tile.extent.size() * scale),
        ..Sprite::from_atlas_image(
            sheet.image.clone(),
            TextureAtlas { layout: sheet.layout.clone(), index: tile.index },
        )
    };
    let transform = Transform::from_translation(center.extend(depth(index)));
    Some((picture, transform.with_rotation(Quat::from_rotation_z(right.to_angle()))))
}

fn looks_alike(one: &Sprite, other: &Sprite) -> bool {
    (&one.image, &one.texture_atlas, one.color, one.custom_size)
        == (&other.image, &other.texture_atlas, other.color, other.custom_size)
}

pub fn update(
    mut commands: Commands,
    tables: Res<DrawnTables>,
    atlas: Res<Atlas>,
    mut cameras: Query<(&TableCamera, &mut FigureSprites)>,
    mut entities: Query<(&mut Sprite, &mut Transform)>,
) {
    for (camera, mut figures) in &mut cameras {
        if let Some((table, sheet)) =
            camera.table(&tables).and_then(|table| Some((table, atlas.sheet(table)?)))
        {
            for (index, item) in table.list.items.iter().enumerate() {
                let Item::Sprite(sprite) = item else { continue };
                let Some((picture, transform)) = components(sheet, sprite, index) else { continue };
                let parts = figures.0.entry(sprite.figure).or_default();
                match parts.entities.get(parts.used).and_then(|&entity| entities.get_mut(entity).ok()) {
                    Some((mut old_picture, mut old_transform)) => {
                        old_transform.set_if_neq(transform);
                        if !looks_alike(&old_picture, &picture) {
                            *old_picture = picture;
                        }
                    }
                    None => parts.entities.push(commands.spawn((picture, transform, camera.member())).id()),
                }
                parts.used += 1;
            }
        }
        figures.0.retain(|_, parts| {
            parts
                .entities
                .drain(std::mem::take(&mut parts.used)..)
                .for_each(|entity| commands.entity(entity).despawn());
            !parts.entities.is_empty()
        });
    }
}
