//! Least squares, ridge and weighted ridge.

use crate::design::Design;
use crate::error::{in_range, not_negative, same};
use crate::{Fit, Matrix, Result, Vector, algebra, solve::solve};

/// Minimises ‖Xθ − y‖². For an intercept, add a column of ones or use [`Ridge`] with λ = 0.
///
/// # Accuracy
///
/// θ is corrected against residuals taken in twice the precision, so up to a condition number of
/// about 1e8 it is the exact solution for the given `f64`s, rounded. The units of the columns play
/// no part. A large design that is well conditioned skips the correction, and keeps 12 digits.
///
/// # Dependent columns
///
/// A column is dependent if the others express it to within 1e-12 of its length. Many θ then fit
/// equally well. The shortest is returned, and [`Fit::rank`] says so; [`Fit::unique`] makes it an
/// error instead.
///
/// ```
/// use grader_core::least_squares;
/// use nalgebra::{dmatrix, dvector};
///
/// let line = least_squares(&dmatrix![1.0, 6.0; 1.0, 1.0; 1.0, 4.0], &dvector![4.0, 2.0, 5.0])?;
/// assert_eq!(line.theta, dvector![77.0 / 38.0, 17.0 / 38.0]);
///
/// let twins = least_squares(&dmatrix![1.0, 1.0; 2.0, 2.0], &dvector![2.0, 4.0])?;
/// assert_eq!(twins.rank, 1);
/// assert!((twins.theta - dvector![1.0, 1.0]).norm() < 1e-15);
/// # Ok::<(), grader_core::Error>(())
/// ```
pub fn least_squares(x: &Matrix, y: &Vector) -> Result<Fit> {
    Ridge::new(0.0).fit(x, y)
}

/// Minimises (1/N)‖Xθ + b − y‖² + λ·Σ wⱼθⱼ², for λ ≥ 0 and w ≥ 0.
///
/// By default every wⱼ is 1 and b is 0, so that θ = (XᵀX + NλI)⁻¹Xᵀy. X may be wide or have
/// dependent columns. Accuracy is that of [`least_squares`]. scikit-learn's `alpha` is Nλ.
///
/// ```
/// use grader_core::Ridge;
/// use nalgebra::{dmatrix, dvector};
///
/// let (x, y) = (dmatrix![-1.0; 1.0], dvector![8.0, 12.0]);
/// let fit = Ridge::new(1.0).with_intercept().fit(&x, &y)?;
/// assert_eq!((fit.theta[0], fit.intercept), (1.0, 10.0));
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ridge {
    lambda: f64,
    weights: Option<Vector>,
    pub(crate) intercept: bool,
}

impl Ridge {
    /// Penalises every parameter alike.
    pub fn new(lambda: f64) -> Self {
        Self { lambda, weights: None, intercept: false }
    }

    /// Sets w, one weight for each column. A weight of zero leaves its parameter free.
    pub fn with_weights(mut self, weights: Vector) -> Self {
        self.weights = Some(weights);
        self
    }

    /// Also fits b, which is not penalised.
    pub fn with_intercept(mut self) -> Self {
        self.intercept = true;
        self
    }

    /// The minimum.
    pub fn fit(&self, x: &Matrix, y: &Vector) -> Result<Fit> {
        let design = Design::new(x, y.as_slice(), self.intercept)?;
        solve(&design, &self.penalties(&design)?)
    }

    /// The gradient of the objective at θ, with b = 0: (2/N)Xᵀ(Xθ − y) + 2λ·diag(w)·θ.
    pub fn gradient(&self, x: &Matrix, y: &Vector, theta: &Vector) -> Result<Vector> {
        let design = Design::new(x, y.as_slice(), false)?;
        same("the length of θ", theta.len(), x.ncols())?;
        crate::error::numbers("θ", theta.as_slice())?;
        let penalties = self.penalties(&design)?;
        let mut slope = algebra::extended::downhill(x, design.y, theta.as_slice(), 0.0, &penalties);
        slope.pop();
        in_range(&slope)?;
        Ok(Vector::from_vec(slope).map(|s| 0.0 - 2.0 * s / y.len() as f64))
    }

    /// Nλwⱼ, which is what the objective times N puts on each θⱼ².
    fn penalties(&self, design: &Design) -> Result<Vec<f64>> {
        not_negative("λ", self.lambda)?;
        let scale = design.count() as f64 * self.lambda;
        let Some(weights) = &self.weights else {
            return Ok(vec![scale; design.width()]);
        };
        same("the number of weights", weights.len(), design.width())?;
        let penalty = |&w: &f64| not_negative("every weight", w).map(|()| scale * w);
        weights.as_slice().iter().map(penalty).collect()
    }
}
