package model

import "time"

// Frequency is how often a [Schedule] falls due.
type Frequency string

// The frequencies.
const (
	Never  Frequency = "off"
	Daily  Frequency = "daily"
	Weekly Frequency = "weekly"
)

// Schedule says when the library retrains, if its collection has changed.
type Schedule struct {
	Frequency Frequency
	// Weekday counts for [Weekly] only. It and Hour are in the server's time zone.
	Weekday time.Weekday
	Hour    int
	// Publish makes each new model live without review.
	Publish bool
}

// Validate refuses a schedule that names no time.
func (s Schedule) Validate() error {
	switch {
	case s.Frequency != Never && s.Frequency != Daily && s.Frequency != Weekly:
		return Errorf(ErrInvalid, "the schedule must be off, daily or weekly, not %q", s.Frequency)
	case s.Weekday < time.Sunday || s.Weekday > time.Saturday:
		return Errorf(ErrInvalid, "the day must be a day of the week")
	case s.Hour < 0 || s.Hour > 23:
		return Errorf(ErrInvalid, "the hour must be from 0 to 23")
	}
	return nil
}

// Next returns the first time after t at which the schedule falls due, in t's
// time zone. It reports false if the schedule is off.
func (s Schedule) Next(t time.Time) (time.Time, bool) {
	if s.Frequency == Never {
		return time.Time{}, false
	}
	for day := t.Day(); ; day++ {
		due := time.Date(t.Year(), t.Month(), day, s.Hour, 0, 0, 0, t.Location())
		if due.After(t) && (s.Frequency == Daily || due.Weekday() == s.Weekday) {
			return due, true
		}
	}
}
