//! `audit` on a problem folder.
