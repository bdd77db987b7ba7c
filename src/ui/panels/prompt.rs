//! Each short question, in words: what is asked, why it matters, and the answers.

use super::duel_odds;
use crate::ai::melee_choices::{advice, best_target};
use crate::battle::modules::magic::counter;
use crate::battle::scale::man_to_man::{duels, refuse};
use crate::rules::man_to_man::Stance;
use crate::scene::narration::magic;
use crate::scene::{blow_working, grammar};
use crate::ui::prelude::*;

#[derive(Default)]
pub struct Prompt {
    pub title: &'static str,
    pub explanation: String,
    /// The default answer, or the one with the best odds, comes first.
    pub answers: Vec<(String, Order)>,
}

impl Prompt {
    fn new(title: &'static str, explanation: impl Into<String>, answers: Vec<(&str, Order)>) -> Self {
        let answers = answers.into_iter().map(|(label, order)| (label.to_owned(), order)).collect();
        Self { title, explanation: explanation.into(), answers }
    }
}

fn explanation(view: &View, offer: Offer) -> String {
    let (id, other_id) = offer.units();
    let (unit, other) = (view[id].name(), view[other_id].name());
    let single = view.scenario.scale.window().one_figure;
    match offer {
        Offer::Parry { .. } => {
            let stance = Stance { parries: true, ..Stance::default() };
            let parry = duels::duel(view, &view[id], other_id).and_then(|(duel, role)| {
                Some(blow_working::parry(duel.parry(role)?, duel.blows(role, stance)))
            });
            format!("{unit} may parry {other}. {}", parry.unwrap_or_default())
        }
        Offer::CounterCharge { .. } if single => format!(
            "{unit} can meet {other} with a charge of his own. He stays put, but is the steadier for it if \
             he must check, and cannot charge next turn."
        ),
        Offer::CounterCharge { .. } => format!(
            "Your {unit} can meet the {other} with a charge of their own. They stay put, but gain a \
             charger's impetus and steadiness. It tires them as a charge does, and they cannot charge next turn."
        ),
        Offer::Refuse { .. } if single => format!(
            "{unit} can step back {} and leave {other} to the friend beside him. He is then out of the \
             melee for this turn, unless a charge runs on into him.",
            refuse::step_back(view)
        ),
        Offer::Refuse { .. } => format!(
            "Your {unit} can step back 3″ and leave the {other} to the foot beside them. If those give way, \
             a charge may still run on into them."
        ),
        Offer::Join { .. } => format!(
            "Your {unit} can be drawn in against the {other}. Whoever joins adds blows and morale, and \
             shares the result."
        ),
        Offer::LapRound { .. } => format!(
            "Unopposed figures of your {unit} can go round the {other}, and strike with the flank bonus \
             until the melee ends."
        ),
        Offer::RunOn { .. } => format!(
            "Your {unit} must run out their charge, and can curve it to catch the {other}, who refused melee."
        ),
        Offer::Counter { .. } => {
            let casting = view.progress.modules.magic.casting;
            let spell = casting.map_or("a spell".to_owned(), |(_, it, _)| magic::casting(&view.scenario, it));
            let needs = counter::check(view, &view[id], &view[other_id]).map_or(String::new(), |check| {
                format!(" on {}+ ({})", check.natural(), percent(check.chance()))
            });
            let shows = if view[id].is_hidden() { ", and shows him" } else { "" };
            format!(
                "{other} is casting {spell}. {unit} can stop it{needs}. Trying takes his magic for the turn{shows}."
            )
        }
        Offer::Withdraw { .. } => {
            format!("Neither roll did anything, so {unit} may draw back a move from {other}.")
        }
    }
}

