//! Moves that wait until they are used or run out.

use crate::bytes::BadState;
use crate::cause::MoveRequest;
use crate::flicks::Flicks;
use crate::state_codec::{StateReader, StateWriter};

/// Time that passes for a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeStep {
    /// How much, at `Engine.time_scale`.
    pub scaled: Flicks,
    /// How much, whatever the time scale.
    pub unscaled: Flicks,
    /// The engine's physics step that it stands for, unless a script made it up.
    pub step: Option<u64>,
}

impl TimeStep {
    /// Time that a script lets pass.
    pub fn of(elapsed: Flicks) -> Self {
        Self {
            scaled: elapsed,
            unscaled: elapsed,
            step: None,
        }
    }
}

/// What has armed a buffer, with the physics step that was running. That gives its window the same length
/// whether or not its node was awake: a node that wakes during a step is first called in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArmedBy {
    /// An event. As with `Input`, the window starts with the next step.
    Event(Option<u64>),
    /// A call. The running step counts, but is paid for in the next, so that no reader misses the press.
    Call(Option<u64>),
}

impl ArmedBy {
    /// The window starts with the next time step, whenever that is.
    pub const AT_ONCE: Self = Self::Call(None);
}

/// One press or combo that waits.
#[derive(Clone, Debug, PartialEq)]
pub struct WaitingMove {
    /// The input that asked for it.
    pub request: MoveRequest,
    duration: Flicks,
    /// How much of that has passed on its clock.
    waited: Flicks,
    /// The time since it was armed, as the player has felt it.
    age: Flicks,
    armed_by: ArmedBy,
    /// Whether its window stands still in the next time step, because the queue holds it back.
    pub(crate) is_held_back: bool,
    /// Whether that was so in the last time step.
    pub(crate) was_held_back: bool,
}

impl WaitingMove {
    /// `on_clock` passes for its window, and `time` for the player.
    fn advance(&mut self, on_clock: Flicks, time: TimeStep) {
        let (ArmedBy::Event(armed_in) | ArmedBy::Call(armed_in)) = self.armed_by;
        self.was_held_back = std::mem::take(&mut self.is_held_back);
        let steps = match (self.armed_by, time.step) {
            (_, None) => 1,
            (_, now) if now == armed_in => return,
            (ArmedBy::Call(Some(_)), _) => 2,
            _ => 1,
        };
        if time.step.is_some() {
            self.armed_by = ArmedBy::AT_ONCE;
        }
        self.age += time.unscaled * steps;
        if !self.was_held_back {
            self.waited += on_clock * steps;
        }
    }
}

/// Holds one press, or in a queue that keeps repeats, several.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    /// How long the next press waits.
    pub duration: Flicks,
    /// Whether its time stands still.
    pub is_frozen: bool,
    /// Whether its time ignores `Engine.time_scale`.
    pub is_unscaled: bool,
    /// The most presses that wait. Beyond that, the oldest goes.
    pub capacity: usize,
    /// Oldest first.
    pub(crate) waiting: Vec<WaitingMove>,
    pub(crate) last_wait: Flicks,
}

impl Default for Buffer {
    fn default() -> Self {
        Self {
            duration: Flicks::from_seconds(0.15),
            is_frozen: false,
            is_unscaled: false,
            capacity: usize::MAX,
            waiting: Vec::new(),
            last_wait: Flicks::ZERO,
        }
    }
}

