//! The map: the whole table on a grid of inches, and closer views of a table that is too large to read whole.

mod labels;
mod terrain;

use super::entry::inks;
use super::prelude::*;
use crate::battle::Outcome;
use crate::geometry::{Angle, Rect};
use labels::Labels;

/// The room for the inches along the top and the left of a map.
const BORDER: Vector = Vector::new(17.0, 10.0);
/// The most room for the table itself.
const LARGEST: Vector = Vector::new(WIDTH - BORDER.x - 6.0, HEIGHT - 50.0);
/// In points to the inch, for a mass battle and a skirmish: the least scale at which units can be numbered.
const LEGIBLE: [f64; 2] = [4.0, 7.5];
/// A unit that is thinner than this many points has its number beside it. More than `MOST_BESIDE` such are a muddle.
const THINNEST: f64 = 7.5;
const MOST_BESIDE: usize = 24;
const SMALL: Style = Style::new(Face::Regular, 6.5);

/// A point of the table, as the map's border measures it.
pub fn place(at: Vector) -> String {
    let [x, y] = at.to_array().map(|inches| (inches * 10.0).round() / 10.0 + 0.0);
    format!("{x}, {y}")
}

pub fn facing(facing: Angle) -> String {
    let degrees = facing.degrees().round().rem_euclid(360.0) as usize;
    let point = degrees.is_multiple_of(90).then(|| ["north", "east", "south", "west"][degrees / 90]);
    point.map_or_else(|| format!("{degrees}°"), str::to_owned)
}

/// A part of the table, and its scale in points to the inch.
#[derive(Clone, Copy)]
struct Area {
    corner: Vector,
    size: Vector,
    scale: f64,
}

impl Area {
    fn point(&self, at: Vector) -> Vector {
        (at - self.corner) * self.scale
    }

    fn has(&self, at: Vector) -> bool {
        at.cmpge(self.corner).all() && at.cmple(self.corner + self.size).all()
    }

    fn meets(&self, (low, high): (Vector, Vector)) -> bool {
        high.cmpge(self.corner).all() && low.cmple(self.corner + self.size).all()
    }

    fn outline(&self, body: &Rect) -> Vec<Vector> {
        if body.round {
            circle(self.point(body.center), body.half.x * self.scale)
        } else {
            body.corners().map(|corner| self.point(corner)).to_vec()
        }
    }

    /// The inches between the lines of the grid.
    fn step(&self) -> f64 {
        [1.0, 2.0, 3.0, 6.0, 12.0].into_iter().find(|step| step * self.scale >= 28.0).unwrap_or(24.0)
    }

    /// The inches, along one axis, at which the grid has a line.
    fn lines(&self, axis: usize) -> impl Iterator<Item = f64> {
        let (from, to) =
            (self.corner[axis] / self.step(), (self.corner[axis] + self.size[axis]) / self.step());
        (from.ceil() as u32..=to.floor() as u32).map(|line| f64::from(line) * self.step())
    }
}

struct Map<'a> {
    view: &'a View,
    entries: &'a [Entry<'a>],
    has_picture: bool,
}

