mod drawing;
mod watch;

use crate::game::in_editor;
use crate::node::priority::LATE;
use crate::node::warnings::Warnings;
use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{CanvasLayer, Control, IControl};
use godot::prelude::*;
use steady_core::shared::{Shared, lock, share};
use steady_core::timeline::Outcome;
use watch::Watch;

/// Above a game's own layers.
const LAYER: i32 = 120;
/// A Control narrower than this was not laid out on purpose.
const NARROWEST: f32 = 200.0;

/// An overlay that shows what became of each press and finger, for tuning `buffer_time`.
///
/// Add it to any scene. It finds the addon's nodes and draws a scrolling lane for each: presses,
/// windows, and how each ended. Show and hide it with `visible`; hidden, it costs nothing.
///
/// It draws above the game, along the top of the screen. Make it at least 200 wide to have it
/// drawn in its own rectangle.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct InputTimeline {
    /// How many seconds of game time a lane shows.
    #[export(range = (1.0, 20.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    seconds: f64,

    shown: Option<Shown>,
    warnings: Warnings,
    base: Base<Control>,
}

/// All that exists only while the timeline is visible.
struct Shown {
    watch: Shared<Watch>,
    layer: Gd<CanvasLayer>,
    canvas: Gd<Control>,
}

#[godot_api]
impl InputTimeline {
    /// What it shows, lane by lane and oldest first. Each is a Dictionary of `node`, `label` (the
    /// words on the mark), `age` (seconds since it began) and `length` (seconds). A combo's steps are
    /// in `get_combo_steps()`.
    #[func]
    fn get_marks(&self) -> Array<VarDictionary> {
        self.list_marks(|outcome| !matches!(outcome, Outcome::Step(_)))
    }

    /// The steps of combos that it shows, in the form of `get_marks()`.
    #[func]
    fn get_combo_steps(&self) -> Array<VarDictionary> {
        self.list_marks(|outcome| matches!(outcome, Outcome::Step(_)))
    }

    fn list_marks(&self, is_wanted: fn(&Outcome) -> bool) -> Array<VarDictionary> {
        let mut marks = Array::new();
        if let Some(Shown { watch, .. }) = &self.shown {
            let watch = lock(watch);
            let now = watch.now;
            for track in watch
                .tracks
                .iter()
                .filter(|track| track.node.is_instance_valid())
            {
                let lane = lock(&track.lane);
                let wanted = lane.marks().filter(|mark| is_wanted(&mark.outcome));
                marks.extend(wanted.map(|mark| {
                    vdict! {
                        "node" => &*track.node,
                        "label" => mark.outcome.label(),
                        "age" => now - mark.start,
                        "length" => mark.end.unwrap_or(now) - mark.start,
                    }
                }));
            }
        }
        marks
    }

    #[func]
    fn set_seconds(&mut self, seconds: f64) {
        if self.warnings.require(
            seconds.is_finite() && seconds > 0.0,
            "seconds",
            "a finite number above 0",
        ) {
            self.seconds = seconds;
        }
    }
}

impl InputTimeline {
    fn set_shown(&mut self, shows: bool) {
        if shows == self.shown.is_some() {
            return;
        }
        if let Some(mut shown) = self.shown.take() {
            shown.layer.hide();
            shown.layer.queue_free();
        } else {
            self.shown = Some(self.open());
        }
        self.base_mut().set_process_internal(shows);
        self.base_mut().set_physics_process_internal(shows);
    }

    fn open(&mut self) -> Shown {
        let (mut layer, mut canvas) = (CanvasLayer::new_alloc(), Control::new_alloc());
        layer.set_layer(LAYER);
        layer.add_child(&canvas);
        canvas.set_mouse_filter(MouseFilter::IGNORE);
        let this = self.to_gd();
        let draw =
            Callable::from_linked_fn("draw", &self.to_gd(), move |_| this.bind().draw_lanes());
        canvas.connect("draw", &draw);
        // Deferred, as a node takes no children while it passes its visibility on to them.
        let arguments = vslice![layer, false, InternalMode::BACK];
        self.base_mut().call_deferred("add_child", arguments);
        let mut tree = self.base().get_tree();
        let watch = share(
            tree.get_root()
                .map(|root| Watch::of(root.upcast()))
                .unwrap_or_default(),
        );
        let shared = watch.clone();
        let on_added = Callable::from_linked_fn("add", &layer, move |arguments| {
            lock(&shared).add(arguments[0].to())
        });
        tree.connect("node_added", &on_added);
        Shown {
            watch,
            layer,
            canvas,
        }
    }

    fn draw_lanes(&self) {
        let Some(Shown { watch, canvas, .. }) = &self.shown else {
            return;
        };
        let own = self.base().get_global_transform_with_canvas()
            * Rect2::new(Vector2::ZERO, self.base().get_size());
        let room = if own.size.x >= NARROWEST {
            own
        } else {
            self.base().get_viewport_rect()
        };
        let watch = lock(watch);
        drawing::draw(canvas.clone(), room, &watch.tracks, watch.now, self.seconds);
    }
}

#[godot_api]
impl IControl for InputTimeline {
    fn init(base: Base<Control>) -> Self {
        let mut control = base.to_init_gd();
        control.set_mouse_filter(MouseFilter::IGNORE);
        // After the nodes that it watches.
        control.set_physics_process_priority(LATE + 1);
        control.set_process_priority(LATE + 1);
        Self {
            seconds: 4.0,
            shown: None,
            warnings: Warnings::new(control.upcast()),
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match (what, &self.shown) {
            (ControlNotification::POST_ENTER_TREE | ControlNotification::VISIBILITY_CHANGED, _) => {
                let shows = self.base().is_inside_tree() && self.base().is_visible_in_tree();
                self.set_shown(shows && !in_editor());
            }
            (ControlNotification::EXIT_TREE, _) => self.set_shown(false),
            (ControlNotification::INTERNAL_PHYSICS_PROCESS, Some(shown)) => {
                lock(&shown.watch)
                    .end_step(self.base().get_physics_process_delta_time(), self.seconds);
            }
            (ControlNotification::INTERNAL_PROCESS, Some(shown)) => {
                lock(&shown.watch).look();
                shown.canvas.clone().queue_redraw();
            }
            _ => {}
        }
    }
}
