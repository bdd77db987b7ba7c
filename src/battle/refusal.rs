use super::movement::Stop;
use crate::rules::{Inches, TerrainKind};

/// Why an order cannot be obeyed, in the player's words. A refused order changes and rolls nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is not what is being decided now")]
    NotNow,
    #[error("That unit is not on the table")]
    NoSuchUnit,
    #[error("That unit is the enemy's")]
    NotYours,
    #[error("That is not an enemy")]
    NotAnEnemy,
    #[error("That is not one of the choices")]
    NotOffered,
    #[error("They are locked in melee")]
    InMelee,
    #[error("They are fleeing, and must rally first")]
    Fleeing,
    #[error("Only a rallying unit can choose to flee on")]
    NotRallying,
    #[error("They have moved this turn")]
    AlreadyMoved,
    #[error("They took pass-through fire, so must stand this turn")]
    HeldForPassThrough,
    #[error("They are still changing formation or facing")]
    StillChanging,
    #[error("They are there already")]
    GoesNowhere,
    #[error("{0}")]
    Stopped(Stop),
    #[error("These troops do not charge")]
    NeverCharges,
    #[error("A square cannot charge")]
    SquareCannotCharge,
    #[error("They charged last turn")]
    ChargedLastTurn,
    #[error("A charge takes the whole move, and they have used some")]
    ChargeAfterMoving,
    #[error("Out of reach: {distance:.2} away, and they charge {reach}")]
    OutOfReach { distance: Inches, reach: Inches },
    #[error("A charge can curve only 45°, and nothing that way meets the target")]
    OutsideChargeArc,
    #[error("Horse cannot charge the front of formed pikes")]
    Pikes,
    #[error("There is no room to reach contact")]
    NoRoomForContact,
    #[error("These troops have no ranks to change")]
    NoRanks,
    #[error("Only foot form square")]
    OnlyFootFormSquare,
    #[error("That frontage does not make that formation")]
    WrongFrontage,
    #[error("They are in that formation already")]
    SameFormation,
    #[error("There is no room for that formation here")]
    NoRoomToReform,
    #[error("Only horse archers can split-move and fire")]
    CannotSplitMove,
    #[error("These troops have nothing to shoot with")]
    NoMissile,
    #[error("They have no shot left this turn")]
    NoShotLeft,
    #[error("Chargers do not shoot")]
    Charging,
    #[error("They must spend a turn reloading")]
    Unloaded,
    #[error("It cannot shoot until turn {0}")]
    NotReady(u32),
    #[error("He has gone more than half a move")]
    MovedTooFar,
    #[error("Out of range: {distance:.2} away, and the range is {range}")]
    OutOfRange { distance: Inches, range: Inches },
    #[error("Too far to shoot over troops: {distance:.2} away, and the range drops to {range}")]
    OutOfIndirectRange { distance: Inches, range: Inches },
    #[error("Too close: it cannot throw less than {0}")]
    TooClose(Inches),
    #[error("Outside their arc of fire")]
    OutOfArc,
    #[error("Out of sight, because of the {}", .0.name())]
    OutOfSight(TerrainKind),
    #[error("Other troops are in the way, and only bows shoot over them")]
    Masked,
    #[error("Troops within 3″ are in the way")]
    MaskedNearby,
    #[error("Arrows shot over troops cannot reach into woods")]
    OverheadCover,
    #[error("Arrows shot over troops cannot hurt full armor")]
    ImmuneToIndirect,
    #[error("No shooting into a melee")]
    IntoMelee,
    #[error("A lone commander cannot be targeted")]
    LoneCommander,
    #[error("Ordinary missiles cannot hurt a wizard")]
    Immune,
    #[error("He is lying stunned")]
    Stunned,
    #[error("{0} would engage him on the way")]
    HeldByZone(String),
    #[error("To step out of a melee he must end more than 3″ from his foe")]
    StillInReach,
    #[error("He is not touching a shut door")]
    NoDoor,
    #[error("There is no horse there for that")]
    NoHorse,
    #[error("There is no room to mount here")]
    NoRoomToMount,
    #[error("No roll would kill through that armor, at this range")]
    CannotKill,
    #[error("Pass-through fire is only at an enemy who is moving")]
    NotMoving,
}

impl Refusal {
    /// As it reads for a unit, or for a single figure.
    pub fn words(&self, single: bool) -> String {
        const SINGULAR: [(&str, &str); 10] = [
            ("They are", "He is"),
            ("They have", "He has"),
            ("they have", "he has"),
            ("they charge", "he charges"),
            ("They", "He"),
            ("These troops have", "He has"),
            ("Other troops are", "Someone is"),
            ("Troops within 3″ are", "Someone within 3″ is"),
            ("over troops", "over others"),
            ("That unit", "That figure"),
        ];
        let changes = SINGULAR.iter().filter(|_| single);
        changes.fold(self.to_string(), |words, (many, one)| words.replace(many, one))
    }

    /// The first of these bars that applies.
    pub(super) fn first<const N: usize>(bars: [(bool, Self); N]) -> Result<(), Self> {
        bars.into_iter().find(|bar| bar.0).map_or(Ok(()), |bar| Err(bar.1))
    }
}
