//! After a battle: who is left of each army, and buttons to keep the survivors.

use bevy_egui::egui::Id;

use crate::muster::Muster;
use crate::record::replace_file;
use crate::ui::prelude::*;
use crate::ui::{files, saves};

const LIST: f32 = 340.0;

/// The open dialog. It is kept in egui's memory.
#[derive(Clone)]
struct Dialog {
    musters: Arc<[Result<Muster, String>; 2]>,
    /// Where each side's army has been saved, or why it could not be.
    saved: [Option<Result<PathBuf, String>>; 2],
}

/// Each battle has its own dialog, so that one left open is not shown for the next.
fn id(game: &Game) -> Id {
    Id::new(("muster", game.seed(), game.events().len()))
}

/// The button that opens the dialog.
pub fn button(ui: &mut Ui, game: &Game) {
    if Button::new("Survivors…").key(Key::U).tip("Who is left, as an army for the next battle").show(ui) {
        let musters = Arc::new(Side::BOTH.map(|side| Muster::of(game.table(), game.events(), side)));
        ui.data_mut(|data| _ = data.insert_temp(id(game), Dialog { musters, saved: [None, None] }));
    }
}

/// Shows the dialog if it is open, and returns whether it was.
pub fn show(ui: &Ui, game: &Game, folder: &Folder) -> bool {
    let Some(mut dialog) = ui.data(|data| data.get_temp::<Dialog>(id(game))) else { return false };
    let close = widgets::titled_dialog(ui, "muster", "The survivors", 980.0, |ui| {
        ui.note("Those who fled come back. The dead, the prisoners and deserters do not. Wounds heal.");
        ui.add_space(6.0);
        ui.columns_const(|[red, blue]| {
            for (ui, side) in [(red, Side::Red), (blue, Side::Blue)] {
                ui.vertical(|ui| match &dialog.musters[side] {
                    Ok(muster) => army(ui, muster, side, folder, &mut dialog.saved[side]),
                    Err(why) => forms::warning(ui, why),
                });
            }
        });
    });
    ui.data_mut(
        |data| if close { data.remove::<Dialog>(id(game)) } else { _ = data.insert_temp(id(game), dialog) },
    );
    true
}

fn save(muster: &Muster, folder: &Folder) -> Result<PathBuf, String> {
    let path = saves::unused_name(&folder.armies(), &saves::stem(&muster.army.troops.name));
    let text = muster.army.text().map_err(|error| error.to_string())?;
    replace_file(&path, text.as_bytes()).map(|()| path).map_err(|error| error.to_string())
}

fn army(
    ui: &mut Ui,
    muster: &Muster,
    side: Side,
    folder: &Folder,
    saved: &mut Option<Result<PathBuf, String>>,
) {
    let name = &muster.army.troops.name;
    ScrollArea::vertical().id_salt(side).max_height(LIST).min_scrolled_height(LIST).auto_shrink(false).show(
        ui,
        |ui| {
            widgets::card(ui, theme::side(side), |ui| {
                ui.title(name, 16.0);
                ui.note(muster.summary());
                for line in &muster.lines {
                    let story = line.story();
                    if line.fates.began == 1 {
                        widgets::row(
                            ui,
                            &line.name,
                            if story.is_empty() { "unharmed".to_owned() } else { story },
                        );
                        continue;
                    }
                    widgets::row(ui, &line.name, format!("{} of {}", line.mustered, line.fates.began));
                    if !story.is_empty() {
                        ui.small_note(story);
                        ui.add_space(3.0);
                    }
                }
            });
        },
    );
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let nobody = (muster.figures() == 0).then_some("Nobody is left");
        let button = |label, keys: [Key; 2]| Button::new(label).about(side.title()).key(keys[side]);
        let why_not = nobody.or(matches!(saved, Some(Ok(_))).then_some("It is saved"));
        let keep = button("Save as an army", [Key::R, Key::B])
            .tip("For the army builder, a quick battle or the editor");
        if keep.disabled(why_not).show(ui) {
            *saved = Some(save(muster, folder));
        }
        if button("Export…", [Key::E, Key::X]).disabled(nobody).show(ui) {
            files::export(ui.ctx(), name, "ron", muster.army.text());
        }
    });
    match saved {
        Some(Ok(path)) => {
            let file = path.file_name().unwrap_or_default().display();
            ui.colored_label(theme::GOLD, format!("Saved among your armies, as {file}"));
        }
        Some(Err(why)) => forms::warning(ui, &format!("It is not saved. {why}")),
        None => _ = ui.label(""),
    }
}
