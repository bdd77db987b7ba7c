//! Format 1, written by Sand Table 0.1.0 under the first edition of the rules.

use super::text::{Additions, Converted, Fields, each, edit, edit_everywhere, variant};
use crate::battle::modules::magic;
use crate::battle::{BattleEvent, ModuleEvent, Snapshot};
use crate::record::Contents;
use crate::rules::Dice;
use crate::scenario::Scenario;

/// The value that format 1 saves were played by, for each option that one may not name. An option that a save does
/// name stays as it is.
#[rustfmt::skip]
const OPTIONS: &[(&str, &str)] = &[
    // Options that came later, at the value that does what the first edition did.
    ("free-turn", "on"), ("stalemate", "on"), ("loose-penalty", "on"), ("turn-to-face", "on"),
    ("casualty-check", "reaching"), ("commander-stays", "off"), ("hedgehog-joins", "on"), ("stakes-effect", "bar"),
    ("mercenary-trouble", "always"), ("mercenaries-heed-commander", "on"), ("ogre-bane", "elves"),
    ("luck-move", "one-inch"),

    // The first edition's own options, at its defaults.
    ("sequence", "move-countermove"), ("rounds", "one"), ("ranks", "contact"),
    ("morale-depth", "three-ranks"), ("initiative", "winner-chooses"), ("turn-cost", "fractions"),
    ("impetus-bonus", "extra-die"), ("rout-contact", "spreads"), ("extra-die", "per-entry"),
    ("horse-ratings", "high"), ("band-20-39", "half-move"), ("doubling", "survivors"),
    ("commander", "per-roll"), ("scatter", "on"), ("fireball-scatter", "on"), ("fatigue", "on"),
    ("pole-arm-wall", "on"), ("impetus", "on"), ("standing-cavalry", "on"),
    ("fire-at-engaged", "before-first-round"), ("first-blow", "book"), ("refuse-distance", "1"),
    ("shoot-after-refusing", "on"), ("extra-blows", "on"), ("parry", "on"), ("hedgehog", "on"),
    ("prisoners", "off"), ("baggage", "off"), ("knights", "off"), ("peasants", "off"),
    ("mercenaries", "off"), ("stakes", "off"), ("nations", "off"), ("weather", "off"), ("season", "summer"),
    ("light", "day"), ("unseen-first-round", "all"), ("small-folk-defense", "as-attack"),
    ("dwarf-half-kills", "both"), ("hatred", "any"), ("orc-tribes", "every-unit"),
    ("elf-magic-bonus", "plus-one"), ("wizard-aids", "all-dice"), ("fear", "on-charge"),
    ("six-always-kills", "on"), ("spell-complexity", "on"), ("morale", "chainmail"), ("armor", "chainmail"),
    ("ties", "reroll"), ("low-dexterity-penalty", "on"), ("unnerving-checks", "off"),
    ("no-rash-advance", "on"), ("friendly-fire", "off"), ("levies", "off"),
];

