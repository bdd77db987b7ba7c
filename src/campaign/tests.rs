//! The campaign's own rules, as docs/campaigns.md gives them.

use super::aftermath::{Wound, wound};
use super::computer::Spending;
use super::man::{Rank, Trait};
use super::prelude::*;
use super::save::Save;
use super::{LAST_DEFEAT, chronicle, stock};
use crate::analysis::Match;
use crate::battle::modules::withdrawal::Withdraw;
use crate::battle::{Fate, Question};
use crate::record::Contents;
use crate::rules::man_to_man::{BodyArmor, Weapon};

const RED: Side = Side::Red;
const CAPTAINS: [PlayerKind; 2] = [PlayerKind::Captain; 2];

fn file(name: &str) -> CampaignFile {
    CampaignFile::load(&stock::find(name).unwrap()).unwrap()
}

pub fn raised(name: &str, seed: u64, players: [PlayerKind; 2]) -> Campaign {
    let mut campaign = Campaign::begin(file(name), seed, players, true);
    Side::BOTH.into_iter().for_each(|side| campaign.raise_usual_band(side).unwrap());
    campaign
}

fn company() -> Campaign {
    raised("free-company", 1, CAPTAINS)
}

/// Takes Red's first offer, as a job of this kind.
pub fn take(campaign: &mut Campaign, kind: JobKind) {
    let job = &mut campaign.bands[RED].offers[0];
    (job.kind, job.points) = (kind, if kind == JobKind::Battle { 100.0 } else { job.points });
    campaign.take_job(RED, 0).unwrap();
}

pub fn fought(campaign: &Campaign) -> Game {
    let game = campaign.game().unwrap();
    Match { scenario: game.table().scenario.clone(), players: CAPTAINS }.play(game.seed()).unwrap()
}

/// Ends Red's first offer with no battle.
fn close(campaign: &mut Campaign, outcome: Outcome) {
    let job = Job { kind: JobKind::Hunt, ..campaign.bands[RED].offers[0].clone() };
    campaign.close(RED, Chapter { job, outcome, lines: Vec::new(), position: None }, 0);
}

#[test]
fn the_fallen_fare_better_on_the_side_that_holds_the_field() {
    use Wound::{Dead, Maimed, Out, Taken};
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|die| wound(die, true)),
        [Dead, Maimed, Out(2), Out(1), Out(1), Out(1)]
    );
    assert_eq!([1, 2, 3, 4, 5, 6].map(|die| wound(die, false)), [Dead, Dead, Maimed, Taken, Taken, Out(2)]);
}

#[test]
fn a_man_rises_to_leader_and_only_with_heroes_to_a_hero_who_fights_as_four() {
    let rank = |experience, has_heroes| {
        let mut man = company().bands[RED].men[1].clone();
        man.learn(experience, has_heroes, &mut Random::new(1, Purpose::Campaign));
        man
    };
    let ranks = [3, 4, 10, 16, 22].map(|experience| rank(experience, true).rank);
    assert_eq!(ranks, [Rank::Soldier, Rank::Veteran, Rank::Leader, Rank::Champion, Rank::Hero]);
    assert_eq!(rank(99, false).rank, Rank::Leader);
    let unit = |man: Man| company().file.validator(vec![man.figure(false)]).scenario.units[0].clone();
    assert_eq!([3, 4].map(|experience| unit(rank(experience, true)).troop.morale.needs), [7, 6]);
    assert_eq!(
        [4, 10].map(|experience| unit(rank(experience, true)).single.as_ref().unwrap().man.leader),
        [false, true]
    );
    assert_eq!(unit(rank(22, true)).troop.fantastic().unwrap().counts_as, 4);
    let lame = Man { traits: vec![Trait::Lame], ..rank(0, false) };
    assert_eq!(unit(lame).troop.pace.march.get(), 6.0);
}

#[test]
fn every_trade_is_a_valid_figure_at_every_rank_with_every_trait() {
    for (name, _) in stock::all() {
        let file = file(name);
        for gear in file.trades.iter().map(|trade| Gear::of(trade).unwrap()) {
            for rank in [Rank::Soldier, Rank::Veteran, Rank::Leader, Rank::Champion, Rank::Hero] {
                for armor in BodyArmor::ALL {
                    let man = Man::new("Hob".to_owned(), Gear { armor, ..gear.clone() });
                    let man = Man { rank, traits: vec![Trait::Lame, Trait::Berserker], ..man };
                    let built =
                        file.validator(Vec::new()).build_unit(RED, &Recruit::Figure(man.figure(false)));
                    assert_eq!(built.err(), None, "{man:?}");
                }
            }
        }
    }
}

