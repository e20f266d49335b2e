//! Tracks which controls hold one action, and turns their strokes into presses and releases.

use super::polled_presses::PolledPresses;
use super::presses::Presses;
use super::{Control, EngineTime, EventStamp, Level, Reading, Source, Stroke};

/// An axis must fall below this share of its deadzone before it can be pulled again.
const REARM: f32 = 0.75;

/// A change of an action's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// It was pressed. Downs that are one act have one serial, and a later act has a higher one.
    Press(u64),
    /// It turned out to be down already, as after a pause. That is no press.
    Restore,
    /// It was neither pressed nor released, but its strength may have changed.
    Move,
    /// The player let go of its last source.
    Release,
    /// It is no longer down, but the player was not seen to let go, as when the window loses focus.
    Lost,
}

/// A source that is not at rest.
#[derive(Clone, Copy, Debug)]
struct ActiveSource {
    stroke: Stroke,
    when: EventStamp,
    held: bool,
    /// Whether this hold has had a partial strength, as only a stick has.
    is_analog: bool,
    /// Whether its touch was cancelled in this frame, and may yet be pressed again.
    is_cancelled: bool,
}

/// Turns the strokes of one action's sources into its edges.
#[derive(Clone, Debug, Default)]
pub struct ActionTracker {
    active: Vec<ActiveSource>,
    presses: Presses,
    polled_presses: PolledPresses,
    was_lost: bool,
    was_foreign: bool,
    /// Whether `Input` had the action pressed at the last poll, but below its deadzone.
    is_below_deadzone: bool,
}

impl ActionTracker {
    /// Takes in a stroke, and hands its edges to `emit`.
    pub fn update(&mut self, stroke: Stroke, when: EventStamp, mut emit: impl FnMut(Edge)) {
        let Reading::Turn(presses) = stroke.reading else {
            return emit(self.apply(stroke, when));
        };
        let reads = |reading| Stroke { reading, ..stroke };
        for notch in 0..presses as u64 {
            if self.find(stroke.source).is_some() {
                emit(self.apply(reads(Reading::Up), when));
            }
            self.presses.up();
            let serial = when.serial + notch;
            emit(self.apply(reads(Reading::Down(1.0)), EventStamp { serial, ..when }));
        }
    }

    /// Notes that an event has left the action pressed, so that no poll counts it. A foreign one is
    /// another player's, or is kept out by a replay.
    pub fn note_event(&mut self, now: EngineTime, is_foreign: bool) {
        self.polled_presses.event(now);
        self.was_foreign = is_foreign;
        self.is_below_deadzone = false;
    }

    /// Takes in what `Input` says of the action: `level` is there if it is pressed.
    ///
    /// An on-screen stick presses an action at any strength above zero, so the deadzone applies here
    /// as it does to an axis.
    pub fn poll(
        &mut self,
        now: EngineTime,
        serial: impl FnOnce() -> u64,
        just_pressed: bool,
        level: Option<Level>,
        deadzone: f32,
    ) {
        let is_new_in_input = self.polled_presses.poll(now, just_pressed, level.is_some());
        let least = deadzone * if self.is_held() { REARM } else { 1.0 };
        let was_below_deadzone = self.is_below_deadzone;
        self.is_below_deadzone = level.is_some_and(|level| level.raw < least)
            && !self.is_held_by(|stroke| stroke.source != Source::POLLED);
        let strength = level
            .filter(|_| !self.is_below_deadzone)
            .map(|level| level.strength);
        let has_left_deadzone = was_below_deadzone && strength.is_some();
        let is_press = has_left_deadzone || (is_new_in_input && !self.is_below_deadzone);
        // `Input.action_press()` in the same frame as an event gives no press of its own, but does hold.
        let is_hidden = just_pressed && strength.is_some() && !self.is_held() && !self.was_foreign;
        if is_press || is_hidden {
            let found = Stroke::found(Source::POLLED, Reading::Down(strength.unwrap_or(1.0)));
            let (frame, step, is_correction) = (now.frame, now.step, !is_press);
            // It may have been released and pressed again since the last poll.
            self.remove(Source::POLLED);
            self.apply(
                Stroke {
                    is_correction,
                    ..found
                },
                EventStamp {
                    frame,
                    step,
                    serial: serial(),
                },
            );
        }
        if strength.is_none() && self.find(Source::POLLED).is_some() {
            self.apply(
                Stroke::new(Source::POLLED, Reading::Up),
                EventStamp::default(),
            );
        }
    }

    /// Whether the last poll found the action pressed, but too weakly to count.
    pub fn is_below_deadzone(&self) -> bool {
        self.is_below_deadzone
    }

    /// Whether `Input` had the action pressed at the last poll or event.
    pub fn was_pressed(&self) -> bool {
        self.polled_presses.was_pressed()
    }

