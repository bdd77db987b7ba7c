use super::signed;
use crate::battle::morale::basic::Call;
use crate::battle::morale::day_of_battle::advance::Restraint;
use crate::battle::morale::day_of_battle::harassing::Ground;
use crate::battle::morale::day_of_battle::{Cause, Checked, Effect};
use crate::battle::morale::system::Event;
use crate::battle::morale::unnerving::Shock;
use crate::rules::variants::day_of_battle::{Reading, SAVING_DIE, Test};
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
    pub(in crate::scene::narration) fn morale(&self, event: &Event) -> Option<Entry> {
        match *event {
            Event::Basic { ref units, why, roll } => {
                let (first, band) = (*units.first()?, self.0.is_skirmish() && why != Call::WillNotFight);
                let who = if band { self.0.unit(first).side.title().to_owned() } else { self.name(first) };
                let why = ["the first death", "half are down", "a score of 2 will not fight"][why as usize];
                let dice = roll.dice.map(|dice| {
                    Line::roll(
                        &dice,
                        roll.passed(),
                        format!("{}, needing {} or less", dice[0] + dice[1], roll.test.score),
                    )
                });
                let result = match (roll.passed(), band) {
                    _ if roll.is_fanatic() => "A 12: they are fanatics, and check no more.".to_owned(),
                    (true, _) => "They fight on.".to_owned(),
                    (false, true) => format!(
                        "Gone from the field: {}.",
                        list(units.iter().map(|&man| self.name(man)), ", ")
                    ),
                    (false, false) => self.does(first, "retreat."),
                };
                self.card(
                    "Morale",
                    units,
                    [Line::note(format!("{who}: {why}"))]
                        .into_iter()
                        .chain(dice)
                        .chain([Line::result(result)]),
                )
            }
            Event::Unnerved { unit, why, ref roll } => {
                let why = match why {
                    Shock::Leader => "the leader is dead",
                    Shock::Spell => "a spell has struck their side",
                    Shock::Monster => "a first meeting with a fantastic foe",
                };
                let result = self.does(unit, if roll.passed() { "stay." } else { "flee the field." });
                self.card(
                    "Unnerved",
                    &[unit],
                    [
                        Line::note(format!("{}: {why}", self.name(unit))),
                        working::check(roll),
                        Line::result(result),
                    ],
                )
            }
            Event::Graded(ref checked) => self.graded(checked),
            Event::Harassed { side, unit, ground: why } => {
                let text = format!(
                    "{} calls a check on {}, who are {}.",
                    side.title(),
                    self.name(unit),
                    ground(why)
                );
                self.card("Harassing check", &[unit], [Line::result(text)])
                    .map(|entry| Entry { side: Some(side), ..entry })
            }
            Event::Called { side, spent } => {
                let text =
                    if spent { "'s call is spent" } else { " keeps the call, and has a free one besides" };
                self.card(format!("{}{text}.", side.title()), &[], [])
                    .map(|entry| Entry { side: Some(side), ..entry })
            }
            Event::Disordered { unit, by } => {
                self.remark(&[unit, by], &format!("are disordered by the flight of {}", self.name(by)))
            }
            Event::BannerTaken { unit, by } => {
                let taken = self.does(
                    by,
                    &format!("take {}'s banner from {}.", self.0.unit(unit).side.title(), self.name(unit)),
                );
                let range = self.0.rulebook.variants.day_of_battle.ranges.alarm;
                self.card(
                    "The banner is taken",
                    &[by, unit],
                    [Line::result(taken), Line::note(format!("Friends within {range} must check"))],
                )
            }
            Event::Steadied { unit } => self.remark(&[unit], "have rested, and are back in good order"),
        }
    }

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
