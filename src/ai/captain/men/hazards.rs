//! What the enemy could do to a single figure at any given position.

use std::cell::OnceCell;

use crate::ai::captain::plan::rate_of_fire;
use crate::ai::captain::prelude::*;
use crate::ai::duel_odds::{self, Chances};
use crate::ai::monsters;
use crate::battle::BlastKind;
use crate::battle::core::fire::{self, blast, missile, pass_through};
use crate::battle::modules::fantasy::{monster, shots};
use crate::battle::scale::man_to_man::walls::{self, LEVEL};
use crate::battle::scale::man_to_man::{duels, engagement, shooting};
use crate::rules::man_to_man::{Duel, Role, Stance};

/// How many of the nearest enemies a figure considers attacking or shooting.
const NEAREST: usize = 5;
/// How many of the nearest figures of each side he takes notice of.
const NOTICED: usize = 24;
/// Inches within which one template may take two men.
const TEMPLATE_SPREAD: f64 = 3.0;

fn is_free_to_fight(unit: &Unit) -> bool {
    unit.is_unengaged() && !unit.is_stunned() && !unit.is_shooter()
}

/// How far from his base `unit` can engage an enemy in one move.
pub fn reach(unit: &Unit) -> f64 {
    unit.charge_reach().max((unit.march() + unit.zone.0).get())
}

fn gap(a: &Rect, b: &Rect) -> f64 {
    a.center.distance(b.center) - a.half.x - b.half.x
}

/// The figures that one shot kills on average, with the shooter and the target on these bases.
fn shot_kills(view: &View, shooter: (&Unit, &Rect), target: (&Unit, &Rect)) -> Option<f64> {
    Some(worth::hits_as_figures(target.0, shooting::chance_between(view, shooter, target)?))
}

/// A fight between two figures, the attacker first.
pub struct Fight<'a> {
    pub view: &'a View,
    pub pair: [&'a Unit; 2],
    pub from: Aspect,
    pub charged: bool,
    /// `None` unless both use the man-to-man tables.
    duel: Option<Duel<'a>>,
}

impl<'a> Fight<'a> {
    /// A hypothetical attack on the defender's side `from`, ignoring where the two stand.
    pub fn supposing(
        view: &'a View,
        pair: [&'a Unit; 2],
        from: Aspect,
        charged: bool,
        above: Option<Role>,
    ) -> Self {
        let duel = duels::between(view, pair).map(|duel| Duel { from, charged, above, ..duel });
        Self { view, pair, from, charged, duel }
    }

    /// The fight that would begin with the two where they stand.
    pub fn meeting(view: &'a View, pair: [&'a Unit; 2], charged: bool) -> Self {
        let from = engagement::side_attacked(pair[1], pair[0].body.center);
        let duel = duels::meeting(view, pair[0], pair[1], charged);
        Self { view, pair, from, charged, duel }
    }

    pub fn chances(&self, stances: [Stance; 2]) -> Chances {
        self.duel.as_ref().map_or_else(
            || monsters::chances(self.view, self.pair),
            |duel| duel_odds::chances(self.view, duel, stances),
        )
    }
}

struct Foe<'a> {
    unit: &'a Unit,
    reach: f64,
    height: f64,
    /// Our expected loss from this foe's attack, on level ground and from below. Cached.
    costs: [OnceCell<f64>; 2],
}

struct Shooter<'a> {
    unit: &'a Unit,
    /// The shots that he has in this turn if he stands.
    shots: f64,
    /// The value of his best shot at any other of our men. Cached.
    elsewhere: OnceCell<f64>,
}

