//! The optional rules of the field, and the moves that nobody ordered.

use super::{Entry, Narrator};
use crate::battle::deed::Deed;
use crate::battle::field::compulsion::Compulsion;
use crate::battle::field::stakes::IMPALES;
use crate::battle::{BattleEvent, Detachment};
use crate::rules::obedience::{KNIGHTS_HOLD, Mood};
use crate::rules::options::{MercenaryTrouble, StakesEffect};
use crate::rules::weather::Sky;
use crate::scene::working::Die;
use crate::scene::working::{self, Line, count, list};

impl Narrator<'_> {
    pub(super) fn field(&self, event: &BattleEvent) -> Option<Entry> {
        use BattleEvent as E;
        match *event {
            E::Weather { die: Some(die), sky } => {
                let effect = match sky {
                    Sky::Hot => ": each move and each round tires as two",
                    Sky::HardRain => ": three turns of it will make mud",
                    _ => "",
                };
                self.card(
                    "Weather",
                    &[],
                    [
                        Line::roll(&[die], false, "on the weather table"),
                        Line::result(format!("{}{effect}.", sky.title())),
                    ],
                )
            }
            E::Weather { .. } => self.card(
                "Mud",
                &[],
                [Line::result("From now on moves are halved, and there is no road bonus or impetus.")],
            ),
            E::Prisoners { unit, enemy, dice, taken, guards, killed } => {
                let roll = dice.map(|dice| {
                    Line::roll(&dice, taken > 0, format!("the winner's {}, the loser's {}", dice[0], dice[1]))
                });
                let result = match (taken, killed) {
                    (0, _) => self.does(unit, "take nobody."),
                    (_, true) => {
                        self.does(unit, &format!("give no quarter to {taken} of {}.", self.name(enemy)))
                    }
                    _ => self.does(
                        unit,
                        &format!(
                            "take {taken} of {}, and send {} off with them.",
                            self.name(enemy),
                            count(guards, "guard", "guards")
                        ),
                    ),
                };
                self.card("Prisoners", &[unit, enemy], roll.into_iter().chain([Line::result(result)]))
            }
            E::Detached { unit, figures, why: Detachment::Paralyzed } => self.remark(
                &[unit],
                &format!("leave {figures} paralyzed behind, who are out of the battle but not lost"),
            ),
            E::Looted { unit, ref defenders } => {
                let found = Line::result(self.does(unit, "find the enemy's baggage."));
                let alarm = defenders.first().map(|_| {
                    Line::result(format!(
                        "{} must go to save it.",
                        list(defenders.iter().map(|&it| self.name(it)), " and ")
                    ))
                });
                self.card("Baggage", &[&[unit], &defenders[..]].concat(), [found].into_iter().chain(alarm))
            }
            E::Compelled { unit, enemy: Some(enemy), die: Some(die), .. } => {
                let result = match die < KNIGHTS_HOLD {
                    true => self.does(unit, &format!("charge {} unbidden.", self.name(enemy))),
                    false => self.does(unit, "wait for orders."),
                };
                self.card(
                    "Knights' obedience",
                    &[unit, enemy],
                    [
                        Line::roll(&[die], die >= KNIGHTS_HOLD, "only a 6 holds them back"),
                        Line::result(result),
                    ],
                )
            }
            E::Compelled { unit, enemy, why, .. } => {
                let mark = enemy.map_or(String::new(), |enemy| self.name(enemy));
                let verb = match why {
                    Compulsion::Knights | Compulsion::Example => {
                        format!("see friends going in, and go for {mark} unbidden")
                    }
                    Compulsion::Desert => "make for the nearest edge, to go home".to_owned(),
                    Compulsion::Baggage => "hurry to save the baggage".to_owned(),
                    Compulsion::Chase => format!("gallop after {mark}"),
                    Compulsion::Rival => format!("must attack a rival: {mark}"),
                    Compulsion::Loose => format!("are loose, and in a rage at {mark}"),
                };
                self.remark(&[unit].into_iter().chain(enemy).collect::<Vec<_>>(), &verb)
            }
            E::Peasants { unit, enemy, ref roll } => {
                let what = enemy.map_or("move".to_owned(), |enemy| format!("attack {}", self.name(enemy)));
                let result = self.does(unit, if roll.passed() { "go." } else { "stay put." });
                self.card(
                    "Peasants",
                    &[unit],
                    [Line::note(format!("Ordered to {what}")), working::check(roll), Line::result(result)],
                )
            }
            E::Mercenaries { unit, ref dice } => {
                let mood = Mood::of(dice, &self.0.options);
                let result = match mood {
                    Mood::Content => "obey, and will for three turns.",
                    Mood::Obey => "obey.",
                    Mood::Idle => "do nothing this turn.",
                    Mood::WantPay => "want more pay, and do nothing for three turns.",
                    Mood::Desert => "have had enough, and will leave.",
                    Mood::ChangeSides => "go over to the other side.",
                };
                let table = match self.0.options.mercenary_trouble {
                    MercenaryTrouble::Half if dice.len() > 1 => {
                        "after a 6, a second die of 1 to 3 is trouble"
                    }
                    MercenaryTrouble::Half => "1 idles, 2 to 5 obeys, and a 6 rolls again",
                    MercenaryTrouble::Always => "2 to 5 obeys, and a 6 is trouble",
                };
                let roll = Line::roll(dice, matches!(mood, Mood::Obey | Mood::Content), table);
                self.card("Mercenaries", &[unit], [roll, Line::result(self.does(unit, result))])
            }
            E::Lured { unit, by, die, most } => {
                let result =
                    self.does(unit, if die <= most { "must give chase." } else { "are not taken in." });
                self.card(
                    "Feigned flight",
                    &[unit, by],
                    [Line::roll(&[die], die > most, format!("1 to {most} follows")), Line::result(result)],
                )
            }
            E::Planted { unit, done: true } => self.remark(&[unit], "have planted their stakes"),
            E::Planted { unit, .. } => {
                self.remark(&[unit], "are disturbed, and must begin their stakes again")
            }
            E::Impaled { unit, ref dice } => {
                let dice: Vec<_> =
                    dice.iter().map(|&face| Die { face, hit: face >= IMPALES, sides: 6 }).collect();
                let toll = self.toll(unit, dice.iter().filter(|die| die.hit).count()) + ".";
                let roll = Line { dice, ..Line::note("a die for each horse that crosses: 4+ impales it") };
                self.card("Stakes", &[unit], [roll, Line::result(toll)])
            }
            E::Did { unit, deed } => {
                let verb = match deed {
                    Deed::TakeOff => "take wing",
                    Deed::Land => "land",
                    Deed::PlantStakes => match self.0.options.stakes_effect {
                        StakesEffect::Impale => "begin to plant stakes, which takes this turn and the next",
                        StakesEffect::Bar => "plant stakes, which no charge may cross",
                    },
                    Deed::FeignFlight => "feign flight",
                    Deed::RouseTree => "rouse a tree",
                };
                self.remark(&[unit], verb)
            }
            _ => None,
        }
    }
}
