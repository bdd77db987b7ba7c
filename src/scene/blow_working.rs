//! Text that explains blows and single shots. Used by the log, the previews, lessons and `odds duel`.

use super::narration::variants::wounds;
use super::prelude::*;
use crate::battle::Opening;
use crate::rules::man_to_man::{
    Blow, BlowRoll, Duel, Effect, FirstBlowReason, Mark, Parry, Place, Role, SingleShot, Stroke,
};

/// Why the man who strikes first does so.
pub fn precedence(opening: Opening) -> String {
    let [(his, high), (other, low)] = [opening.arms[opening.first], opening.arms[opening.first.other()]];
    let compared =
        |how: &str| format!("{}, class {high}, is {how} {}, class {low}", his.title(), other.title());
    match opening.why {
        FirstBlowReason::Rear => "he attacks from the rear, and gets no reply".to_owned(),
        FirstBlowReason::LeftFlank => "he attacks the left flank".to_owned(),
        FirstBlowReason::Above => "he is above his foe".to_owned(),
        FirstBlowReason::Couched => format!("he charged, and {}", compared("above")),
        FirstBlowReason::Longer => compared("2 or more above"),
        FirstBlowReason::MuchLighter => {
            format!("a defender slips in when his {}", compared("4 or more below"))
        }
        FirstBlowReason::Attacker => "he is the attacker, and nothing outweighs that".to_owned(),
        FirstBlowReason::AfterRear => "his foe is still turning from the attack on his rear".to_owned(),
        FirstBlowReason::Lighter => format!("once they have closed, {}", compared("2 or more below")),
        FirstBlowReason::HadIt => "he had the first blow last round".to_owned(),
        FirstBlowReason::FoeParries => "his foe gives up the first blow to parry".to_owned(),
        FirstBlowReason::Initiative => "it is his place in the initiative order".to_owned(),
        FirstBlowReason::FoeHelpless => "his foe is lying stunned".to_owned(),
    }
}

/// The reason for a blow's position in the order of blows.
pub fn place(stroke: Stroke, opening: Opening) -> String {
    let [(his, class), (other, foes)] = [opening.arms[stroke.by], opening.arms[stroke.by.other()]];
    match stroke.place {
        Place::First(_) => precedence(opening),
        Place::Reply => "he lives to strike back".to_owned(),
        Place::Unanswered => "his foe is not striking at him".to_owned(),
        Place::Horse => "from round 2 the horse strikes after its rider".to_owned(),
        Place::Heroic => "one who has several attacks makes them all together".to_owned(),
        Place::Extra => {
            let gap = if foes - class >= 8 { 8 } else { 4 };
            let (his, other) = (his.title(), other.title());
            format!("extra blow: {his}, class {class}, is {gap} or more below {other}, class {foes}")
        }
    }
}

/// What strikes: "sword", or "horse".
pub fn striker(stroke: Stroke, opening: Opening) -> String {
    if stroke.place == Place::Horse { "horse".to_owned() } else { opening.arms[stroke.by].0.title() }
}

/// The order of blows, such as "pike, sword, sword". Uses the men's names if they have the same weapon.
pub fn order(strokes: &[Stroke], opening: Opening, names: [&str; 2]) -> String {
    let alike = opening.arms[Role::Attacker].0 == opening.arms[Role::Defender].0;
    let word = |&stroke: &Stroke| match alike && stroke.place != Place::Horse {
        true => names[stroke.by].to_owned(),
        false => striker(stroke, opening),
    };
    let words: Vec<_> = strokes.iter().map(word).collect();
    let runs = words
        .chunk_by(|a, b| a == b)
        .map(|run| if run.len() > 3 { format!("{} ×{}", run[0], run.len()) } else { run.join(", ") });
    list(runs, ", ")
}

/// "sword against chain: kills on 8 or more (+1 leader), −2 for the parry".
pub fn blow(blow: &Blow) -> String {
    let effect = if blow.mark == Mark::Unhorse { "unhorses" } else { "kills" };
    let parried = blow.parry.map_or(String::new(), |parry| {
        let twelve =
            if blow.check.natural() + parry.takes_off > 12 { ", which cannot stop a 12" } else { "" };
        format!(", −{} for the parry{twelve}", parry.takes_off)
    });
    let (weapon, armor, plus) = (blow.weapon.title(), blow.against.title(), modifiers(&blow.check.modifiers));
    format!("{weapon} against {armor}: {effect} on {} or more{plus}{parried}", blow.check.needs)
}

/// For a man's first blow of a round, under any armor model: the roll needed, that as text, and the calculation.
pub fn terms(duel: &Duel, by: Role, mark: Mark) -> (i32, String, String) {
    let plain = duel.plain_blow(by, mark);
    match duel.wounding(by, &plain, duel.men[by.other()].health.dents) {
        Some(attack) => {
            let working = format!("{}; {:.1} on average", wounds::attack(&attack), attack.mean_damage());
            (attack.natural(), format!("needs {}", attack.natural()), working)
        }
        None => (plain.check.natural(), needs(plain.check.natural()), blow(&plain)),
    }
}

/// "Ned strikes first", and why. Under individual initiative this may depend on dice not yet rolled.
pub fn who_is_first(duel: &Duel, opening: Opening, names: [&str; 2]) -> (String, String) {
    let [first, second, together] = duel.orders();
    match opening.why {
        FirstBlowReason::Initiative if together == 1.0 => {
            ("Both strike at once".to_owned(), "their initiative is tied, so both can die".to_owned())
        }
        FirstBlowReason::Initiative if first.max(second) < 1.0 => {
            let why =
                format!("{} is first {}, and {} {}", names[0], percent(first), names[1], percent(second));
            ("The initiative decides".to_owned(), why)
        }
        _ => (format!("{} strikes first", names[opening.first]), precedence(opening)),
    }
}

/// The unmodified 2d6 roll needed, as text.
pub fn needs(natural: i32) -> String {
    match natural {
        13.. => "cannot kill".to_owned(),
        _ => format!("needs {}", natural.max(2)),
    }
}

pub fn parry(parry: Parry, blows: u32) -> String {
    let left = if blows == 0 { "no blow".to_owned() } else { count(blows, "blow", "blows") };
    let risk = if parry.can_break { " A roll of exactly the kill number breaks his weapon." } else { "" };
    format!("It takes {} off the first blow at him, and leaves him {left}.{risk}", parry.takes_off)
}

pub fn effect(roll: &BlowRoll, enemy: &str) -> String {
    match roll.effect() {
        Effect::Misses => "A miss.".to_owned(),
        Effect::Parried => format!("{enemy} turns it aside."),
        Effect::BreaksWeapon => format!("{enemy} stops it, but his weapon breaks."),
        Effect::Kills => format!("{enemy} is killed."),
        Effect::Unhorses => format!("{enemy} is unhorsed."),
        Effect::KillsHorse => format!("{enemy}'s horse is killed."),
    }
}

/// "short bow at 6.1″, medium range, against chain and shield: kills on 10 or more".
pub fn shot(shot: &SingleShot) -> String {
    let (over, against) = if shot.indirect { (" over others", "as if against") } else { ("", "against") };
    let (weapon, band, armor) = (shot.weapon.title(), shot.band.title(), shot.against.title());
    let needs = format!("kills on {} or more{}", shot.check.needs, modifiers(&shot.check.modifiers));
    format!("{weapon} at {}{over}, {band} range, {against} {armor}: {needs}", shot.distance)
}
