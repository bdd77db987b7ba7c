use super::prelude::*;
use crate::battle::Opening;
use crate::battle::core::movement::charge;
use crate::battle::scale::man_to_man::duels;
use crate::rules::man_to_man::{self, Horse, Mark, Role, Stance, Weapon};
use crate::scenario::FigureFile;
use crate::scene::blow_working;

#[derive(Args)]
pub struct Duel {
    /// Such as sword/chain-shield. Add /horse, /light-horse, /medium-horse, /heavy-horse, /leader or /berserker
    #[arg(long, value_name = "WEAPON/ARMOR", value_parser = man)]
    attacker: Box<FigureFile>,
    /// Such as pike/leather
    #[arg(long, value_name = "WEAPON/ARMOR", value_parser = man)]
    defender: Box<FigureFile>,
    /// The attacker has charged
    #[arg(long)]
    charge: bool,
    /// The side struck: front, left, right or rear
    #[arg(long, value_name = "SIDE", default_value = "front", value_parser = super::args::aspect)]
    from: Aspect,
    /// Who stands above the other, on a stair or a platform: attacker or defender
    #[arg(long, value_name = "WHO", value_parser = role)]
    above: Option<Role>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

fn role(text: &str) -> Result<Role> {
    Ok(names::find("man", text, Role::BOTH.map(|role| (role.name(), role)))?)
}

fn man(text: &str) -> Result<Box<FigureFile>> {
    let [weapon, armor, extras @ ..] = &text.split('/').collect::<Vec<_>>()[..] else {
        bail!("write it as WEAPON/ARMOR, such as sword/chain-shield")
    };
    let mut man = FigureFile {
        weapon: Some((*weapon).to_owned()),
        armor: Some((*armor).to_owned()),
        // A lance cannot be used on foot, so it implies a horse.
        mount: names::same(weapon, Weapon::Lance.name()).then(|| "horse".to_owned()),
        ..FigureFile::default()
    };
    for extra in extras {
        let known = Horse::NAMES.iter().map(|horse| horse.0).chain(["horse", "leader", "berserker"]);
        match names::find("mount or trait", extra, known.map(|name| (name, name)))? {
            "leader" => man.leader = true,
            "berserker" => man.berserker = true,
            horse => man.mount = Some(horse.to_owned()),
        }
    }
    Ok(Box::new(man))
}

impl Duel {
    pub fn odds(&self, options: &Options) -> Result<Answer> {
        let named = |role: Role| FigureFile {
            name: role.name().to_owned(),
            ..*[&self.attacker, &self.defender][role].clone()
        };
        let trial = table::of_men(options, Role::BOTH.map(named))?;
        if self.charge {
            charge::may_charge(trial.view(), trial.units()[0]).map_err(|why| {
                anyhow!("the attacker cannot charge. {}", why.words(crate::scenario::Scale::Skirmish))
            })?;
        }
        let met = duels::between(trial.view(), trial.units()).context("these two do not fight man to man")?;
        let duel = man_to_man::Duel { from: self.from, charged: self.charge, above: self.above, ..met };
        let stances = [Stance::default(); 2];
        let (rounds, wins) = ([duel.clone(), duel.next_round()], duel.chances(stances));

        let mut lines = Vec::new();
        let dark = duel.men.iter().all(|man| man.barred);
        lines.extend(dark.then(|| "It is too dark for either man to strike.".to_owned()));
        for round in rounds.iter().filter(|_| !dark) {
            let opening = Opening::of(round, stances);
            let (first, why) = blow_working::who_is_first(round, opening, ["the attacker", "the defender"]);
            lines.push(format!("Round {}: {first}: {why}", round.round));
            let order = blow_working::order(&round.strokes(stances), opening, Role::BOTH.map(Role::name));
            lines.push(format!("  Blows: {order}"));
            for role in Role::BOTH.into_iter().filter(|&role| round.can_strike(role)) {
                let (_, needs, working) = blow_working::terms(round, role, Mark::Man);
                let blows = count(round.blows(role, stances[role]), "blow", "blows");
                lines.push(format!("  The {} {needs}, with {blows} ({working})", role.name()));
            }
        }
        let chances = Role::BOTH.map(|role| (format!("The {} wins", role.name()), wins[role]));
        lines.extend(chances.iter().map(|(words, chance)| format!("{words} {}", percent(*chance))));
        let [attacker, defender] = Role::BOTH.map(|role| {
            let (needs, blows) =
                (blow_working::terms(&duel, role, Mark::Man).0, duel.blows(role, stances[role]));
            json!({ "needs": needs, "blows": blows, "wins": wins[role] })
        });
        let first_blow = rounds.map(|round| round.first_blow().0.name());
        let json = json!({ "attacker": attacker, "defender": defender, "first_blow": first_blow });
        Ok(Answer { text: lines.join("\n"), json, chart: Chart::Chances(chances.into()) })
    }
}
