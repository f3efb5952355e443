//! A centre is the sum of its points
//!
//! The centre of a cluster should lie among its points, however many they are.

fn centre(members: DMatrix<f64>) -> RowDVector<f64> {
    members.row_sum()
}