#[test]
fn gear_is_returned_for_its_price_before_the_first_job_and_for_half_afterwards() {
    let mut campaign = company();
    campaign.bands[RED].purse = 50;
    // A swordsman's chain and shield cost 11, and plate and shield 27.
    let chain = campaign.bands[RED].men[1].gear.clone();
    let plate = Gear { armor: BodyArmor::PlateShield, ..chain.clone() };
    let change = |campaign: &mut Campaign, gear: &Gear| {
        campaign.equip(RED, 1, gear.clone()).map(|()| campaign.bands[RED].purse)
    };
    assert_eq!([&plate, &chain].map(|gear| change(&mut campaign, gear)), [Ok(34), Ok(50)]);
    close(&mut campaign, Outcome::Won);
    campaign.bands[RED].purse = 50;
    assert_eq!([&plate, &chain].map(|gear| change(&mut campaign, gear)), [Ok(28), Ok(30)]);
    assert!(
        change(&mut campaign, &Gear { weapon: Weapon::Halberd, ..chain }).unwrap_err().contains("both hands")
    );
    campaign.bands[RED].purse = 21;
    assert_eq!(change(&mut campaign, &plate), Err("it costs 22, and the purse has 21".to_owned()));
}

#[test]
fn a_band_marches_with_eight_to_twenty_men() {
    let mut campaign = Campaign::begin(file("free-company"), 1, CAPTAINS, true);
    campaign.bands[RED].purse = 1000;
    let spearman = campaign.file.trade("spearman").unwrap();
    for men in 1..20 {
        assert_eq!(campaign.clone().take_job(RED, 0).is_ok(), men >= 8);
        campaign.hire(RED, spearman.clone()).unwrap();
    }
    assert_eq!(campaign.hire(RED, spearman), Err("a band has at most 20 men".to_owned()));
}

#[test]
fn men_leave_when_they_are_unpaid_twice_running_and_volunteers_make_up_six() {
    let mut campaign = company();
    campaign.bands[RED].purse = 2;
    close(&mut campaign, Outcome::Lost);
    let band = &campaign.bands[RED];
    assert_eq!((band.men.len(), band.men.iter().filter(|man| man.is_unpaid).count()), (10, 7));
    close(&mut campaign, Outcome::Lost);
    assert_eq!((campaign.bands[RED].former.len(), campaign.bands[RED].fit().count()), (7, 6));
}

#[test]
fn a_prisoner_is_ransomed_for_half_his_price_or_lost_after_two_jobs() {
    let mut campaign = company();
    let band = &mut campaign.bands[RED];
    (band.men[1].condition, band.men[2].condition, band.purse) = (Condition::Held(2), Condition::Held(2), 30);
    campaign.ransom(RED, 1).unwrap();
    let band = &mut campaign.bands[RED];
    assert_eq!((band.purse, band.men[1].condition), (30 - 25 / 2, Condition::Fit));
    assert_eq!([(); 2].map(|()| band.men[2].wait().is_some()), [false, true]);
}

#[test]
fn the_rival_waits_while_the_band_is_on_a_detour_after_the_last_stage() {
    let mut campaign = raised("free-company", 1, PlayerKind::SOLO);
    let stages = campaign.file.road.len();
    campaign.bands[Side::Blue].stage = stages;
    campaign.bands[Side::Blue].offers = campaign.offers(Side::Blue, false);
    campaign.bands[RED].stage = stages - 1;
    close(&mut campaign, Outcome::Lost);
    assert_eq!((campaign.is_at_the_end(RED), campaign.to_move()), (false, Some(RED)));
    close(&mut campaign, Outcome::Won);
    assert_eq!((campaign.is_at_the_end(RED), campaign.to_move()), (true, Some(Side::Blue)));
}

#[test]
fn three_defeats_each_add_a_detour_and_the_fifth_ends_the_campaign() {
    let mut campaign = company();
    for defeat in 1..LAST_DEFEAT {
        close(&mut campaign, Outcome::Lost);
        let offers = &campaign.bands[RED].offers;
        assert!(offers.len() >= 2 && offers.iter().all(|job| job.is_a_detour == (defeat <= 3)));
    }
    assert_eq!((campaign.bands[RED].stage, campaign.winner), (1, None));
    close(&mut campaign, Outcome::Withdrew);
    assert_eq!((campaign.winner, campaign.to_move()), (Some(Side::Blue), None));
}

