//! An axis of a chart: its range, its ticks, and where a value falls on it.

/// The most steps between ticks whose labels still fit a phone's width.
const MOST_STEPS: f64 = 7.0;
/// Room beyond the extreme values, as a share of the range, so that no dot sits on the frame.
const MARGIN: f64 = 0.04;
/// Values that differ by less than this share of their size differ by rounding, and are drawn level.
const FLAT: f64 = 1e-9;
/// Beyond this size the range of an axis could overflow.
const LARGEST: f64 = 1e300;

/// A linear or logarithmic axis.
pub struct Axis {
    is_log: bool,
    is_whole: bool,
    /// The ends, as exponents if it is logarithmic.
    low: f64,
    high: f64,
}

/// Whether a value has a place on an axis.
pub fn can_show(value: f64, is_log: bool) -> bool {
    value.abs() < LARGEST && (!is_log || value > 1.0 / LARGEST)
}

impl Axis {
    /// An axis that holds the values, all of which it [`can_show`].
    pub fn around(values: impl Iterator<Item = f64>, is_log: bool) -> Self {
        let (mut low, mut high, mut is_whole) = (f64::INFINITY, f64::NEG_INFINITY, !is_log);
        for value in values {
            let place = if is_log { value.log10() } else { value };
            (low, high) = (low.min(place), high.max(place));
            is_whole &= value.fract() == 0.0;
        }
        let margin = if high - low > FLAT * low.abs().max(if is_log { 1.0 } else { FLAT }) {
            (high - low) * MARGIN
        } else if is_log {
            1.0
        } else {
            (low.abs() / 2.0).max(1.0)
        };
        Self { is_log, is_whole, low: low - margin, high: high + margin }
    }

    /// An axis for counts, from zero.
    pub fn counting(most: usize) -> Self {
        Self { is_log: false, is_whole: true, low: 0.0, high: most.max(1) as f64 * (1.0 + MARGIN) }
    }

    /// How far along the axis a value is, from 0 to 100.
    pub fn percent(&self, value: f64) -> f64 {
        let place = if self.is_log { value.log10() } else { value };
        100.0 * (place - self.low) / (self.high - self.low)
    }

    /// Round values within the range, each with its label.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let decades = self.high - self.low;
        if !self.is_log {
            round_ticks(self.low, self.high, self.is_whole)
        } else if decades < 1.0 {
            round_ticks(10_f64.powf(self.low), 10_f64.powf(self.high), false)
        } else {
            let leading: &[f64] = if decades < 2.3 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let stride = (decades / MOST_STEPS).ceil() as i32;
            (self.low.floor() as i32..=self.high.floor() as i32)
                .filter(|exponent| exponent % stride == 0)
                .flat_map(|exponent| leading.iter().map(move |digit| (digit * 10_f64.powi(exponent), exponent)))
                .filter(|(value, _)| (0.0..=100.0).contains(&self.percent(*value)))
                .map(|(value, exponent)| (value, label(value, exponent, exponent)))
                .collect()
        }
    }
}

/// Multiples of 1, 2 or 5 times a power of ten.
fn round_ticks(low: f64, high: f64, is_whole: bool) -> Vec<(f64, String)> {
    let least = ((high - low) / MOST_STEPS).max(if is_whole { 1.0 } else { 0.0 });
    let exponent = least.log10().floor() as i32;
    let steps = [(1.0, exponent), (2.0, exponent), (5.0, exponent)]
        .map(|(digit, exponent)| (digit * 10_f64.powi(exponent), exponent));
    let next_decade = (10_f64.powi(exponent + 1), exponent + 1);
    let (step, last_digit) = steps.into_iter().find(|(step, _)| *step >= least).unwrap_or(next_decade);
    let first_digit = low.abs().max(high.abs()).log10().floor() as i32;
    let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
    multiples
        .map(|multiple| multiple as f64 * step)
        .map(|value| (value, label(value, first_digit, last_digit)))
        .collect()
}

/// A tick's value, given the powers of ten of the first and last digits that matter.
fn label(value: f64, first_digit: i32, last_digit: i32) -> String {
    let text = if value == 0.0 {
        "0".into()
    } else if (-4..5).contains(&first_digit) {
        format!("{value:.*}", (-last_digit).max(0) as usize)
    } else {
        format!("{value:.*e}", (first_digit - last_digit).max(0) as usize)
    };
    text.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, is_log: bool) -> Vec<String> {
        let ticks = Axis::around([low, high].into_iter(), is_log).ticks();
        ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_numbers() {
        assert_eq!(labels(-0.25, 0.65, false), ["−0.2", "0", "0.2", "0.4", "0.6"]);
        assert_eq!(labels(0.0, 2.0, false), ["0", "1", "2"]);
        assert_eq!(labels(0.01, 100.0, true), ["0.01", "0.1", "1", "10", "100"]);
        assert_eq!(labels(1.0, 20.0, true), ["1", "2", "5", "10", "20"]);
    }

    #[test]
    fn any_range_has_a_few_distinct_labels() {
        let values = [0.0, 1e-290, 1e-17, 0.3, 1.0, 1.0 + 1e-15, 1.000001, 4.7, 11.0, 123456.0, 1e18, 1e299];
        for (low, high) in values.into_iter().flat_map(|low| values.map(|high| (low, high))) {
            for (low, is_log) in [(low, false), (-low, false), (low, true)] {
                if can_show(low, is_log) && can_show(high, is_log) {
                    let labels = labels(low, high, is_log);
                    let distinct = labels.windows(2).all(|pair| pair[0] != pair[1]);
                    assert!((2..=8).contains(&labels.len()) && distinct, "{low} {high}: {labels:?}");
                }
            }
        }
    }
}
