//! One knight and his horse at a moment of a ride. He rides toward +x, and his ground is at y = 0.

use std::f32::consts::TAU;

use bevy::math::{Affine2, FloatExt, Vec2};

use super::art::{Brush, Part, at};
use super::{CHARGE, HALT, debris};
use crate::joust::{Aim, Cell, Position, Ride};
use crate::ui::prelude::*;

/// Where the saddle is when the lances strike.
const MEETING: f32 = -120.0;
/// The distance from the middle at which a charge begins. On a narrow stage this is out of sight.
pub const RUN: f32 = 440.0;
const STRIDE: f32 = 250.0;
const SADDLE: f32 = -144.0;
/// These three are measured from the rider's hip.
const HEAD: Vec2 = Vec2::new(2.0, -76.0);
const GRIP: Vec2 = Vec2::new(19.0, -32.0);
const SHIELD: Vec2 = Vec2::new(24.0, -40.0);
const LANCE: f32 = 200.0;
/// The angle of a lance that is carried.
const RAISED: f32 = -38.0;
const SHADOW: Color32 = Color32::from_black_alpha(70);

/// From 0 to 1 as `time` goes from `start` to `end`, slowly at each end.
fn eased(time: f32, start: f32, end: f32) -> f32 {
    let share = ((time - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub struct Knight {
    pub side: Side,
    /// `None` while he waits.
    pub ride: Option<Ride>,
    /// Seconds since the lances struck. It is negative in the charge.
    pub time: f32,
    /// How far from the middle he waits.
    pub end: f32,
    /// How far below his ground the other knight's is.
    pub other_ground: f32,
}

/// How a position looks: degrees of lean, degrees by which the helm dips, and how far down the shield is.
fn posture(position: Position) -> [f32; 3] {
    match position {
        Position::LowerHelm => [16.0, 24.0, 0.0],
        Position::LeanRight => [13.0, -8.0, 0.0],
        Position::LeanLeft => [-10.0, 8.0, 0.0],
        Position::SteadySeat => [3.0, 0.0, 0.0],
        Position::ShieldHigh => [4.0, 0.0, -16.0],
        Position::ShieldLow => [4.0, 0.0, 14.0],
    }
}

impl Knight {
    /// Whether the lances have struck, and this knight's had such a result.
    fn dealt(&self, result: fn(Cell) -> bool) -> bool {
        self.time >= 0.0 && self.ride.is_some_and(|ride| result(ride.cell(self.side)))
    }

    fn suffered(&self, result: fn(Cell) -> bool) -> bool {
        self.time >= 0.0 && self.ride.is_some_and(|ride| result(ride.cell(self.side.other())))
    }

    /// Where the horse is at `time`, and how hard it gallops, from 0 to 1.
    fn gallop(&self, time: f32) -> (f32, f32) {
        match self.ride {
            None => (-self.end, 0.0),
            Some(_) if time < 0.0 => {
                let share = (1.0 + time / CHARGE).max(0.0);
                ((-RUN).lerp(MEETING, share.powf(1.6)), (share * 4.0).min(1.0))
            }
            Some(_) => {
                let left = (1.0 - time / HALT).max(0.0);
                ((self.end - 24.0).lerp(MEETING, left * left), (left * 2.0).min(1.0))
            }
        }
    }

    /// Where his lance's point is when the lances strike.
    fn target(&self, ride: Ride) -> Vec2 {
        let (aim, [_, _, shield]) = (ride.0[self.side].aim(), posture(ride.0[self.side.other()].position()));
        let (height, wide) = match aim {
            Aim::Helm => (HEAD.y, -34.0),
            Aim::DexterChief | Aim::ChiefPale | Aim::SinisterChief => (SHIELD.y + shield - 12.0, -54.0),
            Aim::DexterFess | Aim::FessPale | Aim::SinisterFess => (SHIELD.y + shield, 46.0),
            Aim::Base => (SHIELD.y + shield + 14.0, 32.0),
        };
        let wide = if ride.cell(self.side).misses() { wide } else { 0.0 };
        Vec2::new(MEETING + GRIP.x + LANCE, self.other_ground + SADDLE + height + wide)
    }

    fn lance_angle(&self) -> f32 {
        let Some(ride) = self.ride else { return RAISED };
        let couched = ((self.target(ride).y - SADDLE - GRIP.y) / LANCE).asin().to_degrees();
        let deflected = if self.dealt(Cell::glances) { -22.0 * eased(self.time, 0.0, 0.1) } else { 0.0 };
        RAISED.lerp(couched + deflected, eased(self.time, -CHARGE, -0.35) - eased(self.time, 0.4, 1.2))
    }

    pub fn draw(&self, brush: &mut Brush) {
        let (x, effort) = self.gallop(self.time);
        let phase = x / STRIDE * TAU;
        brush.ellipse(Vec2::new(x + 8.0, 0.0), Vec2::new(104.0, 9.0), SHADOW);
        for tenth in -8..10 {
            let raised = tenth as f32 / 10.0;
            let (from, effort) = self.gallop(raised);
            debris::dust(brush, Vec2::new(from - 70.0, -4.0), 13.0 * effort, (self.time - raised) / 0.6);
        }
        let pitch = at(0.0, -110.0, 4.0 * effort * phase.cos()) * at(0.0, 110.0, 0.0);
        let horse = at(x, -5.0 * effort * (1.0 + phase.sin()), 0.0) * pitch;
        draw_horse(brush, horse, phase, effort);
        if self.suffered(Cell::unhorses) {
            self.draw_falling(brush);
        } else {
            self.draw_mounted(brush, horse * at(0.0, SADDLE, 0.0));
        }
    }

    fn draw_mounted(&self, brush: &mut Brush, hip: Affine2) {
        let braced = eased(self.time, -1.0, -0.4) - eased(self.time, 0.5, 1.2);
        let posture = self.ride.map_or([0.0; 3], |ride| posture(ride.0[self.side].position()));
        let [lean, dip, shield] = posture.map(|amount| amount * braced);
        let jolt = if self.suffered(Cell::misses) {
            0.0
        } else {
            eased(self.time, 0.0, 0.1) - eased(self.time, 0.15, 0.7)
        };
        let torso = hip * at(0.0, 0.0, lean - 20.0 * jolt);
        let grip = torso.transform_point2(GRIP);
        self.draw_man(brush, hip, torso, dip);
        let shield = (Part::Shield, torso * at(SHIELD.x, SHIELD.y + shield, 0.0));
        let lance = (self.lance(), at(grip.x, grip.y, self.lance_angle()));
        // Knights pass left side to left side, so Red is seen from his lance's side and Blue from his shield's.
        let held = match self.side {
            Side::Red => [shield, lance, (Part::Arm, torso)],
            Side::Blue => [lance, (Part::Arm, torso), shield],
        };
        held.into_iter().for_each(|(part, place)| brush.part(part, place));
    }

    fn lance(&self) -> Part {
        if self.dealt(Cell::breaks_lance) { Part::LanceButt } else { Part::Lance }
    }

    fn draw_falling(&self, brush: &mut Brush) {
        let saddle = Vec2::new(MEETING, SADDLE);
        let (hip, flown) = debris::thrown(saddle, Vec2::new(50.0, -250.0), -14.0, self.time);
        let (grip, dropped) = debris::thrown(saddle + GRIP, Vec2::new(70.0, -120.0), 8.0, self.time);
        let is_injured = self.suffered(Cell::injures);
        let sitting = if is_injured { 0.0 } else { eased(self.time, 1.3, HALT) };
        let turn = -90.0 * flown.sqrt();
        let torso = at(hip.x, hip.y, turn + 72.0 * sitting);
        brush.ellipse(Vec2::new(hip.x - 8.0, 0.0), Vec2::new(70.0, 7.0) * flown, SHADOW);
        self.draw_man(brush, at(hip.x, hip.y, turn * 0.7), torso, 20.0 * sitting);
        brush.part(Part::Shield, torso * at(SHIELD.x, SHIELD.y, 0.0));
        brush.part(Part::Arm, torso);
        brush.part(self.lance(), at(grip.x, grip.y, -50.0 * (dropped * TAU / 2.0).sin()));
        debris::dust(brush, Vec2::new(hip.x, -4.0), 30.0, (self.time - 0.87) / 0.7);
        if is_injured && flown >= 1.0 {
            debris::stars(brush, torso.transform_point2(HEAD) - Vec2::Y * 30.0, self.time);
        }
    }

    fn draw_man(&self, brush: &mut Brush, hip: Affine2, torso: Affine2, dip: f32) {
        brush.part(Part::Leg, hip);
        brush.part(Part::Torso, torso);
        let head = if self.suffered(Cell::knocks_off_helm) { Part::Head } else { Part::Helm };
        brush.part(head, torso * at(HEAD.x + dip / 6.0, HEAD.y + dip / 5.0, dip));
    }

    /// His helm, if it is off, and the pieces of his lance.
    pub fn draw_debris(&self, brush: &mut Brush) {
        let Some(ride) = self.ride else { return };
        if self.suffered(Cell::knocks_off_helm) {
            let head = Vec2::new(MEETING, SADDLE) + HEAD;
            let (helm, flown) = debris::thrown(head, Vec2::new(45.0, -290.0), -14.0, self.time);
            brush.part(Part::Helm, at(helm.x, helm.y, -650.0 * flown));
        }
        if self.dealt(Cell::breaks_lance) {
            let point = self.target(ride) - Vec2::X * 48.0;
            let (tip, flown) = debris::thrown(point, Vec2::new(-20.0, -340.0), 6.0, self.time);
            brush.part(Part::LanceTip, at(tip.x, tip.y, -546.0 * flown));
            debris::splinters(brush, point, theme::side(self.side), self.time);
        }
    }

    pub fn draw_sparks(&self, brush: &Brush) {
        if let Some(ride) = self.ride.filter(|_| !self.dealt(Cell::misses)) {
            let size = if self.dealt(Cell::glances) { 26.0 } else { 46.0 };
            debris::sparks(brush, self.target(ride), size, self.time / 0.16);
        }
    }
}

fn draw_horse(brush: &mut Brush, horse: Affine2, phase: f32, effort: f32) {
    let shaded = Color32::from_gray(190);
    // Each leg's place, how late it is in the stride, and how far it folds. The far pair is first.
    let legs = [(-48.0, 0.0, 40.0), (50.0, 2.5, 85.0), (-64.0, 0.7, 40.0), (66.0, 3.2, 85.0)];
    for (leg, (x, lag, fold)) in legs.into_iter().enumerate() {
        let (tint, phase) = (if leg < 2 { shaded } else { Color32::WHITE }, phase - lag);
        let thigh = horse * at(x, -90.0, effort * (44.0 * phase.sin() - x / 6.0));
        brush.tinted(Part::Hoof, thigh * at(0.0, 44.0, effort * fold * (-phase.cos()).max(0.0)), tint);
        brush.tinted(Part::Thigh, thigh, tint);
    }
    brush.part(Part::Tail, horse * at(-84.0, -124.0, -22.0 + effort * (48.0 + 10.0 * phase.sin())));
    brush.part(Part::Horse, horse);
}
