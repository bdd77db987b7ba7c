//! One entry of an army as it is written: a unit or a single figure.

use super::prelude::*;

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub enum Recruit {
    Unit(UnitFile),
    Figure(FigureFile),
}

impl Recruit {
    /// An entry with only the troop type of a unit that was in no file, such as a summoned one.
    pub fn plain(unit: &UnitSpec) -> Self {
        let (troops, name) = (unit.troop.name.clone(), unit.name.clone());
        match unit.scale() {
            Scale::Mass => Self::Unit(UnitFile { troops, ..UnitFile::default() }),
            Scale::Skirmish => {
                Self::Figure(FigureFile { name, troops: Some(troops), ..FigureFile::default() })
            }
        }
    }

    pub fn scale(&self) -> Scale {
        if let Self::Unit(_) = self { Scale::Mass } else { Scale::Skirmish }
    }

    pub(super) fn spec(&self, context: &ArmyContext) -> Result<UnitSpec, String> {
        match self {
            Self::Unit(raw) => unit::spec(raw, context),
            Self::Figure(raw) => single::spec(raw, context),
        }
    }

    /// Its center and its facing, if it is on a table.
    pub fn stand(&self) -> Option<(Vector, f64)> {
        let (Self::Unit(UnitFile { at, facing, .. }) | Self::Figure(FigureFile { at, facing, .. })) = self;
        Some(((*at)?.into(), (*facing)?))
    }

    pub fn placed_at(mut self, stand: Option<(Vector, f64)>) -> Self {
        let (Self::Unit(UnitFile { at, facing, .. }) | Self::Figure(FigureFile { at, facing, .. })) =
            &mut self;
        (*at, *facing) =
            stand.map(|(center, degrees)| (written(center), Angle::new(degrees).degrees())).unzip();
        self
    }

    /// The name of the reinforcements that it arrives with.
    pub fn arrives(&self) -> Option<&str> {
        let (Self::Unit(UnitFile { arrives, .. }) | Self::Figure(FigureFile { arrives, .. })) = self;
        arrives.as_deref()
    }

    /// The entry's `hidden` and `arrives`.
    pub fn entrance_mut(&mut self) -> (&mut bool, &mut Option<String>) {
        let (Self::Unit(UnitFile { hidden, arrives, .. }) | Self::Figure(FigureFile { hidden, arrives, .. })) =
            self;
        (hidden, arrives)
    }

    /// Whether the scenario says where it begins, so that it is not deployed with the rest.
    pub fn is_posted(&self) -> bool {
        let (Self::Unit(UnitFile { hidden, .. }) | Self::Figure(FigureFile { hidden, .. })) = self;
        self.arrives().is_some() || (*hidden && self.stand().is_some())
    }

    /// The entry's `with` list and its `spells` list.
    pub fn gear_mut(&mut self) -> (&mut Vec<String>, &mut Vec<String>) {
        let (Self::Unit(UnitFile { with, spells, .. }) | Self::Figure(FigureFile { with, spells, .. })) =
            self;
        (with, spells)
    }
}

/// Each `at` is an index into the army's single figures followed by its units.
impl ArmyFile {
    /// Its nation, if the options give that any effect.
    pub fn nation_in_force<'a>(&self, rulebook: &'a Rulebook, options: &Options) -> Option<&'a Nation> {
        rulebook.nation(self.nation.as_ref()?).ok().filter(|nation| nation.counts_under(options))
    }

    /// Turns each unit's `men` into figures. A unit that gives both is left for the validator to refuse.
    pub(super) fn count_figures(&mut self, scale: u32) {
        for unit in self.units.iter_mut().filter(|unit| unit.figures.is_none()) {
            unit.figures = unit.men.take().map(|men| figures_for(men, scale));
        }
    }

    pub(super) fn has_mercenaries(&self) -> bool {
        let gear = self.units.iter().map(|unit| &unit.with).chain(self.figures.iter().map(|man| &man.with));
        gear.flatten().any(|piece| names::same(piece, "mercenary"))
    }

    pub fn len(&self) -> usize {
        self.figures.len() + self.units.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn recruits(&self) -> impl Iterator<Item = Recruit> {
        (0..self.len()).filter_map(|at| self.get(at))
    }

    pub fn get(&self, at: usize) -> Option<Recruit> {
        let figure = self.figures.get(at).cloned().map(Recruit::Figure);
        figure.or_else(|| self.units.get(at - self.figures.len()).cloned().map(Recruit::Unit))
    }

    pub fn push(&mut self, recruit: Recruit) {
        match recruit {
            Recruit::Unit(unit) => self.units.push(unit),
            Recruit::Figure(figure) => self.figures.push(figure),
        }
    }

    /// Replaces each entry with what `change` returns for it, and drops it if that is `None`.
    pub fn rewrite(&mut self, mut change: impl FnMut(usize, Recruit) -> Option<Recruit>) {
        let (figures, units) = (std::mem::take(&mut self.figures), std::mem::take(&mut self.units));
        let all = figures.into_iter().map(Recruit::Figure).chain(units.into_iter().map(Recruit::Unit));
        all.enumerate()
            .filter_map(|(at, recruit)| change(at, recruit))
            .for_each(|recruit| self.push(recruit));
    }

    pub fn set(&mut self, at: usize, recruit: &Recruit) {
        self.rewrite(|place, old| Some(if place == at { recruit.clone() } else { old }));
    }

    pub fn place(&mut self, at: usize, center: Vector, facing: f64) {
        let stand = Some((center, facing));
        self.rewrite(|place, old| Some(if place == at { old.placed_at(stand) } else { old }));
    }

    pub fn remove(&mut self, at: usize) {
        self.rewrite(|place, old| (place != at).then_some(old));
    }

    /// Clears each `under` that names nobody in this army.
    pub fn free_leaderless_units(&mut self) {
        let present: Vec<_> = self.units.iter().filter_map(|unit| unit.name.clone()).collect();
        let is_lost = |chief: &mut String| !present.iter().any(|it| names::same(it, chief));
        self.units.iter_mut().for_each(|unit| _ = unit.under.take_if(is_lost));
    }

    pub fn take_off_the_table(&mut self) {
        self.rewrite(|_, mut recruit| {
            let (hidden, arrives) = recruit.entrance_mut();
            (*hidden, *arrives) = (false, None);
            Some(recruit.placed_at(None))
        });
    }
}
