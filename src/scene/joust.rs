//! The words for a joust: what each lance did, what each choice risks, and who has won.

use super::prelude::*;
use crate::joust::{Aim, Cell, Choice, Contest, Format, Joust, LARGEST_TEAM, Position, Ride};

/// Explains the letters of the table.
pub const LEGEND: &str = "M miss, G glance, B the striker's lance breaks (−1), H helm knocked off (+3), \
    U unhorsed (+20), I injured (−10 to the man struck).";

/// The names of Red's knight and Blue's, where they have no others.
pub const SIDES: [&str; 2] = ["Red", "Blue"];

const TEAMS: [[&str; LARGEST_TEAM]; 2] = [
    ["Sir Aymer", "Sir Baldwin", "Sir Conan", "Sir Drogo", "Sir Eustace", "Sir Fulk"],
    ["Sir Giles", "Sir Hugh", "Sir Ivo", "Sir Jocelyn", "Sir Kay", "Sir Lambert"],
];

pub fn knight(format: Format, side: Side, number: usize) -> &'static str {
    match format {
        Format::Single => SIDES[side],
        Format::Tourney => TEAMS[side][number],
        Format::Challenge => ["Sir Aymer", "Lord Odo"][side],
    }
}

pub fn format_title(format: Format) -> &'static str {
    match format {
        Format::Single => "Single joust",
        Format::Tourney => "Tourney",
        Format::Challenge => "Castle's challenge",
    }
}

/// A score, with a Unicode minus sign.
pub fn score(points: i32) -> String {
    if points < 0 { signed(points) } else { points.to_string() }
}

/// "20 to 9", with this side's score first.
pub fn scores(joust: &Joust, first: Side) -> String {
    format!("{} to {}", score(joust.score(first)), score(joust.score(first.other())))
}

/// The row and the column of this knight's cell, and its letters.
pub fn cell(ride: Ride, striker: Side) -> String {
    let (aim, position) = (ride.0[striker].aim(), ride.0[striker.other()].position());
    format!("{} against {}: {}", aim.title(), position.words(), ride.cell(striker).letters())
}

/// What this knight's lance did, and what it scored.
pub fn stroke(ride: Ride, striker: Side, names: [&str; 2]) -> String {
    let (cell, name, other) = (ride.cell(striker), names[striker], names[striker.other()]);
    let results = [
        (cell.misses(), "misses".to_owned()),
        (cell.glances(), format!("glances off {other}'s shield")),
        (cell.breaks_lance(), "breaks his lance (−1)".to_owned()),
        (cell.knocks_off_helm(), format!("knocks off {other}'s helm (+3)")),
        (cell.unhorses(), format!("unhorses {other} (+20)")),
    ];
    let injury = if cell.injures() { format!(" {other} is injured (−10).") } else { String::new() };
    let results = results.into_iter().filter(|result| result.0).map(|result| result.1);
    format!("{name} {}.{injury}", list(results, " and "))
}

/// Who must take the steady seat on the next ride, if anyone.
pub fn held(joust: &Joust, names: [&str; 2]) -> Option<String> {
    let who = match Side::BOTH.map(|side| joust.is_held(side)) {
        [false, false] => return None,
        [true, true] => "Both knights",
        [true, false] => names[Side::Red],
        [false, true] => names[Side::Blue],
    };
    Some(format!("{who} must take the steady seat on the next ride."))
}

/// How the joust stands, or how it ended.
pub fn standing(joust: &Joust, names: [&str; 2]) -> String {
    let ahead = if joust.lead(Side::Red) < 0 { Side::Blue } else { Side::Red };
    let (name, scores) = (names[ahead], scores(joust, ahead));
    let falls = if Side::BOTH.iter().all(|&side| joust.is_unhorsed(side)) { "Both fall. " } else { "" };
    match (joust.is_over(), joust.winner()) {
        (_, Some(winner)) => format!("{falls}{} wins, {}.", names[winner], self::scores(joust, winner)),
        (true, None) => format!("{falls}The joust is drawn, {scores}."),
        (false, _) if joust.lead(ahead) == 0 => format!("They are level, {scores}."),
        (false, _) => format!("{name} leads, {scores}."),
    }
}

/// What the last finished joust means for a tourney or a challenge, if there is anything to say.
pub fn verdict(contest: &Contest) -> Option<String> {
    let [visitor, lord] = Side::BOTH.map(|side| knight(Format::Challenge, side, 0));
    Some(match (contest.format(), contest.winner()) {
        (Format::Single, _) => return None,
        (Format::Challenge, None) => "The challenge must be ridden afresh.".to_owned(),
        (Format::Challenge, Some(Side::Red)) => format!("{lord} hosts {visitor} in his castle for a month."),
        (Format::Challenge, Some(Side::Blue)) => format!("{lord} takes {visitor}'s armor."),
        (Format::Tourney, None) => contest.is_over().then(|| "The tourney is drawn.".to_owned())?,
        (Format::Tourney, Some(side)) => {
            let [won, lost] = [side, side.other()].map(|side| contest.wins(side));
            let [more, fewer] = [side, side.other()].map(|side| score(contest.points(side)));
            match won == lost {
                true => format!("{} takes the tourney on points, {more} to {fewer}.", side.title()),
                false => format!("{} takes the tourney on jousts won, {won} to {lost}.", side.title()),
            }
        }
    })
}

/// A result, and how to tell whether a cell has it.
type Kind = (&'static str, fn(Cell) -> bool);

/// A line for each kind of result that some cell has, with the names of those cells.
fn by_kind(kinds: &[Kind], cells: &[(String, Cell)]) -> Vec<String> {
    let line = |&(words, has): &Kind| {
        let names: Vec<_> = cells.iter().filter(|cell| has(cell.1)).map(|cell| &cell.0).collect();
        let (last, others) = names.split_last()?;
        let others = if others.is_empty() { String::new() } else { list(others, ", ") + " or " };
        Some(format!("{words} {others}{last}."))
    };
    kinds.iter().filter_map(line).collect()
}

/// What this aim does against each position that the other knight may take.
pub fn aim_risks(aim: Aim, other_is_held: bool) -> Vec<String> {
    let cells: Vec<_> = Position::open_to(other_is_held)
        .map(|position| (position.words(), Cell::at(aim, position)))
        .collect();
    let kinds: [Kind; 5] = [
        ("Unhorses him in", Cell::unhorses),
        ("Injures him in", Cell::injures),
        ("Knocks off his helm in", Cell::knocks_off_helm),
        ("Breaks your lance on", Cell::breaks_lance),
        ("Does nothing to", |cell| cell.misses() || cell.glances()),
    ];
    by_kind(&kinds, &cells)
}

/// What each aim does to a knight in this position.
pub fn position_risks(position: Position) -> Vec<String> {
    let kinds: [Kind; 4] = [
        ("You fall if he aims at", Cell::unhorses),
        ("You are injured by", Cell::injures),
        ("You lose your helm if he aims at the", Cell::knocks_off_helm),
        ("His lance breaks at", Cell::breaks_lance),
    ];
    by_kind(&kinds, &Aim::ALL.map(|aim| (aim.words(), Cell::at(aim, position))))
}

pub fn choice(choice: Choice) -> String {
    format!("{}, {}", choice.aim().title(), choice.position().words())
}
