//! Which spell to cast, maintain or counter. Each has a rule of thumb for its worth in army points, compared with the
//! caster's fireball or bolt. The interface gives the same advice to a human player.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::gunnery;
use super::prelude::*;
use crate::battle::core::fire::blast::Called;
use crate::battle::modules::fantasy::{self, light};
use crate::battle::modules::magic::{self, ActiveSpell, casting, cloud, counter, targets};
use crate::battle::{Casting, Magic, SpellAim, Variety};
use crate::geometry::Pose;
use crate::rules::ability::{Alignment, Element};
use crate::rules::fantasy::{CastResult, Spell};
use crate::rules::options::Light;
use crate::rules::{Ability, TerrainKind};

/// The least that a spell must be worth, as a share of the caster's worth, for him to halt or reveal himself.
const WORTH_WHILE: f64 = 0.04;
/// The value of an elemental and of an unknown spell, as shares of the caster's worth.
const ELEMENTAL: f64 = 0.45;
const UNKNOWN: f64 = 0.25;

/// Inches between a unit and its double, so that one blast seldom takes both.
const DOUBLE_GAP: f64 = 2.5;

struct SpellChooser<'a> {
    view: &'a View,
    caster: &'a Unit,
    own: f64,
}

impl<'a> SpellChooser<'a> {
    fn new(view: &'a View, caster: &'a Unit) -> Self {
        Self { view, caster, own: worth::of(caster) }
    }

