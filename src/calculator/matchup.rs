//! The troops that `roll` and `odds` are asked about.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::rules::fantasy::Way;
use crate::rules::melee::{Aspect, Fighter, Pool, Setting, SwissOrder};
use crate::rules::missile::Volley;
use crate::rules::morale::Standing;
use crate::rules::options::Light;
use crate::rules::round_odds::RoundEnd;
use crate::rules::{Ability, Armor, Inches, MissileKind, Options, Rulebook, Troop, names};
use crate::scene::working;

const MOST_FIGURES: u32 = 10_000;
pub const ROLES: [&str; 2] = ["attacker", "defender"];

#[derive(Args)]
pub struct Melee {
    /// Such as heavy-horse:10
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    attacker: Body,
    /// Such as heavy-foot:20
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    defender: Body,
    /// The attacker has charged
    #[arg(long)]
    charge: bool,
    /// The side struck: front, left, right or rear
    #[arg(long, value_name = "SIDE", default_value = "front", value_parser = super::words::aspect)]
    from: Aspect,
}

#[derive(Args)]
pub struct Missile {
    /// Such as archers:7
    #[arg(long, value_name = "TROOPS:N", value_parser = body)]
    pub shooters: Body,
    /// The target's armor: unarmored, half or full
    #[arg(long, value_name = "ARMOR", value_parser = armor)]
    target: Armor,
}

#[derive(Clone)]
pub struct Body {
    pub troop: Arc<Troop>,
    pub figures: u32,
}

fn body(text: &str) -> Result<Body> {
    let (name, figures) =
        text.rsplit_once(':').context("write it as TROOPS:NUMBER, such as heavy-foot:20")?;
    let troop = Rulebook::stock().troop(name)?.clone();
    let most = troop.engine().map_or(if troop.is_lone() { 1 } else { MOST_FIGURES }, |engine| engine.crew);
    let figures = figures.trim().parse().ok().filter(|figures| (1..=most).contains(figures));
    Ok(Body {
        troop,
        figures: figures.with_context(|| format!("the number of figures must be from 1 to {most}"))?,
    })
}

fn armor(text: &str) -> Result<Armor> {
    Ok(names::find("armor", text, Armor::NAMES)?)
}

impl Body {
    pub fn standing(&self, lost: u32, options: &Options) -> Standing {
        let mut standing = Standing::default();
        standing.add_unit(self.figures, lost, self.troop.rating(options));
        standing
    }
}

impl Missile {
    pub fn volley(&self) -> Result<Volley> {
        let Body { troop, figures } = &self.shooters;
        let missile = troop
            .missile()
            .with_context(|| format!("{} have no bows, crossbows or thrown weapons", troop.title))?;
        ensure!(
            missile.kind != MissileKind::Arquebus,
            "an arquebus ignores armor: each kills on 2+ within 6″, 4+ within 12″ and 5+ within 18″"
        );
        let figures = if troop.has(Ability::Marksmen) { figures * 3 / 2 } else { *figures };
        Ok(Volley::new(&Rulebook::stock().tables, figures, missile.kind, self.target))
    }
}

impl Melee {
    pub fn bodies(&self) -> [&Body; 2] {
        [&self.attacker, &self.defender]
    }

    pub fn pools(&self, options: &Options) -> Result<[Pool; 2]> {
        let (rulebook, fighters) = (Rulebook::stock(), self.fighters(options)?);
        Ok([0, 1].map(|side| {
            Pool::new(
                &rulebook.tables,
                options,
                self.bodies()[side].figures,
                &fighters[side],
                &fighters[1 - side],
            )
        }))
    }

    fn fighters(&self, options: &Options) -> Result<[Fighter<'_>; 2]> {
        let (attacker, defender) = (&self.attacker.troop, &self.defender.troop);
        ensure!(
            !attacker.is_commander() && !defender.is_commander(),
            "a commander does not fight: he is taken by any enemy who touches him"
        );
        ensure!(
            [[attacker, defender], [defender, attacker]].into_iter().all(|[by, at]| Way::of(
                &Rulebook::stock().fantasy,
                &Fighter::fresh(by),
                &Fighter::fresh(at)
            ) == Way::Dice),
            "these two fight on the Fantasy Combat Table, not the melee table: try `odds fantasy`"
        );
        ensure!(!self.charge || attacker.pace.charge > Inches::ZERO, "a {} does not charge", attacker.title);
        // Every figure named fights, so Swiss are taken to have ranks enough behind them.
        let swiss = |body: &Body| {
            (body.troop.has(Ability::Swiss) && body.figures >= 5).then_some(SwissOrder::Phalanx)
        };
        let setting = |body: &Body| Setting {
            swiss: swiss(body),
            dazzled: body.troop.daylight().is_some() && options.light == Light::Day,
            ..Setting::default()
        };
        let defender =
            Fighter { engaged_on: self.from, setting: setting(&self.defender), ..Fighter::fresh(defender) };
        if self.charge && defender.bars_charge_by(attacker, options) {
            bail!("horse cannot charge the front of formed pikes");
        }
        Ok([
            Fighter { charging: self.charge, setting: setting(&self.attacker), ..Fighter::fresh(attacker) },
            defender,
        ])
    }
}

/// For scripts, and for people.
pub fn outcome(end: RoundEnd) -> (String, String) {
    match end {
        RoundEnd::FightsOn => ("fights-on".to_owned(), "The melee goes on".to_owned()),
        RoundEnd::BothDestroyed => ("both-destroyed".to_owned(), "Both are destroyed".to_owned()),
        RoundEnd::Destroyed(side) => {
            (format!("{}-destroyed", ROLES[side]), format!("The {}s are destroyed", ROLES[side]))
        }
        RoundEnd::GivesWay(side, verdict) => (
            format!("{}-{}", ROLES[side], verdict.name()),
            format!("The {}s {}", ROLES[side], working::verdict(verdict)),
        ),
    }
}
