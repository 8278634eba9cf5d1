//! Asserts the invariants that hold after every tick, by recomputing derived state.

use maeul::content::Gold;
use maeul::grid::Rect;
use maeul::sim::{Activity, ActorId, ActorView, FacilityId, Terrain, Town, WaitReason};

use super::reference::{
    compute_aura_amount, compute_route_costs, compute_total_buff, find_aura_sources, find_combos,
    get_cost_to_footprint, get_distance, get_tile_cost,
};
use super::reference_stats::compute_stat;

/// Asserts every invariant except that of `assert_tile_buffs`.
pub fn assert_all(town: &Town) {
    assert_tiles_match_footprints(town);
    assert_stats_match_buffs(town);
    assert_reservations_and_residents_match_actors(town);
    assert_combat_state_is_consistent(town);
    assert_cached_counts(town);
    assert_active_combos_are_discovered_once(town);
    for character in town.characters() {
        assert_wake_is_scheduled(town, &character);
        assert_location_is_valid(town, &character);
        assert_wait_reason_holds(town, &character);
    }
}

/// Asserts that each tile's buffs equal the sum of the auras that cover it. It is too slow for every tick.
pub fn assert_tile_buffs(town: &Town) {
    for pos in town.tiles().bounds().tiles() {
        let sources: Vec<_> = find_aura_sources(town, Rect::from_tile(pos)).collect();
        let buffs = town.tiles().sum_auras_at(pos, town.catalog());
        for (id, buff) in town.catalog().buffs.iter() {
            let amounts = sources.iter().map(|(source, aura)| {
                compute_aura_amount(
                    town,
                    aura,
                    get_distance(source.footprint, Rect::from_tile(pos)),
                    &buff.key,
                )
            });
            assert_eq!(buffs.get_points(id), amounts.sum::<i64>(), "{} at {pos}", buff.key);
        }
    }
}

fn get_footprint(town: &Town, id: FacilityId) -> Rect {
    town.tiles().get_instance(id).expect("dangling facility id").footprint
}

fn assert_tiles_match_footprints(town: &Town) {
    let tiles = town.tiles();
    let mut expected: Vec<_> = tiles
        .instances()
        .flat_map(|(id, instance)| instance.footprint.tiles().map(move |pos| (pos, id)))
        .collect();
    expected.sort();
    let actual: Vec<_> =
        tiles.bounds().tiles().filter_map(|pos| Some((pos, tiles.get_facility_id_at(pos)?))).collect();
    assert_eq!(actual, expected);
}

fn assert_stats_match_buffs(town: &Town) {
    let mut total_fame = 0;
    for (id, instance) in town.tiles().instances() {
        if town.tiles().get_facility(id).is_home() {
            let expected = compute_total_buff(town, instance, "envir");
            assert_eq!(town.get_envir(id), expected, "envir of {instance:?}");
        }
        for stat in town.tiles().list_stats(id, town.catalog()).into_iter().filter(|stat| stat.kind.is_some())
        {
            let expected = compute_stat(town, instance, stat.field, stat.base);
            assert_eq!(stat.value, expected, "{stat:?} of {instance:?}");
            if stat.field == "fame" {
                total_fame += stat.value;
            }
        }
    }
    assert_eq!(town.fame(), total_fame);
}

fn assert_cached_counts(town: &Town) {
    let tiles = town.tiles();
    let counts = tiles.counts();
    let iter_instances = || tiles.instances().map(|(_, instance)| instance);
    for (prototype, _) in town.catalog().facilities.iter() {
        let expected = iter_instances().filter(|instance| instance.prototype == prototype).count();
        assert_eq!(counts.get_instance_count(prototype) as usize, expected);
    }
    assert_eq!(counts.facility_count as usize, iter_instances().count());
    assert_eq!(
        counts.upgrade_count,
        iter_instances().map(|instance| u32::from(instance.upgrade_count)).sum::<u32>()
    );
    let meadow_count =
        tiles.terrain().rows().flatten().filter(|&&terrain| terrain == Terrain::Meadow).count();
    assert_eq!(town.purchased_tile_count() + meadow_count as u32, town.statistics().initial_meadow_count);
    let resident_count = town.characters().filter(|character| character.home.is_some()).count();
    assert_eq!(town.resident_count() as usize, resident_count);
    assert!(town.gold() >= Gold(0), "the town's gold is negative");
}

fn assert_active_combos_are_discovered_once(town: &Town) {
    for (_, instance) in town.tiles().instances() {
        for combo in find_combos(town, instance) {
            let entry_count =
                town.statistics().discovered_combos.iter().filter(|&&discovered| discovered == combo).count();
            assert_eq!(entry_count, 1, "{} at {instance:?}", town.catalog().combos[combo].key);
        }
    }
}

