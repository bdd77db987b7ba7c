//! A frame of the real window with all of The Horde in view, against one of the same table nearly empty.

fn main() -> Result<(), String> {
    sandtable::bench::frames()
}
