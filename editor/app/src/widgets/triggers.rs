//! The one widget for triggers: lists of events, each list under its conditions.

use egui::{Response, RichText, Ui};
use lucide_icons::Icon;
use tilesaga_project::{Chance, Event, Fade, FadeWay, Trigger};

use super::events::event_form;
use super::{Picker, Reorder, button, conditions, hint, icon, icon_button, triggers_summary};
use crate::desk::Desk;
use crate::theme::colours;

/// Events within this many others hold no further ones. They can call a routine that does.
const DEEPEST: usize = 3;
/// Forms do not fit in fewer points than this.
const NARROWEST: f32 = 190.0;

/// The heading under which an event is offered.
fn group(event: &Event) -> &'static str {
    use Event::*;
    match event {
        SetFlag(_) | AddToFlag(_) | GiveItem(_) | TakeItem(_) | EndGame(_)
        | StartConversation(_) | OpenShop(_) | OfferSave(_) => "Story",
        Walk(_) | Face(_) | EntityStand(_) | Pause(_) | MoveCamera(_) | Fade(_) | Shake(_)
        | ShowPicture(_) => "Scene",
        Teleport(_) | Spawn(_) | Remove(_) | DropItem(_) | Utter(_) | PlaySound(_)
        | PlayMusic(_) => "World",
        Heal(_) | Hurt(_) | GiveEffect(_) | SetBrain(_) | GrantExperience(_) => "Creatures",
        After(_) | OneOf(_) | Call(_) | Unknown(..) => "Structure",
    }
}

fn new_event(opener: &Response, depth: usize) -> Option<Event> {
    let blanks = || {
        let fits = move |event: &Event| {
            depth < DEEPEST || !matches!(event, Event::After(_) | Event::OneOf(_))
        };
        Event::blanks().into_iter().filter(fits)
    };
    let labels = || blanks().map(|event| event.label().into()).collect();
    let headings = || blanks().map(|event| group(&event)).collect();
    let picked = Picker::new("Add event", "").grouped(&headings).under(opener, labels)?;
    let mut event = blanks().find(|event| picked == event.label())?;
    if let Event::OneOf(one_of) = &mut event {
        one_of.chances = vec![Chance::default(); 2];
    }
    Some(event)
}

/// A new event as it is most likely meant after some others: a fade undoes the one before it.
fn following(events: &[Event], new: Event) -> Event {
    let is_fade = |event: &&Event| matches!(event, Event::Fade(_));
    match (events.iter().rfind(is_fade), &new) {
        (Some(Event::Fade(last)), Event::Fade(_)) if last.way == FadeWay::Out => {
            Event::Fade(Fade { way: FadeWay::In, together: false, ..last.clone() })
        }
        _ => new,
    }
}

fn events(ui: &mut Ui, desk: &mut Desk<'_>, events: &mut Vec<Event>, depth: usize) {
    let (mut asked, count) = (None, events.len());
    for (index, event) in events.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.label(icon(Icon::Zap).color(colours(ui).event));
                ui.label(RichText::new(event.label()).color(colours(ui).event));
                ui.spacing_mut().item_spacing.x = 1.0;
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    Reorder::buttons(ui, "event", index, count, &mut asked)
                });
            });
            event_form(ui, desk, event, depth);
        });
    }
    Reorder::apply(asked, events);
}

pub fn triggers(ui: &mut Ui, desk: &mut Desk<'_>, triggers: &mut Vec<Trigger>) {
    nested_triggers(ui, desk, triggers, 0);
}

/// Triggers within `depth` events. A trigger goes when its last event does.
pub(super) fn nested_triggers(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    triggers: &mut Vec<Trigger>,
    depth: usize,
) {
    if depth > 0 && ui.available_width() < NARROWEST {
        ui.label(RichText::new(triggers_summary(triggers)).color(colours(ui).event));
        return hint(ui, "Widen this panel to edit these events.");
    }
    // Opaque, because tint upon tint would reach the colour of the controls.
    let tint = colours(ui).panel.lerp_to_gamma(colours(ui).event, 0.05);
    let rim = egui::Stroke::new(1.0, colours(ui).event.gamma_multiply(0.25));
    let mut index = 0;
    triggers.retain_mut(|trigger| {
        index += 1;
        let had_events = !trigger.events.is_empty();
        ui.push_id(("trigger", index), |ui| {
            egui::Frame::new().fill(tint).stroke(rim).corner_radius(6).inner_margin(6).show(
                ui,
                |ui| {
                    events(ui, desk, &mut trigger.events, depth);
                    conditions(ui, desk, "Only if", &mut trigger.conditions);
                },
            );
        });
        !had_events || !trigger.events.is_empty()
    });
    let count = |triggers: &[Trigger]| triggers.iter().map(|it| it.events.len()).sum::<usize>();
    let before = count(triggers);
    let adders = ui.horizontal(|ui| {
        let label = if depth == 0 { "Add event" } else { "Add event within" };
        if let Some(event) = new_event(&button(ui, Icon::Zap, label), depth) {
            match triggers.last_mut() {
                Some(last) => last.events.push(following(&last.events, event)),
                None => triggers.push(Trigger::always(vec![event])),
            }
        }
        if !triggers.is_empty() {
            let opener =
                icon_button(ui, Icon::ListPlus, "Add an event under a condition of its own");
            triggers.extend(new_event(&opener, depth).map(|event| Trigger::always(vec![event])));
        }
    });
    reveal_after(ui, &adders.response, count(triggers) > before);
}

/// Scrolls a new event into view, in the frame after it was added.
fn reveal_after(ui: &Ui, adders: &Response, was_added: bool) {
    // A finding about its blank fields will push it down.
    const MARGIN: f32 = 60.0;
    let memory = ui.scope_id().with("was added");
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(memory), was_added)) {
        let rect = adders.rect.with_max_y(adders.rect.bottom() + MARGIN);
        ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
    }
}