impl Map<'_> {
    /// The table with its border, centered on the page. Its units have numbers and names only if it `is_legible`.
    fn draw(&self, area: Area, is_legible: bool) -> Drawing {
        let (size, mut table) = (area.size * area.scale, Drawing::default());
        let mut labels = Labels::new(size);
        if let Some(map) = self.view.scenario.map().filter(|_| self.has_picture) {
            table
                .marks
                .push(Mark::Picture { corner: area.point(map.at.into()), size: map.size() * area.scale });
        }
        terrain::draw(&mut table, self.view, area);
        let (mut border, grid) = (Drawing::default(), Ink::line(0.3, 0.62));
        for x in area.lines(0) {
            let at = area.point(point(x, area.corner.y));
            table.line(at, at.with_y(size.y), grid);
            border.centered(at - point(0.0, 5.5), &x.to_string(), SMALL);
        }
        for y in area.lines(1) {
            let (at, inches) = (area.point(point(area.corner.x, y)), y.to_string());
            table.line(at, at.with_x(size.x), grid);
            border.centered(at - point(3.0 + SMALL.width(&inches) / 2.0, 0.0), &inches, SMALL);
        }
        self.objectives(&mut table, &mut labels, area);
        self.gear(&mut table, &mut labels, area);
        self.units(&mut table, &mut labels, area, is_legible);
        terrain::name(&mut labels, self.view, area);
        table.add(Vector::ZERO, labels.place());
        border.marks.push(Mark::Group { corner: Vector::ZERO, size: Some(size), marks: table.marks });
        border.rect(Vector::ZERO, size, Ink::line(1.0, 0.0));
        let mut map = Drawing::default();
        map.add(BORDER + point((LARGEST.x - size.x) / 2.0, 0.0), Drawing { height: size.y + 4.0, ..border });
        map
    }

    fn objectives(&self, table: &mut Drawing, labels: &mut Labels, area: Area) {
        for (name, at) in &self.view.scenario.objectives {
            let foot = area.point(*at);
            table.polygon(circle(foot, Outcome::OBJECTIVE_RANGE * area.scale), Ink::line(0.6, 0.0).dashed());
            table.polygon(circle(foot, 1.3), Ink::fill(0.0));
            table.line(foot, foot - point(0.0, 11.0), Ink::line(0.9, 0.0));
            table.polygon(
                [(0.0, -11.0), (7.0, -8.5), (0.0, -6.0)].map(|at| foot + Vector::from(at)),
                Ink::fill(0.0),
            );
            if area.has(*at) {
                let flag = Rect::upright(foot + point(2.5, -5.0), point(4.5, 6.5));
                labels.avoid(flag);
                labels.objective(flag, name);
            }
        }
    }

    fn gear(&self, table: &mut Drawing, labels: &mut Labels, area: Area) {
        let Some(siege) = &self.view.scenario.siege else { return };
        let state = super::castle::state(self.view, siege);
        for (gear, now) in siege.gear.iter().zip(&state.pieces).filter(|piece| !piece.1.destroyed) {
            let body = gear.body_at(now.pose);
            table.polygon(area.outline(&body), Ink::line(0.9, 0.0).filled(0.72));
            if area.has(body.center) {
                let body = Rect { center: area.point(body.center), half: body.half * area.scale, ..body };
                labels.avoid(body);
                labels.gear(body, &gear.name);
            }
        }
    }

    fn units(&self, table: &mut Drawing, labels: &mut Labels, area: Area, is_legible: bool) {
        let is_in_view =
            |body: &Rect| area.meets((body.center - body.extents(), body.center + body.extents()));
        for entry in self.entries.iter().filter(|it| it.unit.is_on_table() && is_in_view(&it.unit.body)) {
            let (unit, number) = (entry.unit, entry.number.to_string());
            let body =
                Rect { center: area.point(unit.body.center), half: unit.body.half * area.scale, ..unit.body };
            let (ink, style) = inks(unit.side(), 7.0);
            let nose = (body.half.x * 0.55).min(3.2);
            let front = body.front() - body.forward * if body.round { nose * 0.3 } else { 0.0 };
            let arrow =
                [front - body.right() * nose, front + body.forward * nose * 1.1, front + body.right() * nose];
            table.polygon(arrow, Ink::fill(0.0));
            table.polygon(area.outline(&unit.body), ink);
            if unit.is_hidden() || unit.presence.illusory {
                let ring = Rect { half: unit.body.half + 2.0 / area.scale, ..unit.body };
                table.polygon(area.outline(&ring), Ink::line(0.6, 0.0).dashed());
            }
            labels.avoid(Rect {
                center: body.center + body.forward * nose / 2.0,
                half: body.half + point(0.0, nose / 2.0),
                ..body
            });
            if !is_legible || !area.has(unit.body.center) {
                continue;
            }
            let fits = |style: &Style| {
                let half = point(style.width(&number) / 2.0, style.size * 0.37);
                let corners = [half, half * point(1.0, -1.0)]
                    .map(|corner| body.distance_to(body.center + corner * 1.08));
                corners.iter().all(|&outside| outside <= 0.0)
            };
            match [7.0, 6.0, 5.2].map(|size| Style { size, ..style }).into_iter().find(fits) {
                Some(style) => {
                    table.centered(body.center, &number, style);
                    labels.name(body, unit.name());
                }
                None => labels.number(body, &number, unit.side(), unit.name()),
            }
        }
    }

    /// The least scale at which its units can be numbered.
    fn legible_scale(&self) -> f64 {
        let mut needed: Vec<_> =
            self.view.on_table().map(|unit| THINNEST / 2.0 / unit.body.half.min_element()).collect();
        needed.sort_by(|a, b| b.total_cmp(a));
        LEGIBLE[self.view.scenario.scale as usize].max(needed.get(MOST_BESIDE).copied().unwrap_or(0.0))
    }

    /// Parts of the table that between them show every unit at `scale`.
    fn close_views(&self, scale: f64) -> Vec<Area> {
        let table = self.view.ground().size;
        let bodies: Vec<_> = self.view.on_table().map(|unit| unit.body).collect();
        let low = bodies.iter().fold(table, |low, body| low.min(body.center - body.extents()));
        let high = bodies.iter().fold(Vector::ZERO, |high, body| high.max(body.center + body.extents()));
        // Each view reaches this far into the next, so that a unit at its edge has room for a label.
        let margin = 24.0 / scale;
        let counts = ((high - low) / (LARGEST / scale - 2.0 * margin)).ceil().max(Vector::ONE);
        let size = (high - low) / counts;
        let cells =
            (0..counts.y as u32).flat_map(|y| (0..counts.x as u32).map(move |x| point(x.into(), y.into())));
        let cells = cells.map(|cell| Area { corner: low + cell * size, size, scale });
        let with_margin = |cell: Area| {
            let corner = (cell.corner - margin).max(Vector::ZERO);
            let size = (cell.corner + cell.size + margin).min(table) - corner;
            Area { corner, size, scale: (LARGEST / size).min_element().min(2.0 * scale) }
        };
        cells.filter(|cell| bodies.iter().any(|body| cell.has(body.center))).map(with_margin).collect()
    }
}

