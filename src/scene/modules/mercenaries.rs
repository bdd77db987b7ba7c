//! Log text and display for `battle::modules::mercenaries`.

use crate::battle::modules::mercenaries::Event;
use crate::rules::obedience::MercenaryResult;
use crate::rules::options::MercenaryTrouble;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Mercenaries { unit, ref dice } = *self;
        let mood = MercenaryResult::of(dice, &narrator.0.options);
        let result = match mood {
            MercenaryResult::Content => "obey, and will for three turns.",
            MercenaryResult::Obey => "obey.",
            MercenaryResult::Idle => "do nothing this turn.",
            MercenaryResult::WantPay => "want more pay, and do nothing for three turns.",
            MercenaryResult::Desert => "have had enough, and will leave.",
            MercenaryResult::ChangeSides => "go over to the other side.",
        };
        let table = match narrator.0.options.mercenary_trouble {
            MercenaryTrouble::Half if dice.len() > 1 => "after a 6, a second die of 1 to 3 is trouble",
            MercenaryTrouble::Half => "1 idles, 2 to 5 obeys, and a 6 rolls again",
            MercenaryTrouble::Always => "2 to 5 obeys, and a 6 is trouble",
        };
        let roll = Line::roll(dice, matches!(mood, MercenaryResult::Obey | MercenaryResult::Content), table);
        narrator.card("Mercenaries", &[unit], [roll, Line::result(narrator.does(unit, result))])
    }

    fn seconds(&self) -> f32 {
        let Self::Mercenaries { dice, .. } = self;
        if dice[0] == 1 || dice.len() > 1 { 1.4 } else { 0.0 }
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Mercenaries { unit, ref dice } = *self;
        let prompts = [": 2 to 5 obeys", ": the second die, for trouble"].into_iter().take(dice.len());
        prompts.map(|what| prompter.by(unit, "Mercenaries", 1, what)).collect()
    }
}
