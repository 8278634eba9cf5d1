//! Tests of the mixer's output, the composer and the sound file parser.

use std::collections::HashSet;

use fastrand::Rng;
use strum::VariantArray;

use super::controls::Occasion;
use super::music::composer::Composer;
use super::music::style::BarRole;
use super::notation::{Bar, get_last_degree};
use super::scale::Degree;
use super::synth::instrument::InstrumentId;
use super::synth::limiter::LIMITER_CEILING;
use super::synth::voice::{Note, Voice};
use super::units::{BLOCK_DURATION, Hertz, SILENT_BLOCK, Seconds};
use super::*;

const DAY_SCENE: AudioScene =
    AudioScene { time_of_day: TimeOfDay::Day, is_festival: false, is_raining: false };
const MUSIC_ONLY: Volumes = Volumes { music: 100, effects: 0 };
const EFFECTS_ONLY: Volumes = Volumes { music: 0, effects: 100 };

fn load_library() -> SoundLibrary {
    SoundLibrary::load_built_in().unwrap_or_else(|error| panic!("{error}"))
}

fn create_mixer(volumes: Volumes) -> Mixer {
    let mut mixer = Mixer::new(load_library(), 1);
    mixer.set_parameters(DAY_SCENE, volumes, false);
    mixer
}

/// Renders `seconds` of output, requesting each of `repeated_effects` 100 times per second.
fn render_frames(mixer: &mut Mixer, seconds: usize, repeated_effects: &[SoundEffect]) -> Vec<StereoFrame> {
    let mut frames = vec![[0.0; 2]; seconds * SAMPLE_RATE as usize];
    for chunk in frames.chunks_mut(SAMPLE_RATE as usize / 100) {
        for &effect in repeated_effects {
            mixer.play_effect(effect, 0.0);
        }
        mixer.fill_buffer(chunk);
    }
    frames
}

