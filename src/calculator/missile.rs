//! `odds missile` and `roll missile`: one volley, using the same code as a real battle.

use super::body::{Body, body};
use super::prelude::*;
use crate::battle::core::fire::{Shooting, missile};
use crate::rules::missile::Volley;
use crate::rules::{Armor, MissileKind, mean};
use crate::scene::working::average;

#[derive(Args)]
pub struct Missile {
    /// Such as archers:7
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    pub shooters: Body,
    /// The target's armor: unarmored, half or full
    #[arg(long, value_name = "ARMOR", value_parser = |name: &str| names::find("armor", name, Armor::NAMES))]
    target: Armor,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl Missile {
    /// The shooters stand in two ranks at most, so all of them shoot.
    fn aim(&self, options: &Options) -> Result<Volley> {
        let troop = &self.shooters.troop;
        let weapon = troop
            .missile()
            .with_context(|| format!("{} have no bows, crossbows or thrown weapons", troop.title))?;
        ensure!(
            weapon.kind != MissileKind::Arquebus,
            "an arquebus ignores armor: each kills on 2+ within 6″, 4+ within 12″ and 5+ within 18″"
        );
        let armor = Armor::NAMES.iter().find(|named| named.1 == self.target).map(|named| named.0.to_owned());
        let target = UnitFile { troops: "heavy-foot".to_owned(), armor, ..UnitFile::default() };
        let trial = table::of_units(options, [self.shooters.unit(None), target], Aspect::Front)?;
        let [shooters, target] = trial.units();
        let aim =
            missile::aim(trial.view(), shooters, target).map_err(|why| anyhow!("there is no shot. {why}"))?;
        let Shooting::Volley(volley) = aim.roll else { bail!("this shot is not on the missile table") };
        Ok(volley)
    }

    pub fn volley(&self) -> Result<Volley> {
        self.aim(&self.rules.answer(&[], |options| self.odds(options))?.0)
    }

    pub fn odds(&self, options: &Options) -> Result<Answer> {
        let volley = self.aim(options)?;
        let chances = volley.chances();
        let possible = || (0..).zip(&chances).filter(|kills| *kills.1 > 0.0);
        let (title, mean) = (&self.shooters.troop.title, mean(&chances));
        let heading = format!("{title}: {}, average {}", working::volley(&volley), average(mean));
        let kills: Map<_, _> =
            possible().map(|(kills, &chance)| (kills.to_string(), Value::from(chance))).collect();
        let rows = possible().map(|(kills, &chance)| (count(kills, "kill", "kills"), chance)).collect();
        Ok(Answer::listing(heading, rows, json!({ "mean_kills": mean, "kills": kills })))
    }
}
