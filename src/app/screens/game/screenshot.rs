//! Writes screenshots to disk.

use std::path::Path;

use crate::app::ui::notification_queue::Notifications;
use crate::art::Bitmap;
use crate::{save, tr};

/// Writes `bitmap` to `directory` as a PNG that is named by the local time, and shows the result.
pub fn save_screenshot(bitmap: &Bitmap, directory: &Path, notifications: &mut Notifications) {
    let local_time = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system());
    let path = directory.join(local_time.strftime("maeul-%Y%m%d-%H%M%S-%3f.png").to_string());
    match save::write_atomically(&path, &bitmap.to_png()) {
        Ok(()) => notifications.show_info(tr!("screenshot-saved", file = path.display().to_string())),
        Err(error) => notifications.show_warning(tr!("screenshot-failed", cause = error.to_string())),
    }
}
