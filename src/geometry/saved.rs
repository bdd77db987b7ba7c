//! The layout of these types in a save.

use super::pose::{Angle, Point, Pose};
use super::template::Template;
use crate::rules::Inches;
use crate::saved::saved;

saved! {
    struct Point(Inches, Inches);
    struct Pose { front: Point, facing: Angle }
    enum Template {
        Circle { center: Point, across: Inches },
        Strip { from: Point, to: Point, width: Inches },
        Rod { from: Point, to: Point, width: Inches, sections: [(Inches, Inches); 3] },
        Cone { from: Point, to: Point, widths: (Inches, Inches) },
    }
}
