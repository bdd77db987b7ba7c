//! Where one figure is one man. He is a unit of one, and shares the turn, movement and rates of fire with the
//! mass battle; what differs is here.

pub mod actions;
pub mod berserk;
pub mod blows;
pub mod charge;
pub mod creatures;
pub mod doors;
pub mod duels;
pub mod engagement;
pub mod fight;
pub mod healing;
pub mod morale;
pub mod refuse;
pub mod shooting;
pub mod walls;
pub mod wayfinding;
pub mod wounds;
