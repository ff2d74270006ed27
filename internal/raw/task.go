package raw

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"github.com/mixbound/mixbound/numeric/mixing"
)

// Task is one batch of one experiment: the unit of work and of storage.
type Task struct {
	Experiment *Experiment
	Seed       uint64
	Batch      int
}

// Tasks lists every task, in the order of the experiments.
func (m Manifest) Tasks() []Task {
	var tasks []Task
	for i := range m.Experiments {
		tasks = append(tasks, m.TasksOf(i)...)
	}
	return tasks
}

// TasksOf lists the tasks of the i-th experiment.
func (m Manifest) TasksOf(i int) []Task {
	tasks := make([]Task, m.Experiments[i].Batches)
	for batch := range tasks {
		tasks[batch] = Task{&m.Experiments[i], m.Seed, batch}
	}
	return tasks
}

// File is where the task's counts are kept, within a results directory.
func (t Task) File() string { return fmt.Sprintf("raw/%s/%02d.counts", t.Experiment.ID(), t.Batch) }

// Encode returns the content of the task's file: the counts, and then a seal
// that ties them to this task.
func (t Task) Encode(counts mixing.Counts) []byte {
	body := encode(counts)
	return append(body, t.seal(body)...)
}

// Intact reports whether data is a whole file of this very task.
func (t Task) Intact(data []byte) bool {
	end := len(data) - sha256.Size
	return end >= 0 && bytes.Equal(data[end:], t.seal(data[:end]))
}

// Decode reads what [Task.Encode] wrote for this task, and refuses anything else.
func (t Task) Decode(data []byte) (mixing.Counts, error) {
	if !t.Intact(data) {
		return mixing.Counts{}, ErrDamaged
	}
	return decode(data[:len(data)-sha256.Size])
}

func (t Task) seal(body []byte) []byte {
	h := sha256.New()
	fmt.Fprintf(h, "%d %d %s\n", t.Seed, t.Batch, t.Experiment.description)
	h.Write(body)
	return h.Sum(nil)
}
