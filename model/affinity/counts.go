package affinity

import "math"

// Counts divides the catalogued books by whether they carry a heading and
// whether they have a topic.
type Counts struct{ Both, HeadingOnly, TopicOnly, Neither int }

// Total is the number of books counted.
func (c Counts) Total() int { return c.Both + c.HeadingOnly + c.TopicOnly + c.Neither }

// Positive reports whether the two occur together more often than by chance.
func (c Counts) Positive() bool { return c.Both*c.Neither > c.HeadingOnly*c.TopicOnly }

// Information is the mutual information of heading and topic, in bits. It is as
// large for two that avoid each other as for two that agree: see [Counts.Positive].
func (c Counts) Information() float64 {
	total := float64(c.Total())
	cell := func(n, row, column int) float64 {
		if n == 0 {
			return 0
		}
		return float64(n) / total * math.Log2(float64(n)*total/(float64(row)*float64(column)))
	}
	heading, noHeading := c.Both+c.HeadingOnly, c.TopicOnly+c.Neither
	topic, noTopic := c.Both+c.TopicOnly, c.HeadingOnly+c.Neither
	return cell(c.Both, heading, topic) + cell(c.HeadingOnly, heading, noTopic) +
		cell(c.TopicOnly, noHeading, topic) + cell(c.Neither, noHeading, noTopic)
}
