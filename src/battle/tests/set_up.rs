//! Sets up a table for a test.

use super::*;

/// A table 100" square. Units are numbered in the order given, and Red's must come first.
#[derive(Clone)]
pub struct Field(pub ScenarioFile);

impl Field {
    pub fn new() -> Self {
        Self(ScenarioFile::blank("", Vector::splat(100.0), 20))
    }

    pub(super) fn unit(
        troops: &str,
        (figures, files): (u32, u32),
        front: (f64, f64),
        facing: f64,
    ) -> UnitFile {
        let troop = Rulebook::stock().troop_or_character(troops).unwrap();
        let center = Vector::from(front)
            - Angle::new(facing).forward() * Layout::new(&troop, figures, files).depth() / 2.0;
        let files = troop.has_ranks().then_some(files);
        UnitFile {
            troops: troops.to_owned(),
            figures: Some(figures),
            files,
            at: Some(center.into()),
            facing: Some(facing),
            ..UnitFile::default()
        }
    }

    /// `ranks` is the figures and the files; `front` is the center of the front edge.
    pub fn red(mut self, troops: &str, ranks: (u32, u32), front: (f64, f64), facing: f64) -> Self {
        self.0.red.units.push(Self::unit(troops, ranks, front, facing));
        self
    }

    pub fn blue(mut self, troops: &str, ranks: (u32, u32), front: (f64, f64), facing: f64) -> Self {
        self.0.blue.units.push(Self::unit(troops, ranks, front, facing));
        self
    }

    /// Such as "sword/chain-shield", "longbow/leather" or "lance/plate/horse/leader", centered on `at`.
    pub(super) fn man(&self, arms: &str, at: (f64, f64), facing: f64) -> FigureFile {
        let words: Vec<_> = arms.split('/').collect();
        let shoots = MissileWeapon::all().any(|weapon| weapon.name() == words[0]);
        FigureFile {
            name: format!("{arms} {}", self.0.red.figures.len() + self.0.blue.figures.len()),
            weapon: (!shoots).then(|| words[0].to_owned()),
            missile: shoots.then(|| words[0].to_owned()),
            armor: Some(words[1].to_owned()),
            mount: words.contains(&"horse").then(|| "horse".to_owned()),
            leader: words.contains(&"leader"),
            berserker: words.contains(&"berserker"),
            at: Some(at),
            facing: Some(facing),
            ..FigureFile::default()
        }
    }

    pub fn red_man(mut self, arms: &str, at: (f64, f64), facing: f64) -> Self {
        self.0.red.figures.push(self.man(arms, at, facing));
        self
    }

    pub fn blue_man(mut self, arms: &str, at: (f64, f64), facing: f64) -> Self {
        self.0.blue.figures.push(self.man(arms, at, facing));
        self
    }

    /// A large body of Red's, far away, so that losses elsewhere do not end the battle.
    pub fn red_reserve(self) -> Self {
        self.red("armored-foot", (100, 10), (6.0, 88.0), NORTH)
    }

    pub fn blue_reserve(self) -> Self {
        self.blue("armored-foot", (100, 10), (94.0, 12.0), SOUTH)
    }

    /// Of the unit last added.
    pub fn formation(mut self, name: &str) -> Self {
        self.0.blue.units.last_mut().or(self.0.red.units.last_mut()).unwrap().formation =
            Some(name.to_owned());
        self
    }

    /// Changes the unit last added.
    pub fn last(mut self, change: impl FnOnce(&mut UnitFile)) -> Self {
        change(self.0.blue.units.last_mut().or(self.0.red.units.last_mut()).unwrap());
        self
    }

    /// Of the unit last added.
    pub fn named(self, name: &str) -> Self {
        self.last(|unit| unit.name = Some(name.to_owned()))
    }

    /// Of the unit or the figure last added.
    pub fn with(mut self, gear: &[&str], spells: &[&str]) -> Self {
        let [gear, spells] = [gear, spells].map(|names| names.iter().map(|&name| name.to_owned()).collect());
        let army = if self.0.blue.units.is_empty() && self.0.blue.figures.is_empty() {
            &mut self.0.red
        } else {
            &mut self.0.blue
        };
        match (army.units.last_mut(), army.figures.last_mut()) {
            (Some(unit), _) => (unit.with, unit.spells) = (gear, spells),
            (_, Some(figure)) => (figure.with, figure.spells) = (gear, spells),
            _ => panic!("there is nobody to give it to"),
        }
        self
    }

