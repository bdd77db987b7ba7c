//! The layout of these types in a save.

use super::{Event, WithdrawalStep};
use crate::battle::core::prelude::*;
use crate::saved::saved;

saved! {
    enum Event { Ordered { side: Side } }
    enum WithdrawalStep { GiveUp(Side), LeaveByTheEdge(()), EndWithdrawal(Side) }
}
