//! What a problem's inputs look like. A [`Format`] is inferred from examples or read from its text
//! form, and serves to shrink a failing input, to generate small inputs and to grow large ones.

mod check;
mod columns;
mod document;
mod edit;
mod expr;
mod field;
mod format;
mod fraction;
mod generate;
mod infer;
mod parse;
mod print;
mod read;
mod rule;
mod shrink;
#[cfg(test)]
mod tests;
mod values;

pub use columns::{Column, Values};
pub use format::Format;
pub use generate::{Check, Checks, Generated, Generator, Reach, kind_at};
pub use infer::layout_of;
pub use shrink::{shrink, sort_key};
