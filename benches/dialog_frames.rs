//! Times the conversation editor on 10,000 nodes. An argument keeps to the cases whose name has it.

#[path = "frames/driver.rs"]
mod driver;

use std::time::{Duration, Instant};

use driver::{Driver, report};
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, pos2, vec2};
use tilesaga_project::{
    Condition, Conversation, Flag, Node, NodeId, Operation, Project, Target, Trigger,
};

const NODES: usize = 10_000;
const FRAMES: usize = 40;
/// The middle of the canvas.
const MIDDLE: Pos2 = pos2(890.0, 520.0);
const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

/// The nodes that a node leads to.
type Shape = fn(usize) -> Vec<usize>;

const SHAPES: [(&str, Shape); 3] = [
    ("chain", |node| vec![node + 1]),
    ("branching", |node| (1..=3).map(|child| 3 * node + child).collect()),
    // Each hub offers 19 topics that lead back to it, the next hub, and the end.
    ("hubs", |node| match node % 20 {
        0 => (node + 1..=node + 20).chain([NODES]).collect(),
        topic => vec![node - topic],
    }),
];

fn project(shape: Shape) -> Project {
    let id = |node: usize| NodeId::from(node.to_string());
    let target = |node| Some(if node < NODES { Target::Node(id(node)) } else { Target::End });
    let flag = |node: usize| format!("flag{}", node % 70);
    let node = |number: usize| {
        let mut node = Node::saying(format!("Line {number} is about as long as most lines are."));
        if number.is_multiple_of(9) {
            let event = tilesaga_project::Event::set_flag(&flag(number), "true");
            node.triggers.push(Trigger::always(vec![event]));
        }
        match shape(number)[..] {
            [next] => node.next = target(next),
            ref several => several.iter().for_each(|&next| {
                let index = node.responses.add(format!("Tell me about {next}."));
                let response = &mut node.responses[index].1;
                response.outcome.next = target(next);
                if index == 1 && next % 4 == 0 {
                    response.conditions =
                        vec![Condition::flag(&flag(next), Operation::Equals, "true")];
                }
            }),
        }
        (id(number), node)
    };
    let mut project = Project::default();
    (0..70).for_each(|number| project.flags.insert(flag(number), Flag::default()));
    let nodes = (0..NODES).map(node).collect();
    let conversation = Conversation { entry_points: vec![id(0)], nodes, ..Conversation::default() };
    project.conversations.insert("saga", conversation);
    project
}

fn frames(driver: &mut Driver, events: impl Fn(usize) -> Event) -> Vec<Duration> {
    (0..FRAMES).map(|frame| driver.frame(vec![events(frame)])).collect()
}

fn pan(driver: &mut Driver) -> Vec<Duration> {
    driver.frame(vec![Event::PointerMoved(MIDDLE)]);
    frames(driver, |frame| Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(7.0, 7.0) * if frame < FRAMES / 2 { -1.0 } else { 1.0 },
        modifiers: PLAIN,
        phase: TouchPhase::Move,
        source: MouseWheelSource::Trackpad,
    })
}

fn drag(driver: &mut Driver, from: Pos2) -> Vec<Duration> {
    let at = |frame: usize| from + vec2(16.0, 16.0) * frame as f32;
    driver.button(from, true);
    let mut times = frames(driver, |frame| Event::PointerMoved(at(frame)));
    times.push(driver.button(at(FRAMES), false));
    driver.settle();
    times
}

/// Makes keystrokes that each change the project. Reports the wait for the findings of each, and its slowest frame.
fn strokes(
    driver: &mut Driver,
    name: &str,
    mut stroke: impl FnMut(&mut Driver, usize) -> Duration,
) {
    let (mut frames, mut waits) = (Vec::new(), Vec::new());
    for count in 0..20 {
        let (began, revision) = (Instant::now(), driver.editor().document().revision());
        let mut slowest = stroke(driver, count);
        assert_ne!(driver.editor().document().revision(), revision, "{name} changes nothing");
        while driver.editor().is_busy() {
            std::thread::sleep(Duration::from_millis(2));
            slowest = slowest.max(driver.frame(Vec::new()));
        }
        waits.push(began.elapsed());
        frames.push(slowest);
    }
    report(name, frames);
    report("  until its findings show", waits);
}

