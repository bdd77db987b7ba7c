//! Filling in the values that a caption quotes, such as `{needs}`.

use super::prelude::*;
use crate::scene::facts::Facts;

/// Fills in a caption's values from `view`, the current table, and `about`, the last event the script waited for.
pub fn fill(words: &str, view: &View, about: Option<&Frame>) -> Result<String, String> {
    let mut facts = Facts::default();
    if let Some(frame) = about {
        let entry = narrate(&view.scenario, &frame.event);
        let results = entry.iter().flat_map(|entry| &entry.lines).filter(|line| line.is_outcome());
        let named = entry.iter().flat_map(|entry| &entry.units).map(|&unit| view[unit].name());
        ["who", "whom"].into_iter().zip(named).for_each(|(role, name)| _ = facts.set(role, name));
        facts.event(&frame.before, &frame.event).set("result", list(results.map(|line| &line.text), " "));
    }
    facts.set("turn", view.turn()).set("zone", view.units[0].zone.0);
    let general = list(facts.0.iter().map(|fact| format!("{{{}}}", fact.0)), " ");
    for unit in &view.units {
        let (pace, range) = (unit.troop().pace, unit.troop().missile().map(|missile| missile.range));
        for name in [unit.name().to_owned(), format!("{} {}", unit.side().title(), unit.name())] {
            facts.set(format!("{name}.left"), unit.strength()).set(format!("{name}.lost"), unit.lost());
            facts.set(format!("{name}.move"), pace.march).set(format!("{name}.charge"), pace.charge);
            range.into_iter().for_each(|range| _ = facts.set(format!("{name}.range"), range));
        }
    }

    let unknown = |name: &str| {
        let meant = names::nearest(name, facts.0.iter().map(|fact| fact.0.as_str()));
        let meant = meant.map_or(String::new(), |meant| format!(" Did you mean {{{meant}}}?"));
        let each = "{Name.left}, .lost, .move, .charge and .range";
        format!("{{{name}}} is not known here; this step has {general}, and each unit's {each}.{meant}")
    };
    let fill = |piece: &str| {
        let (name, rest) = piece.split_once('}').ok_or("a { in this caption has no } after it")?;
        let fact = facts.0.iter().find(|fact| fact.0.eq_ignore_ascii_case(name.trim()));
        Ok(format!("{}{rest}", fact.ok_or_else(|| unknown(name))?.1))
    };
    let mut pieces = words.split('{');
    pieces.next().into_iter().map(|first| Ok(first.to_owned())).chain(pieces.map(fill)).collect()
}
