//! A report on a battle, built from its events alone: each army's strength by turn, and its luck with the dice.

use crate::battle::core::morale::rally;
use crate::battle::{BattleEvent, Blast, Phantasms, WoundEvent};
use crate::rules::fantasy::{Strike, Stroke};
use crate::rules::man_to_man::{Effect, Mark};
use crate::rules::{chance_of_at_least, mean};
use crate::scenario::{Scenario, Side, UnitId};

/// The total of some rolls, and their expected total.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub actual: u32,
    pub expected: f64,
}

impl Luck {
    fn add(&mut self, actual: impl Into<u32>, expected: f64) {
        self.actual += actual.into();
        self.expected += expected;
    }

    pub fn gain(self) -> f64 {
        f64::from(self.actual) - self.expected
    }
}

/// One side's luck by kind of roll. Kills count as rolled, even if there was nobody left to kill.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideLuck {
    pub melee: Luck,
    pub missiles: Luck,
    pub templates: Luck,
    /// Every roll that is passed or failed: morale checks, rallies, obedience and counter-spells.
    pub checks: Luck,
    /// The pips on the dice that multiply a win in post-melee morale.
    pub morale_dice: Luck,
    pub initiative: Luck,
}

impl SideLuck {
    pub fn kills(&self) -> Luck {
        let mut all = self.melee;
        all.add(self.missiles.actual, self.missiles.expected);
        all.add(self.templates.actual, self.templates.expected);
        all
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The share of each side's points on the table: at the opening, and after each turn.
    pub strength: Vec<[f64; 2]>,
    pub luck: [SideLuck; 2],
    /// By unit, the enemy figures that it killed.
    pub kills: Vec<u32>,
    /// Each single figure that one other killed by a blow or a shot: the killer, and the victim.
    pub slain: Vec<(UnitId, UnitId)>,
}

/// What is remembered from one event to the next, so that each death is credited once.
#[derive(Default)]
struct KillCredit {
    dead: Vec<UnitId>,
    last_to_hit: Option<UnitId>,
}

fn enemies_struck(scenario: &Scenario, blast: &Blast) -> u32 {
    let side = |unit| scenario.unit(unit).side;
    blast.struck.iter().filter(|struck| side(struck.0) != side(blast.unit)).count() as u32
}

impl Report {
    pub fn of(scenario: &Scenario, events: &[BattleEvent]) -> Self {
        let mut report = Self {
            strength: Vec::new(),
            luck: Default::default(),
            slain: Vec::new(),
            kills: vec![0; scenario.units.len()],
        };
        let mut left: Vec<_> = scenario.units.iter().map(|unit| unit.figures).collect();
        let mut tally = KillCredit::default();
        let strength = |left: &[u32]| {
            Side::BOTH.map(|side| {
                let units = scenario.units.iter().zip(left);
                let army = units.filter(|(unit, _)| unit.side == side && unit.reserve.is_none());
                army.map(|(unit, &left)| unit.worth(left)).sum::<f64>() / scenario.points(side)
            })
        };
        let mut phantasms = Phantasms::default();
        let at = |unit| scenario.original(unit).index();
        for event in events {
            phantasms.note(event);
            match *event {
                BattleEvent::TurnBegan(_) => report.strength.push(strength(&left)),
                BattleEvent::Fell { unit, .. }
                | BattleEvent::Detached { unit, .. }
                | BattleEvent::Removed { unit, .. }
                    if phantasms.contains(unit) => {}
                BattleEvent::Fell { unit, ref figures } => {
                    left[at(unit)] = left[at(unit)].saturating_sub(figures.len() as u32)
                }
                BattleEvent::Detached { unit, figures, why } if why.is_a_loss() => {
                    left[at(unit)] = left[at(unit)].saturating_sub(figures)
                }
                BattleEvent::Removed { unit, fate } if fate.is_a_loss() => left[at(unit)] = 0,
                _ => {
                    report.weigh(scenario, event);
                    report.credit(scenario, event, &mut tally);
                }
            }
        }
        report.strength.push(strength(&left));
        report
    }

