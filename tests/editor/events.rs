//! The forms of events and hooks.

use tilesaga_project::*;

use crate::database::making;
use crate::window::Window;

fn adding(event: &str) -> Window {
    let mut window = making(Kind::Routine, "deed");
    window.pick("Add event", event);
    window
}

fn event(window: &Window) -> &Event {
    &window.project().routines.get("deed").unwrap().triggers[0].events[0]
}

#[test]
fn an_event_is_told_whom_it_acts_on() {
    let window = &mut adding("Hurt");
    window.pick("Whom", "near");
    window.set("Within", 3);
    assert!(window.shows("hurt everyone within 3 by 5"));
    window.pick("Whom", "called");
    window.pick("Called", "crab");
    let Event::Hurt(HealthChange { whom, .. }) = event(window) else { panic!() };
    assert_eq!((whom.who, whom.name.as_deref()), (Who::Named, Some("crab")));
}

#[test]
fn a_noise_has_words_a_command_a_loudness_and_an_audience() {
    let window = &mut adding("Make a noise");
    window.fill("Says", "Help!");
    window.pick("Command", "help");
    window.set("Loudness", 9);
    ["guard", "elder"].into_iter().for_each(|name| window.pick("Add to Audience", name));
    window.click("Remove guard from Audience");
    let wanted = Noise { audience: vec!["elder".into()], ..Noise::new("Help!", "help", 9) };
    assert_eq!(*event(window), Event::Utter(wanted.clone()));
    window.click("Every map");
    assert_eq!(*event(window), Event::Utter(Noise { loudness: -1, ..wanted }));
}

#[test]
fn a_spawn_happens_here_or_at_a_place() {
    let window = &mut adding("Spawn");
    window.pick("Creature", "crab");
    window.set("Count", 4);
    window.pick("On map", "village");
    window.pick("At", "start");
    window.click("Out of view");
    let (creature, at) = (Some("crab".into()), Some(Place::new("village", "start")));
    let wanted = Spawn { creature, count: 4, at, out_of_view: true, ..Spawn::default() };
    assert_eq!(*event(window), Event::Spawn(wanted.clone()));
    window.pick("On map", "Right here");
    assert_eq!(*event(window), Event::Spawn(Spawn { at: None, ..wanted }));
}

#[test]
fn a_fuse_holds_events_of_its_own() {
    let window = &mut adding("After");
    window.set("Delay", 300);
    window.pick("Meanwhile", "pearl");
    window.pick("Add event within", "Give effect");
    window.pick("Effect", "dazed");
    let Event::After(after) = event(window) else { panic!() };
    assert_eq!((after.id.is_some(), after.sprite.as_deref()), (true, Some("pearl")));
    assert!(window.shows("after 300 ticks (put the player under dazed)"));
}

#[test]
fn chances_are_weighted() {
    let window = &mut adding("One of");
    window.set("Weight", 3);
    window.pick("Add event within", "Drop item");
    window.pick("Item", "coin");
    assert!(window.shows("75% of the time") && window.shows("one of (nothing | drop coin 1)"));
    window.click("Remove chance 1");
    assert!(
        matches!(event(window), Event::OneOf(it) if it.chances.len() == 1 && it.chances[0].weight == 3)
    );
}

#[test]
fn events_nested_deeper_than_the_panel_is_wide_are_kept() {
    let fuse = |triggers| {
        vec![Trigger::always(vec![Event::After(After { triggers, ..After::default() })])]
    };
    let mut project = Project::default();
    let triggers = (0..20).fold(Vec::new(), |inner, _| fuse(inner));
    project.routines.insert("deep", Routine { triggers, ..Routine::default() });
    let window = &mut Window::on(project.clone());
    window.run(tilesaga_app::Command::ShowRoutines);
    assert!(window.shows("Widen this panel") && *window.project() == project);
}

#[test]
fn a_hook_shows_the_fields_of_its_kind() {
    let window = &mut making(Kind::Creature, "ogre");
    let hook = |window: &Window| window.project().creatures.get("ogre").unwrap().hooks[0].clone();
    window.pick("Add a hook", "sees");
    window.pick("Looks for", "villagers");
    assert_eq!((hook(window).on, hook(window).faction), (HookKind::Sees, Some("villagers".into())));
    window.pick("Runs", "Every");
    window.set("Every", 700);
    window.pick("Runs", "falls below");
    window.set("Below", 25);
    window.click("Only once");
    window.pick("Add event", "Set brain");
    let Hook { id, on, faction, ticks, percent, once, triggers, .. } = hook(window);
    assert_eq!((on, faction, ticks, percent), (HookKind::HealthBelow, None, Ticks(700), 25));
    assert!(id.is_some() && once && triggers.len() == 1);
}

#[test]
fn a_line_of_a_conversation_carries_a_command() {
    let window = &mut Window::on(crate::inn::inn());
    window.select("2");
    window.in_one_step(|window| window.pick("Command", "alarm"));
    assert_eq!(window.node("2").command, "alarm");
}
