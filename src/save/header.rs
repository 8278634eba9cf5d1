//! The summary of a save, which can be read without reading its town.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::identity::{BranchPosition, TownIdentity};
use super::journal::Journal;
use crate::art::Bitmap;
use crate::content::Gold;
use crate::sim::Tick;

/// The camera and the game speed, which are restored when the save opens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewState {
    /// The centre of the view, in tiles.
    pub looking_at: [f32; 2],
    /// Screen points for each pixel of art.
    pub scale: f32,
    /// The multiple of normal speed.
    pub speed: u32,
    /// Whether the game was paused.
    pub is_paused: bool,
}

/// What a list of saves shows. Its field names are documented in `docs/saves.md`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaveHeader {
    /// The town and the branch.
    pub identity: TownIdentity,
    /// The campaign's id, by which a built-in town's name is translated.
    pub scenario: Option<String>,
    /// The name that the player gave this save.
    pub title: Option<String>,
    /// The system time of saving, which may be wrong.
    pub saved_at: Timestamp,
    /// The next tick to run.
    pub tick: Tick,
    /// How many commands were given on `tick` before saving.
    pub commands_in_tick: usize,
    /// The one-based day number.
    pub day: u64,
    /// The treasury's balance.
    pub gold: Gold,
    /// The number of residents and visitors.
    pub people: usize,
    /// `None` if it wasn't saved from the window.
    pub bookmark: Option<ViewState>,
    /// A PNG, in Base64.
    picture: Option<String>,
}

impl SaveHeader {
    /// Describes the latest snapshot of `journal`, with no title, bookmark or picture.
    pub(super) fn new(identity: TownIdentity, journal: &Journal) -> Self {
        let (point, snapshot) = journal.latest_snapshot();
        let BranchPosition { tick, commands_in_tick } = journal.get_branch_position(point);
        Self {
            identity,
            scenario: snapshot.campaign().map(|campaign| campaign.id.clone()),
            title: None,
            saved_at: Timestamp::now(),
            tick,
            commands_in_tick,
            day: snapshot.day(),
            gold: snapshot.gold(),
            people: snapshot.character_count(),
            bookmark: None,
            picture: None,
        }
    }

    /// Returns where in its branch the save was made.
    pub fn branch_position(&self) -> BranchPosition {
        BranchPosition { tick: self.tick, commands_in_tick: self.commands_in_tick }
    }

    /// Takes the title, the bookmark and the picture from `replaced`, the header of the file being overwritten.
    pub fn inherit_presentation(&mut self, replaced: Self) {
        self.title = replaced.title;
        self.bookmark = replaced.bookmark;
        self.picture = replaced.picture;
    }

    /// Stores `picture` as the thumbnail.
    pub fn set_thumbnail(&mut self, picture: &Bitmap) {
        self.picture = Some(BASE64_STANDARD.encode(picture.to_png()));
    }

    /// Returns the thumbnail, or `None` if it is absent or invalid.
    pub fn decode_thumbnail(&self) -> Option<Bitmap> {
        Bitmap::from_png(&BASE64_STANDARD.decode(self.picture.as_ref()?).ok()?).ok()
    }
}
