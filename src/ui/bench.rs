//! The frame benchmark: the real window, drawing as fast as it can.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::platform::preflight;
use super::saves::Folder;
use super::screens::battle::BattleScreen;
use super::table::render::DrawnTables;
use super::{Go, navigation};
use crate::ai::PlayerKind;
use crate::battle::Order;
use crate::geometry::Vector;
use crate::record::Game;
use crate::rules::Rulebook;
use crate::scenario::{Scenario, Side, UnitFile, stock};
use crate::scene::display::Item;

/// Time for the terrain to finish rendering before frames are measured.
const WARM_UP: Duration = Duration::from_secs(5);
const FRAMES: usize = 150;

struct Case {
    name: &'static str,
    scenario: Scenario,
    /// Whether a unit of horse is dragged to a new place in every frame.
    drags: bool,
}

#[derive(Default, Resource)]
struct Run {
    cases: Vec<Case>,
    opened: Option<Instant>,
    frames: Vec<Instant>,
    medians: Vec<f64>,
}

fn stock(name: &str) -> Scenario {
    Scenario::load(&stock::find(name).expect("it is stock")).expect("it loads")
}

/// A bare table that is small enough for figures to be drawn, with this many units of 20 archers on each side.
fn archers(units: u32) -> Scenario {
    let mut file = stock("horde").file;
    (file.table.width, file.table.depth) = (150.0, 92.0);
    (file.terrain, file.objectives) = Default::default();
    let archers = file.red.units[0].clone();
    for (army, edge, step, facing) in [(&mut file.red, 89.0, -3.5, 0.0), (&mut file.blue, 3.0, 3.5, 180.0)] {
        let at = |unit: u32| Some((9.0 + 12.0 * f64::from(unit % 12), edge + step * f64::from(unit / 12)));
        army.units = (0..units)
            .map(|unit| UnitFile { at: at(unit), facing: Some(facing), ..archers.clone() })
            .collect();
    }
    Scenario::new(file, Rulebook::stock()).expect("it loads")
}

/// Opens the window, and prints how long its frames take.
pub fn frames() -> Result<(), String> {
    preflight::check().map_err(|missing| missing.to_string())?;
    let cases = vec![
        Case { name: "empty table", scenario: archers(1), drags: false },
        Case { name: "full table", scenario: archers(125), drags: false },
        Case { name: "even-field, still", scenario: stock("even-field"), drags: false },
        Case { name: "even-field, dragging", scenario: stock("even-field"), drags: true },
    ];
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    super::app(Folder(folder.path().to_owned()), Go::Lab)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(Run { cases, ..default() })
        .add_systems(Startup, |mut window: Single<&mut Window>| {
            window.present_mode = PresentMode::AutoNoVsync
        })
        .add_systems(
            PreUpdate,
            drag.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, |world: &mut World| {
            world.resource_scope(|world, mut run: Mut<Run>| measure(world, &mut run))
        })
        .run();
    Ok(())
}

/// Holds a unit of horse, and moves the pointer round a circle ahead of it.
fn drag(
    run: Res<Run>,
    battle: Option<Res<BattleScreen>>,
    mut input: Single<&mut EguiInput>,
    mut is_held: Local<bool>,
) {
    let drags = run.cases.get(run.medians.len()).is_some_and(|case| case.drags);
    let Some((battle, opened)) =
        battle.zip(run.opened.filter(|opened| drags && opened.elapsed() > WARM_UP / 2))
    else {
        return;
    };
    let horse = battle
        .session
        .shown()
        .army(Side::Red)
        .find(|unit| unit.troop().is_horse() && unit.troop().has_ranks());
    let (body, camera) = (horse.expect("Red has horse").body, &battle.table.camera);
    if std::mem::replace(&mut *is_held, true) {
        let at = body.center + body.forward * 9.0 + Vector::from_angle(opened.elapsed().as_secs_f64()) * 3.0;
        input.0.events.push(egui::Event::PointerMoved(camera.point(at)));
    } else {
        let (pos, button, modifiers) =
            (camera.point(body.center), egui::PointerButton::Primary, egui::Modifiers::NONE);
        input.0.events.extend([
            egui::Event::PointerMoved(pos),
            egui::Event::PointerButton { pos, button, pressed: true, modifiers },
        ]);
    }
}

fn measure(world: &mut World, run: &mut Run) {
    let Some(case) = run.cases.get(run.medians.len()) else { return };
    let Some(opened) = run.opened else {
        let mut game = Game::with_dice(case.scenario.clone().into(), vec![6, 1], 0);
        game.advance().expect("it opens");
        game.order(Order::MoveFirst(true)).expect("Red has the initiative");
        navigation::go(world, Go::battle(game, [PlayerKind::Human; 2]));
        run.opened = Some(Instant::now());
        return;
    };
    if run.frames.len() <= FRAMES {
        return run.frames.extend((opened.elapsed() > WARM_UP).then(Instant::now));
    }
    let mut times: Vec<_> =
        run.frames.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1000.0).collect();
    times.sort_by(f64::total_cmp);
    let items = &world.resource::<DrawnTables>().0[0].list.items;
    let sprites = items.iter().filter(|item| matches!(item, Item::Sprite(_))).count();
    let (name, figures, shapes, median) =
        (case.name, case.scenario.figures(), items.len() - sprites, times[FRAMES / 2]);
    println!("{name}: {figures} figures, {sprites} sprites, {shapes} shapes, median {median:.1} ms a frame");
    run.medians.push(median);
    (run.opened, run.frames) = (None, Vec::new());
    if let [empty, full, still, dragging] = run.medians[..] {
        println!("full over empty: {:.2}\ndragging over still: {:.2}", full / empty, dragging / still);
        navigation::go(world, Go::Quit);
    }
}
