//! What each spell may be cast on.

use super::{ground, illusion, phantasm, wards};
use crate::battle::core::placing::{self, Summons};
use crate::battle::core::prelude::*;
use crate::rules::fantasy::TargetKind;
use crate::scenario::Reserve;

/// The varieties of `spell` that `caster` could choose, whatever its target.
pub fn varieties(view: &View, caster: &Unit, spell: Spell) -> Vec<Variety> {
    let reserves = view.units.iter().filter(|unit| unit.spec.side == caster.side());
    let features = (0..).zip(&view.ground().features).take(view.scenario.file.terrain.len());
    let natural = features.filter(|(_, feature)| {
        feature.kind.is_natural() && Rect::disc(feature.region.middle(), 0.0).is_on(view.ground().size)
    });
    let size = view.fantasy_tables().spells[&spell].inches.get();
    match spell {
        Spell::PhantasmalForces => phantasm::varieties(view, caster),
        Spell::ConjureElemental => reserves
            .filter(|unit| unit.spec.reserve == Some(Reserve::Elemental(view.scenario.original(caster.id))))
            .filter_map(|unit| unit.troop().element().map(Variety::Element))
            .collect(),
        Spell::Polymorph => {
            // Polymorph gives only the shape's movement, so offer just the fastest walker and the fastest flier.
            let shapes = || {
                let troops = (0..).zip(&view.scenario.rulebook.troops);
                troops.filter(|(_, troop)| troop.base().0 <= size && troop.engine().is_none())
            };
            let walker = shapes().min_by_key(|(_, troop)| std::cmp::Reverse(troop.pace.march));
            let flier = shapes().max_by_key(|(_, troop)| troop.wings().map(|wings| wings.pace));
            [flier, walker].into_iter().flatten().map(|(at, _)| Variety::Shape(at)).collect()
        }
        Spell::MovingTerrain => natural.map(|(at, _)| Variety::Feature(at)).collect(),
        Spell::HallucinatoryTerrain => {
            let small = natural.filter(|(_, feature)| {
                within((feature.region.bounds().1 - feature.region.bounds().0).max_element(), size)
            });
            let faked = [Variety::Plain].into_iter().chain(illusion::GROUNDS.map(Variety::Ground));
            faked.chain(small.map(|(at, _)| Variety::Feature(at))).collect()
        }
        _ => vec![Variety::Plain],
    }
}

/// What a variety of a spell is aimed at.
pub fn takes(spell: Spell, variety: Variety) -> TargetKind {
    let disguise = spell == Spell::HallucinatoryTerrain && matches!(variety, Variety::Feature(_));
    if disguise { TargetKind::Nothing } else { spell.takes() }
}

/// The elemental or the phantasm that a spell would bring.
pub fn summons(view: &View, caster: &Unit, casting: Casting) -> Option<Summons> {
    let SpellAim::Place(at) = casting.aim else { return None };
    let (reserve, copy) = match casting.variety {
        Variety::Copy(of) | Variety::Exchange(of) => (&view[view.scenario.twin(of)?], Some(of)),
        Variety::Element(kind) => {
            let his = Some(Reserve::Elemental(view.scenario.original(caster.id)));
            let is_it = |unit: &&Unit| unit.spec.reserve == his && unit.troop().element() == Some(kind);
            (view.units.iter().find(is_it)?, None)
        }
        _ => return None,
    };
    let enemy = view.army(caster.side().other()).filter(|enemy| !enemy.is_hidden());
    let enemy = enemy.min_by_key(|enemy| Inches::new(enemy.body.distance_to(at.vector())));
    let facing = enemy.map_or(caster.pose.facing, |enemy| Angle::of(enemy.body.center - at.vector()));
    let depth = copy.map_or(reserve.spec.layout(), |of| view[of].layout).depth();
    let beside = copy.and_then(|of| phantasm::pose_beside(caster, &view[of], at.vector()));
    let pose = beside.unwrap_or(Pose::centered(at.vector(), facing, depth));
    let exchanged = matches!(casting.variety, Variety::Exchange(_));
    Some(Summons { unit: reserve.id, by: caster.id, pose, copy, exchanged })
}

fn in_range(view: &View, caster: &Unit, body: &Rect, range: Option<Inches>) -> Legal<()> {
    let distance = Inches::new(caster.body.distance(body));
    range
        .filter(|range| !within(distance.get(), range.get()))
        .map_or(Ok(()), |range| Err(Refusal::OutOfRange { distance, range }))?;
    refuse_if(wards::is_shell_between(view, caster.body.center, body.center), Refusal::Shell)
}

