//! The words round the map: the battle's name and briefing, how it is won, and its rule options.

use super::boxes;
use super::prelude::*;
use crate::battle::Outcome;
use crate::scene::modules::{goals, reinforcements};
use crate::scene::{house_rules, narration};

pub fn opening(pages: &mut Pages, title: &str, view: &View, viewer: Viewer) {
    let (scenario, turn, noun) = (&view.scenario, view.turn(), view.options().turn_title());
    let mut top = Drawing::default();
    top.stack_text(WIDTH, title, Style::TITLE, 1.0);
    let armies = Side::BOTH.map(|side| match scenario.army_name(side) {
        name if name == side.title() => name.to_owned(),
        name => format!("{name} ({})", side.title()),
    });
    top.stack_text(WIDTH, &armies.join(" against "), Style::NAME, 1.0);
    let (table, lowercase) = (view.ground().size, noun.to_lowercase());
    let facts = [
        Some(if scenario.is_skirmish() {
            "Man to man, 1:1".to_owned()
        } else {
            format!("Mass battle, 1:{}", scenario.file.men_to_a_figure())
        }),
        Some(format!("table {}″ by {}″", points(table.x), points(table.y))),
        Some(count(scenario.file.turns, &lowercase, &format!("{lowercase}s"))),
        view.progress.outcome.map(|outcome| format!("{} in {lowercase} {turn}", narration::result(outcome))),
        (turn > 0 && view.progress.outcome.is_none()).then(|| format!("as it stands in {lowercase} {turn}")),
    ];
    top.stack_text(WIDTH, &list(facts.into_iter().flatten(), " · "), Style::CELL, 3.0);
    top.rule(top.height, WIDTH, Ink::line(1.2, 0.0));
    pages.add(top);
    pages.gap(6.0);
    if scenario.has_secrets && view.progress.outcome.is_none() {
        let whose = match viewer {
            Viewer::Referee => "The referee's copy: it shows the secrets of both sides.".to_owned(),
            Viewer::Side(side) => format!("{}'s copy: it shows that side's secrets.", side.title()),
            Viewer::Both => "For both players: it shows neither side's secrets.".to_owned(),
        };
        pages.text(&whose, Style::NAME);
    }
    pages.text(&scenario.file.briefing, Style::BODY);
    pages.gap(2.0);
    let played = if view.progress.outcome.is_some() { turn } else { turn.saturating_sub(1) };
    pages.add(boxes::turns(noun, scenario.file.turns, played, WIDTH));
    pages.gap(8.0);
}

fn victory(scenario: &Scenario) -> String {
    let range = Outcome::OBJECTIVE_RANGE;
    if let Some(siege) = &scenario.siege {
        let [attacker, garrison] = [siege.attacker, siege.garrison()].map(Side::title);
        let turns = crate::rules::siege::TURNS_TO_HOLD;
        return format!(
            "{attacker} wins by alone having a steady man within {range}″ of the objective, on its level, at the end of \
             {turns} turns running, or if {garrison} has no steady man. Otherwise {garrison} wins at the turn limit."
        );
    }
    let broken = [
        "An army loses if it ends a turn with over half its points lost, or with every unit fleeing.",
        "A side loses when it has nobody steady left.",
    ][scenario.scale as usize];
    if crate::battle::modules::goals::are_played(scenario) {
        let of_side = |side: Side| {
            let all = list(scenario.goals[side].iter().map(|goal| goals::in_words(scenario, goal)), "; ");
            format!("{}: {}.", side.title(), if all.is_empty() { "stop the enemy" } else { &all })
        };
        return format!(
            "{} A side wins by meeting one of its conditions, and loses if a unit that it must protect is lost. {broken}",
            Side::BOTH.map(of_side).join(" ")
        );
    }
    if scenario.objectives.is_empty() {
        return format!(
            "{broken} At the turn limit, the side that has lost the smaller share of its points wins."
        );
    }
    format!(
        "{broken} At the turn limit, the side with more objectives wins, or else the one that has lost the smaller share \
         of its points. An objective belongs to the last side that ended a turn alone within {range}″ of it."
    )
}

fn section(pages: &mut Pages, title: &str, paragraphs: impl IntoIterator<Item = String>) {
    let mut paragraphs = paragraphs.into_iter().peekable();
    if paragraphs.peek().is_some() {
        pages.gap(4.0);
        pages.need(45.0);
        pages.text(title, Style::SUBHEADING);
        pages.gap(-3.0);
        paragraphs.for_each(|paragraph| pages.text(&paragraph, Style::CELL));
    }
}

pub fn conditions(pages: &mut Pages, view: &View) {
    let objectives = view.scenario.objectives.iter().zip(&view.progress.held).map(|((name, at), held)| {
        let holder = held.map_or(String::new(), |side| format!(", held by {}", side.title()));
        format!("{name} (at {}{holder})", super::map::place(*at))
    });
    let objectives = Some(list(objectives, "; ")).filter(|all| !all.is_empty());
    let objectives = objectives.map(|all| format!("Objectives: {all}."));
    section(pages, "To win", [victory(&view.scenario)].into_iter().chain(objectives));
    let expected = crate::battle::modules::reinforcements::expected(view).map(|((side, _), group)| {
        let edge = group
            .edge
            .map_or("where the roster says".to_owned(), |edge| format!("by the {} edge", edge.name()));
        format!("{}: {}, {}, {edge}.", side.title(), group.name, reinforcements::terms(&view.scenario, group))
    });
    section(pages, "Reinforcements", expected);
    let changes = view.options().changes();
    let options =
        house_rules::chapters().flat_map(|chapter| chapter.1).filter_map(|(name, title, meaning)| {
            let value = changes.get(name)?;
            // An option's description covers all its values, so it is of use here only for one that is turned on.
            let meaning = if value == "on" || name == "light" { meaning } else { "" };
            Some(format!("{title}: {}. {meaning}", value.replace('-', " ")))
        });
    section(pages, "Rule options", options);
}
