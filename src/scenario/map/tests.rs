use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jpeg_encoder::{ColorType, Encoder};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use resvg::tiny_skia::{Color, IntSize, Paint, Pixmap, Transform};

use super::*;
use crate::battle::Battle;
use crate::battle::tests::{Field, NORTH, assert_near};
use crate::picture::Picture;
use crate::record::{Contents, Game, Opened};
use crate::rules::Dice;

/// A PNG that is red at its top left and blue at its bottom right, and otherwise clear.
pub fn quarters(width: u32, height: u32) -> Vec<u8> {
    let (mut pixels, [x, y]) =
        (Pixmap::new(width, height).unwrap(), [width, height].map(|it| it as f32 / 2.0));
    for (color, left, top) in
        [(Color::from_rgba8(255, 0, 0, 255), 0.0, 0.0), (Color::from_rgba8(0, 0, 255, 255), x, y)]
    {
        let mut paint = Paint::default();
        paint.set_color(color);
        let quarter = resvg::tiny_skia::Rect::from_xywh(left, top, x, y).unwrap();
        pixels.fill_rect(quarter, &paint, Transform::identity(), None);
    }
    pixels.encode_png().unwrap()
}

/// `quarters` as a JPEG, with a camera's note of its orientation.
fn photograph(orientation: u8) -> Vec<u8> {
    let (pixels, mut bytes) = (Pixmap::decode_png(&quarters(64, 32)).unwrap(), Vec::new());
    let mut encoder = Encoder::new(&mut bytes, 90);
    let exif =
        [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation, 0, 0, 0, 0, 0, 0][..]]
            .concat();
    encoder.add_app_segment(1, exif).unwrap();
    encoder.encode(pixels.data(), 64, 32, ColorType::Rgba).unwrap();
    bytes
}

/// A table 100″ square, with woods on the picture's top left.
fn with_map(picture: MapPicture) -> ScenarioFile {
    let field = Field::new().red("heavy-foot", (4, 4), (95.0, 95.0), NORTH).blue_reserve();
    let map = MapFile { at: (0.0, 0.0), width: 40.0, painted: false, picture };
    ScenarioFile {
        name: "Mapped".to_owned(),
        map: Some(map),
        ..field.terrain("woods", (1.0, 1.0), (19.0, 9.0)).0
    }
}

/// The color that `render` gives each of these places.
fn colors<const N: usize>(file: ScenarioFile, places: [(u32, u32); N]) -> [&'static str; N] {
    let battle = Battle::new(Arc::new(Scenario::new(file, Rulebook::stock()).unwrap()), Dice::seeded(0));
    let pixels = Picture::of_table(battle.table(), &[], 200).pixels(1.0).unwrap();
    places.map(|(x, y)| pixels.pixel(2 * x, 2 * y).unwrap()).map(|it| {
        match [it.red(), it.green(), it.blue()] {
            [200..=255, 0..60, 0..60] => "red",
            [0..60, 0..60, 200..=255] => "blue",
            [230..=255, 230..=255, 230..=255] => "white",
            _ => "other",
        }
    })
}

fn refusal(base64: String) -> String {
    let text = with_map(MapPicture::from_base64(base64)).text().unwrap();
    Scenario::load(&Source::new("mapped.ron", &text)).unwrap_err().to_string()
}

/// A PNG whose header claims this size.
fn claiming(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = quarters(4, 4);
    bytes[16..24].copy_from_slice(&[width.to_be_bytes(), height.to_be_bytes()].concat());
    bytes
}

#[test]
fn the_picture_is_the_ground_and_terrain_is_painted_over_it_only_if_asked() {
    let mut file = with_map(MapPicture::import(&quarters(80, 40)).unwrap());
    let places = [(10, 5), (30, 15), (30, 5), (50, 50)];
    assert_eq!(colors(file.clone(), places), ["red", "blue", "white", "other"]);
    file.map.as_mut().unwrap().painted = true;
    assert_eq!(colors(file, places), ["other", "blue", "white", "other"]);
}

#[test]
fn a_photograph_is_turned_as_its_camera_says() {
    // 6 is a quarter turn clockwise, which brings the top left to the top right.
    let picture = MapPicture::import(&photograph(6)).unwrap();
    assert_eq!(picture.shape(), Vector::new(1.0, 2.0));
    assert_eq!(colors(with_map(picture), [(30, 20), (10, 60)]), ["red", "blue"]);
}

