//! Ground that changes in play: stakes that are planted, and terrain that a spell moves, hides or feigns.

use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Feature, Ground, Scenario};
use crate::geometry::{Point, Pose, Rect, Region, Vector};
use crate::rules::{Inches, TerrainKind};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TerrainChanges {
    /// Each move of a terrain feature: its index in the scenario, and the offset.
    pub moved: Vec<(u32, Point)>,
    pub hidden: Vec<u32>,
    pub added: Vec<Patch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub kind: TerrainKind,
    pub pose: Pose,
    pub size: (Inches, Inches),
}

impl Patch {
    pub fn region(&self) -> Region {
        let frame = Rect::new(self.pose, self.size.0.get(), self.size.1.get());
        match self.kind {
            TerrainKind::Stakes => Region::polygon(frame.corners().to_vec()),
            _ => Region::oval(frame.center, frame.half * 2.0, self.pose.facing),
        }
    }
}

impl TerrainChanges {
    pub fn is_blank(&self) -> bool {
        self.moved.is_empty() && self.hidden.is_empty() && self.added.is_empty()
    }

    /// `ground` with these changes. A hidden feature is moved far off the table, so that the others keep their indices.
    fn laid_on(&self, ground: &Ground) -> Ground {
        let features = (0..).zip(&ground.features).map(|(at, feature)| {
            let moved = self.moved.iter().filter(|moved| moved.0 == at).map(|moved| moved.1.vector()).sum();
            let by = if self.hidden.contains(&at) { Vector::splat(10_000.0) } else { moved };
            Feature { region: feature.region.shifted(by), ..*feature }
        });
        let added =
            self.added.iter().map(|patch| Feature { kind: patch.kind, region: patch.region(), bar: None });
        Ground::new(ground.size, features.chain(added).collect())
    }
}

thread_local! {
    /// The last few changed scenarios. The computer's caches are keyed by scenario, so the same `Arc` must be reused.
    static RECENT: RefCell<Vec<Arc<Scenario>>> = const { RefCell::new(Vec::new()) };
}

impl Scenario {
    pub fn terrain_changes(&self) -> TerrainChanges {
        self.with_terrain_changes.as_ref().map(|own| own.0.clone()).unwrap_or_default()
    }

    pub fn has_terrain_changes(&self, terrain_changes: &TerrainChanges) -> bool {
        self.with_terrain_changes.as_ref().map_or(terrain_changes.is_blank(), |own| own.0 == *terrain_changes)
    }

    /// This scenario with `terrain_changes` applied to its original ground, replacing any earlier changes.
    pub fn with_terrain_changes(self: &Arc<Self>, terrain_changes: &TerrainChanges) -> Arc<Self> {
        let first = self.with_terrain_changes.as_ref().map_or(self, |own| &own.1);
        if terrain_changes.is_blank() {
            return first.clone();
        }
        RECENT.with_borrow_mut(|recent| {
            let is_it = |made: &&Arc<Self>| {
                made.with_terrain_changes
                    .as_ref()
                    .is_some_and(|own| Arc::ptr_eq(&own.1, first) && own.0 == *terrain_changes)
            };
            recent.iter().find(is_it).cloned().unwrap_or_else(|| {
                let (ground, with_terrain_changes) =
                    (terrain_changes.laid_on(&first.ground), Some((terrain_changes.clone(), first.clone())));
                recent.truncate(7);
                recent.insert(0, Arc::new(Self { ground, with_terrain_changes, ..(**first).clone() }));
                recent[0].clone()
            })
        })
    }
}
