//! A hidden node that hears events for another, which a script cannot replace.

use super::route::Route;
use godot::classes::InputEvent;
use godot::prelude::*;
use std::rc::Rc;

type Hook = dyn Fn(&Gd<InputEvent>, Route);

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct SteadyInputTap {
    hook: Option<Rc<Hook>>,
}

#[godot_api]
impl INode for SteadyInputTap {
    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::pass(&this, &event, Route::Input);
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::pass(&this, &event, Route::UnhandledInput);
    }
}

impl SteadyInputTap {
    /// As the last child of a node, it hears each event before that node and its other children.
    pub fn create(hook: impl Fn(&Gd<InputEvent>, Route) + 'static) -> Gd<Self> {
        Gd::from_object(Self {
            hook: Some(Rc::new(hook)),
        })
    }

    fn pass(this: &Gd<Self>, event: &Gd<InputEvent>, route: Route) {
        let hook = this.bind().hook.clone();
        if let Some(hook) = hook {
            hook(event, route);
        }
    }
}
