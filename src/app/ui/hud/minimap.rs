//! The minimap, which outlines the viewport. A click or a drag on it moves the camera.

use egui::{
    Color32, ColorImage, Mesh, Rect, Sense, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, Vec2,
    epaint::Vertex, pos2, vec2,
};

use crate::app::camera::{self, Camera};
use crate::app::input::action::Action;
use crate::app::style::{Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::{BOTTOM_BAR_HEIGHT, show_area};
use crate::grid::Pos;
use crate::sim::{Terrain, Town};

/// The size of the minimap, in points.
pub const SIZE: Vec2 = vec2(176.0, 96.0);
/// In pixels. A map with more tiles on a side is downsampled.
const MAX_TEXTURE_SIDE: i16 = 128;

/// The minimap's cached texture.
#[derive(Default)]
pub struct Minimap {
    texture: Option<TextureHandle>,
}

impl Minimap {
    /// Discards the texture, so that `show` renders it again. Call this after the map changes.
    pub fn invalidate_texture(&mut self) {
        self.texture = None;
    }

    /// Shows the minimap in the bottom left corner.
    pub fn show(&mut self, context: &egui::Context, panel: &mut PanelContext, camera: &Camera) {
        let town = panel.town;
        let corners = camera::get_area_corners(town.tiles().bounds());
        let texture = self.texture.get_or_insert_with(|| {
            context.load_texture("minimap", render_map(town), TextureOptions::NEAREST)
        });
        let rect = Rect::from_min_size(
            pos2(8.0, context.content_rect().bottom() - BOTTOM_BAR_HEIGHT - SIZE.y - 4.0),
            SIZE,
        );
        let to_minimap = egui::emath::RectTransform::from_to(Rect::from_points(&corners), rect.shrink(6.0));
        show_area(context, "minimap", rect, |ui| {
            let (response, painter) = ui.allocate_painter(SIZE, Sense::CLICK | Sense::DRAG);
            painter.add(Skin::SKY.to_shape(rect));
            let mut mesh = Mesh::with_texture(texture.id());
            let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
            mesh.vertices.extend(corners.into_iter().zip(uvs).map(|(corner, uv)| Vertex {
                pos: to_minimap * corner,
                uv,
                color: Color32::WHITE,
            }));
            mesh.indices.extend([0, 1, 2, 0, 2, 3]);
            painter.add(mesh);
            let viewport =
                to_minimap.transform_rect(camera.world_view()).expand(1.0).intersect(rect.shrink(4.0));
            painter.add(Shape::rect_stroke(
                viewport,
                0.0,
                Stroke::new(2.0, Color32::WHITE),
                StrokeKind::Inside,
            ));
            if let Some(pointer) = response.interact_pointer_pos() {
                panel
                    .actions
                    .push(Action::CenterCamera(camera::unproject_to_ground(to_minimap.inverse() * pointer)));
            }
        });
    }
}

fn render_map(town: &Town) -> ColorImage {
    let tile_map = town.tiles();
    let map_size = tile_map.bounds().size();
    let image_size = map_size.map(|side| side.min(MAX_TEXTURE_SIDE) as usize);
    let mut image = ColorImage::filled(image_size, Color32::BLACK);
    let mut rng = fastrand::Rng::with_seed(0);
    // Each pixel samples a random one of its tiles. A fixed offset would alias with a city's street grid.
    let mut sample_coordinate = |pixel: usize, axis: usize| {
        let [start, end] = [pixel, pixel + 1].map(|edge| edge * map_size[axis] as usize / image_size[axis]);
        rng.usize(start..end) as i16
    };
    for y in 0..image_size[1] {
        for x in 0..image_size[0] {
            let tile = Pos::new(sample_coordinate(x, 0), sample_coordinate(y, 1));
            let facility = tile_map.get_facility_id_at(tile).map(|id| tile_map.get_facility(id));
            image[(x, y)] = color::from_hex(match (facility, tile_map.terrain()[tile]) {
                (Some(facility), _) if facility.offer().is_some() => 0xe8604a,
                (Some(facility), _) if facility.is_home() => 0x3c68b8,
                (Some(_), _) => 0xfcb8cc,
                (_, Terrain::Grass) => 0x78c058,
                (_, Terrain::Meadow) => 0x6c9c54,
                (_, Terrain::Forest) => 0x28683c,
                (_, Terrain::Road | Terrain::Bridge) => 0xf0dcb4,
                (_, Terrain::Water) => 0x44a4d8,
                (_, Terrain::Rock) => 0x908ca0,
                (_, Terrain::Wilds) => 0xb08c68,
                (_, Terrain::Lair) => 0x3e2230,
            });
        }
    }
    image
}
