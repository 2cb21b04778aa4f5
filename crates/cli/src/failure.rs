//! What stops a command before its end.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use kifu_output::printable;

/// How a command ends. [`Report::finish`](crate::report::Report::finish) gives the exit status.
pub(crate) type Outcome = Result<ExitCode, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The arguments cannot be followed.
    Usage(String),
    /// The results could not be written.
    Output(io::Error),
}

impl Failure {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub(crate) fn exit(self) -> ExitCode {
        let message = match self {
            // As after `| head`: the reader has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => error.to_string(),
            Self::Usage(message) => message,
        };
        // If standard error is closed too, the status is all that is left to say.
        let _ = writeln!(io::stderr(), "error: {}", printable(&message));
        ExitCode::from(2)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
