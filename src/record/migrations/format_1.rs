//! Format 1, written by Sand Table 0.1.0 under the first edition of the rules.

use crate::battle::BattleEvent;
use crate::record::Contents;

/// The value that format 1 saves were played by, for each option that one may not name. An option that a save does
/// name stays as it is.
#[rustfmt::skip]
const OPTIONS: &[(&str, &str)] = &[
    // Options that came later, at the value that does what the first edition did.
    ("free-turn", "on"), ("stalemate", "on"), ("loose-penalty", "on"), ("turn-to-face", "on"),
    ("casualty-check", "reaching"), ("commander-stays", "off"), ("hedgehog-joins", "on"), ("stakes-effect", "bar"),
    ("mercenary-trouble", "always"), ("mercenaries-heed-commander", "on"), ("ogre-bane", "elves"),
    ("luck-move", "one-inch"),

    // The first edition's own options, at its defaults.
    ("sequence", "move-countermove"), ("rounds", "one"), ("ranks", "contact"),
    ("morale-depth", "three-ranks"), ("initiative", "winner-chooses"), ("turn-cost", "fractions"),
    ("impetus-bonus", "extra-die"), ("rout-contact", "spreads"), ("extra-die", "per-entry"),
    ("horse-ratings", "high"), ("band-20-39", "half-move"), ("doubling", "survivors"),
    ("commander", "per-roll"), ("scatter", "on"), ("fireball-scatter", "on"), ("fatigue", "on"),
    ("pole-arm-wall", "on"), ("impetus", "on"), ("standing-cavalry", "on"),
    ("fire-at-engaged", "before-first-round"), ("first-blow", "book"), ("refuse-distance", "1"),
    ("shoot-after-refusing", "on"), ("extra-blows", "on"), ("parry", "on"), ("hedgehog", "on"),
    ("prisoners", "off"), ("baggage", "off"), ("knights", "off"), ("peasants", "off"),
    ("mercenaries", "off"), ("stakes", "off"), ("nations", "off"), ("weather", "off"), ("season", "summer"),
    ("light", "day"), ("unseen-first-round", "all"), ("small-folk-defense", "as-attack"),
    ("dwarf-half-kills", "both"), ("hatred", "any"), ("orc-tribes", "every-unit"),
    ("elf-magic-bonus", "plus-one"), ("wizard-aids", "all-dice"), ("fear", "on-charge"),
    ("six-always-kills", "on"), ("spell-complexity", "on"), ("morale", "chainmail"), ("armor", "chainmail"),
    ("ties", "reroll"), ("low-dexterity-penalty", "on"), ("unnerving-checks", "off"),
    ("no-rash-advance", "on"), ("friendly-fire", "off"), ("levies", "off"),
];

/// Fills in whatever an event has gained since, so that it still means what it did.
fn upgrade_event(_event: &mut BattleEvent) {}

pub(super) fn upgrade(contents: &mut Contents) {
    contents.edition = 1;
    contents.position.note_spells_cast(&contents.events);
    // The saves of one battle share its seed, and have nothing better to be known by.
    contents.id = Some(contents.seed);
    for &(option, value) in OPTIONS {
        contents.scenario.rules.entry(option.to_owned()).or_insert_with(|| value.to_owned());
    }
    contents.events.iter_mut().for_each(upgrade_event);
}