pub fn of(view: &View, decision: &Decision, controls: &Controls) -> Prompt {
    match &decision.question {
        Question::FirstOrLast => Prompt::new(
            "Move first or last?",
            format!(
                "{} has won the initiative. Moving first, you charge before you can be \
                 charged. Moving last, you see the enemy's move before making yours.",
                decision.side.title()
            ),
            vec![("Move first", Order::MoveFirst(true)), ("Move last", Order::MoveFirst(false))],
        ),
        Question::PassThrough { mover, .. } => {
            let unmoved = view.progress.first_mover != Some(decision.side);
            let price = if unmoved { ", and whoever takes it may not move afterwards" } else { "" };
            let (name, are) = (view[*mover].name(), grammar::agree(&view[*mover].spec, "are"));
            let mover = match view[*mover].troop().is_lone() {
                true => format!("{name} is part-way through a move"),
                false => format!("The enemy {name} {are} half-way through a move"),
            };
            let explanation = format!("{mover}. A shot now is one of this turn's shots{price}.");
            let [shoot, hold] = [controls.shooters.clone(), Vec::new()].map(Order::PassThrough);
            Prompt::new("Pass-through fire?", explanation, vec![("Shoot", shoot), ("Hold fire", hold)])
        }
        &Question::Offer(Offer::Counter { unit, other })
            if counter::check(view, &view[unit], &view[other]).is_none() =>
        {
            let name = view[unit].name();
            let explanation =
                format!("{name} cannot counter this. You are asked only so that the enemy cannot tell.");
            Prompt::new("No counter-spell", explanation, vec![("Go on", Order::Answer(false))])
        }
        &Question::Offer(offer) => {
            let (title, yes, no) = match offer {
                Offer::Parry { .. } => ("Parry?", "Parry", "Strike"),
                Offer::CounterCharge { .. } => ("Counter-charge?", "Counter-charge", "Stand"),
                Offer::Refuse { .. } => ("Refuse the melee?", "Step back", "Fight"),
                Offer::Join { .. } => ("Join the melee?", "Join", "Stay out"),
                Offer::LapRound { .. } => ("Lap round?", "Lap round", "Keep ranks"),
                Offer::RunOn { .. } => ("Run on into them?", "Curve into them", "Straight on"),
                Offer::Counter { .. } => ("Counter the spell?", "Counter it", "Let it pass"),
                Offer::Withdraw { .. } => ("Withdraw?", "Withdraw", "Fight on"),
            };
            let mut answers = vec![(yes, Order::Answer(true)), (no, Order::Answer(false))];
            if advice(view, &decision.question) == Some(Order::Answer(false)) {
                answers.reverse();
            }
            Prompt::new(title, explanation(view, offer), answers)
        }
        Question::NextMelee { melees } => Prompt::new(
            "Which melee first?",
            "The first mover picks the order, which matters when a rout or a run-on reaches another fight. \
             Click a ringed unit to fight its melee next.",
            vec![("Fight them all", Order::Pick(melees[0][0]))],
        ),
        Question::Assign { unit, enemies } => {
            let name = view[*unit].name();
            let why = match view[*unit].troop().is_lone() {
                true => format!("{name} touches two enemies, and can fight only one."),
                false => format!("Some of your {name} touch two enemies, and each can fight only one."),
            };
            let answers = enemies.iter().map(|&enemy| (view[enemy].name(), Order::Pick(enemy))).collect();
            Prompt::new("Whom to fight?", why + " Choose here, or click a ringed enemy.", answers)
        }
        Question::Target { unit, choices } => {
            let (foe, mark) = best_target(view, &view[*unit], choices);
            let explanation = format!(
                "{} strikes all his blows at one target. The one on the button gains most, \
                 weighing each chance by what that foe is worth.",
                view[*unit].name()
            );
            let answers = vec![(duel_odds::choice(view, (foe, mark)), Order::Strike(foe, mark))];
            Prompt { title: "Whom to strike?", explanation, answers }
        }
        Question::Baggage { places } => Prompt::new(
            "Where is the baggage?",
            "It lies in secret on a stretch of your own edge: click one. An enemy unit that finds it leaves \
             the battle to loot, and your units near it leave to save it.",
            vec![("In the middle", Order::Choose(places.len() as u32 / 2))],
        ),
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
            let name = view[*unit].name();
            let explanation = format!("{name} can heal {left} more in this battle, in place of his attack.");
            Prompt { title: "Heal?", explanation, answers }
        }
        Question::Harass => {
            Prompt::new("Harass anyone before the melees?", "", vec![("On to the melees", Order::Done)])
        }
        Question::Move
        | Question::Fire { .. }
        | Question::Magic { .. }
        | Question::Command
        | Question::Module(_) => Prompt::default(),
    }
}
