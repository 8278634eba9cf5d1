//! The report of a town's state after a headless run, as JSON or as text.
//!
//! The serialized field names are the public format of `maeul simulate --json`.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::content::json::escape_control_chars;
use crate::content::{ENVIR_BUFF, Gold, PRICE_BUFF, StatKind};
use crate::grid::Pos;
use crate::i18n::{self, format_number};
use crate::sim::facility::Stat;
use crate::sim::{
    Activity, ActorView, Campaign, FacilityId, FacilityInstance, Ledger, Outcome, Tick, Totals, Town,
};

/// A summary of a town. `Serialize` gives the JSON report and `Display` the text report.
#[derive(Debug, Serialize)]
pub struct Report {
    tick: Tick,
    gold: Gold,
    fame: i64,
    #[serde(rename = "hash")]
    state_hash: String,
    totals: ReportTotals,
    ledger: Ledger,
    /// The stock of each good, by config key.
    goods: BTreeMap<String, i64>,
    /// The config keys of the active perks.
    perks: Vec<String>,
    /// The config keys of the unanswered incidents.
    pending_incidents: Vec<String>,
    #[serde(rename = "refused")]
    rejected_steps: Vec<RejectedScriptStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    campaign: Option<CampaignReport>,
    #[serde(flatten)]
    details: Option<ReportDetails>,
}

/// A step of the scenario's script whose command failed.
#[derive(Debug, Serialize)]
pub struct RejectedScriptStep {
    /// The game time of the step.
    #[serde(rename = "time")]
    pub elapsed_seconds: f64,
    pub reason: String,
}

#[derive(Debug, Serialize)]
struct CampaignReport {
    rank: u8,
    #[serde(rename = "residents")]
    resident_count: u32,
    /// The config keys of the discovered combos.
    combos: Vec<String>,
    outcome: Option<Outcome>,
    /// The game time of `outcome`, in seconds.
    ended_at: Option<f64>,
    /// `outcome` and its time, for the text report.
    #[serde(skip)]
    outcome_text: Option<String>,
}

impl CampaignReport {
    fn new(campaign: &Campaign, town: &Town) -> Self {
        let format_outcome = |(outcome, tick)| {
            format!("{} ({})", i18n::format_outcome(outcome, campaign, town), i18n::format_elapsed_time(tick))
        };
        Self {
            rank: campaign.rank,
            resident_count: town.resident_count(),
            combos: town
                .statistics()
                .discovered_combos
                .iter()
                .map(|&combo_id| town.catalog().combos[combo_id].key.clone())
                .collect(),
            outcome: campaign.outcome.map(|(outcome, _)| outcome),
            ended_at: campaign.outcome.map(|(_, tick)| tick.since_start().as_seconds()),
            outcome_text: campaign.outcome.map(format_outcome),
        }
    }
}

#[derive(Debug, Serialize)]
struct ReportTotals {
    #[serde(rename = "characters")]
    character_count: usize,
    #[serde(flatten)]
    counters: Totals,
}

/// The lists that `--full` adds.
#[derive(Debug, Serialize)]
struct ReportDetails {
    facilities: Vec<FacilityRow>,
    characters: Vec<CharacterRow>,
    #[serde(rename = "tiles")]
    buffed_tiles: Vec<TileRow>,
}

#[derive(Debug, Serialize)]
struct FacilityRow {
    /// The prototype's config key.
    id: String,
    #[serde(rename = "at")]
    anchor: Pos,
    #[serde(flatten)]
    stats: BTreeMap<&'static str, i64>,
}

#[derive(Debug, Serialize)]
struct CharacterRow {
    name: String,
    home: Option<Pos>,
    money: Gold,
    hp: Option<u32>,
    #[serde(rename = "str")]
    strength: Option<u32>,
    #[serde(rename = "spd")]
    speed: Option<u32>,
    #[serde(rename = "at")]
    position: Pos,
    #[serde(rename = "inside")]
    is_inside: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    happiness: Option<i64>,
}

