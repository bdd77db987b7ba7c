//! Log text and display for `battle::modules::basic_morale`.

use crate::battle::modules::basic_morale::{self, Event};
use crate::scene::modules::MoraleNote;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Basic { ref units, why, roll } = *self;
        let first = *units.first()?;
        let band = narrator.0.scale.style().named_figures && why != basic_morale::Call::WillNotFight;
        let who = if band { narrator.0.unit(first).side.title().to_owned() } else { narrator.name(first) };
        let why = ["the first death", "half are down", "a score of 2 will not fight"][why as usize];
        let dice = roll.dice.map(|dice| {
            let total = dice[0] + dice[1];
            Line::roll(
                &dice,
                roll.passed(),
                format!("The roll comes to {total}, and needs {} or less", roll.test.score),
            )
        });
        let result = match (roll.passed(), band) {
            _ if roll.is_fanatic() => "A 12: they are fanatics, and check no more.".to_owned(),
            (true, _) => "They fight on.".to_owned(),
            (false, true) => format!("Gone from the field: {}.", narrator.names(units, ", ")),
            (false, false) => narrator.does(first, "retreat."),
        };
        let lines = [Some(Line::note(format!("{who}: {why}"))), dice, Some(Line::result(result))];
        narrator.caused(
            &format!("A morale check for {who}: {why}"),
            "Morale",
            units,
            lines.into_iter().flatten(),
        )
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Basic { ref units, roll, .. } = *self;
        let what = format!(": {} or less holds", roll.test.score);
        Vec::from_iter(roll.dice.map(|_| prompter.by(units[0], "Morale check", 2, &what)))
    }

    fn facts(&self, _view: &View, facts: &mut Facts) {
        let Self::Basic { roll, .. } = *self;
        facts.roll(roll.test.score as i32, roll.dice.unwrap_or_default());
    }

    fn turn(&self, view: &View) -> Option<Turn> {
        let Self::Basic { ref units, .. } = *self;
        Some(Turn::of(view, *units.first()?, "morale", "the first death calls for a check, and so does half"))
    }

    fn condition(_view: &View, unit: &Unit) -> Option<&'static str> {
        unit.modules.basic_morale.fanatic.then_some("fanatic")
    }

    fn morale(view: &View, unit: &Unit) -> Option<MoraleNote> {
        let test =
            basic_morale::is_played(view).then(|| basic_morale::test(view, unit.spec.ratings.score))?;
        let next = basic_morale::next_check(unit.modules.basic_morale.made, unit.spec.figures);
        let note = match next.filter(|_| test.chance() < 1.0) {
            Some(due) => {
                format!("On losing {due} it checks, and holds {} of the time.", percent(test.chance()))
            }
            None => "It will make no more checks.".to_owned(),
        };
        Some(MoraleNote { label: "Morale score", value: test.score.to_string(), note })
    }
}
