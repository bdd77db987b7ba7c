//! Decoding, resizing and encoding pictures. Each error is worded to follow the picture's name.

use std::io::Cursor;

use image::metadata::Orientation;
use imagesize::ImageType;
use jpeg_encoder::{ColorType, Encoder};
use resvg::tiny_skia::{
    Color, FilterQuality, IntSize, Paint, Pattern, Pixmap, PremultipliedColorU8, Rect, SpreadMode, Transform,
};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::scenario::validate::require;

const DAMAGED: &str = "is damaged or cut short";

#[derive(Clone, Copy)]
pub struct Limits {
    pub megabytes: u64,
    /// In pixels.
    pub side: u32,
    pub megapixels: u64,
}

impl Limits {
    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    pub fn check_length(self, bytes: u64) -> Result<(), String> {
        require!(bytes <= self.bytes(), "is over {} MB, too large for a map", self.megabytes);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub is_png: bool,
    pub width: u32,
    pub height: u32,
}

impl Header {
    pub fn read(bytes: &[u8], limits: Limits) -> Result<Self, String> {
        limits.check_length(bytes.len() as u64)?;
        let is_png = match imagesize::image_type(bytes) {
            Ok(ImageType::Png) => true,
            Ok(ImageType::Jpeg) => false,
            _ => return Err("is not a PNG or JPEG picture".to_owned()),
        };
        let size = imagesize::blob_size(bytes).map_err(|_| DAMAGED)?;
        let ([width, height], Limits { side, megapixels, .. }) =
            ([size.width as u64, size.height as u64], limits);
        require!(width > 0 && height > 0, "{DAMAGED}");
        let found = format!("is {width} by {height} pixels");
        require!(width.max(height) <= side.into(), "{found}, and may be up to {side} each way");
        require!(
            width * height <= megapixels * 1_000_000,
            "{found}, and may have up to {megapixels} million"
        );
        Ok(Self { is_png, width: width as u32, height: height as u32 })
    }
}

/// The pixels, and the way that a camera says to turn them.
pub fn decode(bytes: &[u8], header: Header) -> Result<(Pixmap, Orientation), String> {
    if header.is_png {
        return Ok((Pixmap::decode_png(bytes).map_err(|_| DAMAGED)?, Orientation::NoTransforms));
    }
    // The decoder is held to the size that was checked, in case the file has a second header.
    let options = (DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA))
        .set_max_width(header.width as usize)
        .set_max_height(header.height as usize);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    // Cameras write untidy headers, so only the pixels are read strictly.
    decoder.decode_headers().map_err(|_| "is damaged, or is a rare kind of JPEG")?;
    decoder.set_options(options.set_strict_mode(true));
    let rgba = decoder.decode().map_err(|_| DAMAGED)?;
    let pixels = IntSize::from_wh(header.width, header.height).and_then(|size| Pixmap::from_vec(rgba, size));
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok((pixels.ok_or(DAMAGED)?, orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Draws `pixels` on white.
fn redrawn(pixels: &Pixmap, [width, height]: [u32; 2], transform: Transform) -> Result<Pixmap, String> {
    let mut drawn = Pixmap::new(width, height).ok_or(DAMAGED)?;
    drawn.fill(Color::WHITE);
    let shader = Pattern::new(pixels.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, transform);
    let all = Rect::from_xywh(0.0, 0.0, width as f32, height as f32).ok_or(DAMAGED)?;
    drawn.fill_rect(
        all,
        &Paint { shader, anti_alias: false, ..Paint::default() },
        Transform::identity(),
        None,
    );
    Ok(drawn)
}

/// No larger than `side` each way. It shrinks by at most half at a time, so that no thin line is skipped.
pub fn shrunk(mut pixels: Pixmap, side: u32) -> Result<Pixmap, String> {
    while pixels.width().max(pixels.height()) > side {
        let [width, height] = [pixels.width(), pixels.height()].map(|length| length as f32);
        let scale = (side as f32 / width.max(height)).max(0.5);
        let size = [width, height].map(|length| ((length * scale).round() as u32).max(1));
        pixels =
            redrawn(&pixels, size, Transform::from_scale(size[0] as f32 / width, size[1] as f32 / height))?;
    }
    Ok(pixels)
}

/// Turned as its camera says, and opaque.
pub fn upright(pixels: &Pixmap, orientation: Orientation) -> Result<Pixmap, String> {
    let (width, height) = (pixels.width() as f32, pixels.height() as f32);
    let [a, b, c, d, x, y] = match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, width, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, width, height],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, height],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, height, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, height, width],
        Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, width],
    };
    let size = if a == 0.0 { [pixels.height(), pixels.width()] } else { [pixels.width(), pixels.height()] };
    redrawn(pixels, size, Transform::from_row(a, b, c, d, x, y))
}

/// From 0 for white to 255 for black, if the pixel is laid on white.
fn darkness(pixel: PremultipliedColorU8) -> u32 {
    let light = (3 * u32::from(pixel.red()) + 6 * u32::from(pixel.green()) + u32::from(pixel.blue())) / 10;
    u32::from(pixel.alpha()).saturating_sub(light)
}

/// The mean of a sample of the pixels, from 0 for black to 1 for white.
pub fn brightness(pixels: &Pixmap) -> f64 {
    let sample = pixels.pixels().iter().step_by(97);
    1.0 - sample.clone().map(|&pixel| f64::from(darkness(pixel))).sum::<f64>() / 255.0 / sample.len() as f64
}

pub struct Jpeg {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Jpeg {
    fn encode(samples: &[u8], color: ColorType, like: &Pixmap, quality: u8) -> Result<Self, String> {
        let (width, height, mut bytes) = (like.width(), like.height(), Vec::new());
        let encoded = Encoder::new(&mut bytes, quality).encode(samples, width as u16, height as u16, color);
        encoded.map_err(|error| format!("cannot be made a JPEG: {error}"))?;
        Ok(Self { bytes, width, height })
    }

    /// `pixels` must be opaque.
    pub(super) fn in_color(pixels: &Pixmap, quality: u8) -> Result<Self, String> {
        Self::encode(pixels.data(), ColorType::Rgba, pixels, quality)
    }

    /// In grays, with three fifths of the darkness.
    pub(super) fn pale(pixels: &Pixmap) -> Result<Self, String> {
        let grays = pixels.pixels().iter().map(|&pixel| 255 - (darkness(pixel) * 3 / 5) as u8);
        Self::encode(&grays.collect::<Vec<_>>(), ColorType::Luma, pixels, 80)
    }
}
