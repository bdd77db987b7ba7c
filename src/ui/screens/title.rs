//! The title screen.

use std::sync::LazyLock;

use super::picker::Category;
use super::recovered::Recovered;
use crate::ui::files;
use crate::ui::platform::IS_BROWSER;
use crate::ui::prelude::*;

const PANEL: (f32, f32) = (460.0, 612.0);
const WIDTH: f32 = 372.0;
/// The height of the Continue section.
const CONTINUE: f32 = 80.0;
/// The frames that it takes for the buttons to reach the screen. The stock battles are loaded after them.
const FRAMES_BEFORE_LOADING: u32 = 3;

#[derive(Resource)]
pub struct Title {
    /// The battle that was played last, unless it is over.
    unfinished: Option<Go>,
    /// Whether `unfinished` is an earlier save, used because the latest is damaged.
    earlier: bool,
    recovered: Recovered,
    /// The frames that it has been shown for.
    frames: u32,
}

pub fn plugin(app: &mut App) {
    app.remove_on_exit::<Title>(Screen::Title);
    app.add_screen(Screen::Title, |screen: &mut Title, page, client| {
        page.go = screen.show(&mut page.ui, &mut client.stock)
    });
}

impl Title {
    pub fn new(folder: &Folder) -> Self {
        let (unfinished, earlier) = folder.unfinished().unzip();
        Self { unfinished, earlier: earlier.unwrap_or(false), recovered: Recovered::find(folder), frames: 0 }
    }

    /// Draws the battle with most terrain. In the first frames it draws only grass, unless the battles are already loaded.
    fn show_backdrop(&mut self, ui: &Ui, stock: &mut LazyLock<Vec<Backdrop>>) {
        self.frames = self.frames.saturating_add(1);
        if self.frames <= FRAMES_BEFORE_LOADING && LazyLock::get(stock).is_none() {
            ui.painter().rect_filled(ui.max_rect(), 0.0, theme::GRASS);
            return ui.ctx().request_repaint();
        }
        let battles = stock.iter_mut().filter(|battle| {
            battle.view.scenario.scale.window().category == Category::Battles
                && battle.view.ground().size.x < 100.0
        });
        if let Some(backdrop) = battles.max_by_key(|battle| battle.view.ground().features.len()) {
            backdrop.picture(ui, ui.max_rect());
        }
    }

    fn show(&mut self, ui: &mut Ui, stock: &mut LazyLock<Vec<Backdrop>>) -> Option<Go> {
        let window = ui.max_rect();
        self.show_backdrop(ui, stock);
        let height = PANEL.1 + if self.unfinished.is_some() { CONTINUE } else { 0.0 };
        let panel = Rect::from_center_size(window.center(), vec2(PANEL.0, height));
        ui.painter().rect_filled(panel.translate(vec2(5.0, 7.0)), 14.0, theme::PANEL.with_opacity(0.35));
        ui.painter().rect_filled(panel, 14.0, theme::PANEL);
        let border = (1.0, theme::GOLD.with_opacity(0.6));
        ui.painter().rect_stroke(panel.shrink(8.0), 9.0, border, StrokeKind::Inside);
        let recovered = self.recovered.show(ui, panel);
        widgets::region(ui, "title", panel.shrink(36.0), Layout::top_down(Align::Center), |ui| {
            ui.title("Sand Table", 54.0);
            let subtitle = RichText::new("Medieval and fantasy battles,\nby the rules of Chainmail");
            ui.label(subtitle.size(17.0).color(theme::GOLD));
            ui.add_space(22.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            let button = |label, key: Key| Button::new(label).key(key).size(WIDTH, 44.0);
            let mut go = None;
            let mut first = button("New battle", Key::Enter).fill(theme::GOLD);
            if let Some(which) = self.unfinished.as_ref().and_then(in_words) {
                if button("Continue", Key::Enter).fill(theme::GOLD).show(ui) {
                    go = self.unfinished.take();
                }
                let warning = theme::note("The last save is damaged: this is the autosave before it.")
                    .color(theme::WARNING);
                ui.truncated(if self.earlier { warning } else { theme::note(which) });
                first = button("New battle", Key::N);
            }
            let link = |label, key, to: Go| (button(label, key), Some(to));
            let guided = button("First Battle", Key::F).tip("A short battle with advice at every step");
            let rows = [
                vec![(first, Some(Go::Picker)), link("Campaign", Key::C, Go::Campaigns(None))],
                vec![(guided, None), link("Quick battle", Key::K, Go::Quick(None))],
                vec![
                    link("Army builder", Key::A, Go::Builder),
                    link("Table editor", Key::T, Go::Editor(None)),
                ],
                vec![link("Lessons", Key::E, Go::Lessons), link("The rules lab", Key::B, Go::Lab)],
                vec![link("Jousts", Key::J, Go::Jousts), link("Load a battle", Key::L, Go::Load)],
                vec![link("Rules", Key::F1, Go::Rules(None)), link("Settings", Key::O, Go::Settings)],
            ];
            for row in rows {
                let width = (WIDTH + 8.0) / row.len() as f32 - 8.0;
                ui.allocate_ui_with_layout(vec2(WIDTH, 44.0), Layout::left_to_right(Align::Center), |ui| {
                    for (button, to) in row {
                        if button.size(width, 44.0).show(ui) {
                            go = to.or_else(|| first_battle(stock));
                        }
                    }
                });
            }
            let quit = !IS_BROWSER && Button::new("Quit").command(Key::Q).size(WIDTH, 44.0).show(ui);
            if IS_BROWSER
                && Button::new("Licenses")
                    .tip("Of the fonts and libraries in this page")
                    .size(WIDTH, 44.0)
                    .show(ui)
            {
                files::export(
                    ui.ctx(),
                    "Sand Table licenses",
                    "txt",
                    Ok::<_, String>(crate::NOTICES.to_owned()),
                );
            }
            ui.add_space(16.0);
            ui.small_note("An unofficial aid. Chainmail belongs to its owners.");
            go.or(recovered).or(quit.then_some(Go::Quit))
        })
    }
}

/// Which battle or campaign is unfinished, and how far it has got.
fn in_words(unfinished: &Go) -> Option<String> {
    match unfinished {
        Go::Saved { save, .. } => {
            let view = save.game.table();
            let turn = view.options().turn_title().to_lowercase();
            Some(format!("{}, {turn} {}", view.scenario.file.name, view.turn().max(1)))
        }
        Go::Campaign(opening) => Some(opening.campaign.standing()),
        _ => None,
    }
}

fn first_battle(stock: &[Backdrop]) -> Option<Go> {
    let tutorial = stock.iter().map(|battle| &battle.view.scenario).find(|scenario| scenario.file.hints)?;
    Some(Go::new_battle(tutorial.clone(), [PlayerKind::Human, PlayerKind::Recruit]))
}
