//! The battle picker: stock battles, historical battles and the player's own.

use super::house_rules;
use super::seats::Seats;
use super::setting_up::{Deployment, SettingUp};
use crate::rules::options::Sequence;
use crate::scenario::stock;
use crate::ui::house_rules::{HouseRules, applied, refusal};
use crate::ui::prelude::*;
use crate::ui::sheets;

const GAP: f32 = 18.0;
const HEADER: f32 = 76.0;
const FOOTER: f32 = 62.0;
const ROW: f32 = 104.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Category {
    #[default]
    Battles,
    Skirmishes,
    History,
    Own,
}

/// The picker's state, which is kept between visits.
#[derive(Default, Resource)]
pub struct Picker {
    category: Category,
    /// The index, in the current category, of the battle whose map and briefing are shown.
    looking_at: usize,
    own: Vec<(PathBuf, Result<Backdrop, String>)>,
    folder: PathBuf,
}

/// A battle, or why it cannot be played; and its file, if it is the player's own.
struct Entry<'a> {
    battle: Result<&'a mut Backdrop, &'a str>,
    path: Option<&'a PathBuf>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Picker>();
    app.add_screen(Screen::Picker, |screen: &mut Picker, page, client| {
        page.go = screen.show(&mut page.ui, &mut client.stock, &mut client.seats)
    });
}

impl Picker {
    pub fn read(&mut self, folder: &Folder) {
        let battle = |read: Result<_, FileError>| read.map(Backdrop::of).map_err(|error| error.to_string());
        self.own = folder.own_scenarios().into_iter().map(|(path, read)| (path, battle(read))).collect();
        self.folder = folder.scenarios();
    }

    pub fn show(&mut self, ui: &mut Ui, stock: &mut [Backdrop], seats: &mut Seats) -> Option<Go> {
        let page = ui.max_rect().shrink2(vec2(GAP * 1.5, 0.0));
        let (header, rest) = page.split_top_bottom_at_y(page.top() + HEADER);
        let (body, footer) = rest.split_top_bottom_at_y(rest.bottom() - FOOTER);
        let back = widgets::header(ui, header, |ui| {
            self.category_buttons(ui);
            ui.right_to_left(|ui| seats.sides(ui));
        });
        let category = |name: &&str, battle: &Backdrop| match stock::HISTORY.contains(name) {
            true => Category::History,
            false => battle.view.scenario.scale.window().category,
        };
        let stock = stock.iter_mut().zip(stock::names());
        let stock = stock.filter(|(battle, name)| category(name, battle) == self.category);
        let own = self.own.iter_mut().filter(|_| self.category == Category::Own).map(|(path, battle)| {
            Entry { battle: battle.as_mut().map_err(|why| why.as_str()), path: Some(path) }
        });
        let mut entries: Vec<_> =
            stock.map(|(battle, _)| Entry { battle: Ok(battle), path: None }).chain(own).collect();
        let (list, page) = body.split_left_right_at_x(body.left() + 470.0);
        let mut go = widgets::column(ui, "list", list, |ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            let rows = entries.iter_mut().enumerate();
            let go = rows.filter_map(|(at, entry)| row(ui, (at, &mut self.looking_at), entry, seats)).last();
            if self.category != Category::Own {
                return go;
            }
            let make = Button::new("Make a battle").key(Key::N).width(200.0).show(ui);
            ui.note(format!(
                "What you save in the table editor is listed here, with any other scenario in {}",
                self.folder.display()
            ));
            go.or(make.then_some(Go::Editor(None)))
        });
        self.looking_at = self.looking_at.min(entries.len().saturating_sub(1));
        let mut entry = entries.get_mut(self.looking_at);
        let page = page.with_min_x(page.left() + GAP);
        go = go.or(entry.as_mut().and_then(|entry| briefing(ui, page, entry, seats)));
        let scenario = entry.and_then(|entry| entry.battle.as_ref().ok()).map(|battle| &battle.view.scenario);
        let wants_rules =
            widgets::horizontal(ui, "footer", footer, |ui| rules(ui, scenario.map(|it| &**it), seats));
        go.or(scenario.filter(|_| wants_rules).cloned().map(Go::HouseRules)).or(back.then_some(Go::Title))
    }

    /// The category buttons. The M key selects the next category.
    fn category_buttons(&mut self, ui: &mut Ui) {
        let all = [
            ("Mass battles", Category::Battles),
            ("Skirmishes", Category::Skirmishes),
            ("History", Category::History),
            ("Your own", Category::Own),
        ];
        let (current, next) = (self.category, (self.category as usize + 1) % all.len());
        for (at, (label, category)) in all.into_iter().enumerate() {
            let button = Button::new(label).selected(category == current).width(124.0).tight();
            if button.key((at == next).then_some(Key::M)).show(ui) {
                (self.category, self.looking_at) = (category, 0);
            }
        }
    }
}

