//! The game's settings.

use std::sync::Arc;

use egui::{Grid, ScrollArea, Ui};
use lucide_icons::Icon;
use tilesaga_project::{
    Clock, EncounterRules, GameSounds, Id, Keyword, Kind, Level, Name, Named, Settings, Site, Ticks,
};

use super::skin;
use crate::desk::{Desk, Request};
use crate::text::{as_ending, names_in_use};
use crate::widgets::{
    button, centre, finding_cards, form, hint, icon_button, noise, reference, section, segments,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Game,
    Levels,
    Encounters,
    Noise,
    Sounds,
    Skin,
}

const TOPICS: [(Topic, &str); 6] = [
    (Topic::Game, "Game"),
    (Topic::Levels, "Levels"),
    (Topic::Encounters, "Random encounters"),
    (Topic::Noise, "Noise"),
    (Topic::Sounds, "Music and sounds"),
    (Topic::Skin, "Skin"),
];

fn game(ui: &mut Ui, desk: &mut Desk<'_>, settings: &mut Settings) {
    form::text(ui, "Title", &mut settings.title);
    reference::optional(ui, desk, "Hero", Kind::Creature, &mut settings.hero);
    form::row(ui, "Start", |ui| match settings.start.clone() {
        Some(start)
            if button(ui, Icon::Flag, &format!("{}, {}", start.map, start.place)).clicked() =>
        {
            desk.go(Site::Object { map: start.map, object: start.place })
        }
        Some(_) => {}
        None => hint(ui, "Open a map, press O, choose Start and click a tile."),
    });
    reference::optional(ui, desk, "Currency", Kind::Item, &mut settings.currency);
    section(ui, "Time and combat", |_| ());
    form::keyword(ui, "Clock", &mut settings.clock);
    if settings.clock == Clock::RealTime {
        let unit = format!("ticks a second; a turn is {}", Ticks::TURN.0);
        form::number(ui, "Speed", &mut settings.ticks_per_second, 1..=u16::MAX, &unit);
    }
    form::number(ui, "Blocking", &mut settings.through_block, 0..=100, "% of damage gets through");
    section(ui, "Saved games", |_| ());
    form::check(ui, "The player can save anywhere", &mut settings.save_anywhere);
    if !settings.save_anywhere {
        hint(ui, "The player can save only when the event “Offer to save” runs.");
    }
    form::row(ui, "Game id", |ui| {
        ui.label(settings.id.as_deref().unwrap_or("None"));
        if button(ui, Icon::RefreshCw, "Make a new id").clicked() {
            settings.id = Some(Id::random());
        }
    });
    hint(
        ui,
        "A save loads only in a game with its id. Make a new one if this project began as a copy of another.",
    );
    endings(ui, desk);
}

