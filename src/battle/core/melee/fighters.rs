//! Who fights whom, and with what dice.

use super::pikes;
use crate::battle::core::melee;
use crate::battle::core::movement::charge;
use crate::battle::core::prelude::*;
use crate::rules::fantasy::{Line, Strike, Way};
use crate::rules::melee::Setting;
use crate::rules::options::{MoraleDepth, Ranks as FightingRanks};

/// Every figure this near a lone fantastic figure fights him.
const AROUND_FANTASTIC: f64 = 3.0;
/// The ranks nearest the enemy that count for post-melee morale.
const MORALE_RANKS: u32 = 3;

/// Some figures of a unit, and the enemy whom they strike.
#[derive(Clone, Debug)]
pub struct Attack {
    pub unit: UnitId,
    /// The other units whose figures are pooled with its own.
    pub with: Vec<UnitId>,
    pub enemy: UnitId,
    pub lapping: bool,
    /// Which of the two units' types strike and are struck. See `Unit::type_of`.
    pub types: [usize; 2],
    pub pool: Pool,
    /// The actual number of attacking figures, and whether they roll `pool` or attack some other way.
    pub figures: u32,
    pub way: Way,
}

/// For each of a unit's figures, those of `enemies` that it could strike from its place in the ranks.
pub fn opponents(view: &View, unit: &Unit, enemies: &[&Unit]) -> Vec<Vec<UnitId>> {
    let layout = unit.layout;
    let mut opponents = vec![Vec::new(); unit.figures.len()];
    for enemy in enemies {
        let lone = enemy.troop().is_lone_creature();
        let reach = if lone && way(view, unit, enemy) == Way::Dice { AROUND_FANTASTIC } else { 0.0 };
        let touching =
            layout.places().filter(|&place| layout.cell(&unit.body, place).is_within(&enemy.body, reach));
        for figure in layout.fighters(touching) {
            opponents[figure as usize].push(enemy.id);
        }
    }
    if view.options().ranks == FightingRanks::WholeUnit {
        for choices in opponents.iter_mut().filter(|choices| choices.is_empty()) {
            choices.extend(enemies.iter().map(|enemy| enemy.id));
        }
    }
    opponents
}

/// The state of `unit` that affects its melee against `enemy`.
pub fn fighter<'a>(view: &View, unit: &'a Unit, enemy: &Unit) -> Fighter<'a> {
    let moved = view.is_this_or_last_turn(unit.history.moved);
    let rounds = unit.lock_with(enemy.id).map_or(unit.engagement.rounds, |lock| lock.rounds);
    Fighter {
        troop: unit.troop(),
        // Fleeing men who fail to rally strike no blows, but give no flank bonus either.
        engaged_on: if unit.is_fleeing() { Aspect::Front } else { unit.aspect_to(enemy.id) },
        close_order: unit.in_close_order(),
        loose: !unit.is_formed() && !unit.troop().is_lone(),
        tired: unit.is_tired(),
        standing: unit.scale_facts().has_standing_cavalry
            && unit.engagement.rounds == 0
            && !moved
            && unit.activity.charge.is_none(),
        charging: charge::charges_into(view, unit, enemy),
        command: view.command(unit),
        setting: setting(view, unit, rounds == 0),
    }
}

/// The conditions for a unit's coming round. `first` marks a melee's first round.
pub fn setting(view: &View, unit: &Unit, first: bool) -> Setting {
    let mut setting =
        Setting { swiss: pikes::order(view, unit), mud: unit.pace_effects.mired, ..Setting::default() };
    Modules::melee_setting(view, unit, first, &mut setting);
    setting
}

/// Which combat system `unit` uses against `enemy`.
pub fn way(view: &View, unit: &Unit, enemy: &Unit) -> Way {
    if unit.troop().fantastic().is_none() && enemy.troop().fantastic().is_none() {
        return Way::Dice;
    }
    Way::of(view.fantasy_tables(), &fighter(view, unit, enemy), &fighter(view, enemy, unit))
}

impl Attack {
    pub fn new(view: &View, unit: &Unit, enemy: &Unit, figures: u32, lapping: bool) -> Self {
        let (pool, way) = (pool(view, unit, enemy, figures, lapping), way(view, unit, enemy));
        Self { unit: unit.id, with: Vec::new(), enemy: enemy.id, lapping, types: [0; 2], pool, figures, way }
    }

    /// Like `new`, for one type of each of two units that may be mixed.
    fn of_types(
        view: &View,
        [unit, enemy]: [&Unit; 2],
        types: [usize; 2],
        figures: u32,
        lapping: bool,
    ) -> Self {
        let pool = pool_of_types(view, [unit, enemy], Some(types), figures, lapping);
        Self {
            unit: unit.id,
            with: Vec::new(),
            enemy: enemy.id,
            lapping,
            types,
            pool,
            figures,
            way: way(view, unit, enemy),
        }
    }

    fn pool_for(&self, view: &View, figures: u32) -> Pool {
        pool_of_types(view, [&view[self.unit], &view[self.enemy]], Some(self.types), figures, self.lapping)
    }

