use super::singular;
use crate::ai::PlayerKind::{Captain, Random, Rush};
use crate::analysis::Match;
use crate::battle::tests::{EAST, Field, WEST, each_seed, stock};
use crate::rules::Rulebook;
use crate::scenario::{Scale, Scenario, Side, UnitId};
use crate::scene::narration;
use crate::setup::Recipe;

#[test]
fn every_verb_of_a_phrase_is_made_singular() {
    for (many, one) in [
        ("petrify whoever touches it", "petrifies whoever touches it"),
        ("hurry to save the baggage", "hurries to save the baggage"),
        ("stay.", "stays."),
        ("march by road 6″", "marches by road 6″"),
        ("have rested, and are back in good order", "has rested, and is back in good order"),
        ("flee, lose a figure, and are gone", "flees, loses a figure, and is gone"),
        ("halt, and the charge is over", "halts, and the charge is over"),
        ("shoot, and cannot miss", "shoots, and cannot miss"),
    ] {
        assert_eq!(singular(many), one);
    }
}

#[test]
fn one_figure_is_named_in_the_singular_unless_another_has_that_name() {
    let named = |men: &[(&str, &str)]| {
        let mut field = Field::new().red_man("sword/none", (10.0, 10.0), EAST);
        for (at, (troops, name)) in men.iter().enumerate() {
            field = field.single(Side::Blue, troops, (30.0, 10.0 + 4.0 * at as f64), WEST);
            field.0.blue.figures[at].name = (*name).to_owned();
        }
        field.scenario().army(Side::Blue).map(|man| man.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        named(&[
            ("orcs", "Orcs"),
            ("orcs", "Orcs 2"),
            ("dwarves", "Dwarves"),
            ("zombies", "Zombies"),
            ("orcs", "Orcs' Bane")
        ]),
        ["Orc", "Orc 2", "Dwarf", "Zombie", "Orcs' Bane"]
    );
    assert_eq!(named(&[("orcs", "Orcs"), ("orcs", "Orc")]), ["Orcs", "Orc"]);
}

/// Words that may follow a unit's name at the start of a line and need no agreement.
const NO_VERB: [&str; 10] = ["at", "against", "and", "with", "can", "cannot", "must", "may", "will", "the"];

/// Asserts that the verbs in `line` agree with its subject. Returns how many were checked.
fn verbs_agree(scenario: &Scenario, line: &str) -> usize {
    let names =
        (0..scenario.units.len() as u32).map(|id| (narration::name(scenario, UnitId(id)), UnitId(id)));
    let subject = names.filter(|(name, _)| line.starts_with(name)).max_by_key(|(name, _)| name.len());
    let Some((rest, unit)) = subject.and_then(|(name, id)| Some((line[name.len()..].strip_prefix(' ')?, id)))
    else {
        return 0;
    };
    let verb = rest.split([' ', '.', ',', ':']).next().unwrap_or_default();
    if NO_VERB.contains(&verb) || !verb.starts_with(char::is_lowercase) {
        return 0;
    }
    let spec = scenario.unit(unit);
    let is_many = spec.troop.has_ranks() || (spec.troop.engine().is_some() && spec.name.ends_with('s'));
    assert_eq!(verb.ends_with('s') && !verb.ends_with("ss"), !is_many, "{line}");
    assert!(
        is_many || ![" and are ", " and have ", " and go ", " and lose "].iter().any(|it| rest.contains(it)),
        "{line}"
    );
    let is_a_kind =
        Rulebook::stock().troops.iter().any(|troop| troop.has_ranks() && troop.title == spec.name);
    assert!(is_many || !is_a_kind || !spec.name.ends_with('s'), "{line}");
    1
}

#[test]
fn subject_and_verb_agree_throughout_the_logs_of_many_battles() {
    let battles = [
        "five-hosts",
        "dragons-hoard",
        "night-raid",
        "dungeon-door",
        "road-ambush",
        "pike-and-shot",
        "elder-wood",
        "tower-stair",
    ];
    let verbs = each_seed(32, |seed| {
        let scenario = battles.get(seed as usize % 16).map_or_else(
            || {
                let (scale, points) = [(Scale::Mass, 120.0), (Scale::Skirmish, 30.0)][seed as usize % 2];
                let period =
                    crate::setup::lists::LISTS.periods.iter().find(|period| period.name == "fantasy");
                let file =
                    Recipe { points, period, neutrals: true, ..Recipe::new(scale, seed) }.generate().unwrap();
                Scenario::new(file, Rulebook::stock()).unwrap().into()
            },
            |name| stock(name),
        );
        let players = if seed < 16 { [Captain, Rush] } else { [Rush, Random] };
        let game = Match { scenario: scenario.clone(), players }.play(seed).unwrap();
        let entries = game.events().iter().filter_map(|event| narration::narrate(&scenario, event));
        let lines = entries.flat_map(|entry| {
            entry.lines.into_iter().map(|line| line.text).chain([entry.title, entry.sentence])
        });
        let sentences =
            |line: String| line.split("; ").map(|sentence| verbs_agree(&scenario, sentence)).sum::<usize>();
        lines.map(sentences).sum::<usize>()
    });
    assert!(verbs.iter().all(|&verbs| verbs > 10));
}
