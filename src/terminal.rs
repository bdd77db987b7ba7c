//! Text for the terminal: error messages, and tables.

use std::io::Write;

const GAP: &str = "  ";

/// Prints a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
pub fn print_error(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", strip_control_chars(text));
}

/// Replaces control and text-direction characters, so that text from a file cannot control the terminal.
pub fn strip_control_chars(text: &str) -> String {
    let reverses = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_control = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    text.replace(|letter| is_control(letter) || reverses(letter), "\u{fffd}")
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A table whose columns are as wide as their contents. The last cell of a short row may run on over the other columns.
pub struct Columns {
    aligns: Vec<Align>,
    rows: Vec<Vec<String>>,
}

impl Columns {
    pub fn new(aligns: impl Into<Vec<Align>>) -> Self {
        Self { aligns: aligns.into(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    pub fn blank_line(&mut self) {
        self.rows.push(Vec::new());
    }

    fn width(&self, column: usize) -> usize {
        let runs_on = |row: &Vec<String>| {
            row.len() == column + 1
                && row.len() < self.aligns.len()
                && matches!(self.aligns[column], Align::Left)
        };
        let cells = self.rows.iter().filter(|row| !runs_on(row)).filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    }

    pub fn text(&self) -> String {
        let widths: Vec<_> = (0..self.aligns.len()).map(|column| self.width(column)).collect();
        let line = |row: &Vec<String>| {
            let cells =
                row.iter().zip(&self.aligns).zip(&widths).map(|((cell, align), &width)| match align {
                    Align::Left => format!("{cell:<width$}"),
                    Align::Right => format!("{cell:>width$}"),
                });
            cells.collect::<Vec<_>>().join(GAP).trim_end().to_owned()
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::Align::{Left, Right};
    use super::*;

    #[test]
    fn columns_fit_their_longest_cell_and_never_run_together() {
        let mut table = Columns::new([Left, Right, Left, Left]);
        table.row(["NAME", "SIZE", "A", "B"]);
        table.row(["a-very-long-name", "280×172″", "x", "y"]);
        table.blank_line();
        table.row(["short", "1", "a note that runs on"]);
        let expected = [
            "NAME                  SIZE  A  B",
            "a-very-long-name  280×172″  x  y",
            "",
            "short                    1  a note that runs on",
        ];
        assert_eq!(table.text(), expected.join("\n"));
    }
}