#[test]
fn each_kind_of_job_is_fought_by_the_bands_own_men_and_settled_once() {
    let kinds =
        JobKind::ALL.into_iter().filter(|kind| !matches!(kind, JobKind::Tourney | JobKind::LastBattle));
    for (seed, kind) in (0..).zip(kinds) {
        let mut campaign = raised(["free-company", "borderland"][seed as usize % 2], seed, CAPTAINS);
        take(&mut campaign, kind);
        let (before, game) = (campaign.bands[RED].clone(), fought(&campaign));
        campaign.settle(&game, false).unwrap();
        let band = &campaign.bands[RED];
        for man in &before.men {
            let now = band.men.iter().chain(&band.former).find(|it| it.name == man.name).unwrap();
            assert_eq!(now.battles, 1, "{kind:?}");
            if kind != JobKind::Battle {
                let unit = game.table().starting_units(RED).find(|unit| unit.name() == man.name).unwrap();
                let has_fallen = unit.morale.fate == Some(Fate::Destroyed);
                assert_eq!(
                    now.deeds.iter().any(|deed| deed.contains(" fell ")),
                    has_fallen,
                    "{kind:?} {now:?}"
                );
            }
        }
        let settled = campaign.clone();
        assert!(campaign.settle(&game, false).is_err() && campaign == settled);
    }
}

#[test]
fn a_band_that_withdraws_at_once_loses_the_job_and_no_man() {
    for kind in [JobKind::Hunt, JobKind::Escort, JobKind::Siege] {
        let mut campaign = company();
        take(&mut campaign, kind);
        let mut game = campaign.game().unwrap();
        let mut players = [PlayerKind::Captain, PlayerKind::Hold].map(|kind| kind.computer(RED, 1).unwrap());
        while game.advance().is_ok()
            && let Some(decision) = game.view().decision.clone()
        {
            if decision.side != RED
                || decision.question != Question::Move
                || game.order(Withdraw.into()).is_err()
            {
                game.order(players[decision.side].decide(game.view(), &|| game.as_known()).unwrap()).unwrap();
            }
        }
        let text = campaign.text(Some(&Contents::of(&game, ["human", "hold"]))).unwrap();
        assert_eq!(Save::read(&Source::new("save", &text)).unwrap().battle.unwrap().verify(), Ok(()));
        campaign.settle(&game, false).unwrap();
        let band = &campaign.bands[RED];
        assert_eq!(
            (band.chapters[0].outcome, game.table().turn() <= 3),
            (Outcome::Withdrew, true),
            "{kind:?}"
        );
        assert!(kind == JobKind::Siege || band.fit().count() == 10, "{kind:?}");
    }
}

#[test]
fn a_whole_campaign_has_8_to_12_battles_and_ends_against_the_rivals_own_men() {
    for (name, seed) in [("free-company", 3), ("borderland", 4)] {
        let play = |seed| {
            let (mut campaign, mut last) = (Campaign::begin(file(name), seed, CAPTAINS, false), None);
            while let Some(side) = campaign.to_move() {
                last = campaign.play_turn(side, Spending::Mixed, false).unwrap();
            }
            (campaign, last)
        };
        // A band that loses too often breaks up before the end.
        let (campaign, last) =
            (seed..seed + 5).map(play).find(|it| it.0.bands[RED].defeats() < LAST_DEFEAT).unwrap();
        let (rival, table) = (&campaign.bands[Side::Blue], last.as_ref().unwrap().table());
        assert!((8..=12).contains(&campaign.battles(RED)) && campaign.winner.is_some());
        assert_eq!(rival.chapters.last().unwrap().job.kind, JobKind::LastBattle);
        assert!(
            table.starting_units(Side::Blue).all(|unit| rival
                .men
                .iter()
                .chain(&rival.former)
                .any(|man| man.name == unit.name()))
        );
        assert!(rival.men.iter().chain(&rival.former).any(|man| man.kills > 0 && man.rank > Rank::Soldier));
    }
}

#[test]
fn a_save_holds_the_campaign_and_its_battle_and_is_refused_if_edited_or_cut_short() {
    let mut campaign = company();
    take(&mut campaign, JobKind::Ambush);
    let game = fought(&campaign);
    let text = campaign.text(Some(&Contents::of(&game, ["human", "captain"]))).unwrap();
    let read = |text: &str| Save::read(&Source::new("save", text));
    let save = read(&text.replace('\n', "\r\n")).unwrap();
    assert!(save.campaign == campaign && save.battle.unwrap().events() == game.events());
    for damaged in [&text.replacen("purse: 270", "purse: 999", 1), &text[..text.len() / 2]] {
        assert!(read(damaged).err().unwrap().to_string().contains("cut short, edited or damaged"));
    }
    assert!(
        read(&text.replace("campaign_save_format: 1", "campaign_save_format: 2"))
            .err()
            .unwrap()
            .to_string()
            .contains("format 2")
    );
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let text = include_str!("../../tests/campaigns/format-1.ron");
    let mut campaign = Save::read(&Source::new("save", text)).unwrap().campaign;
    assert!(campaign.winner.is_some() && campaign.bands[RED].chapters.iter().any(|it| it.position.is_some()));
    assert_eq!(Save::read(&Source::new("save", &campaign.text(None).unwrap())).unwrap().campaign, campaign);
    campaign.bands[RED].chapters.truncate(1);
    assert!(chronicle::page(&campaign, RED).unwrap().contains(&campaign.bands[RED].chapters[0].job.place));
}

