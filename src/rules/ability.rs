//! What sets one troop type apart from another. `docs/creatures.md` says what each does.

use super::fantasy::{Kind, Spell};
use super::prelude::*;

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
    /// A rest for an arquebus, which adds 1 to its shots.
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
    /// The width of its base.
    Base(Inches),
    DefendsAs(Class),
    /// The class that it defends as under `small-folk-defense=lighter`.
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
    /// It can carry a man, and then flies this far.
    Carries(Inches),
    /// A modifier to its dice against some foes.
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
    /// Its priority as a target for a territorial dragon, from 1.
    Rival(u8),
    HurlsRocks(Rocks),
    Touch(Touch),
    /// It turns to stone the nearest enemy within this range.
    Gaze(Inches),
    /// It kills one ordinary figure a round, unless the victim rolls this number to save.
    Venom(i32),
    Elemental(Element),
    /// Its touch frees those whom a wraith has paralyzed.
    Frees,
    /// The roll that it needs with a bow to kill a dragon in flight.
    ShootsDragons(i32),
    MayCarryMagic,
    MagicSword(i32),
    MagicArmor,
    EnchantedArrows(u32),
    /// Its hit points in a hit-point skirmish, replacing the usual number for each man that it counts as.
    HitPoints(u32),
    /// Its weapon and armor at 1:1, unless the scenario gives it others.
    Armed(Weapon, BodyArmor),
    /// It never fights, and an enemy who touches it takes it.
    Wagon,
}

impl Ability {
    pub(super) fn is_mundane(&self) -> bool {
        use Ability::*;
        let arms = matches!(self, PoleArm(_) | Missile(_) | Engine(_) | Gun(_) | Rest | Stakes | Armed(..));
        let drill = matches!(self, PoorlyTrained | SplitMove | Swiss | FeignsFlight | Schiltron);
        let status = matches!(self, Commander | Single | Peasant | Knight | Mercenary | HitPoints(_) | Wagon);
        let temper = matches!(self, TakesNoPrisoners | NeverSurrenders | BearsHeat | Stubborn | StandsFast);
        arms || drill || status || temper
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
    /// The range of indirect fire over other figures: two thirds of `range`.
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
    /// The minimum range of a lobbed shot.
    pub nearest: Inches,
    pub range: Inches,
    /// The diameter of the circle in which a lobbed shot kills. Zero for a gun that cannot lob.
    pub burst: Inches,
    /// The turns from one shot to the next. It must also have stood still this long first.
    pub every: u32,
    pub crew: u32,
}

impl Engine {
    pub fn turns_between_shots(&self, crew: u32) -> u32 {
        self.every + self.crew.saturating_sub(crew)
    }
}

/// A cannon, whose line of fire is a rod marked in white and black sections.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub width: Inches,
    /// Where each section ends, from the muzzle: white, black, white and so on. A short rod repeats its last.
    pub sections: [Inches; 6],
}

/// The combat numbers of a fantastic figure.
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
    pub blasted: BlastEffect,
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
    /// This many in one round of melee, or in one phase of fire.
    AtOnce(u32),
    InAll(u32),
    Nothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlastEffect {
    #[default]
    Dies,
    SavesOn(i32),
    /// It rolls 2d6: unmoved on the first number or more, driven back on the second or more, and otherwise routed.
    Staggers(i32, i32),
    DrivenBack,
    DrivenBackByFireballs,
    DrivenBackByLightning,
    Unharmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caster {
    /// The range of his fireball or lightning bolt.
    pub range: Inches,
    pub missile: WizardMissile,
    /// 0 for a wizard, down to 4 for a seer.
    #[serde(default)]
    pub rank: u8,
    /// How many spells he may know, and their range (`None` is unlimited).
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

/// A figure's class and pace when mounted.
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
    /// It cannot be struck in the first round of melee, whatever the `unseen-first-round` option says.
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
    /// It adds to morale, and to other dice as the `wizard-aids` option says.
    AsAWizard,
    Morale,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fear {
    /// It causes fear when it charges or is in reach, as the `fear` option says.
    AsAHero,
    OnCharge,
    Within(Inches),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detection {
    All(Inches),
    /// It detects those who hide in cover, but not the invisible.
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
    /// Anyone, while it is within this distance of water.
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
    pub of: BreathKind,
    pub length: Inches,
    /// The cone's width at the mouth, and at its end.
    pub widths: (Inches, Inches),
    /// How many times it can breathe before it must rest.
    pub breaths: u32,
}

/// What a breath weapon is made of. All kinds do the same harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BreathKind {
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
    /// It paralyzes men until they are freed.
    Paralyzes,
    /// It paralyzes, for a turn, ordinary figures that it has fought.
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
