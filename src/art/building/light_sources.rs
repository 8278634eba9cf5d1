//! Clusters a building's emissive voxels into the light sources that illuminate the ground.

use super::transform::project_voxel;

const MAX_LIGHT_COUNT: usize = 3;
/// Emissive voxels within this horizontal distance, in voxels, form one cluster.
const CLUSTER_RADIUS: i32 = 8;
/// Voxels within this distance of a light are discarded, because their light pools would only overlap.
const MIN_LIGHT_SPACING: i32 = 18;
/// A cluster with fewer voxels casts no light.
const MIN_CLUSTER_SIZE: usize = 4;
/// Limits the cluster centers that are tried, since trying all is quadratic on a building made of glass.
const MAX_CANDIDATE_COUNT: usize = 128;

/// Returns the ground pixels under the largest clusters of `emissive_voxels`, largest first.
pub fn find_light_positions(emissive_voxels: impl Iterator<Item = [i32; 3]>) -> Vec<[i32; 2]> {
    let mut remaining_points = Vec::from_iter(emissive_voxels.map(|[x, y, _]| [x, y]));
    let mut light_positions = Vec::new();
    while light_positions.len() < MAX_LIGHT_COUNT {
        let iter_cluster = |center: [i32; 2]| {
            remaining_points.iter().filter(move |point| is_within_radius(**point, center, CLUSTER_RADIUS))
        };
        let candidates = remaining_points.iter().step_by(remaining_points.len() / MAX_CANDIDATE_COUNT + 1);
        let largest_cluster = candidates.map(|center| (iter_cluster(*center).count(), *center)).max();
        let Some((voxel_count, center)) =
            largest_cluster.filter(|(voxel_count, _)| *voxel_count >= MIN_CLUSTER_SIZE)
        else {
            break;
        };
        let [x, y] = [0, 1]
            .map(|axis| iter_cluster(center).map(|point| point[axis]).sum::<i32>() / voxel_count as i32);
        light_positions.push(project_voxel([x, y, 0]));
        remaining_points.retain(|point| !is_within_radius(*point, [x, y], MIN_LIGHT_SPACING));
    }
    light_positions
}

fn is_within_radius(point: [i32; 2], center: [i32; 2], radius: i32) -> bool {
    (point[0] - center[0]).pow(2) + (point[1] - center[1]).pow(2) <= radius * radius
}
