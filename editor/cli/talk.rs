//! `tilesaga talk`

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use serde_json::json;
use tilesaga_document::Document;
use tilesaga_project::files::Part;
use tilesaga_project::markup::plain;
use tilesaga_project::{Conversation, Event, Kind, MAX_ITEMS, Name, PRIVATE_PREFIX};
use tilesaga_sim::{Dialogue, Line, Memory, Schema, Story};

use crate::output::{Answer, Outcome, complain, json_value, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or a conversation file
    path: PathBuf,
    /// Whose conversation to play
    entity: Option<String>,
    /// Gives a flag a value, or the player a number of an item, before the conversation begins
    #[arg(long, value_name = "FLAG=VALUE")]
    set: Vec<String>,
    /// The keys of the responses to give, in order
    #[arg(long, value_name = "KEY,KEY…", value_delimiter = ',')]
    choose: Vec<String>,
    /// Prints one JSON value, and stops where the choices run out
    #[arg(long)]
    json: bool,
}

fn find_conversation(
    document: &Document,
    entity: Option<String>,
    file: Option<Part>,
) -> Outcome<(Name, &Conversation)> {
    let project = document.project();
    let name = match (&entity, file) {
        (Some(entity), _) => {
            project.conversation_of(entity).cloned().unwrap_or(entity.as_str().into())
        }
        (None, Some(Part::File(Kind::Conversation, name))) => name,
        (None, _) => project
            .conversations
            .keys()
            .next()
            .filter(|_| project.conversations.len() == 1)
            .cloned()
            .unwrap_or_default(),
    };
    let needed = [Part::Table(Kind::Flag), Part::File(Kind::Conversation, name.clone())];
    if let Some(problem) = needed.iter().find_map(|part| document.unreadable().get(part)) {
        return Err(problem.clone().into());
    }
    match project.conversations.get(&name) {
        Some(conversation) => Ok((name, conversation)),
        None if let Some(problem) = document.unreadable().values().next() => {
            Err(problem.clone().into())
        }
        None => {
            let names: Vec<_> = project.conversations.keys().take(40).map(Name::as_str).collect();
            let complaint = entity.map_or("say whom to talk to".into(), |entity| {
                format!("nobody called {entity} has a conversation")
            });
            Err(format!("{complaint}; the project has: {}", names.join(", ")).into())
        }
    }
}

fn set(story: &mut Story<'_>, assignment: &str) -> Result<(), String> {
    let (name, value) = assignment.split_once('=').ok_or("write it as FLAG=VALUE")?;
    let (name, value) = (name.trim(), value.trim());
    if let Some(rule) = story.schema.flag(name) {
        story.set_number(
            name,
            rule.domain
                .held_number(&value.into())
                .ok_or_else(|| format!("{name} can be {}", rule.domain.describe()))?,
        );
    } else if story.schema.has_item(name) {
        let count = value.parse().ok().filter(|count| (0..=MAX_ITEMS).contains(count));
        story.set_count(
            name,
            count.ok_or_else(|| format!("the player can have 0 to {MAX_ITEMS} of {name}"))?,
        );
    } else {
        return Err(format!("no flag or item is called {name}"));
    }
    Ok(())
}

fn show(line: &Line) -> io::Result<()> {
    let said = (!line.text.is_empty()).then(|| format!("{}: {}", line.speaker, plain(&line.text)));
    print(
        said.into_iter().chain(
            line.offers.iter().map(|offer| format!("  {}) {}", offer.key, plain(&offer.text))),
        ),
    )
}

/// Asks until the answer is a key on offer. `None` at the end of the input.
fn ask(line: &Line) -> io::Result<Option<String>> {
    for answer in io::stdin().lines() {
        let answer = answer?.trim().to_owned();
        if line.offers.iter().any(|offer| offer.key == &*answer) {
            return Ok(Some(answer));
        }
        print([format!("Type one of {}.", keys(line))])?;
    }
    Ok(None)
}

fn keys(line: &Line) -> String {
    line.offers.iter().map(|offer| offer.key.as_str()).collect::<Vec<_>>().join(", ")
}

fn report(lines: &[Line], dialogue: &Dialogue, story: &Story<'_>) -> serde_json::Value {
    let line = |line: &Line| {
        let responses: Vec<_> =
            line.offers.iter().map(|offer| json!({"key": offer.key, "text": offer.text})).collect();
        json!({"node": line.node, "speaker": line.speaker, "text": line.text, "responses": responses})
    };
    let flags = story
        .schema
        .flags()
        .into_iter()
        .filter(|(name, _)| !name.starts_with(PRIVATE_PREFIX))
        .filter_map(|(name, _)| Some((name, json_value(&story.value(name)?))));
    json!({
        "lines": lines.iter().map(line).collect::<Vec<_>>(),
        "events": story.events.iter().map(Event::as_written).collect::<Vec<_>>(),
        "flags": flags.collect::<BTreeMap<_, _>>(),
        "items": story.carried().into_iter().collect::<BTreeMap<_, _>>(),
        "ended": dialogue.line.is_none(),
        "ending": dialogue.ending,
        "error": dialogue.fault.as_ref().map(ToString::to_string),
    })
}

pub fn run(arguments: Arguments) -> Outcome {
    let (document, file) = Document::open(&arguments.path)?;
    let (name, conversation) = find_conversation(&document, arguments.entity, file)?;
    let schema = Schema::of(document.project());
    let story = &mut Story::new(&schema, Memory::default());
    for assignment in &arguments.set {
        set(story, assignment).map_err(|cause| format!("--set {assignment}: {cause}"))?;
    }
    let mut choices =
        arguments.choose.iter().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    let (mut dialogue, mut lines) = (Dialogue::begin(&name, conversation, story), Vec::new());
    while let Some(line) = dialogue.line.clone() {
        lines.push(line.clone());
        if !arguments.json {
            show(&line)?;
        }
        if dialogue.go_on(conversation, story) {
            continue;
        }
        let key = match choices.next() {
            Some(key) if !arguments.json => print([format!("> {key}")]).map(|()| Some(key))?,
            None if !arguments.json => ask(&line)?,
            key => key,
        };
        let Some(key) = key else { break };
        if !dialogue.choose(|offer| offer.key == &*key, conversation, story) {
            return Err(
                format!("--choose {key}: node {} offers only {}", line.node, keys(&line)).into()
            );
        }
    }
    if arguments.json {
        print_json(&report(&lines, &dialogue, story))?;
    } else {
        print(
            (lines.is_empty() && dialogue.fault.is_none())
                .then(|| format!("({name} has nothing to say.)")),
        )?;
        print(dialogue.ending.iter().map(|ending| format!("(The game ends: {ending}.)")))?;
    }
    let Some(fault) = dialogue.fault else { return Ok(Answer::Yes) };
    complain(format!("{}: {fault}", document.file_name(&Part::File(Kind::Conversation, name))));
    Ok(Answer::No)
}
