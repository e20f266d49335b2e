//! Compares the game with the values that a recording has watched.

use crate::classes::input_recording::node_finder::NodeFinder;
use crate::classes::input_recording::probe::WatchedProperty;
use godot::prelude::*;
use std::sync::Arc;
use steady_core::recording::{Recording, TreeArrival, WatchedHistory, WatchedValue};

/// The first watched value of a step that differs.
pub struct Desync {
    pub step: i32,
    /// Its place in the recording's `watched`.
    pub index: usize,
    pub path: NodePath,
    pub recorded: WatchedValue,
    pub got: WatchedValue,
    /// Why the game had no value to compare, if it had none.
    pub complaint: Option<String>,
}

pub struct ValueCheck {
    recording: Arc<Recording>,
    pub probes: Vec<WatchedProperty>,
    /// Each probe's value when it was last read. It is `None` in a step in which it was not watched.
    latest: Vec<Option<WatchedValue>>,
    /// The watched nodes that were missing and have been found since this was last emptied.
    pub arrivals: Vec<TreeArrival>,
    /// For the runner: the values that the game gives now.
    pub collected: Option<Vec<WatchedHistory>>,
    /// Whether the runner compares at the end of each frame, once it knows which step the frame stands for.
    pub is_deferred: bool,
    /// By how much a float may be off. Only the runner allows any.
    pub tolerance: f64,
}

impl ValueCheck {
    /// `None` if the recording watches nothing.
    pub fn of(recording: &Arc<Recording>) -> Option<Self> {
        let probes: Vec<_> = recording
            .watched
            .iter()
            .map(|watched| WatchedProperty::at(&watched.path))
            .collect();
        (!probes.is_empty()).then(|| Self {
            recording: recording.clone(),
            latest: vec![None; probes.len()],
            probes,
            arrivals: Vec::new(),
            collected: None,
            is_deferred: false,
            tolerance: 0.0,
        })
    }

    pub fn collect(&mut self) {
        let paths = self
            .recording
            .watched
            .iter()
            .map(|watched| watched.path.clone());
        self.collected = Some(paths.map(WatchedHistory::new).collect());
    }

    /// Reads the values after `step`. This runs the game's getters.
    pub fn read(&mut self, finder: &mut NodeFinder, step: i32) {
        let is_exact = self.recording.exact.is_some();
        for ((probe, latest), watched) in self
            .probes
            .iter_mut()
            .zip(&mut self.latest)
            .zip(&self.recording.watched)
        {
            let value = (watched.after(step).is_some() || watched.is_new())
                .then(|| probe.read(finder, is_exact));
            let was_missing = std::mem::replace(latest, value) == Some(WatchedValue::Missing);
            if self.is_deferred && was_missing && *latest != Some(WatchedValue::Missing) {
                self.arrivals
                    .push(TreeArrival::WatchedNode(watched.path.clone()));
            }
        }
    }

    /// Compares the values that were read last with those that were recorded after `step`.
    pub fn compare(&mut self, finder: &mut NodeFinder, step: i32) -> Option<Desync> {
        for (collected, latest) in self.collected.iter_mut().flatten().zip(&self.latest) {
            if let Some(got) = latest {
                collected.push(step, got.clone());
            }
        }
        let mut pairs = self.recording.watched.iter().zip(&self.latest).enumerate();
        let (index, recorded, got) = pairs.find_map(|(index, (watched, latest))| {
            let (recorded, got) = watched.after(step).zip(latest.as_ref())?;
            (!recorded.is_near(got, self.tolerance)).then(|| (index, recorded.clone(), got.clone()))
        })?;
        let probe = &mut self.probes[index];
        Some(Desync {
            step,
            index,
            path: probe.node_path(finder),
            complaint: probe.complaint(&got, finder),
            recorded,
            got,
        })
    }
}
