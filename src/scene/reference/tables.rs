//! The reference's tables, computed with the same rule functions that battles use.

use serde::Deserialize;

use crate::joust::{Aim, Cell, Position};
use crate::rules::ability::{Caster, DiesTo, Engine};
use crate::rules::fantasy::{Complexity, Spell};
use crate::rules::gunpowder::Color;
use crate::rules::man_to_man::{Blow, BodyArmor, Horse, Man, Mark, MissileWeapon, Mount, SingleShot, Weapon};
use crate::rules::missile::Volley;
use crate::rules::names::capital;
use crate::rules::variants::armor::Arm;
use crate::rules::variants::day_of_battle::{Column, Training};
use crate::rules::{Armor, Class, MissileKind, Pace, Rulebook, drill, scatter};
use crate::scene::prelude::*;

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Table {
    Troops,
    Morale,
    AgainstHorse,
    Melee,
    Missiles,
    PostMelee,
    Turns,
    Scatter,
    Engines,
    Weapons,
    Shots,
    Guns,
    Nations,
    Folk,
    Creatures,
    FantasyCombat,
    Casters,
    Spells,
    Joust,
    Armors,
    Damage,
    GradeModifiers,
    GradeResults,
    Allocation,
}

pub struct Grid {
    /// Explains how to read the table.
    pub caption: &'static str,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    fn new(head: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { caption: "", head, rows: rows.into_iter().collect() }
    }

    fn captioned(self, caption: &'static str) -> Self {
        Self { caption, ..self }
    }
}

macro_rules! cells {
    ($($cell:expr),+ $(; $rest:expr)?) => {
        [$($cell.to_string()),+].into_iter()$(.chain($rest.into_iter().map(|cell| cell.to_string())))?.collect::<Vec<_>>()
    };
}

const NONE: &str = "–";
/// More figures than this shoot in groups.
const LARGEST_GROUP: u32 = 20;

/// The table's columns: each kind of man or horse that can be a target.
fn targets() -> Vec<(String, Man, Mark)> {
    let man = |body_armor| Man::new(&[], body_armor);
    let men =
        BodyArmor::NAMES.iter().map(|&(_, body_armor)| (body_armor.title(), man(body_armor), Mark::Man));
    let horses = [("horse", false), ("barded horse", true)].map(|(title, barded)| {
        let mount = Some(Mount { horse: Horse::Medium, barded });
        (title.to_owned(), Man { mount, ..man(BodyArmor::None) }, Mark::Horse)
    });
    men.chain(horses).collect()
}

/// The first caster of each rank, from the wizard down.
fn ranks(rulebook: &Rulebook) -> impl Iterator<Item = (&Troop, Caster)> {
    (0..5).filter_map(move |rank| {
        let mut casters = rulebook.troops.iter().filter_map(|troop| Some((&**troop, troop.caster()?)));
        casters.find(|(_, caster)| caster.rank == rank)
    })
}

fn number(number: impl ToString, applies: bool) -> String {
    if applies { number.to_string() } else { NONE.to_owned() }
}

/// A distance, or a dash if there is none or it is zero.
fn or_none(inches: impl Into<Option<Inches>>) -> String {
    let inches = inches.into().unwrap_or(Inches::ZERO);
    number(inches, inches > Inches::ZERO)
}

impl Table {
    /// The table's row labels, for searching.
    pub(super) fn names(self) -> Vec<String> {
        let rows = self.grid(&Rulebook::stock(), &Options::default()).rows;
        rows.into_iter().map(|mut row| row.swap_remove(0)).collect()
    }

