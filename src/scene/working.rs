//! Text that explains rolls. Used by the log, the previews and the `roll` command.

use super::prelude::*;
use crate::battle::core::fire::Shooting;
use crate::rules::melee::{Barred, HitValue, Pool, PoolRoll};
use crate::rules::missile::{Volley, VolleyRoll};
use crate::rules::morale::{MoraleResult, PostMelee};
use crate::rules::{Modifier, fantasy, gunpowder};

/// A rolled die, and whether it succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub face: u8,
    pub hit: bool,
    pub sides: u8,
}

/// The positions of a face's pips, relative to its center, as fractions of its width.
pub fn pips(face: u8) -> impl Iterator<Item = (f32, f32)> {
    let pairs = [(face >= 2, (0.26, 0.26)), (face >= 4, (0.26, -0.26)), (face == 6, (0.26, 0.0))];
    let spots = pairs.into_iter().filter(|pair| pair.0).flat_map(|(_, (x, y))| [(x, y), (-x, -y)]);
    spots.chain((face % 2 == 1).then_some((0.0, 0.0)))
}

/// One line of an explanation: some dice, then some words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub dice: Vec<Die>,
    pub text: String,
    /// Whether the line states the outcome rather than the calculation.
    pub result: bool,
}

impl Line {
    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn result(text: impl Into<String>) -> Self {
        Self { result: true, ..Self::note(text) }
    }

    /// Whether the line is a whole sentence that states an outcome.
    pub fn is_outcome(&self) -> bool {
        self.result && self.text.ends_with('.')
    }

    pub fn die(face: u8, sides: u8, hit: bool, text: impl Into<String>) -> Self {
        Self { dice: vec![Die { face, hit, sides }], ..Self::note(text) }
    }

    /// Six-sided dice that succeed or fail together.
    pub fn roll(faces: &[u8], hit: bool, text: impl Into<String>) -> Self {
        Self::hits(faces.iter().map(|&face| (face, hit)), text)
    }

    /// Six-sided dice, each with whether it succeeded.
    pub fn hits(dice: impl IntoIterator<Item = (u8, bool)>, text: impl Into<String>) -> Self {
        let dice = dice.into_iter().map(|(face, hit)| Die { face, hit, sides: 6 });
        Self { dice: dice.collect(), ..Self::note(text) }
    }
}

impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.sides == 6 { write!(f, "{}", self.face) } else { write!(f, "d{}: {}", self.sides, self.face) }
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if !self.dice.is_empty() {
            write!(f, "[{}] ", list(&self.dice, " "))?;
        }
        f.write_str(&self.text)
    }
}

pub fn list(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// Such as "Hob, Wat and Ned".
pub fn list_with_and(names: &[impl std::fmt::Display]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", list(others, ", ")),
        _ => list(names, ""),
    }
}

pub fn count(number: u32, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Formats a chance. Shows "<1%" or ">99%" rather than rounding to 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance {
        1e-9..0.005 => "<1%".to_owned(),
        0.995..0.999_999_999 => ">99%".to_owned(),
        _ => format!("{:.0}%", chance * 100.0),
    }
}

/// "5+" on one die, or plain "6".
pub fn on_die(least: i32) -> String {
    if least >= 6 { least.to_string() } else { format!("{least}+") }
}

/// "5 or more" on one die, or "a 6".
pub fn or_more(least: i32) -> String {
    if least >= 6 { format!("a {least}") } else { format!("{least} or more") }
}

/// Formats a mean. Shows "<0.1" rather than rounding to zero.
pub fn average(mean: f64) -> String {
    if (1e-9..0.05).contains(&mean) { "<0.1".to_owned() } else { format!("{:.1}", mean.abs()) }
}

/// "5 or more kills", or a note that penalties make a kill impossible.
pub fn kills_on(pool: &Pool) -> String {
    match pool.kills_on() {
        7.. if pool.commander_bonus => "only the commander's die can kill, on 6".to_owned(),
        7.. => "even a 6 cannot kill".to_owned(),
        least => format!("{} kills", or_more(least)),
    }
}

fn modifier(modifier: &Modifier) -> String {
    format!("{} {}", signed(modifier.0), modifier.1.title())
}

/// " (−1 tired, +1 commander)", or nothing.
pub fn modifiers(modifiers: &[Modifier]) -> String {
    match modifiers {
        [] => String::new(),
        _ => format!(" ({})", list(modifiers.iter().map(modifier), ", ")),
    }
}

pub fn needs(check: &Check) -> String {
    format!("{}+ on 2d6{}", check.needs, modifiers(&check.modifiers))
}

