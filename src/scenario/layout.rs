use super::prelude::*;

/// How a unit's figures stand in its rectangle: rank by rank, with a short last rank in the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub figures: u32,
    pub files: u32,
    pub ranks: u32,
    base: Vector,
    round: bool,
}

impl Layout {
    pub fn new(troop: &Troop, figures: u32, files: u32) -> Self {
        let files = files.min(figures).max(1);
        // An engine is as large with one man left as with four.
        let (files, ranks) =
            if troop.engine().is_some() { (2, 2) } else { (files, figures.div_ceil(files).max(1)) };
        Self { figures, files, ranks, base: troop.base().into(), round: troop.is_single() }
    }

    pub fn width(&self) -> f64 {
        f64::from(self.files) * self.base.x
    }

    pub fn depth(&self) -> f64 {
        f64::from(self.ranks) * self.base.y
    }

    pub fn body(&self, pose: Pose) -> Rect {
        Rect { round: self.round, ..Rect::new(pose, self.width(), self.depth()) }
    }

    /// The file and rank of the figure that is `index`th from the front left.
    pub fn place(&self, index: u32) -> (u32, u32) {
        let rank = index / self.files;
        (index % self.files + self.inset(rank), rank)
    }

    /// The figures that fight for these places. An empty place in a short last rank is filled by the figure ahead of it
    /// or, if he is fighting already, by the nearest figure of that rank.
    pub fn fighters(&self, places: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
        let (filled, empty): (Vec<_>, Vec<_>) = places.partition(|&place| self.figure_at(place).is_some());
        let mut fighters: Vec<_> = filled.into_iter().filter_map(|place| self.figure_at(place)).collect();
        for (file, rank) in empty {
            let ahead = rank.checked_sub(1).and_then(|rank| self.figure_at((file, rank)));
            let end = if file < self.inset(rank) { 0 } else { self.in_rank(rank).saturating_sub(1) };
            let beside = self.figure_at((self.inset(rank) + end, rank));
            fighters.extend([ahead, beside].into_iter().flatten().find(|figure| !fighters.contains(figure)));
        }
        fighters
    }

    fn figure_at(&self, (file, rank): (u32, u32)) -> Option<u32> {
        let along = file.checked_sub(self.inset(rank))?;
        (along < self.in_rank(rank)).then_some(rank * self.files + along)
    }

    /// The base at a file and rank of the unit whose footprint is `body`.
    pub fn cell(&self, body: &Rect, (file, rank): (u32, u32)) -> Rect {
        let from_front_left = (Vector::new(f64::from(file), f64::from(rank)) + 0.5) * self.base;
        let local = Vector::new(from_front_left.x - body.half.x, body.half.y - from_front_left.y);
        Rect { center: body.world(local), half: self.base / 2.0, ..*body }
    }

    pub fn places(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let files = self.files;
        (0..self.ranks).flat_map(move |rank| (0..files).map(move |file| (file, rank)))
    }

    fn in_rank(&self, rank: u32) -> u32 {
        self.figures.saturating_sub(rank * self.files).min(self.files)
    }

    fn inset(&self, rank: u32) -> u32 {
        (self.files - self.in_rank(rank)) / 2
    }
}
