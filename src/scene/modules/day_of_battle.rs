//! Log text and display for `battle::modules::day_of_battle`.

use crate::battle::modules::day_of_battle::advance::Restraint;
use crate::battle::modules::day_of_battle::harassing::{self, Ground};
use crate::battle::modules::day_of_battle::{self, Cause, Checked, Effect, Event, situation};
use crate::rules::variants::day_of_battle::{Reading, SAVING_DIE, Test};
use crate::scene::grade_working::{prospect, sum, total};
use crate::scene::modules::{HarassChoice, HarassChoices, Harassing, MoraleNote};
use crate::scene::prelude::*;

fn ground(ground: Ground) -> &'static str {
    match ground {
        Ground::Charged => "being charged",
        Ground::Charging => "charging",
        Ground::Beaten => "beaten in a melee",
        Ground::ShotAt => "shot at",
        Ground::Alarmed => "shaken by what they have seen",
        Ground::Threatened => "within an enemy's charge",
        Ground::Alone => "far from their battle line",
    }
}

fn effect(effect: Effect) -> &'static str {
    match effect {
        Effect::Flees => "flee, lose a figure, and are gone next turn unless the commander is with them",
        Effect::FallsBack => "fall back a move in disorder, and lose a figure",
        Effect::Halts => "halt, and the charge is over",
        Effect::CarriesOn => "carry on",
        Effect::Advances => "go forward unbidden",
        Effect::Restrained(Restraint::Rough) => "keep to the rough ground",
        Effect::Restrained(Restraint::OwnChoice) => "stand, being the weapon of choice",
        Effect::Restrained(Restraint::Rash) => "stand, and do not charge the weapon of choice",
        Effect::Restrained(Restraint::Busy) => "carry on with what they are doing",
        Effect::Restrained(Restraint::Blocked) => "cannot get forward",
    }
}

impl Narrator<'_> {
    fn graded(&self, &Checked { unit, cause, ref test, die, effect: what }: &Checked) -> Option<Entry> {
        let why = match cause {
            Cause::Fire => "losses to fire",
            Cause::Melee => "losses in melee",
            Cause::LeaderLost => "a leader lost nearby",
            Cause::DisorderedAgain => "disordered again",
            Cause::Harassed(_) | Cause::HarassedMidway(_) => "harassed",
            Cause::BannerTaken => "the banner taken nearby",
        };
        let reading = test.reading(die);
        let mut lines = vec![Line::note(format!("{}: {why}", self.name(unit))), Line::note(sum(test))];
        let saving_throw = format!("A saving throw needs {} or less", test.grade);
        lines.extend(die.map(|die| Line::die(die, SAVING_DIE, reading == Reading::CarryOn, saving_throw)));
        if test.advanced && test.total() >= test.column.advance && reading != Reading::Advance {
            let note = format!("Without line and support it is {}, so no Advance", test.unaided());
            lines.push(Line::note(note));
        } else if reading == Reading::Break && test.total() >= test.column.fail {
            let note = "In the open a Fail is a Break, for skirmishers and for those who fight knights";
            lines.push(Line::note(note));
        }
        lines.push(Line::result(format!("{}: {}.", reading.title(), self.does(unit, effect(what)))));
        self.caused(&format!("A morale check for {}: {why}", self.name(unit)), "Morale check", &[unit], lines)
    }
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Graded(ref checked) => narrator.graded(checked),
            Self::Harassed { side, unit, ground: why } => {
                let (whom, why) = (narrator.name(unit), ground(why));
                let text = format!("{} calls a check on {whom}, who are {why}.", side.title());
                Some(Entry::new(Some(side), "Harassing check", &[unit], [Line::result(text)]))
            }
            Self::Called { side, spent } => {
                let text =
                    if spent { "'s call is spent" } else { " keeps the call, and has a free one besides" };
                Some(Entry::new(Some(side), format!("{}{text}.", side.title()), &[], []))
            }
            Self::Disordered { unit, by } => {
                narrator.remark_about(unit, "are disordered by the flight of", by)
            }
            Self::BannerTaken { unit, by } => {
                let owner = narrator.0.unit(unit).side.title();
                let taken =
                    narrator.does(by, &format!("take {owner}'s banner from {}.", narrator.name(unit)));
                let range = narrator.0.rulebook.variants.day_of_battle.ranges.alarm;
                let alarm = Line::note(format!("Friends within {range} must check"));
                narrator.card("The banner is taken", &[by, unit], [Line::result(taken), alarm])
            }
            Self::Steadied { unit } => narrator.remark(&[unit], "have rested, and are back in good order"),
        }
    }

    fn seconds(&self) -> f32 {
        match self {
            Self::Called { .. } => 0.0,
            Self::Steadied { .. } => 0.5,
            Self::Graded(checked) if checked.effect == Effect::CarriesOn => 0.9,
            _ => 1.4,
        }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Graded(Checked { unit, test, die: Some(_), .. }) = self else { return Vec::new() };
        vec![prompter.one(*unit, "Saving throw", SAVING_DIE, &format!(": {} or less carries on", test.grade))]
    }

    fn facts(&self, _view: &View, facts: &mut Facts) {
        let Self::Graded(Checked { test, die, .. }) = self else { return };
        facts.set("grade", test.grade).set("total", test.total());
        facts.set("roll", die.unwrap_or(0)).set("sum", sum(test));
    }

    fn turn(&self, view: &View) -> Option<Turn> {
        let Self::Graded(checked) = self else { return None };
        Some(Turn::of(view, checked.unit, "morale", "a check is made as soon as there is cause"))
    }

    fn condition(_view: &View, unit: &Unit) -> Option<&'static str> {
        let condition = unit.modules.day_of_battle;
        condition.broken.then_some("broken").or(condition.disordered.then_some("disordered"))
    }

    /// A gold line through the units of each battle line, with a pennant at the banner unit.
    fn table_signs(view: &View) -> Vec<Sign> {
        let sides = Side::BOTH.into_iter().filter(|_| view.options().is_day_of_battle());
        let behind = |unit: &Unit| unit.body.center - unit.body.forward * (unit.body.half.y + 0.35);
        let ends =
            |unit: &Unit| [1.0, -1.0].map(|way| behind(unit) + unit.body.right() * unit.body.half.x * way);
        let line = |from, to| Sign::Line { through: vec![from, to], ink: Ink::Gold, width: 3.0 };
        let mut signs = Vec::new();
        for (unit, link) in sides.flat_map(|side| situation::battle_line(view, side)) {
            let [right, left] = ends(unit);
            signs.push(line(left, right));
            if unit.id != link.id {
                let pairs = [right, left].into_iter().flat_map(|own| ends(link).map(|other| (own, other)));
                let nearest = pairs.min_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)));
                signs.extend(nearest.map(|(from, to)| line(from, to)));
            } else if !view.progress.modules.day_of_battle.banners_taken[unit.side()] {
                signs.extend(pennant(behind(unit) - unit.body.forward * 0.3, unit));
            }
        }
        signs
    }

    /// A dashed line to each of a unit's supports, gold if there are enough for it to count as supported.
    fn unit_signs(view: &View, unit: &Unit) -> Vec<Sign> {
        let shown = view.options().is_day_of_battle() && unit.is_on_table() && unit.troop().has_ranks();
        let supports = if shown { situation::supports(view, unit) } else { Vec::new() };
        let ink = if situation::is_supported(&supports) { Ink::Gold } else { Ink::White };
        let line = |at| [Sign::Dashes { through: vec![unit.body.center, at], ink }, Sign::Spot { at, ink }];
        supports.into_iter().flat_map(line).collect()
    }

    fn morale(view: &View, unit: &Unit) -> Option<MoraleNote> {
        let test = day_of_battle::is_played(view).then(|| day_of_battle::test(view, unit, Cause::Fire))?;
        let note = format!("From {}. It fails below {}.", sum(&test), test.column.carry_on);
        Some(MoraleNote { label: "A check now", value: outlook(&test), note })
    }

    fn harassing(view: &View, side: Side) -> Option<Harassing<'_>> {
        let left = day_of_battle::is_advanced(view).then(|| harassing::calls_left(view, side))?;
        let free = if left.free { ", and a free one now" } else { "" };
        let barred = match harassing::may_call(view, side) {
            Err(why) => Some(why.to_string()),
            Ok(()) if view.on_table().any(|unit| harassing::ground(view, unit).is_ok()) => None,
            Ok(()) => Some("Nobody has cause to check".to_owned()),
        };
        let this_turn = count(left.this_turn, "call", "calls");
        let calls_left = format!("{this_turn} this turn, {} in all{free}.", left.in_all);
        Some(Harassing { barred, calls_left, choices: HarassChoices(Box::new(move || choices(view, side))) })
    }

    #[rustfmt::skip]
    fn options() -> &'static [(&'static str, HouseRule)] {
        &[
            ("Swap the rules", ("no-rash-advance", "No rash Advance", "In advanced Day of Battle, an Advance never charges the weapon of choice while it is in good order.")),
        ]
    }
}

