//! Makes `request_repaint_after` wait. bevy_egui turns every request, however far off, into a frame at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPreUpdateSet};

use super::timer::Timer;

#[derive(Resource)]
struct Repaints {
    timer: Timer,
    /// Whether egui has asked for a frame with no delay.
    at_once: Arc<AtomicBool>,
    /// Other systems' requests are kept here while bevy_egui writes its own.
    others: Messages<RequestRedraw>,
}

pub fn plugin(app: &mut App) {
    let timer = Timer::new(super::waker(app.world()));
    app.insert_resource(Repaints { timer, at_once: default(), others: default() })
        .add_systems(
            PreUpdate,
            listen.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            PostUpdate,
            (
                set_others_aside.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
                replace_request
                    .after(EguiPostUpdateSet::ProcessOutput)
                    .before(EguiPostUpdateSet::PostProcessOutput),
            ),
        );
}

fn listen(repaints: Res<Repaints>, mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut contexts {
        let (timer, at_once) = (repaints.timer.clone(), repaints.at_once.clone());
        // A request with no delay also goes to the timer, because it may come from another thread while the window is idle.
        context.get_mut().set_request_repaint_callback(move |request| {
            at_once.fetch_or(request.delay.is_zero(), Ordering::Relaxed);
            timer.wake_after(request.delay);
        });
    }
}

fn set_others_aside(mut repaints: ResMut<Repaints>, mut requests: ResMut<Messages<RequestRedraw>>) {
    std::mem::swap(&mut repaints.others, &mut *requests);
}

fn replace_request(mut repaints: ResMut<Repaints>, mut requests: ResMut<Messages<RequestRedraw>>) {
    *requests = std::mem::take(&mut repaints.others);
    if repaints.at_once.swap(false, Ordering::Relaxed) {
        requests.write(RequestRedraw);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_request_with_no_delay_asks_bevy_for_a_frame() {
        let mut app = App::new();
        // This stands for bevy_egui, which asks for a frame whatever the delay.
        let always = |mut requests: MessageWriter<RequestRedraw>| _ = requests.write(RequestRedraw);
        app.add_message::<RequestRedraw>().add_plugins(plugin);
        app.add_systems(PostUpdate, always.in_set(EguiPostUpdateSet::ProcessOutput));
        let mut component = EguiContext::default();
        let context = component.get_mut().clone();
        app.world_mut().spawn(component);
        let mut frames_asked = || {
            app.update();
            app.world_mut().resource_mut::<Messages<RequestRedraw>>().drain().count()
        };
        assert_eq!(frames_asked(), 0);
        context.request_repaint_after(Duration::from_secs(5));
        assert_eq!(frames_asked(), 0);
        context.request_repaint();
        assert_eq!((frames_asked(), frames_asked()), (1, 0));
    }
}
