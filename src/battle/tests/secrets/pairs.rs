//! Two games that differ only in one side's secret read the same to the other side.

use super::*;
use crate::battle::modules::magic::casting;
use crate::scene::narration::reasons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secret {
    HiddenPlace,
    WhichSpell,
    HiddenTarget,
    UnusedSpells,
    Illusion,
    Baggage,
    WrittenOrders,
}

impl Secret {
    pub const ALL: [Self; 7] = [
        Self::HiddenPlace,
        Self::WhichSpell,
        Self::HiddenTarget,
        Self::UnusedSpells,
        Self::Illusion,
        Self::Baggage,
        Self::WrittenOrders,
    ];
}

/// Each army is a caster, troops in sight, and two hidden units, in that order.
const ARMY: u32 = 4;

/// One of a pair of games. The armies begin too far apart for either to find the other out.
pub struct Half {
    pub scenario: Arc<Scenario>,
    /// The side that has the secret.
    pub keeper: Side,
    secret: Secret,
    /// In turn 1.
    spell: Casting,
    /// The steps that the keeper's units in sight take each turn, and those of his hidden ones.
    steps: [Vector; 2],
    baggage: u32,
}

pub fn pair(secret: Secret, seed: u64) -> [Half; 2] {
    [false, true].map(|second| Half::new(secret, seed, second))
}

impl Half {
    fn new(secret: Secret, seed: u64, second: bool) -> Self {
        // Both halves draw the same numbers, and the second uses others only for the secret.
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let differs = |about| second && secret == about;
        let keeper = Side::BOTH[dice.random_range(0..2_usize)];
        let id = |side: Side, at: u32| UnitId(ARMY * side as u32 + at);
        let troops = [
            ("heavy-foot", 12, 6),
            ("archers", 8, 4),
            ("medium-horse", 4, 4),
            ("hero", 1, 1),
            ("ogres", 3, 3),
        ];
        let (troops, figures, files) = troops[dice.random_range(0..troops.len())];
        let lair = dice.random_range(8.0..16.0_f64) + if differs(Secret::HiddenPlace) { 70.0 } else { 0.0 };
        let unused: &[&str] = if differs(Secret::UnusedSpells) {
            &["conjure-elemental", "cloudkill", "slowness"]
        } else {
            &["darkness"]
        };
        let spells =
            [&["haste", "confusion", "hallucinatory-terrain", "phantasmal-forces"][..], unused].concat();

        let mut field = Field::new();
        for side in Side::BOTH {
            let add = if side == Side::Red { Field::red } else { Field::blue };
            field = if side == keeper {
                let field = add(field, "wizard", (1, 1), (60.0, 6.0), SOUTH).with(&[], &spells);
                let field = add(field, troops, (figures, files), (45.0, 8.0), SOUTH);
                let field = add(field, "elves", (8, 4), (lair, 8.0), SOUTH);
                add(field, "sprites", (6, 6), (25.0, 8.0), SOUTH)
            } else {
                let field = add(field, "wizard", (1, 1), (60.0, 97.0), NORTH).with(&[], &["slowness"]);
                let field = add(field, "heavy-foot", (12, 6), (45.0, 95.0), NORTH);
                let field = add(field, "longbowmen", (8, 8), (30.0, 95.0), NORTH);
                add(field, "elves", (8, 4), (70.0, 95.0), NORTH)
            };
        }
        let written = dice.random() || secret == Secret::WrittenOrders;
        let field = field
            .rule("sequence", if written { "simultaneous" } else { "move-countermove" })
            .rule("spell-complexity", if dice.random_bool(0.3) { "on" } else { "off" })
            .rule("baggage", if dice.random() || secret == Secret::Baggage { "on" } else { "off" });
        let scenario = field.scenario();

        let plain = |spell, aim| Casting { spell, variety: Variety::Plain, aim };
        let spell = match secret {
            Secret::WhichSpell => {
                let spells = [
                    plain(Spell::Confusion, SpellAim::Unit(id(keeper.other(), 1))),
                    plain(Spell::Confusion, SpellAim::Unit(id(keeper.other(), 2))),
                    plain(Spell::HallucinatoryTerrain, SpellAim::Place(Vector::splat(50.0).into())),
                ];
                spells[(dice.random_range(0..3_usize) + usize::from(second)) % 3]
            }
            Secret::Illusion => {
                // The caster may copy himself.
                let of = id(keeper, dice.random_range(0..2));
                let body = scenario.unit(of).body();
                let at = body.center + Vector::X * (2.0 * body.half.x + dice.random_range(0.5..3.0_f64));
                let variety = if second { Variety::Exchange(of) } else { Variety::Copy(of) };
                Casting { spell: Spell::PhantasmalForces, variety, aim: SpellAim::Place(at.into()) }
            }
            _ => plain(
                Spell::Haste,
                SpellAim::Unit(id(keeper, if differs(Secret::HiddenTarget) { 3 } else { 2 })),
            ),
        };
        let step = Vector::Y * dice.random_range(1.0..3.0_f64);
        let steps = [Secret::WrittenOrders, Secret::HiddenPlace]
            .map(|about| if differs(about) { 1.5 * step } else { step });
        let baggage = dice.random_range(0..4_u32) + 4 * u32::from(differs(Secret::Baggage));
        Self { scenario, keeper, secret, spell, steps, baggage }
    }

