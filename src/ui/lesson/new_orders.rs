//! Giving new orders for the rest of a lesson's part. The battle opens over the lesson editor, which waits for it.

use bevy::prelude::{IntoScheduleConfigs, Res, ResMut, World, in_state};

use super::editor::LessonEditor;
use crate::ui::client::{Page, ShowScreen};
use crate::ui::panels::initiative_order;
use crate::ui::prelude::*;
use crate::ui::screens::battle::{self, BattleScreen};

/// The top of the card: under the battle's top bar, and any order of action.
const TOP: f32 = 64.0;

pub fn plugin(app: &mut App) {
    let is_for_a_lesson = |client: Res<Client>| client.returns_to == Some(Screen::LessonEditor);
    let card = show_card.after(battle::Systems);
    app.add_systems(ShowScreen, card.run_if(in_state(Screen::Battle)).run_if(is_for_a_lesson));
}

fn show_card(mut page: ResMut<Page>, battle: Res<BattleScreen>) {
    let is_individual = battle.session.shown().options().is_individual();
    let top = TOP + if is_individual { initiative_order::HEIGHT } else { 0.0 };
    let go = widgets::floating(&page.ui, "new orders", Align2::LEFT_TOP, pos2(14.0, top), |ui| {
        ui.set_width(250.0);
        let mut go = None;
        widgets::card(ui, theme::GOLD, |ui| {
            ui.label(RichText::new("Play as far as the lesson should go.").size(13.0));
            ui.horizontal(|ui| {
                let keep =
                    Button::new("Use this play").command(Key::L).fill(theme::GOLD).height(28.0).show(ui);
                let cancel = Button::new("Cancel").about("New orders").height(28.0).show(ui);
                go = keep.then_some(Go::UseNewOrders).or(cancel.then_some(Go::Title));
            });
        });
        go
    });
    page.go = page.go.take().or(go);
}

/// Puts the battle's play into the lesson that is waiting for it. Returns false, and tells the player why, if it cannot.
pub fn use_play(world: &mut World) -> bool {
    let Some(mut battle) = world.remove_resource::<BattleScreen>() else { return false };
    let session = &mut battle.session;
    let used = world.resource_mut::<LessonEditor>().use_play(&session.game, session.playback.position());
    let used = used.map_err(|why| session.tell(format!("This play cannot be used: {why}."))).is_ok();
    world.insert_resource(battle);
    used
}
