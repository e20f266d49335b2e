mod allowed;
mod behavior;

use super::buffered::{Buffered, tick_argument};
use super::tick_input::TickInput;
use crate::input::{Godot, id_of};
use crate::node::{Act, Behavior, Host, priority};
use allowed::Allowed;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use steady_core::moves::Roster;
use steady_core::queue::Settings;
use steady_core::shared::{Shared, lock, share};

/// Chooses among the moves that are waiting.
///
/// Its `InputBuffer` and `InputCombo` children are the moves. A child's name is the move's, an earlier
/// child outranks a later one, and each waits for its own `buffer_time`.
///
/// ```gdscript
/// match $Moves.consume():
///     &"Fireball":
///         throw_fireball()
///     &"Punch":
///         punch()
/// ```
///
/// One press gives one move: the last press of a fireball is no punch as well.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct InputQueue {
    /// Which waiting move wins: one of the `POLICY_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Latest,Priority,Order")]
    policy: i32,

    /// For `POLICY_ORDER`: how many presses may wait. Those beyond it are dropped.
    #[export(range = (1.0, 10.0, 1.0, or_greater))]
    #[var(set)]
    capacity: i32,

    /// Makes the windows of all its moves stand still while they go on listening, for a hit-stop of
    /// one character.
    #[export]
    #[var(set)]
    frozen: bool,

    /// The whole state, with that of every move: save and restore it for rollback. Writing it emits
    /// no signal.
    #[var(get, set)]
    state: PhantomVar<PackedByteArray>,

    roster: Shared<Roster<Godot>>,
    /// The children that are moves, highest first.
    moves: Vec<DynGd<Node, dyn Buffered>>,
    host: Host,
    base: Base<Node>,
}

#[godot_api(no_typed_signals)]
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

    /// Takes the winner among the `allowed` names, and gives its name. If there is none, it gives `&""`
    /// and changes nothing. No argument allows all moves, and an empty array none.
    #[func(gd_self)]
    fn consume(this: Gd<Self>, #[opt(default = Allowed::All)] allowed: Allowed) -> StringName {
        behavior::choose(&this, &allowed, true)
    }

    /// The name that `consume()` would give. The move stays there.
    #[func(gd_self)]
    fn peek(this: Gd<Self>, #[opt(default = Allowed::All)] allowed: Allowed) -> StringName {
        behavior::choose(&this, &allowed, false)
    }

    /// Calls `clear()` on all its moves.
    #[func(gd_self)]
    fn clear(this: Gd<Self>) {
        behavior::each_move(&this, |one| one.common().live.clear());
    }

    /// Hands all its moves the tick that `tick_input` holds. Call it once in each tick. From the first
    /// call on, they no longer listen by themselves.
    #[func(gd_self)]
    fn feed_tick(this: Gd<Self>, tick_input: Option<Gd<TickInput>>) {
        if let Some(mut input) = this.act(|own| tick_argument(&mut own.host, tick_input)) {
            behavior::each_move(&this, |one| one.read_tick(&mut input.bind_mut()));
        }
    }

    /// Lets `delta` seconds pass for all its moves. With them on `CLOCK_MANUAL`, call it at the end of
    /// each tick.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        if this.act(|own| own.host.warnings.is_amount("advance()'s delta", delta)) {
            behavior::each_move(&this, |one| one.common().advance_unless_step(delta));
        }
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
            self.configure();
        }
    }

    #[func]
    fn set_frozen(&mut self, value: bool) {
        self.frozen = value;
        self.configure();
    }

    #[func]
    fn get_state(&self) -> PackedByteArray {
        lock(&self.roster).queue.save().into()
    }

    #[func]
    fn set_state(&mut self, value: PackedByteArray) {
        self.load(&value);
    }
}

#[godot_api]
impl INode for InputQueue {
    fn init(base: Base<Node>) -> Self {
        let (host, roster) = (Host::new(&base, priority::LATE), share(Roster::default()));
        lock(&roster).node = id_of(&host.node);
        Self {
            policy: Self::POLICY_LATEST,
            capacity: Settings::default().capacity as i32,
            frozen: false,
            state: PhantomVar::default(),
            roster,
            moves: Vec::new(),
            host,
            base,
        }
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
