//! Checks of the student's functions.

use super::{Heading, Placed, Planner, is_students};
use crate::problem::unknown;
use crate::spec::{self, Text};
use crate::{Tolerance, snapshot};
use grader_formula::Relation;
use grader_report::Kind;
use std::ops::Range;

const DEFAULT_CASES: usize = 30;
const MOST_CASES: usize = 10_000;

/// One check.
#[derive(Clone, Debug)]
pub struct Check {
    /// Its name and worth.
    pub heading: Heading,
    /// Where its name stands in the spec.
    pub span: Range<usize>,
    /// How far a value may be off.
    pub tolerance: Tolerance,
    /// One for a property; one per formula for a snapshot.
    pub claims: Vec<Claim>,
    /// What the claims are tried on.
    pub cases: Cases,
}

/// A comparison that must hold.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Calls the student's code.
    pub left: Placed,
    /// `==`, `<=` or `>=`.
    pub relation: Relation,
    /// `None` when a snapshot file holds the value.
    pub right: Option<Placed>,
}

/// Where a check's cases come from.
#[derive(Clone, Debug)]
pub enum Cases {
    /// A property.
    Drawn {
        /// The sets of inputs.
        from: Vec<String>,
        /// How many cases each gives.
        count: usize,
    },
    /// A snapshot.
    Fixed {
        /// The inputs that its formulas name.
        with: Option<String>,
        /// Whether a pass prints the values.
        show: bool,
    },
}

impl Planner<'_> {
    pub(super) fn checks(&mut self) {
        let mut files = Vec::new();
        for check in &self.exercise.spec.check {
            // Names tell results, seeds and snapshot files apart.
            let file = snapshot::path(self.exercise, &check.name);
            let is_new = !files.contains(&(file.clone(), check.snapshot.is_some()))
                && self.plan.checks.iter().all(|other| other.heading.name != *check.name);
            self.require(is_new, check.name.span(), "another check has this name");
            files.extend(check.snapshot.is_some().then_some((file, true)));
            let check = self.check(check);
            self.plan.checks.extend(check);
        }
    }

    fn check(&mut self, check: &spec::Check) -> Option<Check> {
        let span = check.name.span();
        let points = self.points(check.points, span.clone());
        let Tolerance { relative, absolute } = check.tolerance;
        let is_sane = (0.0..1.0).contains(&relative) && (0.0..f64::INFINITY).contains(&absolute);
        self.require(is_sane, span.clone(), "a tolerance is zero or more, and `relative` is below 1");
        let (kind, (claims, cases)) = match (&check.expect, &check.snapshot) {
            (Some(expect), None) => (Kind::Property, self.property(check, expect)?),
            (None, Some(formulas)) => (Kind::Snapshot, self.snapshot(check, formulas)?),
            _ => return self.refuse(span, "a check has either `expect` or `snapshot`"),
        };
        for claim in claims.iter().filter(|_| !check.hidden) {
            self.require_shippable(&claim.left);
            if let Some(right) =
                claim.right.as_ref().filter(|right| right.formula.calls().iter().any(|f| is_students(f)))
            {
                self.require_shippable(right);
            }
        }
        let subject = self.subject(check, &claims)?;
        let heading = Heading { name: check.name.to_string(), subject, kind, points: points?, hidden: check.hidden };
        Some(Check { heading, span, tolerance: check.tolerance, claims, cases })
    }

    fn property(&mut self, check: &spec::Check, expect: &Text) -> Option<(Vec<Claim>, Cases)> {
        let span = check.name.span();
        self.require(
            check.with.is_none() && !check.show,
            span.clone(),
            "`with` and `show` go with `snapshot`, not `expect`",
        );
        let Some(for_all) = &check.for_all else {
            return self.refuse(span, "a check with `expect` needs `for_all`, the inputs to draw");
        };
        let count = check.cases.unwrap_or(DEFAULT_CASES);
        self.require((1..=MOST_CASES).contains(&count), span, format!("`cases` is from 1 to {MOST_CASES}"));
        let symbols = self.symbols_of(Some(for_all))?;
        let whole = self.formula(expect, &symbols, &self.function_names())?;
        let Some((left, relation @ (Relation::Equal | Relation::AtMost | Relation::AtLeast), right)) =
            whole.formula.as_comparison()
        else {
            return self
                .refuse(whole.span, "`expect` is one comparison, by ==, <= or >=; for a condition, write `… == true`");
        };
        let place = |formula| Placed { formula, span: whole.span.clone() };
        let claim = Claim { left: place(left), relation, right: Some(place(right)) };
        Some((vec![claim], Cases::Drawn { from: for_all.0.get_ref().clone(), count }))
    }

    fn snapshot(&mut self, check: &spec::Check, formulas: &[Text]) -> Option<(Vec<Claim>, Cases)> {
        let span = check.name.span();
        let is_fixed = check.for_all.is_none() && check.cases.is_none();
        self.require(
            is_fixed,
            span.clone(),
            "`for_all` and `cases` go with `expect`; a snapshot names its inputs by `with`",
        );
        self.require(!(check.show && check.hidden), span.clone(), "a hidden check cannot `show` its values");
        self.require(!formulas.is_empty(), span, "this check is vacuous: its `snapshot` is empty")?;
        let symbols = self.symbols_of(check.with.as_ref())?;
        let with = self.single(check.with.as_ref())?;
        let functions = self.function_names();
        let parsed: Vec<_> = formulas.iter().map(|text| self.formula(text, &symbols, &functions)).collect();
        let claims = parsed.into_iter().map(|left| Some(Claim { left: left?, relation: Relation::Equal, right: None }));
        Some((claims.collect::<Option<_>>()?, Cases::Fixed { with, show: check.show }))
    }

    fn subject(&mut self, check: &spec::Check, claims: &[Claim]) -> Option<String> {
        let mut called = Vec::new();
        for Claim { left, .. } in claims {
            let students: Vec<String> = left.formula.calls().into_iter().filter(|name| is_students(name)).collect();
            let why = "this check is vacuous: its left side calls none of the student's functions";
            self.require(!students.is_empty(), left.span.clone(), why)?;
            called.extend(students);
        }
        called.sort();
        called.dedup();
        match (&check.subject, called.as_slice()) {
            (None, [only]) => Some(only.clone()),
            (None, _) => self.refuse(
                check.name.span(),
                format!("this check calls {}: say which is its `subject`", called.join(" and ")),
            ),
            (Some(subject), _) if called.iter().any(|name| **name == **subject) => Some(subject.to_string()),
            (Some(subject), _) => self.refuse(subject.span(), unknown("function of this check", subject, &called)),
        }
    }
}