#[derive(Debug, Serialize)]
struct TileRow {
    #[serde(rename = "at")]
    position: Pos,
    /// The two built-in buffs always, and each other one unless it is 0.
    #[serde(flatten)]
    buffs: BTreeMap<String, i64>,
}

impl Report {
    /// Summarizes `town`. `include_details` adds a row for each facility, character and buffed tile.
    pub fn from_town(town: &Town, rejected_steps: Vec<RejectedScriptStep>, include_details: bool) -> Self {
        let catalog = town.catalog();
        Self {
            tick: town.now(),
            gold: town.gold(),
            fame: town.fame(),
            state_hash: town.to_snapshot().compute_hash().to_string(),
            totals: ReportTotals { character_count: town.character_count(), counters: town.totals() },
            ledger: town.ledger(),
            goods: catalog
                .goods
                .iter()
                .map(|(id, good)| (good.key.clone(), town.stock().get_amount(id)))
                .collect(),
            perks: town.incidents().perks.keys().map(|&id| catalog.perks[id].key.clone()).collect(),
            pending_incidents: town
                .incidents()
                .pending
                .keys()
                .map(|&id| catalog.incidents[id].key.clone())
                .collect(),
            rejected_steps,
            campaign: town.campaign().map(|campaign| CampaignReport::new(campaign, town)),
            details: include_details.then(|| ReportDetails::from_town(town)),
        }
    }
}

impl ReportDetails {
    fn from_town(town: &Town) -> Self {
        let map = town.tiles();
        let mut facilities: Vec<_> =
            map.instances().map(|(id, instance)| FacilityRow::new(id, instance, town)).collect();
        facilities.sort_by_key(|row| row.anchor);
        let buffed_tiles = map
            .bounds()
            .tiles()
            .map(|position| (position, map.sum_auras_at(position, town.catalog())))
            .filter(|(_, buffs)| !buffs.is_empty())
            .map(|(position, buffs)| TileRow {
                position,
                buffs: [ENVIR_BUFF, PRICE_BUFF]
                    .map(|key| (key.to_owned(), 0))
                    .into_iter()
                    .chain(buffs.iter().map(|(id, points)| (town.catalog().buffs[id].key.clone(), points)))
                    .collect(),
            });
        Self {
            facilities,
            characters: town.characters().map(|actor| CharacterRow::new(&actor, town)).collect(),
            buffed_tiles: buffed_tiles.collect(),
        }
    }
}

/// Returns the report's name and value for `stat`. The name of a time in ticks says so, since the config's is in seconds.
fn to_report_field(stat: &Stat) -> (&'static str, i64) {
    (if stat.kind == Some(StatKind::UseTime) { "use_ticks" } else { stat.field }, stat.value)
}

impl FacilityRow {
    fn new(id: FacilityId, instance: &FacilityInstance, town: &Town) -> Self {
        let anchor = instance.footprint.min;
        let facility = town.tiles().get_facility_at(anchor);
        let mut stats: BTreeMap<_, _> =
            town.tiles().list_stats(id, town.catalog()).iter().map(to_report_field).collect();
        if facility.offer().is_some() {
            stats.extend([
                ("visits", instance.visit_count as i64),
                ("earned", instance.total_revenue.0),
                ("level", 1 + instance.get_purchased_levels(town.catalog()).len() as i64),
            ]);
        }
        Self { id: town.catalog().facilities[instance.prototype].key.clone(), anchor, stats }
    }
}

