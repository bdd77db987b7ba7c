//! Connects egui to a screen reader. bevy_egui sends it the tree of widgets, but passes none of its actions back.

use std::sync::Arc;
use std::time::Duration;

use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use super::background;

const POLL: Duration = Duration::from_millis(100);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, wake_for_requests)
        .add_systems(
            PreUpdate,
            pass_on_requests.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, ask_for_frame.run_if(on_message::<ActionRequest>));
}

/// Bevy does not wake an idle window when a screen reader starts or acts, so a thread watches for both.
fn wake_for_requests(world: &mut World) {
    let (wake, requested) = (super::waker(world), world.resource::<AccessibilityRequested>().clone());
    let handlers = world.get_resource::<WinitActionRequestHandlers>();
    let queues: Vec<_> = handlers.iter().flat_map(|handlers| handlers.values()).map(Arc::downgrade).collect();
    background::spawn_thread(move || {
        let mut was_requested = false;
        while let Some(queue) = queues.iter().find_map(|queue| queue.upgrade()) {
            let is_requested = requested.get();
            let has_started = std::mem::replace(&mut was_requested, is_requested) != is_requested;
            if has_started || queue.lock().is_ok_and(|queue| !queue.is_empty()) {
                wake();
            }
            std::thread::sleep(POLL);
        }
    });
}

fn pass_on_requests(
    requested: Res<AccessibilityRequested>,
    mut actions: MessageReader<ActionRequest>,
    mut contexts: Query<(&mut EguiContext, &mut EguiInput)>,
) {
    let events: Vec<_> =
        actions.read().map(|action| egui::Event::AccessKitActionRequest(action.0.clone())).collect();
    for (mut context, mut input) in &mut contexts {
        // The tree is built only while something reads it.
        if requested.get() {
            context.get_mut().enable_accesskit()
        } else {
            context.get_mut().disable_accesskit()
        }
        input.0.events.extend(events.iter().cloned());
    }
}

/// Bevy collects actions at the end of a frame, so egui gets them in the next.
fn ask_for_frame(mut requests: MessageWriter<RequestRedraw>) {
    requests.write(RequestRedraw);
}
