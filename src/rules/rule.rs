macro_rules! rules {
    ($($rule:ident = $name:literal),+ $(,)?) => {
        /// The rule behind an event. Scripts rely on the names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule { $($rule),+ }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name),+ }
            }
        }
    };
}

rules! {
    Turn = "turn",
    Initiative = "initiative",
    Movement = "movement",
    Formation = "formation",
    ZoneOfControl = "zone-of-control",
    Fatigue = "fatigue",
    MissileFire = "missile-fire",
    RateOfFire = "rate-of-fire",
    ThrownWeapons = "thrown-weapons",
    SplitMoveFire = "split-move-fire",
    PassThroughFire = "pass-through-fire",
    CatapultFire = "catapult-fire",
    CatapultScatter = "catapult-scatter",
    Fireball = "fireball",
    LightningBolt = "lightning-bolt",
    Charge = "charge",
    CounterCharge = "counter-charge",
    ChargeContinuation = "charge-continuation",
    CavalryChargeCheck = "cavalry-charge-check",
    RefuseMelee = "refuse-melee",
    JoinMelee = "join-melee",
    Melee = "melee",
    FlankAttack = "flank-attack",
    LappingRound = "lapping-round",
    Stalemate = "stalemate",
    FantasyCombat = "fantasy-combat",
    Casualties = "casualties",
    PostMeleeMorale = "post-melee-morale",
    ExcessCasualties = "excess-casualties",
    Retreat = "retreat",
    Rally = "rally",
    Commander = "commander",
    Victory = "victory",
    SimultaneousMovement = "simultaneous-movement",
    FirstBlow = "first-blow",
    Parry = "parry",
    BrokenWeapon = "broken-weapon",
    Unhorsing = "unhorsing",
    Mounting = "mounting",
    Door = "door",
    Berserker = "berserker",
    Arquebus = "arquebus",
    Cannon = "cannon",
    PikeCharge = "pike-charge",
    Prisoners = "prisoners",
    Baggage = "baggage",
    Knights = "knights",
    Peasants = "peasants",
    Mercenaries = "mercenaries",
    Stakes = "stakes",
    FeignedFlight = "feigned-flight",
    Weather = "weather",
    Hits = "hits",
    Heroes = "heroes",
    Fear = "fear",
    TribalQuarrel = "tribal-quarrel",
    Invisibility = "invisibility",
    Flight = "flight",
    DragonBreath = "dragon-breath",
    DragonRivalry = "dragon-rivalry",
    DragonShot = "dragon-shot",
    GiantRock = "giant-rock",
    EnchantedArrow = "enchanted-arrow",
    DeadlyTouch = "deadly-touch",
    Paralysis = "paralysis",
    WalkingTrees = "walking-trees",
    Spell = "spell",
    CounterSpell = "counter-spell",

}
