//! Where a stone, a fireball or a bolt fell, and on whom.

use super::{Entry, Narrator};
use crate::battle::{Blast, BlastKind};
use crate::rules::{Inches, scatter};
use crate::scene::working::{self, Line};

impl Narrator<'_> {
    pub(super) fn blast(&self, blast: &Blast) -> Option<Entry> {
        let title = match blast.kind {
            BlastKind::Stone => "Catapult",
            BlastKind::Fireball => "Fireball",
            BlastKind::Lightning => "Lightning bolt",
        };
        let called = Inches::new(blast.from.vector().distance(blast.aim.vector()));
        let mut lines = vec![Line::note(self.does(blast.unit, &format!("call {called}")))];
        lines.extend(blast.scatter.map(|dice| {
            let miss = scatter::miss(dice);
            let falls = if miss == 0 { "a tie, so " } else { "" }.to_owned() + &working::miss(miss);
            Line::roll(&dice, miss == 0, format!("over {}, under {}: {falls}", dice[0], dice[1]))
        }));
        for (unit, roll) in &blast.saves {
            lines.push(Line::note(
                self.does(*unit, if roll.passed() { "make his save" } else { "fail his save" }),
            ));
            lines.push(working::check(roll));
        }
        let tolls: Vec<_> =
            blast.struck.chunk_by(|a, b| a.0 == b.0).map(|hit| (hit[0].0, hit.len())).collect();
        lines.extend(tolls.iter().map(|&(unit, figures)| Line::result(self.toll(unit, figures) + ".")));
        lines.extend(tolls.is_empty().then(|| Line::result("Nobody is hurt.")));
        let units: Vec<_> = [blast.unit].into_iter().chain(tolls.iter().map(|toll| toll.0)).collect();
        self.card(title, &units, lines)
    }
}
