//! Generates a sandbox map from noise: a plaza at the gate, land for sale around it, and roads to the dens.

use fastnoise_lite::{FastNoiseLite, FractalType};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Difficulty, GeneratedScenario, serialize_map_rows};
use crate::grid::{Grid, Pos, Rect};
use crate::sim::{Rng, Terrain};

/// The entry of `assets/sandbox.json` for one difficulty.
#[derive(Deserialize)]
struct SandboxTemplate {
    /// The scenario object that the generated fields are added to.
    scenario: Value,
    land_is_sold: bool,
    /// The id of each den, and its `asleep_for` in seconds.
    dens: Vec<(String, u32)>,
    /// The classes of the visitors.
    visitors: Vec<String>,
    /// The class of each initial resident.
    founders: Vec<String>,
}

/// Generates a square sandbox map. `map_side` must be in `SANDBOX_SIZE_RANGE`.
pub fn generate_sandbox(map_side: i16, seed: u32, difficulty: Difficulty) -> GeneratedScenario {
    let templates: Value = serde_json::from_str(include_str!("../../../assets/sandbox.json"))
        .expect("assets/sandbox.json is valid JSON");
    let template = SandboxTemplate::deserialize(&templates[<&str>::from(difficulty)])
        .expect("assets/sandbox.json has a valid template for each difficulty");
    let mut map = generate_terrain(map_side, seed, template.land_is_sold);
    let mut rng = Rng::new(seed.into());
    let plaza = Pos::new(10, map_side / 2);
    for tile in Rect::new(plaza.offset(-4, -4), [9, 9]).tiles() {
        map[tile] = Terrain::Grass;
    }
    lay_road(&mut map, Pos::new(0, plaza.y), plaza.offset(4, 0));

    // The dens are north, south and east of the plaza, within walking distance on a map of any size.
    let distance_y = (map_side / 2 - 4).min(14);
    let distance_x = (map_side - 14).min(19);
    let den_offsets = [[0, distance_y], [0, -distance_y], [distance_x, 0]];
    let mut dens = Vec::new();
    for ((den_id, wake_seconds), [dx, dy]) in template.dens.into_iter().zip(den_offsets) {
        let jitter = rng.gen_below(5) as i16 - 2;
        let center = if dx == 0 { plaza.offset(jitter + 1, dy) } else { plaza.offset(dx, jitter) };
        let road_corner = Pos::new(if dx == 0 { center.x } else { center.x - 4 }, plaza.y);
        lay_road(&mut map, plaza, road_corner);
        lay_road(&mut map, road_corner, Pos::new(road_corner.x, center.y));
        for tile in Rect::from_tile(center)
            .expand_by(3)
            .tiles()
            .filter(|&tile| Rect::from_tile(center).distance_to_tile(tile) <= 4)
        {
            map[tile] = Terrain::Wilds;
        }
        dens.push(
            json!({ "id": den_id, "at": center.offset(-1, -1), "asleep_for": wake_seconds }).to_string(),
        );
    }

    let home_tiles = [plaza.offset(-2, 1), plaza.offset(-3, 1)];
    let homes = home_tiles.iter().map(|tile| json!({ "id": "thatched_house", "at": tile }).to_string());
    let characters = template
        .founders
        .iter()
        .zip(home_tiles.iter().cycle())
        .map(|(class, home_tile)| json!({ "home": home_tile, "class": class }).to_string());
    let mut header = template.scenario;
    header["seed"] = seed.into();
    header["gate"] = json!({ "at": plaza.offset(-5, 0), "visitors": template.visitors });
    GeneratedScenario {
        header,
        arrays: vec![
            ("map", serialize_map_rows(&map)),
            ("facilities", homes.collect()),
            ("dens", dens),
            ("characters", characters.collect()),
        ],
    }
}

fn generate_terrain(map_side: i16, seed: u32, is_land_for_sale: bool) -> Grid<Terrain> {
    let [sample_elevation, sample_forest, sample_rock] =
        [(0, 0.035), (1, 0.08), (2, 0.5)].map(|(seed_offset, frequency)| {
            let mut noise = FastNoiseLite::with_seed(seed.wrapping_mul(3).wrapping_add(seed_offset) as i32);
            noise.set_frequency(Some(frequency));
            noise.set_fractal_type(Some(FractalType::FBm));
            move |tile: Pos| noise.get_noise_2d(f32::from(tile.x), f32::from(tile.y))
        });
    Grid::from_fn([map_side; 2], |tile| {
        let edge_distance = f32::from(tile.x.min(tile.y).min(map_side - 1 - tile.x.max(tile.y)));
        if sample_elevation(tile) < -0.42 {
            Terrain::Water
        } else if sample_forest(tile) > (0.4 * edge_distance - 0.7).min(0.45) {
            Terrain::Forest
        } else if sample_rock(tile) > 0.72 {
            Terrain::Rock
        } else if is_land_for_sale {
            Terrain::Meadow
        } else {
            Terrain::Grass
        }
    })
}

/// Overwrites the straight line from `start` to `end` with road, or with bridge over water.
fn lay_road(map: &mut Grid<Terrain>, start: Pos, end: Pos) {
    for tile in Rect::from_tile(start).expand_to(end).tiles() {
        let is_water = matches!(map[tile], Terrain::Water | Terrain::Bridge);
        map[tile] = if is_water { Terrain::Bridge } else { Terrain::Road };
    }
}
