//! A recording under way: which events go on the tape, and when.

use super::{
    ActionEvent, AxisEvent, ClickEvent, KeyEvent, PadButtonEvent, Point, PressState, Real,
    RecordedEvent, Tape, TapeChange, Whole,
};
use crate::action::{Control, Devices, Reading, Source, Stroke};
use crate::input::{AUTO_FIRE, Delivery, Engine, EventOrigin, held_controls};

/// What recording asks of an engine.
pub trait Capture: Engine {
    /// The actions that are recorded.
    fn recorded_actions() -> Vec<Self::Action>;
    /// Those that `event` puts down, each with the binding that does it.
    fn actions_of(event: &Self::Event, source: Source) -> Vec<(Self::Action, Option<i32>)>;
    /// A touch or a mouse event, in viewport units. `button` is a mouse button's number.
    fn pointer(event: &Self::Event, button: Option<i32>) -> Option<RecordedEvent>;
    /// A key or a pad's button, as the event that it is.
    fn key_or_button(event: &Self::Event) -> Option<RecordedEvent>;
    /// Whether a `secret` field is taking keys, and `key` would tell something of its text.
    fn is_secret(key: &KeyEvent) -> bool;
    /// Where the mouse is.
    fn mouse_position() -> Point;
    /// Whether a text field has the focus.
    fn is_typing() -> bool;
}

/// An action, with the key or button that holds it. That may be rebound before it lifts.
struct HeldAction<E: Engine> {
    stroke: Stroke,
    name: E::Action,
    action: ActionEvent,
}

/// An event's actions, until it is known whether the UI takes it.
struct PendingActions<E: Engine> {
    holds: Vec<HeldAction<E>>,
    frame: u64,
    may_be_text: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum RecorderPause {
    /// The recorder alone is paused.
    Recorder,
    /// The game is paused. That goes on the tape only if it changes what is held.
    Unwritten,
    /// The game is paused, and the tape says so.
    Written,
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Kept,
    Lost,
}

/// Turns deliveries into a tape.
pub struct RecordingSession<E: Engine> {
    /// What is recorded so far.
    pub tape: Tape,
    holds: Vec<HeldAction<E>>,
    undecided: Option<PendingActions<E>>,
    /// The keys that went down in a `secret` field. The focus may move on before they lift.
    secret_keys: Vec<Control>,
    pause: Option<RecorderPause>,
    /// Whether a replay was keeping live input out when that was last asked.
    is_blocked: bool,
}

impl<E: Capture> RecordingSession<E> {
    /// Starts on an empty `tape`, with what is held.
    pub fn begin(tape: Tape) -> Self {
        let mut session = Self {
            tape,
            secret_keys: Vec::new(),
            holds: Vec::new(),
            undecided: None,
            pause: None,
            is_blocked: false,
        };
        session.catch_up();
        session
    }

    /// Begins the next step, and forgets all but the last `keep_seconds` (0: nothing).
    pub fn begin_step(&mut self, keep_seconds: f64) {
        self.follow_blocking();
        self.release_lost(Focus::Kept);
        if self.tape.is_exact() {
            // `get_mouse_position()` asks the system, which also knows of moves that sent no event.
            let at = E::mouse_position();
            self.push(
                (self.tape.holds().cursor() != Some(at)).then_some(RecordedEvent::Cursor(at)),
                None,
            );
        }
        self.tape.begin_step(keep_seconds);
    }

    /// Ends a frame, whose steps have left the time scale at `time_scale`.
    pub fn end_frame(&mut self, time_scale: f64) {
        self.give_up_waiting();
        if self.pause.is_none() {
            self.tape.end_frame(time_scale);
        }
    }

    /// Until [`Self::resume`], only releases are recorded.
    pub fn pause(&mut self, is_whole_game: bool) {
        self.pause = Some(if is_whole_game {
            RecorderPause::Unwritten
        } else {
            RecorderPause::Recorder
        });
    }

    /// Goes on after a pause, or after the recorder was out of the tree.
    pub fn resume(&mut self) {
        self.catch_up();
        // A pause ends a touch.
        if self.tape.holds().has_pointer() {
            self.write_pause();
        }
        if self.pause.take() == Some(RecorderPause::Written) {
            self.tape.push(RecordedEvent::Resume);
        }
    }

    /// Losing focus releases without events, and ends touches.
    pub fn lose_focus(&mut self) {
        self.give_up_waiting();
        self.release_lost(Focus::Lost);
    }

