//! The list of a part's beats, with those that are dropped.

use std::ops::Range;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};

use super::LessonEditor;
use crate::lesson::Part;
use crate::lesson::draft::BeatFile;
use crate::ui::prelude::*;

const ROW: f32 = 46.0;
const NUMBER: f32 = 34.0;
const MARK: f32 = 24.0;

enum Clicked {
    Beat(usize),
    PutBack(Range<usize>),
}

/// Draws a beat. Returns whether it was clicked.
fn beat_row(ui: &Ui, rect: Rect, (part, at): (&Part, usize), written: &BeatFile, is_selected: bool) -> bool {
    let beat = &part.beats[at];
    let response = ui.interact(rect, ui.id().with(("beat", at)), Sense::CLICK);
    let warning = if written.written_for.is_some() { " (to be checked)" } else { "" };
    widgets::describe(&response, WidgetType::Button, format!("Beat {}{warning}: {}", at + 1, beat.caption));
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        6.0,
        if is_selected || response.hovered() { theme::BUTTON } else { theme::CARD },
    );
    let stripe = part.entry(beat).map_or(theme::NEUTRAL, |entry| entry.side.map_or(theme::GOLD, theme::side));
    painter.rect_filled(rect.with_max_x(rect.left() + 4.0), 2.0, stripe);
    if is_selected {
        painter.rect_stroke(rect, 6.0, (2.0, theme::GOLD), StrokeKind::Inside);
    }
    let number = rect.left_center() + vec2(NUMBER / 2.0 + 2.0, 0.0);
    painter.text(number, Align2::CENTER_CENTER, at + 1, theme::bold(12.5), theme::FAINT);

    let ink = if beat.authored { theme::TEXT } else { theme::FAINT };
    let mut job =
        LayoutJob::simple(beat.caption.clone(), theme::plain(13.0), ink, rect.width() - NUMBER - MARK);
    job.wrap = TextWrapping { max_rows: 2, ..job.wrap };
    let words = painter.layout_job(job);
    painter.galley(pos2(rect.left() + NUMBER, rect.center().y - words.size().y / 2.0), words, ink);

    let mark = Rect::from_center_size(rect.right_center() - vec2(MARK / 2.0 + 2.0, 0.0), vec2(14.0, 14.0));
    let die = || part.entries(beat).flat_map(|entry| entry.lines).flat_map(|line| line.dice).next();
    if written.written_for.is_some() {
        painter.text(mark.center(), Align2::CENTER_CENTER, "⚠", theme::plain(16.0), theme::WARNING);
    } else if let Some(die) = die() {
        widgets::paint_die(painter, mark, (die.face, die.sides), theme::FAINT, theme::PANEL);
    }
    response.clicked()
}

/// Draws a run of dropped beats. Returns whether it is to be put back.
fn dropped_row(ui: &mut Ui, run: &[BeatFile], turn_title: &str) -> bool {
    let captions = match run.iter().filter(|beat| beat.say.is_some()).count() {
        0 => String::new(),
        captions => format!(", with {}", count(captions as u32, "caption", "captions")),
    };
    let words = match run.iter().find_map(BeatFile::turn) {
        Some(turn) => format!("Dropped from {} {turn}{captions}", turn_title.to_lowercase()),
        None => format!("A dropped pause{captions}"),
    };
    let size = vec2(ui.available_width(), 24.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let put_back = Button::new("Put back").about(&words).height(22.0).show(ui);
        ui.left_to_right(|ui| ui.truncated(theme::note(&words).size(12.5)));
        put_back
    });
    row.inner
}

impl LessonEditor {
    pub(super) fn beat_list(&mut self, ui: &mut Ui) {
        self.part_list(ui);
        let viewer = &self.screen.viewer;
        let keys = [(Key::ArrowUp, viewer.previous()), (Key::ArrowDown, viewer.next())];
        if let Some(place) =
            keys.into_iter().find_map(|(key, to)| to.filter(|_| widgets::key_pressed(ui, key)))
        {
            self.select(place);
        }
        let scroll = ScrollArea::vertical().id_salt(self.place().0).auto_shrink(false).animated(false);
        match scroll.show(ui, |ui| self.rows(ui)).inner {
            Some(Clicked::Beat(beat)) => self.select((self.place().0, beat)),
            Some(Clicked::PutBack(run)) => self.change_beats(|part, played, _| part.put_back(played, run)),
            None => {}
        }
    }

    fn rows(&mut self, ui: &mut Ui) -> Option<Clicked> {
        ui.set_width(ui.available_width() - 4.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        let place = self.place();
        let has_moved = self.scrolled_to.replace(place) != Some(place);
        let (part, played, selected) = self.selected();
        let turn_title = played.recording.opening.options().turn_title();
        let mut runs = part.dropped_runs().into_iter().peekable();
        let (mut clicked, mut turn, mut shown) = (None, 0, 0..);
        for (at, written) in part.beats.iter().enumerate() {
            if let Some(run) = runs.next_if(|run| run.start == at)
                && ui.push_id(at, |ui| dropped_row(ui, &part.beats[run.clone()], turn_title)).inner
            {
                clicked = Some(Clicked::PutBack(run));
            }
            let Some(beat) = (!written.dropped).then(|| shown.next()).flatten() else { continue };
            let now = played.recording.view(played.beats[beat].frames.end).turn().max(1);
            if std::mem::replace(&mut turn, now) != now {
                ui.label(theme::heading(format!("{turn_title} {now}"), 15.0).color(theme::GOLD));
            }
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
            if ui.is_rect_visible(rect) && beat_row(ui, rect, (played, beat), written, beat == selected) {
                clicked = Some(Clicked::Beat(beat));
            }
            if has_moved && beat == selected {
                ui.scroll_to_rect(rect.expand2(vec2(0.0, ROW)), None);
            }
        }
        clicked
    }
}
