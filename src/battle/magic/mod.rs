//! Spells: what is cast, countered and kept up, and what each does.

pub mod casting;
pub mod cloud;
pub mod counter;
pub mod effects;
pub mod ground;
pub mod illusion;
pub mod phantasm;
pub mod targets;
pub mod wards;

pub use casting::plan;

use super::prelude::*;
use crate::geometry::Point;
use crate::rules::TerrainKind;
use crate::rules::ability::Element;
use crate::rules::fantasy::{Complexity, Spell};

/// A caster's one magical thing in a turn, unless he keeps it for a fireball, a bolt or a counter-spell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Magic {
    /// Any spell that he was keeping up lapses.
    Rest,
    Cast(Casting),
    /// With where to steer a cloud, or moving terrain.
    Maintain(Option<Point>),
    /// An enemy's spell that is still running, by its number.
    Dispel(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Casting {
    pub spell: Spell,
    pub variety: Variety,
    pub aim: Aim,
}

impl Casting {
    /// A spell on a unit that the viewer cannot see is aimed, for him, at nothing.
    pub(super) fn forget_target(&mut self, is_unseen: impl Fn(UnitId) -> bool) {
        if matches!(self.aim, Aim::Unit(unit) if is_unseen(unit)) {
            self.aim = Aim::Nothing;
        }
    }
}

/// Which of the things that a spell can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Variety {
    Plain,
    Copy(UnitId),
    /// The copy takes the place of this unit, which goes where the spell is aimed.
    Exchange(UnitId),
    Element(Element),
    /// By its place among the troop types.
    Shape(u32),
    /// By its place among the terrain.
    Feature(u32),
    /// False ground of this kind. `Plain` is a wood.
    Ground(TerrainKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Aim {
    Nothing,
    Unit(UnitId),
    Place(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage {
    Begun,
    Rolled(Complexity, [u8; 2]),
    Works,
    Maintained,
    Ended(Lapse),
}

/// Why a spell ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lapse {
    Dropped,
    Disturbed,
    Expired,
    Dispelled,
    /// What it was cast on has gone, or has given it away.
    Undone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Running {
    pub number: u32,
    pub caster: UnitId,
    pub casting: Casting,
    /// The turn in which it worked.
    pub since: u32,
    pub affects: Vec<UnitId>,
    /// Of a cloud's leading edge.
    pub cloud: Option<Pose>,
    /// Its caster is keeping it up. A cloud and an elemental outlast that.
    pub held: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spells {
    pub running: Vec<Running>,
    /// How many spells have worked.
    count: u32,
    /// The spell that is being cast now, and whether anyone has tried to counter it.
    pub casting: Option<(UnitId, Casting, bool)>,
    pub delayed: Vec<(UnitId, Casting)>,
    /// The winner and the loser of each roll-off between equals.
    roll_offs: Vec<(UnitId, UnitId)>,
}

impl Spells {
    pub fn of(&self, spell: Spell) -> impl Iterator<Item = &Running> {
        self.running.iter().filter(move |running| running.casting.spell == spell)
    }

    pub fn held_by(&self, caster: UnitId) -> Option<&Running> {
        self.running.iter().find(|running| running.caster == caster && running.held)
    }

    pub fn numbered(&self, number: u32) -> Option<&Running> {
        self.running.iter().find(|running| running.number == number)
    }

    pub(super) fn forget_secrets(&mut self, is_theirs: impl Fn(UnitId) -> bool) {
        let is_known = |caster, casting: &Casting| !(casting.spell.is_secret() && is_theirs(caster));
        self.running.retain(|running| is_known(running.caster, &running.casting));
        self.delayed.retain(|(caster, casting)| is_known(*caster, casting));
        self.casting.take_if(|(caster, casting, _)| !is_known(*caster, casting));
    }

    pub(super) fn forget_targets(&mut self, is_unseen: impl Fn(UnitId) -> bool) {
        for running in &mut self.running {
            running.affects.retain(|&unit| !is_unseen(unit));
            running.casting.forget_target(&is_unseen);
        }
        self.delayed.iter_mut().for_each(|delayed| delayed.1.forget_target(&is_unseen));
        self.casting.iter_mut().for_each(|casting| casting.1.forget_target(&is_unseen));
    }
}

impl Unit {
    /// In his enemy's view, only those that he has been seen to cast.
    pub fn spells(&self) -> impl Iterator<Item = Spell> {
        self.troop()
            .spells()
            .filter(|&spell| !self.presence.spells_unknown || self.used_up.spells.contains(spell))
    }

    /// That a caster has spells is no secret.
    pub fn knows_spells(&self) -> bool {
        self.troop().spells().next().is_some()
    }

    /// Its owner is asked, or is not, whatever it could do: the asking would tell the enemy where it is, or that it is real.
    pub fn is_secret(&self) -> bool {
        self.is_hidden() || self.presence.doubled
    }
}

impl super::Snapshot {
    /// Marks the spells that these events cast, in a position that was saved without them.
    pub fn note_spells_cast(&mut self, events: &[BattleEvent]) {
        for event in events {
            if let BattleEvent::Spell { unit, casting: Some(casting), .. } = *event
                && let Some(caster) = self.units.get_mut(unit.index())
            {
                caster.used_up.spells = caster.used_up.spells.with(casting.spell);
            }
        }
    }
}

/// Spells come first in the missile phase, the first mover's before the other's.
pub(super) fn phase(view: &View) -> Vec<Step> {
    if !view.scenario.has_secrets {
        return Vec::new();
    }
    let casters =
        view.in_order().filter(|unit| unit.troop().caster().is_some()).map(|unit| Step::OfferMagic(unit.id));
    casters.chain(drifting(view)).collect()
}

/// The clouds that nobody steers.
pub(super) fn drifting(view: &View) -> impl Iterator<Item = Step> {
    view.progress
        .sorcery
        .of(Spell::Cloudkill)
        .filter(|cloud| !cloud.held)
        .map(|cloud| Step::RollCloud(cloud.number))
}