    /// Credits the kills in `event` to units. Of several who kill the same figure, the first gets the credit.
    fn credit(&mut self, scenario: &Scenario, event: &BattleEvent, tally: &mut KillCredit) {
        use BattleEvent as E;
        let last_to_hit = tally.last_to_hit.take();
        let victim = match *event {
            E::Blow { enemy, .. }
            | E::Duel { enemy, .. }
            | E::Shot { target: enemy, .. }
            | E::Hits { unit: enemy, .. } => Some(enemy),
            _ => None,
        };
        let mut credit = |unit: UnitId, kills: u32| {
            self.kills[scenario.original(unit).index()] += kills;
            self.slain.extend(victim.filter(|_| kills > 0).map(|victim| (unit, victim)));
        };
        match *event {
            E::Round { ref blows, ref losses, .. } => {
                for &(enemy, mut lost) in losses {
                    for blow in blows.iter().filter(|blow| blow.enemy == enemy) {
                        let kills = blow.roll.kills().min(lost);
                        credit(blow.unit, kills);
                        lost -= kills;
                    }
                }
            }
            // One man's blow or shot at a fantastic figure is only a hit, and the event after it says if that killed.
            E::Blow { unit, enemy, .. } | E::Shot { unit, target: enemy, .. }
                if scenario.unit(enemy).troop.fantastic().is_some() =>
            {
                tally.last_to_hit = Some(unit)
            }
            E::Hits { unit: enemy, killed, .. } if !tally.dead.contains(&enemy) => {
                if let Some(unit) = last_to_hit.filter(|_| killed > 0) {
                    credit(unit, killed);
                    tally.dead.push(enemy);
                }
            }
            E::Blow { unit, ref roll, .. } => credit(unit, (roll.effect() == Effect::Kills).into()),
            E::Duel { unit, ref roll, line, .. } => credit(unit, (line.stroke(roll) == Stroke::Kills).into()),
            E::Wounds(ref wound @ WoundEvent::Attacked { unit, .. }) => credit(unit, wound.kills().into()),
            E::Module(ref event) => {
                event.kills(scenario).into_iter().for_each(|(unit, kills)| credit(unit, kills))
            }
            E::Bane { unit, ref struck, .. } => credit(unit, struck.len() as u32),
            E::Volley { unit, ref struck, .. } => credit(unit, struck.len() as u32),
            E::Shot { unit, target, ref roll, .. }
                if roll.kills() && !roll.shot.is_at_horse() && !tally.dead.contains(&target) =>
            {
                credit(unit, 1);
                tally.dead.push(target);
            }
            E::Blast(ref blast) => credit(blast.unit, enemies_struck(scenario, blast)),
            _ => {}
        }
    }

