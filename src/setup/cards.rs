//! The terrain cards: the players draw four each, in turn, and lay them in a grid of four cells by two.

use super::prelude::*;
use crate::rules::Dice;

const COLUMNS: usize = 4;
pub const CELLS: usize = 2 * COLUMNS;
pub const DRAWS: usize = 8;

/// `None` is a blank card.
pub type Card = Option<TerrainKind>;

pub const DECK: [(Card, usize); 8] = [
    (Some(TerrainKind::Hill), 4),
    (Some(TerrainKind::Woods), 2),
    (Some(TerrainKind::Marsh), 1),
    (Some(TerrainKind::River), 2),
    (Some(TerrainKind::Pond), 1),
    (Some(TerrainKind::Ditch), 1),
    (Some(TerrainKind::Rough), 1),
    (None, 8),
];

pub fn title(card: Card) -> &'static str {
    match card {
        None => "blank",
        Some(TerrainKind::Ditch) => "gully",
        Some(kind) => kind.name(),
    }
}

/// Where a card is laid. Cells are numbered along the far row and then the near one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardLayout {
    pub cell: usize,
    pub turned: bool,
}

#[derive(Clone)]
pub struct Draw {
    table: Vector,
    scale: Scale,
    /// The points of Red's army and of Blue's. The side with fewer draws first.
    points: [f64; 2],
    /// Red's die and Blue's. If the points are equal, the higher draws first.
    roll: [u8; 2],
    /// The cards in the order they are drawn, each with a small random rotation in degrees.
    cards: Vec<(Card, f64)>,
    /// Where each card drawn so far was laid. It is `None` for a blank.
    laid: Vec<Option<CardLayout>>,
    /// The order in which the computer prefers cells that are otherwise equally good.
    preference: Vec<usize>,
}

/// A river that runs along `way` and is straight wherever it passes one of `fords`.
pub(super) fn river(table: Vector, way: Vector, fords: &[Vector], width: f64) -> FeatureFile {
    let (length, line) = (table.dot(way), fords[0] * (Vector::ONE - way));
    let bends = (0..=(length / 6.0).ceil() as usize).map(|step| {
        let at = line + way * (step as f64 * 6.0);
        let free = fords.iter().all(|ford| ford.distance(at) > 7.0);
        let aside = if free { [0.5, -0.5, 0.0, 0.5, -0.5][step % 5] * width / 2.0 } else { 0.0 };
        written(at + way.perp() * aside)
    });
    let (first, last) = (written(line - way * 3.0), written(line + way * (length + 9.0)));
    let through = [first].into_iter().chain(bends).chain([last]).collect();
    FeatureFile::new(TerrainKind::River, ShapeFile::Strip { through, width })
}

/// A ford or a bridge over a river that runs along `way`. `river` is the river's width, and `wide` the crossing's.
pub(super) fn crossing(kind: TerrainKind, at: Vector, way: Vector, (river, wide): (f64, f64)) -> FeatureFile {
    let reach = way.perp() * (river / 2.0 + 1.0);
    let through = vec![written(at - reach), written(at + reach)];
    FeatureFile::new(kind, ShapeFile::Strip { through, width: wide })
}

impl Draw {
    pub(super) fn new(table: Vector, scale: Scale, points: [f64; 2], seed: u64) -> Self {
        let mut random = Random::new(seed, Purpose::Cards);
        let roll = Dice::seeded(random.bits()).contest().pop().unwrap_or_default();
        let deck = random.shuffled(DECK.into_iter().flat_map(|(card, copies)| vec![card; copies]).collect());
        let cards =
            deck.into_iter().take(DRAWS).map(|card| (card, random.between(-12.0, 12.0).round())).collect();
        let preference = random.shuffled((0..CELLS).collect());
        Self { table, scale, points, roll, cards, laid: Vec::new(), preference }
    }

