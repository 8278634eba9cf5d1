//! The events that the simulation publishes.

use enumset::EnumSetType;
use strum::{EnumDiscriminants, VariantArray};

use super::outcome::Outcome;
use crate::content::{
    Ability, ComboId, FacilityTypeId, FestivalId, GearId, Gold, IncidentId, MonsterId, PerkId, Season,
    Trigger,
};
use crate::grid::{Pos, Rect};
use crate::sim::actors::{CitizenRequest, MonsterRole, Thought};
use crate::sim::commands::CommandError;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::{ActorId, DenId, FacilityId, Subject};
use crate::sim::pathfinding::Route;
use crate::sim::time::Tick;

/// An event, with the tick in which it occurred.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// The simulation time at which `event` was published.
    pub tick: Tick,
    /// The change that occurred.
    pub event: Event,
}

/// A change in the town that listeners can observe. `EventKind` has the same variants without their fields.
///
/// The variant names follow the event names in the event log.
#[derive(Clone, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(
    name(EventKind),
    derive(VariantArray, EnumSetType, strum::EnumString),
    enumset(no_super_impls, no_ops)
)]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum Event {
    /// `actor` started a route. A reroute also counts.
    TripStarted {
        /// The character that walks the route.
        actor: ActorId,
        /// The anchor of the destination facility, the gate, or the tile of the hunted monster.
        to: Pos,
        /// The tiles to walk, in order.
        route: Route,
    },
    /// `actor` paid and entered `facility`. Entering a home also counts.
    VisitStarted {
        /// The character that entered.
        actor: ActorId,
        /// The venue or home that was entered.
        facility: FacilityId,
        /// The anchor of `facility`.
        position: Pos,
        /// The fee, excluding any gear purchase. It is 0 for a free visit.
        paid: Gold,
    },
    /// `actor` left `facility`.
    VisitEnded {
        /// The character that left.
        actor: ActorId,
        /// The venue or home that was left.
        facility: FacilityId,
        /// The anchor of `facility`.
        position: Pos,
    },
    /// `actor` couldn't pay on arrival, because the fee rose during its trip.
    TurnedAway {
        /// The character that was denied entry.
        actor: ActorId,
        /// The destination of its trip.
        facility: FacilityId,
    },
    /// A gym raised `ability` by `gain`.
    Trained {
        /// The character whose ability rose.
        actor: ActorId,
        /// The gym that it is using.
        facility: FacilityId,
        /// The score that rose.
        ability: Ability,
        /// The increase in ability points, after limits. It is at least 1.
        gain: u32,
    },
    /// `actor` has no route to its destination.
    GotStuck {
        /// The character that is blocked.
        actor: ActorId,
        /// Its tile, or the anchor of the facility in which it is enclosed.
        position: Pos,
    },
    /// A resident lost its home.
    HomeLost {
        /// The resident that was removed from its home.
        actor: ActorId,
    },
    /// A homeless resident moved into `facility`.
    HomeTaken {
        /// The resident that was homeless.
        actor: ActorId,
        /// Its new home: the nearest reachable one with a vacancy.
        facility: FacilityId,
    },
    /// A visitor spawned at the gate with `money`.
    VisitorArrived {
        /// The new visitor.
        actor: ActorId,
        /// The initial balance of its purse, or 0 if it has no purse.
        money: Gold,
    },
    /// A visitor left with `money`. It is despawned before delivery, so the event carries its `custom_name`.
    VisitorLeft {
        /// The visitor's former id, which no longer resolves to an actor.
        actor: ActorId,
        /// The final balance of its purse, or 0 if it had no purse.
        money: Gold,
        /// The name that the scenario or the player gave it, if any.
        custom_name: Option<Box<str>>,
    },
    /// `actor` had `thought`.
    Thought {
        /// A character with a `Mind`.
        actor: ActorId,
        /// The entry that was added to its recent thoughts.
        thought: Thought,
    },
    /// `actor` bought and equipped `gear`.
    GearBought {
        /// The fighter that made the purchase.
        actor: ActorId,
        /// The shop that sold `gear`.
        facility: FacilityId,
        /// The item that now occupies one of the fighter's slots.
        gear: GearId,
        /// The price of `gear`, in addition to the fee for the visit.
        paid: Gold,
    },
    /// A visitor became a resident of the home `facility`.
    Settled {
        /// The former visitor.
        actor: ActorId,
        /// Its new home: the nearest reachable one with a vacancy.
        facility: FacilityId,
    },
    /// A resident paid its daily tax.
    TaxPaid {
        /// A resident that has a home.
        actor: ActorId,
        /// The tax due, limited to the resident's money. It is positive.
        paid: Gold,
    },
    /// A resident made `request`.
    Requested {
        /// The resident whose `Citizen` holds the request.
        actor: ActorId,
        /// The condition to meet before the request's deadline.
        request: CitizenRequest,
    },
    /// A resident became unhappy, and will move away unless its happiness recovers.
    ThreatenedToLeave {
        /// The resident whose happiness fell below the rule `unhappy_below`.
        actor: ActorId,
    },
    /// A resident vacated its home, and walks to the gate.
    MovedAway {
        /// The former resident, which is a visitor until it leaves.
        actor: ActorId,
    },
    /// The town gave `gold` to `actor`.
    GiftGiven {
        /// The character that received the gift.
        actor: ActorId,
        /// The amount moved from the town's balance to the character's purse.
        gold: Gold,
    },
    /// `monster` spawned on the tile `position`.
    MonsterAppeared {
        /// The id of the new actor.
        monster: ActorId,
        /// The index of its definition in `Catalog::monsters`.
        prototype: MonsterId,
        /// Whether it is an ordinary monster, a boss, a keeper or a raider.
        role: MonsterRole,
        /// The tile on which it spawned.
        position: Pos,
    },
    /// An attack between `actor` and a monster.
    Struck {
        /// The party member, whether it is the attacker or the target.
        actor: ActorId,
        /// Whether the monster is the attacker.
        by_monster: bool,
        /// The target's tile.
        position: Pos,
        /// The damage in hit points. It is 0 for a dodge.
        damage: u32,
        /// The gold that the monster took from the purse of `actor`. It is 0 unless the monster hit.
        stolen: Gold,
    },
    /// A party defeated a monster.
    MonsterBeaten {
        /// The index of the monster's definition in `Catalog::monsters`.
        prototype: MonsterId,
        /// Whether it was an ordinary monster, a boss, a keeper or a raider.
        role: MonsterRole,
        /// The tile on which it was defeated.
        position: Pos,
        /// The balance of its purse, including stolen gold. The winners divide it.
        loot: Gold,
        /// The bounty paid to the winners from escrow, or 0 if there was none.
        bounty: Gold,
    },
    /// `actor` received its `share` of a monster's loot and bounty.
    Looted {
        /// A member of the winning party.
        actor: ActorId,
        /// An equal part of the loot plus the bounty. The first winner also receives the remainder.
        share: Gold,
    },
    /// A fighter reached `level`.
    LevelGained {
        /// The fighter that gained one level.
        actor: ActorId,
        /// The new level, one-based.
        level: u64,
    },
    /// A fighter's HP reached 0.
    Fainted {
        /// The party member that was knocked out.
        actor: ActorId,
        /// The tile on which it waits for the rule `faint_time`.
        position: Pos,
    },
    /// A bounty was posted on the monster on the tile `position`.
    BountyPosted {
        /// The amount moved from the town's balance into escrow.
        gold: Gold,
        /// The monster's tile at the time of posting.
        position: Pos,
    },
    /// An unpaid bounty was refunded to the town.
    BountyLapsed {
        /// The amount moved from escrow back to the town's balance.
        refund: Gold,
    },
    /// The keeper of `den` was defeated.
    DenCleared {
        /// The den, which is now dormant for its `sleep_time`.
        den: DenId,
        /// The gear added to the town's inventory, or `None` if the den has no `treasures`.
        treasure: Option<GearId>,
    },
    /// `den` will raid after the warning time, unless its threat drops.
    RaidWarned {
        /// The den whose threat reached its `raids_at`.
        den: DenId,
    },
    /// `den` spawned its raiders.
    RaidBegan {
        /// The origin of the raid. Its threat is reset to 0.
        den: DenId,
        /// The number of spawns attempted, which grows with the town's fame up to `max_raiders`.
        raider_count: u32,
    },
    /// A raider with no further target despawned.
    RaiderLeft {
        /// The raider's last tile.
        position: Pos,
    },
    /// A raider closed `facility`.
    FacilityClosed {
        /// The raider's target, or a facility that blocked its route.
        facility: FacilityId,
    },
    /// The closure of `facility` ended.
    FacilityReopened {
        /// A facility that a raider had closed.
        facility: FacilityId,
    },
    /// `facility` was built, moved to a new footprint, or restored by undo.
    FacilityPlaced {
        /// The id, which a move preserves.
        facility: FacilityId,
        /// Its state after the edit, including the new footprint.
        instance: FacilityInstance,
    },
    /// `facility` was demolished, moved from this footprint, or removed by undo.
    FacilityRemoved {
        /// The id. After a move it is still valid, and `FacilityPlaced` follows.
        facility: FacilityId,
        /// Its state before the edit, including the old footprint.
        instance: FacilityInstance,
    },
    /// A stat of `facility` changed.
    FigureChanged {
        /// The facility whose stats were recomputed.
        facility: FacilityId,
        /// The stat's config key, such as `price`.
        field: &'static str,
        /// The ability that the stat trains, if any.
        ability: Option<Ability>,
        /// The old value, including buffs.
        from: i64,
        /// The new value, including buffs.
        to: i64,
    },
    /// The terrain of the tile `position` changed.
    TerrainChanged {
        /// The tile whose `Terrain` was replaced.
        position: Pos,
    },
    /// A construction command at `area` was paid for.
    GoldSpent {
        /// The tiles that the command's last edit targeted.
        area: Rect,
        /// The amount deducted from the town's balance: negative for a refund, and never 0.
        cost: Gold,
    },
    /// `facility` was upgraded, or its upgrade undone.
    LevelChanged {
        /// The target of the upgrade or the undo.
        facility: FacilityId,
        /// The new level, one-based.
        level: u32,
    },
    /// The town paid the daily upkeep of `facility`.
    UpkeepPaid {
        /// The facility for which the town was charged.
        facility: FacilityId,
        /// The upkeep due, limited to the town's balance. It is positive.
        paid: Gold,
    },
    /// `combo` was discovered at `facility`.
    ComboFound {
        /// The entry that was appended to `TownStatistics::discovered_combos`.
        combo: ComboId,
        /// The first facility that was found to have the combo.
        facility: FacilityId,
    },
    /// The season changed.
    SeasonBegan {
        /// The season that is now current.
        season: Season,
    },
    /// The town paid `cost` to start `festival`.
    FestivalBegan {
        /// The index of its definition in `Catalog::festivals`.
        festival: FestivalId,
        /// The amount deducted from the town's balance.
        cost: Gold,
    },
    /// `festival` reached its end tick.
    FestivalEnded {
        /// The index of its definition in `Catalog::festivals`.
        festival: FestivalId,
    },
    /// The town reached the rank `stars`.
    RankEarned {
        /// The town's new rank.
        stars: u8,
        /// The rank's reward, credited to the town's balance.
        prize: Gold,
    },
    /// `year` ended, and its review granted `prize`.
    YearReviewed {
        /// The one-based number of the year that ended.
        year: u64,
        /// The sum of the prizes for the resident count and for the fame gained.
        prize: Gold,
    },
    /// The town was granted `gold` after a period of low funds.
    ReliefGranted {
        /// The amount of the rule `relief`, credited to the town's balance.
        gold: Gold,
    },
    /// The campaign was won or lost.
    CampaignEnded {
        /// The win, or the reason for the loss.
        outcome: Outcome,
    },
    /// The instances of `prototype` made `batch_count` batches in all.
    GoodsProduced {
        /// A facility prototype that has `produces`.
        prototype: FacilityTypeId,
        /// At least 1, and at most the number of its open instances.
        batch_count: u32,
    },
    /// `incident` started, and waits for an answer.
    IncidentBegan {
        /// The index of its definition in `Catalog::incidents`.
        incident: IncidentId,
    },
    /// `incident` was answered or timed out, and the effects of `choice` were applied.
    IncidentResolved {
        /// The index of its definition in `Catalog::incidents`.
        incident: IncidentId,
        /// The id of the choice.
        choice: Box<str>,
        /// The change in the town's balance.
        gold: Gold,
    },
    /// The town was granted `perk`, which it may already have had.
    PerkBegan {
        /// The index of its definition in `Catalog::perks`.
        perk: PerkId,
    },
    /// `perk` reached its end tick.
    PerkEnded {
        /// The index of its definition in `Catalog::perks`.
        perk: PerkId,
    },
    /// A choice had the effect `message`.
    MessageShown {
        /// The text from the config.
        text: Box<str>,
    },
    /// A command in the scenario's script was rejected.
    #[strum_discriminants(strum(serialize = "step_refused"))]
    ScriptStepRefused {
        /// The reason for the rejection.
        error: CommandError,
    },
}