/// The scale or module that now owns each step that is not the core's.
#[rustfmt::skip]
const STEPS: &[(&str, &[&str])] = &[
    ("Mass", &["Engage", "Close", "Meet", "CloseUp", "OfferRunOn", "ContinueCharge", "AfterRunOn", "OfferRefusal",
        "Refuse", "OfferJoin", "Join", "NextMelee", "BeginRound", "OfferLap", "LapRound", "OfferAssignment", "Assign",
        "Fight", "PostMelee", "AfterRound"]),
    ("ManToMan", &["Lock", "GoBerserk", "Act", "OfferStepBack", "DrawBack", "NextFight", "SquareUp", "AskTarget",
        "NameTarget", "OfferParry", "Parry", "OrderBlows", "Exchange", "Strike", "BreakWeapon", "Throw", "EndRound",
        "RunOn", "FightOn", "CheckBand", "Recover", "CreatureRound", "OfferHealing", "Heal"]),
    ("Simultaneous", &["WriteForBerserkers", "AskForOrdersAgain", "ReadOrders", "SetOut", "MoveTogether",
        "TurnOnSpot", "JoinIfNear"]),
    ("Weather", &["RollWeather", "Soak"]),
    ("Prisoners", &["TakePrisoners"]),
    ("Baggage", &["AskForBaggage", "PlaceBaggage", "Loot"]),
    ("Compulsion", &["Compel", "Depart"]),
    ("Peasants", &["Persuade", "PersuadeWritten"]),
    ("Mercenaries", &["PayMercenaries"]),
    ("FeignedFlight", &["Lure"]),
    ("Stakes", &["PlantStakes", "KeepPlanting", "FinishStakes", "Impale"]),
    ("Fantasy", &["Fireball", "LightningBolt", "Vanish", "KeepCompany", "PartCompany", "Frighten", "Quarrel",
        "MakePeace", "Touch", "Gaze", "Numb", "Paralyze", "ParalyzeInPassing", "Free", "RouseTree", "RootTrees",
        "HurlRock", "Breathe", "CatchBreath"]),
    ("Magic", &["RankCasters", "OfferMagic", "Cast", "OfferCounter", "Counter", "RollComplexity", "Work", "Maintain",
        "EndSpell", "ExpireSpells", "RollCloud", "ShiftGround", "Repel"]),
    ("IndividualInitiative", &["Surprise", "RollOrder", "BeginStage", "Go", "AskIfAnyCanMove", "FightInOrder",
        "StrikeInTurn"]),
    ("BasicMorale", &["CheckScore", "CheckSide", "Shirk"]),
    ("Unnerving", &["Shock", "Unnerve"]),
    ("DayOfBattle", &["Notice", "Grade", "Disorder", "Steady", "FightAtOnce", "OfferHarassing", "Harass",
        "SettleCall", "Resume", "TakeBanner"]),
    ("WarRound", &["BeginWarRound", "RollCountdown", "OpenCommand", "Lead", "Dispatch", "Deliver", "SpendLuck",
        "PickTargets", "CheckWarMorale", "Obey", "WarAttack"]),
];

/// The same for events. `Basic` and `Unnerved` were within `Morale`, whose other events are Day of Battle's.
#[rustfmt::skip]
const EVENTS: &[(&str, &[&str])] = &[
    ("Weather", &["Weather"]),
    ("Prisoners", &["Prisoners"]),
    ("Baggage", &["Looted"]),
    ("Compulsion", &["Compelled"]),
    ("Peasants", &["Peasants"]),
    ("Mercenaries", &["Mercenaries"]),
    ("Stakes", &["Planted", "Impaled"]),
    ("FeignedFlight", &["Lured"]),
    ("Fantasy", &["Night", "Fear", "Tribes", "Paralyzed", "Freed"]),
    ("Magic", &["Spell", "Counter", "RollOff"]),
    ("BasicMorale", &["Basic"]),
    ("Unnerving", &["Unnerved"]),
];

/// Fields that have a new name in every struct.
#[rustfmt::skip]
const RENAMED: &[(&str, &str)] = &[
    ("service", "allegiance"), ("urge", "impulse"), ("bouts", "locks"), ("escort", "joined_to"),
    ("deed", "special_move"), ("nudge", "commander_bonus"), ("fortune", "luck_spent"), ("staffs", "commands"),
    ("posts", "unit_orders"), ("landscape", "terrain_changes"), ("shrugs", "hits_survived"), ("soaking", "hard_rain_turns"),
    ("harness", "body_armor"), ("nerve", "morale"), ("tempo", "pace_effects"), ("hurts", "injuries"),
];

