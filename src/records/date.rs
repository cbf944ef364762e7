//! The day on which a game was played.

use std::fmt;

use jiff::tz::TimeZone;
use jiff::{Timestamp, civil};

/// A calendar date. Archives often know only the year. `Display` writes `2024-04-25` or `1977`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Date {
    year: i16,
    month_and_day: Option<(i8, i8)>,
}

impl Date {
    /// `None` unless the day exists and its year has four digits.
    pub fn new(year: i16, month: i8, day: i8) -> Option<Self> {
        civil::Date::new(year, month, day).ok()?;
        Some(Self {
            month_and_day: Some((month, day)),
            ..Self::in_year(year)?
        })
    }

    /// Some day in a year of four digits.
    pub fn in_year(year: i16) -> Option<Self> {
        (1000..=9999).contains(&year).then_some(Self {
            year,
            month_and_day: None,
        })
    }

    /// The year.
    pub fn year(self) -> i16 {
        self.year
    }

    /// The month and the day, each from 1, where they are known.
    pub fn month_and_day(self) -> Option<(i8, i8)> {
        self.month_and_day
    }

    /// Reads a date that begins with its year, whatever stands between the numbers, or seconds
    /// since 1970. In any other order the day and the month could be either way round.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let known = text.split('?').next()?;
        let mut numbers = known
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty());
        let first = numbers.next()?;
        if matches!(first.len(), 9 | 10) {
            let instant = Timestamp::from_second(first.parse().ok()?).ok()?;
            let date = TimeZone::UTC.to_datetime(instant);
            return Self::new(date.year(), date.month(), date.day());
        }
        let year = first.parse().ok()?;
        let mut next = || numbers.next()?.parse().ok();
        let exact = next().and_then(|month| Self::new(year, month, next()?));
        exact.or(Self::in_year(year))
    }

    /// As PGN and GGF write it.
    pub(super) fn dotted(self) -> String {
        match self.month_and_day {
            Some(_) => self.to_string().replace('-', "."),
            None => format!("{}.??.??", self.year),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.month_and_day {
            Some((month, day)) => write!(f, "{}-{month:02}-{day:02}", self.year),
            None => write!(f, "{}", self.year),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_as_programs_write_them() {
        for (written, date) in [
            ("2026.7.20", Some("2026-07-20")),
            ("2024年04月25日", Some("2024-04-25")),
            ("2003.12.15_12:33:18.MST", Some("2003-12-15")),
            ("947375357", Some("2000-01-08")),
            ("1977", Some("1977")),
            ("2026.??.05", Some("2026")),
            ("2026.02.30", Some("2026")),
            ("0.0.0", None),
            ("????.??.??", None),
            ("01/02/2024", None),
        ] {
            let read = Date::parse(written).map(|date| date.to_string());
            assert_eq!(read.as_deref(), date, "{written}");
        }
    }
}
