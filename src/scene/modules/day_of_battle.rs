//! The words of `battle::modules::day_of_battle`.

use crate::battle::modules::day_of_battle::advance::Restraint;
use crate::battle::modules::day_of_battle::harassing::Ground;
use crate::battle::modules::day_of_battle::{Cause, Checked, Effect, Event};
use crate::rules::variants::day_of_battle::{Reading, SAVING_DIE, Test};
use crate::scene::calls::{Announcer, Call};
use crate::scene::modules::Words;
use crate::scene::narration::variants::signed;
use crate::scene::narration::{Entry, Narrator};
use crate::scene::working::{self, Line, list};

/// "grade 10, −2 losses, −5 outflanked: 3".
pub fn sum(test: &Test) -> String {
    let factors =
        test.factors.iter().map(|&(factor, amount)| format!("{} {}", signed(amount), factor.title()));
    format!("{}: {}", list([format!("grade {}", test.grade)].into_iter().chain(factors), ", "), total(test))
}

/// With a true minus sign.
pub fn total(test: &Test) -> String {
    test.total().to_string().replace('-', "−")
}

/// What it reads, or the chance of its saving throw.
pub fn prospect(test: &Test) -> String {
    match test.has_saving_throw() {
        true => format!("saves {}", working::percent(test.chance(Reading::CarryOn))),
        false => test.reading(None).title().to_owned(),
    }
}

pub fn ground(ground: Ground) -> &'static str {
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
        lines.extend(die.map(|die| {
            Line::die(
                die,
                SAVING_DIE,
                reading == Reading::CarryOn,
                format!("a saving throw, needing {} or less", test.grade),
            )
        }));
        if test.advanced && test.total() >= test.column.advance && reading != Reading::Advance {
            lines.push(Line::note(format!(
                "Without line and support it is {}, so no Advance",
                test.unaided()
            )));
        } else if reading == Reading::Break && test.total() >= test.column.fail {
            lines.push(Line::note(
                "In the open a Fail is a Break, for skirmishers and for those who fight knights",
            ));
        }
        lines.push(Line::result(format!("{}: {}.", reading.title(), self.does(unit, effect(what)))));
        self.card("Morale check", &[unit], lines)
    }
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Graded(ref checked) => narrator.graded(checked),
            Self::Harassed { side, unit, ground: why } => {
                let text = format!(
                    "{} calls a check on {}, who are {}.",
                    side.title(),
                    narrator.name(unit),
                    ground(why)
                );
                narrator
                    .card("Harassing check", &[unit], [Line::result(text)])
                    .map(|entry| Entry { side: Some(side), ..entry })
            }
            Self::Called { side, spent } => {
                let text =
                    if spent { "'s call is spent" } else { " keeps the call, and has a free one besides" };
                narrator
                    .card(format!("{}{text}.", side.title()), &[], [])
                    .map(|entry| Entry { side: Some(side), ..entry })
            }
            Self::Disordered { unit, by } => narrator
                .remark(&[unit, by], &format!("are disordered by the flight of {}", narrator.name(by))),
            Self::BannerTaken { unit, by } => {
                let taken = narrator.does(
                    by,
                    &format!(
                        "take {}'s banner from {}.",
                        narrator.0.unit(unit).side.title(),
                        narrator.name(unit)
                    ),
                );
                let range = narrator.0.rulebook.variants.day_of_battle.ranges.alarm;
                narrator.card(
                    "The banner is taken",
                    &[by, unit],
                    [Line::result(taken), Line::note(format!("Friends within {range} must check"))],
                )
            }
            Self::Steadied { unit } => narrator.remark(&[unit], "have rested, and are back in good order"),
        }
    }

    fn seconds(&self) -> f32 {
        match self {
            Self::Called { .. } => 0.0,
            Self::Steadied { .. } => 0.5,
            Self::Graded(checked) if checked.effect == Effect::CarriesOn => 0.9,
            Self::Graded(_) | Self::Harassed { .. } | Self::Disordered { .. } | Self::BannerTaken { .. } => {
                1.4
            }
        }
    }

    fn calls(&self, caller: &Announcer) -> Vec<Call> {
        match *self {
            Self::Graded(ref checked) if checked.die.is_some() => {
                vec![caller.one(
                    checked.unit,
                    "Saving throw",
                    SAVING_DIE,
                    format!(": {} or less carries on", checked.test.grade),
                )]
            }
            _ => Vec::new(),
        }
    }
}