    /// Makes up for releases that never arrived. `position` says where `Input` has a source now, if
    /// anywhere but at rest. This can end a hold, but never begins one.
    pub fn check(&mut self, mut position: impl FnMut(Source) -> Option<f32>) {
        let (mut ended, mut was_lost) = (false, false);
        self.active.retain_mut(|active| {
            let ActiveSource { stroke, held, .. } = active;
            if !stroke.is_checkable || stroke.is_replayed || active.is_cancelled {
                return true;
            }
            let position = position(stroke.source);
            stroke.reading = match (position, stroke.source.control) {
                (None, _) => Reading::Up,
                (Some(strength), Control::Polled) => Reading::Down(strength),
                (Some(value), _) => stroke.reading.at(value),
            };
            if *held && !stroke.reading.is_past(REARM) {
                // `Input.action_release()` is how a script lets go.
                *held = false;
                ended = true;
                was_lost = !stroke.source.is_sent();
            }
            position.is_some()
        });
        if ended {
            self.presses.up();
            self.was_lost = was_lost;
        }
    }

    /// Forgets the sources that are `over`, without a release.
    pub fn lose(&mut self, mut over: impl FnMut(&Stroke) -> bool) {
        let was_held = self.is_held();
        self.active.retain(|active| !over(&active.stroke));
        self.was_lost |= was_held && !self.is_held();
        self.presses.up();
    }

    /// The touch that holds `source` was cancelled. The hold lasts until [`Self::lose_cancelled`], unless
    /// the source goes down again first.
    pub fn cancel(&mut self, source: Source) {
        for active in &mut self.active {
            let held = active.stroke.source;
            active.is_cancelled |= held == source || (source.is_sent() && held == Source::POLLED);
        }
    }

    /// Forgets the cancelled sources, without a release.
    pub fn lose_cancelled(&mut self) {
        while let Some(cancelled) = self.active.iter().find(|active| active.is_cancelled) {
            let source = cancelled.stroke.source;
            self.lose(|stroke| stroke.source == source);
        }
    }

    /// The last reading of `source`, unless it is at rest.
    pub fn reading(&self, source: Source) -> Option<Reading> {
        self.find(source)
            .map(|index| self.active[index].stroke.reading)
    }

    /// Whether a press has yet to be released. An axis is released when it re-arms.
    pub fn is_held(&self) -> bool {
        self.active.iter().any(|active| active.held)
    }

    /// Whether a source that `fits` holds the action.
    pub fn is_held_by(&self, fits: impl Fn(&Stroke) -> bool) -> bool {
        self.active
            .iter()
            .any(|active| active.held && fits(&active.stroke))
    }

    /// The level of the strongest source.
    pub fn level(&self) -> Level {
        let levels = self
            .active
            .iter()
            .map(|active| active.stroke.reading.level());
        levels.fold(Level::default(), Level::max)
    }

    /// The serial of the latest press, or 0.
    pub fn latest_press(&self) -> u64 {
        self.presses.latest()
    }

    /// The edge from `was_held` to now.
    pub(super) fn edge_from(&self, was_held: bool) -> Edge {
        match (was_held, self.is_held()) {
            (false, true) => Edge::Restore,
            (true, false) if self.was_lost => Edge::Lost,
            (true, false) => Edge::Release,
            _ => Edge::Move,
        }
    }

    fn apply(&mut self, stroke: Stroke, when: EventStamp) -> Edge {
        let Stroke {
            source, reading, ..
        } = stroke;
        let was_held = self.is_held();
        let mut before = self.remove(source);
        if source.is_sent() && (reading == Reading::Up || before.is_none()) {
            // Some addons both send an event and call `Input.action_press()`. That is one source.
            before = self.remove(Source::POLLED).or(before);
        }
        let before = before.filter(|before| before.held);
        let held = reading.is_past(if before.is_some() { REARM } else { 1.0 });
        let raw = reading.level().raw;
        let is_analog = raw < 1.0 || before.is_some_and(|before| before.is_analog);
        if held || raw > 0.0 {
            self.active.push(ActiveSource {
                stroke,
                when,
                held,
                is_analog,
                is_cancelled: false,
            });
        }
        if before.is_some() && !held {
            self.presses.up();
            self.was_lost = stroke.is_correction;
        }
        // For a key or button, a second down means that its release was lost, so it is a new press.
        let continues = before.is_some_and(|before| match source.control {
            Control::Axis(_) => true,
            Control::Action(_) => is_analog || when.follows(before.when),
            _ => false,
        });
        if held && !continues && !stroke.is_correction {
            Edge::Press(self.presses.down(source, when))
        } else {
            self.edge_from(was_held)
        }
    }

    /// `Input` takes both Shift keys for one, so once either lifts it is wrong about the other.
    pub fn trust_other_side(&mut self, lifted: Source) {
        let other = lifted.control.other_side();
        for ActiveSource { stroke, .. } in &mut self.active {
            stroke.is_checkable &= Some(stroke.source.control) != other;
        }
    }

    fn find(&self, source: Source) -> Option<usize> {
        self.active
            .iter()
            .position(|active| active.stroke.source == source)
    }

    fn remove(&mut self, source: Source) -> Option<ActiveSource> {
        self.find(source)
            .map(|index| self.active.swap_remove(index))
    }
}
