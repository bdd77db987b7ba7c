//! What any place would be worth to one unit, with everyone else where they are.

use std::cell::OnceCell;

use super::foe::{self, Foe, HASTY_SHOT, Kills, Onset};
use super::goal::Goal;
use super::places::Place;
use crate::ai::captain::Brief;
use crate::ai::captain::merits::{Merit, Merits};
use crate::ai::captain::plan::{rate_of_fire, turns_left};
use crate::ai::worth::{self, Stake};
use crate::ai::{Why, best, matchup};
use crate::battle::fire::{self, missile, pass_through};
use crate::battle::{Outcome, Unit};
use crate::geometry::{Rect, Vector};
use crate::rules::{Inches, TerrainKind};
use crate::scenario::UnitId;

/// The most units of each side that it looks at.
const NEAREST: usize = 7;
/// A neighbor in the line is no further to one side than this, and it may be this far ahead of him.
const NEIGHBOR: f64 = 14.0;
const DRESSING: f64 = 1.5;
/// Inches within which an enemy is worth facing, and a fight worth being fresh for.
const LOOMING: f64 = 26.0;

pub struct Appraisal<'a> {
    pub brief: Brief<'a>,
    pub stake: Stake<'a>,
    pub foes: Vec<Foe<'a>>,
    friends: Vec<&'a Unit>,
    pub goal: Goal,
    /// What it would like to face.
    pub look: Option<Vector>,
    range: f64,
    /// The shots that it has if it stands.
    shots: f64,
    /// The inches that it had to go.
    start: f64,
    prizes: Vec<(usize, Vector, f64)>,
    /// The way to the enemy, and how far along that the line can get.
    line: Option<(Vector, f64)>,
    /// Ground that it does well to stand on, and ground that it does not: with how much, and for whose sake.
    screens: OnceCell<Vec<(Rect, f64, UnitId)>>,
    lanes: Vec<(Rect, f64, UnitId)>,
}

fn nearest<'a>(units: impl Iterator<Item = &'a Unit>, to: Vector) -> Vec<&'a Unit> {
    let mut units: Vec<_> = units.map(|unit| (unit.body.center.distance_squared(to), unit)).collect();
    let nearer = |a: &(f64, &Unit), b: &(f64, &Unit)| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id));
    if units.len() > NEAREST {
        units.select_nth_unstable_by(NEAREST, nearer);
        units.truncate(NEAREST);
    }
    units.sort_unstable_by(nearer);
    units.into_iter().map(|(_, unit)| unit).collect()
}

fn is_line_foot(unit: &Unit) -> bool {
    unit.troop().has_ranks()
        && !unit.troop().is_horse()
        && !unit.troop().is_missile_troop()
        && !unit.is_fleeing()
}

/// The greatest of some harms and a share of the rest, with who does the greatest.
fn chiefly(harms: impl Iterator<Item = (f64, UnitId)>, rest: f64) -> Option<(f64, UnitId)> {
    let mut sum = 0.0;
    let ((worst, by), _) =
        best(harms.filter(|harm| harm.0 > 0.0).inspect(|harm| sum += harm.0), |harm| harm.0)?;
    Some((worst + rest * (sum - worst), by))
}

