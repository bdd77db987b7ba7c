//! Applying a template to the figures under it, and rolling their saves.

use bevy::ecs::system::SystemParam;

use super::blast::{self, Call, Called, Victim};
use super::cannon;
use crate::battle::core::prelude::*;
use crate::rules::fantasy::harm::HarmTaken;
use crate::rules::{gunpowder, scatter};

#[derive(SystemParam)]
pub struct Bombardment<'w, 's> {
    pub view: Res<'w, View>,
    pub activities: Units<'w, 's, Activity>,
    pub referee: Referee<'w>,
    casualties: Casualties<'w, 's>,
}

#[derive(Default)]
struct BlastLosses {
    struck: Vec<(UnitId, FigureId)>,
    saves: Vec<(UnitId, CheckRoll)>,
    blown: Vec<(UnitId, bool)>,
}

impl Bombardment<'_, '_> {
    /// Makes a shot, rolling any dice that decide where it lands.
    pub fn strike(&mut self, unit: UnitId, call: impl Into<Call>) {
        let call = call.into();
        let aim = Point::from(call.at);
        let (view, thrower) = (&*self.view, &self.view[unit]);
        let Some(kind) = blast::kind_toward(view, thrower, aim.vector()) else { return };
        if thrower.pace_effects.confused {
            return self.referee.then(Step::Confuse(unit));
        }
        self.activities.of(unit).shots += 1;
        let scatter = blast::scatters(view, Some(kind)).then(|| self.referee.dice.pair());
        let die = (kind == BlastKind::Ball).then(|| self.referee.dice.d6());
        let miss = scatter.map(scatter::miss).or(die.map(gunpowder::variation)).unwrap_or(0);
        let template = blast::template(view, thrower, call, miss);
        self.apply_template(unit, kind, [blast::origin(thrower).into(), aim], template, (scatter, die));
    }

    /// Applies a template that has already been placed. The dice are the ones that placed it.
    pub fn apply_template(
        &mut self,
        unit: UnitId,
        kind: BlastKind,
        [from, aim]: [Point; 2],
        template: Template,
        (scatter, die): (Option<[u8; 2]>, Option<u8>),
    ) {
        let (view, thrower) = (&*self.view, &self.view[unit]);
        let (called, landings) = if kind == BlastKind::Cloud {
            let called = Called::cloud(view, thrower);
            (called, vec![blast::Landing { chance: 1.0, template, victims: called.victims(template) }])
        } else {
            let call = Call { at: aim.vector(), color: cannon::color_of(template) };
            (Called::new(view, thrower, call.at), blast::landings(view, thrower, call))
        };
        let expected = (blast::expected_kills(view, thrower, &landings, false).1 * 1000.0).round() as u32;
        let BlastLosses { struck, saves, blown } = self.inflict(from.vector(), called.under(template));
        let blast = Blast { unit, kind, from, aim, scatter, template, struck, saves, expected, die, blown };
        self.referee.report(BattleEvent::Blast(blast));
    }

    /// Inflicts harm that needs no template.
    pub fn kill_outright(&mut self, unit: UnitId, bane: DeathCause, victims: Vec<Victim>) {
        if !victims.is_empty() {
            let BlastLosses { struck, saves, .. } = self.inflict(self.view[unit].body.center, victims);
            self.referee.report(BattleEvent::Bane { unit, bane, struck, saves });
        }
    }

    fn inflict(&mut self, from: Vector, mut victims: Vec<Victim>) -> BlastLosses {
        victims.sort_by_key(|victim| victim.1);
        let mut loss = BlastLosses::default();
        for (unit, figure, harm) in victims {
            let roll = harm.check().map(|check| check.clone().roll(&mut self.referee.dice));
            let activity = self.activities.of(unit);
            activity.disturbed = true;
            match harm.suffered(roll.as_ref()) {
                HarmTaken::Nothing => {}
                HarmTaken::Death => {
                    self.casualties.strike(&self.view[unit], figure);
                    loss.struck.push((unit, figure));
                }
                back => {
                    let routed = back == HarmTaken::Routed || activity.blown.is_some_and(|blown| blown.1);
                    activity.blown = Some((Angle::of(self.view[unit].body.center - from), routed));
                    loss.blown.push((unit, back == HarmTaken::Routed));
                }
            }
            loss.saves.extend(roll.map(|roll| (unit, roll)));
        }
        loss
    }
}

/// The system for a template shot that has no further effect on the shooter.
pub fn strike(In((unit, aim)): In<(UnitId, Point)>, mut bombardment: Bombardment) {
    bombardment.strike(unit, aim);
}
