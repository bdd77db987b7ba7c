//! The lab's second page: a form for each `odds` command. Each form builds command-line arguments for the calculator.

use std::sync::OnceLock;

use super::choose;
use crate::calculator::{Answer, Chart, Odds};
use crate::rules::man_to_man::{BodyArmor, MissileWeapon, Weapon};
use crate::rules::names::capital;
use crate::rules::variants::day_of_battle::{Factor, Training};
use crate::rules::{Armor, MissileKind, Options, Troop};
use crate::ui::panels::chart;
use crate::ui::prelude::*;

const KINDS: [&str; 7] = ["melee", "missile", "scatter", "duel", "fantasy", "morale", "armor"];
/// The choice that omits a field from the arguments.
const NONE: &str = "–";

/// How a field's value is added to the arguments.
#[derive(Clone, Copy)]
enum Slot {
    Flag(&'static str),
    /// Appended to the previous argument, after this separator.
    Suffix(char),
    /// The flag alone, if the value is "yes".
    Switch(&'static str),
    Rule(&'static str),
}

struct Field {
    label: &'static str,
    slot: Slot,
    choices: Vec<String>,
    chosen: usize,
}

fn field(
    label: &'static str,
    slot: Slot,
    choices: impl IntoIterator<Item = impl ToString>,
    usual: &str,
) -> Field {
    let choices: Vec<_> = choices.into_iter().map(|choice| choice.to_string()).collect();
    Field { label, slot, chosen: choices.iter().position(|choice| choice == usual).unwrap_or(0), choices }
}

fn fields(kind: &str) -> Vec<Field> {
    use Slot::*;
    let rulebook = Rulebook::stock();
    let troops = |test: fn(&Troop) -> bool| {
        rulebook.troops.iter().filter(move |troop| test(troop)).map(|troop| troop.name.clone())
    };
    let rule = |label, name| {
        field(label, Rule(name), Options::all().into_iter().filter(|it| it.0 == name).flat_map(|it| it.1), "")
    };
    let (weapons, body_armor) =
        (|| Weapon::all().map(Weapon::name), || BodyArmor::NAMES.iter().map(|named| named.0));
    let or_none = |choices: Vec<String>| [NONE.to_owned()].into_iter().chain(choices);
    let numbers = |least: u32, most: u32| (least..=most).map(|number| number.to_string()).collect::<Vec<_>>();
    let factors = || {
        or_none(Factor::NAMES.iter().filter(|it| it.1 != Factor::Losses).map(|it| it.0.to_owned()).collect())
    };
    let charging = field("Charging", Switch("--charge"), ["no", "yes"], "");
    let side_struck = field("Side struck", Flag("--from"), ["front", "left", "right", "rear"], "");
    let shoots = |troop: &Troop| troop.missile().is_some_and(|it| it.kind != MissileKind::Arquebus);
    let all_weapons = weapons().chain(MissileWeapon::all().map(MissileWeapon::name));
    let any_armor = or_none(body_armor().map(str::to_owned).collect());
    match kind {
        "melee" => vec![
            field("Attackers", Flag("--attacker"), troops(Troop::has_ranks), "heavy-horse"),
            field("How many attack", Suffix(':'), 1..=40, "10"),
            field("Attackers' files", Flag("--attacker-files"), or_none(numbers(1, 20)), ""),
            field("Defenders", Flag("--defender"), troops(Troop::has_ranks), "heavy-foot"),
            field("How many defend", Suffix(':'), 1..=40, "20"),
            field("Defenders' files", Flag("--defender-files"), or_none(numbers(1, 20)), ""),
            charging,
            side_struck,
        ],
        "missile" => vec![
            field("Shooters", Flag("--shooters"), troops(shoots), "archers"),
            field("How many shoot", Suffix(':'), 1..=40, "12"),
            field("Target", Flag("--target"), Armor::NAMES.map(|named| named.0), "half"),
        ],
        "scatter" => vec![rule("Stones scatter", "scatter")],
        "duel" => vec![
            field("Attacker's weapon", Flag("--attacker"), weapons(), "sword"),
            field("Attacker's armor", Suffix('/'), body_armor(), "chain-shield"),
            field("Defender's weapon", Flag("--defender"), weapons(), "pike"),
            field("Defender's armor", Suffix('/'), body_armor(), "leather"),
            rule("Armor model", "armor"),
            charging,
            side_struck,
        ],
        "fantasy" => vec![
            field("Attacker", Flag("--attacker"), troops(|troop| troop.fantastic().is_some()), "hero"),
            field("Defender", Flag("--defender"), troops(|troop| troop.fantastic().is_some()), "ogres"),
        ],
        "morale" => vec![
            field("Troops", Flag("--troops"), troops(Troop::has_ranks), "heavy-foot"),
            field("Score, if not their own", Flag("--score"), or_none(numbers(2, 12)), ""),
            field("Grade, if not their own", Flag("--grade"), or_none(numbers(5, 20)), ""),
            field("Figures lost this turn", Flag("--lost"), 0..=12, "2"),
            field("Modifier", Flag("--with"), factors(), ""),
            field("Another modifier", Flag("--with"), factors(), ""),
            field("Training", Flag("--training"), Training::NAMES.map(|named| named.0), ""),
        ],
        _ => vec![
            field("Weapon", Flag("--weapon"), all_weapons, "sword"),
            field("The working against", Flag("--armor"), any_armor, "chain"),
        ],
    }
}

fn words(kind: &str, fields: &[Field]) -> Vec<String> {
    let mut words = vec![kind.to_owned()];
    let chosen = fields.iter().map(|field| (field.slot, &field.choices[field.chosen]));
    for (slot, value) in chosen.filter(|it| it.1 != NONE) {
        match slot {
            Slot::Flag(flag) => words.extend([flag.to_owned(), value.clone()]),
            Slot::Suffix(mark) => {
                words.last_mut().into_iter().for_each(|last| *last = format!("{last}{mark}{value}"))
            }
            Slot::Switch(flag) => words.extend((value == "yes").then(|| flag.to_owned())),
            Slot::Rule(name) => words.extend(["--rule".to_owned(), format!("{name}={value}")]),
        }
    }
    words
}

fn answer(kind: &str, fields: &[Field]) -> Result<Answer, String> {
    Odds::from_words(&words(kind, fields)).and_then(Odds::run).map_err(|error| format!("{error:#}"))
}

pub struct Calculator {
    kind: &'static str,
    fields: Vec<Field>,
    /// Worked out when it is first shown.
    answer: OnceLock<Result<Answer, String>>,
}

impl Default for Calculator {
    fn default() -> Self {
        Self::of(KINDS[0])
    }
}

impl Calculator {
    fn of(kind: &'static str) -> Self {
        Self { kind, fields: fields(kind), answer: OnceLock::new() }
    }

    pub fn form(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for kind in KINDS {
                if Button::new(capital(kind)).selected(kind == self.kind).size(94.0, 30.0).show(ui) {
                    *self = Self::of(kind);
                }
            }
        });
        ui.add_space(8.0);
        let mut changed = false;
        for field in &mut self.fields {
            let titles: Vec<_> = field.choices.iter().map(|choice| choice.replace('-', " ")).collect();
            changed |= choose(ui, field.label, &mut field.chosen, &titles);
        }
        if changed {
            self.answer.take();
        }
    }

    pub fn results(&self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width().min(980.0));
            match self.answer.get_or_init(|| answer(self.kind, &self.fields)) {
                Err(why) => {
                    _ = ui.colored_label(theme::WARNING, format!("That cannot be worked out: {why}."))
                }
                Ok(answer) => {
                    match &answer.chart {
                        Chart::Chances(chances) => chances.iter().for_each(|(words, chance)| {
                            chart::interval(ui, words, [*chance; 3], theme::GOLD, &percent(*chance));
                        }),
                        Chart::Lines { along, lines } => {
                            chart::lines(ui, "Mean damage of one attack", along, lines)
                        }
                    }
                    ui.add_space(14.0);
                    ui.label(RichText::new(&answer.text).monospace().size(14.0));
                }
            }
            ui.add_space(10.0);
            let arguments = words(self.kind, &self.fields).join(" ");
            ui.note(format!("On the command line: sandtable odds {arguments}"));
        });
    }
}

#[test]
fn every_form_is_a_question_with_an_answer() {
    use clap::Subcommand;
    let command = Odds::augment_subcommands(clap::Command::new("odds"));
    assert!(command.get_subcommands().map(clap::Command::get_name).eq(KINDS));
    assert_eq!(KINDS.map(|kind| answer(kind, &fields(kind)).err()), [const { None }; KINDS.len()]);
}
