//! Seeded generators of towns, commands and configs.

use maeul::content::Gold;
use maeul::grid::{Pos, Rect};
use maeul::sim::{Command, ManagementCommand, ResidentSpec, Rng, Subject, Town};
use serde_json::{Value, json};

use super::{INCIDENT_POOL, LEGEND, TestConfig, TownFixture};

/// Returns a uniformly chosen element of `choices`, which must not be empty.
pub fn choose<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.gen_below(choices.len() as u64) as usize].clone()
}

/// Generates map rows from uniformly chosen `symbols`. Repeat a symbol to increase its frequency.
pub fn generate_rows(rng: &mut Rng, [width, height]: [usize; 2], symbols: &str) -> Vec<String> {
    Vec::from_fn(height, |_| (0..width).map(|_| char::from(choose(rng, symbols.as_bytes()))).collect())
}

/// Generates a small, dense town with a gate, dens, residents, visitors and a campaign. It spans several map
/// chunks.
pub fn generate_town(seed: u64) -> TownFixture {
    let rng = &mut Rng::new(seed);
    let terrain_symbols = "......====~#_".repeat(8);
    let mut rows = generate_rows(rng, [36, 6], &format!("{terrain_symbols}HHHHSSBCCAAGIFTDL"));
    rows[3].replace_range(14..19, "==>==");
    for (y, wilds) in [(1, ",,,,,"), (2, ",,@,,"), (3, ",,,,,")] {
        rows[y].replace_range(8..13, wilds);
        rows[y + 1].replace_range(24..29, wilds);
    }
    let mut fixture = TownFixture { config: create_all_features_config(), ..TownFixture::new(&rows) }
        .with_seed(seed)
        .with_gold(20_000);
    fixture = fixture.with_campaign(json!({ "win": [{ "of": "upgrades", "reach": 4 }], "last_year": 1 }));
    fixture = fixture.with_config("rules.choices", choose(rng, &[2, 4, 16]));
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('H') {
            let home = [x as i16, y as i16];
            let money = choose(rng, &[0, 150, 100_000]);
            let named_resident = ResidentSpec {
                name: Some(format!("Ari {x}")),
                money: Some(Gold(money)),
                ..ResidentSpec::default()
            };
            fixture = fixture
                .with_character("hunter", home, money)
                .with_character("hunter", home, 60)
                .with_custom_resident(home, named_resident);
        }
    }
    fixture
}

/// Generates a larger town with no gate or dens, whose characters run errands, some of them for a need.
///
/// The seeds `0..9` cover each combination of three terrain mixes and three values of `rules.choices`.
pub fn generate_city(seed: u64) -> TownFixture {
    let terrain_symbols = ["..==#", "......=~", ".====="][seed as usize % 3].repeat(12);
    let mut rows = generate_rows(&mut Rng::new(seed), [34, 26], &format!("{terrain_symbols}HHHHSSCCT"));
    for (x, y) in [(3, 3), (20, 5), (9, 16), (25, 18)] {
        for (row, symbols) in rows[y..].iter_mut().zip(["M...", "....", "....", "...."]) {
            row.replace_range(x..x + 4, symbols);
        }
    }
    let mut fixture = TownFixture { config: create_all_features_config(), ..TownFixture::new(&rows) }
        .with_seed(seed)
        .with_gold(1_000_000);
    fixture =
        fixture.with_config("rules.choices", 2 + seed / 3 * 2).with_config("rules.walking.base_speed", 900);
    fixture = fixture.with_config("rules.walking.max_speed", 900).with_config("rules.people.wants_from", 0);
    fixture = fixture.with_config("facilities.market.size", [4, 4]);
    fixture =
        fixture.with_config("facilities.shop.serves", ["fun"]).with_config("facilities.shop.capacity", 50);
    for (y, row) in rows.iter().enumerate() {
        for home in row.match_indices('H').map(|(x, _)| [x as i16, y as i16]) {
            fixture = fixture.with_residents(2, home, 1_000_000).with_character("hunter", home, 1_000_000);
        }
    }
    fixture
}

