//! Shows events as floating text, from a fixed-size pool.

use egui::{Color32, Pos2, vec2};

use super::context::DrawContext;
use super::facilities::get_roof_position;
use crate::app::camera::{get_area_center, project_to_world};
use crate::app::style::{self, color};
use crate::content::Gold;
use crate::grid::Rect;
use crate::sim::facility::to_benefit;
use crate::sim::{Event, EventKind, Town};
use crate::{i18n, tr};

/// The event kinds that the scene subscribes to while floating text is visible.
pub const FLOATING_TEXT_EVENT_KINDS: &[EventKind] = &[
    EventKind::VisitStarted,
    EventKind::Trained,
    EventKind::TurnedAway,
    EventKind::FigureChanged,
    EventKind::GoldSpent,
    EventKind::GearBought,
    EventKind::TaxPaid,
    EventKind::GiftGiven,
    EventKind::Struck,
    EventKind::Looted,
    EventKind::LevelGained,
    EventKind::BountyPosted,
    EventKind::FacilityClosed,
    EventKind::FacilityReopened,
    EventKind::LevelChanged,
    EventKind::UpkeepPaid,
    EventKind::ComboFound,
    EventKind::MonsterBeaten,
    EventKind::Fainted,
];

const POOL_SIZE: usize = 48;
/// With this many active texts, routine events are dropped, so that text never covers the town.
const MAX_ROUTINE_TEXTS: usize = 8;
/// In real time, so that text is readable at any game speed.
const LIFETIME_SECONDS: f32 = 2.0;
/// How far a text rises in `LIFETIME_SECONDS`, in points.
const RISE_DISTANCE: f32 = 34.0;
/// The spacing of texts that share an origin, in points.
const LINE_SPACING: f32 = 21.0;

#[derive(Clone, Default)]
struct FloatingText {
    /// In world pixels.
    origin: Pos2,
    /// The height above `origin` before rising, in points.
    base_height: f32,
    text: String,
    color: Color32,
    icon_name: Option<&'static str>,
    /// The game time at which it appears.
    start_millis: u64,
    remaining_seconds: f32,
    has_been_drawn: bool,
}

impl FloatingText {
    fn is_active(&self) -> bool {
        self.remaining_seconds > 0.0
    }

    /// Returns the current height above `origin`, in points.
    fn get_height(&self) -> f32 {
        self.base_height + RISE_DISTANCE * (1.0 - self.remaining_seconds / LIFETIME_SECONDS)
    }
}

/// The floating texts. An expired text is a free slot.
pub struct FloatingTextPool([FloatingText; POOL_SIZE]);

impl FloatingTextPool {
    /// Creates a pool with no active text.
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| FloatingText::default()))
    }

    /// Returns whether any text is on screen. Texts whose `start_millis` is in the future don't count.
    pub fn has_visible_text(&self) -> bool {
        self.0.iter().any(|entry| entry.is_active() && entry.has_been_drawn)
    }

    /// Spawns the text for `event`, unless it has none, is off screen, or too many texts are active.
    pub fn handle_event(&mut self, context: &mut DrawContext, event: &Event) {
        let max_active = match event {
            Event::FigureChanged { .. } => 2 * MAX_ROUTINE_TEXTS,
            Event::VisitStarted { .. }
            | Event::TaxPaid { .. }
            | Event::UpkeepPaid { .. }
            | Event::TurnedAway { .. }
            | Event::Trained { .. } => MAX_ROUTINE_TEXTS,
            _ => usize::MAX,
        };
        if self.0.iter().filter(|entry| entry.is_active()).count() >= max_active {
            return;
        }
        let town = context.town;
        let instance = event.facility().and_then(|facility_id| town.tiles().get_instance(facility_id));
        let (area, height) = match *event {
            Event::GoldSpent { area, .. } => (Some(area), 0.0),
            Event::Struck { position: tile, .. } | Event::BountyPosted { position: tile, .. } => {
                (Some(Rect::from_tile(tile)), 20.0)
            }
            _ => (
                instance
                    .map(|instance| instance.footprint)
                    .or_else(|| Some(Rect::from_tile(town.get_actor_tile(&town.get_actor(event.actor()?)?)))),
                26.0,
            ),
        };
        let Some(area) = area else { return };
        let area_center = project_to_world(get_area_center(area));
        if !context.camera.world_view().expand(48.0).contains(area_center) {
            return;
        }
        let Some((text, color, icon_name)) = format_event(event, town) else { return };
        let origin =
            instance.map_or(area_center - vec2(0.0, height), |instance| get_roof_position(context, instance));
        // A monster's attack is animated in the second half of the round.
        let delay_millis = if matches!(event, Event::Struck { by_monster: true, .. }) {
            (town.catalog().rules.battle.round_time.0.as_seconds() * 500.0) as u64
        } else {
            0
        };
        let remaining_seconds =
            if matches!(event, Event::Struck { .. }) { LIFETIME_SECONDS / 2.5 } else { LIFETIME_SECONDS };
        self.spawn_text(FloatingText {
            origin,
            base_height: -RISE_DISTANCE * (1.0 - remaining_seconds / LIFETIME_SECONDS),
            text,
            color,
            icon_name,
            start_millis: context.get_game_millis() + delay_millis,
            remaining_seconds,
            has_been_drawn: false,
        });
    }

    /// Stores `new_entry` in the slot with the least time left, and raises the texts that it would overlap.
    fn spawn_text(&mut self, new_entry: FloatingText) {
        let stacked: Vec<_> =
            self.0.iter_mut().filter(|entry| entry.is_active() && entry.origin == new_entry.origin).collect();
        let min_height = stacked.iter().map(|entry| entry.get_height()).fold(LINE_SPACING, f32::min);
        for entry in stacked {
            entry.base_height += LINE_SPACING - min_height;
        }
        if let Some(oldest) =
            self.0.iter_mut().min_by(|left, right| left.remaining_seconds.total_cmp(&right.remaining_seconds))
        {
            *oldest = new_entry;
        }
    }

    /// Adds the visible texts to the frame, and ages them by `delta_seconds`. A text that overlaps one from
    /// another origin is dropped.
    pub fn advance_and_add(&mut self, context: &mut DrawContext, delta_seconds: f32, reduce_motion: bool) {
        let now_millis = context.get_game_millis();
        let mut occupied = Vec::<(Pos2, egui::Rect)>::new();
        for entry in self.0.iter_mut().filter(|entry| entry.is_active() && entry.start_millis <= now_millis) {
            let galley =
                context.painter.layout_no_wrap(entry.text.clone(), style::get_bold_font(17.0), entry.color);
            let opacity = (entry.remaining_seconds * 4.0).min(1.0);
            let indent = if entry.icon_name.is_some() { 11.0 } else { 0.0 };
            let height = if reduce_motion { entry.base_height.max(0.0) } else { entry.get_height() };
            let top_left =
                context.camera.to_screen(entry.origin) + vec2(indent - galley.size().x / 2.0, -10.0 - height);
            let bounds = egui::Rect::from_min_size(top_left, galley.size()).shrink(3.0);
            if occupied.iter().any(|&(origin, rect)| origin != entry.origin && rect.intersects(bounds)) {
                entry.remaining_seconds = 0.0;
                continue;
            }
            occupied.push((entry.origin, bounds));
            if let Some(icon_name) = entry.icon_name {
                let icon = context.sprites.get_icon_image(icon_name);
                let rect = egui::Rect::from_min_size((top_left - vec2(25.0, 0.0)).round(), icon.size * 2.0);
                let tint = Color32::WHITE.gamma_multiply(opacity);
                context.groups.labels.push(egui::Shape::image(icon.texture, rect, icon.uv, tint));
            }
            context.groups.labels.push(style::create_outlined_text(top_left, galley, entry.color, opacity));
            entry.remaining_seconds -= delta_seconds;
            entry.has_been_drawn = true;
        }
    }
}

