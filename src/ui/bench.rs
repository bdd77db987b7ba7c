//! The frame benchmark: the real window, drawing as fast as it can.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;

use super::client::{Client, Screen};
use super::saves::Folder;
use super::{Go, preflight};
use crate::ai::PlayerKind;
use crate::battle::Order;
use crate::record::Game;
use crate::rules::Rulebook;
use crate::scenario::{Scenario, stock};

/// Time for the terrain to finish rendering before frames are measured.
const WARM_UP: Duration = Duration::from_secs(8);
const FRAMES: usize = 200;

#[derive(Default, Resource)]
struct Run {
    tables: Vec<(&'static str, Scenario)>,
    opened: Option<Instant>,
    frames: Vec<Instant>,
    medians: Vec<f64>,
}

/// Opens the window, and prints how long its frames take.
pub fn frames() -> Result<(), String> {
    preflight::check().map_err(|missing| missing.to_string())?;
    let horde = Scenario::load(&stock::find("horde").expect("it is stock")).expect("it loads");
    let mut file = horde.file.clone();
    // Each side needs at least one unit.
    for army in [&mut file.red, &mut file.blue] {
        army.units.retain(|unit| unit.troops == "wizard-fire");
    }
    let empty = Scenario::new(file, Rulebook::stock()).expect("it loads");
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    super::app(Client::new(Folder(folder.path().to_owned()), Go::Title))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(Run { tables: vec![("empty", empty), ("horde", horde)], ..default() })
        .add_systems(Startup, |mut window: Single<&mut Window>| {
            window.present_mode = PresentMode::AutoNoVsync
        })
        .add_systems(Update, measure)
        .run();
    Ok(())
}

fn measure(mut run: ResMut<Run>, mut client: ResMut<Client>, mut exit: MessageWriter<AppExit>) {
    let Some((name, scenario)) = run.tables.get(run.medians.len()) else { return };
    let Some(opened) = run.opened else {
        let mut game = Game::with_dice(scenario.clone().into(), vec![6, 1], 0);
        game.advance().expect("it opens");
        game.order(Order::MoveFirst(true)).expect("Red has the initiative");
        client.go(Go::battle(game, [PlayerKind::Human; 2]));
        run.opened = Some(Instant::now());
        return;
    };
    if run.frames.len() <= FRAMES {
        return run.frames.extend((opened.elapsed() > WARM_UP).then(Instant::now));
    }
    let mut times: Vec<_> =
        run.frames.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1000.0).collect();
    times.sort_by(f64::total_cmp);
    println!("{name}: {} figures, median {:.1} ms a frame", scenario.figures(), times[FRAMES / 2]);
    run.medians.push(times[FRAMES / 2]);
    (run.opened, run.frames) = (None, Vec::new());
    if let [empty, horde] = run.medians[..] {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("not known on this system");
        println!("ratio: {:.2}\npeak memory: {}", horde / empty, peak.trim());
        client.screen = Screen::Closed;
        exit.write(AppExit::Success);
    }
}
