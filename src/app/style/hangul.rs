//! Finds a bold system font for Korean. egui's provider finds a regular weight, which is too thin next to the
//! game's fonts and unreadable when outlined.

use std::sync::{LazyLock, Mutex};

use egui::FontData;
use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, FontProvider, InsertFontFamily};
use fontique::{Attributes, Collection, FallbackKey, FontWeight, QueryStatus, Script, SourceCache};

/// Provides a fallback font for Hangul syllables only.
pub struct BoldHangulProvider;

impl FontProvider for BoldHangulProvider {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        static SYSTEM_FONTS: LazyLock<Mutex<(Collection, SourceCache)>> = LazyLock::new(Mutex::default);
        let syllable =
            request.cluster.chars().next().filter(|character| ('가'..='힣').contains(character))?;
        let (collection, source_cache) = &mut *SYSTEM_FONTS.lock().ok()?;
        let mut query = collection.query(source_cache);
        query.set_attributes(Attributes { weight: FontWeight::BOLD, ..Attributes::default() });
        query.set_fallbacks(FallbackKey::new(Script::from_bytes(*b"Hang"), None));
        let mut matching_font = None;
        query.matches_with(|font| {
            matching_font = font.charmap().and_then(|charmap| charmap.map(syllable)).map(|_| font.clone());
            if matching_font.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
        });
        let font = matching_font?;
        let family = InsertFontFamily { family: request.family.clone(), priority: FontPriority::Lowest };
        let data = FontData::from_blob(font.blob.into_raw_parts().0, font.index);
        Some(FontInsert { name: "bold hangul".into(), data, families: vec![family] })
    }
}
