//! Log text and display for `battle::modules::war_round`.

use crate::battle::modules::war_round::attack::{Advantage, Attack, AttackKind};
use crate::battle::modules::war_round::command::Difficulty;
use crate::battle::modules::war_round::{Event, Slot};
use crate::battle::{Boon, Directive};
use crate::rules::variants::war_round::{D8, D20, Sum, Test};
use crate::scene::order_of_action::countdown;
use crate::scene::prelude::*;

/// The most units listed by name in one log entry.
const MOST_NAMED: usize = 12;

pub fn directive(scenario: &Scenario, directive: Directive) -> String {
    match directive {
        Directive::Hold => "hold".to_owned(),
        Directive::MoveTo(_) => "move to a place".to_owned(),
        Directive::Attack(enemy) => format!("attack {}", name(scenario, enemy)),
        Directive::FallBack => "fall back".to_owned(),
    }
}

/// Describes the effect of one luck point spent on `boon`.
pub fn boon(scenario: &Scenario, boon: Boon) -> String {
    let luck = scenario.rulebook.variants.war_round.luck;
    match boon {
        Boon::Courage => format!("+{} morale", luck.morale),
        Boon::Might => format!("+{}% attack", luck.damage),
        Boon::Speed => format!("+{} move", luck.pace(&scenario.options)),
        Boon::Cover => "more cover".to_owned(),
        Boon::Haste => "a faster courier".to_owned(),
        Boon::Weakness => format!("−{}% attack", luck.damage),
        Boon::Sloth => format!("−{} move", luck.pace(&scenario.options)),
        Boon::Exposure => "less cover".to_owned(),
    }
}

fn advantage(advantage: Advantage) -> &'static str {
    [
        "archers' support",
        "a friend on their flank",
        "higher ground",
        "cover",
        "surprise",
        "shot at",
        "flanked",
        "lower ground",
        "surprised",
    ][advantage as usize]
}

fn difficulty(&(part, amount): &(Difficulty, i32)) -> String {
    let words = [
        "shaken units",
        "terrain",
        "complications",
        "fog of war",
        "flanked units",
        "clearly winning",
        "clearly losing",
    ];
    format!("{} {}", signed(amount), words[part as usize])
}

/// "base 67, 80% left, +5% for higher ground, halved: 28".
pub fn sum(sum: &Sum, advantages: &[Advantage]) -> String {
    let percent = |amount: i32, what: &str| (amount != 0).then(|| format!("{}% {what}", signed(amount)));
    let parts = [
        Some(format!("base {}", sum.base)),
        (sum.surviving.0 < sum.surviving.1)
            .then(|| format!("{}% left", 100 * sum.surviving.0 / sum.surviving.1)),
        percent(sum.own_luck, "luck"),
        percent(sum.enemy_luck, "enemy luck"),
        percent(sum.advantage, &format!("({})", list(advantages.iter().map(|&it| advantage(it)), ", "))),
        percent(sum.cover, "their cover"),
        sum.halved.then(|| "halved".to_owned()),
        (sum.dealt > 0).then(|| format!("less {} done already", sum.dealt)),
    ];
    format!("{}: {:.0}", list(parts.into_iter().flatten(), ", "), sum.total().ceil())
}

fn rolled(die: u8, test: Test) -> Line {
    let text = format!(
        "With {} the roll is {}, and needs {} or more",
        signed(test.bonus),
        i32::from(die) + test.bonus,
        test.needs
    );
    Line::die(die, D20, test.margin(die) >= 0, text)
}

