//! Comparing the game with what a recording has watched.

use crate::classes::input_recording::probe::Probe;
use godot::classes::Window;
use godot::prelude::*;
use std::sync::Arc;
use steady_core::recording::{Recording, Value, Watched};

/// The first watched value of a step that differs.
pub struct Desync {
    pub step: i32,
    pub path: NodePath,
    pub recorded: Value,
    pub got: Value,
    /// Why the game had no value to compare, if it had none.
    pub complaint: Option<String>,
}

pub struct Check {
    recording: Arc<Recording>,
    probes: Vec<Probe>,
    /// The values that the game gives now, if they are wanted.
    pub collected: Option<Vec<Watched>>,
}

impl Check {
    /// Nothing, if the recording watches nothing.
    pub fn of(recording: &Arc<Recording>) -> Option<Self> {
        let probes = Vec::from_iter(
            recording
                .watched
                .iter()
                .map(|watched| Probe::at(&watched.path)),
        );
        let recording = recording.clone();
        (!probes.is_empty()).then_some(Self {
            recording,
            probes,
            collected: None,
        })
    }

    pub fn collect(&mut self) {
        let paths = self
            .recording
            .watched
            .iter()
            .map(|watched| watched.path.clone());
        self.collected = Some(paths.map(Watched::new).collect());
    }

    /// Compares the values after `step`. This runs the game's getters.
    pub fn look(&mut self, root: &Gd<Window>, step: i32) -> Option<Desync> {
        let mut first = None;
        for (index, (probe, watched)) in self
            .probes
            .iter_mut()
            .zip(&self.recording.watched)
            .enumerate()
        {
            let recorded = watched.after(step);
            if recorded.is_none() && !watched.is_new() {
                continue;
            }
            let got = probe.read(root);
            if let Some(recorded) = recorded.filter(|recorded| first.is_none() && **recorded != got)
            {
                first = Some(Desync {
                    step,
                    path: probe.node_path(root),
                    recorded: recorded.clone(),
                    got: got.clone(),
                    complaint: probe.complaint(&got, root),
                });
            }
            if let Some(collected) = &mut self.collected {
                collected[index].push(step, got);
            }
        }
        first
    }
}
