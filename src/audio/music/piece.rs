//! One generated piece: its themes, and the arrangement of each bar into melody, backing and drums.

use fastrand::Rng;

use super::melody::{self, choose_random};
use super::pattern_set::PatternSet;
use super::style::{BarRole, FormBar, InstrumentPart, MusicStyle, THEME_COUNT};
use crate::audio::library::SoundLibrary;
use crate::audio::notation::{Bar, Ornament, PULSES_PER_BEAT, ScoreNote, get_first_degree, get_last_degree};
use crate::audio::scale::{DEGREES_PER_OCTAVE, Degree, Scale};
use crate::audio::synth::voice::Note;
use crate::audio::units::{Gain, Seconds};

/// The maximum random delay of a note, which imitates human timing.
const MAX_TIMING_JITTER: Seconds = Seconds(0.012);
/// The factor on the pulse duration in the final bar.
const FINAL_BAR_SLOWDOWN: f32 = 1.08;
const LEAD_PAN: f32 = -0.15;
const SECOND_PAN: f32 = 0.2;
const BACKING_PAN: f32 = 0.3;
const DRUM_PAN: f32 = -0.3;
const BELL_PAN: f32 = 0.45;

/// The random choices and the playback position of one piece.
pub struct Piece {
    /// An index into `SoundLibrary::styles`.
    pub style_index: usize,
    /// An index into `MusicStyle::forms`.
    form_index: usize,
    scheduled_bar_count: usize,
    scale: Scale,
    pulse_duration: Seconds,
    themes: [Bar; THEME_COUNT],
    /// For each theme, an index into `PatternSet::backings`.
    backing_indices: [usize; THEME_COUNT],
    theme_index: usize,
    /// The form's entry for the latest bar.
    pub form_bar: FormBar,
    /// The melody of the latest bar.
    pub melody: Bar,
    /// Whether the latest bar is the final one.
    pub is_finished: bool,
    rng: Rng,
}

impl Piece {
    /// Chooses a random form, tempo, themes and backings for the style at `style_index`.
    pub fn new(library: &SoundLibrary, style_index: usize, scale: Scale, mut rng: Rng) -> Piece {
        let style = &library.styles[style_index];
        let patterns = &library.pattern_sets[style.pattern_set_index];
        // Theme B is above A and theme C is near A, which gives the piece an arch contour.
        let transpositions = [0, rng.i32(1..=2), rng.i32(-1..=1)];
        Piece {
            style_index,
            form_index: rng.usize(..style.forms.len()),
            scheduled_bar_count: 0,
            scale: scale.with_tonic(style.tonic),
            pulse_duration: Seconds::gen_range(&style.pulse_duration_range, &mut rng),
            themes: transpositions
                .map(|transposition| melody::generate_theme(patterns, transposition, &mut rng)),
            backing_indices: std::array::from_fn(|_| rng.usize(..patterns.backings.len())),
            theme_index: 0,
            form_bar: FormBar { role: BarRole::Vamp, uses_second_part: false },
            melody: Bar::new(),
            is_finished: false,
            rng,
        }
    }

    /// Passes each note of the next bar to `schedule_note`, and returns the bar's duration.
    ///
    /// With `must_end`, the bar is a final `Answer`, which resolves to the tonic.
    pub fn schedule_next_bar(
        &mut self,
        library: &SoundLibrary,
        must_end: bool,
        schedule_note: &mut impl FnMut(Note),
    ) -> Seconds {
        let style = &library.styles[self.style_index];
        let patterns = &library.pattern_sets[style.pattern_set_index];
        let form = &style.forms[self.form_index];
        self.form_bar = if must_end {
            FormBar { role: BarRole::Answer, ..self.form_bar }
        } else {
            form[self.scheduled_bar_count]
        };
        self.scheduled_bar_count += 1;
        self.is_finished = must_end || self.scheduled_bar_count == form.len();
        if self.is_finished {
            self.pulse_duration = self.pulse_duration * FINAL_BAR_SLOWDOWN;
        }
        self.melody = melody::embellish_bar(
            &self.choose_melody(patterns),
            style.passing_note_probability,
            &mut self.rng,
        );
        self.schedule_melody(style, schedule_note);
        self.schedule_backing(style, patterns, schedule_note);
        self.schedule_drums(style, patterns, schedule_note);
        self.pulse_duration * patterns.pulses_per_bar as f32
    }

    fn choose_melody(&mut self, patterns: &PatternSet) -> Bar {
        match self.form_bar.role {
            BarRole::Vamp => Bar::new(),
            BarRole::Theme(theme_index) => {
                self.theme_index = theme_index;
                self.themes[theme_index].clone()
            }
            BarRole::Question => {
                melody::choose_ending(&patterns.questions, get_last_degree(&self.melody), &mut self.rng)
            }
            BarRole::Answer => {
                melody::choose_ending(&patterns.answers, get_last_degree(&self.melody), &mut self.rng)
            }
        }
    }

