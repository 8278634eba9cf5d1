//! Renders the icons and particles of `assets/icons.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::bitmap::{SHADOW_COLOR, Sprite};
use super::letter_grid::{LetterGrid, SHARED_INKS};
use crate::text::{self, TextError};

struct IconDef {
    grid: LetterGrid,
    has_outline: bool,
}

static ICON_DEFS: LazyLock<BTreeMap<String, IconDef>> =
    LazyLock::new(|| text::parse_embedded_asset!("icons.txt", parse_icons));

fn parse_icons(source: &str) -> Result<BTreeMap<String, IconDef>, TextError> {
    let mut lines = text::tokenize(source);
    let mut icon_defs = BTreeMap::new();
    while let Some(mut line) = lines.next() {
        let has_outline =
            line.first_token.parse_choice("kind of picture", &[("icon", true), ("particle", false)])?;
        let name = line.expect_token("a name")?;
        let grid = LetterGrid::parse(name, &mut lines, &SHARED_INKS)?;
        icon_defs.insert(name.to_name(), IconDef { grid, has_outline });
    }
    Ok(icon_defs)
}

/// Renders the icon called `name`, anchored at its bottom center, or returns `None` if there is none.
///
/// Particles have no outline. The icon `shadow` is translucent and anchored at its center.
pub fn render_icon(name: &str) -> Option<Sprite> {
    let IconDef { grid, has_outline } = ICON_DEFS.get(name)?;
    let left = -grid.width / 2;
    Some(match name {
        "shadow" => Sprite::from_pixels(
            grid.to_bitmap([left, -grid.height / 2]).map(|(position, _)| (position, SHADOW_COLOR)),
        ),
        _ if *has_outline => Sprite::from_pixels(grid.to_bitmap([left, -grid.height - 1])).to_outlined(),
        _ => Sprite::from_pixels(grid.to_bitmap([left, -grid.height])),
    })
}

/// Iterates over the names of all icons and particles, in sorted order.
pub fn list_icon_names() -> impl Iterator<Item = &'static str> {
    ICON_DEFS.keys().map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn icons_are_anchored_at_their_bottom_center() {
        for name in list_icon_names().filter(|name| *name != "shadow") {
            let Sprite { bitmap, origin } = render_icon(name).unwrap();
            assert_eq!(origin, [bitmap.width as i32 / 2, bitmap.height as i32], "{name}");
        }
        assert_eq!(render_icon("no such icon"), None);
    }

    #[test]
    fn shadow_icon_is_translucent() {
        assert!(render_icon("shadow").unwrap().iter_opaque_pixels().all(|(_, color)| color[3] < 255));
    }

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        text::assert_mutated_asset_does_not_panic("icons.txt", parse_icons);
    }
}
