use tilesaga_project::{Node, Project, Test};

use crate::{SMITH, TALK, read, village, written};

fn smith() -> Project {
    read(TALK, SMITH).unwrap()
}

#[test]
fn key_order_spelling_and_unknown_things_survive_a_load_and_save() {
    assert_eq!(written(&smith(), TALK), SMITH);
}

#[test]
fn editing_one_text_changes_one_line() {
    let mut project = smith();
    project.conversations.get_mut("smith").unwrap().nodes.get_mut("30").unwrap().text = "Go".into();
    assert_eq!(written(&project, TALK), SMITH.replace("Bye", "Go"));
}

#[test]
fn new_nodes_and_keys_land_in_sorted_position() {
    let mut project =
        read(TALK, "{dialog={2={text=two;}; 30={conditions=(); text=thirty;};};}").unwrap();
    let nodes = &mut project.conversations.get_mut("smith").unwrap().nodes;
    nodes.insert("10", Node::saying("ten"));
    nodes.get_mut("30").unwrap().speaker = "Brann".into();
    let text = written(&project, TALK);
    let places =
        ["two", ">ten", "conditions", "Brann", "thirty"].map(|word| text.find(word).unwrap());
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn responses_are_offered_in_numeric_order_with_other_keys_last() {
    let project = smith();
    let node = project.conversations.get("smith").unwrap().nodes.get("10").unwrap();
    assert_eq!(Vec::from_iter(node.responses.iter().map(|(key, _)| &**key)), ["2", "10", "why"]);
    assert_eq!(node.conditions[0].test, Test::Unknown("moonPhase".into()));
    assert_eq!(node.text, "  Two lines,\nand spaces. ");
}

#[test]
fn marked_entry_points_follow_the_listed_ones_and_none_counts_twice() {
    let text = "{entryPoints=(b, b); dialog={z={isEntryPoint=YES;}; b={isEntryPoint=yes;}; a={isEntryPoint=1;}; c={isEntryPoint=NO;};};}";
    assert_eq!(
        read(TALK, text).unwrap().conversations.get("smith").unwrap().entry_points,
        ["b", "z", "a"]
    );
}

#[test]
fn other_ways_of_saving_the_same_file_read_alike() {
    let mut binary = Vec::new();
    plist::Value::from_reader_xml(SMITH.as_bytes()).unwrap().to_writer_binary(&mut binary).unwrap();
    let texts = [
        SMITH.replace('\n', "\r\n"),
        SMITH.replace('\n', "\r"),
        format!("\u{feff}{SMITH}"),
        format!("\n  {SMITH}\n\n"),
        SMITH.replace('\t', "\u{a0} "),
        SMITH.replace("Bye", "<![CDATA[By]]>&#x65;<!-- & not &this; -->"),
        SMITH.replace("<integer>3<", "<integer> 3 <").replace("<true/>", "<true></true>"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([binary]) {
        assert_eq!(written(&read(TALK, &bytes).unwrap(), TALK), SMITH);
    }
}

#[test]
fn openstep_reads_like_xml_with_or_without_a_byte_order_mark() {
    let xml = "<dict><key>dialog</key><dict><key>1</key><dict><key>text</key><string>Zoë said 007</string>
        <key>speaker</key><string>007</string><key>otherwise</key><true/></dict></dict></dict>";
    let text = "{ dialog = { 1 = { text = \"Zoë said 007\"; speaker = \"007\"; otherwise = YES; }; }; } // End";
    assert_eq!(read(TALK, text), read(TALK, xml));
    assert_eq!(read(TALK, format!("\u{feff}{text}")).unwrap(), read(TALK, xml).unwrap());
}

#[test]
fn an_empty_dict_does_not_swallow_the_keys_after_it() {
    let xml = "<dict><key>dialog</key><dict/><key>entityName</key><string>Ida</string></dict>";
    assert_eq!(read(TALK, xml).unwrap(), read(TALK, "{dialog={}; entityName=Ida;}").unwrap());
}

#[test]
fn long_texts_survive_under_known_and_unknown_keys() {
    let long = SMITH.replace("Bye", &"Adiós. ".repeat(200)).replace(
        "<key>weight",
        &format!("<key>why</key>\n\t\t<string>{}</string>\n\t\t<key>weight", "é\n".repeat(400)),
    );
    for text in [format!("\u{feff}{long}"), long.replace('\n', "\r\n"), long.clone()] {
        assert_eq!(written(&read(TALK, text).unwrap(), TALK), long);
    }
}

#[test]
fn control_characters_that_xml_cannot_hold_are_written_as_spaces() {
    let mut project = smith();
    project.conversations.get_mut("smith").unwrap().entity = "a\u{7}b\u{ffff}c".into();
    assert!(written(&project, TALK).contains("<string>a b c</string>"));
}

#[test]
fn every_kind_of_file_reads_back_as_it_was_written() {
    let (village, mut copy) = (village(), Project::default());
    assert_eq!(village.parts().len(), 23);
    for part in village.parts() {
        copy.read_part(&part, "copy", &village.write_part(&part).unwrap().unwrap()).unwrap();
    }
    assert_eq!(copy, village);
}
