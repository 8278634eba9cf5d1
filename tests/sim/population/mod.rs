//! Residents and visitors.

mod citizens;
mod housing;
mod needs;
mod visitors;
