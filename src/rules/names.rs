//! Matching what people type against the rule tables' names.

/// The most characters of an unknown name that an error quotes.
const LONGEST: usize = 100;

/// A name that matches nothing, with the nearest that would.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} called \"{given}\"; {help}")]
pub struct UnknownName {
    what: String,
    given: String,
    help: String,
}

/// Finds `given` in any letter case, with spaces or underscores, singular or plural, British or American.
pub fn find<'a, T>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, UnknownName> {
    let wanted = plain(given);
    let mut names = Vec::new();
    for (name, value) in known {
        if plain(name) == wanted {
            return Ok(value);
        }
        names.push(name);
    }
    Err(UnknownName::new(what, given, &names))
}

impl UnknownName {
    pub fn new(what: &str, given: &str, known: &[&str]) -> Self {
        let given: String = given.chars().take(LONGEST).collect();
        let help = match nearest(&given, known.iter().copied()) {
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
    let lower = name.to_lowercase().replace("armour", "armor");
    let words = lower.split([' ', '_', '-']).filter(|word| !word.is_empty());
    let singular = |word: &str| {
        if let Some(stem) = word.strip_suffix("ies") {
            format!("{stem}y")
        } else if let Some(stem) = word.strip_suffix("ves").filter(|stem| stem.ends_with(['l', 'r'])) {
            format!("{stem}f")
        } else if let Some(stem) = word.strip_suffix("oes") {
            format!("{stem}o")
        } else if let Some(stem) = word.strip_suffix("ie") {
            format!("{stem}y")
        } else if let Some(stem) = word.strip_suffix("men") {
            format!("{stem}man")
        } else if let Some(stem) = word.strip_suffix("shes").or_else(|| word.strip_suffix("sh")) {
            format!("{stem}sh")
        } else {
            word.strip_suffix('s').unwrap_or(word).to_owned()
        }
    };
    words.map(singular).collect()
}

pub fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
