//! What every decompressor does, how it fails, and how much memory it may ask for.

use crate::error::{ErrorKind, Fault};

/// The largest window, dictionary or model that data may ask for: that of `zstd --long=31`.
pub(crate) const MAX_WINDOW: u64 = if usize::BITS < 64 { 1 << 30 } else { 1 << 31 };

/// [`MAX_WINDOW`] for the libraries that count their tables too, which take up to 6 MiB.
pub(crate) const MAX_MEMORY: u64 = MAX_WINDOW + (8 << 20);

pub(crate) trait Codec {
    /// The format's name, for messages.
    fn name(&self) -> &'static str;

    /// Decodes some of `input`, which is empty only at its end, into `output`, which never is.
    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step;

    /// Whether it may take input long before it decodes it, so that the place of a fault can only
    /// be told in unpacked bytes.
    fn reads_ahead(&self) -> bool {
        false
    }
}

pub(crate) struct Step {
    pub(crate) consumed: usize,
    pub(crate) produced: usize,
    /// Whether the stream has ended, or why it cannot go on.
    pub(crate) ended: Result<bool, Failure>,
}

impl Step {
    /// For libraries that count the bytes in and out since the start of the stream.
    pub(super) fn between(
        before: (u64, u64),
        after: (u64, u64),
        ended: Result<bool, Failure>,
    ) -> Self {
        Self {
            consumed: (after.0 - before.0) as usize,
            produced: (after.1 - before.1) as usize,
            ended,
        }
    }
}

/// Why a decompressor cannot go on.
#[derive(Clone)]
pub(crate) enum Failure {
    Damaged(String),
    /// Names what the data needs.
    Unsupported(&'static str),
    WindowTooLarge,
    OutOfMemory,
}

impl Failure {
    /// Damage of which the library says no more.
    pub(super) fn invalid() -> Self {
        Self::Damaged("invalid data".into())
    }

    /// Adds a place, such as "before byte 7", to the cause of damage.
    pub(super) fn at(self, place: std::fmt::Arguments<'_>) -> Self {
        match self {
            Self::Damaged(cause) => Self::Damaged(format!("{cause} {place}")),
            other => other,
        }
    }

    pub(crate) fn in_format(self, format: &str) -> Fault {
        let (kind, need) = match self {
            Self::Damaged(cause) => return Fault::corrupt(format, cause),
            Self::Unsupported(need) => (
                ErrorKind::Unsupported,
                format!("{need}, which is not supported"),
            ),
            Self::WindowTooLarge => {
                let limit = MAX_WINDOW >> 30;
                let need = format!(
                    "a window of more than {limit} GiB, which is the limit; pack it again with a smaller one"
                );
                (ErrorKind::Unsupported, need)
            }
            Self::OutOfMemory => (
                ErrorKind::OutOfMemory,
                "more memory than the system will give".into(),
            ),
        };
        Fault::new(kind, format_args!("the {format} data needs {need}"))
    }
}

/// Bytes that are not compressed. Only the end of the input ends them.
pub(crate) struct Stored;

impl Codec for Stored {
    fn name(&self) -> &'static str {
        "stored"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let size = input.len().min(output.len());
        output[..size].copy_from_slice(&input[..size]);
        Step {
            consumed: size,
            produced: size,
            ended: Ok(false),
        }
    }
}
