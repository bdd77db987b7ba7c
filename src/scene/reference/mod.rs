//! The rule reference: its articles, lookup and search.

mod tables;

use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::Rule;
use crate::scenario::Scenario;
use crate::scenario::source::dialect;
pub use tables::{Grid, Table};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Article {
    pub chapter: String,
    pub title: String,
    /// The rules whose log entries link to this article.
    rules: Vec<String>,
    pub scale: AppliesTo,
    /// Extra search keywords.
    words: Vec<String>,
    #[serde(default)]
    pub hint: Option<String>,
    pub text: Vec<Passage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum AppliesTo {
    Both,
    Mass,
    Single,
    Jousts,
}

#[derive(Debug, Deserialize)]
pub enum Passage {
    Book(String),
    /// A ruling made for this game, not found in the rulebook.
    Ours(String),
    Table(Table),
}

pub static ARTICLES: LazyLock<Vec<Article>> = LazyLock::new(|| {
    dialect().from_str(include_str!("../../../assets/reference.ron")).expect("the reference parses")
});

/// The index in `ARTICLES` of the article that explains `rule` at the battle's scale.
pub fn explaining(rule: Rule, scenario: &Scenario) -> Option<usize> {
    let other = scenario.scale.style().other_articles;
    ARTICLES
        .iter()
        .position(|article| article.scale != other && article.rules.iter().any(|name| name == rule.name()))
}

fn plain(text: &str) -> String {
    text.to_lowercase().replace('-', " ").replace("armour", "armor")
}

/// The articles that contain all of `words`, with title matches first. An empty search returns every article.
pub fn search(words: &str) -> Vec<usize> {
    let words = plain(words);
    let has_all = |text: &str| {
        let text = plain(text);
        words.split_whitespace().all(|word| text.contains(word))
    };
    let rank = |article: &Article| {
        let keys = format!("{} {} {}", article.title, article.words.join(" "), article.rules.join(" "));
        let whole = article.text.iter().fold(keys.clone(), |whole, passage| match passage {
            Passage::Book(text) | Passage::Ours(text) => whole + " " + text,
            Passage::Table(table) => whole + " " + &table.names().join(" "),
        });
        [article.title.as_str(), &keys, &whole].into_iter().position(has_all)
    };
    let mut found: Vec<_> =
        ARTICLES.iter().enumerate().filter_map(|(at, article)| Some((rank(article)?, at))).collect();
    found.sort_unstable();
    found.into_iter().map(|found| found.1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::PlayerKind;
    use crate::analysis::Match;
    use crate::battle::tests::stock;
    use crate::rules::{Options, Rulebook};

    #[test]
    fn every_rule_has_an_article_at_each_scale_that_it_happens_in() {
        let linked: Vec<_> = ARTICLES.iter().flat_map(|article| &article.rules).collect();
        assert!(Rule::ALL.iter().all(|rule| linked.iter().any(|name| *name == rule.name())));
        assert!(linked.iter().all(|name| Rule::ALL.iter().any(|rule| rule.name() == *name)));
        for name in [
            "wizards-field",
            "the-ford",
            "road-ambush",
            "tower-stair",
            "five-hosts",
            "pike-and-shot",
            "dragons-hoard",
            "night-raid",
        ] {
            let players = [PlayerKind::Captain, PlayerKind::Random];
            let game = Match { scenario: stock(name), players }.play(1).unwrap();
            for rule in game.events().iter().map(|event| event.rule()) {
                assert!(explaining(rule, &game.table().scenario).is_some(), "{name}: {}", rule.name());
            }
        }
    }

    #[test]
    fn a_search_puts_titles_first_and_looks_in_the_tables() {
        assert_eq!(ARTICLES[search("INITIATIVE")[0]].title, "Initiative");
        assert_eq!(search("pass through"), search("pass-through"));
        assert!(!search("morning star").is_empty() && search("zeppelin").is_empty());
        assert_eq!(search(" ").len(), ARTICLES.len());
    }

    #[test]
    fn the_tables_are_read_from_the_rule_data() {
        let cell = |table: Table, rulebook: &Rulebook, row: &str, column: &str| {
            let grid = table.grid(rulebook, &Options::default());
            let column = grid.head.iter().position(|head| head == column).unwrap();
            grid.rows.iter().find(|cells| cells[0] == row).unwrap()[column].clone()
        };
        let mut rulebook = (*Rulebook::stock()).clone();
        assert_eq!(cell(Table::Melee, &rulebook, "Heavy Horse", "Heavy Foot"), "3 each, 5+");
        assert_eq!(cell(Table::Weapons, &rulebook, "spear", "chain and shield"), "10");
        assert_eq!(cell(Table::Missiles, &rulebook, "7", "half armor"), "2, or 3 on 4+");
        assert_eq!(cell(Table::FantasyCombat, &rulebook, "Hero", "Ogre"), "9");
        assert_eq!(cell(Table::Spells, &rulebook, "Haste", "Warlock"), "8 / 5");
        assert_eq!(cell(Table::Guns, &rulebook, "Light Field Gun", "White"), "0–16″, 22–25″");
        assert_eq!(cell(Table::Creatures, &rulebook, "Giant", "Hits"), "12 in all");
        assert_eq!(cell(Table::Joust, &rulebook, "Chief pale", "6 Shield low"), "UI");
        rulebook.tables.melee[5][1] = (2, 3, 6);
        assert_eq!(cell(Table::Melee, &rulebook, "Heavy Horse", "Heavy Foot"), "2 per 3, 6");
    }
}
