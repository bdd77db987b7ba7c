//! Playing a siege in the window: what a drag or a click would order, and its preview.

pub mod bar;
pub mod overlay;
pub mod panel;
pub mod play_on;
mod proposal;
mod words;

pub use proposal::{at_point, for_men, for_piece, ladder_at, piece_at, rest_of_the_way};

use super::prelude::*;
use crate::battle::modules::siege::{PieceId, SiegeOrder, SiegeQuestion, Site};

/// What a click on the table does in a siege's own questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Aim,
    Causeway,
    Mine,
    Decoy,
    Cauldron,
    CounterMine,
    Rock,
    Oil,
}

/// What is being dragged, other than in an ordinary move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Held {
    Man(UnitId),
    /// A piece, and the offset from the pointer to its center.
    Piece(PieceId, Vector),
}

/// The orders under the pointer, with what they would do or why they are refused.
#[derive(Clone, Debug)]
pub struct Trial {
    pub orders: Vec<SiegeOrder>,
    pub words: Result<String, String>,
    pub marks: overlay::Marks,
}

#[derive(Default)]
pub struct SiegeInput {
    pub tool: Option<Tool>,
    pub held: Option<Held>,
    /// The piece whose card is shown.
    pub piece: Option<PieceId>,
    pub trial: Option<Trial>,
    turn: u32,
}

impl Tool {
    /// The tools of a question in this siege.
    pub fn offered(site: Site, question: SiegeQuestion) -> Vec<Self> {
        let siege = site.siege;
        let has_engines = site.pieces().any(|piece| piece.side == siege.attacker && piece.kind.is_engine());
        let drops = if question == SiegeQuestion::Dropping { site.drops() } else { Vec::new() };
        let tools = match question {
            SiegeQuestion::Siting => vec![
                (Self::Aim, has_engines),
                (Self::Causeway, siege.causeways > 0),
                (Self::Mine, siege.mines > 0),
                (Self::Decoy, siege.shafts > 0),
            ],
            SiegeQuestion::Manning => {
                vec![(Self::Cauldron, siege.cauldrons > 0), (Self::CounterMine, siege.counter_mines > 0)]
            }
            SiegeQuestion::Deploying => Vec::new(),
            SiegeQuestion::Dropping => vec![
                (Self::Rock, drops.iter().any(|drop| matches!(drop, SiegeOrder::DropRock { .. }))),
                (Self::Oil, drops.iter().any(|drop| matches!(drop, SiegeOrder::Pour { .. }))),
            ],
        };
        tools.into_iter().filter(|tool| tool.1).map(|tool| tool.0).collect()
    }
}

impl SiegeInput {
    /// The input for a new decision. The tool is kept while it applies, and the chosen piece for the turn.
    pub fn for_decision(view: &View, before: &Self) -> Self {
        let Some(site) = Site::of(view) else { return Self::default() };
        let tools = SiegeQuestion::asked(view).map_or(Vec::new(), |question| Tool::offered(site, question));
        let tool = before.tool.filter(|tool| tools.contains(tool)).or(tools.first().copied());
        let piece = before.piece.filter(|&id| before.turn == view.turn() && !site.piece(id).state.destroyed);
        Self { tool, piece, turn: view.turn(), ..Self::default() }
    }

    /// Previews these orders. The preview is worked out again only if they have changed.
    pub fn try_out(&mut self, site: Site, side: Side, orders: Vec<SiegeOrder>) {
        if self.trial.as_ref().is_none_or(|trial| trial.orders != orders) {
            self.trial = (!orders.is_empty()).then(|| Trial::of(site, side, orders));
        }
    }
}

impl Trial {
    /// Of several orders, those that are refused are left out.
    pub fn of(site: Site, side: Side, orders: Vec<SiegeOrder>) -> Self {
        let (legal, refusal) = Self::sifted(site, side, &orders);
        let words = match refusal.filter(|_| legal.is_empty()) {
            Some(refusal) => Err(refusal),
            None => Ok(words::of(site, &legal)),
        };
        Self { marks: overlay::Marks::of(site, &legal), words, orders }
    }

    /// The orders that are legal, and why the first of the others is not.
    pub fn sifted(site: Site, side: Side, orders: &[SiegeOrder]) -> (Vec<SiegeOrder>, Option<String>) {
        let check = |order: &SiegeOrder| site.check(side, SiegeQuestion::asked(site.view), order);
        let refusal = orders.iter().find_map(|order| check(order).err());
        let legal = orders.iter().filter(|order| check(order).is_ok()).cloned().collect();
        (legal, refusal.map(|refusal| refusal.words(Scale::Skirmish) + "."))
    }
}
