//! Plays the tutorial with the mouse, from the title screen to its victory.
//!
//! The player follows what each lesson points at, and has no built-in knowledge of prices or goals. It uses
//! the keyboard only to quick save, which is how it reads the state of the town.

use egui::{Pos2, Rect, Vec2, vec2};
use maeul::content::{FacilityTypeId, KindName, LessonDef, TICKS_PER_SECOND, TutorialTrigger};
use maeul::grid::Pos;
use maeul::save::ViewState;
use maeul::sim::{Command, ManagementCommand, Simulation, Town};
use maeul::{i18n, tr};

use crate::fixture::{TempHome, get_view_state, read_commands, replay_save};
use crate::harness::{UiHarness, WINDOW_SIZE};

/// The limit on game time. The tutorial's brief promises about 5 minutes.
const MAX_MINUTES: u64 = 20;
/// The time between the player's actions.
const ACTION_INTERVAL_SECONDS: f64 = 2.0;
/// The height of a character's torso above its tile, in points.
const TORSO_HEIGHT: f32 = 20.0;

/// Performs one action. The camera is fixed meanwhile, because the clock doesn't advance.
struct Player<'a> {
    harness: &'a mut UiHarness,
    view_state: ViewState,
}

impl Player<'_> {
    fn project_tile(&self, tile: Pos) -> Pos2 {
        let x = f32::from(tile.x) + 0.5 - self.view_state.looking_at[0];
        let y = f32::from(tile.y) + 0.5 - self.view_state.looking_at[1];
        (WINDOW_SIZE / 2.0 + vec2(32.0 * (x - y), 16.0 * (x + y)) * self.view_state.scale).to_pos2()
    }

    /// Returns whether `tile` and its surroundings are on screen and not covered by a panel.
    fn is_clickable(&self, tile: Pos) -> bool {
        let area = Rect::from_center_size(self.project_tile(tile), Vec2::splat(60.0));
        let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
        Rect::from_min_size(Pos2::ZERO, WINDOW_SIZE).contains_rect(area)
            && corners.into_iter().all(|corner| self.harness.find_panel_at(corner).is_none())
    }

    fn follow_lesson(&mut self, lesson: &LessonDef, town: &Town) {
        let get_target_tile = || lesson.tile().expect("the lesson should point at a tile");
        match (lesson.until, &lesson.card) {
            (Some(TutorialTrigger::InspectPerson), _) => self.click_characters(town),
            (Some(TutorialTrigger::InspectBuilding), _) => {
                self.harness.click_at(self.project_tile(get_target_tile()))
            }
            (Some(TutorialTrigger::SpeedUp), _) => self.harness.click_button(&tr!("action-speed-fastest")),
            (Some(TutorialTrigger::LayRoad), _) => {
                let start = self.project_tile(get_target_tile());
                let end = self.project_tile(get_target_tile().offset(0, 2));
                self.harness.click_button(&tr!("tab-roads"));
                self.harness.click_button(&tr!("card-road"));
                self.harness.drag(start, end);
                self.harness.right_click_at(start);
            }
            (None, Some(card_key)) => self.build_facility(
                town,
                town.catalog().facilities.find(card_key).unwrap(),
                get_target_tile(),
            ),
            (None, None) => unreachable!("the lesson has neither `until` nor `card`"),
        }
    }

    /// Pauses, clicks up to two characters, and resumes. Each gets three clicks, since it may be between
    /// tiles.
    fn click_characters(&mut self, town: &Town) {
        self.harness.click_button(&tr!("action-pause"));
        let tiles = town.characters().map(|person| town.get_actor_tile(&person));
        let clickable_tiles: Vec<_> = tiles.filter(|&tile| self.is_clickable(tile)).take(2).collect();
        for tile in clickable_tiles {
            for x_offset in [-24.0, 0.0, 24.0] {
                self.harness.click_at(self.project_tile(tile) + vec2(x_offset, -TORSO_HEIGHT));
            }
        }
        self.harness.click_button(&tr!("action-speed-normal"));
    }

    /// Builds `prototype` on `tile`. Does nothing if the command would fail, as it does without enough gold.
    fn build_facility(&mut self, town: &Town, prototype: FacilityTypeId, tile: Pos) {
        if town
            .preview_command(&Command::Build { prototype, position: tile, is_rotated: false })
            .error
            .is_some()
        {
            return;
        }
        let kind = KindName::from(&town.catalog().facilities[prototype].def.kind);
        self.harness.click_button(&tr!(format!("tab-{kind}")));
        let card_name = i18n::get_facility_type_name(town.catalog(), prototype);
        self.harness.wait_until(&format!("the card {card_name:?} is on the current page"), |harness| {
            let is_visible = harness.find_button(&card_name).is_some();
            if !is_visible {
                harness.click_button("›");
            }
            is_visible
        });
        self.harness.click_button(&card_name);
        let position = self.project_tile(tile);
        self.harness.click_at(position);
        self.harness.right_click_at(position);
    }

    /// Builds the affordable one-tile shop, decoration or home that adds the most fame per unit of gold.
    fn build_best_facility(&mut self, mut simulation: Simulation) {
        let town = simulation.town();
        let prototypes = town.catalog().facilities.iter().filter(|(_, entry)| {
            entry.def.footprint_size(false) == [1, 1]
                && matches!((&entry.def.kind).into(), KindName::Sell | KindName::Deco | KindName::Etc)
        });
        let affordable_prototypes = prototypes.filter_map(|(prototype, _)| {
            Some((prototype, town.get_build_cost(prototype).ok().filter(|&cost| cost <= town.gold())?))
        });
        let tiles: Vec<_> = town.tiles().bounds().tiles().filter(|&tile| self.is_clickable(tile)).collect();
        let candidates: Vec<_> = affordable_prototypes
            .flat_map(|(prototype, cost)| tiles.iter().map(move |&tile| (prototype, cost, tile)))
            .collect();
        let initial_fame = town.fame();
        let scored_candidates = candidates.into_iter().filter_map(|(prototype, cost, tile)| {
            simulation
                .apply_command(&Command::Build { prototype, position: tile, is_rotated: false })
                .ok()?;
            let fame_gain = simulation.town().fame() - initial_fame;
            simulation.apply_command(&Command::Undo).unwrap();
            (fame_gain > 0).then(|| (fame_gain * 10_000 / cost.0.max(1), prototype, tile))
        });
        if let Some((_, prototype, tile)) = scored_candidates.max_by_key(|&(score, ..)| score) {
            self.build_facility(simulation.town(), prototype, tile);
        }
    }
}

