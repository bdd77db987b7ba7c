//! Whom a single figure attacks: by a charge, by walking up to him, or by going round to his left or his back.

use super::hazards::{Fight, Hazards, reach};
use super::{MoveChooser, detour};

use crate::ai::captain::navigator::Way;
use crate::ai::captain::prelude::*;
use crate::ai::melee_choices;
use crate::battle::core::movement::charge;
use crate::battle::modules::fantasy::{fear, hatred};
use crate::battle::scale::man_to_man::engagement;
use crate::battle::when_charged;
use crate::rules::man_to_man::{self, Role};

/// An attack that does less harm than this earns less of the bonus for attacking.
const WORTHWHILE: f64 = 0.45;

/// The share of the bonus for helping a friend that a shooter gets, since he gives up his shots.
const SHOOTERS_HELP: f64 = 0.5;

/// Bearings from an enemy's front from which to approach him. The first two are only for getting round a friend.
const ROUND: [(f64, Aspect); 6] = [
    (-30.0, Aspect::Front),
    (30.0, Aspect::Front),
    (-55.0, Aspect::Left),
    (-100.0, Aspect::Left),
    (145.0, Aspect::Rear),
    (-145.0, Aspect::Rear),
];

#[derive(Clone, Copy)]
pub struct Attack {
    pub enemy: UnitId,
    charge: bool,
    by: Option<Vector>,
    /// Whether he goes on to touch the enemy, or stops at the edge of his zone of control.
    touches: bool,
}

/// The expected result of an attack on one enemy.
#[derive(Clone, Copy)]
struct AttackEstimate {
    gain: f64,
    /// The expected loss if this enemy is a second foe, whose blows the attacker cannot answer.
    risk: f64,
    /// The attacker's chance of winning or, with a friend's help, of a kill in this round.
    wins: f64,
    /// The share of his foe that he can expect to destroy, if only by wounds.
    harm: f64,
}

/// Whether the two would fight on the Fantasy Combat Table.
fn are_fantastic(unit: &Unit, foe: &Unit) -> bool {
    unit.troop().fantastic().and(foe.troop().fantastic()).is_some()
}

/// `silence` and `own_death` are the weights of those names.
fn estimate(unit: &Unit, [silence, own_death]: [f64; 2], duel: &Fight, friends: f64) -> AttackEstimate {
    let Fight { view, pair: [_, foe], .. } = *duel;
    let (own, [wins, loses]) = (worth::of(unit), duel.chances(Default::default()).in_the_end);
    if friends > 0.0 {
        // The foe can answer only one of them, so the others' blows are free.
        let unanswered =
            [false, true].map(|elsewhere| man_to_man::Stance { elsewhere, ..Default::default() });
        let chances = duel.chances(unanswered);
        let harm = chances.harm[Role::Attacker];
        // A fantastic foe strikes at a fantastic figure before any man.
        let rivals = foe.foes().filter(|&friend| view[friend].troop().fantastic().is_some()).count();
        let struck = if are_fantastic(unit, foe) { 1.0 / (1 + rivals) as f64 } else { 0.2 };
        let gain = 1.5 * harm * worth::of(foe) / (friends + 1.0) - struck * loses * own;
        let wins = chances.now[Role::Attacker];
        return AttackEstimate { gain, risk: 0.1 * loses * own, wins, harm };
    }
    let check = duel.charged.then(|| when_charged(view, foe, unit, duel.from)).flatten();
    let stands = check.map_or(1.0, |check| check.chance());
    let silenced = if foe.is_shooter() { silence } else { 0.0 };
    let gain = stands * ((wins + silenced) * worth::of(foe) - own_death * loses * own)
        + (1.0 - stands) * 0.5 * worth::of(foe);
    let dares = fear::check(view, foe, unit).filter(|_| duel.charged).map_or(1.0, |check| check.chance());
    let wins = 1.0 - stands * (1.0 - wins);
    let gain = dares * gain + (1.0 - dares) * worth::of(foe);
    AttackEstimate { gain, risk: 0.6 * loses * own, wins, harm: wins }
}

fn helpers(view: &View, unit: &Unit, foe: &Unit) -> f64 {
    if view.writer().is_some() {
        matchup::helpers(view, unit, foe.id).count() as f64
    } else {
        foe.foes().count() as f64
    }
}

/// The expected gain of the best attack that `unit` could make from where he stands.
pub fn best_gain(view: &View, unit: &Unit) -> f64 {
    let is_near = |foe: &&Unit| !unit.is_shooter() && foe.body.is_within(&unit.body, reach(unit));
    let gains = view
        .enemies_near(unit, unit.body, reach(unit))
        .filter(is_near)
        .filter(|foe| unit.can_get_at(foe))
        .map(|foe| {
            let fight = Fight::supposing(view, [unit, foe], Aspect::Front, true, None);
            estimate(unit, [0.0, 1.0], &fight, foe.foes().count() as f64).gain
        });
    gains.fold(0.0, f64::max)
}

/// The bonus for attacking `foe`, apart from the fight's result: zeal, helping friends, and nearby support.
fn attack_bonus(chooser: &MoveChooser, foe: &Unit, friends: f64, harm: f64) -> f64 {
    let Hazards { briefing: Briefing { unit, weights, .. }, own, .. } = chooser.hazards;
    if unit.man().is_some_and(|man| man.berserker) {
        return 10.0 * own;
    }
    let help = if friends > 0.0 && !are_fantastic(unit, foe) { weights.help / friends } else { 0.0 };
    let help = help * if chooser.shoots() { SHOOTERS_HELP } else { 1.0 };
    let leader = if foe.man().is_some_and(|man| man.leader) { weights.leader } else { 0.0 };
    let zeal = weights.zeal - chooser.teamwork.cost_of_leaving(&chooser.hazards, foe);
    let bonus = own * (zeal + help + leader + weights.exposure * chooser.hazards.support(&foe.body));
    bonus.min(bonus * (harm / WORTHWHILE).min(1.0))
}

