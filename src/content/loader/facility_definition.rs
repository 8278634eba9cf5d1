//! Deserializes a facility, whose fields and stats depend on its `kind`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use strum::VariantArray;

use super::definition::{Definition, EntryContext, list_field_names, validate_modifier_count};
use super::diagnostic::Diagnostic;
use super::json::{LayeredField, LayeredObject};
use crate::content::{FacilityCommon, FacilityDef, FacilityKind, Keyword, KindName, StatKind};

static COMMON_FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| list_field_names(FacilityCommon::default()));

/// The fields of each facility kind, including `kind`, indexed by `KindName`.
static KIND_FIELDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    KindName::VARIANTS.iter().map(|kind| list_field_names(kind.to_default_kind())).collect()
});

fn kind_has_field(kind: KindName, field_name: &str) -> bool {
    KIND_FIELDS[kind as usize].contains(&field_name) || COMMON_FIELDS.contains(&field_name)
}

fn parse_kind_name(field: &LayeredField) -> Result<KindName, Diagnostic> {
    let keyword: Keyword = field.deserialize()?;
    keyword.parse().map_err(|_| {
        let kind_names = KindName::VARIANTS.iter().map(<&str>::from);
        field.locate(Diagnostic::for_unknown_name("kind", &keyword, kind_names))
    })
}

/// Checks that `kind` has every field in `object`.
fn validate_kind_fields(object: &LayeredObject, kind: KindName) -> Result<(), Diagnostic> {
    let Some(LayeredField { name, key, .. }) =
        object.fields.iter().find(|field| !kind_has_field(kind, &field.name))
    else {
        return Ok(());
    };
    if let Some(other_kind) = KindName::VARIANTS.iter().find(|&&other_kind| kind_has_field(other_kind, name))
    {
        return Err(key.error(format!("`{name}` is a field of the kind `{other_kind}`, not of `{kind}`")));
    }
    let known_names = KIND_FIELDS[kind as usize].iter().chain(&*COMMON_FIELDS).chain(&["extends"]);
    Err(Diagnostic::for_unknown_field(name, known_names.copied()).with_location(key.location()))
}

impl Definition for FacilityDef {
    fn remove_incompatible_fields(lower: &mut LayeredObject, upper: &LayeredObject) {
        let get_kind = |object: &LayeredObject| parse_kind_name(object.get("kind")?).ok();
        if let Some(kind) = get_kind(upper)
            && get_kind(lower) != Some(kind)
        {
            lower.fields.retain(|field| kind_has_field(kind, &field.name));
        }
    }

    fn from_object(mut object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        let Some(kind_field) = object.take_field("kind") else {
            let all_field_names = KIND_FIELDS.iter().flatten().chain(&*COMMON_FIELDS).chain(&["extends"]);
            object.reject_unknown_fields(&Vec::from_iter(BTreeSet::from_iter(all_field_names.copied())))?;
            let other_ids = context.section_ids.iter().copied().filter(|&id| id != context.id);
            return Err(object
                .owner
                .error("a new facility needs a `kind`, or an entry that it `extends`")
                .with_suggestion(context.id, other_ids));
        };
        let kind_name = parse_kind_name(&kind_field)?;
        validate_kind_fields(&object, kind_name)?;
        let common_object = object.split_off(&COMMON_FIELDS);
        let common =
            context.deserialize_named(&common_object, |common: &mut FacilityCommon| &mut common.name)?;
        // Serde buffers the fields of a flattened or internally tagged enum, which loses their locations.
        let kind = match kind_name {
            KindName::Sell => FacilityKind::Sell(context.deserialize(&object)?),
            KindName::Gym => FacilityKind::Gym(context.deserialize(&object)?),
            KindName::Deco => FacilityKind::Deco(context.deserialize(&object)?),
            KindName::Etc => FacilityKind::Etc(context.deserialize(&object)?),
        };
        let facility = Self { kind, common };
        if !facility.is_usable()
            && !facility.common.levels.is_empty()
            && let Some(levels) = common_object.get("levels")
        {
            return Err(levels
                .key
                .error("a decoration has no visitors, price or fame, so it can't have `levels`"));
        }
        validate_modifiers(&facility, &common_object)?;
        validate_opening_hours(&facility, &common_object)?;
        validate_goods(&facility, &common_object)?;
        Ok(facility)
    }
}

/// Rejects a modifier of a stat that `facility` lacks, which would silently do nothing.
fn validate_modifiers(facility: &FacilityDef, object: &LayeredObject) -> Result<(), Diagnostic> {
    validate_modifier_count(&facility.common.modifiers, object)?;
    let stats = facility.list_stats();
    let mut modifiers = facility.common.modifiers.iter();
    let (Some((id, modifier)), Some(field)) =
        (modifiers.find(|(_, def)| !stats.contains(def.stat)), object.get("modifiers"))
    else {
        return Ok(());
    };
    let stat_names: Vec<&str> = stats.iter().map(Into::into).collect();
    let help = match modifier.stat {
        StatKind::Price if stats.contains(StatKind::Fee) => "did you mean `fee`?".to_owned(),
        StatKind::Fee if stats.contains(StatKind::Price) => "did you mean `price`?".to_owned(),
        _ => format!("its stats are `{}`", stat_names.join("`, `")),
    };
    let message = format!("this facility has no stat `{}`", <&str>::from(modifier.stat));
    let diagnostic = Diagnostic::new(message).with_help(help);
    let modifiers_object = field.value.to_object()?;
    let stat_field =
        modifiers_object.get(id).and_then(|field| field.value.to_object().ok()?.take_field("stat"));
    Err(field.locate(match stat_field {
        Some(stat_field) => stat_field.locate(diagnostic).with_path_prefix(id),
        None => diagnostic,
    }))
}

fn validate_opening_hours(facility: &FacilityDef, object: &LayeredObject) -> Result<(), Diagnostic> {
    let (Some(hours), Some(field)) = (facility.common.open, object.get("open")) else { return Ok(()) };
    if !has_customers(facility) {
        return Err(field
            .key
            .error("a home or a decoration has no customers, so it can't have `open` hours"));
    }
    if hours.count_hours() == 0 {
        let diagnostic = Diagnostic::new("`from` and `to` are the same hour, so it is never open");
        return Err(field.locate(diagnostic.with_help("to keep it open all day, write `\"open\": null`")));
    }
    Ok(())
}

fn validate_goods(facility: &FacilityDef, object: &LayeredObject) -> Result<(), Diagnostic> {
    match object.get("consumes") {
        Some(field)
            if !has_customers(facility)
                && facility.common.consumes.values().any(|amount| amount.get() > 0) =>
        {
            let diagnostic =
                field.key.error("a home or a decoration has no customers, so it can't have `consumes`");
            Err(diagnostic.with_help("the goods that production takes are `produces.inputs`"))
        }
        _ => Ok(()),
    }
}

fn has_customers(facility: &FacilityDef) -> bool {
    !facility.list_stats().is_disjoint(StatKind::Price | StatKind::Fee)
}
