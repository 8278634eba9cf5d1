//! Generates a complete city: a street grid lined with facilities, and a den in each district.

use fastnoise_lite::FastNoiseLite;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{GeneratedScenario, serialize_map_rows};
use crate::content::TICKS_PER_SECOND;
use crate::grid::{Grid, Pos, Rect};
use crate::sim::{MAX_MAP_SIDE, Rng, Terrain};

/// The side length of a square district, in tiles. Each district has a den at its center.
const DISTRICT_SIDE: i16 = 24;

/// The parameters of `generate_city`, in the format of `assets/metropolis.json`.
#[derive(Clone, Deserialize)]
pub struct CityLayout {
    /// The scenario object that the generated fields are added to.
    pub scenario: Value,
    /// The map area per resident, in tiles, which determines the size of the map.
    pub tiles_per_person: f64,
    /// The id of each 1x1 home, and its weight in the random choice for a roadside tile.
    pub homes: Vec<(String, u64)>,
    /// Like `homes`, for the other facilities.
    pub others: Vec<(String, u64)>,
    /// The weight of leaving a roadside tile empty.
    #[serde(rename = "empty")]
    pub empty_weight: u64,
    /// The id of each district's den, or `None` for no dens.
    pub den: Option<String>,
    /// Items of a scenario's `characters` without `home` and `count`, assigned to the homes round-robin.
    pub households: Vec<Value>,
}

impl CityLayout {
    /// Returns the layout of `assets/metropolis.json`.
    pub fn built_in() -> Self {
        serde_json::from_str(include_str!("../../../assets/metropolis.json"))
            .expect("assets/metropolis.json is a valid layout")
    }

    /// Returns the side length of a square map for `population` residents, in tiles.
    pub fn calculate_map_side(&self, population: u32) -> i16 {
        let districts_per_side =
            ((f64::from(population) * self.tiles_per_person).sqrt() / f64::from(DISTRICT_SIDE)).ceil();
        (districts_per_side as usize * DISTRICT_SIDE as usize + 1).min(MAX_MAP_SIDE) as i16
    }
}

/// Generates a street grid with lakes, and fills it with the built-in layout for `population` residents.
pub fn generate_metropolis(population: u32, seed: u32) -> GeneratedScenario {
    let layout = CityLayout::built_in();
    let mut lake_noise = FastNoiseLite::with_seed(seed as i32);
    lake_noise.set_frequency(Some(0.012));
    let map = Grid::from_fn([layout.calculate_map_side(population); 2], |Pos { x, y }| {
        let is_lake = lake_noise.get_noise_2d(f32::from(x), f32::from(y)) < -0.72;
        let is_district_border = x % DISTRICT_SIDE == 0 || y % DISTRICT_SIDE == 0;
        match (is_lake, is_district_border) {
            (true, true) => Terrain::Bridge,
            (true, false) => Terrain::Water,
            _ if y % 3 == 0 || x % 8 == 0 => Terrain::Road,
            _ => Terrain::Grass,
        }
    });
    generate_city(map, population, &layout, seed)
}

/// Fills `map`, which must have roads, according to `layout`. Home capacity is set to fit `population`.
pub fn generate_city(
    mut map: Grid<Terrain>,
    population: u32,
    layout: &CityLayout,
    seed: u32,
) -> GeneratedScenario {
    let mut rng = Rng::new(seed.into());
    let dens = layout.den.as_ref().map_or_default(|den_id| place_dens(&mut map, den_id));

    let facility_choices: Vec<_> = layout.homes.iter().chain(&layout.others).collect();
    let weights: Vec<_> =
        facility_choices.iter().map(|(_, weight)| *weight).chain([layout.empty_weight]).collect();
    let is_roadside = |tile: &Pos| {
        map[*tile] == Terrain::Grass
            && tile.neighbors().iter().any(|&neighbor| map.get(neighbor) == Some(&Terrain::Road))
    };
    let mut facilities = Vec::new();
    let mut home_tiles = Vec::new();
    for tile in map.bounds().tiles().filter(is_roadside) {
        let Some(index) = rng.choose_weighted_index(&weights).filter(|&index| index < facility_choices.len())
        else {
            continue;
        };
        if index < layout.homes.len() {
            home_tiles.push(tile);
        }
        facilities.push(format!(r#"{{ "id": {}, "at": {tile} }}"#, json!(facility_choices[index].0)));
    }

    let mut header = layout.scenario.clone();
    // With thousands of copies, `cost_per_copy` would make another one unaffordable.
    for (id, _) in &facility_choices {
        header["config"]["facilities"][id]["cost_per_copy"] = 0.into();
    }
    let population = population as usize;
    let home_count = home_tiles.len().max(1);
    for (id, _) in &layout.homes {
        header["config"]["facilities"][id]["capacity"] = population.div_ceil(home_count).max(2).into();
    }
    header["seed"] = seed.into();

    let mut characters = Vec::new();
    for (index, (home_tile, template)) in home_tiles.iter().zip(layout.households.iter().cycle()).enumerate()
    {
        let resident_count = population * (index + 1) / home_count - population * index / home_count;
        if resident_count > 0 {
            let mut household = template.clone();
            household["home"] = json!(home_tile);
            household["count"] = resident_count.into();
            characters.push(household.to_string());
        }
    }
    GeneratedScenario {
        header,
        arrays: vec![
            ("map", serialize_map_rows(&map)),
            ("facilities", facilities),
            ("dens", dens),
            ("characters", characters),
        ],
    }
}

/// Turns each walkable district center into wilds, and returns the items of the scenario's `dens`.
fn place_dens(map: &mut Grid<Terrain>, den_id: &str) -> Vec<String> {
    let is_district_center =
        |tile: &Pos| [tile.x % DISTRICT_SIDE, tile.y % DISTRICT_SIDE] == [DISTRICT_SIDE / 2; 2];
    let mut dens = Vec::new();
    for center in map.bounds().tiles().filter(is_district_center) {
        let wilds = Rect::from_tile(center).expand_by(3);
        if !wilds
            .tiles()
            .all(|tile| map.get(tile).is_some_and(|terrain| terrain.to_nav_cell().cost().is_some()))
        {
            continue;
        }
        for tile in wilds.tiles() {
            map[tile] = Terrain::Wilds;
        }
        // Wake times are staggered over one second, or every hunter would start a search in the same tick.
        let wake_seconds = (dens.len() as u64 % TICKS_PER_SECOND) as f64 / TICKS_PER_SECOND as f64;
        dens.push(
            json!({ "id": den_id, "at": center.offset(-1, -1), "asleep_for": wake_seconds }).to_string(),
        );
    }
    dens
}
