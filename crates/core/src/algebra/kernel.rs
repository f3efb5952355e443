//! The inner loops, compiled for each width of vector unit and chosen at run time.

use pulp::{Arch, Simd, WithSimd};

/// Running sums kept side by side, so that a loop vectorises without waiting on one of them.
pub const LANES: usize = 16;

/// Runs `work` with the widest vector instructions at hand. Only code that is inlined into it
/// gains, so the closure and what it calls are marked `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(work)
}

/// The sum of `term` over the pairs of entries.
#[inline(always)]
pub fn sum_of(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b[..a.len()].as_chunks::<LANES>());
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b));
    let rest = rest.fold(0.0, |sum, term| sum + term);
    if a.is_empty() {
        return rest;
    }
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    // Opaque, or the compiler narrows the loop above to suit the order of this sum.
    std::hint::black_box(sums).iter().sum::<f64>() + rest
}

/// Σ aᵢbᵢ over the length of `a`.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    struct Dot<'a>(&'a [f64], &'a [f64]);
    impl WithSimd for Dot<'_> {
        type Output = f64;
        #[inline(always)]
        fn with_simd<S: Simd>(self, simd: S) -> f64 {
            let ((a, a_rest), (b, b_rest)) = (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
            let (a_rest, b_rest) = (simd.partial_load_f64s(a_rest), simd.partial_load_f64s(b_rest));
            let ((a, a_odd), (b, b_odd)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
            let mut sums = [simd.splat_f64s(0.0); 4];
            for (a, b) in a.iter().zip(b) {
                for i in 0..4 {
                    sums[i] = simd.mul_add_e_f64s(a[i], b[i], sums[i]);
                }
            }
            let mut sum = simd.mul_f64s(a_rest, b_rest);
            for (&a, &b) in a_odd.iter().zip(b_odd) {
                sum = simd.mul_add_e_f64s(a, b, sum);
            }
            let pairs = (simd.add_f64s(sums[0], sums[1]), simd.add_f64s(sums[2], sums[3]));
            simd.reduce_sum_f64s(simd.add_f64s(sum, simd.add_f64s(pairs.0, pairs.1)))
        }
    }
    Arch::new().dispatch(Dot(a, &b[..a.len()]))
}

pub fn norm(a: &[f64]) -> f64 {
    dot(a, a).sqrt()
}

/// `target += factor · source`.
pub fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    combine(target, source, move |t, s| t + factor * s);
}

/// Replaces each entry of `target` by `rule` of it and the entry of `source`.
pub fn combine(target: &mut [f64], source: &[f64], rule: impl Fn(f64, f64) -> f64) {
    vectorised(
        #[inline(always)]
        move || {
            for (t, &s) in target.iter_mut().zip(source) {
                *t = rule(*t, s);
            }
        },
    );
}

/// The mean, which for equal entries is exactly their value, and the sum of the magnitudes.
pub fn mean_and_size(values: &[f64]) -> (f64, f64) {
    let first = values[0];
    let (excess, size) = vectorised(
        #[inline(always)]
        move || {
            let excess = sum_of(values, values, |x, _| x - first);
            (excess, sum_of(values, values, |x, _| x.abs()))
        },
    );
    (first + excess / values.len() as f64, size)
}
