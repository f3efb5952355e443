//! One mistake costs once.

use super::{check_file, checks, losers, model_order_with};

const SOLVER: &str = "pub fn least_squares(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64>";

#[test]
fn callers_of_a_wrong_function_keep_their_points_and_are_told_why() {
    for body in ["x.transpose() * y", "todo!()", "panic!(\"no\")", "y.no_such_method()"] {
        let file = model_order_with(&format!("{SOLVER} {{ {body} }}"));
        let run = check_file("model_order.rs", file, &["--json"]).exits(1);
        assert_eq!(losers(&run), ["least_squares"], "{body}");
        run.says("keeps its points").says("`least_squares`, which it calls");
    }
}

#[test]
fn a_caller_with_a_mistake_of_its_own_still_loses() {
    let patch = format!("{SOLVER} {{ todo!() }} fn mean_error(misses: &[f64]) -> f64 {{ misses.iter().sum() }}");
    let run = check_file("model_order.rs", model_order_with(&patch), &["--json"]).exits(1);
    assert_eq!(losers(&run), ["least_squares", "holdout_error"]);
}

#[test]
fn functions_that_only_call_each_other_earn_nothing() {
    let patch = "
        pub fn leave_one_out(x: &[f64], y: &[f64], order: usize) -> f64 { select_order(x, y, order) as f64 }
    ";
    let run = check_file("model_order.rs", model_order_with(patch), &["--json"]).exits(1);
    assert_eq!(losers(&run), ["leave_one_out", "select_order"]);
}

#[test]
fn a_mistake_that_is_not_known_is_described_and_not_named() {
    let patch = format!("{SOLVER} {{ -(x.transpose() * x).lu().solve(&(x.transpose() * y)).unwrap() }}");
    let run = check_file("model_order.rs", model_order_with(&patch), &["--json"]).says("the negative of");
    assert!(checks(&run).iter().all(|check| check["diagnosis"].is_null()));
}
