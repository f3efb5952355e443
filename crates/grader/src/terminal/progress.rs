//! Progress bars. They go to stderr, and only to a terminal.

use grader_runner::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Mutex;
use std::time::Duration;

/// A bar of `total` steps, after its label.
pub fn bar(label: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len} {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style.progress_chars("=> ")).with_message(label);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// Shows the one-time build of the kit. A log, which gets no bar, still says what the wait is for.
pub fn kit_progress() -> impl Fn(Progress) + Send + Sync {
    let shown = Mutex::new(None::<ProgressBar>);
    move |progress| {
        let mut shown = shown.lock().expect("drawing does not panic");
        match progress {
            Progress::Waiting => anstream::eprintln!("Waiting for another grader, which is building nalgebra."),
            Progress::Building { done, total } => shown
                .get_or_insert_with(|| {
                    anstream::eprintln!("Building nalgebra, once for all exercises.");
                    bar("Compiling", total)
                })
                .set_position(done),
            Progress::Finished => shown.take().iter().for_each(ProgressBar::finish_and_clear),
        }
    }
}
