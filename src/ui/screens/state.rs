//! Each screen is a Bevy state, with a resource that holds its data.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_egui::egui;

use crate::ui::client::{Client, Page, ShowScreen};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    Picker,
    Quick,
    SettingUp,
    Builder,
    Editor,
    Lab,
    Jousts,
    Load,
    Campaigns,
    Campaign,
    Battle,
    Lessons,
    Lesson,
    LessonEditor,
    Failed,
    #[default]
    Closed,
}

impl Screen {
    /// The least size, in points, of this screen's layout for a phone, if it has one.
    pub fn room_on_a_phone(self) -> Option<egui::Vec2> {
        match self {
            Self::Title => Some(egui::vec2(480.0, 720.0)),
            Self::Lessons | Self::Lesson | Self::Jousts => Some(egui::vec2(380.0, 380.0)),
            _ => None,
        }
    }
}

pub trait AddScreen {
    /// Calls `show` in each frame while `screen` is open.
    fn add_screen<S: Resource<Mutability = Mutable>>(
        &mut self,
        screen: Screen,
        show: fn(&mut S, &mut Page, &mut Client),
    ) -> &mut Self;

    /// Removes the resource when `screen` is left, unless the player is going to return to it.
    fn remove_on_exit<S: Resource>(&mut self, screen: Screen) -> &mut Self;
}

impl AddScreen for App {
    fn add_screen<S: Resource<Mutability = Mutable>>(
        &mut self,
        screen: Screen,
        show: fn(&mut S, &mut Page, &mut Client),
    ) -> &mut Self {
        let system = move |mut data: ResMut<S>, mut page: ResMut<Page>, mut client: ResMut<Client>| {
            show(&mut data, &mut page, &mut client)
        };
        self.add_systems(ShowScreen, system.run_if(in_state(screen)))
    }

    fn remove_on_exit<S: Resource>(&mut self, screen: Screen) -> &mut Self {
        self.add_systems(OnExit(screen), move |mut commands: Commands, client: Res<Client>| {
            if client.returns_to != Some(screen) {
                commands.remove_resource::<S>();
            }
        })
    }
}