impl Buffer {
    /// Whether a press is waiting.
    pub fn is_armed(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Seconds that the last consumed or expired press had waited, in the player's time.
    pub fn last_wait(&self) -> f64 {
        self.last_wait.seconds()
    }

    /// Seconds that the newest press has left. It is 0 only if none waits.
    pub fn time_left(&self) -> f64 {
        let left = |newest: &WaitingMove| (newest.duration - newest.waited).max(Flicks(1));
        self.waiting
            .last()
            .map_or(0.0, |newest| left(newest).seconds())
    }

    /// Adds a press behind those that wait.
    pub(crate) fn arm(&mut self, request: MoveRequest, armed_by: ArmedBy) {
        self.waiting.push(WaitingMove {
            request,
            duration: self.duration,
            waited: Flicks::ZERO,
            age: Flicks::ZERO,
            armed_by,
            is_held_back: false,
            was_held_back: false,
        });
    }

    /// Drops the oldest presses that are beyond its capacity, and counts them.
    pub(crate) fn drop_excess(&mut self) -> usize {
        let excess = self.waiting.len().saturating_sub(self.capacity);
        self.waiting.drain(..excess).count()
    }

    /// Leaves only the newest press, with `left` to go. If none waits, it is made of `request`.
    pub(crate) fn set_time_left(&mut self, left: Flicks, request: MoveRequest, armed_by: ArmedBy) {
        let request = self.waiting.pop().map_or(request, |newest| newest.request);
        self.waiting.clear();
        if left > Flicks::ZERO {
            self.arm(request, armed_by);
            self.waiting[0].duration = left.max(self.duration);
            self.waiting[0].waited = self.duration - left;
            self.waiting[0].age = self.duration - left;
        }
    }

    /// Takes the press at `place`.
    pub(crate) fn consume(&mut self, place: usize) -> MoveRequest {
        let taken = self.waiting.remove(place);
        self.last_wait = taken.age;
        taken.request
    }

    /// Drops the presses that are `unwanted`, and counts them.
    pub(crate) fn drop_each(&mut self, mut unwanted: impl FnMut(&WaitingMove) -> bool) -> usize {
        let count = self.waiting.len();
        self.waiting.retain(|waiting| !unwanted(waiting));
        count - self.waiting.len()
    }

    /// Lets time pass for the presses that wait, and returns how much that is on its clock.
    pub(crate) fn advance(&mut self, time: TimeStep, is_queue_frozen: bool) -> Flicks {
        let elapsed = if self.is_frozen || is_queue_frozen {
            Flicks::ZERO
        } else if self.is_unscaled {
            time.unscaled
        } else {
            time.scaled
        };
        for waiting in &mut self.waiting {
            waiting.advance(elapsed, time);
        }
        elapsed
    }

    /// Drops the repeats and the presses whose time is over, except those that are still held. It
    /// returns how many ran out of time.
    pub(crate) fn expire(&mut self, is_held: impl Fn(&MoveRequest) -> bool) -> usize {
        self.drop_each(|press| press.request.is_repeat && !is_held(&press.request));
        let is_over = |press: &WaitingMove| {
            !press.waited.is_within(press.duration) && !is_held(&press.request)
        };
        if let Some(press) = self.waiting.iter().rfind(|press| is_over(press)) {
            self.last_wait = press.age - (press.waited - press.duration);
        }
        self.drop_each(is_over)
    }

    /// The caller writes whether it [`Self::is_armed`].
    pub(crate) fn save(&self, writer: &mut StateWriter) {
        for (place, waiting) in self.waiting.iter().enumerate() {
            let request = &waiting.request;
            let has_own_duration = waiting.duration != self.duration;
            let has_presses = request.presses().ne([request.cause]);
            writer.flags([
                waiting.was_held_back,
                request.claims_presses,
                has_own_duration,
                has_presses,
                request.detail != 0,
                place + 1 < self.waiting.len(),
                request.is_repeat,
                request.is_tight,
                waiting.age != waiting.waited,
            ]);
            writer.time(waiting.waited);
            if waiting.age != waiting.waited {
                writer.time(waiting.age);
            }
            writer.cause(request.cause);
            if has_own_duration {
                writer.number(waiting.duration.0);
            }
            if has_presses {
                writer.count(request.chord.len());
                for press in request.presses() {
                    writer.cause(press);
                }
            }
            if request.detail != 0 {
                writer.number(request.detail.into());
            }
        }
    }

    pub(crate) fn load(
        &mut self,
        is_armed: bool,
        reader: &mut StateReader,
    ) -> Result<(), BadState> {
        self.waiting.clear();
        let mut has_more = is_armed;
        while has_more {
            let [
                was_held_back,
                claims_presses,
                has_own_duration,
                has_presses,
                has_detail,
                has_next,
                is_repeat,
                is_tight,
                has_own_age,
            ] = reader.flags()?;
            has_more = has_next;
            let waited = reader.time()?;
            let age = if has_own_age { reader.time()? } else { waited };
            let cause = reader.cause()?;
            let duration = if has_own_duration {
                Flicks(reader.number()?)
            } else {
                self.duration
            };
            let mut request = MoveRequest::new(cause, cause);
            request.claims_presses = claims_presses;
            request.is_repeat = is_repeat;
            request.is_tight = is_tight;
            if has_presses {
                for _ in 0..reader.number::<usize>()? {
                    request.chord.push(reader.cause()?);
                }
                request.press = reader.cause()?;
            }
            if has_detail {
                request.detail = reader.number()?;
            }
            self.waiting.push(WaitingMove {
                request,
                duration,
                waited,
                age,
                armed_by: ArmedBy::AT_ONCE,
                is_held_back: false,
                was_held_back,
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::STEP;

    fn expires(buffer: &mut Buffer, seconds: f64, step: Option<u64>) -> bool {
        let time = TimeStep {
            step,
            ..TimeStep::of(Flicks::from_seconds(seconds))
        };
        buffer.advance(time, false);
        buffer.expire(|_| false) == 1
    }

    /// The step at whose end a press of 0.15 s runs out, if its node is called from step `first` on.
    fn last_step(armed_by: ArmedBy, first: u64) -> Option<u64> {
        let mut buffer = Buffer::default();
        buffer.arm(MoveRequest::default(), armed_by);
        (first..99).find(|step| expires(&mut buffer, STEP, Some(*step)))
    }

    #[test]
    fn a_window_is_as_long_whether_or_not_its_node_was_awake() {
        for first in [10, 11] {
            assert_eq!(last_step(ArmedBy::Event(Some(10)), first), Some(19));
            assert_eq!(last_step(ArmedBy::Call(Some(10)), first), Some(18));
        }
        assert_eq!(last_step(ArmedBy::Event(None), 11), Some(19));
        assert_eq!(last_step(ArmedBy::Call(None), 11), Some(19));
    }

    #[test]
    fn the_last_wait_is_that_of_the_press_that_ended() {
        let mut buffer = Buffer::default();
        buffer.arm(MoveRequest::default(), ArmedBy::Call(Some(3)));
        expires(&mut buffer, 0.125, None);
        buffer.consume(0);
        assert_eq!(buffer.last_wait(), 0.125);
        buffer.arm(MoveRequest::default(), ArmedBy::Event(None));
        assert!(expires(&mut buffer, 1.0, None));
        assert_eq!(buffer.last_wait(), 0.15);
    }
}
