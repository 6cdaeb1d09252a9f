use tilesaga_sim::{Dialogue, Domain, Fault, Memory, Schema, Story};

use crate::scene::files;

const FLAGS: &str = "{met={type=bool;}; stage={type=int; min=0; max=3;}; guild={type=choice; values=(reed, ash);};}";
const MET: &str = "({type=flag; params={flagName=met; operation=equals; flagValue=true;};})";
const RAISE: &str = "({events=({type=addToFlag; flagName=stage; amount=2;});})";

/// Plays a conversation whose entry points are `a` and `b`, and gives what was shown.
fn talk(nodes: &str, choices: &[&str]) -> (Vec<String>, Dialogue) {
    let nodes = nodes.replace("MET", MET).replace("RAISE", RAISE);
    let text = format!("{{entryPoints=(a, b); dialog={{{nodes}}};}}");
    let project = files(&[("flags.plist", FLAGS), ("dialogs/smith.plist", &text)]);
    let (schema, conversation) =
        (Schema::of(&project), project.conversations.get("smith").unwrap());
    let story = &mut Story::new(&schema, Memory::default());
    let (mut dialogue, mut shown) =
        (Dialogue::begin(&"smith".into(), conversation, story), Vec::new());
    let mut choices = choices.iter();
    while let Some(line) = dialogue.line.clone() {
        shown.push(
            line.offers.iter().fold(line.text, |text, offer| format!("{text} [{}]", offer.key)),
        );
        if !dialogue.go_on(conversation, story) {
            let Some(key) = choices.next() else { break };
            assert!(dialogue.choose(|offer| offer.key == *key, conversation, story));
        }
    }
    (shown, dialogue)
}

fn shown(nodes: &str, choices: &[&str]) -> Vec<String> {
    talk(nodes, choices).0
}

#[test]
fn the_first_open_entry_point_wins_and_otherwise_is_the_fallback() {
    assert_eq!(shown("a={text=First;}; b={text=Second;};", &[]), ["First"]);
    assert_eq!(
        shown("a={text=Again; conditions=MET;}; b={text=Hello; otherwise=YES;};", &[]),
        ["Hello"]
    );
    assert_eq!(shown("a={text=Again; conditions=MET;};", &[]), [""; 0]);
}

#[test]
fn conditions_guard_a_node_only_as_an_entry_point() {
    assert_eq!(shown("a={nextDialog=c;}; c={text=Here; conditions=MET;};", &[]), ["Here"]);
}

#[test]
fn responses_come_in_numeric_order_and_hidden_ones_not_at_all() {
    let nodes = "a={text=Well; responses={10={}; x={}; 2={}; 3={conditions=MET;};}; nextDialog=c;}; c={text=No;};";
    assert_eq!(shown(nodes, &["10"]), ["Well [2] [10] [x]"]);
}

#[test]
fn with_no_response_on_offer_the_first_branch_that_holds_is_taken() {
    let nodes = "a={responses={1={conditions=MET;};}; nextDialog=x;
        branches=({conditions=MET; nextDialog=x;}, {nextDialog=y;}, {nextDialog=x;});}; x={text=X;}; y={text=Y;};";
    assert_eq!(shown(nodes, &[]), ["Y"]);
}

#[test]
fn a_line_shows_flags_as_they_were_before_its_triggers_and_sums_are_clamped() {
    let nodes = r#"a={text="{stage} {met} {guild} { {}"; triggers=RAISE; responses={1={ifSelected={nextDialog=a;};};};};"#;
    assert_eq!(
        shown(nodes, &["1", "1"]),
        ["0", "2", "3"].map(|stage| format!("{stage} false reed {{ {{}} [1]"))
    );
}

#[test]
fn a_loop_stops_once_it_repeats_a_state() {
    let (shown, dialogue) = talk(r#"a={text="{stage}"; triggers=RAISE; nextDialog=a;};"#, &[]);
    assert_eq!(shown, ["0", "2", "3"]);
    assert_eq!(dialogue.fault, Some(Fault::Loop("a".into())));
}

#[test]
fn a_link_to_no_node_is_a_fault() {
    assert_eq!(talk("a={nextDialog=z;};", &[]).1.fault, Some(Fault::MissingNode("z".into())));
}

#[test]
fn nothing_runs_after_the_game_has_ended() {
    let nodes = "a={text=Last; nextDialog=c; responses={1={};};
        triggers=({events=({type=endGame; ending=dawn;}, {type=endGame; ending=dusk;});});}; c={text=No;};";
    let (shown, dialogue) = talk(nodes, &[]);
    assert_eq!((shown, dialogue.ending), (vec!["Last".into()], Some("dawn".into())));
}

#[test]
fn responses_that_were_copied_with_their_id_can_each_be_chosen() {
    let offers = talk("a={responses={1={id=x;}; 2={id=x;};};};", &[]).1.line.unwrap().offers;
    assert_ne!(offers[0].id, offers[1].id);
}

#[test]
fn undeclared_flags_are_inferred_from_their_uses() {
    let events = "{dialog={a={triggers=({events=({type=setFlag; flagName=seen; flagValue=YES;},
        {type=addToFlag; flagName=debt; amount=1;}, {type=setFlag; flagName=side; flagValue=left;});});};};}";
    let schema = Schema::of(&files(&[("dialogs/a.plist", events)]));
    let domain = |name| &schema.flag(name).unwrap().domain;
    assert_eq!(*domain("seen"), Domain::Bool);
    assert_eq!(domain("debt").bounds(), (i32::MIN.into(), i32::MAX.into()));
    assert_eq!(domain("side").describe(), "“” or “left”");
}

#[test]
fn flags_with_one_id_stay_apart_and_item_counts_are_clamped() {
    let schema =
        Schema::of(&files(&[("flags.plist", "{met={type=bool;}; paid={type=bool; id=met;};}")]));
    let mut story = Story::new(&schema, Memory::default());
    story.set_number("met", 1);
    story.set_count("coin", 12_000);
    story.set_count("debt", -3);
    assert_eq!(
        (story.number("paid"), story.count("coin"), story.count("debt")),
        (Some(0), 9999, 0)
    );
}