/// A check's total, and what would come of it.
fn outlook(test: &Test) -> String {
    format!("{}: {}", total(test), prospect(test))
}

/// The units that `side` can make check: enemies first, and the lowest totals first.
fn choices(view: &View, side: Side) -> Vec<HarassChoice> {
    let cause = harassing::cause(view, side);
    let marks = harassing::marks(view, side).into_iter();
    let mut marks: Vec<_> =
        marks.map(|(unit, why)| (unit, why, day_of_battle::test(view, unit, cause))).collect();
    marks.sort_by_key(|(unit, _, test)| (unit.side() == side, test.total()));
    let choices = marks.into_iter().map(|(unit, why, test)| {
        let could_have_effect = harassing::could_have_effect(view, side, unit);
        let restrained = test.chance(Reading::Advance) > 0.0 && !could_have_effect;
        let result = if restrained { "stand fast".to_owned() } else { prospect(&test) };
        HarassChoice {
            unit: unit.id,
            label: format!("{} · {result}", name(&view.scenario, unit.id)),
            note: format!("They are {}; {}", ground(why), sum(&test)),
            shaky: (test.chance_to_give_way() > 0.0).then(|| outlook(&test)),
            could_have_effect,
        }
    });
    choices.collect()
}

/// A pennant that points away from the unit, so that the figures do not hide it.
fn pennant(foot: Vector, unit: &Unit) -> [Sign; 2] {
    let (height, fly) = (1.6, if unit.body.forward.x > 0.0 { -0.75 } else { 0.75 });
    let foot = if unit.body.forward.y < -0.7 { foot + Vector::Y * height * 0.8 } else { foot };
    let top = foot - Vector::Y * height;
    let outline = vec![top, top + Vector::new(fly, 0.25) * height, top + Vector::Y * height / 2.0];
    [Sign::bar(foot, top, height / 10.0, Ink::White), Sign::Solid { outline, ink: Ink::Of(unit.side()) }]
}
