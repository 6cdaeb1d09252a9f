//! Pickers for what the story remembers: flags, their values and items.

use egui::Ui;
use tilesaga_project::{Literal, Name};
use tilesaga_sim::{Domain, Schema};

use super::{Picker, form};
use crate::desk::Desk;

/// The value that someone who has just picked a flag most likely wants.
pub(super) fn usual_value(schema: &Schema, flag: &str) -> Literal {
    schema
        .flag(flag)
        .map_or("true".into(), |rule| rule.domain.value(rule.domain.clamp(1)).to_string().into())
}

/// Tells whether another flag was picked.
pub(super) fn flag_picker(ui: &mut Ui, schema: &Schema, flag: &mut Name) -> bool {
    let picked = Picker::new("Flag", flag)
        .or_new(true)
        .show(ui, || schema.flags().into_iter().map(|(name, _)| name.clone()).collect());
    picked.filter(|picked| picked != flag).map(|picked| *flag = picked).is_some()
}

pub(super) fn item_picker(ui: &mut Ui, desk: &Desk<'_>, item: &mut Name) {
    let picker = Picker::new("Item", item).or_new(desk.project().is_story_only());
    if let Some(picked) = picker
        .show(ui, || desk.schema().items().into_iter().map(|(name, _)| name.clone()).collect())
    {
        *item = picked;
    }
}

/// A control that suits the flag's type.
pub fn flag_value(ui: &mut Ui, name: &str, schema: &Schema, flag: &str, value: &mut Literal) {
    let rule = schema.flag(flag);
    if let Some((&Domain::Int { min, max }, mut number)) =
        rule.map(|rule| &rule.domain).zip(value.as_int())
    {
        if form::drag(ui, name, &mut number, min..=max).changed() {
            *value = number.to_string().into();
        }
        return;
    }
    let values = || match rule.map(|rule| &rule.domain) {
        Some(Domain::Choice(values)) => values.iter().map(|(name, _)| name.clone()).collect(),
        Some(domain @ Domain::Int { .. }) => vec![domain.clamp(0).to_string().into()],
        _ => vec!["true".into(), "false".into()],
    };
    let picker = Picker::new(name, value).or_new(rule.is_none_or(|rule| !rule.is_declared));
    if let Some(picked) = picker
        .missing(rule.is_some_and(|rule| rule.domain.held_number(value).is_none()))
        .show(ui, values)
    {
        *value = picked.as_str().into();
    }
}