    /// One figure of a troop type, at 1:1.
    pub fn single(mut self, side: Side, troops: &str, at: (f64, f64), facing: f64) -> Self {
        let name = format!("{troops} {}", self.0.red.figures.len() + self.0.blue.figures.len());
        let troop = Rulebook::stock().troop_or_character(troops).unwrap();
        let mount = (troop.is_horse() && troop.is_mundane()).then(|| "horse".to_owned());
        [&mut self.0.red, &mut self.0.blue][side].figures.push(FigureFile {
            name,
            troops: Some(troops.to_owned()),
            mount,
            at: Some(at),
            facing: Some(facing),
            ..FigureFile::default()
        });
        self
    }

    /// Red's first unit faces north with its front at (50, 50), and Blue's, which is unit 2, faces it from `gap` inches.
    pub fn facing(red: (&str, u32, u32), blue: (&str, u32, u32), gap: f64) -> Self {
        let field = Self::new().red(red.0, (red.1, red.2), (50.0, 50.0), NORTH).red_reserve();
        field.blue(blue.0, (blue.1, blue.2), (50.0, 50.0 - gap), SOUTH).blue_reserve()
    }

    /// Gives Red's first unit this gear and these spells.
    pub fn first_with(mut self, gear: &[&str], spells: &[&str]) -> Self {
        let unit = &mut self.0.red.units[0];
        [unit.with, unit.spells] =
            [gear, spells].map(|names| names.iter().map(|&name| name.to_owned()).collect());
        self
    }

    /// A rectangle, from its top left corner to its bottom right.
    pub fn terrain(mut self, kind: &str, (left, top): (f64, f64), (right, bottom): (f64, f64)) -> Self {
        let shape = ShapeFile::Polygon(vec![(left, top), (right, top), (right, bottom), (left, bottom)]);
        self.0.terrain.push(FeatureFile { kind: kind.to_owned(), shape, barred: None, defense: None });
        self
    }

    pub fn strip(mut self, kind: &str, through: &[(f64, f64)], width: f64) -> Self {
        let shape = ShapeFile::Strip { through: through.to_vec(), width };
        self.0.terrain.push(FeatureFile { kind: kind.to_owned(), shape, barred: None, defense: None });
        self
    }

    pub fn objective(mut self, at: (f64, f64)) -> Self {
        let name = format!("flag {}", self.0.objectives.len());
        self.0.objectives.push(ObjectiveFile { name, at, ..ObjectiveFile::default() });
        self
    }

    pub fn rule(mut self, name: &str, value: &str) -> Self {
        self.0.rules.insert(name.to_owned(), value.to_owned());
        self
    }

    pub fn scenario(self) -> Arc<Scenario> {
        let field = if self.0.blue.units.is_empty() && self.0.blue.figures.is_empty() {
            self.blue_reserve()
        } else {
            self
        };
        Arc::new(Scenario::new(field.0, Rulebook::stock()).unwrap())
    }

    pub fn turns(mut self, turns: u32) -> Self {
        self.0.turns = turns;
        self
    }

    /// At Red's move in turn 1, Red moving first.
    pub fn start(self) -> Play {
        self.start_rolling(&[])
    }

    /// These dice fall after the initiative's.
    pub fn start_rolling(self, dice: &[u8]) -> Play {
        self.open(&[&[6, 1], dice].concat())
    }

    /// These dice fall first.
    pub fn open(self, dice: &[u8]) -> Play {
        let mut play = self.until_first_decision(dice);
        if play.question() == Question::FirstOrLast {
            play.order(Order::MoveFirst(true));
        }
        play
    }

    pub(super) fn until_first_decision(self, dice: &[u8]) -> Play {
        let mut play =
            Play { battle: Battle::new(self.scenario(), Dice::scripted(dice)), events: Vec::new() };
        play.run();
        play
    }
}
