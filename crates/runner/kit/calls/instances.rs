//! The generic code that students' files are likely to use, compiled here once.
//!
//! Nothing calls these functions. rustc links a student's file to the instances that they leave
//! in the library, where it would otherwise generate them again in every build. Anything missing
//! here still works, more slowly. An instance that involves a closure cannot be shared.

#![allow(unused_must_use, unused_parens)]

use crate::{Arguments, Convert, Value};
use nalgebra::RowDVector;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

type Matrix = nalgebra::DMatrix<f64>;
type Vector = nalgebra::DVector<f64>;

/// Evaluates each expression, and keeps the optimiser from dropping it.
macro_rules! keep {
    ($($expression:expr),* $(,)?) => {{ $(std::hint::black_box(&$expression);)* }};
}

/// An operator, with each side owned and borrowed.
macro_rules! operator {
    ($a:expr, $op:tt, $b:expr) => {
        keep!($a $op $b, &$a $op $b, $a $op &$b, &$a $op &$b)
    };
}

macro_rules! iterator {
    ($items:expr) => {
        for item in $items { keep!(item) }
        for item in $items.enumerate() { keep!(item) }
        keep!($items.count(), $items.collect::<Vec<_>>(), $items.size_hint());
    };
}

/// What is asked of any matrix, vector or view.
macro_rules! readable {
    ($($a:expr),*) => {$({
        let a = $a;
        keep!(a.nrows(), a.ncols(), a.shape(), a.len(), a.is_empty(), a[(0, 0)], a[0]);
        keep!(a.sum(), a.mean(), a.variance(), a.min(), a.max(), a.amax(), a.abs());
        keep!(a.norm(), a.norm_squared(), a.lp_norm(1), a.dot(&a), a.component_mul(&a));
        keep!(a.transpose(), a.clone_owned(), a.clone().into_owned(), a.add_scalar(1.0));
        keep!(a.scale(2.0), a.clone() * 2.0, &a * 2.0, 2.0 * a.clone(), 2.0 * &a);
        keep!(a.clone() / 2.0, &a / 2.0, -a.clone(), -&a, a.map(f64::abs));
        keep!(a.iter().sum::<f64>(), a.iter().copied().collect::<Vec<_>>());
        keep!(a.iter().cloned().collect::<Vec<_>>(), a.iter().zip(a.iter()).next());
        iterator!(a.iter());
    })*};
}

/// What is asked of those that own their entries.
macro_rules! owned {
    ($($a:expr),*) => {$({
        let mut a = $a;
        let b = a.clone();
        operator!(a.clone(), +, b.clone());
        operator!(a.clone(), -, b.clone());
        a += &b; a -= &b; a += b.clone(); a -= b.clone(); a *= 2.0; a /= 2.0;
        a[(0, 0)] = 1.0; a[0] = 1.0;
        keep!(a.fill(0.0), a.copy_from(&b), a.as_slice(), a.as_mut_slice(), a == b);
        keep!(a.component_div(&b), format!("{a} {a:?}"), Some(a.clone()).unwrap());
        keep!(Some(a.clone()).expect(""), Ok::<_, &str>(a.clone()).unwrap());
        keep!(Ok::<_, &str>(a.clone()).expect(""), a.iter_mut().next());
    })*};
}

pub fn entries(m: &Matrix, v: &Vector, r: &RowDVector<f64>) {
    readable!(m.clone(), v.clone(), r.clone(), m.column(0), m.row(0));
    owned!(m.clone(), v.clone(), r.clone());
}

