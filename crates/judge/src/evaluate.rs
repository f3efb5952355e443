//! Evaluating formulas whose functions live in other processes.
//!
//! Many formulas are evaluated together, in rounds. In a round each runs until it needs a call
//! that has no reply yet; those calls go out as one batch per program.

use crate::staff::{Callee, Staff};
use crate::{Error, Result, Symbols, reference};
use grader_course::plan::{CORE, HELPER, SOLUTION, is_students};
use grader_formula::{Formula, Scope};
use grader_report::Status;
use grader_runner::{Call, Failure, Forward, Reply};
use grader_value::Value;

/// A call's value, or why the formula cannot go on.
type Answer = std::result::Result<Value, String>;

/// How a formula ended.
#[derive(Clone, Debug)]
pub enum Outcome {
    Value(Value),
    /// A call of the code under test gave no value.
    Failed(Failure),
    /// The formula could not use the values that it got.
    Invalid(grader_formula::Error),
    /// The program had stopped, on an earlier formula.
    NotRun,
}

#[derive(Clone, Debug)]
pub struct Evaluated {
    pub outcome: Outcome,
    /// The last call of the code under test, and its value.
    pub last_call: Option<(Call, Option<Value>)>,
    pub printed: String,
}

/// Calls the staff's functions, starting each program once.
pub struct Evaluator<'a> {
    pub staff: &'a Staff<'a>,
    solution: Option<Callee>,
    helpers: Option<Callee>,
}

/// One formula on its way.
struct Job<'a> {
    formula: &'a Formula,
    symbols: &'a Symbols,
    answers: Vec<(Call, Answer)>,
    waiting: Option<Call>,
    is_done: bool,
    result: Evaluated,
}

pub fn lookup(symbols: &Symbols, name: &str) -> Option<Value> {
    symbols.iter().rev().find(|(symbol, _)| symbol == name).map(|(_, value)| value.clone())
}

impl Scope for Job<'_> {
    fn symbol(&self, name: &str) -> Option<Value> {
        lookup(self.symbols, name)
    }

    fn call(&mut self, name: &str, arguments: Vec<Value>) -> Answer {
        if let Some(function) = name.strip_prefix(CORE) {
            return reference::call(function, &arguments);
        }
        // Unlike `==`, this finds a call with NaN in it again.
        let is_same =
            |a: &Value, b: &Value| a == b || (b.numbers().iter().any(|x| x.is_nan()) && a.exact() == b.exact());
        let is_this = |call: &Call| {
            call.function == name
                && call.arguments.len() == arguments.len()
                && call.arguments.iter().zip(&arguments).all(|(a, b)| is_same(a, b))
        };
        if let Some((_, answer)) = self.answers.iter().find(|(call, _)| is_this(call)) {
            return answer.clone();
        }
        self.waiting = Some(Call { function: name.into(), arguments });
        Err(String::new())
    }
}