/// Returns a config that enables every feature, with short timers so that each occurs in a short run.
fn create_all_features_config() -> TestConfig {
    let actor_overrides = json!({
        "classes.hunter.needs": { "hunger": 100, "fun": 50 },
        "classes.hunter.citizen": { "tax": 40 },
        "classes.tourist.needs": { "hunger": 300 },
        "classes.tourist.health": { "max_hp": 100 }, "classes.tourist.abilities.str": 15, "classes.tourist.fighter": {},
        "classes.tourist.citizen": { "tax": 10 },
        "monsters.imp": { "extends": "rat", "abilities": { "str": 45, "spd": 30 }, "fighter": { "steals": 7, "thorns": 20 } },
        "dens.burrow.monsters": ["rat", "rat", "imp", "ogre"],
        "dens.burrow.spawn_time": 0.5, "dens.burrow.capacity": 3, "dens.burrow.raids_at": 6,
        "dens.burrow.boss": "ogre", "dens.burrow.boss_after": 2, "dens.burrow.sleep_time": 3,
        "rules.visitors.per_minute": 40, "rules.day_length": 10,
        "rules.people.settles_from": 48, "rules.people.unhappy_below": 42,
        "rules.people.patience_days": 1, "rules.people.request_chance": 50, "rules.people.request_days": 1,
        "rules.battle.luck": 80, "rules.battle.max_dodge": 40, "rules.battle.bounty_time": 12,
        "rules.battle.caution": 0, "rules.battle.bounty_caution": 0, "rules.battle.xp_per_level": 8,
        "rules.raids.warning_time": 1, "rules.raids.closed_time": 3,
    });
    let levels = json!([
        { "cost": 70, "buffs": { "price": 9 }, "capacity": 1, "upkeep": 2 },
        { "cost": 90, "visits": 1, "buffs": { "envir": 4 } },
    ]);
    let campaign_overrides = json!({
        "facilities.shop.levels": levels, "facilities.cafe.levels": levels, "facilities.home.levels": levels,
        "facilities.gym.levels": levels, "facilities.market.levels": levels,
        "facilities.shop.upkeep": 11, "facilities.tree.upkeep": 3, "facilities.shop.cost_per_copy": 25,
        "facilities.market.rank": 1,
        "facilities.tree.falloff": 35,
        "buffs.luxury": { "modifiers": {
            "markup": { "stat": "price", "percent": 2, "only": ["food"] },
            "comfort": { "stat": "recovery", "add": 1, "when": [{ "not": { "season": "summer" } }] },
            "care": { "stat": "upkeep", "percent": 5 },
        } },
        "facilities.pond": { "kind": "deco", "size": [2, 2], "range": 3, "falloff": 40, "max_stack": 1, "buffs": { "price": 7, "luxury": 9 } },
        "facilities.oven.buffs.luxury": -4,
        "facilities.bakery.open": { "from": 9, "to": 2 },
        "facilities.shop.modifiers": {
            "view": { "stat": "fame", "add": 6, "per": { "terrain": "water", "range": 2, "limit": 3 } },
            "street": { "stat": "price", "percent": 10, "when": [{ "any": [{ "terrain": "road" }, { "terrain": "bridge" }] }] },
            "rivals": { "stat": "price", "add": -3, "per": { "tag": "food", "range": 3 } },
            "rich": { "stat": "fame", "add": 1, "per": { "of": "residents" }, "when": [{ "buff": "luxury", "max": 5 }] },
        },
        "facilities.gym.modifiers": {
            "space": { "stat": "gain", "percent": 5, "per": { "terrain": "open" } },
            "late": { "stat": "fee", "percent": -50, "when": [{ "time": "night" }] },
            "queue": { "stat": "use_time", "percent": 20, "per": { "facility": "gym", "range": 4 } },
        },
        "facilities.tree.extra": { "summer": { "envir": 7 }, "winter": { "envir": -9, "price": 1 } },
        "facilities.lamp.extra": { "night": { "price": 13 } },
        "facilities.gym.aura": { "range": 2, "buffs": { "envir": -4 }, "extra": { "night": { "price": -6 } } },
        "facilities.market.aura": { "buffs": { "price": -3 }, "only": ["food"], "max_stack": 1 },
        "combos.pair": { "members": ["shop", "home"], "buffs": { "price": 17 } },
        "combos.trio": { "members": ["cafe", "tree", "gym"], "range": 3, "buffs": { "envir": 19 } },
        "combos.plaza": { "members": ["market", "pond"], "range": 4, "buffs": { "envir": 2, "price": 23 } },
        "festivals.fair": { "cost": 130, "lasts": 3.35, "visitors": 50, "happiness": 5, "buffs": { "envir": 8 } },
        "festivals.feast": { "rank": 1, "season": "summer", "lasts": 12, "buffs": { "price": 29 }, "only": ["food"] },
        "ranks.hamlet": { "stars": 1, "prize": 333, "goals": [{ "of": "visits", "reach": 5 }] },
        "ranks.town": { "stars": 2, "prize": 777, "goals": [{ "of": "land", "reach": 2 }] },
        "rules.campaign.broke_below": 19_000, "rules.campaign.relief_after": 7,
    });
    let incident_overrides = json!({
        "goods.flour": { "capacity": 9 },
        "facilities.lamp.produces": { "goods": { "flour": 2 }, "every": 13 },
        "facilities.bakery.consumes": { "flour": 1 },
        "facilities.bakery.modifiers": {
            "glut": { "stat": "price", "add": -1, "per": { "good": "flour" } },
            "known": { "stat": "fame", "add": 2, "per": { "counter": "visits" } },
        },
        "monsters.rat.fighter.drops": { "flour": 1 },
        "perks.boom": { "modifiers": { "up": { "stat": "price", "percent": 9, "per": { "terrain": "road", "range": 2 } } } },
        "incidents.trader": { "pools": [INCIDENT_POOL], "trigger": "visitor_arrived", "chance": 30, "timeout": 2, "default": "wait",
            "choices": {
                "pay": { "effects": [{ "gold": -40 }, { "goods": { "flour": -1 } }, { "visitor": "tourist" }, { "monster": "rat" }] },
                "wait": { "effects": [{ "gold": 5 }, { "perk": "boom", "duration": 3 }, { "counter": "visits" }, { "message": "Bye" }] },
            } },
    });
    let mut config = TestConfig::default();
    for (path, value) in [&actor_overrides, &campaign_overrides, &incident_overrides]
        .into_iter()
        .flat_map(|overrides| overrides.as_object().unwrap())
    {
        config.set(path, value.clone());
    }
    config
}

