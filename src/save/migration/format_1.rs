//! The migration step from format 1 to format 2. Each constant holds the changes to one stored type.

use serde_json::{Value, json};

use super::transform::FieldChange::{self, MapValues, Nested, Rename, Set};
use super::transform::OldObject;

/// The only release that wrote format 1.
const GAME_VERSION: &str = "0.1.0";
const TICKS_PER_SECOND: f64 = 20.0;

pub const HEAD: &[FieldChange] = &[Nested("header", HEADER)];

const HEADER: &[FieldChange] = &[
    // Format 1 ordered the saves of a branch by tick alone.
    Set("commands_in_tick", |_| json!(0)),
    Set("identity", convert_identity),
];

pub const BODY: &[FieldChange] = &[
    Rename("own_config", "scenario_config"),
    Nested("snapshot", SNAPSHOT),
    Rename("past", "history"),
    Nested("past", HISTORY),
];

const HISTORY: &[FieldChange] = &[
    Nested("start", SNAPSHOT),
    Nested("entries", &[Nested("command", COMMAND), Rename("subject", "facility_key")]),
    Set("checkpoints", convert_checkpoints),
];

const SNAPSHOT: &[FieldChange] = &[
    Nested("state", STATE),
    Rename("map", "terrain_rows"),
    Rename("sites", "facilities"),
    Nested("sites", FACILITY_INSTANCE),
];

const STATE: &[FieldChange] = &[
    Set("calendar", create_calendar),
    Set("upkeep_schedule", |_| json!({ "rescheduled": [] })),
    Set("samples", |_| json!({ "measures": {}, "goods": {} })),
    Set("stock", |_| json!({})),
    Set("incidents", create_incidents),
    Rename("dice", "rng"),
    Nested("treasures", &[Rename("chest", "inventory"), Nested("lent", ACTOR_ID)]),
    Nested("dens", DEN),
    Nested("catalog", CATALOG),
    Nested("actors", ACTORS),
    Nested("script", &[Rename("at", "tick"), Nested("command", COMMAND)]),
    Nested("history", UNDO_HISTORY),
    Rename("unseen", "pending_changes"),
    Nested("unseen", PENDING_CHANGES),
    Rename("chronicle", "statistics"),
    Nested("chronicle", STATISTICS),
    Nested("campaign", CAMPAIGN),
];

const CATALOG: &[FieldChange] = &[
    Set("buffs", create_buff_types),
    Set("goods", |_| json!([])),
    Set("perks", |_| json!([])),
    Set("incidents", |_| json!([])),
    Nested("facilities", &[Rename("retired", "is_retired"), Set("def", convert_facility_def)]),
    Nested("classes", ACTOR_PROTOTYPE),
    Nested("monsters", ACTOR_PROTOTYPE),
    Nested("dens", PROTOTYPE),
    Nested("gear", PROTOTYPE),
    Nested("needs", PROTOTYPE),
    Nested("combos", PROTOTYPE),
    Nested("festivals", PROTOTYPE),
    Nested("ranks", PROTOTYPE),
];

const PROTOTYPE: &[FieldChange] = &[Rename("retired", "is_retired")];

const ACTOR_PROTOTYPE: &[FieldChange] =
    &[Rename("retired", "is_retired"), Nested("def", &[Nested("fighter", &[Set("drops", |_| json!({}))])])];

const FACILITY_INSTANCE: &[FieldChange] = &[
    Rename("turned", "is_rotated"),
    Rename("upgrades", "upgrade_count"),
    Rename("paid", "total_paid"),
    Rename("visits", "visit_count"),
    Rename("earned", "total_revenue"),
    Rename("days", "previous_day"),
    Nested("days", DAILY_STATISTICS),
    Rename("lost", "lost_customers"),
    Nested("lost", LOST_CUSTOMERS),
];

const DAILY_STATISTICS: &[FieldChange] = &[
    Rename("earned_before", "cumulative_revenue"),
    Rename("takings", "revenue"),
    Rename("lost", "lost_customers"),
    Nested("lost", LOST_CUSTOMERS),
];

const LOST_CUSTOMERS: &[FieldChange] = &[Rename("full", "at_capacity"), Rename("too_dear", "too_expensive")];

const PENDING_CHANGES: &[FieldChange] = &[
    Rename("outlines", "facilities"),
    Nested("outlines", &[MapValues(&[Rename("offers", "has_offer"), Rename("beds", "resident_capacity")])]),
];

const DEN: &[FieldChange] = &[
    Rename("mood", "state"),
    Nested(
        "mood",
        &[Rename("asleep", "dormant"), Rename("awake", "active"), Rename("stirring", "raid_pending")],
    ),
    Rename("alarm", "wake_tick"),
    Nested("monsters", ACTOR_ID),
    Rename("losses", "loss_count"),
    Rename("times_cleared", "clear_count"),
];

const ACTOR_ID: &[FieldChange] = &[Rename("slot", "index")];

