use super::prelude::*;
use super::simulate;
use crate::analysis::comparison::{Comparison, OptionRun};

#[derive(Args)]
pub struct Compare {
    /// A stock battle's name, or a scenario file
    scenario: PathBuf,
    /// The rule option whose values are compared, such as morale
    #[arg(long, value_name = "RULE")]
    vary: String,
    /// How many battles to play under each value
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// The first battle's seed; each later one counts up from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Red's player and Blue's: recruit, captain, general, marshal, random, rush, hold, flanker or grabber
    #[arg(long, value_name = "A,B", default_value = "captain,captain", value_parser = PlayerKind::parse_pair)]
    players: [PlayerKind; 2],
    #[command(flatten)]
    rules: RuleArgs,
}

fn row(trial: &OptionRun) -> Vec<String> {
    if let Err(why) = &trial.contest {
        return vec![trial.value.to_owned(), format!("not played: {why}")];
    }
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let [red, blue] = Side::BOTH.map(|side| trial.share(Some(side)).to_string());
    let [red_lost, blue_lost] = Side::BOTH.map(|side| percent(trial.lost(side).mean));
    let (drawn, turns) = (percent(trial.share(None).rate), format!("{:.1}", trial.turns().mean));
    vec![trial.value.to_owned(), red, blue, drawn, red_lost, blue_lost, turns]
}

fn json(trial: &OptionRun) -> serde_json::Value {
    if let Err(why) = &trial.contest {
        return json!({ "value": trial.value, "wins": [0, 0], "draws": 0, "refused": why });
    }
    let winners: Vec<_> =
        trial.games.iter().map(|game| game.winner.map(|side| side.title().to_lowercase())).collect();
    json!({
        "value": trial.value,
        "wins": Side::BOTH.map(|side| trial.count(Some(side))),
        "draws": trial.count(None),
        "win_rates": Side::BOTH.map(|side| trial.share(Some(side))),
        "draw_rate": trial.share(None),
        "lost": Side::BOTH.map(|side| trial.lost(side)),
        "turns": trial.turns(),
        "winners": winners,
    })
}

impl Compare {
    pub fn run(self) -> Result<Report> {
        let scenario = super::open_scenario(&self.scenario, &self.rules)?;
        let comparison = Comparison::new(&scenario, &self.vary, self.players)?;
        let bar = simulate::progress_bar(comparison.playable() * self.games)?;
        let played = comparison.play(self.seed, self.games, || {
            bar.inc(1);
            true
        });
        bar.finish_and_clear();
        let (Comparison { rule, trials }, last) = (played?, self.seed.wrapping_add(self.games - 1));
        let mut table = Columns::new([Left, Left, Left, Right, Right, Right, Right]);
        let name = rule.to_uppercase();
        table.row([
            name.as_str(),
            "RED WINS (95% INTERVAL)",
            "BLUE WINS",
            "DRAWN",
            "RED LOST",
            "BLUE LOST",
            "TURNS",
        ]);
        trials.iter().for_each(|trial| table.row(row(trial)));
        let text = format!("{}, seeds {} to {last}\n{}", scenario.file.name, self.seed, table.text());
        let results: Vec<_> = trials.iter().map(json).collect();
        let json =
            json!({ "rule": rule, "games": self.games, "seeds": [self.seed, last], "results": results });
        Ok(Report { text, json })
    }
}
