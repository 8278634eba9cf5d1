//! Chooses the sound effects for commands and events, and the parameters of the music.

use super::camera::{Camera, get_area_center, project_to_world};
use super::render::Sky;
use crate::audio::{AudioScene, SoundEffect, TimeOfDay};
use crate::content::Gold;
use crate::grid::Rect;
use crate::sim::{Command, Event, HOURS_PER_DAY, ManagementCommand, MonsterRole, Outcome, Town};

/// A sound effect with its stereo position.
pub struct PannedSound {
    pub effect: SoundEffect,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

/// Returns the sound for a successful `command`, if it has one.
pub fn get_command_sound(command: &Command) -> Option<SoundEffect> {
    Some(match command {
        Command::Build { .. }
        | Command::Move { .. }
        | Command::Swap(..)
        | Command::Rotate(_)
        | Command::BuyLand(_) => SoundEffect::Build,
        Command::Demolish(_) | Command::RemoveRoad(_) => SoundEffect::Demolish,
        Command::BuildRoad(_) => SoundEffect::Road,
        Command::Upgrade(_) => SoundEffect::Upgrade,
        Command::Manage(ManagementCommand::SetTutorialProgress(_)) => SoundEffect::Goal,
        _ => return None,
    })
}

/// Returns the sound for `event`, panned by its screen position. `None` if it has none or is outside the viewport.
pub fn get_positional_sound(event: &Event, town: &Town, camera: &Camera) -> Option<PannedSound> {
    let get_footprint = || Some(town.tiles().get_instance(event.facility()?)?.footprint);
    let (effect, area) = match *event {
        Event::VisitStarted { paid: Gold(1..), .. } | Event::GearBought { .. } => {
            (SoundEffect::Coin, get_footprint()?)
        }
        Event::FigureChanged { from, to, .. } if to > from => (SoundEffect::Buff, get_footprint()?),
        Event::Struck { damage, position: at, .. } => {
            (if damage > 0 { SoundEffect::Hit } else { SoundEffect::Dodge }, Rect::from_tile(at))
        }
        Event::MonsterBeaten { position: at, .. } => (SoundEffect::MonsterDown, Rect::from_tile(at)),
        Event::Fainted { position: at, .. } => (SoundEffect::Faint, Rect::from_tile(at)),
        Event::LevelGained { actor, .. } => {
            (SoundEffect::LevelUp, Rect::from_tile(town.get_actor_tile(&town.get_actor(actor)?)))
        }
        _ => return None,
    };
    let viewport = camera.world_view();
    let world_position = project_to_world(get_area_center(area));
    viewport.contains(world_position).then(|| PannedSound {
        effect,
        pan: (world_position.x - viewport.center().x) / viewport.width() * 1.4,
    })
}

/// Returns the sound that announces `event` wherever the camera is, if it has one.
pub fn get_announcement_sound(event: &Event) -> Option<SoundEffect> {
    Some(match event {
        Event::Settled { .. } => SoundEffect::Settle,
        Event::ComboFound { .. } => SoundEffect::Combo,
        Event::RankEarned { .. } => SoundEffect::RankUp,
        Event::FestivalBegan { .. } => SoundEffect::Festival,
        Event::RaidWarned { .. } => SoundEffect::Raid,
        Event::YearReviewed { .. } | Event::ReliefGranted { .. } | Event::DenCleared { .. } => {
            SoundEffect::Goal
        }
        Event::MonsterBeaten { role: MonsterRole::Boss, .. } => SoundEffect::Goal,
        Event::CampaignEnded { outcome: Outcome::Won } => SoundEffect::Win,
        Event::CampaignEnded { .. } => SoundEffect::Lose,
        _ => return None,
    })
}

/// Returns the state of `town` that the music and the ambient sound depend on.
pub fn get_audio_scene(town: &Town) -> AudioScene {
    let sky = Sky::from_town(town);
    let hours_to_nightfall =
        (HOURS_PER_DAY as i64 - town.catalog().rules.calendar.night_hours.get()) as f32 - sky.hour;
    let time_of_day = match () {
        _ if town.date().is_night => TimeOfDay::Night,
        _ if hours_to_nightfall < 4.0 => TimeOfDay::Dusk,
        _ if sky.hour < 3.0 => TimeOfDay::Dawn,
        _ => TimeOfDay::Day,
    };
    AudioScene {
        time_of_day,
        is_festival: town.statistics().active_festival.is_some(),
        is_raining: sky.rain_intensity > 0.3,
    }
}
