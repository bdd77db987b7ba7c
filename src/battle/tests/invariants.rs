//! What must be true after every step of any battle.

use super::*;
use crate::battle::core::movement::Mover;
use crate::battle::scale::man_to_man::{engagement, walls};
use crate::geometry::Rect;

pub fn hold(view: &View, events: &[BattleEvent]) {
    let mut bases: Vec<(&Unit, Rect)> = Vec::new();
    for unit in view.on_table() {
        let name = unit.name();
        assert!(unit.body.is_on(view.ground().size), "{name} is off the table");
        assert_eq!(Mover::of(view, unit).closed_under(&unit.body), None, "{name}, after {:?}", events.last());
        for lock in &unit.engagement.locks {
            let theirs = view[lock.foe].lock_with(unit.id).expect("a lock holds both men");
            assert_eq!((theirs.role, theirs.rounds), (lock.role.other(), lock.rounds));
        }
        let lappers = unit.figures.iter().filter(|figure| figure.lapping.is_some());
        for base in [unit.body].into_iter().chain(lappers.map(|figure| unit.spec.base(figure.pose))) {
            assert!(base.is_on(view.ground().size), "{name} laps off the table");
            if let Some((other, _)) =
                bases.iter().find(|(other, its)| other.is_aloft() == unit.is_aloft() && its.overlaps(&base))
            {
                panic!("{name} overlaps {}, after {:?}", other.name(), events.last());
            }
            bases.push((unit, base));
        }
        for enemy in view.enemies_of(unit) {
            assert_eq!(
                unit.edge_on(enemy.id).is_some(),
                enemy.edge_on(unit.id).is_some(),
                "contact is one-sided"
            );
        }
    }
    let (mut fell, mut removed) = (vec![0; view.units.len()], Vec::new());
    let (mut phantasms, at) = (Phantasms::default(), |unit| view.scenario.original(unit).index());
    for event in events {
        phantasms.note(event);
        match *event {
            BattleEvent::Fell { unit, ref figures } if !phantasms.contains(unit) => {
                fell[at(unit)] += figures.len() as u32
            }
            BattleEvent::Detached { unit, figures, .. } if !phantasms.contains(unit) => {
                fell[at(unit)] += figures
            }
            BattleEvent::Removed { unit, .. } if !phantasms.contains(unit) => removed.push(at(unit)),
            _ => {}
        }
    }
    for unit in Side::BOTH.into_iter().flat_map(|side| view.starting_units(side)) {
        let (fell, reported) = (fell[at(unit.id)], removed.contains(&at(unit.id)));
        assert!(!unit.presence.illusory, "{} is counted in its army, and is an illusion", unit.name());
        let is_counted = if reported {
            !unit.is_alive()
        } else {
            unit.is_to_come() || unit.strength() + fell == unit.spec.figures
        };
        assert!(is_counted, "{} is miscounted", unit.name());
    }
}

/// No stretch of a move goes through another unit: not its footprint on a straight, nor its center in a slide.
fn passes_through_nothing(before: &View, event: &BattleEvent) {
    let BattleEvent::Moved { unit, path, gait, .. } = event else { return };
    let body = |pose| before[*unit].layout.body(pose);
    assert!(path[0].at().distance(before[*unit].pose.at()) < 0.01, "{event:?} starts from somewhere else");
    for pair in path.windows(2) {
        let (from, to) = (body(pair[0]), body(pair[1]));
        let straight = pair[0].facing == pair[1].facing && *gait != Gait::Slide;
        for part in (0..=40).map(|step| f64::from(step) / 40.0) {
            let half = if straight { from.half } else { Vector::ZERO };
            let on_the_way = Rect { center: from.center.lerp(to.center, part), half, ..from };
            let hit = before.on_table().find(|other| {
                other.id != *unit
                    && other.is_aloft() == before[*unit].is_aloft()
                    && other.body.overlaps(&on_the_way)
            });
            let hit = hit.map(|other| (other.name(), other.body));
            let name = before[*unit].name();
            assert!(hit.is_none(), "{name} at {} is in {hit:?}: {event:?}", on_the_way.center);
        }
    }
}

