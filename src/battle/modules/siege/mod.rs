//! Sieges: a skirmish with a castle, and the gear to take it.
//!
//! The castle's levels are terrain. This module has the damage to it, the pieces, and the men's standing orders.

mod barricades;
mod battering;
mod burning;
pub mod dropping;
pub mod engines;
pub mod escalade;
mod event;
mod mines;
mod order;
pub mod places;
mod prelude;
pub mod preparation;
pub mod pushing;
mod routes;
mod saved;
pub mod sight;
mod site;
mod state;
pub mod tasks;
mod victory;
mod work;

pub use event::{Batterer, Event, Going};
pub use order::{Floor, SiegeOrder, SiegeQuestion, Task};
use prelude::*;
pub use site::{Piece, Site, Structure, TOUCHING, barricade_in, is_free};
pub use state::{Destination, Duty, PieceId, Pool, State, StructureId, Target};

steps! {
    SiegeStep:
    Begin(()) => preparation::begin,
    Ask(SiegeQuestion) => preparation::ask,
    Obey(SiegeOrder) => order::obey,
    SinkShafts(()) => mines::sink_shafts; rolls(41, |_| 0),
    Bombard(PieceId) => preparation::bombard; rolls(42, |piece| piece.0 as u32),
    BarricadeBreaches(()) => preparation::barricade_breaches,
    CarryOn(Side) => tasks::carry_on,
    Perform(UnitId) => tasks::perform,
    SetOff(UnitId) => tasks::set_off,
    Push(PieceId) => pushing::push,
    PushOn((PieceId, Vec<UnitId>)) => pushing::push_on,
    Raise(PieceId) => pushing::raise,
    Relock(()) => work::relock,
    OfferDrops(()) => dropping::offer,
    DropRock((UnitId, PieceId)) => dropping::drop_rock; rolls(43, |rock| rock.0.0),
    Scald((UnitId, Vec<UnitId>)) => dropping::scald; rolls(44, |oil| oil.0.0),
    GiveUpShots(()) => battering::give_up_shots,
    Artillery(()) => battering::artillery,
    Shoot(PieceId) => engines::shoot; rolls(45, |piece| piece.0 as u32),
    Ram(PieceId) => battering::ram; rolls(46, |piece| piece.0 as u32),
    Damage((Target, Batterer, u32)) => battering::damage,
    SpringMine(StructureId) => mines::spring,
    Collapse(()) => battering::collapse,
    Fall(Target) => battering::fall,
    Torch((UnitId, Target)) => burning::torch; rolls(47, |torch| torch.0.0),
    Light(Target) => burning::light,
    Escape(UnitId) => burning::escape,
    Burn(()) => burning::burn,
    Topple(PieceId) => escalade::topple; rolls(48, |piece| piece.0 as u32),
    TakePlace((PieceId, Point)) => escalade::take_place,
    CountWork(()) => barricades::count_work,
    Barricade(StructureId) => barricades::build,
    Judge(()) => victory::judge,
}

pub struct Plugin;

/// These steps, if the battle is a siege.
fn in_a_siege<const N: usize>(view: &View, steps: [SiegeStep; N]) -> Vec<Step> {
    if view.scenario.siege.is_some() { to_steps(steps) } else { Vec::new() }
}

impl Hooks for Plugin {
    fn opening(scenario: &Scenario) -> Vec<Step> {
        to_steps(scenario.siege.as_ref().map(|_| SiegeStep::Begin(())))
    }

    fn movement_ends(view: &View) -> Vec<Step> {
        let Some(site) = Site::of(view) else { return Vec::new() };
        to_steps(view.ids(|man| site.fire_under(man).is_some()).map(SiegeStep::Escape))
    }

    fn phase_begins(view: &View, phase: Phase) -> Vec<Step> {
        if phase == Phase::Missiles {
            in_a_siege(view, [SiegeStep::GiveUpShots(()), SiegeStep::OfferDrops(())])
        } else {
            Vec::new()
        }
    }

    fn after_fire(view: &View) -> Vec<Step> {
        in_a_siege(view, [SiegeStep::Artillery(())])
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        in_a_siege(view, [SiegeStep::Burn(()), SiegeStep::CountWork(())])
    }

    fn instead_of_judging(view: &View) -> Option<Step> {
        Site::of(view).map(|_| SiegeStep::Judge(()).into())
    }

    fn after_events(view: &View, events: &[BattleEvent]) -> Vec<Step> {
        let Some(site) = Site::of(view) else { return Vec::new() };
        to_steps(events.iter().flat_map(|event| match event {
            BattleEvent::Blast(blast) => site.after_blast(blast),
            BattleEvent::Fell { unit, figures } if view.progress.phase == Phase::Melee => {
                let dead = &view[*unit];
                figures
                    .iter()
                    .filter_map(|figure| site.after_death(dead, &dead.spec.base(figure.1)))
                    .collect()
            }
            _ => Vec::new(),
        }))
    }

