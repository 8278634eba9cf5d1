//! The player's saves directory: where each save goes, and which was played last.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use jiff::{Timestamp, ZonedDateTime};
use rayon::prelude::*;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use super::atomic_file::write_atomically;
use super::format::{Save, SaveError, read_header};
use super::header::SaveHeader;
use super::retention::select_expired;

const QUICK_SAVE_FILE: &str = "quick.save";
/// Lists the saves that were last written or opened, latest first. Unlike a timestamp, it doesn't depend on
/// the system clock, and opening a save can update it without modifying the save.
const RECENT_FILE: &str = "recent.json";
const MAX_RECENT_COUNT: usize = 64;

/// The kind of a save, which determines its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveSlot {
    /// Has the given title, and stays until the player overwrites or deletes it.
    Named(String),
    /// One for each town.
    Quick,
    /// A new file each time. Older ones are thinned.
    Auto,
}

/// A file in the list of saves.
#[derive(Debug)]
pub struct SaveEntry {
    /// The file.
    pub path: PathBuf,
    /// Its header, or why that can't be read.
    pub header: Result<SaveHeader, SaveError>,
    /// The header's time, or else the file's modification time.
    pub saved_at: Timestamp,
}

impl SaveEntry {
    fn read(path: PathBuf) -> Self {
        let header = read_header(&path);
        let get_modified_time = || path.metadata().ok()?.modified().ok()?.try_into().ok();
        let saved_at =
            header.as_ref().ok().map(|header| header.saved_at).or_else(get_modified_time).unwrap_or_default();
        Self { path, header, saved_at }
    }

    /// Returns whether it is a town's quick save.
    pub fn is_quick(&self) -> bool {
        self.path.ends_with(QUICK_SAVE_FILE)
    }

    /// Returns whether it is an autosave.
    pub fn is_autosave(&self) -> bool {
        parse_autosave_number(&self.path).is_some()
    }
}

/// The directory of saves. It need not exist yet.
#[derive(Clone, Debug)]
pub struct SaveStore {
    directory: PathBuf,
}

impl SaveStore {
    /// Returns the store in `directory`, without accessing it.
    pub fn new(directory: PathBuf) -> Self {
        Self { directory }
    }

    /// Returns the directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Returns the path of the save called `title`. Only its ASCII letters and digits and its hash go into the
    /// file name; the title itself is stored in the file.
    pub fn get_named_path(&self, title: &str) -> PathBuf {
        let words =
            title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let slug: String = words.flat_map(|word| word.chars().chain(['-'])).take(40).collect();
        self.directory.join(format!("{}{:016x}.save", slug.to_lowercase(), xxh3_64(title.as_bytes())))
    }

    /// Returns `title`, followed by a number if a save already has it.
    pub fn find_unused_title(&self, title: &str) -> String {
        let numbered = (2..).map(|number| format!("{title} ({number})"));
        [title.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|candidate| !self.get_named_path(candidate).exists())
            .expect("the candidates are unbounded")
    }

    /// Returns the path of the quick save of the town `town_id`.
    pub fn get_quick_path(&self, town_id: u64) -> PathBuf {
        self.get_town_directory(town_id).join(QUICK_SAVE_FILE)
    }

    /// Returns a new path for the replay of a panic. Such files aren't listed among the saves.
    pub fn get_crash_path(&self) -> PathBuf {
        let time = ZonedDateTime::now().strftime("%Y%m%d-%H%M%S");
        self.directory.join(format!("crash-{time}-{}.replay", std::process::id()))
    }

    /// Writes `save` to `slot`, and marks it as played last. Older autosaves are deleted only after a new one
    /// is on disk.
    ///
    /// # Errors
    /// As for `Save::write`. No other file has then changed.
    pub fn write(&self, mut save: Save, slot: &SaveSlot) -> io::Result<()> {
        let town_id = save.header.identity.town;
        let path = match slot {
            SaveSlot::Named(title) => {
                save.header.title = Some(title.clone());
                self.get_named_path(title)
            }
            SaveSlot::Quick => self.get_quick_path(town_id),
            SaveSlot::Auto => {
                let number =
                    self.find_autosaves(town_id).last().map_or(1, |(number, _)| number.saturating_add(1));
                // The process id keeps two instances of the game from choosing the same name.
                self.get_town_directory(town_id).join(format!("auto-{number:06}-{}.save", std::process::id()))
            }
        };
        save.write(&path)?;
        self.mark_played(&path);
        if *slot == SaveSlot::Auto {
            self.delete_expired_autosaves(town_id);
            delete_abandoned_temporary_files(&self.get_town_directory(town_id));
        }
        Ok(())
    }