/// The fields that a format 1 save may lack, by a field that the same struct always has.
#[rustfmt::skip]
const ADDED: Additions = &[
    ("pass_through", &[("thrown", "false"), ("idle", "false"), ("disturbed", "false"),
        ("guard", "(parries:false,spent:false)")]),
    ("contacts", &[("locks", "[]")]),
    ("first_mover", &[("open_doors", "[]"), ("band_checks", "(0,0)")]),
    ("edge", &[("began", "(0,0)")]),
    ("turn_cost", &[("takes_off", "false"), ("lands", "false")]),
    ("helpless", &[("renegade", "false")]),
    ("copy", &[("exchanged", "false")]),
    ("attack_steps", &[("weight", "Whole"), ("sixes_can_fail", "false")]),
    ("soft_cover", &[("guns", "false"), ("double", "false")]),
];

/// A unit's fields that are now the whole of a module's component: the struct that had one, its name, and the module.
const MOVED: [(&str, &str, &str); 4] = [
    ("activity", "waiting", "individual_initiative"),
    ("activity", "magic", "magic"),
    ("activity", "roused", "fantasy"),
    ("allegiance", "next_roll", "mercenaries"),
];

fn owner(owners: &[(&'static str, &[&str])], name: &str) -> Option<&'static str> {
    owners.iter().find(|owner| owner.1.contains(&name)).map(|owner| owner.0)
}

fn in_module(owner: Option<&str>, text: &str) -> String {
    owner.map_or_else(|| text.to_owned(), |owner| format!("Module({owner}({text}))"))
}

fn step(text: &str) -> Converted {
    Ok(match variant(text) {
        ("Reckon", input) => format!("UpdatePace({input})"),
        ("Baffle", input) => format!("Confuse({input})"),
        ("FireCannon", input) => {
            format!("FireCannon(({},None))", variant(input.trim_end_matches(',')).1.trim_end_matches(','))
        }
        (name, _) => in_module(owner(STEPS, name), text),
    })
}

fn event(text: &str) -> Converted {
    let with = |fields: &str, name, value| {
        edit(fields, |fields| {
            fields.supply(name, value);
            Ok(())
        })
    };
    Ok(match variant(text) {
        ("Individual", event) => in_module(Some("IndividualInitiative"), event),
        ("War", event) => in_module(Some("WarRound"), event),
        ("Morale", event) => in_module(owner(EVENTS, variant(event).0).or(Some("DayOfBattle")), event),
        // The earliest saves lack these fields.
        ("ChargeCheck", fields) => format!("ChargeCheck{}", with(&format!("({fields})"), "threat", "Horse")?),
        ("Duel", fields) => format!("Duel{}", with(&format!("({fields})"), "line", "Table")?),
        ("Blast", blast) => format!("Blast({})", with(blast.trim_end_matches(','), "expected", "0")?),
        (name, _) => in_module(owner(EVENTS, name), text),
    })
}

fn progress(progress: &mut Fields) -> Converted<()> {
    let (mut modules, mut day_of_battle) = (Fields::default(), Fields::default());
    for (old, module) in [
        ("weather", "weather"),
        ("baggage", "baggage"),
        ("sorcery", "magic"),
        ("round", "individual_initiative"),
        ("shocks", "unnerving"),
        ("war", "war_round"),
    ] {
        modules.take_from(progress, old, module);
    }
    for name in ["calls", "banners_taken"] {
        day_of_battle.take_from(progress, name, name);
    }
    day_of_battle.supply("calls", "((in_all:0,lately:(0,0)),(in_all:0,lately:(0,0)))");
    day_of_battle.supply("banners_taken", "(false,false)");
    modules.set("day_of_battle", day_of_battle);
    progress.set("modules", modules);
    Ok(())
}

/// A component that is left out has its default value.
fn unit(unit: &mut Fields) -> Converted<()> {
    let mut modules = Fields::default();
    for (outer, name, module) in MOVED {
        if let Some(value) = unit.take_within(outer, name)? {
            modules.set(module, format!("({value})"));
        }
    }
    if let Some(planted) = unit.take_within("used_up", "stakes")? {
        modules.set("stakes", format!("(planted:{planted})"));
    }
    // `spirit` had the state of three modules. What is left of it is Day of Battle's.
    if let Some(spirit) = unit.take_within("morale", "spirit")? {
        let (mut spirit, mut basic_morale) = (Fields::parse(&spirit)?, Fields::default());
        basic_morale.take_from(&mut spirit, "checks", "made");
        basic_morale.take_from(&mut spirit, "fanatic", "fanatic");
        modules.set("basic_morale", basic_morale);
        modules.set("unnerving", format!("({})", spirit.take("met_monster").as_deref().unwrap_or("false")));
        modules.set("day_of_battle", spirit);
    }
    unit.set("modules", modules);
    let mut morale = Fields::parse(&unit.take("morale").unwrap_or_default())?;
    morale.rename("flight", "fleeing");
    unit.set("morale", morale);
    Ok(())
}

/// The earliest saves have only the tables for mass battles.
fn rulebook(rules: &mut Fields) -> Converted<()> {
    rules.supply("man_to_man", include_str!("../../../assets/rules/man-to-man.ron"));
    rules.supply("fantasy", include_str!("../../../assets/rules/fantasy.ron"));
    rules.supply("variants", include_str!("../../../assets/rules/variants.ron"));
    rules.supply("nations", "[]");
    Ok(())
}

fn snapshot(snapshot: &mut Fields) -> Converted<()> {
    let march = |text: &str| edit(text, |march| march.convert("then", |steps| each(steps, step)));
    snapshot.convert("progress", |text| edit(text, progress))?;
    snapshot.convert("agenda", |steps| each(steps, step))?;
    snapshot.convert("units", |units| each(units, |text| edit(text, unit)))?;
    snapshot.convert("written", |text| {
        edit(text, |written| written.convert("marches", |marches| each(marches, march)))
    })
}

/// The text of a save's `battle`, in the layout of format 2.
pub(super) fn convert(battle: &str) -> Converted {
    edit(&edit_everywhere(battle, RENAMED, ADDED), |battle| {
        battle.set("edition", 1);
        battle.convert("rules", |text| edit(text, rulebook))?;
        battle.convert("events", |events| each(events, event))?;
        ["turn_start", "position"]
            .into_iter()
            .try_for_each(|name| battle.convert(name, |text| edit(text, snapshot)))
    })
}

/// Supplies what format 1 did not store.
pub(super) fn complete(contents: &mut Contents) {
    // The saves of one battle share its seed, and have nothing better to be known by.
    contents.id = Some(contents.seed);
    for &(option, value) in OPTIONS {
        contents.scenario.rules.entry(option.to_owned()).or_insert_with(|| value.to_owned());
    }
    // A scenario that cannot be built is reported when the game is made from it.
    if let Ok(scenario) = Scenario::new(contents.scenario.clone(), contents.rules.clone()) {
        add_reserves(&mut contents.position, &scenario);
        add_reserves(&mut contents.turn_start, &scenario);
    }
    for event in &contents.events {
        if let BattleEvent::Module(ModuleEvent::Magic(event)) = event
            && let magic::Event::Spell { unit, casting: Some(casting), .. } = *event
            && let Some(caster) = contents.position.units.get_mut(unit.index())
        {
            caster.used_up.spells = caster.used_up.spells.with(casting.spell);
        }
    }
}

/// The scenario may now have reserves, for phantasms and the like, that it did not have then.
fn add_reserves(position: &mut Snapshot, scenario: &Scenario) {
    let missing = scenario.units.get(position.units.len()..).unwrap_or_default();
    if !missing.is_empty() && missing.iter().all(|unit| unit.reserve.is_some()) {
        let reserves = Snapshot::opening(scenario, Dice::seeded(0)).units.split_off(position.units.len());
        position.units.extend(reserves);
    }
}

#[test]
fn a_cannons_shot_gains_an_empty_call_of_color() {
    for old in ["FireCannon((3, (10.5, 20.0)))", "FireCannon((3, (10.5, 20.0),),)"] {
        assert_eq!(step(old).unwrap(), "FireCannon((3, (10.5, 20.0),None))");
    }
}
