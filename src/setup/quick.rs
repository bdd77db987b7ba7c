//! A quick battle: two armies from the lists, and a table from the cards. The same recipe gives the same battle.

use std::sync::Arc;

use super::buy_army::ArmyRequest;
use super::cards::Draw;
use super::deploy::{self, deploy};
use super::lists::Period;
use super::prelude::*;
use super::prices::{FAIR_PRICES, Prices};
use super::scale::ScaleSetup;
use super::{Goal, names, neutrals, story};

/// Where a side's army comes from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Choice {
    /// Any list of the period.
    #[default]
    Any,
    List(&'static List),
    /// The player's own army, used unchanged whatever its points.
    Own(Box<Army>),
}

/// The settings of a quick battle. Any that is `None` is chosen at random.
#[derive(Clone)]
pub struct Recipe {
    pub scale: Scale,
    pub period: Option<&'static Period>,
    pub armies: [Choice; 2],
    pub points: f64,
    pub prices: Arc<Prices>,
    pub goal: Option<Goal>,
    pub attacker: Option<Side>,
    /// Neutral creatures are diced for, and join the armies over and above their points.
    pub neutrals: bool,
    /// One side holds a castle, with `points`, and the other has more and the gear to take it. It is always a skirmish.
    pub siege: bool,
    pub seed: u64,
}

/// A quick battle with its armies bought and its deck shuffled, but no units deployed.
#[derive(Clone)]
pub struct Quick {
    pub file: ScenarioFile,
    pub draw: Draw,
    goal: Goal,
    attacker: Side,
    zone_depth: f64,
    seed: u64,
}

impl Recipe {
    pub fn new(scale: Scale, seed: u64) -> Self {
        Self {
            scale,
            period: None,
            armies: Default::default(),
            points: scale.setup().usual_points,
            prices: FAIR_PRICES.clone(),
            goal: None,
            attacker: None,
            neutrals: false,
            siege: false,
            seed,
        }
    }

    /// Makes the whole battle. The computer lays the cards and deploys both armies.
    pub fn generate(&self) -> Result<ScenarioFile, String> {
        if self.siege {
            return super::siege::generate(self);
        }
        let quick = self.prepare()?;
        let order = quick.order_of_deployment();
        let mut file = quick.dealt();
        order.into_iter().try_for_each(|side| deploy(&mut file, side))?;
        Ok(file)
    }

    pub fn prepare(&self) -> Result<Quick, String> {
        let Self { scale, points, .. } = *self;
        let mut random = Random::new(self.seed, Purpose::Sides);
        let goal = self.goal.unwrap_or(Goal::ALL[random.below(Goal::ALL.len())]);
        let attacker = self.attacker.unwrap_or(Side::BOTH[random.below(2)]);
        let mut file = ScenarioFile::blank(&names::of_a_battle(goal, self.seed), Vector::splat(96.0), 12);
        let shares = Side::BOTH.map(|side| if side == attacker { 1.0 } else { goal.defenders_share(scale) });
        self.raise_armies(&mut file, shares, (goal == Goal::Raid).then_some(attacker), &mut random)?;
        let neutrals = self.neutrals.then(|| neutrals::dice_for(&mut file, scale, points, self.seed));
        story::add_wards(&mut file, goal, attacker.other(), scale);
        let validator = Validator::off_the_table(file.clone(), Rulebook::stock(), scale);
        if let Some(problem) = validator.problems.first() {
            return Err(problem.to_string());
        }
        let (table, zone_depth) = table_for(&validator.scenario);
        (file.table.width, file.table.depth) = table.into();
        // A large table gets more turns, because foot take longer to meet.
        file.turns +=
            ((table.y - 2.0 * zone_depth - 28.0).max(0.0) / 6.0 + (table.x - 72.0).max(0.0) / 30.0) as u32;
        file.turns = goal.turns(file.turns, scale);
        file.terrain = goal.terrain(table, scale);
        let (armies, task) = (armies_in_words(&file), goal.briefing(attacker, file.turns));
        file.briefing = format!("{}. {armies} meet at {}. {task}", goal.title(), file.name);
        file.briefing.extend(neutrals.map(|words| format!(" {words}")));
        let draw = Draw::new(table, scale, Side::BOTH.map(|side| validator.scenario.points(side)), self.seed);
        Ok(Quick { file, draw, goal, attacker, zone_depth, seed: self.seed })
    }