    /// Takes in an event that has reached the window.
    pub fn see(&mut self, event: &E::Event, delivery: &Delivery<E>) {
        self.follow_blocking();
        let Delivery {
            decoded,
            origin,
            when,
            ..
        } = delivery;
        // A replay brings emulated events and auto-fire about by itself.
        if decoded.is_emulated || decoded.device <= AUTO_FIRE || *origin == EventOrigin::Blocked {
            return;
        }
        if delivery.is_unplugged {
            // Recorded first, the cancels keep the driver's releases from counting in a replay.
            self.release_lost(Focus::Kept);
        }
        let (is_paused, frame) = (self.pause.is_some(), when.frame);
        let counts = |event: &RecordedEvent| event.is_release() || !is_paused;
        if self.tape.is_exact()
            && let Some(raw) = E::key_or_button(event)
        {
            let raw = Some(raw).filter(|raw| !self.is_secret(raw) && counts(raw));
            return self.push(raw, Some(frame));
        }
        let pointer = |button| {
            Some(as_counted(
                E::pointer(event, button).filter(counts)?,
                delivery,
            ))
        };
        let Some(mut stroke) = delivery.stroke else {
            return self.push(pointer(None), Some(frame));
        };
        stroke.is_correction |= delivery.continues_hold;
        let holds: Vec<_> = match (stroke.source.control, stroke.reading) {
            (Control::MouseButton(button), _) => {
                return self.push(pointer(Some(button)), Some(frame));
            }
            (_, Reading::Up) => self.take_lifted(stroke, decoded.action.as_ref()),
            _ if is_paused => return,
            (Control::Axis(_), _) => return self.push(axis(stroke), Some(frame)),
            _ => E::actions_of(event, stroke.source)
                .into_iter()
                .map(|(name, binding)| hold(name, stroke, binding))
                .collect(),
        };
        let is_key = matches!(
            stroke.source.control,
            Control::Key(..) | Control::PhysicalKey(..)
        );
        let may_be_text =
            is_key && stroke.reading != Reading::Up && !holds.is_empty() && E::is_typing();
        self.undecided = Some(PendingActions {
            holds,
            frame,
            may_be_text,
        });
    }

    /// The event that was last seen has reached `_unhandled_input`, or else never will.
    pub fn see_outcome(&mut self, swallowed: bool) {
        let Some(PendingActions {
            holds,
            frame,
            may_be_text,
        }) = self.undecided.take()
        else {
            return;
        };
        for mut hold in holds.into_iter().filter(|_| !(swallowed && may_be_text)) {
            hold.action.swallowed = swallowed;
            // A press that pauses the game came before that pause.
            let pause = self
                .pause
                .take_if(|pause| *pause == RecorderPause::Unwritten && hold.action.state.is_down());
            self.push_action(hold, Some(frame));
            self.pause = self.pause.or(pause);
        }
    }

    /// An event that has not reached `_unhandled_input` by now was swallowed on its way.
    fn give_up_waiting(&mut self) {
        let swallowed = true;
        self.see_outcome(swallowed);
    }

    /// Whether `event` is a key that must be left out, because it is typed into a `secret` field.
    fn is_secret(&mut self, event: &RecordedEvent) -> bool {
        let RecordedEvent::Key(key) = event else {
            return false;
        };
        let was_secret = self.secret_keys.contains(&key.control());
        self.secret_keys.retain(|known| *known != key.control());
        if event.is_release() {
            return (was_secret || E::is_secret(key)) && !self.tape.holds().has(event);
        }
        let is_secret = E::is_secret(key) || (was_secret && key.echo);
        if is_secret {
            self.secret_keys.push(key.control());
            self.tape.note(TapeChange::SecretTyping);
        }
        is_secret
    }

    /// While a replay keeps live input out, what the player holds does not count.
    fn follow_blocking(&mut self) {
        let is_blocked = E::hub(|hub| hub.held.is_blocked());
        match (
            std::mem::replace(&mut self.is_blocked, is_blocked),
            is_blocked,
        ) {
            (true, false) => self.catch_up(),
            (false, true) => {
                self.holds.clear();
                for release in self.tape.holds().releasing(|_| true) {
                    self.write(release, None);
                }
            }
            _ => {}
        }
    }

