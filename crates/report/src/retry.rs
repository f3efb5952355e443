//! Which verdicts the machine may have caused, and how often they are tried again.

use crate::{ExerciseResult, Status};

/// How often an exercise is judged before a fault of the grader stands.
const TRIES: usize = 3;

impl ExerciseResult {
    /// Whether a verdict may be the machine's doing: it slept, or something killed the program.
    pub fn is_doubtful(&self) -> bool {
        let doubtful = [Status::Fault, Status::Crashed, Status::WallLimit, Status::BuildTimeLimit];
        self.checks.iter().any(|check| doubtful.contains(&check.status))
    }
}

/// The result that stands: a doubtful one is judged once more, and a fault up to twice more.
pub fn settled(mut judge: impl FnMut() -> ExerciseResult) -> ExerciseResult {
    let mut result = judge();
    for tries in 1..TRIES {
        if result.has_fault() || (tries == 1 && result.is_doubtful()) {
            result = judge();
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// The verdict that stands, and how many of these were asked for.
    fn after(statuses: &[&str]) -> (Status, usize) {
        let mut tries = 0;
        let result = settled(|| {
            tries += 1;
            let check = json!({"name": "", "kind": "property", "subject": "", "hidden": false, "status": statuses[tries - 1], "max_score": 1, "message": ""});
            let result = json!({"id": "", "title": "", "score": 0, "max_score": 1, "hidden_remaining": 0, "isolation": "", "notes": [], "flags": [], "checks": [check]});
            serde_json::from_value(result).unwrap()
        });
        (result.checks[0].status, tries)
    }

    #[test]
    fn only_what_the_machine_may_have_caused_is_tried_again() {
        assert_eq!(after(&["time_limit"]), (Status::TimeLimit, 1));
        assert_eq!(after(&["crashed", "crashed"]), (Status::Crashed, 2));
        assert_eq!(after(&["fault", "passed"]), (Status::Passed, 2));
        assert_eq!(after(&["fault", "fault", "fault"]), (Status::Fault, 3));
    }
}
