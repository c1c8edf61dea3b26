package training

import (
	"errors"
	"fmt"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/cluster"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/shelving"
)

// rounds is how often the books are resampled with the library's topics as priors.
const rounds = 5

// Families are by round, and then by lot or part. The topics of a round are those
// that it starts from.
const (
	candidates  artifact[[]dcmlda.Candidate] = "candidates/"
	outlines    artifact[[]dcmlda.Outline]   = "outlines/"
	links       artifact[[]cluster.Link]     = "links/"
	linkedCount artifact[int]                = "linked-count/"
	roundTopics artifact[[]model.DCM]        = "topics/"
)

// round is one turn of DCM-LDA's stochastic EM. Round 0 has no topics to start from.
type round struct {
	*run
	number int
}

func (r *run) dcmLDA() []Stage {
	var stages []Stage
	for number := range rounds + 1 {
		d := round{r, number}
		stage := func(name, title string, shards int, cost float64, work func(*task) error) {
			title = fmt.Sprintf("Round %d of %d: %s", number+1, rounds+1, title)
			stages = append(stages, r.stage(fmt.Sprintf("%s-%d", name, number), title, shards, cost, work))
		}
		crowd := 1.0 // The number of candidates, relative to the later rounds.
		if number == 0 {
			crowd = 5
			stage("sample", "finding each book’s topics", r.batchCount(), 0.25, d.sample)
		} else {
			stage("sample", "resampling the books", r.batchCount(), 0.12, d.sample)
			stage("fit", "fitting the topics", r.parts, 0.012, d.fit)
		}
		stage("link", "comparing topics", r.parts, 0.008*crowd, d.link)
		stage("cluster", "clustering topics", 1, 0.003*crowd, d.cluster)
	}
	return stages
}

func (d round) priors(t *task) (*dcmlda.Priors, error) {
	return once(t, func() (*dcmlda.Priors, error) {
		var topics []model.DCM
		var err error
		if d.number > 0 {
			if topics, err = roundTopics.at(d.number).load(t); err != nil {
				return nil, err
			}
		}
		lexicon, err := d.lexicon(t, topics)
		if err != nil {
			return nil, err
		}
		return dcmlda.NewPriors(lexicon), nil
	})
}

func (d round) seed(book int) uint64 {
	return shelving.Seed(d.Settings.Seed*(rounds+2)+uint64(d.number), d.Books[book].Digest)
}

// sample labels a batch of books, and passes on their uses of the library's topics
// and their own topics as proposals.
func (d round) sample(t *task) error {
	priors, err := d.priors(t)
	if err != nil {
		return err
	}
	batch, err := sources.at(t.shard).load(t)
	if err != nil {
		return err
	}
	var (
		proposed    []dcmlda.Candidate
		short       []source
		fit, tokens float64
	)
	used := d.newUsage()
	for _, s := range batch {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		recipe := dcmlda.Refining(s.Document)
		switch {
		case s.Repeat:
			continue
		case d.number == 0 && dcmlda.Short(s.Document):
			short = append(short, s)
			continue
		case d.number == 0:
			recipe = dcmlda.Exploring(s.Document)
		}
		var labels model.Labels
		if t.shard == 0 && d.number > 0 { // The first batch stands for the run on the convergence chart.
			var score float64
			labels, score = priors.LabelAndScore(s.Document, recipe, d.seed(s.Book))
			fit, tokens = fit+score*float64(s.Document.Len()), tokens+float64(s.Document.Len())
		} else {
			labels = priors.Label(s.Document, recipe, d.seed(s.Book))
		}
		for _, own := range used.add(s, &labels, nil) {
			proposed = append(proposed, dcmlda.Propose(own.Counts, []int32{own.Creator}))
		}
	}
	bundled, err := d.exploreBundles(t, priors, short)
	if err != nil {
		return err
	}
	if tokens > 0 {
		t.result.Fit = fit / tokens
	}
	roundTopics.at(d.number).spend(t)
	return errors.Join(d.offer(t, d.fittedLots()+t.shard, append(proposed, bundled...)), used.save(t, uses.at(d.number)))
}

// exploreBundles proposes the topics of items that are too short to find their own.
func (d round) exploreBundles(t *task, priors *dcmlda.Priors, short []source) ([]dcmlda.Candidate, error) {
	list, err := d.wordList(t)
	if err != nil {
		return nil, err
	}
	items, creators := make([]*model.Document, len(short)), make([]int32, len(short))
	for i, s := range short {
		items[i], creators[i] = s.Document, d.creators[s.Book]
	}
	var proposed []dcmlda.Candidate
	for _, bundle := range dcmlda.Bundles(items, &list.Vocabulary) {
		if err := t.ctx.Err(); err != nil {
			return nil, err
		}
		labels := priors.Label(bundle.Document, bundle.Exploring(), d.seed(short[bundle.Owners[0]].Book))
		proposed = append(proposed, bundle.Propose(&labels, creators)...)
	}
	return proposed, nil
}

func (d round) fit(t *task) error {
	byTopic, err := d.usesByTopic(t, uses.at(d.number))
	if err != nil {
		return err
	}
	var fitted []dcmlda.Candidate
	for _, group := range byTopic {
		fitted = append(fitted, dcmlda.Establish(plainUses(group), sharesOf(group)))
	}
	return d.offer(t, t.shard, fitted)
}

// Candidates come in lots: first each part's fitted topics, and then each batch's proposals.
func (d round) lots() int { return d.fittedLots() + d.batchCount() }

func (d round) fittedLots() int { return min(d.number, 1) * d.parts }

// offer saves a lot of candidates. Their outlines stand apart, since every worker reads them all.
func (d round) offer(t *task, lot int, offered []dcmlda.Candidate) error {
	outlined := make([]dcmlda.Outline, len(offered))
	for i, c := range offered {
		outlined[i] = c.Outline()
	}
	return errors.Join(candidates.at(d.number).at(lot).save(t, offered), outlines.at(d.number).at(lot).save(t, outlined))
}

func (d round) link(t *task) error {
	linker, err := once(t, func() (*dcmlda.Linker, error) {
		all, err := joined(t, outlines.at(d.number), d.lots())
		return dcmlda.NewLinker(all), err
	})
	if err == nil && t.shard == 0 {
		err = linkedCount.at(d.number).save(t, linker.Len())
	}
	if err != nil {
		return err
	}
	outlines.at(d.number).spend(t)
	return links.at(d.number).at(t.shard).save(t, linker.Links(t.shard, d.parts))
}

// cluster is where a run needs most memory. So the linker, the graph of links and the
// candidates' words are never held together.
func (d round) cluster(t *task) error {
	t.shared.forget()
	count, err := linkedCount.at(d.number).load(t)
	if err != nil {
		return err
	}
	linked, err := joined(t, links.at(d.number), d.parts)
	if err != nil {
		return err
	}
	clusters := dcmlda.Gather(count, linked, d.Settings.Detail)
	all, err := joined(t, candidates.at(d.number), d.lots())
	if err != nil {
		return err
	}
	candidates.at(d.number).spend(t)
	links.at(d.number).spend(t)
	linkedCount.at(d.number).spend(t)
	next := roundTopics.at(d.number + 1)
	if d.number == rounds {
		next = learned
	}
	return next.save(t, dcmlda.Revise(all, clusters, d.extent()))
}