    /// Makes the save at `path`, which may lie outside the store, the one that "Continue" opens.
    pub fn mark_played(&self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let mut paths = self.read_recent_paths();
        paths.retain(|other| *other != path);
        paths.insert(0, path);
        // Relative paths stay valid when the directory is moved to another computer.
        let relative_paths: Vec<_> = paths
            .iter()
            .take(MAX_RECENT_COUNT)
            .map(|path| path.strip_prefix(&self.directory).unwrap_or(path))
            .collect();
        let file = self.directory.join(RECENT_FILE);
        let json = serde_json::to_vec_pretty(&relative_paths).map_err(io::Error::from);
        if json.and_then(|json| write_atomically(&file, &json)).is_err() {
            // Timestamps are a better guide than a list that is known to be stale.
            _ = fs::remove_file(file);
        }
    }

    /// Returns the saves that "Continue" tries, in order. It lists the directory only if the recent saves run out.
    pub fn iter_last_played(&self) -> impl Iterator<Item = SaveEntry> {
        let recent_paths = self.read_recent_paths();
        let recent = recent_paths.clone().into_iter().map(SaveEntry::read);
        let listed = std::iter::once_with(|| self.list_saves()).flatten();
        recent.chain(listed.filter(move |entry| !recent_paths.contains(&entry.path)))
    }

    /// Returns every save, damaged or not: those played lately, latest first, and then the others, newest
    /// first. It reads each header, so call it off the window's thread.
    pub fn list_saves(&self) -> Vec<SaveEntry> {
        let files = WalkDir::new(&self.directory).max_depth(2).into_iter().flatten();
        let paths: Vec<_> = files.map(|file| file.into_path()).filter(|path| is_listed(path)).collect();
        let mut entries: Vec<_> = paths.into_par_iter().map(SaveEntry::read).collect();
        let recent_paths = self.read_recent_paths();
        let now = Timestamp::now();
        entries.sort_by_cached_key(|entry| {
            let recent_index = recent_paths.iter().position(|path| *path == entry.path).unwrap_or(usize::MAX);
            // A time in the future came from a wrong clock, and says nothing about the order.
            (recent_index, entry.saved_at > now, Reverse((entry.saved_at, entry.path.clone())))
        });
        entries
    }

    /// Returns the autosaves of the town `town_id`, oldest first.
    pub fn list_autosaves(&self, town_id: u64) -> Vec<SaveEntry> {
        self.find_autosaves(town_id).into_iter().map(|(_, path)| SaveEntry::read(path)).collect()
    }

    fn read_recent_paths(&self) -> Vec<PathBuf> {
        let json = fs::read(self.directory.join(RECENT_FILE)).unwrap_or_default();
        let paths: Vec<PathBuf> = serde_json::from_slice(&json).unwrap_or_default();
        paths
            .iter()
            .take(MAX_RECENT_COUNT)
            .map(|path| self.directory.join(path))
            .filter(|path| path.is_file())
            .collect()
    }

    fn delete_expired_autosaves(&self, town_id: u64) {
        let mut entries = self.list_autosaves(town_id);
        // A save of a newer format, or one that can't be read just now, may be the tip of a branch.
        entries.retain(|entry| matches!(entry.header, Ok(_) | Err(SaveError::Damaged(_))));
        let autosaves: Vec<_> = entries
            .iter()
            .map(|entry| (parse_autosave_number(&entry.path).unwrap_or_default(), entry.header.as_ref().ok()))
            .collect();
        for index in select_expired(&autosaves) {
            // A file that can't be deleted now is selected again after the next autosave.
            _ = fs::remove_file(&entries[index].path);
        }
    }

    fn get_town_directory(&self, town_id: u64) -> PathBuf {
        self.directory.join(format!("town-{town_id:016x}"))
    }

    /// Returns the sequence numbers and paths, sorted by number rather than by time, which may be wrong.
    fn find_autosaves(&self, town_id: u64) -> Vec<(u64, PathBuf)> {
        let files = self.get_town_directory(town_id).read_dir().into_iter().flatten().flatten();
        let mut autosaves: Vec<_> =
            files.filter_map(|file| Some((parse_autosave_number(&file.path())?, file.path()))).collect();
        autosaves.sort();
        autosaves
    }
}

/// Deletes the hidden temporary files that a kill leaves. A recent one may belong to another running instance.
fn delete_abandoned_temporary_files(directory: &Path) {
    const MIN_AGE: Duration = Duration::from_secs(3600);
    for file in directory.read_dir().into_iter().flatten().flatten() {
        let is_temporary =
            file.file_name().to_str().is_some_and(|name| name.starts_with('.') && name.contains(".save."));
        let age = file.metadata().ok().and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        if is_temporary && age > Some(MIN_AGE) {
            _ = fs::remove_file(file.path());
        }
    }
}

fn is_listed(path: &Path) -> bool {
    path.is_file()
        && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("save"))
        && !crate::content::directory::is_ignored_path(path)
}

fn parse_autosave_number(path: &Path) -> Option<u64> {
    if !path.parent()?.file_name()?.to_str()?.starts_with("town-") {
        return None;
    }
    let stem = path.file_name()?.to_str()?.strip_prefix("auto-")?.strip_suffix(".save")?;
    stem.split('-').next()?.parse().ok()
}
