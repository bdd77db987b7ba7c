//! The drawn map: the country, each band's road so far, and the jobs on offer.

use std::fmt::Write;

use super::prelude::*;
use crate::picture::Picture;
use crate::picture::text::{FAMILY, escape};

pub const SIZE: Vector = Vector::new(1000.0, 720.0);
const MARGIN: f64 = 62.0;
const INK: &str = "#4a3a24";
const PAPER: &str = "#e6d5ab";
const SIDES: [&str; 2] = ["#b23524", "#2a5fa5"];

/// Scenery, each standing on its origin.
const MOUNTAIN: &str = r##"<path d="M-19 0L-4-27L4-15L8-20L21 0" fill="#d9c597"/><path d="M-4-27L-1-13L-6-5M8-20L10-8" fill="none"/>"##;
const HILL: &str =
    r##"<path d="M-17 0Q-2-19 17 0" fill="#dccb98"/><path d="M5-6L8-2M9-4L12 0" fill="none"/>"##;
const TREE: &str = r##"<path d="M0 2V-5" fill="none"/><path d="M0-4C-10-3-10-13-4-13C-3-20 5-19 5-13C11-12 9-3 0-4Z" fill="#9fa868"/>"##;
const MARSH: &str = r##"<path d="M-10 0H10M-4 0L-6-6M0 0V-8M4 0L6-6" fill="none" stroke-opacity=".6"/>"##;
const CASTLE: &str = r##"<path d="M-26 12V-18H-21V-14H-17V-18H-12V-4H-8V-28H-4V-24H-1V-28H3V-24H5V-28H9V-4H12V-18H17V-14H21V-18H26V12Z" fill="#cfc4ad" stroke-width="1.8"/><path d="M-5 12V3Q0-4 5 3V12Z" fill="#4a3a24"/>"##;

fn x_of(campaign: &Campaign, stage: f64) -> f64 {
    MARGIN + (SIZE.x - 2.0 * MARGIN - 10.0) * (stage + 0.8) / (campaign.file.road.len() as f64 + 0.8)
}

/// Red's road runs through the south of the map, and Blue's through the north.
fn at_height(side: Side, x: f64, from_the_middle: f64) -> Vector {
    Vector::new(x, SIZE.y / 2.0 + from_the_middle * [1.0, -1.0][side])
}

/// Where a job lies.
pub fn place(campaign: &Campaign, side: Side, job: &Job) -> Vector {
    let (stage, lane, jitter) = (job.stage as f64, job.lane as f64, (job.seed % 21) as f64 - 10.0);
    match job.kind {
        JobKind::LastBattle => at_height(side, x_of(campaign, stage), 0.0),
        _ if job.is_a_detour => {
            at_height(side, x_of(campaign, stage - 0.5), 282.0) + Vector::Y * 52.0 * (lane - 0.5)
        }
        _ => {
            at_height(side, x_of(campaign, stage) + jitter, 134.0 + jitter / 2.0)
                + Vector::Y * 72.0 * (lane - 1.0)
        }
    }
}

