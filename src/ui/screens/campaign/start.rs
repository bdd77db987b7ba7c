//! Beginning a campaign, or going on with one.

use super::opening::{self, Opening};
use crate::campaign::save::Save;
use crate::campaign::{Campaign, CampaignFile, stock};
use crate::scenario::source::Source;
use crate::storage;
use crate::ui::files::FileChooser;
use crate::ui::prelude::*;
use crate::ui::saves;
use crate::ui::screens::load::ago;

const SIDE_PANEL: f32 = 470.0;
const RIVALS: [(&str, PlayerKind); 5] = [
    ("Recruit", PlayerKind::Recruit),
    ("Captain", PlayerKind::Captain),
    ("General", PlayerKind::General),
    ("Marshal", PlayerKind::Marshal),
    ("A friend", PlayerKind::Human),
];
const REPLAYS: [(&str, bool); 2] = [("Battles may be replayed", true), ("Every result stands", false)];

#[derive(Resource)]
pub struct Start {
    folder: Folder,
    files: Vec<Result<CampaignFile, FileError>>,
    saves: Vec<Saved>,
    chooser: FileChooser,
    rival: PlayerKind,
    may_replay: bool,
    error: Option<String>,
}

struct Saved {
    path: PathBuf,
    title: String,
    about: String,
    is_confirming: bool,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Start>(Screen::Campaigns);
    app.add_screen(Screen::Campaigns, |screen: &mut Start, page, _| page.go = screen.show(&mut page.ui));
}

impl Start {
    /// `first` is a campaign that the player has just opened.
    pub fn new(folder: Folder, first: Option<CampaignFile>) -> Self {
        let stock = stock::all().map(|(_, source)| CampaignFile::load(&source));
        let own = saves::read_all(folder.campaigns(), CampaignFile::load).into_iter().map(|own| own.1);
        let saved = |(path, time): (PathBuf, _)| {
            let (title, about) = match Source::read(&path).and_then(|source| Save::read(&source)) {
                Ok(Save { campaign, .. }) => {
                    (campaign.file.name.clone(), format!("{} · {}", campaign.standing(), ago(time)))
                }
                Err(_) => (
                    path.file_stem().unwrap_or_default().display().to_string(),
                    "It cannot be read. Open says why.".to_owned(),
                ),
            };
            Saved { path, title, about, is_confirming: false }
        };
        Self {
            files: first.map(Ok).into_iter().chain(stock).chain(own).collect(),
            saves: saves::files_in(&[folder.campaign_saves()]).into_iter().map(saved).collect(),
            chooser: FileChooser::new(folder.campaigns()),
            folder,
            rival: PlayerKind::Captain,
            may_replay: true,
            error: None,
        }
    }

    /// With `marches`, the usual bands are raised and the first takes the safest job.
    fn begin(&self, file: CampaignFile, marches: bool) -> Result<Go, String> {
        let mut campaign =
            Campaign::begin(file, new_seed(), [PlayerKind::Human, self.rival], self.may_replay);
        for side in Side::BOTH {
            if marches || !campaign.is_human(side) {
                campaign.raise_usual_band(side)?;
            }
        }
        if marches {
            campaign.take_job(Side::Red, 0)?;
        }
        // If this fails, the next screen tries again and says why.
        let kept_at = opening::write(&campaign, &self.folder, None).ok();
        Ok(Go::Campaign(Box::new(Opening { campaign, battle: None, kept_at })))
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let page = Rect::from_center_size(
            ui.max_rect().center(),
            vec2(ui.max_rect().width().min(1400.0) - 54.0, ui.max_rect().height()),
        );
        let (header, body) = page.split_top_bottom_at_y(page.top() + 76.0);
        let (left, right) =
            body.with_max_y(body.bottom() - 14.0).split_left_right_at_x(body.right() - SIDE_PANEL);
        let back = widgets::header(ui, header, |ui| {
            ui.title("Campaign", 26.0);
            ui.note("Lead a band of named men through some ten battles. The campaign's rules are ours, and the battles the book's.");
        });
        let begun =
            widgets::column(ui, "campaigns", left.with_max_x(left.right() - 14.0), |ui| self.campaigns(ui));
        let opened = widgets::column(ui, "options", right, |ui| self.options_and_saves(ui));
        let opened = opened.map(|path| saves::load(&path).map_err(|error| error.to_string()));
        let go = begun.or(opened).and_then(|go| go.map_err(|error| self.error = Some(error)).ok());
        go.or(back.then_some(Go::Title))
    }

