//! One node's lane, kept through that node's public signals, properties and methods alone.

use crate::support::listener::{Heard, Listener};
use crate::support::{actions, clock};
use godot::classes::InputEvent;
use godot::prelude::*;
use steady_core::timeline::{Lane, Outcome};
use steady_core::touch::Reason;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Buffer,
    Combo,
    Coyote,
    Touch,
    Ticks,
}

impl Kind {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        match node.get_class().to_string().as_str() {
            "InputBuffer" => Some(Self::Buffer),
            "InputCombo" => Some(Self::Combo),
            "CoyoteTimer" => Some(Self::Coyote),
            "TouchFollow" => Some(Self::Touch),
            "TickInput" => Some(Self::Ticks),
            _ => None,
        }
    }

    pub fn signals(self) -> &'static [&'static str] {
        match self {
            Self::Buffer => &["buffered", "consumed", "expired"],
            Self::Combo => &["performed", "consumed", "expired"],
            Self::Coyote => &["consumed", "expired"],
            Self::Touch => &["touch_started", "touch_ended", "touch_ignored"],
            Self::Ticks => &["ticked"],
        }
    }
}

pub struct Track {
    pub node: Gd<Node>,
    pub lane: Lane,
    kind: Kind,
    /// Hears an InputBuffer's action ahead of the UI.
    listener: Option<Listener>,
    awaits_press: bool,
    /// A CoyoteTimer's at the last look, as consuming clears it.
    grace_spent: f64,
    project_actions: Vec<StringName>,
}

impl Track {
    pub fn new(node: Gd<Node>, kind: Kind) -> Self {
        Self {
            node,
            lane: Lane::default(),
            kind,
            listener: None,
            awaits_press: false,
            grace_spent: 0.0,
            project_actions: if kind == Kind::Ticks {
                actions::of_project()
            } else {
                Vec::new()
            },
        }
    }

    /// Takes in an event that has reached the window, to see whether it reaches the node.
    pub fn hear(&mut self, now: f64, event: &Gd<InputEvent>) {
        if self.kind != Kind::Buffer {
            return;
        }
        self.note_swallowed(now);
        let action: StringName = self.read("action_name");
        let (device, is_manual) = (
            self.read("device"),
            self.read::<i32>("clock") == clock::MANUAL,
        );
        let listens = !is_manual
            && self.read("enabled")
            && self.node.is_inside_tree()
            && self.node.can_process();
        self.listener.take_if(|listener| listener.action != action);
        let listener = self
            .listener
            .get_or_insert_with(|| Listener::new(action, false));
        self.awaits_press = listener.hear(event, device) == Heard::Press && listens;
    }

    pub fn look(&mut self, now: f64) {
        self.note_swallowed(now);
        let (is_open, opening, ending) = match self.kind {
            Kind::Buffer | Kind::Combo => (self.has_time_left(), Outcome::Open, Outcome::Cleared),
            Kind::Coyote => {
                self.grace_spent = self.read::<f64>("grace_time") - self.read::<f64>("time_left");
                (
                    self.has_time_left() && !self.read::<bool>("grounded"),
                    Outcome::Open,
                    Outcome::Unused,
                )
            }
            Kind::Touch => (
                self.node.call("is_following", &[]).to(),
                Outcome::Followed,
                Outcome::Followed,
            ),
            Kind::Ticks => return,
        };
        if !is_open {
            self.lane.close(now, ending);
        } else if !self.lane.is_open() {
            self.lane.open(now, opening);
        }
    }

    pub fn on_signal(&mut self, now: f64, signal: &str, arguments: &[&Variant]) {
        match signal {
            "buffered" | "performed" => {
                self.awaits_press = false;
                // An earlier handler may have consumed it already.
                if self.has_time_left() {
                    self.lane.open(now, Outcome::Open);
                }
            }
            "consumed" => {
                let waited = match self.kind {
                    Kind::Coyote if self.lane.is_open() => self.grace_spent,
                    Kind::Coyote => 0.0,
                    _ => self.node.call("get_last_wait", &[]).to(),
                };
                self.lane.settle(now, Outcome::Consumed(waited));
            }
            "expired" if self.kind == Kind::Coyote => self.lane.settle(now, Outcome::Unused),
            "expired" => self.lane.settle(now, Outcome::Expired),
            "touch_started" => self.lane.open(now, Outcome::Followed),
            "touch_ended" => drop(self.lane.close(now, Outcome::Followed)),
            "touch_ignored" => {
                let reason = Reason::ALL
                    .into_iter()
                    .find(|reason| *reason as i32 == arguments[1].to::<i32>());
                self.lane
                    .note(now, Outcome::Ignored(reason.unwrap_or(Reason::Ui)));
            }
            _ => self.note_ticked_presses(now),
        }
    }

    fn note_ticked_presses(&mut self, now: f64) {
        let listed: Vec<_> = self
            .read::<Array<StringName>>("actions")
            .iter_shared()
            .collect();
        for action in if listed.is_empty() {
            &self.project_actions
        } else {
            &listed
        } {
            if actions::exists(action)
                && self
                    .node
                    .call("is_action_just_pressed", vslice![*action])
                    .to()
            {
                self.lane.note(now, Outcome::Ticked(action.to_string()));
            }
        }
    }

    fn note_swallowed(&mut self, now: f64) {
        if std::mem::take(&mut self.awaits_press) {
            self.lane.note(now, Outcome::Swallowed);
        }
    }

    fn has_time_left(&self) -> bool {
        self.read::<f64>("time_left") > 0.0
    }

    fn read<T: FromGodot>(&self, property: &str) -> T {
        self.node.get(property).to()
    }
}