fn country(svg: &mut String, seed: u64) {
    let mut dice = Random::new(seed, Purpose::Cards);
    let mut river = Vec::new();
    for share in [0.33, 0.7] {
        let mut x = SIZE.x * share + dice.between(-60.0, 60.0);
        let mut path = format!("M{x:.0} 0");
        for step in 1..=8 {
            let (bend, y) = (x + dice.between(-55.0, 55.0), f64::from(step) * SIZE.y / 8.0);
            x += dice.between(-30.0, 30.0);
            _ = write!(path, "S{bend:.0} {:.0} {x:.0} {y:.0}", y - 40.0);
            river.extend([Vector::new(x, y), Vector::new(x.midpoint(bend), y - 40.0)]);
        }
        _ = write!(svg, r##"<path d="{path}" fill="none" stroke="#8fb0b4" stroke-width="5"/>"##);
    }
    let mut scenery: Vec<(Vector, &str)> = Vec::new();
    for (art, patches, each, spread) in
        [(MOUNTAIN, 4, 9, 48.0), (TREE, 12, 16, 38.0), (HILL, 10, 4, 42.0), (MARSH, 4, 6, 30.0)]
    {
        for _ in 0..patches {
            let middle = Vector::new(dice.between(0.0, SIZE.x), dice.between(0.0, SIZE.y));
            for _ in 0..each {
                let at = middle + Vector::new(dice.between(-1.4, 1.4), dice.between(-0.8, 0.8)) * spread;
                let is_free = at.cmpgt(Vector::splat(42.0)).all()
                    && at.cmplt(SIZE - 32.0).all()
                    && river.iter().all(|other| other.distance(at) > 30.0)
                    && scenery.iter().all(|other| {
                        other.0.distance(at) > if other.1 == TREE && art == TREE { 10.0 } else { 21.0 }
                    });
                scenery.extend(is_free.then_some((at, art)));
            }
        }
    }
    scenery.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for (at, art) in scenery {
        _ = write!(
            svg,
            r#"<g transform="translate({:.0} {:.0})" stroke="{INK}" stroke-width="1.1" opacity=".62">{art}</g>"#,
            at.x, at.y
        );
    }
}

fn road(svg: &mut String, [from, to]: [Vector; 2], color: &str, is_travelled: bool) {
    let (middle, style) = (
        from.x.midpoint(to.x),
        if is_travelled { r#"stroke-width="4""# } else { r#"stroke-width="2.5" stroke-dasharray="2 7""# },
    );
    let path = format!(
        "M{:.0} {:.0}C{middle:.0} {:.0} {middle:.0} {:.0} {:.0} {:.0}",
        from.x, from.y, from.y, to.y, to.x, to.y
    );
    _ = write!(svg, r#"<path d="{path}" fill="none" stroke="{color}" stroke-linecap="round" {style}/>"#);
}

fn label(svg: &mut String, at: Vector, words: &str, size: u32, color: &str) {
    let half = crate::picture::text::width(words, size.into()) * 0.58;
    let x = at.x.max(half + 20.0).min(SIZE.x - half - 20.0);
    let common =
        format!(r#"x="{x:.0}" y="{:.0}" font-size="{size}" font-weight="bold" text-anchor="middle""#, at.y);
    let words = escape(words);
    _ = write!(
        svg,
        r#"<text {common} stroke="{PAPER}" stroke-width="5" stroke-linejoin="round">{words}</text>"#
    );
    _ = write!(svg, r#"<text {common} fill="{color}">{words}</text>"#);
}

fn stop(svg: &mut String, at: Vector, [fill, ink]: [&str; 2], mark: &str) {
    _ = write!(
        svg,
        r#"<circle cx="{:.0}" cy="{:.0}" r="12" fill="{fill}" stroke="{INK}" stroke-width="2"/>"#,
        at.x, at.y
    );
    let common = r#"font-size="15" font-weight="bold" text-anchor="middle""#;
    _ = write!(svg, r#"<text x="{:.0}" y="{:.0}" {common} fill="{ink}">{mark}</text>"#, at.x, at.y + 5.5);
}

/// `chooser` is the band whose offers are shown.
pub fn draw(campaign: &Campaign, chooser: Option<Side>) -> Picture {
    let (mut roads, mut stops, mut clear) = (String::new(), String::new(), Vec::new());
    let end = at_height(Side::Red, x_of(campaign, campaign.file.road.len() as f64), 0.0);
    for (band, color) in campaign.bands.iter().zip(SIDES) {
        let (side, start) = (band.side, at_height(band.side, MARGIN - 14.0, 134.0));
        let mut here = start;
        label(&mut stops, at_height(side, MARGIN, 22.0) + Vector::Y * 6.0, &band.name, 17, color);
        stop(&mut stops, start, [color, PAPER], "⚑");
        for chapter in &band.chapters {
            let at = place(campaign, side, &chapter.job);
            road(&mut roads, [std::mem::replace(&mut here, at), at], color, true);
            if chapter.job.kind != JobKind::LastBattle {
                let is_won = chapter.outcome == Outcome::Won;
                stop(
                    &mut stops,
                    at,
                    if is_won { [color, PAPER] } else { [PAPER, color] },
                    ["✓", "=", "✗", "✗"][chapter.outcome as usize],
                );
                label(&mut stops, at + Vector::Y * 29.0, &chapter.job.place, 14, INK);
            }
            clear.push(at);
        }
        for (number, job) in (1..).zip(band.offers.iter().filter(|_| chooser == Some(side))) {
            let at = place(campaign, side, job);
            road(&mut roads, [here, at], INK, false);
            if job.kind != JobKind::LastBattle {
                stop(&mut stops, at, ["#e8b53e", INK], &number.to_string());
                label(&mut stops, at + Vector::Y * 30.0, &job.place, 15, INK);
            }
            clear.push(at);
        }
        let is_choosing = chooser == Some(side) && band.offers.iter().all(|job| !job.is_a_detour);
        for stage in band.stage + usize::from(is_choosing)..campaign.file.road.len() {
            let at = at_height(side, x_of(campaign, stage as f64), 134.0);
            _ = write!(
                stops,
                r#"<circle cx="{:.0}" cy="{:.0}" r="5" fill="{PAPER}" stroke="{color}" stroke-width="2"/>"#,
                at.x, at.y
            );
        }
        clear.extend([start, at_height(side, MARGIN + 30.0, 10.0)]);
    }
    clear.push(end);
    _ = write!(stops, r#"<g transform="translate({:.0} {:.0})" stroke="{INK}">{CASTLE}</g>"#, end.x, end.y);
    label(&mut stops, end + Vector::Y * 34.0, &campaign.file.last_place, 16, INK);
    let Vector { x: width, y: height } = SIZE;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="{FAMILY}">
<radialGradient id="age" r=".75"><stop offset=".55" stop-color="{PAPER}"/><stop offset="1" stop-color="#c4a970"/></radialGradient>
<rect width="{width}" height="{height}" fill="url(#age)"/>"##
    );
    country(&mut svg, campaign.seed);
    // The scenery fades out round each place, so that it can be read.
    _ = write!(
        svg,
        r#"<radialGradient id="clear"><stop offset=".6" stop-color="{PAPER}"/><stop offset="1" stop-color="{PAPER}" stop-opacity="0"/></radialGradient>"#
    );
    for at in clear {
        _ = write!(
            svg,
            r#"<ellipse cx="{:.0}" cy="{:.0}" rx="56" ry="38" fill="url(#clear)"/>"#,
            at.x,
            at.y + 10.0
        );
    }
    let frame = format!(r#"x="10" y="10" width="{}" height="{}""#, width - 20.0, height - 20.0);
    _ = write!(svg, r#"{roads}{stops}<rect {frame} fill="none" stroke="{INK}" stroke-width="2.5"/></svg>"#);
    Picture::of_svg(svg, SIZE)
}
