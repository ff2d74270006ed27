package claim

// Figure is the data of one figure. Its ID names its files.
type Figure struct {
	ID      string
	Title   string
	Caption string
	Panels  []Panel
}

// Panel is one pair of axes.
type Panel struct {
	Title          string
	XLabel, YLabel string
	LogX, LogY     bool
	Series         []Series
}

// Style says how a series is drawn.
type Style int

// The styles.
const (
	Measured  Style = iota // markers, with bars from Low to High
	Predicted              // a line, with no markers
	Stepwise               // exact values: markers joined by a line
	Reference              // a thin dashed guide
)

// Series is a labelled set of points.
type Series struct {
	Label  string
	Style  Style
	Points []Point
}

// Point is a value Y at X. Low and High bound Y in a Measured series.
type Point struct {
	X, Y      float64
	Low, High float64
}

// Table is a table of formatted cells. Its ID names its files.
type Table struct {
	ID      string
	Title   string
	Caption string
	Columns []string
	Rows    [][]string
}
