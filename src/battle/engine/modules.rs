//! The list of modules, and the types that are generated from it.

use bevy::ecs::query::QueryData;
use serde::{Deserialize, Serialize};

use crate::battle::core::prelude::*;
use crate::battle::core::scale::ScaleRules;
use crate::battle::modules;
use crate::battle::scale::man_to_man::{ManToMan, ManToManStep};
use crate::battle::scale::mass::{Mass, MassStep};
use crate::rules::options::{ModuleOptions, OptionSet, OptionValue};
use crate::saved::is_default;
use crate::scenario::Scale;

/// Passes the list to another macro. A line names a module's folder and its steps. It then names any of these types, in
/// this order: its events, its state in the battle, its component on each unit, its options, its orders and
/// questions, and its part of the computer. Hooks are called in the order of the list.
macro_rules! with_modules {
    ($then:ident) => {
        $then! {
            Peasants in peasants: PeasantsStep, events: Event, options: Options;
            ChargeIfCharged in charge_if_charged: ChargeIfChargedStep, events: Event, unit: Guarding;
            Simultaneous in simultaneous: SimultaneousStep;
            IndividualInitiative in individual_initiative: IndividualInitiativeStep, events: Event, state: Round, unit: Waiting;
            WarRound in war_round: WarRoundStep, events: Event, state: War, options: Options;
            Magic in magic: MagicStep, events: Event, state: Spells, unit: MagicUsed, options: Options;
            Fantasy in fantasy: FantasyStep, events: Event, unit: TreesRoused, options: Options;
            BasicMorale in basic_morale: BasicMoraleStep, events: Event, unit: Checks;
            Unnerving in unnerving: UnnervingStep, events: Event, state: Shocks, unit: MetMonster, options: Options;
            DayOfBattle in day_of_battle: DayOfBattleStep, events: Event, state: Armies, unit: Condition, options: Options, computer: Tactics;
            Stakes in stakes: StakesStep, events: Event, unit: Stakes, options: Options;
            Weather in weather: WeatherStep, events: Event, state: State, options: Options;
            Mercenaries in mercenaries: MercenariesStep, events: Event, unit: NextRoll;
            Baggage in baggage: BaggageStep, events: Event, state: State, options: Options;
            Prisoners in prisoners: PrisonersStep, events: Event, options: Options;
            FeignedFlight in feigned_flight: FeignedFlightStep, events: Event;
            Compulsion in compulsion: CompulsionStep, events: Event, options: Options;
            Withdrawal in withdrawal: WithdrawalStep, events: Event, state: Ordered, orders: Withdraw, computer: Tactics;
            Siege in siege: SiegeStep, events: Event, state: State, unit: Duty, orders: SiegeOrder, questions: SiegeQuestion, computer: Tactics;
            MixedUnits in mixed_units: MixedUnitsStep, events: Event;
            Wagons in wagons: WagonsStep, events: Event;
            Reinforcements in reinforcements: ReinforcementsStep, events: Event, state: Come;
            Goals in goals: GoalsStep, events: Event, state: TurnsHeld, computer: Tactics;
        }
    };
}
pub(crate) use with_modules;

/// `(A, (B, ()))`, whose hooks call those of `A` and then those of `B`.
macro_rules! nested {
    () => { () };
    ($first:ty $(, $rest:ty)*) => { ($first, nested!($($rest),*)) };
}

macro_rules! step_enum {
    ($($name:ident($step:ty)),+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyStep { $($name($step)),+ }

        impl AnyStep {
            pub fn run(self, world: &mut World) {
                match self { $(Self::$name(step) => step.run(world)),+ }
            }

            pub fn roll_key(&self) -> Option<u64> {
                match self { $(Self::$name(step) => step.roll_key()),+ }
            }
        }

        $(impl From<$step> for Step {
            fn from(step: $step) -> Self { Self::Module(AnyStep::$name(step)) }
        })+
    };
}

macro_rules! install {
    ($($name:ident in $module:ident: $step:ident $(, events: $event:ident)? $(, state: $state:ident)? $(, unit: $unit:ident)? $(, options: $options:ident)? $(, orders: $order:ident)? $(, questions: $question:ident)? $(, computer: $computer:ident)?;)+) => {
        step_enum!(Mass(MassStep), ManToMan(ManToManStep), $($name(modules::$module::$step)),+);

        type AllHooks = nested!($(modules::$module::Plugin),+);

        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum AnyEvent { $($($name(modules::$module::$event),)?)+ }

        $($(impl From<modules::$module::$event> for BattleEvent {
            fn from(event: modules::$module::$event) -> Self { Self::Module(AnyEvent::$name(event)) }
        })?)+

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyOrder { $($($name(modules::$module::$order),)?)+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyQuestion { $($($name(modules::$module::$question),)?)+ }

        $($(impl From<modules::$module::$order> for Order {
            fn from(order: modules::$module::$order) -> Self { Self::Module(AnyOrder::$name(order))
            }
        })?)+

        $($(impl From<modules::$module::$question> for Question {
            fn from(question: modules::$module::$question) -> Self { Self::Module(AnyQuestion::$name(question)) }
        })?)+

        impl std::ops::Deref for AnyEvent {
            type Target = dyn Reportable;
            fn deref(&self) -> &Self::Target {
                match self { $($(Self::$name(event) => event as &modules::$module::$event,)?)+ }
            }
        }

        impl std::ops::DerefMut for AnyEvent {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $($(Self::$name(event) => event as &mut modules::$module::$event,)?)+ }
            }
        }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct States {
            $($(#[serde(default, skip_serializing_if = "is_default")] pub $module: modules::$module::$state,)?)+
        }

        #[derive(Bundle, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Components {
            $($(#[serde(default, skip_serializing_if = "is_default")] pub $module: modules::$module::$unit,)?)+
        }

        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct AllOptions { $($(pub $module: modules::$module::$options,)?)+ }

        impl OptionSet for AllOptions {
            fn by_name(&mut self) -> Vec<(&'static str, &mut dyn OptionValue)> {
                [$($(modules::$module::$options::by_name(&mut self.$module),)?)+].into_iter().flatten().collect()
            }
        }

        #[derive(QueryData)]
        pub struct ComponentsQuery { $($($module: &'static modules::$module::$unit,)?)+ }

        impl From<ComponentsQueryItem<'_, '_>> for Components {
            fn from(unit: ComponentsQueryItem) -> Self {
                Self { $($($module: modules::$module::$unit::clone(unit.$module),)?)+ }
            }
        }
    };
}
with_modules!(install);

impl ModuleOptions for Installed {
    type Options = AllOptions;
}

impl ModuleTypes for Installed {
    type Event = AnyEvent;
    type States = States;
    type Components = Components;
    type Order = AnyOrder;
    type Question = AnyQuestion;

    fn hide_secrets(table: &View, viewer: Viewer, seen: &mut View) {
        Modules::hide_secrets(table, viewer, seen);
    }
}

impl ModuleRules for Installed {
    type Step = AnyStep;
    type Hooks = AllHooks;

    fn scale(scale: Scale) -> &'static dyn ScaleRules {
        match scale {
            Scale::Mass => &Mass,
            Scale::Skirmish => &ManToMan,
        }
    }
}
