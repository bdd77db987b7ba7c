//! The terrain cards: the players draw four each, in turn, and lay them in a grid of four cells by two.

use super::rng::{For, SetupRng};
use crate::geometry::Vector;
use crate::rules::{Dice, TerrainKind};
use crate::scenario::{FeatureFile, Scale, ShapeFile, Side, Zone, points, written};

const COLUMNS: usize = 4;
pub const CELLS: usize = 2 * COLUMNS;
pub const DRAWS: usize = 8;

/// A blank has no terrain.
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

/// Cells are numbered along the far row and then the near one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardLayout {
    pub cell: usize,
    pub turned: bool,
}

#[derive(Clone)]
pub struct Draw {
    table: Vector,
    scale: Scale,
    /// Red's army's and Blue's. The side with fewer draws first.
    points: [f64; 2],
    /// Red's die and Blue's. If the points are equal, the higher draws first.
    roll: [u8; 2],
    /// In the order that they come off the deck, each with the degrees by which it lies askew.
    cards: Vec<(Card, f64)>,
    /// Of those drawn so far. A blank is laid nowhere.
    laid: Vec<Option<CardLayout>>,
    /// How the computer chooses between cells that are as good as each other.
    preference: Vec<usize>,
}

/// A river that runs along `way` and is straight wherever it passes one of `fords`.
pub(super) fn river(table: Vector, way: Vector, fords: &[Vector], width: f64) -> FeatureFile {
    let (length, line) = (table.dot(way), fords[0] * (Vector::ONE - way));
    let bends = (0..=(length / 6.0).ceil() as usize).map(|step| {
        let at = line + way * (step as f64 * 6.0);
        let free = fords.iter().all(|ford| ford.distance(at) > 7.0);
        written(
            at + way.perp() * if free { [0.5, -0.5, 0.0, 0.5, -0.5][step % 5] * width / 2.0 } else { 0.0 },
        )
    });
    let through = [written(line - way * 3.0)]
        .into_iter()
        .chain(bends)
        .chain([written(line + way * (length + 9.0))])
        .collect();
    FeatureFile::new(TerrainKind::River, ShapeFile::Strip { through, width })
}

/// A ford or a bridge, `wide`, over a river that runs along `way`.
pub(super) fn crossing(kind: TerrainKind, at: Vector, way: Vector, (river, wide): (f64, f64)) -> FeatureFile {
    let reach = way.perp() * (river / 2.0 + 1.0);
    FeatureFile::new(
        kind,
        ShapeFile::Strip { through: vec![written(at - reach), written(at + reach)], width: wide },
    )
}

impl Draw {
    pub(super) fn new(table: Vector, scale: Scale, points: [f64; 2], seed: u64) -> Self {
        let mut rng = SetupRng::new(seed, For::Cards);
        let roll = Dice::seeded(rng.bits()).contest().pop().unwrap_or_default();
        let deck = rng.shuffled(DECK.into_iter().flat_map(|(card, copies)| vec![card; copies]).collect());
        let cards =
            deck.into_iter().take(DRAWS).map(|card| (card, rng.between(-12.0, 12.0).round())).collect();
        Self {
            table,
            scale,
            points,
            roll,
            cards,
            laid: Vec::new(),
            preference: rng.shuffled((0..CELLS).collect()),
        }
    }

