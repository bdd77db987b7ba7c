//! What `render` and `export` make a picture or a page of.

use super::prelude::*;
use crate::lesson::Lesson;

pub enum Subject {
    Lesson(Box<Lesson>),
    Battle(Box<Game>),
}

/// `prefers_lesson` decides where a stock battle and a stock lesson share the name.
pub fn find(name: &Path, prefers_lesson: bool) -> Result<Source> {
    let finders = [super::source, super::lesson::source];
    let [first, second] = [prefers_lesson, !prefers_lesson].map(|is_lesson| finders[usize::from(is_lesson)]);
    first(name).or_else(|unknown| second(name).map_err(|_| unknown))
}

pub fn open(source: &Source, rules: &RuleArgs) -> Result<Subject> {
    rules.options()?;
    if Lesson::is_in(source) {
        return Ok(Subject::Lesson(Box::new(super::lesson::open(source, rules)?.0)));
    }
    Ok(Subject::Battle(Box::new(match record::open(source)? {
        Opened::Scenario(scenario) => Game::new(rules.apply(&scenario)?.into(), 0),
        Opened::Save(_) if !rules.rules.is_empty() => {
            bail!("a save keeps its own rules, so --rule does not apply to it")
        }
        Opened::Save(save) => save.game,
    })))
}
