//! The odds of breaking the barred door that a man is touching.

use crate::battle::Tool;
use crate::battle::scale::man_to_man::doors;
use crate::scene;
use crate::ui::prelude::*;

pub fn show(ui: &mut Ui, view: &View, unit: &Unit) {
    let Some(left) = doors::barred_at_hand(view, unit).and_then(|door| doors::defense_left(view, door))
    else {
        return;
    };
    let tool = Tool::of(unit);
    ui.title("The barred door", 14.5);
    widgets::percent_bar(ui, "A try hits", tool.chance(), theme::side(unit.side()));
    ui.small_note(format!(
        "A try takes half a move, and {}. It breaks after {}: {:.1} tries on average.",
        scene::doors::needs(tool),
        count(left, "more hit", "more hits"),
        f64::from(left) / tool.chance()
    ));
    ui.separator();
}
