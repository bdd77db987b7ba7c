use rayon::prelude::*;

use super::output::{Force, ensure_different_files};
use super::play::{Opening, open_window};
use super::prelude::*;
use crate::analysis::Share;
use crate::campaign::computer::Spending;
use crate::campaign::save::Save;
use crate::campaign::{self, CampaignFile, Outcome, stock};
use crate::rules::names;

const MOST_GAMES: u64 = 1_000_000;

#[derive(Args)]
pub struct Campaign {
    /// A stock campaign's name, a campaign file or a campaign's save
    #[arg(value_name = "NAME|FILE")]
    campaign: PathBuf,
    /// Have computers play this many campaigns, with no window [default with --json: 1]
    #[arg(long, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// The first campaign's seed; each later one counts up from it [default: 1, or a new one in the window]
    #[arg(long)]
    seed: Option<u64>,
    /// The band's player and the rival's, who also leads the band's enemies [default: captain,captain, or human,captain in the window]
    #[arg(long, value_name = "A,B", value_parser = PlayerKind::parse_pair)]
    players: Option<[PlayerKind; 2]>,
    /// What a computer buys for the band: mixed, archers, armor or numbers
    #[arg(long, default_value = "mixed", value_parser = |name: &str| names::find("way of spending", name, Spending::NAMES))]
    spending: Spending,
    /// Save the first campaign here, or in the window keep the campaign here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// How one campaign went for the band.
struct Played {
    winner: Side,
    battles: u64,
    won_the_first: bool,
    lost_early: bool,
    digest: u64,
}

pub fn source(name: &Path) -> Result<Source> {
    Ok(if super::is_file(name) { Source::read(name)? } else { stock::find(&name.to_string_lossy())? })
}

impl Campaign {
    /// Returns `None` if it has opened the window.
    pub fn run(self, as_json: bool) -> Result<Option<Report>> {
        if let Some(save) = &self.save {
            ensure_different_files(save, &self.campaign).and(self.force.allows(save))?;
        }
        let (source, is_watched) = (source(&self.campaign)?, !as_json && self.games.is_none());
        if Save::is_in(&source) {
            let is_as_saved =
                is_watched && self.seed.is_none() && self.players.is_none() && self.save.is_none();
            ensure!(
                is_as_saved,
                "a campaign's save keeps its own seed, players and file, and is played on only in the window"
            );
            return open_window(Opening::Campaign(Box::new(Save::read(&source)?), Some(self.campaign)))
                .map(|()| None);
        }
        ensure!(CampaignFile::is_in(&source), "{} is not a campaign", self.campaign.display());
        let file = CampaignFile::load(&source)?;
        if !is_watched {
            return self.simulate(&file).map(Some);
        }
        let players = self.players.unwrap_or(PlayerKind::SOLO);
        ensure!(
            players[Side::Red] == PlayerKind::Human,
            "in the window a human leads the band; give --games to have computers play"
        );
        let campaign = campaign::Campaign::begin(file, self.seed.unwrap_or_else(rand::random), players, true);
        let stamp = match &self.save {
            Some(path) => campaign.write(None, path)?,
            None => record::Stamp::of_text(""),
        };
        let save = Save { campaign, battle: None, stamp };
        open_window(Opening::Campaign(Box::new(save), self.save)).map(|()| None)
    }

    fn play(&self, file: &CampaignFile, seed: u64, save: Option<&Path>) -> Result<Played> {
        let mut campaign = campaign::Campaign::begin(
            file.clone(),
            seed,
            self.players.unwrap_or([PlayerKind::Captain; 2]),
            false,
        );
        let digest = campaign.play_out(self.spending, save.is_some()).map_err(anyhow::Error::msg)?;
        if let Some(path) = save {
            campaign.write(None, path)?;
        }
        let chapters = &campaign.bands[Side::Red].chapters;
        Ok(Played {
            winner: campaign.winner.context("the campaign has no winner")?,
            battles: campaign.battles(Side::Red) as u64,
            won_the_first: chapters.first().is_some_and(|chapter| chapter.outcome == Outcome::Won),
            lost_early: chapters.iter().take(3).any(|chapter| chapter.is_a_defeat()),
            digest,
        })
    }

    fn simulate(&self, file: &CampaignFile) -> Result<Report> {
        let (games, seed) = (self.games.unwrap_or(1), self.seed.unwrap_or(1));
        let bar =
            super::simulate::progress_bar(games)?.with_style(super::simulate::progress_style("campaigns")?);
        let play =
            |game: u64| self.play(file, seed.wrapping_add(game), self.save.as_deref().filter(|_| game == 0));
        let played: Result<Vec<_>> = (0..games).into_par_iter().map(play).inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();
        let played = played?;
        let count = |test: &dyn Fn(&Played) -> bool| played.iter().filter(|it| test(it)).count() as u64;
        let wins = Side::BOTH.map(|side| count(&|it| it.winner == side));
        let (first, early) = (count(&|it| it.won_the_first), count(&|it| it.lost_early));
        let recovered = count(&|it| it.lost_early && it.winner == Side::Red);
        let battles: u64 = played.iter().map(|it| it.battles).sum();
        let digest = format!("{:016x}", played.iter().fold(0, |sum: u64, it| sum.wrapping_add(it.digest)));
        let mut table = Columns::new([Left, Right, Left]);
        table.row(["Campaigns", &games.to_string(), " SHARE (95% INTERVAL)"]);
        let rows = [
            (format!("{} wins", file.band.name), wins[0], games),
            (format!("{} wins", file.rival.name), wins[1], games),
            ("The band wins its first battle".to_owned(), first, games),
            ("It loses one of its first three".to_owned(), early, games),
            ("It still wins the campaign".to_owned(), recovered, early),
        ];
        for (label, part, whole) in rows.into_iter().filter(|row| row.2 > 0) {
            table.row([label, part.to_string(), Share::of(part as f64, whole).to_string()]);
        }
        table.row(["The band's battles", &battles.to_string()]);
        table.row(["Digest", &digest]);
        let json = json!({
            "games": games,
            "wins": wins,
            "battles": battles,
            "digest": digest,
            "first_battles_won": first,
            "early_defeats": early,
            "wins_after_early_defeat": recovered,
        });
        Ok(Report {
            text: format!(
                "{}, seeds {seed} to {}\n{}",
                file.name,
                seed.wrapping_add(games - 1),
                table.text()
            ),
            json,
        })
    }
}
