//! War Round attacks, which deal average damage: a unit's targets, its advantages, and how damage is divided.

use super::Event;
use crate::battle::core::fire::sight;
use crate::battle::core::prelude::*;
use crate::rules::variants::war_round::{D8, Sum};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttackKind {
    Initiative,
    AfterMoving,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Advantage {
    Archers,
    Flank,
    HigherGround,
    Cover,
    Surprise,
    /// This and the following variants are disadvantages.
    ShotAt,
    Flanked,
    LowerGround,
    Surprised,
}

impl Advantage {
    pub fn is_an_advantage(self) -> bool {
        (self as u8) < Self::ShotAt as u8
    }
}

/// The part of an attack that falls on one target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetDamage {
    pub enemy: UnitId,
    pub edges: Vec<Advantage>,
    pub sum: Sum,
    pub damage: u32,
    /// The target's hit points before the attack.
    pub had: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attack {
    pub unit: UnitId,
    pub effort: AttackKind,
    pub shoots: bool,
    /// One share for each target, the primary first. Each secondary target has a d8 in `dice`.
    pub shares: Vec<TargetDamage>,
    pub dice: Vec<u8>,
    pub friendly_fire: u32,
}

pub fn is_flanked(unit: &Unit) -> bool {
    flankers(unit).next().is_some()
}

fn flankers(unit: &Unit) -> impl Iterator<Item = UnitId> {
    unit.foes().filter(|&foe| unit.aspect_to(foe) != Aspect::Front)
}

pub fn natural_cover(view: &View, unit: &Unit) -> i32 {
    let hard = sight::is_covered(view.ground(), unit, |kind| kind == TerrainKind::Rampart);
    let soft = sight::is_covered(view.ground(), unit, TerrainKind::is_soft_cover);
    view.war_tables().covers[if hard { 2 } else { usize::from(soft) }]
}

pub fn luck_in_cover(view: &View, unit: &Unit) -> i32 {
    let luck_spent = view.orders_of(unit).luck_spent;
    luck_spent.of(Boon::Cover) as i32 - luck_spent.of(Boon::Exposure) as i32
}

/// The percentage by which cover reduces missile damage to `unit`.
pub fn cover(view: &View, unit: &Unit) -> i32 {
    view.war_tables().cover(natural_cover(view, unit), luck_in_cover(view, unit))
}

/// The hit points of the men that a full unit would kill on average, on Chainmail's tables.
pub fn base_damage(view: &View, unit: &Unit, enemy: &Unit, shoots: bool) -> u32 {
    let figures = unit.spec.figures;
    let kills = match unit.troop().missile().filter(|_| shoots) {
        Some(gun) if gun.kind == MissileKind::Arquebus => {
            Volley::of_arquebuses(figures, unit.gap_to(enemy), gun.range, Vec::new()).mean_kills()
        }
        Some(missile) => Volley::new(view.tables(), figures, missile.kind, enemy.spec.armor).mean_kills(),
        // Ignore close-order pole arms here, or most units could not harm pikes at all.
        None => {
            let target = Fighter { close_order: false, ..Fighter::fresh(enemy.troop()) };
            Pool::new(view.tables(), view.options(), figures, &Fighter::fresh(unit.troop()), &target)
                .mean_kills()
        }
    };
    (kills * f64::from(view.war_tables().per_figure())).round() as u32
}

fn advantages(view: &View, unit: &Unit, enemy: &Unit, shoots: bool) -> Vec<Advantage> {
    let under_fire =
        |unit: &Unit| view.is_this_or_last_turn(view.orders_of(unit).shot_at) && cover(view, unit) == 0;
    let above = |unit: &Unit, other: &Unit| {
        [unit, other].map(|it| view.ground().is(TerrainKind::Hill, it.body.center)) == [true, false]
    };
    let surprised = |unit: &Unit| view.turn() == 1 && view.scenario.army_ratings[unit.side()].surprised;
    let edges = [
        (Advantage::Archers, !shoots && under_fire(enemy)),
        (Advantage::Flank, flankers(enemy).any(|friend| friend != unit.id)),
        (Advantage::HigherGround, above(unit, enemy)),
        (Advantage::Cover, cover(view, unit) > 0),
        (Advantage::Surprise, surprised(enemy)),
        (Advantage::ShotAt, !shoots && under_fire(unit)),
        (Advantage::Flanked, is_flanked(unit)),
        (Advantage::LowerGround, above(enemy, unit)),
        (Advantage::Surprised, surprised(unit)),
    ];
    edges.into_iter().filter(|edge| edge.1).map(|edge| edge.0).collect()
}

/// The enemies that `unit` would attack, the primary first. Unless its commander picked them, these are the one it was
/// ordered to attack, or else all in contact. A shooter has one target, and may shoot over friends and into melees.
pub fn targets<'a>(view: &'a View, unit: &Unit) -> Vec<&'a Unit> {
    let picked = super::targets::picked(view, unit);
    if !picked.is_empty() {
        return picked;
    }
    let told = |enemy: &Unit| view.orders_of(unit).directive == Directive::Attack(enemy.id);
    let range =
        unit.troop().missile().filter(|_| unit.troop().is_missile_troop()).map(|missile| missile.range.get());
    let mut targets: Vec<_> = match range.filter(|_| !unit.in_melee()) {
        None => view.foes_of(unit).collect(),
        Some(range) => {
            let in_sight =
                |enemy: &Unit| sight::blocked_by(view.ground(), unit.pose.at(), enemy.body.center).is_none();
            let near = view
                .enemies_near(unit, unit.body, range)
                .filter(|enemy| enemy.body.is_within(&unit.body, range));
            near.filter(|enemy| in_sight(enemy) && base_damage(view, unit, enemy, true) > 0).collect()
        }
    };
    targets.retain(|enemy| !enemy.troop().is_commander() && !unit.troop().is_commander());
    targets.sort_by_key(|enemy| {
        (!told(enemy), unit.edge_on(enemy.id) != Some(Aspect::Front), enemy.gap_to(unit))
    });
    if !unit.in_melee() || targets.first().is_some_and(|enemy| told(enemy)) {
        targets.truncate(1);
    }
    targets
}

