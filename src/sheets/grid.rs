//! Draws a rule table: its title, its head, its rows and a note.

use super::drawing::{Drawing, Ink, point};
use super::font::{Face, Style};
use super::pages::{COLUMN, HEIGHT, Pages, WIDTH};

const PADDING: f64 = 3.5;
/// A row's label is wrapped if it is wider than this.
const WIDEST_LABEL: f64 = 125.0;
/// A column that has a cell of more letters than this is set from the left, and not centered.
const LONGEST_CENTERED: usize = 36;
const LABEL: Style = Style::new(Face::Bold, 8.0);

#[derive(Clone, Debug, PartialEq)]
pub struct RuleTable {
    pub title: &'static str,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub note: String,
}

impl RuleTable {
    pub fn new(title: &'static str, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let head = head.iter().map(|&cell| cell.to_owned()).collect();
        Self { title, head, rows: rows.into_iter().collect(), note: String::new() }
    }

    /// Adds a sentence to its note.
    pub fn noting(self, sentence: &str) -> Self {
        Self { note: format!("{} {sentence}", self.note).trim().to_owned(), ..self }
    }

    pub fn noting_if(self, applies: bool, sentence: &str) -> Self {
        if applies { self.noting(sentence) } else { self }
    }

    /// Keeps the rows whose first cell passes.
    pub fn rows_where(mut self, keep: impl Fn(&str) -> bool) -> Self {
        self.rows.retain(|row| row.first().is_some_and(|label| keep(label)));
        self
    }

    /// Keeps the first `fixed` columns, and those of the rest whose head passes.
    pub fn columns_where(mut self, fixed: usize, keep: impl Fn(&str) -> bool) -> Self {
        let kept: Vec<_> = self.head.iter().enumerate().map(|(at, head)| at < fixed || keep(head)).collect();
        for row in self.rows.iter_mut().chain([&mut self.head]) {
            let mut kept = kept.iter();
            row.retain(|_| kept.next() == Some(&true));
        }
        self
    }

    /// The width that each column needs, if only the head and long labels are wrapped.
    fn needed_widths(&self) -> Vec<f64> {
        let needed = |(at, head): (usize, &String)| {
            let (style, widest) = if at == 0 { (LABEL, WIDEST_LABEL) } else { (Style::CELL, WIDTH) };
            let cells =
                self.rows.iter().filter_map(|row| row.get(at)).map(|cell| style.width(cell).min(widest));
            cells.chain(head.split(' ').map(|word| Style::HEAD.width(word))).fold(0.0, f64::max)
                + 2.0 * PADDING
        };
        self.head.iter().enumerate().map(needed).collect()
    }

    /// Widths that add up to `width`. Spare room is shared equally, and a lack of it narrows the widest columns.
    fn widths(&self, width: f64) -> Vec<f64> {
        let mut widths = self.needed_widths();
        let mut order: Vec<_> = (0..widths.len()).collect();
        order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
        let mut left = width;
        for (done, &at) in order.iter().enumerate() {
            widths[at] = widths[at].min(left / (order.len() - done) as f64);
            left -= widths[at];
        }
        widths.iter().map(|width| width + left / order.len() as f64).collect()
    }

    /// The head, and then each row with the note in the last.
    fn draw(&self, width: f64) -> (Drawing, Vec<Drawing>) {
        let widths = self.widths(width);
        let is_prose = |at: usize| {
            self.rows.iter().filter_map(|row| row.get(at)).any(|cell| cell.chars().count() > LONGEST_CENTERED)
        };
        let is_centered: Vec<_> = (0..widths.len()).map(|at| at > 0 && !is_prose(at)).collect();
        let row = |cells: &[String], styles: [Style; 2], shade: Option<f32>| {
            let (mut text, mut x, mut bottom) = (Drawing::default(), 0.0, 0.0_f64);
            for (at, (cell, width)) in cells.iter().zip(&widths).enumerate() {
                let write = if is_centered[at] { Drawing::centered_paragraph } else { Drawing::paragraph };
                let corner = point(x + PADDING, 1.0);
                bottom = bottom.max(write(&mut text, corner, width - 2.0 * PADDING, cell, styles[at.min(1)]));
                x += width;
            }
            let mut row = Drawing { height: bottom + 1.2, ..Drawing::default() };
            shade
                .into_iter()
                .for_each(|gray| row.rect(point(0.0, 0.0), point(x, bottom + 1.2), Ink::fill(gray)));
            row.add(point(0.0, 0.0), text);
            row
        };
        let mut head = Drawing::default();
        head.stack_text(width, self.title, Style::SUBHEADING, 1.5);
        head.rule(head.height, width, Ink::line(0.9, 0.0));
        head.stack(row(&self.head, [Style::HEAD; 2], None));
        head.rule(head.height - 0.3, width, Ink::line(0.5, 0.0));
        let shaded =
            |(at, cells): (usize, &Vec<_>)| row(cells, [LABEL, Style::CELL], (at % 2 == 1).then_some(0.92));
        let mut rows: Vec<_> = self.rows.iter().enumerate().map(shaded).collect();
        if let Some(last) = rows.last_mut() {
            last.rule(last.height, width, Ink::line(0.5, 0.0));
            last.height += 2.0;
            last.stack_text(width, &self.note, Style::NOTE, 9.0);
        }
        (head, rows)
    }

    fn whole(&self, width: f64) -> Drawing {
        let (mut whole, rows) = self.draw(width);
        rows.into_iter().for_each(|row| whole.stack(row));
        whole
    }
}

/// Adds the wide tables, and then the narrow ones in two columns. Only a table that is longer than a page is split.
pub fn add_all(pages: &mut Pages, heading: Drawing, tables: &[RuleTable]) {
    let (mut wide, mut narrow, mut long) = (Vec::new(), Vec::new(), Vec::new());
    for table in tables {
        let is_narrow = table.needed_widths().iter().sum::<f64>() <= COLUMN;
        match table.whole(if is_narrow { COLUMN } else { WIDTH }) {
            whole if whole.height + heading.height > HEIGHT => long.push(table),
            whole if is_narrow => narrow.push(whole),
            whole => wide.push(whole),
        }
    }
    // Tables that fit on one page are kept on one, since that is the page that is passed round the table.
    let heights = |all: &[Drawing]| all.iter().map(|drawing| drawing.height).sum::<f64>();
    let mut columns = [0.0_f64; 2];
    narrow.iter().for_each(|drawing| columns[usize::from(columns[1] < columns[0])] += drawing.height);
    let height = heading.height + heights(&wide) + columns[0].max(columns[1]);
    pages.need(if height <= HEIGHT { height } else { HEIGHT / 2.0 });
    pages.add(heading);
    wide.into_iter().for_each(|drawing| pages.add(drawing));
    narrow.into_iter().for_each(|drawing| pages.add_to_a_column(drawing));
    for (head, rows) in long.into_iter().map(|table| table.draw(WIDTH)) {
        pages.rows([head.clone(), head], rows);
    }
}
