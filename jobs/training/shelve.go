package training

import (
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/shelving"
)

const profiles artifact[[]model.Profile] = "profiles/" // By batch.

// profile describes the books of a batch, so that they can be compared.
func (r *run) profile(t *task, number int) error {
	o, err := r.outcome(t)
	if err != nil {
		return err
	}
	prints, err := fingerprints.at(number).load(t)
	if err != nil {
		return err
	}
	var batch []model.Profile
	err = r.labelled(t, number, func(s source, l labelling) {
		o.renumber(&l.Labels)
		profile := shelving.Profile(&r.Books[s.Book], s.Document, &l.Labels, o.Lexicon)
		profile.Fingerprints = prints[len(batch)]
		batch = append(batch, profile)
	})
	if err != nil {
		return err
	}
	fingerprints.spend(t)
	return profiles.at(number).save(t, batch)
}

func (r *run) shelve(t *task) error {
	type needs struct {
		*outcome
		profiles []model.Profile
		shelver  *shelving.Shelver
		suspects [][]int32
	}
	n, err := once(t, func() (needs, error) {
		o, err := r.outcome(t)
		if err != nil {
			return needs{}, err
		}
		all, err := joined(t, profiles, r.batchCount())
		if err != nil {
			return needs{}, err
		}
		k, err := kin.load(t)
		if err != nil {
			return needs{}, err
		}
		return needs{o, all, shelving.New(o.Lexicon, all), k.Suspects}, nil
	})
	if err != nil {
		return err
	}
	return r.labelled(t, t.shard, func(s source, l labelling) {
		n.renumber(&l.Labels)
		book := shelving.Labelled{Document: s.Document, Labels: l.Labels, Slots: l.Slots}
		t.result.Analyses = append(t.result.Analyses, n.shelver.Complete(r.Books[s.Book], book, n.profiles[s.Book], n.suspects[s.Book]...))
	})
}
