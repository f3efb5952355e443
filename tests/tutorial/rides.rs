//! Exercise 3.5 on rides from a file.

use crate::fixture::{copy_of_course, read, repository, run, write};
use tempfile::TempDir;

fn course_with_rides(csv: &str) -> TempDir {
    let course = copy_of_course(&repository());
    let settings = course.path().join("grader-config/course.toml");
    write(&settings, read(&settings) + "\n[data]\nrides = \"rides.csv\"\n");
    write(course.path().join("rides.csv"), csv);
    course
}

#[test]
fn the_checks_draw_their_rides_from_the_courses_file() {
    // Whole durations from 1000 up, which no simulated ride has.
    let mut csv = "duration,pickup_easting,pickup_northing,dropoff_easting,dropoff_northing\n".to_owned();
    for ride in 0..300 {
        let [e, n, to_e, to_n] =
            [1.0, 2.0, 3.0, 5.0].map(|speed: f64| 4.0 * (f64::from(ride * ride) * speed.sqrt()).sin());
        let duration = 1000.0 + (3.0 * (to_e - e).hypot(to_n - n)).round() + f64::from(ride % 7);
        csv += &format!("{duration},{},{},{},{}\n", e + 586.0, n + 4510.0, to_e + 586.0, to_n + 4510.0);
    }
    let course = course_with_rides(&csv);
    let arguments = ["check", "3.5", "--json", "--submission", "solutions/3.5/taxi.rs"];
    let wrong = "solutions/3.5/mistakes/chosen_by_training_error.rs";
    let source = super::solution_with(super::TAXI, &read(course.path().join(wrong)));
    write(course.path().join("exercises/3.5/taxi.rs"), source);
    let right = super::code_checks(&run(course.path(), &arguments).json());
    assert!(super::failed(&right).is_empty(), "{right:#?}");
    let checks = super::code_checks(&run(course.path(), &arguments[..3]).json());
    let study = checks.iter().find(|check| check["name"].as_str().unwrap().starts_with("on rides")).unwrap();
    let inputs = study["evidence"]["inputs"].as_array().unwrap();
    let durations = &inputs.iter().find(|input| input[0] == "train_y").unwrap()[1];
    assert!(durations.as_str().unwrap().starts_with("[10"), "{durations}");
}

#[test]
#[ignore = "needs GRADER_TEST_DATA"]
fn the_exercise_is_sound_on_real_rides() {
    let data = std::env::var("GRADER_TEST_DATA").unwrap();
    let course = course_with_rides(&read(format!("{data}/taxi/rides.csv")));
    run(course.path(), &["verify", "3.5"]).exits(0);
}