#[test]
fn the_chronicle_has_a_picture_of_each_battle_and_names_stay_text() {
    const MARKUP: &str = "\"><script>&";
    let mut campaign = company();
    campaign.bands[RED].set_name(MARKUP).unwrap();
    campaign.bands[RED].rename(1, MARKUP).unwrap();
    campaign.bands[RED].offers[0].place = MARKUP.to_owned();
    take(&mut campaign, JobKind::Hunt);
    campaign.settle(&fought(&campaign), true).unwrap();
    let page = chronicle::page(&campaign, RED).unwrap();
    assert!(!page.contains("<script") && page.contains("<h3>\"&gt;&lt;script&gt;&amp;</h3>"));
    assert!(page.contains("alt=\"Hunt at &quot;&gt;&lt;script&gt;&amp;\""));
    assert_eq!(page.matches("<img ").count(), 2);
}

#[test]
fn every_fault_in_a_campaign_is_named_with_its_line() {
    let text = stock::find("free-company").unwrap().text().to_owned();
    let changes = [
        ("\"halberd\": 5", "\"halberd\": 500000", "a price must be"),
        ("\"tourney\"", "\"turney\"", "tourney"),
        ("(\"english\", \"french\")", "(\"english\", \"martians\")", "martians"),
        ("jobs: [\"hunt\", \"hill\", \"ambush\"]", "jobs: [\"hunt\"]", "from 2"),
    ];
    let line = |old: &str| text[..text.find(old).unwrap()].matches('\n').count() + 1;
    let broken = changes.iter().fold(text.clone(), |text, change| text.replacen(change.0, change.1, 1));
    let error = CampaignFile::load(&Source::new("mine", &broken)).unwrap_err();
    assert_eq!(error.faults().len(), changes.len(), "{error}");
    for (old, _, cause) in changes {
        assert!(
            error.faults().iter().any(|it| it.line == Some(line(old)) && it.cause.contains(cause)),
            "{old}: {error}"
        );
    }
    let poor = CampaignFile::load(&Source::new("mine", &text.replace("purse: 270", "purse: 10")));
    assert!(poor.unwrap_err().to_string().contains("and the purse has 10"));
}

#[test]
fn every_way_of_spending_raises_a_band_that_can_march() {
    for (name, _) in stock::all() {
        for spending in Spending::ALL {
            let mut campaign = Campaign::begin(file(name), 1, CAPTAINS, false);
            campaign.spend(RED, spending);
            assert_eq!(campaign.take_job(RED, 0), Ok(()), "{name} {spending:?}");
        }
    }
}

#[test]
fn wounds_heal_before_the_last_battle_and_a_far_weaker_band_is_lent_men() {
    let mut campaign = company();
    let last = campaign.file.road.len();
    (campaign.bands[RED].stage, campaign.bands[Side::Blue].stage) = (last - 1, last);
    campaign.bands[Side::Blue].offers = campaign.offers(Side::Blue, false);
    campaign.bands[Side::Blue].men.truncate(2);
    campaign.bands[RED].men[1].condition = Condition::Hurt(2);
    close(&mut campaign, Outcome::Won);
    assert_eq!((campaign.bands[RED].men.len(), campaign.bands[RED].fit().count()), (10, 10));
    assert!((0.6..0.85).contains(&(campaign.strength(Side::Blue) / campaign.strength(RED))));
}

#[test]
fn an_army_from_the_builder_is_hired_under_its_own_names_or_not_at_all() {
    let mut campaign = company();
    let army = |trade: &str, men: u32| {
        let gear = file("free-company").trade(trade).unwrap();
        let figures = (1..=men).map(|number| gear.figure(&format!("Hob {number}"))).collect();
        crate::scenario::Army {
            budget: 1.0,
            troops: ArmyFile { figures, ..ArmyFile::default() },
            own_troops: Vec::new(),
        }
    };
    let before = campaign.clone();
    assert_eq!(
        campaign.raise_army(RED, &army("lancer", 8)),
        Err("it costs 448, and the purse has 270".to_owned())
    );
    assert_eq!(campaign, before);
    campaign.raise_army(RED, &army("swordsman", 8)).unwrap();
    let band = &campaign.bands[RED];
    assert_eq!((band.men.len(), &*band.men[8].name, band.purse), (9, "Hob 8", 270 - 8 * 25));
}
