//! What sets one troop type apart from another. `docs/creatures.md` says what each does.

use serde::{Deserialize, Serialize};

use super::fantasy::{Kind, Spell};
use super::man_to_man::{Harness, Weapon};
use super::{Class, Inches, Pace};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ability {
    PoorlyTrained,
    SplitMove,
    Commander,
    /// One man, on a round base.
    Single,
    PoleArm(PoleArm),
    Missile(Missile),
    Engine(Engine),
    Gun(Gun),
    /// An arquebus is fired from one.
    Rest,
    /// The drill of the Swiss and the Landsknechte.
    Swiss,
    TakesNoPrisoners,
    Peasant,
    Knight,
    Mercenary,
    Stakes,
    FeignsFlight,
    Schiltron,
    NeverSurrenders,
    BearsHeat,
    /// +1 on 2d6 for morale: always, or in a turn in which it has not moved.
    Stubborn,
    StandsFast,

    Fantastic(Fantastic),
    /// An ordinary animal, which meets fantastic foes as two men and defends as a wight.
    Beast,
    Caster(Caster),
    Knows(Spell),
    Kin(Kin),
    Serves(Alignment),
    /// Inches across.
    Base(Inches),
    DefendsAs(Class),
    /// What it defends as under `small-folk-defense=lighter`.
    SmallFolk(Class),
    MayRide(Rider),
    Mounted,
    Invisible(Invisibility),
    NightSight,
    ShunsDaylight(Daylight),
    Inspires(Inspiration),
    Fear(Fear),
    Detects(Detection),
    Flies(Wings),
    /// It can carry a man, and then flies so far.
    Carries(Inches),
    /// On its dice, against some foes.
    Bonus(i32, Against),
    ExtraDie,
    /// Every two who shoot count as three.
    Marksmen,
    /// Kills between the `Nimble` and the `Huge` are halved.
    Nimble,
    Huge,
    /// An elf's hit on it counts double.
    ElfBane,
    StrongNearWoods(Inches),
    /// Only a few kinds of foe can kill it.
    Regenerates,
    Burns,
    Torches,
    RousesTrees(Rousing),
    Breathes(Breath),
    /// It must attack its rivals, friend or foe.
    Territorial,
    /// Where it comes among a dragon's rivals, from 1.
    Rival(u8),
    HurlsRocks(Rocks),
    Touch(Touch),
    /// It turns to stone the nearest enemy within so far.
    Gaze(Inches),
    /// It kills one ordinary figure a round, who saves on this.
    Venom(i32),
    Elemental(Element),
    /// Its touch frees those whom a wraith has paralyzed.
    Frees,
    /// What it needs with a bow to kill a dragon in flight.
    ShootsDragons(i32),
    MayCarryMagic,
    MagicSword(i32),
    MagicArmor,
    EnchantedArrows(u32),
    /// In a hit-point skirmish, in place of so many for each man that it counts as.
    HitPoints(u32),
    /// What it strikes and is struck as at 1:1, unless it is given arms.
    Armed(Weapon, Harness),
}