    fn campaigns(&mut self, ui: &mut Ui) -> Option<Result<Go, String>> {
        ui.spacing_mut().item_spacing.y = 10.0;
        let fault = |ui: &mut Ui, error: &str| {
            widgets::card(ui, theme::WARNING, |ui| {
                _ = ui.label(RichText::new(error).monospace().color(theme::WARNING))
            });
        };
        self.error.iter().for_each(|error| fault(ui, error));
        let mut chosen = None;
        for (at, file) in self.files.iter().enumerate() {
            let Ok(file) = file.as_ref().map_err(|error| fault(ui, &error.to_string())) else { continue };
            widgets::card(ui, theme::GOLD, |ui| {
                ui.title(&file.name, 22.0);
                ui.label(&file.briefing);
                ui.horizontal(|ui| {
                    let button = |label| Button::new(label).about(&file.name).size(250.0, 38.0);
                    let march = button("March to the first fight")
                        .key(widgets::DIGITS.get(at).copied())
                        .fill(theme::GOLD);
                    let marches = march.tip("With the usual band, to the safest job").show(ui);
                    if button("Raise my own band")
                        .tip("Spend the purse yourself, and choose the job")
                        .show(ui)
                        || marches
                    {
                        chosen = Some((file.clone(), marches));
                    }
                });
            });
        }
        forms::section(ui, "From a file");
        ui.note(format!(
            "Open a campaign or its save. Campaigns in {} are listed above.",
            self.folder.campaigns().display()
        ));
        let opened = self.chooser.show(ui).map(|path| saves::load(&path).map_err(|error| error.to_string()));
        chosen.map(|(file, marches)| self.begin(file, marches)).or(opened)
    }

    /// Returns a save to open.
    fn options_and_saves(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        forms::section(ui, "The rival");
        forms::segments(ui, "Rival", &mut self.rival, &RIVALS);
        ui.note(match self.rival {
            PlayerKind::Human => {
                "You take turns at this screen, each against the computer, and meet in the last battle."
            }
            _ => "He also leads every enemy that you meet on the road.",
        });
        forms::section(ui, "Second chances");
        forms::segments(ui, "Replays", &mut self.may_replay, &REPLAYS);
        ui.note("This cannot be changed once the campaign has begun.");
        if !self.saves.is_empty() {
            forms::section(ui, "Your campaigns");
        }
        let mut opened = None;
        self.saves.retain_mut(|save| {
            let mut is_deleted = false;
            widgets::card(ui, theme::NEUTRAL, |ui| {
                ui.truncated(theme::heading(&save.title, 17.0));
                ui.note(&save.about);
                ui.horizontal(|ui| {
                    opened = opened.take().or(Button::new("Open")
                        .about(&save.title)
                        .size(110.0, 28.0)
                        .show(ui)
                        .then(|| save.path.clone()));
                    is_deleted =
                        widgets::confirm(ui, "Delete", (110.0, 28.0), ui.max_rect(), &mut save.is_confirming);
                });
            });
            let removed = is_deleted.then(|| {
                storage::remove(&save.path).map(|()| _ = storage::remove(&saves::previous(&save.path)))
            });
            if let Some(Err(error)) = &removed {
                self.error = Some(format!("{} cannot be deleted: {error}", save.path.display()));
            }
            !matches!(removed, Some(Ok(())))
        });
        opened
    }
}
