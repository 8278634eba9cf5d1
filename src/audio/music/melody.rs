//! Generates melody bars from a pattern set. All edits are in scale degrees, so notes stay in the scale.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::pattern_set::PatternSet;
use crate::audio::notation::{Bar, Ornament, PULSES_PER_BEAT, ScoreNote, get_first_degree, get_last_degree};
use crate::audio::scale::Degree;

/// The degrees, relative to the tonic, that a generated theme may use.
const THEME_DEGREE_RANGE: RangeInclusive<i32> = -3..=7;
/// The largest interval, in degrees, that still sounds like a continuous melody.
const MAX_SMOOTH_INTERVAL: i32 = 2;
const MAX_ATTEMPTS: usize = 12;

/// Returns a uniformly random element of `items`.
///
/// # Panics
/// If `items` is empty. The parser rejects empty lists.
pub fn choose_random<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// Splices the start of one opening to the end of another, and transposes it by `transposition` degrees.
///
/// Returns an unmodified opening if `MAX_ATTEMPTS` splices are all unsuitable.
pub fn generate_theme(patterns: &PatternSet, transposition: i32, rng: &mut Rng) -> Bar {
    for _ in 0..MAX_ATTEMPTS {
        let splice_pulse = PULSES_PER_BEAT * rng.usize(1..patterns.pulses_per_bar / PULSES_PER_BEAT);
        let prefix =
            choose_random(&patterns.openings, rng).iter().filter(|note| note.start_pulse < splice_pulse);
        let mut bar: Bar = prefix
            .map(|&note| ScoreNote {
                pulse_count: note.pulse_count.min(splice_pulse - note.start_pulse),
                ..note
            })
            .collect();
        let mut suffix = choose_random(&patterns.openings, rng)
            .iter()
            .filter(|note| note.start_pulse >= splice_pulse)
            .peekable();
        let continues_prefix = |note: &&ScoreNote| {
            note.start_pulse == splice_pulse && is_smooth_interval(get_last_degree(&bar), note.degree)
        };
        if suffix.peek().is_some_and(continues_prefix) {
            bar.extend(suffix.copied());
            for note in &mut bar {
                note.degree = note.degree.transposed(transposition);
            }
            if bar.iter().all(|note| THEME_DEGREE_RANGE.contains(&note.degree.0)) {
                return bar;
            }
        }
    }
    choose_random(&patterns.openings, rng).clone()
}

/// Returns a random one of `endings`, preferring one whose first note is close to `previous_degree`.
pub fn choose_ending(endings: &[Bar], previous_degree: Degree, rng: &mut Rng) -> Bar {
    let mut closest = choose_random(endings, rng);
    for _ in 0..MAX_ATTEMPTS {
        if is_smooth_interval(previous_degree, get_first_degree(closest)) {
            break;
        }
        closest = std::cmp::min_by_key(closest, choose_random(endings, rng), |bar| {
            (get_first_degree(bar).0 - previous_degree.0).abs()
        });
    }
    closest.clone()
}

/// Returns `bar` with random ornaments and passing notes. The last note keeps its degree and start.
pub fn embellish_bar(bar: &Bar, passing_note_probability: f32, rng: &mut Rng) -> Bar {
    let mut embellished = Bar::new();
    for (index, &(mut note)) in bar.iter().enumerate() {
        if note.ornament == Ornament::Plain && note.pulse_count > 1 {
            note.ornament = match rng.u8(..10) {
                0 => Ornament::BendFromBelow,
                1 => Ornament::BendFromAbove,
                2..6 if note.pulse_count >= PULSES_PER_BEAT => Ornament::Vibrato,
                _ => Ornament::Plain,
            };
        }
        match bar.get(index + 1).filter(|_| note.pulse_count > 1 && rng.f32() < passing_note_probability) {
            Some(next_note) => {
                note.pulse_count -= 1;
                let passing_note = ScoreNote {
                    start_pulse: note.start_pulse + note.pulse_count,
                    pulse_count: 1,
                    degree: choose_passing_degree(note.degree, next_note.degree, rng),
                    ornament: Ornament::Plain,
                };
                embellished.extend([note, passing_note]);
            }
            None => embellished.push(note),
        }
    }
    embellished
}

/// Returns a degree adjacent to `to`: on the side of `from` if a degree lies between them, else on either side.
fn choose_passing_degree(from: Degree, to: Degree, rng: &mut Rng) -> Degree {
    match to.0 - from.0 {
        0 => to.transposed(if rng.bool() { 1 } else { -1 }),
        step @ (-1 | 1) => to.transposed(if rng.bool() { step } else { -step }),
        interval => to.transposed(-interval.signum()),
    }
}

fn is_smooth_interval(from: Degree, to: Degree) -> bool {
    (to.0 - from.0).abs() <= MAX_SMOOTH_INTERVAL
}
