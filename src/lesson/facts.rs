//! Filling in the values that a caption quotes, such as `{needs}`.

use super::prelude::*;
use crate::scene::facts::Facts;

const BRITISH: [(&str, &str); 2] = [("armour", "armor"), ("defence", "defense")];

/// The values that every caption about this event may quote, apart from those of each unit.
pub fn of_event(view: &View, about: Option<&Frame>) -> Facts {
    let mut facts = Facts::default();
    if let Some(frame) = about {
        let entry = narrate(&view.scenario, &frame.event);
        let results = entry.iter().flat_map(|entry| &entry.lines).filter(|line| line.is_outcome());
        let named = entry.iter().flat_map(|entry| &entry.units).map(|&unit| view[unit].name());
        ["who", "whom"].into_iter().zip(named).for_each(|(role, name)| _ = facts.set(role, name));
        facts.event(&frame.before, &frame.event).set("result", list(results.map(|line| &line.text), " "));
    }
    facts.set("turn", view.turn()).set("zone", view.units[0].zone.0);
    facts
}

fn with_units(mut facts: Facts, view: &View) -> Facts {
    for unit in &view.units {
        let (pace, range) = (unit.troop().pace, unit.troop().missile().map(|missile| missile.range));
        for name in [unit.name().to_owned(), format!("{} {}", unit.side().title(), unit.name())] {
            facts.set(format!("{name}.left"), unit.strength()).set(format!("{name}.lost"), unit.lost());
            facts.set(format!("{name}.move"), pace.march).set(format!("{name}.charge"), pace.charge);
            range.into_iter().for_each(|range| _ = facts.set(format!("{name}.range"), range));
        }
    }
    facts
}

/// Finds a value by its name, in any letter case and in British or American spelling.
fn value<'a>(facts: &'a Facts, name: &str) -> Option<&'a str> {
    let name = name.trim();
    let find = |name: &str| facts.0.iter().find(|fact| fact.0.eq_ignore_ascii_case(name));
    let american = BRITISH.iter().find(|pair| pair.0.eq_ignore_ascii_case(name));
    find(name).or_else(|| find(american?.1)).map(|fact| fact.1.as_str())
}

/// Like `fill`, but anything in braces that is not known stays as it was typed. Also returns the first such name.
pub fn fill_known<'a>(words: &'a str, view: &View, about: Option<&Frame>) -> (String, Option<&'a str>) {
    if !words.contains('{') {
        return (words.to_owned(), None);
    }
    let (facts, mut pieces, mut unknown) = (with_units(of_event(view, about), view), words.split('{'), None);
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').map(|(name, rest)| (name, value(&facts, name), rest)) {
            Some((_, Some(value), rest)) => filled.extend([value, rest]),
            other => {
                filled.extend(["{", piece]);
                unknown = unknown.or(other.map(|other| other.0));
            }
        }
    }
    (filled, unknown)
}

/// Fills in a caption's values from `view`, the current table, and `about`, the last event the script waited for.
pub fn fill(words: &str, view: &View, about: Option<&Frame>) -> Result<String, String> {
    let facts = of_event(view, about);
    let general = list(facts.0.iter().map(|fact| format!("{{{}}}", fact.0)), " ");
    let facts = with_units(facts, view);
    let unknown = |name: &str| {
        let meant = names::nearest(name, facts.0.iter().map(|fact| fact.0.as_str()));
        let meant = meant.map_or(String::new(), |meant| format!(" Did you mean {{{meant}}}?"));
        let each = "{Name.left}, .lost, .move, .charge and .range";
        format!("{{{name}}} is not known here; this step has {general}, and each unit's {each}.{meant}")
    };
    let fill = |piece: &str| {
        let (name, rest) = piece.split_once('}').ok_or("a { in this caption has no } after it")?;
        Ok(format!("{}{rest}", value(&facts, name).ok_or_else(|| unknown(name))?))
    };
    let mut pieces = words.split('{');
    pieces.next().into_iter().map(|first| Ok(first.to_owned())).chain(pieces.map(fill)).collect()
}