    /// The names of the troop types that strike and are struck.
    fn troops<'a>(&self, view: &'a View) -> [&'a str; 2] {
        [(self.unit, self.types[0]), (self.enemy, self.types[1])]
            .map(|(unit, at)| view[unit].troop_of_type(at).name.as_str())
    }

    /// Its rolls of 2d6, and how many: one for each figure, but only one for a unit with torches.
    pub fn strikes(&self) -> Option<(&Strike, u32)> {
        let Way::Strike(strike) = &self.way else { return None };
        Some((strike, if strike.line == Line::Torch { 1 } else { self.figures }))
    }

    /// Whether one figure of each would roll the same dice.
    fn rolls_like(&self, view: &View, other: &Self) -> bool {
        let of_one = |attack: &Self| {
            let ordinary = attack.dice().is_some() && !view[attack.unit].troop().is_lone();
            ordinary.then(|| (attack.lapping, attack.pool_for(view, 1)))
        };
        of_one(self).is_some_and(|ours| of_one(other) == Some(ours))
    }

    fn recount(&mut self, view: &View, change: impl Fn(u32) -> u32) {
        self.figures = change(self.figures);
        self.pool = self.pool_for(view, self.figures);
    }

    pub fn dice(&self) -> Option<&Pool> {
        (self.way == Way::Dice).then_some(&self.pool)
    }
}

/// A lone creature attacks one enemy, or divides the figures it counts as evenly among all ordinary enemies.
pub fn of_creature(view: &View, unit: &Unit, enemies: &[&Unit], chosen: Option<UnitId>) -> Vec<Attack> {
    let ways = enemies.iter().map(|enemy| (*enemy, way(view, unit, enemy)));
    let ways: Vec<_> = ways.filter(|it| it.1 != Way::Nothing).collect();
    let Some((first, way)) = ways.iter().find(|it| Some(it.0.id) == chosen).or(ways.first()) else {
        return Vec::new();
    };
    if *way != Way::Dice {
        return vec![Attack::new(view, unit, first, 1, false)];
    }
    let ordinary: Vec<_> =
        ways.iter().filter(|it| it.1 == Way::Dice && can_hurt(view, unit, it.0)).map(|it| it.0).collect();
    let ordinary = if ordinary.is_empty() { vec![*first] } else { ordinary };
    let shares = (0..).zip(&ordinary).map(|(share, enemy)| {
        let mut by = fighter(view, unit, enemy);
        by.setting.share = Some((share, ordinary.len() as u32));
        let pool = Pool::new(view.tables(), view.options(), 1, &by, &fighter(view, enemy, unit));
        Attack {
            pool,
            types: [0, type_nearest(enemy, || unit.body.center)],
            ..Attack::new(view, unit, enemy, 1, false)
        }
    });
    shares.filter(|attack| attack.pool.figures > 0).collect()
}

pub fn pool(view: &View, unit: &Unit, enemy: &Unit, figures: u32, lapping: bool) -> Pool {
    pool_of_types(view, [unit, enemy], None, figures, lapping)
}

/// Without `types`, a mixed unit counts as its commonest type.
fn pool_of_types(
    view: &View,
    [unit, enemy]: [&Unit; 2],
    types: Option<[usize; 2]>,
    figures: u32,
    lapping: bool,
) -> Pool {
    let (mut by, mut at) = (fighter(view, unit, enemy), fighter(view, enemy, unit));
    if let Some([own, his]) = types {
        (by.troop, at.troop) = (unit.troop_of_type(own), enemy.troop_of_type(his));
    }
    if lapping {
        by = Fighter { engaged_on: Aspect::Front, close_order: false, charging: false, ..by };
        let engaged_on = if enemy.is_fleeing() { Aspect::Front } else { enemy.aspect(Aspect::Left) };
        at = Fighter { engaged_on, close_order: false, ..at };
    }
    Pool::new(view.tables(), view.options(), figures, &by, &at)
        .outmatched(Modules::is_outmatched(view, [(unit, &by), (enemy, &at)]))
}

/// The enemies that the owner must choose between: those that the unit can hurt and that are touched by a figure in
/// contact with two.
pub fn contested(view: &View, unit: &Unit) -> Vec<UnitId> {
    let enemies: Vec<_> = view.foes_of(unit).collect();
    if enemies.len() < 2 || unit.is_fleeing() {
        return Vec::new();
    }
    if unit.troop().is_lone() && enemies.iter().all(|enemy| way(view, unit, enemy) == Way::Dice) {
        return Vec::new();
    }
    let shared: Vec<_> =
        opponents(view, unit, &enemies).into_iter().filter(|choices| choices.len() > 1).flatten().collect();
    unit.foes().filter(|foe| shared.contains(foe) && can_hurt(view, unit, &view[*foe])).collect()
}

fn can_hurt(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    match way(view, unit, enemy) {
        Way::Dice => pool(view, unit, enemy, 1, false).barred.is_none(),
        way => way != Way::Nothing,
    }
}

