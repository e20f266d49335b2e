//! The engine's callbacks, which are the same for every class with a [`Behavior`](super::Behavior).

/// Implements `INode` for a class whose state is `State`. It takes each property's value, the input
/// callbacks that the class has with their routes, and `physics_process` if it has that.
macro_rules! node_class {
    (
        $class:ident, |$handle:ident| { $($property:ident: $value:expr,)* }
        $(hears $input:ident as $route:ident;)*
        $(steps in $physics:ident;)?
    ) => {
        #[godot_api]
        impl INode for $class {
            fn init(base: Base<Node>) -> Self {
                let owner = Owner::new(State::new(&base));
                let $handle = owner.0.clone();
                Self { $($property: $value,)* owner, base }
            }

            $(
                #[func(gd_self)]
                fn $input(this: Gd<Self>, event: Gd<InputEvent>) {
                    act(this, |state: &mut State| state.hear(&event, $crate::input::Route::$route));
                }
            )*

            $(
                #[func(gd_self)]
                fn $physics(this: Gd<Self>, delta: f64) {
                    act(this, |state: &mut State| state.physics_process(delta));
                }
            )?

            fn on_notification(&mut self, what: godot::classes::notify::NodeNotification) {
                self.owner.0.notify(what);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.owner.0.configuration_warnings()
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                self.owner.0.hide_unused(property);
            }
        }
    };
}
pub(crate) use node_class;
