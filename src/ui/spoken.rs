//! Words for a screen reader, for things that are painted.

use bevy_egui::egui::accesskit::{Live, Role};
use bevy_egui::egui::{self, Context, Id, Response};

use super::prelude::*;
use crate::scene::narration;

pub fn name_window(context: &Context) {
    context.accesskit_node_builder(egui::accesskit_root_id(), |node| node.set_label("Sand Table"));
}

/// Text that is read out when it appears. Call it in every frame that shows the text.
pub fn announce(context: &Context, text: &str) {
    context.accesskit_node_builder(Id::new(("announcement", text)), |node| {
        node.set_role(Role::Label);
        node.set_value(text);
        node.set_live(Live::Polite);
    });
}

/// Has a widget's label read out whenever it changes.
pub fn announce_changes(response: &Response) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}

/// Names the table, and describes each unit on it. `view` must be the viewer's own.
pub fn table(response: &Response, view: &View) {
    response.ctx.accesskit_node_builder(response.id, |node| {
        let size = view.ground().size;
        let heading = format!("{:.0} by {:.0} inches, measured from the top left.", size.x, size.y);
        let units = view.on_table().map(|unit| self::unit(view, unit));
        node.set_role(Role::Image);
        let Rect { min, max } = response.rect;
        node.set_bounds(egui::accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()));
        node.set_label("The battlefield");
        node.set_description(list([heading].into_iter().chain(units), "\n"));
    });
}

fn unit(view: &View, unit: &Unit) -> String {
    let states =
        [(unit.is_fleeing(), ", fleeing"), (unit.is_tired(), ", tired"), (unit.is_aloft(), ", aloft")];
    let states: String = states.into_iter().filter(|state| state.0).map(|state| state.1).collect();
    let (name, at) = (narration::name(&view.scenario, unit.id), unit.body.center);
    let figures = count(unit.figures.len() as u32, "figure", "figures");
    format!("{name}: {figures}{states}, {:.0} across and {:.0} down.", at.x, at.y)
}