/// Returns whether the house rules button was pressed.
fn rules(ui: &mut Ui, scenario: Option<&Scenario>, seats: &mut Seats) -> bool {
    // The sequence of play comes from the selected battle, unless the house rules override it.
    let sequence =
        scenario.map_or(Sequence::MoveCountermove, |scenario| applied(&seats.rules, scenario).sequence);
    match sequence {
        Sequence::Individual => ui.title("Individual initiative", 17.0),
        Sequence::WarRound => ui.title("The War Round", 17.0),
        _ => {
            let both = [
                ("Move and counter-move", Sequence::MoveCountermove, "move-countermove"),
                ("Simultaneous movement", Sequence::Simultaneous, "simultaneous"),
            ];
            for (label, choice, name) in both {
                let button = Button::new(label).selected(choice == sequence).width(230.0);
                if button.key((choice != sequence).then_some(Key::S)).show(ui) && choice != sequence {
                    seats.rules.remove("sequence");
                    let own =
                        scenario.map_or(Sequence::MoveCountermove, |scenario| scenario.options.sequence);
                    seats.rules.extend((choice != own).then(|| ("sequence".to_owned(), name.to_owned())));
                }
            }
        }
    }
    ui.add_space(10.0);
    let button = house_rules::button(&seats.rules);
    let wanted = button.disabled_if(scenario.is_none(), "Point at a battle first").show(ui);
    ui.right_to_left(|ui| {
        seats.levels_for(ui, scenario);
        let note = match sequence {
            Sequence::MoveCountermove => "The initiative's winner moves first or last.",
            Sequence::Simultaneous => "Both sides write in secret, and all move at once.",
            Sequence::Individual => "Every figure rolls for his own place.",
            Sequence::WarRound => "Units follow orders, which take time to arrive.",
        };
        // In a narrow window too little of the note would show to be read.
        if ui.available_width() > 200.0 {
            ui.left_to_right(|ui| ui.truncated(theme::note(note)));
        }
    });
    wanted
}

fn as_played(scenario: &Scenario, rules: &HouseRules) -> Option<Scenario> {
    scenario.under(&applied(rules, scenario)).ok()
}

