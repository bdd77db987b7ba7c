use anyhow::{Result, bail, ensure};
use clap::Args;
use serde_json::json;

use super::{Answer, Chart, RuleArgs};
use crate::battle::Opening;
use crate::rules::man_to_man::{self, Harness, Horse, Man, Mark, Mount, Role, Stance, Weapon};
use crate::rules::melee::Aspect;
use crate::rules::variants::armor::Health;
use crate::rules::{Rulebook, names};
use crate::scene::fencing;
use crate::scene::working::{count, percent};

#[derive(Args)]
pub struct Duel {
    /// Such as sword/chain-shield. Add /horse, /light-horse, /medium-horse, /heavy-horse, /leader or /berserker
    #[arg(long, value_name = "WEAPON/ARMOR", value_parser = man)]
    attacker: Man,
    /// Such as pike/leather
    #[arg(long, value_name = "WEAPON/ARMOR", value_parser = man)]
    defender: Man,
    /// The attacker has charged
    #[arg(long)]
    charge: bool,
    /// The side struck: front, left, right or rear
    #[arg(long, value_name = "SIDE", default_value = "front", value_parser = super::words::aspect)]
    from: Aspect,
    /// Who stands above the other, on a stair or a platform: attacker or defender
    #[arg(long, value_name = "WHO", value_parser = role)]
    above: Option<Role>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn role(text: &str) -> Result<Role> {
    Ok(names::find("man", text, Role::BOTH.map(|role| (role.name(), role)))?)
}

fn man(text: &str) -> Result<Man> {
    #[derive(Clone, Copy)]
    enum Extra {
        Horse(Horse),
        Leader,
        Berserker,
    }
    let [weapon, armor, extras @ ..] = &text.split('/').collect::<Vec<_>>()[..] else {
        bail!("write it as WEAPON/ARMOR, such as sword/chain-shield")
    };
    let weapon = names::find("weapon", weapon, Weapon::NAMES.iter().copied())?;
    let mut man = Man::new(&[weapon], names::find("armor", armor, Harness::NAMES.iter().copied())?);
    let fitting = Horse::under(man.harness);
    // A lance is no use on foot, so it brings its own horse.
    let mut horse = (weapon == Weapon::Lance).then_some(fitting);
    for extra in extras {
        let horses = Horse::NAMES
            .iter()
            .copied()
            .chain([("horse", fitting)])
            .map(|(name, horse)| (name, Extra::Horse(horse)));
        match names::find(
            "mount or trait",
            extra,
            horses.chain([("leader", Extra::Leader), ("berserker", Extra::Berserker)]),
        )? {
            Extra::Horse(named) => horse = Some(named),
            Extra::Leader => man.leader = true,
            Extra::Berserker => man.berserker = true,
        }
    }
    ensure!(!man.berserker || man.harness == Harness::LeatherShield, "a berserker's armor is leather-shield");
    Ok(Man {
        mount: horse.map(|horse| Mount { horse, barded: false }),
        health: Health::whole(Rulebook::stock().man_to_man.armor.hit_points),
        ..man
    })
}

impl Duel {
    pub(super) fn run(self) -> Result<Answer> {
        let (rulebook, options) = (Rulebook::stock(), self.rules.options()?);
        let met = man_to_man::Duel::new(&rulebook.man_to_man, &options, [self.attacker, self.defender]);
        let duel = man_to_man::Duel { from: self.from, charged: self.charge, above: self.above, ..met };
        let stances = [Stance::default(); 2];
        let (rounds, wins) = ([duel.clone(), duel.next_round()], duel.chances(stances));

        let mut lines = Vec::new();
        for round in &rounds {
            let opening = Opening::of(round, stances);
            let (first, why) = fencing::who_is_first(round, opening, ["the attacker", "the defender"]);
            lines.push(format!("Round {}: {first}: {why}", round.round));
            lines.push(format!(
                "  Blows: {}",
                fencing::order(&round.strokes(stances), opening, Role::BOTH.map(Role::name))
            ));
            for role in Role::BOTH.into_iter().filter(|&role| round.can_strike(role)) {
                let ((_, needs, working), blows) =
                    (fencing::terms(round, role, Mark::Man), round.blows(role, stances[role]));
                lines.push(format!(
                    "  The {} {needs}, with {} ({})",
                    role.name(),
                    count(blows, "blow", "blows"),
                    working
                ));
            }
        }
        lines.extend(Role::BOTH.map(|role| format!("The {} wins {}", role.name(), percent(wins[role]))));
        let [attacker, defender] = Role::BOTH.map(|role| {
            let (needs, blows) = (fencing::terms(&duel, role, Mark::Man).0, duel.blows(role, stances[role]));
            json!({ "needs": needs, "blows": blows, "wins": wins[role] })
        });
        let first_blow = rounds.map(|round| round.first_blow().0.name());
        Ok(Answer {
            chart: Chart::Chances(
                Role::BOTH.map(|role| (format!("The {} wins", role.name()), wins[role])).into(),
            ),
            text: lines.join("\n"),
            json: json!({ "attacker": attacker, "defender": defender, "first_blow": first_blow }),
        })
    }
}
