//! Going from one screen to another.

use bevy::prelude::{Mut, NextState, State, World};
use bevy::state::state::StateTransition;

use super::client::Overlay;
use super::lesson::LessonScreen;
use super::lesson::editor::LessonEditor;
use super::lesson::export::Exports;
use super::lesson::new_orders;
use super::prelude::*;
use super::saves;
use super::screens::battle::BattleScreen;
use super::screens::builder::Builder;
use super::screens::campaign::{self, CampaignScreen};
use super::screens::editor::Editor;
use super::screens::failure::Failure;
use super::screens::picker::Picker;
use super::screens::quick::QuickBattle;
use super::screens::{lessons, load, rules, title};
use crate::record::Stamp;

fn client(world: &mut World) -> Mut<'_, Client> {
    world.resource_mut()
}

pub fn screen(world: &World) -> Screen {
    *world.resource::<State<Screen>>().get()
}

/// Changes the state at once, so that no later system sees the old screen.
fn enter(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
    world.run_schedule(StateTransition);
}

/// Leaving a state removes its resource, so the new one is inserted afterwards.
fn open(world: &mut World, screen: Screen, resource: impl Resource) {
    enter(world, screen);
    world.insert_resource(resource);
}

fn open_or_report(world: &mut World, screen: Screen, read: Result<impl Resource, FileError>, preface: &str) {
    match read {
        Ok(resource) => open(world, screen, resource),
        Err(error) => client(world).error = Some(format!("{preface}{error}")),
    }
}

fn is_giving_new_orders(world: &mut World) -> bool {
    screen(world) == Screen::Battle && client(world).returns_to == Some(Screen::LessonEditor)
}

pub fn go(world: &mut World, to: Go) {
    let folder = client(world).folder.clone();
    let battle = |game, players, autosave| open_battle(game, players, &folder, autosave);
    match to {
        Go::Title => match client(world).returns_to {
            Some(screen) => {
                enter(world, screen);
                client(world).returns_to = None;
            }
            None => open(world, Screen::Title, title::Title::new(&folder)),
        },
        Go::Picker if matches!(client(world).returns_to, Some(Screen::Editor | Screen::LessonEditor)) => {
            go(world, Go::Title)
        }
        Go::Picker => {
            client(world).returns_to = None;
            world.resource_mut::<Picker>().read(&folder);
            enter(world, Screen::Picker);
        }
        Go::Lab => enter(world, Screen::Lab),
        Go::Jousts => enter(world, Screen::Jousts),
        Go::Campaigns(first) => {
            open(world, Screen::Campaigns, campaign::start::Start::new(folder, first.map(|it| *it)))
        }
        Go::Campaign(opening) => open_campaign(world, *opening, folder),
        Go::Replay(game, players) => {
            let mut battle = battle(*game, players, None);
            battle.watch_from_the_start();
            client(world).returns_to = Some(Screen::Lab);
            open(world, Screen::Battle, battle);
        }
        Go::PlayTest(game, players) => {
            let mut battle = battle(*game, players, None);
            battle.session.is_a_play_test = true;
            battle.session.tell("A play-test. The menu (Esc) leads back to the editor.".to_owned());
            client(world).returns_to = Some(Screen::Editor);
            open(world, Screen::Battle, battle);
        }
        Go::Quick(army) => {
            world.resource_mut::<QuickBattle>().visit(&folder, army.map(|army| *army));
            enter(world, Screen::Quick);
        }
        Go::SetUp(setting_up) => open(world, Screen::SettingUp, *setting_up),
        Go::Builder => open(world, Screen::Builder, Builder::new(Scale::Mass, folder)),
        Go::Editor(file) => {
            let kept = keep_work(world).into_iter().next().map_or(Ok(()), Err);
            client(world).returns_to.take_if(|_| kept.is_ok());
            let editor = kept.map(|()| Editor::new(file.map(|file| *file), folder));
            open_or_report(
                world,
                Screen::Editor,
                editor,
                "What is open cannot be kept, so it has not been left. ",
            );
        }
        Go::EditFile(path) => {
            let preface = "It must be mended in a text editor first.\n";
            open_or_report(world, Screen::Editor, Editor::open(&path, folder), preface)
        }
        Go::RecoverTable(copy) => {
            open_or_report(world, Screen::Editor, Editor::recover(&copy, folder), "It cannot be recovered.\n")
        }
        Go::RecoverArmy(copy) => open_or_report(
            world,
            Screen::Builder,
            Builder::recover(&copy, folder),
            "It cannot be recovered.\n",
        ),
        Go::Load => open(world, Screen::Load, load::Load::new(folder)),
        Go::Battle(game, players) => open(world, Screen::Battle, battle(*game, players, None)),
        Go::Saved { save, path, watch } => {
            let autosave = folder.is_autosave(&path).then_some((path, save.stamp));
            let mut battle = battle(save.game, PlayerKind::pair(&save.players), autosave);
            if watch {
                battle.watch_from_the_start();
            }
            open(world, Screen::Battle, battle);
        }
        Go::Lessons => open(world, Screen::Lessons, lessons::Lessons::new(&folder)),
        Go::Lesson(lesson) => open(world, Screen::Lesson, LessonScreen::new(*lesson)),
        Go::NewOrders(game) => {
            let mut battle = battle(*game, [PlayerKind::Human; 2], None);
            battle.session.is_a_play_test = true;
            client(world).returns_to = Some(Screen::LessonEditor);
            open(world, Screen::Battle, battle);
        }
        Go::UseNewOrders | Go::EditLesson(_) if is_giving_new_orders(world) => {
            if new_orders::use_play(world) {
                go(world, Go::Title);
            }
        }
        Go::UseNewOrders => {}
        Go::EditLesson(opening) => {
            let editor = LessonEditor::open(opening, folder).map(|mut editor| {
                client(world).returns_to.take_if(|screen| *screen == Screen::LessonEditor);
                editor.battle_returns_to = client(world).returns_to;
                editor.battle = world.remove_resource::<BattleScreen>();
                // The battle stays in memory, so a failed autosave loses nothing yet.
                editor.battle.iter_mut().for_each(|battle| _ = battle.session.keep());
                editor
            });
            open_or_report(world, Screen::LessonEditor, editor, "It cannot be edited.\n")
        }
        Go::LeaveLessonEditor => {
            let mut editor = world.resource_mut::<LessonEditor>();
            let (battle, returns_to) = (editor.battle.take(), editor.battle_returns_to);
            client(world).returns_to = returns_to;
            match battle {
                Some(battle) => open(world, Screen::Battle, battle),
                None => go(world, Go::Lessons),
            }
        }
        Go::ExportLesson(exporting) => world.resource_mut::<Exports>().add(exporting),
        Go::Export(exporting) => client(world).exporting = Some(exporting),
        Go::Quit => enter(world, Screen::Closed),
        Go::Rules(article) => client(world).overlay = Some(Overlay::Rules(rules::Reader::at(article))),
        Go::Settings => client(world).overlay = Some(Overlay::Settings),
        Go::Keys => client(world).overlay = Some(Overlay::Keys),
        Go::HouseRules(battle) => client(world).overlay = Some(Overlay::HouseRules(battle)),
    }
}

