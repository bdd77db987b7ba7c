//! Rebuilding the table from stored events, with no order checked and no die rolled. This is how a battle that was
//! played under earlier rules is watched.
//!
//! The result can be drawn but not played on. State that only the rules need, such as how much of its move a unit has
//! spent, is not rebuilt.

mod figures;

use std::collections::BTreeMap;

use super::prelude::*;
use crate::rules::man_to_man::Man;

/// What one event does to the table.
pub struct Rebuild<'a> {
    /// The table before the event.
    pub view: &'a View,
    /// The later events and the final position. They supply details that an event does not record.
    pub later: &'a [BattleEvent],
    pub end: &'a Progress,
    pub end_units: &'a [UnitState],
    pub progress: Progress,
    pub changed: BTreeMap<UnitId, UnitState>,
}

impl Rebuild<'_> {
    pub fn unit(&mut self, id: UnitId) -> &mut UnitState {
        self.changed.entry(id).or_insert_with(|| self.view[id].state.clone())
    }

    /// Where a unit stands after an event that moves it without saying where to: at the start of its next move, or else
    /// where it ends the battle. `None` if another event places it first.
    fn next_known_pose(&self, id: UnitId) -> Option<Pose> {
        use BattleEvent as E;
        let next = self.later.iter().find_map(|event| match event {
            E::Moved { unit, path, .. } if *unit == id => Some(path.first().copied()),
            E::MovedTogether { tracks, .. } => {
                tracks.iter().find(|track| track.unit == id).map(|track| track.path.first().copied())
            }
            E::Reformed { unit, .. }
            | E::Placed { unit, .. }
            | E::Summoned { unit, .. }
            | E::Thrown { unit, .. }
            | E::CommanderLeft { commander: unit, .. } => (*unit == id).then_some(None),
            _ => None,
        });
        next.unwrap_or(Some(self.end_units[id.index()].pose))
    }

    pub fn apply(&mut self, event: &BattleEvent) {
        use BattleEvent as E;
        match *event {
            E::TurnBegan(turn) => self.begin_turn(turn),
            E::PhaseBegan(phase) => self.progress.phase = phase,
            E::Initiative { ref rolls } => self.progress.initiative = rolls.last().copied(),
            E::FirstMover { side, .. } => self.progress.first_mover = Some(side),
            E::ObjectiveTaken { objective, side } => self.progress.held[objective as usize] = Some(side),
            E::Ended(outcome) => self.progress.outcome = Some(outcome),
            E::Moved { unit, gait, ref path, .. } => self.follow(unit, gait, path),
            E::MovedTogether { ref tracks, .. } => {
                tracks.iter().for_each(|track| self.follow(track.unit, track.gait, &track.path));
            }
            E::Placed { unit, pose, why } => {
                self.unlock(unit, |_| true);
                let state = self.unit(unit);
                (state.pose, state.presence.aloft) = (pose, state.presence.aloft && why != Placing::Landing);
            }
            E::ChangeBegun { unit, change, owed } => self.unit(unit).ranks.changing = Some((change, owed)),
            E::ChangeAbandoned { unit } => self.unit(unit).ranks.changing = None,
            E::Reformed { unit, formation, files, pose } => {
                let state = self.unit(unit);
                (state.ranks, state.pose) = (Ranks { formation, files, changing: None }, pose);
            }
            E::Lapped { unit, ref figures } => self.lap_round(unit, figures),
            E::Engaged { unit, enemy, .. } if self.view[unit].side() == self.view[enemy].side() => {
                self.unit(unit).allegiance.quarrel = Some(enemy);
            }
            E::Did { unit, special_move: special_move @ (SpecialMove::TakeOff | SpecialMove::Land) } => {
                self.unit(unit).presence.aloft = special_move == SpecialMove::TakeOff;
            }
            E::Fell { unit, ref figures } => {
                self.unit(unit).figures.retain(|figure| figures.iter().all(|fallen| fallen.0 != figure.id));
            }
            E::Removed { unit, fate } => {
                let state = self.unit(unit);
                state.allegiance.detached += if fate.is_a_loss() { 0 } else { state.figures.len() as u32 };
                (state.figures, state.morale) =
                    (Vec::new(), MoraleState { fate: Some(fate), ..MoraleState::default() });
            }
            E::Detached { unit, figures, why, .. } => {
                let state = self.unit(unit);
                state.figures.truncate(state.figures.len().saturating_sub(figures as usize));
                state.allegiance.detached += if why.is_a_loss() { 0 } else { figures };
                if why == Detachment::Paralyzed {
                    (state.injuries.paralyzed, state.injuries.numbed) = Default::default();
                }
            }
            E::Hits { unit, wounds, .. } => self.unit(unit).injuries.wounds = wounds,
            E::Broke { unit, kind, .. } => self.put_to_flight(unit, kind),
            E::Rallied { unit, .. } | E::RallyUnderAttack { unit, rallied: true, .. } => {
                self.unit(unit).morale.fleeing = None;
            }
            E::Tired { unit } => self.unit(unit).fatigue = Fatigue::tired(),
            E::Rested { unit } => self.unit(unit).fatigue = Fatigue::default(),
            E::CommanderJoined { commander, unit, .. } => self.unit(commander).joined_to = Some(unit),
            E::CommanderLeft { commander, unit } => {
                let pose = self.next_known_pose(commander).unwrap_or(self.view[unit].pose);
                let state = self.unit(commander);
                (state.joined_to, state.pose) = (None, pose);
            }
            E::Company { hero, unit, joined } => self.unit(hero).allegiance.company = joined.then_some(unit),
            E::Revealed { unit, .. } => self.unit(unit).presence.hidden = false,
            E::Vanished { unit } => self.unit(unit).presence.hidden = true,

            E::Locked { unit, enemy, aspect, .. } => {
                self.lock(unit, enemy, Role::Attacker, aspect);
                self.lock(enemy, unit, Role::Defender, aspect);
            }
            E::Refused { unit, .. } => self.unlock(unit, |_| true),
            E::Acted { unit, action } => self.act(unit, action),
            E::Battered(battering) => battering.apply(&mut self.progress),
            E::Thrown { unit, dead_horse, turns, .. } => self.throw(unit, dead_horse.is_none(), turns),
            E::Recovered { unit } => self.change_man(unit, |man| man.stunned = 0),
            E::WeaponBroke { unit, .. } => self.change_man(unit, Man::break_weapon),
            E::Wounds(WoundEvent::Attacked { enemy, ref roll, health, .. }) => {
                self.change_man(enemy, |man| man.health = health.after(roll.damage_taken()));
            }
            E::Wounds(WoundEvent::Healed { patient, health, .. }) => {
                self.change_man(patient, |man| man.health = health);
            }

            // The modules apply these.
            E::Summoned { .. } | E::Did { .. } | E::Blast(_) | E::Module(_) => {}
            // These change nothing that is drawn. Any deaths or moves that follow have events of their own.
            E::Charged { .. }
            | E::CounterCharged { .. }
            | E::RanOn { .. }
            | E::Engaged { .. }
            | E::Joined { .. } => {}
            E::OpposedRoll { .. }
            | E::Volley { .. }
            | E::Shot { .. }
            | E::Bane { .. }
            | E::Thwarted { .. } => {}
            E::Flanked { .. }
            | E::Round { .. }
            | E::Duel { .. }
            | E::Stalemate { .. }
            | E::Berserk { .. } => {}
            E::TooDark { .. }
            | E::Parries { .. }
            | E::FirstBlow(_)
            | E::Blow { .. }
            | E::PostMelee { .. } => {}
            E::ChargeCheck { .. } | E::CasualtyCheck { .. } | E::BandCheck { .. } | E::RallyRoll { .. } => {}
            E::RallyUnderAttack { rallied: false, .. } => {}
        }
        Modules::play_back(self, event);
    }

    fn begin_turn(&mut self, turn: u32) {
        let (view, progress) = (self.view, &mut self.progress);
        (progress.turn, progress.phase) = (turn, Phase::Initiative);
        (progress.initiative, progress.first_mover) = (None, None);
        for unit in &view.units {
            if unit.activity != Activity::default() {
                self.unit(unit.id).activity = Activity::default();
            }
            if !unit.in_melee() && (unit.engagement.laps || unit.allegiance.quarrel.is_some()) {
                let state = self.unit(unit.id);
                (state.engagement, state.allegiance.quarrel) = Default::default();
            }
        }
    }

    fn follow(&mut self, id: UnitId, gait: Gait, path: &[Pose]) {
        let Some(&pose) = path.last() else { return };
        let moved = self.view[id].at(pose);
        self.unlock(id, |foe| !moved.body.is_within(&foe.body, moved.zone.0.get()));
        let state = self.unit(id);
        state.pose = pose;
        state.activity.marched |= matches!(gait, Gait::March | Gait::Road | Gait::Charge);
        // A change of facing is completed by a `Moved` event.
        state.ranks.changing.take_if(|change| matches!(change.0, Change::Facing(_)) && gait == Gait::March);
    }

    fn lap_round(&mut self, id: UnitId, lappers: &[(FigureId, Pose)]) {
        let (view, unit) = (self.view, &self.view[id]);
        let state = self.unit(id);
        state.engagement.laps = true;
        for figure in &mut state.figures {
            let pose = lappers.iter().find(|lapper| lapper.0 == figure.id).map(|lapper| lapper.1);
            let touched = |pose| unit.foes().find(|&foe| view[foe].body.touches(&unit.spec.base(pose)));
            (figure.pose, figure.lapping) = (pose.unwrap_or(figure.pose), pose.and_then(touched));
        }
    }

    fn put_to_flight(&mut self, id: UnitId, kind: FleeingKind) {
        let turn = self.progress.turn;
        let state = self.unit(id);
        state.ranks.changing = None;
        state.morale.fleeing = Some(Fleeing::new(kind, state.pose.facing.turned(180.0), Inches::ZERO, turn));
    }
}
