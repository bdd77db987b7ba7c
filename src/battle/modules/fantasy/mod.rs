//! The creatures of the Fantasy Supplement. Its spells are in `magic`.
//!
//! Uses: `magic`.

pub mod fear;
pub mod hatred;
pub mod heroes;
pub mod invisibility;
pub mod light;
pub mod monster;
pub mod paralysis;
mod saved;
pub mod shots;
pub mod touch;
pub mod trees;
pub mod tribes;
pub mod wizard;

use crate::battle::core::agenda::lowest_id;
use crate::battle::core::fire::blast;
use crate::battle::core::prelude::*;
use crate::rules::ability::{Against, Daylight, Element};
use crate::rules::chance_of_at_least;
use crate::rules::melee::Setting;
use crate::rules::options::{Light, choices};

steps! {
    FantasyStep:
    Fireball((UnitId, Point)) => blast::strike; rolls(2, |input| input.0.0),
    LightningBolt((UnitId, Point)) => blast::strike; rolls(2, |input| input.0.0),
    Vanish(()) => invisibility::vanish,
    KeepCompany(UnitId) => heroes::keep_company,
    PartCompany(UnitId) => heroes::part_company,
    Frighten(()) => fear::frighten; rolls(16, |_| 0),
    Quarrel(Pair) => tribes::quarrel; rolls(15, |input| input.0.0),
    MakePeace(UnitId) => tribes::make_peace,
    Touch(Vec<UnitId>) => touch::touch; rolls(12, |units| lowest_id(units)),
    Gaze(UnitId) => touch::gaze; rolls(2, |unit| unit.0),
    Numb(Vec<UnitId>) => paralysis::numb,
    Paralyze(UnitId) => paralysis::paralyze,
    ParalyzeInPassing((UnitId, Vec<Pose>)) => paralysis::paralyze_in_passing,
    Free(()) => paralysis::free,
    RouseTree(UnitId) => trees::rouse,
    RootTrees(()) => trees::root,
    HurlRock((UnitId, Point)) => blast::strike; rolls(2, |input| input.0.0),
    Breathe((UnitId, Point)) => monster::breathe; rolls(2, |input| input.0.0),
    CatchBreath(()) => monster::catch_breath,
    Nightfall(()) => light::nightfall,
}

choices! {
    UnseenFirstRound { Sprites = "sprites", All = "all" }
    OrcTribes { Named = "named", EveryUnit = "every-unit" }
    WizardAids { Morale = "morale", AllDice = "all-dice" }
    FearRule { InReach = "in-reach", OnCharge = "on-charge" }
}

options! {
    "unseen-first-round" unseen_first_round: UnseenFirstRound,
    "orc-tribes" orc_tribes: OrcTribes,
    "wizard-aids" wizard_aids: WizardAids,
    "fear" fear: FearRule
}

/// The trees that a treant has roused this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct TreesRoused(pub u32);

pub struct Plugin;

impl Hooks for Plugin {
    fn clear_for_turn(modules: &mut ModuleComponents) {
        modules.fantasy = TreesRoused(0);
    }

    fn turn_begins(view: &View) -> Vec<Step> {
        let opens_at_night = view.turn() == 0 && view.options().light == Light::Night;
        to_steps(opens_at_night.then_some(FantasyStep::Nightfall(())))
    }

    fn phase_begins(view: &View, phase: Phase) -> Vec<Step> {
        let hosts = view.in_order().filter_map(|hero| hero.allegiance.company);
        to_steps(hosts.filter(|_| phase == Phase::RestOfMove).map(FantasyStep::KeepCompany))
    }

    fn before_moving(view: &View, units: &[UnitId]) -> Vec<Step> {
        to_steps(tribes::pairs(view, units).into_iter().map(FantasyStep::Quarrel))
    }

    fn movement_ends(view: &View) -> Vec<Step> {
        to_steps(view.scenario.is_fantasy.then_some(FantasyStep::Frighten(())))
    }

    fn after_fire(view: &View) -> Vec<Step> {
        to_steps(view.ids(|unit| unit.troop().gaze().is_some()).map(FantasyStep::Gaze))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        if !view.scenario.is_fantasy {
            return Vec::new();
        }
        let mut steps = to_steps([FantasyStep::Free(()), FantasyStep::CatchBreath(())]);
        steps.extend([Step::TireWings(()), FantasyStep::RootTrees(()).into()]);
        let living = view.units.iter().filter(|unit| unit.is_alive());
        steps.extend(living.map(|unit| Step::from(FantasyStep::MakePeace(unit.id))));
        steps.push(FantasyStep::Vanish(()).into());
        steps
    }

