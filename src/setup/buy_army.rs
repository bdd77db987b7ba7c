//! Spending points on an army from a list.

use super::names;
use super::prelude::*;
use super::prices::Prices;
use crate::scenario::army::UNIT_SIZES;

/// Larger armies get larger units, to limit their number. Units are the usual size up to the first of these points
/// totals, and grow to one and a half times that size at the second.
const POINTS_FOR_SIZES: (f64, f64) = (300.0, 900.0);

pub struct ArmyRequest<'a> {
    pub list: &'a List,
    pub scale: Scale,
    pub points: f64,
    pub prices: &'a Prices,
    /// Raiders bring more horse.
    pub raiding: bool,
    /// The other army, whose figures' names must not be reused.
    pub enemy: &'a ArmyFile,
}

/// One entry of a list, and what has been bought of it.
struct Purchase {
    recruit: Recruit,
    sample: UnitSpec,
    /// The price of one figure, or of an engine.
    price: f64,
    /// The points to spend on this entry.
    budget: f64,
    /// The figures in each unit.
    bought: Vec<u32>,
}

impl Purchase {
    fn has_ranks(&self) -> bool {
        self.sample.troop.has_ranks()
    }

    /// Missile troops, horse and small units of foot stand in two ranks, and large units of foot in three.
    fn ranks(&self) -> u32 {
        match &self.sample.troop {
            troop if !troop.has_ranks() => 1,
            troop if troop.is_missile_troop() || troop.is_horse() || self.sample.figures < 15 => 2,
            _ => 3,
        }
    }

    fn fewest(&self) -> u32 {
        let half = (self.sample.figures / 2).max(*UNIT_SIZES.start());
        if self.has_ranks() { half.next_multiple_of(self.ranks()) } else { 1 }
    }

    fn most(&self) -> u32 {
        if self.has_ranks() { (self.sample.figures * 2).min(*UNIT_SIZES.end()) } else { 1 }
    }

    fn price_of_smallest(&self) -> f64 {
        self.price * f64::from(self.fewest())
    }

    fn spent(&self) -> f64 {
        self.price * f64::from(self.bought.iter().sum::<u32>())
    }

    /// The share of this entry's budget that is spent, counting half of the next figure.
    fn share_spent(&self) -> f64 {
        (self.spent() + self.price / 2.0) / self.budget
    }

    /// Whether the remaining budget covers at least half the price of the smallest unit.
    fn wants_a_unit(&self) -> bool {
        self.budget - self.spent() >= self.price_of_smallest() / 2.0
    }

    /// A unit of this many figures. Small units stand in fewer ranks.
    fn unit(&self, figures: u32) -> Recruit {
        let (Recruit::Unit(unit), troop) = (&self.recruit, &self.sample.troop) else {
            return self.recruit.clone();
        };
        let ranks = match figures {
            ..=6 => 1,
            ..=8 if troop.is_horse() => 1,
            15.. => self.ranks(),
            _ => 2,
        };
        let (figures, files) = troop.has_ranks().then_some((figures, figures.div_ceil(ranks))).unzip();
        Recruit::Unit(UnitFile { figures, files, ..unit.clone() })
    }
}

