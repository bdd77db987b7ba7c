//! The layout of these types in a save.

use super::arms::{Man, Mount, Prowess};
use super::blow::{Against, Blow, BlowRoll, Mark, Parry};
use super::duel::{Place, Stance, Stroke};
use super::shot::{SingleShot, SingleShotRoll};
use super::{FirstBlowReason, Horse, RangeBand, Role};
use crate::rules::prelude::*;
use crate::rules::variants::armor::{ClericPowers, Health};
use crate::saved::saved;

saved! {
    struct Mount { horse: Horse, barded: bool }
    struct Man {
        weapons: Vec<Weapon>, body_armor: BodyArmor, mount: Option<Mount>, leader: bool, berserker: bool,
        stunned: u32, prowess: Prowess, health: Health, gifts: ClericPowers, initiative: i32,
        #[serde(skip)] place: Option<usize>,
        #[serde(skip)] modifiers: Vec<Modifier>,
        #[serde(skip)] barred: bool,
    }
    struct Prowess { blows: Option<u32>, extra_blows: u32, hits_survived: u32, magic_armor: bool }

    enum Mark { Man, Unhorse, Horse }
    enum Against { Man(BodyArmor), Prone(BodyArmor), Horse { barded: bool } }
    struct Parry { takes_off: i32, can_break: bool }
    struct Blow { weapon: Weapon, mark: Mark, against: Against, check: Check, parry: Option<Parry> }
    struct BlowRoll { blow: Blow, dice: [u8; 2] }

    struct Stance { mark: Mark, parries: bool, elsewhere: bool }
    enum Place { First(FirstBlowReason), Reply, Extra, Unanswered, Horse, Heroic }
    struct Stroke { by: Role, place: Place, parried: bool }

    enum FirstBlowReason {
        Rear, LeftFlank, Above, Couched, Longer, MuchLighter, Attacker, AfterRear, Lighter, HadIt, FoeParries,
        FoeHelpless, Initiative,
    }

    struct SingleShot {
        weapon: MissileWeapon, distance: Inches, band: RangeBand, against: Against, indirect: bool,
        check: Check,
    }
    struct SingleShotRoll { shot: SingleShot, dice: [u8; 2] }
}
