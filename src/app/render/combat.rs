//! Draws dens, monsters and fights. It is stateless: everything derives from the town's state and clock.

use egui::{Color32, Pos2, Rect, Shape, Vec2, vec2};

use super::context::{DrawContext, SHADOW_DEPTH};
use super::render_groups::Quad;
use super::variation::hash_to_index;
use crate::app::camera::{get_tile_corner, project_to_world};
use crate::app::style::color;
use crate::art::Stance;
use crate::sim::{Activity, ActorView, DenState, Health, MonsterRole, Subject};

/// A premultiplied color with zero alpha blends additively.
const HIT_FLASH_TINT: Color32 = Color32::from_rgba_premultiplied(255, 255, 255, 0);

/// The animation phase of a combat round. The party attacks in the first half, and the monster in the second.
#[derive(Clone, Copy)]
pub struct RoundPhase {
    pub is_monster_turn: bool,
    /// The elapsed fraction of the turn, from 0 to 1.
    pub progress: f32,
}

impl RoundPhase {
    /// Returns the current phase of the fight with `monster`, or `None` if no round has been fought.
    pub fn from_monster(context: &DrawContext, monster: &ActorView) -> Option<Self> {
        monster.monster.filter(|state| state.next_round > 1)?;
        let remaining_ticks =
            (monster.wake_tick? - context.town.now()).0 as f32 + 1.0 - context.milliticks as f32 / 1000.0;
        let round_ticks = context.town.catalog().rules.battle.round_time.0.0 as f32;
        let elapsed_turns = 2.0 * (1.0 - remaining_ticks / round_ticks).clamp(0.0, 0.999);
        Some(Self { is_monster_turn: elapsed_turns >= 1.0, progress: elapsed_turns.fract() })
    }

    /// Returns the attacker's displacement towards its target, in tiles.
    pub fn get_lunge_distance(self) -> f32 {
        0.22 * (1.0 - self.progress * 2.0).max(0.0)
    }

    /// Returns whether this is the part of the turn in which the hit is shown.
    pub fn is_impact(self) -> bool {
        self.progress < 0.4
    }
}

/// Adds a flash and a spark over `target`.
pub fn add_hit_effect(context: &mut DrawContext, target: Quad, phase: RoundPhase) {
    if phase.progress < 0.2 {
        context.groups.objects.push(Quad { tint: HIT_FLASH_TINT, subject: None, ..target });
    }
    let spark = context.sprites.get_icon_region(if phase.progress < 0.2 { "spark1" } else { "spark2" });
    context.groups.effects.push(Quad::new(spark, target.world_rect.center() + vec2(0.0, 4.0), 0.0));
}

/// Adds a health bar below an actor's `anchor`. `anchor` and `width` are in world pixels.
pub fn add_health_bar(
    context: &mut DrawContext,
    anchor: Pos2,
    health: Health,
    width: f32,
    fill_color: Color32,
) {
    let bar = Rect::from_min_size(anchor.round() + vec2(-width / 2.0, 3.0), vec2(width, 2.0));
    let filled = bar.with_max_x(bar.left() + (width * health.percent() as f32 / 100.0).ceil());
    for (rect, color) in [(bar.expand(1.0), color::OUTLINE), (filled, fill_color)] {
        context.groups.labels.push(Shape::rect_filled(context.camera.rect_to_screen(rect), 0.0, color));
    }
}

/// Adds `monster` at `ground_position`, which is in tiles. It faces its opponent, or else along `heading`.
pub fn add_monster(context: &mut DrawContext, monster: &ActorView, ground_position: Pos2, heading: Vec2) {
    let Some(state) = monster.monster else { return };
    let town = context.town;
    let opponent = state
        .party
        .iter()
        .filter_map(|&member_id| town.get_actor(member_id))
        .find(|member| matches!(member.activity, Activity::Fighting { .. }));
    let direction = opponent.map_or(heading, |opponent| {
        (get_tile_corner(town.get_actor_tile(&opponent)) - get_tile_corner(town.get_actor_tile(monster)))
            .normalized()
    });
    let impact_phase = RoundPhase::from_monster(context, monster).filter(|phase| phase.is_impact());
    let (stance, lunge_distance) = match impact_phase {
        Some(phase) if phase.is_monster_turn => (Stance::Attack, phase.get_lunge_distance()),
        Some(_) => (Stance::Hurt, 0.0),
        None => (Stance::Idle, 0.0),
    };
    let ground_position = ground_position + direction * lunge_distance;
    let anchor = project_to_world(ground_position);
    let frame_index =
        (context.get_game_millis() as usize + hash_to_index(monster.id.serial, "beat", 800)) / 400 % 2;
    let region = context.sprites.get_creature_region(
        monster.prototype,
        direction.x < direction.y,
        stance,
        frame_index,
    );
    let depth = ground_position.x + ground_position.y;
    let body = Quad { subject: Some(Subject::Actor(monster.id)), ..Quad::new(region, anchor, depth) };
    context.groups.objects.push(body);
    context.groups.decals.push(Quad::new(context.sprites.get_icon_region("shadow"), anchor, SHADOW_DEPTH));
    if let Some(phase) = impact_phase
        && !phase.is_monster_turn
    {
        add_hit_effect(context, body, phase);
    }
    if let Some(health) = monster.health
        && (state.next_round > 0 || !health.is_full())
    {
        let width = if state.role == MonsterRole::Ordinary { 14.0 } else { 28.0 };
        add_health_bar(context, anchor, health, width, color::from_hex(0xe8604a));
    }
    let icon_name =
        if state.bounty.is_some() { Some("bounty") } else { state.is_raider().then_some("bubble_angry") };
    if let Some(icon_name) = icon_name {
        context.add_icon(icon_name, body.world_rect.center_top() - vec2(0.0, 1.0));
    }
}

/// Adds the dens in or near `culling_rect`, which is in world pixels.
pub fn add_dens(context: &mut DrawContext, culling_rect: Rect) {
    for (den_id, den) in context.town.dens() {
        let anchor = project_to_world(get_tile_corner(den.footprint.min));
        if !culling_rect.expand(96.0).contains(anchor) {
            continue;
        }
        let sprite = context.sprites.get_den_sprite(den);
        let tint = if den.state == DenState::Dormant { Color32::from_gray(190) } else { Color32::WHITE };
        context.add_building_shadow(&sprite, anchor);
        context.add_building_body(&sprite, anchor, den.footprint, tint, Some(Subject::Den(den_id)));
        if den.state == DenState::RaidPending && context.get_game_millis() % 700 < 450 {
            context.add_icon("bubble_angry", sprite.body.to_world_rect(anchor).center_top());
        }
    }
}
