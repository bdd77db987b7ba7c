//! Graphics and text for positions and events.

pub mod abilities;
pub mod blow_working;
pub mod calls;
pub mod doors;
pub mod event_signs;
pub mod facts;
pub mod figures;
pub mod grade_working;
pub mod grammar;
pub mod ground;
pub mod house_rules;
pub mod modules;
pub mod motion;
pub mod narration;
pub mod order_of_action;
pub mod reach;
pub mod reference;
mod scale;
pub mod signs;
mod single;
pub mod variant_signs;
pub mod working;
