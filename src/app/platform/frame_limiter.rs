//! Limits the frame rate: macroquad has no limiter, and not every driver waits for vsync.

use std::fs::File;
use std::io::{LineWriter, Write};
use std::time::{Duration, Instant};

use super::signals;

const FRAME_INTERVAL: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Applies while the window is idle or unfocused.
const THROTTLED_FRAME_INTERVAL: Duration = Duration::from_millis(100);
/// Frames continue for this long after the last activity, so that tooltips and panel layouts can update.
const IDLE_TIMEOUT: Duration = Duration::from_millis(600);

/// Sleeps between frames.
pub struct FrameLimiter {
    deadline: Instant,
    /// The last frame with input or a repaint request.
    last_activity_time: Instant,
    event_probe: Option<X11EventProbe>,
    /// The file that `MAEUL_FRAME_LOG` names. It gets each frame's total and busy time, in milliseconds.
    frame_log: Option<LineWriter<File>>,
    frame_start_time: Instant,
}

impl FrameLimiter {
    /// Creates the limiter. Call it on the window's thread, after the window has opened.
    pub fn new() -> Self {
        let log_file = std::env::var_os("MAEUL_FRAME_LOG").and_then(|path| File::create(path).ok());
        let now = Instant::now();
        Self {
            deadline: now,
            last_activity_time: now,
            event_probe: X11EventProbe::new(),
            frame_log: log_file.map(LineWriter::new),
            frame_start_time: now,
        }
    }

    /// Blocks until the next frame is due. An idle X11 window blocks until an event, a signal or a repaint request.
    pub fn wait_for_next_frame(&mut self, context: &egui::Context, has_input: bool, has_focus: bool) {
        let busy_time = self.frame_start_time.elapsed();
        if has_input || context.has_requested_repaint() {
            self.last_activity_time = Instant::now();
        }
        let is_idle = self.last_activity_time.elapsed() > IDLE_TIMEOUT;
        let is_throttled = is_idle || !(has_focus || has_input);
        let interval = if is_throttled { THROTTLED_FRAME_INTERVAL } else { FRAME_INTERVAL };
        // The next frame compensates for a late one, by at most half an interval.
        self.deadline = (self.deadline + interval).max(Instant::now() - FRAME_INTERVAL / 2);
        match &self.event_probe {
            Some(event_probe) if is_throttled => {
                let is_due =
                    || if is_idle { context.has_requested_repaint() } else { Instant::now() > self.deadline };
                while !event_probe.has_pending_events() && !signals::is_pending() && !is_due() {
                    std::thread::sleep(FRAME_INTERVAL);
                }
                self.deadline = Instant::now();
            }
            _ => std::thread::sleep(self.deadline.saturating_duration_since(Instant::now())),
        }
        let frame_time = std::mem::replace(&mut self.frame_start_time, Instant::now()).elapsed();
        if let Some(frame_log) = &mut self.frame_log {
            _ = writeln!(
                frame_log,
                "{:.2} {:.2}",
                frame_time.as_secs_f64() * 1e3,
                busy_time.as_secs_f64() * 1e3
            );
        }
    }
}

/// Checks for pending window events without drawing a frame. macroquad's blocking event loop is unsuitable,
/// since a changed config file could not wake it.
#[cfg(target_os = "linux")]
struct X11EventProbe {
    xlib: x11_dl::xlib::Xlib,
    display: *mut x11_dl::xlib::Display,
}

#[cfg(target_os = "linux")]
impl X11EventProbe {
    fn new() -> Option<Self> {
        // SAFETY: the function has no parameters, and returns null unless this thread has a GLX context.
        let display = unsafe { (x11_dl::glx::Glx::open().ok()?.glXGetCurrentDisplay)() };
        let xlib = x11_dl::xlib::Xlib::open().ok()?;
        if display.is_null() {
            return None;
        }
        // miniquad subscribes to mouse motion in all windows, which would keep this one from idling.
        if let Ok(xinput) = x11_dl::xinput2::XInput2::open() {
            let mut empty_mask_bits = [0; 4];
            let mut mask = x11_dl::xinput2::XIEventMask {
                deviceid: x11_dl::xinput2::XIAllDevices,
                mask_len: 4,
                mask: empty_mask_bits.as_mut_ptr(),
            };
            // SAFETY: the display is open, and the mask outlives the call.
            unsafe { (xinput.XISelectEvents)(display, (xlib.XDefaultRootWindow)(display), &mut mask, 1) };
        }
        Some(Self { xlib, display })
    }

    fn has_pending_events(&self) -> bool {
        // SAFETY: `display` belongs to the window, which outlives the frame loop, and this is its thread.
        unsafe { (self.xlib.XPending)(self.display) > 0 }
    }
}

/// Other platforms have no probe, so an idle window is redrawn at `THROTTLED_FRAME_INTERVAL`.
#[cfg(not(target_os = "linux"))]
enum X11EventProbe {}

#[cfg(not(target_os = "linux"))]
impl X11EventProbe {
    fn new() -> Option<Self> {
        None
    }

    fn has_pending_events(&self) -> bool {
        match *self {}
    }
}
