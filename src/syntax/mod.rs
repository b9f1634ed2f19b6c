//! Reading and editing source code in C, C++, Java, JavaScript and Python.
//!
//! [`Syntax`] is the parsed source, [`Outline`] lists its statements and variables, and an [`Edit`]
//! changes its text.

mod c;
mod c_masks;
pub mod c_types;
mod edit;
mod element;
mod facts;
pub mod java;
mod javascript;
pub mod kinds;
pub mod loops;
pub mod node;
mod outline;
mod parse;
mod python;
mod scopes;
pub mod sharing;
mod site;
pub mod slice;
mod walk;

pub use edit::{Edit, apply};
pub use element::Element;
pub use outline::Outline;
pub use parse::{Language, Syntax};
pub use scopes::{Declaration, RETURNED_ID, VariableId};
pub use site::{Site, SiteId, SiteKind};
