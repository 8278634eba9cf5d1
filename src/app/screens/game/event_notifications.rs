//! Turns simulation events into notifications.

use crate::app::input::action::{Action, DialogId, TownHallTab};
use crate::app::style::Skin;
use crate::app::ui::notification_queue::Notifications;
use crate::sim::{ActorPrototype, Event, EventKind, MonsterRole, Subject, Town};
use crate::{i18n, tr};

/// The events that can cause a notification, a sound or a campaign dialog.
pub const ANNOUNCED_EVENT_KINDS: &[EventKind] = &[
    EventKind::Settled,
    EventKind::Requested,
    EventKind::ThreatenedToLeave,
    EventKind::MovedAway,
    EventKind::MonsterAppeared,
    EventKind::MonsterBeaten,
    EventKind::DenCleared,
    EventKind::RaidWarned,
    EventKind::RaidBegan,
    EventKind::BountyLapsed,
    EventKind::ComboFound,
    EventKind::SeasonBegan,
    EventKind::FestivalBegan,
    EventKind::RankEarned,
    EventKind::YearReviewed,
    EventKind::ReliefGranted,
    EventKind::CampaignEnded,
    EventKind::IncidentResolved,
    EventKind::PerkEnded,
    EventKind::MessageShown,
];

/// Above this population, events about single actors and raids are too frequent to announce.
const MAX_POPULATION_FOR_MINOR_EVENTS: usize = 500;

/// Returns whether `event` is rare enough in a town of this size to be announced.
pub fn should_announce(event: &Event, town: &Town) -> bool {
    let is_minor = event.actor().is_some()
        || matches!(
            event,
            Event::RaidWarned { .. }
                | Event::RaidBegan { .. }
                | Event::MonsterAppeared { .. }
                | Event::MonsterBeaten { .. }
        );
    !is_minor || town.character_count() <= MAX_POPULATION_FOR_MINOR_EVENTS
}

/// Shows the notification for `event`, if it has one. Most have a button that focuses on the event's subject.
pub fn show_notification(event: &Event, town: &Town, notifications: &mut Notifications) {
    let catalog = town.catalog();
    let get_actor_name = || event.actor().map_or_default(|actor_id| i18n::get_character_name(town, actor_id));
    let get_monster_name =
        |prototype| i18n::get_actor_prototype_name(catalog, ActorPrototype::Monster(prototype));
    let (text, subject, skin) = match *event {
        Event::Settled { actor, .. } => {
            (tr!("news-settled", name = get_actor_name()), Subject::Actor(actor), Skin::PAPER)
        }
        Event::Requested { actor, request } => (
            tr!("news-request", name = get_actor_name(), request = i18n::format_request(request, catalog)),
            Subject::Actor(actor),
            Skin::PAPER,
        ),
        Event::ThreatenedToLeave { actor } => {
            (tr!("news-unhappy", name = get_actor_name()), Subject::Actor(actor), Skin::RED)
        }
        Event::MovedAway { actor } => {
            (tr!("news-moved-away", name = get_actor_name()), Subject::Actor(actor), Skin::RED)
        }
        Event::MonsterAppeared { monster, prototype, role: MonsterRole::Boss, .. } => {
            (tr!("news-boss", name = get_monster_name(prototype)), Subject::Actor(monster), Skin::PAPER)
        }
        Event::DenCleared { den, treasure: Some(gear_id) } => (
            tr!(
                "news-treasure",
                den = i18n::get_den_name(town, den),
                name = i18n::get_gear_name(catalog, gear_id)
            ),
            Subject::Den(den),
            Skin::PAPER,
        ),
        Event::DenCleared { den, treasure: None } => {
            (tr!("news-cleared", den = i18n::get_den_name(town, den)), Subject::Den(den), Skin::PAPER)
        }
        Event::RaidWarned { den } => {
            let seconds = catalog.rules.raids.warning_time.0.as_seconds();
            (
                tr!("news-raid-warned", den = i18n::get_den_name(town, den), seconds = seconds),
                Subject::Den(den),
                Skin::RED,
            )
        }
        Event::RaidBegan { den, raider_count } => (
            tr!("news-raid", den = i18n::get_den_name(town, den), count = raider_count),
            Subject::Den(den),
            Skin::RED,
        ),
        Event::ComboFound { combo, facility } => {
            let buffs =
                i18n::format_buffs(&catalog.combos[combo].def.buffs, catalog).collect::<Vec<_>>().join(", ");
            let text = tr!("news-combo", name = i18n::get_combo_name(catalog, combo), buffs = buffs);
            (text, Subject::Facility(facility), Skin::SELECTED)
        }
        Event::MonsterBeaten { prototype, role: MonsterRole::Boss, .. } => {
            return notifications.show_info(tr!("news-boss-beaten", name = get_monster_name(prototype)));
        }
        Event::SeasonBegan { season } => {
            return notifications
                .show_info(tr!("news-season", season = i18n::get_period_name(season.into())));
        }
        Event::FestivalBegan { festival, .. } => {
            return notifications
                .show_info(tr!("news-festival", name = i18n::get_festival_name(catalog, festival)));
        }
        Event::IncidentResolved { incident, ref choice, .. } => {
            let choice = i18n::get_choice_text(catalog, incident, choice);
            return notifications.show_info(tr!(
                "news-incident",
                name = i18n::get_incident_name(catalog, incident),
                choice = choice
            ));
        }
        Event::PerkEnded { perk } => {
            return notifications
                .show_info(tr!("news-perk-ended", name = i18n::get_perk_name(catalog, perk)));
        }
        Event::MessageShown { ref text } => return notifications.show_info(text.to_string()),
        Event::BountyLapsed { refund } => {
            return notifications.show_info(tr!("news-bounty-lapsed", amount = refund.0));
        }
        Event::ReliefGranted { gold } => {
            let action = Action::SetDialog(Some(DialogId::TownHall(TownHallTab::Buildings)));
            notifications.show_with_button(
                tr!("news-relief", amount = gold.0),
                tr!("hall-buildings"),
                action,
            );
            return;
        }
        _ => return,
    };
    notifications.show_with_button(text, tr!("show-me"), Action::FocusOn(subject)).skin = skin;
}