impl From<Trigger> for EventKind {
    fn from(trigger: Trigger) -> Self {
        <&str>::from(trigger).parse().expect("each `Trigger` has the name of an `EventKind`")
    }
}

/// The entities that an event is about.
#[derive(Default)]
struct Subjects {
    actor: Option<ActorId>,
    facility: Option<FacilityId>,
    den: Option<DenId>,
}

impl Event {
    /// Returns the character that the event is about, if any.
    pub fn actor(&self) -> Option<ActorId> {
        self.get_subjects().actor
    }

    /// Returns the facility that the event is about, if any.
    pub fn facility(&self) -> Option<FacilityId> {
        self.get_subjects().facility
    }

    /// Returns whether the event is about `subject`. A visit is about both an actor and a facility.
    pub fn has_subject(&self, subject: Subject) -> bool {
        let subjects = self.get_subjects();
        match subject {
            Subject::Actor(id) => subjects.actor == Some(id),
            Subject::Facility(id) => subjects.facility == Some(id),
            Subject::Den(id) => subjects.den == Some(id),
        }
    }

    /// Has no wildcard arm, so that a new variant can't be left out of subject filters by accident.
    fn get_subjects(&self) -> Subjects {
        match *self {
            Self::VisitStarted { actor, facility, .. }
            | Self::VisitEnded { actor, facility, .. }
            | Self::TurnedAway { actor, facility }
            | Self::Trained { actor, facility, .. }
            | Self::HomeTaken { actor, facility }
            | Self::GearBought { actor, facility, .. }
            | Self::Settled { actor, facility } => {
                Subjects { actor: Some(actor), facility: Some(facility), ..Subjects::default() }
            }
            Self::TripStarted { actor, .. }
            | Self::GotStuck { actor, .. }
            | Self::HomeLost { actor }
            | Self::VisitorArrived { actor, .. }
            | Self::VisitorLeft { actor, .. }
            | Self::Thought { actor, .. }
            | Self::TaxPaid { actor, .. }
            | Self::Requested { actor, .. }
            | Self::ThreatenedToLeave { actor }
            | Self::MovedAway { actor }
            | Self::GiftGiven { actor, .. }
            | Self::Struck { actor, .. }
            | Self::Looted { actor, .. }
            | Self::LevelGained { actor, .. }
            | Self::Fainted { actor, .. } => Subjects { actor: Some(actor), ..Subjects::default() },
            Self::DenCleared { den, .. } | Self::RaidWarned { den } | Self::RaidBegan { den, .. } => {
                Subjects { den: Some(den), ..Subjects::default() }
            }
            Self::FacilityClosed { facility }
            | Self::FacilityReopened { facility }
            | Self::FacilityPlaced { facility, .. }
            | Self::FacilityRemoved { facility, .. }
            | Self::FigureChanged { facility, .. }
            | Self::LevelChanged { facility, .. }
            | Self::UpkeepPaid { facility, .. }
            | Self::ComboFound { facility, .. } => {
                Subjects { facility: Some(facility), ..Subjects::default() }
            }
            Self::MonsterAppeared { .. }
            | Self::MonsterBeaten { .. }
            | Self::BountyPosted { .. }
            | Self::BountyLapsed { .. }
            | Self::RaiderLeft { .. }
            | Self::TerrainChanged { .. }
            | Self::GoldSpent { .. }
            | Self::SeasonBegan { .. }
            | Self::FestivalBegan { .. }
            | Self::FestivalEnded { .. }
            | Self::RankEarned { .. }
            | Self::YearReviewed { .. }
            | Self::ReliefGranted { .. }
            | Self::CampaignEnded { .. }
            | Self::GoodsProduced { .. }
            | Self::IncidentBegan { .. }
            | Self::IncidentResolved { .. }
            | Self::PerkBegan { .. }
            | Self::PerkEnded { .. }
            | Self::MessageShown { .. }
            | Self::ScriptStepRefused { .. } => Subjects::default(),
        }
    }
}
