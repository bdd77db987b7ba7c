use super::prelude::*;
use crate::lesson::Lesson;

#[derive(Args)]
pub struct Play {
    /// A stock battle's name, a scenario file or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    battle: PathBuf,
    /// Red's player and Blue's: human, recruit, captain, general, marshal, random, rush, hold, flanker or grabber [default: human,captain, or a save's own]
    #[arg(long, value_name = "A,B", value_parser = PlayerKind::parse_pair)]
    players: Option<[PlayerKind; 2]>,
    /// Seed for the dice [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let (game, players) = match super::open(&self.battle)? {
            Opened::Scenario(scenario) => {
                let seed = self.seed.unwrap_or_else(rand::random);
                (Game::new(self.rules.apply(&scenario)?.into(), seed), PlayerKind::SOLO)
            }
            Opened::Save(_) if self.seed.is_some() || !self.rules.rules.is_empty() => {
                bail!("a save keeps its own dice and rules, so --seed and --rule do not apply to it")
            }
            Opened::Save(save) => (save.game, PlayerKind::pair(&save.players)),
        };
        open_window(Opening::Battle(Box::new(game), self.players.unwrap_or(players)))
    }
}

/// The first screen to show.
pub enum Opening {
    Title,
    Battle(Box<Game>, [PlayerKind; 2]),
    Lesson(Box<Lesson>),
    /// With the file that it is kept in, if it has one yet.
    Campaign(Box<crate::campaign::save::Save>, Option<PathBuf>),
}

impl Opening {
    fn instead(&self) -> &'static str {
        match self {
            Self::Lesson(_) => {
                "A lesson can still be read with --text, or drawn with `sandtable render NAME -o lesson.gif`."
            }
            Self::Campaign(..) => {
                "Computers can still play a campaign: try `sandtable campaign free-company --games 1`."
            }
            _ => "Battles can still be played with no window: try `sandtable simulate first-battle`.",
        }
    }
}

#[cfg(feature = "gui")]
pub fn open_window(opening: Opening) -> Result<()> {
    use crate::ui::Go;
    let instead = opening.instead();
    let go = match opening {
        Opening::Title => Go::Title,
        Opening::Battle(game, players) => Go::Battle(game, players),
        Opening::Lesson(lesson) => Go::Lesson(lesson),
        Opening::Campaign(save, path) => Go::saved_campaign(*save, path),
    };
    crate::ui::platform::open_window(go).map_err(|missing| anyhow::anyhow!("{missing}\n{instead}"))
}

#[cfg(not(feature = "gui"))]
pub fn open_window(opening: Opening) -> Result<()> {
    bail!("this copy was built without the `gui` feature, so it has no window.\n{}", opening.instead())
}
