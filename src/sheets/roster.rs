//! An army's roster: each unit's numbers, and boxes to tick for its losses.

use super::entry::inks;
use super::map;
use super::prelude::*;
use crate::battle::FleeingKind;
use crate::battle::core::fire::arrows_left;
use crate::rules::ability::DiesTo;
use crate::rules::checks::loss_limits;
use crate::rules::man_to_man::Weapon;
use crate::rules::options::{ArmorModel, MoraleSystem, Sequence};
use crate::rules::{Inches, MissileKind, WizardMissile};
use crate::scenario::title_of_one;
use crate::scene::{abilities, narration};

/// Where a unit's name begins, and where its numbers and its boxes do.
const NAME_LEFT: f64 = 25.0;
const NUMBERS_LEFT: f64 = 196.0;
const NONE: &str = "–";

/// A column's head, its share of the width, and what it says of a unit.
type Column = (&'static str, f64, fn(&Entry, &Troop, &View) -> String);

fn distance(inches: Inches) -> String {
    if inches > Inches::ZERO { inches.to_string() } else { NONE.to_owned() }
}

fn if_in_a_unit(troop: &Troop, number: String) -> String {
    if troop.is_lone() { NONE.to_owned() } else { number }
}

fn columns(view: &View) -> Vec<Column> {
    let (options, is_skirmish) = (view.options(), view.scenario.is_skirmish());
    let mut columns: Vec<Column> = if is_skirmish {
        vec![
            ("Weapon (class)", 100.0, |entry, troop, view| {
                let weapon =
                    entry.man().filter(|_| troop.fights_as_a_man()).and_then(|man| man.weapons.first());
                weapon.map_or(NONE.to_owned(), |&it| {
                    format!("{} ({})", it.title(), view.man_tables().class(it))
                })
            }),
            ("Armor", 82.0, |entry, troop, _| {
                entry
                    .man()
                    .filter(|_| troop.fights_as_a_man())
                    .map_or(NONE.to_owned(), |man| man.body_armor.title())
            }),
        ]
    } else {
        vec![
            ("Class", 66.0, |_, troop, _| troop.class.title().to_owned()),
            ("Armor", 52.0, |entry, _, _| entry.unit.spec.armor.name().to_owned()),
        ]
    };
    columns.push(("Move", 27.0, |_, troop, _| distance(troop.pace.march)));
    columns.push(("Charge", 33.0, |_, troop, _| distance(troop.pace.charge)));
    columns.push(("Range", 30.0, |_, troop, _| {
        let ranges = [
            troop.missile().map(|it| it.range),
            troop.engine().map(|it| it.range),
            troop.caster().map(|it| it.range),
            troop.rocks().map(|it| it.range),
        ];
        distance(ranges.into_iter().flatten().next().unwrap_or(Inches::ZERO))
    }));
    if !is_skirmish && options.has_chainmail_morale() {
        columns.push(("Rating", 32.0, |_, troop, view| troop.rating(view.options()).to_string()));
    }
    let morale: Option<Column> = match options.morale {
        _ if options.sequence == Sequence::WarRound => {
            Some(("Quality", 34.0, |entry, _, _| entry.unit.spec.ratings.quality.to_string()))
        }
        MoraleSystem::Chainmail if is_skirmish => Some(("Check", 30.0, |entry, troop, _| {
            let checks = troop.fantastic().is_none() && !entry.man().is_some_and(|man| man.berserker);
            if checks { format!("{}+", troop.morale.needs) } else { NONE.to_owned() }
        })),
        MoraleSystem::Chainmail => {
            Some(("Check", 30.0, |_, troop, _| if_in_a_unit(troop, format!("{}+", troop.morale.needs))))
        }
        MoraleSystem::Moldvay | MoraleSystem::Denning => {
            Some(("Score", 30.0, |entry, _, _| entry.unit.spec.ratings.score.to_string()))
        }
        MoraleSystem::DayOfBattle | MoraleSystem::DayOfBattleAdvanced => {
            Some(("Grade", 30.0, |entry, troop, _| {
                if_in_a_unit(troop, entry.unit.spec.ratings.grade.to_string())
            }))
        }
        MoraleSystem::None => None,
    };
    columns.extend(morale);
    columns.push(("Points", 31.0, |entry, _, _| points(entry.unit.spec.worth(entry.unit.spec.figures))));
    columns
}

/// What it is: its type, and its formation or its other arms.
fn description(entry: &Entry, troop: &Troop, options: &Options) -> Vec<String> {
    let (unit, ratings) = (entry.unit, entry.unit.spec.ratings);
    let mut words = Vec::new();
    let mut say = |applies: bool, phrase: String| words.extend(applies.then_some(phrase));
    if let Some(man) = entry.man() {
        say(!unit.name().starts_with(&troop.title), troop.title.clone());
        say(man.leader, "leader".to_owned());
        say(man.berserker, "berserker".to_owned());
        if let Some(mount) = man.mount {
            let barded = if mount.barded { "barded " } else { "" };
            say(true, format!("on a {barded}{}", mount.horse.name().replace('-', " ")));
        }
        if let Some(missile) = unit.spec.single.as_ref().and_then(|single| single.missile) {
            say(true, missile.title());
        }
        let spares = man.weapons.iter().skip(1).filter(|&&weapon| weapon != Weapon::Dagger);
        let spares = list(spares.map(|weapon| weapon.title()), " and ");
        say(!spares.is_empty() && troop.fights_as_a_man(), format!("spare {spares}"));
        say(options.is_individual() && man.initiative != 0, format!("initiative {:+}", man.initiative));
    } else if troop.engine().is_some() {
        say(true, format!("{} with a crew of {}", troop.title, unit.spec.figures));
    } else if troop.is_lone() {
        say(unit.name() != troop.title, troop.title.clone());
        say(troop.has(Ability::Mounted), "mounted".to_owned());
    } else {
        let of_type = |troop: &Troop, figures| count(figures, &title_of_one(troop), &troop.title);
        say(unit.spec.types.is_empty(), of_type(troop, unit.spec.figures));
        unit.spec.types.iter().for_each(|(troop, figures)| say(true, of_type(troop, *figures)));
        say(unit.is_alive(), format!("{}, {} wide", unit.ranks.formation.name(), unit.layout.files));
    }
    say(options.morale == MoraleSystem::DayOfBattleAdvanced, ratings.training.name().to_owned());
    if options.sequence == Sequence::WarRound {
        say(ratings.initiative != 0, format!("initiative {:+}", ratings.initiative));
        say(ratings.skill != 0, format!("leader's skill {}", ratings.skill));
    }
    words.extend(unit.spec.tribe.as_ref().map(|tribe| format!("tribe {tribe}")));
    words
}

/// Where it is, and how it is faring.
fn situation(unit: &Unit, view: &View) -> Vec<String> {
    let place = match (unit.morale.fate, unit.joined_to) {
        _ if unit.presence.unknown.is_some() => "hidden".to_owned(),
        (Some(crate::battle::Fate::Destroyed), _) if unit.troop().is_lone() => "killed".to_owned(),
        (Some(fate), _) => narration::fate(fate).to_owned(),
        (None, _) if let Some(group) = unit.spec.arrives.filter(|_| unit.is_to_come()) => {
            format!(
                "arrives with {}, near {}",
                view.scenario.reinforcements[unit.spec.side][group].name,
                map::place(unit.spec.body().center)
            )
        }
        (None, _) if !unit.is_alive() => "not on the table".to_owned(),
        (None, Some(bearer)) => format!("with {}", view[bearer].name()),
        (None, None) => {
            format!("at {}, facing {}", map::place(unit.body.center), map::facing(unit.pose.facing))
        }
    };
    let flight = unit.morale.fleeing.map(|fleeing| fleeing.kind);
    let conditions = [
        (unit.is_hidden(), "hidden"),
        (unit.presence.illusory, "an illusion"),
        (unit.allegiance.turned, "gone over to the enemy"),
        (unit.is_aloft(), "in the air"),
        (unit.in_melee(), "in melee"),
        (flight == Some(FleeingKind::Retreat), "retreating"),
        (flight == Some(FleeingKind::Rout), "routing"),
        (unit.is_tired(), "tired"),
        (unit.is_stunned(), "stunned"),
        (unit.paralyzed() > 0, "paralyzed"),
        // These two could tell a unit from its illusion.
        (unit.history.unloaded && !unit.presence.doubled, "unloaded"),
        (unit.morale.checked && !unit.presence.doubled, "has passed its check"),
    ];
    let conditions = conditions.into_iter().filter(|it| it.0 && unit.is_alive()).map(|it| it.1.to_owned());
    let away = unit.allegiance.detached;
    let away = (away > 0 && unit.is_alive()).then(|| format!("{away} away, and not lost"));
    let chief = unit.spec.under.map(|chief| format!("under {}", view[chief].name()));
    [place].into_iter().chain(conditions).chain(away).chain(chief).collect()
}

/// Its special rules.
fn notes(entry: &Entry, troop: &Troop, options: &Options) -> String {
    let defense = troop.defense(options);
    let missile = troop.missile().filter(|_| !troop.is_single()).map(|missile| match missile.kind {
        MissileKind::Bow => "Bows: two shots if they stand still.",
        MissileKind::Crossbow => "Crossbows: one shot a turn.",
        MissileKind::HeavyCrossbow => "Heavy crossbows: +1, every other turn.",
        MissileKind::Thrown => "Thrown weapons.",
        MissileKind::Arquebus => "Arquebuses: every other turn.",
    });
    let plain = [
        (troop.pole_arm().is_some(), "Pole arms: an extra die to the front, in close order."),
        (troop.splits_move(), "May split-move and fire."),
        (troop.is_poorly_trained(), "Poorly trained: turns cost double."),
        (troop.has(Ability::Rest), "Fire from rests: +1."),
        (
            troop.is_commander(),
            "+1 on every die of a unit that he joins, and on each roll of others within 12″.",
        ),
    ];
    let plain =
        missile.into_iter().chain(plain.into_iter().filter(|it| it.0).map(|it| it.1)).map(str::to_owned);
    let defends = (defense != troop.class).then(|| format!("Defends as {}.", defense.title()));
    let secret = entry.unit.presence.spells_unknown && troop.caster().is_some();
    let secret = secret.then(|| "Spells that he has not been seen to cast are secret.".to_owned());
    // Two of the window's sentences tell the player what to drag.
    let abilities = abilities::in_words(troop, options).into_iter().map(|sentence| {
        (sentence.replace("Drag him against a unit to go with it:", "May go with a unit:"))
            .replace(": drag him onto it", "")
    });
    let bolt = troop.caster().map(|caster| match caster.missile {
        WizardMissile::Fireball { across } => format!("A fireball is {across} across."),
        WizardMissile::Lightning { width, length } => format!("A bolt is {length} by {width:.2}."),
    });
    let rock = troop.rocks().map(|rocks| format!("A rock's burst is {} across.", rocks.burst));
    list(plain.chain(defends).chain(abilities).chain(bolt).chain(rock).chain(secret), " ")
}

pub(super) fn boxes(entry: &Entry, view: &View) -> Vec<Boxes> {
    let (unit, troop, options) = (entry.unit, entry.unit.troop(), view.options());
    let check = unit.spec.ratings.casualty_check.filter(|_| !troop.is_lone());
    let limits = check.map(|check| loss_limits(troop, unit.spec.figures, check));
    let mut all = vec![Boxes { limits, ..Boxes::new("", unit.spec.figures, entry.lost()) }];
    if let Some(man) = entry.man().filter(|_| options.has_hit_points()) {
        all.push(Boxes::new("Hit points", man.health.most, man.health.most.saturating_sub(man.health.left)));
        if options.armor == ArmorModel::Ablative {
            let armor = view.man_tables().armor.armor_left(man) + man.health.dents;
            all.push(Boxes::new("Armor", armor, man.health.dents));
        }
    } else if let Some(DiesTo::InAll(hits @ 2..)) = troop.fantastic().map(|row| row.dies_to) {
        all.push(Boxes::new("Hits", hits, unit.injuries.wounds));
    }
    let kept = all.len();
    all.extend(
        troop.arrows().map(|all| Boxes::new("Enchanted arrows", all.min(100), all - arrows_left(unit))),
    );
    all.extend(troop.breath().map(|it| Boxes::new("Breaths", it.breaths.min(100), unit.used_up.breaths)));
    // What has been used up could tell a unit from its illusion.
    all[kept..].iter_mut().filter(|_| unit.presence.doubled).for_each(|boxes| boxes.ticked = 0);
    all.retain(|boxes| boxes.count > 0);
    all
}

/// Writes one cell in each column. Returns where the longest ends, down the page.
fn cells(
    drawing: &mut Drawing,
    columns: &[Column],
    y: f64,
    style: Style,
    cell: impl Fn(&Column) -> String,
) -> f64 {
    let stretch = (WIDTH - NUMBERS_LEFT) / columns.iter().map(|column| column.1).sum::<f64>();
    let (mut x, mut bottom) = (NUMBERS_LEFT, y);
    for (at, column) in columns.iter().enumerate() {
        let write = if at < 2 { Drawing::paragraph } else { Drawing::centered_paragraph };
        bottom = bottom.max(write(drawing, point(x, y), column.1 * stretch, &cell(column), style));
        x += column.1 * stretch;
    }
    bottom
}

fn row(entry: &Entry, view: &View, columns: &[Column], is_on_a_table: bool) -> Drawing {
    let (unit, troop, mut row) = (entry.unit, entry.troop(), Drawing::default());
    let (ink, style) = inks(if is_on_a_table { unit.side() } else { Side::Blue }, 7.5);
    row.rect(point(0.4, 3.5), point(20.0, 11.0), ink);
    row.centered(point(10.4, 9.0), &entry.number.to_string(), style);
    let width = NUMBERS_LEFT - NAME_LEFT - 6.0;
    let mut left = row.paragraph(point(NAME_LEFT, 2.5), width, unit.name(), Style::NAME);
    let situation = if is_on_a_table { situation(unit, view) } else { Vec::new() };
    let number = |column: &Column| column.2(entry, &troop, view);
    row.height = cells(&mut row, columns, 3.0, Style::CELL, number) + 1.5;
    let parts = [description(entry, &troop, view.options()), situation];
    let parts = parts.iter().filter(|words| !words.is_empty()).map(|words| capital(&words.join(", ")));
    let between = if Style::NOTE.width(&list(parts.clone(), " · ")) <= width { " · " } else { "\n" };
    left = row.paragraph(point(NAME_LEFT, left), width, &list(parts, between), Style::NOTE);
    for boxes in boxes(entry, view) {
        row.add(point(NUMBERS_LEFT, row.height), boxes.draw(WIDTH - NUMBERS_LEFT));
    }
    let notes = notes(entry, &troop, view.options());
    let right =
        row.paragraph(point(NUMBERS_LEFT, row.height - 1.0), WIDTH - NUMBERS_LEFT, &notes, Style::NOTE);
    row.height = left.max(right) + 3.0;
    row.rule(row.height, WIDTH, Ink::line(0.4, 0.45));
    row
}

/// The army's strength, and when it breaks or checks.
fn summary(view: &View, side: Side) -> String {
    let (scenario, options) = (&view.scenario, view.options());
    let (figures, total) = (scenario.army(side).map(|unit| unit.figures).sum::<u32>(), scenario.points(side));
    let lost = view.points_lost(side);
    let nation = scenario.file.army(side).nation_in_force(&scenario.rulebook, options);
    let facts = [
        Some(count(figures, "figure", "figures")),
        Some(format!("{} points", points(total))),
        (lost > 0.0).then(|| format!("{} lost so far", points(lost))),
        (!scenario.is_skirmish()).then(|| format!("breaks on losing over {}", points(total / 2.0))),
        scenario.is_skirmish().then(|| "every man has a dagger as his last spare".to_owned()),
        nation.map(|nation| format!("{}: {}", capital(&nation.name), nation.rule)),
    ];
    list(facts.into_iter().flatten(), " · ")
}

fn how_to_read(view: &View) -> &'static str {
    match (view.options().has_chainmail_morale(), view.scenario.is_skirmish()) {
        (true, false) => {
            "Tick a box for each figure lost. At the heavy box the unit must roll its Check on 2d6, or be removed. At the \
             gray box it is removed with no roll."
        }
        (true, true) if view.scenario.siege.is_some() => {
            "Tick a man's box when he is lost. Each troop type rolls its Check on 2d6 when a third of the attackers are \
             dead, and when two thirds of either side are. It adds 1 if a leader lives, and leaves if it fails."
        }
        (true, true) => {
            "Tick a man's box when he is lost. Each troop type rolls its Check on 2d6 when a third of the side is dead, \
             and again at two thirds. It adds 1 if a leader lives, and leaves if it fails."
        }
        (false, _) if matches!(view.options().morale, MoraleSystem::Moldvay | MoraleSystem::Denning) => {
            "Tick a box for each figure lost. At the first death, and again when half are down, roll 2d6: over the Score fails."
        }
        (false, _) => "Tick a box for each figure lost.",
    }
}

