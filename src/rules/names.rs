//! Matching what people type against the rule tables' names.

/// The most characters of an unknown name that an error quotes.
const LONGEST: usize = 100;

/// Plural endings and what replaces each. The first that fits is used. "ie" is here so that "pixie" matches "pixies".
const ENDINGS: &[(&str, &str)] = &[
    ("ies", "y"),
    ("lves", "lf"),
    ("rves", "rf"),
    ("oes", "o"),
    ("ie", "y"),
    ("men", "man"),
    ("shes", "sh"),
    ("s", ""),
];

/// Everyday words, each with the one name that it can mean. A word counts only where that name is known.
#[rustfmt::skip]
const EVERYDAY: &[(&str, &[&str])] = &[
    ("heavy-foot", &["spearmen", "swordsmen", "sergeants", "soldiers"]),
    ("armored-foot", &["men-at-arms", "foot-knights", "dismounted-knights"]),
    ("light-foot", &["skirmishers"]),
    ("peasants", &["villagers", "farmers"]),
    ("levies", &["militia"]),
    ("archers", &["bowmen"]),
    ("longbowmen", &["longbows"]),
    ("crossbowmen", &["crossbows"]),
    ("pikemen", &["pikes"]),
    ("arquebusiers", &["handgunners", "musketeers"]),
    ("horse-archers", &["mounted-archers"]),
    ("religious-knights", &["templars", "hospitallers", "teutonic-knights"]),
    ("commander", &["general", "sub-commander"]),
    ("heavy-catapult", &["trebuchet"]),
    ("wagon", &["cart", "waggon"]),
    ("orcs", &["orks"]),
    ("woods", &["forest", "trees", "copse", "orchard"]),
    ("marsh", &["swamp", "bog", "fen"]),
    ("brush", &["scrub", "bushes"]),
    ("hill", &["ridge", "knoll"]),
    ("rough", &["rocks", "broken-ground"]),
    ("stream", &["brook", "creek"]),
    ("pond", &["lake", "pool"]),
    ("road", &["path", "track", "lane"]),
    ("hedge", &["fence", "hedgerow"]),
    ("building", &["house", "hut", "cottage", "barn", "inn", "church"]),
    ("sword", &["longsword", "broadsword", "short-sword", "scimitar"]),
    ("two-handed-sword", &["greatsword"]),
    ("mace", &["club", "hammer", "war-hammer"]),
    ("dagger", &["knife"]),
    ("chain", &["mail", "chainmail"]),
    ("chain-shield", &["chain-and-shield", "mail-and-shield"]),
    ("plate", &["plate-mail"]),
    ("plate-shield", &["plate-and-shield"]),
    ("leather-shield", &["leather-and-shield"]),
];

/// Other words for parts of names.
const SYNONYMS: [(&str, &str); 4] =
    [("armour", "armor"), ("defence", "defense"), ("cavalry", "horse"), ("infantry", "foot")];

/// Declares enums that have a name for each variant and then, after a `;`, any aliases. `enum Class: title` calls the
/// method that gives the name `title`.
macro_rules! named_enum {
    ($($(#[$attribute:meta])* pub enum $kind:ident: $method:ident {
        $($(#[$own:meta])* $variant:ident = $name:literal),+ $(,)? $(; $($alias:literal => $same:ident),+)?
    })+) => {$(
        $(#[$attribute])*
        pub enum $kind { $($(#[$own])* $variant),+ }

        #[allow(dead_code, reason = "few enums need all three items")]
        impl $kind {
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];
            /// The name of each variant, in order, followed by any aliases.
            pub const NAMES: [(&str, Self); [$($name),+ $($(, $alias)+)?].len()] =
                [$(($name, Self::$variant)),+ $($(, ($alias, Self::$same))+)?];

            pub fn $method(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    )+};
}
pub(crate) use named_enum;

/// A name that matches nothing, with the nearest that would.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} called \"{given}\"; {help}")]
pub struct UnknownName {
    what: String,
    given: String,
    help: String,
}

impl From<UnknownName> for String {
    fn from(unknown: UnknownName) -> Self {
        unknown.to_string()
    }
}

/// Finds `given` in any letter case, with spaces or underscores, singular or plural, British or American, or
/// by an everyday word for it.
pub fn find<'a, T>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, UnknownName> {
    let wanted = plain(given);
    let mut others = Vec::new();
    for (name, value) in known {
        if plain(name) == wanted {
            return Ok(value);
        }
        others.push((name, value));
    }
    let meant = EVERYDAY.iter().find(|(_, words)| words.iter().any(|word| plain(word) == wanted));
    match meant.and_then(|meant| others.iter().position(|other| same(other.0, meant.0))) {
        Some(at) => Ok(others.swap_remove(at).1),
        None => Err(UnknownName::new(what, given, &others.iter().map(|other| other.0).collect::<Vec<_>>())),
    }
}

impl UnknownName {
    pub fn new(what: &str, given: &str, known: &[&str]) -> Self {
        let given: String = given.chars().take(LONGEST).collect();
        let has_the_word = |name: &&str| name.split([' ', '_', '-']).any(|word| same(word, &given));
        let possible: Vec<_> = known.iter().copied().filter(has_the_word).collect();
        let help = match nearest(&given, known.iter().copied()) {
            _ if possible.len() > 1 => format!("it could be {}", possible.join(", ")),
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None => format!("the choices are {}", known.join(", ")),
        };
        Self { what: what.to_owned(), given: given.escape_debug().to_string(), help }
    }
}

/// The `known` name most like `given`, if any is close enough to be what was meant.
pub fn nearest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let given = plain(&given.chars().take(LONGEST).collect::<String>());
    let likeness = |name: &str| strsim::jaro_winkler(&plain(name), &given);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|nearest| likeness(nearest) > 0.85)
}

/// Whether two spellings are of one name.
pub fn same(a: &str, b: &str) -> bool {
    plain(a) == plain(b)
}

fn plain(name: &str) -> String {
    let lower = SYNONYMS.iter().fold(name.to_lowercase(), |name, &(other, ours)| {
        if name.contains(other) { name.replace(other, ours) } else { name }
    });
    lower.split([' ', '_', '-']).map(|word| singular(word, ENDINGS)).collect()
}

/// `word`, with the first of `endings` that it has replaced.
pub fn singular(word: &str, endings: &[(&str, &str)]) -> String {
    let replaced = endings.iter().find_map(|&(old, new)| Some(word.strip_suffix(old)?.to_owned() + new));
    replaced.unwrap_or_else(|| word.to_owned())
}

pub fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
