//! The reference's tables, computed with the same rule functions that battles use.

use serde::Deserialize;

use crate::rules::ability::{Caster, DiesTo};
use crate::rules::fantasy::{Complexity, Spell};
use crate::rules::gunpowder::Color;
use crate::rules::man_to_man::{Blow, BodyArmor, Horse, Man, Mark, MissileWeapon, Mount, SingleShot, Weapon};
use crate::rules::missile::Volley;
use crate::rules::names::capital;
use crate::rules::variants::armor::Arm;
use crate::rules::variants::day_of_battle::{Column, Training};
use crate::rules::{Armor, Class, Inches, MissileKind, Options, Rulebook, Troop, drill, scatter};
use crate::scene::working::{self, list, on_die, percent};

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
        (
            title.to_owned(),
            Man { mount: Some(Mount { horse: Horse::Medium, barded }), ..man(BodyArmor::None) },
            Mark::Horse,
        )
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

impl Table {
    /// The table's row labels, for searching.
    pub(super) fn names(self) -> Vec<String> {
        self.grid(&Rulebook::stock(), &Options::default())
            .rows
            .into_iter()
            .map(|mut row| row.swap_remove(0))
            .collect()
    }

    pub fn grid(self, rulebook: &Rulebook, options: &Options) -> Grid {
        let (tables, men, fantasy) = (&rulebook.tables, &rulebook.man_to_man, &rulebook.fantasy);
        let troops = |wanted: fn(&Troop) -> bool, row: &dyn Fn(&Troop) -> Vec<String>| {
            rulebook.troops.iter().filter(|troop| wanted(troop)).map(|troop| row(troop)).collect()
        };
        let or_none = |inches: Option<Inches>| {
            inches
                .filter(|&inches| inches > Inches::ZERO)
                .map_or(NONE.to_owned(), |inches| inches.to_string())
        };
        let (caption, head, rows) = match self {
            Self::Troops => (
                "Points are for one figure, or for a whole engine.",
                cells!["Troops", "Class", "Armor", "Move", "Charge", "Range", "Points"],
                troops(Troop::is_mundane, &|troop| {
                    let range = troop
                        .missile()
                        .map(|missile| missile.range)
                        .or(troop.engine().map(|engine| engine.range));
                    cells![
                        troop.title,
                        troop.class.title(),
                        troop.armor.title(),
                        troop.pace.march,
                        or_none(Some(troop.pace.charge)),
                        or_none(range),
                        troop.points
                    ]
                }),
            ),
            Self::Morale => (
                "The rating is for the sum after a melee. The check, on 2d6, is for losses.",
                cells!["Troops", "Rating", "Checks on losing", "Needs"],
                troops(|troop| !troop.is_lone(), &|troop| {
                    cells![
                        troop.title,
                        troop.rating(options),
                        format!("1 in {}", troop.morale.one_in),
                        troop.morale.needs
                    ]
                }),
            ),
            Self::AgainstHorse => (
                "What each needs on 2d6 to stand against a charge.",
                cells!["Troops"; Class::ALL[3..].iter().map(|class| class.title())],
                troops(|troop| !troop.is_lone(), &|troop| cells![troop.title; troop.morale.against_horse]),
            ),
            Self::Melee => {
                let entry = |&(dice, per, needs): &(u32, u32, i32)| match per {
                    1 => format!("{dice} each, {}", on_die(needs)),
                    _ => format!("{dice} per {per}, {}", on_die(needs)),
                };
                (
                    "Attackers down the side. Dice for so many figures, and the face that kills.",
                    cells![""; Class::ALL.map(Class::title)],
                    Class::ALL
                        .iter()
                        .zip(&tables.melee)
                        .map(|(class, row)| cells![class.title(); row.iter().map(entry)])
                        .collect(),
                )
            }
            Self::Missiles => {
                let kills = |firing, armor| {
                    let volley = Volley::new(tables, firing, MissileKind::Bow, armor);
                    match volley.groups[..] {
                        [group] if group.low == group.high => group.high.to_string(),
                        [group] => {
                            format!("{}, or {} on {}", group.low, group.high, on_die(volley.natural()))
                        }
                        _ => "two groups".to_owned(),
                    }
                };
                (
                    "The figures killed by so many shooting, on one die.",
                    cells!["Shooting"; Armor::NAMES.map(|named| named.1.title())],
                    (1..=LARGEST_GROUP)
                        .map(|firing| cells![firing; Armor::NAMES.map(|named| kills(firing, named.1))])
                        .collect(),
                )
            }
            Self::PostMelee => {
                let bands = tables
                    .post_melee
                    .iter()
                    .map(|&(least, verdict)| cells![format!("{least} or more"), working::verdict(verdict)]);
                (
                    "",
                    cells!["Difference", "The losers"],
                    [cells!["Less", "fight on"]].into_iter().chain(bands).collect(),
                )
            }
            Self::Turns => {
                let examples: Vec<_> = ["heavy-foot", "levies", "heavy-horse"]
                    .into_iter()
                    .filter_map(|name| rulebook.troop(name).ok())
                    .collect();
                let row = |degrees: f64| {
                    let (name, moves) = drill::turn(degrees, options).unwrap_or(("free", 0.0));
                    let costs = examples.iter().map(|troop| drill::turn_cost(troop, degrees, options));
                    cells![format!("Up to {degrees}°"), name, moves; costs]
                };
                (
                    "By all the degrees turned in one move.",
                    cells!["Turn", "Called", "Moves"; examples.iter().map(|troop| &troop.title)],
                    [22.5, 45.0, 90.0, 180.0].map(row).to_vec(),
                )
            }
            Self::Scatter => (
                "",
                cells!["It falls", "Chance"],
                scatter::chances()
                    .into_iter()
                    .map(|(miss, chance)| cells![working::miss(miss), percent(chance)])
                    .collect(),
            ),
            Self::Engines => (
                "",
                cells!["Engine", "Nearest", "Furthest", "Burst", "Turns a shot", "Crew"],
                rulebook
                    .troops
                    .iter()
                    .filter_map(|troop| {
                        let engine = troop.engine().filter(|_| troop.gun().is_none())?;
                        Some(cells![
                            troop.title,
                            engine.nearest,
                            engine.range,
                            engine.burst,
                            engine.every,
                            engine.crew
                        ])
                    })
                    .collect(),
            ),
            Self::Weapons => (
                "What each weapon needs on 2d6 to kill.",
                cells!["", "class"; targets().into_iter().map(|target| target.0)],
                Weapon::all()
                    .map(|weapon| {
                        let needs = targets()
                            .into_iter()
                            .map(|(_, man, mark)| Blow::plain(men, weapon, &man, mark).check.needs);
                        cells![weapon.title(), men.class(weapon); needs]
                    })
                    .collect(),
            ),
            Self::Shots => (
                "What each needs on 2d6 at short, medium and long range. Each band is a third of the range.",
                cells!["", "range"; targets().into_iter().map(|target| target.0)],
                MissileWeapon::all()
                    .map(|weapon| {
                        let needs = targets().into_iter().map(|(_, man, mark)| {
                            let shot = |sixths: f64| {
                                SingleShot::new(
                                    men,
                                    weapon,
                                    men.range(weapon).times(sixths / 6.0),
                                    (&man, mark),
                                    false,
                                )
                            };
                            list(
                                [1.0, 3.0, 5.0].map(|sixths| {
                                    shot(sixths).map_or(NONE.to_owned(), |shot| shot.check.needs.to_string())
                                }),
                                "/",
                            )
                        });
                        cells![weapon.title(), men.range(weapon); needs]
                    })
                    .collect(),
            ),
            Self::Guns => {
                let row = |troop: &Troop| {
                    let (engine, gun) = (troop.engine()?, troop.gun()?);
                    let sections = [Color::White, Color::Black].map(|color| {
                        let spans = gun.sections_of(color).into_iter().filter(|(from, to)| from < to);
                        list(spans.map(|(from, to)| format!("{}–{to}", from.get())), ", ")
                    });
                    Some(cells![troop.title, format!("{:.3}", gun.width), engine.every; sections])
                };
                (
                    "The sections are measured from the muzzle.",
                    cells!["Gun", "Rod's width", "Turns a shot", "White", "Black"],
                    rulebook.troops.iter().filter_map(|troop| row(troop)).collect(),
                )
            }
            Self::Nations => (
                "",
                cells!["Nation", "Rule"],
                rulebook.nations.iter().map(|nation| cells![capital(&nation.name), nation.rule]).collect(),
            ),
            Self::Folk => (
                "",
                cells!["Troops", "Attack as", "Defend as", "Move", "Charge", "Fly", "Range", "Points"],
                troops(|troop| !troop.is_mundane() && troop.fantastic().is_none(), &|troop| {
                    cells![
                        troop.title,
                        troop.class.title(),
                        troop.defense(options).title(),
                        troop.pace.march,
                        troop.pace.charge,
                        or_none(troop.wings().map(|wings| wings.pace)),
                        or_none(troop.missile().map(|missile| missile.range)),
                        troop.points
                    ]
                }),
            ),
            Self::Creatures => {
                let row = |troop: &Troop| {
                    let own = troop.fantastic()?;
                    let (defense, hits) = match own.dies_to {
                        DiesTo::AtOnce(hits) => (troop.defense(options).title(), format!("{hits} at once")),
                        DiesTo::InAll(hits) => (troop.defense(options).title(), format!("{hits} in all")),
                        DiesTo::Nothing => (NONE, "immune".to_owned()),
                    };
                    Some(cells![
                        troop.title,
                        format!("{} {}", own.counts_as, troop.class.title()),
                        defense,
                        hits,
                        if own.missiles { "hit" } else { "immune" },
                        or_none(Some(troop.pace.march)),
                        or_none(Some(troop.pace.charge)),
                        or_none(troop.wings().map(|wings| wings.pace)),
                        troop.points
                    ])
                };
                (
                    "Against ordinary troops, and on foot.",
                    cells!["", "Attacks", "Defends", "Hits", "Missiles", "Move", "Charge", "Fly", "Points"],
                    rulebook.troops.iter().filter_map(|troop| row(troop)).collect(),
                )
            }
            Self::FantasyCombat => (
                "Attackers down the side. On 2d6, the number drives back and more kills.",
                cells![""; fantasy.combat.keys().map(|kind| kind.title())],
                fantasy.combat.iter().map(|(kind, row)| cells![kind.title(); row]).collect(),
            ),
            Self::Casters => (
                "A higher rank is a weaker caster.",
                cells!["Caster", "Rank", "Spells known", "Spell range", "Morale rating", "Points"],
                ranks(rulebook)
                    .map(|(troop, caster)| {
                        let range = caster.spell_range.map_or("any".to_owned(), |range| range.to_string());
                        cells![
                            troop.title,
                            caster.rank,
                            caster.spells,
                            range,
                            troop.rating(options),
                            troop.points
                        ]
                    })
                    .collect(),
            ),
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
                (
                    "On 2d6 it works at once on the first number or more, and fails on the second or less.",
                    cells!["Spell", "Complexity", "Kept up", "Most turns"; ranks(rulebook).map(|it| &it.0.title)],
                    rows.collect(),
                )
            }
            Self::Armors => {
                let mut armors: Vec<_> = men.armor.armors.iter().collect();
                armors.sort_by_key(|(_, row)| -row.class);
                let rows = armors.into_iter().map(|(body_armor, row)| {
                    cells![body_armor.title(), row.class, row.reduction, row.value, row.points]
                });
                (
                    "Each armor model reads only the columns that it needs.",
                    cells!["Armor", "Class", "Reduction", "Value", "Ablative points"],
                    rows.collect(),
                )
            }
            Self::Damage => {
                let row = |title: String, arm: Arm| {
                    let it = men.armor.arm(arm);
                    cells![title, format!("d{}", it.damage), format!("d{}", it.penetration), it.fixed]
                };
                let missiles = row("any missile".to_owned(), Arm::Missile(MissileWeapon::ShortBow));
                let weapons = Weapon::all().map(|weapon| row(weapon.title(), Arm::Melee(weapon)));
                (
                    "The last two columns are for the penetration model alone.",
                    cells!["Weapon", "Damage", "Penetration", "Fixed damage"],
                    weapons.chain([missiles]).collect(),
                )
            }
            Self::GradeModifiers => {
                let factors = rulebook.variants.day_of_battle.factors.iter();
                (
                    "Losses count for each figure lost this turn. The others count once.",
                    cells!["Modifier", "Adds"],
                    factors.map(|(factor, adds)| cells![factor.title(), format!("{adds:+}")]).collect(),
                )
            }
            Self::GradeResults => {
                let row = |(name, training): (&str, Training)| {
                    let Column { fail, carry_on, advance } =
                        rulebook.variants.day_of_battle.columns[&training];
                    cells![
                        capital(name),
                        format!("{} or less", fail - 1),
                        format!("{fail}–{}", carry_on - 1),
                        format!("{carry_on}–{}", advance - 1),
                        format!("{advance} or more"),
                        format!("{} or {carry_on}", carry_on - 1)
                    ]
                };
                (
                    "By the total. The basic game has only the first row, with no Advance or saving throw.",
                    cells!["Training", "Break", "Fail", "Carry On", "Advance", "Saving throw"],
                    Training::NAMES.map(row).to_vec(),
                )
            }
            Self::Allocation => {
                let faces = rulebook.variants.war_round.allocation.iter().enumerate();
                let rows = faces.map(|(at, &(share, tenths))| {
                    cells![at + 1, format!("{share:+}%"), format!("{:.1}", f64::from(tenths) / 10.0)]
                });
                (
                    "One d8 for each target after the first.",
                    cells!["d8", "That target's share", "Confusion"],
                    rows.collect(),
                )
            }
        };
        Grid { caption, head, rows }
    }
}
