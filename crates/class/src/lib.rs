//! A class, from the LMS's download to its upload. It knows nothing of how a check runs.
//!
//! A [`Download`] and a [`Roster`] make a [`Class`]. A [`Job`] brings one student's [`Results`] up
//! to date; that is the slow step, and any number of processes can share it. An [`Outcome`] is then
//! derived afresh from the records and from what people have typed, so it is never out of step.

mod appeal;
mod choices;
mod class;
mod copies;
mod dates;
mod error;
mod folder;
mod grade;
mod history;
mod ids;
mod intake;
mod job;
mod lateness;
mod marks;
mod notice;
mod outcome;
mod overrides;
mod results;
mod roster;
mod scan;
mod sheet;
mod syllabus;
mod tally;
mod upload;

pub use choices::Choices;
pub use class::{Class, Student};
pub use copies::{Overlap, Resemblance};
pub use error::Error;
pub use folder::{Folder, Lock, digest, file_name, new_seed};
use grade::Decisions;
pub use grade::{Grade, Standing};
pub use grader_course::Late;
pub use history::Change;
pub use intake::{Download, HandIn, Lms};
pub use job::Job;
pub use marks::{Answer, Mark, Question, Reply};
pub use notice::{Notice, Topic};
pub use outcome::{Line, Outcome};
pub use results::{File, Judged, Origin, Results};
pub use roster::Roster;
pub use scan::Scan;
pub use syllabus::{Assigned, Syllabus};
pub use tally::{CheckTally, MistakeTally, Tally};
pub use upload::Upload;
