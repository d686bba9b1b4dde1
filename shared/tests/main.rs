//! The one test binary of `shared`, with a module for each part.

mod io;
