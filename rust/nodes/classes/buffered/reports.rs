//! Passing on what has happened to the moves of a queue.

use super::{SharedDriver, node_of};
use crate::node::{Act, Host};
use steady_core::moves::Move;
use steady_core::shared::lock;

/// Has each move that something has happened to emit its signals, once the borrow of `host` has ended.
pub fn emit_reports(host: &mut Host, shared: &SharedDriver) {
    let mut driver = lock(shared);
    if std::mem::take(&mut driver.has_input_map_changed) {
        let moves = Vec::from_iter(driver.queue.moves().iter().map(Move::id));
        host.then(move || {
            let nodes = moves.into_iter().filter_map(node_of);
            nodes.for_each(|node| node.act(|one| one.host().review()));
        });
    }
    if driver.queue.has_reports() {
        let shared = shared.clone();
        // One at a time: a handler that calls back into the queue emits the rest first, in order.
        let next = move || lock(&shared).queue.next_report();
        host.then(move || {
            for (id, report) in std::iter::from_fn(next) {
                node_of(id).inspect(|node| node.act(|one| one.emit_report(&report)));
            }
        });
    }
}