impl Ability {
    pub(super) fn is_mundane(&self) -> bool {
        use Ability::*;
        matches!(
            self,
            PoorlyTrained
                | SplitMove
                | Commander
                | Single
                | PoleArm(_)
                | Missile(_)
                | Engine(_)
                | Gun(_)
                | Rest
                | Swiss
        ) || matches!(
            self,
            TakesNoPrisoners | Peasant | Knight | Mercenary | Stakes | FeignsFlight | Schiltron
        ) || matches!(self, NeverSurrenders | BearsHeat | Stubborn | StandsFast | HitPoints(_) | Armed(..))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PoleArm {
    Pike,
    Halberd,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub kind: MissileKind,
    pub range: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissileKind {
    Bow,
    Crossbow,
    HeavyCrossbow,
    Thrown,
    Arquebus,
}

impl Missile {
    /// A range drops by a third over other figures.
    pub fn lofted(range: Inches) -> Inches {
        range.times(2.0 / 3.0)
    }
}

impl MissileKind {
    pub fn takes_a_turn_to_load(self) -> bool {
        matches!(self, Self::HeavyCrossbow | Self::Arquebus)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    /// For a shot that is lobbed.
    pub nearest: Inches,
    pub range: Inches,
    /// The diameter of the circle in which a lobbed shot kills. Zero for a gun that cannot lob.
    pub burst: Inches,
    /// It fires every so many turns, and must have stood as many first.
    pub every: u32,
    pub crew: u32,
}

impl Engine {
    pub fn turns_between_shots(&self, crew: u32) -> u32 {
        self.every + self.crew.saturating_sub(crew)
    }
}

/// An engine that fires along a rod.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub width: Inches,
    /// Where each section ends, from the muzzle: white, black, white and so on. A short rod repeats its last.
    pub sections: [Inches; 6],
}

/// A figure of the Fantasy Supplement that is not ordinary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fantastic {
    /// It fights ordinary troops as this many figures of its class.
    pub counts_as: u32,
    pub dies_to: DiesTo,
    /// Its row and its column on the Fantasy Combat Table.
    #[serde(default)]
    pub row: Option<Kind>,
    #[serde(default)]
    pub column: Option<Kind>,
    /// What a fireball or a bolt does to it.
    #[serde(default)]
    pub blasted: Blasted,
    /// Whether ordinary missiles score hits on it, and whether stones and cannon kill it.
    #[serde(default)]
    pub missiles: bool,
    #[serde(default)]
    pub stones: bool,
    #[serde(default)]
    pub in_units: bool,
    /// At 1:1 it strikes `counts_as` blows at ordinary men.
    #[serde(default)]
    pub man_to_man: bool,
}

/// The hits from ordinary troops that kill a fantastic figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiesTo {
    /// In one round of melee, or one phase of fire.
    AtOnce(u32),
    InAll(u32),
    Nothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blasted {
    #[default]
    Dies,
    SavesOn(i32),
    /// On 2d6: unmoved on the first or more, driven back on the second or more, and otherwise routed.
    Staggers(i32, i32),
    DrivenBack,
    DrivenBackByFireballs,
    DrivenBackByLightning,
    Unharmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caster {
    /// Of his missile.
    pub range: Inches,
    pub missile: WizardMissile,
    /// 0 for a wizard, down to 4 for a seer.
    #[serde(default)]
    pub rank: u8,
    /// How many spells he may know, and how far they reach if not anywhere.
    #[serde(default)]
    pub spells: u32,
    #[serde(default)]
    pub spell_range: Option<Inches>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum WizardMissile {
    Fireball { across: Inches },
    Lightning { width: Inches, length: Inches },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kin {
    Halfling,
    Sprite,
    Dwarf,
    Gnome,
    Goblin,
    Kobold,
    Hobgoblin,
    Elf,
    Orc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alignment {
    Law,
    Chaos,
}

/// What a figure is once it is on a horse.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rider {
    pub class: Class,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Invisibility {
    UntilItAttacks,
    /// Only in brush or woods.
    InCover,
    /// It keeps its safe first round under the book's rule too.
    EvenFighting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Daylight {
    Dice,
    DiceAndRating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inspiration {
    AllDice,
    /// As the `wizard-aids` option says.
    AsAWizard,
    Morale,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fear {
    /// As the `fear` option says.
    AsAHero,
    OnCharge,
    Within(Inches),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detection {
    All(Inches),
    /// Those who hide in cover, but not the invisible.
    InCover(Inches),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wings {
    pub pace: Inches,
    /// The most turns that it can stay aloft.
    #[serde(default)]
    pub turns: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Against {
    Anyone,
    Fliers,
    TheGrounded,
    UsersOfFire,
    /// Anyone, within so far of water.
    NearWater(Inches),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rousing {
    pub trees: u32,
    pub within: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breath {
    pub of: Vapor,
    pub length: Inches,
    /// The cone's width at the mouth, and at its end.
    pub widths: (Inches, Inches),
    /// After so many it must rest.
    pub breaths: u32,
}

/// They differ only in looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vapor {
    Fire,
    Lightning,
    Cold,
    Acid,
    Gas,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rocks {
    pub range: Inches,
    pub burst: Inches,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Touch {
    /// Men, until they are freed.
    Paralyzes,
    /// Ordinary figures that it has fought, for a turn.
    Numbs,
    Immolates,
    Petrifies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Element {
    Air,
    Earth,
    Fire,
    Water,
}