/// Returns the peak amplitude of `frames`, and asserts that every sample is finite.
fn measure_peak(frames: &[StereoFrame]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

struct ComposedBar {
    occasion: Occasion,
    role: BarRole,
    melody: Bar,
    notes: Vec<Note>,
    /// The pitch of the scale's first note, in the key of the piece.
    base_pitch: Hertz,
}

/// Runs the composer for `minutes`. `get_occasion` maps the elapsed seconds to the occasion.
fn compose_bars(minutes: f32, get_occasion: impl Fn(usize) -> Occasion) -> Vec<ComposedBar> {
    let library = load_library();
    let mut composer = Composer::new(&library, Rng::with_seed(1));
    let mut bars = Vec::new();
    for block_index in 0..(minutes * 60.0 / BLOCK_DURATION.0) as usize {
        let elapsed_seconds = (block_index as f32 * BLOCK_DURATION.0) as usize;
        let mut notes = Vec::new();
        composer.advance_block(&library, get_occasion(elapsed_seconds), &mut |note| notes.push(note));
        if let Some(piece) = &composer.piece
            && !notes.is_empty()
        {
            bars.push(ComposedBar {
                occasion: library.styles[piece.style_index].occasion,
                role: piece.form_bar.role,
                melody: piece.melody.clone(),
                notes,
                base_pitch: composer.scale.get_pitch(Degree::TONIC),
            });
        }
    }
    bars
}

/// Returns the occasion in a repeating day of two minutes.
fn get_day_cycle_occasion(elapsed_seconds: usize) -> Occasion {
    match elapsed_seconds % 120 {
        0..15 => Occasion::Dawn,
        15..75 => Occasion::Day,
        75..90 => Occasion::Dusk,
        _ => Occasion::Night,
    }
}

#[test]
fn the_limiter_holds_overdriven_effects_at_its_ceiling() {
    let mut library = load_library();
    for track in library.effect_defs.iter_mut().flat_map(|effect_def| &mut effect_def.tracks) {
        track.gain.0 *= 20.0;
    }
    let mut mixer = Mixer::new(library, 1);
    mixer.set_parameters(DAY_SCENE, Volumes { music: 255, effects: 255 }, false);
    let peak = measure_peak(&render_frames(&mut mixer, 3, SoundEffect::VARIANTS));
    assert!((peak - LIMITER_CEILING).abs() < 0.001, "peak is {peak}");
}

#[test]
fn a_burst_of_coin_effects_is_throttled_below_twice_the_peak_of_one() {
    let mut single_coin_mixer = create_mixer(EFFECTS_ONLY);
    single_coin_mixer.play_effect(SoundEffect::Coin, 0.0);
    let burst_frames = render_frames(&mut create_mixer(EFFECTS_ONLY), 5, &[SoundEffect::Coin; 10]);
    assert!(measure_peak(&burst_frames) < 2.0 * measure_peak(&render_frames(&mut single_coin_mixer, 1, &[])));
    let mut chunk_peaks = Vec::from_iter(burst_frames.chunks(480).map(measure_peak));
    chunk_peaks.sort_by(f32::total_cmp);
    assert!(chunk_peaks[450] > 2.0 * chunk_peaks[50], "the p90 peak must exceed twice the p10 peak");
}

#[test]
fn a_burst_of_every_effect_has_an_rms_far_below_the_limiter_ceiling() {
    let frames = render_frames(&mut create_mixer(EFFECTS_ONLY), 8, SoundEffect::VARIANTS);
    let steady_state = frames[2 * SAMPLE_RATE as usize..].as_flattened();
    let rms =
        (steady_state.iter().map(|sample| sample * sample).sum::<f32>() / steady_state.len() as f32).sqrt();
    assert!(rms < LIMITER_CEILING / 5.0, "RMS is {rms}");
}

#[test]
fn music_and_effect_volumes_are_independent() {
    let render_at = |music, effects, repeated_effects| {
        render_frames(&mut create_mixer(Volumes { music, effects }), 1, repeated_effects)
    };
    assert!(render_at(100, 0, SoundEffect::VARIANTS) == render_at(100, 100, &[]));
    assert_eq!(measure_peak(&render_at(0, 100, &[])), 0.0);
    let music_ratio = measure_peak(&render_at(100, 0, &[])) / measure_peak(&render_at(50, 0, &[]));
    assert!((music_ratio - 4.0).abs() < 0.01);
    let effect_ratio = measure_peak(&render_at(0, 100, &[SoundEffect::Hit]))
        / measure_peak(&render_at(0, 50, &[SoundEffect::Hit]));
    assert!((effect_ratio - 4.0).abs() < 0.01);
}

#[test]
fn every_effect_is_audible_and_then_the_mixer_is_idle() {
    for &effect in SoundEffect::VARIANTS {
        let mut mixer = create_mixer(EFFECTS_ONLY);
        mixer.play_effect(effect, f32::NAN);
        assert!(measure_peak(&render_frames(&mut mixer, 8, &[])) > 0.02, "{effect:?} is inaudible");
        assert!(mixer.is_idle(), "the mixer is not idle after {effect:?}");
    }
}

#[test]
fn music_fades_out_in_a_long_pause_and_resumes_after_it() {
    let mut mixer = create_mixer(MUSIC_ONLY);
    mixer.set_parameters(DAY_SCENE, MUSIC_ONLY, true);
    assert!(measure_peak(&render_frames(&mut mixer, 27, &[])) > 0.02 && mixer.is_idle());
    mixer.set_parameters(DAY_SCENE, MUSIC_ONLY, false);
    assert!(measure_peak(&render_frames(&mut mixer, 1, &[])) > 0.02);
}

#[test]
fn the_mixer_handle_forwards_volumes_and_pan() {
    let handle = MixerHandle::default();
    let mut mixer = create_mixer(Volumes::SILENT);
    assert!(!handle.play_effect(SoundEffect::Win, 0.0));
    assert!(
        handle.set_parameters(DAY_SCENE, EFFECTS_ONLY, false)
            && !handle.set_parameters(DAY_SCENE, EFFECTS_ONLY, false)
    );
    assert!(handle.play_effect(SoundEffect::Click, -9.0));
    handle.forward_to_mixer(&mut mixer);
    let [left, right] = render_frames(&mut mixer, 1, &[])[200];
    assert!(left.abs() > 3.0 * right.abs());
}

#[test]
fn every_instrument_starts_and_ends_without_a_click() {
    let instruments = load_library().instruments;
    for (index, instrument) in instruments.iter().enumerate() {
        let note = Note::new(InstrumentId(index), Hertz(220.0), Seconds(0.3));
        let mut voice = Voice::new(note, instrument);
        let mut rng = Rng::with_seed(1);
        let mut blocks = Vec::new();
        while voice.mix_into(blocks.push_mut(SILENT_BLOCK), &instruments, &mut rng) {}
        let frames = blocks.as_flattened();
        assert!(measure_peak(&frames[..1]) < 0.03 * measure_peak(frames), "{instrument:?}");
        assert!(measure_peak(&frames[frames.len() - 8..]) < 0.002 * measure_peak(frames), "{instrument:?}");
    }
}

#[test]
fn composed_notes_are_in_the_scale() {
    for bar in compose_bars(10.0, |seconds| Occasion::VARIANTS[seconds / 50 % Occasion::VARIANTS.len()]) {
        for note in bar.notes {
            let semitones = 12.0 * (note.pitch.0 / bar.base_pitch.0).log2();
            assert!((semitones - semitones.round()).abs() < 0.01);
            assert!([0, 2, 4, 7, 9].contains(&(semitones.round() as i32).rem_euclid(12)));
        }
    }
}

#[test]
fn note_density_increases_from_night_to_day_to_festival() {
    let count_notes =
        |occasion| compose_bars(4.0, |_| occasion).iter().map(|bar| bar.notes.len()).sum::<usize>();
    let [night, day, festival] = [Occasion::Night, Occasion::Day, Occasion::Festival].map(count_notes);
    assert!(
        2 * night < day && 3 * day < 2 * festival,
        "note counts: night {night}, day {day}, festival {festival}"
    );
}

#[test]
fn the_melody_resolves_to_the_tonic_before_the_occasion_changes() {
    let bars = compose_bars(10.0, get_day_cycle_occasion);
    let transitions = bars.windows(2).filter(|pair| pair[0].occasion != pair[1].occasion);
    let final_bars = Vec::from_iter(transitions.map(|pair| &pair[0]));
    assert!(final_bars.len() >= 15);
    assert!(final_bars.iter().all(|bar| get_last_degree(&bar.melody).to_central_octave() == Degree::TONIC));
}

#[test]
fn half_an_hour_of_music_has_few_repeated_bar_sequences() {
    let bars = compose_bars(30.0, get_day_cycle_occasion);
    // Key, tempo, instrument and ornament are ignored, because a listener recognizes a melody regardless.
    let to_contour =
        |bar: &ComposedBar| Vec::from_iter(bar.melody.iter().map(|note| (note.start_pulse, note.degree)));
    let contours = Vec::from_iter(bars.iter().filter(|bar| bar.role != BarRole::Vamp).map(to_contour));
    let count_distinct = |window_size| contours.windows(window_size).collect::<HashSet<_>>().len();
    let [distinct_bars, distinct_pairs, distinct_fours] = [1, 2, 4].map(count_distinct);
    let bar_count = contours.len();
    println!(
        "{bar_count} bars; distinct: {distinct_bars} bars, {distinct_pairs} runs of two, {distinct_fours} runs of four"
    );
    assert!(
        2 * distinct_bars > bar_count
            && 10 * distinct_pairs > 9 * bar_count
            && distinct_fours == bar_count - 3
    );
}

#[test]
fn a_parse_error_reports_its_file_line_and_cause() {
    let get_error = |contents| SoundLibrary::parse_files(&[("a.txt", contents)]).unwrap_err().to_string();
    assert_eq!(
        get_error("instrument x\n\n attack NaN"),
        "a.txt:3: expected seconds, a number from 0.001 to 5, found `NaN`"
    );
    assert_eq!(get_error("tunes x 2\nopen 1 - 2"), "a.txt:2: expected 6 pulses, found 3");
    assert_eq!(get_error("# A comment\ninstrument x"), "a.txt:2: this `instrument` has no `end`");
    assert_eq!(get_error(""), "a.txt:1: the sound files end without any `style dawn`");
}