pub fn construction(m: &Matrix, v: &Vector, s: &[f64], n: usize) {
    keep!(Matrix::zeros(n, n), Matrix::identity(n, n), Matrix::from_element(n, n, 1.0));
    keep!(Matrix::from_row_slice(n, n, s), Matrix::from_column_slice(n, n, s));
    keep!(Matrix::from_vec(n, n, s.to_vec()), Matrix::from_diagonal(v));
    keep!(Matrix::from_columns(&[v.clone()]), Matrix::from_rows(&[v.transpose()]));
    keep!(Matrix::from_diagonal_element(n, n, 1.0), Matrix::from_fn(n, n, |_, _| 1.0));
    keep!(Matrix::from_iterator(n, n, s.iter().copied()), Matrix::repeat(n, n, 1.0));
    keep!(Matrix::from_row_iterator(n, n, s.iter().copied()), m.map(|x| x));
    keep!(Vector::zeros(n), Vector::from_element(n, 1.0), Vector::from_vec(s.to_vec()));
    keep!(Vector::from_row_slice(s), Vector::from_column_slice(s), Vector::from(s.to_vec()));
    keep!(Vector::from_iterator(n, s.iter().copied()), Vector::from_fn(n, |_, _| 1.0));
    keep!(Vector::from_iterator(n, s.iter().cloned()), v.zip_map(v, |x, _| x));
}

pub fn products(m: &Matrix, v: &Vector, r: &RowDVector<f64>) {
    operator!(m.clone(), *, m.clone());
    operator!(m.clone(), *, v.clone());
    operator!(r.clone(), *, v.clone());
    operator!(r.clone(), *, m.clone());
    operator!(v.clone(), *, r.clone());
    keep!(m.tr_mul(m), m.tr_mul(v), m.row(0) * v, m.row(0).transpose().dot(v), m.column(0).dot(v));
    keep!((r * v)[0], (r * v)[(0, 0)], m.row(0).dot(r), m.column(0) - v, m.row(0) - r);
    keep!(m.trace(), m.diagonal(), m.row_mean(), m.row_mean_tr(), m.column_mean(), m.row_sum());
    keep!(m.row_variance(), m.column_sum(), v.argmin(), v.imin(), v.clone().axpy(1.0, v, 1.0));
}

pub fn parts(m: &mut Matrix, v: &mut Vector, indices: Vec<usize>, n: usize) {
    keep!(m.select_rows(&indices), m.select_rows(&indices[..]), m.select_rows(indices.iter()));
    keep!(v.select_rows(&indices), v.select_rows(&indices[..]), v.select_rows(indices.iter()));
    keep!(m.rows(n, n).into_owned(), m.columns(n, n).into_owned(), v.rows(n, n).into_owned());
    keep!(m.clone().remove_row(n), m.clone().remove_rows(n, n), m.view((n, n), (n, n)));
    keep!(v.clone().remove_row(n), v.clone().remove_rows(n, n), m.clone().insert_column(n, 1.0));
    keep!(m.set_column(n, v), m.set_row(n, &v.transpose()), m.column_mut(n).copy_from(v));
    keep!(m.column_mut(n).fill(1.0), m.column_mut(n).iter_mut().next(), m.column_mut(n)[0]);
    keep!(m.column_mut(n).add_scalar_mut(1.0), m.clone().set_row(n, &m.row(n)));
    iterator!(m.row_iter());
    iterator!(m.column_iter());
    iterator!(m.column_iter_mut());
}

pub fn decompositions(m: &Matrix, v: &Vector) {
    let own = || m.clone();
    keep!(own().try_inverse(), own().pseudo_inverse(0.0), m.determinant(), m.rank(0.0));
    let cholesky = own().cholesky().expect("");
    keep!(own().cholesky().unwrap(), cholesky.solve(v), cholesky.inverse(), cholesky.l());
    keep!(own().lu().solve(v), own().lu().try_inverse(), own().full_piv_lu().solve(v));
    let qr = own().qr();
    keep!(qr.q(), qr.r(), qr.solve(v), qr.q_tr_mul(&mut v.clone()), qr.unpack());
    keep!(m.solve_upper_triangular(v), m.solve_lower_triangular(v));
    let svd = own().svd(true, true);
    keep!(svd.solve(v, 0.0), svd.pseudo_inverse(0.0));
}