fn assert_reservations_and_residents_match_actors(town: &Town) {
    assert_eq!(town.character_count(), town.characters().count());
    for (id, instance) in town.tiles().instances() {
        let customers =
            town.actors().filter(|actor| actor.activity.facility() == Some(id) && actor.home != Some(id));
        assert_eq!(
            town.get_reservation_count(id) as usize,
            customers.count(),
            "reservations of {instance:?}"
        );

        let residents: Vec<_> =
            town.actors().filter(|actor| actor.home == Some(id)).map(|actor| actor.id).collect();
        assert_eq!(town.iter_residents(id).map(|resident| resident.id).collect::<Vec<_>>(), residents);
        let facility = town.tiles().get_facility(id);
        let resident_capacity =
            facility.usage_params().filter(|_| facility.is_home()).map_or(0, |usage| usage.capacity);
        assert!(
            residents.len() <= resident_capacity as usize,
            "residents exceed the capacity of {instance:?}"
        );
        assert!(
            facility.offer().is_some() || town.get_reservation_count(id) == 0,
            "{instance:?} is reserved but has no offer"
        );
    }
}

fn sort_ids(mut ids: Vec<ActorId>) -> Vec<ActorId> {
    ids.sort();
    ids
}

fn assert_combat_state_is_consistent(town: &Town) {
    let monsters: Vec<_> = town.actors().filter_map(|actor| Some((actor, actor.monster?))).collect();
    for (monster, state) in &monsters {
        let hunters =
            town.characters().filter(|character| character.activity.target_monster() == Some(monster.id));
        let hunter_ids = hunters.map(|hunter| hunter.id).collect();
        assert_eq!(sort_ids(state.party.clone()), sort_ids(hunter_ids), "party of {monster:?}");
        let is_active = state.is_raider() || !state.party.is_empty() || state.next_round > 0;
        assert!(!is_active || monster.wake_tick >= Some(town.now()), "{monster:?} has no future wake tick");
        let has_max_hp = monster.health.is_none_or(|health| health.hp == health.max_hp);
        assert!(state.next_round > 0 || has_max_hp, "{monster:?} is below max_hp outside a fight");
    }
    for (den_id, den) in town.dens() {
        let monster_ids =
            monsters.iter().filter(|(_, state)| state.den == den_id).map(|(monster, _)| monster.id);
        assert_eq!(sort_ids(den.monsters.clone()), sort_ids(monster_ids.collect()));
        assert!(den.wake_tick >= town.now(), "{den:?} has no future wake tick");
    }
}

fn assert_wake_is_scheduled(town: &Town, actor: &ActorView) {
    let target = actor.activity.target_monster().map(|id| town.get_actor(id).expect("dangling monster id"));
    // The monster's wake tick drives a fight.
    let wake_tick = if matches!(actor.activity, Activity::Fighting { .. }) {
        target.unwrap().wake_tick
    } else {
        actor.wake_tick
    };
    assert!(wake_tick >= Some(town.now()) || actor.activity.is_stuck(), "{actor:?} has no future wake tick");
}

fn assert_location_is_valid(town: &Town, actor: &ActorView) {
    assert!(actor.money >= Gold(0), "{actor:?} has negative money");
    for id in actor.home.into_iter().chain(actor.activity.facility()) {
        assert!(town.tiles().get_instance(id).is_some(), "{actor:?} has a dangling facility id");
    }
    let area = match *actor.activity {
        Activity::Inside { facility, .. } => get_footprint(town, facility),
        _ => {
            let tile = town.get_actor_tile(actor);
            let is_walkable = |pos| get_tile_cost(town, pos).is_some();
            assert!(
                is_walkable(tile) || !town.tiles().bounds().tiles().any(is_walkable),
                "{actor:?} is on an unwalkable tile"
            );
            Rect::from_tile(tile)
        }
    };
    assert!(
        town.find_actors_near(area).any(|nearby| nearby.id == actor.id),
        "the spatial index does not list {actor:?} at {area:?}"
    );
}

fn assert_wait_reason_holds(town: &Town, actor: &ActorView) {
    match *actor.activity {
        Activity::Waiting { reason: WaitReason::Deciding, .. } => {
            panic!("{actor:?} is still deciding after the tick")
        }
        Activity::Waiting { position, reason: WaitReason::NoRoute } => {
            let costs = compute_route_costs(town, [position]);
            let has_route = match actor.home {
                Some(home) => get_cost_to_footprint(&costs, get_footprint(town, home)).is_some(),
                None if actor.is_visitor => costs.contains_key(&town.tiles().gate().unwrap()),
                None => !costs.is_empty(),
            };
            assert!(!has_route, "{actor:?} waits although a route exists");
        }
        // Homes are exempt: an enclosed resident retries only at the end of each rest round.
        Activity::Inside { facility, is_enclosed: true, .. } if actor.home != Some(facility) => {
            let mut adjacent_tiles = get_footprint(town, facility).adjacent_tiles();
            assert!(
                adjacent_tiles.all(|pos| get_tile_cost(town, pos).is_none()),
                "{actor:?} is marked as enclosed, but an adjacent tile is walkable"
            );
        }
        _ => {}
    }
}
