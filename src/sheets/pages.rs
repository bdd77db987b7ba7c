//! Lays drawings down the page, and begins a new page when one is full.

use super::drawing::{Drawing, Ink, point};
use super::font::Style;

/// The printed area, in points. It leaves half an inch of margin on both A4 and US Letter.
pub const WIDTH: f64 = 523.0;
pub const FULL_HEIGHT: f64 = 720.0;
/// The height above the footer.
pub const HEIGHT: f64 = FULL_HEIGHT - 18.0;
const GUTTER: f64 = 17.0;
pub const COLUMN: f64 = (WIDTH - GUTTER) / 2.0;

#[derive(Default)]
pub struct Pages {
    full: Vec<Drawing>,
    page: Drawing,
    /// How far down the page the left column and the right are filled.
    filled: [f64; 2],
}

impl Pages {
    fn bottom(&self) -> f64 {
        self.filled[0].max(self.filled[1])
    }

    /// The height that is left on this page.
    pub fn room(&self) -> f64 {
        HEIGHT - self.bottom()
    }

    pub fn new_page(&mut self) {
        if !self.page.marks.is_empty() {
            self.full.push(std::mem::take(&mut self.page));
        }
        self.filled = [0.0; 2];
    }

    /// Begins a new page unless this one has that much room.
    pub fn need(&mut self, height: f64) {
        if height > self.room() {
            self.new_page();
        }
    }

    pub fn gap(&mut self, height: f64) {
        if self.bottom() > 0.0 {
            self.filled = [self.bottom() + height; 2];
        }
    }

    pub fn add(&mut self, drawing: Drawing) {
        self.need(drawing.height);
        let top = self.bottom();
        self.filled = [top + drawing.height; 2];
        self.page.add(point(0.0, top), drawing);
    }

    /// Adds a drawing that is one `COLUMN` wide to the shorter column.
    pub fn add_to_a_column(&mut self, drawing: Drawing) {
        if self.filled[0].min(self.filled[1]) + drawing.height > HEIGHT {
            self.new_page();
        }
        let column = usize::from(self.filled[1] < self.filled[0]);
        let corner = point(column as f64 * (COLUMN + GUTTER), self.filled[column]);
        self.filled[column] += drawing.height;
        self.page.add(corner, drawing);
    }

    /// Text that may run on to further pages.
    pub fn text(&mut self, text: &str, style: Style) {
        for paragraph in text.lines().filter(|paragraph| !paragraph.trim().is_empty()) {
            for line in style.wrap(paragraph, WIDTH) {
                let mut drawing = Drawing { height: style.line_height(), ..Drawing::default() };
                drawing.text(point(0.0, 0.0), &line, style);
                self.add(drawing);
            }
            self.gap(style.size * 0.4);
        }
    }

    /// Rows under a `head`. Each further page that they run on to begins with `head_again`.
    pub fn rows(&mut self, [head, head_again]: [Drawing; 2], rows: Vec<Drawing>) {
        self.need(head.height + rows.iter().take(2).map(|row| row.height).sum::<f64>());
        self.add(head);
        for row in rows {
            if row.height > self.room() {
                self.new_page();
                self.add(head_again.clone());
            }
            self.add(row);
        }
    }

    /// The pages, each with `footer` and its number at the foot.
    pub fn finish(mut self, footer: &str) -> Vec<Drawing> {
        self.new_page();
        let (count, style) = (self.full.len(), Style::NOTE);
        let footer = style.shortened(footer, WIDTH - 130.0);
        for (number, page) in (1..).zip(&mut self.full) {
            let (y, place) =
                (FULL_HEIGHT - style.line_height(), format!("Sand Table · page {number} of {count}"));
            page.rule(y - 2.0, WIDTH, Ink::line(0.4, 0.5));
            page.text(point(0.0, y), &footer, style);
            page.text(point(WIDTH - style.width(&place), y), &place, style);
        }
        self.full
    }
}
