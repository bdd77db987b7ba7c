//! Follows the event on the screen, and says when each of its sounds is due.

use crate::scene::sounds::{self, Cue, Sound};
use crate::ui::lesson::LessonScreen;
use crate::ui::playback::Playing;
use crate::ui::prelude::*;
use crate::ui::screens::battle::BattleScreen;

#[derive(Default)]
pub struct Listener {
    /// The position and the progress of the event that was playing in the last frame.
    last: Option<(usize, f64)>,
    /// That event's sounds that have not started.
    waiting: Vec<Cue>,
}

/// The table, the position in the battle and the event that is playing, as the viewer sees them.
fn on_show<'a>(
    battle: Option<&'a BattleScreen>,
    lesson: Option<&'a LessonScreen>,
) -> Option<(&'a View, usize, Playing<'a>)> {
    match (battle, lesson) {
        (Some(battle), _) => match &battle.replay {
            Some(replay) => {
                Some((&replay.playback.shown, replay.playback.position(), replay.table_scene().playing?))
            }
            None => {
                let (playback, game) = (&battle.session.playback, &battle.session.game);
                Some((&playback.shown, playback.position(), playback.playing(game)?))
            }
        },
        (_, Some(lesson)) => {
            let (view, position, playing) = lesson.viewer.scene();
            Some((view, position, playing?))
        }
        _ => None,
    }
}

impl Listener {
    /// Call once per frame. Returns the sounds to start. Events that are skipped make none.
    pub fn hear(&mut self, battle: Option<&BattleScreen>, lesson: Option<&LessonScreen>) -> Vec<Sound> {
        let Some((view, position, playing)) = on_show(battle, lesson) else {
            self.last = None;
            return Vec::new();
        };
        let last = self.last.replace((position, playing.progress));
        if last.is_none_or(|last| last.0 != position || last.1 > playing.progress) {
            self.waiting = sounds::of_event(view, playing.event);
        }
        self.waiting.extract_if(.., |cue| cue.1 <= playing.progress).map(|cue| cue.0).collect()
    }
}