fn open_campaign(world: &mut World, mut opening: campaign::opening::Opening, folder: Folder) {
    client(world).returns_to = None;
    let Some(players) = campaign::opening::players_in_battle(&opening.campaign) else {
        return open(world, Screen::Campaign, CampaignScreen::new(opening, folder));
    };
    let is_new = opening.battle.is_none();
    match opening.battle.take().map_or_else(|| opening.campaign.game(), Ok) {
        Ok(game) => {
            let mut battle = BattleScreen::new(game, players, folder, opening.kept_at);
            battle.session.belong_to(opening.campaign);
            if is_new {
                battle.session.tell_for_longer(battle.session.shown().scenario.file.briefing.clone());
            }
            open(world, Screen::Battle, battle);
        }
        Err(cause) => {
            client(world).error = Some(format!("This battle cannot be made, so choose another job: {cause}"));
            opening.campaign.put_off_the_job();
            open(world, Screen::Campaign, CampaignScreen::new(opening, folder));
        }
    }
}

/// Saves the battle, and any changes to an army or a table. Returns what went wrong.
pub fn keep_work(world: &mut World) -> Vec<FileError> {
    let editor =
        world.get_resource_mut::<Editor>().and_then(|mut editor| editor.file.save_unsaved_copy().err());
    let army =
        world.get_resource_mut::<Builder>().and_then(|mut builder| builder.army.save_unsaved_copy().err());
    let battle = world.get_resource_mut::<BattleScreen>().and_then(|mut battle| battle.session.keep().err());
    let lesson =
        world.get_resource_mut::<LessonEditor>().and_then(|mut it| it.file.save_unsaved_copy().err());
    [editor, army, battle, lesson].into_iter().flatten().collect()
}

/// Saves what is open, and shows the failure screen.
pub fn fail(world: &mut World, cause: String) {
    let kept = match screen(world) {
        Screen::Battle => {
            world.get_resource_mut::<BattleScreen>().and_then(|mut it| it.session.save_after_failure(&cause))
        }
        Screen::Builder => {
            world.get_resource_mut::<Builder>().and_then(|mut it| it.army.save_unsaved_copy().ok()?)
        }
        Screen::Editor => {
            world.get_resource_mut::<Editor>().and_then(|mut it| it.file.save_unsaved_copy().ok()?)
        }
        Screen::LessonEditor => {
            world.get_resource_mut::<LessonEditor>().and_then(|mut it| it.file.save_unsaved_copy().ok()?)
        }
        _ => None,
    };
    client(world).overlay = None;
    open(world, Screen::Failed, Failure { cause, kept });
}

/// Opens a new or loaded battle. If it has been played past this save, the log records a take-back.
fn open_battle(
    mut game: Game,
    players: [PlayerKind; 2],
    folder: &Folder,
    autosave: Option<(PathBuf, Stamp)>,
) -> BattleScreen {
    let furthest = saves::read_furthest(&folder.furthest(&mut game));
    let notice = if game.mark_if_behind(furthest) {
        Some("This battle has been played further than this save, and the log says so.".to_owned())
    } else {
        let goes_on = game.is_all_earlier_play() && game.table().progress.outcome.is_none();
        game.earlier_play().filter(|_| goes_on).map(|earlier| {
            format!(
                "This battle was begun under {}. It goes on under today's, with the options that it had.",
                earlier.rules()
            )
        })
    };
    let mut battle = BattleScreen::new(game, players, folder.clone(), autosave);
    notice.into_iter().for_each(|notice| battle.session.tell(notice));
    battle
}
