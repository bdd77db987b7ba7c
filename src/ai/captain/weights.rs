//! The weights that a computer player gives each consideration. They are in `assets/weights.ron`, and the `tuner`
//! benchmark rewrites the captain's.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Aggression;
use super::prelude::*;

/// Unless its comment says otherwise, each field multiplies a value in army points. A scale leaves out those that it
/// does not use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// For each inch of progress, as a share of the unit's own worth.
    pub haste: f64,
    /// The multiplier on `haste` for a side that moves first, and so cannot see where the enemy will stand.
    pub first_haste: f64,
    /// The multiplier on `haste` for a man who shoots.
    pub shooters_haste: f64,
    /// The most of a fantastic figure's worth that `haste` and `closing` are shares of. It keeps him with his band.
    pub monsters_haste: f64,
    /// Expected losses to melee attacks.
    pub caution: f64,
    /// Expected losses to missile fire.
    pub arrows: f64,
    /// The share of an engine's harm that each unit in its field expects.
    pub bombardment: f64,
    /// The multiplier on `caution` for missile troops.
    pub shooters_caution: f64,
    /// The multiplier on `caution` for horse.
    pub horse_caution: f64,
    /// The multiplier on `arrows` for those who fight hand to hand.
    pub fighters_arrows: f64,
    /// The fraction of an attack that counts if it cannot happen until next turn.
    pub attack_later: f64,
    /// The same for missile fire.
    pub arrows_later: f64,
    /// The fraction of either that is discounted if the enemy has an equally good target elsewhere.
    pub shared: f64,
    /// The fraction that counts of each possible attack but the worst.
    pub second_attacker: f64,
    /// The share of a defender's neighbors that is expected to join his melee.
    pub joiners: f64,
    /// The share of an attacker's friends in reach that is expected to attack with him.
    pub followers: f64,
    /// The same for the enemy's attacks.
    pub enemy_followers: f64,
    /// Expected losses to pass-through fire.
    pub pass_through: f64,
    /// The share of its own pass-through fire that a missile unit expects an attacker to suffer.
    pub defensive_fire: f64,
    /// The multiplier on the harm of an attack by missile troops, who would rather shoot.
    pub shooters_attacks: f64,
    /// The multiplier on `arrows` for missile troops whose army is being outshot.
    pub counter_fire: f64,
    /// Its own shots this turn.
    pub fire: f64,
    /// The figures that a man's fireball or breath is expected to hit, when he chooses where to stand.
    pub template_hits: f64,
    /// Its own shots next turn.
    pub fire_later: f64,
    /// The share of its range to which a missile unit closes.
    pub shooting_range: f64,
    /// An attack that it could make next turn. In a skirmish, the cost of any enemy in reach.
    pub threat: f64,
    /// The expected gain of an attack by troops.
    pub gain: f64,
    /// The bonus for any attack, as a share of the unit's worth.
    pub zeal: f64,
    /// What is taken from it for those who shoot.
    pub shooters_restraint: f64,
    /// What is added to it for horse.
    pub horse_zeal: f64,
    /// What is taken from it for a side that moves first, and for one that holds its ground or shoots.
    pub first_restraint: f64,
    pub hold_restraint: f64,
    /// The bonus for an attack that helps a friend, as a share of the unit's worth.
    pub help: f64,
    /// The multiplier on `help` for a man who has nobody to shoot at. With 0 he keeps out of the fight.
    pub shooters_help: f64,
    /// The bonus for an attack that a friend who has yet to move could join.
    pub follow_up: f64,
    /// The chance of a man's own death in a fight that he begins alone.
    pub own_death: f64,
    /// An attack by troops is not made if its expected net loss is over this share of their worth.
    pub hopeless: f64,
    /// The bonus for attacking the leader of a band, as a share of the attacker's worth.
    pub leader: f64,
    /// The share of a shooter's worth that is gained by engaging him.
    pub silence: f64,
    /// What other enemies could do to it once it has attacked. In a skirmish, the bonus for each friend in reach.
    pub exposure: f64,
    /// The bonus for a man's going on to touch his foe, as a share of his worth. It makes room for his friends.
    pub closing: f64,
    /// The multiplier on `caution` for a man whose friends are fighting.
    pub rescue_caution: f64,
    /// What a victorious charge would run on into.
    pub run_on: f64,
    /// How much better a flank must be than a front, as a share of the unit's worth, to be worth going round.
    pub flanking: f64,
    /// What each move to a target costs, as a share of the unit's worth.
    pub delay: f64,
    /// Taking an objective, as a share of the army.
    pub objective: f64,
    /// What is added to that on the last turn. It falls with the square of the turns left.
    pub last_objective: f64,
    /// The multiplier on `haste` for a unit that is sent to an objective.
    pub errand_haste: f64,
    /// The multiplier on that when the enemy is waiting, or time is short.
    pub pressing_haste: f64,
    /// The furthest, in moves, that a unit is sent to an open objective early in the battle.
    pub errand_range: f64,
    /// How many moves nearer to an objective the best armor makes a unit count, if the enemy has missiles.
    pub errand_armor: f64,
    /// The moves within which enemy foot cover an objective, so that one unit alone cannot safely take it.
    pub covering_range: f64,
    /// The turns to spare when a unit sets out for an objective late in the battle.
    pub errand_slack: f64,
    /// A guard sets out when the enemy is within so many moves of being as near an objective as he is.
    pub guard_slack: f64,
    /// Standing between the enemy and friendly shooters or casters.
    pub screen: f64,
    /// A commander's bonus to the troops near him.
    pub command: f64,
    /// The multiplier on `haste` for missile troops who stand in the way of an assault.
    pub making_way: f64,
    /// Blocking a friend's line of fire.
    pub mask: f64,
    /// Each inch ahead of its neighbors, as a share of its worth. In a skirmish, each enemy by which he is outnumbered.
    pub line: f64,
    /// Each inch from its station in the line, as a share of its worth.
    pub station: f64,
    /// The multiplier on `haste` when a line chooses how far to advance.
    pub line_haste: f64,
    /// The multiplier on that when a line that holds must reach its objective, because time is short. In a
    /// skirmish, the multiplier on `haste` for a man who goes to hold a wall.
    pub guard_haste: f64,
    /// The turns of enemy fire that a line expects to save by a full advance, while its army is outshot.
    pub crossing_fire: f64,
    /// Having a friend beside it when the enemy is near, as a share of its worth.
    pub support: f64,
    /// The cost of attacking out of a line that is holding its ground, as a share of its worth.
    pub leaving_line: f64,
    /// Becoming tired, as a share of its worth.
    pub rest: f64,
    /// Standing on a hill or, in a skirmish, behind a wall or a door, as a share of its worth.
    pub cover: f64,
    /// What moving last is worth, as a share of the army.
    pub last_word: f64,
    /// The multiplier on a fantastic figure's attack, as a reason to move first.
    pub monsters_first: f64,
    /// How much the enemy's possible attacks count toward moving first.
    pub forestall: f64,
    /// The multiplier on `caution` in an assault.
    pub storm_caution: f64,
    /// The multiplier on `haste` in an assault.
    pub storm_haste: f64,
    /// The multipliers on `rest` and on `hopeless` in an assault.
    pub storm_rest: f64,
    pub storm_hopeless: f64,
    /// What is added to `zeal` in an assault.
    pub storm_zeal: f64,
    /// `arrows` in an assault.
    pub storm_arrows: f64,
    /// The turns that an assault takes, once the lines have met.
    pub assault_turns: f64,
    /// An army that is ahead still attacks if it is so many times as strong as the enemy.
    pub finish_off: f64,
    /// The share of the enemy that missiles must be expected to destroy, for the army to wait for them.
    pub shooting_edge: f64,
    /// The net share of the army lost to missiles in a turn that makes it assault.
    pub outshot: f64,
    /// The fraction of earlier turns' losses to missiles that still counts toward that.
    pub earlier_losses: f64,
    /// An army that is ahead holds its ground under fire until it expects so many times the losses that would break it.
    pub endurance: f64,
    /// The moves for which the enemy must make no advance, to count as waiting.
    pub enemy_wait: f64,
    /// The share of the battle's turns for which it waits for the enemy to come.
    pub patience: f64,
}

