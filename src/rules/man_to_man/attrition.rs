//! The exact chances of a duel with hit points, or under individual initiative. Nothing is parried or broken in
//! one, so what each man suffers does not depend on the other, and only the order of the blows ties them together.

use super::odds::Chances;
use super::{Duel, Role, Stance, Stroke};
use crate::rules::variants::armor::{DamageTaken, Health, Survival};
use crate::rules::variants::initiative;

/// The calculation stops when the chance that both still live is under this, or after `MOST_ROUNDS`.
const UNDECIDED: f64 = 1e-7;
const MOST_ROUNDS: u32 = 400;

/// A man's chance of being alive before the round's first blow at him, and after each.
type Lives = Vec<f64>;

impl Duel<'_> {
    pub(super) fn is_by_attrition(&self) -> bool {
        self.options.has_hit_points() || self.options.is_individual()
    }

    /// A man's hit points. Under Chainmail's tables, they are the killing blows that it takes to kill him in one round.
    fn health(&self, role: Role) -> Health {
        let man = &self.men[role];
        if self.options.has_hit_points() {
            man.health
        } else {
            Health::whole(man.prowess.hits_survived.saturating_add(1))
        }
    }

    fn damage_chances(&self, stroke: Stroke, dents: u32) -> Vec<(DamageTaken, f64)> {
        let Some(blow) = self.blow(stroke, super::Mark::Man) else {
            return vec![(DamageTaken::default(), 1.0)];
        };
        let kills = blow.chance_to_kill();
        let outright =
            || vec![(DamageTaken { wound: 1, dent: 0 }, kills), (DamageTaken::default(), 1.0 - kills)];
        self.wounding(stroke.by, &blow, dents).map_or_else(outright, |attack| attack.damage_chances())
    }

    /// The chances that the attacker strikes all his blows first, that the defender does, and that they tie.
    pub fn orders(&self) -> [f64; 3] {
        match self.men.each_ref().map(|man| man.place) {
            [Some(his), Some(other)] => {
                [his < other, his > other, his == other].map(|is| f64::from(u8::from(is)))
            }
            _ => initiative::chances(self.men.each_ref().map(|man| man.initiative), self.options.ties),
        }
    }

    /// The chance that each man kills the other in this round, and lives.
    fn decided(&self, strokes: &[Stroke], lives: &[Lives; 2]) -> Chances {
        let (mut wins, mut taken) = ([0.0; 2], [0, 0]);
        if self.options.is_individual() {
            let (orders, last) = (self.orders(), |role: Role| lives[role][lives[role].len() - 1]);
            return Role::BOTH.map(|role| {
                let ahead = orders[role as usize];
                (lives[role.other()][0] - last(role.other()))
                    * (ahead * lives[role][0] + (1.0 - ahead) * last(role))
            });
        }
        for (by, foe) in strokes.iter().map(|stroke| (stroke.by, stroke.by.other())) {
            wins[by] += lives[by][taken[by]] * (lives[foe][taken[foe]] - lives[foe][taken[foe] + 1]);
            taken[foe] += 1;
        }
        wins
    }

    /// The share of what is left of his foe's hit points that each man takes in this round, on average.
    pub fn round_harm(&self, stances: [Stance; 2]) -> Chances {
        let mut men = Role::BOTH.map(|role| Survival::of(self.health(role)));
        for stroke in self.strokes(stances) {
            men[stroke.by.other()].suffer(|dents| self.damage_chances(stroke, dents));
        }
        Role::BOTH
            .map(Role::other)
            .map(|foe| 1.0 - men[foe].points_left() / f64::from(self.health(foe).left.max(1)))
    }

    /// Each man's chance of winning in the coming round, or `to_the_end`. `stances` apply to the first round only.
    pub(super) fn by_attrition(&self, mut stances: [Stance; 2], to_the_end: bool) -> Chances {
        let (mut duel, mut wins) = (self.clone(), [0.0; 2]);
        let mut men = Role::BOTH.map(|role| Survival::of(self.health(role)));
        for _ in 0..if to_the_end { MOST_ROUNDS } else { 1 } {
            let (strokes, mut lives) = (duel.strokes(stances), men.each_ref().map(|man| vec![man.chance()]));
            for &stroke in &strokes {
                let foe = stroke.by.other();
                men[foe].suffer(|dents| duel.damage_chances(stroke, dents));
                lives[foe].push(men[foe].chance());
            }
            let decided = duel.decided(&strokes, &lives);
            wins = Role::BOTH.map(|role| wins[role] + decided[role]);
            if men[0].chance() * men[1].chance() < UNDECIDED {
                break;
            }
            for role in Role::BOTH.into_iter().filter(|_| !self.options.has_hit_points()) {
                men[role].recover(self.health(role));
            }
            (duel, stances) = (duel.next_round(), Default::default());
            duel.men.iter_mut().for_each(|man| man.stunned = man.stunned.saturating_sub(1));
        }
        wins
    }
}
