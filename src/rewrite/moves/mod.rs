//! Gives chosen values another address space. Their users see a cast back to the old one.

mod allocas;
mod choice;
mod functions;
mod params;
mod results;
mod variables;

pub use {allocas::*, choice::*, functions::*, params::*, results::*, variables::*};
