//! Made-up data, the same for a seed on every machine.

use crate::random::Random;
use crate::{Decomposition, Matrix, Result, Vector, least_squares, powers};

/// Fits polynomials to many noisy samples of a known curve on [−1, 1].
///
/// ```
/// let experiment = grader_core::simulate::Experiment::default();
/// let (line, wiggle) = (experiment.decompose(1, 200, 7)?, experiment.decompose(7, 200, 7)?);
/// assert!(line.bias_squared > wiggle.bias_squared && line.variance < wiggle.variance);
/// # Ok::<(), grader_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    /// The mean of y at x. By default one swing down and one up, close to sin πx.
    pub curve: fn(f64) -> f64,
    /// The standard deviation of y about the curve; 0.3 by default.
    pub noise: f64,
    /// The size of a training set; 20 by default. Each point falls at random in its own equal
    /// share of the interval.
    pub training_points: usize,
    /// The number of test points, evenly spaced; 15 by default.
    pub test_points: usize,
}

impl Default for Experiment {
    fn default() -> Self {
        Self {
            curve: |x| 3.1 * x * (1.0 - x * x) / (1.0 + 0.65 * x * x),
            noise: 0.3,
            training_points: 20,
            test_points: 15,
        }
    }
}

impl Experiment {
    /// The test points.
    pub fn test_x(&self) -> Vec<f64> {
        let place = |i: usize| (2 * i + 1) as f64 / self.test_points as f64 - 1.0;
        (0..self.test_points).map(place).collect()
    }

    /// A row for each of `sets` training sets, with its polynomial's value at each test point.
    /// A seed draws the same sets for every order.
    pub fn predictions(&self, order: usize, sets: usize, seed: u64) -> Result<Matrix> {
        let (test, mut random) = (powers(&self.test_x(), order)?, Random::new(seed));
        let mut entries = Vec::new();
        for _ in 0..sets {
            let count = self.training_points as f64;
            let x: Vec<f64> =
                (0..self.training_points).map(|i| 2.0 * (i as f64 + random.uniform()) / count - 1.0).collect();
            let y = Vector::from_vec(self.label(&x, &mut random));
            let fit = least_squares(&powers(&x, order)?, &y)?.unique()?;
            entries.extend_from_slice(fit.predict(&test)?.as_slice());
        }
        Ok(Matrix::from_row_slice(sets, self.test_points, &entries))
    }

    /// A row for each of `draws` draws of y at the test points, independent of the training sets.
    pub fn labels(&self, draws: usize, seed: u64) -> Matrix {
        let (x, mut random) = (self.test_x(), Random::new(!seed));
        let entries: Vec<f64> = (0..draws).flat_map(|_| self.label(&x, &mut random)).collect();
        Matrix::from_row_slice(draws, x.len(), &entries)
    }

    /// The decomposition for one order, from `sets` training sets and as many draws of y.
    pub fn decompose(&self, order: usize, sets: usize, seed: u64) -> Result<Decomposition> {
        Decomposition::of(&self.predictions(order, sets, seed)?, &self.labels(sets, seed))
    }

    fn label(&self, x: &[f64], random: &mut Random) -> Vec<f64> {
        let label = |&x: &f64| (self.curve)(x) + self.noise * random.bell();
        x.iter().map(label).collect()
    }
}

/// Simulated taxi rides on a long, narrow island with a slow centre. They are not real data.
///
/// The columns are pickup easting, pickup northing, drop-off easting and drop-off northing, in km
/// from the centre, and the duration in minutes. As with real rides, a few ends lie far from the
/// rest, which is where polynomials of high order go wrong.
pub fn rides(count: usize, seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let entries: Vec<f64> = (0..count).flat_map(|_| ride(&mut random)).collect();
    Matrix::from_row_slice(count, 5, &entries)
}

fn ride(random: &mut Random) -> [f64; 5] {
    // Places are in km along the avenues and across them.
    let mut place = |near: f64| {
        let width = if random.uniform() < 0.04 { 1.7 } else { 0.85 };
        (0.4 * near + 1.9 * random.bell(), width * random.bell())
    };
    let from = place(0.0);
    let to = place(from.0);
    let (along, across) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
    let congestion = 1.0 + 0.7 / (1.0 + middle.0 * middle.0 / 3.0 + middle.1 * middle.1);
    let usual = 2.0 + congestion * (1.7 * along + 2.3 * across);
    let luck = 1.0 + 0.17 * random.bell();
    let minutes = (usual * luck * luck).clamp(0.5, 60.0);

    // The avenues run 29° east of north. Metres and hundredths are all that a meter records.
    let (sine, cosine) = (0.485, 0.875);
    let rounded = |value: f64, parts: f64| (value * parts).round() / parts;
    let east = |(along, across): (f64, f64)| rounded(sine * along + cosine * across, 1000.0);
    let north = |(along, across): (f64, f64)| rounded(cosine * along - sine * across, 1000.0);
    [east(from), north(from), east(to), north(to), rounded(minutes, 100.0)]
}
