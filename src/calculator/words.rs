//! The words that every kind of question shares.

use anyhow::Result;
use clap::Args;

use crate::rules::melee::Aspect;
use crate::rules::{Options, names};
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
        let mut options = Options::default();
        for (name, value) in &self.rules {
            options.set(name, value)?;
        }
        Ok(options)
    }

    /// For a sum that is Chainmail's own, with its morale.
    pub fn for_a_mass_melee(&self) -> Result<Options> {
        let options = self.options()?;
        let plain = options.has_chainmail_morale() && !options.has_hit_points();
        anyhow::ensure!(
            plain,
            "this is Chainmail's own round and morale: for the others try `odds morale` or `odds armor`"
        );
        Ok(options)
    }

    pub fn apply(&self, scenario: &mut Scenario) -> Result<()> {
        *scenario = scenario.with_rules(self.rules.iter().cloned())?;
        Ok(())
    }
}

pub fn aspect(text: &str) -> Result<Aspect> {
    Ok(names::find("side", text, ["front", "left", "right", "rear"].into_iter().zip(Aspect::ALL))?)
}