    pub fn grid(self, rulebook: &Rulebook, options: &Options) -> Grid {
        let (tables, men, fantasy) = (&rulebook.tables, &rulebook.man_to_man, &rulebook.fantasy);
        let troops = rulebook.troops.iter();
        match self {
            Self::Troops => {
                let rows = troops.filter(|troop| troop.is_mundane()).map(|troop| {
                    let engine_range = troop.engine().map(|engine| engine.range);
                    let range = or_none(troop.missile().map(|missile| missile.range).or(engine_range));
                    let (class, armor, pace) = (troop.class.title(), troop.armor.title(), troop.pace);
                    cells![troop.title, class, armor, pace.march, or_none(pace.charge), range, troop.points]
                });
                Grid::new(cells!["Troops", "Class", "Armor", "Move", "Charge", "Range", "Points"], rows)
                    .captioned("Points are for one figure, or for a whole engine.")
            }
            Self::Morale => {
                let rows = troops.filter(|troop| !troop.is_lone()).map(|troop| {
                    let losses = format!("1 in {}", troop.morale.one_in);
                    cells![troop.title, troop.rating(options), losses, troop.morale.needs]
                });
                Grid::new(cells!["Troops", "Rating", "Checks on losing", "Needs"], rows)
                    .captioned("The rating is for the sum after a melee. The check, on 2d6, is for losses.")
            }
            Self::AgainstHorse => {
                let troops = troops.filter(|troop| !troop.is_lone());
                let rows = troops.map(|troop| cells![troop.title; troop.morale.against_horse]);
                Grid::new(cells!["Troops"; Class::ALL[3..].iter().map(|class| class.title())], rows)
                    .captioned("What each needs on 2d6 to stand against a charge.")
            }
            Self::Melee => {
                let entry = |&(dice, per, needs): &(u32, u32, i32)| match per {
                    1 => format!("{dice} each, {}", on_die(needs)),
                    _ => format!("{dice} per {per}, {}", on_die(needs)),
                };
                let attackers = Class::ALL.iter().zip(&tables.melee);
                let rows = attackers.map(|(class, row)| cells![class.title(); row.iter().map(entry)]);
                Grid::new(cells![""; Class::ALL.map(Class::title)], rows)
                    .captioned("Attackers down the side. Dice for so many figures, and the face that kills.")
            }
            Self::Missiles => {
                let kills = |firing, armor| {
                    let volley = Volley::new(tables, firing, MissileKind::Bow, armor);
                    let [group] = volley.groups[..] else { return "two groups".to_owned() };
                    match group.low == group.high {
                        true => group.high.to_string(),
                        false => format!("{}, or {} on {}", group.low, group.high, on_die(volley.natural())),
                    }
                };
                let armors = Armor::NAMES.map(|named| named.1);
                let row = |firing: u32| cells![firing; armors.map(|armor| kills(firing, armor))];
                Grid::new(cells!["Shooting"; armors.map(Armor::title)], (1..=LARGEST_GROUP).map(row))
                    .captioned("The figures killed by so many shooting, on one die.")
            }
            Self::PostMelee => {
                let row = |&(least, verdict)| cells![format!("{least} or more"), working::verdict(verdict)];
                let rows = [cells!["Less", "fight on"]].into_iter().chain(tables.post_melee.iter().map(row));
                Grid::new(cells!["Difference", "The losers"], rows)
            }
            Self::Turns => {
                let names = ["heavy-foot", "levies", "heavy-horse"];
                let examples: Vec<_> = names.iter().filter_map(|name| rulebook.troop(name).ok()).collect();
                let rows = [22.5, 45.0, 90.0, 180.0].map(|degrees: f64| {
                    let (name, moves) = drill::turn(degrees, options).unwrap_or(("free", 0.0));
                    let costs = examples.iter().map(|troop| drill::turn_cost(troop, degrees, options));
                    cells![format!("Up to {degrees}°"), name, moves; costs]
                });
                Grid::new(cells!["Turn", "Called", "Moves"; examples.iter().map(|troop| &troop.title)], rows)
                    .captioned("By all the degrees turned in one move.")
            }
            Self::Scatter => {
                let row = |(miss, chance)| cells![working::miss(miss), percent(chance)];
                Grid::new(cells!["It falls", "Chance"], scatter::chances().into_iter().map(row))
            }
            Self::Engines => {
                let rows = troops.filter(|troop| troop.gun().is_none()).filter_map(|troop| {
                    let Engine { nearest, range, burst, every, crew, .. } = troop.engine()?;
                    Some(cells![troop.title, nearest, range, burst, every, crew])
                });
                Grid::new(cells!["Engine", "Nearest", "Furthest", "Burst", "Turns a shot", "Crew"], rows)
            }
            Self::Weapons => {
                let rows = Weapon::all().map(|weapon| {
                    let needs = |(_, man, mark)| Blow::plain(men, weapon, &man, mark).check.needs;
                    cells![weapon.title(), men.class(weapon); targets().into_iter().map(needs)]
                });
                Grid::new(cells!["", "class"; targets().into_iter().map(|target| target.0)], rows)
                    .captioned("What each weapon needs on 2d6 to kill.")
            }
            Self::Shots => {
                let rows = MissileWeapon::all().map(|weapon| {
                    let distances = [1.0, 3.0, 5.0].map(|sixths| men.range(weapon).times(sixths / 6.0));
                    let needs = targets().into_iter().map(|(_, man, mark)| {
                        let shots =
                            distances.map(|far| SingleShot::new(men, weapon, far, (&man, mark), false));
                        list(
                            shots.map(|shot| shot.map_or(NONE.to_owned(), |it| it.check.needs.to_string())),
                            "/",
                        )
                    });
                    cells![weapon.title(), men.range(weapon); needs]
                });
                Grid::new(cells!["", "range"; targets().into_iter().map(|target| target.0)], rows).captioned(
                    "What each needs on 2d6 at short, medium and long range. Each band is a third of the range.",
                )
            }
            Self::Guns => {
                let rows = troops.filter_map(|troop| {
                    let (engine, gun) = (troop.engine()?, troop.gun()?);
                    let sections = [Color::White, Color::Black].map(|color| {
                        let spans = gun.sections_of(color).into_iter().filter(|(from, to)| from < to);
                        list(spans.map(|(from, to)| format!("{}–{to}", from.get())), ", ")
                    });
                    Some(cells![troop.title, format!("{:.3}", gun.width), engine.every; sections])
                });
                Grid::new(cells!["Gun", "Rod's width", "Turns a shot", "White", "Black"], rows)
                    .captioned("The sections are measured from the muzzle.")
            }
            Self::Nations => {
                let rows = rulebook.nations.iter().map(|nation| cells![capital(&nation.name), nation.rule]);
                Grid::new(cells!["Nation", "Rule"], rows)
            }
            Self::Folk => {
                let folk = troops.filter(|troop| !troop.is_mundane() && troop.fantastic().is_none());
                let rows = folk.map(|troop| {
                    let (attack, defense) = (troop.class.title(), troop.defense(options).title());
                    let Pace { march, charge, .. } = troop.pace;
                    let fly = or_none(troop.wings().map(|wings| wings.pace));
                    let range = or_none(troop.missile().map(|missile| missile.range));
                    cells![troop.title, attack, defense, march, charge, fly, range, troop.points]
                });
                let head =
                    cells!["Troops", "Attack as", "Defend as", "Move", "Charge", "Fly", "Range", "Points"];
                Grid::new(head, rows)
            }
            Self::Creatures => {
                let rows = troops.filter_map(|troop| {
                    let own = troop.fantastic()?;
                    let attack = format!("{} {}", own.counts_as, troop.class.title());
                    let (defense, hits) = match own.dies_to {
                        DiesTo::AtOnce(hits) => (troop.defense(options).title(), format!("{hits} at once")),
                        DiesTo::InAll(hits) => (troop.defense(options).title(), format!("{hits} in all")),
                        DiesTo::Nothing => (NONE, "immune".to_owned()),
                    };
                    let missiles = if own.missiles { "hit" } else { "immune" };
                    let [march, charge] = [troop.pace.march, troop.pace.charge].map(or_none);
                    let fly = or_none(troop.wings().map(|wings| wings.pace));
                    Some(cells![
                        troop.title,
                        attack,
                        defense,
                        hits,
                        missiles,
                        march,
                        charge,
                        fly,
                        troop.points
                    ])
                });
                let head =
                    cells!["", "Attacks", "Defends", "Hits", "Missiles", "Move", "Charge", "Fly", "Points"];
                Grid::new(head, rows).captioned("Against ordinary troops, and on foot.")
            }
            Self::FantasyCombat => {
                let rows = fantasy.combat.iter().map(|(kind, row)| cells![kind.title(); row]);
                Grid::new(cells![""; fantasy.combat.keys().map(|kind| kind.title())], rows)
                    .captioned("Attackers down the side. On 2d6, the number drives back and more kills.")
            }
            Self::Casters => {
                let rows = ranks(rulebook).map(|(troop, Caster { rank, spells, spell_range, .. })| {
                    let range = spell_range.map_or("any".to_owned(), |range| range.to_string());
                    cells![troop.title, rank, spells, range, troop.rating(options), troop.points]
                });
                let head = cells!["Caster", "Rank", "Spells known", "Spell range", "Morale rating", "Points"];
                Grid::new(head, rows).captioned("A higher rank is a weaker caster.")
            }
            Self::Spells => {
                let rows = fantasy.spells.iter().map(|(&spell, row)| {
                    let rolls = ranks(rulebook).map(|(_, caster)| {
                        // Only a wizard may know it.
                        if spell == Spell::MovingTerrain && caster.rank > 0 {
                            return NONE.to_owned();
                        }
                        let Complexity { works, fails } = Complexity::of(fantasy, spell, caster.rank);
                        list([works, fails].map(|it| number(it, (2..=12).contains(&it))), " / ")
                    });
                    let kept_up = if row.maintained { "yes" } else { "no" };
                    cells![spell.title(), row.complexity, kept_up, number(row.turns, row.turns > 0); rolls]
                });
                let casters = ranks(rulebook).map(|(troop, _)| &troop.title);
                Grid::new(cells!["Spell", "Complexity", "Kept up", "Most turns"; casters], rows).captioned(
                    "On 2d6 it works at once on the first number or more, and fails on the second or less.",
                )
            }
            Self::Joust => {
                let rows = Aim::ALL.map(|aim| {
                    let numbers: Vec<_> = aim.positions().map(Position::number).collect();
let allowed = if numbers.len() == Position::ALL.len() { "any".to_owned() } else { list(numbers, " ") };
                    cells![aim.title(), allowed; Position::ALL.map(|position| Cell::at(aim, position).letters())]
                });
                let positions =
                    Position::ALL.map(|position| format!("{} {}", position.number(), position.title()));
                Grid::new(cells!["Aim", "Allows"; positions], rows).captioned(crate::scene::joust::LEGEND)
            }
            Self::Armors => {
                let mut armors: Vec<_> = men.armor.armors.iter().collect();
                armors.sort_by_key(|(_, row)| -row.class);
                let rows = armors.into_iter().map(|(body_armor, row)| {
                    cells![body_armor.title(), row.class, row.reduction, row.value, row.points]
                });
                Grid::new(cells!["Armor", "Class", "Reduction", "Value", "Ablative points"], rows)
                    .captioned("Each armor model reads only the columns that it needs.")
            }
            Self::Damage => {
                let row = |title: String, arm: Arm| {
                    let it = men.armor.arm(arm);
                    cells![title, format!("d{}", it.damage), format!("d{}", it.penetration), it.fixed]
                };
                let missiles = row("any missile".to_owned(), Arm::Missile(MissileWeapon::ShortBow));
                let weapons = Weapon::all().map(|weapon| row(weapon.title(), Arm::Melee(weapon)));
                Grid::new(
                    cells!["Weapon", "Damage", "Penetration", "Fixed damage"],
                    weapons.chain([missiles]),
                )
                .captioned("The last two columns are for the penetration model alone.")
            }
            Self::GradeModifiers => {
                let factors = rulebook.variants.day_of_battle.factors.iter();
                let rows = factors.map(|(factor, adds)| cells![factor.title(), format!("{adds:+}")]);
                Grid::new(cells!["Modifier", "Adds"], rows)
                    .captioned("Losses count for each figure lost this turn. The others count once.")
            }
            Self::GradeResults => {
                let columns = &rulebook.variants.day_of_battle.columns;
                let rows = Training::NAMES.map(|(name, training)| {
                    let Column { fail, carry_on, advance } = columns[&training];
                    cells![
                        capital(name),
                        format!("{} or less", fail - 1),
                        format!("{fail}–{}", carry_on - 1),
                        format!("{carry_on}–{}", advance - 1),
                        format!("{advance} or more"),
                        format!("{} or {carry_on}", carry_on - 1)
                    ]
                });
                let head = cells!["Training", "Break", "Fail", "Carry On", "Advance", "Saving throw"];
                Grid::new(head, rows).captioned(
                    "By the total. The basic game has only the first row, with no Advance or saving throw.",
                )
            }
            Self::Allocation => {
                let faces = rulebook.variants.war_round.allocation.iter().enumerate();
                let rows = faces.map(|(at, &(share, tenths))| {
                    cells![at + 1, format!("{share:+}%"), format!("{:.1}", f64::from(tenths) / 10.0)]
                });
                Grid::new(cells!["d8", "That target's share", "Confusion"], rows)
                    .captioned("One d8 for each target after the first.")
            }
        }
    }
}
