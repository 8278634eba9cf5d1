//! The definition of a monster.

use serde::{Deserialize, Serialize};

use super::class::ClassDef;

/// An entry of `monsters`. It has the components of a class, except `CLASS_ONLY_FIELDS`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonsterDef(pub ClassDef);

/// The fields of `ClassDef` that a monster must not set.
pub const CLASS_ONLY_FIELDS: [&str; 4] = ["rank", "needs", "tastes", "citizen"];
