//! Log entries for area attacks: catapults, cannon, fireballs, lightning bolts and dragon breath.

use crate::battle::core::fire::cannon;
use crate::battle::{Blast, FigureId};
use crate::rules::{gunpowder, scatter};
use crate::scene::prelude::*;

impl Narrator<'_> {
    pub(super) fn blast(&self, blast: &Blast) -> Option<Entry> {
        let troop = &self.0.unit(blast.unit).troop;
        let title = match blast.kind {
            BlastKind::Stone if troop.gun().is_some() => "Bombard, firing high",
            BlastKind::Stone => "Catapult",
            BlastKind::Fireball => "Fireball",
            BlastKind::Lightning => "Lightning bolt",
            BlastKind::Ball => "Cannon",
            BlastKind::Rock => "A giant's rock",
            BlastKind::Breath => "Dragon's breath",
            BlastKind::Cloud => "Cloudkill",
        };
        let called = Inches::new(blast.from.vector().distance(blast.aim.vector()));
        let mut lines = vec![match (blast.kind, cannon::color_of(blast.template), blast.die) {
            (BlastKind::Ball, Some(color), _) => {
                Line::note(self.does(blast.unit, &format!("call the range as {}", color.title())))
            }
            (BlastKind::Breath, ..) => Line::note(self.does(blast.unit, "breathe")),
            (BlastKind::Cloud, _, Some(die)) => {
                let bearing = 60 * u32::from(die - 1);
                Line::roll(&[die], false, format!("it drifts {called} on a bearing of {bearing}°"))
            }
            (BlastKind::Cloud, ..) => {
                Line::note(format!("It rolls {called} away from {}", self.name(blast.unit)))
            }
            _ => Line::note(self.does(blast.unit, &format!("call a range of {called}"))),
        }];
        lines.extend(blast.die.filter(|_| blast.kind == BlastKind::Ball).map(|die| {
            let steps = gunpowder::variation(die);
            Line::roll(
                &[die],
                steps == 0,
                format!("The die for variation sends the ball {}", working::variation(steps)),
            )
        }));
        lines.extend(blast.scatter.map(|dice| {
            let miss = scatter::miss(dice);
            let falls = if miss == 0 { "a tie, so " } else { "" }.to_owned() + &working::miss(miss);
            Line::roll(
                &dice,
                miss == 0,
                format!("The die for over is {}, and for under {}: {falls}", dice[0], dice[1]),
            )
        }));
        let blown = blast.blown.iter().map(|&(unit, routed)| {
            Line::result(self.does(unit, if routed { "rout." } else { "are driven back a move." }))
        });
        let falls = blast.scatter.map(|dice| format!(", which lands {}", working::miss(scatter::miss(dice))));
        let does = |verb: &str| self.does(blast.unit, verb) + falls.as_deref().unwrap_or_default();
        let cause = match blast.kind {
            BlastKind::Stone => does("throw a stone"),
            BlastKind::Fireball => does("throw a fireball"),
            BlastKind::Lightning => does("throw a lightning bolt"),
            BlastKind::Ball => does("fire a ball"),
            BlastKind::Rock => does("throw a rock"),
            BlastKind::Breath => does("breathe"),
            BlastKind::Cloud => format!("The cloud moves {called}"),
        };
        let entry =
            self.blast_entry(title, blast.unit, lines, &blast.saves, &blast.struck, blown.collect())?;
        Some(entry.caused_by(&cause))
    }

    /// A log entry made of `lines`, then the saving throws, the losses and `besides`.
    pub(super) fn blast_entry(
        &self,
        title: &str,
        by: UnitId,
        mut lines: Vec<Line>,
        saves: &[(UnitId, CheckRoll)],
        struck: &[(UnitId, FigureId)],
        besides: Vec<Line>,
    ) -> Option<Entry> {
        for (unit, roll) in saves {
            let outcome = if roll.passed() { "saves" } else { "fails to save" };
            let who = if self.0.unit(*unit).troop.is_lone() { "" } else { "One of " };
            lines.extend([Line::note(format!("{who}{} {outcome}", self.name(*unit))), working::check(roll)]);
        }
        let mut units = vec![by];
        for hit in struck.chunk_by(|a, b| a.0 == b.0) {
            units.push(hit[0].0);
            lines.push(Line::result(self.losses(hit[0].0, hit.len()) + "."));
        }
        lines.extend((struck.is_empty() && besides.is_empty()).then(|| Line::result("Nobody is hurt.")));
        self.card(title, &units, lines.into_iter().chain(besides))
    }
}
