//! The exact chances of a duel, enumerated from the blows that the battle would roll.

use super::{Duel, Effect, Place, Prowess, Role, Stance, Stroke};
use crate::rules::merged;

/// From this round on, each is like the last.
const STEADY_ROUND: u32 = 3;

/// The chance that each of two men wins.
pub type Chances = [f64; 2];

/// One way that a round can end.
enum End<'a> {
    Won(Role),
    GoesOn(Box<Duel<'a>>),
}

impl<'a> Duel<'a> {
    /// The chance that each wins in this round.
    pub fn round_chances(&self, stances: [Stance; 2]) -> Chances {
        if self.is_by_attrition() {
            return self.by_attrition(stances, false);
        }
        let mut chances = [0.0; 2];
        for (end, chance) in self.ends(stances) {
            if let End::Won(role) = end {
                chances[role] += chance;
            }
        }
        chances
    }

    /// The chance that each wins in the end, if after this round both simply strike to kill.
    pub fn chances(&self, stances: [Stance; 2]) -> Chances {
        if self.is_by_attrition() {
            return self.by_attrition(stances, true);
        }
        let (mut chances, mut again) = ([0.0; 2], 0.0);
        // Outcomes that lead to the same next round are merged, so that each is worked out only once.
        let same = |a: &End, b: &End| matches!((a, b), (End::GoesOn(a), End::GoesOn(b)) if a.men == b.men);
        for (end, chance) in merged(self.ends(stances), same) {
            match end {
                End::Won(role) => chances[role] += chance,
                End::GoesOn(next) if stances == [Stance::default(); 2] && next.is_like(self) => {
                    again += chance
                }
                End::GoesOn(next) => {
                    let later = next.chances([Stance::default(); 2]);
                    chances = Role::BOTH.map(|role| chances[role] + chance * later[role]);
                }
            }
        }
        // Two men who cannot hurt each other never finish.
        if again < 1.0 - 1e-12 { chances.map(|chance| chance / (1.0 - again)) } else { [0.0; 2] }
    }

    fn is_like(&self, before: &Self) -> bool {
        before.round >= STEADY_ROUND && self.men == before.men && self.had_first == before.had_first
    }

    fn ends(&self, stances: [Stance; 2]) -> Vec<(End<'a>, f64)> {
        let mut ends = Vec::new();
        let prowess = self.men.each_ref().map(|man| man.prowess);
        let round = Round { stances, had_first: self.first_blow().0, prowess };
        round.follow(self, &self.strokes(stances), [false; 2], 1.0, &mut ends);
        ends
    }
}

struct Round {
    stances: [Stance; 2],
    had_first: Role,
    /// Each man's prowess as the round began. It is restored afterward, since survived blows do not carry over.
    prowess: [Prowess; 2],
}

impl Round {
    /// Adds to `ends` every outcome of the remaining `strokes`. `spent` marks the men who have lost their blows.
    fn follow<'a>(
        &self,
        duel: &Duel<'a>,
        strokes: &[Stroke],
        spent: [bool; 2],
        chance: f64,
        ends: &mut Vec<(End<'a>, f64)>,
    ) {
        let Some((&stroke, rest)) = strokes.split_first() else {
            return ends.push((self.finish(duel), chance));
        };
        let (by, foe) = (stroke.by, stroke.by.other());
        let blow =
            duel.blow(stroke, self.stances[by].mark).filter(|_| !spent[by] || stroke.place == Place::Horse);
        let Some(blow) = blow else { return self.follow(duel, rest, spent, chance, ends) };
        for (effect, share) in blow.chances() {
            let mut harmed = |harm: &dyn Fn(&mut super::Man), share: f64| {
                let (mut duel, mut spent) = (duel.clone(), spent);
                harm(&mut duel.men[foe]);
                spent[foe] = true;
                self.follow(&duel, rest, spent, chance * share, ends);
            };
            match effect {
                Effect::Misses | Effect::Parried => self.follow(duel, rest, spent, chance * share, ends),
                Effect::Kills if duel.men[foe].prowess.hits_survived > 0 => {
                    let mut duel = duel.clone();
                    duel.men[foe].prowess.hits_survived -= 1;
                    self.follow(&duel, rest, spent, chance * share, ends);
                }
                Effect::Kills => ends.push((End::Won(by), chance * share)),
                Effect::BreaksWeapon => harmed(&|man| man.break_weapon(), share),
                Effect::Unhorses | Effect::KillsHorse => {
                    (1..=6).for_each(|die| harmed(&|man| man.throw(duel.tables.stun(die)), share / 6.0));
                }
            }
        }
    }

    fn finish<'a>(&self, duel: &Duel<'a>) -> End<'a> {
        if let Some(unarmed) = Role::BOTH.into_iter().find(|&role| !duel.men[role].is_armed()) {
            return End::Won(unarmed.other());
        }
        let mut next = Duel { round: duel.round + 1, had_first: self.had_first, ..duel.clone() };
        next.men.iter_mut().for_each(|man| man.stunned = man.stunned.saturating_sub(1));
        next.men.iter_mut().zip(self.prowess).for_each(|(man, prowess)| man.prowess = prowess);
        End::GoesOn(Box::new(next))
    }
}
