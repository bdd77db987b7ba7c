//! Pictures of the table with no display: SVG, PNG, captioned GIF, and a page that steps through a lesson.

mod animation;
mod frames;
mod page;
mod position;
mod strip;
mod svg;
pub mod text;

pub use animation::{film, film_with_progress};
pub use frames::Pace;
pub use page::{PAGE_HEADING, page};
pub use position::Picture;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the picture could not be drawn: {0}")]
    Drawing(String),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// Parses an SVG that this program generated or embeds.
pub fn parse(svg: &str) -> Result<usvg::Tree, PictureError> {
    let tree = usvg::Tree::from_str(svg, &text::options());
    tree.map_err(|error| PictureError::Drawing(error.to_string()))
}

/// Renders it onto `pixmap`, at `scale` pixels per SVG unit.
fn draw(svg: &str, scale: f32, pixmap: &mut Pixmap) -> Result<(), PictureError> {
    resvg::render(&parse(svg)?, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(())
}

fn blank(width: f64, height: f64) -> Result<Pixmap, PictureError> {
    Pixmap::new(width.ceil() as u32, height.ceil() as u32)
        .ok_or(PictureError::Drawing("it has no size".to_owned()))
}
