//! Writing the table as SVG, in pixels.

use std::collections::BTreeSet;

use super::text::{self, FAMILY};
use crate::geometry::{Angle, Vector};
use crate::scenario::Scenario;
use crate::scene::display::{Color, Item, LabelKind, Palette, PlacedLabel, Shape, Viewport};
use crate::scene::figures::{self, Sprite};
use crate::scene::ground;
use crate::scene::signs::Ink;
use crate::scene::working::list;

pub const PANEL: &str = "#24211c";
pub const TEXT: &str = "#f2ead6";

pub struct Svg {
    pub viewport: Viewport,
    /// The art that `body` uses, and the id of each piece.
    pub art: String,
    defined: BTreeSet<String>,
    pub body: String,
}

pub fn color(ink: Ink) -> String {
    hex(ink.rgb())
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The contents of a document's outer tag, with `prefix` added to every id so that ids stay unique.
pub fn embeddable(svg: &str, prefix: &str) -> String {
    let inner = svg.find("<svg").and_then(|start| svg[start..].split_once('>')?.1.rsplit_once("</svg>"));
    let inner = inner.map_or("", |inner| inner.0);
    ["id=\"", "url(#", "href=\"#"]
        .iter()
        .fold(inner.to_owned(), |svg, key| svg.replace(key, &format!("{key}{prefix}-")))
}

impl Svg {
    pub fn new(viewport: Viewport) -> Self {
        Self { viewport, art: String::new(), defined: BTreeSet::new(), body: String::new() }
    }

    pub fn finish(self, size: Vector) -> String {
        let (Vector { x, y }, body) = (size, format!("<defs>{}</defs>{}", self.art, self.body));
        let dimensions = format!(r#"width="{x}" height="{y}" viewBox="0 0 {x} {y}""#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {dimensions} font-family="{FAMILY}">{body}</svg>"#)
    }

    pub fn rect(&mut self, corner: Vector, size: Vector, fill: &str, rounding: f64) {
        self.body += &format!(
            r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="{rounding}" fill="{fill}"/>"#,
            corner.x, corner.y, size.x, size.y
        );
    }

    /// `at` is the left end of the text's baseline.
    pub fn text(&mut self, at: Vector, text: &str, size: f64, fill: &str, bold: bool) {
        let (weight, text) = (if bold { "bold" } else { "normal" }, text::escape(text));
        self.body += &format!(
            r#"<text x="{:.1}" y="{:.1}" font-size="{size}" font-weight="{weight}" fill="{fill}">{text}</text>"#,
            at.x, at.y
        );
    }

    pub fn ground(&mut self, scenario: &Scenario) {
        let ground = &scenario.ground;
        self.rect(Vector::ZERO, self.viewport.size, &hex(Color::WOOD.rgb), 0.0);
        let Vector { x, y } = self.viewport.point(Vector::ZERO);
        let (table, size) = (ground.size, ground.size * self.viewport.scale);
        let place = format!(r#"x="{x}" y="{y}" width="{}" height="{}""#, size.x, size.y);
        let picture =
            embeddable(&ground::paint(table.x, table.y, &ground.features, scenario.map()), "ground");
        self.body += &format!(r#"<svg {place} viewBox="0 0 {} {}">{picture}</svg>"#, table.x, table.y);
    }

    pub fn grass(&mut self) {
        self.rect(Vector::ZERO, self.viewport.size + 1.0, &hex(Color::GRASS.rgb), 0.0);
    }

    /// Each piece of art is written once, however many figures use it.
    pub fn items(&mut self, items: &[Item], palette: Palette) {
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Sprite(sprite) => {
                    let id = format!("{}-{}", sprite.art, sprite.side.map_or("plain", |side| side.title()));
                    if let Some((_, art)) =
                        figures::find_art(sprite.art).filter(|_| self.defined.insert(id.clone()))
                    {
                        let art = embeddable(&palette.repaint(figures::painted(art, sprite.side)), &id);
                        self.art += &format!(r#"<g id="{id}">{art}</g>"#);
                    }
                    self.sprite(&id, sprite);
                }
            }
        }
    }

    fn sprite(&mut self, id: &str, sprite: &Sprite) {
        let (Vector { x, y }, degrees) =
            (self.viewport.point(sprite.center), Angle::of(sprite.forward).degrees());
        let (scale, opacity) = (self.viewport.scale * sprite.scale / 100.0, sprite.opacity);
        let transform = format!("translate({x:.2} {y:.2}) rotate({degrees}) scale({scale:.4})");
        self.body += &format!(r##"<use href="#{id}" opacity="{opacity}" transform="{transform}"/>"##);
    }

    fn shape(&mut self, shape: &Shape) {
        let paths = shape.paths.iter().map(|path| path.iter().map(|&at| self.viewport.point(at)).collect());
        self.paths(&Shape { paths: paths.collect(), ..*shape });
    }

    /// Writes a shape whose paths are in pixels.
    fn paths(&mut self, &Shape { ref paths, closed, fill, stroke }: &Shape) {
        let points = |path: &Vec<Vector>| list(path.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)), " ");
        let data =
            list(paths.iter().map(|path| format!("M{}{}", points(path), if closed { "Z" } else { "" })), "");
        let paint = |name: &str, color: Color| match color.is_visible() {
            true => format!(r#"{name}="{}" {name}-opacity="{:.3}""#, hex(color.rgb), color.opacity),
            false => format!(r#"{name}="none""#),
        };
        let dashes =
            stroke.dashes.map_or(String::new(), |(dash, gap)| format!(r#" stroke-dasharray="{dash} {gap}""#));
        let (fill, edge, width) = (paint("fill", fill), paint("stroke", stroke.color), stroke.width);
        self.body += &format!(
            r#"<path d="{data}" {fill} {edge} stroke-width="{width}" stroke-linejoin="round"{dashes}/>"#
        );
    }

    pub fn labels(&mut self, labels: &[PlacedLabel]) {
        let leaders: Vec<_> = labels.iter().filter_map(|placed| placed.leader).map(Vec::from).collect();
        for stroke in [(3.5, Color::PANEL), (1.5, Color::TEXT)].into_iter().filter(|_| !leaders.is_empty()) {
            self.paths(&Shape {
                paths: leaders.clone(),
                closed: false,
                fill: Color::NONE,
                stroke: stroke.into(),
            });
        }
        for PlacedLabel { label, rect, .. } in labels {
            let (corner, size, font) =
                (rect.center - rect.half, rect.half * 2.0, f64::from(label.font_size()));
            let color = hex(label.color.rgb);
            if label.kind == LabelKind::Badge {
                self.rect(corner, size, &color, rect.half.x);
                let baseline = rect.center + Vector::new(-text::width(&label.text, font) / 2.0, font * 0.36);
                self.text(baseline, &label.text, font, PANEL, true);
                continue;
            }
            self.rect(corner, size, PANEL, 4.0);
            self.rect(corner, size.with_x(4.0), &color, 2.0);
            for (at, line) in (0..).zip(text::lines(label)) {
                let baseline = Vector::new(1.5, (f64::from(at) * text::LINE_SPACING + 0.95) * font);
                self.text(corner + label.padding() + baseline, &line, font, TEXT, false);
            }
        }
    }
}
