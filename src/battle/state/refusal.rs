use super::prelude::*;
use crate::scenario::Scale;

/// What a legal order gives, or why it is refused.
pub type Legal<T> = Result<T, Refusal>;

pub fn refuse_if(condition: bool, refusal: Refusal) -> Legal<()> {
    if condition { Err(refusal) } else { Ok(()) }
}

/// Why an order is refused, worded for the player. A refused order changes nothing and rolls no dice.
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
    #[error("From here they strike the {}, and there is no room there", .0.title())]
    NoRoomAt(Aspect),
    #[error("From here they strike the {}, and have too little move to get there", .0.title())]
    SideOutOfReach(Aspect),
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
    #[error("Only horse archers and elves can split-move and fire")]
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
    #[error("Ordinary missiles cannot hurt that")]
    Immune,
    #[error("He is lying stunned")]
    Stunned,
    #[error("{0} would engage him on the way")]
    HeldByZone(String),
    #[error("To step out of a melee he must end more than 3″ from his foe")]
    StillInReach,
    #[error("He is not touching a shut door")]
    NoDoor,
    #[error("The door is barred from the other side, so he must break it down")]
    DoorBarred,
    #[error("He can simply open the door from this side")]
    DoorNotBarred,
    #[error("There is no horse there for that")]
    NoHorse,
    #[error("There is no room to mount here")]
    NoRoomToMount,
    #[error("No roll would kill through that armor, at this range")]
    CannotKill,
    #[error("Pass-through fire is only at an enemy who is moving")]
    NotMoving,
    #[error("They are paralyzed")]
    Paralyzed,
    #[error("They will do nothing this turn")]
    Idle,
    #[error("They are out of your hands")]
    OutOfHand,
    #[error("They cannot charge in the dark")]
    TooDarkToCharge,
    #[error("It is too dark to see that target")]
    TooDark,
    #[error("A hero who is with a unit cannot be picked out")]
    Sheltered,
    #[error("They hate {0}, who are in reach, and will attack nobody else")]
    MustAttack(String),
    #[error("A schiltron cannot move")]
    Schiltron,
    #[error("They cannot walk, so must take off first")]
    MustFly,
    #[error("They have no wings")]
    CannotFly,
    #[error("They are in the air")]
    Aloft,
    #[error("Only a flier can reach an enemy who is in the air")]
    OutOfTheAir,
    #[error("They have flown as long as they can, and must stay down for a turn")]
    Grounded,
    #[error("Another flier is overhead")]
    NoRoomAloft,
    #[error("There is no clear ground to land on")]
    NoRoomToLand,
    #[error("It is out of breath, and must spend a turn still on the ground")]
    OutOfBreath,
    #[error("A giant throws only in a turn in which he has not moved")]
    MovedAtAll,
    #[error("Cannon cannot fire into woods")]
    IntoWoods,
    #[error("They have no enchanted arrow left")]
    NoArrow,
    #[error("That shot takes the whole turn")]
    OneShotOnly,
    #[error("An illusion can do no harm")]
    Illusory,
    #[error("He must stay with the troops that he has rallied until turn {0}")]
    MustStay(u32),
    #[error("They have no stakes to plant")]
    NoStakes,
    #[error("That takes a whole turn without moving or shooting")]
    MustStand,
    #[error("Only Mongol horse feign flight")]
    CannotFeign,
    #[error("There is no tree to rouse within reach")]
    NoTrees,
    #[error("He must dismount first")]
    Carried,
    #[error("He has done his one magical thing this turn")]
    MagicSpent,
    #[error("To cast or keep up a spell he must stand still, and not be attacked")]
    Disturbed,
    #[error("To cast or keep up a spell he must stand still")]
    CasterMoved,
    #[error("To change places the two must be within 3″, with an open way between")]
    CannotChangePlaces,
    #[error("He does not know that spell")]
    UnknownSpell,
    #[error("He has no spell to keep up")]
    NothingToMaintain,
    #[error("That spell is cast on {0}")]
    WrongTarget(&'static str),
    #[error("That spell takes no more than {0} figures")]
    TooMany(u32),
    #[error("No magic passes through an anti-magic shell")]
    Shell,
    #[error("There is no room for it there")]
    NoRoomThere,
    #[error("He has that elemental on the table already")]
    OneOfEach,
    #[error("They are waiting for their place in the order")]
    Waiting,
    #[error("Under individual initiative, every shot waits for the missile stage")]
    ShotsWait,
    #[error("They have lost heart, and go no further this turn")]
    Halted,
    #[error("They have no cause to check")]
    NoGroundToHarass,

    #[error("Your leader has no call left")]
    NoCallLeft,
    #[error("A check is called before any order is written")]
    OrdersBegun,
    #[error("This round's leadership roll does not reach so far")]
    BeyondCommand,
    #[error("A target must be an enemy unit that they touch, named once")]
    NotAdjacent,
    #[error("Luck can do no more of that for them")]
    NothingToBuy,
    #[error("There is too little luck left: that takes {0}")]
    TooLittleLuck(u32),
    /// A reason that belongs to one module.
    #[error("{0}")]
    Module(&'static str),
}

impl Refusal {
    /// The message, made singular in a skirmish.
    pub fn words(&self, scale: Scale) -> String {
        const SINGULAR: [(&str, &str); 13] = [
            ("their place", "his place"),
            ("They are", "He is"),
            ("They hate", "He hates"),
            (", who are in", ", who is in"),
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
        let changes = SINGULAR.iter().filter(|_| scale == Scale::Skirmish);
        changes.fold(self.to_string(), |words, (many, one)| words.replace(many, one))
    }

    /// Refuses a shot or a spell at something beyond its range.
    pub fn check_range(distance: f64, range: f64) -> Legal<()> {
        refuse_if(
            !within(distance, range),
            Self::OutOfRange { distance: distance.into(), range: range.into() },
        )
    }

    /// Refuses a charge that is too long.
    pub fn check_reach(distance: f64, reach: Inches) -> Legal<()> {
        refuse_if(!within(distance, reach.get()), Self::OutOfReach { distance: Inches::new(distance), reach })
    }

    /// Returns the first refusal whose condition is true.
    pub fn first<const N: usize>(bars: [(bool, Self); N]) -> Legal<()> {
        bars.into_iter().find(|bar| bar.0).map_or(Ok(()), |bar| Err(bar.1))
    }
}
