//! The numbers and names that a caption can take from an event.

use super::blow_working;
use super::prelude::*;
use crate::geometry::Template;
use crate::rules::man_to_man::Role;
use crate::rules::morale::PostMelee;
use crate::rules::scatter;

#[derive(Default)]
pub struct Facts(pub Vec<(String, String)>);

impl Facts {
    pub fn set(&mut self, name: impl ToString, value: impl ToString) -> &mut Self {
        self.0.push((name.to_string(), value.to_string()));
        self
    }

    fn of_side(&mut self, side: Side, name: &str, value: impl ToString) -> &mut Self {
        self.set(format!("{}.{name}", side.title().to_lowercase()), value)
    }

    pub fn roll(&mut self, needs: i32, dice: [u8; 2]) -> &mut Self {
        self.set("needs", needs).set("roll", dice[0] + dice[1])
    }

    pub fn check(&mut self, roll: &CheckRoll) -> &mut Self {
        self.roll(roll.check.natural(), roll.dice)
    }

    fn post_melee(&mut self, test: &PostMelee) -> &mut Self {
        for side in Side::BOTH {
            let (ours, theirs) = (&test.sides[side], &test.sides[side.other()]);
            let fewer = theirs.lost.saturating_sub(ours.lost);
            let for_rating: u32 = ours.units.iter().map(|(left, rating)| left * rating).sum();
            self.of_side(side, "lost", ours.lost).of_side(side, "survivors", ours.survivors());
            self.of_side(side, "fewer", fewer);
            self.of_side(side, "for-losses", fewer * test.die.map_or(0, |die| ours.multiplier(die)));
            self.of_side(side, "for-numbers", ours.survivors().saturating_sub(theirs.survivors()));
            self.of_side(side, "rating", list(ours.units.iter().map(|unit| unit.1), " and "));
            self.of_side(side, "for-rating", for_rating).of_side(side, "total", test.totals[side]);
        }
        self.set("die", test.die.unwrap_or(0)).set("gap", test.totals[0].abs_diff(test.totals[1]));
        self.set("difference", test.difference())
    }

    pub fn event(&mut self, view: &View, event: &BattleEvent) -> &mut Self {
        use BattleEvent as E;
        match *event {
            E::Initiative { ref rolls } => {
                let [red, blue] = rolls.last().copied().unwrap_or_default();
                self.set("red", red).set("blue", blue).set("winner", winner(rolls).title())
            }
            E::Moved { distance, .. } => self.set("distance", distance),
            E::MovedTogether { ref tracks, .. } => tracks.iter().fold(self, |facts, track| {
                facts.set(format!("{}.distance", view[track.unit].name()), track.distance)
            }),
            E::Charged { distance, reach, .. } => {
                self.set("distance", distance).set("reach", reach).set("left", reach - distance)
            }
            E::RanOn { left, .. } => self.set("left", left),
            E::Shot { ref roll, .. } => {
                let shot = &roll.shot;
                self.roll(shot.check.natural(), roll.dice).set("table", shot.check.needs);
                self.set("distance", shot.distance).set("band", shot.band.title());
                self.set("armor", shot.against.title()).set("weapon", shot.weapon.title())
            }
            E::Volley { unit, target, ref roll, ref struck, .. } => {
                let distance = Inches::new(view[target].body.distance_to(view[unit].pose.at()));
                self.set("distance", distance).set("firing", roll.volley.firing());
                self.set("roll", list(&roll.dice, " and ")).set("kills", struck.len())
            }
            E::Blast(ref blast) => {
                let [over, under] = blast.scatter.unwrap_or_default();
                let miss = blast.scatter.map_or(0, scatter::miss);
                self.set("called", Inches::new(blast.from.vector().distance(blast.aim.vector())));
                self.set("over", over).set("under", under);
                self.set("miss", Inches::new(miss.abs().into())).set("kills", blast.struck.len());
                let chances = scatter::chances().into_iter().find(|chance| chance.0 == miss);
                self.set("chance", percent(chances.map_or(0.0, |chance| chance.1)));
                match blast.template {
                    Template::Circle { across, .. } => self.set("across", across),
                    Template::Strip { from, to, width }
                    | Template::Rod { from, to, width, .. }
                    | Template::Cone { from, to, widths: (_, width) } => self
                        .set("across", format!("{width:.2}"))
                        .set("length", Inches::new(from.vector().distance(to.vector()))),
                }
            }
            E::FirstBlow(ref exchange) => {
                let (opening, names) = (exchange.opening, exchange.men.map(|man| view[man].name()));
                for role in Role::BOTH {
                    self.set(format!("{}.class", role.name()), opening.arms[role].1);
                    let blows = exchange.strokes.iter().filter(|stroke| stroke.by == role);
                    self.set(format!("{}.blows", role.name()), blows.count());
                }
                self.set("gap", opening.arms[0].1.abs_diff(opening.arms[1].1)).set("round", exchange.round);
                self.set("first", names[opening.first]).set("why", blow_working::precedence(opening));
                self.set("order", blow_working::order(&exchange.strokes, opening, names))
            }
            E::Blow { stroke, opening, ref roll, .. } => {
                self.roll(roll.blow.needs(), roll.dice).set("table", roll.blow.check.needs);
                self.set("why", blow_working::place(stroke, opening));
                self.set("weapon", roll.blow.weapon.title()).set("armor", roll.blow.against.title())
            }
            E::Parries { parry, blows, .. } => self.set("takes-off", parry.takes_off).set("blows", blows),
            E::Thrown { die, turns, .. } => self.set("roll", die).set("turns", turns),
            E::Round { number, ref blows, .. } => {
                for side in Side::BOTH {
                    let pools =
                        || blows.iter().filter(|blow| view[blow.unit].side() == side).map(|blow| &blow.roll);
                    self.of_side(side, "dice", pools().map(|roll| roll.pool.dice).sum::<u32>());
                    let needs = pools().map(|roll| on_die(roll.pool.kills_on()));
                    self.of_side(side, "needs", list(needs, " and "));
                    self.of_side(side, "kills", pools().map(|roll| roll.kills()).sum::<u32>());
                }
                self.set("round", number)
            }
            E::PostMelee { ref test, .. } => self.post_melee(test),
            E::ChargeCheck { ref roll, .. } | E::Duel { ref roll, .. } => self.check(roll),
            E::CasualtyCheck { lost, ref roll, .. } => self.check(roll).set("dead", lost),
            E::BandCheck { dead, of, ref roll, .. } => self.check(roll).set("dead", dead).set("of", of),
            E::Wounds(WoundEvent::Attacked { ref roll, health, .. }) => {
                let (attack, taken) = (&roll.attack, roll.damage_taken());
                self.set("needs", attack.natural()).set("roll", roll.to_hit);
                self.set("die", roll.die.unwrap_or(0)).set("damage", taken.wound);
                self.set("dent", taken.dent).set("left", health.after(taken).left);
                self.set("mean", (attack.mean_damage() * 1000.0).round() / 1000.0);
                self.set("weapon", attack.arm.title()).set("armor", attack.body_armor.title())
            }
            E::Module(ref event) => {
                super::modules::words(event).facts(view, self);
                self
            }
            _ => self,
        }
    }
}

/// The side that won a roll for initiative.
pub fn winner(rolls: &[[u8; 2]]) -> Side {
    if rolls.last().is_some_and(|[red, blue]| blue > red) { Side::Blue } else { Side::Red }
}