    /// The side with fewer points, if there is one.
    fn weaker(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.points[side] < self.points[side.other()] - 0.005)
    }

    pub fn first(&self) -> Side {
        self.weaker().unwrap_or(if self.roll[Side::Red] > self.roll[Side::Blue] {
            Side::Red
        } else {
            Side::Blue
        })
    }

    /// A sentence that says who draws first, and why.
    pub fn why_first(&self) -> String {
        let sides = [self.first(), self.chooser()];
        let ([first, other], [his, theirs]) =
            (sides.map(Side::title), sides.map(|side| points(self.points[side])));
        match self.weaker() {
            Some(_) => {
                format!("{first} is the weaker, with {his} points to {other}'s {theirs}, and draws first.")
            }
            None => format!(
                "Both have {his} points. {first} rolled {} to {other}'s {}, and draws first.",
                self.roll[sides[0]], self.roll[sides[1]]
            ),
        }
    }

    /// He who did not draw first picks a table edge.
    pub fn chooser(&self) -> Side {
        self.first().other()
    }

    fn drawer(&self, card: usize) -> Side {
        [self.first(), self.chooser()][card % 2]
    }

    /// Those that have been laid or passed, and who drew each.
    pub fn drawn(&self) -> impl Iterator<Item = (Side, Card)> {
        (0..self.laid.len()).map(|at| (self.drawer(at), self.cards[at].0))
    }

    /// Until all are drawn.
    pub fn in_hand(&self) -> Option<(Side, Card)> {
        self.cards.get(self.laid.len()).map(|card| (self.drawer(self.laid.len()), card.0))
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

    /// Gives whether the card in hand could go there. A blank is passed, wherever it is put.
    pub fn lay(&mut self, laying: CardLayout) -> bool {
        let card =
            self.in_hand().map(|hand| hand.1).filter(|card| card.is_none() || self.is_free(laying.cell));
        self.laid.extend(card.map(|card| card.map(|_| laying)));
        card.is_some()
    }

    /// Back to when this many had been laid.
    pub fn take_back(&mut self, laid: usize) {
        self.laid.truncate(laid);
    }

    fn shapes(
        &self,
        (card, askew): (Card, f64),
        CardLayout { cell, turned }: CardLayout,
    ) -> Vec<FeatureFile> {
        let (at, by) = (self.cell(cell).rect().center, self.scale.setup().shrink);
        let inches = |full: f64| (full * by * 2.0).round() / 2.0;
        match card {
            None => Vec::new(),
            Some(TerrainKind::River) => {
                let way = if turned { Vector::X } else { Vector::Y };
                vec![
                    river(self.table, way, &[at], inches(3.0)),
                    crossing(TerrainKind::Ford, at, way, (inches(3.0), inches(4.0))),
                ]
            }
            Some(kind) => {
                let size = (inches(12.0), inches(if kind == TerrainKind::Ditch { 2.0 } else { 8.0 }));
                vec![FeatureFile::new(
                    kind,
                    ShapeFile::Oval { at: written(at), size, angle: askew + if turned { 90.0 } else { 0.0 } },
                )]
            }
        }
    }

    /// What the card in hand would put on the table.
    pub fn preview(&self, laying: CardLayout) -> Vec<FeatureFile> {
        self.cards.get(self.laid.len()).map_or(Vec::new(), |&card| self.shapes(card, laying))
    }

    pub fn terrain(&self) -> Vec<FeatureFile> {
        self.cards
            .iter()
            .zip(&self.laid)
            .filter_map(|(&card, &laid)| Some(self.shapes(card, laid?)))
            .flatten()
            .collect()
    }

    /// How many more hills the near half has than the far one, and how much more bad going.
    fn slant(features: impl Iterator<Item = (TerrainKind, CardLayout)>) -> (i32, i32) {
        features.fold((0, 0), |(hills, bad), (kind, laid)| {
            let near = if laid.cell < COLUMNS { -1 } else { 1 };
            match kind {
                TerrainKind::Hill => (hills + near, bad),
                TerrainKind::River if !laid.turned => (hills, bad),
                _ => (hills, bad + near),
            }
        })
    }

    /// Where the computer lays the card in hand. Either edge may turn out to be its own, so it keeps the two halves
    /// alike, and the middle open to fight over.
    pub fn advice(&self) -> CardLayout {
        let kind = self.in_hand().and_then(|hand| hand.1).unwrap_or(TerrainKind::Hill);
        let fault = |laying: &CardLayout| {
            let (hills, bad) = Self::slant(self.features().chain([(kind, *laying)]));
            let (column, is_river) = (laying.cell % COLUMNS, kind == TerrainKind::River);
            let flooded = self.features().any(|(other, laid)| {
                laid.cell % COLUMNS == column && (is_river || other == TerrainKind::River)
            });
            let in_the_way = match kind {
                _ if column == 0 || column == COLUMNS - 1 => i32::from(kind == TerrainKind::Hill),
                TerrainKind::Hill => 0,
                TerrainKind::River => 20,
                TerrainKind::Woods | TerrainKind::Pond | TerrainKind::Marsh => 5,
                _ => 1,
            };
            3 * hills.abs() + 2 * bad.abs() + in_the_way + 12 * i32::from(flooded)
        };
        let free = self
            .preference
            .iter()
            .filter(|&&cell| self.is_free(cell))
            .map(|&cell| CardLayout { cell, turned: false });
        free.min_by_key(fault).unwrap_or(CardLayout { cell: 0, turned: false })
    }

    /// Whether the computer would rather have the near edge.
    pub fn near_is_better(&self) -> bool {
        let (hills, bad) = Self::slant(self.features());
        2 * hills - bad >= 0
    }

    pub(super) fn turn_the_table_round(&mut self) {
        self.laid.iter_mut().flatten().for_each(|laid| laid.cell = CELLS - 1 - laid.cell);
    }
}
