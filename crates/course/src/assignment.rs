//! An assignment: a named set of exercises, with its weights and its policy on late work.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use std::collections::BTreeMap;

/// Exercises that are handed in and graded together.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// The ids of its exercises.
    pub exercises: Vec<String>,
    /// What an exercise's points are multiplied by, by id. The default is 1.
    #[serde(default)]
    pub weights: BTreeMap<String, f64>,
    /// Without this table, late work loses nothing.
    pub late: Option<LatePolicy>,
}

impl Assignment {
    /// What the points of this exercise are multiplied by.
    pub fn weight(&self, id: &str) -> f64 {
        self.weights.get(id).copied().unwrap_or(1.0)
    }

    /// What is wrong with it, in a course that has the exercises `ids`.
    pub fn problems(&self, ids: &[String]) -> Vec<String> {
        let unknown = self.exercises.iter().filter(|id| !ids.contains(id));
        let mut problems: Vec<_> = unknown.map(|id| format!("the course has no exercise {id}")).collect();
        if self.exercises.is_empty() {
            problems.push("it lists no exercise".into());
        }
        for (id, weight) in &self.weights {
            if !self.exercises.contains(id) {
                problems.push(format!("{id} has a weight but is not among its exercises"));
            }
            if !(0.0..=1e3).contains(weight) {
                problems.push(format!("the weight of {id} must be from 0 to 1000"));
            }
        }
        problems
    }
}

/// A penalty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Late {
    /// Calendar days begun since the student's deadline.
    pub days: u32,
    /// The percentage of the score that is lost.
    pub percent: f64,
}

impl Late {
    /// What the score is multiplied by.
    pub fn share_kept(self) -> f64 {
        1.0 - self.percent / 100.0
    }
}

/// What late work loses.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// On the course's clock, such as "2027-03-25 23:59". A date alone means the end of that day.
    #[serde(deserialize_with = "deadline")]
    #[schemars(with = "String")]
    pub deadline: DateTime,
    /// The course's time zone, such as "Asia/Jerusalem".
    #[serde(deserialize_with = "time_zone")]
    #[schemars(with = "String")]
    pub time_zone: TimeZone,
    /// The percentage of the score that is lost for each day begun.
    #[serde(deserialize_with = "percentage")]
    pub percent_per_day: f64,
    /// The largest percentage that can be lost. The default is 100.
    #[serde(default = "everything", deserialize_with = "percentage")]
    pub cap_percent: f64,
    /// Later deadlines, by student id.
    #[serde(default, deserialize_with = "deadlines")]
    #[schemars(with = "BTreeMap<String, String>")]
    pub extensions: BTreeMap<String, DateTime>,
}

impl LatePolicy {
    /// The days begun between two times on the course's clock. They are calendar days, so a change of the clocks
    /// makes none longer or shorter. A deadline covers the whole of its minute.
    pub fn days_late(&self, deadline: DateTime, submitted: DateTime) -> u32 {
        let submitted = submitted.date().at(submitted.hour(), submitted.minute(), 0, 0);
        let whole_days = (submitted.date() - deadline.date()).get_days();
        let is_past = deadline.checked_add(whole_days.days()).is_ok_and(|due| submitted > due);
        (whole_days + i32::from(is_past)).max(0).unsigned_abs()
    }

    /// What is lost after so many days; `None` for work that is on time.
    pub fn penalty(&self, days: u32) -> Option<Late> {
        (days > 0).then(|| Late { days, percent: (self.percent_per_day * f64::from(days)).min(self.cap_percent) })
    }

    /// The last moment of a day, which is what a deadline without a time means.
    pub fn end_of(day: Date) -> DateTime {
        day.at(23, 59, 59, 0)
    }
}

fn everything() -> f64 {
    100.0
}

fn percentage<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Some(f64::deserialize(deserializer)?)
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or_else(|| D::Error::custom("expected a percentage from 0 to 100"))
}

fn time_zone<'de, D: Deserializer<'de>>(deserializer: D) -> Result<TimeZone, D::Error> {
    let name = String::deserialize(deserializer)?;
    TimeZone::get(&name).map_err(|_| {
        D::Error::custom(format!("this system knows no time zone {name:?}; use a name such as \"Asia/Jerusalem\", and see that tzdata is installed"))
    })
}

fn deadlines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, DateTime>, D::Error> {
    #[derive(Deserialize)]
    struct Deadline(#[serde(deserialize_with = "deadline")] DateTime);
    let all = BTreeMap::<String, Deadline>::deserialize(deserializer)?;
    Ok(all.into_iter().map(|(id, due)| (id, due.0)).collect())
}

fn deadline<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DateTime, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    if text.parse::<Timestamp>().is_ok() {
        return Err(D::Error::custom("leave out the offset: the deadline is read in `time_zone`"));
    }
    let parsed = if text.contains(':') { text.parse() } else { text.parse().map(LatePolicy::end_of) };
    parsed.map_err(|_| D::Error::custom("expected a date and time such as \"2027-03-25 23:59\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(deadline: &str) -> Result<LatePolicy, toml::de::Error> {
        toml::from_str(&format!(
            "deadline = {deadline}\ntime_zone = 'Europe/Berlin'\npercent_per_day = 10\ncap_percent = 25"
        ))
    }

    #[test]
    fn late_days_are_calendar_days_across_a_change_of_the_clocks() {
        // The night after this deadline is an hour longer.
        let policy = policy("'2026-10-24 23:59'").unwrap();
        let days = |submitted: &str| {
            policy.days_late(policy.deadline, policy.time_zone.to_datetime(submitted.parse().unwrap()))
        };
        assert_eq!(days("2026-10-20T10:00+02:00"), 0);
        assert_eq!(days("2026-10-24T23:59:30+02:00"), 0);
        assert_eq!(days("2026-10-25T00:00+02:00"), 1);
        assert_eq!(days("2026-10-25T23:30+01:00"), 1);
        assert_eq!(days("2026-10-26T00:00+01:00"), 2);
        assert_eq!([2, 3].map(|days| policy.penalty(days).unwrap().percent), [20.0, 25.0]);
    }

    #[test]
    fn a_deadline_is_text_or_a_toml_date_without_an_offset() {
        for spelling in ["'2026-10-24'", "2026-10-24", "2026-10-24T23:59:59"] {
            assert_eq!(policy(spelling).unwrap().deadline.to_string(), "2026-10-24T23:59:59");
        }
        assert!(policy("2026-10-24T23:59:00+02:00").unwrap_err().message().contains("offset"));
    }
}
