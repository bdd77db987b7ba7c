//! A player that gives random legal orders, to find bugs in the rules.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::modules::{AllModules, ModuleTactics};
use super::prelude::*;
use super::{Seat, Tactics, UnitQueue, war_round};
use crate::battle::core::fire;
use crate::battle::modules::magic::targets;
use crate::battle::{Action, Boon, Casting, Directive, Magic, Shot, SpecialMove, SpellAim};
use crate::rules::Formation;
use crate::rules::fantasy::TargetKind;

/// Orders to try before leaving a unit alone.
const TRIES: usize = 6;

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn angle(&mut self) -> Angle {
        Angle::new(self.0.random_range(0.0..360.0))
    }

    fn near(&mut self, place: Vector, inches: f64) -> Vector {
        place + self.angle().forward() * self.0.random_range(0.0..inches)
    }

    /// Half of the waypoints are near an enemy, or the armies would seldom meet.
    fn route(&mut self, unit: &Unit, enemy: &Unit) -> Route {
        let mut route = Route { face: self.0.random_bool(0.2).then(|| self.angle()), ..Route::default() };
        for _ in 0..self.0.random_range(1..=2) {
            let around = if self.0.random() { enemy.body.center } else { unit.body.center };
            route = route.then(self.near(around, 8.0), self.0.random_bool(0.25));
        }
        route
    }

    fn any_order(&mut self, view: &View, unit: &Unit) -> Option<Order> {
        let (id, enemy) = (unit.id, view.enemies_of(unit).choose(&mut self.0)?);
        if let Some(special_move) =
            SpecialMove::open_to(view, unit).choose(&mut self.0).filter(|_| self.0.random_bool(0.4))
        {
            return Some(Order::Do { unit: id, special_move });
        }
        Some(match self.0.random_range(0..20) {
            0..7 => {
                let aim = Some(self.near(enemy.body.center, 4.0).into());
                Order::Charge { unit: id, target: enemy.id, aim }
            }
            7..10 => Order::SplitMove { unit: id, route: self.route(unit, enemy), target: enemy.id },
            10..16 => Order::Move { unit: id, route: self.route(unit, enemy) },
            16 => Order::Move { unit: id, route: Route::facing(self.angle()) },
            17 if unit.tactics().walks_as_a_man => {
                let actions = [Action::OpenDoor, Action::BatterDoor, Action::Mount, Action::Dismount];
                Order::Act { unit: id, action: actions.into_iter().choose(&mut self.0)? }
            }
            17 => {
                let (_, formation) = Formation::NAMES.into_iter().choose(&mut self.0)?;
                let usual = formation.usual_files(unit.strength());
                let files = if formation == Formation::Loose { unit.layout.files } else { usual };
                Order::Reform { unit: id, formation, files }
            }
            18 => Order::Flee { unit: id },
            _ => return None,
        })
    }

    fn magic(&mut self, view: &View, unit: &Unit) -> Order {
        let mut any = || {
            let other = view.on_table().choose(&mut self.0)?;
            let (around, inches) = if self.0.random() { (other, 8.0) } else { (unit, 6.0) };
            let at = self.near(around.body.center, inches).into();
            Some(match self.0.random_range(0..8) {
                0..4 => Magic::Maintain(self.0.random::<bool>().then_some(at)),
                4 => Magic::Dispel(view.progress.modules.magic.running.iter().choose(&mut self.0)?.number),
                _ => {
                    let spell = unit.troop().spells().choose(&mut self.0)?;
                    let variety = targets::varieties(view, unit, spell).into_iter().choose(&mut self.0)?;
                    let aim = match targets::takes(spell, variety) {
                        TargetKind::Nothing => SpellAim::Nothing,
                        TargetKind::Friend | TargetKind::Enemy => SpellAim::Unit(other.id),
                        TargetKind::Place => SpellAim::Place(at),
                    };
                    Magic::Cast(Casting { spell, variety, aim })
                }
            })
        };
        let mut tries = (0..TRIES).filter_map(|_| any()).map(Order::Magic);
        tries.find(|order| check(view, order).is_ok()).unwrap_or(Order::Magic(Magic::Rest))
    }

    fn command(&mut self, view: &View, side: Side) -> Option<Order> {
        self.0.random_bool(0.9).then_some(())?;
        let wish = |unit: &Unit, _: &[_]| {
            let enemy = view.enemies_of(unit).choose(&mut self.0)?;
            (!unit.troop().is_commander() || self.0.random_bool(0.1)).then_some(())?;
            Some(match self.0.random_range(0..8) {
                0 => Directive::Hold,
                1 => Directive::FallBack,
                2..7 if !unit.troop().is_commander() => Directive::Attack(enemy.id),
                _ => Directive::MoveTo(self.near(enemy.body.center, 8.0).into()),
            })
        };
        war_round::dispatch(view, side, wish).or_else(|| {
            let mut any = || {
                let unit = view.on_table().choose(&mut self.0)?;
                Some(Order::Luck(vec![(unit.id, Boon::ALL.into_iter().choose(&mut self.0)?)]))
            };
            (0..TRIES).filter_map(|_| any()).find(|order| check(view, order).is_ok())
        })
    }

    fn shots(&mut self, view: &View, side: Side, artillery: bool) -> Vec<Shot> {
        let mut shots = Vec::new();
        for unit in fire::shooters(view, side, artillery) {
            for taken in 0..fire::shots_left(view, unit, artillery).unwrap_or(0) {
                let volley = fire::missile::targets(view, unit)
                    .filter(|(_, aim)| taken == 0 || !aim.roll.takes_the_turn())
                    .choose(&mut self.0);
                let aims: Vec<_> =
                    view.enemies_of(unit).map(|enemy| self.near(enemy.body.center, 4.0).into()).collect();
                let legal = aims.into_iter().filter(|&at| fire::check_aim(view, unit, at).is_ok());
                let aimed =
                    legal.choose(&mut self.0).map(|at| Shot::Aimed { unit: unit.id, at, color: None });
                let loosed = volley.as_ref().map(|(target, aim)| aim.roll.order(unit.id, target.id));
                shots.extend(loosed.or(aimed));
                if volley.is_some_and(|(_, aim)| aim.roll.takes_the_turn()) {
                    break;
                }
            }
        }
        shots
    }
}