    /// Records what went down unheard. `Input` knows nothing of fingers.
    fn catch_up(&mut self) {
        self.give_up_waiting();
        self.release_lost(Focus::Kept);
        let is_typing = E::is_typing();
        for name in E::recorded_actions() {
            for (binding, stroke) in held_controls::<E>(&name) {
                match stroke.source.control {
                    _ if is_stale::<E>(stroke.source, Some(&name)) => {}
                    Control::Axis(_) => self.push(axis(stroke), None),
                    Control::MouseButton(_)
                        if E::hub(|hub| hub.held.is_emulated(stroke.source)) => {}
                    Control::MouseButton(button) => {
                        self.push(held_button(button, E::mouse_position()), None)
                    }
                    Control::Polled if self.holds.iter().any(|hold| hold.name == name) => {}
                    _ if is_typing && stroke.source.device <= 0 && !stroke.source.is_on_pad() => {}
                    Control::Key(..) | Control::PhysicalKey(..) | Control::PadButton(_)
                        if self.tape.is_exact() =>
                    {
                        self.push(held_key_or_button::<E>(stroke.source), None)
                    }
                    _ => self.push_action(hold(name.clone(), stroke, binding), None),
                }
            }
        }
    }

    fn take_lifted(&mut self, up: Stroke, name: Option<&E::Action>) -> Vec<HeldAction<E>> {
        let (other_side, is_lost) = (
            up.source.control.other_side(),
            up.is_correction || self.pause.is_some(),
        );
        let is_lifted = |hold: &mut HeldAction<E>| {
            hold.stroke.is_checkable &= Some(hold.stroke.source.control) != other_side;
            let is_sent = hold.stroke.source == Source::POLLED && name.is_some();
            (is_sent || hold.stroke.source == up.source)
                && name.is_none_or(|name| *name == hold.name)
        };
        self.holds
            .extract_if(.., is_lifted)
            .map(|hold| released(hold, is_lost))
            .collect()
    }

    /// Records the releases that never arrived.
    fn release_lost(&mut self, focus: Focus) {
        let has_lost_focus = focus == Focus::Lost;
        let is_over = |hold: &mut HeldAction<E>| {
            (hold.stroke.is_checkable || has_lost_focus)
                && !hold.stroke.is_replayed
                && (E::position(hold.stroke.source, &hold.name).is_none()
                    || is_stale::<E>(hold.stroke.source, Some(&hold.name)))
        };
        let ended: Vec<_> = self.holds.extract_if(.., is_over).collect();
        for hold in ended {
            // `Input.action_release()` is how a script lets go.
            let is_lost = has_lost_focus || self.pause.is_some() || !hold.stroke.source.is_sent();
            self.push_action(released(hold, is_lost), None);
        }
        let is_at_rest = |device, control| {
            let source = Source { device, control };
            E::value(source) == 0.0 || is_stale::<E>(source, None)
        };
        let is_over = |press: &RecordedEvent| match press {
            RecordedEvent::Axis(axis) => is_at_rest(axis.pad.get(), Control::Axis(axis.axis.get())),
            RecordedEvent::Button(button) => {
                is_at_rest(button.pad.get(), Control::PadButton(button.button.get()))
            }
            // `Input` does not tell the two Shift keys apart, and takes no note of an echo.
            RecordedEvent::Key(key) => {
                (has_lost_focus || (key.side.get() == 0 && !key.echo))
                    && is_at_rest(Devices::KEYBOARD_MOUSE, key.control())
            }
            RecordedEvent::Click(click) if click.button.get() > 1 => {
                has_lost_focus
                    && is_at_rest(
                        Devices::KEYBOARD_MOUSE,
                        Control::MouseButton(click.button.get()),
                    )
            }
            _ => has_lost_focus && press.is_pointer(),
        };
        for release in self.tape.holds().releasing(is_over) {
            self.push(Some(release), None);
        }
    }

    fn push_action(&mut self, mut new: HeldAction<E>, frame: Option<u64>) {
        let event = RecordedEvent::Action(new.action.clone());
        if new.action.state.is_down() {
            let is_same = |hold: &HeldAction<E>| {
                hold.name == new.name
                    && (hold.action.pad, hold.action.binding)
                        == (new.action.pad, new.action.binding)
            };
            let is_this_side = |hold: &HeldAction<E>| {
                is_same(hold) && (frame.is_none() || hold.action.side == new.action.side)
            };
            // What is found down or echoes may be on the tape already. A stick that sends actions has news.
            let is_old =
                new.stroke.is_correction && (frame.is_none() || !new.stroke.source.is_sent());
            if is_old && self.holds.iter().any(is_this_side) {
                return;
            }
            self.holds.retain(|hold| !is_this_side(hold));
            new.stroke.is_checkable = E::position(new.stroke.source, &new.name).is_some();
            self.holds.push(new);
        }
        self.write(event, frame);
    }

    fn push(&mut self, event: Option<RecordedEvent>, frame: Option<u64>) {
        let is_news = |event: &RecordedEvent| {
            if event.is_release() {
                self.pause.is_none() || self.tape.holds().has(event)
            } else {
                !event.is_held() || !self.tape.holds().is_restored_by(event)
            }
        };
        if let Some(event) = event.filter(is_news) {
            self.write(event, frame);
        }
    }