    fn weigh(&mut self, scenario: &Scenario, event: &BattleEvent) {
        use BattleEvent as E;
        let side = |unit: UnitId| scenario.unit(unit).side;
        let luck = &mut self.luck;
        match *event {
            E::Round { ref blows, .. } => {
                for blow in blows {
                    luck[side(blow.unit)].melee.add(blow.roll.kills(), blow.roll.pool.mean_kills());
                }
            }
            E::Blow { unit, ref roll, .. } if roll.blow.mark == Mark::Man => {
                luck[side(unit)].melee.add(roll.effect() == Effect::Kills, roll.blow.chance_to_kill());
            }
            E::Duel { unit, ref roll, line, .. } => {
                let chance = Strike { line, check: roll.check.clone() }.chance(Stroke::Kills);
                luck[side(unit)].melee.add(line.stroke(roll) == Stroke::Kills, chance);
            }
            E::Volley { unit, ref roll, .. } => {
                luck[side(unit)].missiles.add(roll.kills(), mean(&roll.volley.chances()))
            }
            E::Shot { unit, ref roll, .. } if !roll.shot.is_at_horse() => {
                luck[side(unit)].missiles.add(roll.kills(), roll.shot.check.chance());
            }
            E::Blast(ref blast) => {
                let expected = f64::from(blast.expected) / 1000.0;
                luck[side(blast.unit)].templates.add(enemies_struck(scenario, blast), expected);
            }
            E::ChargeCheck { unit, ref roll, .. } | E::CasualtyCheck { unit, ref roll, .. } => {
                luck[side(unit)].checks.add(roll.passed(), roll.check.chance())
            }
            E::BandCheck { ref men, ref roll, .. } if !men.is_empty() => {
                luck[side(men[0])].checks.add(roll.passed(), roll.check.chance())
            }
            E::Wounds(ref wound @ WoundEvent::Attacked { unit, occasion, ref roll, health, .. })
                if health.left > 0 =>
            {
                let SideLuck { missiles, melee, .. } = &mut luck[side(unit)];
                let kind = if occasion.is_some() { missiles } else { melee };
                kind.add(wound.kills(), roll.attack.chance_to_fell(health.left));
            }
            E::PostMelee { ref units, ref test } => {
                let roller = units[usize::from(test.sides[1].lost < test.sides[0].lost)].first();
                if let Some((&unit, die)) = roller.zip(test.die) {
                    luck[side(unit)].morale_dice.add(die, 3.5);
                }
            }
            E::RallyRoll { unit, needs, die: Some(die), .. } => {
                luck[side(unit)].checks.add(die >= needs, chance_of_at_least(needs))
            }
            E::RallyUnderAttack { unit, rallied, .. } => {
                luck[side(unit)].checks.add(rallied, f64::from(rally::TURN_AND_FIGHT) / 6.0)
            }
            E::Module(ref event) => {
                if let Some((unit, passed, chance)) = event.check_made() {
                    luck[side(unit)].checks.add(passed, chance);
                }
            }
            E::Initiative { ref rolls } => {
                let dice = rolls.last().copied().unwrap_or_default();
                for side in Side::BOTH {
                    luck[side].initiative.add(dice[side] > dice[side.other()], 0.5);
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::PlayerKind;
    use crate::analysis::Match;
    use crate::battle::tests::{Field, NORTH, SOUTH, stock, throw};

    #[test]
    fn the_rulebooks_melee_is_two_kills_unlucky_for_the_horse() {
        let field = Field::new().red("heavy-horse", (10, 10), (50.0, 55.0), NORTH);
        let mut play = field.blue("heavy-foot", (20, 10), (50.0, 50.0), SOUTH).start();
        play.advance(0, 5.0).dice(&[throw(30, 8), throw(2, 2), vec![3, 6, 6]].concat()).end_turn();
        let report = Report::of(&play.view().scenario, &play.events);
        // 30 dice that kill on 5 average 10, and 2 that kill on 6 average a third.
        let [red, blue] = report.luck.map(|luck| luck.kills());
        assert!(
            (red.gain() + 2.0).abs() < 1e-9 && (blue.gain() - 5.0 / 3.0).abs() < 1e-9,
            "{red:?} {blue:?}"
        );
        // The horse lost fewer figures, so they rolled the morale die, a 3.
        let morale = Report::of(&play.view().scenario, &play.events).luck.map(|luck| luck.morale_dice);
        assert_eq!(morale, [Luck { actual: 3, expected: 3.5 }, Luck::default()]);
        assert_eq!((&report.strength[..2], &report.kills[..]), (&[[1.0, 1.0], [0.8, 0.6]][..], &[8, 2][..]));
    }

    #[test]
    fn rallies_count_among_the_checks() {
        let events = [
            BattleEvent::RallyRoll { unit: UnitId(0), count: 1, needs: 1, die: None },
            BattleEvent::RallyRoll { unit: UnitId(0), count: 2, needs: 3, die: Some(3) },
            BattleEvent::RallyUnderAttack { unit: UnitId(0), die: 3, rallied: false },
        ];
        // 3 or more is 4 in 6, and 1 or 2 is 2 in 6.
        let checks = Report::of(&stock("first-battle"), &events).luck[Side::Red].checks;
        assert!(checks.actual == 1 && (checks.expected - 1.0).abs() < 1e-9, "{checks:?}");
    }

    #[test]
    fn a_shot_at_an_ogre_is_a_kill_only_when_it_is_the_sixth_hit() {
        let field = Field::new().red_man("longbow/none", (50.0, 56.0), NORTH);
        let mut play = field.single(Side::Blue, "ogres", (50.0, 50.0), SOUTH).start();
        let kills = [(); 3].map(|()| {
            play.await_fire().dice(&[6; 4]).order(crate::battle::tests::volleys(&[(0, 1), (0, 1)]));
            let kills = Report::of(&play.view().scenario, &play.events).kills[0];
            play.pass_until(|decision| decision.question == crate::battle::Question::Move);
            kills
        });
        assert_eq!(kills, [0, 0, 1]);
    }

    #[test]
    fn over_many_battles_luck_evens_out_and_the_chart_ends_where_the_table_does() {
        let mut totals = [Luck::default(); 4];
        for (name, seed) in (0..12).flat_map(|seed| [("wizards-field", seed), ("bandit-camp", seed)]) {
            let players = [PlayerKind::Hold, PlayerKind::Rush];
            let game = Match { scenario: stock(name), players }.play(seed).unwrap();
            let (view, report) = (game.table(), Report::of(&game.table().scenario, game.events()));
            for side in Side::BOTH {
                let left = 1.0 - view.points_lost(side) / view.scenario.points(side);
                assert!((report.strength[view.turn() as usize][side] - left).abs() < 1e-9);
                let army = view.units.iter().filter(|unit| unit.side() == side);
                let enemy_dead = game.events().iter().map(|event| match event {
                    BattleEvent::Fell { unit, figures } if view[*unit].side() != side => figures.len() as u32,
                    _ => 0,
                });
                assert!(army.map(|unit| report.kills[unit.id.index()]).sum::<u32>() <= enemy_dead.sum());
                let luck = &report.luck[side];
                let kinds = [luck.melee, luck.missiles, luck.templates, luck.checks];
                for (total, luck) in totals.iter_mut().zip(kinds) {
                    total.add(luck.actual, luck.expected);
                }
            }
        }
        assert!(
            totals.iter().all(|luck| luck.expected > 20.0 && luck.gain().abs() < 5.0 * luck.expected.sqrt()),
            "{totals:?}"
        );
    }
}
