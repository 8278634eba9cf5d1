//! Runs the game's interface in `egui_kittest`, sends input to it, and queries what it shows.
//!
//! The clock advances only in `advance_time`. Input and waits take no game time, so a slow machine doesn't
//! expire a notice or move a character.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{
    Color32, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Order, PointerButton, Pos2, Rect, Role,
    Shape, TouchPhase, Ui, Vec2, pos2, vec2,
};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use maeul::app::{Host, Program, create_program};
use maeul::grid::Pos;
use maeul::mods::ModSelection;
use maeul::save::SaveEntry;
use maeul::sim::Simulation;
use maeul::tr;

use crate::fixture::{DEFAULT_SIZE, TIMEOUT, TOWN_FILE, TempHome, project_tile, replay_save};

/// The window size, in both pixels and points.
pub const WINDOW_SIZE: Vec2 = vec2(DEFAULT_SIZE[0] as f32, DEFAULT_SIZE[1] as f32);
/// The fill color of errors, warnings and destructive buttons.
pub const RED: Color32 = Color32::from_rgb(0xc0, 0x3c, 0x3c);
/// The longest frame that the game simulates in full, in seconds.
const FRAME_SECONDS: f64 = 0.25;

type FrameCallback = Box<dyn FnMut(&mut Ui, &mut Host) -> ControlFlow<bool>>;

/// The state of the program, which takes the place of the window's frame loop.
#[derive(Default)]
struct ProgramState {
    /// `None` before the start and after the exit.
    run_frame: Option<FrameCallback>,
    host: Host,
    /// After the exit, whether it was successful.
    exit_status: Option<bool>,
}

impl ProgramState {
    fn update(ui: &mut Ui, state: &mut Self) {
        if let Some(run_frame) = &mut state.run_frame
            && let ControlFlow::Break(is_success) = run_frame(ui, &mut state.host)
        {
            state.exit_status = Some(is_success);
            state.run_frame = None;
        }
    }
}

/// A running game with its own home directory.
pub struct UiHarness {
    /// Declared before `home`, so that the game stops before its directory is deleted.
    kittest: Harness<'static, ProgramState>,
    pub home: TempHome,
}

/// Lifecycle and time.
impl UiHarness {
    /// Starts the game in the unmodified test town.
    pub fn with_default_town() -> Self {
        Self::open_town(TempHome::with_default_town())
    }

    /// Starts the game in the town that `home` contains.
    pub fn open_town(home: TempHome) -> Self {
        let town_path = home.path().join(TOWN_FILE);
        Self::start(home, Some(town_path))
    }

    /// Starts the game with `file`, a path or a scenario's name, or else on the title screen.
    pub fn start(home: TempHome, file: Option<PathBuf>) -> Self {
        let mod_selection = ModSelection::Installed(home.paths.clone());
        let mut program = create_program(file, mod_selection, home.paths.clone()).unwrap();
        let mut kittest = Harness::builder()
            .with_step_dt(0.0)
            .build_ui_state(ProgramState::update, ProgramState::default());
        // The builder accepts no context, and the program needs its own for the fonts and options.
        kittest.ctx = create_context(&program);
        kittest.ctx.enable_accesskit();
        kittest.set_size(WINDOW_SIZE);
        let state = kittest.state_mut();
        state.host.window_size = WINDOW_SIZE;
        state.run_frame = Some(Box::new(move |ui, host| program.run_frame(ui, host)));
        let mut harness = Self { kittest, home };
        harness.process_input();
        harness
    }

    /// Stops the game without saving, and returns its home directory.
    pub fn into_home(self) -> TempHome {
        self.home
    }

    /// Stops the game without saving, starts it on the title screen, and clicks "Continue".
    pub fn restart_and_continue(self) -> Self {
        let mut harness = Self::start(self.into_home(), None);
        harness.click_button(&tr!("title-continue"));
        harness.wait_for_button(&tr!("menu"));
        harness
    }

    /// Sends the request that the close button or a termination signal sends.
    pub fn request_close(&mut self) {
        self.kittest.state_mut().host.is_close_requested = true;
        self.process_input();
    }

