//! The SMT solver that a question may call on. The core starts no program, so a front end supplies it.

use std::sync::Arc;

use super::Budget;
use crate::error::Result;

pub(crate) trait Smt: Send + Sync {
    /// Whether the solver is there to be run.
    fn is_installed(&self) -> bool;

    /// True only if it answers "unsat", and nothing else, within the budget.
    fn refutes(&self, script: &str, budget: &Budget) -> Result<bool>;
}

impl Budget {
    #[cfg(feature = "cli")]
    pub(crate) fn with_smt(mut self, smt: impl Smt + 'static) -> Self {
        self.smt = Some(Arc::new(smt));
        self
    }

    pub(crate) fn smt(&self) -> Option<Arc<dyn Smt>> {
        self.smt.clone().filter(|smt| smt.is_installed())
    }
}
