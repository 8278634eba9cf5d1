//! Renders one chunk of the ground.

use super::colors::GroundColors;
use super::kind::GroundKind;
use super::sampler::{GroundPoint, GroundSampler};
use super::{dirt, grass, road, water};
use crate::art::bitmap::{Bitmap, Rgba};
use crate::season::Season;

/// Above this `stride`, texture detail would only alias, so each tile gets a flat color.
const MAX_TEXTURED_STRIDE: i32 = 2;

/// Renders an opaque chunk of `size` pixels whose top left is the world pixel `origin`.
///
/// Each output pixel covers `stride` by `stride` world pixels, and depends only on its own tile and the
/// eight surrounding ones. `get_ground_kind` takes tile coordinates.
pub fn render_ground(
    origin: [i32; 2],
    size: [usize; 2],
    stride: i32,
    season: Season,
    get_ground_kind: impl Fn(i32, i32) -> GroundKind,
) -> Bitmap {
    let [width, height] = size;
    let colors = GroundColors::from_season(season);
    let to_world_pixel = |column: usize, row: usize| {
        [origin[0] + column as i32 * stride + stride / 2, origin[1] + row as i32 * stride + stride / 2]
    };
    let mut data = Vec::with_capacity(width * height);
    if stride > MAX_TEXTURED_STRIDE {
        for row in 0..height {
            for column in 0..width {
                let [x, y] = GroundPoint::from_pixel(to_world_pixel(column, row)).to_tile();
                data.push(get_flat_color(get_ground_kind(x, y), colors));
            }
        }
    } else {
        let sampler = GroundSampler::new(origin, to_world_pixel(width, height), get_ground_kind);
        for row in 0..height {
            for column in 0..width {
                let point = GroundPoint::from_pixel(to_world_pixel(column, row));
                data.push(sample_textured_color(point, &sampler, colors));
            }
        }
    }
    Bitmap { width, height, data }
}

fn get_flat_color(kind: GroundKind, colors: &GroundColors) -> Rgba {
    match kind {
        GroundKind::Grass => colors.grass[3],
        GroundKind::Wild => colors.grass[2],
        GroundKind::Unowned => colors.unowned_grass[3],
        GroundKind::Dirt => colors.dirt[1],
        GroundKind::Road => colors.paving[1],
        GroundKind::Water => colors.water[1],
    }
}

/// Returns the color of the first texture that covers `point`, in the order water, road, dirt, grass.
fn sample_textured_color(point: GroundPoint, sampler: &GroundSampler, colors: &GroundColors) -> Rgba {
    let nearby_kinds = sampler.get_nearby_kinds(point);
    if nearby_kinds.contains(GroundKind::Water)
        && let Some(color) = water::sample_color(point, sampler, colors)
    {
        return color;
    }
    if nearby_kinds.contains(GroundKind::Road)
        && let Some(color) = road::sample_color(point, sampler, colors)
    {
        return color;
    }
    if nearby_kinds.contains(GroundKind::Dirt)
        && let Some(color) = dirt::sample_color(point, sampler, colors)
    {
        return color;
    }
    grass::sample_color(point, nearby_kinds, sampler, colors)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::noise::hash_point;

    const GROUND_KINDS: [GroundKind; 6] = [
        GroundKind::Grass,
        GroundKind::Unowned,
        GroundKind::Wild,
        GroundKind::Dirt,
        GroundKind::Road,
        GroundKind::Water,
    ];

    fn get_random_kind(x: i32, y: i32) -> GroundKind {
        GROUND_KINDS[hash_point(x, y) as usize % GROUND_KINDS.len()]
    }

    #[test]
    fn overlapping_chunks_have_identical_opaque_pixels() {
        for stride in [1, 2, 4, 128] {
            let outer = render_ground(
                [-70 * stride, -40 * stride],
                [140, 90],
                stride,
                Season::Autumn,
                get_random_kind,
            );
            let inner = render_ground(
                [-33 * stride, -11 * stride],
                [103, 61],
                stride,
                Season::Autumn,
                get_random_kind,
            );
            let overlap = outer.data.chunks(140).skip(29).flat_map(|row| &row[37..]);
            assert!(overlap.eq(&inner.data), "stride {stride}");
            assert!(outer.data.iter().all(|color| color[3] == 255));
        }
    }

    #[test]
    fn changing_a_tile_affects_only_it_and_its_neighbors() {
        let render_with_tile = |changed_tile: [i32; 2], kind| {
            let get_ground_kind = |x, y| if [x, y] == changed_tile { kind } else { get_random_kind(x, y) };
            render_ground([-128, changed_tile[0] * 32 - 64], [256, 160], 1, Season::Spring, get_ground_kind)
        };
        for diagonal in 0..12 {
            let before = render_with_tile([diagonal; 2], GroundKind::Water);
            let after = render_with_tile([diagonal; 2], GroundKind::Road);
            assert_ne!(before, after);
            for (index, _) in
                (0..).zip(before.data.iter().zip(&after.data)).filter(|(_, (old, new))| old != new)
            {
                let point = GroundPoint::from_pixel([index % 256 - 128, index / 256 + diagonal * 32 - 64]);
                assert!(point.to_tile().iter().all(|coordinate| (coordinate - diagonal).abs() <= 1));
            }
        }
    }

    #[test]
    fn ground_kinds_have_distinct_mean_colors_in_every_season() {
        for (season, stride) in Season::ALL.into_iter().flat_map(|season| [(season, 1), (season, 4)]) {
            let means = GROUND_KINDS.map(|kind| {
                let colors = render_ground([0, 0], [128, 128], stride, season, |_, _| kind).data;
                [0, 1, 2]
                    .map(|channel| colors.iter().map(|color| i32::from(color[channel])).sum::<i32>() >> 14)
            });
            for (first, second) in
                (0..means.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                let distance: i32 =
                    (0..3).map(|channel| (means[first][channel] - means[second][channel]).abs()).sum();
                assert!(
                    distance >= 20,
                    "{season:?}: {:?} and {:?}",
                    GROUND_KINDS[first],
                    GROUND_KINDS[second]
                );
            }
        }
    }

    #[test]
    fn most_but_not_all_dirt_pixels_are_brown() {
        let colors = render_ground([0, 0], [128, 64], 1, Season::Spring, |_, _| GroundKind::Dirt).data;
        let brown_count = colors.iter().filter(|[red, green, blue, _]| red > green && green > blue).count();
        assert!((colors.len() * 9 / 10..colors.len()).contains(&brown_count));
    }

    #[test]
    fn tiles_use_the_same_projection_as_buildings() {
        let get_ground_kind = |x, y| if (x, y) == (3, 1) { GroundKind::Water } else { GroundKind::Grass };
        let [red, _, blue, _] = render_ground([64, 82], [1, 1], 1, Season::Spring, get_ground_kind).data[0];
        assert!(blue > 190 && red < blue);
    }
}
