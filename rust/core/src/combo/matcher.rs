use super::ActionSet;
use crate::bytes::{BadState, take, take_window};
use crate::tick::ActionState;
use crate::window::Window;

/// Tracks every attempt at a sequence at once, so that a false start hides nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matcher {
    held: ActionSet,
    /// For each step but the last: the time left to follow the latest attempt that got that far.
    reached: Vec<Window>,
}

impl Matcher {
    /// A matcher for a sequence of `length` steps.
    pub fn new(length: usize) -> Self {
        Self {
            held: 0,
            reached: vec![Window::default(); length.saturating_sub(1)],
        }
    }

    /// The actions that are down.
    pub fn held(&self) -> ActionSet {
        self.held
    }

    /// Corrects what is held, after events were missed. No step happens by it.
    pub fn set_held(&mut self, held: ActionSet) {
        self.held = held;
    }

    /// Takes in one event's presses and releases, and says whether they complete the sequence.
    pub fn change(
        &mut self,
        steps: &[ActionSet],
        step_time: f64,
        pressed: ActionSet,
        released: ActionSet,
    ) -> bool {
        let released = released & self.held;
        self.held = (self.held | pressed) & !released;
        // Backwards, so that one event takes each attempt one step further at most.
        for index in (0..steps.len()).rev() {
            if self.happens(steps, index, self.held, pressed, released) {
                let Some(window) = self.reached.get_mut(index) else {
                    self.restart();
                    return true;
                };
                window.open(step_time);
            }
        }
        false
    }

    /// Takes in a tick, and says whether it completes the sequence. A tick does not tell in which
    /// order different actions changed, so the player gets the order that helps most.
    pub fn tick(
        &mut self,
        steps: &[ActionSet],
        step_time: f64,
        actions: impl Iterator<Item = ActionState>,
    ) -> bool {
        let (mut presses, mut releases, mut held) = (0, 0, 0);
        for (index, action) in actions.enumerate() {
            presses |= ActionSet::from(action.just_pressed) << index;
            releases |= ActionSet::from(action.just_released) << index;
            held |= ActionSet::from(action.held) << index;
        }
        let mut performed = false;
        while presses | releases != 0 {
            // With both edges, an action that ends up held was released first.
            let releasing = releases & (held | !presses);
            let changes = (0..ActionSet::BITS)
                .map(|index| 1 << index)
                .filter(|action| (presses | releases) & action != 0)
                .map(|action| (action & !releasing, action & releasing));
            let (pressed, released) = changes
                .min_by_key(|&change| self.rank(steps, change))
                .unwrap_or_default();
            presses &= !pressed;
            releases &= !released;
            performed |= self.change(steps, step_time, pressed, released);
        }
        self.held = held;
        performed
    }

    /// Lets `delta` seconds pass.
    pub fn advance(&mut self, delta: f64) {
        for window in &mut self.reached {
            window.advance(delta);
        }
    }

    /// Drops every attempt.
    pub fn restart(&mut self) {
        self.reached.fill(Window::default());
    }

    /// Whether an attempt is under way.
    pub fn is_under_way(&self) -> bool {
        self.reached.iter().any(|window| window.is_open())
    }

    /// The whole state, with the `buffer` that holds a performed combo.
    pub fn save(&self, buffer: Window) -> Vec<u8> {
        let windows = [&buffer].into_iter().chain(&self.reached);
        let times = windows.flat_map(|window| window.time_left().to_le_bytes());
        self.held.to_le_bytes().into_iter().chain(times).collect()
    }

    /// Reads what [`Self::save`] wrote for a sequence of this length, and returns the buffer.
    pub fn load(&mut self, mut bytes: &[u8]) -> Result<Window, BadState> {
        let held = ActionSet::from_le_bytes(take(&mut bytes)?);
        let buffer = take_window(&mut bytes)?;
        let reached = self.reached.iter().map(|_| take_window(&mut bytes));
        let reached = reached.collect::<Result<_, _>>()?;
        if !bytes.is_empty() {
            return Err(BadState);
        }
        *self = Self { held, reached };
        Ok(buffer)
    }

    /// Lower for the change to take first: one that gets furthest, then the action needed soonest.
    fn rank(&self, steps: &[ActionSet], (pressed, released): (ActionSet, ActionSet)) -> impl Ord {
        let held = (self.held | pressed) & !released;
        let furthest = (0..steps.len())
            .rfind(|&index| self.happens(steps, index, held, pressed, released & self.held));
        let needed_in = steps.iter().position(|step| step & pressed != 0);
        (std::cmp::Reverse(furthest), needed_in)
    }

    /// Whether a change that leaves `held` down takes an attempt to the step at `index`.
    fn happens(
        &self,
        steps: &[ActionSet],
        index: usize,
        held: ActionSet,
        pressed: ActionSet,
        released: ActionSet,
    ) -> bool {
        let step = steps[index];
        // Only letting go of the step before uncovers a step, so a repeated one needs a press.
        let cover = match index.checked_sub(1) {
            Some(before) if !self.reached[before].is_open() => return false,
            Some(before) => steps[before],
            None => steps.iter().fold(0, |all, step| all | step),
        };
        held & step == step && (pressed & step != 0 || released & cover != 0)
    }
}
