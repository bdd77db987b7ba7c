//! The table's entities and its camera, in an `App` with no window.

use bevy::asset::{AssetApp, AssetPlugin};
use bevy::prelude::{Entity, MinimalPlugins, Sprite, TextureAtlasLayout, Transform};
use bevy_egui::egui::MouseWheelUnit;
use bevy_prototype_lyon::prelude::Shape;

use super::*;

/// The systems that make entities, with no renderer behind them.
struct Entities(App);

impl Entities {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default()))
            .init_asset::<bevy::image::Image>()
            .init_asset::<bevy::mesh::Mesh>()
            .init_asset::<TextureAtlasLayout>()
            .init_asset::<bevy::sprite_render::ColorMaterial>()
            .init_resource::<bevy_egui::EguiGlobalSettings>()
            .add_plugins(crate::ui::table::render::plugin);
        Self(app)
    }

    fn follow(&mut self, window: &Window) -> &mut Self {
        self.0.insert_resource(DrawnTables(window.get::<DrawnTables>().0.clone())).update();
        self
    }

    /// The sprites of figures that are centered within `inches` of a place on the table.
    fn near(&mut self, (x, y): (f32, f32), inches: f32) -> Vec<Entity> {
        let mut sprites = self.0.world_mut().query::<(Entity, &Sprite, &Transform)>();
        let near = sprites.iter(self.0.world()).filter(|(_, sprite, at)| {
            sprite.texture_atlas.is_some() && (at.translation.x - x).hypot(at.translation.y + y) < inches
        });
        let mut near: Vec<_> = near.map(|found| found.0).collect();
        near.sort();
        near
    }

    fn shapes(&mut self) -> usize {
        self.0.world_mut().query::<&Shape>().iter(self.0.world()).count()
    }
}

#[test]
fn a_figure_keeps_its_entities_as_it_moves() {
    let (mut window, mut entities) = (Window::on(horse_and_foot()), Entities::new());
    let before = entities.follow(&window).near((50.0, 61.0), 4.0);
    assert_eq!(before.len(), 12, "a base and a rider for each of the six");
    window.drag((50.0, 61.0), (50.0, 55.0));
    assert_eq!(entities.follow(&window).near((50.0, 55.0), 4.0), before);
}

#[test]
fn overlays_are_lyon_shapes_that_go_when_the_drag_is_cancelled() {
    let (mut window, mut entities) = (Window::on(horse_and_foot()), Entities::new());
    let still = entities.follow(&window).shapes();
    window.hold((50.0, 61.0), (50.0, 51.0));
    assert!(
        entities.follow(&window).shapes() > still + 4,
        "the reach, the path, the ghost and a zone of control"
    );
    window.keys(&[Key::Escape, Key::Escape]).release((20.0, 90.0));
    assert_eq!(entities.follow(&window).shapes(), still);
}

#[test]
fn no_figure_is_left_once_the_table_is_hidden() {
    let (mut window, mut entities) = (Window::on(horse_and_foot()), Entities::new());
    entities.follow(&window).follow(window.go(Go::Lab));
    assert_eq!((entities.near((50.0, 50.0), 100.0).len(), entities.shapes()), (0, 0));
}

#[test]
fn a_wheel_zooms_a_trackpad_pans_and_a_typed_plus_zooms() {
    let mut window = Window::on(horse_and_foot());
    window.point_at(window.pixel((50.0, 50.0)));
    let mut after = |event: Event| {
        let before = window.table().viewport;
        window.harness.event(event);
        let after = window.settle().table().viewport;
        (after.scale / before.scale, (after.corner - before.corner).y * after.scale)
    };
    let scroll = |unit, y| Event::MouseWheel {
        unit,
        delta: vec2(0.0, y),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    assert!(after(scroll(MouseWheelUnit::Line, 6.0)).0 > 2.0);
    assert!(after(Event::Text("+".to_owned())).0 > 1.2);
    let (zoom, pan) = after(scroll(MouseWheelUnit::Point, -40.0));
    assert!(zoom == 1.0 && (pan - 40.0).abs() < 0.1, "{zoom} {pan}");
}

#[test]
fn at_any_scaling_a_dragged_unit_stays_under_the_pointer() {
    for pixels_per_point in [1.0, 1.5, 2.0] {
        let mut window = Window::on(horse_and_foot());
        let screen = window.harness.input_mut().viewports.get_mut(&egui::ViewportId::ROOT).unwrap();
        screen.native_pixels_per_point = Some(pixels_per_point);
        window.settle().hold((50.0, 61.0), (50.0, 54.0));
        let (mut entities, pointer) = (Entities::new(), window.pixel((50.0, 54.0)) * pixels_per_point);
        assert_eq!(entities.follow(&window).near((50.0, 54.0), 3.0).len(), 12);
        // Where the camera puts that place, in the window's pixels.
        let mut cameras =
            entities.0.world_mut().query::<(&bevy::camera::Camera, &bevy::camera::Projection, &Transform)>();
        let found = cameras
            .iter(entities.0.world())
            .find_map(|(camera, projection, at)| Some((camera.viewport.clone()?, projection, at)));
        let Some((viewport, bevy::camera::Projection::Orthographic(projection), at)) = found else {
            panic!("no camera")
        };
        let bevy::camera::ScalingMode::Fixed { width, height } = projection.scaling_mode else {
            panic!("no size")
        };
        let share =
            bevy::math::vec2((50.0 - at.translation.x) / width, (54.0 + at.translation.y) / height) + 0.5;
        let pixel = viewport.physical_position.as_vec2() + share * viewport.physical_size.as_vec2();
        assert!(pos2(pixel.x, pixel.y).distance(pointer) < 0.5, "{pixel} {pointer}");
    }
}
