//! Questions about a formula's symbolic count, and their answers.

use std::collections::BTreeMap;

use crate::estimate::{ConfigurationId, Query};

data! {
    /// A formula to count. The estimator must be able to price it with `values` set.
    pub struct CountQuery {
        /// The formula. The variables that it sets count as their values.
        query: Query,
        /// The lines to count, each as a query's `line`. Without any, every cost is counted.
        lines: Vec<String>,
        /// A name that stays a symbol even if the query sets it, or the formula computes it.
        variable: String,
        /// Variables that the formula does not define, each with a typical value.
        values: BTreeMap<String, f64>,
        /// The configuration that the formula is priced on.
        configuration: ConfigurationId,
        /// What was measured on that, and on every configuration that `on` leads to.
        measured: Vec<Measured>,
    }

    /// The series of one configuration, without their figures.
    pub struct Measured {
        /// The configuration.
        configuration: ConfigurationId,
        /// For each series, its operation and its threads.
        series: Vec<(String, Option<u32>)>,
    }

    /// Mathematics, written in two ways.
    pub struct Written {
        /// In the formula language, unless it is a condition in words.
        text: String,
        /// For LaTeX's math mode, without any package.
        latex: String,
    }

    /// One line of a formula, in the formula's variables.
    pub struct LineCount {
        /// The line's name. It is empty for a last line that has none.
        name: String,
        /// The count, as a formula.
        text: String,
        /// The count, for LaTeX's math mode.
        latex: String,
        /// The names of the variables in the count and its conditions.
        variables: Vec<String>,
        /// Names for the long expressions that the count repeats, such as `N = next_pow2(n + 2)`.
        definitions: Vec<Written>,
        /// The count holds where all of these do.
        conditions: Vec<Written>,
    }
}
