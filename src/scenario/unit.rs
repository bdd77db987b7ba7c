//! Validates and builds one unit of a mass battle from its entry in the file.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::file::UnitFile;
use super::validate::{ArmyContext, bounded, named, require, tribe};
use super::{Ratings, UnitSpec, gear};
use crate::geometry::Pose;
use crate::rules::names::{self, UnknownName};
use crate::rules::{Armor, Formation, Troop};

pub const UNIT_FIGURES: RangeInclusive<u32> = 1..=1000;

const MOST_DICE: u32 = 6000;

pub(super) fn spec(raw: &UnitFile, context: &ArmyContext) -> Result<UnitSpec, String> {
    let &ArmyContext { side, rulebook, options, nation } = context;
    let unknown = |unknown: UnknownName| unknown.to_string();
    let mut troop = Troop::clone(rulebook.troop(&raw.troops).map_err(unknown)?);
    let figures = match (troop.engine(), troop.is_lone()) {
        (Some(engine), _) => {
            bounded("an engine's crew", raw.figures.unwrap_or(engine.crew), 1..=engine.crew)?
        }
        (None, true) => {
            require(raw.figures.is_none_or(|figures| figures == 1), || {
                format!("a {} is one figure", troop.title)
            })?;
            1
        }
        (None, false) => {
            bounded("figures", raw.figures.ok_or("say how many `figures` it has")?, UNIT_FIGURES)?
        }
    };
    // The time to compute exact odds grows as the square of the number of dice.
    bounded(
        "`figures` times `counts_as`",
        figures * troop.fantastic().map_or(1, |row| row.counts_as),
        0..=MOST_DICE,
    )?;
    nation.into_iter().for_each(|nation| nation.raise(&mut troop));
    gear::outfit(&mut troop, (&raw.with, &raw.spells), figures, (options, nation))?;
    if let Some(name) = &raw.class {
        let class = gear::class(name)?;
        require(troop.shoots_dragons().is_some(), || "only a hero takes the `class` of his arms".to_owned())?;
        require(class.is_horse() == troop.is_horse(), || {
            "a hero is horse if he is `with` a mount, and otherwise foot".to_owned()
        })?;
        (troop.class, troop.armor) = (class, class.armor());
    }
    let drawn_up = raw.files.is_some() || raw.formation.is_some();
    require(troop.has_ranks() || !drawn_up, || format!("a {} has no files or formation", troop.title))?;
    raw.named_formation()?;
    let (files, formation) = if troop.is_lone() { (1, Formation::Loose) } else { raw.drawn_up(figures) };
    bounded("files", files, 1..=figures)?;
    require(formation.allows(figures, files), || {
        format!("{figures} figures standing {files} wide are not a {}", formation.name())
    })?;
    require(formation != Formation::Square || !troop.is_horse(), || "only foot form square".to_owned())?;
    let armor = raw.armor.as_ref().map_or(Ok(troop.armor), |name| names::find("armor", name, Armor::NAMES));

    Ok(UnitSpec {
        side,
        name: raw.name.clone().unwrap_or_else(|| troop.title.clone()),
        armor: armor.map_err(unknown)?,
        pose: Pose::default(),
        tribe: tribe(&troop, raw.tribe.as_ref())?,
        ratings: Ratings::of_unit(raw, &troop, context)?,
        troop: Arc::new(troop),
        figures,
        files,
        formation,
        single: None,
        reserve: None,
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
        (
            files,
            named.unwrap_or(if Formation::Line.allows(figures, files) {
                Formation::Line
            } else {
                Formation::Column
            }),
        )
    }
}
