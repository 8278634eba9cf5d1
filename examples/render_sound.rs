//! Renders the mix to WAV files, to listen to or measure: `cargo run --release --example render_sound -- DIR`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use maeul::audio::{AudioScene, Mixer, SAMPLE_RATE, SoundEffect, SoundLibrary, TimeOfDay, Volumes};
use strum::VariantArray;

/// The mixer's inputs are updated once per chunk.
const CHUNKS_PER_SECOND: usize = 100;
const MUSIC_ONLY: Volumes = Volumes { effects: 0, ..Volumes::FULL };
const EFFECTS_ONLY: Volumes = Volumes { music: 0, ..Volumes::FULL };

fn main() {
    if let Err(error) = render_all_files() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn render_all_files() -> Result<(), Box<dyn Error>> {
    let output_directory = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: render_sound DIR")?);
    std::fs::create_dir_all(&output_directory)?;
    let day = AudioScene::default();
    let festival = AudioScene { is_festival: true, ..day };

    render_file(&output_directory, "half_hour", 1800, |mixer, chunk_index| {
        mixer.set_parameters(get_scene(chunk_index), MUSIC_ONLY, false)
    })?;
    for (name, scene) in [
        ("dawn", AudioScene { time_of_day: TimeOfDay::Dawn, ..day }),
        ("day", day),
        ("dusk", AudioScene { time_of_day: TimeOfDay::Dusk, ..day }),
        ("night", AudioScene { time_of_day: TimeOfDay::Night, ..day }),
        ("rain", AudioScene { is_raining: true, ..day }),
        ("festival", festival),
    ] {
        render_file(&output_directory, &format!("music_{name}"), 120, |mixer, _| {
            mixer.set_parameters(scene, MUSIC_ONLY, false)
        })?;
    }
    for &effect in SoundEffect::VARIANTS {
        render_file(
            &output_directory,
            &format!("effect_{}", <&str>::from(effect)),
            7,
            |mixer, chunk_index| {
                mixer.set_parameters(day, EFFECTS_ONLY, false);
                if chunk_index == 0 {
                    mixer.play_effect(effect, 0.0);
                }
            },
        )?;
    }
    for (name, volumes, repeated_effects) in [
        ("crowd_coins", EFFECTS_ONLY, &[SoundEffect::Coin][..]),
        (
            "crowd_battle",
            EFFECTS_ONLY,
            &[SoundEffect::Coin, SoundEffect::Hit, SoundEffect::Dodge, SoundEffect::MonsterDown],
        ),
        ("crowd_everything", Volumes::FULL, SoundEffect::VARIANTS),
    ] {
        let mut rng = fastrand::Rng::with_seed(1);
        render_file(&output_directory, name, 60, |mixer, _| {
            mixer.set_parameters(AudioScene { is_raining: true, ..festival }, volumes, false);
            for effect in repeated_effects.repeat(10) {
                mixer.play_effect(effect, 2.0 * rng.f32() - 1.0);
            }
        })?;
    }
    render_file(&output_directory, "silence", 60, |mixer, _| mixer.set_parameters(day, EFFECTS_ONLY, false))
}

/// Returns the scene in a sequence of two-minute days, with rain every fifth and a festival every seventh.
fn get_scene(chunk_index: usize) -> AudioScene {
    let elapsed_seconds = chunk_index / CHUNKS_PER_SECOND;
    let day_index = elapsed_seconds / 120;
    let time_of_day = match elapsed_seconds % 120 {
        0..15 => TimeOfDay::Dawn,
        15..75 => TimeOfDay::Day,
        75..90 => TimeOfDay::Dusk,
        _ => TimeOfDay::Night,
    };
    AudioScene {
        time_of_day,
        is_festival: day_index % 7 == 6 && time_of_day == TimeOfDay::Day,
        is_raining: day_index % 5 == 4,
    }
}

/// Writes one WAV file, and prints its peak level and the mixer's CPU usage.
///
/// `update_mixer` is called before each chunk with the chunk's index.
fn render_file(
    output_directory: &Path,
    file_stem: &str,
    seconds: usize,
    mut update_mixer: impl FnMut(&mut Mixer, usize),
) -> Result<(), Box<dyn Error>> {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 32, sample_format };
    let mut writer = hound::WavWriter::create(output_directory.join(file_stem).with_extension("wav"), spec)?;
    let mut mixer = Mixer::new(SoundLibrary::load_built_in()?, 1);
    let mut frames = [[0.0; 2]; SAMPLE_RATE as usize / CHUNKS_PER_SECOND];
    let mut peak = 0.0_f32;
    let mut mixing_seconds = 0.0;
    for chunk_index in 0..seconds * CHUNKS_PER_SECOND {
        update_mixer(&mut mixer, chunk_index);
        let start = Instant::now();
        mixer.fill_buffer(&mut frames);
        mixing_seconds += start.elapsed().as_secs_f64();
        for &sample in frames.as_flattened() {
            peak = peak.max(sample.abs());
            writer.write_sample(sample)?;
        }
    }
    println!(
        "{file_stem:20} peak {:6.1} dB, {:.3}% of a core",
        20.0 * peak.log10(),
        100.0 * mixing_seconds / seconds as f64
    );
    Ok(writer.finalize()?)
}
