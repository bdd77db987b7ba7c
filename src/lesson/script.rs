//! Runs a lesson script on the real engine. Any decision that the script does not cover is declined.

use super::beats::{self, Part, ScriptStep};
use super::file::{Command, Cue};
use super::highlights;
use super::prelude::*;
use crate::battle::core::fire;
use crate::battle::{Action, Boon, Directive, ModuleEvent, Offer, Route, Shot};
use crate::geometry::Angle;
use crate::rules::Rule;
use crate::rules::man_to_man::Mark;
use crate::scene::calls;

/// How many turns to wait for a step before failing.
const PATIENCE: u32 = 2;
const MOST_STEPS: usize = 500;

/// The index of the failed step, and the error message.
pub type Fault = (usize, String);

/// Finds a unit by name, with or without its side as a prefix.
pub fn unit(scenario: &Scenario, name: &str) -> Result<UnitId, String> {
    let units = || (0..).map(UnitId).zip(&scenario.units);
    let sided: Vec<_> =
        units().map(|(id, unit)| (format!("{} {}", unit.side.title(), unit.name), id)).collect();
    let bare = names::find("unit", name, units().map(|(id, unit)| (unit.name.as_str(), id)));
    match (names::find("unit", name, sided.iter().map(|(name, id)| (name.as_str(), *id))), bare) {
        (Ok(id), _) => Ok(id),
        (_, Ok(id)) if units().filter(|(_, unit)| unit.name == scenario.unit(id).name).count() > 1 => {
            Err(format!("both sides have \"{name}\": write \"Red {name}\" or \"Blue {name}\""))
        }
        (_, bare) => bare.map_err(|unknown| unknown.to_string()),
    }
}

pub fn place(scenario: &Scenario, (x, y): (f64, f64)) -> Result<Vector, String> {
    let size = scenario.ground.size;
    let on_table = (0.0..=size.x).contains(&x) && (0.0..=size.y).contains(&y);
    on_table.then(|| Vector::new(x, y)).ok_or(format!("({x}, {y}) is off the table"))
}

