//! The weather, which is rolled at the opening and in every even turn.

use crate::battle::prelude::*;
use crate::battle::turn::Progress;
use crate::rules::weather::{Sky, Weather};

pub fn roll(
    _: In<()>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    if progress.weather.is_some() && progress.turn % 2 == 1 {
        return;
    }
    let die = roller.d6();
    let sky =
        progress.weather.map_or(Sky::opening(die), |weather| weather.sky.next(die, view.options().season));
    progress.weather.get_or_insert(Weather::new(sky)).sky = sky;
    referee.report(BattleEvent::Weather { die: Some(die), sky });
}

/// At the end of a turn.
pub fn soak(_: In<()>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let Some(weather) = &mut progress.weather else { return };
    let before = std::mem::replace(weather, weather.after_a_turn());
    if weather.mud && !before.mud {
        referee.report(BattleEvent::Weather { die: None, sky: weather.sky });
    }
}
