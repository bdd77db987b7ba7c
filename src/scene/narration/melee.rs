//! Log entries for charges and rounds of melee between units.

use super::{Entry, Narrator, of_side};
use crate::battle::BattleEvent;
use crate::scene::working::{self, Line, count, list};

impl Narrator<'_> {
    pub(super) fn melee(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::Charged { unit, target, distance, reach } => {
                let line = format!(
                    "{}: {distance} of {reach}.",
                    self.does(unit, &format!("charge {}", self.name(target)))
                );
                self.card("Charge", &[unit, target], [Line::result(line)])
            }
            E::CounterCharged { unit, charger } => self.remark(&[unit, charger], "counter-charge"),
            E::RanOn { unit, left } => {
                let line = self.does(
                    unit,
                    &format!("are left unopposed, and must run out the last {left} of the charge."),
                );
                self.card("Charge continuation", &[unit], [Line::result(line)])
            }
            E::Engaged { unit, enemy, aspect } => self.remark(
                &[unit, enemy],
                &format!("close with the {} of {}", aspect.title(), self.name(enemy)),
            ),
            E::Refused { unit, attacker, foot } => {
                let line = format!(
                    "{}, leaving {} to {}.",
                    self.does(unit, "step back"),
                    self.name(attacker),
                    self.name(foot)
                );
                self.card("Melee refused", &[unit, attacker, foot], [Line::result(line)])
            }
            E::Joined { unit, enemy } => {
                self.remark(&[unit, enemy], &format!("join the melee against {}", self.name(enemy)))
            }
            E::Lapped { unit, ref figures } => self.remark(
                &[unit],
                &format!("lap round with {}", count(figures.len() as u32, "figure", "figures")),
            ),
            E::Round { number, ref blows, ref losses } => {
                let rolls = blows.iter().flat_map(|blow| {
                    let how = if blow.lapping { ", lapping round," } else { "" };
                    let who = Line::result(format!(
                        "{}{how} at {}",
                        self.together(blow.unit, &blow.with),
                        self.name(blow.enemy)
                    ));
                    [who].into_iter().chain(working::pool_roll(&blow.roll))
                });
                let unit_losses = losses
                    .iter()
                    .filter(|loss| loss.1 > 0)
                    .map(|&(unit, lost)| self.losses(unit, lost as usize));
                let unit_losses = Some(list(unit_losses, "; "))
                    .filter(|unit_losses| !unit_losses.is_empty())
                    .unwrap_or("Nobody falls".to_owned());
                let units: Vec<_> = losses.iter().map(|loss| loss.0).collect();
                of_side(
                    None,
                    self.card(
                        format!("Melee, round {number}"),
                        &units,
                        rolls.chain([Line::result(unit_losses + ".")]),
                    ),
                )
            }
            E::Stalemate { ref units } => of_side(
                None,
                self.card(
                    "Stalemate",
                    units,
                    [Line::result("Three rounds with no loss: both sides draw back.")],
                ),
            ),
            _ => None,
        }
    }
}
