//! Plays a battle with no window: `cargo run --example battle`.

use sandtable::{Error, Player, Scenario};

fn main() -> Result<(), Error> {
    let scenario = Scenario::stock("the-ford")?.with_rules(&[("sequence", "simultaneous")])?;
    let battle = scenario.play(Player::Captain, Player::Recruit, 1)?;
    for entry in battle.log() {
        println!("{entry}");
    }
    match battle.winner() {
        Some(side) => println!("{side:?} won {} in turn {}.", scenario.name(), battle.turns()),
        None => println!("{} was drawn.", scenario.name()),
    }
    Ok(())
}