/// The terms of the damage of `unit`'s attack on `enemy`, and its advantages and disadvantages.
pub fn sum(
    view: &View,
    unit: &Unit,
    enemy: &Unit,
    (effort, shoots): (AttackKind, bool),
) -> (Sum, Vec<Advantage>) {
    let (tables, state, edges) =
        (view.war_tables(), view.orders_of(unit), advantages(view, unit, enemy, shoots));
    let sum = Sum {
        base: base_damage(view, unit, enemy, shoots),
        surviving: view.hit_points(unit),
        own_luck: tables.luck.damage * state.luck_spent.of(Boon::Might) as i32,
        enemy_luck: -tables.luck.damage * state.luck_spent.of(Boon::Weakness) as i32,
        advantage: tables
            .advantage(edges.iter().map(|edge| if edge.is_an_advantage() { 1 } else { -1 }).sum()),
        cover: if shoots { -cover(view, enemy) } else { 0 },
        halved: effort != AttackKind::Full,
        dealt: state.dealt,
    };
    (sum, edges)
}

pub fn resolve(
    In((id, effort)): In<(UnitId, AttackKind)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut casualties: Casualties,
    mut referee: Referee,
) {
    let (unit, tables, shoots) = (&view[id], view.war_tables(), !view[id].in_melee());
    let mut targets = if unit.is_on_table() { targets(&view, unit) } else { Vec::new() };
    targets.truncate(if effort == AttackKind::Full { usize::MAX } else { 1 });
    let sums: Vec<_> = targets.iter().map(|enemy| sum(&view, unit, enemy, (effort, shoots))).collect();
    let Some(total) =
        sums.first().map(|first| first.0.total()).filter(|_| sums.iter().any(|it| it.0.total() > 0.0))
    else {
        return;
    };
    let dice: Vec<_> = targets[1..].iter().map(|_| referee.dice.die(D8)).collect();
    let unit_orders = &mut progress.modules.war_round.unit_orders;
    let mut hurt = |unit: &Unit, damage: u32| {
        let (state, left) =
            (&mut unit_orders[unit.id.index()], view.hit_points(unit).0.saturating_sub(damage));
        (state.damage, state.shot_at) =
            (view.hit_points(unit).1 - left, shoots.then_some(view.turn()).or(state.shot_at));
        casualties
            .strike_rearmost(unit.id, unit.strength().saturating_sub(left.div_ceil(tables.per_figure())));
    };
    let shares = sums.into_iter().zip(&targets).enumerate().map(|(at, ((sum, edges), enemy))| {
        let damage = tables.allocate(sum.total(), &dice)[at];
        hurt(enemy, damage);
        TargetDamage { enemy: enemy.id, edges, sum, damage, had: view.hit_points(enemy).0 }
    });
    let shares: Vec<_> = shares.collect();
    let confused = view.options().modules.war_round.friendly_fire.is_on() && !dice.is_empty();
    let friendly_fire = if confused { tables.friendly_fire(total, &dice) } else { 0 };
    if friendly_fire > 0 {
        hurt(unit, friendly_fire);
    }
    let state = &mut unit_orders[id.index()];
    state.dealt = shares[0].damage;
    // Luck lasts until the action phase's attack, or the initiative phase's half attack would waste half of it.
    if effort != AttackKind::Initiative {
        state.luck_spent.use_up(Boon::Might);
        state.luck_spent.use_up(Boon::Weakness);
    }
    referee.report(Event::Attack(Attack { unit: id, effort, shoots, shares, dice, friendly_fire }));
    referee.then(Step::TakeLosses(()));
}
