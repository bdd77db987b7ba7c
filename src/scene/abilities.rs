//! A troop type's abilities, in a few words each.

use super::prelude::*;
use crate::battle::modules::fantasy::{FearRule, WizardAids};
use crate::rules::WizardMissile;
use crate::rules::ability::{Against, Detection, DiesTo, Fantastic, Fear, Inspiration, Invisibility, Touch};
use crate::rules::options::OgreBane;

/// A sentence for each ability that is not evident from the troop type's numbers and weapons.
pub fn in_words(troop: &Troop, options: &Options) -> Vec<String> {
    let spells = list(troop.spells().map(|spell| spell.title()), ", ");
    let spells = (!spells.is_empty()).then(|| format!("Knows {spells}."));
    troop.abilities.iter().filter_map(|&ability| words(troop, ability, options)).chain(spells).collect()
}

fn fantastic(troop: &Troop, row: Fantastic) -> String {
    let fights = match (row.counts_as, row.in_units) {
        (0, _) => String::new(),
        (each, true) => format!("Each fights as {each} {}. ", troop.class.title()),
        (each, false) => format!("Fights as {each} {}. ", troop.class.title()),
    };
    let dies = match row.dies_to {
        DiesTo::Nothing => "Ordinary troops cannot harm it".to_owned(),
        DiesTo::AtOnce(hits) => format!("Dies to {hits} hits at once"),
        DiesTo::InAll(1) => "Dies to one hit".to_owned(),
        DiesTo::InAll(hits) => format!("Dies to {hits} hits in all"),
    };
    let arrows = if row.missiles || row.dies_to == DiesTo::Nothing { "" } else { ", and never to arrows" };
    format!("{fights}{dies}{arrows}.")
}

fn words(troop: &Troop, ability: Ability, options: &Options) -> Option<String> {
    use Ability as A;
    let words = match ability {
        A::Fantastic(row) => &fantastic(troop, row),
        A::Caster(caster) => match caster.missile {
            WizardMissile::Fireball { .. } => "Throws fireballs, after up to half a move.",
            WizardMissile::Lightning { .. } => "Throws lightning, after up to half a move.",
        },
        A::Swiss => {
            "In close order their front fights as Armored Foot, and five wide and two deep they shake whom they charge. Ten in square are a hedgehog."
        }
        A::Mercenary => {
            "Mercenaries: each turn they idle on a 1, and on a 6 may strike, leave or change sides."
        }
        A::Stakes if options.modules.stakes.played.is_on() => "Carry stakes.",
        A::FeignsFlight => "May feign flight.",
        A::Schiltron => "Ten in square stand any charge, but cannot move.",
        A::NeverSurrenders => "Never surrender.",
        A::Stubborn => "+1 on morale checks.",
        A::Wagon => "Never fights. An enemy who touches it takes it, unless a friend touches it too.",
        A::StandsFast => "+1 on morale checks if they have not moved.",
        A::Invisible(Invisibility::InCover) => "Unseen in woods or brush.",
        A::Invisible(_) => "Unseen until it attacks or is met, and again after a quiet turn.",
        A::NightSight => "Sees in the dark.",
        A::ShunsDaylight(_) => "−1 in bright light.",
        A::Inspires(Inspiration::Morale) => "Troops that he touches add 1 to morale.",
        A::Inspires(Inspiration::AsAWizard) if options.modules.fantasy.wizard_aids == WizardAids::Morale => {
            "Troops that he touches add 1 to morale."
        }
        A::Inspires(_) if troop.is_single() => "Men within 3″ add 1 to every roll.",
        A::Inspires(_) => "Drag him against a unit to go with it: it adds 1 to every die, and shields him.",
        A::Fear(Fear::Within(far)) => &format!("Enemies within {far} check morale, or leave the field."),
        A::Fear(Fear::AsAHero) if options.modules.fantasy.fear == FearRule::InReach => {
            "Enemies within his charge check morale, or leave the field."
        }
        A::Fear(_) => "Enemies whom it charges check morale, or leave the field.",
        A::Detects(Detection::All(far)) => &format!("Finds the unseen within {far}."),
        A::Detects(Detection::InCover(far)) => &format!("Finds those in cover within {far}."),
        A::Flies(wings) => &match wings.turns {
            Some(turns) => format!("Flies {}, for {turns} turns at a time.", wings.pace),
            None => format!("Flies {}.", wings.pace),
        },
        A::Carries(_) => "Can carry one man: drag him onto it.",
        A::Bonus(amount, against) => match against {
            Against::Anyone => &format!("{amount:+} on its dice."),
            Against::Fliers => &format!("{amount:+} on its dice against fliers."),
            Against::TheGrounded => &format!("{amount:+} on its dice against those on the ground."),
            Against::UsersOfFire => &format!("{amount:+} on its dice against users of fire."),
            Against::NearWater(_) => &format!("{amount:+} on its dice near water."),
        },
        A::Marksmen => "Two shoot as three.",
        A::Nimble => "Ogres, trolls and giants kill only half as many of them.",
        A::ElfBane if options.ogre_bane == OgreBane::Elves => "Elves' hits count double.",
        A::ElfBane => "Hits by elves and heroes count double.",
        A::StrongNearWoods(far) => &format!("Twice as strong within {far} of woods."),
        A::Regenerates => "Only heroes, giants, elementals, demons and magic weapons can kill it.",
        A::Burns => "Torches can burn it.",
        A::Torches => "Carries torches.",
        A::RousesTrees(rousing) => {
            &format!("Rouses up to {} trees within {}.", rousing.trees, rousing.within)
        }
        A::Breathes(breath) => &format!(
            "Breathes a {} cone, {} times before it must rest a turn on the ground.",
            breath.length, breath.breaths
        ),
        A::Territorial => "Attacks dragons, giants and other rivals on sight, friend or foe.",
        A::HurlsRocks(_) => "Hurls a rock in any turn that it stands still.",
        A::Touch(Touch::Paralyzes) => "Its touch paralyzes men until they are freed.",
        A::Touch(Touch::Numbs) => "Those whom they fight are paralyzed for a turn.",
        A::Touch(Touch::Immolates) => "Burns any ordinary figure that it touches.",
        A::Touch(Touch::Petrifies) => "Its touch turns to stone.",
        A::Gaze(far) => &format!("Its look turns to stone within {far}."),
        A::Venom(save) => &format!("Its bite kills unless saved on {save}+."),
        A::Frees => "Frees the paralyzed by touch.",
        A::ShootsDragons(needs) if troop.missile().is_some() && needs <= 12 => {
            &format!("Shoots down a flying dragon on {needs}+.")
        }
        A::MagicSword(plus) => &format!("Has a magic sword, +{plus}."),
        A::MagicArmor => "Has magic armor.",
        _ => return None,
    };
    Some(words.to_owned())
}
