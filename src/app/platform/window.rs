//! Opens the window and runs the frame loop.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::{clipboard_set, screen_size, set_fullscreen, set_window_size};
use macroquad::texture::get_screen_data;
use macroquad::window::{Conf, next_frame};

use super::frame_limiter::FrameLimiter;
use super::input::InputCollector;
use super::renderer::{DRAW_CALL_CAPACITY, Renderer};
use super::signals;
use crate::art::Bitmap;
use crate::content::Diagnostic;

/// Distinguishes the panic with which macroquad reports a missing display from any later panic.
static HAS_WINDOW_OPENED: AtomicBool = AtomicBool::new(false);
/// Carries the result out of `run_frame_loop`, since macroquad discards the future's output.
static IS_EXIT_SUCCESSFUL: AtomicBool = AtomicBool::new(false);

/// The state that the window and the program exchange, besides input and shapes.
#[derive(Default)]
pub struct Host {
    /// In physical pixels.
    pub window_size: egui::Vec2,
    /// Set by the close button or a termination signal. It stays set until the program clears it.
    pub is_close_requested: bool,
    /// Set by the program, and applied after the frame.
    pub is_full_screen: bool,
    /// Set by the program. The window clears it after the frame, and fills `screenshot`.
    pub is_screenshot_requested: bool,
    /// The previous frame, if a screenshot was requested in it.
    pub screenshot: Option<Bitmap>,
}

/// A user interface that the window, or a test, drives frame by frame.
pub trait Program {
    /// Creates the egui context, with its fonts and style.
    fn new_context() -> egui::Context;

    /// Runs one frame. `Break(is_success)` closes the window.
    ///
    /// A frame that shows an animation must request a repaint: otherwise the window idles until there is input.
    fn run_frame(&mut self, ui: &mut egui::Ui, host: &mut Host) -> ControlFlow<bool>;

    /// Called after `run_frame` has panicked. The next frame gets a new egui context.
    fn recover_from_panic(&mut self);
}

/// Opens the window and runs `program` until it closes. Returns whether it exited successfully.
///
/// # Errors
/// Fails if there is no display with OpenGL, or if the signal handler can't be installed.
pub fn run_window(program: impl Program + 'static) -> Result<bool, Diagnostic> {
    let miniquad_conf = Conf {
        window_title: "Maeul".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: None,
        ..Conf::default()
    };
    let conf = macroquad::conf::Conf {
        miniquad_conf,
        draw_call_vertex_capacity: DRAW_CALL_CAPACITY,
        draw_call_index_capacity: DRAW_CALL_CAPACITY,
        ..Default::default()
    };
    signals::install_handler()
        .map_err(|error| Diagnostic::new(format!("can't handle termination signals: {error}")))?;
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if HAS_WINDOW_OPENED.load(Ordering::Relaxed) {
            previous_hook(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, run_frame_loop(program))
    })) {
        Err(payload) if HAS_WINDOW_OPENED.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        _ if HAS_WINDOW_OPENED.load(Ordering::Relaxed) => Ok(IS_EXIT_SUCCESSFUL.load(Ordering::Relaxed)),
        _ => Err(Diagnostic::new("there is no display with OpenGL to open the game on")
            .with_help("`maeul simulate starter --seconds 60` runs a town without one")),
    }
}

async fn run_frame_loop<P: Program>(mut program: P) {
    HAS_WINDOW_OPENED.store(true, Ordering::Relaxed);
    prevent_quit();
    // Mesa frees and reallocates megabytes in each frame. By default glibc returns them to the kernel each
    // time, which costs a quarter of the frame rate with software rendering.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` only sets a parameter of the C allocator, under that allocator's lock.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
    }
    let mut context = P::new_context();
    let mut input = InputCollector::new();
    let mut renderer = Renderer::new();
    let mut frame_limiter = FrameLimiter::new();
    let mut host = Host::default();
    let mut control_flow = ControlFlow::Continue(());
    let mut size_before_toggle = host.window_size;
    while control_flow.is_continue() {
        #[cfg(windows)]
        super::win32::refuse_dropped_files();
        let was_full_screen = host.is_full_screen;
        host.window_size = screen_size().into();
        host.is_close_requested |= is_quit_requested() | signals::take_pending();
        let run_frame = || {
            context.run_ui(input.collect_raw_input(context.zoom_factor()), |ui| {
                control_flow = program.run_frame(ui, &mut host)
            })
        };
        match panic::catch_unwind(AssertUnwindSafe(run_frame)) {
            Ok(output) => {
                for command in &output.platform_output.commands {
                    if let egui::OutputCommand::CopyText(text) = command {
                        clipboard_set(text);
                    }
                }
                renderer.draw_frame(&context, output);
            }
            Err(_) => {
                program.recover_from_panic();
                context = P::new_context();
                renderer = Renderer::new();
            }
        }
        host.screenshot = std::mem::take(&mut host.is_screenshot_requested).then(capture_screen);
        if host.is_full_screen != was_full_screen {
            set_fullscreen(host.is_full_screen);
            // On Windows, the window would keep the screen's size after leaving full screen.
            let windowed_size = std::mem::replace(&mut size_before_toggle, host.window_size);
            if cfg!(windows) && !host.is_full_screen {
                set_window_size(windowed_size.x as u32, windowed_size.y as u32);
            }
        }
        // Wait before presenting the frame: events are read right after that, so the input is fresh.
        frame_limiter.wait_for_next_frame(&context, input.has_recent_input(), input.has_focus());
        next_frame().await;
    }
    IS_EXIT_SUCCESSFUL.store(control_flow == ControlFlow::Break(true), Ordering::Relaxed);
}

fn capture_screen() -> Bitmap {
    let image = get_screen_data();
    let (width, height) = (image.width(), image.height());
    // OpenGL stores rows from bottom to top.
    let rows = image.get_image_data().chunks(width.max(1)).rev();
    Bitmap {
        width,
        height,
        data: rows.flatten().map(|&[red, green, blue, _]| [red, green, blue, 255]).collect(),
    }
}
