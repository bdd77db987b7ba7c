//! Turns fingers into the mouse that every screen is written for.
//!
//! A tap clicks, and a finger that moves drags. A long press only points, as a mouse does when it hovers. Two fingers
//! pinch and pan, and a tap with two is a right click. A finger that lands during a drag holds Shift. The pointer
//! stays where a finger leaves it.

use std::collections::VecDeque;

use bevy_egui::egui::{self, Context, Event, Modifiers, PointerButton, Pos2, RawInput, TouchId, TouchPhase};

/// How far a finger may slip, in points, and still tap.
const SLIP: f32 = 12.0;
/// In seconds.
const LONG_PRESS: f64 = 0.5;
/// A slow frame counts as no longer than this, since a finger may have lifted early in it.
const LONGEST_FRAME: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    /// It will be a click with this button, unless a finger moves or stays.
    Tap(PointerButton),
    Drag,
    Pinch,
}

#[derive(Default)]
pub struct Fingers {
    /// Each finger on the screen, and where it landed.
    down: Vec<(TouchId, Pos2)>,
    /// The present gesture, and where its first finger landed.
    gesture: Option<(Gesture, Pos2)>,
    held: f64,
    /// The finger that holds Shift.
    shift: Option<TouchId>,
    /// The same, as far as `waiting` has been given out.
    is_shifted: bool,
    time: f64,
    /// The mouse's events. They are given one to a frame, so that a press is seen where the finger landed.
    waiting: VecDeque<Event>,
}

impl Fingers {
    fn point(&mut self, at: Pos2) {
        self.waiting.pop_back_if(|last| matches!(last, Event::PointerMoved(_)));
        self.waiting.push_back(Event::PointerMoved(at));
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.waiting.push_back(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    fn hold_shift(&mut self, finger: Option<TouchId>) {
        self.shift = finger;
        self.waiting
            .push_back(Event::ModifiersChanged(Modifiers { shift: finger.is_some(), ..Modifiers::NONE }));
    }

    /// Returns whether egui should see the touch. It does not see fingers that land during a drag.
    fn follow(&mut self, id: TouchId, phase: TouchPhase, at: Pos2) -> bool {
        if self.shift == Some(id) {
            if phase != TouchPhase::Move {
                self.hold_shift(None);
            }
            return false;
        } else if phase == TouchPhase::Start {
            self.gesture = match self.gesture {
                Some((Gesture::Drag, _)) => {
                    self.hold_shift(Some(id));
                    return false;
                }
                Some((Gesture::Tap(_), from)) => Some((Gesture::Tap(PointerButton::Secondary), from)),
                Some(pinch) => Some(pinch),
                None => {
                    self.held = 0.0;
                    self.point(at);
                    Some((Gesture::Tap(PointerButton::Primary), at))
                }
            };
            self.down.push((id, at));
            return true;
        }
        let finger = self.down.iter().position(|finger| finger.0 == id);
        let (Some(finger), Some((mut gesture, from))) = (finger, self.gesture) else { return false };
        if self.down[finger].1.distance(at) > SLIP && phase != TouchPhase::Cancel {
            if gesture == Gesture::Tap(PointerButton::Primary) {
                self.button(from, PointerButton::Primary, true);
                gesture = Gesture::Drag;
            } else if gesture != Gesture::Drag {
                gesture = Gesture::Pinch;
            }
        }
        if gesture == Gesture::Drag && phase != TouchPhase::Cancel {
            self.point(at);
        }
        if phase != TouchPhase::Move {
            self.down.remove(finger);
        }
        self.gesture = (!self.down.is_empty()).then_some((gesture, from));
        match (gesture, phase) {
            _ if self.gesture.is_some() => {}
            (Gesture::Drag, TouchPhase::End) => self.button(at, PointerButton::Primary, false),
            // The system has taken the finger. Letting go outside the window gives no order.
            (Gesture::Drag, _) => {
                self.point(Pos2::new(-1.0, -1.0));
                self.button(Pos2::new(-1.0, -1.0), PointerButton::Primary, false);
            }
            (Gesture::Tap(button), TouchPhase::End) if self.held < LONG_PRESS => {
                [true, false].into_iter().for_each(|pressed| self.button(from, button, pressed));
            }
            _ => {}
        }
        true
    }
}

impl egui::Plugin for Fingers {
    fn debug_name(&self) -> &'static str {
        "fingers"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let is_touched = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let now = input.time.unwrap_or(self.time + f64::from(input.predicted_dt));
        self.held += (now - std::mem::replace(&mut self.time, now)).min(LONGEST_FRAME);
        input.events.retain(|event| match *event {
            Event::Touch { id, phase, pos, .. } => self.follow(id, phase, pos),
            // bevy_egui presses the mouse's button as soon as a finger lands.
            Event::PointerMoved(_) | Event::PointerButton { .. } | Event::PointerGone => !is_touched,
            _ => true,
        });
        if let Some(Event::ModifiersChanged(modifiers)) = self.waiting.front() {
            self.is_shifted = modifiers.shift;
        }
        input.events.extend(self.waiting.pop_front());
        // bevy_egui reports the keyboard's modifiers in every frame, so this is said again after it.
        input.events.extend(self.is_shifted.then_some(Event::ModifiersChanged(Modifiers::SHIFT)));
        if !self.waiting.is_empty() || (self.gesture.is_some() && self.held < LONG_PRESS) {
            context.request_repaint();
        }
    }
}
