//! Naive reference implementations of path costs and buffs, which share no code with the simulation.

use std::collections::{BTreeMap, VecDeque};

use maeul::content::{BuffMap, BuffPeriod, ComboId, DecoDef, FacilityKind, Ref, Tag};
use maeul::grid::{Pos, Rect};
use maeul::sim::{FacilityInstance, Terrain, Town};

/// Returns the cost of entering `pos`, or `None` if it is not walkable.
pub fn get_tile_cost(town: &Town, pos: Pos) -> Option<u32> {
    match town.tiles().terrain().get(pos)? {
        _ if town.tiles().get_facility_id_at(pos).is_some() => None,
        Terrain::Road | Terrain::Bridge => Some(1),
        Terrain::Grass | Terrain::Meadow | Terrain::Wilds => Some(2),
        _ => None,
    }
}

/// Returns the minimum route cost from any of `starts` to each reachable tile, including the start tile's
/// cost.
pub fn compute_route_costs(town: &Town, starts: impl IntoIterator<Item = Pos>) -> BTreeMap<Pos, u32> {
    let mut costs = BTreeMap::new();
    let mut queue: VecDeque<_> = starts.into_iter().map(|pos| (pos, 0)).collect();
    while let Some((pos, previous_cost)) = queue.pop_front() {
        let Some(tile_cost) = get_tile_cost(town, pos) else { continue };
        let cost = previous_cost + tile_cost;
        if costs.get(&pos).is_none_or(|&known_cost| cost < known_cost) {
            costs.insert(pos, cost);
            queue.extend(pos.neighbors().map(|neighbor| (neighbor, cost)));
        }
    }
    costs
}

/// Returns the minimum of `costs` over the tiles adjacent to `footprint`, or `None` if none is reachable.
pub fn get_cost_to_footprint(costs: &BTreeMap<Pos, u32>, footprint: Rect) -> Option<u32> {
    footprint.adjacent_tiles().filter_map(|pos| costs.get(&pos).copied()).min()
}

/// Finds each open facility whose aura covers a tile of `area` outside its own footprint.
pub fn find_aura_sources(town: &Town, area: Rect) -> impl Iterator<Item = (&FacilityInstance, &DecoDef)> {
    let open_instances = town.tiles().instances().filter(|(_, instance)| instance.closed_until.is_none());
    open_instances.filter_map(move |(_, instance)| {
        let aura = match &town.catalog().facilities[instance.prototype].def.kind {
            FacilityKind::Deco(deco) => deco,
            FacilityKind::Sell(shop) => shop.aura.as_ref()?,
            FacilityKind::Gym(gym) => gym.aura.as_ref()?,
            _ => return None,
        };
        let aura_area = instance.footprint.expand_by(aura.range.get() as i16);
        let is_covered = |pos| aura_area.contains(pos) && !instance.footprint.contains(pos);
        area.tiles().any(is_covered).then_some((instance, aura))
    })
}

fn get_amount(buffs: &BuffMap, buff: &str) -> i64 {
    buffs.get(buff).map_or(0, |amount| amount.get())
}

fn is_period_active(town: &Town, period: BuffPeriod) -> bool {
    let rules = &town.catalog().rules;
    let calendar = &rules.calendar;
    let now = town.now().0;
    let day_ticks = rules.day_length.0.0;
    match period {
        BuffPeriod::Night => {
            (day_ticks - now % day_ticks) * 24 <= calendar.night_hours.get() as u64 * day_ticks
        }
        _ => {
            let season_index = (now / day_ticks / calendar.days_per_season.get() as u64) as usize % 4;
            period == calendar.seasons[season_index].into()
        }
    }
}

/// Returns the least distance from a tile of `from` to a tile of `to`, where a diagonal step counts as 1.
pub fn get_distance(from: Rect, to: Rect) -> i64 {
    let pairs = from.tiles().flat_map(|start| to.tiles().map(move |end| (start, end)));
    pairs.map(|(start, end)| (start.x - end.x).abs().max((start.y - end.y).abs())).min().unwrap().into()
}

/// Returns the amount of `buff` that `aura` gives at `distance`, at the current hour and season.
pub fn compute_aura_amount(town: &Town, aura: &DecoDef, distance: i64, buff: &str) -> i64 {
    let percent = (100 - aura.falloff.get() * (distance - 1)).max(0);
    let active_extras = aura.extra.iter().filter(|(period, _)| is_period_active(town, **period));
    active_extras
        .map(|(_, buffs)| buffs)
        .chain([&aura.buffs])
        .map(|buffs| get_amount(buffs, buff) * percent / 100)
        .sum()
}

/// Finds the combos that include `instance` and have all other members in its range. A deco has none.
pub fn find_combos(town: &Town, instance: &FacilityInstance) -> Vec<ComboId> {
    let catalog = town.catalog();
    if matches!(catalog.facilities[instance.prototype].def.kind, FacilityKind::Deco(_)) {
        return Vec::new();
    }
    let get_key = |instance: &FacilityInstance| &catalog.facilities[instance.prototype].key;
    let candidates = catalog
        .combos
        .iter()
        .filter(|(_, combo)| !combo.is_retired && combo.def.has_member(get_key(instance)));
    let complete = candidates.filter(|(_, combo)| {
        let area = instance.footprint.expand_by(combo.def.range.get() as i16);
        combo.def.members.iter().all(|member| {
            town.tiles().instances().any(|(_, other)| {
                member == get_key(other) && other.footprint.tiles().any(|pos| area.contains(pos))
            })
        })
    });
    complete.map(|(id, _)| id).collect()
}

/// Sums the `buff` that auras, levels, combos and the active festival give `instance`, without clamping.
pub fn compute_total_buff(town: &Town, instance: &FacilityInstance, buff: &str) -> i64 {
    let catalog = town.catalog();
    let common = &catalog.facilities[instance.prototype].def.common;
    let matches_tags = |only: &[Ref<Tag>]| {
        only.is_empty() || only.iter().any(|tag| common.tags.contains(&tag.to_string().into()))
    };

    let mut distances_by_prototype = BTreeMap::new();
    for (source, aura) in find_aura_sources(town, instance.footprint) {
        if matches_tags(&aura.only) {
            let (_, distances) = distances_by_prototype.entry(source.prototype).or_insert((aura, Vec::new()));
            distances.push(get_distance(source.footprint, instance.footprint));
        }
    }
    let aura_amounts = distances_by_prototype.into_values().flat_map(|(aura, mut distances)| {
        distances.sort();
        distances.truncate(aura.max_stack.map_or(usize::MAX, |max_stack| max_stack.get() as usize));
        distances.into_iter().map(move |distance| compute_aura_amount(town, aura, distance, buff))
    });

    let level_buffs = common.levels.iter().take(instance.upgrade_count.into()).map(|level| &level.buffs);
    let combo_buffs = find_combos(town, instance).into_iter().map(|id| &catalog.combos[id].def.buffs);
    let festival_buffs = town
        .statistics()
        .active_festival
        .filter(|&(_, end_tick)| town.now() < end_tick)
        .map(|(id, _)| &catalog.festivals[id].def)
        .filter(|festival| matches_tags(&festival.only))
        .map(|festival| &festival.buffs);
    let other_buffs = level_buffs.chain(combo_buffs).chain(festival_buffs);
    aura_amounts.chain(other_buffs.map(|buffs| get_amount(buffs, buff))).sum()
}
