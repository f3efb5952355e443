//! What can go wrong, and the checks that find it.

/// The result of anything in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no result. A `&str` names the argument at fault.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing to compute with.
    #[error("{0} is empty")]
    Empty(&'static str),
    /// Two sizes that must agree don't.
    #[error("{what} is {got}, but must be {expected}")]
    Shape {
        /// Which size.
        what: &'static str,
        /// What the other arguments call for.
        expected: usize,
        /// What it is.
        got: usize,
    },
    /// An input holds NaN or an infinity.
    #[error("{0} holds a number that is not finite")]
    NotFinite(&'static str),
    /// The squares of an input would overflow or vanish.
    #[error("{0} has a column whose size is outside 1e-120 to 1e120; rescale it")]
    Magnitude(&'static str),
    /// A setting is outside its range.
    #[error("{0} must be {1}")]
    Setting(&'static str, &'static str),
    /// There are fewer rows than the job takes.
    #[error("{got} rows are too few: it takes {needed}")]
    TooFewRows {
        /// The least that would do.
        needed: usize,
        /// How many there are.
        got: usize,
    },
    /// A polynomial would have more than [`Monomials::LIMIT`](crate::Monomials::LIMIT) terms.
    #[error("order {order} in {variables} variables has more than {} terms", crate::Monomials::LIMIT)]
    TooManyTerms {
        /// The number of variables.
        variables: usize,
        /// The highest degree.
        order: usize,
    },
    /// A fit that had to have one solution has many.
    #[error("the fit has many solutions: only {rank} of the {columns} columns are independent")]
    RankDeficient {
        /// The number of independent columns.
        rank: usize,
        /// The number of columns.
        columns: usize,
    },
    /// Gradient descent moved away from the minimum.
    #[error("the descent diverged; take a smaller η")]
    Diverged,
    /// An iteration ran out of steps.
    #[error("{0} did not converge")]
    NotConverged(&'static str),
    /// The result is too large for an `f64`.
    #[error("the result overflows")]
    Overflow,
}

pub(crate) fn same(what: &'static str, got: usize, expected: usize) -> Result<()> {
    let shape = Error::Shape { what, expected, got };
    if got == expected { Ok(()) } else { Err(shape) }
}

pub(crate) fn all_finite(values: &[f64]) -> bool {
    values.iter().fold(true, |all, x| all & x.is_finite())
}

/// Requires some numbers, all finite.
pub(crate) fn numbers(name: &'static str, values: &[f64]) -> Result<()> {
    match values {
        [] => Err(Error::Empty(name)),
        _ if all_finite(values) => Ok(()),
        _ => Err(Error::NotFinite(name)),
    }
}

pub(crate) fn not_negative(name: &'static str, value: f64) -> Result<()> {
    let valid = value.is_finite() && value >= 0.0;
    (valid.then_some(())).ok_or(Error::Setting(name, "finite and not negative"))
}

/// Requires that a result did not overflow.
pub(crate) fn in_range(values: &[f64]) -> Result<()> {
    all_finite(values).then_some(()).ok_or(Error::Overflow)
}
