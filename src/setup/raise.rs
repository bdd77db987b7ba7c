//! Spending points on an army from a list.

use super::lists::List;
use super::names;
use super::rng::SetupRng;
use crate::scenario::army::UNIT_SIZES;
use crate::scenario::{Army, ArmyFile, Recruit, Scale, Side, UnitFile, UnitSpec};

/// A great army has larger units, so as not to have too many: of the usual size at the first, and half as large again
/// at the second.
const POINTS_FOR_SIZES: (f64, f64) = (300.0, 900.0);

pub struct Order<'a> {
    pub list: &'a List,
    pub scale: Scale,
    pub points: f64,
    /// Raiders bring more horse.
    pub raiding: bool,
    /// Whose names are not to be used again.
    pub enemy: &'a ArmyFile,
}

/// One entry of a list, and what has been bought of it.
struct Purchase {
    recruit: Recruit,
    sample: UnitSpec,
    /// The points that it should have.
    purse: f64,
    /// The figures in each unit.
    bought: Vec<u32>,
}

impl Purchase {
    fn price(&self) -> f64 {
        if self.sample.troop.has_ranks() {
            self.sample.worth(1)
        } else {
            self.sample.worth(self.sample.figures)
        }
    }

    /// Missile troops stand in the two ranks that can shoot, as horse do, and a great body of foot in three.
    fn ranks(&self) -> u32 {
        match &self.sample.troop {
            troop if !troop.has_ranks() => 1,
            troop if troop.is_missile_troop() || troop.is_horse() || self.sample.figures < 15 => 2,
            _ => 3,
        }
    }

    fn fewest(&self) -> u32 {
        if self.sample.troop.has_ranks() {
            (self.sample.figures / 2).max(*UNIT_SIZES.start()).next_multiple_of(self.ranks())
        } else {
            1
        }
    }

    fn most(&self) -> u32 {
        if self.sample.troop.has_ranks() { (self.sample.figures * 2).min(*UNIT_SIZES.end()) } else { 1 }
    }

    fn spent(&self) -> f64 {
        self.price() * f64::from(self.bought.iter().sum::<u32>())
    }

    /// The share of its purse that it would have had, after one more figure.
    fn fill(&self) -> f64 {
        (self.spent() + self.price() / 2.0) / self.purse
    }

    /// A first unit needs half its price to be in the purse.
    fn wants_a_unit(&self) -> bool {
        self.purse - self.spent() >= self.price() * f64::from(self.fewest()) / 2.0
    }

    /// A small one has fewer ranks.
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

impl Order<'_> {
    /// A few tries usually find one that keeps to its nation's limits. In a small army the least unit of some kind may
    /// be too many, so then each kind is left out in turn.
    pub fn raise(&self, rng: &mut SetupRng) -> Army {
        let mut army = self.attempt(rng, None);
        for left_out in [None; 20].into_iter().chain((0..self.list.entries(self.scale).len()).rev().map(Some))
        {
            if army.warnings(&army.validate_alone(self.scale)).is_empty() {
                break;
            }
            army = self.attempt(rng, left_out);
        }
        army
    }

    fn attempt(&self, rng: &mut SetupRng, left_out: Option<usize>) -> Army {
        let nation = self.list.nation.clone().filter(|_| self.scale.setup().has_units);
        let mut army = Army {
            budget: self.points,
            troops: ArmyFile { name: self.list.title.clone(), nation, ..ArmyFile::default() },
        };
        let (parade, mut lines) = (army.validate_alone(self.scale), Vec::new());
        let entries = self.list.entries(self.scale).iter().enumerate();
        for (_, (share, recruit)) in entries.filter(|entry| Some(entry.0) != left_out) {
            let Ok(sample) = parade.build_unit(Side::Red, recruit) else { continue };
            let purse = share
                * rng.between(0.7, 1.3)
                * if self.raiding && sample.troop.is_horse() { 1.1 } else { 1.0 };
            lines.push(Purchase { recruit: recruit.clone(), sample, purse, bought: Vec::new() });
        }
        let shares: f64 = lines.iter().map(|line| line.purse).sum();
        lines.iter_mut().for_each(|line| line.purse *= self.points / shares);
        self.spend(&mut lines);
        let pool = rng.shuffled(names::pool(&self.list.names));
        for recruit in lines.iter().flat_map(|line| line.bought.iter().map(|&figures| line.unit(figures))) {
            army.troops.push(match recruit {
                Recruit::Figure(mut man) => {
                    man.leader = army.troops.is_empty();
                    Recruit::Figure(names::christen(man, &pool, &[&army.troops, self.enemy]))
                }
                unit => unit,
            });
        }
        if self.scale.setup().has_units {
            army.troops.units.push(UnitFile { troops: "commander".to_owned(), ..UnitFile::default() });
        }
        army
    }

    fn spend(&self, lines: &mut [Purchase]) {
        let (usual, great) = POINTS_FOR_SIZES;
        let growth = 1.0 + 0.5 * ((self.points - usual) / (great - usual)).clamp(0.0, 1.0);
        let mut left = self.points;
        // Units at their smallest, in the order of the list.
        for line in lines.iter_mut().filter(|line| line.wants_a_unit()) {
            let size = if line.sample.troop.has_ranks() {
                (f64::from(line.sample.figures) * growth).min(line.most().into())
            } else {
                1.0
            };
            let (wanted, each) = (
                (line.purse / line.price() / size).round().max(1.0),
                line.price() * f64::from(line.fewest()),
            );
            line.bought = vec![line.fewest(); wanted.min((left / each).floor()) as usize];
            left -= line.spent();
        }
        // Then a file at a time, to whichever line is furthest behind, or failing that another unit.
        loop {
            let by_fill = |a: &&mut Purchase, b: &&mut Purchase| a.fill().total_cmp(&b.fill());
            let can_grow = |line: &&mut Purchase| {
                line.price() * f64::from(line.ranks()) <= left
                    && (line.bought.iter().any(|&figures| figures + line.ranks() <= line.most())
                        || !self.scale.setup().has_units)
            };
            let is_affordable = |line: &&mut Purchase| line.price() * f64::from(line.fewest()) <= left;
            if let Some(line) = lines.iter_mut().filter(can_grow).min_by(by_fill) {
                let file = line.ranks();
                match line.bought.iter_mut().min().filter(|_| self.scale.setup().has_units) {
                    Some(figures) => *figures += file,
                    None => line.bought.push(1),
                }
                left -= line.price() * f64::from(file);
            } else if let Some(line) = lines.iter_mut().filter(is_affordable).min_by(by_fill) {
                line.bought.push(line.fewest());
                left -= line.price() * f64::from(line.fewest());
            } else {
                return;
            }
        }
    }
}
