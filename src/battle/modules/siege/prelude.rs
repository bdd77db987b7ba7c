//! Imports shared by the files of this folder.

pub use super::SiegeStep;
pub use super::event::*;
pub use super::order::{Floor, SiegeOrder, SiegeQuestion, Task};
pub use super::site::*;
pub use super::state::*;
pub use super::state::{Aim, Pool};
pub use super::work::{Work, is_struck};
pub use crate::battle::core::prelude::*;
pub use crate::battle::core::{check, movement};
pub use crate::rules::siege::{self as rules, PieceKind};
pub use crate::scenario::Siege;