/// One player's weights for both scales.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct WeightsByScale {
    pub mass: Weights,
    pub skirmish: Weights,
}

#[derive(Deserialize)]
pub struct StockWeights {
    pub captain: Arc<WeightsByScale>,
    pub recruit: Arc<WeightsByScale>,
}

pub static STOCK_WEIGHTS: LazyLock<StockWeights> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/weights.ron")).expect("the stock weights parse")
});

impl Weights {
    pub fn warier(self, times: f64) -> Self {
        Self { caution: self.caution * times, arrows: self.arrows * times, ..self }
    }

    pub fn with_aggression(self, aggression: Aggression) -> Self {
        match aggression {
            Aggression::Even => self,
            Aggression::Wary => Self { zeal: self.zeal - 0.3, ..self.warier(3.0) },
            Aggression::Eager => Self { zeal: self.zeal + 0.5, ..self },
            Aggression::Hasty => Self { haste: 4.0 * self.haste, rest: 0.25 * self.rest, ..self.warier(0.3) },
            Aggression::Halted => Self { haste: 0.05 * self.haste, ..self },
        }
    }

    pub fn for_role(self, unit: &Unit) -> Self {
        if unit.is_shooter() {
            let zeal = self.zeal - self.shooters_restraint;
            return Self { caution: self.caution * self.shooters_caution, zeal, ..self };
        }
        let is_horse = unit.troop().is_horse() && unit.troop().has_ranks();
        let caution = self.caution * if is_horse { self.horse_caution } else { 1.0 };
        let zeal = self.zeal + if is_horse { self.horse_zeal } else { 0.0 };
        Self { caution, zeal, arrows: self.arrows * self.fighters_arrows, ..self }
    }

    /// An assault goes in as fast whoever moves first, and a fantastic figure does not fear the enemy's reply.
    pub fn moving_first(self, stance: Stance, unit: &Unit) -> Self {
        let haste = self.haste * if stance == Stance::Storm { 1.0 } else { self.first_haste };
        let zeal = self.zeal - if unit.troop().fantastic().is_some() { 0.0 } else { self.first_restraint };
        Self { haste, zeal, ..self }
    }

    pub fn in_stance(self, stance: Stance, unit: &Unit) -> Self {
        let shoots = unit.is_shooter() || unit.troop().caster().is_some() || !unit.troop().fights();
        match stance {
            Stance::Hold | Stance::Shoot => Self { zeal: self.zeal - self.hold_restraint, ..self },
            Stance::Advance => self,
            Stance::Storm if shoots => Self { haste: 2.0 * self.haste, ..self.warier(0.5) },
            // If the army must cross enemy fire, it should cross quickly and all together.
            Stance::Storm => Self {
                zeal: self.zeal + self.storm_zeal,
                haste: self.storm_haste * self.haste,
                arrows: self.storm_arrows,
                rest: self.storm_rest * self.rest,
                hopeless: self.storm_hopeless * self.hopeless,
                // Troops who stand still are shot as often as those who are shot on the way.
                pass_through: self.pass_through * if unit.troop().has_ranks() { 0.1 } else { 1.0 },
                caution: self.storm_caution * self.caution,
                ..self
            },
        }
    }
}
