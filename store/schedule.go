package store

import (
	"context"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

// Schedule returns the retraining schedule, and when it was last set or fell due.
func (s *Store) Schedule(ctx context.Context) (schedule model.Schedule, since time.Time, err error) {
	err = s.db.QueryRow(ctx, `SELECT frequency, weekday, hour, publish, since FROM schedule`).
		Scan(&schedule.Frequency, (*int)(&schedule.Weekday), &schedule.Hour, &schedule.Publish, &since)
	return schedule, since, failed("read the schedule", err)
}

// SetSchedule makes a schedule count from the given time.
func (s *Store) SetSchedule(ctx context.Context, schedule model.Schedule, since time.Time) error {
	if err := schedule.Validate(); err != nil {
		return err
	}
	_, err := s.db.Exec(ctx, `UPDATE schedule SET (frequency, weekday, hour, publish, since) = ($1, $2, $3, $4, $5)`,
		schedule.Frequency, int(schedule.Weekday), schedule.Hour, schedule.Publish, since)
	return failed("set the schedule", err)
}
