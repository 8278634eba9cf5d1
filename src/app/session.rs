//! Runs a simulation in real time, and records its commands in the journal.

use std::time::{Duration, Instant};

use crate::content::{Config, TICKS_PER_SECOND};
use crate::i18n;
use crate::save::{Journal, JournalPoint, OpenedGame, Save, TownIdentity};
use crate::scenario::{Game, ScenarioConfig};
use crate::sim::{Command, CommandError, Simulation, Town};

/// The selectable multiples of the normal tick rate.
pub const GAME_SPEEDS: [u32; 3] = [1, 2, 4];
/// A longer interval between frames is a suspend or a stall, and the simulation doesn't catch up on it.
const MAX_DELTA_SECONDS: f32 = 0.25;
/// The simulation time per frame. A town too large for its speed slows down instead of freezing the window.
const TICK_BUDGET: Duration = Duration::from_millis(14);
/// Without input, a tick that has started may run until this much of the frame has elapsed.
const IDLE_TICK_BUDGET: Duration = Duration::from_millis(45);

/// A game in progress.
pub struct Session {
    pub simulation: Simulation,
    pub journal: Journal,
    pub identity: TownIdentity,
    pub config: Config,
    pub scenario_config: Option<ScenarioConfig>,
    /// One of `GAME_SPEEDS`.
    pub speed: u32,
    pub is_paused: bool,
    /// The town only runs behind the title dialog, and is never saved.
    pub is_title_background: bool,
    /// The ticks that are due. Between frames it is a fraction of one tick.
    tick_accumulator: f32,
    /// A day has ended that `run_due_ticks` hasn't reported.
    has_day_ended: bool,
    /// The moving average of the achieved speed divided by `speed`.
    achieved_speed_ratio: f32,
    /// The undone commands, latest last. Redo applies the command again.
    redo_stack: Vec<Command>,
}

impl Session {
    /// Starts a session for `opened`, with the speed and pause state that it was saved with.
    pub fn new(opened: OpenedGame, is_title_background: bool) -> Self {
        let OpenedGame { game, identity, journal, view_state, .. } = opened;
        let Game { simulation, config, scenario_config, .. } = game;
        let journal = journal.unwrap_or_else(|| Journal::new(simulation.town()));
        let saved_speed = view_state.map(|view_state| view_state.speed);
        Self {
            simulation,
            journal,
            identity,
            config,
            scenario_config,
            speed: saved_speed.filter(|speed| GAME_SPEEDS.contains(speed)).unwrap_or(GAME_SPEEDS[0]),
            is_paused: view_state.is_some_and(|view_state| view_state.is_paused),
            is_title_background,
            tick_accumulator: 0.0,
            has_day_ended: false,
            achieved_speed_ratio: 1.0,
            redo_stack: Vec::new(),
        }
    }

    pub fn town(&self) -> &Town {
        self.simulation.town()
    }

    /// Returns the town's localized name.
    pub fn get_town_name(&self) -> String {
        i18n::translate_town_name(self.town().campaign().map(|campaign| &*campaign.id), &self.identity.name)
    }

    /// Returns the town's name and its in-game time, which is the default title of a save.
    pub fn format_name_and_time(&self) -> String {
        format!("{}, {}", self.get_town_name(), i18n::format_day_and_time(self.town().calendar_time()))
    }

    /// Returns the achieved speed, or `None` if the town is paused or reaches nearly the selected speed.
    pub fn get_reduced_speed(&self) -> Option<f32> {
        (self.achieved_speed_ratio < 0.85 && !self.is_paused)
            .then_some(self.achieved_speed_ratio.max(0.0) * self.speed as f32)
    }

    /// Returns the thousandths of a tick since the last tick, for interpolation.
    pub fn get_milliticks(&self) -> u64 {
        if self.simulation.is_mid_tick() { 0 } else { (self.tick_accumulator * 1000.0) as u64 }
    }