fn levels(ui: &mut Ui, levels: &mut Vec<Level>) {
    hint(
        ui,
        "The hero begins at level 1. Each level takes so much experience in all, and adds to the attributes.",
    );
    Grid::new("levels").striped(true).min_col_width(80.0).show(ui, |ui| {
        for heading in ["Level", "Experience", "Health", "Strength", "Armour"] {
            ui.weak(heading);
        }
        ui.end_row();
        for (number, level) in (2..).zip(&mut *levels) {
            ui.label(number.to_string());
            let name = format!("Experience for level {number}");
            form::aligned(ui, &name, &mut level.experience, 1..=u32::MAX);
            for (what, gain) in [
                ("Health", &mut level.health),
                ("Strength", &mut level.strength),
                ("Armour", &mut level.armour),
            ] {
                form::aligned(ui, &format!("{what} of level {number}"), gain, 0..=u16::MAX);
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if button(ui, Icon::Plus, "Add a level").clicked() {
            let next = |last: &Level| Level {
                experience: last.experience.saturating_add(last.experience.div_ceil(2)),
                ..last.clone()
            };
            levels.push(levels.last().map(next).unwrap_or_default());
        }
        if !levels.is_empty() && button(ui, Icon::X, "Remove the last").clicked() {
            levels.pop();
        }
    });
}

fn encounters(ui: &mut Ui, rules: &mut EncounterRules) {
    section(ui, "Which terrain the player is in", |_| ());
    let (sides, unit) = (1..=EncounterRules::MOST_SAMPLED, "tiles square, around the player");
    form::number(ui, "Sample", &mut rules.sample_side, sides, unit);
    let count = u32::from(rules.sample_side).pow(2);
    let least = count * u32::from(rules.threshold) / 100 + 1;
    let unit = format!("%: a terrain needs more, so {least} of {count} tiles");
    form::number(ui, "Threshold", &mut rules.threshold, 0..=99, &unit);

    section(ui, "Where creatures appear, out of view", |_| ());
    form::number(ui, "Nearest", &mut rules.nearest, 1..=rules.farthest.max(1), "tiles away");
    let unit = "tiles away, which is also what “nearby” means";
    form::number(ui, "Farthest", &mut rules.farthest, rules.nearest..=u8::MAX, unit);
    let unit = "tiles away, those who are unseen vanish";
    form::number(ui, "Beyond", &mut rules.left_behind, rules.farthest..=u8::MAX, unit);

    section(ui, "How many hostiles can be nearby", |_| ());
    form::number(ui, "Hostile cap", &mut rules.hostile_cap, 0..=999, "at level 1");
    let unit = "levels, by one; with 0, never";
    form::number(ui, "Grows every", &mut rules.levels_per_hostile, 0..=99, unit);
    form::optional_keyword(ui, "Also grows by", "No attribute", &mut rules.cap_attribute);
    if let Some(attribute) = rules.cap_attribute {
        let unit = format!("points of the player’s {}", attribute.label().to_lowercase());
        form::number(ui, "One more per", &mut rules.points_per_hostile, 1..=u16::MAX, &unit);
    }
}

fn noises(ui: &mut Ui, desk: &mut Desk<'_>, settings: &mut Settings) {
    hint(ui, "Creatures act on a noise’s command if their brain has a reaction to it.");
    section(ui, "Conversations", |_| ());
    form::number(
        ui,
        "Speech",
        &mut settings.speech,
        0..=u8::MAX,
        "tiles that a line’s command carries",
    );
    for (heading, noise) in
        [("An owner who sees a theft", &mut settings.theft), ("Every blow", &mut settings.fight)]
    {
        section(ui, heading, |_| ());
        ui.push_id(heading, |ui| noise::noise(ui, desk, noise));
    }
}

fn sounds(ui: &mut Ui, desk: &mut Desk<'_>, sounds: &mut GameSounds) {
    hint(
        ui,
        "Drop sound files on the window to import them. Maps, attacks and events have sounds of their own.",
    );
    let GameSounds { title, hit, block, death, heal, pick_up, drop, level_up, rest: _ } = sounds;
    for (label, sound) in [
        ("Title music", title),
        ("Hit", hit),
        ("Block", block),
        ("Death", death),
        ("Healing", heal),
        ("Picking up", pick_up),
        ("Dropping", drop),
        ("New level", level_up),
    ] {
        reference::optional(ui, desk, label, Kind::Sound, sound);
    }
}

fn endings(ui: &mut Ui, desk: &mut Desk<'_>) {
    let id = ui.scope_id().with("endings");
    let kept = ui
        .data(|data| data.get_temp::<(u64, Vec<Name>)>(id))
        .filter(|(revision, _)| *revision == desk.revision());
    let kept = kept.unwrap_or_else(|| (desk.revision(), names_in_use(&desk.project(), as_ending)));
    section(ui, "Endings", |_| ());
    for ending in &kept.1 {
        ui.horizontal(|ui| {
            ui.label(ending.as_str());
            if icon_button(ui, Icon::Pencil, &format!("Rename {ending}")).clicked() {
                desk.ask(Request::Rename(Named::Ending(ending.clone())));
            }
        });
    }
    hint(ui, "An ending is made by the event “End the game”.");
    ui.data_mut(|data| data.insert_temp(id, kept));
}

pub fn settings_page(ui: &mut Ui, desk: &mut Desk<'_>) {
    centre(ui, |ui| {
        let memory = ui.scope_id().with("topic");
        let mut topic: Topic = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
        segments(ui, &mut topic, &TOPICS);
        ui.data_mut(|data| data.insert_temp(memory, topic));
        ui.separator();
        if topic == Topic::Skin {
            skin::sample(ui, desk);
        }
        ScrollArea::vertical().id_salt(topic as u8).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(520.0));
            let (settings, checked) = (desk.project().settings, desk.checked);
            finding_cards(ui, desk, checked.at(&Site::Settings));
            let form = |desk: &mut Desk<'_>, settings: &mut Settings| match topic {
                Topic::Game => game(ui, desk, settings),
                Topic::Levels => levels(ui, &mut settings.levels),
                Topic::Encounters => encounters(ui, &mut settings.encounters),
                Topic::Noise => noises(ui, desk, settings),
                Topic::Sounds => sounds(ui, desk, &mut settings.sounds),
                Topic::Skin => skin::form(ui, desk, &mut settings.skin),
            };
            desk.revise("Change the settings", &*settings, form, |project, settings| {
                project.settings = Arc::new(settings)
            });
        });
    });
}
