//! A lesson or a battle as one small web page, which steps through its frames. `web/export.js` is the page's script.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::frames::{self, Frame, Pace};
use super::svg::{self, Svg};
use super::text;
use crate::geometry::Vector;
use crate::lesson::{Beat, Lesson, Part};
use crate::scene::display::{Palette, Viewport};
use crate::scene::ground;
use crate::scene::order_of_action::Turn;
use crate::scene::signs::Ink;

/// How every exported page begins.
pub const PAGE_HEADING: &str = "<!doctype html><!-- Exported by Sand Table -->";
const TEMPLATE: &str = include_str!("../../web/export.html");
const SCRIPT: &str = include_str!("../../web/export.js");
/// The picture's size, in its own units.
const SIZE: Vector = Vector::new(800.0, 480.0);

/// The SVG elements of all the frames. Each is stored once, however many frames have it.
#[derive(Default)]
struct Elements {
    all: Vec<String>,
    /// It is never iterated, so its order does not matter.
    indices: HashMap<String, usize>,
}

impl Elements {
    fn index(&mut self, element: String) -> usize {
        *self.indices.entry(element).or_insert_with_key(|element| {
            self.all.push(element.clone());
            self.all.len() - 1
        })
    }

    /// The frame's elements, as runs of indices: each the first, and how many.
    fn of_frame(&mut self, svg: &mut Svg, frame: &Frame, part: &Part, beat: &Beat) -> Vec<[usize; 2]> {
        let list = frame.display_list(svg.viewport, part, beat);
        let mut indices = Vec::new();
        for item in list.items.chunks(1) {
            svg.items(item, Palette::Usual);
            indices.push(self.index(std::mem::take(&mut svg.body)));
        }
        for label in list.labels.chunks(1) {
            svg.labels(label);
            indices.push(self.index(std::mem::take(&mut svg.body)));
        }
        indices.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run.len()]).collect()
    }
}

/// Each roll of the beat: its dice, and what they were for.
fn rolls(part: &Part, beat: &Beat) -> Value {
    let lines = part.entries(beat).flat_map(|entry| entry.lines).filter(|line| !line.dice.is_empty());
    lines
        .map(|line| {
            let dice =
                line.dice.iter().map(|die| json!({ "face": die.face, "sides": die.sides, "hit": die.hit }));
            json!({ "dice": Value::from_iter(dice), "text": line.text })
        })
        .collect()
}

/// Who acts in this turn, in order.
fn order_of_action(part: &Part, beat: &Beat) -> Value {
    let turns = part.order_of_action(beat);
    let now = part.place_reached(beat, &turns).map(|now| turns[now].0);
    let place = |(event, turn): &(usize, Turn)| {
        let color = svg::color(turn.side.map_or(Ink::Gold, Ink::Of));
        json!({ "who": turn.who, "why": turn.why, "color": color, "isNow": Some(*event) == now })
    };
    turns.iter().map(place).collect()
}

/// What the page's script reads. `Story`, in the script, describes it.
fn story(lesson: &Lesson, pace: Pace) -> Value {
    let (stage, tick) = (frames::stage(lesson), if pace == Pace::Battle { 10 } else { 4 });
    let (mut elements, mut steps) = (Elements::default(), Vec::new());
    let mut svg = Svg::new(Viewport::centered(Vector::ZERO, 1.0, SIZE));
    for part in &lesson.parts {
        let table = part.first_view().ground();
        let ground =
            ground::paint(table.size.x, table.size.y, &table.features, part.first_view().scenario.map());
        let ground = elements.index(svg::embeddable(&ground, "ground"));
        for (beat, close_up) in part.beats.iter().zip(part.close_ups()) {
            let area = close_up.filter(|_| pace == Pace::Lesson).unwrap_or(stage);
            svg.viewport = Viewport::fitting(area, table.size, SIZE);
            let (corner, seen) = (svg.viewport.corner, SIZE / svg.viewport.scale);
            let frames = frames::of_beat(part, beat, pace, tick).into_iter().map(|frame| {
                json!({ "runs": elements.of_frame(&mut svg, &frame, part, beat), "delay": frame.delay * 10 })
            });
            steps.push(json!({
                "frames": Value::from_iter(frames),
                "ground": ground,
                "table": [table.size.x, table.size.y],
                "view": [corner.x, corner.y, seen.x, seen.y],
                "heading": frames::heading("", part, beat),
                "caption": beat.caption,
                "rolls": rolls(part, beat),
                "order": if pace == Pace::Lesson { order_of_action(part, beat) } else { json!([]) },
            }));
        }
    }
    json!({ "summary": lesson.summary, "size": [SIZE.x, SIZE.y], "art": svg.art, "elements": elements.all, "steps": steps })
}

pub fn page(lesson: &Lesson, pace: Pace) -> String {
    let story = miniz_oxide::deflate::compress_to_vec_zlib(story(lesson, pace).to_string().as_bytes(), 6);
    let (title, story) = (text::escape(&lesson.name), STANDARD.encode(story));
    // The title is filled in last, so that a name cannot stand for anything else.
    let page =
        TEMPLATE.replace("{{story}}", &story).replace("{{script}}", SCRIPT).replace("{{title}}", &title);
    format!("{PAGE_HEADING}\n{page}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::stock;

    #[test]
    fn every_stock_lesson_makes_a_page_under_a_megabyte() {
        for (name, source) in stock::all() {
            let page = page(&Lesson::load(&source, &[]).unwrap(), Pace::Lesson);
            assert!(page.len() < 1_000_000, "{name}: {} bytes", page.len());
        }
    }

    #[test]
    fn a_battles_page_begins_with_its_briefing_and_ends_with_its_winner() {
        let scenario = crate::battle::tests::stock("clearing");
        let players = [crate::ai::PlayerKind::Captain; 2];
        let game = crate::analysis::Match { scenario: scenario.clone(), players }.play(1).unwrap();
        let story = story(&Lesson::of_battle(&game).unwrap(), Pace::Battle);
        let steps = story["steps"].as_array().unwrap();
        assert_eq!(steps[0]["caption"], scenario.file.briefing);
        let result = crate::scene::narration::result(game.table().progress.outcome.unwrap());
        assert!(steps[steps.len() - 1]["caption"].as_str().unwrap().starts_with(&result));
    }

    #[test]
    fn a_page_has_each_caption_and_the_dice_and_names_stay_text() {
        const MARKUP: &str = "</title></text><script>{{script}}";
        let mut lesson = Lesson::load(&stock::find("clearing").unwrap(), &[]).unwrap();
        lesson.name = MARKUP.to_owned();
        let at = lesson.parts[0].recording.opening.ground().size / 2.0;
        let label = crate::scene::signs::Sign::Label { at, text: MARKUP.to_owned(), ink: Ink::Gold };
        lesson.parts[0].beats.iter_mut().for_each(|beat| beat.signs.push(label.clone()));

        let story = story(&lesson, Pace::Lesson);
        let steps = story["steps"].as_array().unwrap();
        let captions = lesson.parts.iter().flat_map(|part| &part.beats).map(|beat| beat.caption.as_str());
        assert!(steps.iter().map(|step| step["caption"].as_str().unwrap()).eq(captions));
        assert!(steps.iter().any(|step| step["rolls"][0]["dice"][0]["face"].is_u64()));
        let elements = story["elements"].to_string();
        assert!(elements.contains("&lt;script&gt;") && !elements.contains("<script"));
        let page = page(&lesson, Pace::Lesson);
        assert!(page.contains("<title>&lt;/title&gt;&lt;/text&gt;&lt;script&gt;{{script}}</title>"));
    }
}