const ACTORS: &[FieldChange] = &[
    Nested("identities", &[Rename("breed", "prototype")]),
    Nested("activities", ACTIVITY),
    Nested(
        "routines",
        &[Rename("errands_done", "errand_count"), Rename("last_left", "last_exited_facility")],
    ),
    Rename("alarms", "wake_ticks"),
    Nested("fighters", &[Rename("fights_this_outing", "fights_since_rest")]),
    Nested(
        "minds",
        &[Rename("peaks", "peak_ticks"), Rename("want", "current_need"), Nested("thoughts", THOUGHT)],
    ),
    Nested("citizens", CITIZEN),
    Rename("beasts", "monsters"),
    Nested("beasts", MONSTER_STATE),
    Rename("free_slots", "free_indices"),
    Rename("serials_given", "next_serial"),
];

const ACTIVITY: &[FieldChange] = &[
    Nested("inside", INSIDE),
    Nested("walking", WALKING),
    Nested("fighting", &[Rename("foe", "monster"), Nested("foe", ACTOR_ID), Rename("at", "position")]),
    Nested("waiting", &[Rename("at", "position"), Rename("why", "reason"), Nested("why", WAIT_REASON)]),
];

const INSIDE: &[FieldChange] = &[
    Rename("door", "entry_tile"),
    Rename("then", "visit_status"),
    Nested("then", &[Rename("one_more_round", "continue")]),
    Rename("walled_in", "is_enclosed"),
];

const WALKING: &[FieldChange] = &[
    Nested("goal", &[Nested("monster", ACTOR_ID)]),
    Nested("route", &[Rename("entering", "entry_direction")]),
    Rename("since", "start_tick"),
    Rename("pace", "speed"),
];

const WAIT_REASON: &[FieldChange] = &[Rename("no_way", "no_route"), Rename("lurking", "idle")];

const THOUGHT: &[FieldChange] = &[
    Rename("too_dear", "too_expensive"),
    Rename("full", "at_capacity"),
    Rename("outgrown", "no_training_gain"),
    Rename("no_way", "no_route"),
    Rename("wish", "need_unserved"),
    Rename("loved_it", "good_value"),
    Rename("nobody_came", "party_timed_out"),
    Rename("no_way_to_hunt", "no_route_to_den"),
    Rename("gift", "gift_received"),
    Rename("request_met", "request_fulfilled"),
    Rename("request_ignored", "request_expired"),
];

const CITIZEN: &[FieldChange] = &[
    Rename("next_review", "next_update_tick"),
    Rename("leaves_at", "departure_tick"),
    Nested("request", &[Rename("prettier", "home_envir")]),
];

const MONSTER_STATE: &[FieldChange] = &[
    Nested("role", &[Nested("raider", &[Rename("towards", "target_tile")])]),
    Nested("party", ACTOR_ID),
    Rename("round", "next_round"),
];

const COMMAND: &[FieldChange] = &[
    Nested("build", &[Rename("at", "position"), Rename("turned", "is_rotated")]),
    Nested("move", &[Rename("turn", "should_rotate")]),
    Rename("turn", "rotate"),
    Rename("lay_road", "build_road"),
    Rename("lift_road", "remove_road"),
    Rename("steer", "manage"),
    Nested("steer", MANAGEMENT_COMMAND),
    Nested("rename", &[Nested("actor", ACTOR_ID)]),
    Nested("reconfigure", CATALOG),
];

const MANAGEMENT_COMMAND: &[FieldChange] = &[
    Rename("festival", "start_festival"),
    Rename("learn", "set_tutorial_progress"),
    Rename("bounty", "post_bounty"),
    Nested("bounty", ACTOR_ID),
    Rename("den_bounty", "post_den_bounty"),
    Rename("gift", "give_gift"),
    Nested("gift", ACTOR_ID),
    Rename("equip", "equip_treasure"),
    Nested("equip", &[Nested("actor", ACTOR_ID)]),
    Rename("stock", "stock_treasure"),
];

const UNDO_HISTORY: &[FieldChange] =
    &[Rename("undoable", "entries"), Nested("undoable", UNDO_ENTRY), Rename("lapsed", "last_expired_tick")];

const UNDO_ENTRY: &[FieldChange] = &[
    Rename("given", "command_tick"),
    Nested("command", COMMAND),
    Nested("inverse", &[Nested("edits", EDIT)]),
    Rename("witnesses", "guards"),
    Nested("witnesses", &[Rename("earned", "total_revenue"), Rename("visits", "visit_count")]),
];

const EDIT: &[FieldChange] = &[
    Nested("place", &[Rename("site", "instance"), Nested("site", FACILITY_INSTANCE)]),
    Rename("shift", "relocate"),
    Nested("shift", &[Rename("turned", "is_rotated")]),
    Rename("level", "set_level"),
    Rename("terrain", "set_terrain"),
    Nested("terrain", &[Rename("at", "position")]),
];

