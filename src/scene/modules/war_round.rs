//! Log text and display for `battle::modules::war_round`.

use crate::battle::modules::war_round::attack::{Advantage, Attack, AttackKind};
use crate::battle::modules::war_round::command::Difficulty;
use crate::battle::modules::war_round::{Event, Slot};
use crate::battle::{Boon, Directive, Unit, View};
use crate::rules::variants::war_round::{D8, D20, Sum, Tables, Test};
use crate::scenario::{Scenario, Side, UnitId};
use crate::scene::calls::{Call, RollPrompter};
use crate::scene::facts::Facts;
use crate::scene::house_rules::HouseRule;
use crate::scene::modules::Words;
use crate::scene::narration::variants::signed;
use crate::scene::narration::{Entry, Narrator, name};
use crate::scene::order_of_action::{Turn, countdown};
use crate::scene::signs::{Ink, Sign};
use crate::scene::working::{Line, count, list};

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

fn edge(edge: Advantage) -> &'static str {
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
    ][edge as usize]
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
pub fn sum(sum: &Sum, edges: &[Advantage]) -> String {
    let percent = |amount: i32, what: &str| (amount != 0).then(|| format!("{}% {what}", signed(amount)));
    let parts = [
        Some(format!("base {}", sum.base)),
        (sum.surviving.0 < sum.surviving.1)
            .then(|| format!("{}% left", 100 * sum.surviving.0 / sum.surviving.1)),
        percent(sum.own_luck, "luck"),
        percent(sum.enemy_luck, "enemy luck"),
        percent(sum.advantage, &format!("({})", list(edges.iter().map(|&it| edge(it)), ", "))),
        percent(sum.cover, "their cover"),
        sum.halved.then(|| "halved".to_owned()),
        (sum.dealt > 0).then(|| format!("less {} done already", sum.dealt)),
    ];
    format!("{}: {:.0}", list(parts.into_iter().flatten(), ", "), sum.total().ceil())
}

fn rolled(die: u8, test: Test) -> Line {
    Line::die(
        die,
        D20,
        test.margin(die) >= 0,
        format!("{} is {}, needing {}", signed(test.bonus), i32::from(die) + test.bonus, test.needs),
    )
}