/// The type of the figure of a mixed unit that is nearest to a place.
fn type_nearest(unit: &Unit, place: impl Fn() -> Vector) -> usize {
    if unit.spec.types.is_empty() {
        return 0;
    }
    let at = place();
    let gap = |index| Inches::new(unit.layout.cell(&unit.body, unit.layout.place(index)).center.distance(at));
    (0..)
        .zip(&unit.figures)
        .min_by_key(|&(index, _)| gap(index))
        .map_or(0, |(_, figure)| unit.type_of(figure.id))
}

/// A unit's pools against `enemies`, all of whom it touches.
pub fn attacks(view: &View, unit: &Unit, enemies: &[&Unit]) -> Vec<Attack> {
    if unit.is_fleeing() || unit.is_helpless() || unit.presence.illusory {
        return Vec::new();
    }
    // A hero is the last of his unit to die, so ordinary troops that touch the unit fight it instead of him.
    let is_sheltered = |hero: &Unit| {
        unit.troop().fantastic().is_none()
            && Modules::hosts(view, hero).into_iter().any(|host| unit.edge_on(host).is_some())
    };
    let enemies = &enemies.iter().copied().filter(|enemy| !is_sheltered(enemy)).collect::<Vec<_>>()[..];
    if unit.troop().is_lone_creature() {
        return of_creature(view, unit, enemies, unit.engagement.prefers);
    }
    let choose = |choices: &[UnitId]| match choices {
        [] | [_] => choices.first().copied(),
        _ => choices.iter().copied().min_by_key(|&enemy| {
            (!can_hurt(view, unit, &view[enemy]), unit.engagement.prefers != Some(enemy))
        }),
    };
    let opponents = opponents(view, unit, enemies);
    let targets = (0..).zip(&unit.figures).zip(&opponents).filter_map(|((index, figure), choices)| {
        let enemy = figure.lapping.or_else(|| choose(choices))?;
        let at = enemies.iter().position(|it| it.id == enemy)?;
        let place = || {
            figure
                .lapping
                .map_or(unit.layout.cell(&unit.body, unit.layout.place(index)).center, |_| figure.pose.at())
        };
        Some((at, figure.lapping.is_some(), [unit.type_of(figure.id), type_nearest(enemies[at], place)]))
    });
    let mut targets: Vec<_> = targets.skip(unit.paralyzed() as usize).collect();
    targets.sort_unstable();
    let pools = targets.chunk_by(|a, b| a == b).map(|alike| {
        let (at, lapping, types) = alike[0];
        Attack::of_types(view, [unit, enemies[at]], types, alike.len() as u32, lapping)
    });
    let mut attacks: Vec<Attack> = pools.collect();
    // Dice are rounded down only once against enemies of one troop type, however many units they form.
    for later in 1..attacks.len() {
        let is_alike = |&at: &usize| {
            let [a, b] = [&attacks[at], &attacks[later]];
            a.troops(view) == b.troops(view) && a.rolls_like(view, b)
        };
        let odd = attacks[later].figures % attacks[later].pool.entry.1;
        if let Some(first) = (0..later).find(is_alike).filter(|_| odd > 0) {
            attacks[first].recount(view, |figures| figures + odd);
            attacks[later].recount(view, |figures| figures - odd);
        }
    }
    attacks.retain(|attack| attack.figures > 0);
    attacks
}

/// Units of one troop type that fight one enemy in the same way roll as a single unit.
pub fn pooled(view: &View, attacks: impl IntoIterator<Item = Attack>) -> Vec<Attack> {
    let mut pools: Vec<Attack> = Vec::new();
    for attack in attacks {
        let is_alike = |pool: &&mut Attack| {
            pool.enemy == attack.enemy
                && pool.troops(view) == attack.troops(view)
                && pool.rolls_like(view, &attack)
        };
        match pools.iter_mut().find(is_alike) {
            Some(pool) => {
                pool.with.push(attack.unit);
                pool.recount(view, |figures| figures + attack.figures);
            }
            None => pools.push(attack),
        }
    }
    pools
}

/// The figures that count for post-melee morale as a round begins.
pub fn morale_figures(view: &View, unit: &Unit) -> u32 {
    let layout = unit.layout;
    let is_near = |&figure: &u32| {
        let (file, rank) = layout.place(figure);
        unit.engagement.contacts.iter().any(|contact| {
            let rows_away =
                [rank, file, layout.files - 1 - file, layout.ranks - 1 - rank][contact.1 as usize];
            rows_away < MORALE_RANKS
        })
    };
    match view.options().morale_depth {
        MoraleDepth::ThreeRanks => (0..unit.strength()).filter(is_near).count() as u32,
        MoraleDepth::WholeUnit => unit.strength(),
    }
}

/// The direction in which a unit retreats if it loses.
pub fn line_of_retreat(view: &View, unit: &Unit) -> Angle {
    let back = || Angle::of(-unit.body.forward);
    view.scale().main_foe(view, unit).map_or_else(back, |foe| melee::away_from(view, unit, foe))
}
