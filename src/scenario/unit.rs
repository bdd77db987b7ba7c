//! Validates and builds one unit of a mass battle from its entry in the file.

use super::prelude::*;

pub const UNIT_FIGURES: RangeInclusive<u32> = 1..=1000;

const MOST_DICE: u32 = 6000;

pub(super) fn spec(raw: &UnitFile, context: &ArmyContext) -> Result<UnitSpec, String> {
    let mut troop = Troop::clone(&*context.rulebook.troop_or_character(&raw.troops)?);
    require!(raw.men.is_none(), "give its `men` or its `figures`, not both");
    let figures = if let Some(engine) = troop.engine() {
        bounded("an engine's crew", raw.figures.unwrap_or(engine.crew), 1..=engine.crew)?
    } else if troop.is_lone() {
        require!(raw.figures.is_none_or(|figures| figures == 1), "a {} is one figure", troop.title);
        1
    } else {
        bounded("figures", raw.figures.ok_or("say how many `figures` or `men` it has")?, UNIT_FIGURES)?
    };
    // The time to compute exact odds grows as the square of the number of dice.
    let counts_as = troop.fantastic().map_or(1, |row| row.counts_as);
    bounded("`figures` times `counts_as`", figures * counts_as, 0..=MOST_DICE)?;
    context.nation.into_iter().for_each(|nation| nation.raise(&mut troop));
    gear::outfit(&mut troop, (&raw.with, &raw.spells), figures, context)?;
    if let Some(class) = named("class", raw.class.as_ref(), &Class::NAMES)? {
        require!(troop.shoots_dragons().is_some(), "only a hero takes the `class` of his arms");
        let fits = class.is_horse() == troop.is_horse();
        require!(fits, "a hero is horse if he is `with` a mount, and otherwise foot");
        (troop.class, troop.armor) = (class, class.armor());
    }
    let drawn_up = raw.files.is_some() || raw.formation.is_some();
    require!(troop.has_ranks() || !drawn_up, "a {} has no files or formation", troop.title);
    raw.named_formation()?;
    let (files, formation) = if troop.is_lone() { (1, Formation::Loose) } else { raw.drawn_up(figures) };
    bounded("files", files, 1..=figures)?;
    let name = formation.name();
    require!(formation.allows(figures, files), "{figures} figures standing {files} wide are not a {name}");
    require!(formation != Formation::Square || !troop.is_horse(), "only foot form square");
    let (title, types) = (troop.title.clone(), mixed::types(raw, &troop, figures, context)?);
    let troop = mixed::as_a_whole(&types).unwrap_or(troop);
    Ok(UnitSpec {
        name: raw.name.clone().unwrap_or(title),
        types,
        in_ambush: raw.hidden,
        armor: named("armor", raw.armor.as_ref(), &Armor::NAMES)?.unwrap_or(troop.armor),
        tribe: tribe(&troop, raw.tribe.as_ref())?,
        ratings: Ratings::of_unit(raw, &troop, context)?,
        figures,
        files,
        formation,
        ..UnitSpec::new(context.side, Arc::new(troop))
    })
}

impl UnitFile {
    pub fn named_formation(&self) -> Result<Option<Formation>, String> {
        named("formation", self.formation.as_ref(), &Formation::NAMES)
    }

    /// Its files and its formation, with the usual for whichever is not given.
    pub fn drawn_up(&self, figures: u32) -> (u32, Formation) {
        let named = self.named_formation().ok().flatten();
        let files = self.files.unwrap_or(named.unwrap_or(Formation::Line).usual_files(figures));
        let usual = if Formation::Line.allows(figures, files) { Formation::Line } else { Formation::Column };
        (files, named.unwrap_or(usual))
    }
}
