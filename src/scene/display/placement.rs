//! Places labels so that each plainly belongs to its unit, and covers no figure. Lengths are in points.

use super::{Label, LabelKind, PlacedLabel, Viewport};
use crate::geometry::{Rect, Vector};

const BADGE: f64 = 14.0;
/// The space between a unit's rear edge and its name.
const NAME_GAP: f64 = 5.0;
/// The depth of the strip behind a unit that is kept for its own name.
const NAME_STRIP: f64 = 14.0;
/// A name is shortened to stay at the rear only if another unit is this near.
const CROWDED: f64 = 24.0;
/// The distances at which a name with a leader line is tried, and those for a note.
const NAME_GAPS: [f64; 3] = [7.0, 28.0, 50.0];
const NOTE_GAPS: [f64; 6] = [7.0, 32.0, 60.0, 100.0, 150.0, 220.0];

struct Layout<'a> {
    viewport: &'a Viewport,
    measure: &'a dyn Fn(&Label) -> Vector,
    /// Figures and marks.
    occupied: Vec<Rect>,
    /// Labels, their leader lines, and what the window draws over the table.
    taken: Vec<Rect>,
    placed: Vec<PlacedLabel>,
}

/// `occupied` and `reserved` are in inches.
pub fn place(
    viewport: &Viewport,
    mut labels: Vec<Label>,
    occupied: &[Rect],
    reserved: &[Rect],
    measure: &dyn Fn(&Label) -> Vector,
) -> Vec<PlacedLabel> {
    let area = viewport.area();
    let in_view = |rects: &[Rect]| -> Vec<Rect> {
        rects.iter().filter(|rect| rect.touches(&area)).map(|rect| viewport.rect(rect)).collect()
    };
    let mut layout = Layout {
        viewport,
        measure,
        occupied: in_view(occupied),
        taken: in_view(reserved),
        placed: Vec::new(),
    };
    labels.retain(|label| label.beside.touches(&area));
    labels.sort_by_key(|label| label.kind);
    let mut names = Vec::new();
    for label in labels {
        match label.kind {
            LabelKind::Badge => layout.badge(label),
            LabelKind::Number => layout.number(label),
            LabelKind::Note => layout.note(label),
            LabelKind::Name => names.push(label),
        }
    }
    // Every name is offered its own unit's rear edge before any is moved further off.
    let bodies: Vec<_> = names.iter().map(|name| viewport.rect(&name.beside)).collect();
    let is_crowded = |body: &Rect| bodies.iter().filter(|other| other.is_within(body, CROWDED)).count() > 1;
    names.retain(|name| {
        // A unit that stands alone has room for its whole name on another side.
        let shorter =
            if is_crowded(&viewport.rect(&name.beside)) { name.shorter.clone() } else { Vec::new() };
        !layout.name_at_the_rear(&Label { shorter, ..name.clone() }, &bodies)
    });
    names.iter().for_each(|name| layout.name_with_a_leader(name));
    layout.placed
}

/// A label of this `half` size, `gap` beyond `body` in the direction `way`.
fn beyond(body: &Rect, way: Vector, gap: f64, half: Vector) -> Rect {
    let label = Rect::upright(Vector::ZERO, half);
    label.shifted(body.center + way * (body.extent(way) + label.extent(way) + gap))
}

/// The directions in which to try a label. Behind a unit is best, since that leaves its front clear.
fn ways(body: &Rect) -> [Vector; 8] {
    let (back, right) = (-body.forward, body.right());
    [back, right, -right, -back, back + right, back - right, right - back, -right - back]
        .map(Vector::normalize_or_zero)
}

fn strip_behind(body: &Rect) -> Rect {
    let center = body.center - body.forward * (body.half.y + NAME_STRIP / 2.0);
    Rect::facing(center, body.forward, Vector::new(body.half.x - 1.0, NAME_STRIP / 2.0))
}

/// A line from a label to the edge of what it belongs to. It keeps away from the corners, where a neighbor may be.
fn leader(rect: &Rect, body: &Rect) -> [Vector; 2] {
    let edge = body.local(body.nearest(rect.nearest(body.center)));
    let inward = match edge.y.abs() > body.half.y - 0.01 {
        _ if body.round => body.half,
        true => body.half * Vector::new(0.5, 1.0),
        false => body.half * Vector::new(1.0, 0.5),
    };
    let to = body.world(edge.clamp(-inward, inward));
    [rect.nearest(to), to]
}

/// The label with each of its texts, from the longest.
fn variants(label: &Label) -> impl Iterator<Item = Label> {
    let with = |text: &String| Label { text: text.clone(), shorter: Vec::new(), ..label.clone() };
    [&label.text].into_iter().chain(&label.shorter).map(with)
}

