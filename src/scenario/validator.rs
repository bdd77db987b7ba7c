//! Validation builds every valid part of a scenario, and lists the problems with the rest. A battle needs a scenario
//! with no problems; the editor and the army builder can show one that has some.

use super::load::check_format;
use super::prelude::*;
use crate::rules::options::{Light, PRESET};

pub const TABLE_SIDE: RangeInclusive<f64> = 12.0..=400.0;
pub const TURNS: RangeInclusive<u32> = 1..=1000;
/// What may stand beside an objective's flag. Each is the name of its picture.
pub const PROPS: [&str; 2] = ["baggage", "hoard"];
/// `MOST_UNITS` and `MOST_FIGURES` are limits on each army.
const MOST_UNITS: usize = 1000;
const MOST_FIGURES: u32 = 25_000;
const MOST_FEATURES: usize = 500;
const MOST_TERRAIN_POINTS: usize = 10_000;
const MOST_OBJECTIVES: usize = 50;
const MOST_TROOP_TYPES: usize = 200;
const LONGEST_BRIEFING: usize = 10_000;

pub struct Validator {
    /// The scenario without the parts that could not be built. It can be played only if there are no problems.
    pub scenario: Scenario,
    pub problems: Vec<Problem>,
    /// For each unit built, its side and its index in that army as written.
    written: Vec<(Side, usize)>,
    /// The rulebook, with the scenario's own troop types added.
    book: Arc<Rulebook>,
}

impl Validator {
    pub fn of(file: ScenarioFile, rulebook: Arc<Rulebook>, scale: Scale) -> Self {
        Self::made(file, rulebook, scale, true)
    }

    /// Validates the armies without placing them. Positions are not checked, and an army may be empty.
    pub fn off_the_table(file: ScenarioFile, rulebook: Arc<Rulebook>, scale: Scale) -> Self {
        Self::made(file, rulebook, scale, false)
    }

    pub fn id(&self, side: Side, at: usize) -> Option<UnitId> {
        self.written.binary_search(&(side, at)).ok().map(|index| UnitId(index as u32))
    }

    pub fn spec(&self, side: Side, at: usize) -> Option<&UnitSpec> {
        self.id(side, at).map(|id| self.scenario.unit(id))
    }

    /// Each unit, with its side and its place in that side's army as written.
    pub fn units(&self) -> impl DoubleEndedIterator<Item = ((Side, usize), &UnitSpec)> {
        self.written.iter().copied().zip(self.scenario.units.iter().map(Arc::as_ref))
    }

