//! The title and description of every rule option.

/// An option's name, its title, and what choosing it does.
pub type HouseRule = (&'static str, &'static str, &'static str);

/// Each chapter's title and options. Options defined by modules come last.
pub fn chapters() -> impl Iterator<Item = (&'static str, Vec<HouseRule>)> {
    CHAPTERS.into_iter().map(|(title, shared)| {
        let owned = super::modules::options().filter(|option| option.0 == title).map(|option| option.1);
        (title, shared.iter().copied().chain(owned).collect())
    })
}

#[rustfmt::skip]
const CHAPTERS: [(&str, &[HouseRule]); 7] = [
    ("Swap the rules", &[
        ("sequence", "Turn sequence", "Sides move in turn, or at once on written orders. Or each man rolls, as in Basic D&D; or hundreds act on orders that travel, in the War Round."),
        ("morale", "Morale", "Chainmail's; Basic D&D's 2d6 under a score; Day of Battle's diceless sum; or none."),
        ("armor", "Armor", "Man to man: one hit kills, or men have hit points and armor guards them in one of five ways."),
        ("ties", "Tied initiative", "Under individual initiative, foes who tie roll again, or act at once and can both die."),
        ("low-dexterity-penalty", "Low Dexterity", "Under individual initiative, a Dexterity of 8 or less takes 1 off."),
        ("luck-move", "Luck and movement", "In the War Round, a point of luck buys 5″ of movement, as printed, or 1″, if the article meant feet."),
    ]),
    ("Turn and movement", &[
        ("initiative", "Initiative", "The higher die chooses between moving first and last, or must move first."),
        ("turn-cost", "Cost of turning", "Turns and changes of formation cost fractions of a move, or that many inches."),
        ("free-turn", "Small turns are free", "A turn of up to 22½° costs nothing, so that a drag need not be dead straight. Otherwise any turn is an oblique."),
        ("fatigue", "Fatigue", "Long marches, charges and melees tire troops until they rest."),
        ("commander", "The commander's +1", "Within 12″ he adds 1 once to each roll, or to every die."),
        ("commander-stays", "Rallying takes time", "A commander who rallies a unit must stay with it for three turns."),
        ("scatter", "Stones scatter", "A catapult's or a giant's stone falls long or short, by two dice."),
    ]),
    ("Melee and morale", &[
        ("rounds", "Rounds of melee", "One round a turn, or round after round until a side gives way."),
        ("ranks", "Who fights", "Only the figures in contact, or every figure of the unit."),
        ("extra-die", "What an extra die is", "One more in each entry of the melee table, one for each figure, or one for the unit."),
        ("impetus", "Impetus", "Heavy troops hit harder in the first round of a charge."),
        ("impetus-bonus", "What impetus gives", "An extra die, or 1 added to each die."),
        ("pole-arm-wall", "Wall of points", "Only long weapons can hurt the front of formed pikes and halberds."),
        ("standing-cavalry", "Standing horse", "Horse that are caught standing fight a class lower in the first round."),
        ("loose-penalty", "Loose troops are weaker", "Troops in loose order, as all are in woods, fight a class lower."),
        ("turn-to-face", "Turning to face", "After a round, a unit that is attacked on one side only turns that way free."),
        ("stalemate", "Stalemate", "After three rounds with no loss both sides draw off, so that a melee with no dice can end."),
        ("casualty-check", "Excess casualties", "A unit checks when its losses exceed its fraction, or as soon as they reach it."),
        ("morale-depth", "Depth for morale", "Morale after melee counts the whole unit, or the nearest three ranks."),
        ("horse-ratings", "Morale of horse", "Medium and Heavy Horse are rated 8 and 9, or 7 and 8."),
        ("doubling", "Small melees", "The morale difference doubles with under 20 survivors a side, or if both or either began so small."),
        ("band-20-39", "A narrow defeat", "A morale difference of 20 to 39 sends the loser back half a move, or two moves."),
        ("rout-contact", "A rout meets friends", "It carries them away and runs on, or stops there."),
    ]),
    ("Man to man", &[
        ("first-blow", "First blow", "The book's whole table, or only height and a weapon two classes apart."),
        ("extra-blows", "Extra blows", "A much lighter weapon strikes two or three times in a round."),
        ("parry", "Parrying", "A man may give up a blow to make his foe's harder."),
        ("fire-at-engaged", "Shooting into melee", "A man in melee may be shot before his first round, or never."),
        ("refuse-distance", "Refusing melee", "The inches that a missile man steps back, to leave a fight to his friend."),
        ("shoot-after-refusing", "Shooting after refusing", "A bowman who steps back has a shot, even after a pass-through shot."),
    ]),
    ("The field", &[
        ("hedgehog", "The hedgehog", "Ten or more Swiss pikes in square can be hurt in melee only by pole arms."),
        ("hedgehog-joins", "A hedgehog joins in", "A hedgehog may be drawn into a melee nearby."),
        ("stakes-effect", "What stakes do", "They take two turns to plant and impale charging horse on 4 to 6, or take one and bar every charge."),
        ("levies", "Flemish levies", "The levies of a Flemish army add 1 to morale checks, even with no other national traits."),
        ("mercenaries", "Mercenaries", "Hired units cost half, but may idle, strike for pay, leave or change sides."),
        ("mercenary-trouble", "Mercenaries' second die", "After a 6, the second die brings trouble half of the time, or always."),
        ("mercenaries-heed-commander", "Mercenaries and the commander", "They have his +1, and do not roll while he is with them."),
        ("nations", "National traits", "An army that names its nation has that nation's rules. Most are our own rulings."),
    ]),
    ("Fantasy folk", &[
        ("light", "Light", "Daylight hampers goblins and orcs. At night, those who cannot see go at half speed and need a light to fight."),
        ("small-folk-defense", "Small folk's defense", "Dwarves, gnomes and goblins defend as lighter foot, or as they attack."),
        ("dwarf-half-kills", "Dwarves and the huge", "Against ogres or giants, the kills that dwarves take are halved, or those of both sides."),
        ("hatred", "Hatred", "Dwarves hate goblins and gnomes hate kobolds, or both hate any goblin kind."),
        ("elf-magic-bonus", "Elves' magic swords", "They add an extra die, or 1 to each die."),
        ("ogre-bane", "Killing ogres", "Three hits kill an ogre if they are by elves or heroes, or only if by elves."),
        ("six-always-kills", "A 6 always kills", "No penalty can make a 6 miss in melee."),
    ]),
    ("Heroes and magic", &[
        ("fireball-scatter", "Fireballs scatter", "A fireball falls long or short, as a stone does."),
    ]),
];

#[cfg(test)]
mod tests {
    use crate::rules::Options;

    #[test]
    fn every_option_is_explained_once() {
        let mut explained: Vec<_> =
            super::chapters().flat_map(|chapter| chapter.1).map(|rule| rule.0).collect();
        explained.sort_unstable();
        assert_eq!(explained, Options::default().named().into_keys().collect::<Vec<_>>());
    }
}
