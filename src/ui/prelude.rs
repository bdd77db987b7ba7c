//! Imports shared by the screens, the panels and their state.

pub use std::path::{Path, PathBuf};
pub use std::sync::Arc;

pub use bevy::tasks::Task;
pub use bevy::tasks::futures::check_ready;
pub use bevy_egui::egui::{
    Align, Align2, Color32, Key, Label, Layout, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui,
    WidgetType, pos2, vec2,
};

pub use super::client::Client;
pub use super::controls::Controls;
pub use super::extensions::UiExt;
pub use super::saves::Folder;
pub use super::screens::Go;
pub use super::screens::state::{AddScreen, Screen};
pub use super::seeds::new_seed;
pub use super::session::Session;
pub use super::settings::Settings;
pub use super::table::{Backdrop, Table, opening};
pub use super::theme::Translucent;
pub use super::widgets::Button;
pub(super) use super::{background, forms, jobs, theme, widgets};
pub use crate::ai::PlayerKind;
pub use crate::battle::{Decision, Offer, Order, Question, Unit, View};
pub use crate::geometry::Vector;
pub use crate::record::Game;
pub use crate::rules::Rulebook;
pub use crate::scenario::source::FileError;
pub use crate::scenario::{Scale, Scenario, ScenarioFile, Side, UnitId, Validator, points};
pub use crate::scene::working::{count, list, percent};
pub use bevy::prelude::{App, Resource};
