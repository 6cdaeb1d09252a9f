//! The table of attacks.

use egui::Ui;
use tilesaga_project::{Attack, Kind, Name, Project, Summon, Table};

use super::pattern::pattern;
use super::sheet::Heading::{self, Number, Text};
use super::sheet::{Record, cell};
use crate::desk::Desk;
use crate::widgets::{form, hint, reference, section, segments};

const USUAL_RANGE: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Strike,
    Shot,
    Summons,
}

impl Manner {
    fn of(attack: &Attack) -> Self {
        match attack.summon {
            _ if attack.is_melee() => Self::Strike,
            None => Self::Shot,
            Some(_) => Self::Summons,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Strike => "Strike",
            Self::Shot => "Shot",
            Self::Summons => "Summons",
        }
    }
}

fn manner(ui: &mut Ui, attack: &mut Attack) -> Manner {
    let mut manner = Manner::of(attack);
    let choices = [Manner::Strike, Manner::Shot, Manner::Summons].map(|each| (each, each.label()));
    form::row(ui, "Kind", |ui| segments(ui, &mut manner, &choices));
    if manner != Manner::of(attack) {
        attack.range = if manner == Manner::Shot { USUAL_RANGE } else { 0 };
        attack.summon = (manner == Manner::Summons).then(Summon::default);
        attack.effect = attack.effect.take().filter(|_| manner != Manner::Summons);
        attack.sprite = None;
    }
    manner
}

impl Record for Attack {
    const PURPOSE: &str =
        "An attack strikes, shoots or summons. Give it to a creature, or to an item that is worn.";
    const HEADINGS: &[Heading] = &[
        Text("Kind"),
        Number("Damage"),
        Number("Wind-up"),
        Number("Recovery"),
        Number("Range"),
        Text("Effect"),
    ];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.attacks
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let manner = Manner::of(self);
        vec![
            manner.label().into(),
            cell((manner != Manner::Summons).then_some(self.damage)),
            self.wind_up.0.to_string(),
            self.recovery.0.to_string(),
            cell((manner == Manner::Shot).then_some(self.range)),
            cell(self.effect.as_ref()),
        ]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        let manner = manner(ui, self);
        if let Some(summon) = &mut self.summon {
            reference::required(ui, desk, "Creature", Kind::Creature, &mut summon.creature);
            form::number(ui, "Count", &mut summon.count, 1..=u8::MAX, "at a time");
            form::number(
                ui,
                "Most alive",
                &mut summon.most_alive,
                1..=u16::MAX,
                "for each summoner",
            );
        } else {
            form::number(
                ui,
                "Damage",
                &mut self.damage,
                0..=u16::MAX,
                "plus the attacker’s strength",
            );
        }
        if manner != Manner::Summons || self.effect.is_some() {
            reference::optional(ui, desk, "Effect", Kind::Effect, &mut self.effect);
        }
        form::ticks(ui, "Wind-up", &mut self.wind_up, 0);
        form::ticks(ui, "Recovery", &mut self.recovery, 1);
        reference::optional_or(ui, desk, "Uses up", Kind::Item, "Nothing", &mut self.ammunition);
        reference::optional(ui, desk, "Sound", Kind::Sound, &mut self.sound);
        if manner == Manner::Shot || self.sprite.is_some() {
            section(ui, "Projectile", |_| ());
            form::number(ui, "Range", &mut self.range, 1..=u8::MAX, "tiles");
            form::number(ui, "Flight", &mut self.flight.0, 1..=10_000, "ticks for each tile");
            reference::optional(ui, desk, "Sprite", Kind::Sprite, &mut self.sprite);
            hint(ui, "Draw it pointing right. It is turned the way that it flies.");
        }
        if manner != Manner::Summons {
            pattern(ui, &mut self.pattern, manner == Manner::Shot);
        }
    }
}
