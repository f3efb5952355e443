//! Recording a check of code: its fair cases, and what each known mistake does on them.

use super::Recorder;
use super::supply::Supply;
use crate::draw::{Attempt, Choices, Tape};
use crate::evaluate::Outcome;
use crate::recording::{Case, Check, Claim};
use crate::{Error, Result, compare, explain, trial};
use grader_course::plan::{self, Cases, is_students};
use grader_course::{Tolerance, snapshot};
use grader_formula::Relation;
use grader_report::Status;
use grader_value::Value;

/// Right solutions must agree this many times better than the tolerance, which leaves room for
/// the methods that none of them uses.
const SCREENING_MARGIN: f64 = 20.0;
/// How often the cases that screening drops are replaced. A sound check drops at most a fifth each time.
const SCREENING_ROUNDS: usize = 16;
/// The solution may fail this many cases of a check, however few there are, before the check is refused.
const RARE_FAILURES: usize = 2;

/// How screening went for one check and one set of inputs.
pub struct Screened {
    pub check: String,
    pub inputs: String,
    pub drawn: usize,
    pub dropped: usize,
    /// A case that passed `fair`, and that the solution itself got wrong.
    pub solution_failure: Option<String>,
}

impl<'a> Recorder<'a> {
    pub(super) fn check(&mut self, planned: &plan::Check, seed: u64, feedback: bool) -> Result<Check> {
        let claim = |claim: &plan::Claim| {
            let right = claim.right.as_ref().filter(|right| right.formula.calls().iter().any(|name| is_students(name)));
            Claim {
                left: claim.left.formula.clone(),
                relation: claim.relation,
                right: right.map(|right| right.formula.clone()),
            }
        };
        let mut check = Check {
            heading: planned.heading.clone(),
            tolerance: planned.tolerance,
            show: matches!(planned.cases, Cases::Fixed { show: true, .. }),
            claims: planned.claims.iter().map(claim).collect(),
            cases: Vec::new(),
        };
        match &planned.cases {
            Cases::Fixed { with, .. } => check.cases = self.snapshot_cases(planned, with.as_deref())?,
            Cases::Drawn { from, count } => {
                for inputs in from {
                    let cases = self.fair_cases(planned, &check, inputs, *count, seed)?;
                    check.cases.extend(cases);
                }
                check.cases.sort_by_cached_key(Case::weight);
            }
        }
        if feedback {
            self.add_mistakes(&mut check)?;
        }
        Ok(check)
    }

    fn snapshot_cases(&mut self, planned: &plan::Check, with: Option<&str>) -> Result<Vec<Case>> {
        let symbols = self.fixed_symbols(with, &planned.span)?;
        let values = snapshot::read(self.exercise, &planned.heading.name, &formula_texts(planned))?;
        let case = |(claim, expected): (usize, Value)| Case {
            claim,
            symbols: self.named_by([&planned.claims[claim].left.formula], &symbols),
            expected: Some(expected),
            ..Case::default()
        };
        Ok(values.into_iter().enumerate().map(case).collect())
    }

    pub(super) fn snapshot_text(&mut self, planned: &plan::Check, with: Option<&str>) -> Result<String> {
        let symbols = self.fixed_symbols(with, &planned.span)?;
        let texts = formula_texts(planned);
        let mut cases = Vec::new();
        for (plan::Claim { left, .. }, text) in planned.claims.iter().zip(&texts) {
            let value = self.values(left, &[&self.named_by([&left.formula], &symbols)])?.remove(0);
            if value.numbers().iter().any(|x| !x.is_finite()) {
                return Err(
                    self.problem(&left.span, format!("the solution gives {value}, which no student could match"))
                );
            }
            let stored =
                snapshot::read(self.exercise, &planned.heading.name, &[text]).ok().and_then(|mut values| values.pop());
            let stored =
                stored.filter(|stored| compare::holds(&value, Relation::Equal, stored, strict(planned.tolerance)));
            cases.push((*text, stored.unwrap_or(value)));
        }
        Ok(snapshot::write(self.exercise, &cases))
    }

