//! Shafts, mines and counter-mines.

use super::prelude::*;

/// A section with a moat within this many inches cannot be mined.
const MOAT_RANGE: f64 = 6.0;
const MINERS: usize = 2;
/// An order for a counter-mine this near to one that is there takes that one away.
const SAME_POINT: f64 = 1.0;

impl Shaft {
    pub(super) fn at(section: StructureId, is_mine: bool) -> Self {
        Self { section, miners: Vec::new(), is_mine, finished: None, sprung: false }
    }
}

impl<'a> Site<'a> {
    /// The attackers who can be spared to dig, the fastest first.
    fn miners(&self) -> Vec<&'a Unit> {
        let can_dig = |man: &&Unit| {
            can_use_gear(man) && man.troop().fantastic().is_none() && man.man().is_some_and(|man| !man.leader)
        };
        let mut men: Vec<_> = self.view.army(self.siege.attacker).filter(can_dig).collect();
        men.sort_by_key(|man| {
            (
                self.post_of(man).is_some(),
                man.troop().is_missile_troop(),
                std::cmp::Reverse((rules::digging(man.troop()), man.id)),
            )
        });
        men
    }

    pub fn check_shaft(&self, id: StructureId, is_mine: Option<bool>) -> Legal<()> {
        let section = self.any_structure(id)?;
        let Some(is_mine) = is_mine else { return Ok(()) };
        forbid(!section.kind.is_section(), "A shaft goes to a section of wall")?;
        let mut moats = self.view.ground().of_kind(TerrainKind::Moat);
        let near = Rect { half: section.body.half + MOAT_RANGE, ..section.body };
        forbid(moats.any(|moat| moat.overlaps(&near)), "There is a moat within 6″ of that section")?;
        let others = || self.state.shafts.iter().filter(|shaft| shaft.section != id);
        forbid(others().count() >= self.siege.shafts, "There is no shaft left")?;
        forbid(self.miners().len() <= MINERS * (others().count() + 1), "There are too few men to dig")?;
        forbid(
            is_mine && others().filter(|shaft| shaft.is_mine).count() >= self.siege.mines,
            "There is no mine left",
        )
    }

    /// The counter-mines after an order for one at this point.
    pub fn counter_mines_after(&self, at: Point) -> Legal<Vec<Point>> {
        refuse_if(
            !Rect::disc(at.vector(), 0.0).is_on(self.view.ground().size),
            Refusal::Stopped(Stop::Edge),
        )?;
        let mut points = self.state.counter_mines.clone();
        points.retain(|point| point.vector().distance(at.vector()) > SAME_POINT);
        if points.len() == self.state.counter_mines.len() {
            forbid(points.len() >= self.siege.counter_mines, "There is no counter-mine left")?;
            points.push(at);
        }
        Ok(points)
    }
}

/// Takes the miners out of play, and rolls in secret for each mine's work.
pub fn sink_shafts(_: In<()>, view: Res<View>, mut work: Work) {
    let Some(site) = Site::of(&view) else { return };
    // The order in which they were marked must not show which are mines.
    let mut shafts = site.state.shafts.clone();
    shafts.sort_by_key(|shaft| shaft.section);
    work.state().shafts.clone_from(&shafts);
    let men = site.miners();
    for (shaft, miners) in shafts.iter().zip(men.chunks(MINERS)) {
        work.record(
            site,
            Event::ShaftSunk { section: shaft.section, miners: miners.iter().map(|man| man.id).collect() },
        );
        work.referee.then_all(miners.iter().map(|man| Step::Remove((man.id, Fate::Digging))));
    }
    for (shaft, miners) in shafts.iter().zip(men.chunks(MINERS)).filter(|(shaft, _)| shaft.is_mine) {
        let (die, digging) =
            (work.referee.dice.d6(), miners.iter().map(|man| rules::digging(man.troop())).min());
        let finished = rules::mine_finished(die, digging.unwrap_or(2));
        work.record(site, Event::MineBegun { section: shaft.section, die, finished });
    }
}

/// A finished mine brings its section down, unless a counter-mine is near enough to kill the miners.
pub fn spring(
    In(id): In<StructureId>,
    view: Res<View>,
    (mut morales, mut allegiances): (Units<MoraleState>, Units<Allegiance>),
    mut work: Work,
) {
    let Some(site) = Site::of(&view) else { return };
    let section = site.structure(id);
    let Some(shaft) = site.state.shafts.iter().find(|shaft| shaft.section == id && !section.state.fallen)
    else {
        return;
    };
    let is_near = |at: &Point| within(at.vector().distance(section.body.center), rules::COUNTER_MINE_RANGE);
    let foiled = site.state.counter_mines.iter().any(is_near);
    work.record(site, Event::MineSprung { section: id, miners: shaft.miners.clone(), foiled });
    if !foiled {
        return work.referee.then(SiegeStep::Fall(Target::Structure(id)));
    }
    for &miner in &shaft.miners {
        (morales.of(miner).fate, allegiances.of(miner).detached) = (Some(Fate::Destroyed), 0);
    }
}
