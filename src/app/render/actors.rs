//! Draws actors that are walking, waiting, fighting or using a facility.

use std::collections::BTreeMap;

use egui::{Mesh, Pos2, Vec2, vec2};

use super::appearance::PersonFrame;
use super::bubbles;
use super::combat::{self, RoundPhase};
use super::context::{DrawContext, SHADOW_DEPTH};
use super::facilities::get_roof_position;
use super::render_groups::{Quad, get_tile_depth};
use super::variation::{hash_to_index, hash_to_jitter};
use crate::app::camera::{get_area_center, get_tile_corner, project_to_world};
use crate::app::style::color;
use crate::art::{Facing, Stance};
use crate::grid::{Direction, Pos, Rect};
use crate::sim::{Activity, ActorView, FacilityId, MonsterRole, RoutePosition, Subject, Town, WaitReason};

/// The maximum offset of an actor from a tile's center, in tiles. It keeps actors from overlapping exactly.
const MAX_POSITION_JITTER: f32 = 0.18;
/// More dots than this make no visible difference.
const MAX_DOTS: usize = 5000;
/// From an actor's anchor to its bubble, in world pixels.
const BUBBLE_OFFSET: Vec2 = vec2(0.0, -23.0);

/// The position and animation state with which a person is drawn.
#[derive(Clone, Copy)]
struct PersonPose<'a> {
    /// The position of the feet, in world pixels.
    anchor: Pos2,
    depth: f32,
    facing: Facing,
    animation_name: &'a str,
    elapsed_millis: u64,
}

impl<'a> PersonPose<'a> {
    /// `position` is in tiles.
    fn from_ground_position(
        position: Pos2,
        facing: Facing,
        animation_name: &'a str,
        elapsed_millis: u64,
    ) -> Self {
        Self {
            anchor: project_to_world(position),
            depth: position.x + position.y,
            facing,
            animation_name,
            elapsed_millis,
        }
    }
}

/// Returns the game time plus an offset for `actor`, so that actors don't animate in sync.
fn get_animation_millis(context: &DrawContext, actor: &ActorView) -> u64 {
    context.get_game_millis() + hash_to_index(actor.id.serial, "beat", 1000) as u64
}

fn to_facing(direction: Direction) -> Facing {
    [Facing::PlusX, Facing::PlusY, Facing::MinusX, Facing::MinusY][direction as usize]
}

fn to_unit_vector(direction: Direction) -> Vec2 {
    direction.delta().map(f32::from).into()
}

fn get_jittered_center(actor: &ActorView, tile: Pos) -> Pos2 {
    let jitter = vec2(hash_to_jitter(actor.id.serial, "x"), hash_to_jitter(actor.id.serial, "y"));
    get_area_center(Rect::from_tile(tile)) + jitter * MAX_POSITION_JITTER
}

/// Interpolates from the tile's entry edge, through its center, to its exit edge.
fn interpolate_route_position(actor: &ActorView, position: RoutePosition) -> (Pos2, Direction) {
    let distance_past_center = position.progress_permille as f32 / 1000.0 - 0.5;
    let heading = if distance_past_center < 0.0 { position.entry_direction } else { position.exit_direction };
    (get_jittered_center(actor, position.tile) + to_unit_vector(heading) * distance_past_center, heading)
}

/// Returns the ground position of `actor` in tiles, and its heading, at `milliticks` after the last tick.
pub fn get_actor_position(actor: &ActorView, town: &Town, milliticks: u64) -> (Pos2, Direction) {
    match actor.activity.get_route_position(town.now(), milliticks) {
        Some(route_position) => interpolate_route_position(actor, route_position),
        None => (get_jittered_center(actor, town.get_actor_tile(actor)), Direction::PlusY),
    }
}

