//! Rebuilds the table's state from the events of spells and summonings.

use super::{ActiveSpell, Event, Lapse, Stage, cloud, targets};
use crate::battle::core::placing::{self, Summons};
use crate::battle::core::prelude::*;
use crate::rules::fantasy::CastResult;

impl Rebuild<'_> {
    pub(super) fn apply_to_spells(&mut self, event: &BattleEvent) {
        match *event {
            BattleEvent::Module(ModuleEvent::Magic(Event::Spell { unit, casting: Some(casting), stage })) => {
                let delayed = &mut self.progress.modules.magic.delayed;
                delayed.retain(|&waiting| waiting != (unit, casting));
                match stage {
                    Stage::Rolled(complexity, dice) if complexity.result(dice) == CastResult::NextTurn => {
                        delayed.push((unit, casting));
                    }
                    Stage::Begun => {
                        self.unit(unit).used_up.spells = self.view[unit].used_up.spells.with(casting.spell)
                    }
                    Stage::Works => self.begin_spell(unit, casting),
                    Stage::Maintained => self.shift_ground(casting),
                    Stage::Ended(why) => self.end_spell(unit, casting, why),
                    Stage::Rolled(..) => {}
                }
            }
            BattleEvent::Summoned { unit, by, pose, illusory, exchanged, .. } => {
                let spells = self.view.magic().running.iter().rev();
                let copy =
                    spells.filter(|it| illusory && it.caster == by).find_map(|it| match it.casting.variety {
                        Variety::Copy(original) | Variety::Exchange(original) => Some(original),
                        _ => None,
                    });
                let summons = Summons { unit, by, pose, copy, exchanged };
                *self.unit(unit) = placing::summoned(self.view, &summons).state;
                if let Some(original) = copy {
                    self.unit(original).presence = placing::original_after(&self.view[original], exchanged);
                }
                self.progress.modules.magic.double(&summons);
            }
            BattleEvent::Blast(ref blast) if blast.kind == BlastKind::Cloud => {
                let Template::Strip { from, to, .. } = blast.template else { return };
                let spells = self.progress.modules.magic.running.iter_mut();
                let clouds = spells.filter(|it| it.caster == blast.unit).filter_map(|it| it.cloud.as_mut());
                let nearest = clouds
                    .min_by_key(|pose| Inches::new(cloud::body(**pose).center.distance(blast.from.vector())));
                if let Some(pose) = nearest {
                    *pose = Pose::new(to.vector(), Angle::of(to.vector() - from.vector()));
                }
            }
            _ => {}
        }
    }

    fn begin_spell(&mut self, caster: UnitId, casting: Casting) {
        let view = self.view;
        let cloud = match (casting.spell, casting.aim) {
            (Spell::Cloudkill, SpellAim::Place(toward)) => {
                Some(cloud::before(&view[caster], toward.vector()))
            }
            _ => None,
        };
        let running = &mut self.progress.modules.magic.running;
        running.push(ActiveSpell {
            number: running.last().map_or(1, |last| last.number + 1),
            caster,
            casting,
            since: view.turn(),
            affects: targets::affected(view, &view[caster], casting).unwrap_or_default(),
            cloud,
            held: view.fantasy_tables().spells[&casting.spell].maintained,
        });
        if let (Spell::Levitate, SpellAim::Unit(unit)) = (casting.spell, casting.aim) {
            self.unit(unit).presence.aloft = true;
        }
        self.shift_ground(casting);
    }

    fn end_spell(&mut self, caster: UnitId, casting: Casting, why: Lapse) {
        let running = &mut self.progress.modules.magic.running;
        // Moving terrain is given a new aim each turn.
        let is_it =
            |it: &Casting| *it == casting || it.spell == Spell::MovingTerrain && it.spell == casting.spell;
        let Some(at) = running.iter().position(|it| it.caster == caster && is_it(&it.casting)) else {
            return;
        };
        let let_go = matches!(why, Lapse::Dropped | Lapse::Disturbed);
        match casting.spell {
            Spell::PhantasmalForces => {
                for double in running.remove(at).affects {
                    for unit in self.view.scenario.twin(double).into_iter().chain([double]) {
                        self.unit(unit).presence.doubled = false;
                    }
                }
            }
            Spell::Cloudkill if let_go => running[at].held = false,
            Spell::ConjureElemental if let_go => {
                running[at].held = false;
                if let Some(&elemental) = running[at].affects.first().filter(|&&it| self.view[it].is_alive())
                {
                    self.unlock(elemental, |_| true);
                    self.unit(elemental).allegiance.turned = true;
                }
            }
            _ => _ = running.remove(at),
        }
    }

    /// Moving terrain has no event of its own, but the position at the end lists each of its moves in order.
    fn shift_ground(&mut self, casting: Casting) {
        let (view, moved) = (self.view, &mut self.progress.terrain_changes.moved);
        let Some(&(feature, by)) = self.end.terrain_changes.moved.get(moved.len()) else { return };
        if (casting.spell, casting.variety) != (Spell::MovingTerrain, Variety::Feature(feature)) {
            return;
        }
        moved.push((feature, by));
        let region = &view.ground().features[feature as usize].region;
        for unit in view.on_table().filter(|unit| !unit.is_aloft() && region.contains(unit.body.center)) {
            self.unit(unit.id).pose = unit.pose.shifted(by.vector());
        }
    }
}