impl CharacterRow {
    fn new(actor: &ActorView, town: &Town) -> Self {
        Self {
            name: i18n::get_character_name(town, actor.id),
            home: actor
                .home
                .and_then(|home_id| town.tiles().get_instance(home_id))
                .map(|home| home.footprint.min),
            money: actor.money,
            hp: actor.health.map(|health| health.hp),
            strength: actor.abilities.map(|abilities| abilities.str),
            speed: actor.abilities.map(|abilities| abilities.spd),
            position: town.get_actor_tile(actor),
            is_inside: matches!(actor.activity, Activity::Inside { .. }),
            level: actor.fighter.map(|fighter| fighter.level()),
            happiness: town.compute_happiness(actor).map(|happiness| happiness.total()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counters = &self.totals.counters;
        writeln!(
            f,
            "Time        {} (tick {})",
            i18n::format_elapsed_time(self.tick),
            format_number(self.tick.0)
        )?;
        writeln!(f, "Gold        {}", format_number(self.gold.0))?;
        writeln!(
            f,
            "Income      {} from {} visits",
            format_number(counters.income.0),
            format_number(counters.visits)
        )?;
        writeln!(f, "Fame        {}", format_number(self.fame))?;
        writeln!(f, "Characters  {}", format_number(self.totals.character_count))?;
        writeln!(
            f,
            "Trips       {} over {} tiles",
            format_number(counters.trips),
            format_number(counters.route_tiles)
        )?;
        if counters.monsters_beaten > 0 {
            writeln!(
                f,
                "Monsters    {} beaten, for {} in loot",
                format_number(counters.monsters_beaten),
                format_number(self.ledger.looted.0)
            )?;
        }
        for (label, text) in [
            ("Goods", format_named_values(&self.goods)),
            ("Perks", self.perks.join(", ")),
            ("Incidents", self.pending_incidents.join(", ")),
        ] {
            if !text.is_empty() {
                writeln!(f, "{label:<12}{}", escape_control_chars(&text))?;
            }
        }
        if let Some(CampaignReport { rank, resident_count, combos, outcome_text, .. }) = &self.campaign {
            writeln!(f, "Campaign    rank {rank}, {resident_count} residents, {} combos", combos.len())?;
            if let Some(outcome_text) = outcome_text {
                writeln!(f, "Outcome     {}", escape_control_chars(outcome_text))?;
            }
        }
        writeln!(f, "Hash        {}", self.state_hash)?;
        for RejectedScriptStep { elapsed_seconds, reason } in &self.rejected_steps {
            writeln!(f, "Refused     at {elapsed_seconds} s: {}", escape_control_chars(reason))?;
        }
        if let Some(details) = &self.details {
            write!(f, "{details}")?;
        }
        Ok(())
    }
}

impl fmt::Display for ReportDetails {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\nFacilities")?;
        for FacilityRow { id, anchor, stats } in &self.facilities {
            writeln!(
                f,
                "  {:<12} {:<18} {}",
                anchor.to_string(),
                escape_control_chars(id),
                format_named_values(stats)
            )?;
        }
        writeln!(f, "\nCharacters")?;
        for row in &self.characters {
            let stats = [("hp", row.hp), ("str", row.strength), ("spd", row.speed)]
                .into_iter()
                .filter_map(|(name, stat)| Some((name, stat?.into())))
                .chain([("money", row.money.0)]);
            let suffix = if row.is_inside { ", inside" } else { "" };
            writeln!(
                f,
                "  {:<12} {:<18} {}{suffix}",
                row.position.to_string(),
                escape_control_chars(&row.name),
                format_named_values(&stats.collect::<BTreeMap<_, _>>())
            )?;
        }
        writeln!(f, "\nBuffed tiles")?;
        for TileRow { position, buffs } in &self.buffed_tiles {
            writeln!(f, "  {:<12} {}", position.to_string(), format_named_values(buffs))?;
        }
        Ok(())
    }
}

/// Formats `values` as a list such as `envir 3, price 1`.
fn format_named_values(values: &BTreeMap<impl fmt::Display, i64>) -> String {
    values
        .iter()
        .map(|(name, &value)| format!("{name} {}", format_number(value)))
        .collect::<Vec<_>>()
        .join(", ")
}