impl Layout<'_> {
    fn half(&self, label: &Label) -> Vector {
        (self.measure)(label) / 2.0 + label.padding()
    }

    fn is_free(&self, rect: &Rect) -> bool {
        let spaced = Rect { half: rect.half + 1.0, ..*rect };
        spaced.is_on(self.viewport.size) && !self.taken.iter().any(|other| other.overlaps(&spaced))
    }

    fn covered(&self, rect: &Rect) -> usize {
        self.occupied.iter().filter(|body| body.overlaps(rect)).count()
    }

    /// How many figures and labels a leader line crosses.
    fn crossed(&self, [from, to]: [Vector; 2]) -> usize {
        if from.distance(to) < 10.0 {
            return 0;
        }
        let line = Rect::along(from.move_towards(to, 2.0), to.move_towards(from, 4.0), 1.0);
        self.occupied.iter().chain(&self.taken).filter(|other| other.overlaps(&line)).count()
    }

    fn put(&mut self, label: Label, rect: Rect, leader: Option<[Vector; 2]>) {
        self.taken.push(rect);
        let long = leader.filter(|[from, to]| from.distance(*to) > 10.0);
        self.taken.extend(long.map(|[from, to]| Rect::along(from, to, 1.0)));
        self.placed.push(PlacedLabel { label, rect, leader });
    }

    fn badge(&mut self, label: Label) {
        let rect = Rect::upright(self.viewport.point(label.beside.center), Vector::splat(BADGE / 2.0));
        self.occupied.push(rect);
        self.placed.push(PlacedLabel { label, rect, leader: None });
    }

    fn number(&mut self, label: Label) {
        let rect = Rect::upright(self.viewport.point(label.beside.center), self.half(&label));
        let shifts = [(0.0, 0.0), (0.0, -18.0), (0.0, 18.0), (-34.0, 0.0), (34.0, 0.0)];
        if let Some(rect) =
            shifts.map(|shift| rect.shifted(shift.into())).into_iter().find(|rect| self.is_free(rect))
        {
            self.put(label, rect, None);
        }
    }

    /// Takes the nearest place that covers nothing or, if there is none, the one that covers least.
    fn note(&mut self, label: Label) {
        let (body, half) = (self.viewport.rect(&label.beside), self.half(&label));
        let (low, high) = (half + 3.0, (self.viewport.size - half - 3.0).max(half + 3.0));
        let places =
            NOTE_GAPS.into_iter().flat_map(|gap| ways(&body).map(|way| beyond(&body, way, gap, half)));
        let free = places
            .map(|rect| Rect::upright(rect.center.clamp(low, high), half))
            .filter(|rect| self.is_free(rect));
        let mut best: Option<(usize, Rect)> = None;
        for rect in free {
            let covered = self.covered(&rect) + usize::from(rect.overlaps(&body));
            if best.is_none_or(|best| covered < best.0) {
                best = Some((covered, rect));
            }
            if covered == 0 {
                break;
            }
        }
        if let Some((_, rect)) = best {
            // A caption belongs to no place.
            self.put(label, rect, (body.half != Vector::ZERO).then(|| leader(&rect, &body)));
        }
    }

    /// Puts a name on its unit's rear edge, clear of the rear edges of the others. Returns whether there was room.
    fn name_at_the_rear(&mut self, name: &Label, bodies: &[Rect]) -> bool {
        let body = self.viewport.rect(&name.beside);
        let near = bodies
            .iter()
            .filter(|other| other.center != body.center && !other.is_out_of_reach(&body, Label::WIDEST));
        let strips: Vec<_> = near.map(strip_behind).collect();
        let found = variants(name).find_map(|label| {
            let rect = beyond(&body, -body.forward, NAME_GAP, self.half(&label));
            // A name that is wider than its unit may overhang it at one end.
            let overhang = (rect.extent(body.right()) - body.half.x + 1.5).max(0.0);
            let places = [0.0, -overhang, overhang].map(|along| rect.shifted(body.right() * along));
            let fits = |rect: &Rect| {
                self.is_free(rect)
                    && self.covered(rect) == 0
                    && !strips.iter().any(|strip| strip.overlaps(rect))
            };
            Some((label, places.into_iter().find(fits)?))
        });
        found.map(|(label, rect)| self.put(label, rect, Some(leader(&rect, &body)))).is_some()
    }

    fn name_with_a_leader(&mut self, name: &Label) {
        let body = self.viewport.rect(&name.beside);
        let found = variants(name).find_map(|label| {
            let half = self.half(&label);
            let mut places =
                NAME_GAPS.into_iter().flat_map(|gap| ways(&body).map(|way| beyond(&body, way, gap, half)));
            let fits = |rect: &Rect| {
                self.is_free(rect) && self.covered(rect) == 0 && self.crossed(leader(rect, &body)) == 0
            };
            Some((label, places.find(fits)?))
        });
        if let Some((label, rect)) = found {
            self.put(label, rect, Some(leader(&rect, &body)));
        }
    }
}
