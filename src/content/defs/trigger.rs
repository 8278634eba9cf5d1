//! The events that can start an incident.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The name of an event in the event log. `sim` has one `EventKind` for each.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(description = "")]
#[expect(missing_docs, reason = "`Event` documents each")]
pub enum Trigger {
    BountyLapsed,
    BountyPosted,
    CampaignEnded,
    ComboFound,
    DenCleared,
    FacilityClosed,
    FacilityPlaced,
    FacilityRemoved,
    FacilityReopened,
    Fainted,
    FestivalBegan,
    FestivalEnded,
    FigureChanged,
    GearBought,
    GiftGiven,
    GoldSpent,
    GoodsProduced,
    GotStuck,
    HomeLost,
    HomeTaken,
    IncidentBegan,
    IncidentResolved,
    LevelChanged,
    LevelGained,
    Looted,
    MessageShown,
    MonsterAppeared,
    MonsterBeaten,
    MovedAway,
    PerkBegan,
    PerkEnded,
    RaidBegan,
    RaidWarned,
    RaiderLeft,
    RankEarned,
    ReliefGranted,
    Requested,
    SeasonBegan,
    Settled,
    StepRefused,
    Struck,
    TaxPaid,
    TerrainChanged,
    Thought,
    ThreatenedToLeave,
    Trained,
    TripStarted,
    TurnedAway,
    UpkeepPaid,
    VisitEnded,
    VisitStarted,
    VisitorArrived,
    VisitorLeft,
    YearReviewed,
}
