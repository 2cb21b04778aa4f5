//! Lines and columns.

use crate::text::BOM;

/// A point in the input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Place {
    pub(crate) const START: Self = Self {
        offset: 0,
        line: 1,
        column: 1,
    };

    /// The place that is reached by reading `bytes` from here.
    pub(crate) fn after(mut self, bytes: &[u8]) -> Self {
        self.offset += bytes.len() as u64;
        let mut last_line = bytes;
        // CR ends lines only where there is no LF, as in files from the classic Mac OS.
        for line_end in [b'\n', b'\r'] {
            if let Some(last) = memchr::memrchr(line_end, bytes) {
                self.line += memchr::memchr_iter(line_end, bytes).count() as u64;
                self.column = 1;
                last_line = &bytes[last + 1..];
                break;
            }
        }
        for chunk in last_line
            .strip_prefix(BOM)
            .unwrap_or(last_line)
            .utf8_chunks()
        {
            self.column += (chunk.valid().chars().count() + chunk.invalid().len()) as u64;
        }
        self
    }
}
