//! How far loading has come, and what could not be read.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use kifu_db::{Item, Scan};
use serde::Serialize;

const ERRORS_KEPT: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Loading {
    bytes: Arc<AtomicU64>,
    total_bytes: Arc<OnceLock<u64>>,
    counts: Mutex<Counts>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Counts {
    games: u64,
    repairs: u64,
    passed_over: u64,
    errors: u64,
    first_errors: Vec<String>,
}

impl Loading {
    pub(crate) fn follow(&self, scan: Scan) -> Scan {
        scan.measure_files(self.total_bytes.clone());
        scan.progress(self.bytes.clone())
    }

    pub(crate) fn note(&self, item: &Item<'_, ()>) {
        let mut counts = self.counts();
        match item {
            Item::Game { .. } => counts.games += 1,
            Item::Repair { .. } => counts.repairs += 1,
            Item::PassedOver(files) => counts.passed_over += files,
            Item::Error(error) => {
                counts.errors += 1;
                if counts.first_errors.len() < ERRORS_KEPT {
                    counts.first_errors.push(error.to_string());
                }
            }
            _ => {}
        }
    }

    /// The share of the input that has been read, if its size is known.
    pub(crate) fn progress(&self) -> Option<f64> {
        let total = *self.total_bytes.get().filter(|&&total| total > 0)?;
        Some(self.bytes.load(Ordering::Relaxed) as f64 / total as f64)
    }

    pub(crate) fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
