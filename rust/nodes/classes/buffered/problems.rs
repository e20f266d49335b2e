//! What is wrong with the settings that all moves have, and with a move's place in a queue.

use super::BufferedMove;
use crate::game::in_editor;
use crate::node::clock;
use steady_core::action::Devices;

impl BufferedMove {
    /// The settings that its device and its clock make no use of.
    pub fn unused(&self) -> impl Iterator<Item = &'static str> {
        let settings = [
            ("poll_input", self.settings.clock == clock::MANUAL),
            ("with_keyboard", self.settings.devices.device < 0),
        ];
        settings
            .into_iter()
            .filter_map(|(name, is_unused)| is_unused.then_some(name))
    }

    pub fn polling_problem(&self) -> Option<String> {
        let polls_one_device = self.settings.poll_input
            && self.settings.devices.device != Devices::ANY
            && self.settings.clock != clock::MANUAL;
        let problem = "poll_input cannot tell devices apart, so it may count another player's press. \
            Turn it off, or set device to Any.";
        polls_one_device.then(|| problem.to_owned())
    }

    /// What is wrong with its place in a queue.
    pub fn queue_problem(&self) -> Option<String> {
        // A game may mean a move to be shadowed or to lie deeper, so only the editor speaks of those.
        match self.queue {
            Some(_) if in_editor() => self.disagreement().or_else(|| self.shadow()),
            Some(_) => self.disagreement(),
            None if in_editor() => self.distant_queue(),
            None => None,
        }
    }

    fn disagreement(&self) -> Option<String> {
        self.list.run(|list| {
            let (settings, first) = list.ignored_settings(self.id)?;
            Some(format!(
                "A queue listens in one way for all its moves, so it ignores this move's {settings}, \
                 and uses that of \"{}\". Set both alike, or use a second queue.",
                first.name
            ))
        })
    }

    fn shadow(&self) -> Option<String> {
        let names: Vec<_> = self.list.run(|list| {
            let higher = list.moves_that_shadow(self.id).into_iter();
            higher.map(|rival| format!("\"{}\"", rival.name)).collect()
        });
        let names = names.join(" or ");
        (!names.is_empty()).then(|| {
            format!(
                "This move can never win: {names} is higher in the queue, and matches whenever \
                 this move does. Move this node up, unless your script leaves {names} out of \
                 consume()'s allowed moves."
            )
        })
    }

    fn distant_queue(&self) -> Option<String> {
        let parent = self.list.host.node.get_parent();
        let mut ancestors = std::iter::successors(parent, |node| node.get_parent());
        let queue = ancestors.find(|node| node.is_class("InputQueue"))?;
        let queue = queue.get_name();
        Some(format!(
            "The queue \"{queue}\" does not see this move, because it takes only its direct \
             children. Make this node a child of \"{queue}\"."
        ))
    }
}
