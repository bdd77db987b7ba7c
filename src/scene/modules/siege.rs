//! Log text and dice prompts for `battle::modules::siege`.

use crate::battle::modules::siege::{
    Batterer, Event, Floor, Going, PieceId, Site, StructureId, Target, Task,
};
use crate::rules::names::capital;
use crate::rules::siege::{self as rules, PieceKind};
use crate::rules::{gunpowder, scatter};
use crate::scenario::Siege;
use crate::scene::prelude::*;

/// What a man is doing for a task, to follow "he will".
pub fn task_words(siege: &Siege, side: Side, task: Task) -> String {
    let (piece, structure) = (|id: PieceId| &siege.gear[id.0], |id: StructureId| &siege.castle[id.0].name);
    match task {
        Task::GoTo(_) => "go there".to_owned(),
        Task::Use(id) => match piece(id).kind {
            PieceKind::Ladder => format!("carry, raise and climb {}", piece(id).name),
            PieceKind::SiegeTower => format!("push and climb {}", piece(id).name),
            PieceKind::Ram => format!("push and swing {}", piece(id).name),
            PieceKind::Mantlet => format!("shelter behind {}", piece(id).name),
            _ => format!("serve {}", piece(id).name),
        },
        Task::Board(id, Floor::Top) => format!("go to the top of {}", piece(id).name),
        Task::Board(id, Floor::Deck) => format!("go to the deck of {}", piece(id).name),
        Task::Board(id, _) => format!("push {}", piece(id).name),
        Task::Leave => "get off".to_owned(),
        Task::OpenGate(id) => format!("open {}", structure(id)),
        Task::ShutGate(id) => format!("shut {}", structure(id)),
        Task::Batter(target) => format!("batter {}", target.name(siege)),
        Task::SetFire(target) => format!("set fire to {}", target.name(siege)),
        Task::Barricade(id) if side == siege.attacker => {
            format!("pull down {}", Target::Barricade(id).name(siege))
        }
        Task::Barricade(id) => format!("barricade the breach at {}", structure(id)),
    }
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let siege = narrator.0.siege.as_ref()?;
        let (piece, structure) =
            (|id: PieceId| &siege.gear[id.0], |id: StructureId| &siege.castle[id.0].name);
        let (attacker, garrison) = (Some(siege.attacker), Some(siege.garrison()));
        let say = |side, words: String| Some(Entry::new(side, capital(&words), &[], []));
        let card = |side, title: &str, lines: Vec<Line>| Some(Entry::new(side, title, &[], lines));
        let names = |men: &[UnitId]| match men {
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {}", narrator.names(others, ", "), narrator.name(*last))
            }
            _ => narrator.names(men, ""),
        };
        let dead = |killed: &[UnitId]| match killed {
            [] => String::new(),
            [man] => format!(" {} is killed.", narrator.name(*man)),
            _ => format!(" {} are killed.", names(killed)),
        };
        // What happens to a target is the doing of its owner's enemy.
        let enemy_of =
            |target| if let Target::Piece(id) = target { Some(piece(id).side.other()) } else { attacker };
        let result = |words: String| Line::result(capital(&words));
        match *self {
            Self::Began | Self::Stepped { how: Going::Deployed | Going::ToPlace(_, Floor::Ground), .. } => {
                None
            }
            Self::Pushed { pushers: 0, .. } => None,
            Self::Filled { ref causeways } => say(
                attacker,
                format!(
                    "the attacker has {} across the ditch.",
                    count(causeways.len() as u32, "causeway", "causeways")
                ),
            ),
            Self::ShaftSunk { section, .. } => say(
                attacker,
                format!("a shaft is sunk toward {}. It may be a mine or a decoy.", structure(section)),
            ),
            Self::MineBegun { section, die, finished } => card(
                attacker,
                "A mine",
                vec![
                    Line::hits([(die, true)], format!("6 + {die} = {} of work", 6 + die)),
                    result(format!(
                        "the mine under {} will be finished on turn {finished}.",
                        structure(section)
                    )),
                ],
            ),
            Self::MineSprung { section, ref miners, foiled: true } => say(
                garrison,
                format!("a counter-mine breaks into the mine under {}.{}", structure(section), dead(miners)),
            ),
            Self::MineSprung { section, .. } => say(
                attacker,
                format!("the mine under {} is finished, and its props are fired.", structure(section)),
            ),
            Self::Bombarded { piece: id, structure: at, ref dice, hits } => {
                let (engine, needs) = (piece(id), piece(id).kind.bombardment_needs());
                card(
                    attacker,
                    "Bombardment",
                    vec![
                        Line::hits(
                            dice.iter().map(|&die| (die, die >= needs)),
                            format!("a die for each shot: {needs}+ hits"),
                        ),
                        result(format!(
                            "{} scores {} on {}.",
                            engine.name,
                            count(hits, "hit", "hits"),
                            structure(at)
                        )),
                    ],
                )
            }
            Self::Pushed { piece: id, ref path, pushers, against, .. } => {
                let inches: f64 = path.windows(2).map(|leg| leg[0].at().distance(leg[1].at())).sum();
                let verb = if piece(id).kind == PieceKind::Ladder {
                    ["carries", "carry"]
                } else {
                    ["pushes", "push"]
                };
                let who = if pushers == 1 {
                    format!("one man {}", verb[0])
                } else {
                    format!("{pushers} men {}", verb[1])
                };
                let end = against.map_or(String::new(), |at| format!(", up to {}", structure(at)));
                say(
                    Some(piece(id).side),
                    format!(
                        "{who} {} for {}{end}.",
                        piece(id).name,
                        Inches::new((inches * 10.0).round() / 10.0)
                    ),
                )
            }
            Self::Raised { piece: id, section, .. } => say(
                attacker,
                format!(
                    "{} is raised against {}. It can be climbed from the next turn.",
                    piece(id).name,
                    structure(section)
                ),
            ),
            Self::Stepped { shift, how } => narrator.remark(
                &[shift.unit],
                &match how {
                    Going::ToPlace(id, Floor::Deck) => format!("climb to the deck of {}", piece(id).name),
                    Going::ToPlace(id, Floor::Top) => format!("climb to the top of {}", piece(id).name),
                    Going::ToPlace(id, _) => format!("climb {}", piece(id).name),
                    Going::OverTheWall(id) => format!("go over the wall from {}", piece(id).name),
                    Going::InPlaceOfGuard(_) => "take the guard's place on the wall".to_owned(),
                    Going::Up(id) => format!("go up {}", structure(id)),
                    Going::Down(id) => format!("come down from {}", structure(id)),
                    _ => "get off".to_owned(),
                },
            ),
            Self::Gate { unit, gate, open } => narrator
                .remark(&[unit], &format!("{} {}", if open { "open" } else { "shut" }, structure(gate))),
            Self::Shot { piece: id, ref dice, ref killed, .. } => {
                let (working, fall) = match dice[..] {
                    [over, under] => (
                        "over and under: the higher die moves the stone that many inches",
                        match scatter::miss([over, under]) {
                            0 => "on its aim".to_owned(),
                            miss => format!("{}″ {}", miss.abs(), if miss > 0 { "long" } else { "short" }),
                        },
                    ),
                    _ => (
                        "variation: 3 and 4 are straight",
                        match gunpowder::variation(*dice.first()?) {
                            0 => "straight".to_owned(),
                            steps => format!("to the {}", if steps > 0 { "right" } else { "left" }),
                        },
                    ),
                };
                let outcome = result(format!("{} shoots {fall}.{}", piece(id).name, dead(killed)));
                card(
                    Some(piece(id).side),
                    &capital(&piece(id).name),
                    vec![Line::hits(dice.iter().map(|&die| (die, false)), working), outcome],
                )
            }
            Self::RamTried { piece: id, unit, dice, disabled } => narrator.card(
                "The ram",
                &[unit],
                [
                    Line::hits(
                        dice.map(|die| (die, disabled)),
                        format!("{}: {}+ disables it", dice[0] + dice[1], rules::DISABLES_RAM),
                    ),
                    result(format!(
                        "{} {} {}.",
                        narrator.name(unit),
                        if disabled { "disables" } else { "fails in the one try to disable" },
                        piece(id).name
                    )),
                ],
            ),
            Self::Damaged { target, by, damage, left } => {
                let (side, name) = match by {
                    Batterer::Piece(id) => (piece(id).side, piece(id).name.clone()),
                    Batterer::Unit(unit) => (narrator.0.unit(unit).side, narrator.name(unit)),
                };
                say(
                    Some(side),
                    format!(
                        "{name} does {damage} damage to {}, whose defense is now {left}.",
                        target.name(siege)
                    ),
                )
            }
            Self::Fell { target, ref killed } => {
                let what = if let Target::Structure(_) = target {
                    "falls, and leaves a breach"
                } else {
                    "is destroyed"
                };
                say(enemy_of(target), format!("{} {what}.{}", target.name(siege), dead(killed)))
            }
            Self::ToppleTried { piece: id, unit, die, killed, stunned } => {
                let topples = die >= rules::TOPPLES;
                let stunned =
                    stunned.map_or(String::new(), |man| format!(" {} is stunned.", narrator.name(man)));
                let verb = if topples { "topples" } else { "fails to topple" };
                narrator.card(
                    "Toppling",
                    &[unit],
                    [
                        Line::hits(
                            [(die, topples)],
                            format!("he killed the top climber: {}+ topples the ladder", rules::TOPPLES),
                        ),
                        result(format!(
                            "{} {verb} {}.{}{stunned}",
                            narrator.name(unit),
                            piece(id).name,
                            dead(killed.as_slice())
                        )),
                    ],
                )
            }
            Self::Rock { unit, piece: id, ref dice, ref hit, .. } => {
                let faces =
                    dice.iter().zip(rules::SURVIVES_ROCK).map(|(&die, survives)| (die, die > survives));
                let roll = (!dice.is_empty())
                    .then(|| Line::hits(faces, "the second climber is struck on 4+, and the third on 6"));
                let struck =
                    if hit.is_empty() { String::new() } else { format!(" It strikes {}.", names(hit)) };
                let outcome =
                    result(format!("{} drops a rock on {}.{struck}", narrator.name(unit), piece(id).name));
                narrator.card("A rock", &[unit], roll.into_iter().chain([outcome]))
            }
            Self::Poured { unit, structure: from, ref killed, .. } => {
                let outcome = format!(
                    "{} pours oil from {}.{} The pool is closed for 3 turns.",
                    narrator.name(unit),
                    structure(from),
                    dead(killed)
                );
                narrator.card("Boiling oil", &[unit], [result(outcome)])
            }
            Self::Cooled { .. } => say(garrison, "a pool of oil has cooled.".to_owned()),
            Self::TorchTried { unit, target, die } => narrator.card(
                "A torch",
                &[unit],
                [
                    Line::hits(
                        [(die, die >= rules::TORCH_FIRES)],
                        format!("{}+ fires it", rules::TORCH_FIRES),
                    ),
                    result(format!("{} puts a torch to {}.", narrator.name(unit), target.name(siege))),
                ],
            ),
            Self::Lit { target } => say(
                enemy_of(target),
                format!("{} catches fire. Anyone on it must leave in the next turn.", target.name(siege)),
            ),
            Self::Burned { target, ref killed } => {
                say(enemy_of(target), format!("fire sweeps {}.{}", target.name(siege), dead(killed)))
            }
            Self::Worked { breach, turns, building } => {
                let work = format!(
                    "{} {}",
                    if building { "building" } else { "pulling down" },
                    Target::Barricade(breach).name(siege)
                );
                let state = if turns == 0 {
                    "broken off, and must begin again".to_owned()
                } else {
                    format!("turn {turns} of {}", rules::BARRICADE_TURNS)
                };
                say(if building { garrison } else { attacker }, format!("{work}: {state}."))
            }
            Self::Barricaded { breach, .. } => {
                say(garrison, format!("the breach at {} is barricaded.", structure(breach)))
            }
            Self::Held { turns: 0 } => {
                say(garrison, "the attacker no longer holds the objective alone.".to_owned())
            }
            Self::Held { turns } => say(
                attacker,
                format!(
                    "the attacker has held the objective for {} of the {} that he needs.",
                    count(turns, "turn", "turns"),
                    rules::TURNS_TO_HOLD
                ),
            ),
        }
    }

    fn seconds(&self) -> f32 {
        match self {
            Self::Began
            | Self::Filled { .. }
            | Self::Cooled { .. }
            | Self::Stepped { how: Going::Deployed, .. }
            | Self::Pushed { pushers: 0, .. } => 0.0,
            Self::Stepped { how: Going::ToPlace(_, Floor::Ground), .. } => 0.2,
            Self::Stepped { .. } | Self::Raised { .. } | Self::Worked { .. } | Self::ShaftSunk { .. } => 0.6,
            Self::Pushed { .. } | Self::Damaged { .. } | Self::Gate { .. } => 0.9,
            Self::Shot { .. } | Self::Fell { .. } | Self::Poured { .. } => 1.8,
            _ => 1.4,
        }
    }

    fn facts(&self, view: &View, facts: &mut Facts) {
        let Some(site) = Site::of(view) else { return };
        match *self {
            Self::Bombarded { piece, ref dice, hits, .. } => {
                let kind = site.piece(piece).kind;
                facts
                    .set("shots", dice.len())
                    .set("hits", hits)
                    .set("needs", kind.bombardment_needs())
                    .set("damage", kind.damage())
            }
            Self::Damaged { target, damage, left, .. } => {
                facts.set("damage", damage).set("left", left).set("defense", site.full_defense(target))
            }
            Self::Shot { ref dice, .. } | Self::Rock { ref dice, .. } => {
                facts.set("roll", list(dice, " and "))
            }
            Self::ToppleTried { die, .. } => facts.set("roll", die).set("needs", rules::TOPPLES),
            _ => facts,
        };
    }

    fn headline(&self, scenario: &Scenario) -> Option<String> {
        let siege = scenario.siege.as_ref()?;
        let (target, what) = match *self {
            Self::Fell { target: target @ Target::Structure(_), .. } => (target, "fell"),
            Self::Fell { target, .. } => (target, "was destroyed"),
            Self::Lit { target } => (target, "caught fire"),
            Self::Gate { gate, open, .. } => {
                (Target::Structure(gate), if open { "was opened" } else { "was shut" })
            }
            Self::RamTried { piece, disabled: true, .. } => (Target::Piece(piece), "was disabled"),
            Self::Barricaded { breach, .. } => (Target::Barricade(breach), "was finished"),
            _ => return None,
        };
        Some(capital(&format!("{} {what}.", target.name(siege))))
    }

    fn objective_taken(view: &View, side: Side) -> Option<String> {
        let attacker = view.scenario.siege.as_ref()?.attacker;
        Some(match side == attacker {
            true => {
                format!("{} wins if it still holds it alone at the end of the next turn.", attacker.title())
            }
            false => format!("{} must take it again, and hold it for two turns running.", attacker.title()),
        })
    }

    fn path_of(&self, unit: &Unit) -> Option<Vec<Pose>> {
        let shift = self.shifts().find(|shift| shift.unit == unit.id)?;
        let path = match self {
            Self::Pushed { path, men, .. } if men.contains(shift) => path,
            _ => return Some(vec![shift.from, shift.to]),
        };
        let end = path.last()?.at();
        Some(
            [shift.from]
                .into_iter()
                .chain(path[1..].iter().map(|pose| shift.to.shifted(pose.at() - end)))
                .collect(),
        )
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Some(siege) = &prompter.0.siege else { return Vec::new() };
        let by = |id: PieceId, title: &str, dice: usize, what: &str| {
            let gear = &siege.gear[id.0];
            Call { side: Some(gear.side), ..prompter.open(title, dice, capital(&gear.name) + what) }
        };
        vec![match *self {
            Self::MineBegun { .. } => Call {
                side: Some(siege.attacker),
                ..prompter.open("A mine", 1, "Its work is 6 and a die".to_owned())
            },
            Self::Bombarded { piece, ref dice, .. } => {
                by(piece, "Bombardment", dice.len(), ": a die for each shot")
            }
            Self::Shot { piece, ref dice, .. } if dice.len() == 2 => {
                by(piece, "Scatter", 2, ": over, then under")
            }
            Self::Shot { piece, .. } => by(piece, "Variation", 1, ": 3 and 4 are straight"),
            Self::RamTried { unit, .. } => prompter.by(unit, "The ram", 2, ": 9 or more disables it"),
            Self::ToppleTried { unit, .. } => prompter.by(unit, "Toppling", 1, ": 5 or 6 topples the ladder"),
            Self::Rock { unit, ref dice, .. } if !dice.is_empty() => {
                prompter.by(unit, "A rock", dice.len(), ": a die for each climber after the first")
            }
            Self::TorchTried { unit, .. } => prompter.by(unit, "A torch", 1, ": 5 or 6 fires the wood"),
            _ => return Vec::new(),
        }]
    }

    fn condition(view: &View, unit: &Unit) -> Option<&'static str> {
        let site = Site::of(view)?;
        match site.post_of(unit).map(|post| post.1.floor) {
            Some(Floor::Rung) => Some("on a ladder"),
            _ if site.is_roofed(unit.body.center) => Some("under a roof"),
            _ => None,
        }
    }

    fn is_at_work(view: &View, unit: &Unit) -> bool {
        view.scenario.siege.is_some() && unit.activity.idle
    }

    /// The men stand too close for all their names, which would hide the castle.
    fn hides_name(view: &View, unit: &Unit) -> bool {
        view.scenario.siege.is_some()
            && unit.troop().fantastic().is_none()
            && unit.man().is_some_and(|man| !man.leader)
    }

    fn unit_signs(view: &View, unit: &Unit) -> Vec<Sign> {
        let (Some(site), Some(task)) = (Site::of(view), unit.modules.siege.task) else { return Vec::new() };
        let to = match task {
            Task::GoTo(at) => Some(at.vector()),
            Task::Use(id) | Task::Board(id, _) => Some(site.piece(id).body().center),
            Task::OpenGate(id) | Task::ShutGate(id) | Task::Barricade(id) => {
                Some(site.structure(id).body.center)
            }
            Task::Batter(target) | Task::SetFire(target) => site.body_of(target).map(|body| body.center),
            Task::Leave => None,
        };
        to.map(|to| Sign::Dashes { through: vec![unit.body.center, to], ink: Ink::Of(unit.side()) })
            .into_iter()
            .collect()
    }
}
