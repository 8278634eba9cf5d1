//! Sequences the music: schedules each bar, ends pieces, and starts a new piece after a rest.

use fastrand::Rng;

use super::melody::choose_random;
use super::piece::Piece;
use super::style::BarRole;
use crate::audio::controls::Occasion;
use crate::audio::library::SoundLibrary;
use crate::audio::scale::Scale;
use crate::audio::synth::voice::Note;
use crate::audio::units::Seconds;

/// The rest after a piece with fewer bars than this is shortened in proportion.
const MIN_BARS_FOR_FULL_REST: f32 = 8.0;
/// A change of occasion caps the current rest at this duration. Otherwise a rest could outlast a short dawn.
const MAX_REST_AFTER_OCCASION_CHANGE: Seconds = Seconds(5.0);
const MAX_REST_BEFORE_FESTIVAL: Seconds = Seconds(1.0);

/// Generates an endless sequence of pieces for the current occasion.
pub struct Composer {
    /// The scale in the key of the latest piece. Effects also use it, so they stay in key with the music.
    pub scale: Scale,
    /// `None` during a rest.
    pub piece: Option<Piece>,
    /// The occasion of the latest piece.
    piece_occasion: Occasion,
    /// The number of bars of the latest piece that have been scheduled.
    bar_count: f32,
    /// The time until the next bar, or during a rest until the next piece.
    time_until_next_bar: Seconds,
    rng: Rng,
}

impl Composer {
    pub fn new(library: &SoundLibrary, rng: Rng) -> Composer {
        Composer {
            scale: library.scale,
            piece: None,
            piece_occasion: Occasion::Day,
            bar_count: 0.0,
            time_until_next_bar: Seconds::ZERO,
            rng,
        }
    }

    /// Discards the current piece, so that the music resumes at the start of a new one.
    pub fn stop_piece(&mut self) {
        self.piece = None;
        self.time_until_next_bar = Seconds::ZERO;
    }

    /// Advances the timer by one block. If a bar is due, passes each of its notes to `schedule_note`.
    pub fn advance_block(
        &mut self,
        library: &SoundLibrary,
        occasion: Occasion,
        schedule_note: &mut impl FnMut(Note),
    ) {
        if self.piece.is_none() && occasion != self.piece_occasion {
            let max_rest = if occasion == Occasion::Festival {
                MAX_REST_BEFORE_FESTIVAL
            } else {
                MAX_REST_AFTER_OCCASION_CHANGE
            };
            self.time_until_next_bar = Seconds(self.time_until_next_bar.0.min(max_rest.0));
        }
        if !self.time_until_next_bar.count_down_block() {
            return;
        }
        if self.piece.is_none() {
            self.start_piece(library, occasion);
        }
        let Some(piece) = &mut self.piece else { return };
        let style = &library.styles[piece.style_index];
        let has_occasion_changed = self.piece_occasion != occasion;
        let can_end_early = matches!(piece.form_bar.role, BarRole::Answer | BarRole::Vamp);
        if piece.is_finished || (has_occasion_changed && can_end_early) {
            let rest_factor = (self.bar_count / MIN_BARS_FOR_FULL_REST).min(1.0);
            self.time_until_next_bar = Seconds::gen_range(&style.rest_range, &mut self.rng) * rest_factor;
            self.piece = None;
        } else {
            let bar_duration = piece.schedule_next_bar(library, has_occasion_changed, schedule_note);
            self.time_until_next_bar = self.time_until_next_bar + bar_duration;
            self.bar_count += 1.0;
        }
    }

    /// Starts a piece in a random key and a random one of the styles for `occasion`.
    fn start_piece(&mut self, library: &SoundLibrary, occasion: Occasion) {
        let matching_indices =
            || (0..library.styles.len()).filter(|&index| library.styles[index].occasion == occasion);
        let style_index = matching_indices().nth(self.rng.usize(..matching_indices().count().max(1)));
        self.scale = library.scale.transposed(*choose_random(&library.keys, &mut self.rng));
        self.piece = style_index.map(|index| Piece::new(library, index, self.scale, self.rng.fork()));
        self.piece_occasion = occasion;
        self.bar_count = 0.0;
    }
}