/// An army that is not on a table has no side and no positions.
pub fn add(pages: &mut Pages, view: &View, entries: &[Entry], side: Side, is_on_a_table: bool) {
    let (name, columns) = (view.scenario.file.army(side).name.trim(), columns(view));
    let title = match (is_on_a_table, name) {
        (false, "") => "An army".to_owned(),
        (false, name) => name.to_owned(),
        (true, "") => side.title().to_owned(),
        (true, name) => format!("{}: {name}", side.title()),
    };
    let heads = [true, false].map(|is_first| {
        let mut head = Drawing::default();
        if is_first {
            head.stack_text(WIDTH, &title, if is_on_a_table { Style::HEADING } else { Style::TITLE }, 0.0);
            head.stack_text(WIDTH, &summary(view, side), Style::CELL, 1.0);
            head.stack_text(WIDTH, how_to_read(view), Style::NOTE, 3.0);
        } else {
            head.stack_text(WIDTH, &format!("{title}, continued"), Style::SUBHEADING, 2.0);
        }
        let top = head.height;
        head.rule(top, WIDTH, Ink::line(0.9, 0.0));
        head.text(point(NAME_LEFT, top + 1.5), "Name", Style::HEAD);
        head.height = cells(&mut head, &columns, top + 1.5, Style::HEAD, |column| column.0.to_owned()) + 1.5;
        head.rule(head.height, WIDTH, Ink::line(0.5, 0.0));
        head
    });
    let own = entries.iter().filter(|entry| entry.unit.spec.side == side);
    let rows: Vec<_> = own.map(|entry| row(entry, view, &columns, is_on_a_table)).collect();
    pages.gap(12.0);
    // A roster that fits on one page is not split.
    let height = heads[0].height + rows.iter().map(|row| row.height).sum::<f64>();
    pages.need(if height <= HEIGHT { height } else { 0.0 });
    pages.rows(heads, rows);
}