/// Converts `command` to an order, or returns `None` if it does not answer `decision`.
fn order(view: &View, decision: &Decision, command: &Command) -> Result<Option<Order>, String> {
    let (id, at) = (|name: &str| unit(&view.scenario, name), |at| place(&view.scenario, at));
    let theirs = |unit: UnitId| view[unit].side() == decision.side;
    let moving = |unit, order| (theirs(unit) && decision.question == Question::Move).then_some(order);
    let act = |unit, action| moving(unit, Order::Act { unit, action });
    let walk = |unit, route| moving(unit, Order::Move { unit, route });
    let firing = |shots: Vec<Shot>| {
        let unit = &view[shots.first()?.unit()];
        let Question::Fire { artillery, .. } = decision.question else { return None };
        let in_time = view.progress.phase != Phase::HalfMove || fire::shots_left(view, unit, false).is_ok();
        let due = theirs(unit.id) && in_time && artillery == unit.troop().engine().is_some();
        due.then_some(Order::Fire(shots))
    };
    let aim = |unit, at: Vector, color| firing(vec![Shot::Aimed { unit, at: at.into(), color }]);
    let accept = |unit, is: fn(Offer) -> bool| {
        matches!(decision.question, Question::Offer(offer) if is(offer) && offer.units().0 == unit)
            .then_some(Order::Answer(true))
    };
    let strike = |striker, foe, mark| {
        matches!(decision.question, Question::Target { unit, .. } if unit == striker)
            .then_some(Order::Strike(foe, mark))
    };
    let commanding = |due: bool, order| (due && decision.question == Question::Command).then_some(order);
    let tell = |unit, directive| commanding(theirs(unit), Order::Dispatch(vec![(unit, directive)]));
    Ok(match command {
        Command::Use(..)
        | Command::Send(..)
        | Command::Batter(..)
        | Command::DropRock(..)
        | Command::Barricade(..) => super::siege::order(view, decision, command)?,
        Command::Heal(name, patient, points) => (decision.question.unit() == Some(id(name)?)
            && matches!(decision.question, Question::Heal { .. }))
        .then_some(Order::Heal(id(patient)?, *points)),
        Command::Harass(name) => {
            (decision.question == Question::Harass && !theirs(id(name)?)).then_some(Order::Harass(id(name)?))
        }
        Command::Attack(name, enemy) => tell(id(name)?, Directive::Attack(id(enemy)?)),
        Command::March(name, to) => tell(id(name)?, Directive::MoveTo(at(*to)?.into())),
        Command::Hold(name) => tell(id(name)?, Directive::Hold),
        Command::FallBack(name) => tell(id(name)?, Directive::FallBack),
        Command::Luck(name, boon) => {
            let boon = names::find("boon", boon, Boon::ALL.map(|boon| (boon.name(), boon)))
                .map_err(|unknown| unknown.to_string())?;
            let due = theirs(id(name)?) != boon.is_for_enemies()
                && view.progress.modules.war_round.commands[decision.side].luck > 0;
            commanding(due, Order::Luck(vec![(id(name)?, boon)]))
        }

        Command::MoveFirst | Command::MoveLast => (decision.question == Question::FirstOrLast)
            .then_some(Order::MoveFirst(matches!(command, Command::MoveFirst))),
        Command::Move(name, to) => walk(id(name)?, Route::to(at(*to)?)),
        Command::Face(name, degrees) => walk(id(name)?, Route::facing(Angle::new(*degrees))),
        Command::Charge(name, target) => {
            moving(id(name)?, Order::Charge { unit: id(name)?, target: id(target)?, aim: None })
        }
        Command::SplitMove(name, to, target) => moving(
            id(name)?,
            Order::SplitMove { unit: id(name)?, route: Route::to(at(*to)?), target: id(target)? },
        ),
        Command::Open(name) => act(id(name)?, Action::OpenDoor),
        Command::Mount(name) => act(id(name)?, Action::Mount),
        Command::Dismount(name) => act(id(name)?, Action::Dismount),
        Command::PassThrough(names) => {
            let units = names.iter().map(|name| id(name)).collect::<Result<Vec<_>, _>>()?;
            let offered = matches!(&decision.question, Question::PassThrough { shooters, .. } if units.iter().any(|unit| shooters.contains(unit)));
            offered.then_some(Order::PassThrough(units))
        }
        Command::Shoot(shots) => {
            let shot = |(unit, target): &(String, String)| {
                Ok::<_, String>(Shot::Volley { unit: id(unit)?, target: id(target)? })
            };
            firing(shots.iter().map(shot).collect::<Result<_, _>>()?)
        }
        Command::Aim(name, to) => aim(id(name)?, at(*to)?, None),
        Command::Call(name, to, color) => aim(id(name)?, at(*to)?, Some(*color)),
        Command::Refuse(name) => accept(id(name)?, |offer| matches!(offer, Offer::Refuse { .. })),
        Command::CounterCharge(name) => {
            accept(id(name)?, |offer| matches!(offer, Offer::CounterCharge { .. }))
        }
        Command::Join(name) => accept(id(name)?, |offer| matches!(offer, Offer::Join { .. })),
        Command::LapRound(name) => accept(id(name)?, |offer| matches!(offer, Offer::LapRound { .. })),
        Command::Parry(name) => accept(id(name)?, |offer| matches!(offer, Offer::Parry { .. })),
        Command::Strike(name, foe) => strike(id(name)?, id(foe)?, Mark::Man),
        Command::Unhorse(name, foe) => strike(id(name)?, id(foe)?, Mark::Unhorse),
        Command::StrikeHorse(name, foe) => strike(id(name)?, id(foe)?, Mark::Horse),
    })
}

struct Player {
    recorder: Recorder,
    /// The index of the first event that has not been examined.
    cursor: usize,
    /// The total number of dice rolled once all the scripted dice are used.
    scripted: usize,
    /// The dice most recently supplied by the script.
    faces: Vec<u8>,
}

impl Player {
    /// Advances the battle one step, or declines the pending decision.
    fn advance(&mut self, since: u32, awaited: &str) -> Result<(), String> {
        if self.recorder.view().turn() > since + PATIENCE {
            return Err(format!("{awaited} does not come up in this turn or the next {PATIENCE}"));
        } else if self.recorder.step() {
            return Ok(());
        }
        let decision = self.recorder.view().decision.as_ref();
        let decision = decision.ok_or(format!("the battle ends before {awaited} comes up"))?;
        self.recorder.order(decision.question.declined()).map_err(|refusal| refusal.to_string())
    }

    fn give(&mut self, command: &Command) -> Result<(), String> {
        let since = self.recorder.view().turn();
        loop {
            let view = self.recorder.view();
            let order = view.decision.as_ref().map_or(Ok(None), |decision| order(view, decision, command))?;
            let Some(order) = order else {
                self.advance(since, "the chance to give this order")?;
                continue;
            };
            let scale = view.scenario.scale;
            self.cursor = self.recorder.recording.frames.len();
            let given = self.recorder.order(order);
            return given.map_err(|refusal| format!("this order is refused: {}", refusal.words(scale)));
        }
    }

