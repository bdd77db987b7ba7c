//! Raised floors, with their battlements and stairs.

use super::canvas::{Canvas, Path, blend};
use super::masonry::{Quarry, Stones, pave, trimmed, weather};
use super::plot::Plot;
use super::shadows::{Edge, cast, level};
use super::track::{Span, Track, divide};
use super::walls::{ASHLAR, QUOIN, faces, footing};
use crate::geometry::Vector;

const FLAGS: Quarry = ["#b8b09c", "#afa894", "#c0b8a3", "#aaa595"];
const SILLS: Quarry = ["#787b7e", "#707376", "#808284", "#767774"];
/// The length of a platform's shadow.
const DROP: f64 = 1.8;
/// The thickness of a parapet.
const PARAPET: f64 = 0.38;

/// They go on before the walls, whose tops are too high to be shaded.
pub fn shadows(canvas: &mut Canvas, platforms: &[&Plot], stairs: &[&Plot]) {
    platforms.iter().for_each(|plot| footing(canvas, plot));
    let mut edges = level(platforms, DROP);
    for plot in stairs {
        let track = Track::through(plot);
        for (start, end) in divide((0.0, 1.0), 12) {
            for side in [-0.5, 0.5] {
                let top = |t: f64| (track.at(track.length() * t, track.width * side), 0.1 + (DROP - 0.1) * t);
                edges.push([top(start), top(end)]);
            }
        }
        edges.push([-0.5, 0.5].map(|side| (track.at(track.length(), track.width * side), DROP)));
    }
    cast(canvas, &edges);
    faces(canvas, &edges);
}

/// Platforms that meet make one floor, with no parapet between them.
pub fn platforms(canvas: &mut Canvas, plots: &[&Plot], stairs: &[&Plot]) {
    plots.iter().for_each(|plot| canvas.stroke(&plot.shape(), 0.12, "#26272b"));
    plots.iter().for_each(|plot| pave(canvas, plot, (0.95, 0.7), FLAGS, "#7c7565"));
    let landings: Vec<Track> = stairs.iter().map(|plot| Track::through(plot)).collect();
    let open = |point: Vector| {
        plots.iter().chain(stairs).any(|plot| plot.touches(point, 0.0))
            || landings.iter().any(|stair| leads_to(stair, point))
    };
    plots.iter().for_each(|plot| parapet(canvas, plot, open));
}

/// Whether a point lies just past the top step, which may stop a little short of a curved rim.
fn leads_to(stair: &Track, point: Vector) -> bool {
    let top = stair.at(stair.length(), 0.0);
    let (across, gap) = (stair.at(stair.length(), 1.0) - top, point - top);
    gap.dot(across).abs() < stair.width / 2.0 && gap.dot(across.perp()).abs() < 0.5
}

fn parapet(canvas: &mut Canvas, plot: &Plot, open: impl Fn(Vector) -> bool) {
    let mut chance = plot.chance();
    let [mut sills, mut merlons]: [Stones; 2] = Default::default();
    let mut edges: Vec<Edge> = Vec::new();
    let (step, pitch) = (plot.rim_spacing(0.04), plot.rim_spacing(1.15));
    for track in Track::round(plot, PARAPET) {
        for run in unbroken(&track, step, &open) {
            for (start, end) in divide(run, (((run.1 - run.0) / pitch).round() as usize).max(1)) {
                // Half a merlon at each end of a bay makes a whole one at every corner.
                let half = (end - start) * 0.32;
                let (notch, across) = ((start + half, end - half), (0.0, track.width));
                sills.dressed(&mut chance, &track, notch, (0.0, track.width * 0.8));
                if start <= run.0 {
                    merlons.dressed(&mut chance, &track, (start, notch.0), across);
                }
                merlons.dressed(&mut chance, &track, (notch.1, (end + half).min(run.1)), across);
                let inner = |along| (track.at(along, track.width * 0.7), 0.36);
                edges.extend(divide((start, end), 2).map(|(a, b)| [inner(a), inner(b)]));
            }
        }
    }
    canvas.clipped(&plot.shape(), |canvas| {
        cast(canvas, &edges);
        sills.raise(canvas, 0.0);
        sills.paint(canvas, SILLS);
        merlons.raise(canvas, 0.2);
        merlons.paint(canvas, QUOIN);
    });
}

/// The stretches of a rim that have nothing `open` just outside them.
fn unbroken(track: &Track, step: f64, open: impl Fn(Vector) -> bool) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    let mut joined = false;
    for (start, end) in divide((0.0, track.length()), (track.length() / step).ceil() as usize) {
        let solid = !open(track.at((start + end) / 2.0, -0.06));
        match runs.last_mut() {
            Some(run) if solid && joined => run.1 = end,
            _ if solid => runs.push((start, end)),
            _ => {}
        }
        joined = solid;
    }
    runs.retain(|(start, end)| end - start > 0.15);
    runs
}

/// Steps between two kerbs, growing lighter as they climb.
pub fn stair(canvas: &mut Canvas, plot: &Plot) {
    let (track, mut chance) = (Track::through(plot), plot.chance());
    let (half, kerb) = (track.width / 2.0, (track.width * 0.1).min(0.18));
    let count = ((track.length() / 0.36) as usize).clamp(2, plot.allowance.min(120));
    canvas.stroke(&plot.shape(), 0.06, "#33322f");
    canvas.fill(&plot.shape(), "#47494c");
    trimmed(canvas, plot, |canvas| {
        let [mut noses, mut hollows, mut joints]: [Path; 3] = Default::default();
        let mut kerbs = Stones::default();
        for (i, (start, end)) in divide((0.0, track.length()), count).enumerate() {
            let part = |from: f64, to: f64| {
                track.block((start + (end - start) * from, start + (end - start) * to), (-half, half))
            };
            let height = i as f64 / (count - 1) as f64;
            canvas.fill(Path::default().polygon(part(0.0, 1.0)), &blend(0x66645e, 0xd8d1bc, height));
            noses.polygon(part(0.0, 0.15));
            if i + 1 < count {
                hollows.polygon(part(0.72, 1.0));
                joints.line([track.at(end, -half), track.at(end, half)]);
            }
            let joint = half * chance.between(-0.6, 0.6);
            hollows.polygon(track.block((start, end), (joint, joint + 0.02)));
        }
        for along in divide((0.0, track.length()), count / 2) {
            kerbs.dressed(&mut chance, &track, along, (-half - 0.02, kerb - half));
            kerbs.dressed(&mut chance, &track, along, (half - kerb, half + 0.02));
        }
        canvas.fill(&noses, "#fffbe850");
        canvas.fill(&hollows, "#14161a40");
        canvas.stroke(&joints, 0.03, "#26272bb0");
        kerbs.raise(canvas, 0.08);
        kerbs.paint(canvas, ASHLAR);
    });
    weather(canvas, plot);
}
