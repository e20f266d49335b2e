//! What other nodes need to know of recording and replay.

use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use steady_core::tick::TickState;

/// A recording or a replay that is under way.
pub trait Deck {
    /// May replace a TickInput's new state.
    fn replace_tick(&self, _input: u64, _state: &mut TickState) {}

    /// Sees a TickInput's final state.
    fn see_tick(&self, _input: u64, _state: &TickState) {}

    /// Whether it keeps live events from the scene.
    fn blocks_live_input(&self) -> bool {
        false
    }
}

thread_local! {
    /// While a replayer delivers an event: whether that only restores a hold.
    static DELIVERY: Cell<Option<bool>> = const { Cell::new(None) };
    static DECKS: RefCell<Vec<Weak<dyn Deck>>> = const { RefCell::new(Vec::new()) };
}

/// Tells `deck` of ticks for as long as it lives.
pub fn register(deck: Rc<dyn Deck>) {
    DECKS.with_borrow_mut(|decks| {
        decks.retain(|deck| deck.strong_count() > 0);
        decks.push(Rc::downgrade(&deck));
    });
}

pub fn pass_tick(input: InstanceId, state: &mut TickState) {
    let input = input.to_i64() as u64;
    DECKS.with_borrow(|decks| {
        let living = || decks.iter().filter_map(Weak::upgrade);
        living().for_each(|deck| deck.replace_tick(input, state));
        living().for_each(|deck| deck.see_tick(input, state));
    });
}

/// Whether the event that is arriving is a live one that a replay keeps from the scene.
pub fn is_blocking() -> bool {
    let blocks = |deck: Rc<dyn Deck>| deck.blocks_live_input();
    !is_delivering()
        && DECKS.with_borrow(|decks| decks.iter().filter_map(Weak::upgrade).any(blocks))
}

pub fn delivering(restores_hold: bool, deliver: impl FnOnce()) {
    let outer = DELIVERY.replace(Some(restores_hold));
    deliver();
    DELIVERY.set(outer);
}

pub fn is_delivering() -> bool {
    DELIVERY.get().is_some()
}

pub fn is_restoring_holds() -> bool {
    DELIVERY.get() == Some(true)
}
