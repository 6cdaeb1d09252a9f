//! What a worn item or an effect adds to the attributes.

use egui::Ui;
use tilesaga_project::{Attribute, Bonus, Keyword};

use crate::widgets::form;

pub fn summary(bonus: &Bonus) -> String {
    let parts = Attribute::ALL.iter().filter(|each| bonus.of(**each) != 0).map(|&each| {
        let unit = if each == Attribute::Speed { "%" } else { "" };
        format!("{:+}{unit} {}", bonus.of(each), each.label().to_lowercase())
    });
    parts.collect::<Vec<_>>().join(", ")
}

pub fn form(ui: &mut Ui, bonus: &mut Bonus) {
    for (attribute, value, unit) in [
        (Attribute::Health, &mut bonus.health, "more at full health"),
        (Attribute::Strength, &mut bonus.strength, "more damage"),
        (Attribute::Armour, &mut bonus.armour, "more taken off each hit"),
        (Attribute::Speed, &mut bonus.speed, "% faster; 100 is twice as fast"),
        (Attribute::Sight, &mut bonus.sight, "tiles farther"),
        (Attribute::Hearing, &mut bonus.hearing, "tiles farther"),
    ] {
        form::number(ui, attribute.label(), value, i16::MIN..=i16::MAX, unit);
    }
}
