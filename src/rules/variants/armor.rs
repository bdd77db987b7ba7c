//! Hit points, and five ways for armor to protect them.

use crate::rules::prelude::*;

pub const TO_HIT: u8 = 20;

/// The contents of `assets/rules/armor.ron`, which documents each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub hit_points: u32,
    hit_base: i32,
    plain_hit: i32,
    pub armors: BTreeMap<BodyArmor, ArmorRow>,
    weapons: BTreeMap<Weapon, WeaponRow>,
    other_weapons: WeaponRow,
    missiles: WeaponRow,
    pub griffon: Griffon,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmorRow {
    pub class: i32,
    pub reduction: u32,
    pub value: u8,
    pub points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponRow {
    pub damage: u8,
    pub penetration: u8,
    pub fixed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Griffon {
    pub healing: u32,
    pub reach: Inches,
    pub sword_level: u32,
    pub smite_level: u32,
    pub smite: u32,
}

/// The stock tables.
impl Default for Tables {
    fn default() -> Self {
        ron::from_str(include_str!("../../../assets/rules/armor.ron")).expect("the stock tables parse")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Health {
    pub most: u32,
    pub left: u32,
    /// The points that his ablative armor has lost.
    pub dents: u32,
}

impl Health {
    pub fn whole(points: u32) -> Self {
        Self { most: points, left: points, dents: 0 }
    }

    pub fn after(self, taken: DamageTaken) -> Self {
        Self { left: self.left.saturating_sub(taken.wound), dents: self.dents + taken.dent, ..self }
    }
}

/// The healing and smiting that a cleric of the Griffon has left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClericPowers {
    pub healing: u32,
    pub smite: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arm {
    Melee(Weapon),
    Missile(MissileWeapon),
}

impl Arm {
    pub fn title(self) -> String {
        match self {
            Self::Melee(weapon) => weapon.title(),
            Self::Missile(weapon) => weapon.title(),
        }
    }
}

/// How damage is rolled after a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Damage {
    Rolled { sides: u8, reduction: u32 },
    Penetrating { sides: u8, value: u8, fixed: u32 },
}

impl Damage {
    pub fn sides(self) -> u8 {
        let (Self::Rolled { sides, .. } | Self::Penetrating { sides, .. }) = self;
        sides
    }

    fn of(self, face: u8, bonus: u32) -> u32 {
        match self {
            Self::Rolled { reduction, .. } => (u32::from(face) + bonus).saturating_sub(reduction),
            Self::Penetrating { value, fixed, .. } => u32::from(face > value) * (fixed + bonus),
        }
    }
}

/// The hit points and armor points lost to one attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DamageTaken {
    pub wound: u32,
    pub dent: u32,
}

/// One blow or shot, ready to roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attack {
    pub arm: Arm,
    /// The target's armor. `BodyArmor::None` once ablative armor is used up.
    pub body_armor: BodyArmor,
    pub needs: i32,
    pub modifiers: Vec<Modifier>,
    pub damage: Damage,
    /// For ablative armor: what would have hit an unarmored man, and the points that the armor has left.
    pub ablates: Option<(i32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttackRoll {
    pub attack: Attack,
    pub to_hit: u8,
    /// The damage die. `None` if the attack hit neither the man nor his armor.
    pub die: Option<u8>,
    /// Extra damage from a cleric's smite.
    pub smite: u32,
}

impl Tables {
    pub fn arm(&self, arm: Arm) -> WeaponRow {
        match arm {
            Arm::Melee(weapon) => self.weapons.get(&weapon).copied().unwrap_or(self.other_weapons),
            Arm::Missile(_) => self.missiles,
        }
    }

    /// The points that a man's ablative armor has left.
    pub fn armor_left(&self, man: &Man) -> u32 {
        self.armors[&man.body_armor].points.saturating_sub(man.health.dents)
    }

    /// An attack on a man, given his armor and the points that it has lost. `None` under Chainmail's own tables.
    pub fn attack(&self, model: ArmorModel, arm: Arm, target: (BodyArmor, u32)) -> Option<Attack> {
        let (body_armor, dents) = target;
        let left = self.armors[&body_armor].points.saturating_sub(dents);
        let body_armor =
            if model == ArmorModel::Ablative && left == 0 { BodyArmor::None } else { body_armor };
        let (worn, weapon) = (self.armors[&body_armor], self.arm(arm));
        let (armored, bare) =
            (self.hit_base - worn.class, self.hit_base - self.armors[&BodyArmor::None].class);
        let rolled = |reduction| Damage::Rolled { sides: weapon.damage, reduction };
        let WeaponRow { penetration: sides, fixed, .. } = weapon;
        let penetrating = Damage::Penetrating { sides, value: worn.value, fixed };
        let (needs, damage) = match model {
            ArmorModel::Chainmail => return None,
            ArmorModel::ArmorClass | ArmorModel::Ablative => (armored, rolled(0)),
            ArmorModel::DamageReduction => (self.plain_hit, rolled(worn.reduction)),
            ArmorModel::Penetration => (self.plain_hit, penetrating),
            ArmorModel::DeflectAndReduce => (bare + (armored - bare) / 2, rolled(worn.reduction)),
        };
        let ablates = (model == ArmorModel::Ablative && left > 0).then_some((bare, left));
        Some(Attack { arm, body_armor, needs, modifiers: Vec::new(), damage, ablates })
    }
}

impl Attack {
    pub fn with(mut self, modifiers: impl IntoIterator<Item = Modifier>) -> Self {
        self.modifiers.extend(modifiers);
        self
    }

    /// The lowest unmodified d20 roll that hits.
    pub fn natural(&self) -> i32 {
        self.needs - Modifier::total(&self.modifiers)
    }

    fn hits(&self, to_hit: u8) -> bool {
        i32::from(to_hit) >= self.natural()
    }

    /// Whether the roll hits the man or at least damages his armor.
    fn lands(&self, to_hit: u8) -> bool {
        let total = i32::from(to_hit) + Modifier::total(&self.modifiers);
        total >= self.ablates.map_or(self.needs, |ablates| ablates.0)
    }

    pub fn chance_to_hit(&self) -> f64 {
        (1..=TO_HIT).filter(|&to_hit| self.hits(to_hit)).count() as f64 / f64::from(TO_HIT)
    }

    fn damage_taken(&self, to_hit: u8, face: u8, bonus: u32) -> DamageTaken {
        match self.ablates {
            _ if self.hits(to_hit) => DamageTaken { wound: self.damage.of(face, bonus), dent: 0 },
            Some((_, left)) if self.lands(to_hit) => {
                DamageTaken { wound: 0, dent: self.damage.of(face, 0).min(left) }
            }
            _ => DamageTaken::default(),
        }
    }

    /// Each possible damage result, with its probability.
    pub fn damage_chances(&self) -> Vec<(DamageTaken, f64)> {
        let sides = self.damage.sides();
        let each = 1.0 / f64::from(TO_HIT) / f64::from(sides);
        let faces = |to_hit| (1..=sides).map(move |face| (self.damage_taken(to_hit, face, 0), each));
        merged((1..=TO_HIT).flat_map(faces), PartialEq::eq)
    }

    pub fn mean(&self, of: impl Fn(DamageTaken) -> u32) -> f64 {
        self.damage_chances().into_iter().map(|(taken, chance)| f64::from(of(taken)) * chance).sum()
    }

    pub fn mean_damage(&self) -> f64 {
        self.mean(|taken| taken.wound)
    }

    pub fn chance_to_fell(&self, left: u32) -> f64 {
        self.mean(|taken| u32::from(taken.wound >= left))
    }

    /// The common approximation of mean damage, which subtracts the damage reduction even on a miss.
    pub fn shorthand(&self) -> f64 {
        let Damage::Rolled { sides, reduction } = self.damage else { return self.mean_damage() };
        self.chance_to_hit() * f64::from(sides + 1) / 2.0 - f64::from(reduction)
    }

    pub fn roll(self, dice: &mut Dice) -> AttackRoll {
        let to_hit = dice.die(TO_HIT);
        let die = self.lands(to_hit).then(|| dice.die(self.damage.sides()));
        AttackRoll { attack: self, to_hit, die, smite: 0 }
    }
}

impl AttackRoll {
    pub fn hits(&self) -> bool {
        self.attack.hits(self.to_hit)
    }

    pub fn damage_taken(&self) -> DamageTaken {
        self.die
            .map_or(DamageTaken::default(), |face| self.attack.damage_taken(self.to_hit, face, self.smite))
    }
}

/// The probability of each state of health in which a man is still alive after some attacks.
#[derive(Clone, Debug)]
pub struct Survival(BTreeMap<Health, f64>);

impl Survival {
    pub fn of(health: Health) -> Self {
        Self(BTreeMap::from([(health, 1.0)]))
    }

    pub fn chance(&self) -> f64 {
        self.0.values().sum()
    }

    /// The mean hit points left, counting the dead as zero.
    pub fn points_left(&self) -> f64 {
        self.0.iter().map(|(health, chance)| f64::from(health.left) * chance).sum()
    }

    /// Applies one more attack. `damage_chances` maps the armor points lost so far to the attack's damage chances.
    pub fn suffer(&mut self, mut damage_chances: impl FnMut(u32) -> Vec<(DamageTaken, f64)>) {
        let mut known = BTreeMap::new();
        for (health, chance) in std::mem::take(&mut self.0) {
            let chances = known.entry(health.dents).or_insert_with(|| damage_chances(health.dents));
            for &mut (taken, share) in chances {
                if taken.wound < health.left {
                    *self.0.entry(health.after(taken)).or_default() += chance * share;
                }
            }
        }
    }

    /// Resets every surviving state to `health`.
    pub fn recover(&mut self, health: Health) {
        self.0 = BTreeMap::from([(health, self.chance())]);
    }
}
