//! Which faults are shown in full. A server's habit is a fault in each of its games, and would bury
//! the faults that matter.

use std::collections::HashMap;

use kifu_go::Severity;

/// How often the very same message is shown.
const SAME_WARNING: u64 = 3;
const SAME_ERROR: u64 = 20;
/// How many warnings of one code are shown. Errors that differ are all shown.
const WARNINGS_OF_A_CODE: u64 = 20;
/// A habit shows early, so later messages need not be remembered.
const MOST_MESSAGES: usize = 10_000;

#[derive(Debug, Default)]
pub(super) struct Repeats {
    by_message: HashMap<String, u64>,
    warnings_by_code: HashMap<String, u64>,
    hidden: u64,
}

impl Repeats {
    /// Counts a fault, and tells whether to show it.
    pub(super) fn admit(&mut self, code: &str, severity: Severity, message: &str) -> bool {
        if self.by_message.len() < MOST_MESSAGES && !self.by_message.contains_key(message) {
            self.by_message.insert(message.to_owned(), 0);
        }
        let add = |count: &mut u64| {
            *count += 1;
            *count
        };
        let times = self.by_message.get_mut(message).map_or(1, add);
        let is_shown = match severity {
            Severity::Error => times <= SAME_ERROR,
            _ => {
                times <= SAME_WARNING
                    && add(self.warnings_by_code.entry(code.to_owned()).or_default())
                        <= WARNINGS_OF_A_CODE
            }
        };
        self.hidden += u64::from(!is_shown);
        is_shown
    }

    /// The number of faults that were not shown.
    pub(super) fn hidden(&self) -> u64 {
        self.hidden
    }
}
