//! Log text and display for `battle::modules::charge_if_charged`.

use crate::battle::modules::charge_if_charged::Event;
use crate::scene::prelude::*;

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let Self::Intercepted { unit, ward, charger } = *self;
        let whom = if ward == unit { "them".to_owned() } else { narrator.name(ward) };
        let cause = Line::result(narrator.does(charger, &format!("are charging {whom}.")));
        let result = Line::result(narrator.does(unit, "ride out at the half move. Both count as charging."));
        narrator.card("Charge if charged", &[unit, charger], [cause, result])
    }

    fn condition(_: &View, unit: &Unit) -> Option<&'static str> {
        unit.modules.charge_if_charged.0.filter(|_| unit.activity.charge.is_none()).map(|_| "on guard")
    }

    fn is_at_work(_: &View, unit: &Unit) -> bool {
        unit.modules.charge_if_charged.0.is_some()
    }

    fn unit_signs(view: &View, unit: &Unit) -> Vec<Sign> {
        let ward = unit.modules.charge_if_charged.0.map(|ward| &view[ward]).filter(|ward| ward.is_on_table());
        Vec::from_iter(ward.map(|ward| Sign::Dashes {
            through: vec![unit.body.center, ward.body.center],
            ink: Ink::Of(unit.side()),
        }))
    }
}