/// A single figure never climbs or drops except by a stair, nor goes through a high wall.
fn keeps_his_footing(before: &View, event: &BattleEvent) {
    let paths = match event {
        BattleEvent::Moved { unit, path, .. } => vec![(*unit, path)],
        BattleEvent::MovedTogether { tracks, .. } => {
            tracks.iter().map(|track| (track.unit, &track.path)).collect()
        }
        _ => Vec::new(),
    };
    for (unit, path) in
        paths.into_iter().filter(|(unit, _)| before.scenario.is_skirmish() && !before[*unit].is_aloft())
    {
        for pair in path.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|pose| before[unit].layout.body(pose).center);
            let mut high = before.features_along(from, to, 0.0).filter(|feature| feature.kind.is_high());
            assert!(high.all(|wall| wall.region.spans(from, to).is_empty()), "{event:?} goes through a wall");
            let has_stair = before.ground().of_kind(TerrainKind::Stair).next().is_some();
            let [left, reached] = [from, to].map(|at| walls::is_on_platform(before.ground(), at));
            let name = before[unit].name();
            assert!(has_stair || left == reached, "{name} needs a stair from {from} to {to}");
        }
    }
}

/// When a turn begins, every two enemies within reach of each other are locked.
fn all_in_reach_are_locked(view: &View) {
    for unit in view.on_table().filter(|unit| unit.body.round) {
        for enemy in engagement::met_at(view, unit, &unit.body) {
            // A base that only just touches the line may be seen from one end and not the other.
            let is_screened = || !engagement::in_reach(view, enemy, &enemy.body, unit);
            assert!(unit.lock_with(enemy.id).is_some() || is_screened(), "{} is free", unit.name());
        }
    }
}

pub fn play_out(scenario: Arc<Scenario>, players: [PlayerKind; 2], seed: u64) -> Vec<BattleEvent> {
    let mut computers = Side::BOTH.map(|side| players[side].computer(side, seed).unwrap());
    let mut battle = Battle::new(scenario.clone(), Dice::seeded(seed));
    let mut afresh = Battle::new(scenario.clone(), Dice::seeded(seed));
    let mut events = Vec::new();
    for _ in 0..200_000 {
        let (before, rolled, may_roll) =
            (battle.view().clone(), battle.dice_rolled(), battle.next_roll().is_some());
        if let Some(new) = battle.step() {
            let calls = new.iter().flat_map(|event| crate::scene::calls::of_event(&scenario, event));
            let (called, used) =
                (calls.map(|call| call.dice as u64).sum::<u64>(), battle.dice_rolled() - rolled);
            assert_eq!(called, used, "every die can be asked for: {new:?}");
            assert!(may_roll || used == 0, "the general knows every step that rolls: {new:?}");
            for event in &new {
                passes_through_nothing(&before, event);
                keeps_his_footing(&before, event);
                if matches!(event, BattleEvent::TurnBegan(_)) {
                    all_in_reach_are_locked(&before);
                }
                assert!(narrate(&scenario, event).is_none_or(|entry| !entry.title.is_empty()));
            }
            events.extend(new);
            hold(battle.table(), &events);
            if events.len() % 4 == 0 {
                afresh.restore(&battle.snapshot());
                assert_eq!(afresh.snapshot(), battle.snapshot(), "settling every unit changes nothing more");
            }
        } else if let Some(decision) = &before.decision {
            let order = computers[decision.side].decide(&before, &|| battle.as_known()).unwrap();
            battle.order(&order).unwrap_or_else(|refusal| panic!("no legal order: {order:?}: {refusal}"));
        } else {
            assert!(
                matches!(events.last(), Some(BattleEvent::Ended(_))) && before.turn() <= scenario.file.turns
            );
            return events;
        }
    }
    panic!("the battle never ends");
}