pub fn check(roll: &CheckRoll) -> Line {
    let (total, plus) = (roll.total(), modifiers(&roll.check.modifiers));
    let text = format!("The roll comes to {total}{plus}, and needs {} or more", roll.check.needs);
    Line::roll(&roll.dice, roll.passed(), text)
}

/// The lines of a log entry for a check: its cause, the roll and the result.
pub fn checked(cause: String, roll: &CheckRoll, result: impl Into<String>) -> [Line; 3] {
    [Line::note(cause), check(roll), Line::result(result)]
}

/// Explains the number of dice in a pool.
pub fn pool(pool: &Pool) -> String {
    if let Some(barred) = pool.barred {
        return String::from(match barred {
            Barred::PoleArmWall => "their weapons cannot reach past formed pole arms",
            Barred::StruckFromBehind => "no blows come back at an attack from the rear",
            Barred::Dark => "it is too dark to find the enemy",
            Barred::Unseen => "an enemy who was invisible cannot be hit in the first round",
            Barred::Immune => "no number of ordinary blows can harm it",
        });
    }
    let class = |title: &str, steps: &[Modifier]| match steps {
        [] => title.to_owned(),
        _ => format!("{title} ({})", list(steps.iter().map(|step| step.1.title()), ", ")),
    };
    let (dice, per) = pool.entry;
    let per = if per == 1 { "each".to_owned() } else { format!("for every {per} figures") };
    let mut parts = vec![format!(
        "{} as {} against {}, which gives {} {per}",
        count(pool.figures, "figure fights", "figures fight"),
        class(pool.attack.title(), &pool.attack_steps),
        class(pool.defense.title(), &pool.defense_steps),
        count(dice, "die", "dice"),
    )];
    parts.extend(pool.extra_dice.iter().map(|reason| format!("+1 die for {}", reason.title())));
    for added in &pool.added_dice {
        parts.push(format!("+{} for {}", count(added.0 as u32, "die", "dice"), added.1.title()));
    }
    parts.extend(
        pool.on_each_die.iter().map(|bonus| format!("{} on each die ({})", signed(bonus.0), bonus.1.title())),
    );
    parts.extend(pool.commander_bonus.then(|| "+1 on one die (commander)".to_owned()));
    parts.extend(pool.halved.then(|| "half the dice against the weapon of choice".to_owned()));
    parts.extend(match pool.weight {
        HitValue::Half => Some("kills halved between dwarves and the huge".to_owned()),
        HitValue::Whole => None,
        HitValue::Double => Some("these hits count double on an ogre".to_owned()),
    });
    parts.join(", ")
}

fn hits(number: u32) -> String {
    if number == 0 { "no hits".to_owned() } else { count(number, "hit", "hits") }
}

pub fn pool_roll(roll: &PoolRoll) -> Vec<Line> {
    let text = match roll.pool.dice {
        0 => "That is too few figures for a die".to_owned(),
        _ => format!("On each die {}, so they score {}", kills_on(&roll.pool), hits(roll.kills())),
    };
    let rolled =
        roll.pool.barred.is_none().then(|| Line::hits(roll.dice.iter().copied().zip(roll.hits()), text));
    [Line::note(pool(&roll.pool))].into_iter().chain(rolled).collect()
}

/// Who shoots at what.
pub fn volley(volley: &Volley) -> String {
    if volley.guns {
        let each = match volley.natural() {
            7.. => "of which even a 6 cannot kill".to_owned(),
            least => format!("each killing on {} whatever the armor", on_die(least.max(1))),
        };
        let working = match volley.modifiers.is_empty() {
            true => String::new(),
            false => format!(": the range needs {}{}", volley.high_from, modifiers(&volley.modifiers)),
        };
        return format!("{}, {each}{working}", count(volley.firing(), "arquebus", "arquebuses"));
    }
    let overhead = if volley.indirect { "over troops, as if at" } else { "at" };
    let cover = match volley.behind {
        Some(kind) => format!("; the cover of a {} halves the kills", kind.name()),
        None if volley.soft_cover => "; soft cover halves the kills".to_owned(),
        None => String::new(),
    };
    let after = volley
        .after
        .map_or(String::new(), |earlier| format!("; only what they add to the {earlier} who have shot"));
    let double = if volley.double { "; these hits count double on an ogre" } else { "" };
    format!(
        "{} {overhead} a target classed as {}{}{cover}{double}{after}",
        count(volley.firing(), "figure shoots", "figures shoot"),
        volley.armor.title(),
        modifiers(&volley.modifiers)
    )
}

pub fn shooting(shooting: &Shooting) -> String {
    match shooting {
        Shooting::Volley(shot) => volley(shot),
        Shooting::Single(shot) => super::blow_working::shot(shot),
        Shooting::Fantasy { strike, .. } => self::strike(strike.line, &strike.check),
        Shooting::Wounding(attack, _) => super::narration::variants::wounds::attack(attack),
        Shooting::Unerring => "an enchanted arrow kills one figure, with no roll".to_owned(),
    }
}

