//! The quick battle screen, which generates a battle from a few choices.

use super::house_rules;
use super::seats::Seats;
use super::setting_up::{Deployment, SettingUp};
use crate::battle::Viewer;
use crate::scenario::Army;
use crate::setup::lists::LISTS;
use crate::setup::{Choice, FAIR_PRICES, Goal, Recipe, siege};
use crate::ui::house_rules::{applied, refusal};
use crate::ui::prelude::*;

const ANY: &str = "Any";
const SEEDS: u64 = 100_000;
const KINDS: [(&str, (Scale, bool)); 3] = [
    (forms::SCALES[0].0, (Scale::Mass, false)),
    (forms::SCALES[1].0, (Scale::Skirmish, false)),
    ("Siege", (Scale::Skirmish, true)),
];
const ATTACKERS: [(&str, Option<Side>); 3] =
    [("Either attacks", None), ("Red attacks", Some(Side::Red)), ("Blue attacks", Some(Side::Blue))];
const LAY_CARDS: [(&str, bool); 2] = [("Laid for us", false), ("We draw and lay them", true)];
const DEPLOYMENTS: [(&str, Deployment); 3] =
    [("Done for us", Deployment::ForUs), ("In turn", Deployment::InTurn), ("Secretly", Deployment::Secretly)];

/// The screen's state, which is kept between visits.
#[derive(Resource)]
pub struct QuickBattle {
    recipe: Recipe,
    lay_cards: bool,
    deployment: Deployment,
    own: Vec<Army>,
    /// The battle as the computer would set it up, and a preview of the part that the players may see.
    made: Option<Result<(Scenario, Backdrop), String>>,
    stale: bool,
}

