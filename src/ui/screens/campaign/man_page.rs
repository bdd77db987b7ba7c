//! One man's page: his picture, rank, gear and deeds.

use super::roll::Roll;
use crate::campaign::gear::Gear;
use crate::campaign::{Campaign, Condition, Man, crowns};
use crate::rules::Options;
use crate::rules::man_to_man::{BodyArmor, MissileWeapon, Weapon};
use crate::scene::abilities;
use crate::ui::prelude::*;
use crate::ui::table::large_portrait;

const PICTURE: f32 = 132.0;

/// The gear without the shield or the lance that the rest of it rules out.
fn fitted(mut gear: Gear) -> Gear {
    if gear.weapon == Weapon::Lance && !gear.is_mounted {
        gear.weapon = Weapon::Sword;
    }
    let unshielded = match gear.armor {
        BodyArmor::Shield => BodyArmor::None,
        BodyArmor::LeatherShield => BodyArmor::Leather,
        BodyArmor::ChainShield => BodyArmor::Chain,
        BodyArmor::PlateShield => BodyArmor::Plate,
        other => other,
    };
    if gear.why_unfit().is_some() { Gear { armor: unshielded, ..gear } } else { gear }
}

/// The range of a new missile weapon, or the scores that a new weapon needs to kill.
fn what_it_does(old: &Gear, new: &Gear) -> String {
    let tables = &Rulebook::stock().man_to_man;
    let needs = |armor| tables.needs(new.weapon, armor);
    match new.missile.filter(|_| new.missile != old.missile) {
        Some(missile) => format!(". Range {}", tables.range(missile)),
        None if new.weapon != old.weapon => {
            format!(
                ". Kills leather on {}, chain {}, plate {}",
                needs(BodyArmor::Leather),
                needs(BodyArmor::Chain),
                needs(BodyArmor::Plate)
            )
        }
        None => String::new(),
    }
}

/// A list for each piece of a man's gear, with what each change would cost. Returns the gear that is chosen.
fn gear_lists(ui: &mut Ui, campaign: &Campaign, side: Side, at: usize) -> Option<Gear> {
    let band = &campaign.bands[side];
    let own = &band.men[at].gear;
    let priced = |(title, gear): (String, Gear)| {
        let price = band.price_to_equip(&campaign.file, at, &gear).ok().filter(|_| gear != *own)?;
        let terms =
            if price < 0 { format!("{} back", crowns(price.unsigned_abs())) } else { crowns(price as u32) };
        let drops_the_shield =
            own.armor.has_shield() && !gear.armor.has_shield() && gear.armor.title() != title;
        let shield = if drops_the_shield { ", and no shield" } else { "" };
        Some((format!("{}{shield}: {terms}{}", forms::capital(&title), what_it_does(own, &gear)), gear))
    };
    let missile_title =
        |missile: Option<MissileWeapon>| missile.map_or("none".to_owned(), MissileWeapon::title);
    let mount_title = |is_mounted| if is_mounted { "a horse" } else { "on foot" }.to_owned();
    let weapons = Weapon::all().filter(|&weapon| weapon != Weapon::Lance || own.is_mounted);
    let missiles = [None].into_iter().chain(MissileWeapon::all().map(Some));
    let lists: [(_, _, Vec<_>); 4] = [
        (
            "Weapon",
            own.weapon.title(),
            weapons.map(|weapon| (weapon.title(), fitted(Gear { weapon, ..own.clone() }))).collect(),
        ),
        (
            "Missile",
            missile_title(own.missile),
            missiles
                .map(|missile| (missile_title(missile), fitted(Gear { missile, ..own.clone() })))
                .collect(),
        ),
        (
            "Armor",
            own.armor.title(),
            BodyArmor::ALL.map(|armor| (armor.title(), Gear { armor, ..own.clone() })).into(),
        ),
        (
            "Mount",
            mount_title(own.is_mounted),
            vec![(mount_title(!own.is_mounted), fitted(Gear { is_mounted: !own.is_mounted, ..own.clone() }))],
        ),
    ];
    lists.into_iter().fold(None, |chosen, (label, shown, choices)| {
        let choices: Vec<_> = choices.into_iter().filter_map(priced).collect();
        (!choices.is_empty())
            .then(|| forms::list(ui, label, &forms::capital(&shown), choices))
            .flatten()
            .or(chosen)
    })
}

