//! A feedback delay network reverb, which adds room reflections to the dry synthesized notes.

use crate::audio::units::{FRAMES_PER_BLOCK, MonoBlock, SAMPLE_RATE, Seconds, StereoBlock};

/// Delay line lengths in frames. They are prime, so that echoes don't coincide, and longer than a block.
const DELAY_LENGTHS: [usize; 8] = [1109, 1381, 1657, 1951, 2273, 2591, 2953, 3371];
/// The time for the reverb tail to fall by 60 dB.
pub const REVERB_DECAY_TIME: Seconds = Seconds(1.3);
/// The gain from the dry signal into the delay lines.
const SEND_GAIN: f32 = 0.11;
/// A DC offset that keeps the tail from decaying into denormal numbers, which are slow.
const ANTI_DENORMAL_OFFSET: f32 = 1e-12;

/// Delay lines that feed back into each other through a Householder matrix.
pub struct Reverb {
    delay_lines: [DelayLine; DELAY_LENGTHS.len()],
}

impl Reverb {
    pub fn new() -> Reverb {
        Reverb { delay_lines: DELAY_LENGTHS.map(DelayLine::new) }
    }

    /// Adds the reverb signal to `block`. Even delay lines output to the left channel, odd ones to the right.
    pub fn process_block(&mut self, block: &mut StereoBlock) {
        let line_outputs = self.delay_lines.each_mut().map(DelayLine::read_block);
        let mut wet_channels = [[0.0; FRAMES_PER_BLOCK]; 2];
        for (line_index, line_output) in line_outputs.iter().enumerate() {
            for (sum, sample) in wet_channels[line_index % 2].iter_mut().zip(line_output) {
                *sum += sample;
            }
        }
        let mut common_input = [0.0; FRAMES_PER_BLOCK];
        for (index, [left, right]) in block.iter_mut().enumerate() {
            let reflection =
                (wet_channels[0][index] + wet_channels[1][index]) * 2.0 / DELAY_LENGTHS.len() as f32;
            common_input[index] = (*left + *right) * SEND_GAIN / 2.0 + ANTI_DENORMAL_OFFSET - reflection;
            *left += wet_channels[0][index];
            *right += wet_channels[1][index];
        }
        for (delay_line, line_output) in self.delay_lines.iter_mut().zip(line_outputs) {
            delay_line.write_block(&std::array::from_fn(|index| line_output[index] + common_input[index]));
        }
    }
}

/// A ring buffer with attenuation and a low-pass filter on its output.
struct DelayLine {
    samples: Vec<f32>,
    oldest_index: usize,
    feedback_gain: f32,
    /// The last unfiltered sample of the previous `read_block` call.
    previous_sample: f32,
}

impl DelayLine {
    fn new(frame_count: usize) -> DelayLine {
        let feedback_gain =
            REVERB_DECAY_TIME.to_decay_factor(Seconds(frame_count as f32 / SAMPLE_RATE as f32));
        DelayLine { samples: vec![0.0; frame_count], oldest_index: 0, feedback_gain, previous_sample: 0.0 }
    }

    /// Returns the oldest block, attenuated and low-pass filtered by a two-sample moving average.
    fn read_block(&mut self) -> MonoBlock {
        let mut unfiltered = [self.previous_sample; FRAMES_PER_BLOCK + 1];
        let count_before_wrap = FRAMES_PER_BLOCK.min(self.samples.len() - self.oldest_index);
        let (before_wrap, after_wrap) = unfiltered[1..].split_at_mut(count_before_wrap);
        before_wrap.copy_from_slice(&self.samples[self.oldest_index..][..count_before_wrap]);
        after_wrap.copy_from_slice(&self.samples[..after_wrap.len()]);
        self.previous_sample = unfiltered[FRAMES_PER_BLOCK];
        std::array::from_fn(|index| (unfiltered[index] + unfiltered[index + 1]) * self.feedback_gain / 2.0)
    }

    /// Overwrites the oldest block with `block`.
    fn write_block(&mut self, block: &MonoBlock) {
        let (before_wrap, after_wrap) =
            block.split_at(FRAMES_PER_BLOCK.min(self.samples.len() - self.oldest_index));
        self.samples[self.oldest_index..][..before_wrap.len()].copy_from_slice(before_wrap);
        self.samples[..after_wrap.len()].copy_from_slice(after_wrap);
        self.oldest_index = (self.oldest_index + FRAMES_PER_BLOCK) % self.samples.len();
    }
}
