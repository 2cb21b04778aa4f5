//! What the framer needs from its input. Slices and streams differ in nothing else.

/// Input that can be looked at before it is consumed.
pub(crate) trait Source {
    /// What has been read and not yet consumed.
    fn unread(&self) -> &[u8];

    /// Reads until at least `len` bytes are unread, or the input has ended; gives all of them.
    fn fill(&mut self, len: usize) -> &[u8];

    fn consume(&mut self, len: usize);

    /// Whether the input ended in an error, so that its last game is not all there is of it.
    fn has_failed(&self) -> bool {
        false
    }

    /// Whether the input was converted from UTF-16.
    fn is_converted(&self) -> bool {
        false
    }

    /// Exactly the next `len` bytes, unless the input ends first. Whatever is decided from these
    /// is the same however the input arrived.
    fn peek(&mut self, len: usize) -> &[u8] {
        let bytes = self.fill(len);
        &bytes[..bytes.len().min(len)]
    }
}

impl Source for &[u8] {
    fn unread(&self) -> &[u8] {
        self
    }

    fn fill(&mut self, _: usize) -> &[u8] {
        self
    }

    fn consume(&mut self, len: usize) {
        *self = &self[len..];
    }
}
