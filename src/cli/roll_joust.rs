use super::prelude::*;
use crate::joust::{Aim, Choice, Joust, Position, Ride};
use crate::scene::joust::{self as words, SIDES};
use crate::scene::working::{count, list};

#[derive(Args)]
#[command(after_help = choices())]
pub struct Rides {
    /// Red's choice for each of up to three rides, such as fess-pale/steady-seat
    #[arg(long, required = true, value_name = "AIM/POSITION,...", value_delimiter = ',')]
    red: Vec<String>,
    /// Blue's choice for each ride
    #[arg(long, required = true, value_name = "AIM/POSITION,...", value_delimiter = ',')]
    blue: Vec<String>,
}

fn choices() -> String {
    let (aims, positions) = (Aim::ALL.map(Aim::name), Position::ALL.map(Position::name));
    format!("Aims: {}\nPositions: {}", list(aims, ", "), list(positions, ", "))
}

impl Rides {
    fn joust(&self) -> Result<Joust> {
        ensure!(
            self.red.len() == self.blue.len(),
            "--red gives {} and --blue gives {}, but each knight needs one choice for every ride",
            count(self.red.len() as u32, "ride", "rides"),
            self.blue.len()
        );
        let mut joust = Joust::default();
        for ((red, blue), number) in self.red.iter().zip(&self.blue).zip(1..) {
            let choice = |side: Side, text: &str| {
                text.parse::<Choice>().with_context(|| format!("--{}, ride {number}", side.name()))
            };
            let ride = Ride([choice(Side::Red, red)?, choice(Side::Blue, blue)?]);
            joust = joust.after(ride).with_context(|| format!("ride {number}"))?;
        }
        Ok(joust)
    }

    pub fn run(self) -> Result<Report> {
        let joust = self.joust()?;
        let mut lines = Vec::new();
        for (ride, number) in joust.rides().zip(1..) {
            lines.push(format!("Ride {number}"));
            lines.extend(
                Side::BOTH.map(|side| {
                    format!("  {}. {}", words::cell(ride, side), words::stroke(ride, side, SIDES))
                }),
            );
        }
        lines.push(words::standing(&joust, SIDES));
        if !joust.is_over() {
            lines.push(format!("Ride {} is still to come.", joust.ridden() + 1));
            lines.extend(words::held(&joust, SIDES));
        }
        let [red, blue] = Side::BOTH.map(|side| {
            json!({
                "score": joust.score(side),
                "unhorsed": joust.is_unhorsed(side),
                "held": joust.is_held(side),
                "results": joust.rides().map(|ride| ride.cell(side).letters()).collect::<Vec<_>>(),
            })
        });
        let winner = joust.winner().map(Side::name);
        let json = json!({ "red": red, "blue": blue, "winner": winner, "over": joust.is_over() });
        Ok(Report { text: lines.join("\n"), json })
    }
}
