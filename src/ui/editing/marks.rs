//! Overlays for the table in the editor and during deployment.

use super::handles::{Draggable, EditorView};
use crate::geometry::Rect;
use crate::scenario::{FeatureFile, Zone};
use crate::ui::prelude::*;
use crate::ui::table::Canvas;

/// Draws a closed outline, which need not be convex.
pub fn outline(canvas: &mut Canvas, outline: &[Vector], color: Color32) {
    let closed = [outline, &outline[..outline.len().min(1)]].concat();
    canvas.line(&closed, (4.5, Color32::from_black_alpha(80)));
    canvas.line(&closed, (2.2, color));
}

pub fn feature(canvas: &mut Canvas, feature: &FeatureFile) {
    feature.region().into_iter().for_each(|region| outline(canvas, region.outline(), Color32::WHITE));
}

pub fn zone(canvas: &mut Canvas, zone: Zone, side: Side, lit: bool) {
    let (corners, color) = (zone.rect().corners(), theme::side(side));
    canvas.patch(&corners, color.with_opacity(if lit { 0.13 } else { 0.07 }), (0.0, color));
    canvas.dashed_loop(&corners, (if lit { 2.6 } else { 1.8 }, color.lerp_to_gamma(Color32::WHITE, 0.6)));
}

pub fn selection(canvas: &mut Canvas, editor: EditorView, thing: Draggable) {
    outline(canvas, &editor.outline(thing), theme::GOLD);
    for (at, minor) in editor.handles(thing) {
        if let Draggable::Unit(side, unit) = thing
            && let Some(body) = editor.body(side, unit)
        {
            canvas.line(&[body.front(), at], (2.0, theme::GOLD));
        }
        let (radius, edge) = if minor { (4.0, theme::PANEL) } else { (7.0, theme::GOLD) };
        canvas.circle(at, radius / canvas.scale(), Color32::WHITE, (2.0, edge));
        canvas.occupied.push(Rect::disc(at, 8.0 / editor.zoom));
    }
}

pub fn fault(canvas: &mut Canvas, editor: EditorView, thing: Draggable) {
    let edge = editor.outline(thing);
    if let Draggable::Unit(..) = thing {
        canvas.patch(&edge, theme::WARNING.with_opacity(0.35), (0.0, theme::WARNING));
    }
    outline(canvas, &edge, theme::WARNING);
}