#[test]
fn it_travels_in_the_scenario_and_in_a_save() {
    let file = with_map(MapPicture::import(&photograph(1)).unwrap());
    let scenario = Scenario::load(&Source::new("mapped.ron", &file.text().unwrap())).unwrap();
    let save = Contents::of(&Game::new(Arc::new(scenario), 1), ["human"; 2]).text().unwrap();
    let Ok(Opened::Save(save)) = crate::record::open(&Source::new("save.ron", &save)) else { panic!() };
    assert_eq!(save.game.table().scenario.map(), file.map.as_ref());
}

#[test]
fn a_picture_that_will_not_compress_is_shrunk_until_the_scenario_is_under_2_mb() {
    let mut noise = vec![0; 1100 * 1100 * 4];
    Xoshiro256PlusPlus::seed_from_u64(1).fill_bytes(&mut noise);
    noise.chunks_mut(4).for_each(|pixel| pixel[3] = 255);
    let png = Pixmap::from_vec(noise, IntSize::from_wh(1100, 1100).unwrap()).unwrap().encode_png().unwrap();
    let text = with_map(MapPicture::import(&png).unwrap()).text().unwrap();
    assert!(png.len() > 3 << 20 && text.len() < 3 << 19);
    Scenario::load(&Source::decode("mapped.ron".as_ref(), text.as_bytes()).unwrap()).unwrap();
}

#[test]
fn an_import_that_is_huge_or_unreadable_is_refused_with_the_limit() {
    let (jpeg, png) = (photograph(1), quarters(40, 40));
    for (bytes, cause) in [
        (claiming(60_000, 10), "is 60000 by 10 pixels, and may be up to 16000 each way"),
        (claiming(u32::MAX, u32::MAX), "may be up to 16000 each way"),
        (claiming(10_000, 10_000), "may have up to 50 million"),
        (claiming(0, 4), "is damaged"),
        (vec![0; (32 << 20) + 1], "is over 32 MB"),
        (b"GIF89a and so on".to_vec(), "is not a PNG or JPEG"),
        (Vec::new(), "is not a PNG or JPEG"),
        (jpeg[..jpeg.len() - 40].to_vec(), "is damaged or cut short"),
        (png[..png.len() / 2].to_vec(), "is damaged or cut short"),
    ] {
        let refusal = MapPicture::import(&bytes).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_bad_picture_in_a_file_is_refused_briefly_with_its_line() {
    let jpeg = photograph(1);
    for (base64, cause) in [
        (STANDARD.encode(claiming(5000, 10)), "is 5000 by 10 pixels, and may be up to 4096 each way"),
        ("A".repeat(1_500_000), "is over 1 MB"),
        ("village.png".to_owned(), "is not a PNG or JPEG file in base64"),
        (STANDARD.encode(&jpeg[..jpeg.len() - 40]), "is damaged or cut short"),
    ] {
        let refusal = refusal(base64);
        assert!(
            refusal.contains(cause) && refusal.contains("mapped.ron:") && refusal.len() < 1000,
            "{refusal:.1000}"
        );
    }
}

#[test]
fn no_damage_to_a_picture_is_a_panic() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for whole in [photograph(6), quarters(16, 16)] {
        for _ in 0..150 {
            let mut bytes = whole.clone();
            bytes[random.next_u32() as usize % whole.len()] = random.next_u32() as u8;
            _ = MapPicture::from_base64(STANDARD.encode(bytes)).check();
        }
    }
}

#[test]
fn scaling_keeps_the_first_point_still_and_makes_the_distance_right() {
    let map = MapFile::fitted(MapPicture::import(&quarters(80, 40)).unwrap(), Vector::new(60.0, 40.0));
    assert_eq!((map.at, map.width), ((0.0, 5.0), 60.0));
    let points = [Vector::new(10.0, 10.0), Vector::new(13.0, 14.0)];
    let scaled = map.scaled(points, 10.0).unwrap();
    assert_near(scaled.at.into(), (-10.0, 0.0));
    assert_near(scaled.size(), (120.0, 60.0));
    assert!(map.scaled(points, 1e6).unwrap_err().contains("from 1 to 2000"));
    assert!(map.scaled([points[0]; 2], 10.0).is_err() && map.scaled(points, f64::NAN).is_err());
}