    fn fair_cases(
        &mut self,
        planned: &plan::Check,
        check: &Check,
        inputs: &str,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Case>> {
        let name = &check.heading.name;
        let mut supply = Supply::new(seed, name, inputs, count);
        let (mut cases, mut failures) = (Vec::new(), Vec::new());
        for _ in 0..SCREENING_ROUNDS {
            let mut more = self.draw_cases(&mut supply, count - cases.len(), &planned.span)?;
            if more.is_empty() {
                break;
            }
            self.add_expected(planned, check, &mut more)?;
            failures.extend(self.screen(planned, check, &mut more)?);
            cases.extend(more);
        }
        let drawn = supply.drawn();
        // A rare failure is rounding. More means a false claim, and what is left of it would reward wrong code.
        let is_false = failures.len() > RARE_FAILURES.max(drawn / 4);
        let solution_failure = failures.into_iter().next();
        if cases.is_empty() || is_false {
            let why = format!("this check is vacuous: the right solutions disagree on every case of `{inputs}`");
            return Err(self.problem(&planned.span, solution_failure.unwrap_or(why)));
        }
        self.screened.push(Screened {
            check: name.clone(),
            inputs: inputs.into(),
            drawn,
            dropped: drawn - cases.len(),
            solution_failure,
        });
        Ok(cases)
    }

    /// Computes the right side, and keeps only the symbols that judging needs.
    fn add_expected(&mut self, planned: &plan::Check, check: &Check, cases: &mut [Case]) -> Result<()> {
        if let (Some(right), None) = (&planned.claims[0].right, &check.claims[0].right) {
            let symbols: Vec<_> = cases.iter().map(|case| self.named_by([&right.formula], &case.symbols)).collect();
            let values = self.values(right, &symbols.iter().collect::<Vec<_>>())?;
            cases.iter_mut().zip(values).for_each(|(case, value)| case.expected = Some(value));
        }
        for case in cases {
            case.symbols = self.named_by(check.claims[0].formulas(), &case.symbols);
        }
        Ok(())
    }

    /// Keeps the cases that every right solution gets right with room to spare. Gives the solution's own failures.
    fn screen(&mut self, planned: &plan::Check, check: &Check, cases: &mut Vec<Case>) -> Result<Vec<String>> {
        if self.right_solutions.is_empty() {
            let staff = self.evaluator.staff;
            self.right_solutions =
                staff.screening()?.iter().map(|program| staff.start(program)).collect::<Result<_>>()?;
        }
        let mut failures = Vec::new();
        for index in 0..self.right_solutions.len() {
            let solution = &mut self.right_solutions[index];
            solution.session.reset_limits();
            let trials = trial::run(&mut self.evaluator, solution, check, cases)?;
            let mut kept = Vec::new();
            for (mut case, trial) in cases.drain(..).zip(trials) {
                match &trial.left.outcome {
                    // Dropping this case would make the set of cases depend on the machine's load.
                    Outcome::Failed(failure) if failure.status == Status::WallLimit => {
                        return Err(Error::Stalled("a right solution".into()));
                    }
                    Outcome::Value(got) if index == 0 => spread_scalar(&mut case, got),
                    outcome if index == 0 => {
                        drop(self.value_of(outcome.clone(), &planned.claims[0].left, &case.symbols)?)
                    }
                    _ => {}
                }
                if trial.holds(check, &case, strict(check.tolerance)) {
                    kept.push(case);
                } else if index == 0 && !trial.holds(check, &case, check.tolerance) {
                    let evidence = explain::evidence(check, &case, &trial);
                    failures.push(format!("the solution fails this check: {}", explain::one_line(&evidence)));
                }
            }
            *cases = kept;
        }
        Ok(failures)
    }

    fn add_mistakes(&mut self, check: &mut Check) -> Result<()> {
        for mistake in self.plan.mistakes.iter().filter(|mistake| mistake.subjects.contains(&check.heading.subject)) {
            let index = self.diagnosis_index(&mistake.diagnosis);
            let mut program = self.evaluator.staff.start(&mistake.program)?;
            let trials = trial::run(&mut self.evaluator, &mut program, check, &check.cases)?;
            for (position, trial) in trials.iter().enumerate() {
                if !trial.holds(check, &check.cases[position], check.tolerance) {
                    check.cases[position].mistakes.push((index, trial.got().cloned()));
                }
            }
        }
        Ok(())
    }

    fn planned(&self, check: &Check) -> Option<&'a plan::Check> {
        self.plan.checks.iter().find(|planned| planned.heading.name == check.heading.name)
    }

    /// The case that a tape gives, if it is inside the domain. It is not screened yet.
    pub fn replay(&mut self, check: &Check, tape: &Tape) -> Result<Option<Case>> {
        let (Attempt::Case(symbols, tape), Some(planned)) =
            (self.attempt(&tape.inputs, Choices::Replayed(tape))?, self.planned(check))
        else {
            return Ok(None);
        };
        let mut cases = [Case { symbols, draw: Some(tape), ..Case::default() }];
        self.add_expected(planned, check, &mut cases)?;
        Ok(cases.into_iter().next())
    }

    /// The case, if it passes screening.
    pub fn if_fair(&mut self, check: &Check, case: Case) -> Result<Option<Case>> {
        let Some(planned) = self.planned(check) else { return Ok(None) };
        let mut cases = vec![case];
        self.screen(planned, check, &mut cases)?;
        Ok(cases.pop())
    }
}

fn strict(tolerance: Tolerance) -> Tolerance {
    Tolerance { relative: tolerance.relative / SCREENING_MARGIN, absolute: tolerance.absolute / SCREENING_MARGIN }
}

fn formula_texts(check: &plan::Check) -> Vec<&str> {
    check.claims.iter().map(|claim| claim.left.formula.text()).collect()
}

/// `gradient == 0` means a zero for each of the solution's entries, so a wrong length still fails.
fn spread_scalar(case: &mut Case, solutions: &Value) {
    if let (Some(scalar @ (Value::Int(_) | Value::Float(_))), None) = (&case.expected, solutions.as_number()) {
        case.expected = scalar.as_number().map(|scalar| compare::map_numbers(solutions, &|_| scalar));
    }
}
