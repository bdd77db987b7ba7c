//! The computer's part in a campaign: spending, choosing jobs, and playing whole campaigns.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::band::{FEWEST_MEN, MOST_MEN};
use super::fates::{self, Ending};
use super::prelude::*;
use crate::analysis::Match;
use crate::hash::PortableHasher;
use crate::joust::Level;
use crate::rules::man_to_man::{BodyArmor, MissileWeapon};
use crate::rules::names::named_enum;

named_enum! {
    /// What the computer buys. The last three are for measuring the first.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Spending: name { Mixed = "mixed", Archers = "archers", Armor = "armor", Numbers = "numbers" }
}

/// The games that an estimate of risk is made from.
pub const TRIALS: u32 = 20;

/// What a man who falls costs on average, in crowns.
const FALLEN_MAN: f64 = 12.0;

/// How a job goes when captains play both sides, on other dice than its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Risk {
    pub wins: u32,
    /// The men who fell or were taken, in all the games together.
    pub fallen: u32,
}

/// The next better armor that a man with this gear can wear.
fn better_armor(gear: &Gear) -> Option<Gear> {
    let better = [BodyArmor::ChainShield, BodyArmor::Chain, BodyArmor::PlateShield, BodyArmor::Plate];
    let is_a_step = |armor: &BodyArmor| {
        armor.class(false) != gear.armor.class(false) || gear.armor == BodyArmor::LeatherShield
    };
    let wearing = better.into_iter().filter(|&armor| armor > gear.armor).filter(is_a_step);
    wearing.map(|armor| Gear { armor, ..gear.clone() }).find(|gear| gear.why_unfit().is_none())
}

impl Campaign {
    /// Spends a band's purse, keeping back its wages unless the last battle is next.
    pub fn spend(&mut self, side: Side, spending: Spending) {
        let is_last = self.is_at_the_end(side);
        while let Some(after) = self.after_one_purchase(side, spending) {
            let band = &after.bands[side];
            if !is_last && band.purse < band.wages() && self.bands[side].fit().count() >= FEWEST_MEN {
                break;
            }
            *self = after;
        }
    }

    fn after_one_purchase(&self, side: Side, spending: Spending) -> Option<Self> {
        let (band, mut after) = (&self.bands[side], self.clone());
        let mut trades: Vec<_> = self.file.trades.iter().filter_map(|trade| Gear::of(trade).ok()).collect();
        let price = |gear: &Gear| self.file.price_of(gear).unwrap_or(u32::MAX);
        trades.sort_by_key(price);
        let archer = trades.iter().find(|gear| gear.missile == Some(MissileWeapon::Longbow));
        // The usual band's trade that this one has fewest of.
        let usual = self.file.usual_men(side).ok()?;
        let is_like = |a: &Gear, b: &Gear| a.weapon == b.weapon && a.missile == b.missile;
        let share = |gear: &&Gear| {
            100 * band.men.iter().filter(|man| is_like(&man.gear, gear)).count()
                / usual.iter().filter(|it| is_like(it, gear)).count()
        };
        let recruit = match spending {
            Spending::Archers => archer.or(trades.iter().find(|gear| gear.missile.is_some())),
            Spending::Numbers => trades.first(),
            Spending::Mixed | Spending::Armor => usual.iter().min_by_key(share),
        };
        // The purse must stretch to the fewest men that can march.
        let still_needed = FEWEST_MEN.saturating_sub(band.men.len() + 1) as u32;
        let cheapest = trades.first()?;
        let recruit = recruit.map(|gear| {
            let is_too_dear =
                band.men.len() < FEWEST_MEN && price(gear) + still_needed * price(cheapest) > band.purse;
            if is_too_dear { cheapest } else { gear }
        });
        let wanted = match spending {
            Spending::Armor => FEWEST_MEN,
            Spending::Mixed => usual.len() + 1 + band.stage,
            Spending::Archers | Spending::Numbers => MOST_MEN,
        };
        let mut by_worth: Vec<_> = (0..band.men.len()).collect();
        by_worth.sort_by_key(|&at| {
            let man = &band.men[at];
            (
                man.gear.missile.is_some(),
                man.gear.armor >= BodyArmor::Chain,
                std::cmp::Reverse(man.experience),
            )
        });
        let hires = |after: &mut Self| recruit.is_some_and(|gear| after.hire(side, gear.clone()).is_ok());
        let buys_armor = |after: &mut Self| {
            let fit = by_worth.iter().filter(|&&at| band.men[at].is_fit());
            let mut upgrades = fit.filter_map(|&at| Some((at, better_armor(&band.men[at].gear)?)));
            matches!(spending, Spending::Mixed | Spending::Armor)
                && upgrades.any(|(at, gear)| after.equip(side, at, gear).is_ok())
        };
        let has_bought = (0..band.men.len()).any(|at| after.ransom(side, at).is_ok())
            || (band.fit().count() < wanted && hires(&mut after))
            || buys_armor(&mut after)
            || hires(&mut after);
        has_bought.then_some(after)
    }

