//! The state that the combat step borrows.

use super::dens::Dens;
use crate::sim::economy::Treasury;
use crate::sim::equipment::Treasures;
use crate::sim::statistics::TownStatistics;
use crate::sim::world::World;

/// Everything that the combat step may change.
pub struct CombatContext<'a> {
    pub world: &'a mut World,
    pub dens: &'a mut Dens,
    pub treasury: &'a mut Treasury,
    pub treasures: &'a mut Treasures,
    pub statistics: &'a mut TownStatistics,
}
