//! The painted ground, as sprites under everything else.

use std::sync::Arc;

use bevy::prelude::*;

use super::{DrawnTables, TableCamera, atlas, color, world};
use crate::scene::display;
use crate::ui::table::ground::GroundImage;

/// The pictures that are shown, and their entities. With no picture, one entity shows plain grass.
#[derive(Component, Default)]
pub struct GroundSprites {
    images: Vec<Arc<GroundImage>>,
    entities: Vec<Entity>,
}

pub fn update(
    mut commands: Commands,
    tables: Res<DrawnTables>,
    mut images: ResMut<Assets<Image>>,
    mut cameras: Query<(&TableCamera, &mut GroundSprites)>,
) {
    for (camera, mut shown) in &mut cameras {
        let Some(table) = camera.table(&tables) else { continue };
        if !shown.entities.is_empty()
            && shown.images.iter().map(Arc::as_ptr).eq(table.ground.iter().map(Arc::as_ptr))
        {
            continue;
        }
        shown.entities.drain(..).for_each(|entity| commands.entity(entity).despawn());
        shown.images.clone_from(&table.ground);
        let pictures = table.ground.iter().map(|ground| {
            let sprite = Sprite::from_image(images.add(atlas::image(ground.pixels.clone())));
            (
                Sprite { custom_size: Some(world(ground.area.half * 2.0).abs()), ..sprite },
                world(ground.area.center),
            )
        });
        let grass = (Sprite::from_color(color(display::Color::GRASS), Vec2::splat(4000.0)), Vec2::ZERO);
        for (layer, (sprite, center)) in
            (0_u8..).zip(pictures.chain(table.ground.is_empty().then_some(grass)))
        {
            let transform = Transform::from_translation(center.extend(f32::from(layer) - 10.0));
            shown.entities.push(commands.spawn((sprite, transform, camera.member())).id());
        }
    }
}
