//! The weather, which is rolled at the opening and in every even turn.

mod saved;

use crate::battle::core::prelude::*;
use crate::rules::options::Season;
use crate::rules::weather::{Sky, Weather};

steps! {
    WeatherStep:
    RollWeather(()) => roll; rolls(13, |_| 0),
    Soak(()) => update_mud,
}

/// `None` until the first roll.
pub type State = Option<Weather>;

options! {
    "weather" played: Extra,
    "season" season: Season
}

pub struct Plugin;

impl Hooks for Plugin {
    fn turn_begins(view: &View) -> Vec<Step> {
        to_steps(view.options().modules.weather.played.is_on().then_some(WeatherStep::RollWeather(())))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        to_steps(view.options().modules.weather.played.is_on().then_some(WeatherStep::Soak(())))
    }

    fn pace(view: &View, _: &Unit, effects: &mut PaceEffects) {
        effects.mired = view.progress.modules.weather.is_some_and(|weather| weather.mud);
    }

    fn is_hot(view: &View) -> bool {
        view.progress.modules.weather.is_some_and(|weather| weather.sky == Sky::Hot)
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        if let BattleEvent::Module(ModuleEvent::Weather(Event::Weather { die, sky })) = *event {
            let weather = table.progress.modules.weather.get_or_insert(Weather::new(sky));
            (weather.sky, weather.mud) = (sky, weather.mud || die.is_none());
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// `die` is `None` when the event reports that rain has made mud.
    Weather { die: Option<u8>, sky: Sky },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Weather
    }
}

pub fn roll(_: In<()>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    if progress.modules.weather.is_some() && progress.turn % 2 == 1 {
        return;
    }
    let die = referee.dice.d6();
    let season = view.options().modules.weather.season;
    let sky = progress.modules.weather.map_or(Sky::opening(die), |weather| weather.sky.next(die, season));
    progress.modules.weather.get_or_insert(Weather::new(sky)).sky = sky;
    referee.report(Event::Weather { die: Some(die), sky });
}

/// At the end of a turn, updates the mud.
pub fn update_mud(_: In<()>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let Some(weather) = &mut progress.modules.weather else { return };
    let before = std::mem::replace(weather, weather.after_a_turn());
    if weather.mud && !before.mud {
        referee.report(Event::Weather { die: None, sky: weather.sky });
    }
}
