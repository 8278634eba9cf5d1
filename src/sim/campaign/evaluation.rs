//! Evaluates a campaign: ranks, the yearly review, relief for a town without gold, and the outcome.

use super::goals::{self, TownMetrics};
use super::state::{Campaign, ReviewMetrics, YearlyReview};
use crate::content::{Amount, Gold, Prototype, TICKS_PER_SECOND};
use crate::sim::actors::Actors;
use crate::sim::construction::UndoHistory;
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::{Event, Outbox, Outcome};
use crate::sim::time::{CalendarTime, Tick};

/// The state that a campaign reads and changes.
pub struct CampaignContext<'a> {
    pub campaign: &'a mut Campaign,
    pub metrics: TownMetrics<'a>,
    pub actors: &'a Actors,
    pub treasury: &'a mut Treasury,
    pub history: &'a mut UndoHistory,
    pub outbox: &'a mut Outbox,
}

/// Runs the yearly review at the start of a year, and the other checks once a second. `time` is the calendar
/// time at `now`.
pub fn update_campaign(context: &mut CampaignContext, now: Tick, time: CalendarTime) {
    if time.is_start_of_year() {
        review_year(context, time.year().saturating_sub(1));
    }
    if now.0.is_multiple_of(TICKS_PER_SECOND) {
        // A rank that is earned now counts towards the outcome from the next evaluation.
        let initial_rank = context.campaign.rank;
        award_rank(context);
        grant_relief(context, now);
        if context.campaign.def.endless_gold {
            let shortfall = Amount::new(i64::MAX).to_gold() - context.treasury.gold();
            context.treasury.transfer(Transfer::EndlessGold, shortfall);
        }
        if let Some(outcome) = find_outcome(context, initial_rank, time.year()) {
            context.campaign.outcome = Some((outcome, now));
            if outcome == Outcome::Won {
                context.history.expire_all();
            }
            context.outbox.publish(Event::CampaignEnded { outcome });
        }
    }
}

fn award_rank(context: &mut CampaignContext) {
    let CampaignContext { campaign, metrics, treasury, history, outbox, .. } = context;
    let Some(Prototype { def: rank, .. }) = goals::find_next_rank(campaign.rank, metrics.catalog) else {
        return;
    };
    if rank.goals.iter().all(|goal| metrics.measure_progress(goal, treasury, campaign.rank).is_met()) {
        campaign.rank = rank.stars.get() as u8;
        // The commands that earned the rank must not be undone for a full refund.
        history.expire_all();
        treasury.transfer(Transfer::Grant, rank.prize.to_gold());
        outbox.publish(Event::RankEarned { stars: campaign.rank, prize: rank.prize.to_gold() });
    }
}

/// Grants gold and waives a day's upkeep once the balance has been under `broke_below` for `relief_after`. Gold
/// in escrow counts, since it may be refunded.
fn grant_relief(context: &mut CampaignContext, now: Tick) {
    let CampaignContext { campaign, metrics, actors, treasury, history, outbox } = context;
    let rules = &metrics.catalog.rules.campaign;
    let threshold = rules.broke_below.to_gold();
    let sum_bounties = || {
        let monsters = metrics.dens.iter().flat_map(|(_, den)| &den.monsters);
        monsters.filter_map(|id| actors.monsters[id.index].bounty).fold(Gold(0), |sum, (gold, _)| sum + gold)
    };
    let is_broke = treasury.gold() < threshold && treasury.gold() + sum_bounties() < threshold;
    campaign.low_funds_since = campaign.low_funds_since.or(Some(now)).filter(|_| is_broke);
    if campaign.low_funds_since.take_if(|since| now - *since >= rules.relief_after.0).is_some() {
        history.expire_all();
        campaign.upkeep_waived_until = now + metrics.catalog.rules.day_length.0;
        treasury.transfer(Transfer::Grant, rules.relief.to_gold());
        outbox.publish(Event::ReliefGranted { gold: rules.relief.to_gold() });
    }
}

/// Returns the outcome that is reached at `rank` in `year`, or `None` if there is none or the campaign has
/// already ended.
fn find_outcome(context: &CampaignContext, rank: u8, year: u64) -> Option<Outcome> {
    let CampaignContext { campaign, metrics, treasury, .. } = context;
    if campaign.outcome.is_some() {
        return None;
    }
    let def = &campaign.def;
    let is_met = |goal| metrics.measure_progress(goal, treasury, rank).is_met();
    let is_tutorial_complete = campaign.completed_lesson_count >= def.lessons.len();
    if is_tutorial_complete && !def.win.is_empty() && def.win.iter().all(is_met) {
        return Some(Outcome::Won);
    }
    if let Some(index) = def.lose.iter().position(is_met) {
        return Some(Outcome::Lost(index));
    }
    def.last_year.is_some_and(|last_year| year > last_year.get() as u64).then_some(Outcome::OutOfTime)
}

/// Records the review of `year`, which has just ended, and grants its prizes.
fn review_year(context: &mut CampaignContext, year: u64) {
    let CampaignContext { campaign, metrics, treasury, history, outbox, .. } = context;
    history.expire_all();
    let rules = &metrics.catalog.rules.campaign;
    let start = campaign.last_review.map_or(campaign.initial_metrics, |review| review.end);
    let end = ReviewMetrics {
        accounts: treasury.accounts(),
        resident_count: metrics.map.housing.total_resident_count(),
        fame: metrics.map.venues.total_fame(),
        visit_count: metrics.visit_count,
        defeated_monster_count: metrics.dens.defeated_monster_count(),
    };
    let prizes = [
        Gold(rules.prize_per_resident.get() * i64::from(end.resident_count)),
        Gold(rules.prize_per_fame.get().saturating_mul(end.fame.saturating_sub(start.fame).max(0))),
    ];
    let prize = prizes[0] + prizes[1];
    campaign.last_review = Some(YearlyReview { year, start, end, prizes });
    treasury.transfer(Transfer::Grant, prize);
    outbox.publish(Event::YearReviewed { year, prize });
}