impl Tactics for Random {
    fn order_for(&mut self, Seat { view, .. }: Seat, _: &UnitQueue, unit: &Unit) -> Choice {
        let mut tries = (0..TRIES).map_while(|_| self.any_order(view, unit));
        Choice { order: tries.find(|order| check(view, order).is_ok()), why: None }
    }

    fn extra_order(&mut self, Seat { view, decision, .. }: Seat) -> Option<(Order, Why)> {
        if let Some(order) = AllModules::random_order(view, decision, &mut self.0) {
            return check(view, &order).is_ok().then_some((order, Why::AnyOrder));
        }
        let order =
            AllModules::possible_extra_orders(view, decision.side)?.into_iter().choose(&mut self.0)?;
        let chance = if decision.question == Question::Harass { 0.5 } else { 0.1 };
        self.0.random_bool(chance).then_some((order, Why::AnyOrder))
    }

    fn answer(&mut self, Seat { view, decision, .. }: Seat) -> (Order, Option<Why>) {
        let dice = &mut self.0;
        let order = match &decision.question {
            Question::FirstOrLast => Order::MoveFirst(dice.random()),
            Question::Move => Order::EndMove,
            Question::Heal { patients, .. } => {
                let (patient, most) = patients[dice.random_range(0..patients.len())];
                if dice.random() { Order::Heal(patient, dice.random_range(1..=most)) } else { Order::Done }
            }
            Question::Harass | Question::Module(_) => Order::Done,
            Question::Command => self.command(view, decision.side).unwrap_or(Order::Done),
            Question::Magic { unit } => self.magic(view, &view[*unit]),
            Question::Baggage { places } => Order::Choose(dice.random_range(0..places.len() as u32)),
            Question::PassThrough { shooters, .. } => {
                Order::PassThrough(shooters.iter().copied().filter(|_| dice.random()).collect())
            }
            Question::Fire { artillery, .. } => Order::Fire(self.shots(view, decision.side, *artillery)),
            Question::Offer(_) => Order::Answer(dice.random_bool(0.7)),
            Question::NextMelee { melees } => Order::Pick(melees[dice.random_range(0..melees.len())][0]),
            Question::Target { choices, .. } => {
                let (foe, mark) = choices[dice.random_range(0..choices.len())];
                Order::Strike(foe, mark)
            }
            Question::Assign { enemies, .. } => Order::Pick(enemies[dice.random_range(0..enemies.len())]),
        };
        (order, None)
    }
}
