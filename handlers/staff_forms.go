package handlers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/audit"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store"
)

// editTopics approves, hides, shows or merges the ticked topics.
func editTopics(r *request, _ *curation.Log) ([]curation.Edit, error) {
	topics, err := eachOf(r.PostForm["topic"], func(id string) (*collection.Topic, error) { return anyTopic(r.snapshot, id) })
	if err != nil {
		return nil, err
	}
	action := r.field("do")
	if action == "merge" {
		return mergeTopics(r, topics)
	}
	return eachOf(topics, func(t *collection.Topic) (curation.Edit, error) {
		switch action {
		case "approve":
			return curation.Approve(t), nil
		case "hide", "show":
			return curation.SetVisible(t, action == "show"), nil
		}
		return curation.Edit{}, errNoAction
	})
}

// mergeTopics merges topics into the one that the form names, or else their largest.
func mergeTopics(r *request, topics []*collection.Topic) (edits []curation.Edit, err error) {
	target := slices.MaxFunc(topics, func(a, b *collection.Topic) int { return cmp.Compare(a.Pages, b.Pages) })
	if r.field("into") != "" {
		if target, err = anyTopic(r.snapshot, r.field("into")); err != nil {
			return nil, err
		}
	}
	if i := slices.Index(topics, target); i >= 0 && len(topics) > 1 {
		topics = slices.Delete(topics, i, i+1)
	}
	return eachOf(topics, func(t *collection.Topic) (curation.Edit, error) { return curation.Merge(t, target) })
}

// linkHeading links a topic to a heading that was chosen from a table, or typed.
func linkHeading(r *request, _ *curation.Log) ([]curation.Edit, error) {
	topic, subjectID, chosen := strings.Cut(r.field("pair"), " ")
	if !chosen {
		topic, subjectID = r.field("topic"), collection.SubjectID(model.ParseHeading(r.field("heading"), "").Parts)
	}
	t, err := anyTopic(r.snapshot, topic)
	if err != nil {
		return nil, err
	}
	subject := r.snapshot.Subject(subjectID)
	if subject == nil {
		return nil, model.Errorf(model.ErrInvalid, "No book in the library carries that heading. Check it against the list of headings.")
	}
	return []curation.Edit{curation.Link(t, subject)}, nil
}

func editWords(r *request, _ *curation.Log) ([]curation.Edit, error) {
	words := store.Storable(strings.Join(r.PostForm["word"], " "))
	switch r.field("do") {
	case "block":
		return curation.Block(words)
	case "stop":
		return curation.Stop(words)
	}
	return nil, errNoAction
}

func judgeEdition(r *request, _ *curation.Log) ([]curation.Edit, error) {
	first, second, _ := strings.Cut(cmp.Or(r.field("same"), r.field("different")), " ")
	a, b := r.snapshot.Book(first), r.snapshot.Book(second)
	if a == nil || b == nil || a == b {
		return nil, model.Errorf(model.ErrNotFound, "The library has no such pair of books. One may have been withdrawn.")
	}
	return []curation.Edit{curation.JudgeEdition(a, b, r.field("same") != "")}, nil
}

// judgeSuggestions accepts or rejects the suggestion whose button was pressed, or else
// those that are ticked.
func (s *server) judgeSuggestions(r *request, log *curation.Log) ([]curation.Edit, error) {
	action, chosen := r.field("do"), r.PostForm["suggestion"]
	for _, button := range []string{"accept", "reject"} {
		if r.field(button) != "" {
			action, chosen = button, r.PostForm[button]
		}
	}
	if action != "accept" && action != "reject" {
		return nil, errNoAction
	}
	set, _, err := s.lib.Suggestions.Latest(r.Context(), r.snapshot)
	if err != nil {
		return nil, err
	}
	return eachOf(chosen, func(pair string) (curation.Edit, error) {
		key, subjectID, _ := strings.Cut(pair, " ")
		book, subject := r.snapshot.Book(key), r.snapshot.Subject(subjectID)
		if book != nil && subject != nil {
			if earlier := log.On(curation.SuggestionOf(book, subject)); earlier != nil {
				return curation.JudgeSuggestion(book, subject, earlier.Confidence, action == "accept"), nil
			}
			for _, p := range audit.Proposals(r.snapshot, set, log, book) {
				if p.Heading == subject {
					return curation.JudgeSuggestion(book, subject, p.Confidence, action == "accept"), nil
				}
			}
		}
		return curation.Edit{}, errListChanged
	})
}

var errListChanged = model.Errorf(model.ErrConflict, "The list has changed since it was shown, so nothing was done. Go back and reload it.")

func (s *server) reviewGaps(r *request, _ *curation.Log) ([]curation.Edit, error) {
	a := s.audit(r.snapshot)
	gaps := a.GapsWithForms.ByID()
	maps.Copy(gaps, a.Gaps.ByID())
	return eachOf(r.PostForm["gap"], func(id string) (curation.Edit, error) {
		gap, ok := gaps[id]
		if !ok {
			return curation.Edit{}, errListChanged
		}
		return curation.Review(gap.ID, gap.Description, r.field("note"))
	})
}

func rateNames(r *request, _ *curation.Log) ([]curation.Edit, error) {
	rating := func(t *model.Topic) curation.Rating { return curation.Rating(r.field(fmt.Sprint("rating-", t.ID))) }
	rated := slices.DeleteFunc(audit.NameSample(r.snapshot), func(t *model.Topic) bool { return rating(t) == "" })
	return eachOf(rated, func(t *model.Topic) (curation.Edit, error) { return curation.Rate(t, rating(t)) })
}
