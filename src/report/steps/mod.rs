//! The steps of one run as text, as JSON and as a page.

mod json;
mod offer;
mod page;
mod report;
mod terminal;
mod values;

pub use json::json;
pub use offer::TraceOffer;
pub use page::write_page;
pub use report::StepsReport;
pub use terminal::text;
