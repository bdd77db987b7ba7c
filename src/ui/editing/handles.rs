//! Dragging things on the table to move, turn or reshape them.

use super::{Drag, building, castle, snap};
use crate::geometry::{Angle, Rect};
use crate::scenario::{Place, ShapeFile, Zone, written};
use crate::scene::reach;
use crate::ui::prelude::*;

/// In points: the hit radius of a handle, and the distance from a unit's front to its handle.
const HANDLE_RADIUS: f64 = 11.0;
const HANDLE_OFFSET: f64 = 24.0;
/// Rotation snaps to multiples of this many degrees.
const TURNS_BY: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Draggable {
    Unit(Side, usize),
    Terrain(usize),
    Objective(usize),
    Zone(Side),
    Structure(usize),
    Gear(usize),
}

/// What is being dragged: one of its handles, or the whole thing if `handle` is `None`.
#[derive(Clone, Copy)]
pub struct DragTarget {
    pub thing: Draggable,
    pub handle: Option<usize>,
}

/// The table being edited, and its zoom in points per inch.
#[derive(Clone, Copy)]
pub struct EditorView<'a> {
    pub validator: &'a Validator,
    pub zoom: f64,
}

impl Draggable {
    pub fn of(place: &Place) -> Option<Self> {
        match *place {
            Place::Unit(side, at) => Some(Self::Unit(side, at)),
            Place::Terrain(at) => Some(Self::Terrain(at)),
            Place::Objective(at) => Some(Self::Objective(at)),
            Place::Structure(at) => Some(Self::Structure(at)),
            Place::Gear(at) => Some(Self::Gear(at)),
            _ => None,
        }
    }

    pub fn is_in(self, file: &ScenarioFile) -> bool {
        match self {
            Self::Unit(side, at) => at < file.army(side).len(),
            Self::Terrain(at) => at < file.terrain.len(),
            Self::Objective(at) => at < file.objectives.len(),
            Self::Zone(side) => file.army(side).zone.is_some(),
            Self::Structure(_) | Self::Gear(_) => castle::body(file, self).is_some(),
        }
    }
}

fn zone(file: &ScenarioFile, side: Side) -> Option<Zone> {
    file.army(side).zone.map(Zone::from)
}

/// The midpoint of each side. These handles follow the corner handles, and dragging one adds a corner.
fn middles(points: &[(f64, f64)], closed: bool) -> impl Iterator<Item = Vector> {
    let sides = if closed { points.len() } else { points.len().saturating_sub(1) };
    (0..sides).map(|at| Vector::from(points[at]).midpoint(points[(at + 1) % points.len()].into()))
}

impl<'a> EditorView<'a> {
    pub fn new(validator: &'a Validator, table: &Table) -> Self {
        Self { validator, zoom: table.camera.scale().into() }
    }

    fn file(&self) -> &ScenarioFile {
        &self.validator.scenario.file
    }

    pub fn body(&self, side: Side, at: usize) -> Option<Rect> {
        self.validator.spec(side, at).map(|unit| unit.body())
    }

    pub fn outline(&self, thing: Draggable) -> Vec<Vector> {
        let file = self.file();
        let outline = || {
            Some(match thing {
                Draggable::Unit(side, at) => reach::around(&self.body(side, at)?, 3.0 / self.zoom),
                Draggable::Terrain(at) => file.terrain.get(at)?.region().ok()?.outline().to_vec(),
                Draggable::Objective(at) => {
                    reach::around(&Rect::disc(file.objectives.get(at)?.at.into(), 1.2), 0.0)
                }
                Draggable::Zone(side) => zone(file, side)?.rect().corners().to_vec(),
                Draggable::Structure(_) | Draggable::Gear(_) => {
                    reach::around(&castle::body(file, thing)?, 0.0)
                }
            })
        };
        outline().unwrap_or_default()
    }

    /// Each handle's position, clamped to the table, and whether it is a minor handle.
    pub fn handles(&self, thing: Draggable) -> Vec<(Vector, bool)> {
        let mut minor = Vec::new();
        let main = match thing {
            Draggable::Unit(side, at) => Vec::from_iter(
                self.body(side, at).map(|body| body.front() + body.forward * HANDLE_OFFSET / self.zoom),
            ),
            Draggable::Structure(_) | Draggable::Gear(_) => Vec::from_iter(
                castle::body(self.file(), thing)
                    .map(|body| body.front() + body.forward * HANDLE_OFFSET / self.zoom),
            ),
            Draggable::Objective(_) => Vec::new(),
            Draggable::Zone(_) => self.outline(thing),
            Draggable::Terrain(at) => match self.file().terrain.get(at).map(|feature| &feature.shape) {
                Some(&ShapeFile::Oval { at, size, angle }) => {
                    let frame =
                        Rect::facing(at.into(), Angle::new(angle).forward(), Vector::from(size) / 2.0);
                    [Vector::X, Vector::Y, -Vector::X, -Vector::Y]
                        .map(|end| frame.world(end * frame.half))
                        .into()
                }
                Some(shape @ (ShapeFile::Strip { through: points, .. } | ShapeFile::Polygon(points))) => {
                    minor.extend(middles(points, matches!(shape, ShapeFile::Polygon(_))));
                    points.iter().map(|&at| at.into()).collect()
                }
                None => Vec::new(),
            },
        };
        let all = main.into_iter().map(|at| (at, false)).chain(minor.into_iter().map(|at| (at, true)));
        let table = self.validator.scenario.ground.size;
        all.map(|(at, minor)| (at.max(Vector::ZERO).min(table), minor)).collect()
    }

