//! Files, folders, archives and standard input as named byte streams.
