mod behavior;

use super::buffered::{Allowed, ListHost, hear_unhandled};
use super::tick_input::TickInput;
use crate::input::Route;
use crate::node::{Act, Behavior, Host, names, priority};
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::moves::{MoveId, MoveList, QueueSettings};

/// Chooses among the moves that are waiting, so that one press gives one move.
///
/// Its `InputBuffer` and `InputCombo` children are the moves. A higher child outranks a lower one, so
/// put specials above plain attacks. A move has its node's name, unless you set its `move_name`.
///
/// ```gdscript
/// match $Moves.consume():
///     &"Fireball":
///         throw_fireball()
///     &"Punch":
///         punch()
/// ```
///
/// If `Fireball` is above `Punch`, the last button of a fireball does not give a punch as well.
///
/// The queue listens for all its moves, with the device and the clock of its first. A script that extends
/// it and defines `_unhandled_input` or `_physics_process` calls `feed(event)` or `advance(delta)` there.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputQueue {
    /// Which move wins if several presses are waiting: one of the `POLICY_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Latest,Priority,Order")]
    policy: i32,

    /// For `POLICY_ORDER`: how many presses may wait. Those beyond it are dropped.
    #[export(range = (1.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    capacity: i32,

    /// While this is on, no waiting move runs out, and the queue still takes new input. Use it for a
    /// hit-stop of one character.
    #[export]
    #[var(set)]
    frozen: bool,

    /// Mirrors all its combos, for a character that faces left. It leaves each child's own `mirrored`
    /// as it is: a combo is mirrored if either is on.
    #[export]
    #[var(set)]
    mirrored: bool,

    /// All that the queue and its moves remember, as bytes. Save and restore it for rollback. It fits
    /// only a queue with the same moves in the same order. Writing it emits no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    pub(super) list: ListHost,
    /// The move that `consume()` last took.
    last_move: Option<MoveId>,
    base: Base<Node>,
}

#[godot_api]
impl InputQueue {
    /// The newest move wins, and the others are dropped.
    #[constant]
    const POLICY_LATEST: i32 = 0;
    /// The highest move wins, and the others are dropped.
    #[constant]
    const POLICY_PRIORITY: i32 = 1;
    /// The oldest move wins, and the others stay. Repeats of a move are kept.
    #[constant]
    const POLICY_ORDER: i32 = 2;

    /// `consume()` has taken this move. The child emits its own `consumed` first.
    #[signal]
    fn consumed(move_name: StringName);

    /// Takes the winner among the `allowed` names, and returns its name. If there is none, it returns
    /// `&""` and changes nothing. Without an argument every move is allowed, and with an empty array
    /// none is.
    #[func(gd_self)]
    fn consume(
        this: Gd<Self>,
        #[opt(default = Allowed::All)] allowed: Allowed<StringName>,
    ) -> StringName {
        this.act(|queue| {
            let winner = queue.choose(&allowed, |list, is_allowed| list.consume(is_allowed));
            let Some((id, name)) = winner else {
                return StringName::default();
            };
            queue.last_move = Some(id);
            let argument = name.clone();
            queue.emit(move |this| this.signals().consumed().emit(&argument));
            name
        })
    }

    /// Returns the name that `consume()` would return, and leaves the move waiting.
    #[func]
    fn peek(&self, #[opt(default = Allowed::All)] allowed: Allowed<StringName>) -> StringName {
        let winner = self.choose(&allowed, |list, is_allowed| list.peek(is_allowed));
        winner.map(|(_, name)| name).unwrap_or_default()
    }

    /// Returns the child that `consume()` last took, or `null`. That tells apart the moves of one
    /// `move_name`, and lets you ask it for `get_last_actions()` or `get_held_time()`.
    #[func]
    fn get_last_move(&self) -> Option<Gd<Node>> {
        self.list.node_of(self.last_move?)
    }

    /// Calls `clear()` on all its moves.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|queue| queue.list.run(MoveList::clear));
    }

    /// Hands the queue an event. If the queue has also heard that event by itself, it counts once.
    #[func(gd_self)]
    fn feed(this: Gd<Self>, event: Option<Gd<InputEvent>>) {
        names::follow_edits();
        this.act(|queue| queue.list.feed(event));
    }

    /// Hands all its moves the current tick of `tick_input`. Call it once in each tick. After the first
    /// call, the moves no longer listen for events.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        names::follow_edits();
        this.act(|queue| queue.list.feed_tick(tick_input));
    }

    /// Lets `delta` seconds pass for all its moves. With them on `CLOCK_MANUAL`, call it at the end of
    /// each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|queue| queue.pass_time(delta));
    }

    #[func]
    fn set_policy(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .is_choice("policy", value, Self::POLICY_ORDER)
        {
            self.change(|queue| &mut queue.policy, value);
        }
    }

    #[func]
    fn set_capacity(&mut self, value: i32) {
        if self
            .host()
            .warnings
            .require(value >= 1, "capacity", "1 or more")
        {
            self.capacity = value;
            self.tune();
        }
    }

    #[func]
    fn set_frozen(&mut self, value: bool) {
        self.frozen = value;
        self.tune();
    }

    #[func]
    fn set_mirrored(&mut self, value: bool) {
        self.mirrored = value;
        self.tune();
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        self.list.save()
    }

    #[func]
    fn set_state(&mut self, value: PackedByteArray) {
        let wanted = "one read from an InputQueue with the same moves in the same order";
        self.list.load(&value, wanted);
        self.update_callbacks();
    }
}

#[godot_api]
impl INode for InputQueue {
    fn init(base: Base<Node>) -> Self {
        Self {
            policy: Self::POLICY_LATEST,
            capacity: QueueSettings::default().capacity as i32,
            frozen: false,
            mirrored: false,
            state: PhantomVar::default(),
            list: ListHost::of_queue(Host::new(&base, priority::LATE)),
            last_move: None,
            base,
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        hear_unhandled(&this, &event, |queue| {
            queue.list.hear(&event, Route::UnhandledInput)
        });
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|queue| queue.list.step(delta));
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.follow_tree(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.configuration_warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hide_if_unused(property);
    }
}
