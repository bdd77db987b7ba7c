//! A hash that is the same on every platform, for digests, seeds and keys.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;

/// Lengths and enum discriminants are hashed as 64 bits, though in a browser they have 32.
#[derive(Default)]
pub struct PortableHasher(FnvHasher);

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }
}

pub fn portable_hash(value: impl Hash) -> u64 {
    let mut hasher = PortableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