/// Draws one battle's row. Hovering over it shows its briefing.
fn row(ui: &mut Ui, (at, looking_at): (usize, &mut usize), entry: &mut Entry, seats: &Seats) -> Option<Go> {
    let (rect, _) = ui.allocate_row(ROW);
    if ui.rect_contains_pointer(rect) {
        *looking_at = at;
    }
    ui.painter().rect_filled(rect, 10.0, theme::CARD);
    if *looking_at == at {
        ui.painter().rect_stroke(rect, 10.0, (2.0, theme::GOLD), StrokeKind::Inside);
    }
    let inner = rect.shrink(9.0);
    let (map, words) = inner.split_left_right_at_x(inner.left() + inner.height() * 1.62);
    // Skip off-screen thumbnails, which would delay the visible ones.
    if let Some(battle) = entry.battle.as_mut().ok().filter(|_| ui.is_rect_visible(rect)) {
        battle.thumbnail(ui, map);
    }
    widgets::vertical(ui, &format!("row {at}"), words.with_min_x(words.left() + 14.0), |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        let scenario = entry.battle.as_ref().ok().map(|battle| &battle.view.scenario);
        let file_name =
            || entry.path.and_then(|path| path.file_name()).unwrap_or_default().display().to_string();
        let name = scenario.map_or_else(file_name, |scenario| scenario.file.name.clone());
        ui.truncated(theme::heading(&name, 20.0));
        let Some(scenario) = scenario else {
            ui.colored_label(theme::WARNING, "It cannot be played as it is.");
            return None;
        };
        let unsaved = if file_name().contains("-unsaved") { " · left unsaved" } else { "" };
        ui.note(format!("{} figures · {} turns{unsaved}", scenario.figures(), scenario.file.turns));
        let play = Button::new("Play").about(&name).key(widgets::DIGITS.get(at).copied()).size(130.0, 32.0);
        let chosen = play.selected(*looking_at == at).disabled(refusal(&seats.rules, scenario)).show(ui);
        Some(Go::new_battle(chosen.then(|| as_played(scenario, &seats.rules))??, seats.players_for(scenario)))
    })
}

fn briefing(ui: &mut Ui, rect: Rect, entry: &mut Entry, seats: &Seats) -> Option<Go> {
    ui.painter().rect_filled(rect, 10.0, theme::CARD);
    let (room, words) = rect.shrink(14.0).split_top_bottom_at_y(rect.bottom() - 176.0);
    let battle = match &mut entry.battle {
        Ok(battle) => battle,
        Err(why) => {
            return widgets::column(ui, "fault", rect.shrink(20.0), |ui| {
                ui.label(RichText::new(*why).monospace().color(theme::WARNING));
                let mend = Button::new("Open it in the editor").key(Key::E).show(ui);
                entry.path.filter(|_| mend).cloned().map(Go::EditFile)
            });
        }
    };
    battle.whole(ui, room);
    let scenario = &battle.view.scenario;
    widgets::vertical(ui, "briefing", words.shrink2(vec2(8.0, 0.0)).with_min_y(words.top() + 12.0), |ui| {
        let (refusal, mut go) = (refusal(&seats.rules, scenario), None);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let label = if entry.path.is_some() { "Edit" } else { "Edit a copy" };
            if Button::new(label).key(Key::E).height(28.0).show(ui) {
                go = Some(entry.path.cloned().map_or_else(|| Go::edit(scenario.file.clone()), Go::EditFile));
            }
            if sheets::button().disabled(refusal.clone()).height(28.0).show(ui) {
                go = as_played(scenario, &seats.rules).map(sheets::of_scenario);
            }
            let ways = [
                ("Deploy secretly", Key::T, Deployment::Secretly),
                ("Deploy in turn", Key::D, Deployment::InTurn),
            ];
            for (label, key, how) in ways.into_iter().filter(|_| scenario.zones.is_some()) {
                let button = Button::new(label).key(key).tip("Set up the armies afresh, and then play");
                if button.disabled(refusal.clone()).height(28.0).show(ui) {
                    go = as_played(scenario, &seats.rules).map(|scenario| {
                        Go::SetUp(Box::new(SettingUp::afresh(scenario.file, how, seats.chosen())))
                    });
                }
            }
            let armies = Side::BOTH.map(|side| scenario.army_name(side)).join(" against ");
            let armies = theme::heading(armies, 18.0).color(theme::GOLD);
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| ui.truncated(armies));
        });
        let darkness = scenario.darkness(&applied(&seats.rules, scenario)).map(|warning| warning + ".");
        if let Some(why) = refusal.or(darkness) {
            ui.colored_label(theme::WARNING, why);
        }
        ScrollArea::vertical().show(ui, |ui| ui.label(RichText::new(&scenario.file.briefing).size(15.0)));
        go
    })
}
