//! How an exact replay gets the recorded random numbers.
//!
//! A recorder reads the generator at each [`SeedPoint`], and notes what the game has drawn since the point
//! before. A replay puts the generator back at each point after which something was drawn. So an extra
//! draw or a `randomize()` has no effect beyond the next point.

use super::{Count, Recording, Seed};
use crate::bytes::fnv64;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A moment at which the generator is read, or put back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeedPoint {
    /// The start of the recording.
    Start,
    /// After the `_ready` of the autoload with this name.
    Autoload(Box<str>),
    /// After a node's `_ready`: the changes of scene so far, and the node's path inside its scene.
    Ready(Count, Box<str>),
    /// The start of a physics step.
    Physics,
    /// Just before `_process`, when this many frames have ended since the last step began.
    Process(Count),
    /// The end of that frame, before the next frame's events.
    FrameEnd(Count),
}

/// A point, with the number of steps that have begun by then.
pub type SeedPlace = (Count, SeedPoint);

/// A line of a file's `random` list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RandomEntry(pub(super) Count, SeedPoint, RandomChange);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number of draws, null or a seed")]
enum RandomChange {
    /// How many numbers were drawn before the next point. `None` if the game seeded the generator.
    Draws(Option<Count>),
    /// The state at the point, where the entries before do not tell it.
    State(Seed),
}

/// A point after which a replay drew more or fewer numbers than the recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawMismatch {
    /// The latest step that had begun.
    pub step: i32,
    /// How many the recording drew.
    pub recorded: i32,
    /// How many the replay drew.
    pub got: i32,
}

/// Follows the generator from point to point, in a recording or in a replay.
#[derive(Debug, Default)]
pub struct RandomTrack {
    /// The entries of this run that have yet to be taken.
    pub entries: Vec<RandomEntry>,
    /// The last point, and the state that the game went on with.
    last: Option<(SeedPlace, Seed)>,
    /// For a replay: the recorded state at each point that has an entry, and the draws after it.
    recorded: BTreeMap<SeedPlace, (Seed, Option<Count>)>,
    /// For a replay of format 3, whose recorder made up a state for each point from this seed.
    derived_from: Option<Seed>,
    mismatches: Vec<DrawMismatch>,
}

impl RandomTrack {
    /// For a replay. `None` if the recording has no random numbers to repeat.
    pub fn replaying(recording: &Recording) -> Option<Self> {
        let (entries, mut state) = (&recording.exact.as_ref()?.random, recording.seed()?);
        let mut track = Self {
            derived_from: entries.is_empty().then_some(state),
            ..Self::default()
        };
        for RandomEntry(steps_begun, point, change) in entries {
            let place = key(&(*steps_begun, point.clone()));
            match *change {
                RandomChange::State(seed) => {
                    state = seed;
                    track
                        .recorded
                        .insert(place, (state, Some(Count::default())));
                }
                RandomChange::Draws(draws) => {
                    track.recorded.insert(place, (state, draws));
                    state = state.after(draws.map_or(0, Count::get));
                }
            }
        }
        Some(track)
    }

    /// Takes in the state that the generator was `found` in, and returns the one to go on with.
    pub fn reach(&mut self, place: SeedPlace, found: Seed) -> Seed {
        if let Some(seed) = self.derived_from {
            return derived(seed, &place).unwrap_or(found);
        }
        let is_told_by_draws = self.count_draws(found).is_some();
        // A recording may start in a later scene, while its replay starts that scene after the autoloads.
        let start = || match place.1 {
            SeedPoint::Autoload(_) => self.recorded.get(&(Count::default(), SeedPoint::Start)),
            _ => None,
        };
        let recorded = self.recorded.get(&key(&place)).or_else(start);
        let state = recorded.map_or(found, |(state, _)| *state);
        if state != found || !is_told_by_draws {
            let change = RandomChange::State(state);
            self.entries
                .push(RandomEntry(place.0, place.1.clone(), change));
        }
        self.last = Some((place, state));
        state
    }

    /// The mismatch that may explain a difference in `step`. Extra draws can shift only the numbers that
    /// follow them before the next point, so where the recording drew none they matter only in that step.
    pub fn mismatch_by(&self, step: i32) -> Option<DrawMismatch> {
        let mut mismatches = self.mismatches.iter().copied();
        let shifting = |found: &DrawMismatch| found.recorded > 0 && found.step <= step;
        let first = mismatches.clone().find(shifting);
        first.or_else(|| mismatches.find(|found| found.step == step))
    }

    /// Notes the draws that lead from the last point to the state `found`, and returns their number.
    fn count_draws(&mut self, found: Seed) -> Option<i32> {
        let (place, state) = self.last.take()?;
        let draws = state.draws_to(found);
        let recorded = self.recorded.get(&key(&place));
        let recorded = recorded.map_or(Some(0), |(_, draws)| draws.map(Count::get));
        if let (Some(recorded), Some(got)) = (recorded, draws)
            && recorded != got
            && !self.recorded.is_empty()
        {
            let step = (place.0.get() - 1).max(0);
            self.mismatches.push(DrawMismatch {
                step,
                recorded,
                got,
            });
        }
        if draws != Some(0) {
            let change = RandomChange::Draws(draws.map(Count::nearest));
            self.entries.push(RandomEntry(place.0, place.1, change));
        }
        draws
    }
}

/// What a place is looked up by. A scene that a thread loads may get ready in another step in each run.
fn key((steps_begun, point): &SeedPlace) -> SeedPlace {
    match point {
        SeedPoint::Ready(..) => (Count::default(), point.clone()),
        _ => (*steps_begun, point.clone()),
    }
}

/// The state that the recorder of format 3 gave the generator at `place`. Saved files depend on these numbers.
fn derived(Seed(seed): Seed, (steps_begun, point): &SeedPlace) -> Option<Seed> {
    let steps = steps_begun.get();
    let text = match point {
        SeedPoint::Start => return None,
        SeedPoint::Autoload(_) => return Some(Seed(seed)),
        SeedPoint::Ready(scene, path) => format!("{seed} ready {} {path}", scene.get()),
        SeedPoint::Physics => format!("{seed} step {}", steps - 1),
        SeedPoint::Process(frames) => format!("{seed} process {steps} {}", frames.get()),
        SeedPoint::FrameEnd(frames) => format!("{seed} end {steps} {}", frames.get()),
    };
    // SplitMix64's last rounds give neighbouring steps unrelated seeds.
    let hash = fnv64(text.bytes());
    let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    Some(Seed((hash ^ (hash >> 31)) as i64))
}
