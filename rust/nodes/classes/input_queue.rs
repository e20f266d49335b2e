mod allowed;
mod state;

use super::tick_input::TickInput;
use crate::calls::called;
use crate::node::buffered::{tick_argument, tuning};
use crate::node::{Behavior, Handle, Property, node_class, property, setting, this};
use allowed::Allowed;
use godot::prelude::*;
use state::State;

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
    #[var(hint = ENUM, hint_string = "Latest,Priority,Order")]
    policy: Property<State, i32>,

    /// For `POLICY_ORDER`: how many presses may wait. Those beyond it are dropped.
    #[export(range = (1.0, 10.0, 1.0, or_greater))]
    capacity: Property<State, i32>,

    /// Makes the windows of all its moves stand still while they go on listening, for a hit-stop of
    /// one character.
    #[export]
    frozen: Property<State, bool>,

    /// The whole state, with that of every move: save and restore it for rollback. Writing it emits
    /// no signal.
    #[var]
    state: Property<State, PackedByteArray>,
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
    #[func]
    fn consume(#[opt(default = Allowed::All)] allowed: Allowed) -> StringName {
        called(|this| state::choose(this, &allowed, true))
    }

    /// The name that `consume()` would give. The move stays there.
    #[func]
    fn peek(#[opt(default = Allowed::All)] allowed: Allowed) -> StringName {
        called(|this| state::choose(this, &allowed, false))
    }

    /// Calls `clear()` on all its moves.
    #[func]
    fn clear() {
        state::each_move(&this(), |one| one.buffered().live.clear());
    }

    /// Hands all its moves the tick that `tick_input` holds. Call it once in each tick. From the first
    /// call on, they no longer listen by themselves.
    #[func]
    fn feed_tick(tick_input: Option<Gd<TickInput>>) {
        let (this, input) = (this(), tick_input.and_then(Handle::of));
        if let Some(input) = this.act(|state: &mut State| tick_argument(&mut state.host, input)) {
            state::each_move(&this, |one| one.read_tick(&input));
        }
    }

    /// Lets `delta` seconds pass for all its moves. With them on `CLOCK_MANUAL`, call it at the end of
    /// each tick.
    #[func]
    fn advance(delta: f64) {
        let this = this();
        if this.act(|state: &mut State| state.host.warnings.is_amount("advance()'s delta", delta)) {
            state::each_move(&this, |one| one.buffered().advance_unless_step(delta));
        }
    }
}

node_class! {
    InputQueue, |handle| {
        policy: setting!(handle, policy, property::choice::<{ Self::POLICY_ORDER }>),
        capacity: tuning!(handle, capacity, state::is_capacity),
        frozen: tuning!(handle, frozen),
        state: Property::new(&handle, State::save, State::load),
    }
}