    /// The keeper's answer.
    pub fn order(&self, view: &View) -> Order {
        match view.decision.as_ref().unwrap().question {
            Question::Move => {
                // A phantasm is made beside the place where its original began.
                let waits = self.secret == Secret::Illusion && view.turn() == 1;
                let movers = view
                    .army(self.keeper)
                    .filter(|unit| !waits && !unit.activity.marched && !unit.knows_spells());
                let mut moves = movers.map(|unit| Order::Move {
                    unit: unit.id,
                    route: Route::to(unit.body.center + self.steps[usize::from(unit.is_hidden())]),
                });
                moves.find(|order| check(view, order).is_ok()).unwrap_or(Order::EndMove)
            }
            Question::Magic { .. } if view.turn() == 1 => Order::Magic(Magic::Cast(self.spell)),
            Question::Magic { unit } if casting::may_maintain(view, &view[unit]).is_ok() => {
                Order::Magic(Magic::Maintain(None))
            }
            Question::Baggage { .. } => Order::Choose(self.baggage),
            ref question => question.declined(),
        }
    }

    /// Whether the secret has been kept for long enough. Written orders are secret only until they are carried out.
    pub fn is_over(&self, table: &View, turns: u32) -> bool {
        let read = !matches!(table.progress.phase, Phase::Initiative | Phase::Orders(_));
        table.turn() > turns || (self.secret == Secret::WrittenOrders && read)
    }

    /// All that the keeper's enemy is told, asked and shown, and all that he orders; and then the true table.
    fn read_by(&self, player: PlayerKind, seed: u64) -> (Vec<String>, Snapshot) {
        let (scenario, reader) = (&self.scenario, self.keeper.other());
        let (mut battle, mut read) = (Battle::new(scenario.clone(), Dice::seeded(seed)), Vec::new());
        let (mut computer, mut filter) =
            (player.computer(reader, seed).unwrap(), EventFilter::new(scenario, Viewer::Side(reader)));
        while !self.is_over(battle.table(), 3) {
            if let Some(events) = battle.step() {
                for event in &events {
                    let Some(event) = filter.sees(scenario, event) else { continue };
                    let entry = narrate(scenario, &event).map(|entry| entry.for_viewer(scenario, &filter));
                    let seconds = crate::scene::motion::seconds(scenario, &event);
                    read.push(format!("{entry:?}, for {seconds} seconds"));
                }
                continue;
            }
            let (view, decision) = (battle.view(), battle.view().decision.as_ref().unwrap());
            let order = if decision.side == reader {
                let order = computer.decide(view, &|| battle.as_known()).unwrap();
                let units = view.units.iter().filter(|unit| unit.is_alive() || unit.spec.reserve.is_none());
                read.extend(
                    units.map(|unit| format!("{:?} {:?}", unit.state, unit.spells().collect::<Vec<_>>())),
                );
                let spells = &view.progress.modules.magic;
                read.extend(spells.running.iter().map(|it| format!("{:?} {:?}", it.casting, it.affects)));
                read.extend(computer.reasons().iter().map(|reason| reasons::sentence(scenario, reason)));
                let refusals: Vec<_> = (0..2 * ARMY)
                    .map(|at| check(view, &charge(ARMY * reader as u32 + 1, at)).err())
                    .collect();
                let lost = view.points_lost(self.keeper);
                read.push(format!(
                    "{decision:?} {:?} {:?} {:?} {refusals:?} {lost} {order:?}",
                    spells.casting, spells.delayed, view.progress.modules.baggage
                ));
                order
            } else {
                self.order(view)
            };
            battle.order(&order).unwrap();
        }
        (read, battle.snapshot())
    }
}

/// Fails at the first line that differs.
#[track_caller]
pub fn assert_read_alike([first, second]: [&[String]; 2], about: &str) {
    first.iter().zip(second).for_each(|(first, second)| assert_eq!(first, second, "{about}"));
    assert_eq!(first.len(), second.len(), "{about}");
}

#[test]
fn two_games_that_differ_only_in_a_secret_read_the_same_and_are_played_the_same() {
    let mut differed = Vec::new();
    for (secret, seed) in Secret::ALL.into_iter().flat_map(|secret| seeds(6).map(move |seed| (secret, seed)))
    {
        // Confusion shows itself in a unit that moves, and false ground in the way that it takes.
        let player = match seed % 6 {
            _ if secret == Secret::WhichSpell => PlayerKind::Hold,
            0 => PlayerKind::General,
            1 => PlayerKind::Recruit,
            _ => PlayerKind::Captain,
        };
        let [first, second] = pair(secret, seed).map(|half| half.read_by(player, seed));
        assert_read_alike([&first.0, &second.0], &format!("{secret:?}, seed {seed}"));
        differed.extend((first.1 != second.1).then_some(secret));
    }
    // A spell may be countered or fail, but not every time.
    assert!(Secret::ALL.iter().all(|secret| differed.contains(secret)), "{differed:?}");
}
