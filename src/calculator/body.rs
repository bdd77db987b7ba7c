//! The troop type and number of figures given to `roll` and `odds`.

use std::sync::Arc;

use super::prelude::*;
use crate::rules::Troop;

const MOST_FIGURES: u32 = 10_000;

#[derive(Clone)]
pub struct Body {
    pub troop: Arc<Troop>,
    pub figures: u32,
}

pub fn body(text: &str) -> Result<Body> {
    let (name, figures) =
        text.rsplit_once(':').context("write it as TROOPS:NUMBER, such as heavy-foot:20")?;
    let troop = Rulebook::stock().troop(name)?.clone();
    let most = troop.engine().map_or(if troop.is_lone() { 1 } else { MOST_FIGURES }, |engine| engine.crew);
    let figures = figures.trim().parse().ok().filter(|figures| (1..=most).contains(figures));
    let figures = figures.with_context(|| format!("the number of figures must be from 1 to {most}"))?;
    Ok(Body { troop, figures })
}

impl Body {
    /// Without `files`, uses the scenario default: one rank for up to 6 figures, otherwise two.
    pub fn unit(&self, files: Option<u32>) -> UnitFile {
        let troops = self.troop.name.clone();
        UnitFile { troops, figures: Some(self.figures), files, ..UnitFile::default() }
    }
}