    fn friends(&self) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.view.army(self.caster.side()).filter(|unit| !unit.troop().is_commander())
    }

    fn enemies(&self) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.view.army(self.caster.side().other()).filter(|unit| !unit.troop().is_commander())
    }

    /// The distance from a unit to its nearest enemy, in charge moves.
    fn charges_away(&self, unit: &Unit) -> f64 {
        let gap = self.view.nearest_enemy(unit).map(|enemy| enemy.body.distance(&unit.body));
        gap.map_or(f64::MAX, |gap| gap / unit.charge_reach().max(1.0))
    }

    /// The enemies that are fighting the caster, or could charge him in their next move.
    fn threats(&self) -> impl Iterator<Item = &'a Unit> + use<'a, '_> {
        let is_free = |enemy: &Unit| enemy.is_unengaged() && !enemy.is_shooter();
        let free =
            self.enemies().filter(move |enemy| is_free(enemy) || self.caster.edge_on(enemy.id).is_some());
        free.filter(|enemy| enemy.body.is_within(&self.caster.body, enemy.charge_reach() + 1.0))
    }

    fn of_night(&self) -> f64 {
        let gain = |unit: &Unit| {
            let sees = if unit.troop().has(Ability::NightSight) { 0.0 } else { -0.2 };
            let shuns_day = unit.troop().daylight().is_some() && self.view.options().light == Light::Day;
            worth::of(unit) * (sees + if shuns_day { 0.15 } else { 0.0 })
        };
        let gain = self.friends().map(gain).sum::<f64>() - self.enemies().map(gain).sum::<f64>();
        if self.view.options().light == Light::Night { 0.0 } else { gain / 2.0 }
    }

    fn of_light(&self) -> f64 {
        let (now, lit) = (light::now(self.view), |unit: &&Unit| unit.body.is_within(&self.caster.body, 24.0));
        let gain = |unit: &Unit| {
            let blind = if now == Light::Night && !unit.troop().has(Ability::NightSight) { 0.1 } else { 0.0 };
            worth::of(unit)
                * (blind - if now != Light::Day && unit.troop().daylight().is_some() { 0.04 } else { 0.0 })
        };
        self.friends().filter(lit).map(gain).sum::<f64>() - self.enemies().filter(lit).map(gain).sum::<f64>()
    }

    /// The value of a cloud over its next two moves.
    fn of_cloud(&self, pose: Pose) -> f64 {
        let ((next, now), called) = (cloud::track(self.view, pose), Called::cloud(self.view, self.caster));
        let gain = |template| gunnery::worth_of_victims(self.view, self.caster, &called.victims(template));
        gain(now) + 0.3 * gain(cloud::track(self.view, next).1)
    }

    /// What a spell that is on the caster himself is worth for a turn.
    fn of_aura(&self, spell: Spell) -> f64 {
        let threatened = |by: fn(&Unit) -> bool| if self.threats().any(by) { 0.35 * self.own } else { 0.0 };
        match spell {
            Spell::Darkness => self.of_night(),
            Spell::WizardLight => self.of_light(),
            Spell::Detection => {
                let hiders = self.enemies().filter(|enemy| enemy.troop().invisibility().is_some());
                0.1 * (worth::of_the_unseen(self.view, self.caster.side().other())
                    + 0.5 * hiders.map(worth::of).sum::<f64>())
            }
            Spell::ProtectionFromEvil => {
                threatened(|enemy| enemy.troop().alignment() == Some(Alignment::Chaos))
            }
            Spell::Levitate => 0.8 * threatened(|enemy| enemy.wings().is_none()),
            Spell::Polymorph => 0.6 * threatened(|_| true),
            Spell::AntiMagicShell => {
                let magical =
                    |enemy: &Unit| enemy.troop().caster().is_some() || enemy.troop().element().is_some();
                let near = self.enemies().filter(|enemy| enemy.body.is_within(&self.caster.body, 26.0));
                0.18 * self.own * near.filter(|enemy| magical(enemy)).count() as f64
            }
            _ => 0.0,
        }
    }

    /// Places round the caster, those toward the enemy first.
    fn places(&self, inches: f64) -> impl Iterator<Item = SpellAim> + use<> {
        let (here, ahead) =
            (self.caster.body.center, self.view.nearest_enemy(self.caster).map(|enemy| enemy.body.center));
        let way = ahead.map_or(self.caster.pose.facing, |enemy| Angle::of(enemy - here));
        [0.0, 35.0, -35.0, 70.0, -70.0, 110.0, -110.0]
            .into_iter()
            .map(move |turn| SpellAim::Place((here + way.turned(turn).forward() * inches).into()))
    }

    /// The ground that the enemy's best formed troops are about to cross, and what they are worth.
    fn in_his_path(&self) -> Option<(Vector, f64)> {
        let coming = self.enemies().filter(|enemy| {
            enemy.is_formed() && !enemy.in_melee() && (1.0..3.0).contains(&self.charges_away(enemy))
        });
        let enemy = best(coming, |enemy| worth::of(enemy))?;
        Some((enemy.body.front() + enemy.body.forward * 7.5, worth::of(enemy)))
    }

    /// A double is useful only if it could be the real unit: it is next to a friend that it could have swapped with, or
    /// the friend is hidden.
    fn doubles(&self, variety: Variety) -> Vec<(f64, Variety, SpellAim)> {
        let idea = |of: &Unit, aim| (0.1 * worth::of(of), variety, aim);
        match variety {
            Variety::Exchange(of) => {
                let (of, step) = (&self.view[of], 2.0 * self.view[of].body.half + DOUBLE_GAP);
                let ways = [Vector::X, Vector::NEG_X, Vector::NEG_Y, Vector::Y];
                ways.map(|way| idea(of, SpellAim::Place(of.body.world(way * step).into()))).into()
            }
            Variety::Copy(of) if self.view[of].is_hidden() && of != self.caster.id => {
                self.places(8.0).map(|aim| idea(&self.view[of], aim)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Ways to cast a spell, legal or not, each with what it would be worth once it worked.
    fn ideas(&self, spell: Spell) -> Vec<(f64, Variety, SpellAim)> {
        let (view, varieties) = (self.view, targets::varieties(self.view, self.caster, spell));
        let on = |units: &mut dyn Iterator<Item = &Unit>, share: &dyn Fn(&Unit) -> f64| {
            let free = units.filter(|unit| unit.is_unengaged() && unit.id != self.caster.id);
            let ideas = free.map(|unit| {
                let whole_band = unit.body.round && spell != Spell::Concealment;
                let band = || view.army(unit.side()).map(worth::of).sum::<f64>() / 2.0;
                let value = if whole_band { band() } else { worth::of(unit) };
                (share(unit) * value, Variety::Plain, SpellAim::Unit(unit.id))
            });
            ideas.collect()
        };
        let closing = |from: f64, share: f64| {
            move |unit: &Unit| {
                if !unit.is_shooter() && (from..3.0).contains(&self.charges_away(unit)) { share } else { 0.0 }
            }
        };
        let at = |gain: f64, variety, place: Vector| (gain, variety, SpellAim::Place(place.into()));
        match spell {
            Spell::Haste => on(&mut self.friends().filter(|it| !it.pace_effects.hasted), &closing(1.0, 0.2)),
            Spell::Slowness => {
                on(&mut self.enemies().filter(|it| !it.pace_effects.slowed), &closing(0.5, 0.2))
            }
            Spell::Confusion => {
                on(&mut self.enemies(), &|unit| if self.charges_away(unit) < 1.6 { 0.25 } else { 0.0 })
            }
            Spell::Concealment => on(&mut self.friends(), &closing(1.0, 0.12)),
            Spell::Levitate => vec![(self.of_aura(spell), Variety::Plain, SpellAim::Unit(self.caster.id))],
            Spell::ConjureElemental => {
                let safe = self.threats().next().is_none() && self.enemies().next().is_some();
                let needs_wings = self.enemies().any(Unit::is_aloft) || self.charges_away(self.caster) > 2.5;
                let ideas = varieties.into_iter().filter(|_| safe).flat_map(|variety| {
                    let liking = match variety {
                        Variety::Element(Element::Air) if needs_wings => 1.0,
                        Variety::Element(Element::Fire) => 0.95,
                        _ => 0.8,
                    };
                    self.places(5.5).map(move |aim| (ELEMENTAL * self.own * liking, variety, aim))
                });
                ideas.collect()
            }
            Spell::Cloudkill => {
                let toward = |to| at(self.of_cloud(cloud::before(self.caster, to)), Variety::Plain, to);
                self.enemies().map(|enemy| toward(enemy.body.center)).collect()
            }
            Spell::PhantasmalForces if self.charges_away(self.caster) >= 3.0 => Vec::new(),
            Spell::PhantasmalForces => {
                varieties.into_iter().flat_map(|variety| self.doubles(variety)).collect()
            }
            Spell::HallucinatoryTerrain => {
                let path =
                    self.in_his_path().filter(|_| view.progress.modules.magic.of(spell).next().is_none());
                Vec::from_iter(path.map(|(place, gain)| at(0.15 * gain, Variety::Plain, place)))
            }
            Spell::MovingTerrain => {
                let Some((place, gain)) = self.in_his_path() else { return Vec::new() };
                let bars = |variety: &Variety| {
                    let Variety::Feature(feature) = *variety else { return false };
                    let feature = &view.ground().features[feature as usize];
                    feature.kind != TerrainKind::Hill
                        && (0.1..8.0).contains(&feature.region.distance_to(place))
                };
                varieties.into_iter().filter(bars).map(|variety| at(0.2 * gain, variety, place)).collect()
            }
            _ => Vec::from_iter(varieties.first().map(|&it| (self.of_aura(spell), it, SpellAim::Nothing))),
        }
    }

    fn best_casting(&self, spell: Spell) -> Option<(f64, Magic)> {
        let works = casting::complexity(self.view, self.caster, spell)
            .map_or(1.0, |it| it.chance(CastResult::Now) + 0.6 * it.chance(CastResult::NextTurn));
        let mut ideas = self.ideas(spell);
        ideas.sort_by(|a, b| b.0.total_cmp(&a.0));
        ideas
            .into_iter()
            .filter(|idea| idea.0 > 0.0)
            .map(|(gain, variety, aim)| (works * gain, Magic::Cast(Casting { spell, variety, aim })))
            .find(|&(_, magic)| magic::plan(self.view, self.caster, magic).is_ok())
    }

    fn keeping(&self, held: &ActiveSpell) -> (f64, Magic) {
        let steered = |pose| {
            let gain = |to| self.of_cloud(cloud::steered(self.caster, pose, to));
            let (gain, to) =
                highest(self.enemies().map(|enemy| (gain(enemy.body.center), enemy.body.center)))?;
            Some((gain + 0.1 * self.own, Magic::Maintain(Some(to.into()))))
        };
        let gain = match (held.casting.spell, held.affects.first().map(|&unit| &self.view[unit])) {
            // Counted double, since a released elemental attacks its conjurer.
            (Spell::ConjureElemental, _) => 2.0 * ELEMENTAL * self.own,
            (Spell::Concealment, Some(unit)) => 0.12 * worth::of(unit),
            (Spell::PhantasmalForces, Some(unit)) => 0.1 * unit.spec.worth(unit.strength()),
            (Spell::MovingTerrain, _) => self.in_his_path().map_or(0.0, |path| 0.1 * path.1),
            (spell, _) => self.of_aura(spell),
        };
        held.cloud.and_then(steered).unwrap_or((gain, Magic::Maintain(None)))
    }

    fn of_ending(&self, running: &ActiveSpell) -> f64 {
        let affected = running.affects.iter().map(|&unit| worth::of(&self.view[unit])).sum::<f64>();
        match running.casting.spell {
            Spell::ConjureElemental if running.held => ELEMENTAL * self.own,
            Spell::ConjureElemental if running.caster == self.caster.id => ELEMENTAL * self.own * 2.0,
            Spell::ConjureElemental => 0.0,
            Spell::Darkness => -self.of_night(),
            Spell::WizardLight => -self.of_light(),
            Spell::Cloudkill => running.cloud.map_or(0.0, |pose| -self.of_cloud(pose)),
            Spell::Haste | Spell::Slowness => 0.1 * affected,
            _ => 0.05 * self.own,
        }
    }

    /// The best use of his magic other than a fireball or a bolt.
    fn best_magic(&self) -> Option<(f64, Magic)> {
        let (view, caster) = (self.view, self.caster);
        let held = view.progress.modules.magic.held_by(caster.id);
        let held = held.filter(|_| casting::may_maintain(view, caster).is_ok());
        let fresh = caster.spells().filter(|&spell| {
            held.is_none_or(|held| held.casting.spell != spell) && casting::ready(view, caster).is_ok()
        });
        let endings = counter::open_to(view, caster).filter_map(|running| {
            let chance = counter::check(view, caster, &view[running.caster])?.chance();
            Some((chance * self.of_ending(running), Magic::Dispel(running.number)))
        });
        let castings = fresh.filter_map(|spell| self.best_casting(spell));
        let all = held.map(|held| self.keeping(held)).into_iter().chain(castings).chain(endings);
        highest(all).filter(|magic| magic.0 > WORTH_WHILE * self.own)
    }

    fn of_missile(&self) -> f64 {
        let ready = fantasy::wizard::ready(self.view, self.caster).ok();
        ready.and_then(|()| gunnery::best_aim(self.view, self.caster)).map_or(0.0, |aim| aim.1)
    }
}

/// What a caster does in the missile phase, and what that is worth.
pub fn choose(view: &View, caster: &Unit) -> (f64, Magic) {
    let chooser = SpellChooser::new(view, caster);
    let missile = caster.tactics().missile_preference * chooser.of_missile();
    chooser.best_magic().filter(|magic| magic.0 > missile).unwrap_or((missile, Magic::Rest))
}

/// Swaps a double with its original half of the time, at random, so that the enemy cannot tell which is real.
pub fn by_lot(view: &View, magic: Magic, seed: u64) -> Magic {
    let Magic::Cast(casting @ Casting { variety: Variety::Exchange(of), .. }) = magic else { return magic };
    let mut lot = Xoshiro256PlusPlus::seed_from_u64(seed ^ (u64::from(view.turn()) << 32) ^ u64::from(of.0));
    if lot.random() { magic } else { Magic::Cast(Casting { variety: Variety::Copy(of), ..casting }) }
}

/// The magic, if any, that is worth the caster staying still for during his side's move.
pub fn worth_standing_for(view: &View, caster: &Unit) -> Option<Magic> {
    let mut delayed = view.progress.modules.magic.delayed.iter();
    if let Some(&(_, casting)) = delayed.find(|delayed| delayed.0 == caster.id) {
        return Some(Magic::Cast(casting));
    }
    caster.spells().next()?;
    let (chooser, (gain, magic)) = (SpellChooser::new(view, caster), choose(view, caster));
    let shifted = caster.pace_effects.shape.is_some() || magic == Magic::Rest;
    let exposed = !caster.is_hidden() && !caster.is_aloft() && chooser.threats().next().is_some();
    (!shifted && gain > if exposed { 0.2 } else { 2.0 * WORTH_WHILE } * chooser.own).then_some(magic)
}

/// Countering uses his magic for the turn, and ends any spell that he is maintaining.
pub fn should_counter(view: &View, unit: &Unit, caster: &Unit) -> bool {
    let chance = counter::check(view, unit, caster).map_or(0.0, |check| check.chance());
    let spell = view.progress.modules.magic.casting.map(|(_, casting, _)| casting.spell);
    let works = spell
        .and_then(|spell| casting::complexity(view, caster, spell))
        .map_or(1.0, |it| 1.0 - it.chance(CastResult::Never));
    let harm = if spell == Some(Spell::ConjureElemental) { ELEMENTAL } else { UNKNOWN } * worth::of(caster);
    chance * works * harm
        > choose(view, unit).0 + if unit.is_hidden() { WORTH_WHILE * worth::of(unit) } else { 0.0 }
}