    /// The side with fewer points, if there is one.
    fn weaker(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.points[side] < self.points[side.other()] - 0.005)
    }

    pub fn first(&self) -> Side {
        let [red, blue] = self.roll;
        self.weaker().unwrap_or(if red > blue { Side::Red } else { Side::Blue })
    }

    /// A sentence that says who draws first, and why.
    pub fn why_first(&self) -> String {
        let sides = [self.first(), self.chooser()];
        let [first, other] = sides.map(Side::title);
        let [his, theirs] = sides.map(|side| points(self.points[side]));
        let [high, low] = sides.map(|side| self.roll[side]);
        let why = match self.weaker() {
            Some(_) => format!("{first} is the weaker, with {his} points to {other}'s {theirs}"),
            None => format!("Both have {his} points. {first} rolled {high} to {other}'s {low}"),
        };
        why + ", and draws first."
    }

    /// The side that picks a table edge, which is the one that did not draw first.
    pub fn chooser(&self) -> Side {
        self.first().other()
    }

    fn drawn_by(&self, card: usize) -> Side {
        [self.first(), self.chooser()][card % 2]
    }

    /// The cards that have been laid or passed, and who drew each.
    pub fn drawn(&self) -> impl Iterator<Item = (Side, Card)> {
        (0..self.laid.len()).map(|at| (self.drawn_by(at), self.cards[at].0))
    }

    /// The card to be laid next, and who drew it. It is `None` once all are laid.
    pub fn in_hand(&self) -> Option<(Side, Card)> {
        self.cards.get(self.laid.len()).map(|card| (self.drawn_by(self.laid.len()), card.0))
    }

    pub fn cell(&self, cell: usize) -> Zone {
        let size = self.table / Vector::new(COLUMNS as f64, 2.0);
        let low = size * Vector::new((cell % COLUMNS) as f64, (cell / COLUMNS) as f64);
        Zone { low, high: low + size }
    }

    fn features(&self) -> impl Iterator<Item = (TerrainKind, CardLayout)> {
        self.cards.iter().zip(&self.laid).filter_map(|(card, &laid)| card.0.zip(laid))
    }

    pub fn is_free(&self, cell: usize) -> bool {
        cell < CELLS && self.features().all(|(_, laid)| laid.cell != cell)
    }

    /// Lays the card in hand, and returns whether that was allowed. A blank is passed, and `laying` is ignored.
    pub fn lay(&mut self, laying: CardLayout) -> bool {
        let card =
            self.in_hand().map(|hand| hand.1).filter(|card| card.is_none() || self.is_free(laying.cell));
        self.laid.extend(card.map(|card| card.map(|_| laying)));
        card.is_some()
    }

    /// Takes back all but the first `laid` cards.
    pub fn take_back(&mut self, laid: usize) {
        self.laid.truncate(laid);
    }

    fn shapes(&self, (card, angle): (Card, f64), layout: CardLayout) -> Vec<FeatureFile> {
        let (at, by) = (self.cell(layout.cell).rect().center, self.scale.setup().shrink);
        let inches = |full: f64| (full * by * 2.0).round() / 2.0;
        match card {
            None => Vec::new(),
            Some(TerrainKind::River) => {
                let way = if layout.turned { Vector::X } else { Vector::Y };
                let ford = crossing(TerrainKind::Ford, at, way, (inches(3.0), inches(4.0)));
                vec![river(self.table, way, &[at], inches(3.0)), ford]
            }
            Some(kind) => {
                let size = (inches(12.0), inches(if kind == TerrainKind::Ditch { 2.0 } else { 8.0 }));
                let angle = angle + if layout.turned { 90.0 } else { 0.0 };
                vec![FeatureFile::new(kind, ShapeFile::Oval { at: written(at), size, angle })]
            }
        }
    }

    /// What the card in hand would put on the table.
    pub fn preview(&self, laying: CardLayout) -> Vec<FeatureFile> {
        self.cards.get(self.laid.len()).map_or(Vec::new(), |&card| self.shapes(card, laying))
    }

    pub fn terrain(&self) -> Vec<FeatureFile> {
        let cards = self.cards.iter().zip(&self.laid);
        cards.filter_map(|(&card, &laid)| Some(self.shapes(card, laid?))).flatten().collect()
    }

    /// How many more hills the near half has than the far one, and how many more obstacles.
    fn imbalance(features: impl Iterator<Item = (TerrainKind, CardLayout)>) -> (i32, i32) {
        features.fold((0, 0), |(hills, obstacles), (kind, laid)| {
            let near = if laid.cell < COLUMNS { -1 } else { 1 };
            match kind {
                TerrainKind::Hill => (hills + near, obstacles),
                TerrainKind::River if !laid.turned => (hills, obstacles),
                _ => (hills, obstacles + near),
            }
        })
    }

    /// Where the computer lays the card in hand. It may end up with either edge, so it keeps the two halves balanced
    /// and the middle open.
    pub fn advice(&self) -> CardLayout {
        let kind = self.in_hand().and_then(|hand| hand.1).unwrap_or(TerrainKind::Hill);
        let cost = |laying: &CardLayout| {
            let (hills, obstacles) = Self::imbalance(self.features().chain([(kind, *laying)]));
            let (column, is_river) = (laying.cell % COLUMNS, kind == TerrainKind::River);
            let shares_a_river_column = self.features().any(|(other, laid)| {
                laid.cell % COLUMNS == column && (is_river || other == TerrainKind::River)
            });
            let in_the_way = match kind {
                _ if column == 0 || column == COLUMNS - 1 => i32::from(kind == TerrainKind::Hill),
                TerrainKind::Hill => 0,
                TerrainKind::River => 20,
                TerrainKind::Woods | TerrainKind::Pond | TerrainKind::Marsh => 5,
                _ => 1,
            };
            3 * hills.abs() + 2 * obstacles.abs() + in_the_way + 12 * i32::from(shares_a_river_column)
        };
        let unturned = |cell| CardLayout { cell, turned: false };
        let free = self.preference.iter().copied().filter(|&cell| self.is_free(cell));
        free.map(unturned).min_by_key(cost).unwrap_or(unturned(0))
    }

    /// Whether the computer would rather have the near edge.
    pub fn near_is_better(&self) -> bool {
        let (hills, obstacles) = Self::imbalance(self.features());
        2 * hills - obstacles >= 0
    }

    pub(super) fn turn_the_table_round(&mut self) {
        self.laid.iter_mut().flatten().for_each(|laid| laid.cell = CELLS - 1 - laid.cell);
    }
}
