//! A few results, kept in case they are asked for again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Enough for an undo or two. Each result may take 16 bytes for every game.
const KEPT: usize = 4;

#[derive(Debug)]
pub(crate) struct Recent<K, T>(Mutex<VecDeque<(K, Arc<T>)>>);

impl<K: PartialEq, T> Recent<K, T> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// One result is made at a time, so none is made twice and each has all cores.
    pub(crate) fn get_or_make<E>(
        &self,
        key: K,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(known, _)| *known == key);
        let result = match place.and_then(|place| kept.remove(place)) {
            Some((_, result)) => result,
            None => Arc::new(make()?),
        };
        kept.truncate(KEPT - 1);
        kept.push_front((key, result.clone()));
        Ok(result)
    }
}
