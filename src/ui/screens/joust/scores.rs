//! The scores over the stage, the rides so far, and a tourney's table of results.

use super::play::{Play, Step};
use crate::joust::{Contest, Format, RIDES};
use crate::scene::joust as words;
use crate::scene::narration::variants::signed;
use crate::ui::prelude::*;

const ROW: f32 = 28.0;
/// The width of the column of Red's knights.
const NAMES: f32 = 66.0;

/// Each knight's name and score in a corner of the stage, with the number of the ride between them.
pub fn over_the_stage(ui: &Ui, stage: Rect, play: &Play) {
    let (inside, size) = if widgets::is_on_a_phone(ui) {
        (stage.shrink(5.0), (stage.width() / 31.0).clamp(6.0, 12.0))
    } else {
        (stage.shrink(10.0), 17.0)
    };
    let label = |anchor: Align2, text: String, fill| {
        let galley = ui.painter().layout_no_wrap(text.clone(), theme::bold(size), Color32::WHITE);
        let rect = anchor.align_size_within_rect(galley.size() + vec2(size, size / 2.0), inside);
        ui.painter().rect_filled(rect, 6.0, fill);
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, Color32::WHITE);
        widgets::describe(&ui.interact(rect, ui.id().with(&text), Sense::hover()), WidgetType::Label, &text);
    };
    for (side, anchor) in [(Side::Red, Align2::LEFT_TOP), (Side::Blue, Align2::RIGHT_TOP)] {
        label(
            anchor,
            format!("{}: {}", play.names()[side], words::score(play.joust.score(side))),
            theme::side(side),
        );
    }
    let ride = play.joust.ridden() + usize::from(play.step != Step::Result);
    label(Align2::CENTER_TOP, format!("Ride {ride} of {RIDES}"), theme::PANEL);
}

pub fn show(ui: &mut Ui, play: &Play) {
    if play.contest.format() == Format::Tourney {
        tourney(ui, play);
        ui.add_space(10.0);
    }
    ui.title(list(play.names(), " and "), 17.0);
    if play.joust.ridden() == 0 {
        ui.note("No ride has been finished yet.");
    }
    for (ride, number) in play.joust.rides().zip(1..) {
        ui.note(format!("Ride {number}"));
        for side in Side::BOTH {
            let points = if ride.score(side) == 0 { "0".to_owned() } else { signed(ride.score(side)) };
            widgets::card(ui, theme::side(side), |ui| {
                widgets::row(
                    ui,
                    words::choice(ride.0[side]),
                    format!("{}  {points}", ride.cell(side).letters()),
                );
            });
        }
    }
}

fn tourney(ui: &mut Ui, play: &Play) {
    let contest = &play.contest;
    ui.title(format!("Joust {} of {}", play.number + 1, contest.team_size().pow(2)), 17.0);
    results(ui, contest, contest.knights(play.number));
    ui.small_note("Red's score is first. The color is the winner's.");
    for side in Side::BOTH {
        let (wins, points) =
            (count(contest.wins(side) as u32, "win", "wins"), words::score(contest.points(side)));
        widgets::card(ui, theme::side(side), |ui| {
            _ = ui.label(format!("{}: {wins}, {points} points", side.title()))
        });
    }
}

/// A row for each of Red's knights, and a column for each of Blue's.
fn results(ui: &mut Ui, contest: &Contest, riding: [usize; 2]) {
    let size = contest.team_size();
    let (whole, _) = ui.allocate_row(ROW * (size + 1) as f32);
    let (painter, width) = (ui.painter(), (whole.width() - NAMES) / size as f32);
    let font = theme::plain(if size > 4 { 10.5 } else { 13.0 });
    let name = |side, knight| words::knight(Format::Tourney, side, knight);
    let place = |[red, blue]: [usize; 2]| {
        Rect::from_min_size(
            whole.min + vec2(NAMES + width * blue as f32, ROW * (red + 1) as f32),
            vec2(width, ROW),
        )
    };
    for knight in 0..size {
        let [red, blue] = Side::BOTH.map(|side| name(side, knight).trim_start_matches("Sir "));
        let rect = place([knight; 2]);
        painter.text(
            pos2(whole.left(), rect.center().y),
            Align2::LEFT_CENTER,
            red,
            theme::plain(13.0),
            theme::TEXT,
        );
        painter.text(
            pos2(rect.center().x, whole.top() + ROW / 2.0),
            Align2::CENTER_CENTER,
            blue,
            font.clone(),
            theme::TEXT,
        );
    }
    for knights in (0..size * size).map(|at| [at / size, at % size]) {
        let (rect, joust) = (place(knights).shrink(1.0), contest.joust_between(knights));
        painter.rect_filled(
            rect,
            3.0,
            joust.map_or(theme::CARD, |joust| joust.winner().map_or(theme::NEUTRAL, theme::side)),
        );
        if knights == riding {
            painter.rect_stroke(rect, 3.0, (2.0, theme::GOLD), StrokeKind::Inside);
        }
        let Some(joust) = joust else { continue };
        let scores = Side::BOTH.map(|side| words::score(joust.score(side)));
        painter.text(rect.center(), Align2::CENTER_CENTER, list(scores, ":"), font.clone(), Color32::WHITE);
        let names = Side::BOTH.map(|side| name(side, knights[side]));
        let result = format!("{}: {}", list(names, " and "), words::standing(joust, names));
        let response = ui.interact(rect, ui.id().with(("result", knights)), Sense::hover());
        widgets::describe(&response, WidgetType::Label, &result);
        response.on_hover_text(result);
    }
}
