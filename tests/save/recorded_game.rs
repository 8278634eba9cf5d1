//! A simulation with a journal, and an independent record of its state hash at every journal point.

use std::path::Path;

use maeul::grid::Pos;
use maeul::save::{Divergence, Journal, JournalPoint, Replayer, Save, TownIdentity};
use maeul::sim::{Command, ManagementCommand, Rng, ScriptStep, Simulation, StateHash, Subject, Tick};
use serde_json::json;

use crate::support::{TownFixture, random};

/// A game that is driven through its journal, as the window does it.
pub struct RecordedGame {
    pub simulation: Simulation,
    pub journal: Journal,
    /// The state hash after each tick and each accepted command.
    pub state_hashes: Vec<(JournalPoint, StateHash)>,
}

/// Returns a random town with short days and a script.
pub fn create_random_town(seed: u64) -> TownFixture {
    let create_step = |index: i16| ScriptStep {
        tick: Tick(70 * index as u64),
        command: Command::BuildRoad(vec![Pos::new(index, 2)]),
    };
    random::generate_town(seed)
        .with_config("rules.day_length", 10)
        .with_script((1..9).map(create_step).collect())
}

/// Returns a campaign town with 10-second days and 40-second years, whose gold is always below `broke_below`.
pub fn create_campaign_town() -> TownFixture {
    let upgrade_goal = json!([{ "of": "upgrades", "reach": 1 }]);
    TownFixture::new(&["H===>S", "F.__.G"])
        .with_config("rules.day_length", 10)
        .with_config("rules.campaign.broke_below", 100_000)
        .with_config("rules.campaign.relief_after", 25)
        .with_config(
            "facilities.shop.levels",
            json!([{ "cost": 300, "buffs": { "price": 10 }, "upkeep": 7 }]),
        )
        .with_config("facilities.lamp.extra", json!({ "night": { "price": 20 }, "winter": { "envir": 3 } }))
        .with_config("combos.pair", json!({ "members": ["shop", "lamp"], "buffs": { "envir": 6 } }))
        .with_config(
            "festivals.fair",
            json!({ "cost": 50, "lasts": 4, "visitors": 100, "buffs": { "price": 2 } }),
        )
        .with_config("ranks.hamlet", json!({ "stars": 1, "prize": 111, "goals": upgrade_goal }))
        .with_campaign(
            json!({ "win": upgrade_goal, "lose": [{ "of": "closures", "reach": 1 }], "last_year": 2,
            "lessons": [{ "say": "Hello", "card": "shop", "at": [5, 0] }] }),
        )
        .with_residents(3, [0, 0], 1000)
}

impl RecordedGame {
    /// Starts a game at tick 0.
    pub fn new(fixture: &TownFixture) -> Self {
        let simulation = fixture.build_simulation();
        let mut game =
            Self { journal: Journal::new(simulation.town()), simulation, state_hashes: Vec::new() };
        game.record_state_hash();
        game
    }

    /// Builds one shop on the first day and one on the second, and stops at tick 440, on the third.
    pub fn play_village() -> Self {
        let fixture = TownFixture::new(&["H===>S", "F....G"]).with_config("rules.day_length", 10);
        let mut game = Self::new(&fixture.with_residents(3, [0, 0], 1000));
        for x in [1, 2] {
            game.run_ticks(110);
            game.build_facility("shop", x);
            game.run_ticks(110);
        }
        game
    }

    /// Plays a year and a second of a campaign that is won immediately, populating every part of its state.
    pub fn play_campaign() -> Self {
        let mut game = Self::new(&create_campaign_town());
        let town = game.simulation.town();
        let shop_position = Pos::new(5, 0);
        let hold_fair =
            Command::Manage(ManagementCommand::StartFestival(town.catalog().festivals.find("fair").unwrap()));
        let rename_shop = Command::Rename(
            Subject::Facility(town.tiles().get_facility_id_at(shop_position).unwrap()),
            "The Plum".into(),
        );
        game.apply_command(Command::Manage(ManagementCommand::SetTutorialProgress(1)));
        game.apply_command(Command::Upgrade(shop_position));
        game.build_facility("lamp", 4);
        game.apply_command(rename_shop);
        game.run_ticks(790);
        game.apply_command(hold_fair);
        game.apply_command(Command::BuyLand(Pos::new(2, 1)));
        game.apply_command(Command::Swap(Pos::new(0, 1), Pos::new(5, 1)));
        game.run_ticks(30);
        game
    }

    /// Returns the hash of the current state.
    pub fn compute_hash(&self) -> StateHash {
        self.simulation.town().to_snapshot().compute_hash()
    }

    fn record_state_hash(&mut self) {
        self.state_hashes.push((self.journal.end_point(), self.compute_hash()));
    }

    /// Applies and records `command`. A rejected command is ignored.
    pub fn apply_command(&mut self, command: Command) {
        if self.journal.apply_command(&mut self.simulation, command).is_ok() {
            self.record_state_hash();
        }
    }

    /// Builds the facility `key` at `[x, 1]`.
    pub fn build_facility(&mut self, key: &str, x: i16) {
        let prototype = self.simulation.town().catalog().facilities.find(key).unwrap();
        self.apply_command(Command::Build { prototype, position: Pos::new(x, 1), is_rotated: false });
    }

    /// Runs and records `tick_count` ticks.
    pub fn run_ticks(&mut self, tick_count: u64) {
        for _ in 0..tick_count {
            self.journal.step(&mut self.simulation);
            self.record_state_hash();
        }
    }

    /// Applies bursts of random commands. Those of a burst share a tick, and a checkpoint may fall between them.
    pub fn play_randomly(&mut self, rng: &mut Rng, burst_count: u32) {
        for _ in 0..burst_count {
            self.run_ticks(rng.gen_below(20));
            for _ in 0..rng.gen_below(6) {
                self.apply_command(random::generate_command(rng, self.simulation.town()));
                if rng.gen_below(20) == 0 {
                    self.journal.add_checkpoint(self.simulation.town());
                }
            }
        }
    }

    /// Adds a checkpoint, and returns a save of the current state.
    pub fn create_save(&mut self) -> Save {
        self.journal.add_checkpoint(self.simulation.town());
        self.to_crash_save()
    }

    /// Returns a save with no final checkpoint, like the one that is written after a panic.
    pub fn to_crash_save(&self) -> Save {
        Save::new(TownIdentity::new("Test"), None, self.journal.clone())
    }

    /// Saves to `path`, and replaces the journal and the simulation with those read back.
    pub fn save_and_reload(&mut self, path: &Path) {
        self.create_save().write(path).unwrap();
        self.journal = Save::read(path).unwrap().journal;
        let end = self.journal.end_point();
        self.simulation = rewind_to(&mut self.journal, end).unwrap();
    }
}

/// Replays `journal` up to `point`, and returns the simulation there.
///
/// # Errors
/// Fails if the replay diverges from the recorded history.
pub fn rewind_to(journal: &mut Journal, point: JournalPoint) -> Result<Simulation, Divergence> {
    let mut replayer = Replayer::seek(journal, point)?;
    while !replayer.advance(journal)? {}
    replayer.into_simulation()
}

/// Advances `replayer` until it completes, diverges or has taken `max_steps`.
pub fn advance_replay(replayer: &mut Replayer, journal: &mut Journal, max_steps: usize) {
    for _ in 0..max_steps {
        if replayer.advance(journal) != Ok(false) {
            return;
        }
    }
}