/// `has_picture` is whether the scenario's own picture of its ground goes under the map. Returns any closer maps
/// that the table needs.
pub fn add(pages: &mut Pages, view: &View, entries: &[Entry], has_picture: bool) -> Vec<Drawing> {
    let (map, table) = (Map { view, entries, has_picture }, view.ground().size);
    let (legible, largest) = (map.legible_scale(), (LARGEST / table).min_element());
    // The map is made a little smaller, if that keeps it on the page with the briefing.
    let here = largest.min((pages.room() - 45.0) / table.y);
    let scale = if here >= largest * 0.65 && (here >= legible || largest < legible) { here } else { largest };
    let (whole, is_legible) = (Area { corner: Vector::ZERO, size: table, scale }, scale >= legible);
    let mut drawing = map.draw(whole, is_legible);
    let is_ringed = |entry: &Entry| entry.unit.is_hidden() || entry.unit.presence.illusory;
    let key = [
        Some(format!("Squares are {}″, measured from the top left corner, and north is up.", whole.step())),
        Some(
            "Red is black and Blue is white. A point marks the front, and a roster gives the center."
                .to_owned(),
        ),
        entries
            .iter()
            .any(is_ringed)
            .then(|| "A dashed edge marks what is hidden or an illusion.".to_owned()),
        (!is_legible).then(|| "The closer maps that follow have the units' numbers.".to_owned()),
    ];
    drawing.stack_text(WIDTH, &list(key.into_iter().flatten(), " "), Style::NOTE, 6.0);
    pages.add(drawing);
    terrain::key(pages, view);
    let closer = |area: Area| {
        let [from, to] = [area.corner, area.corner + area.size].map(|at| place(at.round()));
        let mut drawing = Drawing::default();
        drawing.stack_text(WIDTH, &format!("The table from {from} to {to}"), Style::SUBHEADING, 3.0);
        drawing.stack(map.draw(area, true));
        drawing
    };
    if is_legible { Vec::new() } else { map.close_views(legible * 1.15).into_iter().map(closer).collect() }
}
