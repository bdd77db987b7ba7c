//! The layout of these types in a save.

use super::{ChargeIfChargedStep, Event, Guarding};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    struct Guarding(Option<UnitId>);
    enum Event { Intercepted { unit: UnitId, ward: UnitId, charger: UnitId } }
    enum ChargeIfChargedStep { StandGuard(Pair), Intercept(UnitId) }
}
