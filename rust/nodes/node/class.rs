//! How a class with a [`Behavior`](super::Behavior) is made.

/// Implements `init` for a class whose state is `State`. It takes each property's value.
macro_rules! node_class {
    ($class:ident, |$handle:ident| { $($property:ident: $value:expr,)* }) => {
        #[godot_api]
        impl INode for $class {
            fn init(base: Base<Node>) -> Self {
                let $handle = $crate::node::Handle::serving(State::new(&base));
                Self { $($property: $value,)* }
            }
        }
    };
}
pub(crate) use node_class;