/// Generates a bounty, gift or treasure command. Returns `None` if the town has no target for it.
fn generate_management_command(rng: &mut Rng, town: &Town, facility_tile: Pos) -> Option<ManagementCommand> {
    let actors: Vec<_> = town.actors().collect();
    let dens: Vec<_> = town.dens().map(|(_, den)| den).collect();
    let actor = actors.get(rng.gen_below(actors.len() as u64) as usize)?;
    let gear_shop =
        town.tiles().instances().map(|(id, _)| id).find(|&id| town.iter_shop_stock(id).next().is_some());
    Some(match (rng.gen_below(4), town.treasure_inventory().first()) {
        (0, _) => ManagementCommand::PostDenBounty(dens.get(rng.gen_below(2) as usize)?.footprint.min),
        (1, Some(&treasure)) => ManagementCommand::EquipTreasure { treasure, actor: actor.id },
        (2, Some(&treasure)) => ManagementCommand::StockTreasure {
            treasure,
            shop: gear_shop.or(town.tiles().get_facility_id_at(facility_tile))?,
        },
        _ if actor.monster.is_some() => ManagementCommand::PostBounty(actor.id),
        _ => ManagementCommand::GiveGift(actor.id),
    })
}

/// The kind of a generated command, without its arguments.
#[derive(Clone, Copy, Debug)]
pub(super) enum CommandKind {
    Build,
    Move,
    Rotate,
    Demolish,
    BuildRoad,
    RemoveRoad,
    Undo,
    Manage,
    Swap,
    Upgrade,
    BuyLand,
    StartFestival,
    Rename,
    Reconfigure,
}