    pub fn handle_at(&self, thing: Draggable, pointer: Vector) -> Option<DragTarget> {
        let near =
            self.handles(thing).into_iter().map(|handle| handle.0.distance(pointer) * self.zoom).enumerate();
        near.filter(|handle| handle.1 <= HANDLE_RADIUS)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(handle, _)| DragTarget { thing, handle: Some(handle) })
    }

    pub fn unit_at(&self, pointer: Vector, only: Option<Side>) -> Option<Draggable> {
        let near =
            self.validator.units().rev().map(|(place, unit)| (place, unit.body().distance_to(pointer)));
        let near =
            near.filter(|&((side, _), far)| far * self.zoom < 5.0 && only.is_none_or(|only| only == side));
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|((side, at), _)| Draggable::Unit(side, at))
    }

    /// The thing under the pointer. Units have priority, then flags, gear, structures and the smallest piece of terrain.
    pub fn thing_at(&self, pointer: Vector) -> Option<Draggable> {
        let flag = self.file().objectives.iter().rposition(|flag| pointer.distance(flag.at.into()) < 1.3);
        let terrain = || {
            let features = self.file().terrain.iter().enumerate();
            let regions = features.filter_map(|(at, feature)| Some((at, feature.region().ok()?)));
            let under = regions.filter(|(_, region)| region.distance_to(pointer) * self.zoom < 5.0);
            let sizes = under.map(|(at, region)| (at, region.bounds().0.distance(region.bounds().1)));
            sizes.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| Draggable::Terrain(at))
        };
        self.unit_at(pointer, None)
            .or(flag.map(Draggable::Objective))
            .or_else(|| castle::thing_at(self.file(), pointer))
            .or_else(terrain)
    }
}

impl DragTarget {
    /// Applies `drag` to `file`, which must be as it was when the drag began.
    pub fn apply(self, file: &mut ScenarioFile, validator: &Validator, drag: Drag) {
        let (scale, table) = (validator.scenario.scale, validator.scenario.ground.size);
        let on_table = |at: Vector| snap(at, scale).max(Vector::ZERO).min(table);
        let (by, to) = (drag.to - drag.from, snap(drag.to, scale));
        let bearing = |way: Vector| (Angle::of(way).degrees() / TURNS_BY).round() * TURNS_BY;
        match (self.thing, self.handle) {
            (Draggable::Unit(side, at), handle) => {
                let stand = file.army(side).get(at).and_then(|recruit| recruit.stand());
                let Some((center, facing)) = stand else { return };
                match handle {
                    Some(_) => file.army_mut(side).place(at, center, bearing(drag.to - center)),
                    None => file.army_mut(side).place(at, on_table(center + by), facing),
                }
            }
            (Draggable::Structure(_) | Draggable::Gear(_), handle) => {
                let Some(body) = castle::body(file, self.thing) else { return };
                match handle {
                    Some(_) => castle::put(file, self.thing, body.center, bearing(drag.to - body.center)),
                    None => castle::put(
                        file,
                        self.thing,
                        on_table(body.center + by),
                        Angle::of(body.forward).degrees(),
                    ),
                }
            }
            (Draggable::Objective(at), _) => {
                let Some(flag) = file.objectives.get_mut(at) else { return };
                flag.at = written(on_table(Vector::from(flag.at) + by));
            }
            (Draggable::Zone(side), handle) => {
                let Some(own) = zone(file, side) else { return };
                let moved = match handle {
                    Some(corner) => Zone::between(own.rect().corners()[(corner + 2) % 4], on_table(to)),
                    None => {
                        let by = snap(by, scale).max(-own.low).min(table - own.high);
                        Zone { low: own.low + by, high: own.high + by }
                    }
                };
                file.army_mut(side).zone = Some(moved.file());
            }
            (Draggable::Terrain(at), None) if at < file.terrain.len() => {
                // Clamp the drag so that part of the shape stays on the table.
                let by = snap(drag.to.max(Vector::ZERO).min(table) - drag.from, scale);
                building::with_its_parts(&file.terrain, at)
                    .into_iter()
                    .for_each(|part| file.terrain[part].shape.shift(by));
            }
            (Draggable::Terrain(at), handle) => {
                let Some(shape) = file.terrain.get_mut(at).map(|feature| &mut feature.shape) else { return };
                match (shape, handle) {
                    (_, None) => {}
                    (ShapeFile::Oval { at, size, angle }, Some(end)) => {
                        let arm = drag.to - Vector::from(*at);
                        *(if end % 2 == 0 { &mut size.0 } else { &mut size.1 }) =
                            snap(Vector::splat(2.0 * arm.length()), scale).x.max(0.5);
                        *angle = Angle::new(0.0)
                            .turn_to(Angle::new(bearing(arm) - [90.0, 0.0, 270.0, 180.0][end % 4]));
                    }
                    (ShapeFile::Strip { through: points, .. } | ShapeFile::Polygon(points), Some(handle)) => {
                        match handle.checked_sub(points.len()) {
                            None => points[handle] = written(to),
                            Some(side) => points.insert((side + 1).min(points.len()), written(to)),
                        }
                    }
                }
            }
        }
    }

    /// Removes the held corner, unless the shape would have too few.
    pub fn remove_corner(self, file: &mut ScenarioFile) {
        let (Draggable::Terrain(at), Some(corner)) = (self.thing, self.handle) else { return };
        let (points, fewest) = match file.terrain.get_mut(at).map(|feature| &mut feature.shape) {
            Some(ShapeFile::Strip { through, .. }) => (through, 2),
            Some(ShapeFile::Polygon(corners)) => (corners, 3),
            _ => return,
        };
        if corner < points.len() && points.len() > fewest {
            points.remove(corner);
        }
    }
}
