//! Goals, ranks and festivals.

mod festivals;
mod goals;
mod ranks;
