//! What stops a command before its end.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

/// How a command ends.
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
        kifu_output::say(format_args!("error: {message}"));
        ExitCode::from(2)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
