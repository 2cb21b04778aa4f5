//! An object of JSON whose keys are known only at run time.

use serde::{Serialize, Serializer};

/// Keys and values, which are serialized as a map in their own order.
pub(crate) struct Object<I>(pub(crate) I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}