#[test]
fn the_tutorial_can_be_won_with_the_mouse() {
    let mut harness = UiHarness::start(TempHome::new(), None);
    harness.click_button(&tr!("title-tutorial"));
    harness.wait_for_button(&tr!("menu"));

    // The limit is in game time, so a slow machine doesn't fail the test.
    while harness.find_text(&tr!("ending-won")).is_none() {
        if harness.find_dialog().is_some() {
            harness.click_button(&tr!("carry-on"));
            continue;
        }
        let save = harness.quick_save();
        let simulation = replay_save(&save);
        let town = simulation.town();
        let campaign = town.campaign().unwrap();
        assert!(
            town.now().0 < MAX_MINUTES * 60 * TICKS_PER_SECOND,
            "lesson {} is incomplete after {MAX_MINUTES} minutes",
            campaign.completed_lesson_count + 1
        );
        let commands = read_commands(&save);
        let completions = commands
            .iter()
            .filter(|command| matches!(command, Command::Manage(ManagementCommand::SetTutorialProgress(_))));
        assert_eq!(
            completions.count(),
            campaign.completed_lesson_count,
            "each lesson should be completed separately"
        );
        assert_eq!(harness.find_text(&tr!("config-broken")), None);

        let mut player = Player { harness: &mut harness, view_state: get_view_state(&save) };
        match campaign.def.lessons.get(campaign.completed_lesson_count) {
            Some(lesson) if lesson.until.is_some() || lesson.card.is_some() => {
                player.follow_lesson(lesson, town)
            }
            _ => player.build_best_facility(simulation),
        }
        harness.advance_time(ACTION_INTERVAL_SECONDS);
    }
    assert!(harness.home.paths.records.load().unwrap().best_times.contains_key("tutorial"));
}