fn heading(ui: &mut Ui, man: &Man, figure: Option<&Unit>, is_captain: bool, has_heroes: bool) {
    ui.horizontal_top(|ui| {
        let (picture, _) = ui.allocate_exact_size(vec2(PICTURE, PICTURE), Sense::hover());
        figure.into_iter().for_each(|figure| large_portrait(ui, picture, figure));
        ui.vertical(|ui| {
            ui.truncated(theme::heading(&man.name, 24.0));
            ui.label(man.summary());
            ui.note(if is_captain {
                "The captain, who takes no pay.".to_owned()
            } else {
                format!("His pay is {} a job.", man.wage())
            });
            if let Some(next) = man.rank.next(has_heroes).filter(|_| !man.condition.is_final()) {
                let share = f64::from(man.experience) / f64::from(next.experience());
                let figure = format!("{}/{}", man.experience, next.experience());
                widgets::bar(ui, &format!("To be a {}", next.title()), share, theme::GOLD, &figure);
            }
            man.condition.in_words().into_iter().for_each(|words| forms::warning(ui, &words));
        });
    });
    let effects = [(man.rank.title(), man.rank.effect())]
        .into_iter()
        .chain(man.traits.iter().map(|it| (it.title(), it.effect())));
    effects.for_each(|(title, effect)| ui.note(format!("{title}: {effect}")));
    if let Some(troop) = man.gear.troop() {
        ui.note(format!("{}: {}", troop.title, list(abilities::in_words(&troop, &Options::default()), " ")));
    }
}

/// Returns the result of any change that the player asked for.
pub fn show(
    ui: &mut Ui,
    campaign: &mut Campaign,
    side: Side,
    roll: &mut Roll,
    may_change: bool,
) -> Option<Result<(), String>> {
    let (band, at) = (&campaign.bands[side], roll.selected);
    let man = band.men.iter().chain(&band.former).nth(at)?.clone();
    heading(ui, &man, roll.figure(&man.name), at == 0, campaign.file.heroes);
    forms::section(ui, "Gear");
    let may_change = may_change && at < band.men.len();
    if !may_change || matches!(man.condition, Condition::Held(_)) {
        ui.label(forms::sentence(&man.gear.in_words()));
    }
    let changed = if may_change { change(ui, campaign, side, roll) } else { None };
    forms::section(ui, "Deeds");
    man.deeds.iter().rev().for_each(|deed| _ = ui.label(deed));
    if man.deeds.is_empty() {
        ui.note("None yet.");
    }
    changed
}

fn change(ui: &mut Ui, campaign: &mut Campaign, side: Side, roll: &mut Roll) -> Option<Result<(), String>> {
    let (at, typed) = (roll.selected, roll.name.clone());
    let gear = gear_lists(ui, campaign, side, at);
    forms::text(ui, "Name", &mut roll.name);
    let band = &campaign.bands[side];
    let row = ui.horizontal(|ui| {
        let ransoms = band.ransom_of(&campaign.file, at).is_some_and(|price| {
            Button::new(format!("Pay his ransom: {price}"))
                .key(Key::P)
                .fill(theme::GOLD)
                .height(30.0)
                .show(ui)
        });
        let dismisses = match band.why_not_dismiss(at) {
            Some(why) => {
                Button::new("Dismiss").disabled(Some(forms::sentence(why))).size(110.0, 30.0).show(ui)
            }
            None if band.is_being_raised() => {
                Button::new("Dismiss").key(Key::Delete).size(110.0, 30.0).show(ui)
            }
            None => widgets::confirm(ui, "Dismiss", (110.0, 30.0), ui.max_rect(), &mut roll.is_confirming),
        };
        (ransoms, dismisses)
    });
    match (gear, row.inner) {
        (Some(gear), _) => Some(campaign.equip(side, at, gear)),
        (_, (true, _)) => Some(campaign.ransom(side, at)),
        (_, (_, true)) => {
            roll.is_confirming = false;
            Some(campaign.dismiss(side, at))
        }
        _ => (roll.name != typed).then(|| campaign.bands[side].rename(at, &roll.name)),
    }
}
