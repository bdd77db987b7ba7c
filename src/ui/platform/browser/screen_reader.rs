//! Describes egui's widgets to `web/screen-reader.js`, which gives each an element that a screen reader can read and press.

use bevy::prelude::{Added, App, Query, Update};
use bevy_egui::EguiContext;
use bevy_egui::egui::accesskit::{Action, ActionRequest, Live, Node, NodeId, Role, Toggled, TreeId};
use bevy_egui::egui::{self, Context, Event, FullOutput, RawInput};
use serde_json::{Value, json};

use super::host;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, |mut contexts: Query<&mut EguiContext, Added<EguiContext>>| {
        contexts.iter_mut().for_each(|mut context| context.get_mut().add_plugin(ScreenReader));
    });
}

struct ScreenReader;

fn describe(id: NodeId, node: &Node, zoom: f32) -> Option<Value> {
    let text = node.label().or(node.value()).filter(|_| node.role() != Role::TextRun)?;
    let place =
        node.bounds().map(|at| [at.x0, at.y0, at.width(), at.height()].map(|it| it * f64::from(zoom)));
    Some(json!({
        "id": id.0.to_string(),
        "text": text,
        "description": node.description(),
        "key": node.keyboard_shortcut(),
        "isButton": node.role() != Role::Label && node.role() != Role::Image && node.supports_action(Action::Click),
        "isDisabled": node.is_disabled(),
        "isPressed": node.toggled().map(|toggled| toggled == Toggled::True),
        "isLive": node.live().is_some_and(|live| live != Live::Off),
        "place": place,
    }))
}

impl egui::Plugin for ScreenReader {
    fn debug_name(&self) -> &'static str {
        "screen reader"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        // The tree is built only while something reads it.
        if host::is_reading() {
            context.enable_accesskit()
        } else {
            context.disable_accesskit()
        }
        let pressed = host::take_pressed().and_then(|id| id.parse().ok()).map(NodeId);
        input.events.extend(pressed.map(|target_node| {
            let (action, target_tree) = (Action::Click, TreeId::ROOT);
            Event::AccessKitActionRequest(ActionRequest { action, target_tree, target_node, data: None })
        }));
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            let widgets =
                tree.nodes.iter().filter_map(|(id, node)| describe(*id, node, context.zoom_factor()));
            host::show_widgets(&Value::from_iter(widgets).to_string());
        }
    }
}
