//! Marks on the table, as plain shapes that both the window and `render` can draw.

use super::narration::magic;
use super::prelude::*;
use super::reach;
use crate::battle::core::fire::blast;
use crate::battle::modules::magic::{illusion, wards};
use crate::battle::{Casting, Variety};
use crate::geometry::Template;
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::{RangeBand, SingleShot};
use crate::rules::melee::Aspect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ink {
    White,
    Gold,
    Wood,
    Magic,
    Of(Side),
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Sign {
    /// `width` is in pixels, whatever the zoom.
    Line { through: Vec<Vector>, ink: Ink, width: f32 },
    /// A thin dashed line, in the ink's pale shade.
    Dashes { through: Vec<Vector>, ink: Ink },
    /// An arrow with its head at `to`.
    Arrow { from: Vector, to: Vector, ink: Ink },
    /// A convex area with a dashed edge. `fill` is its opacity.
    Area { outline: Vec<Vector>, ink: Ink, fill: f32 },
    /// An opaque convex shape, for a physical object.
    Solid { outline: Vec<Vector>, ink: Ink },
    /// A white dot with a rim of `ink`.
    Spot { at: Vector, ink: Ink },
    /// The mark on a figure that has been killed.
    Cross { at: Vector },
    /// Text placed beside `at`, clear of other labels.
    Label { at: Vector, text: String, ink: Ink },
    /// A small number centered on `at`.
    Figure { at: Vector, text: String },
}

impl Ink {
    /// A lighter shade, so that thin lines stand out from the grass.
    pub fn pale(self) -> [u8; 3] {
        self.rgb().map(|channel| 255 - (255 - channel) / 3)
    }

    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::White => [0xff; 3],
            Self::Gold => [0xe6, 0xb4, 0x40],
            Self::Wood => [0x7a, 0x4e, 0x28],
            Self::Magic => [0xb0, 0x70, 0xf0],
            Self::Of(side) => [[0xbb, 0x43, 0x2e], [0x2f, 0x6a, 0xb4]][side],
        }
    }
}

impl Sign {
    /// A solid rectangle, `width` inches wide.
    pub fn bar(from: Vector, to: Vector, width: f64, ink: Ink) -> Self {
        Self::Solid { outline: Rect::along(from, to, width).corners().to_vec(), ink }
    }

    /// The area within `margin` of a base.
    pub fn around(body: &Rect, margin: f64, ink: Ink, fill: f32) -> Self {
        Self::Area { outline: reach::around(body, margin), ink, fill }
    }

    /// The points that the camera must keep in view for this sign.
    pub fn anchors(&self) -> &[Vector] {
        match self {
            Self::Spot { at, .. } | Self::Figure { at, .. } => std::slice::from_ref(at),
            _ => &[],
        }
    }

    /// Whether the sign is drawn under the figures. Templates are drawn over them.
    pub fn is_low(&self) -> bool {
        matches!(self, Self::Area { ink: Ink::Of(_), .. } | Self::Solid { .. })
    }
}

fn closed(mut outline: Vec<Vector>) -> Vec<Vector> {
    outline.extend(outline.first().copied());
    outline
}

pub fn ring(body: &Rect, ink: Ink) -> Sign {
    Sign::Line { through: closed(reach::around(body, 0.1)), ink, width: 2.5 }
}

/// A unit's footprint at the end of `path`, with its front marked, the way there and a label.
pub fn ghost(path: &[Rect], text: &str, ink: Ink) -> Vec<Sign> {
    let Some(end) = path.last() else { return Vec::new() };
    let mut signs = vec![
        Sign::Area { outline: reach::around(end, 0.02), ink, fill: 0.3 },
        Sign::Line { through: end.ends_of(Aspect::Front).to_vec(), ink, width: 4.0 },
        Sign::Label { at: end.center, text: text.to_owned(), ink },
    ];
    let mut way: Vec<_> = path.iter().map(|body| body.center).collect();
    way.dedup_by(|next, last| next.distance(*last) < 0.5);
    if let [.., from, to] = way[..] {
        way.pop();
        signs.extend((way.len() > 1).then_some(Sign::Dashes { through: way, ink }));
        signs.push(Sign::Arrow { from, to, ink });
    }
    signs
}

pub fn zone(unit: &Unit, fill: f32) -> Sign {
    Sign::around(&unit.body, unit.zone.0.get(), Ink::Of(unit.side()), fill)
}

