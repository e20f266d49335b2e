mod behavior;

use super::buffered::{Allowed, SharedDriver, read_tick, tick_argument};
use super::tick_input::TickInput;
use crate::input::Route;
use crate::node::{Act, Behavior, Host, clock, priority};
use behavior::MoveNodes;
use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use std::cell::{Cell, RefCell};
use steady_core::moves::Caller;
use steady_core::queue::QueueSettings;
use steady_core::shared::lock;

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

    driver: SharedDriver,
    moves: RefCell<MoveNodes>,
    has_new_children: Cell<bool>,
    host: Host,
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
        this.act(|own| own.choose(&allowed, true))
    }

    /// Returns the name that `consume()` would return, and leaves the move waiting.
    #[func(gd_self)]
    fn peek(
        this: Gd<Self>,
        #[opt(default = Allowed::All)] allowed: Allowed<StringName>,
    ) -> StringName {
        this.act(|own| own.choose(&allowed, false))
    }

    /// Calls `clear()` on all its moves.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        this.act(|own| own.run(|driver| driver.clear(Caller::Queue)));
    }

    /// Hands all its moves the current tick of `tick_input`. Call it once in each tick. After the first
    /// call, the moves no longer listen for events.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        // A move that finds a change calls its queue, which must not be borrowed then.
        for node in this.act(|own| own.moves().clone()) {
            node.bind_if_alive(|one| one.follow_names());
        }
        this.act(|own| {
            if let Some(input) = tick_argument(&mut own.host, tick_input) {
                own.run(|driver| read_tick(driver, Caller::Queue, input));
            }
        });
    }

    /// Lets `delta` seconds pass for all its moves. With them on `CLOCK_MANUAL`, call it at the end of
    /// each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        this.act(|own| {
            if own.host.warnings.is_amount("advance()'s delta", delta) {
                let node = own.host.node.clone();
                let time_of = |clock| clock::time_step(&node, clock, delta);
                own.run(|driver| driver.advance(Caller::Queue, time_of));
            }
        });
    }

    #[func]
    fn set_policy(&mut self, value: i32) {
        if self
            .host
            .warnings
            .is_choice("policy", value, Self::POLICY_ORDER)
        {
            self.change(|own| &mut own.policy, value);
        }
    }

    #[func]
    fn set_capacity(&mut self, value: i32) {
        if self
            .host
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
        drop(self.moves());
        lock(&self.driver).save(Caller::Queue).into()
    }

    #[func]
    fn set_state(&mut self, value: PackedByteArray) {
        let is_loaded = self
            .run(|driver| driver.load(Caller::Queue, value.as_slice()))
            .is_ok();
        let wanted = "one read from an InputQueue with the same moves in the same order";
        self.host.warnings.require(is_loaded, "state", wanted);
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
            driver: SharedDriver::default(),
            moves: RefCell::default(),
            has_new_children: Cell::new(false),
            host: Host::new(&base, priority::LATE),
            base,
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        this.act(|own| own.hear(&event, Route::UnhandledInput));
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        this.act(|own| {
            if own.host.needs_step() {
                let node = own.host.node.clone();
                let time_of = |clock| clock::time_step(&node, clock, delta);
                own.run(|driver| driver.step(Caller::Queue, time_of));
            }
        });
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