/// Returns the text, color and icon name for `event`, or `None` if it shows no text.
fn format_event(event: &Event, town: &Town) -> Option<(String, Color32, Option<&'static str>)> {
    let format_gold = |amount: Gold| {
        (
            tr!("gold", amount = i18n::format_signed_number(amount.0)),
            if amount < Gold(0) { color::BRIGHT_LOSS } else { color::GOLD },
            Some("coin"),
        )
    };

    Some(match *event {
        Event::VisitStarted { paid: Gold(0), .. } => return None,
        Event::VisitStarted { paid, .. }
        | Event::TaxPaid { paid, .. }
        | Event::Looted { share: paid, .. }
        | Event::GiftGiven { gold: paid, .. } => format_gold(paid),
        Event::GoldSpent { cost, .. } | Event::BountyPosted { gold: cost, .. } => format_gold(-cost),
        Event::GearBought { gear, paid, .. } => (
            format!("{} {}", format_gold(paid).0, i18n::get_gear_name(town.catalog(), gear)),
            color::GOLD,
            Some("coin"),
        ),
        Event::Trained { ability, gain, .. } => {
            (i18n::format_stat_change(i18n::get_ability_name(ability), gain.into()), Color32::WHITE, None)
        }
        Event::TurnedAway { .. } => (tr!("floating-too-expensive"), color::BRIGHT_LOSS, None),
        Event::FigureChanged { field, ability, from, to, .. } => (
            tr!(
                "floating-change",
                stat = i18n::get_stat_name(field, ability),
                by = i18n::format_signed_stat_value(field, to - from)
            ),
            if to_benefit(field, to - from) < 0 { color::BRIGHT_LOSS } else { color::BRIGHT_GAIN },
            None,
        ),
        Event::Struck { damage: 0, .. } => (tr!("floating-miss"), Color32::LIGHT_GRAY, None),
        Event::Struck { damage, by_monster, stolen, .. } => (
            i18n::format_number(damage),
            if by_monster { color::BRIGHT_LOSS } else { Color32::WHITE },
            (stolen > Gold(0)).then_some("bag"),
        ),
        Event::LevelGained { level, .. } => {
            (tr!("floating-level", level = level), color::BRIGHT_GAIN, Some("twinkle"))
        }
        Event::LevelChanged { level, .. } => {
            (tr!("floating-level", level = level), color::BRIGHT_GAIN, Some("upgrade"))
        }
        Event::UpkeepPaid { paid, .. } => (tr!("floating-upkeep", amount = paid.0), color::BRIGHT_LOSS, None),
        Event::ComboFound { combo, .. } => {
            (i18n::get_combo_name(town.catalog(), combo), color::GOLD, Some("combo"))
        }
        Event::FacilityClosed { .. } => (tr!("floating-closed"), color::BRIGHT_LOSS, None),
        Event::FacilityReopened { .. } => (tr!("floating-reopened"), color::BRIGHT_GAIN, None),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spawning_into_a_full_pool_evicts_the_oldest_text() {
        let mut pool = FloatingTextPool::new();
        for index in 0..=POOL_SIZE {
            pool.spawn_text(FloatingText {
                text: index.to_string(),
                remaining_seconds: 1.0 + index as f32,
                ..FloatingText::default()
            });
        }
        let has_text = |text: &str| pool.0.iter().any(|entry| entry.text == text);
        assert_eq!((has_text("0"), has_text("1"), has_text(&POOL_SIZE.to_string())), (false, true, true));
    }
}
