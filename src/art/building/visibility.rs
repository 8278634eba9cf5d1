//! Restricts a recipe's lines to some levels, seasons or animation frames.

use crate::season::Season;
use crate::text::{LineParser, TextError, Token};

const MAX_LEVEL: i32 = 3;
const MAX_FRAME_COUNT: i32 = 8;

/// The level, season and animation frame that a building is baked for.
#[derive(Clone, Copy)]
pub struct BuildingState {
    pub level: u8,
    pub season: Season,
    /// Zero-based.
    pub frame: u8,
}

/// The states in which a recipe line is drawn. The default matches every state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VisibilityFilter {
    /// The line is hidden at this level and below.
    max_hidden_level: u8,
    /// Visibility, indexed by `Season`. `None` matches every season.
    season_mask: Option<[bool; 4]>,
    /// The only zero-based frame that matches. `None` matches every frame.
    frame: Option<u8>,
}

impl VisibilityFilter {
    /// Parses the argument of `level N` into `self`.
    pub fn parse_level(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        self.max_hidden_level = line.parse_number("the level", 1..=MAX_LEVEL)? as u8 - 1;
        Ok(())
    }

    /// Parses the argument of `phase N`, a one-based frame number, into `self`.
    pub fn parse_phase(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        self.frame = Some(line.parse_number("the phase", 1..=MAX_FRAME_COUNT)? as u8 - 1);
        Ok(())
    }

    /// Parses the arguments of `during SEASON...` into `self`.
    pub fn parse_seasons(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        let mut season_mask = [false; 4];
        for token in [line.expect_token("a season")?].into_iter().chain(line) {
            season_mask[parse_season(token)? as usize] = true;
        }
        self.season_mask = Some(season_mask);
        Ok(())
    }

    /// Makes the filter match every season and frame. The level restriction is kept.
    pub fn clear_seasons_and_frame(&mut self) {
        self.season_mask = None;
        self.frame = None;
    }

    /// Returns whether the line is hidden at level 1.
    pub fn depends_on_level(self) -> bool {
        self.max_hidden_level > 0
    }

    /// Returns the length of the shortest animation that includes the line's frame.
    pub fn min_frame_count(self) -> u8 {
        self.frame.map_or(1, |frame| frame + 1)
    }

    fn matches(self, BuildingState { level, season, frame }: BuildingState) -> bool {
        level.max(1) > self.max_hidden_level
            && self.season_mask.is_none_or(|season_mask| season_mask[season as usize])
            && self.frame.is_none_or(|visible_frame| visible_frame == frame)
    }
}

impl BuildingState {
    /// Iterates over the `items` whose filter matches this state.
    pub fn filter_visible<T>(self, items: &[(VisibilityFilter, T)]) -> impl Iterator<Item = &T> {
        items.iter().filter(move |(filter, _)| filter.matches(self)).map(|(_, item)| item)
    }
}

/// Parses `token` as a season name.
pub fn parse_season(token: Token) -> Result<Season, TextError> {
    token.parse_choice("season", &Season::ALL.map(|season| (season.into(), season)))
}
