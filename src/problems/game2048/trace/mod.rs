//! Finds the faulty line of a 2048 program by watching the boards that a traced copy holds.
//! docs/tracing.md describes the method.

mod analysis;
mod answer;
mod blame;
mod calibrate;
mod directions;
mod figures;
mod find_recursion;
mod find_spans;
mod finding;
mod first_value;
mod idle_code;
mod instrument;
mod lost_tile;
mod missing_slide;
mod moves;
mod one_direction;
mod outline;
mod place;
mod predicates;
mod record;
mod replay;
mod restore;
mod routes;
mod score_spans;
mod search;
mod search_lines;
mod shallow_copy;
mod slice;
mod snapshot;
mod span_groups;
mod span_lines;
mod stale_marks;
mod survey;
mod tracer;
mod tree;
mod turns;
mod unplayed;
mod unread_tile;
mod watch;
mod wording;
mod writes;
mod wrong_boards;
mod wrong_lists;

pub use tracer::BoardTracer;
