mod drawing;
mod watch;

use crate::game::in_editor;
use crate::node::priority::LATE;
use crate::node::warnings::Warnings;
use drawing::TimelineLayout;
use godot::classes::control::MouseFilter;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::classes::{CanvasLayer, Control, IControl, InputEventKey};
use godot::global::Key;
use godot::prelude::*;
use steady_core::shared::{Shared, lock, share};
use steady_core::timeline::Outcome;
use watch::Watch;

/// Above a game's own layers.
const LAYER: i32 = 120;
/// A Control narrower than this was not laid out on purpose.
const NARROWEST: f32 = 200.0;
/// While it is hidden, the last mark scrolls by no more than this share of the lane.
const QUIET_SHARE: f64 = 1.0 / 3.0;

/// The inspector's drop-down. The editor uses F5 to F12 while a game runs.
const FREEZE_KEYS: &str = "None:0,F1:4194332,F2:4194333,F3:4194334,F4:4194335,Pause:4194313";

/// A debugging overlay that shows what became of each press and touch.
///
/// Add it to any scene. It finds the addon's nodes and draws a scrolling lane for each, so you can see
/// whether a press was used or ran out, and at which step a combo failed. Show and hide it with
/// `visible`. While it is hidden it does no work, unless `watch_while_hidden` is on. Press F4 to freeze the picture.
///
/// It draws on top of the game, along the top of the screen. If you make it at least 200 pixels wide,
/// it draws inside its own rectangle. Its text is three quarters of the theme's `font_size`, and at
/// least 12 pixels.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct InputTimeline {
    /// How many seconds of game time a lane shows.
    #[export(range = (1.0, 20.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    seconds: f64,

    /// Holds the picture still, so that you can read it while the game goes on.
    #[var(set)]
    frozen: bool,

    /// The key that switches `frozen` on and off while the timeline is shown: one of Godot's `KEY_`
    /// constants. `KEY_NONE` is no key.
    #[export]
    #[var(hint = ENUM, hint_string = FREEZE_KEYS)]
    freeze_key: i32,

    /// Goes on watching while it is hidden, so that you can open it after a move has failed. Meanwhile its
    /// time stands still whenever nothing happens, which keeps the last marks in the picture.
    #[export]
    #[var(set)]
    watch_while_hidden: bool,

    shown: Option<Shown>,
    warnings: Warnings,
    base: Base<Control>,
}

/// All that exists only while the timeline watches.
struct Shown {
    watch: Shared<Watch>,
    /// What it shows while it is frozen.
    still: Option<Shared<Watch>>,
    layer: Gd<CanvasLayer>,
    canvas: Gd<Control>,
}

impl Shown {
    fn picture(&self) -> &Shared<Watch> {
        self.still.as_ref().unwrap_or(&self.watch)
    }
}

#[godot_api]
impl InputTimeline {
    /// The marks of all nodes, lane by lane and oldest first. Each is a Dictionary with `node`, `label`
    /// (the words on the mark), `age` (seconds since it began) and `length` (seconds). The steps of
    /// combos are left out: `get_combo_steps()` has those.
    #[func]
    fn get_marks(&self) -> Array<VarDictionary> {
        self.list_marks(|outcome| !matches!(outcome, Outcome::Step(_)))
    }

    /// The steps of combos that it shows, in the form of `get_marks()`.
    #[func]
    fn get_combo_steps(&self) -> Array<VarDictionary> {
        self.list_marks(|outcome| matches!(outcome, Outcome::Step(_)))
    }

    /// The nodes whose lanes are drawn, from top to bottom. If it has no room for all nodes, it prefers
    /// the moves that were taken and those that were nearly made.
    #[func]
    fn get_shown_nodes(&self) -> Array<Gd<Node>> {
        let Some(shown) = &self.shown else {
            return Array::new();
        };
        let watch = lock(shown.picture());
        let tracks = watch.tracks_to_show(self.layout().lane_count());
        tracks.iter().map(|track| (*track.node).clone()).collect()
    }

    #[func]
    fn set_frozen(&mut self, frozen: bool) {
        self.frozen = frozen;
        if let Some(shown) = &mut self.shown {
            if !frozen {
                shown.still = None;
            } else if shown.still.is_none() {
                shown.still = Some(share(lock(&shown.watch).snapshot()));
            }
        }
    }