/// What a roll of 2d6 at a fantastic figure needs, and where that comes from.
pub fn strike(line: fantasy::Line, check: &Check) -> String {
    use fantasy::Line::*;
    let (number, plus) = (check.needs, modifiers(&check.modifiers));
    let table = || format!("Fantasy Combat Table: exactly {number} drives back, and {}+ kills", number + 1);
    match line {
        Table => table() + &plus,
        EnchantedArrow => format!("an enchanted arrow on the {}{plus}", table()),
        ElfSword => format!("an elf's magic sword kills on {number}+{plus}"),
        TrollSlaying => format!("it kills a true troll on {number}+{plus}"),
        Torch => format!("fire sets a treant alight on {number}+{plus}"),
        DragonShot => format!("an arrow brings down a flying dragon on {number}+{plus}"),
        Venom => format!("the one who is bitten dies unless he saves on {number}+"),
    }
}

pub fn volley_roll(roll: &VolleyRoll) -> Vec<Line> {
    let shot = &roll.volley;
    if shot.guns {
        let dice = roll.dice.iter().map(|&face| (face, i32::from(face) >= shot.natural()));
        return vec![
            Line::note(volley(shot)),
            Line::hits(dice, format!("They score {}", hits(roll.kills()))),
        ];
    }
    let groups = shot.groups.iter().zip(&roll.dice).map(|(&group, &die)| {
        let who =
            if shot.groups.len() > 1 { format!("for a group of {}, ", group.figures) } else { String::new() };
        let table = if group.low == group.high || shot.natural() <= 1 {
            format!("any roll kills {}", group.high)
        } else if shot.natural() > 6 {
            format!("any roll kills {}", group.low)
        } else {
            format!("{} kills {}, and a lower roll kills {}", or_more(shot.natural()), group.high, group.low)
        };
        Line::roll(&[die], shot.group_kills(group, die) == group.high && group.high > 0, who + &table)
    });
    [Line::note(volley(shot))].into_iter().chain(groups).collect()
}

/// Describes how far left or right a cannon shot deviates.
pub fn variation(steps: i32) -> String {
    let aside = Inches::new(f64::from(steps.abs()) * gunpowder::STEP);
    match steps {
        0 => "straight".to_owned(),
        1.. => format!("{aside} right"),
        _ => format!("{aside} left"),
    }
}

/// Describes how far long or short of its aim point a catapult stone lands.
pub fn miss(inches: i32) -> String {
    match inches {
        0 => "on target".to_owned(),
        1.. => format!("{inches}″ long"),
        _ => format!("{}″ short", -inches),
    }
}

/// What the losers of a round do, to follow "They".
pub fn verdict(verdict: MoraleResult) -> &'static str {
    match verdict {
        MoraleResult::BackHalf => "give ground in good order",
        MoraleResult::Back => "go back a move in good order",
        MoraleResult::Retreats => "retreat",
        MoraleResult::Routs => "rout",
        MoraleResult::Surrenders => "surrender",
    }
}

/// Lines showing each side's post-melee morale total, and the difference.
pub fn post_melee(test: &PostMelee, names: [&str; 2]) -> Vec<Line> {
    let sums = [0, 1].map(|side| {
        let (ours, theirs) = (&test.sides[side], &test.sides[1 - side]);
        let die = test.die.filter(|_| ours.lost < theirs.lost);
        let fewer = die.map(|die| {
            let (fewer, multiplier) = (theirs.lost - ours.lost, ours.multiplier(die));
            let plus = modifiers(&ours.modifiers);
            format!("{} for losing {fewer} fewer, times a roll of {multiplier}{plus}", fewer * multiplier)
        });
        let more = (ours.survivors() > theirs.survivors())
            .then(|| format!("{} for having more figures left", ours.survivors() - theirs.survivors()));
        let ratings = ours.units.iter().map(|(survivors, rating)| {
            let left = count(*survivors, "survivor", "survivors");
            format!("{} for {left}, times a morale rating of {rating}", survivors * rating)
        });
        let sum = list(fewer.into_iter().chain(more).chain(ratings), "; ");
        Line::roll(die.as_slice(), true, format!("{} scores {}: {sum}", names[side], test.totals[side]))
    });
    let mut difference = format!("The difference is {}", test.totals[0].abs_diff(test.totals[1]));
    if test.doubled {
        difference += &format!(", doubled in a small melee to {}", test.difference());
    }
    sums.into_iter().chain([Line::note(difference)]).collect()
}
