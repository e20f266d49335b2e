//! Finding the addon's nodes and listening to them, for as long as the timeline is shown.

use super::track::{Kind, Track};
use crate::support::{axes, playback};
use godot::classes::InputEvent;
use godot::prelude::*;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

pub struct Watch {
    now: Cell<f64>,
    tracks: RefCell<Vec<Track>>,
    /// Every connection is tied to this object, and goes with it.
    anchor: Gd<RefCounted>,
}

impl Watch {
    pub fn begin(timeline: &Gd<Node>) -> Rc<Self> {
        let watch = Rc::new(Self {
            now: Cell::default(),
            tracks: RefCell::default(),
            anchor: RefCounted::new_gd(),
        });
        axes::watch(timeline);
        let tree = timeline.get_tree();
        if let Some(root) = tree.get_root() {
            let nodes = root.find_children_ex("*").owned(false).done();
            nodes.iter_shared().for_each(|node| watch.add(node));
            watch.connect(root.upcast(), "window_input", |watch, arguments| {
                watch.hear(&arguments[0].to())
            });
        }
        watch.connect(tree.upcast(), "node_added", |watch, arguments| {
            watch.add(arguments[0].to())
        });
        watch
    }

    pub fn now(&self) -> f64 {
        self.now.get()
    }

    pub fn tracks(&self) -> Ref<'_, Vec<Track>> {
        self.tracks.borrow()
    }

    /// Notes what happens without a signal.
    pub fn look(&self) {
        self.each_living(|track| track.look(self.now()));
    }

    /// Time passes by steps, as it does for the nodes, so a mark has its true length at any frame rate.
    pub fn end_step(&self, delta: f64, seconds_shown: f64) {
        self.look();
        self.now.update(|now| now + delta);
        self.each_living(|track| track.lane.forget_before(self.now() - seconds_shown));
    }

    fn hear(&self, event: &Gd<InputEvent>) {
        if event.is_action_type() && !playback::is_blocking() {
            self.each_living(|track| track.hear(self.now(), event));
        }
    }

    fn each_living(&self, work: impl FnMut(&mut Track)) {
        let mut tracks = self.tracks.borrow_mut();
        tracks.retain(|track| track.node.is_instance_valid());
        tracks.iter_mut().for_each(work);
    }

    fn add(self: &Rc<Self>, node: Gd<Node>) {
        let id = node.instance_id();
        let is_new = |_: &Kind| {
            self.tracks()
                .iter()
                .all(|track| track.node.instance_id_unchecked() != id)
        };
        let Some(kind) = Kind::of(&node).filter(is_new) else {
            return;
        };
        for &signal in kind.signals() {
            self.connect(node.clone().upcast(), signal, move |watch, arguments| {
                let mut tracks = watch.tracks.borrow_mut();
                if let Some(track) = tracks
                    .iter_mut()
                    .find(|track| track.node.instance_id_unchecked() == id)
                {
                    track.on_signal(watch.now(), signal, arguments);
                }
            });
        }
        self.tracks.borrow_mut().push(Track::new(node, kind));
    }

    fn connect(
        self: &Rc<Self>,
        mut source: Gd<Object>,
        signal: &'static str,
        handler: impl Fn(&Rc<Self>, &[&Variant]) + 'static,
    ) {
        let watch = Rc::downgrade(self);
        let callable = Callable::from_linked_fn(signal, &self.anchor, move |arguments| {
            if let Some(watch) = watch.upgrade() {
                handler(&watch, arguments);
            }
        });
        source.connect(signal, &callable);
    }
}
