//! The course's own programs, built when they are first needed.

use crate::{Error, Result, reference};
use grader_course::plan::{self, Heading, Plan};
use grader_course::{Exercise, Problems};
use grader_report::Status;
use grader_runner::{Build, Program, Runner, Session, Signature};
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

/// An exercise's staff side. In a handout only the helpers can be had.
pub struct Staff<'a> {
    pub runner: &'a Runner,
    pub exercise: &'a Exercise,
    plan: OnceLock<std::result::Result<Plan, Problems>>,
    built: Mutex<HashMap<String, Program>>,
}

/// A program under way, with what can be called in it.
pub struct Callee {
    pub session: Session,
    pub functions: Vec<Signature>,
    /// The functions that the solution answers for.
    pub stand_ins: Vec<String>,
    /// Spoils each reply, to find out whether a check notices.
    pub spoil: Option<fn(&grader_value::Value) -> grader_value::Value>,
    program: Program,
    has_seen_hidden: bool,
}

impl Callee {
    pub fn new(program: &Program, functions: &[Signature]) -> Self {
        Self {
            session: program.session(),
            functions: functions.to_vec(),
            stand_ins: Vec::new(),
            spoil: None,
            program: program.clone(),
            has_seen_hidden: false,
        }
    }

    /// Makes ready for a check. A process that has seen hidden cases could repeat them in what it
    /// prints on a visible one, so that gets a new process.
    pub fn turn_to(&mut self, check: &Heading) {
        if self.has_seen_hidden && !check.hidden {
            self.session = self.program.session();
        }
        self.has_seen_hidden = check.hidden;
    }
}

impl<'a> Staff<'a> {
    pub fn new(runner: &'a Runner, exercise: &'a Exercise) -> Self {
        Self { runner, exercise, plan: OnceLock::new(), built: Mutex::default() }
    }

    pub fn has_solution(&self) -> bool {
        self.exercise.solutions.is_some()
    }

    pub fn plan(&self) -> Result<&Plan> {
        let plan = self.plan.get_or_init(|| self.exercise.plan(&reference::names()));
        Ok(plan.as_ref().map_err(Problems::clone)?)
    }

    /// How any file of this exercise is built, unless the caller says otherwise.
    pub fn build<'b>(&self, file_name: &'b str, source: &'b str, functions: &'b [Signature]) -> Build<'b> {
        Build {
            file_name,
            source,
            functions,
            limits: self.exercise.limits,
            forwarding: false,
            optimised: false,
            incremental: None,
        }
    }

    /// Starts one of the course's programs. Whatever is wrong with it is the course's problem.
    pub fn start(&self, program: &plan::Program) -> Result<Callee> {
        let built = || self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = built().get(&program.path) {
            return Ok(Callee::new(known, &program.functions));
        }
        // Under the student's file name, the solution shares its build with `check --submission solutions`.
        let file_name = format!("{}.rs", self.exercise.name);
        let new = self.runner.build(&self.build(&file_name, &program.source, &program.functions))?;
        match program.functions.iter().find_map(|function| new.problem(&function.name)) {
            Some(failure) if failure.status == Status::BuildTimeLimit => {
                return Err(Error::Stalled(format!("the compiler, on {},", program.path)));
            }
            Some(failure) => return Err(Problems::one(format!("{}: {}", program.path, failure.message)).into()),
            None => {}
        }
        let callee = Callee::new(&new, &program.functions);
        built().insert(program.path.clone(), new);
        Ok(callee)
    }

    pub fn start_solution(&self) -> Result<Callee> {
        let solution = self.plan()?.solution.as_ref();
        self.start(solution.ok_or_else(|| self.exercise.spec_file.problem("this exercise has no solution in Rust"))?)
    }

    pub fn start_helpers(&self) -> Result<Callee> {
        let missing = || self.exercise.spec_file.problem("this exercise's helpers are missing");
        self.start(&plan::Program::with_public_functions(self.exercise.helpers.as_ref().ok_or_else(missing)?)?)
    }

    /// The right solutions that screen cases, the solution first.
    pub fn screening(&self) -> Result<Vec<plan::Program>> {
        let plan = self.plan()?;
        Ok(plan.solution.iter().chain(&plan.screening).cloned().collect())
    }
}