impl<'a> Appraisal<'a> {
    pub fn new(brief: Brief<'a>) -> Self {
        let Brief { view, unit, plan, .. } = brief;
        let (here, stake) = (view[unit.escort.unwrap_or(unit.id)].body.center, Stake::of(unit));
        let foes: Vec<_> = nearest(view.enemies_of(unit), here).into_iter().map(Foe::new).collect();
        let friends = nearest(view.army(unit.side()).filter(|friend| friend.id != unit.id), here);
        let goal = Goal::of(brief, &foes, &friends, stake.whole.max(1.0));
        let marks = foes
            .iter()
            .map(|foe| foe.unit)
            .filter(|enemy| !enemy.troop().is_commander() && !enemy.is_fleeing());
        let look = marks
            .map(|enemy| enemy.body.center)
            .next()
            .filter(|at| at.distance(here) < LOOMING + unit.march().get());
        let mut appraisal = Self {
            brief,
            stake,
            look: look.filter(|_| !unit.troop().is_lone()),
            range: foe::range(unit),
            shots: f64::from(fire::shots_left(view, unit, false).unwrap_or(0)),
            start: 0.0,
            prizes: plan.prizes(view, unit),
            line: None,
            screens: OnceCell::new(),
            lanes: Vec::new(),
            foes,
            friends,
            goal,
        };
        appraisal.start = appraisal.to_go(&Place::standing(view, unit).body);
        appraisal.line = appraisal.line();
        appraisal.lanes = appraisal.lanes();
        appraisal
    }

    /// Whether no enemy is near enough for inches to matter.
    pub fn is_quiet(&self) -> bool {
        let unit = self.brief.unit;
        self.foes.iter().all(|foe| {
            let his = foe.unit.troop().pace.charge.get().max(foe.range + foe.unit.march().get() / 2.0);
            unit.body.is_out_of_reach(&foe.unit.body, unit.march().get() + his.max(self.range) - 6.0)
        })
    }

    /// Objectives and hilltops that it could make for.
    pub fn landmarks(&self) -> impl Iterator<Item = Vector> {
        let Brief { view, unit, .. } = self.brief;
        let crests = view.ground().of_kind(TerrainKind::Hill).map(|hill| hill.crest(unit.body.center));
        let crests = crests
            .filter(|crest| self.look.is_some() && crest.distance(unit.body.center) < unit.march().get());
        self.prizes.iter().map(|prize| prize.1).chain(crests)
    }

