use egui::{Color32, Key};
use tilesaga_project::{Kind, Project};

use crate::scene::{Building, define, world};
use crate::screen::{Screen, conversing, picture, running, with_buttons};

/// The key 1 begins a conversation, at 20 letters a second.
pub fn chat(nodes: &str) -> Project {
    let talk = running("{type=startConversation; conversation=talk;}");
    let mut project = conversing(with_buttons(world("@."), &[("1", &talk)]), nodes);
    project.settings_mut().skin.text_speed = 20;
    project
}

fn begun(project: Project) -> Screen {
    let mut screen = Screen::on(project);
    screen.press(&[Key::Num1]);
    screen
}

#[test]
fn a_line_comes_letter_by_letter_and_a_key_completes_it_without_answering() {
    let screen =
        &mut begun(chat("a={text=abcdefghijklmnopqrstuvwxyz; responses={1={text=Quite;};};};"));
    screen.wait(0.4);
    let read = screen.lettering();
    assert!(
        read.contains("abcdefgh") && !read.contains("jklm") && !read.contains("Quite"),
        "{read}"
    );
    screen.press(&[Key::Num1]);
    assert!(screen.lettering().contains("xyz") && screen.lettering().contains("Quite"));
    assert_eq!(screen.actions(), "press button1");
    screen.press(&[Key::Num1]);
    assert_eq!(screen.actions(), "press button1, choose 1");
}

#[test]
fn a_long_line_pages_and_loses_no_word() {
    let words: Vec<_> = (100..300).map(|number| format!("w{number}")).collect();
    let mut project = chat(&format!("a={{text=\"{}\";}};", words.join(" ")));
    project.settings_mut().skin.text_speed = 0;
    let screen = &mut begun(project);
    let mut read = screen.lettering();
    assert!(!read.contains("w200"));
    while screen.shows("More") {
        screen.click("More");
        read += &screen.lettering();
    }
    assert!(words.iter().all(|word| read.matches(word.as_str()).count() == 1), "{read}");
    screen.click("Continue");
    assert_eq!(screen.actions(), "press button1, continue");
}

#[test]
fn many_responses_scroll_under_a_line_that_stays() {
    let responses: String = (1..=30).map(|key| format!("{key}={{text=Reply{key};}};")).collect();
    let screen = &mut begun(chat(&format!("a={{text=Choose; responses={{{responses}}};}};")));
    screen.wait(0.5);
    assert!(!screen.lettering().contains("Reply30"));
    screen.press(&[Key::ArrowUp]);
    screen.wait(0.5);
    assert!(screen.lettering().contains("Reply30") && screen.lettering().contains("Choose"));
    screen.click("30.  Reply30");
    assert_eq!(screen.actions(), "press button1, choose 30");
}

#[test]
fn a_speaker_has_a_name_a_colour_and_a_portrait_for_each_mood() {
    let mut project = chat("a={text=A; mood=cross; nextDialog=b;}; b={text=B; mood=unheard;};");
    let speaker = r#"{Smith={displayName="Old Hob"; colour=65280;
        portraits=({image=calm.png;}, {mood=cross; image=cross.png;});};}"#;
    define(&mut project, Kind::Speaker, speaker);
    ["calm.png", "cross.png"]
        .into_iter()
        .for_each(|name| project.images.insert(name, picture(32, 32)));
    let screen = &mut begun(project);
    assert_eq!(screen.format_of("Old Hob").color, Color32::GREEN);
    assert!(screen.picture("cross.png").unwrap().right() < screen.rect("Old Hob").left());
    screen.press(&[Key::Enter]);
    assert!(screen.picture("calm.png").is_some() && screen.picture("cross.png").is_none());
}

#[test]
fn markup_styles_lines_responses_and_bubbles_and_other_brackets_stay() {
    let cry = running(r#"{type=utter; text="[i]Guards[/i]!";}"#);
    let screen = &mut begun(chat(&format!(
        r#"a={{text="[b]Go[/b] [color=#00ff00]home[/color]";
           responses={{1={{text="[Lie] [i]Gladly[/i]"; ifSelected={{{cry}}};}};}};}};"#
    )));
    screen.wait(0.6);
    assert!(screen.shows("Go home") && screen.shows("[Lie] Gladly"));
    assert_eq!(screen.format_of("home").color, Color32::GREEN);
    assert!(screen.format_of("Go").font_id != screen.format_of("home").font_id);
    assert!(screen.format_of("Gladly").italics);
    screen.press(&[Key::Enter]);
    assert!(screen.shows("Guards!") && screen.format_of("Guards").italics);
}

#[test]
fn the_box_does_not_hide_a_player_at_the_foot_of_the_map() {
    let mut project = chat("a={text=Hello;};");
    project.maps.insert("here", crate::scene::map(&format!("{}@", ". ".repeat(40))));
    let screen = &mut begun(project);
    screen.wait(1.0);
    assert!(screen.tile((0, 41)).y < screen.rect("Smith").top());
    screen.press(&[Key::Enter]);
    screen.wait(1.0);
    assert!(screen.tile((0, 40)).y > 680.0);
}