    fn interruption(view: &View, _: &[Step]) -> Option<Step> {
        (view.scenario.has_secrets && view.progress.outcome.is_none()).then_some(())?;
        let mut hidden = view.units.iter().filter(|unit| unit.is_hidden() && unit.is_alive());
        hidden.find_map(|unit| Some(Step::Reveal((unit.id, invisibility::exposure(view, unit)?))))
    }

    fn special_moves(_: &View, unit: &Unit) -> Vec<SpecialMove> {
        unit.troop().rouses().map(|_| SpecialMove::RouseTree).into_iter().collect()
    }

    fn plan_special_move(view: &View, unit: &Unit, kind: SpecialMove) -> Option<Legal<Plan>> {
        (kind == SpecialMove::RouseTree).then(|| trees::plan(view, unit).map(|_| Plan::Do(unit.id, kind)))
    }

    fn special_move(unit: UnitId, special_move: SpecialMove) -> Option<Step> {
        (special_move == SpecialMove::RouseTree).then(|| FantasyStep::RouseTree(unit).into())
    }

    fn draft_special_move(state: &mut UnitState, special_move: SpecialMove) {
        state.modules.fantasy.0 += u32::from(special_move == SpecialMove::RouseTree);
    }

    fn pace(view: &View, unit: &Unit, effects: &mut PaceEffects) {
        let troop = unit.troop();
        effects.benighted = !troop.has(Ability::NightSight) && light::is_unlit(view, &unit.body);
        effects.swimming = troop.element() == Some(Element::Water)
            && view.ground().has(unit.body.center, TerrainKind::is_wet);
    }

    fn allows_move(view: &View, plan: &MovePlan) -> Legal<()> {
        hatred::allows(view, plan)
    }

    fn move_begins(view: &View, plan: &MovePlan) -> Vec<Step> {
        let leaves = view[plan.unit].allegiance.company.is_some() && plan.distance > Inches::ZERO;
        to_steps(leaves.then_some(FantasyStep::PartCompany(plan.unit)))
    }

    fn on_the_way(view: &View, unit: &Unit, path: &[Pose]) -> Vec<Step> {
        // A wraith that is about to slide into contact touches the unit's men after the slide, all at once.
        let there = unit.layout.body(path[path.len() - 1]);
        let meets = |enemy: &Unit| enemy.body.is_within(&there, enemy.zone.0.get());
        let touch = paralysis::in_passing(unit, path)
            .filter(|_| !unit.scale_facts().slides_into_contact || !view.enemies_of(unit).any(meets));
        paralysis::left_behind(unit).into_iter().chain(touch).collect()
    }

    fn on_arrival(unit: &Unit) -> Vec<Step> {
        to_steps(paralysis::in_passing(unit, &[]))
    }

    fn after_move(view: &View, unit: &Unit) -> Vec<Step> {
        let may_have_heroes = view.scenario.is_fantasy && unit.troop().has_ranks();
        to_steps(may_have_heroes.then_some(FantasyStep::KeepCompany(unit.id)))
    }

    fn is_unlit(view: &View, body: &Rect) -> bool {
        light::is_unlit(view, body)
    }

    fn special_shot(view: &View, unit: &Unit, target: &Unit, enchanted: bool) -> Option<Legal<Shooting>> {
        view.scenario.is_fantasy.then(|| shots::shot(view, unit, target, enchanted).transpose())?
    }

    fn shot_modifiers(view: &View, unit: &Unit) -> Vec<Modifier> {
        shots::modifiers(view, unit).collect()
    }

    fn may_aim(view: &View, unit: &Unit) -> Legal<()> {
        match blast::kind(unit) {
            Some(BlastKind::Rock | BlastKind::Breath) => monster::ready(unit),
            _ => wizard::ready(view, unit),
        }
    }

    fn aimed_shot(kind: BlastKind, unit: UnitId, at: Point) -> Option<Step> {
        let step = match kind {
            BlastKind::Fireball => FantasyStep::Fireball,
            BlastKind::Lightning => FantasyStep::LightningBolt,
            BlastKind::Rock => FantasyStep::HurlRock,
            BlastKind::Breath => FantasyStep::Breathe,
            BlastKind::Stone | BlastKind::Ball | BlastKind::Cloud => return None,
        };
        Some(step((unit, at)).into())
    }