    /// Waits for the game to exit, and returns whether it reported success.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> bool {
        self.wait_until("the game exits", |harness| harness.kittest.state().exit_status.is_some());
        self.kittest.state().exit_status.unwrap()
    }

    /// Runs frames until the interface's clock has advanced by at least `seconds`.
    pub fn advance_time(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME_SECONDS).ceil() as usize {
            self.kittest.input_mut().time = Some(self.kittest.ctx.time() + FRAME_SECONDS);
            self.kittest.step();
        }
        self.process_input();
    }

    /// Runs frames, without advancing the clock, until `condition` is true. It is for background threads.
    ///
    /// # Panics
    /// Panics after `TIMEOUT`, with `description` and the visible text.
    #[track_caller]
    pub fn wait_until(&mut self, description: &str, mut condition: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !condition(self) {
            assert!(
                Instant::now() < deadline,
                "timed out waiting until {description}; visible text: {:?}",
                self.get_texts_in(Rect::EVERYTHING)
            );
            std::thread::sleep(Duration::from_millis(2));
            self.process_input();
        }
    }

    /// Runs one frame for each queued event, as the window does, and two more: egui measures a new panel in
    /// its first frame, and shows it in the second.
    fn process_input(&mut self) {
        self.kittest.run_steps(3);
    }
}

fn create_context<P: Program>(_program: &P) -> egui::Context {
    P::new_context()
}

/// Queries.
impl UiHarness {
    /// Returns the bounds of the enabled button with `label`. While a dialog is open, only its own buttons
    /// are searched.
    ///
    /// # Panics
    /// Panics if several buttons match.
    #[track_caller]
    pub fn find_button(&self, label: &str) -> Option<Rect> {
        let search_area = self.find_dialog().unwrap_or(Rect::EVERYTHING);
        let is_enabled = |node: &Node| !node.accesskit_node().is_disabled();
        let buttons = self.kittest.query_all_by_role_and_label(Role::Button, label).filter(is_enabled);
        let matches: Vec<_> =
            buttons.map(|node| node.rect()).filter(|&rect| search_area.contains_rect(rect)).collect();
        assert!(matches.len() <= 1, "several buttons have the label {label:?}: {matches:?}");
        matches.first().copied()
    }

    /// Waits for the enabled button with `label`, and returns its bounds.
    #[track_caller]
    pub fn wait_for_button(&mut self, label: &str) -> Rect {
        self.wait_until(&format!("the button {label:?} exists"), |harness| {
            harness.find_button(label).is_some()
        });
        self.find_button(label).unwrap()
    }

    /// Returns the bounds of the first visible text that contains `substring`. Unlike `find_button`, it also
    /// finds text that is painted without an accessibility label.
    pub fn find_text(&self, substring: &str) -> Option<Rect> {
        self.list_texts().into_iter().find(|(text, _)| text.contains(substring)).map(|(_, rect)| rect)
    }

    /// Waits for visible text that contains `substring`, and returns its bounds.
    #[track_caller]
    pub fn wait_for_text(&mut self, substring: &str) -> Rect {
        self.wait_until(&format!("the text {substring:?} is visible"), |harness| {
            harness.find_text(substring).is_some()
        });
        self.find_text(substring).unwrap()
    }

    /// Returns each visible text whose center is in `area`, in paint order.
    pub fn get_texts_in(&self, area: Rect) -> Vec<String> {
        let texts = self.list_texts().into_iter();
        texts.filter(|(_, rect)| area.contains(rect.center())).map(|(text, _)| text).collect()
    }

    /// Returns the bounds of the open modal dialog, or `None` if there is none.
    pub fn find_dialog(&self) -> Option<Rect> {
        self.kittest.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id))
    }

    /// Returns the bounds of the topmost panel at `position`, or `None` if the map is uncovered there.
    pub fn find_panel_at(&self, position: Pos2) -> Option<Rect> {
        let layer =
            self.kittest.ctx.layer_id_at(position).filter(|layer| layer.order != Order::Background)?;
        self.kittest.ctx.memory(|memory| memory.area_rect(layer.id))
    }

    /// Waits for visible text that contains `substring`, and returns the bounds of its panel.
    #[track_caller]
    pub fn wait_for_panel(&mut self, substring: &str) -> Rect {
        let text_rect = self.wait_for_text(substring);
        self.find_panel_at(text_rect.center()).expect("the text should be on a panel")
    }

    /// Returns whether the last frame painted a box filled with `color` at `position`.
    pub fn has_fill_at(&self, position: Pos2, color: Color32) -> bool {
        self.list_shapes().into_iter().any(|(shape, _)| {
            let Shape::Mesh(mesh) = shape else { return false };
            let vertices = mesh.vertices.iter().filter(|vertex| vertex.color == color);
            Rect::from_points(&Vec::from_iter(vertices.map(|vertex| vertex.pos))).contains(position)
        })
    }

    /// Returns the last frame's shapes with their clip rectangles, flattened and in paint order.
    pub fn list_shapes(&self) -> Vec<(&Shape, Rect)> {
        fn flatten_shape<'a>(shape: &'a Shape, clip_rect: Rect, output: &mut Vec<(&'a Shape, Rect)>) {
            if let Shape::Vec(children) = shape {
                for child in children {
                    flatten_shape(child, clip_rect, output);
                }
            } else {
                output.push((shape, clip_rect));
            }
        }
        let mut shapes = Vec::new();
        for ClippedShape { shape, clip_rect, .. } in &self.kittest.output().shapes {
            flatten_shape(shape, *clip_rect, &mut shapes);
        }
        shapes
    }

    fn list_texts(&self) -> Vec<(String, Rect)> {
        let texts = self.list_shapes().into_iter().filter_map(|(shape, clip_rect)| {
            let Shape::Text(text_shape) = shape else { return None };
            let rect = text_shape.visual_bounding_rect().intersect(clip_rect);
            rect.is_positive().then(|| (text_shape.galley.text().to_owned(), rect))
        });
        texts.collect()
    }
}