    fn schedule_melody(&mut self, style: &MusicStyle, schedule_note: &mut impl FnMut(Note)) {
        let mut parts = [(style.lead, LEAD_PAN), (style.second, SECOND_PAN)];
        if self.form_bar.uses_second_part && style.second.is_some() {
            parts.reverse();
        }
        let [(solo_part, solo_pan), (doubling_part, doubling_pan)] = parts;
        // When theme A returns, the other part doubles its long notes: Korean ensembles use heterophony,
        // not chords.
        let is_doubled = self.theme_index == 0 && self.scheduled_bar_count > 6;
        for note in self.melody.clone() {
            self.schedule_score_note(solo_part, solo_pan, note, schedule_note);
            if is_doubled && note.start_pulse % PULSES_PER_BEAT == 0 && note.pulse_count > 1 {
                let attenuated_part = doubling_part.map(|(instrument_id, gain)| (instrument_id, gain * 0.4));
                let plain_note = ScoreNote { ornament: Ornament::Plain, ..note };
                self.schedule_score_note(attenuated_part, doubling_pan, plain_note, schedule_note);
            }
        }
        let is_phrase_end = matches!(self.form_bar.role, BarRole::Question | BarRole::Answer);
        if let Some(&last_note) =
            self.melody.last().filter(|note| is_phrase_end && note.pulse_count >= PULSES_PER_BEAT)
            && (self.is_finished || self.rng.bool())
        {
            // The bell repeats the last note of the phrase one beat later.
            let bell_note = ScoreNote {
                start_pulse: last_note.start_pulse + PULSES_PER_BEAT,
                pulse_count: PULSES_PER_BEAT,
                degree: last_note.degree.to_central_octave().transposed(DEGREES_PER_OCTAVE),
                ornament: Ornament::Plain,
            };
            self.schedule_score_note(style.bell, BELL_PAN, bell_note, schedule_note);
        }
    }

    /// Schedules a backing pattern, transposed to the melody's first note, or at a phrase end to its last.
    fn schedule_backing(
        &mut self,
        style: &MusicStyle,
        patterns: &PatternSet,
        schedule_note: &mut impl FnMut(Note),
    ) {
        let last_note_pulse = self.melody.last().map_or(0, |note| note.start_pulse);
        let first_degree = get_first_degree(&self.melody);
        let last_degree = get_last_degree(&self.melody);
        let theme_backing = &patterns.backings[self.backing_indices[self.theme_index]];
        let backing = if self.form_bar.role == BarRole::Question {
            choose_random(&patterns.backings, &mut self.rng)
        } else {
            theme_backing
        };
        let end_pulse = if self.is_finished { last_note_pulse } else { patterns.pulses_per_bar };
        for &note in backing.iter().filter(|note| note.start_pulse < end_pulse) {
            let bass_degree = match self.form_bar.role {
                BarRole::Vamp | BarRole::Theme(0) => Degree::TONIC,
                BarRole::Question | BarRole::Answer if note.start_pulse >= last_note_pulse => last_degree,
                _ => first_degree,
            };
            let degree = note.degree.transposed(bass_degree.to_central_octave().0);
            self.schedule_score_note(style.backing, BACKING_PAN, ScoreNote { degree, ..note }, schedule_note);
        }
        if self.is_finished {
            let final_note = ScoreNote {
                start_pulse: last_note_pulse,
                pulse_count: patterns.pulses_per_bar - last_note_pulse,
                degree: last_degree.to_central_octave(),
                ornament: Ornament::Plain,
            };
            self.schedule_score_note(style.backing, BACKING_PAN, final_note, schedule_note);
        }
    }

    fn schedule_drums(
        &mut self,
        style: &MusicStyle,
        patterns: &PatternSet,
        schedule_note: &mut impl FnMut(Note),
    ) {
        let Some(drum_gain) = style.drum_gain else { return };
        let drum_pattern = match self.form_bar.role {
            BarRole::Vamp | BarRole::Theme(0) => &patterns.drum_patterns[0],
            _ => choose_random(&patterns.drum_patterns, &mut self.rng),
        };
        let last_pulse = self
            .melody
            .last()
            .filter(|_| self.is_finished)
            .map_or(patterns.pulses_per_bar, |note| note.start_pulse);
        for (start_pulse, stroke) in drum_pattern.iter().enumerate().take(last_pulse + 1) {
            for &(instrument_id, Gain(stroke_gain)) in stroke.iter().flatten() {
                let note = ScoreNote {
                    start_pulse,
                    pulse_count: 2,
                    degree: Degree::TONIC,
                    ornament: Ornament::Plain,
                };
                self.schedule_score_note(
                    Some((instrument_id, drum_gain * stroke_gain)),
                    DRUM_PAN,
                    note,
                    schedule_note,
                );
            }
        }
    }

    /// Schedules `score_note` with a metric accent and random gain and delay. Does nothing if `part` is `None`.
    fn schedule_score_note(
        &mut self,
        part: Option<InstrumentPart>,
        pan: f32,
        score_note: ScoreNote,
        schedule_note: &mut impl FnMut(Note),
    ) {
        let Some((instrument_id, gain)) = part else { return };
        let note = Note::from_score_note(instrument_id, score_note, &self.scale, self.pulse_duration);
        let accent = match score_note.start_pulse {
            0 => 1.0,
            start_pulse if start_pulse % PULSES_PER_BEAT == 0 => 0.9,
            _ => 0.75,
        };
        let gain = gain * (accent - 0.15 * self.rng.f32());
        schedule_note(Note { delay: note.delay + MAX_TIMING_JITTER * self.rng.f32(), gain, pan, ..note });
    }
}