    /// `frame` is there for what the player did, and not for what was found.
    fn write(&mut self, event: RecordedEvent, frame: Option<u64>) {
        self.write_pause();
        match frame {
            Some(frame) => self.tape.push_in_frame(event, frame),
            None => self.tape.push(event),
        }
    }

    fn write_pause(&mut self) {
        if self.pause == Some(RecorderPause::Unwritten) {
            self.pause = Some(RecorderPause::Written);
            self.tape.push(RecordedEvent::Pause);
        }
    }
}

fn is_stale<E: Engine>(source: Source, action: Option<&E::Action>) -> bool {
    E::hub(|hub| hub.held.is_stale(source, action))
}

/// Adds to a touch or a click what only the recording system can tell, so that it replays alike anywhere.
fn as_counted<E: Engine>(mut pointer: RecordedEvent, delivery: &Delivery<E>) -> RecordedEvent {
    match (&mut pointer, delivery.stroke.map(|stroke| stroke.reading)) {
        (RecordedEvent::Touch(touch), _) if delivery.meaning.is_cancelled => {
            touch.state = PressState::Cancel
        }
        (RecordedEvent::Click(click), Some(Reading::Turn(presses)))
            if presses != click.factor.get() =>
        {
            click.presses = Some(Whole::nearest(presses as i32));
        }
        _ => {}
    }
    pointer
}

fn hold<E: Engine>(name: E::Action, stroke: Stroke, binding: Option<i32>) -> HeldAction<E> {
    let Stroke {
        source, reading, ..
    } = stroke;
    let side = match source.control {
        Control::PhysicalKey(_, side) | Control::Key(_, side) | Control::Binding(_, side) => side,
        _ => 0,
    };
    let action = ActionEvent {
        name: name.to_string(),
        state: if stroke.is_correction {
            PressState::Held
        } else {
            PressState::Down
        },
        pad: Whole::new(source.device).filter(|_| !source.is_anonymous()),
        binding: binding.map(Whole::nearest),
        side: Whole::nearest(side.into()),
        sent: binding.is_some() && source.is_sent(),
        strength: if let Reading::Down(strength) = reading {
            Real::nearest(strength)
        } else {
            Real::ONE
        },
        swallowed: false,
    };
    HeldAction {
        stroke,
        name,
        action,
    }
}

fn released<E: Engine>(hold: HeldAction<E>, is_lost: bool) -> HeldAction<E> {
    let state = if is_lost {
        PressState::Cancel
    } else {
        PressState::Up
    };
    HeldAction {
        action: ActionEvent {
            state,
            strength: Real::ONE,
            swallowed: false,
            ..hold.action
        },
        ..hold
    }
}

fn axis(stroke: Stroke) -> Option<RecordedEvent> {
    let (Control::Axis(axis), Reading::Axis { value, .. }) =
        (stroke.source.control, stroke.reading)
    else {
        return None;
    };
    let (pad, axis, value) = (
        Whole::new(stroke.source.device)?,
        Whole::new(axis)?,
        Real::nearest(value),
    );
    Some(RecordedEvent::Axis(AxisEvent {
        pad,
        axis,
        value,
        held: stroke.is_correction,
    }))
}

fn held_key_or_button<E: Engine>(source: Source) -> Option<RecordedEvent> {
    let state = PressState::Held;
    let (number, side) = match source.control {
        Control::Key(number, side) | Control::PhysicalKey(number, side) => (number, side),
        Control::PadButton(button) => {
            let (pad, button) = (Whole::new(source.device)?, Whole::new(button)?);
            return Some(RecordedEvent::Button(PadButtonEvent { pad, button, state }));
        }
        _ => return None,
    };
    // A binding names only one of a key's two codes. In most layouts they are the same.
    let if_down = |control| match E::value(Source { control, ..source }) {
        0.0 => Whole::new(0),
        _ => Whole::new(number),
    };
    Some(RecordedEvent::Key(KeyEvent {
        code: if_down(Control::Key(number, side))?,
        physical: if_down(Control::PhysicalKey(number, side))?,
        label: Whole::default(),
        state,
        text: None,
        echo: false,
        side: Whole::nearest(side.into()),
        modifiers: Whole::default(),
    }))
}

fn held_button(button: i32, at: Point) -> Option<RecordedEvent> {
    Some(RecordedEvent::Click(ClickEvent {
        button: Whole::new(button)?,
        state: PressState::Held,
        at,
        double: false,
        factor: Real::ONE,
        presses: None,
        modifiers: Whole::default(),
    }))
}