    fn melee_setting(view: &View, unit: &Unit, first: bool, setting: &mut Setting) {
        if !view.scenario.is_fantasy {
            return;
        }
        let near = |kind: fn(TerrainKind) -> bool, inches: Inches| {
            let reach = inches.get() + unit.body.half.x;
            let mut features = view.ground().along(unit.body.center, unit.body.center, reach);
            features.any(|feature| {
                kind(feature.kind) && within(feature.region.distance_to(unit.body.center), reach)
            })
        };
        let by_water = |ability: &Ability| matches!(*ability, Ability::Bonus(_, Against::NearWater(inches)) if near(TerrainKind::is_wet, inches));
        let near_woods = |inches| near(|kind| kind == TerrainKind::Woods, inches);
        *setting = Setting {
            inspired: heroes::inspiration(view, unit).1,
            dazzled: light::has_daylight_penalty(view, unit),
            unlit: light::is_unlit(view, &unit.body),
            unseen: invisibility::is_safe(view, unit, first),
            aloft: unit.is_aloft(),
            near_woods: unit.troop().doubled_near_woods().is_some_and(near_woods),
            near_water: unit.troop().abilities.iter().any(by_water),
            in_water: unit.pace_effects.swimming,
            ..*setting
        };
    }

    fn hosts(view: &View, hero: &Unit) -> Vec<UnitId> {
        heroes::hosts(view, hero).map(|host| host.id).collect()
    }

    fn round_begins(view: &View, units: &[UnitId]) -> Vec<Step> {
        let touches = |&unit: &UnitId| view[unit].is_on_table() && view[unit].troop().touch().is_some();
        to_steps(units.iter().any(touches).then(|| FantasyStep::Touch(units.to_vec())))
    }

    fn after_blows(view: &View, units: &[UnitId]) -> Vec<Step> {
        to_steps(view.scenario.is_fantasy.then(|| FantasyStep::Numb(units.to_vec())))
    }

    fn morale_modifiers(view: &View, unit: &Unit) -> Vec<Modifier> {
        let (inspired, dazzled) =
            (heroes::inspiration(view, unit).0, light::has_daylight_penalty(view, unit));
        Setting { inspired, dazzled, ..Setting::default() }.on_its_dice().collect()
    }

    fn lowers_rating(view: &View, unit: &Unit) -> bool {
        unit.troop().daylight() == Some(Daylight::DiceAndRating) && light::has_daylight_penalty(view, unit)
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        let BattleEvent::Module(ModuleEvent::Fantasy(event)) = event else { return };
        match *event {
            Event::Paralyzed { unit, figures, until_freed: true, .. } => {
                table.unit(unit).injuries.paralyzed += figures
            }
            Event::Paralyzed { unit, figures, .. } => table.unit(unit).injuries.numbed.0 += figures,
            Event::Freed { unit, by: Some(_) } => table.unit(unit).injuries.paralyzed = 0,
            Event::Freed { unit, by: None } => table.unit(unit).injuries.numbed = (0, 0),
            Event::Night | Event::Fear { .. } | Event::Tribes { .. } => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The battle begins at night.
    Night,
    /// `of` is `None` if the feared unit is hidden from the viewer.
    Fear { unit: UnitId, of: Option<UnitId>, roll: CheckRoll },
    /// Orcs roll to see whether they attack friends of a rival tribe.
    Tribes { unit: UnitId, rival: UnitId, die: u8 },
    /// A wraith's paralysis lasts `until_freed`, and a wight's for a turn.
    Paralyzed { unit: UnitId, by: UnitId, figures: u32, until_freed: bool },
    /// `by` is `None` when a wight's paralysis wears off.
    Freed { unit: UnitId, by: Option<UnitId> },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        match self {
            Self::Night => Rule::Night,
            Self::Fear { .. } => Rule::Fear,
            Self::Tribes { .. } => Rule::TribalQuarrel,
            Self::Paralyzed { .. } | Self::Freed { .. } => Rule::Paralysis,
        }
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        match *self {
            Self::Fear { unit, .. } | Self::Freed { unit, .. } => [Some(unit), None],
            Self::Tribes { unit, rival, .. } => [Some(rival), Some(unit)],
            Self::Night | Self::Paralyzed { .. } => [None; 2],
        }
    }

    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        let (unit, passed, _) = self.check_made()?;
        Some(([unit, if let Self::Tribes { rival, .. } = *self { rival } else { unit }], passed))
    }

    fn filter(&mut self, _: &Scenario, filter: &EventFilter) -> bool {
        if let Self::Fear { of, .. } = self {
            of.take_if(|source| filter.is_unseen(*source));
        }
        true
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        match *self {
            Self::Fear { unit, ref roll, .. } => Some((unit, roll.passed(), roll.check.chance())),
            Self::Tribes { unit, die, .. } => {
                Some((unit, die > tribes::QUARREL, chance_of_at_least(tribes::QUARREL + 1)))
            }
            Self::Night | Self::Paralyzed { .. } | Self::Freed { .. } => None,
        }
    }
}
