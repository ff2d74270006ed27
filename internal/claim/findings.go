package claim

import "slices"

// Findings is what one source of evidence, or a whole run, has to show.
type Findings struct {
	Claims  []Claim  `json:"claims"`
	Figures []Figure `json:"-"`
	Tables  []Table  `json:"-"`
}

// Merge joins findings in order and decides every claim. Claims with one ID
// become one: the first gives the wording, and all give evidence and hypotheses.
// Figures with one ID pool their panels, and tables their rows.
func Merge(parts ...Findings) Findings {
	var all Findings
	for _, part := range parts {
		for _, c := range part.Claims {
			all.add(c)
		}
		for _, figure := range part.Figures {
			all.addFigure(figure)
		}
		for _, table := range part.Tables {
			all.addTable(table)
		}
	}
	for i := range all.Claims {
		all.Claims[i].Decide()
	}
	return all
}

func (f *Findings) add(c Claim) {
	i := slices.IndexFunc(f.Claims, func(old Claim) bool { return old.ID == c.ID })
	if i < 0 {
		f.Claims = append(f.Claims, c)
		return
	}
	old := &f.Claims[i]
	old.Evidence = slices.Concat(old.Evidence, c.Evidence)
	for _, h := range c.Hypotheses {
		if !slices.Contains(old.Hypotheses, h) {
			old.Hypotheses = append(slices.Clip(old.Hypotheses), h)
		}
	}
	old.Essential = old.Essential || c.Essential
	if old.Note == "" {
		old.Note = c.Note
	}
	if old.Expected.Holds() && c.Expected.Holds() {
		old.Expected = stronger(old.Expected, c.Expected)
	}
}

func (f *Findings) addFigure(figure Figure) {
	if i := slices.IndexFunc(f.Figures, func(old Figure) bool { return old.ID == figure.ID }); i >= 0 {
		f.Figures[i].Panels = slices.Concat(f.Figures[i].Panels, figure.Panels)
		return
	}
	f.Figures = append(f.Figures, figure)
}

func (f *Findings) addTable(table Table) {
	if i := slices.IndexFunc(f.Tables, func(old Table) bool { return old.ID == table.ID }); i >= 0 {
		f.Tables[i].Rows = slices.Concat(f.Tables[i].Rows, table.Rows)
		return
	}
	f.Tables = append(f.Tables, table)
}
