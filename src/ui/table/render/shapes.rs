//! Zones of control, arcs, reach, templates, paths and the edges of terrain, as lyon shapes.

use bevy::prelude::*;
use bevy_prototype_lyon::prelude::tess::path::{Path, Polygon};
use bevy_prototype_lyon::prelude::{Fill, FillOptions, LineJoin, Shape, Stroke, StrokeOptions, tess};

use super::{DrawnTables, TableCamera, color, depth, world};
use crate::geometry::Vector;
use crate::scene::display::{self, Item};

/// How far lyon's outlines may stray, in points.
const TOLERANCE: f32 = 0.1;

/// The shapes of the last frame, and their entities. One that has not changed is not tessellated again.
#[derive(Component, Default)]
pub struct Shapes {
    /// Strokes are sized in points, so a zoom changes them all.
    scale: f64,
    drawn: Vec<(display::Shape, Vec<Entity>)>,
}

/// The dashes along a path, each `dash` long with a `gap` after it.
fn dashes(path: impl Iterator<Item = Vector>, dash: f64, gap: f64) -> Vec<Vec<Vector>> {
    let mut path = path.peekable();
    let (mut dashes, mut is_drawing, mut left) = (vec![Vec::from_iter(path.peek().copied())], true, dash);
    while let Some((mut from, &to)) = path.next().zip(path.peek()) {
        while from.distance(to) > left {
            from = from.move_towards(to, left);
            match dashes.last_mut() {
                Some(last) if is_drawing => last.push(from),
                _ => dashes.push(vec![from]),
            }
            (is_drawing, left) = (!is_drawing, if is_drawing { gap } else { dash });
        }
        left -= from.distance(to);
        dashes.last_mut().filter(|_| is_drawing).into_iter().for_each(|last| last.push(to));
    }
    dashes
}

fn lyon_shape(paths: &[Vec<Vector>], closed: bool, fill: Option<Fill>, stroke: Option<Stroke>) -> Shape {
    let mut builder = Path::builder();
    for path in paths.iter().filter(|path| path.len() > 1) {
        let points: Vec<_> = path.iter().map(|&at| tess::math::Point::from(world(at).to_array())).collect();
        builder.add_polygon(Polygon { points: &points, closed });
    }
    let mut shape = Shape::default();
    (shape.path, shape.fill, shape.stroke) = (builder.build(), fill, stroke);
    shape
}

/// lyon cannot dash a stroke, so a dashed outline is a second shape.
fn lyon_shapes(shape: &display::Shape, scale: f64) -> Vec<Shape> {
    let tolerance = TOLERANCE / scale as f32;
    let options = FillOptions::non_zero().with_tolerance(tolerance);
    let fill = shape.fill.is_visible().then(|| Fill { options, color: color(shape.fill) });
    let options = StrokeOptions::tolerance(tolerance).with_line_width(shape.stroke.width / scale as f32);
    let stroke =
        Stroke { options: options.with_line_join(LineJoin::Round), color: color(shape.stroke.color) };
    let Some((dash, gap)) = shape.stroke.dashes else {
        return vec![lyon_shape(
            &shape.paths,
            shape.closed,
            fill,
            shape.stroke.is_visible().then_some(stroke),
        )];
    };
    let dashed = shape.paths.iter().flat_map(|path| {
        let points = path.iter().chain(path.first().filter(|_| shape.closed)).copied();
        dashes(points, f64::from(dash) / scale, f64::from(gap) / scale)
    });
    let filled = fill.map(|fill| lyon_shape(&shape.paths, shape.closed, Some(fill), None));
    filled.into_iter().chain([lyon_shape(&dashed.collect::<Vec<_>>(), false, None, Some(stroke))]).collect()
}

pub fn update(
    mut commands: Commands,
    tables: Res<DrawnTables>,
    mut cameras: Query<(&TableCamera, &mut Shapes)>,
    mut transforms: Query<&mut Transform, With<Shape>>,
) {
    for (camera, mut shapes) in &mut cameras {
        let mut old = std::mem::take(&mut shapes.drawn);
        if let Some(list) = camera.table(&tables).map(|table| &table.list) {
            let is_same_zoom =
                std::mem::replace(&mut shapes.scale, list.viewport.scale) == list.viewport.scale;
            for (index, item) in list.items.iter().enumerate() {
                let Item::Shape(shape) = item else { continue };
                let place = |part: usize| Transform::from_xyz(0.0, 0.0, depth(2 * index + part) / 2.0);
                let drawn = match old.iter().position(|old| is_same_zoom && old.0 == *shape) {
                    Some(at) => old.remove(at),
                    None => {
                        let parts = lyon_shapes(shape, list.viewport.scale).into_iter().enumerate();
                        let spawned = parts
                            .map(|(part, lyon)| commands.spawn((lyon, place(part), camera.member())).id());
                        (shape.clone(), spawned.collect())
                    }
                };
                for (part, &entity) in drawn.1.iter().enumerate() {
                    transforms
                        .get_mut(entity)
                        .into_iter()
                        .for_each(|mut old| _ = old.set_if_neq(place(part)));
                }
                shapes.drawn.push(drawn);
            }
        }
        old.into_iter().flat_map(|old| old.1).for_each(|entity| commands.entity(entity).despawn());
    }
}

/// Drops the mesh of a shape that has no area, such as a line of no length. Bevy logs an error for each empty mesh.
pub fn drop_empty_meshes(mut shapes: Query<&mut Mesh2d, Changed<Shape>>, mut meshes: ResMut<Assets<Mesh>>) {
    for mut mesh in &mut shapes {
        if meshes.get(&mesh.0).is_some_and(|mesh| mesh.count_vertices() == 0) {
            meshes.remove(&std::mem::take(&mut mesh.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dash_goes_round_a_corner() {
        let points = |points: &[(f64, f64)]| points.iter().map(|&at| Vector::from(at)).collect::<Vec<_>>();
        let path = points(&[(0.0, 0.0), (4.0, 0.0), (4.0, 3.0)]);
        let expected = [
            points(&[(0.0, 0.0), (2.0, 0.0)]),
            points(&[(3.0, 0.0), (4.0, 0.0), (4.0, 1.0)]),
            points(&[(4.0, 2.0), (4.0, 3.0)]),
        ];
        assert_eq!(dashes(path.into_iter(), 2.0, 1.0), expected);
    }
}
