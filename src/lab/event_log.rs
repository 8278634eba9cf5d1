//! Writes simulation events as JSON Lines, for `maeul simulate --events`.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::content::{Ability, Gold, Season};
use crate::grid::Pos;
use crate::i18n;
use crate::sim::{Event, FacilityId, FacilityInstance, Message, Outcome, Tick, Town};

/// One line of the log.
#[derive(Serialize)]
struct LogRecord<'a> {
    tick: Tick,
    #[serde(flatten)]
    event: LoggedEvent<'a>,
    /// The name of the character that the event is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    character: Option<String>,
}

/// The serialized form of an `Event`, with anchor tiles and config keys in place of runtime ids.
///
/// The variant and field names are the log's public format.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum LoggedEvent<'a> {
    TripStarted { to: Pos, route: Vec<Pos> },
    VisitStarted { at: Pos, paid: Gold },
    VisitEnded { at: Pos },
    TurnedAway { at: Option<Pos> },
    Trained { ability: Ability, gain: u32 },
    GotStuck { at: Pos },
    HomeLost,
    HomeTaken { at: Option<Pos> },
    VisitorArrived { money: Gold },
    VisitorLeft { money: Gold },
    FacilityPlaced { id: &'a str, at: Pos },
    FacilityRemoved { id: &'a str, at: Pos },
    FigureChanged { at: Option<Pos>, field: &'a str, from: i64, to: i64 },
    TerrainChanged { at: Pos },
    GoldSpent { cost: Gold },
    StepRefused { reason: String },
    Thought { text: String },
    GearBought { gear: &'a str, paid: Gold },
    Settled { at: Option<Pos> },
    TaxPaid { paid: Gold },
    Requested { text: String },
    ThreatenedToLeave,
    MovedAway,
    GiftGiven { gold: Gold },
    MonsterAppeared { id: &'a str, role: &'a str, at: Pos },
    Struck { by_monster: bool, damage: u32, stolen: Gold },
    MonsterBeaten { id: &'a str, role: &'a str, at: Pos, loot: Gold, bounty: Gold },
    Looted { share: Gold },
    LevelGained { level: u64 },
    Fainted { at: Pos },
    BountyPosted { gold: Gold, at: Pos },
    BountyLapsed { refund: Gold },
    DenCleared { at: Pos, treasure: Option<&'a str> },
    RaidWarned { at: Pos },
    RaidBegan { at: Pos, raiders: u32 },
    RaiderLeft { at: Pos },
    FacilityClosed { at: Option<Pos> },
    FacilityReopened { at: Option<Pos> },
    LevelChanged { at: Option<Pos>, level: u32 },
    UpkeepPaid { at: Option<Pos>, paid: Gold },
    ComboFound { id: &'a str, at: Option<Pos> },
    SeasonBegan { season: Season },
    FestivalBegan { id: &'a str, cost: Gold },
    FestivalEnded { id: &'a str },
    RankEarned { stars: u8, prize: Gold },
    YearReviewed { year: u64, prize: Gold },
    ReliefGranted { gold: Gold },
    CampaignEnded { outcome: Outcome },
    GoodsProduced { id: &'a str, batches: u32 },
    IncidentBegan { id: &'a str },
    IncidentResolved { id: &'a str, choice: String, gold: Gold },
    PerkBegan { id: &'a str },
    PerkEnded { id: &'a str },
    MessageShown { text: String },
}

/// A buffered writer of one JSON object per event.
pub struct EventLog<'a> {
    writer: BufWriter<Box<dyn Write + 'a>>,
}

impl<'a> EventLog<'a> {
    pub fn new(output: impl Write + 'a) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, Box::new(output)) }
    }

    pub(super) fn write_event(&mut self, message: &Message, town: &Town) -> io::Result<()> {
        let character = match &message.event {
            Event::VisitorLeft { custom_name: Some(name), .. } => Some(name.to_string()),
            event => event.actor().map(|actor_id| i18n::get_character_name(town, actor_id)),
        };
        let record = LogRecord { tick: message.tick, event: convert_event(&message.event, town), character };
        serde_json::to_writer(&mut self.writer, &record)?;
        self.writer.write_all(b"\n")
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn convert_event<'a>(event: &Event, town: &'a Town) -> LoggedEvent<'a> {
    let catalog = town.catalog();
    let get_anchor = |id: FacilityId| town.tiles().get_instance(id).map(|instance| instance.footprint.min);
    let get_den_anchor = |den_id| town.get_den(den_id).footprint.min;
    let get_key = |instance: FacilityInstance| catalog.facilities[instance.prototype].key.as_str();
    match *event {
        Event::TripStarted { to, ref route, .. } => {
            LoggedEvent::TripStarted { to, route: route.tiles().collect() }
        }
        Event::VisitStarted { position: at, paid, .. } => LoggedEvent::VisitStarted { at, paid },
        Event::VisitEnded { position: at, .. } => LoggedEvent::VisitEnded { at },
        Event::TurnedAway { facility, .. } => LoggedEvent::TurnedAway { at: get_anchor(facility) },
        Event::Trained { ability, gain, .. } => LoggedEvent::Trained { ability, gain },
        Event::GotStuck { position: at, .. } => LoggedEvent::GotStuck { at },
        Event::HomeLost { .. } => LoggedEvent::HomeLost,
        Event::HomeTaken { facility, .. } => LoggedEvent::HomeTaken { at: get_anchor(facility) },
        Event::VisitorArrived { money, .. } => LoggedEvent::VisitorArrived { money },
        Event::VisitorLeft { money, .. } => LoggedEvent::VisitorLeft { money },
        Event::FacilityPlaced { instance, .. } => {
            LoggedEvent::FacilityPlaced { id: get_key(instance), at: instance.footprint.min }
        }
        Event::FacilityRemoved { instance, .. } => {
            LoggedEvent::FacilityRemoved { id: get_key(instance), at: instance.footprint.min }
        }
        Event::FigureChanged { facility, field, from, to, .. } => {
            LoggedEvent::FigureChanged { at: get_anchor(facility), field, from, to }
        }
        Event::Thought { thought, .. } => LoggedEvent::Thought { text: i18n::format_thought(thought, town) },
        Event::GearBought { gear, paid, .. } => {
            LoggedEvent::GearBought { gear: &catalog.gear[gear].key, paid }
        }
        Event::Settled { facility, .. } => LoggedEvent::Settled { at: get_anchor(facility) },
        Event::TaxPaid { paid, .. } => LoggedEvent::TaxPaid { paid },
        Event::Requested { request, .. } => {
            LoggedEvent::Requested { text: i18n::format_request(request, catalog) }
        }
        Event::ThreatenedToLeave { .. } => LoggedEvent::ThreatenedToLeave,
        Event::MovedAway { .. } => LoggedEvent::MovedAway,
        Event::GiftGiven { gold, .. } => LoggedEvent::GiftGiven { gold },
        Event::MonsterAppeared { prototype, role, position: at, .. } => {
            LoggedEvent::MonsterAppeared { id: &catalog.monsters[prototype].key, role: role.into(), at }
        }
        Event::Struck { by_monster, damage, stolen, .. } => {
            LoggedEvent::Struck { by_monster, damage, stolen }
        }
        Event::MonsterBeaten { prototype, role, position: at, loot, bounty } => LoggedEvent::MonsterBeaten {
            id: &catalog.monsters[prototype].key,
            role: role.into(),
            at,
            loot,
            bounty,
        },
        Event::Looted { share, .. } => LoggedEvent::Looted { share },
        Event::LevelGained { level, .. } => LoggedEvent::LevelGained { level },
        Event::Fainted { position: at, .. } => LoggedEvent::Fainted { at },
        Event::BountyPosted { gold, position: at } => LoggedEvent::BountyPosted { gold, at },
        Event::BountyLapsed { refund } => LoggedEvent::BountyLapsed { refund },
        Event::DenCleared { den, treasure } => LoggedEvent::DenCleared {
            at: get_den_anchor(den),
            treasure: treasure.map(|gear_id| &*catalog.gear[gear_id].key),
        },
        Event::RaidWarned { den } => LoggedEvent::RaidWarned { at: get_den_anchor(den) },
        Event::RaidBegan { den, raider_count: raiders } => {
            LoggedEvent::RaidBegan { at: get_den_anchor(den), raiders }
        }
        Event::RaiderLeft { position: at } => LoggedEvent::RaiderLeft { at },
        Event::FacilityClosed { facility } => LoggedEvent::FacilityClosed { at: get_anchor(facility) },
        Event::FacilityReopened { facility } => LoggedEvent::FacilityReopened { at: get_anchor(facility) },
        Event::LevelChanged { facility, level } => {
            LoggedEvent::LevelChanged { at: get_anchor(facility), level }
        }
        Event::UpkeepPaid { facility, paid } => LoggedEvent::UpkeepPaid { at: get_anchor(facility), paid },
        Event::ComboFound { combo, facility } => {
            LoggedEvent::ComboFound { id: &catalog.combos[combo].key, at: get_anchor(facility) }
        }
        Event::SeasonBegan { season } => LoggedEvent::SeasonBegan { season },
        Event::FestivalBegan { festival, cost } => {
            LoggedEvent::FestivalBegan { id: &catalog.festivals[festival].key, cost }
        }
        Event::FestivalEnded { festival } => {
            LoggedEvent::FestivalEnded { id: &catalog.festivals[festival].key }
        }
        Event::RankEarned { stars, prize } => LoggedEvent::RankEarned { stars, prize },
        Event::YearReviewed { year, prize } => LoggedEvent::YearReviewed { year, prize },
        Event::ReliefGranted { gold } => LoggedEvent::ReliefGranted { gold },
        Event::CampaignEnded { outcome } => LoggedEvent::CampaignEnded { outcome },
        Event::GoodsProduced { prototype, batch_count } => {
            LoggedEvent::GoodsProduced { id: &catalog.facilities[prototype].key, batches: batch_count }
        }
        Event::IncidentBegan { incident } => {
            LoggedEvent::IncidentBegan { id: &catalog.incidents[incident].key }
        }
        Event::IncidentResolved { incident, ref choice, gold } => LoggedEvent::IncidentResolved {
            id: &catalog.incidents[incident].key,
            choice: choice.to_string(),
            gold,
        },
        Event::PerkBegan { perk } => LoggedEvent::PerkBegan { id: &catalog.perks[perk].key },
        Event::PerkEnded { perk } => LoggedEvent::PerkEnded { id: &catalog.perks[perk].key },
        Event::MessageShown { ref text } => LoggedEvent::MessageShown { text: text.to_string() },
        Event::TerrainChanged { position: at } => LoggedEvent::TerrainChanged { at },
        Event::GoldSpent { cost, .. } => LoggedEvent::GoldSpent { cost },
        Event::ScriptStepRefused { error } => {
            LoggedEvent::StepRefused { reason: i18n::format_command_error(error, town) }
        }
    }
}
