//! The game rules of `rules.json`. No field has a default, because the built-in file sets them all.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::calendar::CalendarRules;
use super::class::ClassDef;
use super::reference::Ref;
use super::units::{
    Amount, BoundedInt, BoundedSeconds, DurationSeconds, Percent, PositiveAmount, TICKS_PER_SECOND,
};

/// The merged contents of every `rules.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct Rules {
    /// The number of nearest facilities that a character considers.
    pub choices: BoundedInt<1, 1024>,
    /// The number of visits between two stays at home.
    pub errands: Amount,
    /// The maximum path cost of an errand. A road tile costs 1, and a grass tile 2.
    pub max_trip: BoundedInt<0, 10_000_000>,
    /// The highest ability value that training can reach.
    pub max_stat: Amount,
    /// The length of a day, in seconds. The game autosaves at the end of each day.
    pub day_length: BoundedSeconds<{ 10 * TICKS_PER_SECOND }, { 3600 * TICKS_PER_SECOND }>,
    /// How long a homeless character waits between rounds of errands, in seconds.
    pub wait_time: DurationSeconds,
    /// The period over which a new town's characters wake, in seconds, so that they don't all start at once.
    pub wake_time: DurationSeconds,
    /// The class of scenario characters that don't specify one.
    pub default_class: Ref<ClassDef>,
    /// The weights with which a character chooses a facility.
    pub appeal: AppealRules,
    /// The walking speed, in percent of two road tiles per second.
    pub walking: WalkingRules,
    /// The costs and limits of building commands.
    pub building: BuildingRules,
    /// The arrival rate of visitors at the gate.
    pub visitors: VisitorRules,
    /// The rules for needs, settling, requests and gifts.
    pub people: PeopleRules,
    /// The points that sum to a character's happiness, from 0 to 100.
    pub happiness: HappinessRules,
    /// The rules for hunting and combat.
    pub battle: BattleRules,
    /// The rules for raids, which a den starts when its threat reaches `raids_at`.
    pub raids: RaidRules,
    /// The seasons and the length of the night.
    pub calendar: CalendarRules,
    /// The yearly review, and relief for a broke town. They apply only to a scenario with a `campaign`.
    pub campaign: CampaignRules,
}

/// The `appeal` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct AppealRules {
    /// The base weight of a facility. Its weight is proportional to this value plus its fame.
    pub base_draw: PositiveAmount,
    /// The highest price that deters no customer at fame 0. Twice the fair price attracts a quarter as many
    /// customers.
    pub fair_price: PositiveAmount,
    /// The increase in the fair price per 100 fame.
    pub fair_price_per_100_fame: Amount,
    /// The path cost at which a facility's weight is halved.
    pub half_distance: PositiveAmount,
}

/// The `walking` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct WalkingRules {
    /// The walking speed at `spd` 0, in percent of two road tiles per second.
    pub base_speed: BoundedInt<1, 1000>,
    /// The walking speed added per point of `spd`.
    pub speed_per_spd: BoundedInt<0, 1000>,
    /// The maximum walking speed.
    pub max_speed: BoundedInt<1, 1000>,
}

/// The `building` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct BuildingRules {
    /// The cost of a road tile, in gold.
    pub road_cost: Amount,
    /// The cost of a road tile over water, in gold.
    pub bridge_cost: Amount,
    /// The cost of moving or rotating a facility, in gold.
    pub move_fee: Amount,
    /// The percentage of the gold paid that demolition refunds.
    pub refund_percent: BoundedInt<0, 100>,
    /// How long a command can be undone, in seconds.
    pub undo_time: DurationSeconds,
    /// The side length of a plot of land, in tiles. The plot grid starts at the map's top left.
    pub plot_size: BoundedInt<1, 64>,
    /// The initial cost of a land tile, in gold.
    pub land_cost: Amount,
    /// The increase in `land_cost` per 100 tiles bought.
    pub land_cost_per_100_bought: Amount,
}

/// The `visitors` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct VisitorRules {
    /// The visitors per minute to a town with a gate and no fame.
    pub per_minute: BoundedInt<0, 100_000>,
    /// The town fame that adds one visitor per minute.
    pub fame_per_visitor: PositiveAmount,
    /// The maximum number of visitors per minute.
    pub max_per_minute: BoundedInt<0, 100_000>,
}

/// The `people` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct PeopleRules {
    /// The urgency, in percent, at which a character goes out to satisfy a need.
    pub wants_from: BoundedInt<0, 100>,
    /// The highest price that a customer considers a bargain, in percent of the fair price multiplied by
    /// their taste.
    pub bargain: Percent,
    /// The minimum happiness at which a visitor settles, if a home is vacant. 101 disables settling.
    pub settles_from: BoundedInt<0, 101>,
    /// The happiness below which a resident threatens to leave.
    pub unhappy_below: BoundedInt<0, 100>,
    /// The days from that warning until the resident leaves, unless their happiness recovers.
    pub patience_days: BoundedInt<1, 100>,
    /// The daily probability, in percent, that a resident without a request makes one.
    pub request_chance: BoundedInt<0, 100>,
    /// The percentage of requests that ask for a facility to visit. The others ask for a prettier home.
    pub request_visit_chance: BoundedInt<0, 100>,
    /// A resident's taste for the facility type that they requested, in percent.
    pub request_taste: Percent,
    /// The days until a request expires.
    pub request_days: BoundedInt<1, 100>,
    /// The increase in `envir` that a request for a prettier home requires.
    pub request_envir: PositiveAmount,
    /// The gold in one gift.
    pub gift: PositiveAmount,
}