    pub fn problem_at(&self, place: &Place) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.place == *place)
    }

    pub fn troop_types(&self) -> &[Arc<Troop>] {
        &self.book.troops
    }

    pub fn troop(&self, name: &str) -> Option<Arc<Troop>> {
        self.book.troop_or_character(name).ok()
    }

    pub fn rulebook(&self) -> &Rulebook {
        &self.book
    }

    /// The unit that `recruit` would be in `side`'s army, or why it is invalid.
    pub fn build_unit(&self, side: Side, recruit: &Recruit) -> Result<UnitSpec, String> {
        let Scenario { file, options, .. } = &self.scenario;

        let nation = file.army(side).nation_in_force(&self.book, options);
        let unit = recruit.spec(&ArmyContext { side, rulebook: &self.book, options, nation })?;
        plain_name(&unit.name).map(|()| unit)
    }

    fn made(file: ScenarioFile, rulebook: Arc<Rulebook>, scale: Scale, on_a_table: bool) -> Self {
        let scenario = Scenario {
            ground: Ground::new(Vector::ONE, Vec::new()),
            file,
            rulebook: rulebook.clone(),
            scale,
            options: Options::default(),
            objectives: Vec::new(),
            first_holders: Vec::new(),
            props: Vec::new(),
            zones: None,
            siege: None,
            goals: Default::default(),
            withdraws_by: [None; 2],
            reinforcements: Default::default(),
            units: Vec::new(),
            army_ratings: Default::default(),
            longest_range: 0.0,
            is_fantasy: false,
            has_secrets: false,
            has_wagons: false,
            changed: None,
        };
        let mut validator = Self { scenario, problems: Vec::new(), written: Vec::new(), book: rulebook };
        let file = validator.scenario.file.clone();
        validator.problems.extend(check_format(file.format).err());
        validator.note(Place::Name, plain_name(&file.name));
        let letters = file.briefing.chars().count();
        let letters = bounded("the number of letters in a briefing", letters, 0..=LONGEST_BRIEFING);
        validator.note(Place::Briefing, letters.and(plain_text(&file.briefing, &['\n', '\t'])));
        validator.note(Place::Turns, bounded("turns", file.turns, TURNS));
        validator.note(Place::Scale, check_scale(&file, scale));
        validator.options(&file);
        validator.own_troops(&file);
        validator.ground(&file);
        validator.note(Place::Map, file.map.as_ref().map_or(Ok(()), map::MapFile::check));
        siege::build(&mut validator.scenario, &mut validator.problems);
        validator.objectives(&file);
        validator.zones(&file);
        Side::BOTH.into_iter().for_each(|side| validator.army(&file, side, on_a_table));
        validator.note(Place::War, file.war.as_ref().map_or(Ok(()), ratings::check_war));
        ledges::step_back(&mut validator.scenario);
        super::figure_names::make_singular(&mut validator.scenario.units);
        references::resolve(&mut validator.scenario, &validator.written, &mut validator.problems);
        validator.finish();
        if on_a_table {
            siege::check_playable(&validator.scenario, &validator.written, &mut validator.problems);
        }
        validator
    }

    fn note<T>(&mut self, place: Place, result: Result<T, impl ToString>) -> Option<T> {
        place.blame(result).map_err(|problem| self.problems.push(problem)).ok()
    }

    fn refuse(&mut self, place: Place, cause: String) {
        self.problems.push(Problem { place, cause });
    }

    /// The first `most` items of `all`. Notes a problem if there are more.
    fn up_to<'a, T>(&mut self, all: &'a [T], most: usize, what: &str, place: fn(usize) -> Place) -> &'a [T] {
        if all.len() > most {
            self.refuse(place(most), format!("there may be up to {most} {what}, not {}", all.len()));
        }
        &all[..all.len().min(most)]
    }

    fn options(&mut self, file: &ScenarioFile) {
        // Apply a preset first, so that the other options override it.
        let (presets, others): (Vec<_>, Vec<_>) =
            file.rules.iter().partition(|rule| names::same(rule.0, PRESET));
        let mut given = Vec::new();
        for (name, value) in presets.into_iter().chain(others) {
            let set = self.scenario.options.set(name, value);
            let Some(option) = self.note(Place::Rule(name.clone()), set) else { continue };
            if given.contains(&option) {
                self.refuse(Place::Rule(name.clone()), format!("the option \"{option}\" is given twice"));
            }
            given.push(option);
        }
    }

    fn own_troops(&mut self, file: &ScenarioFile) {
        let troops = self.up_to(&file.troops, MOST_TROOP_TYPES, "troop types of its own", Place::Troop);
        for (at, raw) in troops.iter().enumerate() {
            if troops[..at].iter().any(|earlier| names::same(&earlier.name, &raw.name)) {
                self.refuse(
                    Place::Troop(at),
                    format!("there is a troop type called \"{}\" already", raw.name),
                );
            } else if let Some(troop) = self.note(Place::Troop(at), custom::troop(raw, &self.book)) {
                // It replaces a stock type of the same name, so that a new stock type breaks no file.
                let all = &mut Arc::make_mut(&mut self.book).troops;
                all.retain(|stock| !names::same(&stock.name, &troop.name));
                all.push(Arc::new(troop));
            }
        }
    }

    fn ground(&mut self, file: &ScenarioFile) {
        let sides = [("the table's width", file.table.width), ("the table's depth", file.table.depth)];
        let size = sides
            .map(|(what, inches)| self.note(Place::Table, bounded(what, inches, TABLE_SIDE)).unwrap_or(96.0));
        let terrain = self.up_to(&file.terrain, MOST_FEATURES, "pieces of terrain", Place::Terrain);
        let (scale, mut points, mut features) = (self.scenario.scale, 0, Vec::new());
        for (at, raw) in terrain.iter().enumerate() {
            points += raw.shape.clone().points_mut().len();
            let within = bounded("the number of points in all the terrain", points, 0..=MOST_TERRAIN_POINTS);
            features.extend(self.note(Place::Terrain(at), within.and_then(|_| raw.checked(scale))));
        }
        if scale == Scale::Skirmish {
            building::raise_walls(&mut features);
        }
        self.scenario.ground = Ground::new(size.into(), features);
    }

    fn objectives(&mut self, file: &ScenarioFile) {
        let objectives = self.up_to(&file.objectives, MOST_OBJECTIVES, "objectives", Place::Objective);
        for (at, raw) in objectives.iter().enumerate() {
            let added = add_objective(&mut self.scenario, raw, &objectives[..at]);
            self.note(Place::Objective(at), added);
        }
    }

    fn zones(&mut self, file: &ScenarioFile) {
        let size = self.scenario.ground.size;
        let zones = Side::BOTH.map(|side| {
            self.note(Place::Army(side), file.army(side).zone.map(|raw| Zone::checked(raw, size)).transpose())
        });
        match zones {
            [Some(Some(red)), Some(Some(blue))] => {
                if red.rect().overlaps(&blue.rect()) {
                    self.refuse(Place::Army(Side::Blue), "the two armies' zones overlap".to_owned());
                }
                self.scenario.zones = Some([red, blue]);
            }
            [Some(red), Some(blue)] if red.is_some() != blue.is_some() => {
                let without = if red.is_none() { Side::Red } else { Side::Blue };
                let [has, lacks] = [without.other(), without].map(Side::title);
                self.refuse(Place::Army(without), format!("{has} has a `zone`, so {lacks} needs one too"));
            }
            _ => {}
        }
    }

    fn army(&mut self, file: &ScenarioFile, side: Side, on_a_table: bool) {
        let (army, book) = (file.army(side), self.book.clone());
        self.note(Place::Army(side), plain_name(&army.name));
        self.note(Place::Army(side), army.nation.as_ref().map(|name| book.nation(name)).transpose());
        self.scenario.army_ratings[side] =
            self.note(Place::Army(side), ArmyRatings::of(army, &book)).unwrap_or_default();
        let count = bounded("the number of an army's units", army.len(), 0..=MOST_UNITS);
        if self.note(Place::Unit(side, MOST_UNITS), count).is_none() {
            return;
        }
        let mut starting_units = Vec::new();
        for (at, recruit) in army.recruits().enumerate() {
            let unit = self.starting_unit(side, &recruit, on_a_table);
            starting_units.extend(self.note(Place::Unit(side, at), unit).map(|unit| (at, unit)));
        }
        if self.scenario.scale == Scale::Mass {
            number_namesakes(&mut starting_units);
        }
        let (mut figures, all_were_read) = (0, starting_units.len() == army.len());
        for (at, unit) in starting_units {
            figures += unit.figures;
            let total = bounded("the number of an army's figures", figures, 0..=MOST_FIGURES);
            if self.note(Place::Unit(side, at), total).is_none() {
                break;
            }
            let stands = if on_a_table { has_room(&unit, &self.scenario) } else { Ok(()) };
            self.note(Place::Unit(side, at), check_unique(&unit, &self.scenario).and(stands));
            self.scenario.units.push(Arc::new(unit));
            self.written.push((side, at));
        }
        if on_a_table
            && all_were_read
            && self.scenario.army(side).all(|unit| unit.troop.is_commander() || unit.is_wagon)
        {
            self.refuse(Place::Army(side), format!("{} has no troops", side.title()));
        }
    }

    fn starting_unit(&self, side: Side, recruit: &Recruit, on_a_table: bool) -> Result<UnitSpec, String> {
        let Scenario { scale, ground, .. } = &self.scenario;
        require!(recruit.scale() == *scale, "a battle has either `units` or single `figures`, not both");
        let mut unit = self.build_unit(side, recruit)?;
        let army = self.scenario.file.army(side);
        unit.arrives = army.reinforcement_of(recruit)?;
        let edge = unit.arrives.and_then(|group| Edge::find(army.reinforcements[group].edge.as_ref()?).ok());
        if let Some(edge) = edge {
            let near = recruit.stand().map(|(at, _)| on_table(at.into(), ground.size)).transpose()?;
            unit.pose = reinforcement::at_the_edge(edge, ground.size, &unit, near);
        } else if on_a_table {
            let (at, facing) = recruit.stand().ok_or("say where it stands, with `at` and `facing`")?;
            let center = on_table(at.into(), ground.size)?;
            unit.pose = Pose::centered(center, angle("facing", facing)?, unit.layout().depth());
        }
        Ok(unit)
    }

    fn finish(&mut self) {
        let Scenario {
            options, units, rulebook, scale, longest_range, is_fantasy, has_secrets, siege, ..
        } = &mut self.scenario;
        let conflict = ratings::conflict(options, *scale, units.iter().map(Arc::as_ref)).err();
        let conflict = conflict.or_else(|| siege.as_ref()?.conflict(options));
        self.problems
            .extend(conflict.map(|(option, cause)| Problem { place: Place::Rule(option.to_owned()), cause }));
        let missiles = units.iter().filter_map(|unit| unit.troop.missile());
        *longest_range = missiles.map(|missile| missile.range.get()).fold(0.0, f64::max);
        *is_fantasy = options.light != Light::Day || units.iter().any(|unit| !unit.troop.is_mundane());
        let is_secretive = |unit: &Arc<UnitSpec>| {
            unit.in_ambush || unit.troop.invisibility().is_some() || unit.troop.spells().next().is_some()
        };
        *has_secrets = units.iter().any(is_secretive) || (options.is_on("baggage") && *scale == Scale::Mass);
        *has_secrets |= siege.as_ref().is_some_and(Siege::has_secrets);

        units.extend(reserves::of(units, rulebook));
        let mut figures = 0;
        for unit in units.iter_mut().map(Arc::make_mut) {
            (unit.first_figure, figures) = (figures, figures + unit.figures);
        }
        self.scenario.has_wagons = units.iter().any(|unit| unit.is_wagon);
    }
}

