//! What a knight chooses for a ride: an aim, and a position that it allows.

use std::fmt;
use std::str::FromStr;

use crate::rules::names::{self, UnknownName, capital, named_enum};

named_enum! {
    /// Chief is the shield's top row, fess the middle, pale the center line, and dexter its bearer's right.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Aim: name {
        Helm = "helm",
        DexterChief = "dexter-chief",
        ChiefPale = "chief-pale",
        SinisterChief = "sinister-chief",
        DexterFess = "dexter-fess",
        FessPale = "fess-pale",
        SinisterFess = "sinister-fess",
        Base = "base";
        "dc" => DexterChief, "cp" => ChiefPale, "sc" => SinisterChief,
        "df" => DexterFess, "fp" => FessPale, "sf" => SinisterFess
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Position: name {
        LowerHelm = "lower-helm",
        LeanRight = "lean-right",
        LeanLeft = "lean-left",
        SteadySeat = "steady-seat",
        ShieldHigh = "shield-high",
        ShieldLow = "shield-low";
        "1" => LowerHelm, "2" => LeanRight, "3" => LeanLeft, "4" => SteadySeat, "5" => ShieldHigh, "6" => ShieldLow
    }
}

impl Aim {
    pub fn words(self) -> String {
        self.name().replace('-', " ")
    }

    pub fn title(self) -> String {
        capital(&self.words())
    }

    pub fn allows(self, position: Position) -> bool {
        match position {
            Position::LowerHelm => matches!(self, Self::ChiefPale | Self::FessPale | Self::Base),
            Position::LeanRight => matches!(self, Self::ChiefPale | Self::SinisterChief | Self::FessPale),
            Position::LeanLeft => matches!(self, Self::DexterChief | Self::ChiefPale | Self::FessPale),
            Position::SteadySeat | Position::ShieldHigh | Position::ShieldLow => true,
        }
    }

    pub fn positions(self) -> impl Iterator<Item = Position> {
        Position::ALL.into_iter().filter(move |&position| self.allows(position))
    }
}

impl Position {
    pub fn words(self) -> String {
        self.name().replace('-', " ")
    }

    pub fn title(self) -> String {
        capital(&self.words())
    }

    /// Its number in the book, from 1 to 6.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// The positions that a knight may take, whatever his aim.
    pub fn open_to(is_held: bool) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&position| !is_held || position == Self::SteadySeat)
    }
}

/// An aim with a position that it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(super) aim: Aim,
    pub(super) position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadChoice {
    #[error("write it as AIM/POSITION, such as fess-pale/steady-seat")]
    Form,
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(
        "aiming at the {} does not allow {}; it allows {}",
        .0.name(),
        .1.name(),
        .0.positions().map(Position::name).collect::<Vec<_>>().join(", ")
    )]
    NotAllowed(Aim, Position),
}

impl Choice {
    pub fn new(aim: Aim, position: Position) -> Result<Self, BadChoice> {
        if aim.allows(position) {
            Ok(Self { aim, position })
        } else {
            Err(BadChoice::NotAllowed(aim, position))
        }
    }

    pub fn aim(self) -> Aim {
        self.aim
    }

    pub fn position(self) -> Position {
        self.position
    }

    /// Every pair that a knight may choose.
    pub fn open_to(is_held: bool) -> impl Iterator<Item = Self> {
        Aim::ALL.into_iter().flat_map(move |aim| {
            Position::open_to(is_held).filter_map(move |position| Self::new(aim, position).ok())
        })
    }
}

impl FromStr for Choice {
    type Err = BadChoice;

    fn from_str(text: &str) -> Result<Self, BadChoice> {
        let (aim, position) = text.split_once('/').ok_or(BadChoice::Form)?;
        Self::new(names::find("aim", aim, Aim::NAMES)?, names::find("position", position, Position::NAMES)?)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.aim.name(), self.position.name())
    }
}
