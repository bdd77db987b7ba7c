//! Builds the two-unit battle that the calculator runs its questions on.

use std::sync::Arc;

use super::prelude::*;
use crate::battle::trial::TrialBattle;
use crate::geometry::{Angle, Pose, Vector};
use crate::scenario::{FigureFile, Ground, Recruit, Scenario, ScenarioFile, Side};

/// Inches between two units: outside the zone of control, and within the shortest move and the shortest throw.
const GAP: f64 = 1.5;

fn scenario(options: &Options, recruits: [Recruit; 2]) -> Result<Scenario> {
    let mut file =
        ScenarioFile { rules: options.changes(), ..ScenarioFile::blank("", Vector::splat(30.0), 1) };
    for (side, recruit) in Side::BOTH.into_iter().zip(recruits) {
        let (x, facing) = [(10.0, 90.0), (20.0, 270.0)][side];
        file.army_mut(side).push(recruit.placed_at(Some((Vector::new(x, 15.0), facing))));
    }
    Scenario::new(file, Rulebook::stock()).map_err(|problem| anyhow!(problem.cause))
}

/// Two single figures, face to face.
pub fn of_men(options: &Options, men: [FigureFile; 2]) -> Result<TrialBattle> {
    Ok(TrialBattle::new(scenario(options, men.map(Recruit::Figure))?))
}

/// Two units, with the first facing the middle of one side of the second.
pub fn of_units(options: &Options, units: [UnitFile; 2], from: Aspect) -> Result<TrialBattle> {
    scenario_of_units(options, units, from).map(TrialBattle::new)
}

/// Builds each unit with one figure and then resizes it, since a question may exceed a scenario file's size limit.
pub fn scenario_of_units(options: &Options, units: [UnitFile; 2], from: Aspect) -> Result<Scenario> {
    let one_figure =
        |unit: &UnitFile| Recruit::Unit(UnitFile { figures: Some(1), files: None, ..unit.clone() });
    let mut scenario = scenario(options, units.each_ref().map(one_figure))?;
    let mut size = 20.0;
    for (spec, unit) in scenario.units.iter_mut().map(Arc::make_mut).zip(&units) {
        spec.figures = unit.figures.unwrap_or(1);
        if !spec.troop.is_lone() {
            (spec.files, spec.formation) = unit.drawn_up(spec.figures);
        }
        size += 2.0 * (spec.layout().width() + spec.layout().depth());
    }
    scenario.ground = Ground::new(Vector::splat(size), Vec::new());
    let second = Arc::make_mut(&mut scenario.units[1]);
    second.pose = Pose::new(Vector::splat(size / 2.0), Angle::new(0.0));
    let (middle, out) = (second.body().middle_of(from), second.body().normal(from));
    Arc::make_mut(&mut scenario.units[0]).pose = Pose::new(middle + out * GAP, Angle::of(-out));
    Ok(scenario)
}