/// The relative frequency of each kind.
pub(super) const COMMAND_WEIGHTS: [(CommandKind, u32); 14] = [
    (CommandKind::Build, 8),
    (CommandKind::Move, 2),
    (CommandKind::Rotate, 1),
    (CommandKind::Demolish, 2),
    (CommandKind::BuildRoad, 2),
    (CommandKind::RemoveRoad, 1),
    (CommandKind::Undo, 3),
    (CommandKind::Manage, 5),
    (CommandKind::Swap, 2),
    (CommandKind::Upgrade, 3),
    (CommandKind::BuyLand, 1),
    (CommandKind::StartFestival, 1),
    (CommandKind::Rename, 1),
    (CommandKind::Reconfigure, 1),
];

/// The random arguments that several command kinds share.
pub(super) struct CommandTargets {
    /// A tile that may be outside the map.
    tile: Pos,
    /// One of `facility_tiles`.
    facility_tile: Pos,
    /// Every tile that a facility covers, and the origin, so that it is never empty.
    facility_tiles: Vec<Pos>,
    /// Selects the rotation, or the shape of a dragged area.
    is_rotated: bool,
}

impl CommandTargets {
    pub(super) fn choose(rng: &mut Rng, town: &Town) -> Self {
        let all_tiles: Vec<_> = town.tiles().bounds().expand_by(1).tiles().collect();
        let mut facility_tiles: Vec<_> =
            town.tiles().instances().flat_map(|(_, instance)| instance.footprint.tiles()).collect();
        facility_tiles.push(Pos::default());
        // Edits next to actors are the most likely to expose a bug.
        let mut candidates: Vec<_> =
            town.actors().flat_map(|actor| town.get_actor_tile(&actor).neighbors()).collect();
        candidates.extend([(); 30].map(|()| choose(rng, &all_tiles)));

        let tile = choose(rng, &candidates);
        let facility_tile = choose(rng, &facility_tiles);
        let is_rotated = rng.gen_below(2) == 0;
        Self { tile, facility_tile, facility_tiles, is_rotated }
    }

    /// Returns a command of `kind`, or `Undo` if `town` has no target for one.
    pub(super) fn into_command(self, kind: CommandKind, rng: &mut Rng, town: &Town) -> Command {
        let Self { tile, facility_tile, facility_tiles, is_rotated } = self;
        let road_area = Rect::new(tile, if is_rotated { [4, 1] } else { [1, 3] });
        match kind {
            CommandKind::Build => {
                let (_, key, _) = choose(rng, &LEGEND);
                let prototype = town.catalog().facilities.find(key).unwrap();
                Command::Build { prototype, position: tile, is_rotated }
            }
            CommandKind::Move => Command::Move { from: facility_tile, to: tile, should_rotate: is_rotated },
            CommandKind::Rotate => Command::Rotate(facility_tile),
            CommandKind::Demolish => {
                Command::Demolish(Rect::new(facility_tile, [1 + i16::from(is_rotated), 1]))
            }
            CommandKind::BuildRoad => Command::BuildRoad(road_area.tiles().collect()),
            CommandKind::RemoveRoad => Command::RemoveRoad(road_area.tiles().collect()),
            CommandKind::Undo => Command::Undo,
            CommandKind::Manage
                if is_rotated && let Some(&incident) = town.incidents().pending.keys().next() =>
            {
                Command::Choose { incident, choice: choose(rng, &["pay", "wait"]).into() }
            }
            CommandKind::Manage => {
                generate_management_command(rng, town, facility_tile).map_or(Command::Undo, Command::Manage)
            }
            CommandKind::Swap => Command::Swap(facility_tile, choose(rng, &facility_tiles)),
            CommandKind::Upgrade => Command::Upgrade(facility_tile),
            CommandKind::BuyLand => Command::BuyLand(tile),
            CommandKind::StartFestival => {
                let festivals: Vec<_> = town.catalog().festivals.iter().map(|(id, _)| id).collect();
                Command::Manage(ManagementCommand::StartFestival(choose(rng, &festivals)))
            }
            CommandKind::Rename => {
                town.tiles().get_facility_id_at(facility_tile).map_or(Command::Undo, |id| {
                    Command::Rename(Subject::Facility(id), choose(rng, &["", "The Plum"]).into())
                })
            }
            CommandKind::Reconfigure => Command::Reconfigure(generate_config(rng).build_catalog()),
        }
    }
}