pub struct Hazards<'a> {
    pub briefing: Briefing<'a>,
    pub own: f64,
    pub nearest: Vec<&'a Unit>,
    fighters: Vec<Foe<'a>>,
    shooters: Vec<Shooter<'a>>,
    /// Enemies with fireballs, breath or rocks, each with its reach this turn and its chance of killing the figure.
    throwers: Vec<(&'a Unit, f64, f64)>,
    /// Friends who could come to help, and how far each can still go.
    friends: Vec<(&'a Unit, f64)>,
    /// The nearest friends, whom a shooter might prefer to the figure.
    others: Vec<&'a Unit>,
    band: f64,
    pub friends_fight: bool,
}

impl<'a> Hazards<'a> {
    pub fn new(briefing: Briefing<'a>) -> Self {
        let Briefing { view, unit, .. } = briefing;
        let band = nearest(view, unit.side(), unit.body.center, NOTICED);
        let nearest = nearest(view, unit.side().other(), unit.body.center, NOTICED);
        let in_play = |enemy: &Unit, reach: f64| gap(&enemy.body, &unit.body) < reach + unit.march().get();
        // No enemy is a threat to a hidden figure.
        let enemies = || nearest.iter().copied().filter(|_| !unit.is_hidden());
        let fighters = enemies().filter(|enemy| is_free_to_fight(enemy) && enemy.can_get_at(unit));
        let fighters = fighters.filter(|enemy| in_play(enemy, reach(enemy))).map(|unit| {
            let height = view.ground().height(unit.body.center);
            Foe { unit, reach: reach(unit), height, costs: Default::default() }
        });
        let shooters = enemies().filter(|enemy| {
            let loaded = enemy.troop().missile().filter(|_| !enemy.in_melee() && !enemy.history.unloaded);
            loaded.is_some_and(|missile| in_play(enemy, missile.range.get() + enemy.march().get() / 2.0))
        });
        let shooters = shooters.map(|unit| {
            let shots = match briefing.enemy_to_move() {
                true => rate_of_fire(unit).max(1.0),
                false if missile::must_win_roll(view, unit) => missile::HASTY_SHOT,
                false => fire::shots_left(view, unit, false).map_or(0.0, f64::from),
            };
            Shooter { unit, shots, elsewhere: OnceCell::new() }
        });
        let can_throw = |enemy: &&Unit| enemy.is_unengaged() && monster::breaths_left(enemy) != Some(0);
        let throwers = enemies().filter(can_throw).filter_map(|enemy| {
            let steps = match blast::kind(enemy)? {
                _ if !briefing.enemy_to_move() => 0.0,
                BlastKind::Breath => enemy.stride(),
                BlastKind::Fireball | BlastKind::Lightning => enemy.march().half().get(),
                _ => 0.0,
            };
            let range = blast::ranges(enemy).1 + steps;
            in_play(enemy, range).then(|| (enemy, range, worth::of_a_blast_at(view, enemy, unit)))
        });
        let friends = band.iter().copied().filter(|friend| is_free_to_fight(friend) && friend.id != unit.id);
        let friends =
            friends.map(|friend| (friend, if friend.activity.marched { 0.0 } else { friend.march().get() }));
        Self {
            briefing,
            own: worth::of(unit),
            fighters: fighters.take(2 * NEAREST).collect(),
            shooters: shooters.take(NEAREST).collect(),
            throwers: throwers.take(NEAREST).collect(),
            friends: friends.collect(),
            friends_fight: band.iter().any(|friend| friend.in_melee()),
            others: band
                .iter()
                .copied()
                .filter(|friend| friend.id != unit.id && !friend.in_melee())
                .take(2 * NEAREST)
                .collect(),
            band: band.len() as f64,
            nearest: nearest.iter().copied().take(NEAREST).collect(),
        }
    }

    /// Whether any enemy is near enough to matter.
    pub fn is_near(&self) -> bool {
        !self.fighters.is_empty()
            || !self.shooters.is_empty()
            || !self.throwers.is_empty()
            || self.briefing.unit.is_bowman_hero()
            || self.briefing.unit.is_shooter()
    }

    /// The chance of being shot at `body`, and the worst shooter. A shooter who has another good target counts less.
    pub fn of_arrows_at(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, weights, .. } = self.briefing;
        let mut spared = 1.0;
        let chances = self.shooters.iter().filter_map(|shooter| {
            let enemy = shooter.unit;
            let standing = shot_kills(view, (enemy, &enemy.body), (unit, body));
            let nearer = || {
                let steps = enemy.march().get() / 2.0;
                let from = enemy.body.shifted((body.center - enemy.body.center).clamp_length_max(steps));
                shot_kills(view, (enemy, &from), (unit, body))
            };
            let (now, later) = match standing {
                Some(chance) => (chance * shooter.shots, chance * rate_of_fire(enemy)),
                None => nearer()
                    .map(|chance| (if self.briefing.enemy_to_move() { chance } else { 0.0 }, chance))?,
            };
            let elsewhere = shooter.elsewhere.get_or_init(|| {
                let shots = self.others.iter().filter_map(|other| {
                    Some(worth::of(other) * shot_kills(view, (enemy, &enemy.body), (other, &other.body))?)
                });
                shots.fold(0.0, f64::max)
            });
            let chance = now - weights.shared.min(1.0) * now.min(shooter.shots * elsewhere / self.own)
                + weights.arrows_later * later;
            spared *= libm::exp(-chance);
            Some((chance, enemy.id))
        });
        let (_, worst) = highest(chances)?;
        Some((1.0 - spared, worst))
    }

    /// The chance that a template kills the figure at `body`, and whose. Each close friend makes him a likelier target.
    pub fn of_blasts_at(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, .. } = self.briefing;
        let in_range = self
            .throwers
            .iter()
            .filter(|(enemy, range, _)| body.distance_to(enemy.body.center) < range + 0.5);
        let &(enemy, _, dies) = best(in_range, |thrower| thrower.2)?;
        let friends = view.friends_near(unit, body, TEMPLATE_SPREAD);
        let huddled = friends.filter(|friend| gap(&friend.body, body) < TEMPLATE_SPREAD);
        Some((dies * ((1 + huddled.count()) as f64 / self.band.sqrt()).min(1.0), enemy.id))
    }

    /// The value and target of a hero's best shot: at a flying dragon, or with an enchanted arrow at a monster.
    fn hero_shot_from(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, .. } = self.briefing;
        let range = unit.troop().missile()?.range.get();
        let marks = view.enemies_of(unit).filter(|enemy| {
            enemy.troop().fantastic().is_some() && !enemy.in_melee() && gap(&enemy.body, body) <= range
        });
        highest(marks.filter_map(|enemy| {
            let shot = shots::shot(view, unit, enemy, fire::arrows_left(unit) > 0).ok()??;
            Some((worth::of(enemy) * shot.mean_kills(), enemy.id))
        }))
    }

    /// The value and target of the best shot from `body`, ignoring figures in the way.
    pub fn best_shot_from(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, weights, .. } = self.briefing;
        if unit.is_bowman_hero() {
            return self.hero_shot_from(body);
        }
        let throws = blast::kind(unit).is_some();
        let marks = self.nearest.iter().filter(|enemy| (unit.is_shooter() || throws) && !enemy.in_melee());
        highest(marks.filter_map(|&enemy| {
            let kills = if throws {
                let harm = blast::Called::new(view, unit, enemy.body.center).harm(enemy, &enemy.body)?;
                let in_range = enemy.body.distance_to(body.center) < blast::ranges(unit).1 - 0.5;
                in_range.then(|| weights.template_hits * harm.chance_of_death())
            } else {
                shot_kills(view, (unit, body), (enemy, &enemy.body))
            };
            Some((worth::of(enemy) * kills?, enemy.id))
        }))
    }

    /// The worst attack that could be made on the figure at `body`, and by how many he would be outnumbered there.
    pub fn of_attack_at(&self, body: &Rect) -> (Option<(f64, UnitId)>, f64) {
        let Briefing { view, unit, weights, .. } = self.briefing;
        let (mut enemies, height) = (0, OnceCell::new());
        let threats = self.fighters.iter().filter(|foe| {
            gap(&foe.unit.body, body) <= foe.reach
                && walls::between(view, foe.unit.body.center, body.center).is_none()
        });
        let costs = threats.inspect(|_| enemies += 1).map(|foe| {
            let above = *height.get_or_init(|| view.ground().height(body.center)) > foe.height + LEVEL;
            let cost = foe.costs[usize::from(above)].get_or_init(|| {
                let higher = above.then_some(Role::Defender);
                let fight = Fight::supposing(view, [foe.unit, unit], Aspect::Front, !above, higher);
                let [he_wins, we_win] = fight.chances(Default::default()).in_the_end;
                he_wins * self.own - we_win * worth::of(foe.unit)
            });
            (cost.max(0.0) + weights.threat * self.own.min(worth::of(foe.unit).max(4.0)), foe.unit.id)
        });
        let soon = if self.briefing.enemy_to_move() { 1.0 } else { weights.attack_later };
        let worst = highest(costs).map(|(cost, enemy)| (soon * cost, enemy));
        let friends =
            self.friends.iter().filter(|(friend, pace)| enemies > 0 && gap(&friend.body, body) <= pace + 4.0);
        (worst, usize::min(enemies, self.friends.len() + 1).min(3).saturating_sub(friends.count() + 1) as f64)
    }

    /// How many more friends than enemies could come to a fight here, up to three of each.
    pub fn support(&self, body: &Rect) -> f64 {
        let helps = |(friend, pace): &&(&Unit, f64)| *pace > 0.0 && gap(&friend.body, body) <= reach(friend);
        let joins = |foe: &&Foe| (foe.unit.zone.0.get()..foe.reach).contains(&gap(&foe.unit.body, body));
        let (friends, enemies) = (self.friends.iter().filter(helps), self.fighters.iter().filter(joins));
        friends.count().min(3) as f64 - enemies.count().min(3) as f64
    }

    /// The chance that pass-through fire kills the figure during `plan`.
    pub fn on_the_way(&self, plan: &MovePlan) -> f64 {
        if self.shooters.is_empty() {
            return 0.0;
        }
        let shots = pass_through::against(self.briefing.view, plan);
        fire::losses(self.briefing.unit, shots.iter().map(|shot| &shot.1.roll)).get(1).copied().unwrap_or(0.0)
    }
}