/// Candidate attacks, grouped by enemy, each with an optimistic estimate of its score.
pub fn ideas(chooser: &MoveChooser) -> Vec<(f64, Attack)> {
    let Briefing { view, unit, weights, .. } = chooser.hazards.briefing;
    let (left, may_charge) = (unit.move_left(view.options()).get(), charge::may_charge(view, unit).is_ok());
    let mut ideas = Vec::new();
    let may_attack = !unit.is_paused() && !unit.presence.illusory;
    let in_reach = |foe: &Unit| foe.body.is_within(&unit.body, reach(unit)) && unit.can_get_at(foe);
    for &foe in chooser.hazards.nearest.iter().filter(|foe| may_attack && in_reach(foe)) {
        let (at, friends) = (foe.body.center, helpers(view, unit, foe));
        let besides = attack_bonus(chooser, foe, friends, 1.0);
        let mut add = |charge, by: Option<Vector>, from| {
            let fight = Fight::supposing(view, [unit, foe], from, charge, None);
            let gain = estimate(unit, [weights.silence, weights.own_death], &fight, friends).gain;
            let progress = chooser.progress(&foe.body);
            let attack = Attack { enemy: foe.id, charge, by, touches: true };
            ideas.push((gain + besides + progress + weights.closing * chooser.worth_for_haste(), attack));
            ideas.extend(
                (!charge).then_some((gain + besides + progress, Attack { touches: false, ..attack })),
            );
        };
        let (side, gap) = (engagement::side_attacked(foe, unit.body.center), foe.body.distance(&unit.body));
        if gap <= left + unit.zone.0.get() {
            add(false, None, side);
        }
        if may_charge && gap <= unit.charge_reach() {
            add(true, None, side);
        }
        let wide = unit.body.half.x + foe.body.half.x + unit.zone.0.get() + 0.6;
        let is_worth_it =
            |from| if from == Aspect::Front { foe.in_melee() } else { from != side && weights.help > 0.0 };
        for (bearing, from) in ROUND.into_iter().filter(|round| is_worth_it(round.1)) {
            let by = at + foe.pose.facing.turned(bearing).forward() * wide;
            // Skip a waypoint so far round the foe that the straight path to it would cross his zone of control.
            let clear = (by - at).dot(unit.body.center - by) > -0.3 * wide * by.distance(unit.body.center);
            if clear && by.distance(unit.body.center) + 0.7 <= left {
                add(false, Some(by), from);
            }
        }
    }
    ideas
}

pub fn weigh(chooser: &MoveChooser, Attack { enemy, charge, by, touches }: Attack) -> Option<Scored> {
    let Hazards { briefing: Briefing { view, unit, weights, .. }, own, .. } = chooser.hazards;
    let (at, left) = (view[enemy].body.center, unit.move_left(view.options()));
    let (order, plan) = if charge {
        moves::charge(view, unit, enemy)?
    } else {
        // Just inside the enemy's zone of control, the fewest other enemies can join in.
        let stop =
            if touches { 0.0 } else { unit.body.half.x + view[enemy].body.half.x + unit.zone.0.get() - 0.2 };
        let near = |from: Vector| at + (from - at).clamp_length_max(stop);
        let way = Way::to(view, unit, at);
        let route = match by {
            Some(by) => Route::to(by).then(near(by), false),
            None if way.is_straight() => Route::to(near(unit.body.center)),
            None => way.route(view, unit, left.get()),
        };
        detour::march(view, unit, route, left)?
    };
    plan.contact?;
    hatred::allows(view, &plan).ok()?;
    let there = unit.aloft(view[enemy].is_aloft()).at(plan.end());
    let fights = engagement::met_at(view, &there, &there.body).into_iter().map(|foe| {
        let duel = Fight::meeting(view, [&there, foe], charge && foe.id == enemy);
        let friends = helpers(view, unit, foe);
        (foe, duel.from, friends, estimate(unit, [weights.silence, weights.own_death], &duel, friends))
    });
    // He can strike only one of them, and the rest strike at him.
    let fights: Vec<_> = fights.collect();
    let risks: f64 = fights.iter().map(|(.., prospect)| prospect.risk).sum();
    let &(foe, aspect, friends, AttackEstimate { gain, risk, wins, harm }) =
        best(&fights, |(.., prospect)| prospect.gain + prospect.risk)?;
    // Only a berserker attacks an enemy whom he cannot hurt, or begins a fight from which he would withdraw.
    let withdraws = are_fantastic(unit, foe)
        && melee_choices::should_withdraw(view, unit, foe)
        && chooser.hazards.briefing.plan.stance != Stance::Storm;
    ((harm > 0.0 && !withdraws) || unit.man().is_some_and(|man| man.berserker)).then_some(())?;
    let closing = if touches { weights.closing * chooser.worth_for_haste() } else { 0.0 };
    let score = gain + risk - risks
        + attack_bonus(chooser, foe, friends, harm)
        + closing
        + chooser.progress(&foe.body)
        - weights.pass_through * own * chooser.hazards.on_the_way(&plan);
    let wins = wins * (1.0 - (risks - risk) / own).max(0.0);
    let helps = matchup::helpers(view, unit, foe.id).next().map(|friend| friend.id);
    Some((score, Choice::new(order, Why::Attack { enemy: foe.id, aspect, charge, wins, helps })))
}