/// Generates a command for `town`, which may fail when applied.
pub fn generate_command(rng: &mut Rng, town: &Town) -> Command {
    let targets = CommandTargets::choose(rng, town);
    let index = rng.choose_weighted_index(&COMMAND_WEIGHTS.map(|(_, weight)| u64::from(weight))).unwrap();
    let (kind, _) = COMMAND_WEIGHTS[index];
    targets.into_command(kind, rng, town)
}

/// Generates the all-features config with a random subset of mod-like overrides.
fn generate_config(rng: &mut Rng) -> TestConfig {
    let overrides = [
        ("facilities.shop.size", json!([2, 2])),
        ("facilities.shop.capacity", json!(3)),
        ("facilities.shop", json!({ "kind": "etc", "use_time": 1 })),
        ("facilities.home.capacity", json!(1)),
        ("facilities.home.size", json!([1, 2])),
        ("facilities.home.fee", json!(5)),
        ("facilities.inn", json!({ "kind": "deco", "buffs": { "envir": 3 } })),
        ("facilities.gym", json!(null)),
        ("facilities.fountain.range", json!(4)),
        ("facilities.wall", json!({ "kind": "sell", "price": 1, "tags": ["food"] })),
        ("rules.choices", json!(1)),
        ("rules.max_trip", json!(8)),
        ("facilities.cafe.serves", json!(["fun"])),
        ("classes.hunter.fighter", Value::Null),
        ("classes.hunter.needs", Value::Null),
        ("classes.hunter.citizen", Value::Null),
        ("classes.resident.needs", json!({ "fun": 1000 })),
        ("classes.resident.fighter", json!({ "heals": 1_000_000_000 })),
        ("monsters.ogre.abilities", json!({ "str": 1_000_000_000, "spd": 1_000_000_000 })),
        ("dens.burrow.monsters", json!([])),
        ("rules.happiness.base", json!(100)),
        ("rules.happiness.complaint", json!(0)),
        ("rules.battle.party_size", json!(1)),
        ("facilities.home.levels", json!([])),
        (
            "facilities.cafe.levels",
            json!([{ "buffs": { "price": -1_000_000_000 }, "capacity": 1_000_000_000 }]),
        ),
        ("facilities.lamp.extra", json!({ "spring": { "envir": 2 } })),
        ("facilities.cafe.tags", json!(["food"])),
        ("buffs.luxury.modifiers.markup.percent", json!(-7)),
        ("facilities.pond.falloff", json!(0)),
        (
            "facilities.armoury.modifiers",
            json!({ "trade": { "stat": "price", "add": 1, "per": { "of": "built" } } }),
        ),
        ("perks.boom.modifiers.up.percent", json!(-3)),
        ("incidents.trader.trigger", json!("figure_changed")),
        ("combos.pair", Value::Null),
        ("combos.plaza.members", json!(["bakery", "home"])),
        ("festivals.fair.buffs", json!({ "price": 31 })),
        ("festivals.feast", Value::Null),
        ("ranks.hamlet", Value::Null),
        ("rules.calendar.night_hours", json!(23)),
        ("rules.calendar.seasons", json!(["winter", "winter", "summer", "spring"])),
        ("rules.building.plot_size", json!(5)),
    ];
    let mut config = create_all_features_config();
    config.set("rules.choices", 3);
    for (path, value) in overrides.into_iter().filter(|_| rng.gen_below(5) == 0) {
        // The config is invalid if a combo names a facility that it does not define.
        if path == "facilities.gym" {
            config.set("combos.trio", Value::Null);
        }
        config.set(path, value);
    }
    config
}
