//! Computes the ambient light and the rain from the time of day.

use egui::Color32;

use super::variation::hash_to_index;
use crate::content::Season;
use crate::sim::{HOURS_PER_DAY, Town};

const DUSK_TINT: Color32 = Color32::from_rgb(255, 204, 168);
const NIGHT_TINT: Color32 = Color32::from_rgb(152, 158, 218);
const DAWN_TINT: Color32 = Color32::from_rgb(244, 200, 208);
const OVERCAST_TINT: Color32 = Color32::from_rgb(208, 216, 232);

/// The light and the weather at one moment.
#[derive(Clone, Copy)]
pub struct Sky {
    /// Multiplies the color of everything that isn't emissive.
    pub tint: Color32,
    /// From 0 to 1.
    pub darkness: f32,
    /// From 0 to 1.
    pub rain_intensity: f32,
    /// Hours since 06:00.
    pub hour: f32,
}

impl Sky {
    /// Returns the sky at the current time of `town`.
    pub fn from_town(town: &Town) -> Self {
        let day_hours = HOURS_PER_DAY as f32;
        let night_hours = town.catalog().rules.calendar.night_hours.get() as f32;
        let time = town.calendar_time();
        let hour = time.day_fraction() as f32 * day_hours;
        let linear_step =
            |start_hour: f32, end_hour: f32| ((hour - start_hour) / (end_hour - start_hour)).clamp(0.0, 1.0);
        let nightfall_hour = day_hours - night_hours;
        let dusk_progress = if night_hours > 0.0 {
            linear_step((nightfall_hour - 2.5).max(0.0), nightfall_hour + 0.5)
        } else {
            0.0
        };
        let night_factor = dusk_progress.min(1.0 - linear_step(day_hours - 2.0, day_hours));
        let twilight_tint = if night_factor < dusk_progress { DAWN_TINT } else { DUSK_TINT };
        let light_tint = if night_factor < 0.5 {
            Color32::WHITE.lerp_to_gamma(twilight_tint, 2.0 * night_factor)
        } else {
            twilight_tint.lerp_to_gamma(NIGHT_TINT, 2.0 * night_factor - 1.0)
        };
        // It never rains on the first day.
        let day = time.day();
        let is_rainy_day =
            day > 1 && town.date().season != Season::Winter && hash_to_index(day, "rain", 4) == 0;
        let rain_intensity =
            if is_rainy_day { linear_step(3.0, 4.0).min(1.0 - linear_step(10.0, 11.0)) } else { 0.0 };
        Self {
            tint: light_tint * Color32::WHITE.lerp_to_gamma(OVERCAST_TINT, rain_intensity),
            darkness: (2.0 * night_factor - 0.7).clamp(0.0, 1.0),
            rain_intensity,
            hour,
        }
    }

    /// Returns the sky blended halfway to daylight, so that the map is legible while a tool is active.
    pub fn to_brightened(self) -> Self {
        Self { tint: self.tint.lerp_to_gamma(Color32::WHITE, 0.5), darkness: self.darkness / 2.0, ..self }
    }
}
