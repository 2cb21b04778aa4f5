//! Writing each source to a file of its own, piece by piece.

use std::io::{self, ErrorKind};
use std::mem;

use kifu::Repair;
use kifu_output::{OutputFile, cannot_write};

use super::commit::{Committer, Draft};
use super::copies::Copies;
use super::in_place::{InPlace, copy_start};
use super::notice::{Notice, Tell, Totals};
use super::patch::{Patch, splice};
use crate::rewrite::guard::{Cause, Guard, Rewrite};
use crate::scan::source::piece::{End, Piece, Source};

pub(super) enum Target {
    InPlace(InPlace),
    Copies(Copies),
    /// A dry run that was not told where the results would go.
    Nowhere,
}

/// Takes the pieces of one source after another.
pub(super) struct Files {
    target: Target,
    /// A dry run has none.
    committer: Option<Committer>,
    state: State,
    /// Whether the current source may be replaced.
    guard: Guard,
    /// The number of the last game in it that has changed, and so is closed.
    last_changed: u64,
    /// What has changed in the current source.
    changed: Totals,
    totals: Totals,
}

enum State {
    /// So many bytes have passed with no change, and no file has been opened.
    Unchanged(u64),
    Writing(Draft),
    /// The changes are only told.
    Dry,
    /// The source has been dealt with before, or cannot be written.
    Skipped,
}

impl Files {
    pub(super) fn new(target: Target, is_dry: bool) -> io::Result<Self> {
        Ok(Self {
            target,
            committer: (!is_dry).then(Committer::start).transpose()?,
            state: State::Unchanged(0),
            guard: Guard::new(Rewrite::Edited),
            last_changed: 0,
            changed: Totals::default(),
            totals: Totals::default(),
        })
    }

    /// Whether reading on could change nothing, if no further game is selected.
    pub(super) fn is_idle(&self) -> bool {
        match self.target {
            Target::InPlace(_) => matches!(self.state, State::Unchanged(_)),
            Target::Copies(_) => false,
            Target::Nowhere => true,
        }
    }

    pub(super) fn take(
        &mut self,
        piece: &Piece,
        patches: &[Patch],
        doubtful_cut: Option<Repair>,
        tell: Tell<'_>,
    ) -> io::Result<()> {
        if let Err(error) = self.write(piece, patches, tell) {
            self.state = State::Skipped;
            fail(error, tell)?;
        }
        if let State::Dry = self.state {
            for patch in patches {
                let (source, game) = (&*piece.source.name, patch.game);
                for text in &patch.changes {
                    tell(Notice::Change { source, game, text })?;
                }
            }
        }
        let losses = patches.iter().flat_map(|patch| &patch.losses);
        for loss in doubtful_cut.iter().chain(losses) {
            self.guard.refuse(Cause::Loss(*loss));
        }
        for patch in patches {
            self.changed.count(patch);
            let last = mem::replace(&mut self.last_changed, patch.game);
            if patch.may_join_open_game && last + 1 < patch.game {
                self.guard.refuse(Cause::Joined(patch.game));
            }
        }
        if let Some(end) = piece.end {
            self.end_source(&piece.source, end, tell)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, tell: Tell<'_>) -> io::Result<Totals> {
        if let State::Dry = self.state {
            self.totals.add(self.changed);
        }
        if let Some(committer) = &mut self.committer {
            committer.wait();
        }
        self.collect(tell)?;
        Ok(self.totals)
    }

    fn write(&mut self, piece: &Piece, patches: &[Patch], tell: Tell<'_>) -> io::Result<()> {
        if let State::Unchanged(passed) = self.state {
            self.state = match self.target {
                Target::InPlace(_) | Target::Nowhere if patches.is_empty() => {
                    State::Unchanged(passed + piece.bytes.len() as u64)
                }
                _ => self.open(&piece.source, passed, tell)?,
            };
        }
        match &mut self.state {
            State::Writing(draft) => splice(piece, patches, &mut draft.file)
                .map_err(|error| cannot_write(draft.path.display(), &error)),
            _ => Ok(()),
        }
    }

    fn open(&mut self, source: &Source, passed: u64, tell: Tell<'_>) -> io::Result<State> {
        let (place, name) = match &mut self.target {
            Target::InPlace(files) => (files.place(source, tell), source.entry.name()),
            Target::Copies(copies) => (copies.place(source, tell), &*source.name),
            Target::Nowhere => return Ok(State::Dry),
        };
        let named = |error| cannot_write(name, &error);
        let Some(path) = place.map_err(named)? else {
            return Ok(State::Skipped);
        };
        let (path, replaces) = match &mut self.target {
            _ if self.committer.is_none() => return Ok(State::Dry),
            Target::Copies(copies) => (copies.prepare(&path).map_err(named)?, None),
            _ => (path, source.stamp),
        };
        let named = |error| cannot_write(path.display(), &error);
        let mut file = OutputFile::create(&path).map_err(named)?;
        if passed > 0 {
            copy_start(source, passed, &mut file).map_err(named)?;
        }
        Ok(State::Writing(Draft {
            file,
            path,
            replaces,
        }))
    }

    fn end_source(&mut self, source: &Source, end: End, tell: Tell<'_>) -> io::Result<()> {
        let changed = mem::take(&mut self.changed);
        self.last_changed = 0;
        let state = mem::replace(&mut self.state, State::Unchanged(0));
        let mut guard = mem::replace(&mut self.guard, Guard::new(Rewrite::Edited));
        if end == End::Cut {
            guard.refuse(Cause::Unread);
        }
        if let (Target::InPlace(_), State::Writing(_) | State::Dry) = (&self.target, &state)
            && let Some(path) = source.entry.path()
            && let Err(refusal) = guard.check(path, source.stamp)
        {
            let source = &source.name;
            return tell(Notice::Refused { source, refusal });
        }
        match (state, &self.committer) {
            // What could be read is worth a new file, but must not replace one.
            (State::Writing(draft), _) if end == End::Cut && draft.path.exists() => {
                let path = draft.path.display();
                tell(Notice::Warning(format_args!(
                    "{path} was left as it was, since not everything could be read"
                )))?;
            }
            (State::Writing(draft), Some(committer)) => committer.commit(draft, changed),
            (State::Dry, _) => self.totals.add(changed),
            _ => {}
        }
        self.collect(tell)
    }

    /// Counts the files that have been committed by now.
    fn collect(&mut self, tell: Tell<'_>) -> io::Result<()> {
        for outcome in self.committer.iter().flat_map(|it| it.outcomes.try_iter()) {
            match outcome {
                Ok(changed) => self.totals.add(changed),
                Err(error) => fail(error, tell)?,
            }
        }
        Ok(())
    }
}

/// One file's fault does not stop the others, but one that they would all meet does.
fn fail(error: io::Error, tell: Tell<'_>) -> io::Result<()> {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::ReadOnlyFilesystem => {
            Err(error)
        }
        _ => tell(Notice::Unwritten(error)),
    }
}
