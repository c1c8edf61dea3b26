package training

// finishing returns the stages that make a model of the learned topics, whichever
// method learned them.
func (r *run) finishing() []Stage {
	return []Stage{
		r.stage("label", "Giving every word its topic", r.batchCount(), 0.23, r.label),
		r.stage("draft", "Describing the topics", r.parts, 0.023, r.draft),
		r.stage("measure", "Measuring the topics", r.batchCount(), 0.03, r.measure),
		r.stage("judge", "Judging the topics", 1, 0.01, r.judge),
		// Naming cannot be divided, so the other workers describe the books meanwhile.
		r.stage("name", "Naming the topics and describing the books", 1+r.batchCount(), 0.05, func(t *task) error {
			if t.shard == 0 {
				return r.name(t)
			}
			return r.profile(t, t.shard-1)
		}),
		r.stage("shelve", "Shelving the books", r.batchCount(), 0.08, r.shelve),
	}
}
