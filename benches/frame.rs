//! Frames of the real window: a full table against an empty one, and a drag against a still table.

fn main() -> Result<(), String> {
    sandtable::bench::frames()
}
