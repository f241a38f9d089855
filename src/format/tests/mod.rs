//! Tests that span every format.

mod fuzz;
mod manual;