    /// Those who might be between the unit and this enemy.
    fn others(&self, enemy: &Unit) -> impl Iterator<Item = &'a Unit> + use<'a, '_> {
        let id = enemy.id;
        self.friends
            .iter()
            .copied()
            .chain(self.foes.iter().map(|foe| foe.unit).filter(move |other| other.id != id))
    }

    fn line(&self) -> Option<(Vector, f64)> {
        let Brief { unit, plan, .. } = self.brief;
        let axis = (self.foes.first()?.unit.body.center - unit.body.center).normalize_or_zero();
        let beside = self.friends.iter().filter(|friend| {
            let apart = (friend.body.center - unit.body.center).perp_dot(axis).abs()
                - friend.body.half.x
                - unit.body.half.x;
            is_line_foot(friend) && apart < NEIGHBOR && plan.errand(friend).is_none()
        });
        let depths = beside.map(|friend| {
            let still = if friend.activity.marched || friend.in_melee() { 0.0 } else { friend.march().get() };
            friend.body.front().dot(axis) + still
        });
        let keeps_line =
            unit.troop().has_ranks() && !unit.troop().splits_move() && plan.errand(unit).is_none();
        Some((axis, depths.reduce(f64::max).filter(|_| keeps_line)? + DRESSING))
    }

    /// The lines along which friendly shooters have their best shots.
    fn lanes(&self) -> Vec<(Rect, f64, UnitId)> {
        let view = self.brief.view;
        let shooters = self
            .friends
            .iter()
            .filter(|friend| friend.troop().is_missile_troop() && missile::shots_left(view, friend).is_ok());
        let lanes = shooters.filter_map(|friend| {
            let cost = |(target, aim): &(&Unit, missile::Aim)| Stake::of(target).cost(aim.roll.mean_kills());
            let ((_, aim), gain) = best(missile::targets(view, friend), cost)?;
            Some((Rect::along(aim.from, aim.to, 0.0), gain, friend.id))
        });
        lanes.collect()
    }

    /// The ways by which the enemy could fall on friends who cannot look after themselves.
    fn screens(&self) -> &[(Rect, f64, UnitId)] {
        self.screens.get_or_init(|| {
            let attacks =
                self.foes.iter().filter(|foe| foe.free).filter_map(|foe| self.best_attack_elsewhere(foe));
            let on_the_frail =
                attacks.filter(|(_, ward, _)| ward.troop().is_missile_troop() || !ward.troop().has_ranks());
            on_the_frail.map(|(gain, ward, onset)| (onset.lane(), gain, ward.id)).collect()
        })
    }

    /// The turn in which the enemy next moves.
    fn his_turn(&self) -> u32 {
        self.brief.view.turn() + u32::from(!self.brief.enemy_to_move())
    }

    fn best_attack_elsewhere(&self, foe: &Foe<'a>) -> Option<(f64, &'a Unit, Onset)> {
        let (view, enemy) = (self.brief.view, foe.unit);
        *foe.best_attack.get_or_init(|| {
            let attacks = self.friends.iter().filter_map(|&friend| {
                let onset = foe::onset(
                    view,
                    (enemy, &enemy.body),
                    (&friend.body, friend),
                    foe::may_charge(enemy, self.his_turn()),
                )?;
                Some((
                    matchup::supposing(view, enemy, friend, onset.edge, onset.charging).gain,
                    friend,
                    onset,
                ))
            });
            best(attacks.filter(|attack| attack.0 > 0.0), |attack| attack.0).map(|(attack, _)| attack)
        })
    }

    fn best_shot_elsewhere(&self, foe: &Foe) -> f64 {
        let (view, enemy) = (self.brief.view, foe.unit);
        *foe.best_shot.get_or_init(|| {
            let shots = self.friends.iter().filter(|friend| !friend.in_melee()).map(|&friend| {
                let line = (enemy.body.front(), friend.body.nearest(enemy.body.front()));
                let shots = self.shots_by(foe, line).0;
                let kills = || Kills::default().along(view, [enemy, friend], line, std::iter::empty());
                if shots > 0.0 { Stake::of(friend).cost(shots * kills()) } else { 0.0 }
            });
            shots.fold(0.0, f64::max)
        })
    }

    /// The shots that an enemy would have along a line: this turn, and next if he has moved in this one.
    fn shots_by(&self, foe: &Foe, (from, to): (Vector, Vector)) -> (f64, f64) {
        let (view, enemy) = (self.brief.view, foe.unit);
        let (way, distance) = (to - from).normalize_and_length();
        if distance > foe.range + enemy.march().get() {
            return (0.0, 0.0);
        }
        let to_be_had = foe::shots_to_be_had(view, enemy, &enemy.body, (way, distance), foe.range);
        if self.brief.enemy_to_move() {
            return (if enemy.history.unloaded { 0.0 } else { to_be_had }, 0.0);
        }
        let has_it = distance <= foe.range + 0.01 && foe::in_arc(enemy, &enemy.body, way);
        let shots =
            has_it.then(|| fire::shots_left(view, enemy, false).ok()).flatten().map_or(0.0, f64::from);
        (if shots > 0.0 && missile::must_win_roll(view, enemy) { HASTY_SHOT } else { shots }, to_be_had)
    }

    /// What the enemy's shooters could do to it. Each has only one best mark, which may be someone else.
    pub fn arrows(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Brief { view, unit, doctrine, .. } = self.brief;
        let harms = self.foes.iter().filter(|foe| foe.free && foe.range > 0.0).filter_map(|foe| {
            let (enemy, from) = (foe.unit, foe.unit.body.front());
            let line = (from, body.nearest(from));
            let (now, later) = Some(self.shots_by(foe, line)).filter(|&shots| shots != (0.0, 0.0))?;
            let kills = foe.his_kills.along(view, [enemy, unit], line, self.others(enemy));
            let clear = || foe.his_kills.along(view, [enemy, unit], (from, from), std::iter::empty());
            // One who has a move to make may find a way to see it.
            let after_moving = if kills > 0.0 { kills } else { 0.4 * clear() };
            let kills_now = if self.brief.enemy_to_move() { after_moving } else { kills };
            let later = if turns_left(view) > 0.0 {
                doctrine.arrows_later * self.stake.cost(later * after_moving)
            } else {
                0.0
            };
            let harm = self.stake.cost(now * kills_now);
            let shared =
                if harm > 0.0 { doctrine.shared * harm.min(self.best_shot_elsewhere(foe)) } else { 0.0 };
            Some((harm - shared + later, enemy.id))
        });
        chiefly(harms, 0.8)
    }

    /// What standing shooters could do at the pause of a split move.
    pub fn reply_at(&self, pause: &Place) -> f64 {
        let Brief { view, unit, .. } = self.brief;
        let kills = self.foes.iter().filter(|foe| foe.range > 0.0).map(|foe| {
            let (enemy, from) = (foe.unit, foe.unit.body.front());
            let to = pause.body.nearest(from);
            let (way, distance) = (to - from).normalize_and_length();
            let can = distance <= foe.range
                && foe::in_arc(enemy, &enemy.body, way)
                && pass_through::is_ready(view, enemy);
            if can { foe.his_kills.along(view, [enemy, unit], (from, to), self.others(enemy)) } else { 0.0 }
        });
        self.stake.cost(kills.sum())
    }

    /// What the enemy could do by attacking it, but for `engaged`, whom it has in hand.
    pub fn danger(&self, body: &Rect, engaged: Option<UnitId>) -> Option<(f64, UnitId)> {
        let Brief { view, unit, doctrine, .. } = self.brief;
        if unit.troop().is_commander() {
            return self.capture(body);
        }
        let soon =
            if self.brief.enemy_to_move() { 1.0 } else { doctrine.attack_later * turns_left(view).min(1.0) };
        let harms =
            self.foes.iter().filter(|foe| foe.free && Some(foe.unit.id) != engaged).filter_map(|foe| {
                let enemy = foe.unit;
                let onset = foe::onset(
                    view,
                    (enemy, &enemy.body),
                    (body, unit),
                    foe::may_charge(enemy, self.his_turn()),
                )?;
                let gain = Some(foe.his_gains.of(view, enemy, unit, onset.edge, onset.charging))
                    .filter(|&gain| gain > 0.0)?;
                let elsewhere = self.best_attack_elsewhere(foe).map_or(0.0, |attack| attack.0);
                Some((
                    soon * (gain - doctrine.shared * gain.min(elsewhere))
                        * self.openness(enemy, enemy, &onset),
                    enemy.id,
                ))
            });
        chiefly(harms, 0.5)
    }

    /// Any enemy who touches a commander takes him, and would give up anything else to do it. Troops in the way may
    /// be gone by then, and a melee may be over.
    fn capture(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Brief { view, unit, .. } = self.brief;
        let wide = Rect { half: body.half + 1.5, ..*body };
        let risks = self.foes.iter().filter(|foe| !foe.unit.is_fleeing()).filter_map(|foe| {
            let onset = foe::onset(view, (foe.unit, &foe.unit.body), (&wide, unit), true)?;
            let odds = self.openness(foe.unit, foe.unit, &onset).max(0.4) * if foe.free { 1.0 } else { 0.3 };
            // Where nowhere is safe, further is still better.
            let near = 1.0 + 3.0 / (3.0 + foe.unit.body.distance_to(body.center));
            Some((2.0 * self.stake.whole * odds * near, foe.unit.id))
        });
        chiefly(risks, 0.5)
    }

    /// How free the way is for `attacker`, in an attack between the unit and `enemy`.
    fn openness(&self, attacker: &Unit, enemy: &Unit, onset: &Onset) -> f64 {
        let lane = onset.lane();
        if self.others(enemy).any(|other| other.body.overlaps(&lane)) {
            0.25
        } else {
            onset.passable(self.brief.view, attacker)
        }
    }

    /// The best attack that it could make next turn.
    fn threat(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Brief { view, unit, .. } = self.brief;
        let gains = self.foes.iter().filter(|_| turns_left(view) > 0.0).filter_map(|foe| {
            let onset = foe::onset(view, (unit, body), (&foe.unit.body, foe.unit), true)?;
            let gain = Some(foe.our_gains.of(view, unit, foe.unit, onset.edge, onset.charging))
                .filter(|&gain| gain > 0.0)?;
            // One who is free to move may not wait for it.
            let stays = if !foe.free {
                1.5
            } else if self.brief.enemy_to_move() {
                0.5
            } else {
                1.0
            };
            Some((
                stays
                    * gain.min(foe.stake.whole).min(2.0 * self.stake.whole)
                    * self.openness(unit, foe.unit, &onset),
                foe.unit.id,
            ))
        });
        chiefly(gains, 0.2)
    }

    /// With so many shots, at whatever mark is best.
    pub fn best_volley(&self, place: &Place, shots: f64) -> Option<(f64, UnitId)> {
        let Brief { view, unit, .. } = self.brief;
        let from = place.body.front();
        let volleys = self.foes.iter().filter(|foe| !foe.unit.in_melee()).filter_map(|foe| {
            let to = foe.unit.body.nearest(from);
            let (way, distance) = (to - from).normalize_and_length();
            (distance <= self.range - 0.02 && foe::in_arc(unit, &place.body, way)).then_some(())?;
            let kills = foe.our_kills.along(view, [unit, foe.unit], (from, to), self.others(foe.unit));
            Some((foe.stake.cost(kills * shots.max(1.0)) * shots.min(1.0), foe.unit.id))
        });
        chiefly(volleys, 0.1)
    }

    fn fire(&self, place: &Place) -> Option<(f64, Why)> {
        let Brief { view, unit, doctrine, .. } = self.brief;
        let standing = place.used == Inches::ZERO;
        let shots = match place.used {
            _ if place.has_shot => 0.0,
            Inches::ZERO => self.shots,
            used if used <= unit.march().half() => self.shots.min(1.0),
            _ if unit.troop().is_missile_troop() => self.shots.min(1.0) * HASTY_SHOT,
            _ => 0.0,
        };
        let (volley, enemy) = self.best_volley(place, shots.max(1.0))?;
        let later =
            doctrine.fire_later * turns_left(view).min(1.0) * rate_of_fire(unit).max(1.0) / shots.max(1.0);
        let sure = if self.brief.enemy_to_move() { 0.8 } else { 1.0 };
        let why = if shots > 0.0 { Why::Shoot { enemy, standing } } else { Why::Threaten(enemy) };
        Some((volley * (doctrine.fire * sure * shots.min(1.0) + later), why))
    }

    /// The inches still to go, with what it will cost to turn that way.
    fn to_go(&self, body: &Rect) -> f64 {
        let Brief { view, unit, .. } = self.brief;
        let left = (self.goal.way.distance(body.center) - self.goal.radius).max(0.0);
        let heading = self.goal.way.heading(body.center);
        let toward = self
            .look
            .filter(|_| left == 0.0)
            .map_or(heading, |look| (look - body.center).normalize_or_zero());
        let cosine = if unit.troop().is_lone() || (left == 0.0 && self.look.is_none()) {
            1.0
        } else {
            toward.dot(body.forward)
        };
        // Pulling up close behind a friend means going round him next turn.
        let blocked =
            left > 2.0 && self.friends.iter().any(|friend| body.sweep(heading, 2.0, &friend.body).is_some());
        left + 0.7 * foe::turn_price(view, unit, cosine).min(6.0) + 1.0 - cosine
            + if blocked { body.half.x } else { 0.0 }
    }

    pub fn progress(&self, body: &Rect) -> f64 {
        self.brief.doctrine.haste * self.goal.urgency * self.stake.whole * (self.start - self.to_go(body))
    }

    pub fn prize(&self, body: &Rect) -> Option<(f64, Why)> {
        let mut prizes =
            self.prizes.iter().filter(|prize| body.distance_to(prize.1) < Outcome::OBJECTIVE_RANGE);
        prizes.next().map(|prize| {
            (self.brief.doctrine.objective * prize.2, Why::Objective { objective: prize.0, there: true })
        })
    }

    /// What it costs not to rest this turn, as a share of what the doctrine says.
    pub fn weariness(&self) -> f64 {
        let Brief { view, unit, .. } = self.brief;
        let fights = !unit.troop().is_missile_troop() && !unit.troop().is_lone();
        let share = match unit.fatigue.moves() {
            _ if !view.options().fatigue || turns_left(view) == 0.0 => 0.0,
            _ if unit.is_tired() => 2.0,
            4.. => 2.0,
            // After two moves, a charge tires it in one round.
            1.. if self.look.is_some() => 0.5,
            _ => 0.0,
        };
        share * if fights { 1.0 } else { 0.3 }
    }

    /// A commander's +1 for the troops near him, less his being in their way.
    fn command(&self, body: &Rect) -> f64 {
        let troops = self.friends.iter().filter(|friend| friend.troop().has_ranks());
        let gains = troops.map(|friend| {
            let (gap, ahead) = (friend.body.distance_to(body.center), friend.body.local(body.center));
            let in_the_way = gap < 9.0 && ahead.y > 0.0 && ahead.x.abs() < friend.body.half.x + 3.0;
            let led = if gap > 12.0 {
                0.0
            } else if friend.in_melee() {
                0.2
            } else {
                0.08
            };
            led * worth::of(friend) - if in_the_way { 8.0 } else { 0.0 }
        });
        gains.sum()
    }

    pub fn merits(&self, place: &Place) -> Merits {
        let Brief { view, unit, doctrine, .. } = self.brief;
        let (body, own) = (&place.body, self.stake.whole);
        let mut merits = Merits::new();
        let mut set = |merit, found: Option<(f64, Why)>| {
            found.into_iter().for_each(|(points, why)| merits.set(merit, points, why))
        };
        let weighed = |weight: f64, why: fn(UnitId) -> Why, found: Option<(f64, UnitId)>| {
            found.map(|(points, unit)| (weight * points, why(unit)))
        };
        let over = |grounds: &[(Rect, f64, UnitId)]| {
            chiefly(
                grounds.iter().filter(|ground| ground.0.overlaps(body)).map(|ground| (ground.1, ground.2)),
                1.0,
            )
        };
        set(Merit::Progress, Some((self.progress(body), self.goal.why)));
        set(Merit::Objective, self.prize(body));
        set(Merit::Safety, weighed(-doctrine.caution, Why::Avoid, self.danger(body, None)));
        set(Merit::Shelter, weighed(-doctrine.arrows, Why::Shelter, self.arrows(body)));
        set(Merit::Lane, weighed(-doctrine.mask, Why::Unmask, over(&self.lanes)));
        if self.range > 0.0 {
            set(Merit::Fire, self.fire(place));
        } else if unit.troop().is_commander() {
            set(Merit::Command, Some((self.command(body), Why::Command)));
        } else {
            set(Merit::Threat, weighed(doctrine.threat, Why::Threaten, self.threat(body)));
            set(Merit::Screen, weighed(doctrine.screen, Why::Screen, over(self.screens())));
        }
        let ahead = self.line.map(|(axis, depth)| (body.front().dot(axis) - depth).max(0.0));
        set(Merit::Line, ahead.map(|inches| (-doctrine.line * own * inches, Why::KeepLine)));
        set(
            Merit::Rest,
            (place.spent > unit.march().half()).then(|| (-doctrine.rest * own * self.weariness(), Why::Rest)),
        );
        let on_a_hill = self.look.is_some() && view.ground().is(TerrainKind::Hill, body.front());
        set(Merit::Hill, on_a_hill.then_some((doctrine.hill * own, Why::Hill)));
        merits
    }
}
