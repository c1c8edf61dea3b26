package audit

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// NameSample draws up to 20 topics that training named and found fit to show. The draw
// depends on the model alone, so that mending the worst names does not improve it.
func NameSample(s *collection.Snapshot) []*model.Topic {
	const size = 20
	if s.Model == nil {
		return nil
	}
	var topics []*model.Topic
	lots := make(map[*model.Topic]uint32)
	for i := range s.Model.Topics {
		if t := &s.Model.Topics[i]; t.Flaw == model.FlawNone {
			topics = append(topics, t)
			lots[t] = crc32.ChecksumIEEE(fmt.Append(nil, t.Name, s.Model.ID, t.ID))
		}
	}
	slices.SortStableFunc(topics, func(a, b *model.Topic) int { return cmp.Compare(lots[a], lots[b]) })
	return topics[:min(size, len(topics))]
}
