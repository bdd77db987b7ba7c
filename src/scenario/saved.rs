//! The layout of these types in a save.

use super::prelude::*;
use super::terrain_changes::{Patch, TerrainChanges};
use crate::saved::saved;

saved! {
    struct TerrainChanges { moved: Vec<(u32, Point)>, hidden: Vec<u32>, added: Vec<Patch> }
    struct Patch { kind: TerrainKind, pose: Pose, size: (Inches, Inches) }
}