/// One outline around the combined zones of control of `men`, instead of overlapping rings.
pub fn frontier(men: &[&Unit]) -> Vec<Sign> {
    let mut signs = Vec::new();
    for man in men {
        let inside = |at: &Vector| {
            let mut others = men.iter().filter(|other| other.id != man.id);
            others.any(|other| other.body.distance_to(*at) < other.zone.0.get() - 0.05)
        };
        let (ring, ink) = (closed(reach::around(&man.body, man.zone.0.get())), Ink::Of(man.side()));
        let stretches = ring.split(inside).filter(|stretch| stretch.len() > 1);
        signs.extend(stretches.map(|stretch| Sign::Dashes { through: stretch.to_vec(), ink }));
    }
    signs
}

/// Signs for doors, magic circles, and the outline of any terrain that the viewer knows is an illusion.
pub fn fixed_signs(view: &View) -> Vec<Sign> {
    let mut signs: Vec<_> = super::doors::signs(view).collect();
    for running in &view.progress.modules.magic.running {
        signs.extend(wards::circle(view, running).map(|circle| Sign::around(&circle, 0.0, Ink::Magic, 0.2)));
        if let Casting { spell: spell @ Spell::HallucinatoryTerrain, variety, .. } = running.casting
            && let Some(region) = illusion::illusory_region(view, running.casting)
        {
            let text = match magic::variety(&view.scenario, spell, variety) {
                Some(ground) if !matches!(variety, Variety::Feature(_)) => format!("The enemy sees {ground}"),
                _ => "The enemy does not see this".to_owned(),
            };
            signs.push(Sign::Area { outline: region.outline().to_vec(), ink: Ink::Magic, fill: 0.2 });
            signs.push(Sign::Label { at: region.middle(), text, ink: Ink::Magic });
        }
    }
    signs.extend(super::modules::table_signs(view));
    signs
}

/// Where a unit can shoot. For a single figure, his three range bands, labelled along the line to `toward`.
pub fn ranges(view: &View, unit: &Unit, toward: Vector, indirect: bool) -> Vec<Sign> {
    let ink = Ink::Of(unit.side());
    let Some(weapon) = unit.spec.single.as_ref().and_then(|single| single.missile) else {
        let edge = |band: reach::Band| match band.near.first().zip(band.near.last()) {
            Some((first, last)) if first.distance(*last) > 0.01 => {
                Sign::Line { through: closed(band.outline()), ink, width: 2.0 }
            }
            _ => Sign::Area { outline: band.outline(), ink, fill: 0.12 },
        };
        return reach::of_fire(unit).into_iter().map(edge).collect();
    };
    let range = SingleShot::range(view.man_tables(), weapon, indirect);
    let way = (toward - unit.body.center).normalize_or(unit.body.forward);
    let label_way = (way + way.perp() * 0.25).normalize();
    let band = |(band, thirds): (RangeBand, f64)| {
        let edge = range.times(thirds / 3.0);
        let at = unit.body.center + label_way * (unit.body.half.x + edge.get());
        [
            Sign::around(&unit.body, edge.get(), ink, 0.03),
            Sign::Label { at, text: format!("{} {edge}", band.title()), ink },
        ]
    };
    RangeBand::ALL.into_iter().zip([1.0, 2.0, 3.0]).flat_map(band).collect()
}

pub fn half_move(at: Vector, side: Side) -> [Sign; 2] {
    let ink = Ink::Of(side);
    [Sign::Spot { at, ink }, Sign::Label { at, text: "half move".to_owned(), ink }]
}

pub fn ruler(unit: &Unit, other: &Unit) -> [Sign; 2] {
    let (gap, from) = (unit.body.gap(&other.body), unit.body.nearest(other.body.nearest(unit.body.center)));
    let text = Inches::new(gap.length()).to_string();
    [
        Sign::Line { through: vec![from, from + gap], ink: Ink::White, width: 2.0 },
        Sign::Label { at: from + gap / 2.0, text, ink: Ink::White },
    ]
}

/// Each place where the shot in `call` may land, with its chance.
pub fn landings(view: &View, unit: &Unit, call: blast::Call) -> Vec<Sign> {
    let across = (call.at - blast::origin(unit)).normalize_or_zero().perp();
    let landings = blast::landings(view, unit, call).into_iter().zip([1.0, -1.0].into_iter().cycle());
    let signs = landings.flat_map(|(landing, side)| {
        let label = match landing.template {
            Template::Circle { center, across: width } if landing.chance < 1.0 => {
                let at = center.vector() + across * side * (width.get() / 2.0 + 0.7);
                Some(Sign::Figure { at, text: percent(landing.chance) })
            }
            Template::Rod { to, .. } => Some(Sign::Figure { at: to.vector(), text: percent(landing.chance) }),
            _ => None,
        };
        let fill = landing.chance.min(0.3) as f32;
        let outlines = landing.template.outlines().into_iter();
        outlines.map(move |outline| Sign::Area { outline, ink: Ink::White, fill }).chain(label)
    });
    signs.collect()
}
