//! Finds room on a map for its labels. Distances are in points.

use crate::geometry::Rect;
use crate::sheets::entry::inks;
use crate::sheets::prelude::*;

const NAME: Style = Style::new(Face::Regular, 6.5);
const OBJECTIVE: Style = Style::new(Face::Bold, 7.0);
const TERRAIN: Style = Style { gray: 0.25, ..Style::new(Face::Heading, 6.5) };
const GEAR: Style = Style::new(Face::Regular, 6.0);
const LONGEST: f64 = 95.0;
/// A map with more units than this has only their numbers.
const MOST_NAMES: usize = 60;
const DIRECTIONS: [(f64, f64); 8] =
    [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];

pub struct Labels {
    size: Vector,
    taken: Vec<Rect>,
    /// Units that are too small to hold their numbers, with their sides and names.
    numbers: Vec<(Rect, String, Side, String)>,
    objectives: Vec<(Rect, String)>,
    gear: Vec<(Rect, String)>,
    names: Vec<(Rect, String)>,
    /// Each with the points at which it may be centered.
    terrain: Vec<(Vec<Vector>, String)>,
    drawing: Drawing,
}

fn half_size(text: &str, style: Style) -> Vector {
    point(style.width(text) / 2.0 + 1.2, style.size * 0.58)
}

impl Labels {
    pub fn new(size: Vector) -> Self {
        let (taken, numbers, objectives, gear, names, terrain, drawing) = Default::default();
        Self { size, taken, numbers, objectives, gear, names, terrain, drawing }
    }

    pub fn avoid(&mut self, body: Rect) {
        self.taken.push(body);
    }

    pub fn number(&mut self, body: Rect, number: &str, side: Side, name: &str) {
        self.numbers.push((body, number.to_owned(), side, name.to_owned()));
    }

    pub fn objective(&mut self, body: Rect, name: &str) {
        self.objectives.push((body, name.to_owned()));
    }

    pub fn name(&mut self, body: Rect, name: &str) {
        self.names.push((body, name.to_owned()));
    }

    pub fn gear(&mut self, body: Rect, name: &str) {
        self.gear.push((body, name.to_owned()));
    }

    /// Half the size of a terrain label, with a little to spare.
    pub fn room_for_terrain(name: &str) -> Vector {
        half_size(name, TERRAIN) + 1.5
    }

    pub fn terrain(&mut self, places: Vec<Vector>, name: &str) {
        self.terrain.push((places, name.to_owned()));
    }

    fn is_free(&self, label: &Rect) -> bool {
        label.is_on(self.size)
            && self.taken.iter().all(|other| label.is_out_of_reach(other, 0.0) || !label.overlaps(other))
    }

    /// Free room at one of these `gaps` from `body`, behind it if possible.
    fn beside(&self, body: &Rect, half: Vector, gaps: &[f64], directions: usize) -> Option<Rect> {
        let mut directions: Vec<_> = DIRECTIONS[..directions].iter().map(|&way| Vector::from(way)).collect();
        directions
            .sort_by(|a, b| a.normalize().dot(body.forward).total_cmp(&b.normalize().dot(body.forward)));
        let places = gaps.iter().flat_map(|&gap| directions.iter().map(move |&way| (way, gap)));
        let mut labels =
            places.map(|(way, gap)| Rect::upright(body.center + way * (body.extents() + half + gap), half));
        labels.find(|label| self.is_free(label))
    }

    fn write(&mut self, label: Rect, text: &str, (ink, style): (Ink, Style)) {
        self.drawing.rect(label.center - label.half, label.half * 2.0, ink);
        self.drawing.centered(label.center, text, style);
        self.taken.push(label);
    }

    fn leader(&mut self, body: &Rect, label: &Rect) {
        let end = label.nearest(body.center);
        self.drawing.line(body.nearest(end), end, Ink::line(0.5, 0.0));
    }

    /// Every number is written. A name that has no room is left out.
    pub fn place(mut self) -> Drawing {
        const FAR: [f64; 6] = [1.5, 5.0, 9.0, 14.0, 20.0, 28.0];
        let on_white = |style| (Ink::fill(1.0), style);
        for (body, number, side, name) in std::mem::take(&mut self.numbers) {
            let half = half_size(&number, inks(side, 6.0).1).max(Vector::splat(3.6));
            let label = self.beside(&body, half, &FAR, 8).unwrap_or(Rect::upright(body.center, half));
            self.leader(&body, &label);
            self.write(label, &number, inks(side, 6.0));
            // Its name goes on the far side of its number.
            let forward = if label.center.x < body.center.x { Vector::X } else { Vector::NEG_X };
            self.names.push((Rect::facing(label.center, forward, point(half.y, half.x)), name));
        }
        let objectives = std::mem::take(&mut self.objectives).into_iter().map(|it| (it, OBJECTIVE));
        for ((body, name), style) in
            objectives.chain(std::mem::take(&mut self.gear).into_iter().map(|it| (it, GEAR)))
        {
            let name = style.shortened(&name, LONGEST);
            if let Some(label) = self.beside(&body, half_size(&name, style), &FAR, 8) {
                if label.distance(&body) > 3.0 {
                    self.leader(&body, &label);
                }
                self.write(label, &name, on_white(style));
            }
        }
        let names = std::mem::take(&mut self.names);
        for (body, name) in names.iter().filter(|_| names.len() <= MOST_NAMES) {
            let name = NAME.shortened(name, LONGEST);
            if let Some(label) = self.beside(body, half_size(&name, NAME), &[1.2, 4.5], 4) {
                self.write(label, &name, on_white(NAME));
            }
        }
        for (places, name) in std::mem::take(&mut self.terrain) {
            let half = half_size(&name, TERRAIN);
            if let Some(label) =
                places.into_iter().map(|at| Rect::upright(at, half)).find(|it| self.is_free(it))
            {
                self.write(label, &name, on_white(TERRAIN));
            }
        }
        self.drawing
    }
}
