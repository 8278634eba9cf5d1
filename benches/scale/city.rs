//! Generates the benchmarks' inputs: city scenarios of any size in several shapes, and large configs.

use fastnoise_lite::FastNoiseLite;
use maeul::grid::{Grid, Pos};
use maeul::scenario::{self, CityLayout};
use maeul::sim::Terrain;
use serde_json::{Value, json};

/// The terrain and street pattern of a city. The benchmarks print the variant names.
#[derive(Clone, Copy, Debug)]
pub enum CityShape {
    Grid,
    /// Streets that zigzag.
    Winding,
    /// A third of the map is water, with a bridge every 24 tiles.
    Islands,
    /// Walls between blocks of 12 by 12 tiles. Half of the walls have openings.
    Maze,
    /// One plot in twenty has a building, so trips are long.
    Sparse,
}

/// The game mechanics that a city uses. The benchmarks print the variant names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleSet {
    /// Only choosing a venue, walking, paying and returning home.
    Core,
    /// All mechanics, including needs, combat and upkeep, with the metropolis's content.
    Full,
}

/// Returns the JSON text of a city scenario with `population` characters.
pub fn generate_scenario_json(shape: CityShape, rule_set: RuleSet, population: u32) -> String {
    let mut layout = if rule_set == RuleSet::Full { CityLayout::built_in() } else { create_core_layout() };
    // The metropolis lowers `choices`, but the benchmarks measure the built-in value.
    layout.scenario["config"]["rules"]["choices"] = 16.into();
    if let CityShape::Sparse = shape {
        layout.empty_weight = 1500;
        layout.tiles_per_person = 40.0;
    }
    let mut noise = FastNoiseLite::with_seed(7);
    noise.set_frequency(Some(0.03));
    let terrain = Grid::from_fn([layout.calculate_map_side(population); 2], |Pos { x, y }| {
        let elevation = noise.get_noise_2d(f32::from(x), f32::from(y));
        let get_street_offset =
            |column: i16| if let CityShape::Winding = shape { (column / 3 % 8 - 4).abs() } else { 0 };
        let is_street =
            (y + get_street_offset(x)) % 3 == 0 || (y + get_street_offset(x + 1)) % 3 == 0 || x % 8 == 0;
        let wall_has_openings =
            fastrand::Rng::with_seed((x / 12) as u64 * 999 + (y / 12) as u64).bool() == (x % 12 == 11);
        match shape {
            CityShape::Islands if elevation < -0.25 && x % 24 != 0 && y % 24 != 0 => Terrain::Water,
            CityShape::Maze if (x % 12 == 11 || y % 12 == 11) && !(wall_has_openings && is_street) => {
                Terrain::Rock
            }
            _ if is_street => Terrain::Road,
            _ => Terrain::Grass,
        }
    });
    scenario::generate_city(terrain, population, &layout, 1).to_string()
}

/// Returns the layout for `RuleSet::Core`, with one prototype each for homes, shops, gyms and decorations.
fn create_core_layout() -> CityLayout {
    let facilities = json!({
        "b_home": { "kind": "etc" },
        "b_shop": { "kind": "sell", "capacity": 4, "price": 5 },
        "b_gym": { "kind": "gym", "capacity": 4, "gain": 1 },
        "b_deco": { "kind": "deco", "range": 2, "buffs": { "envir": 3, "price": 1 } },
    });
    CityLayout {
        scenario: json!({ "gold": 1_000_000_000, "config": { "facilities": facilities } }),
        tiles_per_person: 2.5,
        homes: vec![("b_home".into(), 20)],
        others: vec![("b_shop".into(), 25), ("b_gym".into(), 5), ("b_deco".into(), 20)],
        empty_weight: 30,
        den: None,
        households: vec![json!({ "money": 1_000_000 })],
    }
}

/// Returns the JSON text of a config file with `shop_count` shop prototypes, all at `price`.
pub fn generate_shop_config_json(shop_count: usize, price: u32) -> String {
    let shop = json!({ "kind": "sell", "name": "Shop", "cost": 300, "price": price, "tags": ["food"], "sprite": "bakery" });
    format!("{:#}", (0..shop_count).map(|index| (format!("shop_{index}"), shop.clone())).collect::<Value>())
}
