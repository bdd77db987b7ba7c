//! What a quick battle is fought for.

use super::cards::{crossing, river};
use super::prelude::*;
use crate::rules::names::named_enum;

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Goal: name {
        #[default]
        Pitched = "pitched-battle",
        Hill = "hold-the-hill",
        Crossing = "river-crossing",
        Raid = "raid-on-the-baggage",
    }
}

/// Where crossings and objectives go, as fractions of the table's width. They fall between the cards' cells, so no
/// card's terrain covers them.
const OBJECTIVE_POSITIONS: [f64; 3] = [0.25, 0.5, 0.75];

impl Goal {
    pub fn title(self) -> &'static str {
        ["Pitched battle", "Hold the hill", "River crossing", "Raid on the baggage"][self as usize]
    }

    pub fn has_an_attacker(self) -> bool {
        matches!(self, Self::Crossing | Self::Raid)
    }

    /// The defender's points as a share of the attacker's, set so that two computer captains win equally often.
    pub fn defenders_share(self, scale: Scale) -> f64 {
        if self == Self::Crossing { scale.setup().crossing_share } else { 1.0 }
    }

    /// The words that can end the battle's name, such as "Heath" or "Ford".
    pub(super) fn name_endings(self) -> &'static [&'static str] {
        match self {
            Self::Pitched => &["Field", "Heath", "Moor", "Common"],
            Self::Hill => &["Hill", "Down", "Knoll", "Beacon"],
            Self::Crossing => &["Ford", "Bridge", "Water"],
            Self::Raid => &["Camp", "Halt", "Meadow"],
        }
    }

    pub(super) fn briefing(self, attacker: Side, turns: u32) -> String {
        let (attacker, defender) = (attacker.title(), attacker.other().title());
        match self {
            Self::Pitched => format!(
                "Break the enemy. If neither side has broken after {turns} turns, the one that has lost less wins."
            ),
            Self::Hill => {
                format!("Whoever holds the hill after {turns} turns wins, unless one side breaks first.")
            }
            Self::Crossing => format!(
                "{attacker} must force the river, and hold two of the three landings after {turns} turns. \
                 {defender} has them to begin with."
            ),
            Self::Raid => format!(
                "{attacker} must hold two of {defender}'s three baggage trains after {turns} turns. \
                 {defender} cannot guard them all in strength."
            ),
        }
    }

    /// The terrain that the goal needs. It is placed before any card is drawn, and is the same from either edge.
    pub(super) fn terrain(self, table: Vector, scale: Scale) -> Vec<FeatureFile> {
        let inches = |full: f64| (full * scale.setup().shrink).round();
        match self {
            Self::Pitched | Self::Raid => Vec::new(),
            Self::Hill => {
                let (at, size) = (written(table / 2.0), (inches(18.0), inches(10.0)));
                vec![FeatureFile::new(TerrainKind::Hill, ShapeFile::Oval { at, size, angle: 0.0 })]
            }
            Self::Crossing => {
                let (places, width) =
                    (OBJECTIVE_POSITIONS.map(|share| table * Vector::new(share, 0.5)), inches(3.0));
                let ways = [(TerrainKind::Ford, 8.0), (TerrainKind::Bridge, 4.0), (TerrainKind::Ford, 8.0)];
                let ways = ways
                    .into_iter()
                    .zip(places)
                    .map(|((kind, wide), at)| crossing(kind, at, Vector::X, (width, inches(wide))));
                [river(table, Vector::X, &places, width)].into_iter().chain(ways).collect()
            }
        }
    }

    /// `near` is the side that has the near edge.
    pub(super) fn objectives(self, table: Vector, defender: Side, near: Side) -> Vec<ObjectiveFile> {
        let back = if defender == near { 1.0 } else { -1.0 };
        let three = |names: [&str; 3], behind_the_middle: f64, look: Option<&str>| {
            let objective = |(name, share): (&str, f64)| ObjectiveFile {
                name: name.to_owned(),
                at: written(table * Vector::new(share, 0.5) + Vector::Y * back * behind_the_middle),
                held: Some(defender.name().to_owned()),
                look: look.map(str::to_owned),
            };
            names.into_iter().zip(OBJECTIVE_POSITIONS).map(objective).collect()
        };
        match self {
            Self::Pitched => Vec::new(),
            Self::Hill => {
                let (name, at) = ("the hill".to_owned(), written(table / 2.0));
                vec![ObjectiveFile { name, at, ..ObjectiveFile::default() }]
            }
            Self::Crossing => three(["the west landing", "the bridgehead", "the east landing"], 6.0, None),
            Self::Raid => {
                let names = ["the west wagons", "the pay chest", "the east wagons"];
                three(names, table.y / 2.0 - 2.0, Some("baggage"))
            }
        }
    }
}