/// Adds the visible people and monsters near `area`.
pub fn add_actors(context: &mut DrawContext, area: Rect, selected: Option<Subject>) {
    let town = context.town;
    let culling_rect = context.camera.world_view().expand(96.0);
    let mut occupants_by_facility = BTreeMap::<FacilityId, Vec<ActorView>>::new();
    for actor in town.find_actors_near(area) {
        let (position, heading) = get_actor_position(&actor, town, context.milliticks);
        let animation_name = match *actor.activity {
            Activity::Inside { facility: facility_id, .. } => {
                occupants_by_facility.entry(facility_id).or_default().push(actor);
                continue;
            }
            _ if !culling_rect.contains(project_to_world(position)) => continue,
            _ if actor.monster.is_some() => {
                combat::add_monster(context, &actor, position, to_unit_vector(heading));
                continue;
            }
            Activity::Fighting { monster: monster_id, position: tile } => {
                if let Some(monster) = town.get_actor(monster_id) {
                    add_fighter(context, &actor, &monster, tile, selected);
                }
                continue;
            }
            Activity::Waiting { reason: WaitReason::Fainted, .. } => "faint",
            Activity::Waiting { .. } => "stand",
            Activity::Walking { .. } if actor.health.is_some_and(|health| health.hp == 0) => "limp",
            Activity::Walking { .. } => "walk",
        };
        let elapsed_millis = get_animation_millis(context, &actor);
        let pose =
            PersonPose::from_ground_position(position, to_facing(heading), animation_name, elapsed_millis);
        add_person(context, &actor, pose, selected);
    }
    for (facility_id, occupants) in occupants_by_facility {
        if let Some(instance) = town.tiles().get_instance(facility_id)
            && culling_rect.contains(project_to_world(get_area_center(instance.footprint)))
        {
            add_occupants(context, facility_id, &occupants, selected);
        }
    }
}

/// Adds up to `MAX_DOTS` of the outdoor actors near `area` as dots, for low detail.
pub fn add_actor_dots(context: &mut DrawContext, area: Rect) {
    let mut mesh = Mesh::default();
    let viewport = context.camera.world_view();
    let dot_size = Vec2::splat((8.0 * context.camera.scale()).clamp(2.0, 4.0));
    for actor in context
        .town
        .sample_actors_near(area, MAX_DOTS)
        .filter(|actor| !matches!(actor.activity, Activity::Inside { .. }))
    {
        let world_position = project_to_world(get_actor_position(&actor, context.town, context.milliticks).0);
        let dot_color = if actor.monster.is_some() {
            color::LOSS
        } else {
            [egui::Color32::WHITE, color::GOLD, color::OUTLINE][actor.id.serial as usize % 3]
        };
        if viewport.contains(world_position) {
            let rect = egui::Rect::from_center_size(context.camera.to_screen(world_position), dot_size);
            mesh.add_colored_rect(rect, dot_color);
        }
    }
    context.groups.markers.push(mesh.into());
}

/// Adds `occupants` at the sprite's occupant offsets. The rest stand at their entrance tiles, or are hidden
/// if the facility is a home.
fn add_occupants(
    context: &mut DrawContext,
    facility_id: FacilityId,
    occupants: &[ActorView],
    selected: Option<Subject>,
) {
    let town = context.town;
    let Some(instance) = town.tiles().get_instance(facility_id) else { return };
    let facility = town.tiles().get_facility(facility_id);
    let sprite = *context.sprites.get_facility_sprite(instance, 0);
    let def = &town.catalog().facilities[instance.prototype].def;
    let animation_name = def.common.animation.as_deref().unwrap_or(facility.animation());
    let facility_anchor = project_to_world(get_tile_corner(instance.footprint.min));
    let mut free_offsets = Vec::from_iter(sprite.occupant_offsets.into_iter().flatten());
    if facility.is_home() && free_offsets.is_empty() {
        free_offsets.push(get_roof_position(context, instance) - facility_anchor);
    }
    for actor in occupants {
        let facing = [Facing::PlusX, Facing::PlusY][hash_to_index(actor.id.serial, "side", 2)];
        let elapsed_millis = get_animation_millis(context, actor);
        if !free_offsets.is_empty() {
            let offset = free_offsets.swap_remove(hash_to_index(actor.id.serial, "spot", free_offsets.len()));
            let depth = get_tile_depth(instance.footprint.max) + 0.2 + offset.y / 1000.0;
            let pose = PersonPose {
                anchor: facility_anchor + offset,
                depth,
                facing,
                animation_name,
                elapsed_millis,
            };
            add_person(context, actor, pose, selected);
        } else if !facility.is_home()
            && let &Activity::Inside { entry_tile: Some(entrance), .. } = actor.activity
        {
            let inward = entrance
                .find_direction(|tile| instance.footprint.contains(tile))
                .map_or(Vec2::ZERO, to_unit_vector);
            let position = get_area_center(Rect::from_tile(entrance))
                + inward * 0.3
                + inward.rot90() * hash_to_jitter(actor.id.serial, "queue") * 0.4;
            let pose = PersonPose::from_ground_position(position, facing, animation_name, elapsed_millis);
            add_person(context, actor, pose, selected);
        }
    }
}