macro_rules! lists {
    ($name:ident: $type:ty) => {
        pub fn $name(list: &mut Vec<$type>, s: &[$type], item: $type, n: usize) {
            keep!(Vec::<$type>::new(), Vec::<$type>::with_capacity(n), vec![item.clone(); n]);
            keep!(vec![item.clone()], vec![item.clone(), item.clone()], list.clone(), s.to_vec());
            keep!(list.push(item.clone()), list.pop(), list.remove(n), list.insert(n, item.clone()));
            keep!(list.len(), list.is_empty(), list.clear(), list.truncate(n), list.split_off(n));
            keep!(list.extend_from_slice(s), list.extend(s.to_vec()), list.append(&mut s.to_vec()));
            keep!(list[n], list[n..], list[..n], list[n..n], list[..], list.as_slice());
            keep!(s[n..], s[..n], s[n..n], s[..=n], s.split_at(n), s.get(n), s.is_empty());
            keep!(s.first().unwrap(), s.last(), s.contains(&item), [s, s].concat(), s.to_owned());
            keep!(Some(item.clone()).unwrap(), Some(item.clone()).expect(""), format!("{s:?}"));
            keep!(format!("{list:?} {item:?}"), s.iter().zip(s).next(), s.iter().zip(s.iter()));
            keep!(s.iter().cloned().collect::<Vec<_>>(), s.iter().skip(n).next());
            keep!(s.iter().chain(s).cloned().collect::<Vec<_>>(), s.iter().take(n).next());
            list[n] = item;
            for item in &*list { keep!(item) }
            for item in s { keep!(item) }
            iterator!(s.iter());
            iterator!(list.iter_mut());
            iterator!(list.clone().into_iter());
        }
    };
}
lists!(floats: f64);
lists!(indices: usize);
lists!(rows: Vec<f64>);
lists!(groups: Vec<usize>);
lists!(vectors: Vector);
lists!(scored: (usize, f64));

pub fn numbers(s: &[f64], indices: &[usize], x: f64, n: usize) {
    iterator!((0..n));
    iterator!((0..=n));
    iterator!((0..n).rev());
    iterator!((0..n).chain(0..n));
    iterator!((0..n as i32));
    iterator!(s.iter().copied());
    iterator!(indices.iter().copied());
    keep!(s.iter().sum::<f64>(), s.iter().copied().sum::<f64>(), indices.iter().sum::<usize>());
    keep!(s.iter().product::<f64>(), s.iter().copied().fold(x, f64::min), n.min(n), n.max(n));
    keep!(x.partial_cmp(&x).unwrap(), x.partial_cmp(&x).expect(""), (0..n).contains(&n));
    keep!(s.to_vec().sort_by(f64::total_cmp), indices.to_vec().sort(), format!("{x} {n} {}", &x));
    keep!(s.iter().chain(s).copied().collect::<Vec<_>>(), s.to_vec().extend(s));
    keep!(indices.to_vec().extend(0..n), indices.to_vec().extend(indices));
    assert_eq!(n, indices.len());
    assert_eq!((n, n), (s.len(), n));
}

pub fn collections(indices: &[usize], n: usize) {
    keep!(indices.iter().copied().collect::<HashSet<_>>().contains(&n));
    keep!(indices.iter().copied().collect::<BTreeSet<_>>().contains(&n));
    keep!(HashMap::new().insert(n, 1.0), BTreeMap::new().insert(n, 1.0));
    keep!(VecDeque::from(indices.to_vec()).pop_front());
}

macro_rules! conversions {
    ($arguments:ident: $($type:ty),*) => {
        $(keep!($arguments.take::<$type>().to_value(), crate::forward::<$type>(0, Vec::new()));)*
    };
}

pub fn calls(a: &mut Arguments, values: &mut Vec<Value>) {
    conversions!(a: bool, usize, f64, String, Vector, Matrix, Vec<f64>, Vec<usize>);
    conversions!(a: Vec<Vec<usize>>, (f64, f64), (f64, f64, f64), Option<f64>, Option<Vector>);
    conversions!(a: (Vec<usize>, Vec<usize>), (Vec<usize>, Vec<usize>, Vec<usize>));
    values.push(Value::Bool(true));
}
