//! Deserializes an incident, and checks that its default can always be taken.

use super::definition::{Definition, EntryContext};
use super::diagnostic::Diagnostic;
use super::json::LayeredObject;
use crate::content::{Condition, Gold, IncidentDef, MAX_CHOICE_COUNT, MAX_CONDITION_COUNT, MAX_EFFECT_COUNT};

impl Definition for IncidentDef {
    fn is_disabled(&self) -> bool {
        !self.enabled
    }

    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        let mut incident = context.deserialize_named(&object, |incident: &mut Self| &mut incident.name)?;
        for (id, choice) in incident.choices.iter_mut().filter(|(_, choice)| choice.text.is_empty()) {
            id.clone_into(&mut choice.text);
        }
        match find_error(&incident) {
            Some((field_name, diagnostic)) => {
                Err(object.get(field_name).expect("an invalid field is not a default").locate(diagnostic))
            }
            None => Ok(incident),
        }
    }
}

/// Returns the name of the first invalid field of `incident`, and its diagnostic.
fn find_error(incident: &IncidentDef) -> Option<(&'static str, Diagnostic)> {
    let IncidentDef { choices, default, when, trigger, .. } = incident;
    let Some(default_choice) = choices.get(default) else {
        return Some((
            "default",
            Diagnostic::for_unknown_name("choice", default, choices.keys().map(String::as_str)),
        ));
    };
    let (field_name, message) = if default_choice.sum_gold_cost() > Gold(0)
        || !default_choice.sum_goods_cost().is_empty()
    {
        ("default", format!("the default choice must be free, but `{default}` costs gold or goods"))
    } else if choices.len() > MAX_CHOICE_COUNT {
        ("choices", format!("an incident may have at most {MAX_CHOICE_COUNT} choices"))
    } else if choices.values().any(|choice| choice.effects.len() > MAX_EFFECT_COUNT) {
        ("choices", format!("a choice may have at most {MAX_EFFECT_COUNT} effects"))
    } else if when.iter().map(Condition::count_nodes).sum::<usize>() > MAX_CONDITION_COUNT {
        (
            "when",
            format!("an incident may have at most {MAX_CONDITION_COUNT} conditions, nested ones included"),
        )
    } else if when.iter().any(Condition::needs_facility) {
        (
            "when",
            "an incident has no position, so it can't count `terrain`, `tag`, `facility` or `buff`".into(),
        )
    } else if trigger.is_none() && !when.is_empty() {
        ("when", "`when` is tested at the `trigger`, and this incident has none".into())
    } else {
        return None;
    };
    Some((field_name, Diagnostic::new(message)))
}
