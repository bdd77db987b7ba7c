//! Each short question, in words: what is asked, why it matters, and the answers.

use super::duel_odds;
use crate::ai::melee_choices::{advice, best_target};
use crate::battle::modules::magic::counter;
use crate::battle::scale::man_to_man::{duels, refuse};
use crate::battle::{Decision, Offer, Order, Question, View};
use crate::rules::man_to_man::Stance;
use crate::scene::narration::magic;
use crate::scene::working::percent;
use crate::scene::{blow_working, grammar};
use crate::ui::controls::Controls;

#[derive(Default)]
pub struct Prompt {
    pub title: &'static str,
    pub explanation: String,
    /// The default answer, or the one with the best odds, comes first.
    pub answers: Vec<(String, Order)>,
}

pub fn of(view: &View, decision: &Decision, controls: &Controls) -> Prompt {
    let either = |title, explanation: String, yes: (&str, Order), no: (&str, Order)| Prompt {
        title,
        explanation,
        answers: [yes, no].map(|(label, order)| (label.to_owned(), order)).to_vec(),
    };
    match &decision.question {
        Question::FirstOrLast => either(
            "Move first or last?",
            format!(
                "{} has won the initiative. Moving first, you charge before you can be \
                 charged. Moving last, you see the enemy's move before making yours.",
                decision.side.title()
            ),
            ("Move first", Order::MoveFirst(true)),
            ("Move last", Order::MoveFirst(false)),
        ),
        Question::PassThrough { mover, .. } => {
            let unmoved = view.progress.first_mover != Some(decision.side);
            let price = if unmoved { ", and whoever takes it may not move afterwards" } else { "" };
            let (name, single) = (view[*mover].name(), view[*mover].troop().is_lone());
            let mover = if single {
                format!("{name} is part-way through a move")
            } else {
                format!(
                    "The enemy {name} {} half-way through a move",
                    grammar::agree(&view[*mover].spec, "are")
                )
            };
            either(
                "Pass-through fire?",
                format!("{mover}. A shot now is one of this turn's shots{price}."),
                ("Shoot", Order::PassThrough(controls.shooters.clone())),
                ("Hold fire", Order::PassThrough(Vec::new())),
            )
        }
        &Question::Offer(Offer::Counter { unit, other })
            if counter::check(view, &view[unit], &view[other]).is_none() =>
        {
            Prompt {
                title: "No counter-spell",
                explanation: format!(
                    "{} cannot counter this. You are asked only so that the enemy cannot tell.",
                    view[unit].name()
                ),
                answers: vec![("Go on".to_owned(), Order::Answer(false))],
            }
        }
        &Question::Offer(offer) => {
            let (unit, other) = offer.units();
            let (unit, other) = (view[unit].name(), view[other].name());
            let single = view.scenario.scale.window().one_figure;
            let (title, yes, no, explanation) = match offer {
                Offer::Parry { unit: id, other: foe } => {
                    let duel = duels::duel(view, &view[id], foe);
                    let parry = duel.and_then(|(duel, role)| {
                        Some(blow_working::parry(
                            duel.parry(role)?,
                            duel.blows(role, Stance { parries: true, ..Stance::default() }),
                        ))
                    });
                    (
                        "Parry?",
                        "Parry",
                        "Strike",
                        format!("{unit} may parry {other}. {}", parry.unwrap_or_default()),
                    )
                }
                Offer::CounterCharge { .. } if single => (
                    "Counter-charge?",
                    "Counter-charge",
                    "Stand",
                    format!(
                        "{unit} can meet {other} with a charge of his own. He stays put, but is the \
                     steadier for it if he must check, and cannot charge next turn."
                    ),
                ),
                Offer::Refuse { .. } if single => (
                    "Refuse the melee?",
                    "Step back",
                    "Fight",
                    format!(
                        "{unit} can step back {} and leave {other} to the friend beside him. He is \
                     then out of the melee for this turn, unless a charge runs on into him.",
                        refuse::step_back(view)
                    ),
                ),
                Offer::CounterCharge { .. } => (
                    "Counter-charge?",
                    "Counter-charge",
                    "Stand",
                    format!(
                        "Your {unit} can meet the {other} with a charge of their own. They stay put, \
                     but gain a charger's impetus and steadiness. It tires them as a charge does, \
                     and they cannot charge next turn."
                    ),
                ),
                Offer::Refuse { .. } => (
                    "Refuse the melee?",
                    "Step back",
                    "Fight",
                    format!(
                        "Your {unit} can step back 3″ and leave the {other} to the foot beside them. \
                     If those give way, a charge may still run on into them."
                    ),
                ),
                Offer::Join { .. } => (
                    "Join the melee?",
                    "Join",
                    "Stay out",
                    format!(
                        "Your {unit} can be drawn in against the {other}. Whoever joins adds blows and \
                     morale, and shares the result."
                    ),
                ),
                Offer::LapRound { .. } => (
                    "Lap round?",
                    "Lap round",
                    "Keep ranks",
                    format!(
                        "Unopposed figures of your {unit} can go round the {other}, and strike with \
                     the flank bonus until the melee ends."
                    ),
                ),
                Offer::RunOn { .. } => (
                    "Run on into them?",
                    "Curve into them",
                    "Straight on",
                    format!(
                        "Your {unit} must run out their charge, and can curve it to catch the \
                     {other}, who refused melee."
                    ),
                ),
                Offer::Counter { unit: id, other: caster } => {
                    let spell = view
                        .progress
                        .modules
                        .magic
                        .casting
                        .map_or("a spell".to_owned(), |(_, casting, _)| {
                            magic::casting(&view.scenario, casting)
                        });
                    let needs = counter::check(view, &view[id], &view[caster])
                        .map_or(String::new(), |check| {
                            format!(" on {}+ ({})", check.natural(), percent(check.chance()))
                        });
                    let shows = if view[id].is_hidden() { ", and shows him" } else { "" };
                    (
                        "Counter the spell?",
                        "Counter it",
                        "Let it pass",
                        format!(
                            "{other} is casting {spell}. {unit} can stop it{needs}. Trying takes his \
                 magic for the turn{shows}."
                        ),
                    )
                }
                Offer::Withdraw { .. } => (
                    "Withdraw?",
                    "Withdraw",
                    "Fight on",
                    format!("Neither roll did anything, so {unit} may draw back a move from {other}."),
                ),
            };
            let mut prompt =
                either(title, explanation, (yes, Order::Answer(true)), (no, Order::Answer(false)));
            if advice(view, &decision.question) == Some(Order::Answer(false)) {
                prompt.answers.reverse();
            }
            prompt
        }
        Question::NextMelee { melees } => Prompt {
            title: "Which melee first?",
            explanation: "The first mover picks the order, which matters when a rout or a run-on \
                 reaches another fight. Click a ringed unit to fight its melee next."
                .to_owned(),
            answers: vec![("Fight them all".to_owned(), Order::Pick(melees[0][0]))],
        },
        Question::Assign { unit, enemies } => Prompt {
            title: "Whom to fight?",
            explanation: match view[*unit].troop().is_lone() {
                true => format!("{} touches two enemies, and can fight only one.", view[*unit].name()),
                false => format!(
                    "Some of your {} touch two enemies, and each can fight only one.",
                    view[*unit].name()
                ),
            } + " Choose here, or click a ringed enemy.",
            answers: enemies
                .iter()
                .map(|&enemy| (view[enemy].name().to_owned(), Order::Pick(enemy)))
                .collect(),
        },
        Question::Target { unit, choices } => {
            let (foe, mark) = best_target(view, &view[*unit], choices);
            Prompt {
                title: "Whom to strike?",
                explanation: format!(
                    "{} strikes all his blows at one target. The one on the button gains most, \
                 weighing each chance by what that foe is worth.",
                    view[*unit].name()
                ),
                answers: vec![(duel_odds::choice(view, (foe, mark)), Order::Strike(foe, mark))],
            }
        }
        Question::Baggage { places } => Prompt {
            title: "Where is the baggage?",
            explanation: "It lies in secret on a stretch of your own edge: click one. An enemy unit \
                 that finds it leaves the battle to loot, and your units near it leave to \
                 save it."
                .to_owned(),
            answers: vec![("In the middle".to_owned(), Order::Choose(places.len() as u32 / 2))],
        },
        Question::Heal { unit, patients } => {
            let left = view[*unit].man().map_or(0, |man| man.gifts.healing);
            let heal = |&(patient, points): &(_, u32)| {
                (format!("Heal {}", view[patient].name()), Order::Heal(patient, points))
            };
            let pass = (if view[*unit].in_melee() { "Strike" } else { "Keep it" }.to_owned(), Order::Done);
            let mut answers: Vec<_> = [pass].into_iter().chain(patients.iter().map(heal)).collect();
            let advised = advice(view, &decision.question);
            answers.sort_by_key(|answer| Some(&answer.1) != advised.as_ref());
            answers.truncate(3);
            let explanation = format!(
                "{} can heal {left} more in this battle, in place of his attack.",
                view[*unit].name()
            );
            Prompt { title: "Heal?", explanation, answers }
        }
        Question::Harass => Prompt {
            title: "Harass anyone before the melees?",
            answers: vec![("On to the melees".to_owned(), Order::Done)],
            ..Prompt::default()
        },
        Question::Move | Question::Fire { .. } | Question::Magic { .. } | Question::Command => {
            Prompt::default()
        }
    }
}
