use godot::prelude::*;

/// A connection to a signal that lasts as long as this value.
pub struct Connection {
    source: InstanceId,
    signal: &'static str,
    callable: Callable,
}

impl Connection {
    pub fn new(
        source: &Gd<impl Inherits<Object>>,
        signal: &'static str,
        callable: Callable,
    ) -> Self {
        let mut source = source.clone().upcast::<Object>();
        source.connect(signal, &callable);
        Self {
            source: source.instance_id(),
            signal,
            callable,
        }
    }

    /// For a signal whose first argument is a node.
    pub fn with_node(
        source: &Gd<impl Inherits<Object>>,
        signal: &'static str,
        work: impl Fn(Gd<Node>) + 'static,
    ) -> Self {
        let callable = Callable::from_fn(signal, move |arguments| {
            if let Some(Ok(node)) = arguments.first().map(|node| node.try_to()) {
                work(node);
            }
        });
        Self::new(source, signal, callable)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Ok(mut source) = Gd::<Object>::try_from_instance_id(self.source)
            && source.is_connected(self.signal, &self.callable)
        {
            source.disconnect(self.signal, &self.callable);
        }
    }
}