    /// Adds both armies to `file`, each with its share of the points, and their period's rules.
    pub(super) fn raise_armies(
        &self,
        file: &mut ScenarioFile,
        shares: [f64; 2],
        raider: Option<Side>,
        random: &mut Random,
    ) -> Result<(), String> {
        let Self { scale, points, .. } = *self;
        let ScaleSetup { title, points_allowed, .. } = scale.setup();
        if !points_allowed.contains(&points) {
            let (least, most) = (points_allowed.start(), points_allowed.end());
            return Err(format!("{title} is for {least} to {most} points a side, not {points}"));
        }
        let (period, lists) = self.lists(random);
        file.rules.clone_from(&period.rules);
        for side in Side::BOTH {
            let request = ArmyRequest {
                list: lists[side],
                scale,
                points: (points * shares[side]).round(),
                prices: &self.prices,
                raiding: raider == Some(side),
                enemy: file.army(side.other()),
            };
            let mut army = match &self.armies[side] {
                Choice::Own(army) if army.scale() != scale => {
                    return Err(format!("\"{}\" is an army for the other scale", army.troops.name));
                }
                Choice::Own(army) => (**army).clone(),
                _ => request.buy(&mut Random::new(self.seed, [Purpose::RedArmy, Purpose::BlueArmy][side])),
            };
            names::tell_apart(&mut army.troops, file.army(side.other()));
            army.enlist(file, side);
        }
        Ok(())
    }

    /// Picks the period and each side's list. The lists differ, unless both sides asked for the same one.
    fn lists(&self, random: &mut Random) -> (&'static Period, [&'static List; 2]) {
        let asked = self
            .armies
            .each_ref()
            .map(|choice| if let Choice::List(list) = *choice { Some(list) } else { None });
        let at_random = &LISTS.periods[random.below(LISTS.periods.len())];
        let period =
            self.period.or(asked.into_iter().flatten().next().map(List::period)).unwrap_or(at_random);
        let others =
            random.shuffled(period.lists.iter().filter(|list| !asked.contains(&Some(list))).collect());
        (period, Side::BOTH.map(|side| asked[side].unwrap_or_else(|| others[side as usize % others.len()])))
    }
}

fn armies_in_words(file: &ScenarioFile) -> String {
    let [red, blue] = Side::BOTH.map(|side| match &file.army(side).name {
        name if name.is_empty() => side.title().to_owned(),
        name => format!("{name} ({})", side.title()),
    });
    format!("{red} and {}", blue.replacen("The ", "the ", 1))
}

/// The table's size and the depth of a deployment zone. There is room for the wider army in one line, or in two if it
/// is large, and for each commander to stand out of reach of the enemy's first move.
fn table_for(armies: &Scenario) -> (Vector, f64) {
    let (scale, layouts) = (armies.scale, |side| armies.army(side).map(|unit| unit.layout()));
    let [red, blue] = Side::BOTH.map(|side| layouts(side).map(|layout| layout.width() + 1.0).sum::<f64>());
    let frontage = red.max(blue);
    let deepest = armies.starting_units().map(|unit| unit.layout().depth()).fold(0.0, f64::max).ceil();
    let ScaleSetup { least_width: narrowest, least_zone_depth: shallowest, between_armies: apart, .. } =
        *scale.setup();
    let wanted = frontage.min(90.0) + 0.55 * (frontage - 90.0).max(0.0) + 16.0;
    let width = ((wanted / 4.0).ceil() * 4.0).clamp(narrowest, *TABLE_SIDE.end());
    let commanders = armies.starting_units().filter(|unit| unit.troop.is_commander());
    let safe =
        commanders.map(|it| deploy::first_move_reach(armies, it.side.other()) - apart + it.layout().depth());
    let zone = safe.fold((width / 9.0).floor().clamp(shallowest, 16.0).max(deepest + 1.0), f64::max).ceil();
    let depth = ((2.0 * zone + apart + (width - 96.0).max(0.0) / 12.0) / 2.0).ceil() * 2.0;
    (Vector::new(width, depth.min(*TABLE_SIDE.end())), zone)
}

impl Quick {
    /// The scenario with the cards that have been laid so far.
    pub fn table(&self) -> ScenarioFile {
        let terrain = [self.draw.terrain(), self.file.terrain.clone()].concat();
        ScenarioFile { terrain, ..self.file.clone() }
    }

    /// The side that picks the edge deploys first.
    pub fn order_of_deployment(&self) -> [Side; 2] {
        [self.draw.chooser(), self.draw.chooser().other()]
    }

    /// The near deployment zone and the far one.
    pub fn zones(&self) -> [Zone; 2] {
        Zone::along_the_edges(self.file.size(), self.zone_depth)
    }

    /// The scenario with its zones and objectives, given which side has the near edge.
    pub fn with_edges(&self, near: Side) -> ScenarioFile {
        let (mut file, defender) = (self.table(), self.attacker.other());
        for (side, zone) in [near, near.other()].into_iter().zip(self.zones()) {
            file.army_mut(side).zone = Some(zone.file());
        }
        file.objectives = self.goal.objectives(file.size(), defender, near);
        story::set(
            &mut file,
            self.goal,
            defender,
            if defender == near { Edge::South } else { Edge::North },
            self.seed,
        );
        file
    }

    /// The computer lays the remaining cards and picks an edge. The table is then turned so that Red's edge is the
    /// near one.
    pub fn dealt(mut self) -> ScenarioFile {
        while self.draw.lay(self.draw.advice()) {}
        if self.draw.near_is_better() != (self.draw.chooser() == Side::Red) {
            self.draw.turn_the_table_round();
        }
        self.with_edges(Side::Red)
    }
}
