//! Visitors and residents: arrivals, visits, homes, happiness, tax and requests.

mod citizens;
mod happiness;
mod housing;
mod visitors;
mod visits;

pub use citizens::{give_gift, settle_if_satisfied, update_citizen};
pub use happiness::{Happiness, HappinessCause, compute_happiness};
pub use housing::{cancel_errands_if_tired, rehouse_if_homeless, vacate_home};
pub use visitors::{
    VisitorArrivals, admit_visitors, compute_base_visitor_count, remove_visitor, spawn_visitor,
};
pub use visits::{apply_visit_effects, enter_facility};
