//! A few words for an event, where there is no room for its form.

use tilesaga_project::{Event, FadeWay, Keyword, Name, Noise, Trigger, Who, Whom};

/// Summaries of events within events stop at this depth.
const DEEPEST: usize = 2;
const MOST_EVENTS: usize = 6;

fn or<'a>(name: &'a Option<Name>, none: &'a str) -> &'a str {
    name.as_deref().unwrap_or(none)
}

fn whom(whom: &Whom) -> String {
    match whom.who {
        Who::Player => "the player".into(),
        Who::This => "itself".into(),
        Who::Other => "the other party".into(),
        Who::Near => format!("everyone within {}", whom.radius),
        Who::Named => or(&whom.name, "nobody").into(),
    }
}

fn noise(noise: &Noise) -> String {
    let said = match (noise.text.as_str(), noise.command.as_str()) {
        ("", "") => "make a noise".into(),
        ("", command) => format!("command {command}"),
        (text, "") => format!("say “{text}”"),
        (text, command) => format!("say “{text}” and command {command}"),
    };
    match noise.audience.is_empty() {
        true => said,
        false => format!("{said} to {}", joined(&noise.audience)),
    }
}

pub fn joined<'a>(names: impl IntoIterator<Item = &'a Name>) -> String {
    names.into_iter().map(Name::as_str).collect::<Vec<_>>().join(", ")
}

fn one(event: &Event, depth: usize) -> String {
    match event {
        Event::SetFlag(set) => format!("set {} = {}", set.flag, set.value),
        Event::AddToFlag(add) => format!("add {} {}", add.flag, add.amount),
        Event::GiveItem(gift) => format!("give {} {}", gift.item, gift.count),
        Event::TakeItem(loss) => format!("take {} {}", loss.item, loss.count),
        Event::DropItem(dropped) => format!("drop {} {}", dropped.item, dropped.count),
        Event::EndGame(end) => format!("end {}", end.ending),
        Event::EntityStand(stand) => format!("{}: {}", stand.entity, stand.pose),
        Event::Teleport(place) => format!("teleport to {}, {}", place.map, place.place),
        Event::Heal(heal) => format!("heal {} by {}", whom(&heal.whom), heal.amount),
        Event::Hurt(hurt) => format!("hurt {} by {}", whom(&hurt.whom), hurt.amount),
        Event::GiveEffect(gift) => format!("put {} under {}", whom(&gift.whom), gift.effect),
        Event::SetBrain(set) => format!("switch {} to {}", whom(&set.whom), set.brain),
        Event::Spawn(spawn) => {
            let at = spawn.at.as_ref().map(|at| format!(" at {}", at.place)).unwrap_or_default();
            let creature = spawn.creature.as_ref().map(|name| format!(" {name}"));
            format!("spawn {}{}{at}", spawn.count, creature.unwrap_or_default())
        }
        Event::Remove(remove) => format!("remove {}", whom(&remove.whom)),
        Event::Utter(uttered) => noise(uttered),
        Event::PlaySound(play) => format!("play {}", or(&play.sound, "no sound")),
        Event::PlayMusic(play) => format!("music: {}", or(&play.sound, "silence")),
        Event::GrantExperience(grant) => format!("grant {} experience", grant.amount),
        Event::StartConversation(start) => format!("talk {}", start.conversation),
        Event::After(after) => {
            format!("after {} ticks ({})", after.ticks.0, several(&after.triggers, depth + 1))
        }
        Event::OneOf(one_of) => {
            let chances = one_of.chances.iter().take(MOST_EVENTS);
            let chances: Vec<_> = chances.map(|each| several(&each.triggers, depth + 1)).collect();
            format!("one of ({})", chances.join(" | "))
        }
        Event::Call(call) => format!("call {}", call.routine),
        Event::OpenShop(open) => format!("open shop {}", open.shop),
        Event::OfferSave(_) => "offer to save".into(),
        Event::Walk(walk) => format!("walk {} to {}", whom(&walk.whom), walk.to.place),
        Event::Face(face) => {
            let way = face.facing.map_or("to the player", Keyword::word);
            format!("turn {} {way}", whom(&face.whom))
        }
        Event::Pause(pause) => format!("pause {} ms", pause.milliseconds),
        Event::MoveCamera(shot) => {
            format!("camera to {}", shot.to.as_ref().map_or("the player", |to| &to.place))
        }
        Event::Fade(fade) if fade.way == FadeWay::Out => "fade out".into(),
        Event::Fade(_) => "fade in".into(),
        Event::Shake(shake) => format!("shake {} ms", shake.milliseconds),
        Event::ShowPicture(show) => format!("show {}", or(&show.image, "no picture")),
        Event::Unknown(word, _) => word.to_lowercase(),
    }
}

fn shortened(summary: String) -> String {
    summary.strip_suffix(" = true").map(String::from).unwrap_or(summary)
}

fn several(triggers: &[Trigger], depth: usize) -> String {
    if depth > DEEPEST {
        return "…".into();
    }
    let events = triggers.iter().flat_map(|trigger| &trigger.events).take(MOST_EVENTS);
    let events: Vec<_> = events.map(|event| shortened(one(event, depth))).collect();
    if events.is_empty() && depth > 0 { "nothing".into() } else { events.join("; ") }
}

pub fn event_summary(event: &Event) -> String {
    one(event, 0)
}

/// The summary as one would type it.
pub fn event_shorthand(event: &Event) -> String {
    shortened(event_summary(event))
}

/// The first few events of some triggers, as a box or a row shows them.
pub fn triggers_summary(triggers: &[Trigger]) -> String {
    several(triggers, 0)
}