    /// Checks that no scripted face is too high for its die. The die's size is known only after the roll.
    fn faces_fit(&self) -> Result<(), String> {
        let recording = &self.recorder.recording;
        let scenario = &recording.opening.scenario;
        let calls = recording.frames.iter().flat_map(|frame| calls::of_event(scenario, &frame.event));
        let sides = calls.flat_map(|call| std::iter::repeat_n(call.sides, call.dice));
        let sides = sides.skip(self.scripted - self.faces.len());
        if let Some((face, sides)) = self.faces.iter().zip(sides).find(|&(&face, sides)| face > sides) {
            return Err(format!("a die shows 1 to {sides}, not {face}"));
        }
        Ok(())
    }

    fn all_dice_used(&self) -> Result<(), String> {
        self.faces_fit()?;
        match self.scripted.saturating_sub(self.recorder.dice_rolled()) {
            0 => Ok(()),
            spare => Err(format!("{spare} of the dice given so far have not been rolled")),
        }
    }

    fn await_rule(&mut self, name: &str) -> Result<usize, String> {
        let rule = names::find("rule", name, Rule::ALL.iter().map(|rule| (rule.name(), *rule)))
            .map_err(|unknown| unknown.to_string())?;
        let since = self.recorder.view().turn();
        loop {
            let frames = &self.recorder.recording.frames;
            if let Some(at) = (self.cursor..frames.len())
                .find(|&at| frames[at].event.rule() == rule && !is_turn_marker(&frames[at].event))
            {
                self.cursor = at + 1;
                return Ok(at);
            }
            self.cursor = frames.len();
            self.advance(since, &format!("\"{}\"", rule.name()))?;
        }
    }

    /// Runs one script step. Returns the index of the event that it waited for.
    fn follow(&mut self, cue: &Cue) -> Result<Option<usize>, String> {
        cue.order.iter().try_for_each(|command| self.give(command))?;
        if !cue.dice.is_empty() {
            if let Some(face) = cue.dice.iter().find(|face| !(1..=20).contains(*face)) {
                return Err(format!("no die shows {face}"));
            }
            self.all_dice_used()?;
            self.recorder.load_dice(&cue.dice);
            self.faces.clone_from(&cue.dice);
            self.scripted = self.recorder.dice_rolled() + cue.dice.len();
        }
        let awaited = cue.on.as_ref().map(|rule| self.await_rule(rule)).transpose()?;
        self.faces_fit().map(|()| awaited)
    }
}

/// Runs a script. The first `unseen` steps set up the position and are not shown. If the script was cut short, `stop`
/// replaces its last caption.
pub fn play(
    scenario: Arc<Scenario>,
    title: &str,
    cues: &[&Cue],
    unseen: usize,
    stop: Option<&str>,
) -> Result<Part, Fault> {
    if cues.len() > MOST_STEPS {
        return Err((MOST_STEPS, format!("a part has at most {MOST_STEPS} steps")));
    }
    let recorder = Recorder::new(scenario.clone(), Dice::seeded(0));
    let mut player = Player { recorder, cursor: 0, scripted: 0, faces: Vec::new() };
    let (mut said, mut start, mut about) = (Vec::new(), 0, None);
    for (step, cue) in cues.iter().enumerate() {
        let awaited = player.follow(cue).map_err(|cause| (step, cause))?;
        let show = cue.show.iter().map(|highlight| highlights::resolve(&scenario, highlight));
        let show = show.collect::<Result<_, _>>().map_err(|cause| (step, cause))?;
        about = awaited.or(about);
        if step < unseen {
            start = player.cursor;
        } else if cue.say.is_some() || awaited.is_some() {
            said.push(ScriptStep { step, words: cue.say.clone(), end: player.cursor, awaited, about, show });
        }
    }
    if stop.is_some() {
        let (step, words) = (cues.len(), Some(String::new()));
        said.push(ScriptStep { step, words, end: player.cursor, awaited: None, about, show: Vec::new() });
    } else {
        player.all_dice_used().map_err(|cause| (cues.len().saturating_sub(1), cause))?;
    }
    // Run on until the figures killed by the last blow are removed.
    let only_consequences =
        |player: &Player| player.recorder.recording.frames[player.cursor..].iter().all(beats::is_consequence);
    while only_consequences(&player) && player.recorder.step() {}
    let mut part = beats::compose(title, player.recorder.recording, start, &said)?;
    // `stop` is not passed through `fill`, since it may quote a caption that contains braces.
    part.beats.last_mut().zip(stop).into_iter().for_each(|(beat, stop)| stop.clone_into(&mut beat.caption));
    Ok(part)
}

/// Whether the event only marks whose turn it is under individual initiative.
pub fn is_turn_marker(event: &BattleEvent) -> bool {
    use crate::battle::modules::individual_initiative::Event;
    matches!(event, BattleEvent::Module(ModuleEvent::IndividualInitiative(Event::Go { .. })))
}
