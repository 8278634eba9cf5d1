//! The `Null` kind: the null object that an empty tile holds, so that callers need no special case.

use super::facility::Facility;

/// A facility with no behaviour. It is zero-sized, so boxing it doesn't allocate.
pub struct Null;

impl Facility for Null {}
