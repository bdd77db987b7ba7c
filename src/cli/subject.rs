//! What `render` and `export` make a picture or a page of.

use super::prelude::*;
use crate::lesson::Lesson;

pub enum Subject {
    Lesson(Box<Lesson>),
    Battle(Box<Game>),
}

/// `prefers_lesson` decides where a stock battle and a stock lesson share the name.
pub fn open(name: &Path, rules: &RuleArgs, prefers_lesson: bool) -> Result<Subject> {
    rules.options()?;
    let (battle, lesson) = (super::source(name), super::lesson::source(name));
    let [first, second] = if prefers_lesson { [lesson, battle] } else { [battle, lesson] };
    let source = first.or_else(|unknown| second.map_err(|_| unknown))?;
    if Lesson::is_in(&source) {
        return Ok(Subject::Lesson(Box::new(super::lesson::open(&source, rules)?.0)));
    }
    Ok(Subject::Battle(Box::new(match record::open(&source)? {
        Opened::Scenario(scenario) => Game::new(rules.apply(&scenario)?.into(), 0),
        Opened::Save(_) if !rules.rules.is_empty() => {
            bail!("a save keeps its own rules, so --rule does not apply to it")
        }
        Opened::Save(save) => save.game,
    })))
}