impl ArmyRequest<'_> {
    /// Buys an army within its nation's limits, which a few random attempts usually achieve. In a small army even the
    /// smallest unit of some type may break a limit, so later attempts leave out each entry in turn.
    pub fn buy(&self, random: &mut Random) -> Army {
        let mut army = self.attempt(random, None);
        let entries = (0..self.list.entries(self.scale).len()).rev();
        for left_out in [None; 20].into_iter().chain(entries.map(Some)) {
            if army.warnings(&army.validate_alone(self.scale)).is_empty() {
                break;
            }
            army = self.attempt(random, left_out);
        }
        army
    }

    fn attempt(&self, random: &mut Random, left_out: Option<usize>) -> Army {
        let nation = self.list.nation.clone().filter(|_| self.scale.setup().has_units);
        let troops = ArmyFile { name: self.list.title.clone(), nation, ..ArmyFile::default() };
        let mut army = Army { budget: self.points, troops, own_troops: Vec::new() };
        let (validator, mut purchases) = (army.validate_alone(self.scale), Vec::new());
        let entries = self.list.entries(self.scale).iter().enumerate();
        for (_, (share, recruit)) in entries.filter(|entry| Some(entry.0) != left_out) {
            let Ok(sample) = validator.build_unit(Side::Red, recruit) else { continue };
            let bias = if self.raiding && sample.troop.is_horse() { 1.1 } else { 1.0 };
            let budget = share * random.between(0.7, 1.3) * bias;
            let price = self.prices.of(
                &validator.scenario,
                &sample,
                if sample.troop.has_ranks() { 1 } else { sample.figures },
            );
            purchases.push(Purchase { recruit: recruit.clone(), sample, price, budget, bought: Vec::new() });
        }
        let shares: f64 = purchases.iter().map(|purchase| purchase.budget).sum();
        purchases.iter_mut().for_each(|purchase| purchase.budget *= self.points / shares);
        self.spend(&mut purchases);
        let pool = random.shuffled(names::pool(&self.list.names));
        for recruit in purchases.iter().flat_map(|it| it.bought.iter().map(|&figures| it.unit(figures))) {
            army.troops.push(match recruit {
                Recruit::Figure(mut man) => {
                    man.leader = army.troops.is_empty();
                    Recruit::Figure(names::give_name(man, &pool, &[&army.troops, self.enemy]))
                }
                unit => unit,
            });
        }
        if self.scale.setup().has_units {
            army.troops.units.push(UnitFile { troops: "commander".to_owned(), ..UnitFile::default() });
        }
        // An army's budget is in the book's points.
        army.budget = army.validate_alone(self.scale).scenario.points(Side::Red).ceil().max(1.0);
        army
    }

    fn spend(&self, purchases: &mut [Purchase]) {
        let (usual, large) = POINTS_FOR_SIZES;
        let growth = 1.0 + 0.5 * ((self.points - usual) / (large - usual)).clamp(0.0, 1.0);
        let mut left = self.points;
        // First buy units at their smallest size, in the order of the list.
        for purchase in purchases.iter_mut().filter(|purchase| purchase.wants_a_unit()) {
            let grown = (f64::from(purchase.sample.figures) * growth).min(purchase.most().into());
            let size = if purchase.has_ranks() { grown } else { 1.0 };
            let wanted = (purchase.budget / purchase.price / size).round().max(1.0);
            let affordable = (left / purchase.price_of_smallest()).floor();
            purchase.bought = vec![purchase.fewest(); wanted.min(affordable) as usize];
            left -= purchase.spent();
        }
        // Then add one file at a time to the entry that has spent least of its budget. If none can grow, add a unit.
        loop {
            let by_share_spent =
                |a: &&mut Purchase, b: &&mut Purchase| a.share_spent().total_cmp(&b.share_spent());
            let can_grow = |purchase: &&mut Purchase| {
                purchase.price * f64::from(purchase.ranks()) <= left
                    && (purchase.bought.iter().any(|&figures| figures + purchase.ranks() <= purchase.most())
                        || !self.scale.setup().has_units)
            };
            let is_affordable = |purchase: &&mut Purchase| purchase.price_of_smallest() <= left;
            if let Some(purchase) = purchases.iter_mut().filter(can_grow).min_by(by_share_spent) {
                let file = purchase.ranks();
                match purchase.bought.iter_mut().min().filter(|_| self.scale.setup().has_units) {
                    Some(figures) => *figures += file,
                    None => purchase.bought.push(1),
                }
                left -= purchase.price * f64::from(file);
            } else if let Some(purchase) = purchases.iter_mut().filter(is_affordable).min_by(by_share_spent) {
                purchase.bought.push(purchase.fewest());
                left -= purchase.price_of_smallest();
            } else {
                return;
            }
        }
    }
}