const STATISTICS: &[FieldChange] = &[
    Rename("combos", "discovered_combos"),
    Rename("beaten", "defeated_monster_counts"),
    Rename("closures", "closure_count"),
    Rename("festival", "active_festival"),
    Rename("festivals_held", "festival_count"),
    Rename("last_held", "last_festival_years"),
    Rename("meadows_at_first", "initial_meadow_count"),
    Rename("names", "facility_names"),
    Rename("hours", "hourly_accounts"),
    Nested("samples", &[Rename("people", "character_count"), Rename("residents", "resident_count")]),
    Rename("thinnings", "downsample_count"),
];

const CAMPAIGN: &[FieldChange] = &[
    Rename("terms", "def"),
    Rename("lesson", "completed_lesson_count"),
    Rename("broke_since", "low_funds_since"),
    Rename("spared_until", "upkeep_waived_until"),
    Rename("at_first", "initial_metrics"),
    Nested("at_first", REVIEW_METRICS),
    Rename("review", "last_review"),
    Nested("review", REVIEW),
];

const REVIEW: &[FieldChange] = &[
    Rename("from", "start"),
    Nested("from", REVIEW_METRICS),
    Rename("to", "end"),
    Nested("to", REVIEW_METRICS),
];

const REVIEW_METRICS: &[FieldChange] = &[
    Rename("residents", "resident_count"),
    Rename("visits", "visit_count"),
    Rename("beaten", "defeated_monster_count"),
];

fn convert_identity(header: &OldObject) -> Value {
    let identity = header.parse_field("identity");
    let ancestors = map_array(
        &identity["ancestors"],
        |ancestor| json!({ "branch": ancestor[0], "fork": { "tick": ancestor[1], "commands_in_tick": 0 } }),
    );
    json!({
        "town": identity["town"],
        "name": identity["name"],
        "branch": identity["branch"],
        "ancestors": ancestors,
        // Format 1 didn't store where its scenario came from, and kept records by this id.
        "record_key": header.parse_field("scenario"),
    })
}

/// Drops the hashes, which are of format 1's JSON. A replay is verified against the final snapshot instead.
fn convert_checkpoints(history: &OldObject) -> Value {
    map_array(&history.parse_field("checkpoints"), |checkpoint| {
        let point = json!({ "tick": checkpoint[0]["tick"], "entry_count": checkpoint[0]["entries"] });
        json!({ "point": point, "game_version": GAME_VERSION, "hash": null, "snapshot": null })
    })
}

/// Format 1 derived the date from the tick and the stored rules, as a calendar with one epoch does.
fn create_calendar(state: &OldObject) -> Value {
    let rules = &state.parse_field("catalog")["rules"];
    let start_time = json!({
        "elapsed_days": 0,
        "elapsed_seasons": 0,
        "day_of_season": 0,
        "tick_of_day": 0,
        "day_length": rules["day_length"].as_f64().map(|seconds| (seconds * TICKS_PER_SECOND).round() as u64),
        "days_per_season": rules["calendar"]["days_per_season"],
    });
    json!({ "epochs": [{ "start_tick": 0, "start_time": start_time }] })
}

/// A town of format 1 enables no incident, so its seed is never used.
fn create_incidents(_state: &OldObject) -> Value {
    json!({
        "seed": 0, "selection": { "ids": [], "pools": [] }, "counts": [], "pending": {}, "scheduled": {},
        "queued_triggers": [], "perks": {}, "counters": {}, "unlocked_facilities": [],
    })
}

/// Format 1 had these two buffs built in.
fn create_buff_types(_catalog: &OldObject) -> Value {
    let create_prototype = |key: &str, name: &str, stat: &str| {
        let def = json!({ "name": name, "modifiers": { stat: { "stat": stat, "add": 1 } } });
        json!({ "key": key, "is_retired": false, "def": def })
    };
    json!([create_prototype("envir", "Fame", "fame"), create_prototype("price", "Price", "price")])
}

/// Adds the fields for modifiers, opening hours, goods and falloff, with the values that change nothing.
fn convert_facility_def(prototype: &OldObject) -> Value {
    let Value::Object(mut def) = prototype.parse_field("def") else { return Value::Null };
    def.insert("modifiers".into(), json!({}));
    def.insert("open".into(), Value::Null);
    def.insert("produces".into(), Value::Null);
    def.insert("consumes".into(), json!({}));
    if def.get("kind").is_some_and(|kind| kind == "deco") {
        def.insert("falloff".into(), json!(0));
    } else if let Some(Value::Object(aura)) = def.get_mut("aura") {
        aura.insert("falloff".into(), json!(0));
    }
    def.into()
}

fn map_array(array: &Value, convert_element: impl Fn(&Value) -> Value) -> Value {
    array.as_array().map_or_default(|elements| elements.iter().map(convert_element).collect())
}