impl Job<'_> {
    fn advance(&mut self) {
        match self.formula.eval(self) {
            Ok(value) => self.finish(Outcome::Value(value)),
            Err(error) if self.waiting.is_none() => self.finish(Outcome::Invalid(error)),
            Err(_) => {}
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        (self.result.outcome, self.is_done) = (outcome, true);
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(staff: &'a Staff<'a>) -> Self {
        Self { staff, solution: None, helpers: None }
    }

    /// Evaluates each formula on its symbols. Bare names call `subject`.
    pub fn evaluate(
        &mut self,
        formulas: &[(&Formula, &Symbols)],
        mut subject: Option<&mut Callee>,
    ) -> Result<Vec<Evaluated>> {
        let unfinished = Evaluated { outcome: Outcome::NotRun, last_call: None, printed: String::new() };
        let mut jobs: Vec<Job> = formulas
            .iter()
            .map(|&(formula, symbols)| Job {
                formula,
                symbols,
                answers: Vec::new(),
                waiting: None,
                is_done: false,
                result: unfinished.clone(),
            })
            .collect();
        while jobs.iter().any(|job| !job.is_done) {
            let mut batch = Vec::new();
            for job in jobs.iter_mut().filter(|job| !job.is_done) {
                job.advance();
                let Some(call) = job.waiting.take() else { continue };
                let answer = match &subject {
                    _ if !is_students(&call.function) => self.call_staff(&call.function, call.arguments.clone())?,
                    Some(subject) if subject.stand_ins.contains(&call.function) => self.stand_in(call.clone())?,
                    Some(subject) => match typed(subject, &call.function, call.arguments.clone()) {
                        Ok(typed) => {
                            batch.push((job, call, typed));
                            continue;
                        }
                        Err(why) => Err(why),
                    },
                    None => {
                        job.finish(Outcome::NotRun);
                        continue;
                    }
                };
                job.answers.push((call, answer));
            }
            if let Some(callee) = subject.as_deref_mut().filter(|_| !batch.is_empty())
                && !self.send(callee, batch)?
            {
                subject = None;
            }
        }
        Ok(jobs.into_iter().map(|job| job.result).collect())
    }

    /// Makes a batch of calls, and says whether the program is still fit to be called.
    fn send(&mut self, subject: &mut Callee, batch: Vec<(&mut Job, Call, Call)>) -> Result<bool> {
        let (waiting, calls): (Vec<_>, Vec<_>) =
            batch.into_iter().map(|(job, call, typed)| ((job, call), typed)).unzip();
        let mut fault = None;
        let mut answer = |call: Call| self.stand_in(call).map_err(|error| fault = Some(error)).ok()?.ok();
        let mut forward = Forward { functions: &subject.stand_ins, answer: &mut answer };
        let replies = subject.session.call(&calls, (!subject.stand_ins.is_empty()).then_some(&mut forward))?;
        if let Some(fault) = fault {
            return Err(fault);
        }
        let is_fit = replies.len() == calls.len()
            && replies.iter().all(|reply| !reply.outcome.as_ref().is_err_and(|failure| is_fatal(failure.status)));
        for (((job, call), typed), Reply { outcome, printed }) in waiting.into_iter().zip(calls).zip(replies) {
            job.result.printed += &printed;
            job.result.last_call = Some((typed, outcome.as_ref().ok().cloned()));
            match outcome {
                Ok(value) => job.answers.push((call, Ok(subject.spoil.map(|spoil| spoil(&value)).unwrap_or(value)))),
                Err(failure) => job.finish(Outcome::Failed(failure)),
            }
        }
        Ok(is_fit)
    }

    fn stand_in(&mut self, call: Call) -> Result<Answer> {
        self.call_staff(&format!("{SOLUTION}{}", call.function), call.arguments)
    }

    /// Calls `core.f`, `helper.f` or `solution.f`.
    pub fn call_staff(&mut self, name: &str, arguments: Vec<Value>) -> Result<Answer> {
        if let Some(function) = name.strip_prefix(CORE) {
            return Ok(reference::call(function, &arguments));
        }
        let (slot, function, start): (_, _, fn(&Staff<'a>) -> _) = match name.strip_prefix(HELPER) {
            Some(function) => (&mut self.helpers, function, Staff::start_helpers),
            None => (&mut self.solution, name.trim_start_matches(SOLUTION), Staff::start_solution),
        };
        let callee = match slot {
            Some(callee) => callee,
            None => slot.insert(start(self.staff)?),
        };
        let call = match typed(callee, function, arguments) {
            Ok(call) => call,
            Err(why) => return Ok(Err(why)),
        };
        callee.session.reset_limits();
        match callee.session.call(&[call], None)?.pop().map(|reply| reply.outcome) {
            Some(Ok(value)) => Ok(Ok(value)),
            Some(Err(failure)) if failure.status != Status::WallLimit => {
                Ok(Err(format!("`{name}` gave no value: {}", failure.message)))
            }
            _ => Err(Error::Stalled(format!("`{name}`"))),
        }
    }
}

/// Whether the program is gone after this verdict.
pub fn is_fatal(status: Status) -> bool {
    use Status::{Crashed, MemoryLimit, OutputLimit, ReplyLimit, StackLimit, TimeLimit, WallLimit};
    matches!(status, Crashed | TimeLimit | WallLimit | MemoryLimit | StackLimit | OutputLimit | ReplyLimit)
}

/// The call, with arguments of the function's own types.
fn typed(callee: &Callee, function: &str, arguments: Vec<Value>) -> std::result::Result<Call, String> {
    let signature = callee.functions.iter().find(|signature| signature.name == function);
    let arguments = signature.ok_or_else(|| format!("there is no function `{function}`"))?.coerce(arguments)?;
    Ok(Call { function: function.into(), arguments })
}
