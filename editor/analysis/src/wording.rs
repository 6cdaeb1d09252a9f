//! Tells the commonest edits, typing a line and moving a node, from those that can change a finding.

use foldhash::HashSet;
use tilesaga_project::files::Part;
use tilesaga_project::{Conversation, Kind, Node, Project, Site, placeholders};

use crate::{Code, Finding};

/// A node without what no check looks at. Of its texts, only the flags that they show are left.
fn skeleton(node: &Node, quotes_responses: bool) -> Node {
    let flags_of =
        |text: &str| placeholders(text).map(|name| format!("{{{}}}", &text[name])).collect();
    let mut node = Node { text: flags_of(&node.text), position: None, ..node.clone() };
    for (_, response) in node.responses.iter_mut().filter(|_| !quotes_responses) {
        response.text = flags_of(&response.text);
    }
    node
}

/// Whether `findings`, which are those of `old`, are sure to be those of `new` too.
pub(crate) fn is_only_reworded(old: &Project, new: &Project, findings: &[Finding]) -> bool {
    let quoted: HashSet<_> = findings
        .iter()
        .filter(|each| each.code == Code::ResponseNever)
        .map(|each| &each.site)
        .collect();
    new.changed_parts(old).iter().all(|part| {
        let Part::File(Kind::Conversation, name) = part else { return false };
        let Some((old, new)) = old.conversations.get(name).zip(new.conversations.get(name)) else {
            return false;
        };
        let frame = |each: &Conversation| (each.entity.clone(), each.entry_points.clone());
        frame(old) == frame(new)
            && new.nodes.changed_since(&old.nodes).all(|id| {
                let site = Site::Node { conversation: name.clone(), node: id.clone() };
                let quotes_responses = quoted.contains(&site);
                let of = |each: &Conversation| {
                    each.nodes.get(id).map(|node| skeleton(node, quotes_responses))
                };
                of(old) == of(new)
            })
    })
}
