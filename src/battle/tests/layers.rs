//! Each layer of `battle/` uses only those before it, and a module uses only the modules that it declares.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 6] = ["state", "core", "scale", "modules", "odds", "engine"];
/// In a module's `mod.rs`, this is followed by the other modules that it uses.
const DECLARATION: &str = "//! Uses:";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/battle")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).flat_map(files).collect() } else { vec![path] }
}

/// Every path in some code, with the groups of `use` lines written out.
fn paths(code: &str) -> Vec<String> {
    let (mut found, mut groups, mut word) = (Vec::new(), vec![String::new()], String::new());
    for letter in code.lines().flat_map(|line| line.split("//").next().unwrap().chars().chain([' '])) {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            word.push(letter);
            continue;
        }
        let path = groups.last().unwrap().clone() + &std::mem::take(&mut word);
        match letter {
            '{' if path.ends_with("::") => groups.push(path),
            '}' if groups.len() > 1 => {
                found.push(path);
                groups.pop();
            }
            _ if groups.contains(&path) => {}
            _ => found.push(path),
        }
    }
    found
}

/// The places under `battle/` that a file names. `place` is the file's own, such as `["core", "turn"]`.
fn uses(place: &[&str], code: &str, modules: &[String]) -> BTreeSet<Vec<String>> {
    let named = paths(code).into_iter().filter_map(|path| {
        let parts: Vec<_> = path.split("::").collect();
        let ups = parts.iter().take_while(|&&part| part == "super").count();
        let parts = match parts[..] {
            ["crate", "battle", ref rest @ ..] => rest.to_vec(),
            _ if ups > 0 => [&place[..place.len().saturating_sub(ups)], &parts[ups..]].concat(),
            ["ModuleEvent" | "ModuleStep", variant, ..] => {
                let module =
                    modules.iter().find(|module| module.replace('_', "").eq_ignore_ascii_case(variant))?;
                vec!["modules", module]
            }
            _ => return None,
        };
        let parts: Vec<_> =
            parts.into_iter().filter(|part| !part.is_empty()).take(2).map(str::to_owned).collect();
        Some(parts).filter(|parts| !parts.is_empty())
    });
    let dense: String = code.split_whitespace().collect();
    let fields = modules.iter().filter(|module| dense.contains(&format!(".modules.{module}")));
    named.chain(fields.map(|module| vec!["modules".to_owned(), module.clone()])).collect()
}

fn faults(place: &[&str], code: &str, modules: &[String], declared: &str) -> Vec<String> {
    let level = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    let is_wrong = |used: &Vec<String>| match (level(&used[0]), used.get(1)) {
        // What `battle/mod.rs` exports is for those outside, and would hide the layer.
        (None, _) => true,
        (Some(layer), _) if Some(layer) != level(place[0]) => Some(layer) > level(place[0]),
        (_, Some(other)) if place.len() > 1 && ["scale", "modules"].contains(&place[0]) => {
            other != place[1] && !declared.split([' ', '`', ',', '.']).any(|name| name == other)
        }
        _ => false,
    };
    let wrong = uses(place, code, modules).into_iter().filter(is_wrong);
    wrong.map(|used| format!("{} uses {}", place.join("/"), used.join("/"))).collect()
}

#[test]
fn no_arrow_runs_the_wrong_way() {
    let folders = entries(&root().join("modules")).filter(|path| path.is_dir());
    let modules: Vec<_> =
        folders.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect();
    let mut all = Vec::new();
    for file in LAYERS.into_iter().flat_map(|layer| files(root().join(layer))) {
        let name = file.strip_prefix(root()).unwrap().with_extension("");
        let place: Vec<_> =
            name.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        let head = place.get(1).and_then(|folder| {
            std::fs::read_to_string(root().join(place[0]).join(folder).join("mod.rs")).ok()
        });
        let declared =
            head.iter().flat_map(|head| head.lines()).find_map(|line| line.strip_prefix(DECLARATION));
        // A prelude is a module within its layer's `mod.rs`, so its `super` is the layer.
        let place = if place.len() == 1 { vec![place[0], "prelude"] } else { place };
        let code = std::fs::read_to_string(&file).unwrap();
        all.extend(faults(&place, &code, &modules, declared.unwrap_or_default()));
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn each_way_of_naming_a_module_is_noticed() {
    let modules = ["day_of_battle", "weather"].map(str::to_owned);
    for code in [
        "use crate::battle::{core::turn, modules::{day_of_battle::Event}};",
        "let steps = super::super::modules::day_of_battle::steps();",
        "if unit\n.modules\n.day_of_battle.broken {}",
        "ModuleEvent::DayOfBattle(_) => {}",
    ] {
        assert_eq!(
            faults(&["core", "turn"], code, &modules, ""),
            ["core/turn uses modules/day_of_battle"],
            "{code}"
        );
    }
    let code = "use crate::battle::modules::day_of_battle;";
    let of_weather = |declared| faults(&["modules", "weather"], code, &modules, declared).len();
    assert_eq!([" `magic`.", " `day_of_battle`, `magic`."].map(of_weather), [1, 0]);
}

#[test]
fn jousts_use_only_the_rules_and_the_two_sides() {
    let is_wrong = |path: &String| match path.strip_prefix("crate::") {
        Some(place) => {
            !["joust::", "rules::", "scenario::Side"].iter().any(|allowed| place.starts_with(allowed))
        }
        None => path.starts_with("bevy") || path.starts_with("super::super"),
    };
    for file in files(root().with_file_name("joust")) {
        let wrong: Vec<_> =
            paths(&std::fs::read_to_string(&file).unwrap()).into_iter().filter(is_wrong).collect();
        assert!(wrong.is_empty(), "{} uses {wrong:?}", file.display());
    }
}
