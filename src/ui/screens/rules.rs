//! The rule reference: a list to search, and the article that is open.

use bevy_egui::egui::{Grid, TextEdit};

use crate::rules::Options;
use crate::scene::reference::{self, ARTICLES, AppliesTo, Article, Passage};
use crate::ui::prelude::*;

const WIDTH: f32 = 1160.0;
const LIST: f32 = 270.0;
/// The maximum width of article text, for readability.
const PROSE: f32 = 720.0;

pub struct Reader {
    words: String,
    found: Vec<usize>,
    open: usize,
    /// The list has yet to be scrolled to the open article.
    fresh: bool,
}

impl Reader {
    pub fn at(article: Option<usize>) -> Self {
        Self { words: String::new(), found: reference::search(""), open: article.unwrap_or(0), fresh: true }
    }

    /// Shows the reference, with the tables of `battle` if given. Returns whether to close the dialog.
    pub fn show(&mut self, ui: &Ui, battle: Option<&Scenario>) -> bool {
        let height = (ui.ctx().viewport_rect().height() - 150.0).min(820.0);
        let (rulebook, options) = battle.map_or((Rulebook::stock(), Options::default()), |battle| {
            (battle.rulebook.clone(), battle.options.clone())
        });
        widgets::titled_dialog(ui, "rules", "The rules", WIDTH, |ui| {
            let (body, _) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::hover());
            let (list, page) = body.split_left_right_at_x(body.left() + LIST);
            widgets::region(ui, "contents", list, Layout::top_down_justified(Align::Min), |ui| {
                self.contents(ui)
            });
            widgets::vertical(ui, "article", page.with_min_x(page.left() + 24.0), |ui| {
                let scroll = ScrollArea::both().id_salt(self.open).auto_shrink(false);
                scroll.show(ui, |ui| article(ui, &ARTICLES[self.open], &rulebook, &options));
            });
        })
    }

    fn contents(&mut self, ui: &mut Ui) {
        let search = TextEdit::singleline(&mut self.words).hint_text("Search").char_limit(80);
        let search = ui.add(search.margin(vec2(8.0, 6.0)).background_color(theme::CARD));
        if ui.memory(|memory| !memory.has_focus(search.id)) {
            search.request_focus();
        }
        if search.changed() {
            self.found = reference::search(&self.words);
            self.open = self.found.first().copied().unwrap_or(self.open);
        }
        if self.found.is_empty() {
            ui.note("No rule has all those words.");
        }
        ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().button_padding.y = 3.0;
            let mut chapter = "";
            for &at in &self.found {
                let article = &ARTICLES[at];
                if self.words.trim().is_empty()
                    && std::mem::replace(&mut chapter, &article.chapter) != article.chapter
                {
                    ui.add_space(8.0);
                    ui.label(theme::heading(&article.chapter, 14.5).color(theme::GOLD));
                }
                let ink = if at == self.open { theme::PANEL } else { theme::TEXT };
                let line =
                    ui.selectable_label(at == self.open, RichText::new(&article.title).size(14.0).color(ink));
                if at == self.open && !ui.is_sizing_pass() && std::mem::take(&mut self.fresh) {
                    line.scroll_to_me(Some(Align::Center));
                }
                if line.clicked() {
                    self.open = at;
                }
            }
        });
    }
}

fn article(ui: &mut Ui, article: &Article, rulebook: &Rulebook, options: &Options) {
    ui.title(&article.title, 24.0);
    ui.note(match article.scale {
        AppliesTo::Both => "In mass battles and in skirmishes",
        AppliesTo::Mass => "In mass battles",
        AppliesTo::Single => "In man-to-man skirmishes",
        AppliesTo::Jousts => "In jousts, which are played apart from battles",
    });
    let prose = |ui: &mut Ui, text: &str| {
        _ = ui.add(Label::new(RichText::new(text).size(15.5).line_height(Some(22.0))).wrap())
    };
    for (at, passage) in article.text.iter().enumerate() {
        ui.add_space(6.0);
        ui.vertical(|ui| match passage {
            Passage::Book(text) => {
                ui.set_max_width(PROSE);
                prose(ui, text);
            }
            Passage::Ours(text) => {
                ui.set_max_width(PROSE);
                widgets::card(ui, theme::GOLD, |ui| {
                    ui.label(theme::strong("Our ruling", 12.0).color(theme::GOLD));
                    prose(ui, text);
                });
            }
            Passage::Table(table) => grid(ui, at, &table.grid(rulebook, options)),
        });
    }
}

fn grid(ui: &mut Ui, id: usize, grid: &reference::Grid) {
    if !grid.caption.is_empty() {
        ui.note(grid.caption);
    }
    let narrow = grid.head.len() > 8;
    let size = if narrow { 12.0 } else { 14.0 };
    ui.visuals_mut().faint_bg_color = theme::CARD;
    let spacing = vec2(if narrow { 12.0 } else { 20.0 }, 5.0);
    Grid::new(id).striped(true).min_col_width(20.0).spacing(spacing).show(ui, |ui| {
        for head in &grid.head {
            let head = if narrow { head.replace(" and ", ",\n").replace(' ', "\n") } else { head.clone() };
            ui.label(theme::strong(head, size - 1.0).color(theme::GOLD));
        }
        ui.end_row();
        for row in &grid.rows {
            row.iter().for_each(|cell| _ = ui.label(RichText::new(cell).size(size)));
            ui.end_row();
        }
    });
}