/// Adds an objective if it is valid. One with the name of an `earlier` one is added, but is an error too.
fn add_objective(to: &mut Scenario, raw: &ObjectiveFile, earlier: &[ObjectiveFile]) -> Result<(), String> {
    plain_name(&raw.name)?;
    let holder = named("side", raw.held.as_ref(), &Side::NAMES)?;
    let prop = named("look", raw.look.as_ref(), &PROPS.map(|prop| (prop, prop)))?;
    let at = on_table(raw.at, to.ground.size)?;
    to.objectives.push((raw.name.clone(), at));
    to.first_holders.push(holder);
    to.props.extend(prop.map(|prop| (prop, at)));
    let is_unique = earlier.iter().all(|other| other.name != raw.name);
    require!(is_unique, "two objectives are called \"{}\", and the log must tell them apart", raw.name);
    Ok(())
}

/// Numbers the units that share a name ("1st", "2nd"), so that the log can tell them apart.
fn number_namesakes(units: &mut [(usize, UnitSpec)]) {
    let mut counts: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    units.iter().for_each(|(_, unit)| counts.entry(unit.name.clone()).or_default().0 += 1);
    for (_, unit) in units {
        if let Some((2.., so_far)) = counts.get_mut(&unit.name) {
            *so_far += 1;
            unit.name = format!("{} {}", ordinal(*so_far), unit.name);
        }
    }
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

fn check_scale(file: &ScenarioFile, scale: Scale) -> Result<(), String> {
    let Some(men) = file.scale else { return Ok(()) };
    require!(scale == Scale::Mass, "a skirmish has one man to a figure, so it has no `scale`");
    require!(SCALES.contains(&men), "the `scale` is 5, 10 or 20 men to a figure, not {men}");
    Ok(())
}

/// Checks that no earlier unit has the same name.
fn check_unique(unit: &UnitSpec, so_far: &Scenario) -> Result<(), String> {
    let rivals = || so_far.units.iter().filter(|other| other.side == unit.side || unit.single.is_some());

    let what = if unit.single.is_some() { "figures" } else { "units" };
    let is_unique = rivals().all(|other| other.name != unit.name);
    require!(is_unique, "two {what} are called \"{}\", and the log must tell them apart", unit.name);
    Ok(())
}

pub(super) fn has_room(unit: &UnitSpec, so_far: &Scenario) -> Result<(), String> {
    let (name, body) = (&unit.name, unit.body());
    require!(body.is_on(so_far.ground.size), "part of \"{name}\" is off the table");
    if unit.in_ambush {
        require!(unit.arrives.is_none(), "\"{name}\" cannot both be `hidden` and arrive later");
        let is_covered = so_far.ground.has(body.center, TerrainKind::is_soft_cover);
        require!(is_covered, "\"{name}\" is `hidden`, so must stand in woods or brush");
    }
    // Reinforcements take the nearest room when they come.
    if unit.arrives.is_some() {
        return Ok(());
    }
    if let Some(kind) = unit.barred_by(&so_far.ground, &body) {
        let help = match kind {
            TerrainKind::Woods if !unit.troop.is_on_wheels() => "; only loose troops may",
            TerrainKind::Building => "; only loose foot may",
            _ => "",
        };
        return Err(format!("\"{name}\" cannot stand in the {}{help}", kind.name()));
    }
    let mut others = so_far.units.iter().filter(|other| other.arrives.is_none());
    let Some(other) = others.find(|other| body.overlaps(&other.body())) else { return Ok(()) };
    Err(format!("\"{name}\" overlaps {}'s \"{}\"", other.side.title(), other.name))
}
