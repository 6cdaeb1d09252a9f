//! Responses that are never offered, and nodes that can be left with none.

use tilesaga_project::{Name, Node, NodeId};
use tilesaga_sim::Schema;

use crate::logic::Logic;
use crate::{Code, Finding};

pub(crate) fn check(
    conversation: &Name,
    id: &NodeId,
    node: &Node,
    schema: &Schema,
    findings: &mut Vec<Finding>,
) {
    if node.responses.iter().all(|(_, response)| response.conditions.is_empty()) {
        return;
    }
    let logic = &mut Logic::new(schema);
    let mut ways_on = Vec::new();
    for (key, response) in node.responses.iter() {
        let offered = logic.all(&response.conditions);
        if offered.is_some_and(|offered| logic.solve(offered).is_none()) {
            let message = format!("No values offer response {key}, “{}”.", response.text);
            findings.push(Finding::at_node(Code::ResponseNever, conversation, id, message));
        }
        ways_on.push(offered);
    }
    ways_on.extend(node.branches.iter().map(|branch| logic.all(&branch.conditions)));
    let Some(ways_on) =
        ways_on.into_iter().collect::<Option<Vec<_>>>().filter(|_| node.next.is_none())
    else {
        return;
    };
    let stuck = !logic.or(ways_on);
    if let Some(values) = logic.solve(stuck) {
        let witness = logic.witness(stuck, &values);
        let message = format!("{witness}, every response is hidden and the node names no way on.");
        findings.push(Finding {
            witness: Some(witness),
            ..Finding::at_node(Code::NoResponse, conversation, id, message)
        });
    }
}
