//! The config of test towns: facilities, classes, monsters and rules.

use std::sync::Arc;

use maeul::content::{Catalog, Config, ConfigLayer};
use serde_json::{Value, json};

/// The map symbol, config key and JSON definition of each test facility.
///
/// A letter marks a facility's anchor, and `+` the other tiles of its footprint.
/// The terrain is `.` grass, `=` road, `~` water and `#` rock; `>` is a road with the gate on it.
/// `,` is the wilds, `@` a den in them, and `_` land for sale.
#[rustfmt::skip]
pub const LEGEND: [(char, &str, &str); 16] = [
    ('S', "shop",     r#"{ "kind": "sell", "cost": 500, "price": 100, "use_time": 1 }"#),
    ('B', "bakery",   r#"{ "kind": "sell", "cost": 500, "price": 100, "use_time": 1, "tags": ["food"] }"#),
    ('M', "market",   r#"{ "kind": "sell", "price": 100, "use_time": 1, "size": [2, 2], "capacity": 50 }"#),
    ('R', "row",      r#"{ "kind": "sell", "price": 100, "use_time": 1, "size": [3, 1] }"#),
    ('G', "gym",      r#"{ "kind": "gym", "gain": 20, "fee": 30, "hp_cost": 25, "use_time": 1 }"#),
    ('H', "home",     r#"{ "kind": "etc", "cost": 200, "recovery": 10, "use_time": 1, "capacity": 4 }"#),
    ('I', "inn",      r#"{ "kind": "etc", "fee": 40, "recovery": 10, "use_time": 1 }"#),
    ('F', "fountain", r#"{ "kind": "deco", "cost": 301, "buffs": { "envir": 10, "price": 20 } }"#),
    ('T', "tree",     r#"{ "kind": "deco", "range": 2, "buffs": { "envir": 5 } }"#),
    ('D', "dump",     r#"{ "kind": "deco", "buffs": { "envir": -15, "price": -110 } }"#),
    ('P', "pond",     r#"{ "kind": "deco", "size": [2, 2], "buffs": { "price": 7 } }"#),
    ('O', "oven",     r#"{ "kind": "deco", "only": ["food"], "buffs": { "price": 50 } }"#),
    ('L', "lamp",     r#"{ "kind": "deco", "max_stack": 2, "buffs": { "price": 5 } }"#),
    ('C', "cafe",     r#"{ "kind": "sell", "price": 100, "use_time": 1, "serves": ["hunger"] }"#),
    ('A', "armoury",  r#"{ "kind": "sell", "price": 0, "use_time": 1, "sells": ["knife", "sword"] }"#),
    ('W', "wall",     r#"{ "kind": "deco" }"#),
];

/// Config paths and their JSON. Combat is deterministic, and settling, requests and moving away are disabled.
#[rustfmt::skip]
const RULE_DEFS: [(&str, &str); 6] = [
    ("rules.calendar", r#"{ "seasons": ["spring", "summer", "autumn", "winter"], "days_per_season": 1,
        "night_hours": 12 }"#),
    ("rules.campaign", r#"{ "prize_per_resident": 50, "prize_per_fame": 2, "broke_below": 100,
        "relief_after": 60, "relief": 300 }"#),
    ("rules.people", r#"{ "wants_from": 35, "bargain": 70, "settles_from": 101, "unhappy_below": 0,
        "patience_days": 2, "request_chance": 0, "request_visit_chance": 50,
        "request_taste": 1000,
        "request_days": 4, "request_envir": 10, "gift": 300 }"#),
    ("rules.happiness", r#"{ "base": 50, "need": 6, "home_per_10_envir": 5, "home_limit": 20, "homeless": -25,
        "memory": 180, "thoughts": 8,
        "delight": 3, "complaint": -3, "fainted": -8, "gift": 12, "request_met": 20,
        "request_ignored": -10 }"#),
    ("rules.battle", r#"{ "round_time": 0.25, "max_rounds": 30, "luck": 0, "spd_per_dodge": 2, "max_dodge": 0,
        "strike_bonus": 10,
        "charge": 200,
        "rage_below": 50,
        "hunts": 3, "dens_weighed": 4, "urgent_lure": 20,
        "roam": 3,
        "caution": 20, "bounty_caution": 5, "party_size": 4, "muster_time": 10,
        "bounty_time": 30, "faint_time": 2, "rough_rest": 15, "xp_per_level": 25 }"#),
    ("rules.raids", r#"{ "warning_time": 5, "called_off_below": 50,
        "raiders": 1, "fame_per_raider": 100, "max_raiders": 4,
        "targets": 1, "linger_time": 2, "closed_time": 10, "obstacle_cost": 8 }"#),
];

/// The gear that dens drop. No character can afford a copy, so every instance comes from a den.
pub const TREASURE_KEY: &str = "relic";

/// Config paths and their JSON. A hunter defeats a rat in two rounds and loses 5 HP; an ogre takes two
/// hunters.
#[rustfmt::skip]
const COMBAT_AND_NEED_DEFS: [(&str, &str); 9] = [
    ("classes.hunter", r#"{ "purse": {}, "health": { "max_hp": 100 }, "abilities": { "str": 10, "spd": 10 },
        "fighter": { "per_level": { "max_hp": 10, "str": 2, "spd": 1 } } }"#),
    ("monsters.rat", r#"{ "purse": { "money": 31 }, "health": { "max_hp": 20 }, "abilities": { "str": 5 },
        "fighter": { "xp": 10, "bounty": 100 } }"#),
    ("monsters.ogre", r#"{ "purse": { "money": 101 }, "health": { "max_hp": 120 }, "abilities": { "str": 12 },
        "fighter": { "bounty": 400 } }"#),
    ("dens.burrow", r#"{ "size": [1, 1], "monsters": ["rat"], "spawn_time": 1, "capacity": 1, "raids_at": 1000,
        "keeper": "rat", "treasures": ["relic"], "sleep_time": 20 }"#),
    ("gear.knife", r#"{ "slot": "weapon", "price": 50, "str": 3 }"#),
    ("gear.sword", r#"{ "slot": "weapon", "price": 200, "str": 8 }"#),
    ("gear.relic", r#"{ "slot": "charm", "price": 1000000000, "str": 5 }"#),
    ("needs.hunger", r#"{ "grows_in": 10 }"#),
    ("needs.fun", r#"{ "grows_in": 10 }"#),
];

/// A complete config, in the format of a scenario's `config` field.
#[derive(Clone)]
pub struct TestConfig(Value);

impl Default for TestConfig {
    fn default() -> Self {
        let parse_entry = |(_, key, json): (char, &'static str, &str)| (key, json.parse::<Value>().unwrap());
        let mut config = Self(json!({
            "facilities": Value::from_iter(LEGEND.map(parse_entry)),
            "buffs": {
                "envir": { "modifiers": { "fame": { "stat": "fame", "add": 1 } } },
                "price": { "modifiers": { "price": { "stat": "price", "add": 1 } } },
            },
            "classes": {
                "resident": { "purse": {}, "health": { "max_hp": 100 }, "abilities": { "str": 10, "spd": 10 } },
                "tourist": { "purse": { "money": 250 }, "abilities": { "spd": 10 } },
            },
            "rules": {
                "choices": 16, "errands": 3, "max_trip": 400, "max_stat": 9999,
                "day_length": 120, "wait_time": 4, "wake_time": 0.05, "default_class": "resident",
                "appeal": { "base_draw": 50, "fair_price": 100, "fair_price_per_100_fame": 100, "half_distance": 20 },
                "walking": { "base_speed": 80, "speed_per_spd": 2, "max_speed": 250 },
                "building": { "road_cost": 10, "bridge_cost": 80, "move_fee": 0, "refund_percent": 50, "undo_time": 10,
                    "plot_size": 2, "land_cost": 10, "land_cost_per_100_bought": 100 },
                "visitors": { "per_minute": 6, "fame_per_visitor": 10, "max_per_minute": 120 },
            },
        }));
        for (path, json) in RULE_DEFS.iter().chain(&COMBAT_AND_NEED_DEFS) {
            config.set(path, json.parse::<Value>().unwrap());
        }
        config
    }
}

impl TestConfig {
    /// Replaces the value at `path`, such as `facilities.shop.price`. A null `value` removes it.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) {
        let (parent_path, name) = path.rsplit_once('.').expect("path must contain a dot");
        let parent = parent_path.split('.').fold(&mut self.0, |object, name| &mut object[name]);
        parent[name] = value.into();
        parent.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    }

    /// Validates the config and returns its catalog.
    ///
    /// # Panics
    /// If the config is invalid.
    pub fn build_catalog(&self) -> Arc<Catalog> {
        let layer = ConfigLayer::from_text("test config", &self.0.to_string());
        Config::merge(&[&layer]).unwrap_or_else(|diagnostics| panic!("{diagnostics}")).catalog
    }
}
