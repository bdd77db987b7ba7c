use rayon::prelude::*;

use super::prelude::*;
use crate::analysis::Share;
use crate::joust::{self, Computer, Level, odds};

const MOST_GAMES: u64 = 100_000_000;

#[derive(Args)]
pub struct Joust {
    /// How many jousts to ride
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// The first joust's seed; each later one counts up from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Red's player and Blue's: captain, general or marshal (the solved strategy), or recruit or random (any pair)
    #[arg(long, value_name = "A,B", default_value = "captain,captain", value_parser = players)]
    players: [PlayerKind; 2],
}

fn players(text: &str) -> Result<[PlayerKind; 2]> {
    ensure!(text.matches(',').count() == 1, "name Red's player and Blue's, such as captain,recruit");
    PlayerKind::parse_pair(text)
}

fn level(player: PlayerKind) -> Result<Level> {
    use PlayerKind as P;
    match player {
        P::Recruit | P::Random => Ok(Level::Recruit),
        P::Captain | P::General | P::Marshal | P::Tempered(..) => Ok(Level::Captain),
        P::Human => bail!("--players: a human jousts in the window: run `sandtable`, and choose Jousts"),
        P::Rush | P::Hold | P::Flanker | P::Grabber => bail!(
            "--players: {} does not joust; the choices are recruit, captain, general, marshal and random",
            player.name()
        ),
    }
}

impl Joust {
    pub fn run(self) -> Result<Report> {
        let levels = [level(self.players[Side::Red])?, level(self.players[Side::Blue])?];
        let (start, games) = (joust::Joust::default(), self.games);
        let winner = |game| Computer::seeded(self.seed.wrapping_add(game)).finish(start, levels).winner();
        let wins = (0..games)
            .into_par_iter()
            .map(winner)
            .map(|winner| Side::BOTH.map(|side| u64::from(winner == Some(side))))
            .reduce(|| [0; 2], |a, b| Side::BOTH.map(|side| a[side] + b[side]));
        let (draws, exact) = (games - wins.iter().sum::<u64>(), odds::of_joust(&start, levels));

        let mut table = Columns::new([Left, Right, Left, Right]);
        table.row(["Jousts", &games.to_string(), " SHARE (95% INTERVAL)", "EXACT"]);
        let rows = Side::BOTH.map(|side| {
            (format!("{} ({}) wins", side.title(), self.players[side].name()), wins[side], exact.wins[side])
        });
        for (label, number, chance) in rows.into_iter().chain([("Draws".to_owned(), draws, exact.draw)]) {
            let share = Share::of(number as f64, games).to_string();
            table.row([label, number.to_string(), share, format!("{:.1}%", 100.0 * chance)]);
        }
        let seeds = [self.seed, self.seed.wrapping_add(games - 1)];
        Ok(Report {
            text: format!("Seeds {} to {}\n{}", seeds[0], seeds[1], table.text()),
            json: json!({
                "games": games,
                "seeds": seeds,
                "wins": wins,
                "draws": draws,
                "exact": { "wins": exact.wins, "draw": exact.draw },
            }),
        })
    }
}
