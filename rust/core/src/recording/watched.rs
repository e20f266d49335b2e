//! A watched property through the steps of a recording.

use super::{Count, WatchedValue};
use serde::Deserialize;
use std::collections::VecDeque;

/// The changes of one property.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a watched property")]
pub struct WatchedHistory {
    /// The node's path from the root, and the property.
    pub path: String,
    /// Each new value, after the step that gave it.
    #[serde(default)]
    pub(super) values: VecDeque<(Count, WatchedValue)>,
    /// The first step that was not seen to its end.
    #[serde(default)]
    pub(super) end: Count,
}

impl WatchedHistory {
    /// A property with no values yet.
    pub fn new(path: String) -> Self {
        let (values, end) = Default::default();
        Self { path, values, end }
    }

    /// Notes the value after `step`, which is later than any before.
    pub fn push(&mut self, step: i32, value: WatchedValue) {
        self.end = Count::nearest(step.saturating_add(1));
        if self.values.back().is_none_or(|(_, last)| *last != value) {
            self.values.push_back((Count::nearest(step), value));
        }
    }

    /// The value after `step`, if it was being watched then.
    pub fn after(&self, step: i32) -> Option<&WatchedValue> {
        let later = self.values.partition_point(|(at, _)| at.get() <= step);
        let (_, value) = &self.values[later.checked_sub(1)?];
        (step < self.end.get()).then_some(value)
    }

    /// The latest value.
    pub fn last(&self) -> Option<&WatchedValue> {
        self.values.back().map(|(_, value)| value)
    }

    /// Whether it had at least two different values. A node that comes or goes is no such change.
    pub fn changes(&self) -> bool {
        let mut data = self
            .values
            .iter()
            .map(|(_, value)| value)
            .filter(|value| value.is_data());
        data.next()
            .is_some_and(|first| data.any(|value| value != first))
    }

    /// Whether it took a new value in one of `steps`.
    pub(super) fn changes_in(&self, steps: std::ops::Range<i32>) -> bool {
        let next = self
            .values
            .partition_point(|(at, _)| at.get() < steps.start);
        self.values
            .get(next)
            .is_some_and(|(at, _)| at.get() < steps.end)
    }

    /// The steps after which its node is there, having been missing after the step before.
    pub(super) fn appearances(&self) -> impl Iterator<Item = i32> {
        let pairs = self.values.iter().zip(self.values.iter().skip(1));
        pairs
            .filter(|((_, before), _)| *before == WatchedValue::Missing)
            .map(|(_, (step, _))| step.get())
    }

    /// Whether a replay has anything to compare.
    pub fn has_data(&self) -> bool {
        self.values.iter().any(|(_, value)| value.is_data())
    }

    /// Whether it has no values yet, as a path that was added to a file by hand.
    pub fn is_new(&self) -> bool {
        self.values.is_empty()
    }

    /// Forgets the values that had been replaced by `first_step`.
    pub(super) fn drop_before(&mut self, first_step: i32) {
        while self
            .values
            .get(1)
            .is_some_and(|(step, _)| step.get() <= first_step)
        {
            self.values.pop_front();
        }
    }

    /// Counts the steps from `first_step`.
    pub(super) fn starting_at(mut self, first_step: i32) -> Self {
        self.drop_before(first_step);
        if self.end.get() <= first_step {
            self.values.clear();
        }
        for step in self
            .values
            .iter_mut()
            .map(|(step, _)| step)
            .chain([&mut self.end])
        {
            *step = Count::nearest(step.get() - first_step);
        }
        self
    }

    pub(super) fn has_sound_path(&self) -> bool {
        let mut parts = self.path.split(':');
        let mut names = parts.next().unwrap_or_default().split('/');
        (names.next(), names.next()) == (Some(""), Some("root"))
            && names.all(|name| !["", ".", ".."].contains(&name))
            && parts.clone().next().is_some()
            && parts.all(|property| !property.is_empty())
            && !self.path.contains('\0')
    }

    /// Whether its steps rise, and lie in a recording of `step_count` steps.
    pub(super) fn is_in_order(&self, step_count: i32) -> bool {
        let steps = self.values.iter().map(|(step, _)| *step);
        self.end.get() <= step_count && steps.chain([self.end]).is_sorted_by(|a, b| a < b)
    }
}