impl Narrator<'_> {
    fn of_side(
        &self,
        side: Side,
        title: impl Into<String>,
        units: &[UnitId],
        lines: Vec<Line>,
    ) -> Option<Entry> {
        self.card(title, units, lines).map(|entry| Entry { side: Some(side), ..entry })
    }

    fn countdown(&self, slots: &[Slot]) -> Option<Entry> {
        let lines = slots.iter().filter(|_| slots.len() <= MOST_NAMED).map(|slot| {
            let early =
                slot.initiative.map_or("no initiative phase".to_owned(), |on| format!("initiative on {on}"));
            Line::die(
                slot.die,
                D20,
                slot.initiative.is_some(),
                format!("{}: {early}, action on {}", self.name(slot.unit), slot.action),
            )
        });
        let [red, blue] = Side::BOTH.map(|side| {
            let army = slots.iter().filter(|slot| self.0.unit(slot.unit).side == side);
            format!(
                "{} of {}'s {}",
                army.clone().filter(|slot| slot.initiative.is_some()).count(),
                side.title(),
                army.count()
            )
        });
        self.card(
            "The countdown",
            &[],
            lines.chain([Line::result(format!("With an initiative phase: {red}, and {blue}."))]),
        )
    }

    fn war_attack(
        &self,
        tables: &Tables,
        Attack { unit, effort, shoots, shares, dice, friendly_fire }: &Attack,
    ) -> Option<Entry> {
        let when = match effort {
            AttackKind::Initiative => "on their initiative",
            AttackKind::AfterMoving => "after moving",
            AttackKind::Full => "in full",
        };
        let mut lines = vec![Line::note(
            self.does(*unit, &format!("{} {when}", if *shoots { "shoot" } else { "attack" })),
        )];
        let spread = format!(
            "Spread over {}, with confusion: divided by {:.1}",
            shares.len(),
            f64::from(tables.divisor(dice)) / 10.0
        );
        lines.extend(dice.first().map(|_| Line::note(spread)));
        for (share, die) in shares.iter().zip([None].into_iter().chain(dice.iter().map(Some))) {
            lines.push(Line::note(sum(&share.sum, &share.edges)));
            lines.extend(die.map(|&die| {
                let change = tables.allocation[usize::from(die - 1)].0;
                Line::die(die, D8, change > 0, format!("their share {}%", signed(change)))
            }));
            lines.push(Line::result(self.does(
                share.enemy,
                &format!("take {}, leaving {}.", share.damage, share.had.saturating_sub(share.damage)),
            )));
        }
        lines.extend(
            (*friendly_fire > 0)
                .then(|| Line::result(format!("In the confusion they do {friendly_fire} to themselves."))),
        );
        let units: Vec<_> = [*unit].into_iter().chain(shares.iter().map(|share| share.enemy)).collect();
        self.card(if *shoots { "Missile fire" } else { "Attack" }, &units, lines)
    }
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let tables = &narrator.0.rulebook.variants.war_round;
        match *self {
            Self::Rolled(ref slots) => narrator.countdown(slots),
            Self::Leadership { side, die, test, ref parts, units } => {
                let result = match units {
                    _ if test.margin(die) < 0 => "No order can change this round.".to_owned(),
                    _ if narrator.0.army_ratings[side].signals => {
                        format!("{} has {} to spend on signals to any units.", side.title(), test.margin(die))
                    }
                    _ => format!(
                        "With {} to spare, {} may order the nearest {}.",
                        test.margin(die),
                        side.title(),
                        count(units, "unit", "units")
                    ),
                };
                let why = Line::note(format!("Difficulty: {}", list(parts.iter().map(difficulty), ", ")));
                narrator.of_side(side, "Leadership", &[], vec![why, rolled(die, test), Line::result(result)])
            }
            Self::Dispatched { side, ref units } => {
                let riders = units
                    .iter()
                    .take(MOST_NAMED)
                    .map(|&(unit, due)| Line::note(format!("To {}, for round {due}", narrator.name(unit))));
                let result = Line::result(format!(
                    "{} sends {}.",
                    side.title(),
                    count(units.len() as u32, "courier", "couriers")
                ));
                narrator.of_side(
                    side,
                    "Couriers",
                    &units.iter().map(|it| it.0).collect::<Vec<_>>(),
                    riders.chain([result]).collect(),
                )
            }
            Self::Delivered { side, ref units } => {
                let whom = if let [only] = units[..] {
                    narrator.name(only)
                } else {
                    format!("{} of {}'s units", units.len(), side.title())
                };
                narrator.of_side(side, format!("New orders reach {whom}."), units, Vec::new())
            }
            Self::Luck { side, die, bonus, points } => {
                let why = if bonus == 0 {
                    "a d20".to_owned()
                } else {
                    format!("{} for charms, and units rallied or failed", signed(bonus))
                };
                let result = Line::result(format!(
                    "{} has {} of luck.",
                    side.title(),
                    count(points, "point", "points")
                ));
                narrator.of_side(side, "Luck", &[], vec![Line::die(die, D20, true, why), result])
            }
            Self::Favored { side, ref spent } => {
                let lines = spent.iter().map(|&(unit, what, points)| {
                    let inches = tables.luck.pace(&narrator.0.options).times(f64::from(points));
                    let is_cut_short =
                        what == Boon::Sloth && inches > narrator.0.unit(unit).troop.pace.march.half();
                    let limit = if is_cut_short { ", but no more than half" } else { "" };
                    Line::result(format!(
                        "{}: {points} on {}{limit}.",
                        narrator.name(unit),
                        boon(narrator.0, what)
                    ))
                });
                narrator.of_side(
                    side,
                    format!("{} spends luck", side.title()),
                    &spent.iter().map(|it| it.0).collect::<Vec<_>>(),
                    lines.collect(),
                )
            }
            Self::Morale { unit, die, test, rallies } => {
                let result = match test.margin(die) >= 0 {
                    true if rallies => "rally.",
                    true => "hold.",
                    false => "fall back, and cannot attack until they pass.",
                };
                narrator.card(
                    "Morale",
                    &[unit],
                    [rolled(die, test), Line::result(narrator.does(unit, result))],
                )
            }
            Self::Attack(ref attack) => narrator.war_attack(tables, attack),
            Self::Targeted { unit, ref enemies } => {
                let (&primary, secondaries) = enemies.split_first()?;
                let rest = match secondaries {
                    [] => "alone".to_owned(),
                    _ => format!(
                        "as primary target, and also {}",
                        list(secondaries.iter().map(|&enemy| narrator.name(enemy)), " and ")
                    ),
                };
                narrator.card(
                    format!("{} will attack {} {rest}.", narrator.name(unit), narrator.name(primary)),
                    &[&[unit], &enemies[..]].concat(),
                    [],
                )
            }
        }
    }

    fn seconds(&self) -> f32 {
        if let Self::Delivered { .. } | Self::Favored { .. } = self { 0.5 } else { 1.0 }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        match *self {
            Self::Rolled(ref slots) => slots
                .iter()
                .map(|slot| {
                    prompter.one(
                        slot.unit,
                        "Initiative",
                        D20,
                        format!(", whose action phase is {}", slot.action),
                    )
                })
                .collect(),
            Self::Leadership { side, test, .. } => {
                vec![for_side(
                    prompter,
                    side,
                    "Leadership",
                    format!("{} or more passes", test.needs - test.bonus),
                )]
            }
            Self::Luck { side, .. } => {
                vec![for_side(prompter, side, "Luck", "The points for this round".to_owned())]
            }
            Self::Morale { unit, test, .. } => {
                vec![prompter.one(
                    unit,
                    "Morale check",
                    D20,
                    format!(": {} or more holds", test.needs - test.bonus),
                )]
            }
            Self::Attack(ref attack) => attack.shares[1..]
                .iter()
                .map(|share| {
                    prompter.one(
                        attack.unit,
                        "Allocation",
                        D8,
                        format!(": the share of {}", prompter.named(share.enemy)),
                    )
                })
                .collect(),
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
                facts.set(
                    format!("{name}.initiative"),
                    slot.initiative.map_or("none".to_owned(), |on| on.to_string()),
                )
            }),
            Self::Leadership { die, test, .. } | Self::Morale { die, test, .. } => facts
                .set("roll", die)
                .set("bonus", test.bonus)
                .set("needs", test.needs)
                .set("margin", test.margin(die)),
            Self::Luck { die, points, .. } => facts.set("roll", die).set("points", points),
            Self::Dispatched { ref units, .. } => {
                facts.set("due", list(units.iter().map(|it| it.1), " and "))
            }
            Self::Attack(ref attack) => {
                let first = &attack.shares[0];
                facts
                    .set("base", first.sum.base)
                    .set("damage", first.damage)
                    .set("sum", sum(&first.sum, &first.edges))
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
            Self::Attack(ref attack) => Turn::of(
                view,
                attack.unit,
                "attack",
                &countdown(
                    view,
                    if attack.effort == AttackKind::Initiative {
                        "its initiative phase"
                    } else {
                        "its action phase"
                    },
                ),
            ),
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

fn for_side(prompter: &RollPrompter, side: Side, title: &str, what: String) -> Call {
    Call { side: Some(side), sides: D20, ..prompter.open(title, 1, what) }
}
