//! Argument parsing shared by all the `odds` and `roll` commands.

use super::prelude::*;
use crate::rules::options::PRESET;
use crate::scenario::Scenario;

#[derive(Args)]
pub struct RuleArgs {
    /// Set a rule option, such as fatigue=off; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub rules: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as fatigue=off")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl RuleArgs {
    pub fn options(&self) -> Result<Options> {
        self.resolved(&[], None)
    }

    /// The options from `--rule`, except `left_out`, with `implied` values for options that were not given.
    fn resolved(&self, implied: &[(&str, &str)], left_out: Option<&str>) -> Result<Options> {
        let given =
            || self.rules.iter().filter(|rule| left_out.is_none_or(|name| !names::same(&rule.0, name)));
        let mut options = Options::default();
        for (name, value) in given() {
            options.set(name, value)?;
        }
        for (name, value) in implied.iter().filter(|rule| given().all(|other| !names::same(&other.0, rule.0)))
        {
            options.set(name, value)?;
        }
        Ok(options)
    }

    /// Runs `question` under these rules, then again without each rule, and refuses any rule that does not change the
    /// answer. Presets, and options set to the value they already have, are never refused.
    pub(super) fn answer(
        &self,
        implied: &[(&str, &str)],
        question: impl Fn(&Options) -> Result<Answer>,
    ) -> Result<(Options, Answer)> {
        let options = self.resolved(implied, None)?;
        let (answer, changes) = (question(&options)?, options.changes());
        for (at, (name, value)) in self.rules.iter().enumerate() {
            let mut again = options.clone();
            let name = again.set(name, value)?;
            if name == PRESET || self.rules[at + 1..].iter().any(|later| names::same(&later.0, name)) {
                continue;
            }
            ensure!(
                again == options,
                "--rule {name}={value} is undone by the preset after it: put the preset first"
            );
            let without = self.resolved(implied, Some(name))?;
            let is_idle = changes.contains_key(name)
                && without != options
                && question(&without).is_ok_and(|other| other.json == answer.json);
            ensure!(
                !is_idle,
                "--rule {name}={value} has no effect here: the answer is the same under {name}={}",
                without.named()[name]
            );
        }
        Ok((options, answer))
    }

    pub fn apply(&self, scenario: &Scenario) -> Result<Scenario> {
        Ok(scenario.with_rules(self.rules.iter().cloned())?)
    }
}

pub fn aspect(text: &str) -> Result<Aspect> {
    Ok(names::find("side", text, ["front", "left", "right", "rear"].into_iter().zip(Aspect::ALL))?)
}
