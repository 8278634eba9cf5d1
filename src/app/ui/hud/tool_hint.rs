//! The hint beside the pointer: the cost and effects of the previewed command, or why it would fail.

use std::collections::BTreeSet;

use egui::{Color32, LayerId, Order, Rect, Shape, Vec2, vec2};

use crate::app::input::tool::{Tool, ToolPreview};
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::content::Gold;
use crate::sim::{
    Command, CommandError, CommandPreview, FacilityEffect, ModifierSource, ModifierStatus, facility,
};
use crate::{i18n, tr};

const MAX_LINES: usize = 9;

type HintLine = (String, Color32);

/// Shows the hint for `tool_preview`. `recent_error`, the message of a command that has just been rejected,
/// takes precedence.
pub fn show(
    context: &egui::Context,
    panel: &PanelContext,
    tool: Tool,
    tool_preview: Option<&ToolPreview>,
    recent_error: Option<&str>,
) {
    let preview_error = tool_preview.and_then(|tool_preview| tool_preview.preview.error);
    let (lines, skin) = match (recent_error, preview_error, tool_preview) {
        (Some(message), ..) => (vec![(message.to_owned(), Color32::WHITE)], Skin::RED),
        (_, None | Some(CommandError::InsufficientFunds { .. }), Some(tool_preview)) => {
            (describe_command(panel, tool_preview), Skin::DARK)
        }
        (_, Some(error), _) => {
            (vec![(i18n::format_command_error(error, panel.town), Color32::WHITE)], Skin::RED)
        }
        _ if tool == Tool::Move && !context.is_pointer_over_egui() => {
            (vec![(tr!("hint-pick-up"), color::GOLD)], Skin::DARK)
        }
        _ => return,
    };
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("hint")));
    let screen = context.content_rect();
    let layout_line = |(index, (text, text_color)): (usize, HintLine)| {
        let font = if index == 0 { style::get_bold_font(14.0) } else { style::get_regular_font(13.0) };
        style::layout_single_line(&painter, &text, font, text_color, 480.0)
    };
    let galleys: Vec<_> = lines.into_iter().take(MAX_LINES).enumerate().map(layout_line).collect();
    let text_size = galleys
        .iter()
        .fold(Vec2::ZERO, |size, galley| vec2(size.x.max(galley.size().x), size.y + galley.size().y));
    let size = text_size + vec2(20.0, 12.0);
    let pointer = context.pointer_latest_pos().unwrap_or(screen.center());
    let rect = Rect::from_min_size((pointer + vec2(26.0, 34.0)).min(screen.max - size), size);
    if !galleys.is_empty() {
        painter.add(skin.to_shape(rect));
    }
    let mut position = rect.min + vec2(10.0, 6.0);
    for galley in galleys {
        let line_height = galley.size().y;
        painter.add(Shape::galley(position, galley, skin.text));
        position.y += line_height;
    }
}

fn describe_command(
    panel: &PanelContext,
    ToolPreview { command, preview, .. }: &ToolPreview,
) -> Vec<HintLine> {
    let town = panel.town;
    let mut lines = Vec::new();
    match preview.cost {
        Gold(0) => {}
        Gold(cost @ ..0) => lines.push((tr!("hint-refund", amount = -cost), color::GOLD)),
        cost => lines.push((i18n::format_gold(cost), color::GOLD)),
    }
    if let Some(error) = preview.error {
        lines.push((i18n::format_command_error(error, town), color::BRIGHT_LOSS));
    }
    if let unreachable_count @ 1.. = panel.reachability.count_newly_unreachable(town, preview) {
        lines.push((tr!("hint-cuts-off", count = unreachable_count), color::BRIGHT_LOSS));
    }
    lines.extend(describe_combos(panel, preview));
    match command {
        Command::Swap(..) => lines.push((tr!("hint-swap"), color::PAPER)),
        Command::BuyLand(_) => lines.push((
            tr!("hint-land", tiles = preview.changed_tiles.len(), each = town.tile_price().0),
            color::PAPER,
        )),
        Command::Build { .. } => {
            for effect in &preview.effects {
                if town.tiles().get_instance(effect.facility).is_none() {
                    lines.extend(describe_new_facility(panel, effect));
                }
            }
        }
        _ => {}
    }
    lines
}

/// Describes the combos that `preview` forms, or else one that it nearly forms, preferring a known one.
fn describe_combos(panel: &PanelContext, preview: &CommandPreview) -> Vec<HintLine> {
    let catalog = panel.town.catalog();
    let formed_ids: BTreeSet<_> =
        preview.effects.iter().flat_map(|effect| effect.new_combos.iter().copied()).collect();
    if !formed_ids.is_empty() {
        let format_combo = |id| {
            if panel.is_combo_known(id) {
                tr!("hint-combo", name = i18n::get_combo_name(catalog, id))
            } else {
                tr!("hint-new-combo")
            }
        };
        return formed_ids.into_iter().map(|id| (format_combo(id), color::GOLD)).collect();
    }
    let texts = match preview.incomplete_combos.iter().max_by_key(|&&(id, _)| panel.is_combo_known(id)) {
        Some(&(id, missing_member)) if panel.is_combo_known(id) => vec![tr!(
            "hint-near-combo",
            name = i18n::get_combo_name(catalog, id),
            lacking = i18n::get_facility_type_name(catalog, missing_member)
        )],
        Some(&(id, _)) => vec![tr!("hint-near-new-combo"), i18n::get_combo_hint(catalog, id)],
        None => Vec::new(),
    };
    texts.into_iter().map(|text| (text, color::TAN)).collect()
}

fn describe_new_facility(panel: &PanelContext, effect: &FacilityEffect) -> Vec<HintLine> {
    let catalog = panel.town.catalog();
    let instance = &effect.instance;
    let def = &catalog.facilities[instance.prototype].def;
    let mut lines = Vec::new();
    if let Gold(surcharge @ 1..) = instance.total_paid - def.common.cost.to_gold() {
        let copy_count = panel.town.tiles().counts().get_instance_count(instance.prototype);
        lines.push((tr!("hint-copies", amount = surcharge, count = copy_count), color::PAPER));
    }
    if let Gold(upkeep @ 1..) = effect.upkeep {
        lines.push((tr!("hint-upkeep", amount = upkeep), color::PAPER));
    }
    let base_facility = facility::create_facility(def, &[]);
    if let Some(aura) = base_facility.aura() {
        for (&period, buffs) in &aura.extra {
            let buff_list = i18n::format_buffs(buffs, catalog).collect::<Vec<_>>().join(", ");
            lines.push((
                tr!("modifier-when", name = buff_list, when = i18n::get_period_name(period)),
                color::BRIGHT_GAIN,
            ));
        }
    }
    let neighbor_contributions = effect.evaluation.contributions.iter().filter(|contribution| {
        contribution.status == ModifierStatus::Active
            && matches!(contribution.source, ModifierSource::Aura { .. })
            && base_facility.usage_params().is_some()
    });
    for contribution in neighbor_contributions {
        for (buff, amount) in contribution.buffs.iter().filter(|&(_, amount)| amount < 0) {
            let source_label = i18n::get_modifier_source_label(contribution.source, catalog);
            let penalty = i18n::format_stat_change(i18n::get_buff_name(catalog, buff), amount);
            lines.push((format!("{source_label}: {penalty}"), color::BRIGHT_LOSS));
        }
    }
    if effect.offer.is_some_and(|offer| i18n::format_overpricing_warning(offer, catalog).is_some()) {
        lines.push((tr!("preview-outruns"), color::BRIGHT_LOSS));
    }
    lines
}
