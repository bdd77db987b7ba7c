//! One position, as SVG or PNG.

use super::svg::{Svg, Viewport};
use super::{PictureError, blank, draw};
use crate::battle::{BattleEvent, Unit, View};
use crate::geometry::Vector;
use crate::scene::figures::{self, Fallen, Layers, Sprite};
use crate::scene::{motion, signs};

/// Every sprite on the table, in drawing order. `playing` is the event being animated and its progress from 0 to 1.
pub fn sprites<'a>(
    view: &'a View,
    fallen: &[Fallen],
    playing: Option<(&BattleEvent, f64)>,
) -> Vec<Sprite<'a>> {
    let mut layers = Layers::default();
    let pose =
        |unit: &Unit| playing.map_or(unit.pose, |(event, progress)| motion::pose(unit, event, progress));
    view.on_table().for_each(|unit| layers.add(unit, pose(unit), 1.0, 0.0));
    let joined = view.units.iter().filter(|unit| unit.is_alive()).filter_map(|commander| {
        let host = &view[commander.joined_to?];
        Some(figures::seated(commander, &host.layout.body(pose(host))))
    });
    let mut sprites = figures::ground_sprites(view, fallen);
    sprites.extend(layers.stacked().chain(joined).chain(figures::cloud_sprites(view)));
    sprites
}

/// The whole table as an SVG document, and its size in pixels. `width` is the length of the longer side.
pub fn still(view: &View, fallen: &[Fallen], width: u32) -> (String, Vector) {
    let table = view.ground().size;
    let size = (table * f64::from(width) / table.max_element()).round();
    let mut svg = Svg::new(Viewport::fitting((Vector::ZERO, table), table, size));
    svg.ground(view.ground());
    let (under, over): (Vec<_>, Vec<_>) = signs::fixed_signs(view).into_iter().partition(signs::Sign::is_low);
    under.iter().for_each(|sign| svg.sign(sign));
    svg.sprites(&figures::art_for(&view.scenario), &sprites(view, fallen, None));
    svg.reserve_bases(view);
    over.iter().for_each(|sign| svg.sign(sign));
    svg.name_tags(view);
    (svg.finish(size), size)
}

pub fn png((svg, size): &(String, Vector)) -> Result<Vec<u8>, PictureError> {
    let mut pixmap = blank(size.x, size.y)?;
    draw(svg, 1.0, &mut pixmap)?;
    pixmap.encode_png().map_err(|error| PictureError::Drawing(error.to_string()))
}
