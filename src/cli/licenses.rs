use super::prelude::*;
use crate::NOTICES;

pub fn run() -> Report {
    let text = NOTICES.lines().collect::<Vec<_>>().join("\n");
    Report { json: json!({ "notices": text }), text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notices_name_the_fonts_and_the_locked_version_of_every_dependency() {
        const STALE: &str = "run scripts/notices.py";
        assert!(NOTICES.contains("Font: DejaVu Sans") && NOTICES.contains("Bitstream"));
        let locked = include_str!("../../Cargo.lock").replace('\r', "");
        for entry in NOTICES.lines().filter_map(|line| line.strip_prefix("Crate: ")) {
            let [name, version, ..] = entry.split(' ').collect::<Vec<_>>()[..] else { panic!("{entry}") };
            assert!(
                locked.contains(&format!("name = \"{name}\"\nversion = \"{version}\"")),
                "{entry}: {STALE}"
            );
        }
        let manifest = include_str!("../../Cargo.toml").lines().skip_while(|line| *line != "[dependencies]");
        let manifest = manifest.take_while(|line| *line != "[dev-dependencies]");
        let names = manifest
            .filter(|line| line.starts_with(char::is_alphabetic))
            .filter_map(|line| line.split_once(' '));
        // Only the benchmarks use divan and tempfile.
        for (name, _) in names.filter(|name| !["divan", "tempfile"].contains(&name.0)) {
            assert!(NOTICES.contains(&format!("Crate: {name} ")), "{name}: {STALE}");
        }
    }
}
