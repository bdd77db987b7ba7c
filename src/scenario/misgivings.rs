//! What is odd about an army, though it can still be played.

use super::{Scenario, Side};
use crate::rules::ability::Alignment;

impl Scenario {
    pub fn misgivings(&self) -> Vec<String> {
        let mut all = Vec::new();
        for (side, army) in Side::BOTH.into_iter().zip([&self.file.red, &self.file.blue]) {
            let serving = |cause| self.army(side).find(|unit| unit.troop.alignment() == Some(cause));
            if let (Some(lawful), Some(chaotic)) = (serving(Alignment::Law), serving(Alignment::Chaos)) {
                all.push(format!(
                    "{}'s army mixes Law ({}) and Chaos ({})",
                    side.title(),
                    lawful.name,
                    chaotic.name
                ));
            }
            let nation = army
                .nation
                .as_ref()
                .filter(|_| self.options.nations.is_on())
                .and_then(|name| self.rulebook.nation(name).ok());
            let troops: Vec<_> = self.army(side).map(|unit| (&*unit.troop, unit.figures)).collect();
            let odd = nation.into_iter().flat_map(|nation| nation.misgivings(&troops));
            all.extend(odd.map(|odd| format!("Of {}'s army {odd}", side.title())));
        }
        all
    }
}