    fn check(view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        let (site, side, question) = (Site::of(view)?, decision.side, SiegeQuestion::asked(view));
        let again = match question {
            Some(SiegeQuestion::Dropping) => SiegeStep::OfferDrops(()).into(),
            Some(question) => SiegeStep::Ask(question).into(),
            None if decision.question == Question::Move => Step::AskForMoves(side),
            None => return None,
        };
        Some(match (order, question) {
            (Order::Module(ModuleOrder::Siege(order)), _) => {
                site.check(side, question, order).map(|()| vec![SiegeStep::Obey(order.clone()).into(), again])
            }
            (Order::EndMove, None) => Ok(to_steps([SiegeStep::CarryOn(side)])),
            (Order::Done, Some(_)) => Ok(Vec::new()),
            _ => return None,
        })
    }

    fn obstacles(view: &View, unit: &Unit, body: &Rect, reach: f64) -> Vec<Rect> {
        Site::of(view).map_or(Vec::new(), |site| site.obstacles(unit, body, reach))
    }

    fn cannot_walk(view: &View, unit: &Unit) -> bool {
        Site::of(view).is_some_and(|site| site.is_climbing(unit))
    }

    fn height(view: &View, at: Vector) -> Option<f64> {
        Site::of(view)?.floor_height(at)
    }

    fn allows_move(view: &View, plan: &MovePlan) -> Legal<()> {
        let unit = &view[plan.unit];
        let climbs = |site: Site| {
            unit.is_mounted() && !unit.is_aloft() && site.height(unit.layout.body(plan.end()).center) > 0.0
        };
        forbid(Site::of(view).is_some_and(climbs), "Only men on foot change level")
    }

    fn move_begins(view: &View, plan: &MovePlan) -> Vec<Step> {
        let has_a_task = view[plan.unit].modules.siege.task.is_some() && plan.distance > Inches::ZERO;
        to_steps(has_a_task.then_some(SiegeStep::SetOff(plan.unit)))
    }

    fn line_of_fire(view: &View, from: &Rect, to: &Rect) -> Option<Legal<LineOfFire>> {
        let site = Site::of(view)?;
        let is_on_a_ladder =
            site.pieces().any(|ladder| ladder.is_raised() && ladder.place_at(from.center).is_some());
        Some(forbid(is_on_a_ladder, "Nobody shoots from a ladder").and_then(|()| site.line_of_fire(from, to)))
    }

    fn allows_sight(view: &View, unit: &Unit, at: Vector) -> Legal<()> {
        Site::of(view)
            .filter(|_| !unit.is_aloft())
            .map_or(Ok(()), |site| site.check_sight(unit.body.center, at))
    }

    fn is_sheltered(view: &View, kind: BlastKind, line: [Vector; 2], base: &Rect) -> bool {
        Site::of(view).is_some_and(|site| site.is_sheltered(kind, line, base))
    }

    fn are_parted(view: &View, bases: [&Rect; 2]) -> bool {
        Site::of(view).is_some_and(|site| site.are_parted(bases))
    }

    fn hide_secrets(table: &View, viewer: Viewer, seen: &mut View) {
        let Some(siege) = &table.scenario.siege else { return };
        let state = &mut seen.progress.modules.siege;
        if !viewer.is_privy_to(siege.attacker) {
            state.shafts.iter_mut().for_each(|shaft| (shaft.is_mine, shaft.finished) = (false, None));
        }
        if !viewer.is_privy_to(siege.garrison()) {
            state.counter_mines.clear();
            state.structures.iter_mut().for_each(|structure| structure.cauldrons = 0);
        }
    }

    fn is_private(table: &View) -> bool {
        SiegeQuestion::asked(table)
            .zip(table.scenario.siege.as_ref())
            .is_some_and(|(question, siege)| question.is_private(siege))
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        let (view, BattleEvent::Module(ModuleEvent::Siege(event))) = (table.view, event) else { return };
        let Some(siege) = &view.scenario.siege else { return };
        event.apply(Site { view, siege, state: &view.progress.modules.siege }, &mut table.progress);
        if let Event::MineSprung { miners, foiled: true, .. } = event {
            for &miner in miners {
                let miner = table.unit(miner);
                (miner.morale.fate, miner.allegiance.detached) = (Some(Fate::Destroyed), 0);
            }
        }
        for shift in event.shifts() {
            if matches!(event, Event::Stepped { .. }) {
                table.unlock(shift.unit, |_| true);
                table.unit(shift.unit).presence.aloft = false;
            }
            table.unit(shift.unit).pose = shift.to;
        }
    }
}
