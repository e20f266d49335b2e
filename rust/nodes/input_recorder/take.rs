//! A recording under way: which events go on the tape, and when.

use super::capture;
use crate::support::clock::physics_rate;
use crate::support::device;
use crate::support::playback::{self, Deck};
use crate::support::window_tap::{Watcher, WindowTap};
use godot::classes::{InputEvent, InputEventKey, Viewport, Window};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use steady_core::recording::{Event, Recording, Tape};
use steady_core::tick::TickState;

/// An event's actions, until it is known whether the UI takes it.
struct Undecided {
    id: InstanceId,
    events: Vec<Event>,
    may_be_text: bool,
}

pub struct Take {
    recorder: Gd<Node>,
    root: Gd<Window>,
    tape: RefCell<Tape>,
    undecided: Cell<Option<Undecided>>,
    /// The event that has reached the window, until it reaches `_input`.
    arriving: Cell<Option<Gd<InputEvent>>>,
    _tap: WindowTap,
}

impl Take {
    pub fn begin(recorder: &Gd<Node>, root: Gd<Window>) -> Rc<Self> {
        let take = Rc::new_cyclic(|take: &Weak<Self>| Self {
            recorder: recorder.clone(),
            tape: RefCell::new(Tape::new(physics_rate())),
            undecided: Cell::new(None),
            arriving: Cell::new(None),
            _tap: WindowTap::new(&root, take.clone()),
            root,
        });
        playback::register(take.clone());
        take.catch_up();
        take
    }

    pub fn begin_step(&self, keep_seconds: f64) {
        self.release(capture::is_over);
        self.tape.borrow_mut().begin_step(keep_seconds);
    }

    /// Records what went down before the start or during a pause.
    pub fn catch_up(&self) {
        self.decide(true);
        let is_typing = self.is_typing();
        for event in capture::of_holds(self.root.get_mouse_position()) {
            if !(is_typing && matches!(&event, Event::Action(action) if action.pad.is_none())) {
                self.push(event);
            }
        }
    }

    /// Losing focus ends touches and clicks without an event.
    pub fn cancel_pointers(&self) {
        self.release(|press| matches!(press, Event::Touch(_) | Event::Drag(..) | Event::Click(_)));
    }

    pub fn finish(&self) -> Recording {
        self.tape.replace(Tape::new(0)).finish()
    }

    fn release(&self, is_over: fn(&Event) -> bool) {
        self.decide(true);
        let releases = self.tape.borrow().holds().releasing(is_over);
        releases.into_iter().for_each(|release| self.push(release));
    }

    /// Records what is left of the last event.
    fn decide(&self, swallowed: bool) {
        // A popup takes its events before `_input`.
        let to_viewport = || self.root.get_final_transform().affine_inverse();
        if let Some(event) = self
            .arriving
            .take()
            .and_then(|event| event.xformed_by(to_viewport()))
        {
            self.push_pointer(&event);
        }
        let undecided = self
            .undecided
            .take()
            .filter(|undecided| !(swallowed && undecided.may_be_text));
        for mut event in undecided.into_iter().flat_map(|undecided| undecided.events) {
            if let Event::Action(action) = &mut event {
                action.swallowed = swallowed;
            }
            self.push(event);
        }
    }

    fn push(&self, event: Event) {
        let mut tape = self.tape.borrow_mut();
        let is_news = match &event {
            // The release of a key that was typed must not give it away.
            Event::Action(_) if event.is_release() => tape.holds().has(&event),
            _ if event.is_release() => tape.holds().has(&event) || self.is_rolling(),
            _ if event.is_held() => !tape.holds().is_restored_by(&event),
            _ => true,
        };
        if is_news {
            tape.push(event);
        }
    }

    fn push_pointer(&self, event: &Gd<InputEvent>) {
        let pointer = capture::of_pointer(event);
        if let Some(pointer) = pointer.filter(|pointer| pointer.is_release() || self.is_rolling()) {
            self.push(pointer);
        }
    }

    /// If not, only releases are recorded.
    fn is_rolling(&self) -> bool {
        self.recorder.is_inside_tree() && self.recorder.can_process()
    }

    /// Leaves out what a replay brings about by itself, or keeps from the scene.
    fn wants(&self, event: &Gd<InputEvent>) -> bool {
        let sender = event.get_device();
        let is_derived = sender == device::EMULATED || sender <= device::AUTO_FIRE;
        !is_derived && !playback::is_blocking()
    }

    fn is_typing(&self) -> bool {
        let viewports = self.root.get_tree().get_nodes_in_group("_viewports");
        let mut focused = viewports
            .iter_shared()
            .filter_map(|node| node.try_cast::<Viewport>().ok()?.gui_get_focus_owner());
        focused.any(|control| control.is_class("LineEdit") || control.is_class("TextEdit"))
    }
}

impl Watcher for Take {
    fn at_window(&self, event: &Gd<InputEvent>) {
        if !self.wants(event) {
            return;
        }
        self.decide(true);
        self.arriving.set(Some(event.clone()));
        if event.is_action_type() {
            let mut events = capture::of_control(event);
            events.retain(|event| event.is_release() || self.is_rolling());
            let is_key_press =
                event.is_pressed() && event.clone().try_cast::<InputEventKey>().is_ok();
            let may_be_text = is_key_press && !events.is_empty() && self.is_typing();
            self.undecided.set(Some(Undecided {
                id: event.instance_id(),
                events,
                may_be_text,
            }));
        }
    }

    fn at_input(&self, event: &Gd<InputEvent>) {
        if self.arriving.take().is_some() {
            self.push_pointer(event);
        }
    }

    fn at_unhandled_input(&self, event: &Gd<InputEvent>) {
        let undecided = self.undecided.take();
        let has_passed = undecided
            .as_ref()
            .is_some_and(|undecided| undecided.id == event.instance_id());
        self.undecided.set(undecided);
        if has_passed {
            self.decide(false);
        }
    }
}

impl Deck for Take {
    fn see_tick(&self, input: u64, state: &TickState) {
        if self.is_rolling() {
            self.tape.borrow_mut().push_tick(input, state.bytes());
        }
    }
}
