//! After the losers have moved: fatigue, stalemate, turning to face, and continued charges.

use super::MassStep;
use super::round::{Report, Round};
use crate::battle::core::melee;
use crate::battle::core::prelude::*;
use crate::rules::options::Rounds;

/// Consecutive rounds with no losses after which both sides fall back.
const STALEMATE: u32 = 3;
/// The most rounds in a row under `rounds=repeat`.
const MOST_REPEATS: u32 = 20;

pub fn after_round(
    In(Report { repeats, parts }): In<Report>,
    view: Res<View>,
    mut engagements: Units<Engagement>,
    mut activities: Units<Activity>,
    mut ranks: Units<Ranks>,
    mut referee: Referee,
) {
    let bloodless = parts.iter().all(|part| part.lost == 0);
    let (mut locked, mut victors) = (Vec::new(), Vec::new());
    for part in parts.iter().filter(|part| view[part.unit].is_on_table()) {
        let (id, unit) = (part.unit, &view[part.unit]);
        referee.then(Step::Exert((id, Effort::Round)));
        if ranks.of(id).changing.take().is_some() {
            referee.report(BattleEvent::ChangeAbandoned { unit: id });
        }
        let engagement = engagements.of(id);
        if unit.in_melee() {
            engagement.rounds += 1;
            engagement.quiet = if bloodless { engagement.quiet + 1 } else { 0 };
            locked.push((part, engagement.quiet));
        } else {
            *engagement = Engagement::default();
        }
        if let Some(charge) = &mut activities.of(id).charge {
            charge.met.extend(&part.enemies);
            // A charge continues only if it wins in its first round.
            if std::mem::take(&mut charge.fresh) && !unit.in_melee() {
                victors.push(id);
            } else {
                charge.left = Inches::ZERO;
            }
        }
    }

    let units: Vec<_> = locked.iter().map(|(part, _)| part.unit).collect();
    if view.options().stalemate && !locked.is_empty() && locked.iter().all(|&(_, quiet)| quiet >= STALEMATE) {
        referee.report(BattleEvent::Stalemate { units });
        let can_go = locked.iter().filter(|(part, _)| view[part.unit].troop().engine().is_none());
        referee.then_all(can_go.map(|(part, _)| Step::FallBack((part.unit, part.away, 0.5))));
    } else {
        // A lone figure has no ranks, so he may always turn to face.
        let turns = |unit: &UnitId| view.options().turn_to_face.is_on() || view[*unit].troop().is_lone();
        referee.then_all(units.iter().copied().filter(turns).map(Step::FaceAttacker));
        if bloodless {
            let mut duelists: Vec<_> =
                units.iter().map(|&id| &view[id]).filter(|unit| melee::may_withdraw(unit)).collect();
            duelists.sort_by_key(|unit| !unit.activity.attacked);
            let rival = |unit: &Unit| {
                Some((unit.id, unit.foes().find(|&foe| view[foe].troop().fantastic().is_some())?))
            };
            referee.then_all(duelists.into_iter().filter_map(rival).map(Step::OfferWithdrawal));
        }
        if view.options().rounds == Rounds::Repeat && !units.is_empty() && repeats + 1 < MOST_REPEATS {
            referee.then(MassStep::BeginRound(Round { units, repeats: repeats + 1 }));
        }
    }
    referee.then_all(victors.into_iter().map(MassStep::OfferRunOn));
}