    /// Runs the ticks for `delta_seconds` of real time, within the frame's budget. Returns whether a day ended.
    ///
    /// With `is_interacting`, a long tick is suspended sooner, so that input stays responsive.
    pub fn run_due_ticks(&mut self, delta_seconds: f32, is_interacting: bool) -> bool {
        let delta_seconds = delta_seconds.min(MAX_DELTA_SECONDS);
        let due_ticks = delta_seconds * (TICKS_PER_SECOND as u32 * self.speed) as f32;
        self.tick_accumulator += due_ticks;
        let start_time = Instant::now();
        let timeout = if is_interacting { TICK_BUDGET } else { IDLE_TICK_BUDGET };
        while (self.tick_accumulator >= 1.0 || self.simulation.is_mid_tick())
            && !self.has_day_ended
            && start_time.elapsed() < TICK_BUDGET
        {
            if !self.simulation.is_mid_tick() {
                self.tick_accumulator -= 1.0;
            }
            self.has_day_ended =
                self.journal.step_until(&mut self.simulation, || start_time.elapsed() > timeout);
        }
        let dropped_ticks = if self.has_day_ended { 0.0 } else { self.tick_accumulator.floor() };
        self.achieved_speed_ratio +=
            (1.0 - dropped_ticks / due_ticks.max(1e-6) - self.achieved_speed_ratio) * delta_seconds;
        self.tick_accumulator = self.tick_accumulator.fract();
        if self.has_day_ended {
            self.journal.trim_expired();
        }
        std::mem::take(&mut self.has_day_ended)
    }

    /// Completes a suspended tick. It must precede anything that modifies, saves or rewinds the town.
    pub fn finish_tick(&mut self) {
        if self.simulation.is_mid_tick() {
            self.has_day_ended |= self.journal.step(&mut self.simulation);
        }
    }

    /// Applies and records `command`. A construction command clears the redo stack.
    ///
    /// # Errors
    /// Fails if the simulation rejects `command`.
    pub fn apply_command(&mut self, command: Command) -> Result<(), CommandError> {
        self.finish_tick();
        let is_construction = command.is_construction();
        self.journal.apply_command(&mut self.simulation, command)?;
        if is_construction {
            self.redo_stack.clear();
        }
        Ok(())
    }

    /// Undoes the last construction command, and pushes it on the redo stack.
    ///
    /// # Errors
    /// Fails if there is no such command, or if it can no longer be undone.
    pub fn undo(&mut self) -> Result<(), CommandError> {
        self.finish_tick();
        let last_command = self.town().last_undoable_command().cloned();
        self.journal.apply_command(&mut self.simulation, Command::Undo)?;
        if let Some(command) = last_command {
            self.redo_stack.push(command);
        }
        Ok(())
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    /// Applies the last undone command, which stays on the stack if it fails. `None` if there is none.
    pub fn redo(&mut self) -> Option<Result<(), CommandError>> {
        let command = self.redo_stack.last()?.clone();
        self.finish_tick();
        let result = self.journal.apply_command(&mut self.simulation, command);
        if result.is_ok() {
            self.redo_stack.pop();
        }
        Some(result)
    }

    /// Replaces the config. Returns whether that changed the town's catalog.
    pub fn apply_config(&mut self, config: Config) -> bool {
        self.config = config;
        self.finish_tick();
        self.journal.apply_config(&mut self.simulation, &self.config)
    }

    /// Replaces the simulation with `past_simulation`, which is the town at `point`, and starts a new branch.
    pub fn restore_past(&mut self, point: JournalPoint, mut past_simulation: Simulation) {
        past_simulation.dispatcher = std::mem::take(&mut self.simulation.dispatcher);
        self.simulation = past_simulation;
        self.journal.truncate(point);
        self.identity.start_branch(self.journal.get_branch_position(point));
        self.redo_stack.clear();
        self.journal.apply_config(&mut self.simulation, &self.config);
    }

    /// Adds a checkpoint of the current state to the journal, and returns a save that ends with it.
    pub fn create_save(&mut self) -> Save {
        self.finish_tick();
        self.journal.add_checkpoint(self.simulation.town());
        self.create_replay()
    }

    /// Returns a save with the existing checkpoints and the commands since.
    ///
    /// It doesn't read the town, which a panic may have left inconsistent.
    pub fn create_replay(&self) -> Save {
        Save::new(self.identity.clone(), self.scenario_config.clone(), self.journal.clone())
    }
}