fn on_a_unit(view: &View, caster: &Unit, spell: Spell, target: &Unit) -> Legal<Vec<UnitId>> {
    let most = view.fantasy_tables().spells[&spell].figures;
    match spell {
        Spell::Levitate => {
            let one =
                target.troop().is_lone() && !target.is_aloft() && !target.is_fleeing() && !target.in_melee();
            refuse_if(!one, Refusal::WrongTarget("one friend, who is on the ground and not in melee"))?;
            Mover::of(view, &target.aloft(true)).room_for(&target.body).map_err(|_| Refusal::NoRoomAloft)?;
        }
        Spell::Concealment => {
            let fit = !target.is_hidden()
                && !target.in_melee()
                && !target.is_fleeing()
                && target.id != caster.id
                && !target.presence.illusory;
            refuse_if(
                !fit,
                Refusal::WrongTarget("another friend, who is in sight and not in melee or flight"),
            )?;
        }
        _ if target.body.round => {
            let is_seen = |man: &&Unit| man.side() == caster.side() || !man.is_hidden();
            let mut nearest: Vec<_> = view.army(target.side()).filter(is_seen).collect();
            nearest.sort_by_key(|man| Inches::new(man.body.center.distance(target.body.center)));
            return Ok(nearest.into_iter().take(most as usize).map(|man| man.id).collect());
        }
        _ => refuse_if(target.strength() > most, Refusal::TooMany(most))?,
    }
    Ok(vec![target.id])
}

/// The units that a spell would work on, or why it cannot be cast so.
pub fn affected(view: &View, caster: &Unit, casting: Casting) -> Legal<Vec<UnitId>> {
    let Casting { spell, variety, aim } = casting;
    refuse_if(!varieties(view, caster, spell).contains(&variety), Refusal::NotOffered)?;
    let range = caster.troop().caster().and_then(|own| own.spell_range);
    if let Variety::Feature(at) = variety {
        in_range(view, caster, &Rect::disc(view.ground().features[at as usize].region.middle(), 0.0), range)?;
    }
    match (takes(spell, variety), aim) {
        (TargetKind::Nothing, SpellAim::Nothing) if spell == Spell::HallucinatoryTerrain => {
            illusion::check_mirage(view, casting).map(|()| Vec::new())
        }
        (TargetKind::Nothing, SpellAim::Nothing) => Ok(vec![caster.id]),
        (wanted @ (TargetKind::Friend | TargetKind::Enemy), SpellAim::Unit(id)) => {
            let target = view.unit_on_table(id)?;
            let (friendly, whom) =
                if wanted == TargetKind::Friend { (true, "a friend") } else { (false, "an enemy") };
            refuse_if((target.side() == caster.side()) != friendly, Refusal::WrongTarget(whom))?;
            in_range(view, caster, &target.body, range)?;
            on_a_unit(view, caster, spell, target)
        }
        (TargetKind::Place, SpellAim::Place(at)) => {
            let spot = Rect::disc(at.vector(), 0.0);
            refuse_if(!spot.is_on(view.ground().size), Refusal::NoRoomThere)?;
            match (spell, variety) {
                (Spell::Cloudkill, _) => Ok(Vec::new()),
                (Spell::MovingTerrain, Variety::Feature(feature)) => {
                    ground::plan(view, feature, at.vector()).map(|_| Vec::new())
                }
                (Spell::HallucinatoryTerrain, _) => in_range(view, caster, &spot, range)
                    .and(illusion::check_mirage(view, casting))
                    .map(|()| Vec::new()),
                _ => {
                    let near =
                        Some(view.fantasy_tables().spells[&spell].inches).filter(|&near| near > Inches::ZERO);
                    in_range(view, caster, &spot, near.or(range))?;
                    if spell == Spell::ConjureElemental {
                        Modules::allows_sight(view, caster, at.vector())?;
                    }
                    let summons = summons(view, caster, casting).ok_or(Refusal::NotOffered)?;
                    let unit = placing::summoned(view, &summons);
                    let held =
                        view.magic().held_by(caster.id).is_some_and(|held| held.affects.contains(&unit.id));
                    refuse_if(
                        view[unit.id].is_alive() && !(held && summons.copy.is_some()),
                        Refusal::OneOfEach,
                    )?;
                    Mover::of(view, &unit).room_for(&unit.body).map_err(|_| Refusal::NoRoomThere)?;
                    if let Variety::Exchange(of) = variety {
                        phantasm::check_exchange(view, &view[of], &unit)?;
                    }
                    Ok(vec![unit.id])
                }
            }
        }
        (TargetKind::Nothing, _) => Err(Refusal::WrongTarget("the caster himself")),
        (TargetKind::Place, _) => Err(Refusal::WrongTarget("a place")),
        (TargetKind::Friend | TargetKind::Enemy, _) => Err(Refusal::WrongTarget("a unit")),
    }
}