/// Input. Clicks are pointer events, not accessibility actions, so that they miss a covered widget.
impl UiHarness {
    /// Waits for the enabled button with `label`, and clicks its center.
    #[track_caller]
    pub fn click_button(&mut self, label: &str) {
        let rect = self.wait_for_button(label);
        self.click_at(rect.center());
    }

    /// Clicks `tile` of the test town, whose camera must not have moved.
    pub fn click_tile(&mut self, tile: Pos) {
        self.click_at(get_tile_center(tile));
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.drag_with(PointerButton::Primary, position, position);
    }

    pub fn right_click_at(&mut self, position: Pos2) {
        self.drag_with(PointerButton::Secondary, position, position);
    }

    /// Drags from `start` to `end` with the primary button.
    pub fn drag(&mut self, start: Pos2, end: Pos2) {
        self.drag_with(PointerButton::Primary, start, end);
    }

    fn drag_with(&mut self, button: PointerButton, start: Pos2, end: Pos2) {
        for (pos, pressed) in [(start, true), (end, false)] {
            self.kittest.hover_at(pos);
            self.kittest.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.process_input();
    }

    pub fn move_pointer(&mut self, position: Pos2) {
        self.kittest.hover_at(position);
        self.process_input();
    }

    /// Turns the wheel at `position`. A positive `notch_count` scrolls up.
    pub fn scroll_at(&mut self, position: Pos2, notch_count: f32) {
        self.kittest.hover_at(position);
        self.kittest.event(Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(0.0, notch_count),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
        self.process_input();
    }

    pub fn press_key(&mut self, key: Key) {
        self.kittest.key_press(key);
        self.process_input();
    }

    /// Presses `key` with Ctrl, or with Command on macOS.
    pub fn press_shortcut(&mut self, key: Key) {
        self.kittest.key_press_modifiers(Modifiers::COMMAND, key);
        self.process_input();
    }

    /// Types `text` into the focused field.
    pub fn type_text(&mut self, text: &str) {
        self.kittest.event(Event::Text(text.to_owned()));
        self.process_input();
    }
}

/// Game actions.
impl UiHarness {
    /// Presses the quick-save key, waits for the file, and returns it. No dialog may be open.
    #[track_caller]
    pub fn quick_save(&mut self) -> SaveEntry {
        let previous_save = self.home.find_quick_save_after(None);
        self.press_key(Key::F5);
        self.wait_until("the quick save is written", |harness| {
            harness.home.find_quick_save_after(previous_save.as_ref()).is_some()
        });
        self.home.find_quick_save_after(None).unwrap()
    }

    /// Returns the current state of the town, by quick saving and replaying the save.
    #[track_caller]
    pub fn capture_simulation(&mut self) -> Simulation {
        replay_save(&self.quick_save())
    }

    /// Selects the card of the test town's fountain.
    pub fn select_fountain(&mut self) {
        self.click_button(&tr!("tab-deco"));
        self.click_button("Test Fountain");
    }

    /// Builds a fountain on `tile`, and deselects the card.
    pub fn build_fountain(&mut self, tile: Pos) {
        self.select_fountain();
        self.click_tile(tile);
        self.press_key(Key::Escape);
    }
}

/// Returns the screen position of `tile` in the test town, with the initial camera.
pub fn get_tile_center(tile: Pos) -> Pos2 {
    let [x, y] = project_tile(tile);
    pos2(x as f32, y as f32)
}
