//! One unit of a mass battle, from what is written about it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::file::UnitFile;
use super::validate::{Levy, bounded, require, tribe};
use super::{Mettle, Muster, gear};
use crate::geometry::Pose;
use crate::rules::names::{self, UnknownName};
use crate::rules::{Armor, Formation, Troop};

pub const UNIT_FIGURES: RangeInclusive<u32> = 1..=1000;

pub(super) fn muster(raw: &UnitFile, levy: &Levy) -> Result<Muster, String> {
    let &Levy { side, rulebook, options, nation } = levy;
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
    nation.into_iter().for_each(|nation| nation.raise(&mut troop));
    gear::outfit(&mut troop, (&raw.with, &raw.spells), figures, options)?;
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
    let named = raw.formation.as_ref().map(|name| names::find("formation", name, Formation::NAMES));
    let named = named.transpose().map_err(unknown)?;
    let files = raw.files.unwrap_or(named.unwrap_or(Formation::Line).usual_files(figures));
    bounded("files", files, 1..=figures)?;
    let formation = named.unwrap_or(match (troop.is_lone(), Formation::Line.allows(figures, files)) {
        (true, _) => Formation::Loose,
        (false, true) => Formation::Line,
        (false, false) => Formation::Column,
    });
    require(formation.allows(figures, files), || {
        format!("{figures} figures standing {files} wide are not a {}", formation.name())
    })?;
    require(formation != Formation::Square || !troop.is_horse(), || "only foot form square".to_owned())?;
    let armor = raw.armor.as_ref().map_or(Ok(troop.armor), |name| names::find("armor", name, Armor::NAMES));

    Ok(Muster {
        side,
        name: raw.name.clone().unwrap_or_else(|| troop.title.clone()),
        armor: armor.map_err(unknown)?,
        pose: Pose::default(),
        tribe: tribe(&troop, raw.tribe.as_ref())?,
        mettle: Mettle::of_unit(raw, &troop, levy)?,
        troop: Arc::new(troop),
        figures,
        files,
        formation,
        single: None,
        reserve: None,
    })
}
