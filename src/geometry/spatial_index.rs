//! Finds which of a fixed list of bounding boxes meet a given box.

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::partitioning::{Bvh, BvhBuildStrategy, TraversalAction};

use super::Vector;

const BOXES_PER_TREE: usize = u64::BITS as usize;

/// Each tree holds 64 boxes, so that its hits fit in the bits of a `u64`. That puts them in order without
/// allocating or sorting.
#[derive(Clone, Debug)]
pub struct SpatialIndex(Vec<Bvh>);

impl SpatialIndex {
    /// Each box is given as its lowest and highest corners.
    pub fn new(boxes: impl Iterator<Item = (Vector, Vector)>) -> Self {
        let boxes: Vec<_> = boxes.map(|(low, high)| Aabb::new(low, high)).collect();
        let tree = |boxes| Bvh::from_leaves(BvhBuildStrategy::Binned, boxes);
        Self(boxes.chunks(BOXES_PER_TREE).map(tree).collect())
    }

    /// The indices, in ascending order, of the boxes that overlap or touch the box from `low` to `high`.
    pub fn intersecting(&self, low: Vector, high: Vector) -> impl Iterator<Item = usize> {
        set_bits(self.0.iter().map(move |tree| search(tree, low, high)))
    }
}

/// The positions of the bits that are set, counting 64 for each word.
pub fn set_bits(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let (mut read, mut bits) = (0, 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            bits = words.next()?;
            read += 1;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some((read - 1) * u64::BITS as usize + lowest)
    })
}

/// One bit for each leaf that meets the box. `Bvh::intersect_aabb` finds the same leaves, but more slowly.
fn search(tree: &Bvh, low: Vector, high: Vector) -> u64 {
    let mut hits = 0;
    tree.traverse(|node| {
        if !(node.mins().cmple(high) & node.maxs().cmpge(low)).all() {
            return TraversalAction::Prune;
        }
        hits |= node.leaf_data().map_or(0, |leaf| 1 << leaf);
        TraversalAction::Continue
    });
    hits
}

#[test]
fn it_finds_every_box_that_meets_the_query_in_ascending_order() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    // Whole inches, so that some boxes only touch and some have no area.
    let mut inches = |low: i32, high: i32| f64::from(random.random_range(low..high));
    let mut any_box = || {
        let low = Vector::new(inches(-20, 110), inches(-20, 70));
        (low, low + Vector::new(inches(0, 15), inches(0, 15)))
    };
    for count in [0, 1, 2, 3, 30, 64, 65, 150] {
        let varied: Vec<_> = (0..count).map(|_| any_box()).collect();
        for boxes in [varied, vec![any_box(); count]] {
            let index = SpatialIndex::new(boxes.iter().copied());
            for (low, high) in (0..300).map(|_| any_box()).chain(boxes.iter().copied()) {
                let meets = |&at: &usize| boxes[at].0.cmple(high).all() && boxes[at].1.cmpge(low).all();
                assert!(index.intersecting(low, high).eq((0..count).filter(meets)));
            }
        }
    }
}
