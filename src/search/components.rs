//! Finds the strongly connected components of a directed graph, by Tarjan's algorithm.

/// For each node, a number that it shares with just those nodes that it can both reach and be reached
/// from. `arrows` lists the nodes that each node points to.
pub fn components(arrows: &[Vec<usize>]) -> Vec<usize> {
    let mut labels = vec![UNSEEN; arrows.len()];
    for node in 0..arrows.len() {
        if labels[node] == UNSEEN {
            visit(arrows, node, &mut labels, &mut Vec::new());
        }
    }
    labels
}

const UNSEEN: usize = usize::MAX;

/// While a node is on the stack, its label is the lowest place there that it is known to reach. After
/// that it is the number of its component, which is above every place.
fn visit(arrows: &[Vec<usize>], node: usize, labels: &mut [usize], stack: &mut Vec<usize>) {
    let place = stack.len();
    stack.push(node);
    labels[node] = place;
    for &next in &arrows[node] {
        if labels[next] == UNSEEN {
            visit(arrows, next, labels, stack);
        }
        labels[node] = labels[node].min(labels[next]);
    }
    if labels[node] == place {
        for member in stack.drain(place..) {
            labels[member] = arrows.len() + node;
        }
    }
}