impl Default for QuickBattle {
    fn default() -> Self {
        Self {
            recipe: Recipe::new(Scale::Mass, 1 + new_seed() % (SEEDS - 1)),
            lay_cards: false,
            deployment: Deployment::ForUs,
            own: Vec::new(),
            made: None,
            stale: true,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<QuickBattle>();
    app.add_screen(Screen::Quick, |screen: &mut QuickBattle, page, client| {
        page.go = screen.show(&mut page.ui, &mut client.seats)
    });
}

impl QuickBattle {
    /// Reloads the player's armies when the screen opens. `army`, if given, is chosen for Red.
    pub fn visit(&mut self, folder: &Folder, army: Option<Army>) {
        self.own = folder.own_armies().into_iter().filter_map(|(_, army)| army.ok()).collect();
        // If a chosen army has been saved again, use its new version.
        for choice in &mut self.recipe.armies {
            if let Choice::Own(old) = choice
                && !self.own.contains(old)
            {
                let is_same =
                    |army: &&Army| army.troops.name == old.troops.name && army.scale() == old.scale();
                let now = self.own.iter().find(is_same);
                *choice = now.map_or(Choice::Any, |army| Choice::Own(Box::new(army.clone())));
            }
        }
        if let Some(army) = army {
            if army.scale() != self.recipe.scale {
                self.recipe = Recipe::new(army.scale(), self.recipe.seed);
            }
            self.choose(Side::Red, Choice::Own(Box::new(army)));
        }
        self.stale = true;
    }

    /// Sets a side's army. Choosing one of the player's own armies sets the battle's points to match it.
    fn choose(&mut self, side: Side, choice: Choice) {
        if let Choice::Own(army) = &choice {
            let (scenario, allowed) =
                (army.validate_alone(army.scale()).scenario, army.scale().setup().points_allowed.clone());
            self.recipe.points =
                FAIR_PRICES.of_army(&scenario, Side::Red).round().clamp(*allowed.start(), *allowed.end());
            self.recipe.period = if scenario.is_fantasy { LISTS.periods.last() } else { self.recipe.period };
            self.recipe.goal = self.recipe.goal.or(Some(Goal::Pitched));
        }
        self.recipe.armies[side] = choice;
    }

    fn make(&self) -> Result<(Scenario, Backdrop), String> {
        let scenario = Scenario::new(self.recipe.generate()?, Rulebook::stock())
            .map_err(|problem| problem.to_string())?;
        let mut shown = if self.lay_cards && !self.recipe.siege {
            self.recipe.prepare()?.table()
        } else {
            scenario.file.clone()
        };
        if self.deployment != Deployment::ForUs && !self.recipe.siege {
            Side::BOTH.into_iter().for_each(|side| shown.army_mut(side).take_off_the_table());
        }
        let view = opening(Validator::of(shown, Rulebook::stock(), self.recipe.scale).scenario)
            .seen_by(Viewer::Both);
        Ok((scenario, Backdrop::new(view)))
    }

    pub fn show(&mut self, ui: &mut Ui, seats: &mut Seats) -> Option<Go> {
        let page = ui.max_rect().shrink2(vec2(27.0, 0.0));
        let (header, rest) = page.split_top_bottom_at_y(page.top() + 76.0);
        let (body, footer) = rest.split_top_bottom_at_y(rest.bottom() - 62.0);
        let back = widgets::header(ui, header, |ui| {
            ui.title("Quick battle", 26.0);
            ui.right_to_left(|ui| seats.sides(ui));
        });
        let (form, result) = body.split_left_right_at_x(body.left() + 400.0);
        self.stale |= widgets::column(ui, "form", form, |ui| self.form(ui));
        if !ui.input(|input| input.pointer.any_down()) && std::mem::take(&mut self.stale) {
            self.made = Some(self.make());
        }
        let result = result.with_min_x(result.left() + 14.0);
        ui.painter().rect_filled(result, 10.0, theme::CARD);
        match &mut self.made {
            Some(Ok((scenario, shown))) => preview(ui, result.shrink(14.0), scenario, shown),
            Some(Err(why)) => widgets::column(ui, "fault", result.shrink(20.0), |ui| forms::warning(ui, why)),
            None => {}
        }
        let go = widgets::region(ui, "footer", footer, Layout::right_to_left(Align::Center), |ui| {
            self.footer(ui, seats)
        });
        go.or(back.then_some(Go::Title))
    }

    /// Returns whether anything was changed.
    fn form(&mut self, ui: &mut Ui) -> bool {
        let recipe = &mut self.recipe;
        let mut kind = (recipe.scale, recipe.siege);
        let mut changed = forms::segments(ui, "Scale", &mut kind, &KINDS);
        (recipe.scale, recipe.siege) = kind;
        if changed {
            recipe.points = recipe.scale.setup().usual_points;
            forget_armies(recipe, |choice| matches!(choice, Choice::Own(_)));
        }
        let periods = LISTS.periods.iter().map(|period| (period.title.clone(), period));
        let shown = recipe.period.map_or(ANY, |period| &period.title);
        if let Some(period) = forms::optional_list(ui, "Period", shown, ANY, periods) {
            (recipe.period, changed) = (period, true);
            forget_armies(recipe, |choice| matches!(choice, Choice::List(_)));
        }
        for side in Side::BOTH {
            let (period, scale) = (self.recipe.period, self.recipe.scale);
            let periods =
                LISTS.periods.iter().filter(|other| period.is_none_or(|period| period.name == other.name));
            let own = self.own.iter().filter(|army| army.scale() == scale);
            let own = own.map(|army| Choice::Own(Box::new(army.clone())));
            let lists = periods.flat_map(|period| &period.lists).map(Choice::List);
            let choices =
                [Choice::Any].into_iter().chain(own).chain(lists).map(|choice| (title(&choice), choice));
            let label = format!("{}'s army", side.title());
            if let Some(choice) = forms::list(ui, &label, &title(&self.recipe.armies[side]), choices) {
                self.choose(side, choice);
                changed = true;
            }
        }
        changed |= if self.recipe.siege { self.siege_form(ui) } else { self.field_form(ui) };
        let recipe = &mut self.recipe;
        forms::section(ui, "The luck of the draw");
        changed |= forms::number(ui, "Seed", &mut recipe.seed, 0..=u32::MAX.into(), 1.0);
        ui.note("The same seed and choices give the same battle.");
        if Button::new("Another battle").key(Key::N).width(ui.available_width()).show(ui) {
            (recipe.seed, changed) = (1 + new_seed() % (SEEDS - 1), true);
        }

        changed
    }

    fn siege_form(&mut self, ui: &mut Ui) -> bool {
        let (recipe, allowed) =
            (&mut self.recipe, *Scale::Skirmish.setup().points_allowed.start()..=siege::MOST_POINTS);
        let changed = forms::number(
            ui,
            "Garrison's points",
            &mut recipe.points,
            allowed,
            Scale::Skirmish.window().points_step,
        );
        ui.note("The attacker has two and a half times as many, or twice with engines or mines.");
        changed | forms::segments(ui, "Attacker", &mut recipe.attacker, &ATTACKERS)
    }

    fn field_form(&mut self, ui: &mut Ui) -> bool {
        let recipe = &mut self.recipe;
        let (allowed, step) =
            (recipe.scale.setup().points_allowed.clone(), recipe.scale.window().points_step);
        let mut changed = forms::number(ui, "Points a side", &mut recipe.points, allowed, step);
        let goals = Goal::NAMES.map(|(_, goal)| (goal.title().to_owned(), goal));
        let shown = recipe.goal.map_or(ANY, Goal::title);
        if let Some(goal) = forms::optional_list(ui, "Objective", shown, ANY, goals) {
            (recipe.goal, changed) = (goal, true);
        }
        if recipe.goal.is_some_and(Goal::has_an_attacker) {
            changed |= forms::segments(ui, "Attacker", &mut recipe.attacker, &ATTACKERS);
        }
        changed |= forms::switch(ui, "Dice for neutral creatures", &mut recipe.neutrals);
        forms::section(ui, "Terrain cards");
        changed |= forms::segments(ui, "Terrain", &mut self.lay_cards, &LAY_CARDS);
        forms::section(ui, "Deployment");
        changed |= forms::segments(ui, "Deployment", &mut self.deployment, &DEPLOYMENTS);
        changed
    }

    fn footer(&self, ui: &mut Ui, seats: &mut Seats) -> Option<Go> {
        let Some(Ok((scenario, _))) = &self.made else { return None };
        let by_hand = !self.recipe.siege && (self.lay_cards || self.deployment != Deployment::ForUs);
        let play = Button::new(if by_hand { "Set it up" } else { "Play" }).primary().size(170.0, 40.0);
        let play = play.disabled(refusal(&seats.rules, scenario)).show(ui);
        let edit = Button::new("Open in the editor").key(Key::E).tip("To change it, or to keep it");
        let edit = edit.width(190.0).show(ui);
        ui.add_space(24.0);
        seats.levels(ui);
        if ui.left_to_right(|ui| house_rules::button(&seats.rules).show(ui)) {
            return Some(Go::HouseRules(scenario.clone().into()));
        }
        if play && self.recipe.siege {
            let scenario = Scenario::new(
                ScenarioFile { rules: applied(&seats.rules, scenario).changes(), ..scenario.file.clone() },
                Rulebook::stock(),
            );
            return Some(Go::Battle(
                Box::new(Game::new(Arc::new(scenario.ok()?), new_seed())),
                seats.chosen(),
            ));
        }
        let Some(mut quick) = play.then(|| self.recipe.prepare().ok()).flatten() else {
            return edit.then(|| Go::edit(scenario.file.clone()));
        };
        quick.file.rules = applied(&seats.rules, scenario).changes();
        crate::setup::give_torches(&mut quick.file);
        Some(Go::SetUp(Box::new(SettingUp::of(quick, self.lay_cards, self.deployment, seats.chosen()))))
    }
}

fn forget_armies(recipe: &mut Recipe, is_stale: fn(&Choice) -> bool) {
    recipe.armies.iter_mut().filter(|choice| is_stale(choice)).for_each(|choice| *choice = Choice::Any);
}

fn title(choice: &Choice) -> String {
    match choice {
        Choice::Any => ANY.to_owned(),
        Choice::List(list) => list.title.clone(),
        Choice::Own(army) => format!("{} (your own)", army.troops.name),
    }
}

fn preview(ui: &mut Ui, rect: Rect, scenario: &Scenario, shown: &mut Backdrop) {
    let (table, words) = rect.split_top_bottom_at_y(rect.bottom() - 160.0);
    shown.whole(ui, table);
    widgets::column(ui, "armies", words.with_min_y(words.top() + 10.0), |ui| {
        ui.label(theme::heading(&scenario.file.name, 19.0).color(theme::GOLD));
        ui.label(&scenario.file.briefing);
        ui.columns(2, |columns| {
            for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                widgets::card(ui, theme::side(side), |ui| {
                    let name =
                        format!("{}, {} points", scenario.army_name(side), points(scenario.points(side)));
                    ui.truncated(theme::strong(name, 14.0));
                    ui.vertical(|ui| ui.note(make_up(scenario, side)));
                });
            }
        });
    });
}

/// Lists how many of each kind of troops a side has.
fn make_up(scenario: &Scenario, side: Side) -> String {
    let mut kinds: Vec<(String, u32, bool)> = Vec::new();
    for unit in scenario.army(side) {
        let man = unit.single.as_ref().filter(|_| unit.troop.is_mundane());
        let kind = man.map_or(unit.troop.title.clone(), |single| {
            let arm = single.missile.map_or(single.man.weapon().title(), |weapon| weapon.title());
            format!("{}with {arm}", if single.man.mount.is_some() { "mounted " } else { "" })
        });
        let figures = if unit.troop.has_ranks() { unit.figures } else { 1 };
        match kinds.iter_mut().find(|other| other.0 == kind) {
            Some(other) => other.1 += figures,
            None => kinds.push((kind, figures, man.is_some())),
        }
    }
    let words = |(kind, figures, men)| if figures > 1 || men { format!("{figures} {kind}") } else { kind };
    list(kinds.into_iter().map(words), ", ")
}
