//! The systems that make one frame of the battle screen, in their order.

use bevy::prelude::{IntoScheduleConfigs, Res, ResMut, SystemSet, in_state};

use super::{BattleScreen, Choice, Dialog};
use crate::setup::scenario_of;
use crate::ui::client::{Page, ShowScreen};
use crate::ui::prelude::*;
use crate::ui::screens::{handover, menu, result};
use crate::ui::table::Camera;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Systems;

pub fn plugin(app: &mut App) {
    let on_the_table =
        (prepare_controls, steer_camera, pick, drag, draw_table, show_panels, show_dialog).chain();
    let is_shown = |battle: Option<Res<BattleScreen>>| battle.is_some_and(|battle| !battle.is_hidden);
    let systems = (animate, on_the_table.run_if(is_shown), hand_over).chain().in_set(Systems);
    app.remove_on_exit::<BattleScreen>(Screen::Battle)
        .add_systems(ShowScreen, systems.run_if(in_state(Screen::Battle)));
}

/// Plays the battle or the replay for one frame, unless a dialog has paused it.
fn animate(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>, client: Res<Client>) {
    let (battle, seconds) = (&mut *battle, page.ui.input(|input| input.unstable_dt.min(0.2)));
    if page.ui.is_enabled() && !matches!(battle.dialog, Some(Dialog::Menu)) {
        battle.session.age_notice(seconds);
        match &mut battle.replay {
            Some(replay) => replay.tick(seconds * client.settings.speed),
            None => battle.session.tick(seconds, &client.settings),
        }
    }
    (battle.is_hidden, page.is_busy) = (battle.handover().is_some(), battle.is_busy());
}

/// Shows the hand-over screen in place of everything else.
fn hand_over(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>, client: Res<Client>) {
    let battle = &mut *battle;
    if let Some(pause) = battle.handover().filter(|_| battle.is_hidden)
        && handover::in_battle(&mut page.ui, pause, &mut battle.session, &client.settings)
    {
        battle.session.end_pause();
    }
}

/// Sets up the controls for a new decision, and handles Escape.
fn prepare_controls(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>, client: Res<Client>) {
    let battle = &mut *battle;
    if battle.session.take_change_of_hands() {
        // Reset the camera, since its position could reveal what the last player was doing.
        battle.table.camera = Camera::new(battle.session.shown().ground().size);
        (battle.lit, battle.table.ruler) = Default::default();
        battle.controls = battle.controls.handed_over();
    }
    let is_new = battle.controls_for != Some(battle.session.decisions);
    if let Some(decision) = battle.session.decision().filter(|_| is_new) {
        battle.controls = Controls::for_decision(battle.session.shown(), decision, &battle.controls);
        battle.controls_for = Some(battle.session.decisions);
        battle.tips.advise(&battle.session, &mut battle.controls, &client.settings);
    }
    if battle.session.is_over()
        && battle.replay.is_none()
        && !std::mem::replace(&mut battle.result_shown, true)
    {
        battle.show_result();
    }
    battle.is_covered = battle.dialog.is_some();
    if widgets::key_pressed(&battle.surface(&mut page).0, Key::Escape) {
        battle.escape();
    }
}

/// During a replay the arrow keys work the timeline, not the camera.
fn steer_camera(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>) {
    let (ui, regions) = battle.surface(&mut page);
    let BattleScreen { table, session, replay, .. } = &mut *battle;
    let view = replay.as_ref().map_or(session.shown(), |replay| &replay.playback.shown);
    table.steer(&ui, regions.table, view, replay.is_none());
    if let Some(place) = replay.as_ref().map_or(&session.playback, |replay| &replay.playback).banner_place() {
        table.camera.reveal(place, ui.input(|input| input.unstable_dt.min(0.2)));
    }
}

fn pick(mut battle: ResMut<BattleScreen>) {
    if let BattleScreen { table, session, controls, replay: None, .. } = &mut *battle {
        table.pick(session.shown(), controls);
    }
}

fn drag(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>) {
    let (ui, _) = battle.surface(&mut page);
    if let BattleScreen { table, session, controls, replay: None, .. } = &mut *battle {
        table.drag(&ui, session, controls);
    }
}

fn draw_table(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>) {
    let (ui, regions) = battle.surface(&mut page);
    let BattleScreen { table, session, controls, replay, lit, .. } = &mut *battle;
    match replay {
        Some(replay) => table.draw_scene(&ui, regions.table, &replay.table_scene(), lit),
        None => table.draw_battle(
            &ui,
            regions.table,
            session,
            controls,
            &session.call().map_or(lit.clone(), |call| call.units),
        ),
    }
}

fn show_panels(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>, mut client: ResMut<Client>) {
    let (mut ui, regions) = battle.surface(&mut page);
    page.go = battle.lay_out(&mut ui, regions, &mut client.settings);
}

fn show_dialog(mut battle: ResMut<BattleScreen>, mut page: ResMut<Page>) {
    let (battle, ui) = (&mut *battle, &page.ui);
    let choice = match battle.dialog.as_ref().filter(|_| battle.is_covered && ui.is_enabled()) {
        Some(Dialog::Menu) => menu::show(ui, &mut battle.session),
        Some(Dialog::Result(report)) => result::show(ui, &mut battle.session, report, battle.review.as_mut()),
        None => None,
    };
    match choice {
        Some(Choice::Close) => battle.dialog = None,
        Some(Choice::Watch) => battle.watch_from_the_start(),
        Some(Choice::LookAt(events, words)) => {
            battle.open_timeline().into_iter().for_each(|replay| replay.look_at(events, &words))
        }
        Some(Choice::Edit) => page.go = Some(Go::edit(scenario_of(battle.view()))),
        Some(Choice::Go(go)) => page.go = Some(go),
        None => {}
    }
}
