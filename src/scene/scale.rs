//! The differences in graphics and text between a mass battle and a skirmish.

use super::figures::{self, Layers};
use super::prelude::*;
use super::reach::{self, Band};
use super::reference::AppliesTo;
use super::single;
use crate::scenario::Scale;

pub struct ScaleStyle {
    /// Units are drawn as blocks when the table is zoomed out.
    pub has_blocks: bool,
    /// How far a badge is from the center toward the corner of a base.
    pub badge_offset: f64,
    /// Adds a unit's sprites. The last three arguments are its pose, its opacity and how far its dead have faded.
    pub sprites: for<'a> fn(&mut Layers<'a>, &'a Unit, Pose, f32, f32),
    /// Whether a polymorphed caster is drawn in any new shape. If false, only the wraith shape is drawn.
    pub has_shape_art: bool,
    /// The opacity and scale of dead figures.
    pub fallen: (f32, f64),
    /// A rider's horse falls with him.
    pub horse_falls: bool,
    /// Whether ranks close up after losses, which would leave a casualty's cross on a living figure.
    pub ranks_close_up: bool,
    /// The point of a unit at which pass-through fire is marked.
    pub marked_point: fn(&Unit, Pose) -> Vector,
    /// How far behind that point the mark of a shot is drawn, in inches.
    pub mark_behind: f64,
    /// How far the unit's leading edge gets in each direction, with turns and terrain paid for.
    pub reach: fn(&View, &Unit, Inches) -> Vec<Band>,
    pub slide_seconds: f32,
    /// Seconds to show a removal caused by death, and any other removal. `None` uses the default time.
    pub removal_seconds: Option<[f32; 2]>,
    /// In an animation, a turn of this many degrees takes as long as an inch.
    pub degrees_to_the_inch: f64,
    /// Whether figures have individual names. If so, the log omits the side prefix and the separate entry for a death,
    /// and morale checks are for the whole band.
    pub named_figures: bool,
    /// The text for how near an enemy a move must stop.
    pub zone_words: &'static str,
    pub keep_line_words: &'static str,
    /// The reason for an attack, given its chance of winning and whether it helps a friend. `{}` stands for the chance.
    pub attack_words: fn(f64, bool) -> &'static str,
    /// The articles of the rule reference that do not apply.
    pub other_articles: AppliesTo,
}

static MASS: ScaleStyle = ScaleStyle {
    has_blocks: true,
    badge_offset: 1.0,
    sprites: figures::add_ranks,
    has_shape_art: true,
    fallen: (0.42, 0.85),
    horse_falls: true,
    ranks_close_up: true,
    marked_point: |_, pose| pose.at(),
    mark_behind: 0.0,
    reach: reach::of_unit,
    slide_seconds: 0.18,
    removal_seconds: None,
    degrees_to_the_inch: 30.0,
    named_figures: false,
    zone_words: "1″",
    keep_line_words: "keep level with the rest of the line",
    attack_words: |wins, _| match wins < 0.2 {
        true => "to pin them and wear them down",
        false => "with about a {} chance of driving them off at once",
    },
    other_articles: AppliesTo::Single,
};

static SKIRMISH: ScaleStyle = ScaleStyle {
    has_blocks: false,
    badge_offset: 0.8,
    sprites: single::add_dying,
    has_shape_art: false,
    fallen: (0.65, 1.1),
    horse_falls: false,
    ranks_close_up: false,
    marked_point: |man, pose| man.layout.body(pose).center,
    mark_behind: 0.9,
    reach: reach::of_man,
    slide_seconds: 0.08,
    removal_seconds: Some([0.0, 0.4]),
    degrees_to_the_inch: 180.0,
    named_figures: true,
    zone_words: "reach",
    keep_line_words: "stay within reach of friends",
    attack_words: |wins, helps| match helps {
        true if wins == 0.0 => "to wear him down",
        true => "with about a {} chance of a kill this round",
        false => "with about a {} chance of winning",
    },
    other_articles: AppliesTo::Mass,
};

impl Scale {
    pub fn style(self) -> &'static ScaleStyle {
        match self {
            Self::Mass => &MASS,
            Self::Skirmish => &SKIRMISH,
        }
    }
}

impl Unit {
    pub fn style(&self) -> &'static ScaleStyle {
        self.spec.scale().style()
    }
}
