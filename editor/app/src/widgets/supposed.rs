//! Values of flags and items that the designer supposes, to see the story at another point.

use std::collections::BTreeMap;

use egui::{ScrollArea, Ui};
use tilesaga_analysis::Witness;
use tilesaga_project::{Id, Literal, MAX_ITEMS, Name, PRIVATE_PREFIX};
use tilesaga_sim::{Memory, Schema, Story};

use super::{flag_value, form};
use crate::theme::ROW;

/// What is not supposed is as in a new game.
#[derive(Clone, Default, PartialEq)]
pub struct Supposed {
    /// By the owner of a private flag, then the flag.
    flags: BTreeMap<(Option<Id>, Name), Literal>,
    items: BTreeMap<Name, i64>,
}

impl From<&Witness> for Supposed {
    fn from(witness: &Witness) -> Self {
        let flags = witness
            .flags
            .iter()
            .map(|(name, value)| ((None, name.clone()), value.to_string().into()));
        Self { flags: flags.collect(), items: witness.items.iter().cloned().collect() }
    }
}

impl Supposed {
    pub fn story<'s>(&self, schema: &'s Schema) -> Story<'s> {
        let mut story = Story::new(schema, Memory::default());
        for ((owner, flag), value) in &self.flags {
            if let Some(number) = schema.flag(flag).and_then(|rule| rule.domain.number(value)) {
                story.owner = owner.clone();
                story.set_number(flag, number);
            }
        }
        self.items.iter().for_each(|(item, count)| story.set_count(item, *count));
        story.owner = None;
        story
    }

    /// A row for each flag and item, which scroll past `most_rows`. Private flags are those of `owner`.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        schema: &Schema,
        [flags, items]: [&[Name]; 2],
        owner: Option<Id>,
        most_rows: f32,
    ) {
        let mut story = self.story(schema);
        story.owner = owner;
        let area = ScrollArea::vertical().max_height(most_rows * (ROW + 5.0));
        area.show_rows(ui, ROW, flags.len() + items.len(), |ui, rows| {
            for row in rows {
                if let Some(flag) = flags.get(row) {
                    let before: Literal =
                        story.value(flag).map(|value| value.to_string().into()).unwrap_or_default();
                    let mut value = before.clone();
                    form::row(ui, flag, |ui| flag_value(ui, flag, schema, flag, &mut value));
                    if value != before {
                        let owner =
                            story.owner.clone().filter(|_| flag.starts_with(PRIVATE_PREFIX));
                        self.flags.insert((owner, flag.clone()), value);
                    }
                } else if let Some(item) = items.get(row - flags.len()) {
                    let mut count = story.count(item);
                    let field = |ui: &mut Ui| form::drag(ui, item, &mut count, 0..=MAX_ITEMS);
                    if form::row(ui, item, field).changed() {
                        self.items.insert(item.clone(), count);
                    }
                }
            }
        });
    }
}
