//! Prints a test town when its test fails.

use std::fmt;

use maeul::grid::Pos;
use maeul::sim::Command;

use super::{LEGEND, TestTown};

const MAX_PRINTED_ACTORS: usize = 10;
const MAX_PRINTED_COMMANDS: usize = 30;

impl fmt::Display for TestTown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tiles = self.tiles();
        let get_symbol = |pos: Pos| match tiles.get_facility_id_at(pos).and_then(|id| tiles.get_instance(id))
        {
            None => tiles.terrain()[pos].to_symbol(),
            Some(instance) if instance.footprint.min != pos => '+',
            Some(instance) => {
                let key = &self.catalog().facilities[instance.prototype].key;
                LEGEND.iter().find(|(_, known, _)| known == key).map_or('?', |&(symbol, ..)| symbol)
            }
        };
        let format_buffs = |pos: Pos| {
            let [price, envir] = ["price", "envir"].map(|key| self.get_tile_buff([pos.x, pos.y], key));
            format!("{price:>5}/{envir:<3}")
        };
        writeln!(f, "The map at tick {}, and the price/envir buffs on each tile:", self.now().0)?;
        for y in 0..=tiles.bounds().max.y {
            let row = (0..=tiles.bounds().max.x).map(|x| Pos::new(x, y));
            let symbols: String = row.clone().map(get_symbol).collect();
            let buffs: String = row.map(format_buffs).collect();
            writeln!(f, "  {symbols}  {buffs}")?;
        }
        for actor in self.actors().take(MAX_PRINTED_ACTORS) {
            writeln!(f, "  {} G, {:?}", actor.money.0, actor.activity)?;
        }
        let omitted_count = self.resolved_commands.len().saturating_sub(MAX_PRINTED_COMMANDS);
        for (tick, command) in &self.resolved_commands[omitted_count..] {
            match command {
                // A catalog's `Debug` output would fill several screens.
                Command::Reconfigure(_) => writeln!(f, "  tick {}: Reconfigure(..)", tick.0)?,
                _ => writeln!(f, "  tick {}: {command:?}", tick.0)?,
            }
        }
        Ok(())
    }
}

impl Drop for TestTown {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{self}");
        }
    }
}