fn letter(driver: &mut Driver, _: usize) -> Duration {
    driver.frame(vec![Event::Text("a".into())])
}

fn graph(driver: &mut Driver) {
    driver.key(PLAIN, Key::Num0);
    report("pan, near", pan(driver));
    let out = |frame| if frame < FRAMES { 0.88 } else { 1.0 / 0.88 };
    report(
        "zoom out and in",
        (0..2 * FRAMES).map(|frame| driver.frame(vec![Event::Zoom(out(frame))])).collect(),
    );
    driver.frame(vec![Event::Zoom(0.45)]);
    report("pan, at the smallest readable size", pan(driver));
    driver.key(PLAIN, Key::Home);
    report("pan, all in view", pan(driver));
    report("box select, all in view", drag(driver, pos2(420.0, 116.0)));
    report("  delete them", vec![driver.key(PLAIN, Key::Delete)]);
    assert_eq!(driver.editor().document().undo_label(), Some("Delete"), "the box is empty");
    driver.key(CTRL, Key::Z);
    driver.key(PLAIN, Key::Home);
    driver.settle();
    driver.key(CTRL, Key::A);
    report("pan, all in view and selected", pan(driver));
    driver.key(PLAIN, Key::Escape);
}

fn writing(driver: &mut Driver) {
    report("outline: open", vec![driver.key(CTRL, Key::L)]);
    driver.settle();
    report("outline: scroll", pan(driver));
    strokes(driver, "outline: type a line", letter);
    driver.key(CTRL, Key::I);
    strokes(driver, "outline: type a condition", letter);
    driver.key(PLAIN, Key::Enter);
    report("outline: list the jumps", vec![driver.key(CTRL, Key::J)]);
    report(
        "outline: choose a jump",
        frames(driver, |frame| match frame {
            ..3 => Event::Text("1".into()),
            _ => Event::PointerMoved(MIDDLE),
        }),
    );
    driver.key(PLAIN, Key::Escape);
    report("outline: page down", (0..FRAMES).map(|_| driver.key(PLAIN, Key::PageDown)).collect());
    strokes(driver, "outline: Enter and Backspace", |driver, count| {
        driver.key(PLAIN, if count % 3 == 2 { Key::Backspace } else { Key::Enter })
    });

    driver.key(CTRL, Key::L);
    driver.key(PLAIN, Key::Num0);
    driver.key(PLAIN, Key::Enter);
    strokes(driver, "graph: type a line", |driver, _| {
        driver.frame(vec![Event::Text("many ".into())])
    });
    driver.key(CTRL, Key::Enter);
    strokes(driver, "graph: type beside the preview", letter);
    driver.key(PLAIN, Key::Enter);
}

/// Goes to a node, which is then in the middle of the canvas, and drags from there.
fn dragging(driver: &mut Driver) {
    for (name, selects_all) in [("drag a node", false), ("drag all nodes", true)] {
        driver.key(PLAIN, Key::Home);
        (0..2).for_each(|_| _ = driver.key(CTRL, Key::L));
        if selects_all {
            driver.key(CTRL, Key::A);
        }
        let mut times = drag(driver, MIDDLE);
        assert_eq!(driver.editor().document().undo_label(), Some("Move"), "{name} misses");
        let drop = times.pop();
        report(name, times);
        report("  drop", drop.into_iter().collect());
    }
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for ((shape, leads_to), is_placed) in
        SHAPES.into_iter().flat_map(|shape| [(shape, false), (shape, true)])
    {
        let case = format!("{shape}, {}", if is_placed { "stored places" } else { "no places" });
        if wanted.as_ref().is_some_and(|wanted| !case.contains(wanted)) {
            continue;
        }
        println!("\n{case}");
        let driver = &mut Driver::new(project(leads_to));
        if is_placed {
            report("lay out", vec![driver.key(PLAIN, Key::L)]);
            let laid_out = driver.editor().document().project();
            *driver = Driver::new(laid_out.clone());
        }
        graph(driver);
        writing(driver);
        dragging(driver);
    }
}
