//! The command line that gives the same answer as the page.

use crate::query::flags::Flags;

/// The arguments that the games were loaded by, each a word of the command line.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Files, folders and archives.
    pub paths: Vec<String>,
    /// Flags on how to read them, such as `--charset=gbk`.
    pub reading: Vec<String>,
    /// Flags that select games, such as `--since=1950`.
    pub selection: Vec<String>,
}

impl Inputs {
    pub(crate) fn search_command(&self, flags: &Flags) -> String {
        let inputs = shell_words::join(self.paths.iter().chain(&self.reading));
        let flags = shell_words::join(flags.words());
        if self.selection.is_empty() {
            return format!("kifu search {inputs} {flags}");
        }
        // In one command, the flags of the page would clash with these, or apply before a `--limit`.
        let selection = shell_words::join(&self.selection);
        format!("kifu filter {inputs} {selection} | kifu search - {flags}")
    }
}
