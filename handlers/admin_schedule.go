package handlers

import (
	"net/http"
	"strconv"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

func (s *server) saveSchedule(w http.ResponseWriter, r *request) error {
	weekday, errWeekday := strconv.Atoi(r.PostFormValue("weekday"))
	hour, errHour := strconv.Atoi(r.PostFormValue("hour"))
	if errWeekday != nil || errHour != nil {
		return model.Errorf(model.ErrInvalid, "Choose a day and a time from the lists.")
	}
	schedule := model.Schedule{
		Frequency: model.Frequency(r.PostFormValue("frequency")), Weekday: time.Weekday(weekday), Hour: hour,
		Publish: r.PostForm.Has("publish"),
	}
	if err := s.lib.Store.SetSchedule(r.Context(), schedule, time.Now()); err != nil {
		return err
	}
	return redirect(w, r, "/admin/runs#schedule")
}
