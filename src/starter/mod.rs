//! Art to start from.
