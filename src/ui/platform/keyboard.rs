//! Corrections to the way that bevy_egui passes on the modifier keys.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

pub fn plugin(app: &mut App) {
    let corrections = (keep_quick_shortcuts, drop_unchanged_modifiers).chain();
    app.add_systems(
        PreUpdate,
        corrections.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// bevy_egui gives each key the modifiers held at the frame's end, so on a slow frame Ctrl+S arrives as S.
fn keep_quick_shortcuts(
    keys: Res<ButtonInput<KeyCode>>,
    mut inputs: Query<(&mut EguiContext, &mut EguiInput)>,
) {
    let command = if inputs.iter_mut().any(|(mut context, _)| context.get_mut().os().is_mac()) {
        [KeyCode::SuperLeft, KeyCode::SuperRight]
    } else {
        [KeyCode::ControlLeft, KeyCode::ControlRight]
    };
    if !keys.any_just_released(command) {
        return;
    }
    for (_, mut input) in &mut inputs {
        for event in &mut input.0.events {
            if let egui::Event::Key { modifiers, pressed: true, .. } = event {
                *modifiers |= egui::Modifiers::COMMAND;
            }
        }
    }
}

/// Drops repeated modifier events. They arrive every frame, and egui repaints after any event, so would never idle.
fn drop_unchanged_modifiers(mut held: Local<egui::Modifiers>, mut inputs: Query<&mut EguiInput>) {
    for mut input in &mut inputs {
        input.0.events.retain(|event| match *event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
            _ => true,
        });
    }
}