    fn list_marks(&self, is_wanted: fn(&Outcome) -> bool) -> Array<VarDictionary> {
        let mut marks = Array::new();
        if let Some(shown) = &self.shown {
            let watch = lock(shown.picture());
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
    fn set_watch_while_hidden(&mut self, value: bool) {
        self.watch_while_hidden = value;
        self.follow_visibility();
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
    fn follow_visibility(&mut self) {
        let is_running = self.base().is_inside_tree() && !in_editor();
        let is_visible = is_running && self.base().is_visible_in_tree();
        self.set_shown(is_visible || (is_running && self.watch_while_hidden));
        let Some(shown) = &mut self.shown else {
            return;
        };
        let was_visible = shown.layer.is_visible();
        shown.layer.set_visible(is_visible);
        if was_visible && !is_visible {
            self.set_frozen(false);
        }
    }

    fn is_drawn(&self) -> bool {
        self.shown
            .as_ref()
            .is_some_and(|shown| shown.layer.is_visible())
    }

    /// Opens or closes the overlay.
    fn set_shown(&mut self, shows: bool) {
        if shows == self.shown.is_some() {
            return;
        }
        if let Some(mut shown) = self.shown.take() {
            shown.layer.hide();
            shown.layer.queue_free();
            self.frozen = false;
        } else {
            self.shown = Some(self.open());
            self.set_frozen(self.frozen);
        }
        self.base_mut().set_process_internal(shows);
        self.base_mut().set_physics_process_internal(shows);
    }

    fn open(&mut self) -> Shown {
        let mut layer = CanvasLayer::new_alloc();
        let mut canvas = Control::new_alloc();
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
        // The window gets a key even if the game takes it, is paused or is being replayed.
        let mut this = self.to_gd();
        let on_input = Callable::from_linked_fn("freeze", &layer, move |arguments| {
            if let Ok(key) = arguments[0].try_to::<Gd<InputEventKey>>()
                && key.is_pressed()
                && !key.is_echo()
            {
                this.bind_mut().follow_key(key.get_keycode());
            }
        });
        if let Some(mut root) = tree.get_root() {
            root.connect("window_input", &on_input);
        }
        Shown {
            watch,
            still: None,
            layer,
            canvas,
        }
    }

    fn follow_key(&mut self, key: Key) {
        if key != Key::NONE && key.ord() == self.freeze_key && self.is_drawn() {
            self.set_frozen(!self.frozen);
        }
    }

    fn layout(&self) -> TimelineLayout {
        let control = self.base();
        let rect = control.get_global_transform_with_canvas()
            * Rect2::new(Vector2::ZERO, control.get_size());
        TimelineLayout {
            room: if rect.size.x >= NARROWEST {
                rect
            } else {
                control.get_viewport_rect()
            },
            font_size: (control.get_theme_font_size("font_size") * 3 / 4).max(drawing::FONT_SIZE),
            seconds: self.seconds,
        }
    }

    fn draw_lanes(&self) {
        if let (Some(shown), Some(font)) = (&self.shown, self.base().get_theme_font("font")) {
            let note = if self.frozen { "Frozen" } else { "" };
            drawing::draw(
                shown.canvas.clone(),
                font,
                &self.layout(),
                &lock(shown.picture()),
                note,
            );
        }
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
            frozen: false,
            freeze_key: Key::F4.ord(),
            watch_while_hidden: false,
            shown: None,
            warnings: Warnings::new(control.upcast()),
            base,
        }
    }

    fn on_notification(&mut self, what: ControlNotification) {
        match (what, &self.shown) {
            (ControlNotification::POST_ENTER_TREE | ControlNotification::VISIBILITY_CHANGED, _) => {
                self.follow_visibility();
            }
            (ControlNotification::EXIT_TREE, _) => self.set_shown(false),
            (ControlNotification::INTERNAL_PHYSICS_PROCESS, Some(shown)) => {
                let mut watch = lock(&shown.watch);
                let is_resting = !self.is_drawn() && watch.is_quiet(self.seconds * QUIET_SHARE);
                let delta = if is_resting {
                    0.0
                } else {
                    self.base().get_physics_process_delta_time()
                };
                watch.end_step(delta, self.seconds);
            }
            (ControlNotification::INTERNAL_PROCESS, Some(shown)) => {
                lock(&shown.watch).look();
                shown.canvas.clone().queue_redraw();
            }
            _ => {}
        }
    }
}
