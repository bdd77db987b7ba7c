use super::output::{Force, ensure_different_files};
use super::prelude::*;
use crate::rules::{Rulebook, names};
use crate::scenario::{Army, Scale, points};
use crate::setup::lists::{self, Period};
use crate::setup::{Choice, Goal, Recipe};

#[derive(Args)]
pub struct Generate {
    /// For each side, though a river's defender has fewer [default: 300, or 36 for a skirmish]
    #[arg(long)]
    points: Option<f64>,
    /// The same seed gives the same battle [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Where to write the scenario [default: print it]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// mass or skirmish [default: mass, or an army file's own]
    #[arg(long, value_parser = |name: &str| names::find("scale", name, Scale::NAMES))]
    scale: Option<Scale>,
    /// dark-ages, crusades, mongol-invasions, hundred-years, renaissance or fantasy [default: by lot]
    #[arg(long, value_parser = lists::period)]
    period: Option<&'static Period>,
    /// pitched-battle, hold-the-hill, river-crossing or raid-on-the-baggage [default: by lot]
    #[arg(long, value_parser = |name: &str| names::find("objective", name, Goal::NAMES))]
    objective: Option<Goal>,
    /// Who crosses the river, raids the baggage or besieges: red or blue [default: by lot]
    #[arg(long, value_name = "SIDE", value_parser = |name: &str| names::find("side", name, Side::NAMES))]
    attacker: Option<Side>,
    /// Red's army: a list, such as english, law or chaos, or an army file [default: by lot]
    #[arg(long, value_name = "LIST|FILE")]
    red: Option<PathBuf>,
    /// Blue's army
    #[arg(long, value_name = "LIST|FILE")]
    blue: Option<PathBuf>,
    /// Dice for neutral creatures, such as a giant and elves, who join the winner over and above his points
    #[arg(long)]
    neutrals: bool,
    /// A siege, in which the garrison has the points and the attacker at least twice as many
    #[arg(long, conflicts_with_all = ["objective", "neutrals"])]
    siege: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

fn choice(name: Option<&Path>) -> Result<Choice> {
    Ok(match name {
        None => Choice::Any,
        Some(path) if super::is_file(path) => Choice::Own(Box::new(Army::load(&Source::read(path)?)?)),
        Some(name) => Choice::List(lists::list(&name.to_string_lossy())?),
    })
}

impl Generate {
    pub fn run(self) -> Result<Report> {
        if let Some(output) = &self.output {
            self.red.iter().chain(&self.blue).try_for_each(|army| ensure_different_files(output, army))?;
            self.force.allows(output)?;
        }
        let armies = [choice(self.red.as_deref())?, choice(self.blue.as_deref())?];
        let own =
            armies.iter().find_map(|choice| if let Choice::Own(army) = choice { Some(army) } else { None });
        let scale = self
            .scale
            .or(self.siege.then_some(Scale::Skirmish))
            .or(own.map(|army| army.scale()))
            .unwrap_or_default();
        let budget = self.points.or(own.map(|army| army.budget));
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let recipe = Recipe {
            scale,
            period: self.period,
            points: budget.unwrap_or(scale.setup().usual_points),
            armies,
            goal: self.objective,
            attacker: self.attacker,
            neutrals: self.neutrals,
            siege: self.siege,
            seed,
            prices: crate::setup::prices::FAIR_PRICES.clone(),
        };
        let scenario = Scenario::new(recipe.generate().map_err(|cause| anyhow!(cause))?, Rulebook::stock())?;
        let mut scenario = self.rules.apply(&scenario)?;
        crate::setup::give_torches(&mut scenario.file);
        let scenario = Scenario::new(scenario.file, Rulebook::stock())?;
        let (written, sides) =
            (scenario.file.text()?, Side::BOTH.map(|side| (scenario.army_name(side), scenario.points(side))));
        let text = match &self.output {
            Some(path) => {
                record::overwrite_file(path, written.as_bytes())?;
                let [red, blue] = sides.map(|(name, cost)| format!("{name} ({} points)", points(cost)));
                let (path, name) = (path.display(), &scenario.file.name);
                format!("{path}: \"{name}\", from seed {seed}: {red} against {blue}")
            }
            None => format!("// From seed {seed}.\n{}", written.trim_end()),
        };
        let json = json!({
            "file": self.output.as_ref().map(|path| path.to_string_lossy()),
            "name": scenario.file.name,
            "seed": seed,
            "figures": scenario.figures(),
            "armies": sides.map(|(name, points)| json!({ "name": name, "points": points })),
            "scenario": written,
        });
        Ok(Report { text, json })
    }
}
