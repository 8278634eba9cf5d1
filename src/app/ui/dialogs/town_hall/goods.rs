//! The goods tab: each good's stock, sources, uses and shortages.

use std::collections::BTreeMap;

use egui::{RichText, Ui};

use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::content::GoodId;
use crate::sim::{ActorPrototype, BatchError, Town, iter_good_amounts};
use crate::{i18n, tr};

/// The lines of one good's row.
#[derive(Default)]
struct GoodLines {
    sources: Vec<String>,
    uses: Vec<String>,
    /// The names of the built facilities that have stopped for lack of it.
    blocked_names: Vec<String>,
}

/// Shows a row for each good.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let town = panel.town;
    let catalog = town.catalog();
    let mut lines_by_good = collect_lines(town);
    for (id, good) in catalog.goods.iter() {
        let amount = town.stock().get_amount(id);
        if good.is_retired && amount == 0 {
            continue;
        }
        let GoodLines { sources, uses, blocked_names } = lines_by_good.remove(&id).unwrap_or_default();
        style::add_frame(ui, Skin::FLAT_TAN, 8, |ui| {
            ui.columns_const(|[stock_column, source_column, use_column]| {
                stock_column
                    .label(RichText::new(i18n::get_good_name(catalog, id)).font(style::get_bold_font(16.0)));
                stock_column.label(tr!("out-of", taken = amount, all = good.def.capacity.get()));
                if !blocked_names.is_empty() {
                    style::add_note(
                        stock_column,
                        &tr!("goods-shortage", names = blocked_names.join(", ")),
                        color::LOSS,
                    );
                }
                add_list(source_column, &tr!("goods-sources"), &sources);
                add_list(use_column, &tr!("goods-uses"), &uses);
            });
        });
    }
}

fn add_list(ui: &mut Ui, title: &str, lines: &[String]) {
    style::add_note(ui, title, color::WOOD);
    style::add_note(ui, &if lines.is_empty() { tr!("goods-none") } else { lines.join("\n") }, color::INK);
}

/// Lists the facilities that are built or buildable, and the monsters, under each good that they name.
fn collect_lines(town: &Town) -> BTreeMap<GoodId, GoodLines> {
    let catalog = town.catalog();
    let mut lines: BTreeMap<_, GoodLines> = BTreeMap::new();
    for (id, prototype) in catalog.facilities.iter() {
        let count = town.tiles().counts().get_instance_count(id);
        let common = &prototype.def.common;
        if count == 0 && !prototype.is_buildable() {
            continue;
        }
        let get_name = || i18n::get_facility_type_name(catalog, id);
        let mut missing_goods = vec![town.stock().find_shortage(&common.consumes, catalog)];
        for (good, amount) in iter_good_amounts(&common.consumes, catalog) {
            lines.entry(good).or_default().uses.push(tr!(
                "goods-per-visit",
                name = get_name(),
                count = count,
                amount = amount
            ));
        }
        if let Some(production) = &common.produces {
            let seconds = production.every.0.as_seconds();
            let format_rate = |amount: i64| {
                tr!("goods-per-batch", name = get_name(), count = count, amount = amount, seconds = seconds)
            };
            for (good, amount) in iter_good_amounts(&production.goods, catalog) {
                lines.entry(good).or_default().sources.push(format_rate(amount));
            }
            for (good, amount) in iter_good_amounts(&production.inputs, catalog) {
                lines.entry(good).or_default().uses.push(format_rate(amount));
            }
            if let Err(BatchError::MissingInput(good)) = town.stock().check_batch(production, catalog) {
                missing_goods.push(Some(good));
            }
        }
        missing_goods.dedup();
        for good in missing_goods.into_iter().flatten().filter(|_| count > 0) {
            lines.entry(good).or_default().blocked_names.push(get_name());
        }
    }
    for (id, monster) in catalog.monsters.iter().filter(|(_, monster)| !monster.is_retired) {
        for (good, amount) in
            monster.def.0.fighter.iter().flat_map(|def| iter_good_amounts(&def.drops, catalog))
        {
            let name = i18n::get_actor_prototype_name(catalog, ActorPrototype::Monster(id));
            lines.entry(good).or_default().sources.push(tr!(
                "goods-per-monster",
                name = name,
                amount = amount
            ));
        }
    }
    lines
}
