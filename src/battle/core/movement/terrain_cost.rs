//! The movement cost of terrain, measured along the path of a unit's front center.

use super::Stride;
use crate::battle::core::prelude::*;
use crate::rules::ability::Element;
use crate::rules::options::StakesEffect;
use crate::scenario::Feature;

/// A unit whose front is this near the water is at the bank.
const BANK: f64 = 1.0;
/// A move that starts this near a hill's top is not uphill. On a small hill the limit is half the slope.
const HILLTOP: f64 = 3.0;
/// The most inches of a low wall or a hedge that half a move pays for.
const WALL_WIDTH: f64 = 1.5;

/// A part of the path over which the terrain does not change.
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    start: f64,
    end: f64,
    slow: bool,
    uphill: bool,
    no_charge: Option<TerrainKind>,
    water: Option<TerrainKind>,
    /// The low wall or hedge that the unit begins to climb here.
    wall: Option<TerrainKind>,
}

pub fn pay(mover: &Mover, body: &Rect, direction: Vector, length: f64, budget: f64) -> Stride {
    let mut stride = Stride::default();
    let stopped = |stride, stop| Stride { stop: Some(stop), ..stride };
    for stretch in stretches(mover, body, direction, length) {
        let (left, span) = ((budget - stride.cost).max(0.0), stretch.end - stretch.start);
        if let Some(kind) = stretch.no_charge.filter(|_| mover.charging) {
            return stopped(stride, Stop::NoCharge(kind));
        }
        if let Some(kind) = stretch.wall {
            let price = mover.unit.march().half().get();
            if !within(price, left) {
                return stopped(stride, Stop::Closed(kind));
            }
            stride.cost += price;
            // The price covers its width, but not walking along it.
            if within(span, WALL_WIDTH) {
                stride.distance += span;
                continue;
            }
        }
        let left = (budget - stride.cost).max(0.0);
        if let Some(kind) = stretch.water {
            let price = mover.view.tables().stream.get();
            if kind != TerrainKind::River && within(span, price) && within(price, left) {
                stride.cost += price;
                stride.distance = stretch.end;
                continue;
            }
            if mover.whole_move && stretch.start <= BANK {
                stride.cost = budget;
                stride.distance = stretch.end.min(mover.unit.march().get());
                return Stride { stop: (stride.distance < length).then_some(Stop::Bank(kind)), ..stride };
            }
            return stopped(stride, Stop::Bank(kind));
        }
        let rate = mover.rate * if stretch.slow { 2.0 } else { 1.0 };
        let affordable = within(span, left / rate);
        let gone = if affordable { span } else { left / rate };
        stride.distance += gone;
        stride.cost = (stride.cost + gone * rate).min(budget);
        stride.uphill |= stretch.uphill && gone > TOLERANCE;
        if !affordable {
            return stopped(stride, Stop::Spent);
        }
    }
    stride
}

fn stretches(mover: &Mover, body: &Rect, direction: Vector, length: f64) -> Vec<Stretch> {
    let from = body.front();
    let mut spans = Vec::new();

    let (aloft, swims) = (mover.unit.is_aloft(), mover.unit.troop().element() == Some(Element::Water));
    let matters = |kind: TerrainKind| {
        !(aloft
            || kind == TerrainKind::Road
            || (kind.is_raised() && mover.unit.scale_facts().walks_on_ramparts)
            || (kind.is_low() && body.round)
            || (swims && kind.is_water()))
    };
    let to = from + direction * length;
    for feature in mover.view.ground().along(from, to, 0.0).filter(|feature| matters(feature.kind)) {
        for (start, mut end) in feature.region.spans(from, to) {
            if feature.kind == TerrainKind::Hill {
                // The way is uphill until it passes the crest.
                let crest = (feature.region.crest(from + direction * start) - from).dot(direction);
                let on_top = start <= 0.0 && crest <= (feature.region.breadth() / 4.0).min(HILLTOP);
                end = if on_top { start } else { end.min(crest) };
            }
            // A pivot on the far bank can swing the front back over the water's edge.
            let climbing_out = feature.kind.is_water()
                && start <= 0.0
                && end < length.min(BANK / 2.0)
                && feature.region.contains(from - direction * 0.1);
            if end > start + TOLERANCE && !climbing_out {
                spans.push((start, end, feature));
            }
        }
    }
    if spans.is_empty() && length > 0.0 {
        return vec![Stretch { end: length, ..Stretch::default() }];
    }
    let mut cuts: Vec<f64> = spans.iter().flat_map(|span| [span.0, span.1]).chain([0.0, length]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();

    let mut stretches: Vec<Stretch> = Vec::new();
    for pair in cuts.windows(2) {
        let mut stretch = Stretch { start: pair[0], end: pair[1], ..Stretch::default() };
        let here = || spans.iter().filter(|span| span.0 <= pair[0] && pair[1] <= span.1).map(|span| span.2);
        if let Some(crossing) = here().find(|feature| feature.kind.is_crossing()) {
            stretch.slow = !within(body.width(), crossing.region.breadth());
        } else {
            let kinds = || here().map(|feature| feature.kind);
            stretch.slow = kinds().any(TerrainKind::halves_speed);
            stretch.uphill = kinds().any(|kind| kind == TerrainKind::Hill);
            let rides_through = mover.charging && !stakes_bar_charge(mover.view, mover.unit);
            let hinders = |kind: &TerrainKind| !(rides_through && *kind == TerrainKind::Stakes);
            stretch.no_charge = kinds().filter(hinders).find(|kind| kind.stops_charge() || kind.is_low());
            let is_met = |span: &&(f64, f64, &Feature)| {
                span.0 == pair[0] && !(span.0 == 0.0 && span.2.region.contains(from - direction * 0.01))
            };
            stretch.wall = spans.iter().filter(is_met).map(|span| span.2.kind).find(|kind| kind.is_low());
            // Horse that pick their way through stakes pay the same as for a stream.
            let barrier = |kind: &TerrainKind| {
                kind.is_water() || (*kind == TerrainKind::Stakes && mover.unit.troop().is_horse())
            };
            stretch.water =
                kinds().filter(hinders).filter(barrier).max_by_key(|&kind| kind == TerrainKind::River);
        }
        match stretches.last_mut() {
            Some(last) if last.water.is_some() && last.water == stretch.water => last.end = stretch.end,
            _ => stretches.push(stretch),
        }
    }
    stretches
}

/// Whether stakes stop this unit's charge.
pub fn stakes_bar_charge(view: &View, unit: &Unit) -> bool {
    view.options().stakes_effect == StakesEffect::Bar || unit.scale_facts().stakes_always_bar
}