impl Narrator<'_> {
    fn countdown(&self, slots: &[Slot]) -> Option<Entry> {
        let lines = slots.iter().filter(|_| slots.len() <= MOST_NAMED).map(|slot| {
            let early =
                slot.initiative.map_or("no initiative phase".to_owned(), |on| format!("initiative on {on}"));
            let text = format!("{}: {early}, action on {}", self.name(slot.unit), slot.action);
            Line::die(slot.die, D20, slot.initiative.is_some(), text)
        });
        let [red, blue] = Side::BOTH.map(|side| {
            let army = slots.iter().filter(|slot| self.0.unit(slot.unit).side == side);
            let early = army.clone().filter(|slot| slot.initiative.is_some());
            format!("{} of {}'s {}", early.count(), side.title(), army.count())
        });
        let result = Line::result(format!("With an initiative phase: {red}, and {blue}."));
        self.card("The countdown", &[], lines.chain([result]))
    }

    fn war_attack(&self, attack: &Attack) -> Option<Entry> {
        let Attack { unit, effort, shoots, ref shares, ref dice, friendly_fire } = *attack;
        let tables = &self.0.rulebook.variants.war_round;
        let (title, verb) = if shoots { ("Missile fire", "shoot") } else { ("Attack", "attack") };
        let when = match effort {
            AttackKind::Initiative => "on their initiative",
            AttackKind::AfterMoving => "after moving",
            AttackKind::Full => "in full",
        };
        let cause = self.does(unit, &format!("{verb} {when}"));
        let mut lines = vec![Line::note(&cause)];
        let divisor = f64::from(tables.divisor(dice)) / 10.0;
        let spread = format!("Spread over {}, with confusion: divided by {divisor:.1}", shares.len());
        lines.extend(dice.first().map(|_| Line::note(spread)));
        for (share, die) in shares.iter().zip([None].into_iter().chain(dice.iter().map(Some))) {
            let damage = sum(&share.sum, &share.edges);
            lines.push(Line::note(format!("The damage to {} is {damage}", self.name(share.enemy))));
            lines.extend(die.map(|&die| {
                let change = tables.allocation[usize::from(die - 1)].0;
                Line::die(die, D8, change > 0, format!("their share {}%", signed(change)))
            }));
            let loss = format!(
                "take {} damage, leaving {} hit points.",
                share.damage,
                share.had.saturating_sub(share.damage)
            );
            lines.push(Line::result(self.does(share.enemy, &loss)));
        }
        if friendly_fire > 0 {
            lines.push(Line::result(format!("In the confusion they do {friendly_fire} to themselves.")));
        }
        let units: Vec<_> = [unit].into_iter().chain(shares.iter().map(|share| share.enemy)).collect();
        self.caused(&cause, title, &units, lines)
    }
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Rolled(ref slots) => narrator.countdown(slots),
            Self::Leadership { side, die, test, ref parts, units } => {
                let (who, margin, units) = (side.title(), test.margin(die), count(units, "unit", "units"));
                let result = if margin < 0 {
                    "No order can change this round.".to_owned()
                } else if narrator.0.army_ratings[side].signals {
                    format!("{who} has {margin} to spend on signals to any units.")
                } else {
                    format!("With {margin} to spare, {who} may order the nearest {units}.")
                };
                let why = Line::note(format!("Difficulty: {}", list(parts.iter().map(difficulty), ", ")));
                Some(Entry::new(
                    Some(side),
                    "Leadership",
                    &[],
                    [why, rolled(die, test), Line::result(result)],
                ))
            }
            Self::Dispatched { side, ref units } => {
                let rider = |&(unit, due)| Line::note(format!("To {}, for round {due}", narrator.name(unit)));
                let riders = units.iter().take(MOST_NAMED).map(rider);
                let couriers = count(units.len() as u32, "courier", "couriers");
                let result = Line::result(format!("{} sends {couriers}.", side.title()));
                let units: Vec<_> = units.iter().map(|it| it.0).collect();
                Some(Entry::new(Some(side), "Couriers", &units, riders.chain([result])))
            }
            Self::Delivered { side, ref units } => {
                let whom = match units[..] {
                    [only] => narrator.name(only),
                    _ => format!("{} of {}'s units", units.len(), side.title()),
                };
                Some(Entry::new(Some(side), format!("New orders reach {whom}."), units, []))
            }
            Self::Luck { side, die, bonus, points } => {
                let why = match bonus {
                    0 => "a d20".to_owned(),
                    _ => format!("{} for charms, and units rallied or failed", signed(bonus)),
                };
                let result = format!("{} has {} of luck.", side.title(), count(points, "point", "points"));
                Some(Entry::new(
                    Some(side),
                    "Luck",
                    &[],
                    [Line::die(die, D20, true, why), Line::result(result)],
                ))
            }
            Self::Favored { side, ref spent } => {
                let pace = narrator.0.rulebook.variants.war_round.luck.pace(&narrator.0.options);
                let lines = spent.iter().map(|&(unit, what, points)| {
                    let is_cut_short = what == Boon::Sloth
                        && pace.times(f64::from(points)) > narrator.0.unit(unit).troop.pace.march.half();
                    let limit = if is_cut_short { ", but no more than half" } else { "" };
                    let boon = boon(narrator.0, what);
                    Line::result(format!("{}: {points} on {boon}{limit}.", narrator.name(unit)))
                });
                let units: Vec<_> = spent.iter().map(|it| it.0).collect();
                Some(Entry::new(Some(side), format!("{} spends luck", side.title()), &units, lines))
            }
            Self::Morale { unit, die, test, rallies } => {
                let result = match test.margin(die) >= 0 {
                    true if rallies => "rally.",
                    true => "hold.",
                    false => "fall back, and cannot attack until they pass.",
                };
                let result = Line::result(narrator.does(unit, result));
                narrator.card("Morale", &[unit], [rolled(die, test), result])
            }
            Self::Attack(ref attack) => narrator.war_attack(attack),
            Self::Targeted { unit, ref enemies } => {
                let (&primary, secondaries) = enemies.split_first()?;
                let rest = match secondaries {
                    [] => "alone".to_owned(),
                    _ => format!("as primary target, and also {}", narrator.names(secondaries, " and ")),
                };
                let title = format!("{} will attack {} {rest}.", narrator.name(unit), narrator.name(primary));
                narrator.card(title, &[&[unit], &enemies[..]].concat(), [])
            }
        }
    }

    fn seconds(&self) -> f32 {
        if let Self::Delivered { .. } | Self::Favored { .. } = self { 0.5 } else { 1.0 }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let for_side =
            |side, title, what| Call { side: Some(side), sides: D20, ..prompter.open(title, 1, what) };
        match *self {
            Self::Rolled(ref slots) => {
                let what = |slot: &Slot| format!(", whose action phase is {}", slot.action);
                slots.iter().map(|slot| prompter.one(slot.unit, "Initiative", D20, &what(slot))).collect()
            }
            Self::Leadership { side, test, .. } => {
                vec![for_side(side, "Leadership", format!("{} or more passes", test.needs - test.bonus))]
            }
            Self::Luck { side, .. } => vec![for_side(side, "Luck", "The points for this round".to_owned())],
            Self::Morale { unit, test, .. } => {
                let what = format!(": {} or more holds", test.needs - test.bonus);
                vec![prompter.one(unit, "Morale check", D20, &what)]
            }
            Self::Attack(Attack { unit, ref shares, .. }) => {
                let what = |enemy| format!(": the share of {}", name(prompter.0, enemy));
                let secondaries = shares[1..].iter();
                secondaries.map(|share| prompter.one(unit, "Allocation", D8, &what(share.enemy))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn signs(&self, view: &View) -> Vec<Sign> {
        let Self::Attack(attack) = self else { return Vec::new() };
        let targets = attack.shares.iter().map(|share| view[share.enemy].body.center);
        targets.map(|to| Sign::Arrow { from: view[attack.unit].body.center, to, ink: Ink::Gold }).collect()
    }

    fn facts(&self, view: &View, facts: &mut Facts) {
        match *self {
            Self::Rolled(ref slots) => slots.iter().fold(facts, |facts, slot| {
                let name = view[slot.unit].name();
                facts.set(format!("{name}.roll"), slot.die).set(format!("{name}.action"), slot.action);
                let initiative = slot.initiative.map_or("none".to_owned(), |on| on.to_string());
                facts.set(format!("{name}.initiative"), initiative)
            }),
            Self::Leadership { die, test, .. } | Self::Morale { die, test, .. } => {
                facts.set("roll", die).set("bonus", test.bonus);
                facts.set("needs", test.needs).set("margin", test.margin(die))
            }
            Self::Luck { die, points, .. } => facts.set("roll", die).set("points", points),
            Self::Dispatched { ref units, .. } => {
                facts.set("due", list(units.iter().map(|it| it.1), " and "))
            }
            Self::Attack(ref attack) => {
                let first = &attack.shares[0];
                facts.set("base", first.sum.base).set("damage", first.damage);
                facts.set("sum", sum(&first.sum, &first.edges))
            }
            _ => facts,
        };
    }

    fn turn(&self, view: &View) -> Option<Turn> {
        Some(match *self {
            Self::Leadership { side, .. } => Turn {
                side: Some(side),
                who: format!("{}: orders and luck", side.title()),
                why: countdown(view, "its first action phase"),
            },
            Self::Morale { unit, .. } => Turn::of(view, unit, "morale", &countdown(view, "its action phase")),
            Self::Attack(Attack { unit, effort, .. }) => {
                let early = effort == AttackKind::Initiative;
                let phase = if early { "its initiative phase" } else { "its action phase" };
                Turn::of(view, unit, "attack", &countdown(view, phase))
            }
            _ => return None,
        })
    }

    fn condition(view: &View, unit: &Unit) -> Option<&'static str> {
        view.orders_of(unit).failed.then_some("shaken")
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("Swap the rules", ("friendly-fire", "Friendly fire", "In the War Round, part of the damage that a spread attack loses falls on the attacker.")),
        ]
    }
}
