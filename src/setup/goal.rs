//! What a quick battle is fought for.

use super::cards::{crossing, river};
use super::prelude::*;
use super::story::{self, BREAKTHROUGH, RELIEF_HOLD};
use crate::rules::names::named_enum;

named_enum! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Goal: name {
        #[default]
        Pitched = "pitched-battle",
        Hill = "hold-the-hill",
        Crossing = "river-crossing",
        Raid = "raid-on-the-baggage",
        Ambush = "ambush",
        Rearguard = "rearguard",
        Escort = "escort",
        Relief = "relief",
    }
}

/// Where crossings and objectives go, as fractions of the table's width. They fall between the cards' cells, so no
/// card's terrain covers them.
pub(super) const OBJECTIVE_POSITIONS: [f64; 3] = [0.25, 0.5, 0.75];

impl Goal {
    pub fn title(self) -> &'static str {
        [
            "Pitched battle",
            "Hold the hill",
            "River crossing",
            "Raid on the baggage",
            "Ambush",
            "Rearguard",
            "Escort",
            "Relief",
        ][self as usize]
    }

    pub fn has_an_attacker(self) -> bool {
        !matches!(self, Self::Pitched | Self::Hill)
    }

    /// The defender's points as a share of the attacker's, set so that two computer captains win equally often.
    pub fn defenders_share(self, scale: Scale) -> f64 {
        let [mass, skirmish] = match self {
            Self::Pitched | Self::Hill | Self::Raid => [1.0, 1.0],
            Self::Crossing => [0.95, 0.85],
            Self::Ambush => [1.0, 1.0],
            Self::Rearguard => [0.8, 0.73],
            Self::Escort => [0.97, 1.5],
            Self::Relief => [1.0, 1.0],
        };
        if scale == Scale::Mass { mass } else { skirmish }
    }

    /// The turn limit, given that of a pitched battle on the same table.
    pub(super) fn turns(self, usual: u32, scale: Scale) -> u32 {
        match (self, scale) {
            (Self::Rearguard, _) => usual - 3,
            (Self::Escort, Scale::Mass) => usual + 2,
            _ => usual,
        }
    }

    /// The words that can end the battle's name, such as "Heath" or "Ford".
    pub(super) fn name_endings(self) -> &'static [&'static str] {
        match self {
            Self::Pitched => &["Field", "Heath", "Moor", "Common"],
            Self::Hill => &["Hill", "Down", "Knoll", "Beacon"],
            Self::Crossing => &["Ford", "Bridge", "Water"],
            Self::Raid => &["Camp", "Halt", "Meadow"],
            Self::Ambush => &["Thicket", "Hollow", "Scrub"],
            Self::Rearguard => &["Gap", "Pass", "March"],
            Self::Escort => &["Road", "Way", "Causeway"],
            Self::Relief => &["Manor", "Priory", "Grange"],
        }
    }

    pub fn briefing(self, attacker: Side, turns: u32) -> String {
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
            Self::Ambush => format!(
                "{attacker} has troops hidden in the brush. If neither side has broken after {turns} turns, the one that has lost less wins."
            ),
            Self::Rearguard => format!(
                "{attacker} must get {BREAKTHROUGH}% of its army off {defender}'s edge within {turns} turns. {defender} has fewer men, and has only to delay."
            ),
            Self::Escort => format!(
                "{defender} must bring those under escort off {attacker}'s edge within {turns} turns."
            ),
            Self::Relief => format!(
                "{attacker} must hold the manor for {RELIEF_HOLD} turns running. Half of {defender}'s army is on its way, and the battle lasts {turns} turns."
            ),
        }
    }

    /// The terrain that the goal needs. It is placed before any card is drawn, and is the same from either edge.
    pub(super) fn terrain(self, table: Vector, scale: Scale) -> Vec<FeatureFile> {
        let inches = |full: f64| (full * scale.setup().shrink).round();
        match self {
            Self::Pitched | Self::Raid | Self::Rearguard | Self::Relief => Vec::new(),
            Self::Ambush => {
                let size = (inches(12.0), inches(9.0));
                let brush = |at| {
                    FeatureFile::new(
                        TerrainKind::Brush,
                        ShapeFile::Oval { at: written(at), size, angle: 0.0 },
                    )
                };
                story::hiding_places(table).map(brush).into()
            }
            Self::Escort => {
                let through = [-2.0, table.y + 2.0].map(|y| (table.x / 2.0, y)).into();
                vec![FeatureFile::new(TerrainKind::Road, ShapeFile::Strip { through, width: 3.0 })]
            }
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
            Self::Pitched | Self::Ambush | Self::Rearguard | Self::Escort => Vec::new(),
            Self::Relief => {
                let at = written((table / 2.0 + Vector::Y * back * table.y / 5.0).round());
                vec![ObjectiveFile {
                    name: "the manor".to_owned(),
                    at,
                    held: Some(defender.name().to_owned()),
                    look: None,
                }]
            }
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
