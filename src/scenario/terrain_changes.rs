//! Ground that changes in play: stakes that are planted, walls that fall, and terrain that a spell moves, hides or feigns.

use std::cell::RefCell;

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TerrainChanges {
    /// Each move of a terrain feature: its index in the scenario, and the offset.
    pub moved: Vec<(u32, Point)>,
    pub hidden: Vec<u32>,
    pub added: Vec<Patch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub kind: TerrainKind,
    pub pose: Pose,
    pub size: (Inches, Inches),
}

impl Patch {
    pub fn region(&self) -> Region {
        let frame = Rect::new(self.pose, self.size.0.get(), self.size.1.get());
        match self.kind {
            TerrainKind::Stakes | TerrainKind::Rubble | TerrainKind::Barricade | TerrainKind::Bridge => {
                Region::polygon(frame.corners().to_vec())
            }
            _ => Region::oval(frame.center, frame.half * 2.0, self.pose.facing),
        }
    }
}

impl TerrainChanges {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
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
        self.changed.as_ref().map(|own| own.0.clone()).unwrap_or_default()
    }

    pub fn has_terrain_changes(&self, changes: &TerrainChanges) -> bool {
        self.changed.as_ref().map_or(changes.is_blank(), |own| own.0 == *changes)
    }

    /// This scenario with `changes` applied to its original ground, replacing any earlier changes.
    pub fn with_terrain_changes(self: &Arc<Self>, changes: &TerrainChanges) -> Arc<Self> {
        let first = self.changed.as_ref().map_or(self, |own| &own.1);
        if changes.is_blank() {
            return first.clone();
        }
        RECENT.with_borrow_mut(|recent| {
            let is_it = |made: &&Arc<Self>| {
                made.changed.as_ref().is_some_and(|own| Arc::ptr_eq(&own.1, first) && own.0 == *changes)
            };
            recent.iter().find(is_it).cloned().unwrap_or_else(|| {
                let (ground, changed) =
                    (changes.laid_on(&first.ground), Some((changes.clone(), first.clone())));
                recent.truncate(7);
                recent.insert(0, Arc::new(Self { ground, changed, ..(**first).clone() }));
                recent[0].clone()
            })
        })
    }
}
