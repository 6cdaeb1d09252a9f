//! A small story for the tests of the conversation editor, and ways to look at it.

use egui::{Key, Pos2, vec2};
use tilesaga_analysis::typed::{parse, print};
use tilesaga_project::{
    Choice, Condition, Conversation, Event, Flag, FlagKind, Item, Node, NodeId, Point, Project,
    Target, Trigger,
};
use tilesaga_sim::Schema;

use crate::window::{PLAIN, SHIFT, Window};

pub fn to(id: &str) -> Option<Target> {
    Some(Target::Node(id.into()))
}

/// Two conversations, `inn` and `yard`, in which nothing is wrong.
pub fn inn() -> Project {
    let mut project = Project::default();
    let values = ["unasked", "asked", "done"].map(Choice::named).into();
    project.flags.insert("met", Flag::default());
    project.flags.insert("quest", Flag { kind: FlagKind::Choice, values, ..Flag::default() });
    project.flags.insert("trust", Flag { kind: FlagKind::Int, min: 0, max: 9, ..Flag::default() });
    project.items.insert("coin", Item::default());
    let schema = Schema::of(&project);
    let typed = |text| parse(text, &schema, &[]).unwrap();
    let at = |x, y, text| Node { position: Some(Point::new(x, y)), ..Node::saying(text) };
    let sets = |flag, value| vec![Trigger::always(vec![Event::set_flag(flag, value)])];

    let mut welcome = Node {
        conditions: typed("not met"),
        triggers: sets("met", "true"),
        ..at(0, 0, "Welcome, stranger.")
    };
    welcome.responses.add("A room, please.");
    welcome.responses.add("Goodbye.");
    welcome.responses[0].1.conditions = typed("met and coin >= 3");
    welcome.responses[0].1.outcome.next = to("2");
    let nodes = [
        ("1", welcome),
        ("2", Node { next: to("3"), ..at(360, 0, "The room is upstairs.") }),
        (
            "3",
            Node {
                speaker: "Maid".into(),
                triggers: sets("quest", "asked"),
                ..at(360, 220, "Sleep well.")
            },
        ),
        ("4", Node { conditions: typed("met"), ..at(0, 300, "You again.") }),
    ];
    let conversation = |entity: &str, entries: &[&str], nodes: &[(&str, Node)]| Conversation {
        entity: entity.into(),
        entry_points: entries.iter().map(|id| NodeId::from(*id)).collect(),
        nodes: nodes.iter().map(|(id, node)| (NodeId::from(*id), node.clone())).collect(),
        ..Conversation::default()
    };
    project.conversations.insert("inn", conversation("Host", &["1", "4"], &nodes));
    let nodes = [
        ("1", Node { next: to("3"), ..at(0, 0, "No room for mushrooms.") }),
        ("3", at(360, 0, "Off you go.")),
    ];
    project.conversations.insert("yard", conversation("Groom", &["1"], &nodes));
    project
}

/// The editor on the story, after a change to its conversation `inn`.
pub fn inn_where(change: impl FnOnce(&mut Conversation)) -> Window {
    let mut project = inn();
    change(project.conversations.get_mut("inn").unwrap());
    Window::on(project)
}

impl Window {
    pub fn inn(&self) -> &Conversation {
        self.project().conversations.get("inn").unwrap()
    }

    pub fn node(&self, id: &str) -> &Node {
        self.inn().nodes.get(&NodeId::from(id)).unwrap()
    }

    /// The id of the node that says this.
    pub fn saying(&self, text: &str) -> String {
        let found = self.inn().nodes.iter().find(|(_, node)| node.text == text);
        found.unwrap_or_else(|| panic!("no node says “{text}” in {:#?}", self.inn())).0.to_string()
    }

    pub fn typed(&self, conditions: &[Condition]) -> String {
        print(conditions, &self.editor().report().schema)
    }

    /// The text in a field.
    pub fn value(&self, name: &str) -> String {
        self.control(name).value().unwrap_or_default()
    }

    /// The middle of a node's header on the graph.
    pub fn header(&self, id: &str) -> Pos2 {
        self.rect(&format!("Node {id}")).center_top() + vec2(0.0, 8.0)
    }

    pub fn select(&mut self, id: &str) {
        self.drag(&[self.header(id)]);
    }

    /// Types a text and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Key::Enter);
    }

    /// Types a key in every frame, with none between. Tabs and line breaks are Tab and Enter, and ⇤ is Shift+Tab.
    pub fn rush(&mut self, keys: &str) {
        for letter in keys.chars() {
            let (modifiers, key) = match letter {
                '\n' => (PLAIN, Some(Key::Enter)),
                '\t' => (PLAIN, Some(Key::Tab)),
                '⇤' => (SHIFT, Some(Key::Tab)),
                _ => (PLAIN, None),
            };
            let events = &mut self.harness.input_mut().events;
            events.push(egui::Event::ModifiersChanged(modifiers));
            match key {
                Some(key) => events.extend([true, false].map(|pressed| egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                })),
                None => events.push(egui::Event::Text(letter.into())),
            }
            self.harness.step();
        }
        self.settle();
    }

    /// Clicks the first thing whose name has these words.
    pub fn click_on(&mut self, words: &str) {
        let names = self.names();
        let name = names.iter().find(|name| name.contains(words));
        self.click(name.unwrap_or_else(|| panic!("“{words}” is not among {names:?}")));
    }

    /// Does something, and checks that one undo takes back all that it changed.
    pub fn in_one_step(&mut self, act: impl FnOnce(&mut Self)) {
        let before = self.project().clone();
        act(self);
        let after = self.project().clone();
        assert!(after != before, "nothing changed");
        self.run(tilesaga_app::Command::Undo);
        assert!(*self.project() == before, "one undo does not take it all back");
        self.run(tilesaga_app::Command::Redo);
        assert!(*self.project() == after);
    }
}
