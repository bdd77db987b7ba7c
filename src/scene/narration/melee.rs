//! Log entries for charges and rounds of melee between units.

use crate::scene::prelude::*;

impl Narrator<'_> {
    pub(super) fn melee(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::Charged { unit, target, distance, reach } => {
                let line = self.does(unit, &format!("charge {}", self.name(target)));
                let result = Line::result(format!("{line}: {distance} of {reach}."));
                let sentence = format!("{line}, using {distance} of the {reach} allowed.");
                Some(self.card("Charge", &[unit, target], [result])?.saying(sentence))
            }
            E::CounterCharged { unit, charger } => self.remark(&[unit, charger], "counter-charge"),
            E::RanOn { unit, left } => {
                let verb = format!("are left unopposed, and must run out the last {left} of the charge.");
                self.card("Charge continuation", &[unit], [Line::result(self.does(unit, &verb))])
            }
            E::Engaged { unit, enemy, aspect } => {
                self.remark_about(unit, &format!("close with the {} of", aspect.title()), enemy)
            }
            E::Refused { unit, attacker, foot } => {
                let refusal = self.does(unit, "step back");
                let line = format!("{refusal}, leaving {} to {}.", self.name(attacker), self.name(foot));
                self.card("Melee refused", &[unit, attacker, foot], [Line::result(line)])
            }
            E::Joined { unit, enemy } => self.remark_about(unit, "join the melee against", enemy),
            E::Lapped { unit, ref figures } => {
                let figures = count(figures.len() as u32, "figure", "figures");
                self.remark(&[unit], &format!("lap round with {figures}"))
            }
            E::Round { number, ref blows, ref losses } => {
                let rolls = blows.iter().flat_map(|blow| {
                    let how = if blow.lapping { ", lapping round" } else { "" };
                    let verb = format!("strike at {}{how}", self.name(blow.enemy));
                    let heading = Line::result(self.all_do(blow.unit, &blow.with, &verb));
                    [vec![heading], working::pool_roll(&blow.roll)].concat()
                });
                let hurt = losses.iter().filter(|loss| loss.1 > 0);
                let lost = list(hurt.map(|&(unit, lost)| self.losses(unit, lost as usize)), "; ");
                let result =
                    Line::result(if lost.is_empty() { "Nobody falls.".to_owned() } else { lost + "." });
                let units: Vec<_> = losses.iter().map(|loss| loss.0).collect();
                let entry = Entry::new(None, format!("Melee, round {number}"), &units, rolls.chain([result]));
                let fight = self.who_fights(&units);
                let number =
                    |figures: u32| if figures == 0 { "nobody".to_owned() } else { figures.to_string() };
                let has_ranks = units.iter().all(|&unit| self.0.unit(unit).troop.has_ranks());
                let entry = match losses[..] {
                    [(_, lost), (_, killed)] if has_ranks && lost + killed > 0 => entry.saying(format!(
                        "{fight}, killing {} and losing {}.",
                        number(killed),
                        number(lost)
                    )),
                    _ => entry.caused_by(&fight),
                };
                Some(entry.in_melee(MeleePart::Opening))
            }
            E::Stalemate { ref units } => {
                let result = Line::result("Three rounds with no loss: both sides draw back.");
                Some(Entry::new(None, "Stalemate", units, [result]))
            }
            _ => None,
        }
    }

    /// "Red Knights fight Blue Pikes and Blue Archers". A large melee is only counted.
    fn who_fights(&self, units: &[UnitId]) -> String {
        let side = |unit: &UnitId| self.0.unit(*unit).side;
        let (ours, theirs): (Vec<UnitId>, Vec<UnitId>) =
            units.iter().partition(|unit| Some(side(unit)) == units.first().map(side));
        match (&ours[..], theirs.len()) {
            (&[unit, rival], 0) => self.does(unit, &format!("fight {}", self.name(rival))),
            (&[unit], 1..=3) => self.does(unit, &format!("fight {}", self.names(&theirs, " and "))),
            ([_, _] | [_, _, _], 1) => self.does(theirs[0], &format!("fight {}", self.names(&ours, " and "))),
            _ => format!("{} units are in the melee", units.len()),
        }
    }
}