    /// Plays a job `TRIALS` times between captains, or until it is no longer wanted.
    pub fn risk(&self, side: Side, job: &Job, is_wanted: impl Fn() -> bool) -> Result<Risk, String> {
        let contest =
            Match { scenario: Arc::new(self.scenario(side, job)?), players: [PlayerKind::Captain; 2] };
        let (mut dice, mut risk) = (self.dice(side, "risk"), Risk::default());
        for _ in (0..TRIALS).take_while(|_| is_wanted()) {
            let game = contest.play(dice.bits()).map_err(|fault| fault.to_string())?;
            let parts = fates::of(&game, side, self.bands[side].fit().count(), &mut dice);
            risk.wins += u32::from(game.table().progress.outcome.and_then(|it| it.winner) == Some(side));
            risk.fallen +=
                parts.iter().filter(|part| matches!(part.ending, Ending::Fell | Ending::Taken)).count()
                    as u32;
        }
        Ok(risk)
    }

    /// The crowns that a job should gain, less the cost of those who fall in it.
    fn worth(&self, side: Side, job: &Job) -> Result<f64, String> {
        if job.kind == JobKind::Tourney {
            return Ok(f64::from(job.reward) / 2.0);
        }
        let Risk { wins, fallen } = self.risk(side, job, || true)?;
        Ok((f64::from(wins * job.reward) - FALLEN_MAN * f64::from(fallen)) / f64::from(TRIALS))
    }

    /// A band's general reads the risks, as a player can. Anyone else takes the safest job when the band is raw or weak,
    /// and otherwise any by lot.
    fn choose_job(&self, side: Side) -> usize {
        let band = &self.bands[side];
        if side == Side::Red && self.players()[side].searches() && band.offers.len() > 1 {
            let worths = band.offers.iter().map(|job| self.worth(side, job).unwrap_or(f64::MIN)).enumerate();
            return worths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |best| best.0);
        }
        let is_weak =
            self.file.road.get(band.stage).is_some_and(|stage| self.strength(side) < 0.7 * stage.points);
        if band.is_being_raised() || is_weak { 0 } else { self.dice(side, "choice").below(band.offers.len()) }
    }

    /// A computer's band spends and takes a job. If a player has no part in that job, it is played and settled too.
    /// Returns the battle, if one was fought.
    pub fn play_turn(
        &mut self,
        side: Side,
        spending: Spending,
        keeps_a_picture: bool,
    ) -> Result<Option<Game>, String> {
        if self.engagement.is_none() {
            if self.bands[side].is_being_raised() && spending == Spending::Mixed {
                self.raise_usual_band(side)?;
            }
            self.spend(side, spending);
            self.take_job(side, self.choose_job(side))?;
        }
        let Some(job) = self.engagement.as_ref().map(|engagement| &engagement.job) else { return Ok(None) };
        let players = self.players_of(side, job);
        if job.kind == JobKind::Tourney {
            self.ride_tourney(if players[side] == PlayerKind::Recruit {
                Level::Recruit
            } else {
                Level::Captain
            });
            return self.settle_tourney().map(|()| None);
        } else if players.contains(&PlayerKind::Human) {
            return Ok(None);
        }
        let game = self.game()?;
        let contest = Match { scenario: game.table().scenario.clone(), players };
        let game = contest.play(game.seed()).map_err(|fault| fault.to_string())?;
        self.settle(&game, keeps_a_picture).map(|()| Some(game))
    }

    /// Plays a campaign between computers to its end. The rival's spending is mixed. Returns a hash of every battle.
    pub fn play_out(&mut self, spending: Spending, keeps_pictures: bool) -> Result<u64, String> {
        if self.players().contains(&PlayerKind::Human) {
            return Err("a simulation needs computer players, not a human".to_owned());
        }
        let mut digest = PortableHasher::default();
        while let Some(side) = self.to_move() {
            let game = self.play_turn(side, [spending, Spending::Mixed][side], keeps_pictures);
            let job = self.bands[side].chapters.len() + 1;
            let game = game
                .map_err(|cause| format!("campaign {}, {}'s job {job}: {cause}", self.seed, side.title()))?;
            game.iter().for_each(|game| game.events().hash(&mut digest));
        }
        Ok(digest.finish())
    }
}