/// Adds `actor` at the edge of `tile`, facing `monster` and offset sideways by its index in the party.
fn add_fighter(
    context: &mut DrawContext,
    actor: &ActorView,
    monster: &ActorView,
    tile: Pos,
    selected: Option<Subject>,
) {
    let heading = tile
        .find_direction(|neighbor| neighbor == context.town.get_actor_tile(monster))
        .unwrap_or(Direction::PlusX);
    let party_index = monster
        .monster
        .and_then(|state| state.party.iter().position(|&member_id| member_id == actor.id))
        .unwrap_or(0);
    let side_offset = to_unit_vector(heading).rot90() * [0.0, 0.45, -0.45, 0.9][party_index % 4];
    let phase = RoundPhase::from_monster(context, monster);
    let (animation_name, lunge_distance, elapsed_millis) = match phase {
        Some(phase) if !phase.is_monster_turn => {
            ("attack", phase.get_lunge_distance(), 200 + (phase.progress * 300.0) as u64)
        }
        Some(phase) if phase.is_impact() => ("hurt", 0.0, 0),
        _ => ("stand", 0.0, 0),
    };
    let forward_distance =
        if monster.monster.is_some_and(|state| state.role == MonsterRole::Boss) { 0.0 } else { 0.3 };
    let position = get_area_center(Rect::from_tile(tile))
        + to_unit_vector(heading) * (forward_distance + lunge_distance)
        + side_offset;
    let pose = PersonPose::from_ground_position(position, to_facing(heading), animation_name, elapsed_millis);
    let body = add_person(context, actor, pose, selected);
    if let Some(phase) = phase
        && animation_name == "hurt"
    {
        combat::add_hit_effect(context, body, phase);
    }
    if let Some(health) = actor.health {
        combat::add_health_bar(context, pose.anchor, health, 14.0, color::BRIGHT_GAIN);
    }
}

/// Adds `actor` with its shadow and bubble. Returns the quad of its body.
fn add_person(
    context: &mut DrawContext,
    actor: &ActorView,
    pose: PersonPose,
    selected: Option<Subject>,
) -> Quad {
    let PersonPose { anchor, depth, facing, animation_name, elapsed_millis } = pose;
    let subject = Some(Subject::Actor(actor.id));
    let region = if actor.prototype.class_def(context.town.catalog()).creature.is_some() {
        let faces_left = matches!(facing, Facing::PlusY | Facing::MinusX);
        context.sprites.get_creature_region(
            actor.prototype,
            faces_left,
            Stance::Idle,
            elapsed_millis as usize / 400 % 2,
        )
    } else {
        let frame = PersonFrame::from_actor(actor, context.town, facing, animation_name, elapsed_millis);
        context.sprites.get_person_region(frame)
    };
    let body = Quad { subject, ..Quad::new(region, anchor, depth) };
    context.groups.objects.push(body);
    if !matches!(actor.activity, Activity::Inside { .. }) {
        context.groups.decals.push(Quad::new(
            context.sprites.get_icon_region("shadow"),
            anchor,
            SHADOW_DEPTH,
        ));
    }
    if animation_name == "limp" {
        let escort = context.sprites.get_escort_region(elapsed_millis as usize / 300 % 2);
        context.groups.objects.push(Quad::new(escort, anchor + vec2(9.0, -2.0), depth));
    }
    let selection_icon_name = (subject == selected).then_some("arrow");
    if let Some(icon_name) = bubbles::get_bubble_icon_name(actor, context.town).or(selection_icon_name) {
        context.add_icon(icon_name, anchor + BUBBLE_OFFSET);
    }
    body
}
