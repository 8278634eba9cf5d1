//! Localization: formats the simulation's enums and numbers with the Fluent files in `assets/strings`.

mod bundle;
mod campaign;
mod catalog;
mod characters;
mod combat;
mod errors;
mod facilities;
mod goods;
mod incidents;
mod modifiers;
mod numbers;
mod time;

pub use bundle::{
    Language, MessageArgument, format_message, get_current_language, list_languages, translate_config_text,
};
pub use campaign::{
    format_outcome, get_goal_label, get_rank_name, get_rank_name_by_stars, translate_town_name,
};
pub use catalog::{
    format_tags, get_ability_name, get_actor_prototype_name, get_combo_hint, get_combo_name, get_den_name,
    get_facility_description, get_facility_type_name, get_festival_name, get_gear_name, get_need_name,
    get_perk_name,
};
pub use characters::{format_request, format_thought, get_character_name, get_editable_name};
pub use combat::{format_combat_traits, format_gear_effects};
pub use errors::{format_command_error, format_placement_error};
pub use facilities::{
    format_buffs, format_facility_name_and_level, format_overpricing_warning, format_signed_stat_value,
    format_stat_change, format_stat_value, get_buff_name, get_buff_name_by_key, get_default_facility_name,
    get_facility_name, get_modifier_source_label, get_stat_name,
};
pub use goods::{format_batch_error, format_goods, get_good_name};
pub use incidents::{
    format_effect, format_perk_modifiers, get_choice_text, get_incident_name, get_incident_text,
};
pub use modifiers::{format_modifier, format_modifier_amount, format_modifier_scope, format_opening_hours};
pub use numbers::{format_compact_number, format_gold, format_number, format_signed_number};
pub use time::{format_date, format_day_and_time, format_elapsed_time, format_time_of_day, get_period_name};

/// Formats a Fluent message in the current language: `tr!("gold", amount = 120)`.
#[macro_export]
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::format_message(
            &$key,
            [$((stringify!($name), $crate::i18n::MessageArgument::from($value))),*],
        )
    };
}
