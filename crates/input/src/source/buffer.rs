//! A read buffer that can look ahead and that holds a fault back until its bytes are used up.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use crate::error::Fault;

/// Large enough for a zip header with the longest name and extra field, and to make system calls
/// rare; small enough for a few layers to stay in the second-level cache.
pub(crate) const CAPACITY: usize = 132 * 1024;

/// A read of this size is worth a call to the layer below, which saves a copy.
const DIRECT_READ: usize = 32 * 1024;

pub(crate) type Input<'a> = Buffered<&'a mut dyn Read>;

pub(crate) struct Buffered<R> {
    inner: R,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    /// Where in `inner` the byte at `start` lies.
    position: u64,
    /// How `inner` ended. It is never read again after that.
    ending: Option<Result<(), Fault>>,
}

impl<R: Read> Buffered<R> {
    pub(crate) fn new(inner: R) -> Self {
        Self::reusing(inner, vec![0; CAPACITY].into())
    }

    /// Takes the buffer that [`Self::into_buffer`] gave.
    pub(crate) fn reusing(inner: R, buffer: Box<[u8]>) -> Self {
        Self {
            inner,
            buffer,
            start: 0,
            end: 0,
            position: 0,
            ending: None,
        }
    }

    pub(crate) fn into_buffer(self) -> Box<[u8]> {
        self.buffer
    }

    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    /// The fault that ended the input, even if some bytes before it are still unread.
    pub(crate) fn fault(&self) -> Option<&Fault> {
        self.ending.as_ref()?.as_ref().err()
    }

    /// The next `wanted` bytes, or fewer if the input ends or fails first.
    pub(crate) fn peek(&mut self, wanted: usize) -> &[u8] {
        debug_assert!(wanted <= CAPACITY);
        if self.end - self.start < wanted && self.ending.is_none() {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            while self.end < wanted && self.ending.is_none() {
                self.end += pull(
                    &mut self.inner,
                    &mut self.buffer[self.end..],
                    &mut self.ending,
                );
            }
        }
        &self.buffer[self.start..self.end.min(self.start + wanted)]
    }

    /// Passes over `amount` bytes, and says whether there were that many.
    pub(crate) fn skip(&mut self, mut amount: u64) -> io::Result<bool> {
        while amount > 0 {
            let step = at_most(self.fill_buf()?.len(), amount);
            if step == 0 {
                return Ok(false);
            }
            self.consume(step);
            amount -= step as u64;
        }
        Ok(true)
    }

    /// Passes over zero bytes, up to the next other byte or the end.
    pub(crate) fn skip_zeros(&mut self) -> io::Result<()> {
        loop {
            match self
                .fill_buf()?
                .iter()
                .take_while(|&&byte| byte == 0)
                .count()
            {
                0 => return Ok(()),
                zeros => self.consume(zeros),
            }
        }
    }

    /// Moves to the next `signature`, and says whether there is one.
    pub(crate) fn find(&mut self, signature: &[u8]) -> bool {
        while self.peek(signature.len()).len() == signature.len() {
            let bytes = &self.buffer[self.start..self.end];
            let found = memchr::memmem::find(bytes, signature);
            self.consume(found.unwrap_or(bytes.len() + 1 - signature.len()));
            if found.is_some() {
                return true;
            }
        }
        false
    }

    fn check(&self) -> io::Result<()> {
        self.fault()
            .map_or(Ok(()), |fault| Err(fault.clone().into()))
    }
}

impl<R: Read + Seek> Buffered<R> {
    /// Moves to `position`, keeping the buffer if that lies in it.
    pub(crate) fn seek_to(&mut self, position: u64) -> io::Result<()> {
        match position.checked_sub(self.position) {
            Some(ahead) if ahead <= (self.end - self.start) as u64 => self.consume(ahead as usize),
            _ => {
                self.inner.seek(SeekFrom::Start(position))?;
                (self.start, self.end, self.position, self.ending) = (0, 0, position, None);
            }
        }
        Ok(())
    }
}

impl<R: Read> Read for Buffered<R> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        if self.start == self.end && self.ending.is_none() && buf.len() >= DIRECT_READ {
            let size = pull(&mut self.inner, buf, &mut self.ending);
            self.position += size as u64;
            return self.check().map(|()| size);
        }
        let size = self.fill_buf()?.read(buf)?;
        self.consume(size);
        Ok(size)
    }
}

impl<R: Read> BufRead for Buffered<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.peek(1).is_empty() {
            self.check()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn consume(&mut self, amount: usize) {
        let amount = amount.min(self.end - self.start);
        self.start += amount;
        self.position += amount as u64;
    }
}

/// Makes a reader of a closure.
#[derive(Debug)]
pub struct ReadWith<F: FnMut(&mut [u8]) -> io::Result<usize>>(pub F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        self.0(buf)
    }
}

/// Reads once into a buffer that is not empty. Gives 0 exactly when it sets `ending`.
fn pull(inner: &mut impl Read, buf: &mut [u8], ending: &mut Option<Result<(), Fault>>) -> usize {
    *ending = Some(loop {
        match inner.read(buf) {
            Ok(0) => break Ok(()),
            Ok(size) => return size,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => break Err(error.into()),
        }
    });
    0
}

/// The smaller of a length in memory and a length in a file.
pub(crate) fn at_most(length: usize, limit: u64) -> usize {
    usize::try_from(limit).map_or(length, |limit| length.min(limit))
}