type HappinessPoints = BoundedInt<-100, 100>;

/// The `happiness` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct HappinessRules {
    /// The base happiness of every character.
    pub base: HappinessPoints,
    /// The points per need at zero urgency. They fall linearly to the negative of this value at maximum
    /// urgency.
    pub need: HappinessPoints,
    /// The points per 10 `envir` at the character's home.
    pub home_per_10_envir: HappinessPoints,
    /// The maximum points that the home adds or subtracts.
    pub home_limit: BoundedInt<0, 100>,
    /// The points for a resident without a home.
    pub homeless: HappinessPoints,
    /// How long a thought affects happiness, in seconds.
    pub memory: DurationSeconds,
    /// The maximum number of thoughts that count. A new thought evicts the oldest.
    pub thoughts: BoundedInt<1, 32>,
    /// The points per bargain and per new item of gear.
    pub delight: HappinessPoints,
    /// The points per complaint or unmet wish.
    pub complaint: HappinessPoints,
    /// The points for fainting.
    pub fainted: HappinessPoints,
    /// The points for a gift of gold or a treasure.
    pub gift: HappinessPoints,
    /// The points for a fulfilled request.
    pub request_met: HappinessPoints,
    /// The points for an expired request.
    pub request_ignored: HappinessPoints,
}

/// The `battle` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct BattleRules {
    /// The duration of a round, in seconds.
    pub round_time: DurationSeconds,
    /// The round limit. A fight predicted to take longer counts as unwinnable, and an actual fight is aborted
    /// after twice this many rounds.
    pub max_rounds: BoundedInt<1, 200>,
    /// The maximum random variation in damage, in percent, in either direction.
    pub luck: BoundedInt<0, 100>,
    /// The speed advantage over the attacker that adds 1% to the dodge chance.
    pub spd_per_dodge: PositiveAmount,
    /// The maximum dodge chance, in percent.
    pub max_dodge: BoundedInt<0, 99>,
    /// The percentage added to a turn's total strength for each of `strikes` after the first.
    pub strike_bonus: BoundedInt<0, 100>,
    /// The damage bonus of a charged attack (see `charges_every`), in percent.
    pub charge: Percent,
    /// The percentage of maximum HP below which `rage` applies.
    pub rage_below: BoundedInt<0, 100>,
    /// The number of fights per outing. Bounties and raiders attract a hunter even beyond this limit.
    pub hunts: Amount,
    /// The number of nearest dens that a hunter considers, within `max_trip` tiles.
    pub dens_weighed: BoundedInt<1, 16>,
    /// The weight multiplier for a target that has a bounty or a waiting party, or is a raider.
    pub urgent_lure: BoundedInt<1, 1000>,
    /// The maximum distance of a monster from its den, in tiles.
    pub roam: BoundedInt<1, 8>,
    /// The percentage of maximum HP that a party must expect to keep, with average luck, for a hunter to
    /// accept a fight.
    pub caution: BoundedInt<0, 100>,
    /// The value that replaces `caution` for a bounty or a raider.
    pub bounty_caution: BoundedInt<0, 100>,
    /// The maximum party size against a boss, a keeper, a raider or a monster with a bounty.
    pub party_size: BoundedInt<1, 16>,
    /// How long a party waits for more members, in seconds.
    pub muster_time: DurationSeconds,
    /// The time until an unclaimed bounty expires, in seconds. It is refunded at its den's next update.
    pub bounty_time: DurationSeconds,
    /// How long a defeated fighter lies unconscious before being helped home, in seconds.
    pub faint_time: DurationSeconds,
    /// The percentage of maximum HP that a homeless fighter regains per wait outdoors.
    pub rough_rest: BoundedInt<0, 100>,
    /// The experience factor: advancing from level N requires N times this value.
    pub xp_per_level: PositiveAmount,
}

/// The `raids` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct RaidRules {
    /// The delay between the warning and the raid, in seconds.
    pub warning_time: DurationSeconds,
    /// The percentage of `raids_at` below which the threat must fall, after the warning, to cancel the raid.
    pub called_off_below: BoundedInt<0, 100>,
    /// The number of raiders against a town with no fame.
    pub raiders: BoundedInt<1, 32>,
    /// The town fame that adds one raider.
    pub fame_per_raider: PositiveAmount,
    /// The maximum number of raiders in a raid.
    pub max_raiders: BoundedInt<1, 32>,
    /// The number of shops, gyms and inns that each raider closes before it leaves.
    pub targets: BoundedInt<1, 100>,
    /// How long a raider stays at each target, where it can be fought, in seconds.
    pub linger_time: DurationSeconds,
    /// How long a raided building stays closed, in seconds.
    pub closed_time: DurationSeconds,
    /// A raider's path cost for a tile of water, rock, forest or a building. Grass costs 2.
    pub obstacle_cost: BoundedInt<2, 1000>,
}

/// The `campaign` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct CampaignRules {
    /// The gold awarded per resident at the end of a year.
    pub prize_per_resident: Amount,
    /// The gold awarded per point of fame gained during the year.
    pub prize_per_fame: Amount,
    /// The gold threshold below which a town counts as broke.
    pub broke_below: Amount,
    /// How long a town must stay broke to get relief, in seconds.
    pub relief_after: DurationSeconds,
    /// The gold granted as relief. One day's upkeep is also waived.
    pub relief: Amount,
}
