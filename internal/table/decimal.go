package table

import (
	"errors"
	"strings"
)

// A Mark is the character between a number's whole part and its fraction.
type Mark byte

// The zero Mark stands for one that the file must show.
const (
	Point Mark = '.'
	Comma Mark = ','
)

var errGrouped = errors.New("may have a decimal mark or a thousands separator: give --decimal point or --decimal comma")

// plain rewrites a numeral with this decimal mark as one with a point and no
// thousands separators. It fails if the numeral cannot have this mark.
func (m Mark) plain(cell string) (string, bool) {
	digits := skipSign(strings.TrimPrefix(cell, "−"))
	whole, fraction, marked := strings.Cut(digits, string(m))
	if strings.ContainsAny(fraction, ".,") {
		return "", false
	}
	if lead := len(whole) - len(skipDigits(whole)); lead < len(whole) {
		for _, separator := range [...]string{".", ",", "'", "’", " ", "\u00a0", "\u202f"} {
			if !strings.HasPrefix(whole[lead:], separator) {
				continue
			}
			groups := strings.Split(whole[lead:], separator)[1:]
			if lead < 1 || lead > 3 || whole[0] == '0' {
				return "", false
			}
			for _, group := range groups {
				if len(group) != 3 || skipDigits(group) != "" {
					return "", false
				}
			}
			whole = whole[:lead] + strings.Join(groups, "")
			break
		}
	}
	if marked {
		fraction = "." + fraction
	}
	return cell[:len(cell)-len(digits)] + whole + fraction, true
}

func (m Mark) parse(cell string) (Number, error) {
	text, ok := m.plain(cell)
	if !ok {
		return Number{}, errNotNumber
	}
	return parseNumber(text)
}

// A numberStyle is what a table's cells and separator show of its decimal mark.
type numberStyle struct {
	given        Mark
	point, comma bool // some cell can have only this mark
	semicolons   bool // the separator of the locales that write decimal commas
	commas       bool // some cell has one
}

func findStyle(cells []string, separator byte, given Mark) numberStyle {
	style := numberStyle{given: given, semicolons: separator == ';'}
	for _, cell := range cells {
		if style.commas = strings.Contains(cell, ",") && numeric(cell); style.commas {
			break
		}
	}
	if !style.commas || given != 0 {
		return style
	}
	for _, cell := range cells {
		if !style.point && strings.Contains(cell, ".") {
			style.point = Point.alone(cell)
		}
		if !style.comma && strings.Contains(cell, ",") {
			style.comma = Comma.alone(cell)
		}
	}
	return style
}

// alone reports that the cell is a number with this mark, and none with the other.
func (m Mark) alone(cell string) bool {
	_, err := m.parse(cell)
	_, otherErr := (Point + Comma - m).parse(cell)
	return err == nil && otherErr != nil
}

// parse reads a cell. Only one like 1,234 or 1.234 depends on the rest of the table.
func (s numberStyle) parse(cell string) (Number, error) {
	switch {
	case s.given != 0:
		return s.given.parse(cell)
	case !s.commas:
		if n, err := parseNumber(cell); err == nil {
			return n, nil
		}
	}
	point, pointErr := Point.parse(cell)
	if !strings.ContainsAny(cell, ".,") {
		return point, pointErr
	}
	comma, commaErr := Comma.parse(cell)
	switch {
	case pointErr != nil && strings.Contains(cell, ","):
		return comma, commaErr
	case pointErr != nil || commaErr != nil || s.point && !s.comma:
		return point, pointErr
	case strings.Contains(cell, ",") && !s.point && (s.comma || s.semicolons):
		return comma, nil
	}
	return Number{}, errGrouped
}
