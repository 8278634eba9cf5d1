//! Normalizes each operating system's wheel and touchpad deltas to wheel notches.

use std::time::{Duration, Instant};

use egui::{Vec2, vec2};

/// Events closer together than this count as continuous scrolling. A touchpad sends one in every frame.
const MAX_CONTINUOUS_INTERVAL: Duration = Duration::from_millis(50);
/// How far one notch scrolls a list or pans the map. At this rate, both track a touchpad one to one.
const POINTS_PER_NOTCH: f32 = 40.0;

/// Converts raw scroll deltas to notches.
pub struct WheelNormalizer {
    /// The raw delta of one notch.
    notch_delta: Vec2,
    /// The raw delta of one notch during continuous scrolling.
    continuous_notch_delta: Vec2,
    last_event_time: Option<Instant>,
}

impl WheelNormalizer {
    /// `os_name` is a value of `std::env::consts::OS`.
    pub fn from_os_name(os_name: &str) -> Self {
        let (notch_delta, continuous_notch_delta) = match os_name {
            "windows" => (vec2(-120.0, 120.0), None),
            // miniquad reports 10 per wheel line and 1 per touchpad point, without identifying the device. A
            // fast wheel is misclassified as a touchpad, but macOS has already accelerated its deltas.
            "macos" => (Vec2::splat(10.0), Some(Vec2::splat(POINTS_PER_NOTCH))),
            _ => (Vec2::splat(1.0), None),
        };
        Self {
            notch_delta,
            continuous_notch_delta: continuous_notch_delta.unwrap_or(notch_delta),
            last_event_time: None,
        }
    }

    /// Returns `raw_delta` in notches, for an event that was received at `now`.
    pub fn normalize_delta(&mut self, raw_delta: Vec2, now: Instant) -> Vec2 {
        let is_continuous = self
            .last_event_time
            .replace(now)
            .is_some_and(|previous| now - previous < MAX_CONTINUOUS_INTERVAL);
        raw_delta / if is_continuous { self.continuous_notch_delta } else { self.notch_delta }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum_notches(os_name: &str, raw_deltas: &[f32], interval_millis: u64) -> f32 {
        let mut normalizer = WheelNormalizer::from_os_name(os_name);
        let start = Instant::now();
        let get_event_time = |index: u64| start + Duration::from_millis(index * interval_millis);
        (0..)
            .zip(raw_deltas)
            .map(|(index, &delta)| normalizer.normalize_delta(vec2(0.0, delta), get_event_time(index)).y)
            .sum()
    }

    #[test]
    fn one_wheel_notch_normalizes_to_one_on_every_os() {
        for (os_name, notch_delta, interval_millis) in
            [("linux", 1.0, 0), ("windows", 120.0, 0), ("macos", 10.0, 100)]
        {
            assert_eq!(sum_notches(os_name, &[notch_delta; 3], interval_millis), 3.0, "{os_name}");
        }
    }

    #[test]
    fn a_120_point_macos_touchpad_swipe_normalizes_to_three_notches() {
        let raw_deltas = [1.0, 4.0, 10.0, 20.0, 30.0, 25.0, 15.0, 10.0, 4.0, 1.0];
        assert_eq!(sum_notches("macos", &raw_deltas, 16).round(), 3.0);
    }
}
